package dev.bellows.expanders.testkit;

import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.GroupSize;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/** jqwik generators of what expanders and pricing models are asked, for the laws and for a plug-in's own properties. */
public final class ScaleUpArbitraries {
    private static final String FPGA = "example.com/fpga";
    private static final List<Optional<Resources>> DAEMON_SET_LOADS = List.of(
            Optional.empty(),
            Optional.of(Resources.NONE),
            Optional.of(Resources.of("200m", "300Mi").with(Resources.PODS, 2)),
            Optional.of(Resources.of("700m", "1200Mi").with(Resources.PODS, 6)));

    /** What the estimator makes of a group: how many of the pods it places, and how loosely. */
    private record Estimate(NodeGroup group, int percentPlaced, int extraNodes, int groupSize) {}

    private ScaleUpArbitraries() {}

    /** A pod's requests: mostly cpu and memory, sometimes nothing, a GPU, a disk or an extended resource. */
    public static Arbitrary<Resources> requests() {
        Arbitrary<Resources> usual = Combinators.combine(
                        Arbitraries.longs().between(0, 4000),
                        Arbitraries.longs().between(0, 8192),
                        mostly(Resources.NONE, devices(1, 10)))
                .as((cpu, mebibytes, rest) -> Resources.of(cpu, mebibytes << 20).plus(rest));
        return Arbitraries.frequencyOf(Tuple.of(12, usual), Tuple.of(1, Arbitraries.just(Resources.NONE)));
    }

    /** Machines of 1 to 96 cores, some with reserves, few pod slots, GPUs, spot capacity or a cloud's instance type. */
    public static Arbitrary<NodeSpec> nodes() {
        Arbitrary<Map<String, String>> labels = mostly(
                Map.of(),
                List.of(
                        Map.of(Labels.INSTANCE_TYPE, "m5.xlarge", Labels.ZONE, "us-east-1a"),
                        Map.of(Labels.INSTANCE_TYPE, "n2-standard-4"),
                        Map.of(Labels.INSTANCE_TYPE, "Standard_D4s_v5"),
                        Map.of(Labels.INSTANCE_TYPE, "home-made", Labels.REGION, "basement")));
        return Combinators.combine(
                        Arbitraries.of(4L, 1L, 2L, 8L, 16L, 48L, 96L),
                        Arbitraries.of(4L, 2L, 8L),
                        Arbitraries.of(110L, 8L, 29L),
                        mostly(Resources.NONE, devices(4, 100)),
                        Arbitraries.of(0L, 6L, 25L),
                        labels,
                        mostly(false, List.of(true)))
                .as((cores, gibPerCore, slots, devices, percentReserved, labelled, spot) -> {
                    Resources size = Resources.of(cores * 1000, (cores * gibPerCore) << 30);
                    return NodeSpec.builder(size.plus(devices).with(Resources.PODS, slots))
                            .allocatable(Resources.of(
                                    size.cpuMillis() * (100 - percentReserved) / 100,
                                    size.memoryBytes() * (100 - percentReserved) / 100))
                            .labels(labelled)
                            .spot(spot)
                            .build();
                });
    }

    /** Groups named {@code pool}, of which some are free, have no price of their own, or do not exist yet. */
    public static Arbitrary<NodeGroup> groups() {
        Arbitrary<Integer> milsPerCore = Arbitraries.frequencyOf(
                Tuple.of(12, Arbitraries.integers().between(5, 300)), Tuple.of(2, Arbitraries.of(0, -1)));
        return Combinators.combine(nodes(), milsPerCore, mostly(true, List.of(false)))
                .as((node, mils, exists) -> {
                    NodeGroup.Builder group = NodeGroup.builder("pool", node).exists(exists);
                    return (mils < 0
                                    ? group
                                    : group.hourlyPrice(mils * node.capacity().cpuMillis() / 1e6))
                            .build();
                });
    }

    /** As {@link #options(Arbitrary)}, over {@link #groups()}. */
    public static Arbitrary<List<ScaleUpOption>> options() {
        return options(groups());
    }

