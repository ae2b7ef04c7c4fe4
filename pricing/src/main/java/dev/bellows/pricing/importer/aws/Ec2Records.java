package dev.bellows.pricing.importer.aws;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.importer.download.ImportLog;
import dev.bellows.pricing.importer.download.PageContents;
import dev.bellows.pricing.importer.download.PriceRecord;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads the records of the EC2 API: spot prices and instance types. */
final class Ec2Records {
    private static final double MIB_PER_GIB = 1024;

    /** Two pods, the network plug-in and kube-proxy, use the node's own address. */
    private static final int HOST_NETWORK_PODS = 2;

    private final ImportLog log;
    private final AwsRegions regions;
    private final AwsPricesAndShapes pricesAndShapes;

    Ec2Records(ImportLog log, AwsRegions regions, AwsPricesAndShapes pricesAndShapes) {
        this.log = log;
        this.regions = regions;
        this.pricesAndShapes = pricesAndShapes;
    }

    void readSpotPrice(PriceRecord change, PageContents page) {
        String system = change.get("ProductDescription").required();
        if (!system.equals("Linux/UNIX") && !system.equals("Linux/UNIX (Amazon VPC)")) {
            log.drop(ProductSelection.NOT_LINUX);
            return;
        }
        String zone = change.get("AvailabilityZone").required().toLowerCase(Locale.ROOT);
        String region = AwsRegions.placeOf(zone);
        AwsRegions.parent(region).ifPresent(page::region);
        if (regions.wantsPlace(region)) {
            String type = change.get("InstanceType").required();
            PriceRecord stamp = change.get("Timestamp");
            Instant time = stamp.time().orElseThrow(() -> stamp.problem("is missing"));
            if (log.dropsOutOfForce(Optional.of(time), Optional.empty())) {
                return;
            }
            HourlyPrice.of(change.get("SpotPrice"))
                    .ifPresentOrElse(
                            price -> pricesAndShapes.addZoneSpotPrice(type, region, zone, price.at(Optional.of(time))),
                            () -> log.drop(AwsPricesAndShapes.NO_SPOT_PRICE));
        }
    }

    void readInstanceType(PriceRecord type) {
        MachineType.Builder shape = MachineType.builder(type.get("InstanceType").required());
        type.get("VCpuInfo").get("DefaultVCpus").positive().ifPresent(cpu -> shape.cpu(cpu.doubleValue()));
        type.get("MemoryInfo")
                .get("SizeInMiB")
                .positive()
                .ifPresent(size -> shape.memoryGiB(size.doubleValue() / MIB_PER_GIB));
        arch(type).ifPresent(shape::arch);
        maxPods(type.get("NetworkInfo")).ifPresent(shape::maxPods);
        List<PriceRecord> gpus = type.get("GpuInfo").get("Gpus").children();
        shape.gpus(atMostInt(gpus.stream().mapToLong(Ec2Records::devices).sum(), type.get("GpuInfo")));
        gpus.stream().findFirst().ifPresent(gpu -> shape.gpuModel(gpu.text("Name")));
        pricesAndShapes.addInstanceType(shape.build());
    }

    /** A slice of a GPU has a count of 0, and is one device to Kubernetes. */
    private static int devices(PriceRecord gpu) {
        int whole = gpu.get("Count").whole().orElse(0);
        return whole > 0 ? whole : gpu.get("LogicalGpuCount").whole().orElse(1);
    }

    private static Optional<String> arch(PriceRecord type) {
        for (PriceRecord arch :
                type.get("ProcessorInfo").get("SupportedArchitectures").children()) {
            if (arch.text().startsWith("x86_64")) {
                return Optional.of("amd64");
            }
            if (arch.text().startsWith("arm64")) {
                return Optional.of("arm64");
            }
        }
        return Optional.empty();
    }

    /** The VPC plug-in uses only the default network card, and each interface keeps one address for itself. */
    private static OptionalInt maxPods(PriceRecord network) {
        List<PriceRecord> cards = network.get("NetworkCards").children();
        OptionalInt defaultCard =
                OptionalInt.of(network.get("DefaultNetworkCardIndex").whole().orElse(0));
        Optional<PriceRecord> card = cards.isEmpty()
                ? Optional.of(network)
                : cards.stream()
                        .filter(one -> one.get("NetworkCardIndex").whole().equals(defaultCard))
                        .findFirst();
        long interfaces = card.map(
                        one -> one.get("MaximumNetworkInterfaces").whole().orElse(0))
                .orElse(0);
        long addresses = network.get("Ipv4AddressesPerInterface").whole().orElse(0);
        return interfaces == 0 || addresses == 0
                ? OptionalInt.empty()
                : OptionalInt.of(atMostInt(interfaces * (addresses - 1) + HOST_NETWORK_PODS, network));
    }

    private static int atMostInt(long count, PriceRecord source) {
        if (count > Integer.MAX_VALUE) {
            throw source.problem("has counts that no machine has");
        }
        return (int) count;
    }
}
