package dev.bellows.scenarios.optimize;

import dev.bellows.pricing.catalog.ZoneNames;
import dev.bellows.scenarios.document.AbsolutePaths;
import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.YamlWriter;
import dev.bellows.scenarios.format.CandidateMachineTypes;
import dev.bellows.scenarios.format.FlagsReader;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.format.platform.CloudProvider;
import dev.bellows.scenarios.inference.ScenarioFields;
import dev.bellows.scenarios.timeline.series.SharedClock;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.optimum.Setup;
import dev.bellows.simulator.optimum.optimizer.OptimizationProblem;
import dev.bellows.simulator.optimum.optimizer.SetupPriceEvents;
import dev.bellows.simulator.settings.Durations;
import dev.bellows.simulator.timeline.Event;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a recommendation as the scenario that it was evaluated as. */
public final class RecommendedScenario {
    private final MappingBuilder root = new MappingBuilder("");
    private final ScenarioSpec spec;
    private final OptimizationProblem problem;
    private final OptimizationResults results;
    private final Setup setup;
    private final Map<String, String> impliedPricing;

    /** Whether the advice is to leave the input's nodes as they stand. */
    private final boolean asItStands;

    /** Those that a plug-in's pricing model read. */
    private final List<Path> priceFiles;

    private RecommendedScenario(ScenarioSpec spec, OptimizationResults results, List<Path> priceFiles) {
        this.priceFiles = priceFiles;
        this.spec = spec;
        impliedPricing = spec.impliedPricing();
        problem = results.problem();
        setup = results.recommended().setup();
        asItStands = results.recommended().todayStands() && setup.keepsNodeGroups();
        this.results = results;
    }

    /** The Scenario with the recommended groups and expanders and all else as it was, and then the objects. */
    public static String of(
            ScenarioSpec spec,
            KeptObjects objects,
            Optional<CandidateMachineTypes> candidates,
            OptimizationResults results,
            List<Path> priceFiles) {
        return new RecommendedScenario(spec, results, priceFiles).write(objects.namespace(), candidates)
                + objects.yaml(spec);
    }

    private String write(String namespace, Optional<CandidateMachineTypes> candidates) {
        root.comment("Written by bellows optimize. It holds the input's objects too, so give it alone to bellows "
                + (problem.timeline().isPresent() ? "simulate" : "plan")
                + (namespace.equals("default") ? "." : ", with --namespace " + namespace + "."));
        commentOnFlags("For the real autoscaler:", setup);
        for (Setup cheaper : results.recommended().cheaper()) {
            root.comment(String.format(
                    Locale.ROOT,
                    "Cheaper, at %.4f an hour, with %d evictions (today %d) and %d pod-seconds of waiting (today %d): %s with %s.",
                    cheaper.hourlyCost().orElseThrow(),
                    cheaper.evictions(),
                    today().evictions(),
                    cheaper.waitingPodSeconds(),
                    today().waitingPodSeconds(),
                    cheaper.nodeGroups().stream().map(NodeGroup::name).collect(Collectors.joining(", ")),
                    String.join(",", cheaper.expanders())));
            commentOnFlags("Its changes to today's autoscaler:", cheaper);
        }
        ScenarioFields.putType(root);
        spec.name().ifPresent(name -> root.putIfAny("metadata", Map.of("name", name)));
        MappingBuilder fields = start().put("seed", problem.seed())
                .put(
                        "startTime",
                        SharedClock.startTimeOfCopy(
                                        spec.field(),
                                        spec.startTime(),
                                        problem.cluster().now())
                                .toString())
                .put("autoscaler", autoscaler())
                .putSection("pricing", pricing(candidates))
                .putMappings("nodeGroups", groups());
        List<MappingBuilder> events = events();
        if (!events.isEmpty()) {
            fields.putMappings("events", events);
        }
        fields.putAll(AbsolutePaths.in(spec.field()
                .without(
                        "include",
                        "afresh",
                        "keepNodes",
                        "seed",
                        "startTime",
                        "autoscaler",
                        "pricing",
                        "nodeGroups",
                        "events")));
        return YamlWriter.write(root.put("spec", fields));
    }

    /** Says which of the input's nodes there are. */
    private MappingBuilder start() {
        MappingBuilder fields = root.newMapping();
        if (asItStands && !spec.field("afresh").booleanOr(false)) {
            return fields;
        }
        fields.put("afresh", true).inlineComment("these groups take the place of today's");
        List<String> kept = problem.cluster().nodes().stream()
                .filter(node -> node.group().isEmpty())
                .map(Node::name)
                .toList();
        if (!kept.isEmpty()) {
            fields.putTexts("keepNodes", kept);
        }
        return fields;
    }

    private Setup today() {
        return results.recommended().today();
    }

    private void commentOnFlags(String heading, Setup of) {
        List<String> lines = new ArrayList<>(results.host().flags(of, today()));
        lines.addAll(results.host().commands(of, today()));
        if (!lines.isEmpty()) {
            root.comment(heading);
            lines.forEach(root::comment);
        }
    }

    private MappingBuilder autoscaler() {
        MappingBuilder flags = root.newMapping().put("expander", String.join(",", setup.expanders()));
        setup.scaleDownFlags().forEach(flags::put);
        String[] replaced = spec.field("autoscaler").entries().stream()
                .map(Value::key)
                .filter(key -> {
                    String name = FlagsReader.nameOf(key);
                    return name.equals("expander") || setup.scaleDownFlags().containsKey(name);
                })
                .toArray(String[]::new);
        return flags.putAll(spec.field("autoscaler").without(replaced).without(unreadFlags()));
    }

