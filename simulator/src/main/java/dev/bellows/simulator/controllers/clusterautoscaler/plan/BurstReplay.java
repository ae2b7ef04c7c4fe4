package dev.bellows.simulator.controllers.clusterautoscaler.plan;

import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.ScaleUp;
import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.ScaleUpPass;
import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.UnplacedPods;
import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNodeGroup;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.engine.placement.RequestTotal;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.GroupSize;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Selection;
import dev.bellows.simulator.expander.Strategy;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Serves a burst part by part. A plan must stay quick, so of a long burst only some evenly spaced parts are served,
 * and each node that is bought for them stands for several.
 */
final class BurstReplay {
    /** One decision, which stands for {@code weight} like it. */
    record WeightedRound(Round round, double weight) {}

    private record Arrival(long second, double nodes) {}

    static final int MAX_PARTS = 10;

    /** So that pods without requests count too: that of about a hundredth of a core. */
    private static final double WORTH_OF_POD_SLOT = 0.0003;

    private final LiveCluster cluster;
    private final Strategy strategy;
    private final Chance chance;
    private final ScaleUp scaleUp;
    private final List<PodBatch> pending = new ArrayList<>();
    private final List<WeightedRound> rounds = new ArrayList<>();
    private final List<Arrival> arrivals = new ArrayList<>();
    private final Map<String, Integer> room = new HashMap<>();
    private final Map<String, Double> added = new HashMap<>();
    private final Map<String, Integer> targetBefore = new HashMap<>();

    /** What the pods request that have come by now, but are in no part that was served. */
    private Resources skippedRequests = Resources.NONE;

    private long now;
    private int loops;
    private int podsLeftOver;

    /** The replay resizes the cluster's groups. */
    BurstReplay(LiveCluster cluster, AutoscalerSettings settings, Strategy strategy, Chance chance) {
        this.cluster = cluster;
        this.strategy = strategy;
        this.chance = chance;
        scaleUp = new ScaleUp(cluster, settings, this::select, warning -> {});
        for (LiveNodeGroup group : cluster.groups()) {
            room.put(group.name(), group.room());
            targetBefore.put(group.name(), group.target());
        }
    }

    /** Serves two parts or more, the first along with the pods that are {@code waiting} already. */
    void run(List<PodBatch> waiting, List<PodBurst.Part> parts) {
        pending.addAll(waiting);
        serve(parts.get(0), 1);
        List<PodBurst.Part> later = parts.subList(1, parts.size());
        int count = Math.min(later.size(), MAX_PARTS - 1);
        List<PodBurst.Part> sample = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            sample.add(later.get((int) ((i + 0.5) * later.size() / count)));
        }
        double weight = worth(later) / worth(sample);
        int next = 0;
        for (PodBurst.Part part : sample) {
            RequestTotal skipped = cluster.state().newRequestTotal();
            for (; later.get(next).second() < part.second(); next++) {
                later.get(next).pods().forEach(pods -> skipped.add(pods.shape(), pods.count()));
            }
            next = Math.min(next + 1, later.size() - 1);
            skippedRequests = skippedRequests.plus(skipped.sum());
            serve(part, weight);
        }
    }

    List<WeightedRound> rounds() {
        return rounds;
    }

    /** How many of the pods that were served found no node. */
    int podsLeftOver() {
        return podsLeftOver;
    }

    int nodesAddedTo(LiveNodeGroup group) {
        return (int) Math.round(added.getOrDefault(group.name(), 0.0));
    }

    private static double worth(List<PodBurst.Part> parts) {
        double worth = 0;
        for (PodBurst.Part part : parts) {
            for (PodBatch pod : part.pods()) {
                worth += pod.count()
                        * (WORTH_OF_POD_SLOT
                                + Timeline.Weights.DEFAULT.of(pod.shape().spec().requests()));
            }
        }
        return worth;
    }

    private void serve(PodBurst.Part part, double weight) {
        now = part.second();
        pending.addAll(part.pods());
        double unserved = 0;
        for (Optional<ScaleUp.Decision> next = decide(); next.isPresent(); next = decide()) {
            double served = carryOut(next.get(), weight);
            double shareOfPart = (double) next.get().round().pendingPods()
                    / part.pods().stream().mapToInt(PodBatch::count).sum();
            unserved += (weight - served)
                    * Math.min(1, shareOfPart)
                    / next.get().nodes().size();
        }
        // A group became full among the parts that this one stands for, so the rest of them must choose again.
        if (unserved > 0) {
            serve(part, unserved);
        }
    }

    /** Repeats a decision up to {@code weight} times, and says how often its groups had room for that. */
    private double carryOut(ScaleUp.Decision decision, double weight) {
        double repeats = weight;
        for (Map.Entry<LiveNodeGroup, Integer> share : decision.nodes().entrySet()) {
            LiveNodeGroup group = share.getKey();
            double left = roomLeft(group.name());
            double nodes = Math.min(share.getValue() * weight, left);
            // A group that was full before is here only by balancing, and asking again would change nothing.
            if (nodes == left && left >= 1) {
                repeats = Math.min(repeats, left / share.getValue());
            }
            group.resize(share.getValue());
            added.merge(group.name(), nodes, Double::sum);
            arrivals.add(new Arrival(now + group.spec().provisionTime().toSeconds(), nodes));
        }
        rounds.add(new WeightedRound(decision.round(), repeats));
        return repeats;
    }

    private Optional<ScaleUp.Decision> decide() {
        cluster.drawTemplates(chance, loops);
        ScaleUpPass pass = scaleUp.begin(chance, loops++);
        UnplacedPods unplaced = pass.repack(pending);
        podsLeftOver = unplaced.pods();
        Optional<ScaleUp.Decision> decision = pass.decide(unplaced);
        pass.close();
        return decision;
    }

    private double roomLeft(String group) {
        return room.getOrDefault(group, 0) - added.getOrDefault(group, 0.0);
    }

    /** Asks the expanders as the whole burst would have left things: with groups that are full, and nodes that have come. */
    private Selection select(List<ScaleUpOption> options, ExpansionContext served) {
        List<ScaleUpOption> open = new ArrayList<>(options);
        open.removeIf(option -> roomLeft(option.name()) < 1);
        if (open.isEmpty()) {
            return new Selection(List.of(new Selection.Step("maxSize", Map.of(), List.of())), List.of());
        }
        double arrived = 0;
        for (Arrival arrival : arrivals) {
            arrived += arrival.second() <= now ? arrival.nodes() : 0;
        }
        open.replaceAll(this::withWholeSize);
        return strategy.select(
                open,
                new ExpansionContext(
                        OptionalInt.of(cluster.liveNodes().size() + (int) arrived),
                        served.totalRequests().map(skippedRequests::plus)));
    }

    private ScaleUpOption withWholeSize(ScaleUpOption option) {
        long target = targetBefore.getOrDefault(option.name(), 0) + Math.round(added.getOrDefault(option.name(), 0.0));
        return option.withGroupSize(GroupSize.of(
                (int) target, option.group().minSize(), option.group().maxSize()));
    }
}
