package dev.bellows.pricing.importer.gcp;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What a machine type is billed for. Few have a SKU of their own; the price is the sum of these lines. */
final class BilledParts {
    record Line(BillingMeter meter, BigDecimal units) {}

    private static final Set<String> BILLED_WHOLE = Set.of("f1-micro", "g1-small");
    /** These report two cores. */
    private static final Map<String, BigDecimal> SHARED_CORES =
            Map.of("e2-micro", new BigDecimal("0.25"), "e2-small", new BigDecimal("0.5"), "e2-medium", BigDecimal.ONE);
    /** Later families have a dearer SSD, for which the common rate must not stand in. */
    private static final Set<String> COMMON_SSD_FAMILIES = Set.of("a2", "a3", "c3", "c3d", "z3");

    private static final Set<String> WITH_OWN_RATES = Set.of("m4ultramem224", "m4nultramem224", "h4dmegamem192");
    private static final double G4_SLICE_CORES = 6;

    private BilledParts() {}

    /** Why the type has no price whatever the SKUs, in words that fit several types. */
    static Optional<String> whyUnpriced(GcpShape shape) {
        if (shape.state() == GcpShape.State.OBSOLETE) {
            return Optional.of("obsolete types cannot be ordered");
        }
        if (shape.accelerators().isEmpty()) {
            return Optional.of("the GPUs that come with them are not known");
        }
        if (shape.localSsdGiB().isEmpty()) {
            return Optional.of("the local disks that come with them are not known");
        }
        boolean known = BILLED_WHOLE.contains(shape.name()) || SHARED_CORES.containsKey(shape.name());
        return shape.sharedCore() && !known
                ? Optional.of("the share of a core that they pay for is not known")
                : Optional.empty();
    }

    /**
     * No lines if there is an {@link #whyUnpriced}.
     *
     * @param known the owners of meters that have a SKU in any region
     * @param offered whether the region has a SKU for a meter; some families have their own in only some regions
     */
    static List<Line> of(GcpShape shape, Set<String> known, Predicate<BillingMeter> offered) {
        if (whyUnpriced(shape).isPresent()) {
            return List.of();
        }
        if (BILLED_WHOLE.contains(shape.name())) {
            return List.of(new Line(new BillingMeter(shape.name(), BillingMeter.Unit.MACHINE), BigDecimal.ONE));
        }
        if (shape.name().startsWith("g4-") && shape.cores() < BundledDevices.G4_CORES_PER_GPU) {
            return List.of(g4Slice(shape, known));
        }
        List<Line> lines = new ArrayList<>();
        BigDecimal cores = SHARED_CORES.getOrDefault(shape.name(), BigDecimal.valueOf(shape.cores()));
        for (String owner : owners(shape.name(), known, offered)) {
            lines.add(new Line(new BillingMeter(owner, BillingMeter.Unit.CORE), cores));
            lines.add(new Line(new BillingMeter(owner, BillingMeter.Unit.MEMORY_GIB), shape.memoryGiB()));
        }
        for (GcpShape.Accelerator one : shape.accelerators().orElseThrow()) {
            lines.add(new Line(new BillingMeter(one.type(), BillingMeter.Unit.GPU), BigDecimal.valueOf(one.count())));
        }
        long ssd = shape.localSsdGiB().orElseThrow();
        if (ssd > 0) {
            BillingMeter own = new BillingMeter(GcpShape.family(shape.name()), BillingMeter.Unit.LOCAL_SSD_GIB);
            boolean common = COMMON_SSD_FAMILIES.contains(own.owner()) && !offered.test(own);
            lines.add(new Line(common ? BillingMeter.COMMON_SSD : own, BigDecimal.valueOf(ssd)));
        }
        return lines;
    }

    /** One SKU covers the cores, the memory and an eighth of a GPU, and costs more than they do in a larger type. */
    private static Line g4Slice(GcpShape shape, Set<String> known) {
        return known.contains(shape.name())
                ? new Line(new BillingMeter(shape.name(), BillingMeter.Unit.MACHINE), BigDecimal.ONE)
                : new Line(
                        new BillingMeter("g4-standard-6", BillingMeter.Unit.MACHINE),
                        BigDecimal.valueOf(shape.cores() / G4_SLICE_CORES));
    }

    /** Whose rates for cores and memory the type pays. Its family's never stand in for rates of its own. */
    private static List<String> owners(String name, Set<String> known, Predicate<BillingMeter> offered) {
        String own = name.replaceFirst("-lssd$", "").replace("-", "");
        if (WITH_OWN_RATES.contains(own) || known.contains(own)) {
            return List.of(own);
        }
        if (name.startsWith("m2-")) {
            return List.of("m1", BillingMeter.M2_PREMIUM);
        }
        // The first names of m1.
        if (name.startsWith("n1-ultramem-") || name.startsWith("n1-megamem-")) {
            return List.of("m1");
        }

        if (name.startsWith("a3-ultragpu-")) {
            return List.of("a3ultra");
        }
        if (name.startsWith("a3-megagpu-")
                && (offered.test(new BillingMeter("a3plus", BillingMeter.Unit.CORE))
                        || offered.test(new BillingMeter("a3plus", BillingMeter.Unit.MEMORY_GIB)))) {
            return List.of("a3plus");
        }
        return List.of(GcpShape.family(name));
    }
}
