package dev.bellows.simulator.model;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * Like nodes that the autoscaler adds and removes.
 *
 * @param node a new node, without a zone if {@code zones} gives one; see {@link #template()}
 * @param size how many nodes exist. Where the cluster's {@link Node}s of this group are fewer, the rest are made, with
 *     their DaemonSet pods, and named {@code name-0}, {@code name-1} and so on
 * @param exists false for a group that would have to be created first
 * @param zones the nodes that arrive are spread over all. The autoscaler's template has the zone of one of the ready nodes,
 *     and the first where there is none
 * @param hourlyPrice of one node. Where its zones' prices differ, their mean, which is what expanders go by: they choose
 *     a group, and the cloud then chooses the zones
 * @param zonePrices by zone, and empty where all of {@code zones} cost the same. A zone that is left out costs {@code
 *     hourlyPrice}, or has no price; zones that are not the group's are dropped
 * @param interruptionNotice for how long a node is drained before the cloud takes it away
 * @param providerTemplate what the autoscaler sees until the group has had a node; absent if that is all of {@code node}
 * @param hasHadNode whether the autoscaler remembers a real node of the group, although it has none now
 * @param onDemand for a spot group, the nodes that are not spot
 * @param pool the limits that it shares with other groups, beside its own
 */
public record NodeGroup(
        String name,
        NodeSpec node,
        int minSize,
        int maxSize,
        int size,
        boolean exists,
        List<String> zones,
        OptionalDouble hourlyPrice,
        Map<String, Double> zonePrices,
        Duration provisionTime,
        Duration interruptionNotice,
        ScaleUpStatus scaleUp,
        AutoscalingOptions options,
        Optional<ProviderTemplate> providerTemplate,
        boolean hasHadNode,
        Optional<OnDemandShare> onDemand,
        Optional<PoolLimits> pool) {
    public static final int DEFAULT_MAX_SIZE = 1000;
    public static final Duration DEFAULT_PROVISION_TIME = Duration.ofSeconds(90);

    public NodeGroup {
        zones = List.copyOf(zones);
        if (minSize < 0 || maxSize < minSize) {
            throw new IllegalArgumentException("need 0 <= minSize <= maxSize, got " + minSize + ".." + maxSize);
        }
        if (size < 0 || (size > 0 && !exists)) {
            throw new IllegalArgumentException(
                    "size must not be negative, and is 0 until the group exists; got " + size);
        }
        checkPrice(hourlyPrice.orElse(0));
        if (!zonePrices.isEmpty() && !zones.isEmpty()) {
            zonePrices = ofEachZone(zones, zonePrices, hourlyPrice);
            if (!zonePrices.keySet().containsAll(zones)) {
                hourlyPrice = OptionalDouble.empty();
            } else if (Set.copyOf(zonePrices.values()).size() == 1) {
                hourlyPrice = OptionalDouble.of(zonePrices.values().iterator().next());
                zonePrices = Map.of();
            } else {
                hourlyPrice = zonePrices.values().stream()
                        .mapToDouble(Double::doubleValue)
                        .average();
            }
        } else {
            zonePrices = Map.of();
        }
        if (provisionTime.isNegative()) {
            throw new IllegalArgumentException("provisionTime must not be negative, got " + provisionTime);
        }
    }

    private static void checkPrice(double price) {
        if (price < 0 || !Double.isFinite(price)) {
            throw new IllegalArgumentException("hourlyPrice must be a number from 0, got " + price);
        }
    }

    private static Map<String, Double> ofEachZone(
            List<String> zones, Map<String, Double> given, OptionalDouble otherwise) {
        Map<String, Double> prices = new LinkedHashMap<>();
        for (String zone : zones) {
            priceIn(zone, given, otherwise).ifPresent(price -> prices.put(zone, price));
        }
        prices.values().forEach(NodeGroup::checkPrice);
        return Collections.unmodifiableMap(prices);
    }

    private static OptionalDouble priceIn(String zone, Map<String, Double> prices, OptionalDouble otherwise) {
        Double price = prices.get(zone);
        return price == null ? otherwise : OptionalDouble.of(price);
    }

    /** An existing, empty group of 0 to 1,000 nodes, with no price. */
    public static Builder builder(String name, NodeSpec node) {
        return new Builder(name, node);
    }

    public Builder toBuilder() {
        Builder builder = builder(name, node)
                .minSize(minSize)
                .maxSize(maxSize)
                .size(size)
                .exists(exists)
                .zones(zones)
                .provisionTime(provisionTime)
                .interruptionNotice(interruptionNotice)
                .scaleUp(scaleUp)
                .options(options)
                .providerTemplate(providerTemplate)
                .hasHadNode(hasHadNode)
                .onDemand(onDemand)
                .pool(pool);
        hourlyPrice.ifPresent(builder::hourlyPrice);
        return builder.zonePrices(zonePrices);
    }

    /** The price of a node in that zone; {@link #hourlyPrice()} where the zone has none of its own. */
    public OptionalDouble hourlyPriceIn(String zone) {
        return priceIn(zone, zonePrices, hourlyPrice);
    }

    /** A new node in the first zone. */
    public NodeSpec template() {
        return arriving(0);
    }

    /** The group's {@code index}-th node, in the zone whose turn it is. */
    public NodeSpec arriving(int index) {
        return zones.isEmpty() ? node : node.inZone(zones.get(index % zones.size()));
    }

    /** The group's own node {@code name-index}. */
    public Node ownNode(int index) {
        return Node.builder(name + "-" + index, arriving(index)).group(name).build();
    }

    /** Collects a node group; each method replaces the component of its name. */
    public static final class Builder {
        private String name;
        private NodeSpec node;
        private int minSize;
        private int maxSize = DEFAULT_MAX_SIZE;
        private int size;
        private boolean exists = true;
        private List<String> zones = List.of();
        private OptionalDouble hourlyPrice = OptionalDouble.empty();
        private Map<String, Double> zonePrices = Map.of();
        private Duration provisionTime = DEFAULT_PROVISION_TIME;
        private Duration interruptionNotice = Duration.ZERO;
        private ScaleUpStatus scaleUp = ScaleUpStatus.UNREPORTED;
        private AutoscalingOptions options = AutoscalingOptions.NONE;
        private Optional<ProviderTemplate> providerTemplate = Optional.empty();
        private boolean hasHadNode;
        private Optional<OnDemandShare> onDemand = Optional.empty();
        private Optional<PoolLimits> pool = Optional.empty();

        private Builder(String name, NodeSpec node) {
            this.name = name;
            this.node = node;
        }

        public Builder name(String value) {
            name = value;
            return this;
        }

        public Builder node(NodeSpec value) {
            node = value;
            return this;
        }

        public Builder minSize(int value) {
            minSize = value;
            return this;
        }

        public Builder maxSize(int value) {
            maxSize = value;
            return this;
        }

        public Builder size(int value) {
            size = value;
            return this;
        }

        public Builder exists(boolean value) {
            exists = value;
            return this;
        }

        public Builder zones(List<String> value) {
            zones = value;
            return this;
        }

        public Builder provisionTime(Duration value) {
            provisionTime = value;
            return this;
        }

        /** One price for all zones, in place of any {@link #zonePrices} given before. */
        public Builder hourlyPrice(double value) {
            hourlyPrice = OptionalDouble.of(value);
            zonePrices = Map.of();
            return this;
        }

        public Builder zonePrices(Map<String, Double> value) {
            zonePrices = value;
            return this;
        }

        public Builder interruptionNotice(Duration value) {
            interruptionNotice = value;
            return this;
        }

        public Builder scaleUp(ScaleUpStatus value) {
            scaleUp = value;
            return this;
        }

        public Builder options(AutoscalingOptions value) {
            options = value;
            return this;
        }

        public Builder providerTemplate(Optional<ProviderTemplate> value) {
            providerTemplate = value;
            return this;
        }

        public Builder hasHadNode(boolean value) {
            hasHadNode = value;
            return this;
        }

        public Builder onDemand(Optional<OnDemandShare> value) {
            onDemand = value;
            return this;
        }

        public Builder pool(Optional<PoolLimits> value) {
            pool = value;
            return this;
        }

        public NodeGroup build() {
            return new NodeGroup(
                    name,
                    node,
                    minSize,
                    maxSize,
                    size,
                    exists,
                    zones,
                    hourlyPrice,
                    zonePrices,
                    provisionTime,
                    interruptionNotice,
                    scaleUp,
                    options,
                    providerTemplate,
                    hasHadNode,
                    onDemand,
                    pool);
        }
    }
}
