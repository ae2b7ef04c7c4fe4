package dev.bellows.simulator.controllers.karpenter.relaxation;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.api.NodePoolBudget;
import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement;
import dev.bellows.simulator.controllers.karpenter.plan.NodePoolSources;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.requirements.WellKnownLabels;
import dev.bellows.simulator.engine.nodeautoscaler.PoolAutoscaler;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.Durations;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lifts each requirement, limit and rule of disruption of a NodePool, in all its versions, as {@code --set} does. */
public final class NodePoolRelaxations {
    private static final DisruptionBudget.Amount ALL_NODES = new DisruptionBudget.Amount(100, true);

    /** {@code edits} are paths under the pool's {@code spec}, with their values. */
    private record Change(
            String kind, String constraint, String risk, List<String> edits, UnaryOperator<NodePool> apply) {}

    private NodePoolRelaxations() {}

    /** Of the pools that launch nodes at some time. */
    public static List<PoolAutoscaler.Relaxation> of(ControllerSpecs specs) {
        KarpenterSpec spec = KarpenterSpec.in(specs);
        Map<String, NodePool> pools = new LinkedHashMap<>();
        spec.nodePools()
                .forEach(versions -> versions.bySecond().values().stream()
                        .filter(NodePool::ready)
                        .forEach(pool -> pools.putIfAbsent(pool.name(), pool)));
        return pools.values().stream()
                .flatMap(pool -> Stream.of(requirements(pool), limits(pool), disruption(pool.disruption()))
                        .flatMap(List::stream)
                        .map(change -> new PoolAutoscaler.Relaxation(
                                pool.name(),
                                change.kind(),
                                change.constraint(),
                                change.risk(),
                                change.edits().stream()
                                        .map(edit -> "nodepool/" + pool.name() + ":spec." + edit)
                                        .toList(),
                                specs.with(changed(spec, pool.name(), change)))))
                .toList();
    }

    private static KarpenterSpec changed(KarpenterSpec spec, String name, Change change) {
        return new KarpenterSpec(
                spec.nodePools().stream()
                        .map(versions -> versions.first().name().equals(name) ? versions.map(change.apply()) : versions)
                        .toList(),
                spec.nodeClaims(),
                spec.settings());
    }

    private static List<Change> requirements(NodePool pool) {
        List<NodeRequirement> all = pool.template().requirements();
        return IntStream.range(0, all.size())
                .filter(index -> narrows(all.get(index), pool.template().nodeClass()))
                .mapToObj(index -> new Change(
                        "requirement",
                        Requirements.of(List.of(all.get(index)))
                                + (all.get(index).minValues().isPresent()
                                        ? ", minValues "
                                                + all.get(index).minValues().getAsInt()
                                        : ""),
                        riskOf(all.get(index).key()),
                        List.of("template.spec.requirements[" + index + "]=null"),
                        version -> withoutRequirement(version, index)))
                .toList();
    }

    /** One on a key that no machine has only gives the nodes a label. */
    private static boolean narrows(NodeRequirement requirement, NodeClass machines) {
        String key = WellKnownLabels.normalize(requirement.key());
        Set<Optional<String>> values = machines.instanceTypes().stream()
                .flatMap(type -> type.offerings().stream()
                        .map(offering -> Optional.ofNullable(
                                NodePoolSources.labels(type, offering).get(key))))
                .collect(Collectors.toSet());
        Requirements wanted = Requirements.of(List.of(requirement));
        return values.stream().anyMatch(Optional::isPresent)
                && (requirement.minValues().isPresent()
                        || values.stream()
                                .map(value -> value.map(text -> Requirements.ofLabels(Map.of(key, text)))
                                        .orElse(Requirements.NONE))
                                .anyMatch(machine -> !machine.accepts(wanted)));
    }

    private static String riskOf(String key) {
        if (key.equals(KarpenterLabels.CAPACITY_TYPE)) {
            return "spot nodes can be taken away at short notice";
        } else if (key.equals(Labels.ARCH) || key.equals(Labels.OS)) {
            return "every image must run on the other machines";
        }
        return Labels.isZone(key)
                ? "traffic between zones is not priced"
                : "a core of another type may be slower, or burstable";
    }

