package dev.bellows.scenarios.loader;

import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.GroupSpec;
import dev.bellows.scenarios.format.ScenarioPrices;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.format.ServeWarning;
import dev.bellows.scenarios.inference.sources.GroupSources;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.kubernetes.Inventory;
import dev.bellows.scenarios.kubernetes.KubernetesObjects;
import dev.bellows.scenarios.kubernetes.NodeObject;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.expander.BuiltInExpander;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a server needs of a scenario. The real autoscaler describes its own groups, so here there may be none, and one
 * that is named needs no capacity.
 *
 * @param namesPrices whether the scenario has a catalogue, a cloud or a model
 * @param clusterSize absent unless it has node groups or nodes
 * @param files those that were read, to be watched for changes
 */
public record ServeInputs(
        List<String> chain,
        Location chainPlace,
        AutoscalerSettings flags,
        ExpanderSettings settings,
        List<GroupSpec> groups,
        ScenarioPrices prices,
        boolean namesPrices,
        Optional<String> region,
        OptionalInt clusterSize,
        List<Path> files,
        List<Diagnostic> warnings) {

    /** Reads the inputs. The chain is {@code least-cost} unless a Scenario or an option names another. */
    public static ServeInputs read(LoadRequest request) {
        Warnings warnings = new Warnings();
        KubernetesObjects objects =
                new KubernetesObjects(request.namespace(), request.controllers().kinds(), warnings);
        request.controllers().register(objects);
        InputFiles reader = new InputFiles(request, warnings, objects, new GroupSources(new Warnings()));
        request.inputs().forEach(input -> input.accept(reader));
        StatedScenario stated = reader.finish();
        request.overrides().checkAllApplied();
        Inventory inventory = objects.finish();
        ScenarioSpec spec = new ScenarioSpec(
                request.controllers().format(), request.overrides().applyToScenario(stated.document()));
        Value expander = spec.flags().get(Flag.EXPANDER.name());
        AutoscalerSettings flags = spec.flags().settings(warnings);
        List<String> flagged = spec.defaultFlags()
                .under(flags, Optional.empty(), true, assumption -> {})
                .get(Flag.EXPANDER);
        if (!expander.isPresent() && !stated.document().location().file().isEmpty()) {
            warnings.add(
                    ServeWarning.SERVED_EXPANDER_UNSTATED,
                    "the Scenario names no expander, so the chain is least-cost, where a plan of it takes "
                            + flagged.get(0) + "; set autoscaler.expander to make them agree");
        }
        List<GroupSpec> groups = spec.nodeGroups();
        ScenarioPrices prices = spec.prices(groups, request.plugins(), warnings);
        Value catalog = spec.field("pricing", "catalog");
        List<Path> files = new ArrayList<>(reader.files());
        files.addAll(prices.files());
        return new ServeInputs(
                expander.isPresent() ? flagged : List.of(BuiltInExpander.LEAST_COST.flagValue()),
                expander.location(),
                flags,
                spec.expanderSettings(request.plugins())
                        .withPricing(prices.model())
                        .withPriorities(InputLoader.priorities(spec, inventory, warnings)),
                groups,
                prices,
                catalog.isPresent()
                        || spec.field("pricing", "cloud").isPresent()
                        || prices.cloud().isPresent(),
                spec.field("pricing", "region").optional(Value::text),
                size(groups, inventory),
                files,
                warnings.diagnostics());
    }

    private static OptionalInt size(List<GroupSpec> groups, Inventory inventory) {
        List<NodeObject> nodes =
                inventory.nodes().stream().filter(NodeObject::hasCapacity).toList();
        int size = nodes.size();
        for (GroupSpec group : groups) {
            size += Math.max(
                    0,
                    group.size().orElse(0)
                            - (int) nodes.stream()
                                    .filter(node -> group.selects(node.name(), node.labels()))
                                    .count());
        }
        // A group that only carries a price says nothing of the cluster; one that a plan could use does.
        boolean described = size > 0 || groups.stream().anyMatch(GroupSpec::describesNodes);
        return described ? OptionalInt.of(size) : OptionalInt.empty();
    }
}