    private String[] unreadFlags() {
        return spec.field("autoscaler").entries().stream()
                .map(Value::key)
                .filter(flag -> !FlagsReader.isRead(flag))
                .toArray(String[]::new);
    }

    /** The cloud and the region may have been shown only by groups that are gone. */
    private MappingBuilder pricing(Optional<CandidateMachineTypes> candidates) {
        Map<String, String> implied = new TreeMap<>(impliedPricing);
        candidates
                .filter(CandidateMachineTypes::assumed)
                .flatMap(CandidateMachineTypes::cloud)
                .ifPresent(cloud -> implied.put("cloud", cloud.id()));
        MappingBuilder pricing = copy(spec.field("pricing"));
        implied.forEach(pricing::put);
        if (!priceFiles.isEmpty()) {
            pricing.putIfAny("options", AbsolutePaths.inOptions(spec.field("pricing"), priceFiles));
        }
        return pricing;
    }

    private List<MappingBuilder> groups() {
        if (asItStands) {
            return spec.field("nodeGroups").items().stream().map(this::copy).toList();
        }
        Map<String, Integer> minSizes =
                problem.cluster().nodeGroups().stream().collect(Collectors.toMap(NodeGroup::name, NodeGroup::minSize));
        Map<String, Value> current = new HashMap<>();
        spec.field("nodeGroups")
                .items()
                .forEach(group -> current.put(group.get("name").text(), group));
        List<MappingBuilder> groups = new ArrayList<>();
        for (NodeGroup group : setup.nodeGroups()) {
            MappingBuilder fields = root.newMapping().put("name", group.name());
            Value stated = current.get(group.name());
            boolean raised = group.minSize() > minSizes.getOrDefault(group.name(), 0);
            if (stated == null) {
                putNewGroup(fields, group);
            } else {
                Stream<String> replaced = Stream.of("name", "size", "scaleUp", "hasHadNode", "minSize", "exists")
                        .filter(key ->
                                (raised || !key.equals("minSize")) && (group.size() > 0 || !key.equals("exists")));
                fields.putAll(AbsolutePaths.in(stated.without(replaced.toArray(String[]::new))));
                if (group.hasHadNode()) {
                    fields.put("hasHadNode", true);
                }
            }
            if (raised) {
                fields.put("minSize", group.minSize()).inlineComment("keeps replicas on more than one node");
            }
            if (group.size() > 0) {
                fields.put("size", group.size());
            }
            groups.add(fields);
        }
        return groups;
    }

    private void putNewGroup(MappingBuilder fields, NodeGroup group) {
        Map<String, String> labels = new TreeMap<>(group.node().labels());
        fields.put("instanceType", labels.getOrDefault(Labels.INSTANCE_TYPE, ""));
        if (!group.zones().isEmpty()) {
            fields.putTexts("zones", group.zones());
        }
        if (group.node().spot()) {
            fields.put("spot", true);
        }
        fields.put("maxSize", group.maxSize());
        if (!group.provisionTime().equals(NodeGroup.DEFAULT_PROVISION_TIME)) {
            fields.put("provisionTime", Durations.format(group.provisionTime()));
        }
        if (problem.interruptionsOf(group) > 0) {
            fields.put("interruptionsPerHour", problem.interruptionsOf(group));
        }
        labels.keySet().removeAll(List.of(Labels.INSTANCE_TYPE, Labels.OS, Labels.ARCH));
        // The scenario's own region, or the group's zones, say it otherwise.
        Optional<String> region = Optional.ofNullable(labels.get(Labels.REGION));
        if (region.equals(statedRegion())
                || region.equals(group.zones().stream().findFirst().flatMap(ZoneNames::regionOf))) {
            labels.remove(Labels.REGION);
        }
        Stream.of(CloudProvider.values()).map(CloudProvider::diskZoneLabel).forEach(labels::remove);
        fields.putIfAny("labels", labels);
        ScenarioFields.putTaints(fields, group.node().taints());
    }

    private Optional<String> statedRegion() {
        return spec.field("pricing", "region")
                .optional(Value::text)
                .or(() -> Optional.ofNullable(impliedPricing.get("region")));
    }

    /** With the prices of the setup's groups, but no other event that names a group, or a zone that none has any more. */
    private List<MappingBuilder> events() {
        Set<String> zones = setup.nodeGroups().stream()
                .flatMap(group -> group.zones().stream())
                .collect(Collectors.toSet());
        SetupPriceEvents prices = new SetupPriceEvents(problem);
        Stream<MappingBuilder> kept = spec.field("events").items().stream()
                .filter(event -> !event.get("outOfCapacity").isPresent()
                        && !event.get("interrupt").isPresent()
                        && !event.get("price").isPresent())
                .filter(event -> event.at("zoneOutage", "zone")
                        .optional(zone -> zones.contains(zone.text()))
                        .orElse(true))
                .map(this::copy);
        return Stream.concat(
                        kept,
                        setup.nodeGroups().stream()
                                .flatMap(group -> prices.of(group).stream())
                                .map(this::priceEvent))
                .toList();
    }

    private MappingBuilder priceEvent(Event.Price event) {
        MappingBuilder fields = root.newMapping().put("nodeGroup", event.nodeGroup());
        event.zone().ifPresent(zone -> fields.put("zone", zone));
        event.hourlyPrice().ifPresent(price -> fields.put("hourlyPrice", price));
        event.factor().ifPresent(factor -> fields.put("factor", factor));
        return root.newMapping().put("at", Durations.format(event.at())).put("price", fields);
    }

    private MappingBuilder copy(Value mapping) {
        return root.newMapping().putAll(AbsolutePaths.in(mapping));
    }
}
