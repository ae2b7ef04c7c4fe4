package dev.bellows.expanders;

import static dev.bellows.expanders.Options.PRICED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.pricing.PodRates;
import dev.bellows.pricing.PricingModels;
import dev.bellows.simulator.expander.ExpanderException;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.ScaleUpOption.Pods;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LeastCostTest {
    private static final String NAME = "least-cost";
    private static final double CLOSE = 1e-9;
    private static final Resources POD = Resources.of("1", "4Gi");
    private static final Resources DAEMON_SETS = Resources.of("500m", "2Gi").with(Resources.PODS, 4);
    private static final ExpansionContext UNKNOWN = new ExpansionContext(OptionalInt.empty());
    private static final ExpansionContext LARGE = cluster(1000, 4000);

    /** A core costs 1 an hour, so prices read as cores. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "full nodes,                          8,  2, 16, 1000, 16, 0",
        "later pods fill the spare room,      8,  1,  2, 1000,  2, 0.06",
        "a small cluster fills little of it,  32, 1,  2,   20,  2, 27.03",
        "pods kept apart fill only one node,  8, 10, 10, 1000, 10, 61.09",
    })
    void pricesNeededAndSpareRoom(
            String why, int cores, int nodes, int pods, int clusterCores, double needed, double spare) {
        Score score = score(PRICED, cluster(clusterCores, 4 * clusterCores), option(machine(cores), nodes, POD, pods));

        assertEquals(
                List.of("nodesPrice", "neededPrice", "sparePrice", "podsPrice", "ratio"),
                List.copyOf(score.parts().keySet()));
        assertEquals(cores * nodes, part(score, "nodesPrice"), CLOSE);
        assertEquals(needed, part(score, "neededPrice"), CLOSE);
        assertEquals(spare, part(score, "sparePrice"), CLOSE);
        assertEquals((needed + spare) / (pods * Options.RATES.price(POD)), score.value(), CLOSE);
        assertEquals(score.value(), part(score, "ratio"));
    }

    @ParameterizedTest(name = "in a cluster of {0} cores: {1}")
    @CsvSource({"10, c8", "1000, c32"})
    void buysAHugeNodeOnlyWhereItWillFill(int clusterCores, String chosen) {
        assertEquals(
                List.of(chosen),
                chosen(
                        cluster(clusterCores, 4 * clusterCores),
                        option(machine(4), 2, POD, 6).withDaemonSetLoad(DAEMON_SETS),
                        option(machine(8), 1, POD, 6).withDaemonSetLoad(DAEMON_SETS),
                        option(machine(32), 1, POD, 6).withDaemonSetLoad(DAEMON_SETS)));
    }

    @Test
    void givesPodsThatRulesKeepApartSmallNodes() {
        assertEquals(
                List.of("c2"),
                chosen(
                        LARGE,
                        option(machine(2), 50, POD, 50).withDaemonSetLoad(DAEMON_SETS),
                        option(machine(8), 50, POD, 50).withDaemonSetLoad(DAEMON_SETS)));
    }

    @Test
    void comparesOptionsThatPlaceDifferentPodsByValue() {
        ScaleUpOption few = option(machine(2), 1, POD, 2);

        assertEquals(List.of("c8"), chosen(LARGE, few, option(machine(8).hourlyPrice(7), 5, POD, 40)));
        assertEquals(List.of("c2"), chosen(LARGE, few, option(machine(8).hourlyPrice(9), 5, POD, 40)));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"ephemeral-storage, 100, 25, 4", "aws.amazon.com/neuron, 4, 1, 4", "pods, 8, 0, 2"})
    void countsWhicheverResourceIsScarcest(String resource, long offered, long requested, double needed) {
        NodeSpec node = NodeSpec.builder(Resources.of("8", "32Gi").with(resource, offered))
                .build();
        Resources pod = Resources.NONE.with(resource, requested);

        Score score = score(PRICED, LARGE, option(machine(8).node(node), 1, pod, 2));

        assertEquals(needed, part(score, "neededPrice"), CLOSE);
    }

    @Test
    void takesReservesAndDaemonSetsFromTheRoom() {
        NodeSpec node =
                Options.machine(8).allocatable(Resources.of("4500m", "32Gi")).build();

        Score score =
                score(PRICED, LARGE, option(machine(8).node(node), 1, POD, 2).withDaemonSetLoad(DAEMON_SETS));

        assertEquals(4, part(score, "neededPrice"), CLOSE);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void chargesAGpuNodeInFull(int gpus) {
        NodeSpec node = NodeSpec.builder(Resources.of("8", "32Gi").with(Resources.NVIDIA_GPU, 4))
                .build();
        ScaleUpOption option = option(machine(8).node(node), 1, POD.with(Resources.NVIDIA_GPU, gpus), 1);

        Score score = score(PRICED, cluster(1000, 16000), option);

        assertEquals(1 + gpus, part(score, "neededPrice"), CLOSE);
        assertEquals(7 - gpus, part(score, "sparePrice"), CLOSE);
        assertEquals(8 / part(score, "podsPrice"), score.value());
    }

    /** A core is worth 4Gi, and so 2 cores with no memory become 1 core and 4Gi in the cluster's mix. */
    @ParameterizedTest(name = "{0} cores and {1}Gi in a cluster of {2} and {3}Gi")
    @CsvSource({"2, 0, 100, 400, 1.7", "0, 8, 100, 400, 1.7", "1, 4, 100, 0, 1.3", "2, 0, 0, 0, 2"})
    void leansTowardsTheClustersMix(int cores, int gib, int clusterCores, int clusterGib, double needed) {
        ExpanderSettings settings = PRICED.withPricing(PricingModels.rates(new PodRates(4, 1, 0)));
        ScaleUpOption option = option(machine(8), 1, Resources.of(cores + "", gib + "Gi"), 1);

        assertEquals(needed, part(score(settings, cluster(clusterCores, clusterGib), option), "neededPrice"), CLOSE);
    }

    @ParameterizedTest(name = "{0} nodes")
    @CsvSource({"3, 2.1", ", 12.3"})
    void guessesTheClustersRequestsFromItsNodes(Integer nodes, double refilled) {
        ExpansionContext context = nodes == null ? UNKNOWN : ExpansionContext.ofSize(nodes);

        Score score = score(PRICED, context, option(machine(32), 1, POD, 2));

        assertEquals(30 - 0.99 * refilled, part(score, "sparePrice"), CLOSE);
    }

    @Test
    void assumesUsualDaemonSetsAndSaysSo() {
        ScaleUpOption told = option(machine(4), 1, POD, 1);
        ScaleUpOption untold = new ScaleUpOption(machine(8).build(), 1, told.pods());
        Resources usual = Resources.of("400m", "800Mi").with(Resources.PODS, 4);

        assertEquals(score(PRICED, UNKNOWN, untold.withDaemonSetLoad(usual)), score(PRICED, UNKNOWN, untold));
        assertEquals(
                List.of(), Options.select(NAME, PRICED, UNKNOWN, List.of(told)).assumptions());
        String said = Options.select(NAME, PRICED, UNKNOWN, List.of(told, untold))
                .assumptions()
                .get(0);
        assertTrue(said.contains("assumes 0.4 cpu and 800Mi of memory on each node"), said);
    }

    @ParameterizedTest(name = "{0}={1}")
    @CsvSource({
        "daemonSetCpu,    4,    neededPrice, 2",
        "daemonSetMemory, 16Gi, neededPrice, 2",
        "daemonSetCpu,    9,    neededPrice, 8",
        "daemonSetCpu,    9,    sparePrice,  0",
    })
    void takesAStatedLoad(String option, String value, String part, double expected) {
        ScaleUpOption untold = new ScaleUpOption(machine(8).build(), 1, List.of(new Pods(POD, 1)));

        assertEquals(expected, part(score(PRICED.withOption(NAME, option, value), UNKNOWN, untold), part), CLOSE);
    }

    @Test
    void chargesAllSpareRoomWithoutGrowth() {
        Score score = score(PRICED.withOption(NAME, "growth", "0"), LARGE, option(machine(8), 1, POD, 2));

        assertEquals(6, part(score, "sparePrice"), CLOSE);
    }

    @ParameterizedTest
    @CsvSource({"growth, -1", "notExistPenalty, 0.5", "daemonSetCpu, lots", "daemonSetMemory, -1Gi"})
    void refusesABadOption(String option, String value) {
        ExpanderSettings settings = PRICED.withOption(NAME, option, value);

        assertThrows(ExpanderException.class, () -> ExpanderChain.of(List.of(NAME), settings));
    }

    @ParameterizedTest(name = "at {0} against 4: {1}")
    @CsvSource({"4, c4", "3.9, c4", "3.7, new"})
    void createsAGroupOnlyForARealSaving(double price, String chosen) {
        ScaleUpOption created = option(machine(4).name("new").exists(false).hourlyPrice(price), 1, POD, 4);

        assertEquals(List.of(chosen), chosen(LARGE, option(machine(4), 1, POD, 4), created));
    }

    @ParameterizedTest(name = "at {0} a core")
    @CsvSource({"10, 0.03", "0, 3"})
    void countsPodsThatAreWorthNothing(double rate, double worth) {
        ExpanderSettings settings = PRICED.withPricing(PricingModels.rates(new PodRates(rate, 0, 0)));

        Score score = score(settings, LARGE, option(machine(4), 1, Resources.NONE, 3));

        assertEquals(worth, part(score, "podsPrice"), CLOSE);
    }

    private static NodeGroup.Builder machine(int cores) {
        return Options.group("c" + cores, cores).hourlyPrice(cores);
    }

    private static ScaleUpOption option(NodeGroup.Builder group, int nodes, Resources pod, int pods) {
        return new ScaleUpOption(group.build(), nodes, List.of(new Pods(pod, pods))).withDaemonSetLoad(Resources.NONE);
    }

    private static ExpansionContext cluster(int cores, int gib) {
        return UNKNOWN.withTotalRequests(Resources.of(cores + "", gib + "Gi").with(Resources.PODS, cores));
    }

    private static Score score(ExpanderSettings settings, ExpansionContext context, ScaleUpOption option) {
        return Options.score(NAME, settings, context, option);
    }

    private static double part(Score score, String name) {
        return score.parts().getOrDefault(name, Double.NaN);
    }

    private static List<String> chosen(ExpansionContext context, ScaleUpOption... options) {
        return Options.select(NAME, PRICED, context, List.of(options)).tied();
    }
}
