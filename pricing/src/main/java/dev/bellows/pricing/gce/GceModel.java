package dev.bellows.pricing.gce;

import dev.bellows.pricing.PricingException;
import dev.bellows.pricing.PricingModel;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/**
 * Prices a node as its machine, local SSDs, boot disk and GPUs. Upstream's rates are compiled in, whatever the region,
 * and are kept here with their oddities, since the aim is to predict its choices rather than the bill.
 */
final class GceModel implements PricingModel {
    private static final GceTable MACHINES = new GceTable("machines.csv");
    private static final GceTable FAMILIES = new GceTable("families.csv");
    private static final GceTable GPUS = new GceTable("gpus.csv");

    private static final double GIB = 1L << 30;
    private static final double HOURS_PER_MONTH = 720;
    private static final double CORE = 0.033174;
    private static final double SPOT_CORE = 0.00698;
    private static final double MEMORY = 0.004446;
    private static final double GPU = 0.7;
    private static final double LOCAL_SSD_GIB = 375;
    private static final String DEFAULT_DISK = "pd-balanced";
    private static final Pattern POSITIVE = Pattern.compile("[1-9]\\d{0,5}");

    // These three stand in for the annotations, which only a real autoscaler's templates have.
    private static final String DISK_SIZE = "bootDiskGB";
    private static final String DISK_TYPE = "bootDiskType";
    private static final String LOCAL_SSDS = "localSsdCount";

    private final int bootDiskGb;
    private final String bootDiskType;
    private final int localSsds;

    GceModel(Map<String, String> options) {
        for (String option : options.keySet()) {
            if (!List.of(DISK_SIZE, DISK_TYPE, LOCAL_SSDS).contains(option)) {
                throw new PricingException("the model gce has no option " + option + "; it has " + DISK_SIZE + ", "
                        + DISK_TYPE + " and " + LOCAL_SSDS);
            }
        }
        bootDiskGb = count(DISK_SIZE, options.getOrDefault(DISK_SIZE, "100"));
        bootDiskType = options.getOrDefault(DISK_TYPE, DEFAULT_DISK);
        localSsds = count(LOCAL_SSDS, options.getOrDefault(LOCAL_SSDS, "0"));
    }

    private static int count(String option, String text) {
        if (!text.matches("\\d{1,6}")) {
            throw new PricingException("the option " + option + " must be a whole number, got \"" + text + "\"");
        }
        return Integer.parseInt(text);
    }

    @Override
    public OptionalDouble nodePrice(NodeSpec node) {
        Map<String, String> labels = node.labels();
        String type = labels.getOrDefault(Labels.INSTANCE_TYPE, "");
        int column = node.spot() ? 2 : 1;
        double price = MACHINES.get(type, column).orElseGet(() -> byCapacity(type, node));
        if ("true".equals(labels.get("cloud.google.com/gke-ephemeral-storage-local-ssd"))
                || "true".equals(labels.get(GceDisks.EPHEMERAL_ON_SSD))) {
            // A template that describes its disks leaves the count out when it has no local SSD.
            int unstated = labels.containsKey(GceDisks.BOOT_SIZE) ? 0 : localSsds;
            price += annotated(node, GceDisks.LOCAL_SSDS, unstated)
                    * LOCAL_SSD_GIB
                    * ((node.spot() ? 0.048 : 0.08) / HOURS_PER_MONTH);
        }
        String annotatedType = labels.getOrDefault(GceDisks.BOOT_TYPE, "");
        String diskType = labels.getOrDefault(
                "cloud.google.com/gke-boot-disk", annotatedType.isEmpty() ? bootDiskType : annotatedType);
        price += diskRate(diskType) * annotated(node, GceDisks.BOOT_SIZE, bootDiskGb);
        double gpuRate = GPUS.get(node.gpuType().orElse(""), column).orElse(GPU);
        return OptionalDouble.of(price + node.capacity().get(Resources.NVIDIA_GPU) * gpuRate);
    }

    @Override
    public OptionalDouble podPrice(Resources requests) {
        return OptionalDouble.of(atRates(requests, CORE, MEMORY) + requests.get(Resources.NVIDIA_GPU) * GPU);
    }

    /** As upstream, takes 0 and what is no number to be unstated. */
    private static int annotated(NodeSpec node, String annotation, int unstated) {
        String text = node.labels().get(annotation);
        return text != null && POSITIVE.matcher(text).matches() ? Integer.parseInt(text) : unstated;
    }

    /** A type that the table lacks, a custom one for instance, goes by its family's rates. */
    private static double byCapacity(String type, NodeSpec node) {
        List<String> parts = List.of(type.split("-", -1));
        String series = List.of("custom", "f1", "g1").contains(parts.get(0)) ? "n1" : parts.get(0);
        String family = parts.size() < 2 ? "" : series + (parts.contains("custom") ? "-custom" : "");
        double core = FAMILIES.get(family, 1).orElse(CORE);
        double price = atRates(node.capacity(), core, FAMILIES.get(family, 2).orElse(MEMORY));
        return node.spot() && !type.isEmpty() ? price * (FAMILIES.get(family, 3).orElse(SPOT_CORE) / core) : price;
    }

    private static double atRates(Resources resources, double core, double memory) {
        return resources.cpuMillis() / 1000.0 * core
                + resources.memoryBytes() / GIB * memory
                + resources.get(Resources.EPHEMERAL_STORAGE) / GIB * diskRate(DEFAULT_DISK);
    }

    private static double diskRate(String type) {
        double monthly = switch (type) {
            case "pd-standard" -> 0.04;
            case DEFAULT_DISK -> 0.1;
            case "pd-ssd" -> 0.17;
            default -> 0;
        };
        return monthly / HOURS_PER_MONTH;
    }
}
