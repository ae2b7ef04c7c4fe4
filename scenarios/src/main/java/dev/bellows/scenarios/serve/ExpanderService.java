package dev.bellows.scenarios.serve;

import dev.bellows.expanders.ExpanderChain;
import dev.bellows.pricing.PricingModel;
import dev.bellows.pricing.catalog.CatalogPricing;
import dev.bellows.pricing.catalog.Cloud;
import dev.bellows.pricing.catalog.ZoneNames;
import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.format.GroupSpec;
import dev.bellows.scenarios.format.PriceWarning;
import dev.bellows.scenarios.format.ServeWarning;
import dev.bellows.scenarios.inference.MachineGroupIds;
import dev.bellows.scenarios.inference.sources.FoundGroup;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.loader.ServeInputs;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.engine.cluster.ClusterWarning;
import dev.bellows.simulator.expander.BuiltInExpander;
import dev.bellows.simulator.expander.ExpanderException;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.GroupSize;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Selection;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a scenario's expanders over a real autoscaler's options. Safe for use from several threads. */
public final class ExpanderService {
    /**
     * How the chain narrowed the options.
     *
     * @param options with their prices, in the order offered
     */
    public record Advice(List<ScaleUpOption> options, Selection selection, List<Diagnostic> diagnostics) {
        /** The ids to answer with, in the order offered: the best, and those that no price could rule out. */
        public List<String> chosen() {
            return PriceDoubts.keepingUnpriced(options, selection);
        }

        /** With these before its own diagnostics. */
        public Advice withDoubts(List<Diagnostic> doubts) {
            return new Advice(options, selection, Diagnostic.concat(doubts, diagnostics));
        }
    }

    private record Chooser(PricingModel prices, Strategy chain) {}

    private record CloudRegion(Cloud cloud, String region) {}

    private final ServeInputs serving;
    private final Map<String, GroupSpec> named = new HashMap<>();
    private final Map<String, GroupSize> limits = new HashMap<>();
    private final Chooser stated;
    private final Strategy leastWaste;

    private final ClassLoader plugins;

    /** Where the scenario leaves them open, the templates show the cloud and the region. */
    private final Map<CloudRegion, Chooser> builtIn = new ConcurrentHashMap<>();

    /**
     * Sets the expanders up.
     *
     * @throws InputException if they cannot be
     */
    public ExpanderService(ServeInputs serving, ClassLoader plugins) {
        this.serving = serving;
        this.plugins = plugins;
        for (GroupSpec group : serving.groups()) {
            named.put(group.name(), group);
            limits.put(group.name(), group.statedLimits());
        }
        try {
            stated = chooser(serving.settings().pricing());
            leastWaste =
                    ExpanderChain.of(List.of(BuiltInExpander.LEAST_WASTE.flagValue()), serving.settings(), plugins);
        } catch (ExpanderException e) {
            throw new InputException(serving.chainPlace(), String.valueOf(e.getMessage()), e);
        }
    }

    /** Pod rates are fitted to the prices of the offers' own region, as in a plan of their cluster. */
    private Chooser chooserFor(List<OfferedOption> offers) {
        Optional<Cloud> cloud = serving.namesPrices()
                ? serving.prices()
                        .assumedRegion()
                        .flatMap(unused -> serving.prices().cloud())
                : labels(offers, Labels.INSTANCE_TYPE)
                        .flatMap(type -> Cloud.ofInstanceType(type).stream())
                        .findFirst();
        if (cloud.isEmpty() || serving.prices().usesOtherModel()) {
            return stated;
        }
        String region = serving.region()
                .or(() -> labels(offers, Labels.REGION).findFirst())
                .orElse(cloud.get().defaultRegion());
        return builtIn.computeIfAbsent(new CloudRegion(cloud.get(), region), this::builtInChooser);
    }

    private static Stream<String> labels(List<OfferedOption> offers, String key) {
        return offers.stream()
                .flatMap(offer -> Stream.ofNullable(offer.template().labels().get(key)));
    }

    private Chooser builtInChooser(CloudRegion place) {
        return chooser(serving.prices().modelIn(place.cloud(), place.region()));
    }

    private Chooser chooser(PricingModel prices) {
        return new Chooser(
                prices, ExpanderChain.of(serving.chain(), serving.settings().withPricing(prices), plugins));
    }

    public ServeInputs serving() {
        return serving;
    }

    /**
     * Narrows the offers, of which there is at least one.
     *
     * @param groupIds those of all the autoscaler's node groups, offered or not
     * @param known of the cluster at this moment
     * @throws ExpanderException if the expanders cannot decide; the message says why
     */
    public Advice advise(List<OfferedOption> offers, Set<String> groupIds, ClusterKnowledge known) {
        Chooser chooser = chooserFor(offers);
        List<Diagnostic> warnings = new ArrayList<>();
        for (GroupSpec group : serving.groups()) {
            if (!groupIds.contains(group.name())
                    && groupIds.stream()
                            .noneMatch(id -> MachineGroupIds.nameIn(id).equals(group.name()))
                    && offers.stream().noneMatch(offer -> nameOf(offer).equals(group.name()))) {
                warnings.add(ServeWarning.SERVED_GROUP_UNKNOWN.of(
                        "the scenario's node group " + group.name() + " is none of the autoscaler's, and has no effect"
                                + Suggestions.nearest(group.name(), groupIds)
                                        .map(id -> "; did you mean " + id + "?")
                                        .orElse("")));
            }
        }
        int aboutNames = warnings.size();
        List<ScaleUpOption> options = new ArrayList<>();
        List<Diagnostic> aboutEmptyGroups = new ArrayList<>();
        for (OfferedOption offer : offers) {
            NodeGroup group = group(offer, chooser.prices());
            if (group.hourlyPrice().isEmpty() && BuiltInExpander.anyUsesPrices(serving.chain())) {
                warnings.add(PriceWarning.NO_PRICE.of(offer.id() + " has no price: " + describe(group.node())));
            } else if (BuiltInExpander.anyUsesPrices(serving.chain())) {
                PriceDoubts.ofEmptyGroup(offer, named.get(nameOf(offer))).ifPresent(aboutEmptyGroups::add);
            }
            options.add(option(offer, group, known));
        }
        try {
            Selection selection = chooser.chain().select(options, context(known));
            selection.warnings().forEach(text -> warnings.add(ClusterWarning.EXPANDER.of(text)));
            selection.assumptions().forEach(text -> warnings.add(ClusterWarning.EXPANDER_ASSUMPTION.of(text)));
            warnings.addAll(aboutEmptyGroups);
            missingSize(known).ifPresent(warnings::add);
            return new Advice(options, selection, warnings);
        } catch (ExpanderException e) {
            throw new ExpanderException(
                    e.getMessage()
                            + warnings.stream()
                                    .skip(aboutNames)
                                    .limit(1)
                                    .map(first -> " (" + first.message() + ")")
                                    .collect(Collectors.joining()),
                    e);
        }
    }

