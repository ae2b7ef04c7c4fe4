package dev.bellows.scenarios.format;

import dev.bellows.pricing.PricingException;
import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.PricingModels;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.platform.Platform;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.field.NodeLabels;
import dev.bellows.simulator.expander.GroupSize;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.OnDemandShare;
import dev.bellows.simulator.model.PoolLimits;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;

/** One entry of {@code nodeGroups}. What it states wins over what its nodes in a dump imply. */
public final class GroupSpec {
    private final Value entry;
    private final String name;
    private final boolean clusterDelegatesPrefixes;
    private final Optional<Map<String, String>> selector;
    private final Set<String> nodes;

    GroupSpec(Value entry, boolean clusterDelegatesPrefixes) {
        this.clusterDelegatesPrefixes = clusterDelegatesPrefixes;
        this.entry = entry;
        name = entry.get("name").text();
        selector = entry.get("nodeSelector").optional(Value::textMap).map(NodeLabels::stable);
        nodes = new HashSet<>(entry.get("nodes").textList());
    }

    public String name() {
        return name;
    }

    /** A field of the entry, to report on. */
    public Value field(String key) {
        return entry.get(key);
    }

    public Optional<Integer> size() {
        return field("size").optional(Value::intValue);
    }

    /** Whether a Node object is this group's, by {@code nodes} or by {@code nodeSelector}. */
    public boolean selects(String nodeName, Map<String, String> labels) {
        return nodes.contains(nodeName)
                || (selector.isPresent()
                        && labels.entrySet().containsAll(selector.get().entrySet()));
    }

    public OptionalDouble hourlyPrice() {
        return field("hourlyPrice")
                .optional(Value::doubleValue)
                .map(OptionalDouble::of)
                .orElse(OptionalDouble.empty());
    }

    /** Whether it says what its nodes are like or how many there are, rather than only what they cost. */
    public boolean describesNodes() {
        return field("capacity").isPresent() || field("size").isPresent();
    }

    /** A real autoscaler's template node, with the machine type and the market that the group states. */
    public NodeSpec pricedAs(NodeSpec template) {
        NodeSpec.Builder node = template.toBuilder().spot(field("spot").booleanOr(template.spot()));
        instanceType().ifPresent(type -> node.label(Labels.INSTANCE_TYPE, type));
        return node.build();
    }

    /** What one of its nodes costs: the price that it states, or else the model's, less its discount. */
    public OptionalDouble priceOf(NodeSpec node, PricingModel model) {
        OptionalDouble stated = hourlyPrice();
        return discounted(stated.isPresent() ? stated : model.nodePrice(node));
    }

    /** As {@link #priceOf} for a real autoscaler's template, which shows only one of the zones that the group states. */
    public OptionalDouble priceOverZones(NodeSpec template, PricingModel model) {
        return priceIn(GroupLabels.zones(entry, template, List.of()), template, model);
    }

    private OptionalDouble priceIn(List<String> zones, NodeSpec node, PricingModel model) {
        return PricingModels.pricedBy(
                        NodeGroup.builder(name, node).zones(zones).build(), placed -> priceOf(placed, model))
                .hourlyPrice();
    }

    /** A price of one of its nodes, less its discount. */
    public OptionalDouble discounted(OptionalDouble price) {
        return price.isPresent() ? OptionalDouble.of(price.getAsDouble() * (1 - discount())) : price;
    }

    private double discount() {
        return field("discount").optional(Value::doubleValue).orElse(0.0);
    }

    /** The machine type that it states, or the first of several. */
    Optional<String> instanceType() {
        return GroupLabels.instanceTypes(entry).stream().findFirst();
    }

    /** The region that its labels or its zone show. */
    Optional<String> region() {
        return GroupLabels.statedRegion(entry);
    }

    /** The limits that it states, without defaults. A file cannot know the present size of a running group. */
    public GroupSize statedLimits() {
        GroupSize limits = new GroupSize(OptionalInt.empty(), stated("minSize"), stated("maxSize"));
        checkLimits(limits.min().orElse(0), limits.max().orElse(Integer.MAX_VALUE));
        return limits;
    }

    private OptionalInt stated(String key) {
        return field(key).isPresent() ? OptionalInt.of(field(key).intValue()) : OptionalInt.empty();
    }

    private void checkLimits(int minSize, int maxSize) {
        if (minSize > maxSize) {
            // Where an option changed one of the two, the option is the likelier mistake.
            Value blamed =
                    field("maxSize").isPresent() && field("maxSize").location().line() == 0
                            ? field("maxSize")
                            : field("minSize");
            throw blamed.error("minSize " + minSize + " is above maxSize " + maxSize
                    + (field("maxSize").isPresent() ? "" : ", its default"));
        }
    }

