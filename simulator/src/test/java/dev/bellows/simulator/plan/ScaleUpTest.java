package dev.bellows.simulator.plan;

import static dev.bellows.simulator.Fixtures.app;
import static dev.bellows.simulator.Fixtures.cluster;
import static dev.bellows.simulator.Fixtures.group;
import static dev.bellows.simulator.Fixtures.machine;
import static dev.bellows.simulator.Fixtures.plan;
import static dev.bellows.simulator.Fixtures.pod;
import static dev.bellows.simulator.Fixtures.running;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.Workload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the recorded cases do not reach. */
class ScaleUpTest {
    private static List<Workload> web(String cpu, int replicas) {
        return List.of(Workload.deployment("web", pod(cpu).build(), replicas));
    }

    private static Map<String, Integer> added(Plan plan) {
        return plan.nodeGroups().stream()
                .filter(size -> size.after() != size.before())
                .collect(Collectors.toMap(Plan.GroupSize::name, size -> size.after() - size.before()));
    }

    private static List<Misfit> reasons(Plan plan, String group) {
        return plan.unschedulable().get(0).reasons().get(group);
    }

    @Test
    void aFullGroupSaysSoAndWhetherRaisingItWouldHelp() {
        Plan plan = plan(cluster(group("big", 8).maxSize(1), group("small", 2).maxSize(0))
                .workloads(web("5", 3)));

        assertEquals(2, plan.unschedulable().get(0).pods());
        assertEquals(List.of(new Misfit.AtMaxSize(1)), reasons(plan, "big"));
        assertEquals(List.of(new Misfit.AtMaxSize(0), new Misfit.TooLittle("cpu", 5000, 2000)), reasons(plan, "small"));
        assertEquals(
                Map.of("small", new Misfit.AtMaxSize(0)), plan.rounds().get(0).passedOver());
    }

    @Test
    void theGpuLimitCutsAnOptionThatWasScoredAtFullSize() {
        NodeSpec t4 = NodeSpec.builder(Resources.of("4", "16Gi").with(Resources.NVIDIA_GPU, 2))
                .label(Labels.ACCELERATORS.get(0), "t4")
                .build();
        Plan plan = plan(cluster(NodeGroup.builder("gpu", t4).size(1)).workloads(web("3", 9)), "gpu-total=t4:0:7");

        assertEquals(8, plan.rounds().get(0).options().get(0).nodeCount());
        assertEquals(Optional.of("gpu-total for t4"), plan.rounds().get(0).cutBy());
        assertEquals(Map.of("gpu", 2), added(plan));
        assertEquals(
                "gpu-total for t4 is 7: the cluster has 6 and a node adds 2",
                reasons(plan, "gpu").get(0).describe());
    }

    @ParameterizedTest(name = "{0} existing nodes: {1} more")
    @CsvSource({"0, 2", "1, 3"})
    void aDaemonSetsLimitCountsOnlyOnceTheGroupHasHadANode(int size, int nodes) {
        DaemonSet agent = new DaemonSet(
                "agent", pod("2").build(), PodShape.builder(Resources.NONE).build());
        Plan plan = plan(
                cluster(group("pool", 4).size(size)).daemonSets(List.of(agent)).workloads(web("1", 8)));

        assertEquals(Map.of("pool", nodes), added(plan));
    }

    @Test
    void aTemplateKeepsMirrorPodsAndDropsPassingTaints() {
        Taint starting = new Taint("node.cilium.io/agent-not-ready", "", Taint.Effect.NO_SCHEDULE);
        Cluster.Builder cluster = cluster(NodeGroup.builder(
                                "pool", machine(4).taints(List.of(starting)).build())
                        .size(1))
                .pods(List.of(running("proxy", pod("2").role(PodShape.Role.MIRROR), "pool-0")
                        .build()))
                .workloads(web("1", 8));

        assertEquals(Map.of(), added(plan(cluster)));
        assertEquals(Map.of("pool", 3), added(plan(cluster, "startup-taint=" + starting.key())));
    }

    @Test
    void aDaemonSetWithoutRoomIsWarnedOfAndCountsOnlyWhenForced() {
        Cluster.Builder cluster = cluster(group("pool", 4))
                .nodes(List.of(
                        Node.builder("old", machine(4).build()).group("pool").build()))
                .pods(List.of(running("hog", pod("4"), "old").build()))
                .daemonSets(List.of(DaemonSet.of("agent", pod("2").build())))
                .workloads(web("1", 8));

        assertTrue(plan(cluster).warnings().get(0).startsWith("DaemonSet default/agent does not fit on 1 of"));
        assertEquals(Map.of("pool", 2), added(plan(cluster)));
        assertEquals(Map.of("pool", 4), added(plan(cluster, "force-ds=true")));
    }

    @Test
    void aBalancingLabelMakesUnlikeGroupsSimilar() {
        Cluster.Builder cluster = cluster(
                        NodeGroup.builder("a", machine(4).label("pool", "web").build()),
                        NodeGroup.builder("b", machine(5).label("pool", "web").build()))
                .workloads(web("3", 6));

        assertEquals(1, added(plan(cluster, "balance-similar-node-groups=true")).size());
        assertEquals(
                Map.of("a", 3, "b", 3),
                added(plan(cluster, "balance-similar-node-groups=true", "balancing-label=pool")));
    }

