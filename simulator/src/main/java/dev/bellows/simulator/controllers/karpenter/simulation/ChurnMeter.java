package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.cost.Bill;
import dev.bellows.simulator.engine.cost.NodePrice;
import dev.bellows.simulator.engine.gauge.Gauge;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.engine.gauge.WaitHistogram;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.history.NodePoolHistory;
import dev.bellows.simulator.history.NodePurchase;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.settings.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Counts what each NodePool launches, removes and evicts, and reports the changes. */
final class ChurnMeter {
    private record Life(NodePurchase purchase, long from, long to, NodePrice price) {}

    private static final class Account {
        final List<Life> lives = new ArrayList<>();
        final Map<NodePurchase, Long> launched = new HashMap<>();
        final Map<Change.Reason, Long> removed = new EnumMap<>(Change.Reason.class);
        final WaitHistogram lifetimes = new WaitHistogram();
        final Map<Ref, Long> evictions = new LinkedHashMap<>();
    }

    private final ControlPlane plane;
    private final Map<CloudNodePool, Account> accounts = new HashMap<>();

    ChurnMeter(ControlPlane plane) {
        this.plane = plane;
    }

    private Account account(CloudNodePool pool) {
        return accounts.computeIfAbsent(pool, unused -> new Account());
    }

    /** Reports new NodeClaims, those that are alike as one change. */
    void created(List<LiveNodeClaim> claims, Change.Reason reason, String detail) {
        Map<CloudNodePool, Map<NodePurchase, Integer>> alike = new LinkedHashMap<>();
        claims.forEach(claim -> alike.computeIfAbsent(claim.pool, unused -> new LinkedHashMap<>())
                .merge(claim.key().purchase(), 1, Integer::sum));
        alike.forEach((pool, counts) ->
                counts.forEach((purchase, count) -> report(pool, count, reason, detail, Optional.of(purchase))));
    }

    void refused(CloudNodePool pool, int claims) {
        report(
                pool,
                0,
                Change.Reason.REFUSED,
                "no capacity for " + claims + (claims == 1 ? " NodeClaim" : " NodeClaims")
                        + "; what ran out is not tried for "
                        + Durations.format(Duration.ofSeconds(PoolOfferings.MEMORY_SECONDS)),
                Optional.empty());
    }

    void evicted(CloudNodePool pool, Ref workload) {
        account(pool).evictions.merge(workload, 1L, Long::sum);
    }

    /** A NodeClaim is gone. One that never became a node is not billed, and has no life. */
    void removed(LiveNodeClaim claim, LiveNodeClaim.Removal removal) {
        report(
                claim.pool,
                -1,
                removal.reason(),
                removal.detail(),
                Optional.of(claim.key().purchase()));
        if (claim.node != null) {
            Account account = account(claim.pool);
            account.removed.merge(removal.reason(), 1L, Long::sum);
            account.lifetimes.add(Math.max(
                    0,
                    plane.now() - plane.clock().secondOf(claim.claim().times().created())));
            endLife(claim, plane.now());
        }
    }

    private void endLife(LiveNodeClaim claim, long second) {
        Account account = account(claim.pool);
        NodePurchase purchase = claim.key().purchase();
        account.lives.add(new Life(purchase, claim.launchedAt, second, claim.price));
        account.launched.merge(purchase, claim.ofInput ? 0L : 1L, Long::sum);
    }

    private void report(
            CloudNodePool pool, int delta, Change.Reason reason, String detail, Optional<NodePurchase> purchase) {
        Change change = new Change(plane.now(), pool.name(), delta, reason, detail, Optional.empty(), purchase);
        plane.notifyObservers(observer -> observer.resized(change));
    }

    /** Ends the run, with the NodeClaims that are left. */
    List<NodePoolHistory> close(Collection<CloudNodePool> pools, Collection<LiveNodeClaim> left, SeriesSteps steps) {
        left.stream().filter(claim -> claim.launchedAt != Clock.NEVER).forEach(claim -> endLife(claim, steps.end()));
        return pools.stream()
                .map(pool -> history(pool.name(), account(pool), steps))
                .toList();
    }

    private static NodePoolHistory history(String name, Account account, SeriesSteps steps) {
        Map<NodePurchase, List<Life>> byPurchase = account.lives.stream()
                .collect(Collectors.groupingBy(Life::purchase, LinkedHashMap::new, Collectors.toList()));
        WaitHistogram lifetimes = account.lifetimes;
        return new NodePoolHistory(
                name,
                account.lives.size(),
                account.launched.values().stream().mapToLong(Long::longValue).sum(),
                account.removed,
                lifetimes.count() == 0
                        ? Optional.empty()
                        : Optional.of(new NodePoolHistory.Lifetimes(
                                lifetimes.percentile(0),
                                lifetimes.percentile(50),
                                lifetimes.mean(),
                                lifetimes.percentile(100))),
                account.evictions.entrySet().stream()
                        .map(entry -> new NodePoolHistory.WorkloadEvictions(entry.getKey(), entry.getValue()))
                        .sorted(Comparator.comparingLong(one -> -one.pods()))
                        .toList(),
                byPurchase.entrySet().stream()
                        .map(entry -> machines(
                                entry.getKey(),
                                account.launched.getOrDefault(entry.getKey(), 0L),
                                entry.getValue(),
                                steps))
                        .sorted(Comparator.comparingDouble(one -> -one.nodeHours()))
                        .toList());
    }

    private static NodePoolHistory.Machines machines(
            NodePurchase purchase, long launched, List<Life> lives, SeriesSteps steps) {
        Bill bill = new Bill();
        Map<Long, Integer> changes = new TreeMap<>();
        for (Life life : lives) {
            bill.addSeconds(life.price().mean(life.from(), life.to()), life.to() - life.from());
            changes.merge(life.from(), 1, Integer::sum);
            changes.merge(life.to(), -1, Integer::sum);
        }
        Gauge nodes = new Gauge(steps);
        changes.forEach(nodes::add);
        nodes.close();
        return new NodePoolHistory.Machines(
                purchase,
                launched,
                nodes.total() / Clock.SECONDS_PER_HOUR,
                (int) nodes.peak(),
                bill.total(),
                nodes.curve());
    }
}
