package dev.bellows.cli.simulate;

import dev.bellows.cli.render.Amounts;
import dev.bellows.cli.render.Money;
import dev.bellows.cli.render.Words;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.history.WorkloadHistory.Advice;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.Sizing;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** What the text and the page both say of workloads under demand. */
public final class Workloads {
    public static final double MEBIBYTE = 1 << 20;

    /** Of a workload's recommenders; the last is prose. */
    public static final List<Column<Advice>> ADVICE = List.of(
            Column.text("Name", Advice::name),
            Column.text("Role", advice -> advice.acting() ? "acts" : "advises"),
            Column.each(
                    "Replicas",
                    advice -> advice.lastReplicas().isPresent()
                            ? Words.number(advice.lastReplicas().getAsInt())
                            : "-"),
            Column.text(
                    "Requests",
                    advice -> advice.lastSizes().stream()
                            .map(Sizing::target)
                            .reduce(Resources::plus)
                            .map(Workloads::size)
                            .orElse("-")),
            Column.each(
                    "Mean per hour",
                    advice -> Double.isFinite(advice.meanHourlyWorth())
                            ? Money.hourly(OptionalDouble.of(advice.meanHourlyWorth()))
                            : "-"),
            Column.text("Last reason", Advice::lastReason));

    private Workloads() {}

    /** Empty, or why the worth of advice that was not followed is no saving. */
    public static String caveat(WorkloadHistory history) {
        return history.recommenders().stream().allMatch(Advice::acting)
                ? ""
                : "Advice that was not followed answers to the pods that ran, so its worth is not what following it"
                        + " would cost; compare shows that.";
    }

    /** By unserved requests, then OOM kills, then cost, then name. */
    public static Roster<WorkloadHistory> roster(Simulation simulation) {
        List<WorkloadHistory> all = simulation.activity().workloads().stream()
                .sorted(Comparator.<WorkloadHistory>comparingDouble(
                                one -> one.served().unserved())
                        .thenComparingLong(one -> one.served().oomKills())
                        .thenComparingDouble(one -> one.cost().orElse(0))
                        .reversed())
                .toList();
        return new Roster<>(
                "Workload",
                all,
                Workloads::name,
                WorkloadHistory::scalings,
                List.of(demand(all, simulation), pods(all)));
    }

    private static Roster.Sheet<WorkloadHistory> demand(List<WorkloadHistory> all, Simulation simulation) {
        ToDoubleFunction<WorkloadHistory> requests = one -> one.served().requests();
        ToDoubleFunction<WorkloadHistory> unserved = one -> one.served().unserved();
        double total = all.stream().mapToDouble(requests).sum();
        return new Roster.Sheet<>(
                "Demand: " + Amounts.count(total, "request")
                        + Roster.ofThem(all.stream().mapToDouble(unserved).sum(), total, "unserved", "all served"),
                List.of(
                        Column.sum("Requests", requests, Amounts::mean),
                        Column.sum("Unserved", unserved, Amounts::mean),
                        Column.share("Share", unserved, requests),
                        Column.longest("Saturated", one -> one.served().saturatedSeconds()),
                        Column.count("OOM kills", one -> one.served().oomKills()),
                        Column.cost(simulation, WorkloadHistory::cost)));
    }

    private static Roster.Sheet<WorkloadHistory> pods(List<WorkloadHistory> all) {
        long resized = all.stream().mapToLong(one -> one.pods().resized()).sum();
        return new Roster.Sheet<>(
                "Pod autoscaling: " + Roster.upsAndDowns(all, WorkloadHistory::scalings) + ", "
                        + Words.count(resized, "pod") + " resized",
                List.of(
                        Column.text("By", Workloads::autoscalers),
                        Column.sum("Mean pods", one -> one.pods().meanReplicas(), mean -> Words.fixed(mean, 1)),
                        Column.each("Peak", one -> Words.number(one.pods().peakReplicas())),
                        Column.count("Last", one -> one.pods().lastReplicas()),
                        Column.text("Last requests", one -> size(one.pods().lastRequests())),
                        Column.each("CPU used", one -> used(one.pods().cpuUtilization())),
                        Column.each("Memory", one -> used(one.pods().memoryUtilization())),
                        Column.count("Resized", one -> one.pods().resized())));
    }

    /** Most are Deployments, so only the others state their kind. */
    public static String name(WorkloadHistory history) {
        Ref workload = history.workload();
        return (workload.kind().equals(Ref.DEPLOYMENT) ? "" : workload.kind() + " ") + workload.qualifiedName();
    }

    /** Such as "HPA, VPA": the capitals of each kind. */
    private static String autoscalers(WorkloadHistory history) {
        return history.autoscalers().isEmpty()
                ? "none"
                : history.autoscalers().stream()
                        .map(autoscaler -> autoscaler.kind().replaceAll("[^A-Z]", ""))
                        .collect(Collectors.joining(", "));
    }

    /** Such as "250m, 300Mi". Recommended memory is seldom round, so it goes to the nearest mebibyte. */
    private static String size(Resources requests) {
        long bytes = requests.memoryBytes();
        long rounded = bytes < MEBIBYTE ? bytes : Math.round(bytes / MEBIBYTE) * (long) MEBIBYTE;
        return (requests.has(Resources.CPU) ? requests.cpuMillis() + "m" : "-") + ", "
                + (requests.has(Resources.MEMORY) ? Quantities.format(Resources.MEMORY, rounded) : "-");
    }

    /** A dash where there were no requests to use. */
    private static String used(OptionalDouble share) {
        return share.isPresent() ? Words.percent(share.getAsDouble()) : "-";
    }
}
