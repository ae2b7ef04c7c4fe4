package dev.bellows.simulator.plan;

import static dev.bellows.simulator.Fixtures.app;
import static dev.bellows.simulator.Fixtures.cluster;
import static dev.bellows.simulator.Fixtures.group;
import static dev.bellows.simulator.Fixtures.machine;
import static dev.bellows.simulator.Fixtures.plan;
import static dev.bellows.simulator.Fixtures.pod;
import static dev.bellows.simulator.Fixtures.running;
import static dev.bellows.simulator.Fixtures.selecting;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.SpreadConstraint;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class VerdictsTest {
    private static final Instant NOW = Cluster.DEFAULT_TIME;

    /** One node of a group to judge, and an unmanaged one with room for its pods. */
    private static Cluster.Builder withSpareNode(Pod.Builder... pods) {
        return cluster(group("pool", 4).size(1))
                .nodes(List.of(Node.builder("spare", machine(8).build()).build()))
                .pods(Stream.of(pods).map(Pod.Builder::build).toList());
    }

    private static NodeVerdict verdict(Plan plan, String node) {
        return plan.nodes().stream()
                .filter(one -> one.name().equals(node))
                .findFirst()
                .orElseThrow();
    }

    private static Pod.Builder on(PodShape.Builder shape) {
        return running("p", shape, "pool-0");
    }

    static Stream<Arguments> pods() {
        return Stream.of(
                arguments(on(pod("2")), Verdict.UNNEEDED, "its pod fits elsewhere"),
                arguments(
                        on(pod("2001m")),
                        Verdict.NOT_UNDERUTILIZED,
                        "50.1% of its cpu is requested, above the threshold of 50%"),
                arguments(on(pod("3")).deleted(NOW.minusSeconds(31)), Verdict.UNNEEDED, "it has no pod to move"),
                arguments(on(pod("3")).deleted(NOW.minusSeconds(30)), Verdict.NOT_UNDERUTILIZED, "75% of its cpu"),
                arguments(
                        on(pod("1").role(PodShape.Role.MIRROR)).controller(null),
                        Verdict.UNNEEDED,
                        "it has no pod to move"),
                arguments(on(pod("1")).controller(null), Verdict.NOT_REPLICATED, "no controller"),
                arguments(
                        on(pod("1")).controller(new Ref("Widget", "default", "w")),
                        Verdict.NOT_REPLICATED,
                        "is a Widget"),
                arguments(
                        on(pod("1").safeToEvict(PodShape.SafeToEvict.YES)).controller(null),
                        Verdict.UNNEEDED,
                        "fits elsewhere"),
                arguments(
                        on(pod("1").safeToEvict(PodShape.SafeToEvict.ON_COMPLETION)),
                        Verdict.BLOCKED_BY_ON_COMPLETION_POD,
                        "has not finished"),
                arguments(
                        on(pod("1").namespace("kube-system")).created(NOW.minusSeconds(3600)),
                        Verdict.UNMOVABLE_KUBE_SYSTEM_POD,
                        "kube-system"),
                arguments(
                        on(pod("1").namespace("kube-system").localVolume("tmp")).created(NOW.minusSeconds(3601)),
                        Verdict.UNNEEDED,
                        "fits"),
                arguments(on(pod("1").localVolume("cache")), Verdict.LOCAL_STORAGE_REQUESTED, "the local volume cache"),
                arguments(
                        on(pod("1").nodeSelector(Map.of(Labels.HOSTNAME, "pool-0"))),
                        Verdict.NO_PLACE_TO_MOVE_PODS,
                        "no other node"));
    }

    @ParameterizedTest(name = "[{index}] {1}: {2}")
    @MethodSource("pods")
    void judgesANodeByItsPod(Pod.Builder pod, Verdict expected, String words) {
        Plan plan = plan(withSpareNode(pod));
        NodeVerdict verdict = verdict(plan, "pool-0");

        assertEquals(expected, verdict.verdict());
        assertTrue(verdict.detail().contains(words), verdict.detail());
        boolean held = expected != Verdict.UNNEEDED && expected != Verdict.NOT_UNDERUTILIZED;
        assertEquals(held ? Optional.of(pod.build().shape().namespace() + "/p") : Optional.empty(), verdict.pod());
        assertEquals(Verdict.NOT_AUTOSCALED, verdict(plan, "spare").verdict());
    }

    @ParameterizedTest(name = "minAvailable {0}, maxUnavailable {1}, percent {2}: {3}")
    @CsvSource({
        "1, , false, UNNEEDED",
        "2, , false, NOT_ENOUGH_PDB",
        "33, , true, UNNEEDED",
        "34, , true, NOT_ENOUGH_PDB",
        ", 1, false, NOT_ENOUGH_PDB",
        ", 34, true, UNNEEDED"
    })
    void aBudgetWithoutStatusIsWorkedOutFromTwoHealthyPodsOfThree(
            Integer least, Integer most, boolean percent, Verdict expected) {
        Function<Integer, Optional<DisruptionBudget.Amount>> amount =
                value -> Optional.ofNullable(value).map(n -> new DisruptionBudget.Amount(n, percent));
        DisruptionBudget budget = new DisruptionBudget(
                "default", "web", selecting("web"), amount.apply(least), amount.apply(most), OptionalInt.empty());
        Cluster.Builder cluster = withSpareNode(
                on(app("web")),
                running("q", app("web"), "spare"),
                running("r", app("web"), "spare").ready(false));

        assertEquals(
                expected,
                verdict(plan(cluster.budgets(List.of(budget))), "pool-0").verdict());
    }

    @ParameterizedTest(name = "nodeTaintsPolicy Honor {0}: {1}")
    @CsvSource({"false, NO_PLACE_TO_MOVE_PODS", "true, UNNEEDED"})
    void aDrainingNodeIsStillAnEmptyDomain(boolean honorsTaints, Verdict expected) {
        PodShape.Builder web = app("web")
                .spread(List.of(
                        new SpreadConstraint(Labels.HOSTNAME, 1, selecting("web"), true, 1, true, honorsTaints)));

        assertEquals(
                expected,
                verdict(plan(withSpareNode(on(web), running("q", web, "spare"))), "pool-0")
                        .verdict());
    }

    @ParameterizedTest(name = "minSize {0}, {1}: {2} can go")
    @CsvSource({"0, cores-total=0:999, 30", "28, cores-total=0:999, 2", "0, cores-total=100:999, 5"})
    void everyNodeGetsAVerdictAndMinimumsKeepSomeUnneededOnes(int minSize, String flag, int removable) {
        Plan plan = plan(cluster(group("pool", 4).size(30).minSize(minSize)), flag);

        assertEquals(
                30,
                plan.nodes().stream()
                        .filter(node -> node.verdict() == Verdict.UNNEEDED)
                        .count());
        assertEquals(
                removable, plan.nodes().stream().filter(NodeVerdict::removable).count());
        assertEquals(removable * 0.2, plan.cost().hourlyRemovable().orElseThrow(), 1e-9);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource({
        "scale-down-enabled=false, SCALE_DOWN_DISABLED",
        "scale-down-unready-enabled=false, SCALE_DOWN_UNREADY_DISABLED",
        "scale-down-enabled=true, UNNEEDED"
    })
    void flagsKeepAnUnreadyNode(String flag, Verdict expected) {
        Node sick = Node.builder("sick", machine(4).build())
                .group("pool")
                .ready(false)
                .build();

        assertEquals(
                expected,
                verdict(plan(cluster(group("pool", 4)).nodes(List.of(sick)), flag), "sick")
                        .verdict());
    }
}
