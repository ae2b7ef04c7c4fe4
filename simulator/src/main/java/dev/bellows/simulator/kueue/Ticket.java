package dev.bellows.simulator.kueue;

import org.jspecify.annotations.Nullable;

/** Where an entry stands. */
final class Ticket {
    final Entry entry;
    final int priority;
    final long order;

    /** While it is pending in an active queue. */
    @Nullable
    Bucket bucket;

    /** Whether its queue's selector rejects its namespace. */
    boolean rejected;

    /** For each of its resource groups, the flavor at which the next scan starts; null for the first of each. */
    int @Nullable [] cursors;

    /** Its queue's count of changes when it was last the head. */
    long seenChanges;

    /** While it is admitted. */
    @Nullable
    Admission admission;

    /** While it is admitted, unless its queue has been deleted. */
    @Nullable
    Holder holder;

    /** The pods that it holds quota for. */
    int count;

    /** Higher for a later admission. */
    long turn;

    boolean evicted;

    Ticket(Entry entry) {
        this.entry = entry;
        priority = entry.claim().priority();
        order = entry.order();
    }
}
