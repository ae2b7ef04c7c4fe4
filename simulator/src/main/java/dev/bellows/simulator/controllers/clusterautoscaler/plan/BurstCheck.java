package dev.bellows.simulator.controllers.clusterautoscaler.plan;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.clusterautoscaler.plan.BurstReplay.WeightedRound;
import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.NewPodWait;
import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.Repacker;
import dev.bellows.simulator.controllers.scheduler.PlanPods;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.cost.HourlyBill;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.expander.ExpanderException;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.plan.Plan;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.Timing;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** Says so if a plan's pods would come as a burst that is served in parts, and the expanders would then choose otherwise. */
final class BurstCheck {
    /** Less of the new capacity than this changes groups from one seed to the next, or for a last few pods. */
    private static final double MIN_SHARE_MOVED = 0.1;

    /** Within this, a sample cannot tell which is dearer. */
    private static final int SAMPLE_ERROR_PERCENT = 10;

    private static final int GROUPS_NAMED = 2;

    private final LiveCluster cluster;
    private final PlanPods pods;
    private final Plan plan;
    private final Map<String, LiveNodeGroup> rivals = new LinkedHashMap<>();

    /** {@code cluster} and {@code pods} are as the plan left them, and are of no further use after the check. */
    BurstCheck(LiveCluster cluster, PlanPods pods, Plan plan) {
        this.cluster = cluster;
        this.pods = pods;
        this.plan = plan;
    }

    private List<PodBatch> unmade() {
        return pods.pending().stream().filter(pods::comesInBurst).toList();
    }

    /** False where there is plainly nothing to warn of. It leaves the cluster as it is. */
    boolean mayWarn(Timing timing) {
        int unmadePods = unmade().stream().mapToInt(PodBatch::count).sum();
        return unmadePods > timing.podBurst() + NewPodWait.SECONDS * timing.podsPerSecond()
                && plan.rounds().stream().anyMatch(round -> round.options().size() > 1)
                && unmadePods >= MIN_SHARE_MOVED * plan.rounds().get(0).pendingPods();
    }

    Optional<Diagnostic> warning(Timing timing, AutoscalerSettings settings, Strategy strategy, Chance chance) {
        if (!mayWarn(timing)) {
            return Optional.empty();
        }
        for (int i = 0; i < cluster.groups().size(); i++) {
            Plan.GroupSize size = plan.nodeGroups().get(i);
            cluster.groups().get(i).resize(size.before() + size.toMinSize() - size.after());
        }
        RivalGroups choice = new RivalGroups(cluster, pods.pending());
        if (choice.isEmpty()) {
            return Optional.empty();
        }
        cluster.groups().stream().filter(choice::contains).forEach(group -> rivals.put(group.name(), group));

        // The first pods take the room that there is, and the autoscaler hears only of those that follow.
        List<PodBatch> unmade = unmade();
        int unmadePods = unmade.stream().mapToInt(PodBatch::count).sum();
        PodBurst burst = new PodBurst(unmade, timing, settings);
        List<PodBatch> first = new ArrayList<>(pods.pending());
        first.removeIf(pods::comesInBurst);
        first.addAll(burst.take(unmadePods - plan.rounds().get(0).pendingPods()));
        List<PodBurst.Part> parts = burst.parts(choice::couldTake);
        boolean sampled = parts.size() > BurstReplay.MAX_PARTS;
        // A sample would not reach a limit of the whole cluster.
        if (parts.size() < 2
                || (sampled
                        && plan.rounds().stream()
                                .anyMatch(round -> round.cutBy().isPresent()))) {
            return Optional.empty();
        }
        List<PodBatch> waiting = schedule(first, chance);
        waiting.removeIf(pod -> !choice.couldTake(pod));
        BurstReplay replay = new BurstReplay(cluster, settings, strategy, chance);
        try {
            replay.run(waiting, parts);
        } catch (ExpanderException undecided) {
            // The plan stands: its own options were decided.
            return Optional.empty();
        }
        return shareMoved(replay.rounds()) < MIN_SHARE_MOVED
                ? Optional.empty()
                : Optional.of(PlanWarning.BURST_SERVED_IN_PARTS.of(sentence(replay, sampled)));
    }

    /** Puts pods on the existing nodes for good, and gives those that find none. */
    private List<PodBatch> schedule(List<PodBatch> first, Chance chance) {
        List<PodBatch> left = new ArrayList<>();
        Repacker.repack(cluster.state(), cluster.state().nodes(), first, chance.at("burst", 0))
                .entries()
                .forEach(entry -> left.add(
                        entry.batch().count() == entry.count()
                                ? entry.batch()
                                : PodBatch.replicas(
                                        entry.batch().shape(), entry.batch().workload(), entry.count())));
        return left;
    }

