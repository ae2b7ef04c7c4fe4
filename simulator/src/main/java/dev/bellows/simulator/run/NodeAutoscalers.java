package dev.bellows.simulator.run;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.clusterautoscaler.ClusterAutoscaler;
import dev.bellows.simulator.controllers.karpenter.Karpenter;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.cloud.BootingNode;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSource;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSources;
import dev.bellows.simulator.engine.nodeautoscaler.RunningNodeAutoscaler;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Node autoscalers that act as one, in the order of their list. */
final class NodeAutoscalers {
    /** The one list of the simulator's node autoscalers. */
    static final NodeAutoscalers ALL = new NodeAutoscalers(List.of(new ClusterAutoscaler(), new Karpenter()));

    private final List<NodeAutoscaler> autoscalers;

    NodeAutoscalers(List<NodeAutoscaler> autoscalers) {
        this.autoscalers = autoscalers;
    }

    private Stream<NodeAutoscaler> runningWith(ControllerSpecs specs) {
        return autoscalers.stream().filter(autoscaler -> autoscaler.runsWith(specs));
    }

    NodeSources sources(ControllerSpecs specs) {
        return cluster -> runningWith(specs)
                .flatMap(autoscaler -> autoscaler.sourcesIn(cluster, specs).stream())
                .toList();
    }

    RunningNodeAutoscaler create(NodeAutoscaler.Context context) {
        return new Running(runningWith(context.specs())
                .map(autoscaler -> autoscaler.create(context))
                .toList());
    }

    private record Running(List<RunningNodeAutoscaler> all) implements RunningNodeAutoscaler {
        @Override
        public List<NodeSource> sourcesIn(LiveCluster cluster) {
            return all.stream()
                    .flatMap(autoscaler -> autoscaler.sourcesIn(cluster).stream())
                    .toList();
        }

        @Override
        public void start() {
            all.forEach(RunningNodeAutoscaler::start);
        }

        @Override
        public void markDirty() {
            all.forEach(RunningNodeAutoscaler::markDirty);
        }

        @Override
        public void tick() {
            all.forEach(RunningNodeAutoscaler::tick);
        }

        @Override
        public long nextTickMillis() {
            long next = Clock.NEVER;
            for (RunningNodeAutoscaler autoscaler : all) {
                next = Math.min(next, autoscaler.nextTickMillis());
            }
            return next;
        }

        @Override
        public List<BootingNode> bootingNodes() {
            return all.stream()
                    .flatMap(autoscaler -> autoscaler.bootingNodes().stream())
                    .toList();
        }

        @Override
        public List<Unschedulable> unschedulable() {
            return all.stream()
                    .map(RunningNodeAutoscaler::unschedulable)
                    .reduce(Running::inBoth)
                    .orElse(List.of());
        }

        @Override
        public List<Diagnostic> finalWarnings(long end) {
            return all.stream()
                    .flatMap(autoscaler -> autoscaler.finalWarnings(end).stream())
                    .toList();
        }

        /** The workloads that neither of two autoscalers can help, with the reasons of both. */
        private static List<Unschedulable> inBoth(List<Unschedulable> first, List<Unschedulable> second) {
            Map<Ref, Unschedulable> others = new HashMap<>();
            second.forEach(pods -> others.put(pods.workload(), pods));
            List<Unschedulable> both = new ArrayList<>();
            for (Unschedulable pods : first) {
                Unschedulable other = others.get(pods.workload());
                if (other != null) {
                    Map<String, List<Misfit>> reasons = new LinkedHashMap<>(pods.reasons());
                    reasons.putAll(other.reasons());
                    both.add(new Unschedulable(pods.workload(), Math.min(pods.pods(), other.pods()), reasons));
                }
            }
            return both;
        }
    }
}
