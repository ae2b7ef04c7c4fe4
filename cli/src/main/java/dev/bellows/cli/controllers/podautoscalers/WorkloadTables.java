package dev.bellows.cli.controllers.podautoscalers;

import dev.bellows.cli.view.controller.ControllerColumn;
import dev.bellows.cli.view.controller.ControllerTables;
import dev.bellows.cli.view.controller.ScalingViews;
import dev.bellows.cli.view.text.AmountFormats;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.history.WorkloadHistory.Advice;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.Sizing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The tables of workloads under demand. */
final class WorkloadTables {
    static final double MEBIBYTE = 1 << 20;

    private static final List<ControllerColumn<Advice>> ADVICE = List.of(
            ControllerColumn.text("Name", Advice::name),
            ControllerColumn.text("Role", advice -> advice.acting() ? "acts" : "advises"),
            ControllerColumn.figure(
                    "Replicas",
                    advice -> advice.lastReplicas().isPresent()
                            ? Words.number(advice.lastReplicas().getAsInt())
                            : "-"),
            ControllerColumn.text(
                    "Requests",
                    advice -> advice.lastSizes().stream()
                            .map(Sizing::target)
                            .reduce(Resources::plus)
                            .map(WorkloadTables::size)
                            .orElse("-")),
            ControllerColumn.figure(
                    "Mean per hour",
                    advice -> Double.isFinite(advice.meanHourlyWorth())
                            ? Money.hourly(OptionalDouble.of(advice.meanHourlyWorth()))
                            : "-"),
            ControllerColumn.text("Last reason", Advice::lastReason));

    private WorkloadTables() {}

    /** With each one's last advice. */
    static Table recommenders(WorkloadHistory history) {
        return ControllerColumn.table(
                        ADVICE, history.recommenders(), advice -> advice.acting() ? Style.GOOD : Style.PLAIN)
                .reportOnly();
    }

    /** Empty, or why the worth of advice that was not followed is no saving. */
    static String caveat(WorkloadHistory history) {
        return history.recommenders().stream().allMatch(Advice::acting)
                ? ""
                : "Advice that was not followed answers to the pods that ran, so its worth is not what following it"
                        + " would cost; compare shows that.";
    }

    /** By unserved requests, then the time to an answer, then OOM kills, then cost, then name. */
    static ControllerTables<WorkloadHistory> of(Simulation simulation) {
        List<WorkloadHistory> all = simulation.activity().workloads().stream()
                .sorted(Comparator.<WorkloadHistory>comparingDouble(
                                one -> one.served().unserved())
                        .thenComparingDouble(one -> one.backlog()
                                .map(queue -> queue.timeToAnswer().p99())
                                .orElse(0.0))
                        .thenComparingLong(one -> one.served().oomKills())
                        .thenComparingDouble(one -> one.cost().orElse(0))
                        .reversed())
                .toList();
        List<WorkloadHistory> queued =
                all.stream().filter(one -> one.backlog().isPresent()).toList();
        List<ControllerTables.ColumnGroup<WorkloadHistory>> groups = new ArrayList<>(List.of(demand(all, simulation)));
        if (!queued.isEmpty()) {
            groups.add(BacklogViews.columns(queued));
        }
        groups.add(pods(all));
        return new ControllerTables<>("Workload", all, WorkloadTables::name, WorkloadHistory::scalings, groups);
    }

    private static ControllerTables.ColumnGroup<WorkloadHistory> demand(
            List<WorkloadHistory> all, Simulation simulation) {
        ToDoubleFunction<WorkloadHistory> requests = one -> one.served().requests();
        ToDoubleFunction<WorkloadHistory> unserved = one -> one.served().unserved();
        Predicate<WorkloadHistory> direct = one -> one.backlog().isEmpty();
        double total = all.stream().filter(direct).mapToDouble(requests).sum();
        return new ControllerTables.ColumnGroup<>(
                all.stream().noneMatch(direct)
                        ? "Demand: all of it in queues"
                        : "Demand: " + AmountFormats.count(total, "request")
                                + ControllerTables.ofThem(
                                        all.stream().mapToDouble(unserved).sum(), total, "unserved", "all served"),
                List.of(
                        ControllerColumn.sum("Requests", requests, AmountFormats::mean)
                                .onlyFor(direct),
                        ControllerColumn.sum("Unserved", unserved, AmountFormats::mean)
                                .onlyFor(direct),
                        ControllerColumn.share("Share", unserved, requests).onlyFor(direct),
                        ControllerColumn.<WorkloadHistory>longest(
                                        "Saturated", one -> one.served().saturatedSeconds())
                                .onlyFor(direct),
                        ControllerColumn.count("OOM kills", one -> one.served().oomKills()),
                        ControllerColumn.cost(simulation, WorkloadHistory::cost)));
    }

    private static ControllerTables.ColumnGroup<WorkloadHistory> pods(List<WorkloadHistory> all) {
        long resized = all.stream().mapToLong(one -> one.pods().resized()).sum();
        return new ControllerTables.ColumnGroup<>(
                "Pod autoscaling: " + ScalingViews.upsAndDowns(all, WorkloadHistory::scalings) + ", "
                        + Words.count(resized, "pod") + " resized",
                List.of(
                        ControllerColumn.text("By", WorkloadTables::autoscalers),
                        ControllerColumn.sum(
                                "Mean pods", one -> one.pods().meanReplicas(), mean -> Words.fixed(mean, 1)),
                        ControllerColumn.figure(
                                "Peak", one -> Words.number(one.pods().peakReplicas())),
                        ControllerColumn.count("Last", one -> one.pods().lastReplicas()),
                        ControllerColumn.text(
                                "Last requests", one -> size(one.pods().lastRequests())),
                        ControllerColumn.figure(
                                "CPU used", one -> used(one.pods().cpuUtilization())),
                        ControllerColumn.figure("Memory", one -> used(one.pods().memoryUtilization())),
                        ControllerColumn.count("Resized", one -> one.pods().resized())));
    }

    /** Most are Deployments, so only the others state their kind. */
    static String name(WorkloadHistory history) {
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
