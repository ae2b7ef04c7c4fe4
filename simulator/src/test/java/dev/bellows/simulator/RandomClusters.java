package dev.bellows.simulator;

import static dev.bellows.simulator.Fixtures.selecting;

import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.HostPort;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.SpreadConstraint;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.Toleration;
import dev.bellows.simulator.model.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Makes pods, nodes and whole clusters that use every scheduling rule, from a seed that a property can report. */
public final class RandomClusters {
    public static final Map<String, Map<String, String>> NAMESPACES = Map.of("blue", Map.of("team", "x"));

    private static final Taint TAINT = new Taint("team", "ml", Taint.Effect.NO_SCHEDULE);
    private static final List<String> APPS = List.of("a", "b", "c");
    private static final List<String> ZONES = List.of("z1", "z2", "z3");
    private static final List<String> KEYS = List.of(Labels.HOSTNAME, Labels.ZONE);

    private final SplittableRandom random;

    public RandomClusters(long seed) {
        random = new SplittableRandom(seed);
    }

    public int below(int bound) {
        return random.nextInt(bound);
    }

    public boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    public <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    public NodeSpec node() {
        NodeSpec.Builder node = Fixtures.machine(pick(List.of(2, 4, 8)));
        node.allocatable(Resources.NONE.with(Resources.PODS, 3 + below(20)));
        if (oneIn(5)) {
            node.capacity(Resources.of("4", "16Gi").with(Resources.NVIDIA_GPU, 2));
        }
        if (!oneIn(6)) {
            node.label(Labels.ZONE, pick(ZONES));
        }
        return node.taints(oneIn(5) ? List.of(TAINT) : List.of()).build();
    }

    public PodShape shape() {
        Resources requests =
                Resources.of(pick(List.of(0L, 100L, 500L, 1500L, 3000L)), pick(List.of(0L, 1L << 28, 3L << 30)));
        PodShape.Builder pod = PodShape.builder(oneIn(8) ? requests.with(Resources.NVIDIA_GPU, 1) : requests)
                .namespace(oneIn(4) ? "blue" : "default")
                .labels(Map.of("app", pick(APPS)))
                .priority(pick(List.of(0, 0, 0, 0, 100, -5, -20)))
                .tolerations(oneIn(3) ? List.of(Toleration.exists("team")) : List.of())
                .nodeSelector(oneIn(8) ? Map.of(Labels.ZONE, pick(ZONES)) : Map.of())
                .hostPorts(oneIn(8) ? List.of(HostPort.tcp(80)) : List.of());
        return pod.spread(some(this::spread))
                .affinity(oneIn(2) ? some(this::term) : List.of())
                .antiAffinity(some(this::term))
                .build();
    }

    public Cluster cluster() {
        List<NodeGroup> groups = new ArrayList<>();
        for (int i = below(4); i >= 0; i--) {
            int size = below(4);
            NodeSpec node = !groups.isEmpty() && oneIn(3) ? groups.get(0).node() : node();
            groups.add(NodeGroup.builder("g" + i, node)
                    .size(size)
                    .minSize(below(size + 1))
                    .maxSize(size + below(12))
                    .hourlyPrice(0.1 + below(10) * 0.07)
                    .provisionTime(Duration.ofSeconds(20 + below(100)))
                    .build());
        }
        List<Workload> workloads = new ArrayList<>();
        for (int i = below(6); i >= 0; i--) {
            workloads.add(Workload.of(
                    pick(List.of(Ref.DEPLOYMENT, Ref.DEPLOYMENT, Ref.STATEFUL_SET)), "w" + i, shape(), below(25)));
        }
        List<DaemonSet> daemons =
                oneIn(2) ? List.of(DaemonSet.of("agent", Fixtures.app("agent").build())) : List.of();
        return Cluster.builder()
                .nodeGroups(groups)
                .workloads(workloads)
                .daemonSets(daemons)
                .namespaceLabels(NAMESPACES)
                .build();
    }

    private <T> List<T> some(Supplier<T> maker) {
        List<T> items = new ArrayList<>();
        while (items.size() < 2 && oneIn(4)) {
            items.add(maker.get());
        }
        return items;
    }

    private SpreadConstraint spread() {
        return new SpreadConstraint(
                pick(KEYS), 1 + below(2), selecting(pick(APPS)), !oneIn(5), oneIn(4) ? 3 : 1, !oneIn(3), oneIn(3));
    }

    private PodAffinityTerm term() {
        LabelSelector namespaces = pick(List.of(
                LabelSelector.NOTHING,
                LabelSelector.NOTHING,
                LabelSelector.EVERYTHING,
                LabelSelector.of(Map.of("team", "x"))));
        return new PodAffinityTerm(
                pick(KEYS), selecting(pick(APPS)), oneIn(5) ? List.of("default") : List.of(), namespaces);
    }
}
