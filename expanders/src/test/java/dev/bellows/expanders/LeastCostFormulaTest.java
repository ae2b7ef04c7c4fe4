package dev.bellows.expanders;

import static dev.bellows.expanders.ExpanderFormulasTest.assertScores;
import static dev.bellows.expanders.ExpanderFormulasTest.eachPod;
import static dev.bellows.expanders.Options.PRICED;
import static dev.bellows.expanders.Options.RATES;
import static dev.bellows.simulator.model.Resources.CPU;
import static dev.bellows.simulator.model.Resources.MEMORY;
import static dev.bellows.simulator.model.Resources.PODS;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.model.Resources;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;

/** The manual's formula of {@code least-cost}, stated again pod by pod and with none of the expander's code. */
class LeastCostFormulaTest implements PricedDecisions {
    private record Tuning(double growth, double notExistPenalty, Resources daemonSets) {}

    @Property(seed = "1", tries = 300)
    void byDefault(@ForAll("options") List<ScaleUpOption> options, @ForAll("clusters") ExpansionContext cluster) {
        Tuning defaults = new Tuning(0.15, 1.05, Resources.of("400m", "800Mi"));
        assertScores("least-cost", PRICED, options, cluster, option -> formula(option, cluster, defaults));
    }

    @Property(seed = "2")
    void withOptions(
            @ForAll("options") List<ScaleUpOption> options,
            @ForAll("clusters") ExpansionContext cluster,
            @ForAll @DoubleRange(min = 0, max = 1) double growth,
            @ForAll @DoubleRange(min = 1, max = 5) double penalty,
            @ForAll @IntRange(min = 0, max = 1500) int load) {
        ExpanderSettings settings = PRICED.withOption("least-cost", "growth", Double.toString(growth))
                .withOption("least-cost", "notExistPenalty", Double.toString(penalty))
                .withOption("least-cost", "daemonSetCpu", load + "m")
                .withOption("least-cost", "daemonSetMemory", load + "Mi");
        Tuning tuning = new Tuning(growth, penalty, Resources.of(load, (long) load << 20));
        assertScores("least-cost", settings, options, cluster, option -> formula(option, cluster, tuning));
    }

    @Property(seed = "3")
    void itSaysSoExactlyWhenItAssumesTheDaemonSets(
            @ForAll("options") List<ScaleUpOption> options, @ForAll("clusters") ExpansionContext cluster) {
        assertEquals(
                options.stream().anyMatch(option -> option.daemonSetLoad().isEmpty()),
                Options.select("least-cost", PRICED, cluster, options).assumptions().stream()
                        .anyMatch(assumption -> assumption.contains("DaemonSets")));
    }

    private static Score formula(ScaleUpOption option, ExpansionContext cluster, Tuning tuning) {
        int n = option.nodeCount();
        Resources pods = eachPod(option).stream().map(pod -> pod.with(PODS, 1)).reduce(Resources.NONE, Resources::plus);
        Resources load = option.daemonSetLoad().orElse(tuning.daemonSets().with(PODS, 4));
        ToDoubleFunction<String> room =
                resource -> Math.max(1, option.group().node().allocatable().get(resource) - load.get(resource));
        ToDoubleFunction<String> nodesFor = resource -> pods.get(resource) / room.applyAsDouble(resource);
        String scarcest = Collections.max(pods.asMap().keySet(), Comparator.comparingDouble(nodesFor));
        double needed = Math.min(n, nodesFor.applyAsDouble(scarcest));

        double lasting = needed;
        double refilled = 0;
        if (option.group().node().capacity().gpus() == 0) {
            Resources total = cluster.totalRequests()
                    .orElse(Resources.of("4", "16Gi")
                            .with(PODS, 16)
                            .times(cluster.registeredNodes().orElse(20))
                            .plus(pods));
            double later = tuning.growth() * total.get(scarcest) / room.applyAsDouble(scarcest);
            refilled = Collections.min(List.of(n - needed, later, 1 + needed / 10));
            if (cluster.totalRequests().isPresent() && worth(total) > 0) {
                ToDoubleFunction<String> blended =
                        resource -> List.of(CPU, MEMORY).contains(resource)
                                ? 0.7 * pods.get(resource) + 0.3 * total.get(resource) * worth(pods) / worth(total)
                                : pods.get(resource);
                lasting = Math.min(
                        n,
                        pods.asMap().keySet().stream()
                                .mapToDouble(resource -> blended.applyAsDouble(resource) / room.applyAsDouble(resource))
                                .max()
                                .orElseThrow());
            }
        }

        double price = option.group().hourlyPrice().orElseThrow();
        double neededPrice = price * lasting;
        double sparePrice = price * (n - needed - refilled) + 0.01 * price * refilled;
        double requested = worth(pods) + RATES.gpu() * pods.gpus();
        double podsPrice = requested == 0 ? pods.get(PODS) * worth(Resources.of("1m", "1Mi")) : requested;
        double ratio = (neededPrice + sparePrice) / podsPrice;
        return new Score(
                ratio * (option.group().exists() ? 1 : tuning.notExistPenalty()),
                Map.of(
                        "nodesPrice",
                        n * price,
                        "neededPrice",
                        neededPrice,
                        "sparePrice",
                        sparePrice,
                        "podsPrice",
                        podsPrice,
                        "ratio",
                        ratio));
    }

    private static double worth(Resources requests) {
        return RATES.cpu() * requests.get(CPU) / 1000 + RATES.memory() * requests.get(MEMORY) / Math.pow(1024, 3);
    }
}
