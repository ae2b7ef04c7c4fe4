package dev.bellows.simulator.run;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.clusterautoscaler.ClusterAutoscaler;
import dev.bellows.simulator.controllers.karpenter.Karpenter;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.cloud.BootingNode;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.nodeautoscaler.NodeAutoscaler;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSource;
import dev.bellows.simulator.engine.nodeautoscaler.NodeSources;
import dev.bellows.simulator.engine.nodeautoscaler.RunningNodeAutoscaler;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.history.figures.FigureSource;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.List;
import java.util.stream.Stream;

/** Node autoscalers that act as one, in the order of their list. */
final class NodeAutoscalers {
    /** The one list of the simulator's node autoscalers. */
    static final NodeAutoscalers ALL = new NodeAutoscalers(List.of(new ClusterAutoscaler(), new Karpenter()));

    private final List<NodeAutoscaler> autoscalers;

    NodeAutoscalers(List<NodeAutoscaler> autoscalers) {
        this.autoscalers = autoscalers;
    }

    /** Those that a scenario has. Where it has none, the first still says which pods find no node. */
    List<NodeAutoscaler> runningIn(Cluster input, ControllerSpecs specs) {
        List<NodeAutoscaler> running = autoscalers.stream()
                .filter(autoscaler -> autoscaler.runsIn(input, specs))
                .toList();
        return running.isEmpty() ? autoscalers.subList(0, 1) : running;
    }

    NodeSources sources(Cluster input, ControllerSpecs specs) {
        return cluster -> runningIn(input, specs).stream()
                .flatMap(autoscaler -> autoscaler.sourcesIn(cluster, specs).stream())
                .toList();
    }

    RunningNodeAutoscaler create(NodeAutoscaler.Context context) {
        return new Running(runningIn(context.input(), context.specs()).stream()
                .map(autoscaler -> autoscaler.create(context))
                .toList());
    }

    Stream<FigureSource> figures() {
        return autoscalers.stream().flatMap(autoscaler -> autoscaler.figures().stream());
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
                    .reduce(JointPlan::stuckInBoth)
                    .orElse(List.of());
        }

        @Override
        public void finish(Activity.Builder result) {
            all.forEach(autoscaler -> autoscaler.finish(result));
        }

        @Override
        public List<Diagnostic> finalWarnings(long end) {
            return all.stream()
                    .flatMap(autoscaler -> autoscaler.finalWarnings(end).stream())
                    .toList();
        }
    }
}