    @Test
    void aGroupIsRaisedToItsMinSizeOnlyWhenThatIsEnforced() {
        Cluster.Builder cluster = cluster(group("pool", 4).minSize(5)).workloads(web("3", 2));

        assertEquals(Map.of("pool", 2), added(plan(cluster)));
        assertEquals(
                new Plan.GroupSize(
                        "pool", 0, 5, 3, OptionalDouble.of(0.2), 0, OptionalDouble.of(1), OptionalDouble.of(730)),
                plan(cluster, "enforce-node-group-min-size=true").nodeGroups().get(0));
    }

    @ParameterizedTest(name = "{0} unready among {1} others")
    @CsvSource({
        "3, 0, ",
        "4, 0, the cluster is unhealthy: 4 of 4 nodes are not ready",
        "4, 6, the group is unhealthy: 4 of 4 nodes are not ready"
    })
    void tooManyUnreadyNodesStopAScaleUp(int unready, int others, String reason) {
        List<Node> nodes = IntStream.range(0, unready)
                .mapToObj(i -> Node.builder("sick" + i, machine(4).build())
                        .group("pool")
                        .ready(false)
                        .build())
                .toList();
        Plan plan = plan(cluster(group("pool", 4), group("tiny", 1).size(others))
                .nodes(nodes)
                .workloads(web("3", 1)));

        assertEquals(
                reason,
                plan.unschedulable().isEmpty()
                        ? null
                        : reasons(plan, "pool").get(0).describe());
    }

    @Test
    void anEmptyClusterStaysEmptyWithoutScaleUpFromZero() {
        Plan plan = plan(cluster(group("pool", 4)).workloads(web("1", 1)), "scale-up-from-zero=false");

        assertEquals(List.of(new Misfit.EmptyCluster()), reasons(plan, "pool"));
    }

    @Test
    void expendablePodsNeitherAskForNodesNorTakeRoom() {
        Plan plan = plan(cluster(group("pool", 4).size(1))
                .pods(List.of(
                        running("filler", pod("4").priority(-11), "pool-0").build()))
                .workloads(List.of(
                        web("4", 1).get(0),
                        Workload.deployment("spare", pod("1").priority(-11).build(), 7))));

        assertEquals(Map.of(), added(plan));
        assertEquals(
                List.of(
                        new Plan.BelowCutoff(new Ref("Deployment", "default", "spare"), 7, -11),
                        new Plan.BelowCutoff(new Ref("ReplicaSet", "default", "filler"), 1, -11)),
                plan.belowCutoff());
    }

    @ParameterizedTest(name = "{0} replicas over 3 running pods")
    @CsvSource({"5, 5, 2", "3, 3, 0", "1, 1, 0"})
    void aControllersOwnPodsCountOnce(int replicas, int total, int pending) {
        Workload web = Workload.deployment("web", app("web").build(), replicas);
        List<Pod> pods = IntStream.range(0, 3)
                .mapToObj(i -> running("web-" + i, app("web"), "pool-0")
                        .workload(web.ref())
                        .build())
                .toList();
        Plan.PodTotals totals = plan(cluster(group("pool", 4).size(1))
                        .pods(pods)
                        .workloads(List.of(web)))
                .pods();

        assertEquals(
                new Plan.PodTotals(
                        total, pending, pending, web.shape().requests().times(total), 0),
                totals);
    }

    @Test
    void aStatefulSetsMissingPodFollowsItsVolume() {
        NodeAffinity zoneB = new NodeAffinity(List.of(LabelSelector.of(Map.of(Labels.ZONE, "b"))));
        PodShape bound = pod("3").volumes(List.of(new BoundVolume(
                        "data-1", zoneB, Optional.empty(), Optional.empty(), BoundVolume.Sharing.PER_POD)))
                .build();
        Workload db = Workload.of(Ref.STATEFUL_SET, "db", pod("3").build(), 2).withOrdinalShapes(Map.of(1, bound));
        Plan plan = plan(cluster(
                        group("a", 4).zones(List.of("a", "b")).size(1),
                        group("b", 4).zones(List.of("b")))
                .pods(List.of(
                        running("db-0", pod("3"), "a-0").workload(db.ref()).build()))
                .workloads(List.of(db)));

        assertEquals(Map.of("b", 1), added(plan));
    }

    @Test
    void oneNodeWithoutAPriceMakesATotalUnknownButNotWhatIsAdded() {
        Plan.Cost cost = plan(cluster(
                                group("pool", 4),
                                NodeGroup.builder("old", machine(1).build()).size(1))
                        .workloads(web("3", 2)))
                .cost();

        assertEquals(
                Plan.Cost.of(
                        OptionalDouble.empty(), OptionalDouble.empty(), OptionalDouble.of(0.4), OptionalDouble.empty()),
                cost);
    }
}
