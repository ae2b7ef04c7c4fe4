package dev.bellows.cli.simulate;

import dev.bellows.cli.render.Money;
import dev.bellows.cli.render.Words;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.Sizing;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** What the text and the page both say of workloads under demand. */
public final class Workloads {
    public static final double MEBIBYTE = 1 << 20;

    private Workloads() {}

    /** By unserved requests, then OOM kills, then cost, then name. */
    public static List<WorkloadHistory> worstFirst(Simulation simulation) {
        return simulation.activity().workloads().stream()
                .sorted(Comparator.<WorkloadHistory>comparingDouble(
                                one -> one.served().unserved())
                        .thenComparingLong(one -> one.served().oomKills())
                        .thenComparingDouble(one -> one.cost().orElse(0))
                        .reversed())
                .toList();
    }

    /** Most are Deployments, so only the others state their kind. */
    public static String name(WorkloadHistory history) {
        Ref workload = history.workload();
        return (workload.kind().equals(Ref.DEPLOYMENT) ? "" : workload.kind() + " ") + workload.qualifiedName();
    }

    /** Such as "HPA, VPA": the capitals of each kind. */
    public static String autoscalers(WorkloadHistory history) {
        return history.autoscalers().isEmpty()
                ? "none"
                : history.autoscalers().stream()
                        .map(autoscaler -> autoscaler.kind().replaceAll("[^A-Z]", ""))
                        .collect(Collectors.joining(", "));
    }

    /** 0 without requests. */
    public static double unservedShare(WorkloadHistory.Served served) {
        return served.requests() > 0 ? served.unserved() / served.requests() : 0;
    }

    /** Such as "250m, 300Mi". Recommended memory is seldom round, so it goes to the nearest mebibyte. */
    public static String size(Resources requests) {
        long bytes = requests.memoryBytes();
        long rounded = bytes < MEBIBYTE ? bytes : Math.round(bytes / MEBIBYTE) * (long) MEBIBYTE;
        return (requests.has(Resources.CPU) ? requests.cpuMillis() + "m" : "-") + ", "
                + (requests.has(Resources.MEMORY) ? Quantities.format(Resources.MEMORY, rounded) : "-");
    }

    /** A dash where there were no requests to use. */
    public static String used(OptionalDouble share) {
        return share.isPresent() ? Words.percent(share.getAsDouble()) : "-";
    }

    /** A recommender's name, role, last replicas, last requests, mean worth an hour and last reason. */
    public static List<String> advice(WorkloadHistory.Advice advice) {
        return List.of(
                advice.name(),
                advice.acting() ? "acts" : "advises",
                advice.lastReplicas().isPresent()
                        ? Words.number(advice.lastReplicas().getAsInt())
                        : "-",
                advice.lastSizes().stream()
                        .map(Sizing::target)
                        .reduce(Resources::plus)
                        .map(Workloads::size)
                        .orElse("-"),
                Double.isFinite(advice.meanHourlyWorth())
                        ? Money.hourly(OptionalDouble.of(advice.meanHourlyWorth()))
                        : "-",
                advice.lastReason());
    }
}
