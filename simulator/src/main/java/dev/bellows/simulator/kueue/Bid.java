package dev.bellows.simulator.kueue;

import dev.bellows.simulator.kueue.VictimSearch.Victim;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The flavors and victims that a head chooses at the start of a cycle. Making one changes nothing. */
final class Bid {
    /** How an amount can be had, best first. */
    enum Way {
        FIT,
        RECLAIM,
        PREEMPT,
        NO_VICTIMS,
        NO_FIT
    }

    /** A way, and how far up the tree the quota comes from. */
    private record Result(Way way, int level) {
        static final Result NO_FIT = new Result(Way.NO_FIT, 0);

        boolean beats(Result other, boolean levelFirst) {
            int byWay = way.compareTo(other.way);
            boolean feasible = way.compareTo(Way.NO_VICTIMS) < 0 && other.way.compareTo(Way.NO_VICTIMS) < 0;
            return (byWay == 0 || (levelFirst && feasible && level != other.level)) ? level < other.level : byWay < 0;
        }
    }

    /** A flavor with the result of its worst resource, and that of each. */
    private record Offer(Demand.Option option, Result worst, List<Result> results) {}

    final Ticket ticket;
    final QueueState queue;

    /** All that it asks for, once every group has a flavor. */
    final Share share;

    /** Whether some group has no flavor that fits or may preempt. */
    boolean noFit;

    boolean needsRoom;
    int level;
    List<Victim> victims = List.of();

    /** Where its next scans would start. */
    int @Nullable [] cursors;

    private final long version;
    private final int @Nullable [] startedAt;
    private final Demand demand;
    private final Offer[] chosen;
    private final boolean shortcuts;

    Bid(Ticket ticket, boolean shortcuts) {
        Bucket bucket = Objects.requireNonNull(ticket.bucket);
        this.ticket = ticket;
        this.shortcuts = shortcuts;
        queue = bucket.queue;
        demand = bucket.demand;
        version = queue.tree.version;
        startedAt = ticket.cursors;
        chosen = new Offer[demand.parts.size()];
        share = new Share(new int[demand.size], new long[demand.size]);
        noFit = !demand.uncovered.isEmpty();
        int filled = 0;
        for (int part = 0; part < chosen.length && !noFit; part++) {
            Offer offer = scan(part);
            if (offer == null) {
                noFit = true;
                cursors = null;
            } else {
                chosen[part] = offer;
                needsRoom |= offer.worst().way() != Way.FIT;
                Share own = offer.option().share();
                for (int i = 0; i < own.pairs.length; i++) {
                    level = Math.max(level, offer.results().get(i).level());
                    share.pairs[filled] = own.pairs[i];
                    share.amounts[filled++] = own.amounts[i];
                }
            }
        }
        if (needsRoom && !noFit) {
            victims = findVictims();
        }
    }

    /** Whether the head would make this same bid now. */
    boolean standsFor(Ticket head) {
        return head == ticket && version == queue.tree.version && Arrays.equals(startedAt, head.cursors);
    }

    boolean fails() {
        return noFit || (needsRoom && victims.isEmpty());
    }

    Map<String, String> flavors() {
        Map<String, String> flavors = new TreeMap<>();
        for (int part = 0; part < chosen.length; part++) {
            for (String resource : demand.parts.get(part).resources()) {
                flavors.put(resource, chosen[part].option().flavor());
            }
        }
        return Collections.unmodifiableMap(flavors);
    }

    private @Nullable Offer scan(int index) {
        Demand.Part part = demand.parts.get(index);
        ClusterQueue.Fungibility policy = queue.spec.fungibility();
        int from = ticket.cursors == null ? 0 : ticket.cursors[index];
        Offer best = null;
        for (Demand.Option option : part.options()) {
            Offer offer = option.position() < from ? null : offer(option);
            if (offer == null) {
                continue;
            }
            Way way = offer.worst().way();
            boolean goesOn = way == Way.NO_VICTIMS
                    || (way != Way.FIT && policy.nextWhenPreempting())
                    || (offer.worst().level() > 0 && policy.nextWhenBorrowing());
            if (!goesOn) {
                if (option.position() + 1 < part.flavors()) {
                    cursors = cursors == null ? new int[chosen.length] : cursors;
                    cursors[index] = option.position() + 1;
                }
                return offer;
            }
            if (best == null || offer.worst().beats(best.worst(), policy.prefersPreemption())) {
                best = offer;
            }
        }
        return best;
    }

    /** Null if some resource does not fit at all. */
    private @Nullable Offer offer(Demand.Option option) {
        Share asked = option.share();
        Result[] results = new Result[asked.pairs.length];
        int worst = 0;
        for (int i = 0; i < results.length; i++) {
            results[i] = result(asked.pairs[i], asked.amounts[i]);
            if (results[i].way() == Way.NO_FIT) {
                return null;
            }
            if (results[worst].beats(results[i], queue.spec.fungibility().prefersPreemption())) {
                worst = i;
            }
        }
        return new Offer(option, results[worst], Arrays.asList(results));
    }

    private Result result(int pair, long amount) {
        Account account = queue.node.accounts[pair];
        if (amount > account.most) {
            return Result.NO_FIT;
        }
        if (amount <= account.available()) {
            return new Result(Way.FIT, account.level(amount));
        }
        if (!Need.mayPreempt(queue, account, amount)) {
            return Result.NO_FIT;
        }
        if (hopeless(pair, amount)) {
            return new Result(Way.NO_VICTIMS, account.level(amount));
        }
        int[] pairs = {pair};
        List<Victim> found = VictimSearch.find(queue, ticket, new Share(pairs, new long[] {amount}), pairs);
        Way way = found.isEmpty() ? Way.NO_VICTIMS : Way.RECLAIM;
        for (Victim victim : found) {
            victim.holder().share.takeFrom(victim.holder().queue.node);
            way = victim.kind() == VictimSearch.Kind.OWN ? Way.PREEMPT : way;
        }
        Result result = new Result(way, account.level(amount));
        found.forEach(victim -> victim.holder().share.addTo(victim.holder().queue.node));
        return result;
    }

    private boolean hopeless(int pair, long amount) {
        return shortcuts && Need.hopeless(queue, pair, amount, ticket.priority, ticket.order);
    }

    private List<Victim> findVictims() {
        int[] needy = new int[demand.size];
        int[] pairs = new int[demand.size];
        long[] amounts = new long[demand.size];
        int needs = 0;
        int size = 0;
        for (int part = 0; part < chosen.length; part++) {
            Share own = chosen[part].option().share();
            for (int i = 0; i < own.pairs.length; i++) {
                Way way = chosen[part].results().get(i).way();
                if (way != Way.FIT) {
                    needy[needs++] = own.pairs[i];
                }
                if (own.amounts[i] > 0 && i != demand.parts.get(part).pods()) {
                    if (way == Way.NO_VICTIMS && hopeless(own.pairs[i], own.amounts[i])) {
                        return List.of();
                    }
                    pairs[size] = own.pairs[i];
                    amounts[size++] = own.amounts[i];
                }
            }
        }
        Share wanted = new Share(Arrays.copyOf(pairs, size), Arrays.copyOf(amounts, size));
        return VictimSearch.find(queue, ticket, wanted, Arrays.copyOf(needy, needs));
    }
}
