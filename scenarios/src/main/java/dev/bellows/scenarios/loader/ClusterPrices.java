package dev.bellows.scenarios.loader;

import dev.bellows.pricing.PriceBasis;
import dev.bellows.pricing.PricingModels;
import dev.bellows.pricing.allocatable.Regions;
import dev.bellows.pricing.catalog.CatalogPricing;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.GroupSpec;
import dev.bellows.scenarios.format.PriceWarning;
import dev.bellows.scenarios.format.ScenarioPrices;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds the price of each dumped node that its group's price does not hold for: one of another type, place, system
 * or number of GPUs, one that was bought another way, and one in no group. Also tells which prices were used.
 */
final class ClusterPrices {
    /**
     * With one of these a node says how it was bought, also when that is on demand. GKE and AKS mark every spot node of
     * their pools, so there the pool's label is enough.
     */
    private static final List<String> PURCHASE_LABELS = List.of(
            "eks.amazonaws.com/capacityType",
            "karpenter.sh/capacity-type",
            "node-lifecycle",
            "cloud.google.com/gke-nodepool",
            "kubernetes.azure.com/agentpool",
            "agentpool");

    private record Group(GroupSpec spec, NodeSpec template, List<String> zones, boolean priced) {}

    private final ScenarioPrices prices;
    private final Map<String, Group> groups = new HashMap<>();
    private final List<NodeSpec> billed = new ArrayList<>();
    private final Map<String, List<String>> unpricedByReason = new LinkedHashMap<>();
    private final Map<String, Optional<String>> regionsByZone = new HashMap<>();
    private final Cluster cluster;
    private final PriceBasis basis;

    /** The specs are those of the cluster's groups, in their order. */
    ClusterPrices(Cluster given, List<GroupSpec> specs, ScenarioPrices prices, Warnings warnings) {
        this.prices = prices;
        for (int i = 0; i < specs.size(); i++) {
            add(specs.get(i), given.nodeGroups().get(i));
        }
        Set<String> occupied = new HashSet<>();
        if (given.nodes().stream().anyMatch(Node::priceUnknown)) {
            given.pods().forEach(pod -> pod.node().ifPresent(occupied::add));
        }
        List<Node> pricedNodes =
                given.nodes().stream().map(node -> priced(node, occupied)).toList();
        cluster = given.toBuilder()
                .billing(prices.billing(specs, billed))
                .nodes(pricedNodes)
                .build();
        unpricedByReason.forEach((why, nodes) -> warnings.add(
                PriceWarning.NO_NODE_PRICE,
                "the cost of " + nodes.get(0) + (nodes.size() > 1 ? " and " + (nodes.size() - 1) + " more like it" : "")
                        + " is unknown, as " + why));
        basis = prices.basisOf(billed);
        warnOfRegions(warnings);
        warnOfZoneIds(warnings);
        warnOfFreeMachines(warnings);
    }

    private void warnOfZoneIds(Warnings warnings) {
        List<String> zones = billed.stream()
                .flatMap(node -> Stream.ofNullable(node.labels().get(Labels.ZONE)))
                .distinct()
                .filter(prices::lacksIdOf)
                .sorted()
                .toList();
        if (!zones.isEmpty()) {
            warnings.add(
                    PriceWarning.ZONE_ID_UNKNOWN,
                    "the catalogue has prices by zone ID, and they are not used in " + String.join(", ", zones)
                            + ", as no node there has the label " + Labels.AWS_ZONE_ID
                            + "; state pricing.zoneIds, which"
                            + " aws ec2 describe-availability-zones shows");
        }
    }

    private void warnOfFreeMachines(Warnings warnings) {
        if (!prices.usesCatalog()) {
            return;
        }
        Set<String> free = new TreeSet<>();
        for (NodeSpec node : billed) {
            if (prices.model().nodePrice(node).orElse(1) == 0) {
                free.add((node.spot() ? "spot " : "") + node.labels().getOrDefault(Labels.INSTANCE_TYPE, "a node"));
            }
        }
        if (!free.isEmpty()) {
            warnings.add(
                    PriceWarning.PRICE_IS_ZERO,
                    "a price of 0 is taken to mean free for " + String.join(", ", free)
                            + "; if it was rounded, save the"
                            + " catalogue with all its decimals, and if there is none, leave the cell empty");
        }
    }

    private void warnOfRegions(Warnings warnings) {
        Optional<String> stated = prices.lackingRegion()
                .filter(region ->
                        billed.stream().noneMatch(node -> regionOf(node).equals(Optional.of(region))))
                .or(prices.basis()::region);
        if (prices.assumedRegion().isEmpty() && !basis.region().equals(stated)) {
            warnings.add(
                    PriceWarning.PRICE_REGION_UNUSED,
                    "pricing.region is " + stated.orElse("") + ", but the prices are those of "
                            + String.join(", ", basis.regions()) + ", where the nodes are");
        }
        if (!cluster.nodes().isEmpty()
                && billed.stream().anyMatch(node -> !node.labels().containsKey(Labels.REGION))) {
            prices.assumedRegion()
                    .ifPresent(region -> warnings.add(
                            PriceWarning.PRICE_REGION_ASSUMED,
                            "the nodes name no region, so their prices are those of " + region
                                    + "; set pricing.region for another"));
        }
    }

    Cluster cluster() {
        return cluster;
    }

    /** With the regions and dates of the prices of the cluster's groups and nodes. */
    PriceBasis basis() {
        return basis;
    }

