package dev.bellows.simulator.optimum.packing;

import static dev.bellows.simulator.Fixtures.app;
import static dev.bellows.simulator.Fixtures.cluster;
import static dev.bellows.simulator.Fixtures.group;
import static dev.bellows.simulator.Fixtures.pod;
import static dev.bellows.simulator.Fixtures.selecting;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.SpreadConstraint;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.optimum.Packing;
import dev.bellows.simulator.settings.AutoscalerSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackerTest {
    private static Packing pack(Cluster.Builder cluster, Workload... workloads) {
        return Packer.pack(
                cluster.workloads(List.of(workloads)).build(),
                AutoscalerSettings.defaults(),
                Optional.empty(),
                1,
                1,
                done -> {});
    }

    private static Workload deployment(String name, PodShape.Builder pod, int replicas) {
        return Workload.deployment(name, pod.build(), replicas);
    }

    /** Each entry as {@code count group[@zone] pods}. */
    private static List<String> nodes(Packing packing) {
        return packing.nodes().stream()
                .map(like -> like.count() + " " + like.nodeGroup()
                        + like.zone().map(zone -> "@" + zone).orElse("") + " "
                        + like.pods().values())
                .toList();
    }

    @Test
    void pairsPodsThatComplementEachOther() {
        Packing packing = pack(
                cluster(group("even", 4)),
                deployment("cpu", PodShape.builder(Resources.of("3", "4Gi")), 10),
                deployment("memory", PodShape.builder(Resources.of("1", "12Gi")), 10));

        assertEquals(List.of("10 even [1, 1]"), nodes(packing));
        assertEquals(packing.hourlyCost(), packing.lowerBound());
    }

    @Test
    void takesTheCheapGroupUpToItsMaxSizeAndASmallNodeForTheRest() {
        Packing packing = pack(
                cluster(
                        group("cheap", 8).hourlyPrice(0.1).maxSize(2),
                        group("large", 8).hourlyPrice(0.4),
                        group("small", 2).hourlyPrice(0.11)),
                deployment("web", pod("1"), 26));

        assertEquals(List.of("2 cheap [8]", "1 large [8]", "1 small [2]"), nodes(packing));
        assertEquals(0.2 + 10 * 0.05, packing.lowerBound(), 1e-9);
    }

    @Test
    void countsDaemonSetsAsTheyRun() {
        Cluster.Builder cluster = cluster(group("pool", 4))
                .daemonSets(List.of(new DaemonSet(
                        "agent",
                        pod("1").role(PodShape.Role.DAEMON).build(),
                        pod("0").role(PodShape.Role.DAEMON).build())));

        assertEquals(List.of("4 pool [3]"), nodes(pack(cluster, deployment("web", pod("1"), 12))));
    }

    @Test
    void aSpreadCannotBeMetInOneZone() {
        PodShape.Builder web = app("web").spread(List.of(SpreadConstraint.required(Labels.ZONE, 1, selecting("web"))));

        assertEquals(
                List.of("1 pool@a [2]", "1 pool@b [2]", "1 pool@c [2]"),
                nodes(pack(cluster(group("pool", 4).zones(List.of("a", "b", "c"))), deployment("web", web, 6))));
    }

    @Test
    void aSpreadOverHostsNeedsNoNodeForEachPod() {
        PodShape.Builder web = pod("1").labels(Map.of("app", "web"))
                .spread(List.of(SpreadConstraint.required(Labels.HOSTNAME, 1, selecting("web"))));

        assertEquals(
                List.of("2 pool [3]", "1 pool [4]"),
                nodes(pack(cluster(group("pool", 4)), deployment("web", web, 10))));
    }

    @Test
    void keepsEachWebServerBesideACacheAndAwayFromItsLike() {
        PodShape.Builder cache =
                app("cache").antiAffinity(List.of(PodAffinityTerm.of(Labels.HOSTNAME, selecting("cache"))));
        PodShape.Builder web = app("web")
                .affinity(List.of(PodAffinityTerm.of(Labels.HOSTNAME, selecting("cache"))))
                .antiAffinity(List.of(PodAffinityTerm.of(Labels.HOSTNAME, selecting("web"))));

        Packing packing = pack(
                cluster(group("large", 8), group("small", 2)),
                deployment("cache", cache, 3),
                deployment("web", web, 4));

        assertEquals(List.of("3 small [1, 1]"), nodes(packing));
        assertEquals(1, packing.unplaced().get(0).pods());
        assertEquals(0.3, packing.lowerBound(), 1e-9);
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
        9 | it fits no candidate; on pool, the nearest: needs 9 cpu, a new node has 4 free
        4 | the groups that would take it are at their maxSize
        """)
    void saysWhyAPodHasNoPlace(String cpu, String reason) {
        Packing packing = pack(cluster(group("small", 2), group("pool", 4).maxSize(1)), deployment("web", pod(cpu), 2));

        assertEquals(reason, packing.unplaced().get(0).reason());
    }

    @Test
    void nothingToPackCostsNothing() {
        assertEquals(new Packing(0, 0, 0, List.of(), List.of(), List.of(), 0, 0), pack(cluster(group("pool", 4))));
    }

    @Test
    void comesCloseToTheBoundOnManyServicesAndMachines() {
        SplittableRandom random = new SplittableRandom(1);
        NodeGroup.Builder[] groups = IntStream.range(0, 15)
                .mapToObj(i -> {
                    long cores = 4L << (i / 3);
                    long gib = cores * (2L << (i % 3));
                    return NodeGroup.builder(
                                    "g" + i,
                                    NodeSpec.builder(Resources.of(cores * 1000, gib << 30))
                                            .build())
                            .hourlyPrice((cores * 0.033 + gib * 0.0044) * random.nextDouble(0.9, 1.1));
                })
                .toArray(NodeGroup.Builder[]::new);
        Workload[] services = IntStream.range(0, 100)
                .mapToObj(i -> {
                    long millis = 100L * random.nextInt(1, 31);
                    return deployment(
                            "s" + i,
                            PodShape.builder(Resources.of(millis, (long) (millis * random.nextDouble(0.8, 5)) << 20)),
                            50);
                })
                .toArray(Workload[]::new);

        Packing packing = pack(cluster(groups), services);

        assertEquals(1, packing.hourlyCost() / packing.lowerBound(), 0.02);
    }
}
