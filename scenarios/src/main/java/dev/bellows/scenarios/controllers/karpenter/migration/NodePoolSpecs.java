package dev.bellows.scenarios.controllers.karpenter.migration;

import static dev.bellows.scenarios.controllers.karpenter.migration.NodePoolMigration.newMapping;

import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Requirement;
import dev.bellows.simulator.model.Requirement.Operator;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the {@code spec} of a group's NodePool. */
final class NodePoolSpecs {
    private static final double GIB = 1L << 30;

    private NodePoolSpecs() {}

    static MappingBuilder of(
            MovedGroup group, MigrationProvider provider, Map<String, String> labels, String nodeClass, int weight) {
        MappingBuilder node = newMapping()
                .put(
                        "nodeClassRef",
                        newMapping()
                                .put("group", provider.nodeClassKind().group())
                                .put(
                                        "kind",
                                        provider.nodeClassKind().objectKind().name())
                                .put("name", nodeClass))
                .putMappings(
                        "requirements",
                        requirements(group, provider).stream()
                                .map(NodePoolSpecs::requirement)
                                .toList());
        putTaints(node, "taints", group, false);
        putTaints(node, "startupTaints", group, true);
        MappingBuilder template = newMapping();
        if (!labels.isEmpty()) {
            template.put("metadata", newMapping().putIfAny("labels", labels));
        }
        return newMapping()
                .put("weight", weight)
                .inlineComment("a pod that suits several pools goes to the heaviest")
                .put("template", template.put("spec", node))
                .put("limits", limits(group))
                .inlineComment("as much as the group's " + group.maxSize() + " nodes at most")
                .put(
                        "disruption",
                        newMapping()
                                .put("consolidationPolicy", "WhenEmptyOrUnderutilized")
                                .put("consolidateAfter", "10m")
                                .inlineComment("as the Cluster Autoscaler's usual scale-down-unneeded-time"));
    }

    private static List<Requirement> requirements(MovedGroup group, MigrationProvider provider) {
        List<Requirement> all = new ArrayList<>();
        all.add(Requirement.equal(Labels.OS, group.label(Labels.OS)));
        all.add(Requirement.equal(Labels.ARCH, group.label(Labels.ARCH)));
        all.add(new Requirement(KarpenterLabels.CAPACITY_TYPE, Operator.IN, capacityTypes(group)));
        // Azure's machines outside any availability zone have a fault domain's number there.
        List<String> zones =
                group.zones().stream().filter(zone -> !zone.matches("\\d*")).toList();
        if (!zones.isEmpty()) {
            all.add(new Requirement(Labels.ZONE, Operator.IN, zones));
        }
        all.addAll(provider.machines(group));
        return all;
    }

    private static List<String> capacityTypes(MovedGroup group) {
        if (group.group().onDemand().isPresent()) {
            return List.of(KarpenterLabels.ON_DEMAND, KarpenterLabels.SPOT);
        }
        return List.of(group.node().spot() ? KarpenterLabels.SPOT : KarpenterLabels.ON_DEMAND);
    }

    private static MappingBuilder requirement(Requirement requirement) {
        return newMapping()
                .put("key", requirement.key())
                .put("operator", requirement.operator() == Operator.GT ? "Gt" : "In")
                .putTexts("values", requirement.values());
    }

    private static void putTaints(MappingBuilder node, String key, MovedGroup group, boolean startup) {
        Map<String, MappingBuilder> taints = new LinkedHashMap<>();
        for (Taint taint : group.node().taints()) {
            if (!isPassing(taint) && isStartup(taint) == startup) {
                MappingBuilder entry = newMapping().put("key", taint.key());
                if (!taint.value().isEmpty()) {
                    entry.put("value", taint.value());
                }
                taints.putIfAbsent(
                        taint.key() + ":" + taint.effect(),
                        entry.put("effect", taint.effect().toString()));
            }
        }
        if (!taints.isEmpty()) {
            node.putMappings(key, List.copyOf(taints.values()));
        }
    }

    /** It tells of the state of the node that the group's template was copied from. */
    private static boolean isPassing(Taint taint) {
        return taint.key().equals(Taint.TO_BE_DELETED)
                || taint.key().equals(Taint.DELETION_CANDIDATE)
                || taint.key().startsWith("node.cloudprovider.kubernetes.io/")
                || taint.key()
                        .matches("node\\.kubernetes\\.io/(not-ready|unreachable|unschedulable|out-of-service"
                                + "|network-unavailable|\\w+-pressure)");
    }

    private static boolean isStartup(Taint taint) {
        return taint.isStartup() || taint.key().endsWith("/agent-not-ready");
    }

    private static MappingBuilder limits(MovedGroup group) {
        Resources node = group.node().capacity();
        long nodes = group.maxSize();
        MappingBuilder limits = newMapping()
                .put(Resources.CPU, Quantities.format(Resources.CPU, node.cpuMillis() * nodes))
                .put(Resources.MEMORY, (long) Math.ceil(node.memoryBytes() / GIB) * nodes + "Gi");
        Resources.GPUS.stream()
                .filter(gpu -> node.get(gpu) > 0)
                .forEach(gpu -> limits.put(gpu, Long.toString(node.get(gpu) * nodes)));
        return limits;
    }
}
