package dev.bellows.scenarios.assembly;

import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.expanders.PriorityTable;
import dev.bellows.pricing.PriceBasis;
import dev.bellows.scenarios.document.Overrides;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.GroupSpec;
import dev.bellows.scenarios.format.Prices;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.kubernetes.Inventory;
import dev.bellows.scenarios.kubernetes.KubernetesObjects;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.settings.AutoscalerSettings;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Everything that one load reads, in the simulator's terms. */
public record Assembly(
        ScenarioSpec spec,
        Cluster cluster,
        AutoscalerSettings autoscaler,
        ExpanderSettings expanderSettings,
        PriceBasis prices,
        List<String> warnings) {

    /**
     * Reads the inputs.
     *
     * @param inputs each has {@link Inputs} read one of them
     * @param namespace for objects that name none
     */
    public static Assembly read(
            List<Consumer<Inputs>> inputs, Overrides overrides, String namespace, ClassLoader plugins) {
        Warnings warnings = new Warnings();
        KubernetesObjects objects = new KubernetesObjects(namespace, warnings);
        Inputs reader = new Inputs(overrides, warnings, objects);
        inputs.forEach(input -> input.accept(reader));
        ScenarioSpec spec = reader.finish();

        AutoscalerSettings autoscaler = spec.flags().settings(warnings);
        List<GroupSpec> groups = spec.nodeGroups();
        Prices prices = spec.prices(groups, plugins, warnings);
        ExpanderSettings expanders = spec.expanderSettings().withPricing(prices.model());
        Grouping grouping = new Grouping(groups, prices, warnings);
        Inventory inventory = objects.finish();
        Cluster cluster = grouping.cluster(inventory);
        cluster =
                cluster.toBuilder().now(spec.startTime().orElse(cluster.now())).build();
        PriorityTable priorities = priorities(spec, inventory, warnings);
        return new Assembly(
                spec, cluster, autoscaler, expanders.withPriorities(priorities), prices.basis(), warnings.messages());
    }

    private static PriorityTable priorities(ScenarioSpec spec, Inventory inventory, Warnings warnings) {
        String home = spec.flags().get("namespace").textOr(PriorityTable.NAMESPACE);
        Set<String> found = inventory.priorityTables().keySet();
        if (!found.isEmpty() && !found.contains(home)) {
            warnings.add(
                    "the ConfigMap " + PriorityTable.CONFIG_MAP + " is in the namespace " + String.join(", ", found)
                            + ", but the autoscaler looks for it in " + home + "; move it, or set the flag namespace");
        }
        return inventory.priorityTable(home);
    }
}
