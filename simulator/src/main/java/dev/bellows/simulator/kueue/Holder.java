package dev.bellows.simulator.kueue;

import java.util.Comparator;

/** An admitted workload and the quota that it holds. */
final class Holder {
    /** Lowest priority first, and then the latest admitted. */
    static final Comparator<Holder> VICTIM_ORDER =
            (a, b) -> a.priority != b.priority ? Integer.compare(a.priority, b.priority) : Long.compare(b.turn, a.turn);

    final Ticket ticket;
    final QueueState queue;
    final Share share;
    final int priority;
    final long order;
    private final long turn;

    /** Whether a head of the running cycle has it as a victim. */
    boolean doomed;

    Holder(Ticket ticket, QueueState queue, Share share) {
        this.ticket = ticket;
        this.queue = queue;
        this.share = share;
        priority = ticket.priority;
        order = ticket.order;
        turn = ticket.turn;
    }
}