    private static NodePool withoutRequirement(NodePool pool, int index) {
        NodePool.Template old = pool.template();
        List<NodeRequirement> kept = IntStream.range(0, old.requirements().size())
                .filter(at -> at != index)
                .mapToObj(old.requirements()::get)
                .toList();
        NodePool.Template template = new NodePool.Template(
                old.labels(),
                kept,
                old.taints(),
                old.startupTaints(),
                old.nodeClass(),
                old.expireAfter(),
                old.terminationGracePeriod(),
                old.doNotDisrupt(),
                old.staticFields());
        return with(pool, template, pool.limits(), pool.disruption());
    }

    private static List<Change> limits(NodePool pool) {
        return pool.limits().asMap().entrySet().stream()
                .map(limit -> new Change(
                        "limit",
                        "limit of " + Quantities.format(limit.getKey(), limit.getValue()) + " " + limit.getKey(),
                        "nothing caps that resource any more",
                        List.of((limit.getKey().contains(".")
                                        ? "limits[" + limit.getKey() + "]"
                                        : "limits." + limit.getKey())
                                + "=null"),
                        version -> {
                            Map<String, Long> kept =
                                    new TreeMap<>(version.limits().asMap());
                            kept.remove(limit.getKey());
                            return with(version, version.template(), Resources.of(kept), version.disruption());
                        }))
                .toList();
    }

    /** Each of these can stop consolidation by itself, so they are also lifted together. */
    private static List<Change> disruption(NodePool.Disruption stated) {
        List<Change> changes = new ArrayList<>();
        if (stated.onlyWhenEmpty()) {
            changes.add(ofDisruption(
                    "consolidationPolicy",
                    "consolidationPolicy WhenEmpty",
                    "running pods are evicted to save money",
                    "consolidationPolicy=WhenEmptyOrUnderutilized",
                    old -> new NodePool.Disruption(false, old.consolidateAfter(), old.budgets())));
        }
        if (!stated.consolidateAfter().equals(Optional.of(Duration.ZERO))) {
            changes.add(ofDisruption(
                    "consolidateAfter",
                    "consolidateAfter "
                            + stated.consolidateAfter().map(Durations::format).orElse("Never"),
                    "nodes go in every lull, and pods wait for new ones",
                    "consolidateAfter=0s",
                    old -> new NodePool.Disruption(old.onlyWhenEmpty(), Optional.of(Duration.ZERO), old.budgets())));
        }
        IntStream.range(0, stated.budgets().size())
                .filter(index -> !stated.budgets().get(index).nodes().equals(ALL_NODES))
                .forEach(index -> changes.add(ofDisruption(
                        "budget",
                        describe(stated.budgets().get(index)),
                        "more nodes are drained at once",
                        "budgets[" + index + "].nodes=100%",
                        old -> withOpenBudget(old, index))));
        List<Change> each = List.copyOf(changes);
        if (each.size() > 1) {
            changes.add(new Change(
                    "disruption",
                    "all its rules of disruption",
                    "any number of nodes can be drained at any time",
                    each.stream().flatMap(change -> change.edits().stream()).toList(),
                    pool -> {
                        NodePool changed = pool;
                        for (Change change : each) {
                            changed = change.apply().apply(changed);
                        }
                        return changed;
                    }));
        }
        return changes;
    }

    private static String describe(NodePoolBudget budget) {
        return "budget of " + budget.nodes().asWritten()
                + (budget.reasons().isEmpty()
                        ? ""
                        : budget.reasons().stream()
                                .map(Object::toString)
                                .collect(Collectors.joining(", ", " for ", "")))
                + budget.schedule().map(schedule -> " (" + schedule + ")").orElse("");
    }

    private static NodePool.Disruption withOpenBudget(NodePool.Disruption old, int index) {
        List<NodePoolBudget> budgets = new ArrayList<>(old.budgets());
        if (index < budgets.size()) {
            NodePoolBudget budget = budgets.get(index);
            budgets.set(index, new NodePoolBudget(ALL_NODES, budget.reasons(), budget.schedule()));
        }
        return new NodePool.Disruption(old.onlyWhenEmpty(), old.consolidateAfter(), budgets);
    }

    private static Change ofDisruption(
            String kind, String constraint, String risk, String edit, UnaryOperator<NodePool.Disruption> change) {
        return new Change(
                kind,
                constraint,
                risk,
                List.of("disruption." + edit),
                pool -> with(pool, pool.template(), pool.limits(), change.apply(pool.disruption())));
    }

    private static NodePool with(
            NodePool pool, NodePool.Template template, Resources limits, NodePool.Disruption disruption) {
        return new NodePool(pool.name(), pool.weight(), template, limits, disruption, pool.ready(), pool.hash());
    }
}
