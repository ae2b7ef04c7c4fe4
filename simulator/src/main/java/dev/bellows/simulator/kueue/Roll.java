package dev.bellows.simulator.kueue;

import dev.bellows.simulator.kueue.ClusterQueue.StopPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Moves tickets in and out of the lines and quotas of one setup, and notes which trees then need a cycle. */
final class Roll {
    final Forest forest;

    /** In the order in which they woke. */
    final List<QuotaTree> awake = new ArrayList<>();

    Roll(QueueSetup setup) {
        forest = new Forest(setup);
    }

    /** Puts a ticket in its queue's line, if it has an active one. */
    void enqueue(Ticket ticket) {
        Claim claim = ticket.entry.claim();
        if (forest.barrier(claim).isPresent()) {
            return;
        }
        QueueState queue = Objects.requireNonNull(forest.queueOf(claim));
        ticket.rejected = !forest.selects(queue, claim.pod().namespace());
        queue.line.add(ticket, queue, forest.flavors);
        queue.tree.workloads++;
        if (queue.line.head() == ticket) {
            wake(queue.tree);
        }
    }

    void dequeue(Ticket ticket) {
        if (ticket.bucket != null) {
            QueueState queue = ticket.bucket.queue;
            if (queue.line.head() == ticket) {
                wake(queue.tree);
            }
            queue.line.remove(ticket);
            queue.tree.workloads--;
        }
    }

    /** Counts an admitted ticket against its queue, whether or not there is quota for it. */
    void hold(Ticket ticket) {
        Admission admission = Objects.requireNonNull(ticket.admission);
        QueueState queue = forest.queue(admission.clusterQueue());
        if (queue == null) {
            return;
        }
        int[] pairs = new int[admission.flavors().size()];
        long[] amounts = new long[pairs.length];
        int i = 0;
        for (Map.Entry<String, String> flavor : admission.flavors().entrySet()) {
            pairs[i] = queue.tree.pair(flavor.getValue(), flavor.getKey());
            long amount = Demand.amount(ticket.entry.claim(), flavor.getKey(), ticket.count);
            amounts[i] = queue.node.accounts[pairs[i]].countable(amount);
            i++;
        }
        hold(ticket, queue, new Share(pairs, amounts));
    }

    void hold(Ticket ticket, QueueState queue, Share share) {
        Holder holder = new Holder(ticket, queue, share);
        ticket.holder = holder;
        queue.hold(holder);
        queue.tree.workloads++;
        if (ticket.evicted) {
            queue.tree.markLeaving(holder);
        }
    }

    /** Frees a ticket's quota, which unparks its tree. */
    void release(Ticket ticket) {
        Holder holder = ticket.holder;
        if (holder != null) {
            QuotaTree tree = holder.queue.tree;
            ticket.holder = null;
            holder.queue.release(holder);
            tree.workloads--;
            if (ticket.evicted) {
                tree.leaving.remove(holder);
            }
            unpark(tree);
        }
    }

    /** Notes that a ticket comes, goes or shrinks for a reason other than preemption, which may break a circle. */
    void disturb(Ticket ticket) {
        QueueState queue =
                ticket.holder != null ? ticket.holder.queue : ticket.bucket != null ? ticket.bucket.queue : null;
        if (queue != null && queue.tree.circles.reset()) {
            queue.tree.version++;
            unpark(queue.tree);
        }
    }

    /** Whether an admitted ticket's ClusterQueue or LocalQueue is being drained. */
    boolean drains(Ticket ticket) {
        return (ticket.holder != null && ticket.holder.queue.spec.stop() == StopPolicy.HOLD_AND_DRAIN)
                || forest.localStop(ticket.entry.claim()) == StopPolicy.HOLD_AND_DRAIN;
    }

    private void unpark(QuotaTree tree) {
        if (tree.unpark()) {
            wake(tree);
        }
    }

    void wake(QuotaTree tree) {
        if (!tree.awake) {
            tree.awake = true;
            awake.add(tree);
        }
    }
}