    /** The group, given its nodes from a dump, if it has any. New nodes are like the first of those. */
    public NodeGroup toGroup(List<Node> dumped, ScenarioPrices prices, Platform platform, Warnings warnings) {
        GroupMachine machine =
                new GroupMachine(entry, dumped, prices.catalogs(), platform, clusterDelegatesPrefixes, warnings);
        int minSize = stated("minSize").orElse(0);
        int maxSize = stated("maxSize").orElse(NodeGroup.DEFAULT_MAX_SIZE);
        checkLimits(minSize, maxSize);
        int size = Math.max(size().orElse(0), dumped.size());
        if (size().orElse(size) < size) {
            warnings.add(
                    GroupWarning.GROUP_SIZE_FROM_NODES,
                    field("size").location(),
                    "node group " + name + " has " + size + " nodes in the input, so that is its size");
        }
        boolean exists = field("exists").booleanOr(true);
        if (!exists && size > 0) {
            throw field("exists").error("a group that does not exist has no nodes, but " + name + " has " + size);
        }
        NodeGroup.Builder group = NodeGroup.builder(name, machine.spec())
                .zones(machine.zones())
                .minSize(minSize)
                .maxSize(maxSize)
                .size(size)
                .exists(exists)
                .scaleUp(GroupFields.scaleUp(field("scaleUp")))
                .options(GroupFields.options(field("autoscaler")))
                .hasHadNode(field("hasHadNode").booleanOr(false));
        group.providerTemplate(machine.providerTemplate(group.build()));
        group.pool(field("pool").optional(limits -> pool(limits, group.build().node())));
        group.onDemand(field("onDemand").optional(share -> onDemand(share, group.build(), prices)));
        price(group, prices, warnings);
        GroupFields.duration(field("provisionTime")).ifPresent(group::provisionTime);
        GroupFields.duration(field("interruptionNotice")).ifPresent(group::interruptionNotice);
        return group.build();
    }

    private static PoolLimits pool(Value limits, NodeSpec node) {
        String label = NodeLabels.stable(limits.get("label").text());
        String value = node.labels().get(label);
        if (value == null) {
            throw limits.get("label").error("the group's nodes have no such label; add it to the group's labels");
        }
        int minSize = limits.get("minSize").optional(Value::intValue).orElse(0);
        return new PoolLimits(label, value, minSize, limits.get("maxSize").intValue(minSize));
    }

    private OnDemandShare onDemand(Value share, NodeGroup group, ScenarioPrices prices) {
        if (!group.node().spot()) {
            throw share.error("is the part of a spot group that is not spot; add spot: true, or leave it out");
        }
        return new OnDemandShare(
                share.get("base").optional(Value::intValue).orElse(0),
                share.get("percentageAboveBase").optional(Value::intValue).orElse(0),
                priceIn(group.zones(), group.node().toBuilder().spot(false).build(), prices.model()));
    }

    /** A price that is the model's own is left for the model to give. */
    private void price(NodeGroup.Builder group, ScenarioPrices prices, Warnings warnings) {
        hourlyPrice().ifPresent(group::hourlyPrice);
        NodeGroup unpriced = group.build();
        OptionalDouble price;
        try {
            price = PricingModels.nodePrice(unpriced, prices.model());
        } catch (PricingException e) {
            throw new InputException(entry.location(), String.valueOf(e.getMessage()), e);
        }
        if (price.isEmpty()) {
            prices.whyUnpriced(unpricedNode(unpriced, prices.model()))
                    .or(() -> instanceType().flatMap(prices::misspelling))
                    .ifPresent(why -> warnings.add(
                            PriceWarning.NO_PRICE,
                            "node group " + name + " has no price, as " + why + "; give it an hourlyPrice"));
        }
        if (discount() > 0) {
            NodeGroup reduced = PricingModels.pricedBy(
                    NodeGroup.builder(name, unpriced.node())
                            .zones(unpriced.zones())
                            .build(),
                    node -> priceOf(node, prices.model()));
            reduced.hourlyPrice().ifPresent(group::hourlyPrice);
            group.zonePrices(reduced.zonePrices());
        }
    }

    /** A new node in the first of the group's zones that has no price. */
    private static NodeSpec unpricedNode(NodeGroup group, PricingModel model) {
        return group.zones().stream()
                .map(group.node()::inZone)
                .filter(node -> model.nodePrice(node).isEmpty())
                .findFirst()
                .orElse(group.template());
    }
}
