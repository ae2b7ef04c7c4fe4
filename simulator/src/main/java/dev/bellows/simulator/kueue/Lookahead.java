package dev.bellows.simulator.kueue;

import dev.bellows.simulator.kueue.ClusterQueue.Victims;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Skips the cycles in which every head is sure to fail. Each finish unparks a whole cohort's backlog, and Kueue then
 * parks it again one head a cycle; nearly all cycles are of that kind. Skipping them changes no result.
 */
final class Lookahead {
    private static final int NEVER = Integer.MAX_VALUE;

    /** Up to this many buckets, a proof saves nothing. */
    private static final int SHORT_LINE = 2;

    /** What is known of a head's turn. */
    enum Prospect {
        OPEN,
        FAILS,
        /** It fails, but may first use up some cycles on the flavors of another resource group. */
        FAILS_SLOWLY
    }

    /** The cycles that can be skipped, as far as the queues seen so far go. */
    private int cycles = NEVER;

    private boolean slow;

    private Lookahead() {}

    /** Parks as the skipped cycles would have, and says whether a cycle is left that could do something. */
    static boolean skip(QuotaTree tree) {
        Lookahead ahead = new Lookahead();
        for (QueueState queue : tree.queues) {
            Ticket head = queue.line.head();
            if (head != null) {
                ahead.look(queue, head);
                if (ahead.cycles == 0 || (ahead.slow && ahead.cycles != NEVER)) {
                    return true;
                }
            }
        }
        for (QueueState queue : tree.queues) {
            pass(queue, ahead.cycles);
        }
        return ahead.cycles != NEVER;
    }

    private static void pass(QueueState queue, int cycles) {
        Line line = queue.line;
        Ticket head = line.head();
        if (head == null) {
            return;
        }
        if (queue.spec.strict()) {
            line.setCursors(head, null);
        } else if (cycles == NEVER) {
            line.parkAll();
        } else {
            for (int i = 0; i < cycles && head != null; i++) {
                line.park(head);
                head = line.head();
            }
        }
        line.lastHead = null;
    }

    private void look(QueueState queue, Ticket head) {
        Line line = queue.line;
        if (line.proof != null && line.proof.holds(queue)) {
            slow |= line.proof.slow;
            return;
        }
        Bucket leading = Objects.requireNonNull(head.bucket);
        if (!fails(leading, 0) || queue.spec.strict()) {
            return;
        }
        int turn = 1;
        for (int i = line.firstUnparked(); i < line.buckets.size(); i++) {
            Bucket bucket = line.buckets.get(i);
            if (bucket != leading && !line.parked(bucket) && (turn >= cycles || !fails(bucket, turn++))) {
                return;
            }
        }
        if (turn > SHORT_LINE) {
            prove(line);
        }
    }

    private boolean fails(Bucket bucket, int turn) {
        Prospect prospect = prospect(bucket, null);
        slow |= prospect == Prospect.FAILS_SLOWLY;
        if (prospect == Prospect.OPEN) {
            cycles = turn;
        }
        return prospect != Prospect.OPEN;
    }

    private static void prove(Line line) {
        Proof proof = new Proof();
        for (Bucket bucket : line.buckets) {
            Prospect prospect = prospect(bucket, proof);
            if (prospect == Prospect.OPEN) {
                return;
            }
            proof.slow |= prospect == Prospect.FAILS_SLOWLY;
        }
        line.proof = proof;
    }

    /** Judges a bucket by its oldest ticket, which may preempt the most, and adds the grounds to a proof. */
    static Prospect prospect(Bucket bucket, @Nullable Proof proof) {
        if (bucket.first.rejected) {
            return Prospect.OPEN;
        }
        if (!bucket.demand.uncovered.isEmpty()) {
            return Prospect.FAILS;
        }
        List<Demand.Part> parts = bucket.demand.parts;
        int choices = 0;
        Demand.Part failing = null;
        for (int i = 0; i < parts.size(); i++) {
            Demand.Part part = parts.get(i);
            choices += part.flavors() > 1 ? 1 : 0;
            if ((failing == null || part.flavors() > failing.flavors()) && hopeless(bucket, part, null)) {
                failing = part;
            }
        }
        if (failing == null) {
            return Prospect.OPEN;
        }
        if (proof != null) {
            hopeless(bucket, failing, proof);
        }
        return choices > (failing.flavors() > 1 ? 1 : 0) ? Prospect.FAILS_SLOWLY : Prospect.FAILS;
    }

    private static boolean hopeless(Bucket bucket, Demand.Part part, @Nullable Proof proof) {
        QueueState queue = bucket.queue;
        Ticket ticket = bucket.first;
        // The final victim search leaves out pods, so it can succeed however short they are.
        int ignored = queue.within == Victims.NEVER && queue.reclaim == Victims.NEVER ? -1 : part.pods();
        for (int option = 0; option < part.options().size(); option++) {
            Share share = part.options().get(option).share();
            int i = 0;
            while (i < share.pairs.length
                    && (i == ignored
                            || !Need.hopeless(
                                    queue, share.pairs[i], share.amounts[i], ticket.priority, ticket.order))) {
                i++;
            }
            if (i == share.pairs.length) {
                return false;
            }
            if (proof != null) {
                long age = queue.within == Victims.LOWER_OR_NEWER_EQUAL_PRIORITY ? ticket.order : 0;
                proof.add(new Need(share.pairs[i], share.amounts[i], ticket.priority, age));
            }
        }
        return true;
    }
}
