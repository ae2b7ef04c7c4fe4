package dev.bellows.cli.simulate;

import dev.bellows.cli.render.Amounts;
import dev.bellows.cli.render.Quotas;
import dev.bellows.cli.render.Words;
import dev.bellows.simulator.history.QueueHistory;
import dev.bellows.simulator.history.QueueHistory.Quota;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.model.Quantities;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** What the text and the page both say of Kueue's queues. */
public final class Queues {
    /** Of one queue's quotas. */
    public static final List<Column<Quota>> QUOTAS = List.of(
            Column.text("Flavor", Quota::flavor),
            Column.text("Resource", Quota::resource),
            Column.each("Nominal", one -> Quantities.format(one.resource(), one.nominal())),
            Column.each("Used", one -> Quotas.mean(one.resource(), one.meanUsed())),
            Column.each("Of nominal", one -> Quotas.share(one.meanUsed(), one.nominal())),
            Column.each("Peak", one -> Quantities.format(one.resource(), one.peakUsed())),
            Column.each("Borrowed", one -> Quotas.mean(one.resource(), one.meanBorrowed())),
            Column.each("Lent", one -> Quotas.mean(one.resource(), one.meanLent())));

    private Queues() {}

    /** By the time that all their Jobs waited, then by Jobs, then name. A queue has evictions, and no scalings. */
    public static Roster<QueueHistory> roster(Simulation simulation) {
        List<QueueHistory> all = simulation.activity().queues().stream()
                .sorted(Comparator.<QueueHistory>comparingDouble(
                                one -> (one.forQuota().mean() + one.forNodes().mean())
                                        * (double) one.jobs().submitted())
                        .thenComparingLong(one -> one.jobs().submitted())
                        .reversed())
                .toList();
        List<Roster.Sheet<QueueHistory>> sheets = new ArrayList<>(List.of(jobs(all, simulation), waits()));
        if (total(all, one -> one.preemptions().suffered() + one.preemptions().timedOut()) > 0) {
            sheets.add(preemptions(all));
        }
        return new Roster<>("Queue", all, QueueHistory::name, one -> List.of(), sheets);
    }

    /** The queue's quotas, those most used and lent against their nominal amount first. */
    public static List<Quota> quotas(QueueHistory queue) {
        return queue.quotas().stream()
                .sorted(Comparator.comparingDouble(
                        one -> -Quotas.pressure(one.meanUsed() + one.meanLent(), one.nominal())))
                .toList();
    }

    /** False for a quota whose curves are 0 throughout. */
    public static boolean drawnOn(Quota quota) {
        return quota.peakUsed() > 0 || quota.meanLent() > 0;
    }

    private static Roster.Sheet<QueueHistory> jobs(List<QueueHistory> all, Simulation simulation) {
        boolean deleted = total(all, one -> one.jobs().deleted()) > 0;
        return new Roster.Sheet<>(
                "Kueue queues: " + Words.count(total(all, one -> one.jobs().submitted()), "Job") + ", "
                        + Words.number(total(all, one -> one.jobs().finished())) + " of them finished",
                List.of(
                        Column.text("Cohort", one -> one.cohort().orElse("")),
                        Column.count("Jobs", one -> one.jobs().submitted()),
                        Column.count("Finished", one -> one.jobs().finished()),
                        deleted ? Column.count("Deleted", one -> one.jobs().deleted()) : Column.text("", one -> ""),
                        Column.count("Still admitted", one -> one.jobs().admitted()),
                        Column.count("Still waiting", one -> one.jobs().waiting()),
                        Column.cost(simulation, QueueHistory::cost)));
    }

    private static Roster.Sheet<QueueHistory> waits() {
        List<Column<QueueHistory>> columns = new ArrayList<>(wait("Quota wait", QueueHistory::forQuota));
        columns.addAll(wait("Node wait", QueueHistory::forNodes));
        return new Roster.Sheet<>("A Job's mean wait for quota, and then for nodes", columns);
    }

    private static List<Column<QueueHistory>> wait(String header, Function<QueueHistory, QueueHistory.Wait> wait) {
        return List.of(
                Column.each(header, one -> Amounts.span(wait.apply(one).mean())),
                Column.each("p90", one -> Amounts.span((double) wait.apply(one).p90())),
                Column.longest("Longest", one -> wait.apply(one).max()));
    }

    private static Roster.Sheet<QueueHistory> preemptions(List<QueueHistory> all) {
        double lost = all.stream()
                .mapToDouble(one -> one.preemptions().lostPodHours())
                .sum();
        long timedOut = total(all, one -> one.preemptions().timedOut());
        return new Roster.Sheet<>(
                "Work thrown away: " + Amounts.count(lost, "pod-hour") + ", by "
                        + Words.count(total(all, one -> one.preemptions().suffered()), "preemption")
                        + (timedOut > 0 ? " and " + Words.count(timedOut, "time-out") : ""),
                List.of(
                        Column.count("Preempted", one -> one.preemptions().suffered()),
                        Column.count(
                                "Preempted others", one -> one.preemptions().caused()),
                        timedOut > 0
                                ? Column.count(
                                        "Timed out", one -> one.preemptions().timedOut())
                                : Column.text("", one -> ""),
                        Column.hours("Lost pod-hours", one -> one.preemptions().lostPodHours())));
    }

    private static long total(List<QueueHistory> all, ToLongFunction<QueueHistory> figure) {
        return all.stream().mapToLong(figure).sum();
    }
}