    /** The share of the parts' new capacity that is in other groups than the plan's, however the ties had been drawn. */
    private double shareMoved(List<WeightedRound> ofParts) {
        Map<Set<String>, Double> planned = sharesByTie(
                plan.rounds().stream().map(round -> new WeightedRound(round, 1)).toList());
        double moved = 0;
        for (Map.Entry<Set<String>, Double> tie : sharesByTie(ofParts).entrySet()) {
            double excess = tie.getValue();
            for (Map.Entry<Set<String>, Double> inPlan : planned.entrySet()) {
                excess -= Collections.disjoint(tie.getKey(), inPlan.getKey()) ? 0 : inPlan.getValue();
            }
            moved += Math.max(0, excess);
        }
        return moved;
    }

    /** The shares of the rivals' new cores, by the groups that they went to or might as well have gone to. */
    private Map<Set<String>, Double> sharesByTie(List<WeightedRound> rounds) {
        Map<Set<String>, Double> shares = new LinkedHashMap<>();
        for (WeightedRound one : rounds) {
            Set<String> tied = new HashSet<>(one.round().tied());
            tied.addAll(one.round().scaleUp().keySet());
            one.round().scaleUp().forEach((name, nodes) -> {
                LiveNodeGroup group = rivals.get(name);
                if (group != null) {
                    shares.merge(
                            tied,
                            one.weight()
                                    * nodes
                                    * Math.max(
                                            1, group.spec().node().allocatable().cpuMillis()),
                            Double::sum);
                }
            });
        }
        double total = shares.values().stream().mapToDouble(Double::doubleValue).sum();
        shares.replaceAll((tied, cpu) -> cpu / total);
        return shares;
    }

    private String sentence(BurstReplay replay, boolean sampled) {
        List<Map.Entry<String, Integer>> grown = new ArrayList<>();
        HourlyBill added = new HourlyBill(cluster.billing());
        for (int i = 0; i < cluster.groups().size(); i++) {
            LiveNodeGroup group = cluster.groups().get(i);
            Plan.GroupSize size = plan.nodeGroups().get(i);
            int after = rivals.containsKey(group.name())
                    ? size.before() + size.toMinSize() + replay.nodesAddedTo(group)
                    : size.after();
            if (after > size.before()) {
                grown.add(Map.entry(group.name(), after - size.before()));
                added = added.plus(PlanCost.ofGrowth(cluster, group, size.before(), after));
            }
        }
        grown.sort(Map.Entry.<String, Integer>comparingByValue().reversed());
        boolean strands = replay.podsLeftOver()
                > plan.unschedulable().stream().mapToInt(Unschedulable::pods).sum();
        return "the pods would be made as a burst and served in parts, for which the autoscaler would instead add "
                + nodes(grown, sampled)
                + cost(
                        PlanCost.of(cluster, plan.nodeGroups(), List.of())
                                .before()
                                .costOf(added),
                        plan.cost().hourlyAdded(),
                        sampled)
                + (strands ? ", and leave more pods without a node" : "");
    }

    /** A sample misses groups that are seldom chosen, so it tells neither how many grow nor the exact number of nodes. */
    private static String nodes(List<Map.Entry<String, Integer>> grown, boolean sampled) {
        int nodes = grown.stream().mapToInt(Map.Entry::getValue).sum();
        List<String> names =
                grown.stream().limit(GROUPS_NAMED).map(Map.Entry::getKey).toList();
        boolean namesAll = grown.size() <= (sampled ? 1 : GROUPS_NAMED);
        return (sampled ? "about " + rounded(nodes, 2) : String.valueOf(nodes))
                + (nodes == 1 ? " node in " : " nodes in ")
                + (namesAll ? "" : "groups such as ")
                + String.join(" and ", names);
    }

    private static String rounded(double value, int digits) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String cost(OptionalDouble inParts, OptionalDouble planned, boolean sampled) {
        if (inParts.isEmpty()) {
            return "";
        }
        String words = ", at about " + rounded(inParts.getAsDouble(), 3) + " an hour";
        if (planned.orElse(0) == 0) {
            return words;
        }
        long percent = Math.round(100 * (inParts.getAsDouble() / planned.getAsDouble() - 1));
        if (sampled && Math.abs(percent) < SAMPLE_ERROR_PERCENT) {
            return words;
        }
        return words
                + (percent == 0
                        ? " (much the same)"
                        : " (" + Math.abs(percent) + (percent > 0 ? "% more)" : "% less)"));
    }
}