    /** The ids of the offers without a price; none under a chain that does not go by prices. */
    public List<String> unpriced(List<OfferedOption> offers) {
        if (!BuiltInExpander.anyUsesPrices(serving.chain())) {
            return List.of();
        }
        PricingModel prices = chooserFor(offers).prices();
        return offers.stream()
                .filter(offer -> group(offer, prices).hourlyPrice().isEmpty())
                .map(OfferedOption::id)
                .toList();
    }

    /** The ids of the offers that the autoscaler's default expander would leave. */
    public List<String> leastWaste(List<OfferedOption> offers) {
        List<ScaleUpOption> options = offers.stream()
                .map(offer -> new ScaleUpOption(
                        NodeGroup.builder(offer.id(), offer.template()).build(), offer.nodeCount(), offer.pods()))
                .toList();
        return leastWaste
                .select(options, new ExpansionContext(OptionalInt.empty(), Optional.empty()))
                .tied();
    }

    /** What the scenario calls the group: its id, or the name that {@code init} gives it on Cluster API or DigitalOcean. */
    private String nameOf(OfferedOption offer) {
        return named.containsKey(offer.id())
                ? offer.id()
                : offer.template()
                        .labels()
                        .getOrDefault(FoundGroup.Pool.DIGITALOCEAN, MachineGroupIds.nameIn(offer.id()));
    }

    /** A scenario whose groups state no sizes adds up to no nodes, which says nothing of the live cluster either. */
    private Optional<Diagnostic> missingSize(ClusterKnowledge known) {
        if (!serving.chain().contains(BuiltInExpander.PRICE.flagValue())
                || known.registeredNodes().isPresent()
                || serving.clusterSize().orElse(0) > 0) {
            return Optional.empty();
        }
        return Optional.of(ServeWarning.SERVED_SIZE_UNKNOWN.of(
                "the price expander is not told the cluster's size, by which it prefers a size of node, and may choose"
                        + " otherwise than a plan; --watch-cluster or --cluster-size tells it"));
    }

    private ExpansionContext context(ClusterKnowledge known) {
        return new ExpansionContext(
                known.registeredNodes().isPresent() ? known.registeredNodes() : serving.clusterSize(),
                known.totalRequests());
    }

    private ScaleUpOption option(OfferedOption offer, NodeGroup group, ClusterKnowledge known) {
        GroupSize stated = limits.getOrDefault(nameOf(offer), GroupSize.UNKNOWN);
        ScaleUpOption option = new ScaleUpOption(group, offer.nodeCount(), offer.pods())
                .withGroupSize(new GroupSize(known.sizeOf(offer.id()), stated.min(), stated.max()));
        Resources load = known.daemonSetLoads().get(offer.id());
        return load == null ? option : option.withDaemonSetLoad(load);
    }

    /** The size of a node is always the autoscaler's; what the scenario says of a group bears on its price alone. */
    private NodeGroup group(OfferedOption offer, PricingModel prices) {
        GroupSpec spec = named.get(nameOf(offer));
        NodeSpec node = spec == null ? offer.template() : spec.pricedAs(offer.template());
        NodeGroup.Builder group = NodeGroup.builder(offer.id(), node);
        OptionalDouble price =
                spec == null ? prices.nodePrice(inPricedZone(node)) : spec.priceOverZones(inPricedZone(node), prices);
        price.ifPresent(group::hourlyPrice);
        return group.exists(spec == null || spec.field("exists").booleanOr(true))
                .build();
    }

    /** A copy of a real node tells its zone's ID, by which a catalogue may price it. */
    private NodeSpec inPricedZone(NodeSpec node) {
        String id = node.labels().getOrDefault(Labels.AWS_ZONE_ID, "");
        return serving.prices().unnamedZoneIds().contains(id) ? node.inZone(id) : node;
    }

    private static String describe(NodeSpec node) {
        String type = node.labels().get(Labels.INSTANCE_TYPE);
        if (type == null) {
            return "its template has no instance-type label, so the scenario must name it";
        }
        String zone = node.labels().getOrDefault(Labels.ZONE, "");
        String place =
                ZoneNames.localZoneOf(zone).isPresent() ? zone : node.labels().get(Labels.REGION);
        return "the prices in use have no " + (node.spot() ? "spot " : "on-demand ")
                + (CatalogPricing.isWindows(node) ? "Windows " : "") + type + (place == null ? "" : " in " + place)
                + "; import a catalogue, or name the group in the scenario";
    }
}
