package dev.bellows.pricing.catalog;

import dev.bellows.pricing.PricingException;
import dev.bellows.pricing.PricingModel;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Prices a node by its instance type in a catalogue of one region, and a pod at the rates fitted to that catalogue. A
 * price that the catalogue lacks is absent: a spot node never gets the on-demand price, nor a node in another region
 * this one's.
 */
public final class CatalogPricing implements PricingModel {
    private static final String GKE_GPU = "cloud.google.com/gke-accelerator";
    private static final String GKE_GPU_SHARES = "cloud.google.com/gke-max-shared-clients-per-gpu";

    /** Holds a fit that has been tried, whether or not there is one. */
    private record Tried(Optional<PodRateFit> fit) {}

    private final Catalog catalog;
    private volatile @Nullable Tried tried;

    private CatalogPricing(Catalog catalog) {
        this.catalog = catalog;
    }

    /**
     * The model of a catalogue of one region, such as {@link Catalog#inRegion} gives.
     *
     * @throws PricingException if the catalogue holds several regions
     */
    public static CatalogPricing of(Catalog catalog) {
        return new CatalogPricing(catalog.requireOneRegion());
    }

    public Catalog catalog() {
        return catalog;
    }

    /** The rates at which pods are priced, fitted when first needed. */
    public Optional<PodRateFit> fit() {
        Tried known = tried;
        if (known == null) {
            // Threads that race here get equal answers.
            known = new Tried(PodRateFit.of(catalog));
            tried = known;
        }
        return known.fit();
    }

    @Override
    public OptionalDouble nodePrice(NodeSpec node) {
        Optional<MachineType> found =
                Optional.ofNullable(node.labels().get(Labels.INSTANCE_TYPE)).flatMap(catalog::find);
        if (found.isEmpty() || isElsewhere(node, found.get())) {
            return OptionalDouble.empty();
        }
        OptionalDouble machine = found.get().hourly(node.spot());
        if (machine.isEmpty() || !hasAttachedGpus(node, found.get())) {
            return machine;
        }
        OptionalDouble gpus = attachedGpus(node);
        return gpus.isPresent() ? OptionalDouble.of(machine.getAsDouble() + gpus.getAsDouble()) : gpus;
    }

    @Override
    public OptionalDouble podPrice(Resources requests) {
        Optional<PodRateFit> fit = fit();
        return fit.isPresent() ? OptionalDouble.of(fit.get().rates().price(requests)) : OptionalDouble.empty();
    }

    private static boolean isElsewhere(NodeSpec node, MachineType type) {
        String region = node.labels().get(Labels.REGION);
        return region != null && !type.region().orElse(region).equalsIgnoreCase(region);
    }

    /** On GCP, GPUs that do not come with the type belong to the node pool, and are billed apart. */
    private static boolean hasAttachedGpus(NodeSpec node, MachineType type) {
        if (node.capacity().gpus() == 0 && !node.labels().containsKey(GKE_GPU)) {
            return false;
        }
        String name = type.name().toLowerCase(Locale.ROOT);
        boolean comesWithNone = type.gpus().isPresent()
                ? type.gpus().getAsInt() == 0
                : name.startsWith("n1-") || name.startsWith("custom-");
        return comesWithNone && Cloud.ofInstanceType(name).equals(Optional.of(Cloud.GCP));
    }

    /** Absent unless their type, their number and their rate are all known. */
    private OptionalDouble attachedGpus(NodeSpec node) {
        OptionalDouble rate = Optional.ofNullable(node.labels().get(GKE_GPU))
                .flatMap(catalog::findRates)
                .map(node.spot() ? UnitRates::spotPerGpu : UnitRates::onDemandPerGpu)
                .orElse(OptionalDouble.empty());
        // A node that shares its GPUs reports one for each client.
        String shares = node.labels().getOrDefault(GKE_GPU_SHARES, "1");
        long reported = node.capacity().gpus();
        if (rate.isEmpty() || reported == 0 || !shares.matches("[1-9]\\d{0,3}")) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(rate.getAsDouble() * Math.ceil((double) reported / Integer.parseInt(shares)));
    }
}
