package dev.bellows.simulator.controllers.karpenter.provisioning;

import com.carrotsearch.hppc.IntArrayList;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.decision.Misfit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One pass: each pod takes the first existing node, open NodeClaim or pool that passes. */
final class SchedulingPass {
    private final long number;
    private final KarpenterPods shapes;
    private final ExistingNodes existing;
    private final PoolTemplates pools;
    private final KarpenterSettings settings;
    private final boolean claimsAsGiven;
    private final SplittableRandom random;
    private final Draws draws;
    private final List<PodsToPlace> entries;

    /** For each entry. */
    private final List<QueuedPods> queued = new ArrayList<>();

    private final List<QueuedPods> moving = new ArrayList<>();
    private final IdentityHashMap<PoolTemplate, PoolUsage> usage = new IdentityHashMap<>(2);
    private final List<OpenNodeClaim> opened = new ArrayList<>();

    /** The same by their number of pods, fewest first. */
    private final List<OpenNodeClaim> emptiestFirst = new ArrayList<>();

    private int placed;

    /** What outlasts a pass. */
    record Context(
            KarpenterPods shapes,
            ExistingNodes existing,
            PoolTemplates pools,
            KarpenterSettings settings,
            boolean claimsAsGiven) {}

    SchedulingPass(long number, Context context, List<PodsToPlace> entries, SplittableRandom random) {
        this.number = number;
        this.entries = entries;
        this.random = random;
        shapes = context.shapes;
        existing = context.existing;
        pools = context.pools;
        settings = context.settings;
        claimsAsGiven = context.claimsAsGiven;
        draws = new Draws(random);
    }

    PassResult run(boolean explains) {
        List<PassResult.Unplaced> unplaced = new ArrayList<>();
        IntArrayList admitted = admit(unplaced, explains);
        activateRules(admitted);
        PodQueue queue = new PodQueue(entries, admitted, random);
        while (queue.hasNext(placed)) {
            int position = queue.next();
            if (!place(queued.get(position), position)) {
                queue.putBack(position, placed);
            }
        }
        IdentityHashMap<QueuedPods, Map<String, List<Misfit>>> reasons = new IdentityHashMap<>(2);
        tally(
                queue.drain(),
                (position, pods) -> unplaced.add(new PassResult.Unplaced(
                        pods,
                        false,
                        explains ? reasons.computeIfAbsent(queued.get(position), this::explain) : Map.of())));
        List<PassResult.Nomination> nominations = new ArrayList<>();
        for (ExistingNode node : existing.used()) {
            tally(node.placed, (position, pods) -> nominations.add(new PassResult.Nomination(node.node, pods)));
        }
        List<NewNodeClaim> claims = new ArrayList<>();
        for (OpenNodeClaim claim : opened) {
            List<PodsToPlace> held = new ArrayList<>();
            tally(claim.placed, (position, pods) -> held.add(pods));
            claim.brokenByCut()
                    .ifPresentOrElse(
                            why -> held.forEach(pods -> unplaced.add(
                                    new PassResult.Unplaced(pods, false, Map.of(claim.poolName(), List.of(why))))),
                            () -> claims.add(claim.finish(held)));
        }
        return new PassResult(claims, nominations, unplaced);
    }

    /** Returns the positions of the entries that Karpenter does not ignore. */
    private IntArrayList admit(List<PassResult.Unplaced> ignored, boolean explains) {
        IdentityHashMap<KarpenterPod, QueuedPods> byShape = new IdentityHashMap<>();
        IdentityHashMap<KarpenterPod, Optional<Misfit>> objections = new IdentityHashMap<>(2);
        IntArrayList admitted = new IntArrayList(entries.size());
        for (PodsToPlace entry : entries) {
            QueuedPods pods = byShape.computeIfAbsent(
                    shapes.of(entry.batch().shape()), pod -> new QueuedPods(pod, shapes.volumeAlternatives(pod)));
            queued.add(pods);
            if (entry.count() == 0) {
                continue;
            }
            StateNode from = entry.from();
            Optional<Misfit> objection = from != null
                    ? IgnoredPods.whyEvenIfBound(pods.pod.shape.spec(), settings)
                    : objections.computeIfAbsent(
                            pods.pod, pod -> IgnoredPods.whyIfPending(pod.shape, settings, claimsAsGiven));
            if (objection.isPresent()) {
                ignored.add(new PassResult.Unplaced(
                        entry, true, explains ? byPool(pool -> List.of(objection.get())) : Map.of()));
                continue;
            }
            admitted.add(queued.size() - 1);
            if (from != null) {
                if (!pods.isMoving()) {
                    moving.add(pods);
                }
                pods.addOrigin(existing.of(from), entry.count());
            }
        }
        return admitted;
    }

    /** A rule counts a placed pod only if it is active by then, so those of whole pods are from the start. */
    private void activateRules(IntArrayList admitted) {
        for (int i = 0; i < admitted.size(); i++) {
            queued.get(admitted.get(i)).pod.ownedReverseRules.forEach(this::activate);
        }
        for (int i = 0; i < admitted.size(); i++) {
            QueuedPods pods = queued.get(admitted.get(i));
            if (pods.attempts.isEmpty()) {
                addAttempt(pods, shapes.whole(pods.pod));
            }
        }
    }

    private void activate(TopologyRule rule) {
        rule.activate(number, existing, pools, moving);
    }