    private void add(GroupSpec spec, NodeGroup group) {
        NodeSpec template = group.template();
        groups.put(
                group.name(),
                new Group(
                        spec,
                        template,
                        group.zones(),
                        PricingModels.nodePrice(group, prices.model()).isPresent()));
        if (spec.hourlyPrice().isEmpty()) {
            billed.add(template);
            group.zones().stream().skip(1).map(template::inZone).forEach(billed::add);
            if (group.onDemand().isPresent()) {
                billed.add(template.toBuilder().spot(false).build());
            }
        }
    }

    private Node priced(Node node, Set<String> occupied) {
        // A virtual node, which bills by the pod, costs nothing while it has none. A Fargate node is there for a pod.
        if (node.priceUnknown() && node.spec().capacity().cpuMillis() == 0 && !occupied.contains(node.name())) {
            return node.toBuilder()
                    .priceUnknown(false)
                    .hourlyPrice(OptionalDouble.of(0))
                    .build();
        }
        if (node.hourlyPrice().isPresent() || node.priceUnknown() || PricingModels.isStopped(node)) {
            return node;
        }
        return node.group().map(groups::get).map(group -> inGroup(node, group)).orElseGet(() -> inNoGroup(node));
    }

    private Node inGroup(Node node, Group group) {
        NodeSpec own = node.spec();
        NodeSpec template = group.template();
        boolean spot = own.spot()
                || (template.spot()
                        && group.spec().field("spot").booleanOr(false)
                        && PURCHASE_LABELS.stream().noneMatch(own.labels()::containsKey));
        if (group.spec().hourlyPrice().isPresent()
                || (spot == template.spot() && isSameMachine(own, template) && isPricedByZone(own, group))) {
            return node;
        }
        NodeSpec.Builder machine = located(own).toBuilder().spot(spot);
        // A node that was written by hand may leave to its group what it is and where.
        if (template.labels().containsKey(Labels.INSTANCE_TYPE) && !own.labels().containsKey(Labels.INSTANCE_TYPE)) {
            machine.label(Labels.INSTANCE_TYPE, template.labels().get(Labels.INSTANCE_TYPE));
        }
        if (regionOf(own).isEmpty()) {
            regionOf(template).ifPresent(region -> machine.label(Labels.REGION, region));
        }
        OptionalDouble price = price(node, machine.build(), group.priced());
        if (price.isPresent()) {
            return node.toBuilder().hourlyPrice(group.spec().discounted(price)).build();
        }
        return group.priced() ? node.toBuilder().priceUnknown(true).build() : node;
    }

    /** Whether the group's prices hold in the node's zone, which the group need not name. */
    private boolean isPricedByZone(NodeSpec node, Group group) {
        String zone = node.labels().get(Labels.ZONE);
        if (zone == null || group.zones().contains(zone)) {
            return true;
        }
        OptionalDouble there = prices.model().nodePrice(group.template().inZone(zone));
        return Stream.concat(Stream.of(group.template()), group.zones().stream().map(group.template()::inZone))
                .allMatch(placed -> prices.model().nodePrice(placed).equals(there));
    }

    /** The model prices such a node when a result is made, but goes by the region label alone. */
    private Node inNoGroup(Node node) {
        NodeSpec machine = located(node.spec());
        OptionalDouble price = price(node, machine, prices.usesCatalog());
        return machine.equals(node.spec()) || !prices.usesCatalog()
                ? node
                : node.toBuilder()
                        .hourlyPrice(price)
                        .priceUnknown(price.isEmpty())
                        .build();
    }

    private OptionalDouble price(Node node, NodeSpec machine, boolean expected) {
        OptionalDouble price = prices.model().nodePrice(machine);
        billed.add(machine);
        if (price.isEmpty() && expected) {
            String why = prices.whyUnpriced(machine)
                    .orElse("no price is known for "
                            + (machine.spot() ? "a spot " : "an on-demand ")
                            + machine.labels().getOrDefault(Labels.INSTANCE_TYPE, "node without an instance type"));
            unpricedByReason.computeIfAbsent(why, unused -> new ArrayList<>()).add(node.name());
        }
        return price;
    }

    /** What a node leaves open does not set it apart, and neither do GPUs whose driver has yet to start. */
    private boolean isSameMachine(NodeSpec node, NodeSpec template) {
        String type = node.labels().get(Labels.INSTANCE_TYPE);
        Optional<String> region = regionOf(node);
        long gpus = node.capacity().gpus();
        return (type == null || type.equals(template.labels().get(Labels.INSTANCE_TYPE)))
                && (region.isEmpty()
                        || region.equals(Optional.ofNullable(template.labels().get(Labels.REGION))
                                .or(prices.basis()::region)))
                && CatalogPricing.isWindows(node) == CatalogPricing.isWindows(template)
                && (gpus == 0
                        || (gpus == template.capacity().gpus() && node.gpuType().equals(template.gpuType())));
    }

    private NodeSpec located(NodeSpec node) {
        return node.labels().containsKey(Labels.REGION)
                ? node
                : regionOf(node)
                        .map(region ->
                                node.toBuilder().label(Labels.REGION, region).build())
                        .orElse(node);
    }

    private Optional<String> regionOf(NodeSpec node) {
        String stated = node.labels().get(Labels.REGION);
        return stated != null
                ? Optional.of(stated)
                : regionsByZone.computeIfAbsent(node.labels().getOrDefault(Labels.ZONE, ""), Regions::ofZone);
    }
}
