package dev.bellows.simulator.kueue;

import dev.bellows.simulator.kueue.ClusterQueue.Victims;
import dev.bellows.simulator.kueue.VictimSearch.Victim;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** One scheduling cycle in one tree: every queue's head bids, and the bids are settled in order. */
final class Cycle {
    private static final Comparator<Bid> ORDER =
            (a, b) -> a.level != b.level ? Integer.compare(a.level, b.level) : Line.ORDER.compare(a.ticket, b.ticket);

    private record Reservation(QuotaNode node, Share share) {}

    /** The bids to admit, in order. */
    final List<Bid> winners = new ArrayList<>();

    final List<Preemption> preemptions = new ArrayList<>();
    boolean circling;

    /** Whether a line is shorter or a preemptor has been stopped, so that the next cycle differs. */
    boolean moved;

    /** The heads' cursors afterwards, which is all that can differ between cycles in which nothing moves. */
    final List<Long> cursors = new ArrayList<>();

    /** Whether any head's cursors differ from before. */
    boolean scanned;

    private final QuotaTree tree;
    private final boolean shortcuts;
    private final List<Reservation> reserved = new ArrayList<>();
    private final List<Holder> doomed = new ArrayList<>();
    private final List<Bid> preemptors = new ArrayList<>();

    /** Runs the cycle, marking victims as evicted. Usage is left as it was; the caller admits the winners. */
    Cycle(QuotaTree tree, boolean shortcuts) {
        this.tree = tree;
        this.shortcuts = shortcuts;
        List<Bid> bids = new ArrayList<>();
        for (QueueState queue : tree.queues) {
            collect(queue, bids);
        }
        Bid last = null;
        for (Bid bid : bids) {
            last = !bid.fails() && (last == null || ORDER.compare(bid, last) > 0) ? bid : last;
        }
        List<Bid> contenders = new ArrayList<>();
        for (Bid bid : bids) {
            // What a failing head reserves matters only to the heads after it.
            if (last != null && !bid.noFit && ORDER.compare(bid, last) <= 0) {
                contenders.add(bid);
            }
        }
        contenders.sort(ORDER);
        contenders.forEach(this::settle);
        reserved.forEach(reservation -> reservation.share().takeFrom(reservation.node()));
        doomed.forEach(holder -> holder.doomed = false);
        bids.forEach(this::putBack);
    }

    private void collect(QueueState queue, List<Bid> bids) {
        Line line = queue.line;
        Ticket head = line.head();
        if (head != null && head != line.lastHead && head.seenChanges != queue.changes) {
            line.setCursors(head, null);
        }
        line.lastHead = head;
        if (head == null) {
            return;
        }
        head.seenChanges = queue.changes;
        if (head.rejected) {
            line.remove(head);
            moved = true;
        } else if (shortcuts && line.bid != null && line.bid.standsFor(head)) {
            bids.add(line.bid);
        } else if (shortcuts
                && queue.reclaim == Victims.ANY
                && head.cursors == null
                && Lookahead.prospect(Objects.requireNonNull(head.bucket), null) == Lookahead.Prospect.FAILS) {
            // It would reserve nothing, so its flavors are of no interest.
            fail(queue, head);
        } else {
            line.bid = new Bid(head, shortcuts);
            bids.add(line.bid);
        }
    }

    private void fail(QueueState queue, Ticket head) {
        if (!queue.spec.strict()) {
            queue.line.park(head);
            moved = true;
        }
    }

    private void settle(Bid bid) {
        if (bid.fails()) {
            if (bid.queue.reclaim != Victims.ANY) {
                reserve(bid.queue.node, guarded(bid));
            }
        } else if (stillFits(bid)) {
            if (!bid.needsRoom) {
                winners.add(bid);
            } else if (!evict(bid)) {
                return;
            }
            reserve(bid.queue.node, bid.share);
        }
    }

    /** What a head without victims keeps from later heads, since it could not be sure to get it back. */
    private static Share guarded(Bid bid) {
        long[] amounts = bid.share.amounts.clone();
        for (int i = 0; i < amounts.length; i++) {
            Account account = bid.queue.node.accounts[bid.share.pairs[i]];
            long room = (bid.level == 0 ? account.nominal : account.ceiling()) - account.used;
            amounts[i] = account.countable(Math.max(0, Math.min(amounts[i], room)));
        }
        return new Share(bid.share.pairs, amounts);
    }

    private void reserve(QuotaNode node, Share share) {
        share.addTo(node);
        reserved.add(new Reservation(node, share));
    }

    private boolean stillFits(Bid bid) {
        if (doomed.isEmpty() && bid.victims.isEmpty()) {
            return bid.share.fits(bid.queue.node);
        }
        for (Victim victim : bid.victims) {
            if (victim.holder().doomed) {
                return false;
            }
        }
        List<Holder> gone = new ArrayList<>(doomed);
        bid.victims.forEach(victim -> gone.add(victim.holder()));
        gone.forEach(holder -> holder.share.takeFrom(holder.queue.node));
        boolean fits = bid.share.fits(bid.queue.node);
        gone.forEach(holder -> holder.share.addTo(holder.queue.node));
        return fits;
    }

    /** False if the evictions are withheld. */
    private boolean evict(Bid bid) {
        preemptors.add(bid);
        List<Holder> fresh = new ArrayList<>();
        for (Victim victim : bid.victims) {
            if (!victim.holder().ticket.evicted) {
                fresh.add(victim.holder());
            }
        }
        if (!fresh.isEmpty() && !tree.circles.allow(bid, fresh)) {
            tree.version++;
            circling = true;
            moved = true;
            return false;
        }
        for (Victim victim : bid.victims) {
            Holder holder = victim.holder();
            holder.doomed = true;
            doomed.add(holder);
            if (!holder.ticket.evicted) {
                holder.ticket.evicted = true;
                tree.markLeaving(holder);
                preemptions.add(new Preemption(holder.ticket.entry, bid.ticket.entry, victim.reason()));
            }
        }
        if (!bid.queue.spec.strict()) {
            bid.queue.line.sticky = bid.ticket;
        }
        return true;
    }

    private void putBack(Bid bid) {
        int[] next = bid.cursors == null || preemptors.contains(bid) ? null : bid.cursors;
        scanned |= !Arrays.equals(next, bid.ticket.cursors);
        bid.queue.line.setCursors(bid.ticket, next);
        if (next != null) {
            cursors.add(bid.ticket.order);
            for (long cursor : next) {
                cursors.add(cursor);
            }
        } else if (bid.fails()) {
            fail(bid.queue, bid.ticket);
        }
    }
}
