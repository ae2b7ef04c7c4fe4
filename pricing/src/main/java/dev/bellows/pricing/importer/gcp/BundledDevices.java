package dev.bellows.pricing.importer.gcp;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The GPUs and local SSD that come with a machine type and are billed with it. Older records, and records that were
 * saved with only some fields, do not list them; pricing those by cores and memory alone would give a partial sum.
 */
final class BundledDevices {
    private static final int DISK_GIB = 375;
    private static final int LARGE_DISK_GIB = 3000;
    static final int G4_CORES_PER_GPU = 48;

    private static final Pattern WITH_ACCELERATORS = Pattern.compile("(?:a\\d|g[2-9]).*");
    private static final Pattern GPU_COUNT = Pattern.compile("([a-z0-9]+-[a-z]+gpu)-(\\d{1,2})g(?:-.+)?");
    /** The types of 2013 that end in -d came with a scratch disk. */
    private static final Pattern WITH_SSD = Pattern.compile(".*lssd.*|(?:a2-ultragpu|a[3-9]|z\\d).*|.*-d");

    private static final Map<String, String> GPU_OF_SERIES = Map.of(
            "a2-highgpu", "nvidia-tesla-a100",
            "a2-megagpu", "nvidia-tesla-a100",
            "a2-ultragpu", "nvidia-a100-80gb",
            "a3-highgpu", "nvidia-h100-80gb",
            "a3-edgegpu", "nvidia-h100-80gb",
            "a3-megagpu", "nvidia-h100-mega-80gb",
            "a3-ultragpu", "nvidia-h200-141gb",
            "a4-highgpu", "nvidia-b200",
            "a4x-highgpu", "nvidia-gb200");

    private static final Map<Integer, Integer> G2_GPUS = Map.of(4, 1, 8, 1, 12, 1, 16, 1, 24, 2, 32, 1, 48, 4, 96, 8);

    /** How much SSD the types of a series have: so many GiB times a number that depends on the cores. */
    private record Disks(Pattern series, int gibEach, Map<Integer, Integer> byCores) {
        Disks(String series, int gibEach, Map<Integer, Integer> byCores) {
            this(Pattern.compile(series), gibEach, byCores);
        }
    }

    private static final List<Disks> DISKS = List.of(
            new Disks("a2-ultragpu-.*", DISK_GIB, Map.of(12, 1, 24, 2, 48, 4, 96, 8)),
            new Disks("a3-(?:high|mega)gpu-.*", DISK_GIB, Map.of(26, 2, 52, 4, 104, 8, 208, 16)),
            new Disks("c3-.*", DISK_GIB, Map.of(4, 1, 8, 2, 22, 4, 44, 8, 88, 16, 176, 32)),
            new Disks("c3d-.*", DISK_GIB, Map.of(8, 1, 16, 1, 30, 2, 60, 4, 90, 8, 180, 16, 360, 32)),
            new Disks(
                    "c4-.*",
                    DISK_GIB,
                    Map.of(4, 1, 8, 1, 16, 2, 24, 4, 32, 5, 48, 8, 96, 16, 144, 24, 192, 32, 288, 48)),
            new Disks("c4a-.*", DISK_GIB, Map.of(4, 1, 8, 2, 16, 4, 32, 6, 48, 10, 64, 14, 72, 16)),
            new Disks("c4d-.*", DISK_GIB, Map.of(8, 1, 16, 1, 32, 2, 48, 4, 64, 6, 96, 8, 192, 16, 384, 32)),
            new Disks("z3-.*-standardlssd", LARGE_DISK_GIB, Map.of(14, 1, 22, 2, 44, 3, 88, 6, 176, 12)),
            new Disks("z3-.*-highlssd.*", LARGE_DISK_GIB, Map.of(8, 1, 16, 2, 22, 3, 32, 4, 44, 6, 88, 12, 192, 24)),
            new Disks("z3-highmem-\\d+", LARGE_DISK_GIB, Map.of(88, 12, 176, 12)));

    private BundledDevices() {}

    /** The GPUs of a type whose record lists none; empty if it has some, but they are not known. */
    static Optional<List<GcpShape.Accelerator>> gpus(String name, int cores) {
        if (!WITH_ACCELERATORS.matcher(name).matches()) {
            return Optional.of(List.of());
        }
        Optional<GcpShape.Accelerator> gpus = Optional.empty();
        Matcher counted = GPU_COUNT.matcher(name);
        if (counted.matches()) {
            gpus = Optional.ofNullable(GPU_OF_SERIES.get(counted.group(1)))
                    .map(type -> new GcpShape.Accelerator(type, Integer.parseInt(counted.group(2))));
        } else if (name.startsWith("g2-standard-")) {
            gpus = Optional.ofNullable(G2_GPUS.get(cores)).map(count -> new GcpShape.Accelerator("nvidia-l4", count));
        } else if (name.startsWith("g4-standard-")) {
            gpus = Optional.of(new GcpShape.Accelerator("nvidia-rtx-pro-6000", Math.max(1, cores / G4_CORES_PER_GPU)));
        }
        return gpus.map(List::of);
    }

    /**
     * Zero for most types; empty if the type has local SSD, but its size is not known.
     *
     * @param partitions as the record lists them. Their size is not listed, and varies on bare metal.
     */
    static OptionalLong localSsdGiB(String name, int cores, OptionalInt partitions) {
        int listed = partitions.orElse(0);
        if (listed == 0 && (name.contains("nolssd") || !WITH_SSD.matcher(name).matches())) {
            return OptionalLong.of(0);
        }
        boolean z3 = name.startsWith("z3-");
        if (listed > 0 && !name.endsWith("-metal") && (z3 || !name.startsWith("z"))) {
            return OptionalLong.of((long) listed * (z3 ? LARGE_DISK_GIB : DISK_GIB));
        }
        for (Disks disks : DISKS) {
            Integer count = disks.byCores().get(cores);
            if (count != null && disks.series().matcher(name).matches()) {
                return OptionalLong.of((long) count * disks.gibEach());
            }
        }
        return OptionalLong.empty();
    }
}