    /**
     * The options of one decision, for pending pods of up to four shapes. Each option's pods fit its nodes, some
     * options place only some of the pods, and some have a twin, so that exact ties are common. The groups' names get
     * the endings {@code -a}, {@code -b} and so on.
     */
    public static Arbitrary<List<ScaleUpOption>> options(Arbitrary<NodeGroup> groups) {
        Arbitrary<ScaleUpOption.Pods> runs = Combinators.combine(
                        requests(),
                        Arbitraries.integers().between(1, 60),
                        Arbitraries.of(Optional.of("default"), Optional.of("batch"), Optional.<String>empty()),
                        Arbitraries.of(
                                OptionalInt.of(0), OptionalInt.of(-5), OptionalInt.of(1000), OptionalInt.empty()))
                .as(ScaleUpOption.Pods::new);
        Arbitrary<Estimate> estimates = Combinators.combine(
                        groups, mostly(100, List.of(10, 50)), mostly(0, List.of(1, 5, 60)), Arbitraries.of(0, 1, 3, 40))
                .as(Estimate::new);
        return Combinators.combine(
                        runs.list().ofMinSize(1).ofMaxSize(4),
                        estimates.list().ofMinSize(1).ofMaxSize(6),
                        Arbitraries.integers().between(0, 2),
                        Arbitraries.of(DAEMON_SET_LOADS))
                .as(ScaleUpArbitraries::decision)
                .filter(options -> !options.isEmpty())
                .withoutEdgeCases();
    }

    /** Clusters of up to 300 nodes. Of some the requests are not known, and of some not even the size. */
    public static Arbitrary<ExpansionContext> contexts() {
        Arbitrary<Integer> sizes = Arbitraries.integers().between(0, 300);
        Arbitrary<ExpansionContext> known = Combinators.combine(sizes, requests(), Arbitraries.of(10L, 1L, 30L))
                .as((size, pod, podsPerNode) -> ExpansionContext.ofSize(size)
                        .withTotalRequests(pod.with(Resources.PODS, 1).times(size * podsPerNode)));
        return Arbitraries.frequencyOf(
                Tuple.of(4, known),
                Tuple.of(1, sizes.map(ExpansionContext::ofSize)),
                Tuple.of(1, Arbitraries.just(new ExpansionContext(OptionalInt.empty()))));
    }

    private static List<ScaleUpOption> decision(
            List<ScaleUpOption.Pods> pending, List<Estimate> estimates, int twins, Optional<Resources> daemonSets) {
        List<ScaleUpOption> options = new ArrayList<>();
        for (int index = 0; index < estimates.size() + twins; index++) {
            String ending = "-" + Character.toString('a' + options.size());
            option(estimates.get(index % estimates.size()), ending, pending, daemonSets)
                    .ifPresent(options::add);
        }
        return List.copyOf(options);
    }

    /** Absent if no pod fits. A caller that does not know the DaemonSets does not know the group's size either. */
    private static Optional<ScaleUpOption> option(
            Estimate estimate, String ending, List<ScaleUpOption.Pods> pending, Optional<Resources> daemonSets) {
        NodeGroup group = estimate.group().toBuilder()
                .name(estimate.group().name() + ending)
                .build();
        List<ScaleUpOption.Pods> placed = new ArrayList<>();
        double nodes = estimate.extraNodes();
        for (ScaleUpOption.Pods run : pending) {
            long perNode = podsPerNode(run.requests(), group.node().allocatable(), daemonSets.orElse(Resources.NONE));
            if (perNode > 0) {
                int count = Math.max(1, run.count() * estimate.percentPlaced() / 100);
                placed.add(run.withCount(count));
                nodes += (double) count / perNode;
            }
        }
        if (placed.isEmpty()) {
            return Optional.empty();
        }
        int nodeCount =
                Math.min(placed.stream().mapToInt(ScaleUpOption.Pods::count).sum(), (int) Math.ceil(nodes));
        int size = group.exists() ? estimate.groupSize() : 0;
        ScaleUpOption option = new ScaleUpOption(group, nodeCount, placed);
        return Optional.of(daemonSets
                .map(load -> option.withDaemonSetLoad(load)
                        .withGroupSize(GroupSize.of(size, size / 2, 2 * size + nodeCount)))
                .orElse(option));
    }

    private static long podsPerNode(Resources requests, Resources allocatable, Resources taken) {
        return requests.with(Resources.PODS, 1).asMap().entrySet().stream()
                .filter(request -> request.getValue() > 0)
                .mapToLong(request ->
                        (allocatable.get(request.getKey()) - taken.get(request.getKey())) / request.getValue())
                .min()
                .orElseThrow();
    }

    private static List<Resources> devices(long count, long diskGib) {
        return List.of(
                Resources.NONE.with(Resources.NVIDIA_GPU, count),
                Resources.NONE.with(Resources.NVIDIA_GPU, count).with(Resources.EPHEMERAL_STORAGE, diskGib << 30),
                Resources.NONE.with(FPGA, count));
    }

    private static <T> Arbitrary<T> mostly(T usual, List<T> others) {
        return Arbitraries.frequencyOf(Tuple.of(2, Arbitraries.just(usual)), Tuple.of(1, Arbitraries.of(others)));
    }
}