    private void addAttempt(QueuedPods pods, PodVariant variant) {
        List<TopologyConstraint> constraints = new ArrayList<>(variant.constraints);
        for (PodSelector selector : pods.pod.selectedBy) {
            for (TopologyRule rule : selector.rules) {
                if (rule.isReverse() && (rule.isActiveIn(number) || rule.countsBoundPods(existing))) {
                    constraints.add(new TopologyConstraint(rule, pods.pod, variant.strict()));
                }
            }
        }
        constraints.forEach(constraint -> activate(constraint.rule));
        pods.attempts.add(new PodAttempt(pods, variant, constraints, draws));
    }

    /** Tries the pod whole, and then with one thing less at a time. */
    private boolean place(QueuedPods pods, int position) {
        if (pods.failedAt == placed) {
            return false;
        }
        long drawsBefore = draws.made();
        for (int i = 0; i < pods.attempts.size(); i++) {
            PodAttempt attempt = pods.attempts.get(i);
            PodDestination place = findPlace(attempt, position);
            if (place != null) {
                record(pods.pod, place);
                return true;
            }
            if (i + 1 == pods.attempts.size()) {
                PodVariant next = shapes.relax(pods.pod, attempt.variant, pools.haveSoftTaints());
                if (next != null) {
                    addAttempt(pods, next);
                }
            }
        }
        // Unless chance had a part in it, the next pod of this shape would fail in the same way.
        pods.failedAt = draws.made() == drawsBefore ? placed : -1;
        return false;
    }

    private @Nullable PodDestination findPlace(PodAttempt attempt, int position) {
        attempt.prepare();
        ExistingNode node = existing.place(attempt, position);
        if (node != null) {
            return node;
        }
        ResourceNumbers.Requests requests = attempt.pod.requests;
        for (int i = 0; i < emptiestFirst.size(); i++) {
            OpenNodeClaim claim = emptiestFirst.get(i);
            if (claim.hasRoomFor(requests) && attempt.tryPlace(claim, position)) {
                moveBehindEmptier(i);
                return claim;
            }
        }
        return openNodeClaim(attempt, position);
    }

    /** As a stable sort would. */
    private void moveBehindEmptier(int from) {
        OpenNodeClaim claim = emptiestFirst.get(from);
        int at = from;
        for (; at + 1 < emptiestFirst.size() && emptiestFirst.get(at + 1).placed.size() < claim.placed.size(); at++) {
            emptiestFirst.set(at, emptiestFirst.get(at + 1));
        }
        emptiestFirst.set(at, claim);
    }

    private @Nullable OpenNodeClaim openNodeClaim(PodAttempt attempt, int position) {
        for (PoolTemplate pool : pools.ready()) {
            if (!PodRequirements.toleratesAll(attempt.variant.nodeRules.tolerations, pool.taints())
                    || pool.requirements.with(attempt.variant.nodeRules.requirements) == null) {
                continue;
            }
            long[] options = pool.options.clone();
            if (usageOf(pool).keepWithinLimits(options, pool.index).isPresent()) {
                continue;
            }
            OpenNodeClaim claim = new OpenNodeClaim(opened.size(), pool, options, settings.bestEffortMinValues());
            if (attempt.tryPlace(claim, position)) {
                usageOf(pool).reserve(claim.options, pool.index);
                opened.add(claim);
                int at = emptiestFirst.size();
                while (at > 0 && emptiestFirst.get(at - 1).placed.size() > 1) {
                    at--;
                }
                emptiestFirst.add(at, claim);
                return claim;
            }
        }
        return null;
    }

    private PoolUsage usageOf(PoolTemplate pool) {
        return usage.computeIfAbsent(pool, unused -> existing.usageOf(pool.pool));
    }

    private void record(KarpenterPod pod, PodDestination place) {
        placed++;
        for (PodSelector selector : pod.selectedBy) {
            for (TopologyRule rule : selector.rules) {
                if (!rule.isReverse() && rule.isActiveIn(number)) {
                    rule.record(place);
                }
            }
        }
        for (TopologyRule rule : pod.ownedReverseRules) {
            rule.record(place);
        }
    }

    private Map<String, List<Misfit>> explain(QueuedPods pods) {
        PodAttempt last = pods.attempts.get(pods.attempts.size() - 1);
        last.prepare();
        // Explaining must not use up the caller's random stream, or it would change what is launched.
        Draws own = new Draws(new SplittableRandom(0));
        return byPool(pool -> new PoolDiagnosis(pool, usageOf(pool), last, own)
                .misfits(opened.size(), settings.bestEffortMinValues()));
    }

    private Map<String, List<Misfit>> byPool(Function<PoolTemplate, List<Misfit>> reasonsOf) {
        Map<String, List<Misfit>> reasons = new LinkedHashMap<>();
        pools.ready().forEach(pool -> reasons.put(pool.pool.name(), reasonsOf.apply(pool)));
        pools.notReady().forEach(pool -> reasons.put(pool.name(), List.of(new Misfit.PoolNotReady())));
        return Collections.unmodifiableMap(reasons);
    }

    /** Gives each entry that occurs among the positions, with the number of times as its count. */
    private void tally(IntArrayList positions, BiConsumer<Integer, PodsToPlace> consumer) {
        int[] sorted = positions.toArray();
        Arrays.sort(sorted);
        int from = 0;
        for (int i = 1; i <= sorted.length; i++) {
            if (i == sorted.length || sorted[i] != sorted[from]) {
                consumer.accept(sorted[from], entries.get(sorted[from]).withCount(i - from));
                from = i;
            }
        }
    }
}
