package dev.bellows.pricing;

import dev.bellows.simulator.Internal;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Taint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** Finds pricing models, and works out what a node group costs. */
public final class PricingModels {
    /** The model of a scenario that names none: its own {@code podRates}, and no node prices. */
    public static final String RATES = "rates";

    /** The cloud's node controller puts it on a node whose machine it finds stopped. */
    private static final String SHUTDOWN_TAINT = "node.cloudprovider.kubernetes.io/shutdown";

    private PricingModels() {}

    /** A model that knows no price. */
    public static PricingModel none() {
        return new Rates(Optional.empty());
    }

    /** The model {@code rates}. */
    public static PricingModel rates(PodRates rates) {
        return new Rates(Optional.of(rates));
    }

    /**
     * The model of that name, built in or on {@code plugins}. Pod rates in the settings win over the model's own.
     *
     * @throws PricingException if no provider has the name, two share a name, or the provider refuses the settings
     */
    public static PricingModel named(String name, PricingSettings settings, ClassLoader plugins) {
        return new NamedModel(name, providers(plugins).named(name).create(settings), settings.podRates());
    }

    /** The model's node prices, with these pod rates in place of its own. */
    public static PricingModel withPodRates(PricingModel model, PodRates rates) {
        return new NamedModel("with stated pod rates", model, Optional.of(rates));
    }

    /** The model with a share, from 0 to below 1, taken off the prices of nodes and pods. */
    @Internal
    public static PricingModel discounted(PricingModel model, double share) {
        return share == 0 ? model : new DiscountedModel(model, share);
    }

    /** The plug-in's prices, and the catalogue's where it gives none. */
    @Internal
    public static PricingModel layered(PricingModel catalog, PricingModel plugin) {
        return new LayeredModel(catalog, plugin);
    }

    /** The names that {@link #named} knows, sorted. */
    public static List<String> available(ClassLoader plugins) {
        return providers(plugins).names();
    }

    /** The hourly price of one node of the group: its own {@code hourlyPrice}, else the mean of the model's in its zones. */
    public static OptionalDouble nodePrice(NodeGroup group, PricingModel model) {
        return group.hourlyPrice().isPresent()
                ? group.hourlyPrice()
                : pricedBy(group, model::nodePrice).hourlyPrice();
    }

    /**
     * The cluster with the model's price on each group, and each node outside the groups, that states none. The
     * simulator knows no pricing model, so this is how prices reach a plan's costs. A stopped machine costs nothing.
     */
    public static Cluster priced(Cluster cluster, PricingModel model) {
        return cluster.toBuilder()
                .nodeGroups(cluster.nodeGroups().stream()
                        .map(group -> pricedBy(group, model::nodePrice))
                        .toList())
                .nodes(cluster.nodes().stream().map(node -> priced(node, model)).toList())
                .build();
    }

    /** The group with the price of a new node in each of its zones, unless it has prices already. */
    @Internal
    public static NodeGroup pricedBy(NodeGroup group, Function<NodeSpec, OptionalDouble> nodePrice) {
        if (group.hourlyPrice().isPresent() || !group.zonePrices().isEmpty()) {
            return group;
        }
        NodeGroup.Builder builder = group.toBuilder();
        if (group.zones().isEmpty()) {
            nodePrice.apply(group.node()).ifPresent(builder::hourlyPrice);
            return builder.build();
        }
        Map<String, Double> prices = new HashMap<>();
        for (String zone : group.zones()) {
            nodePrice.apply(group.node().inZone(zone)).ifPresent(price -> prices.put(zone, price));
        }
        return builder.zonePrices(prices).build();
    }

    private static Node priced(Node node, PricingModel model) {
        if (isStopped(node)) {
            return node.toBuilder()
                    .hourlyPrice(OptionalDouble.of(0))
                    .priceUnknown(false)
                    .build();
        }
        return node.group().isPresent() || node.hourlyPrice().isPresent() || node.priceUnknown()
                ? node
                : node.toBuilder().hourlyPrice(model.nodePrice(node.spec())).build();
    }

    /** Whether its machine is shut down or deallocated, for which no cloud bills compute. */
    @Internal
    public static boolean isStopped(Node node) {
        for (Taint taint : node.spec().taints()) {
            if (taint.key().equals(SHUTDOWN_TAINT)) {
                return true;
            }
        }
        return false;
    }

    private static Providers<PricingModelProvider> providers(ClassLoader plugins) {
        return new Providers<>(
                "pricing model",
                PricingModelProvider.class,
                PricingModelProvider::name,
                plugins,
                PricingException::new);
    }
}
