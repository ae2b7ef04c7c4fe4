package dev.bellows.cli.simulate;

import dev.bellows.cli.render.Readings;
import dev.bellows.cli.render.Words;
import dev.bellows.simulator.history.ServiceHistory;
import dev.bellows.simulator.history.ServiceHistory.Latency;
import dev.bellows.simulator.history.Simulation;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What the text and the page both say of Knative services. */
public final class Services {
    private static final String EXTENSION =
            "Peak sensitivity is Bellows' own extension, not Knative's: a real cluster scales as with 0.";

    private Services() {}

    /** By failed requests, then p99 latency, then name. */
    public static Roster<ServiceHistory> roster(Simulation simulation) {
        List<ServiceHistory> all = simulation.activity().services().stream()
                .sorted(Comparator.<ServiceHistory>comparingLong(
                                one -> one.requests().failed())
                        .thenComparingDouble(
                                one -> one.latency().map(Latency::p99).orElse(0.0))
                        .reversed())
                .toList();
        return new Roster<>(
                "Service",
                all,
                one -> one.service().qualifiedName(),
                ServiceHistory::scalings,
                List.of(requests(all), pods(all, simulation)));
    }

    private static Roster.Sheet<ServiceHistory> requests(List<ServiceHistory> all) {
        long total = all.stream().mapToLong(one -> one.requests().total()).sum();
        long failed = all.stream().mapToLong(one -> one.requests().failed()).sum();
        return new Roster.Sheet<>(
                "Knative services: " + Words.count(total, "request")
                        + Roster.ofThem((double) failed, (double) total, "failed", "none failed"),
                List.of(
                        Column.count("Requests", one -> one.requests().total()),
                        Column.count("Refused", one -> one.requests().refused()),
                        Column.count("Timed out", one -> one.requests().timedOut()),
                        Column.count("Lost", one -> one.requests().lost()),
                        latency("p50", Latency::p50),
                        latency("p90", Latency::p90),
                        latency("p99", Latency::p99),
                        latency("Max", Latency::max)));
    }

    private static Roster.Sheet<ServiceHistory> pods(List<ServiceHistory> all, Simulation simulation) {
        return new Roster.Sheet<>(
                "Knative autoscaling: " + Roster.upsAndDowns(all, ServiceHistory::scalings),
                List.of(
                        Column.text(
                                "Goal per pod",
                                one -> one.goal().metric() + " "
                                        + Words.upTo(one.goal().target(), 2)),
                        Column.each(
                                "Sensitivity",
                                one -> extended(one) ? Words.upTo(one.goal().peakSensitivity(), 3) : ""),
                        Column.count("Cold starts", ServiceHistory::coldStarts),
                        Column.longest("Panic", ServiceHistory::panicSeconds),
                        Column.hours("Pod-hours", ServiceHistory::podHours),
                        Column.each("Peak", one -> Words.number(one.peakPods())),
                        Column.cost(simulation, ServiceHistory::cost)),
                all.stream().anyMatch(Services::extended) ? EXTENSION : "");
    }

    private static boolean extended(ServiceHistory history) {
        return history.goal().peakSensitivity() > 0;
    }

    private static Column<ServiceHistory> latency(String header, ToDoubleFunction<Latency> figure) {
        return Column.each(
                header,
                one -> one.latency()
                        .map(known -> Readings.latency(figure.applyAsDouble(known)))
                        .orElse("-"));
    }
}
