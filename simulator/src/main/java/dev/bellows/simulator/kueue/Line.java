package dev.bellows.simulator.kueue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The pending workloads of a ClusterQueue. Parking or unparking them all takes one step. */
final class Line {
    /** Highest priority first, and then the oldest. */
    static final Comparator<Ticket> ORDER = (a, b) ->
            a.priority != b.priority ? Integer.compare(b.priority, a.priority) : Long.compare(a.order, b.order);

    private static final Comparator<Bucket> BY_FIRST = (a, b) -> ORDER.compare(a.first, b.first);

    private static final int REMEMBERED = 256;

    /** In the order of their first tickets. */
    final List<Bucket> buckets = new ArrayList<>();

    /** The one that preempted last, which goes first so that no other takes the room that it made. */
    @Nullable
    Ticket sticky;

    /** The head of the previous cycle. */
    @Nullable
    Ticket lastHead;

    /** The latest bid of a head, which stands until the tree changes. */
    @Nullable
    Bid bid;

    /** What {@link Lookahead} knows of this line, until a bucket joins or gets an older first ticket. */
    @Nullable
    Proof proof;

    private final Map<Bucket.Key, Bucket> byKey = new HashMap<>();

    /** Outlives the buckets, which in a queue that keeps up are made and emptied for every workload. */
    private final Map<Bucket.Key, Demand> demands = new HashMap<>();

    /** The tickets that have cursors. */
    private final List<Ticket> scanning = new ArrayList<>();

    private long round;
    private long joined;

    /** The buckets with a lower serial are parked. */
    private long parkedBelow;

    /** The buckets before this index are parked. */
    private int next;

    void add(Ticket ticket, QueueState queue, Map<String, Flavor> flavors) {
        Claim claim = ticket.entry.claim();
        Bucket.Key key = Bucket.Key.of(claim);
        Bucket bucket = byKey.get(key);
        if (bucket == null) {
            bucket = new Bucket(key, queue, demand(key, claim, queue, flavors), ticket);
            bucket.serial = joined++;
            byKey.put(key, bucket);
            insert(bucket);
            proof = null;
        } else if (ticket.order < bucket.first.order) {
            extract(bucket);
            bucket.first = ticket;
            insert(bucket);
            proof = null;
        }
        bucket.tickets.add(ticket);
        ticket.bucket = bucket;
    }

    private Demand demand(Bucket.Key key, Claim claim, QueueState queue, Map<String, Flavor> flavors) {
        if (demands.size() > REMEMBERED) {
            demands.clear();
        }
        return demands.computeIfAbsent(key, unused -> new Demand(claim, queue, flavors));
    }

    void remove(Ticket ticket) {
        Bucket bucket = Objects.requireNonNull(ticket.bucket);
        setCursors(ticket, null);
        ticket.bucket = null;
        bucket.tickets.remove(ticket);
        if (ticket == sticky) {
            sticky = null;
        }
        if (ticket == bucket.first) {
            extract(bucket);
            if (bucket.tickets.isEmpty()) {
                byKey.remove(bucket.key);
            } else {
                bucket.first = bucket.tickets.first();
                proof = bucket.first.rejected ? null : proof;
                insert(bucket);
            }
        }
    }

    private void insert(Bucket bucket) {
        int at = -Collections.binarySearch(buckets, bucket, BY_FIRST) - 1;
        buckets.add(at, bucket);
        next = Math.min(next, at);
    }

    private void extract(Bucket bucket) {
        int at = Collections.binarySearch(buckets, bucket, BY_FIRST);
        buckets.remove(at);
        next = Math.min(next, at);
    }

    @Nullable
    Ticket head() {
        if (sticky != null && !parked(Objects.requireNonNull(sticky.bucket))) {
            return sticky;
        }
        int at = firstUnparked();
        return at < buckets.size() ? buckets.get(at).first : null;
    }

    int firstUnparked() {
        while (next < buckets.size() && parked(buckets.get(next))) {
            next++;
        }
        return next;
    }

    boolean parked(Bucket bucket) {
        return bucket.parkedIn == round || bucket.serial < parkedBelow;
    }

    void park(Ticket head) {
        Objects.requireNonNull(head.bucket).parkedIn = round;
        setCursors(head, null);
    }

    /** As if each bucket had had its turn in vain. */
    void parkAll() {
        parkedBelow = joined;
        next = buckets.size();
        lastHead = null;
    }

    /** Says whether anything waits. */
    boolean unpark() {
        round++;
        parkedBelow = 0;
        next = 0;
        return !buckets.isEmpty();
    }

    void resetCursors() {
        while (!scanning.isEmpty()) {
            scanning.remove(scanning.size() - 1).cursors = null;
        }
    }

    void setCursors(Ticket ticket, int @Nullable [] cursors) {
        if (ticket.cursors == null && cursors != null) {
            scanning.add(ticket);
        } else if (ticket.cursors != null && cursors == null) {
            scanning.remove(ticket);
        }
        ticket.cursors = cursors;
    }
}
