package dev.bellows.cli.simulate;

import dev.bellows.cli.render.Amounts;
import dev.bellows.cli.render.Page;
import dev.bellows.cli.render.Readings;
import dev.bellows.cli.render.Style;
import dev.bellows.cli.render.Table;
import dev.bellows.cli.render.Words;
import dev.bellows.simulator.history.Scaling;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.history.WorkloadHistory.Served;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** What became of the demand, and what the pod autoscalers did about it. */
final class DemandSection {
    private static final int WORKLOADS_SHOWN = 10;
    private static final int ADVISED_SHOWN = 3;

    private final Page page;
    private final List<WorkloadHistory> all;
    private final List<WorkloadHistory> shown;
    private final List<WorkloadHistory> rest;
    private final DoubleFunction<String> money;

    DemandSection(Simulation simulation, Page page) {
        this.page = page;
        all = Workloads.worstFirst(simulation);
        shown = page.shown(all, WORKLOADS_SHOWN);
        rest = all.subList(shown.size(), all.size());
        money = Amounts.money(simulation.cost().total().orElse(0));
    }

    void write() {
        if (all.isEmpty()) {
            return;
        }
        demand();
        pods();
        List<WorkloadHistory> advised =
                all.stream().filter(one -> !one.recommenders().isEmpty()).toList();
        page.shown(advised, ADVISED_SHOWN).forEach(this::recommenders);
        page.more(1, advised, ADVISED_SHOWN, "advised workload");
        if (page.whole()) {
            all.stream().filter(one -> !one.scalings().isEmpty()).forEach(this::scalings);
        }
    }

    private void demand() {
        Served total = served(all);
        page.heading(
                Style.STRONG,
                "Demand: " + Amounts.count(total.requests(), "request")
                        + (total.unserved() > 0
                                ? ", " + Amounts.mean(total.unserved()) + " of them unserved ("
                                        + Readings.share(Workloads.unservedShare(total)) + ")"
                                : total.requests() > 0 ? ", all served" : ""));
        Table table = new Table()
                .text("Workload")
                .number("Requests")
                .number("Unserved")
                .number("Share")
                .number("Saturated")
                .number("OOM kills")
                .number("Cost");
        shown.forEach(one -> table.row(Style.PLAIN, demandCells(Workloads.name(one), List.of(one))));
        if (!rest.isEmpty()) {
            table.row(Style.FAINT, demandCells(others(), rest));
        }
        page.table(1, table);
    }

    private List<String> demandCells(String name, List<WorkloadHistory> some) {
        Served served = served(some);
        return List.of(
                name,
                Amounts.mean(served.requests()),
                Amounts.mean(served.unserved()),
                Readings.share(Workloads.unservedShare(served)),
                Amounts.span((double) served.saturatedSeconds()),
                Words.number(served.oomKills()),
                some.stream().allMatch(one -> one.cost().isPresent())
                        ? money.apply(sum(some, one -> one.cost().orElse(0)))
                        : "");
    }

    private void pods() {
        page.heading(
                Style.STRONG,
                "Pod autoscaling: " + Words.count(count(Scaling.Kind.SCALED_UP), "scale-up") + ", "
                        + Words.count(count(Scaling.Kind.SCALED_DOWN), "scale-down") + ", "
                        + Words.count(total(all, one -> one.pods().resized()), "pod") + " resized");
        Table table = new Table()
                .text("Workload")
                .text("By")
                .number("Mean pods")
                .number("Peak")
                .number("Last")
                .text("Last requests")
                .number("Cpu used")
                .number("Memory")
                .number("Resized");
        for (WorkloadHistory one : shown) {
            WorkloadHistory.Pods pods = one.pods();
            table.row(
                    Style.PLAIN,
                    Workloads.name(one),
                    Workloads.autoscalers(one),
                    Words.fixed(pods.meanReplicas(), 1),
                    Words.number(pods.peakReplicas()),
                    Words.number(pods.lastReplicas()),
                    Workloads.size(pods.lastRequests()),
                    Workloads.used(pods.cpuUtilization()),
                    Workloads.used(pods.memoryUtilization()),
                    Words.number(pods.resized()));
        }
        if (!rest.isEmpty()) {
            String mean = Words.fixed(sum(rest, one -> one.pods().meanReplicas()), 1);
            String last = Words.number(total(rest, one -> one.pods().lastReplicas()));
            String resized = Words.number(total(rest, one -> one.pods().resized()));
            table.row(Style.FAINT, others(), "", mean, "", last, "", "", "", resized);
        }
        page.table(1, table);
        if (!page.whole()
                && (!rest.isEmpty()
                        || all.stream().anyMatch(one -> !one.scalings().isEmpty()))) {
            page.paragraph(1, Style.FAINT, "--explain shows every workload's scalings, with their reasons");
        }
    }

    private void recommenders(WorkloadHistory history) {
        page.heading(Style.STRONG, "Recommenders of " + Workloads.name(history));
        Table table = new Table()
                .text("Name")
                .text("Role")
                .number("Replicas")
                .text("Requests")
                .number("Mean per hour")
                .prose("Last reason");
        history.recommenders()
                .forEach(advice -> table.row(advice.acting() ? Style.GOOD : Style.PLAIN, Workloads.advice(advice)));
        page.table(1, table);
    }

    private void scalings(WorkloadHistory history) {
        page.heading(
                Style.STRONG, Words.count(history.scalings().size(), "scaling") + " of " + Workloads.name(history));
        Table table = new Table().number("At").text("What").number("Pods").prose("Detail");
        for (Scaling scaling : history.scalings()) {
            table.row(
                    Style.PLAIN,
                    Amounts.moment(scaling.atSeconds()),
                    scaling.kind().toString(),
                    Words.number(scaling.pods()),
                    scaling.detail());
        }
        page.table(1, table);
    }

    private String others() {
        return "(" + Words.count(rest.size(), "other") + ")";
    }

    private long count(Scaling.Kind kind) {
        return all.stream()
                .flatMap(one -> one.scalings().stream())
                .filter(scaling -> scaling.kind() == kind)
                .count();
    }

    /** Times of saturation overlap, so the longest stands for them. */
    private static Served served(List<WorkloadHistory> some) {
        return new Served(
                sum(some, one -> one.served().requests()),
                sum(some, one -> one.served().unserved()),
                some.stream()
                        .mapToLong(one -> one.served().saturatedSeconds())
                        .max()
                        .orElse(0),
                total(some, one -> one.served().oomKills()));
    }

    private static double sum(List<WorkloadHistory> some, ToDoubleFunction<WorkloadHistory> figure) {
        return some.stream().mapToDouble(figure).sum();
    }

    private static long total(List<WorkloadHistory> some, ToLongFunction<WorkloadHistory> figure) {
        return some.stream().mapToLong(figure).sum();
    }
}
