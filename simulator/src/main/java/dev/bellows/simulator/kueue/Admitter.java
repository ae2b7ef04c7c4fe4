package dev.bellows.simulator.kueue;

import dev.bellows.simulator.decision.Hold;
import dev.bellows.simulator.model.PodShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Kueue's scheduler: which workloads get quota, on which flavors, and at whose cost. */
public final class Admitter {
    /** Heads that only go round their flavors are given up on after this many cycles, if they have not repeated. */
    private static final int MOST_IDLE_CYCLES = 256;

    private final boolean shortcuts;
    private final Map<Entry, Ticket> tickets = new LinkedHashMap<>();
    private final IdentityHashMap<PodShape, Map<Map<String, String>, PodShape>> placings = new IdentityHashMap<>();
    private final Map<PodShape, PodShape> placed = new HashMap<>();
    private Roll roll;
    private long turns;

    public Admitter(QueueSetup setup) {
        this(setup, true);
    }

    /** Without shortcuts every cycle and every victim search is run, for tests to compare with. */
    Admitter(QueueSetup setup, boolean shortcuts) {
        this.shortcuts = shortcuts;
        roll = new Roll(setup);
    }

    /** For each ClusterQueue that admits nothing, a sentence with the cause and the fix. */
    public static List<String> inactive(QueueSetup setup) {
        return new Forest(setup)
                .queues().stream().flatMap(queue -> queue.inactive.stream()).toList();
    }

    /** Empty if the claim's LocalQueue or ClusterQueue is missing. */
    public Optional<String> clusterQueueOf(Claim claim) {
        return Optional.ofNullable(roll.forest.queueOf(claim)).map(queue -> queue.spec.name());
    }

    /** Adds a pending entry. */
    public void submit(Entry entry) {
        Ticket ticket = register(entry);
        roll.enqueue(ticket);
        roll.disturb(ticket);
    }

    /**
     * Adds an entry that is already admitted, whatever the quota; call it for the oldest admission first. A resource
     * without a flavor gets that of its group, or else the first eligible one. If the entry's queue is missing it is
     * not added, and the answer is false.
     */
    public boolean restore(Entry entry, Map<String, String> flavors) {
        QueueState queue = roll.forest.queueOf(entry.claim());
        if (queue == null) {
            return false;
        }
        Map<String, String> all = new TreeMap<>(flavors);
        for (Demand.Part part : new Demand(entry.claim(), queue, roll.forest.flavors).parts) {
            String flavor = part.resources().stream()
                    .filter(flavors::containsKey)
                    .map(flavors::get)
                    .findFirst()
                    .or(() -> part.options().stream().map(Demand.Option::flavor).findFirst())
                    .orElse(part.group().flavors().get(0).flavor());
            part.resources().forEach(resource -> all.putIfAbsent(resource, flavor));
        }
        Ticket ticket = register(entry);
        admit(ticket, queue, Collections.unmodifiableMap(all));
        roll.hold(ticket);
        roll.disturb(ticket);
        if (queue.tree.queues.stream().anyMatch(other -> other.line.head() != null)) {
            roll.wake(queue.tree);
        }
        return true;
    }

    private Ticket register(Entry entry) {
        Ticket ticket = new Ticket(entry);
        if (tickets.putIfAbsent(entry, ticket) != null) {
            throw new IllegalArgumentException(entry + " has been added already");
        }
        return ticket;
    }

    private Admission admit(Ticket ticket, QueueState queue, Map<String, String> flavors) {
        Admission admission = new Admission(ticket.entry, queue.spec.name(), flavors);
        ticket.admission = admission;
        ticket.count = ticket.entry.claim().count();
        ticket.turn = turns++;
        return admission;
    }

    /** An evicted entry's pods have gone: frees its quota and puts it back in line. Ignores one that holds none. */
    public void requeue(Entry entry) {
        Ticket ticket = tickets.get(entry);
        if (ticket != null && ticket.admission != null) {
            roll.release(ticket);
            ticket.admission = null;
            ticket.evicted = false;
            roll.enqueue(ticket);
        }
    }

    /** Forgets an entry that has finished or been deleted, pending or admitted. Ignores an unknown one. */
    public void remove(Entry entry) {
        Ticket ticket = tickets.remove(entry);
        if (ticket != null) {
            roll.disturb(ticket);
            roll.dequeue(ticket);
            roll.release(ticket);
        }
    }

    /** An admitted entry holds quota for only this many pods, until it is requeued. */
    public void shrink(Entry entry, int count) {
        Ticket ticket = tickets.get(entry);
        if (ticket != null && ticket.admission != null && count < ticket.count) {
            roll.disturb(ticket);
            roll.release(ticket);
            ticket.count = Math.max(0, count);
            roll.hold(ticket);
        }
    }

    /**
     * Changes the objects. Admitted entries keep their queue and flavors even above the new quota, and pending ones are
     * unparked. Returns those that {@code HoldAndDrain} evicts, which hold quota until they are requeued.
     */
    public List<Entry> reconfigure(QueueSetup setup) {
        Set<Ticket> sticky = new HashSet<>();
        roll.forest
                .queues()
                .forEach(queue -> Optional.ofNullable(queue.line.sticky).ifPresent(sticky::add));
        roll = new Roll(setup);
        placings.clear();
        List<Entry> drained = new ArrayList<>();
        for (Ticket ticket : tickets.values()) {
            ticket.bucket = null;
            ticket.holder = null;
            ticket.cursors = null;
            if (ticket.admission == null) {
                roll.enqueue(ticket);
                Bucket bucket = ticket.bucket;
                if (bucket != null && sticky.contains(ticket) && !ticket.rejected && !bucket.queue.spec.strict()) {
                    bucket.queue.line.sticky = ticket;
                }
                continue;
            }
            roll.hold(ticket);
            if (!ticket.evicted && roll.drains(ticket)) {
                ticket.evicted = true;
                Optional.ofNullable(ticket.holder).ifPresent(holder -> holder.queue.tree.markLeaving(holder));
                drained.add(ticket.entry);
            }
        }
        return drained;
    }

    /** False when {@link #run} would do nothing and change nothing. */
    public boolean hasWork() {
        return !roll.awake.isEmpty();
    }

    /** Runs cycles until nothing more can happen before a victim is requeued. */
    public Outcome run() {
        return cycle(false);
    }

    /**
     * Runs cycles until rest, requeueing each victim before the next cycle. An entry can be admitted and preempted
     * several times on the way; {@link #admission} says where it ends.
     */
    public Outcome settle() {
        for (Ticket ticket : tickets.values()) {
            if (ticket.evicted) {
                requeue(ticket.entry);
            }
        }
        return cycle(true);
    }

    private Outcome cycle(boolean requeues) {
        if (!hasWork()) {
            return Outcome.NOTHING;
        }
        List<Admission> admissions = new ArrayList<>();
        List<Preemption> preemptions = new ArrayList<>();
        Set<String> circling = new TreeSet<>();
        // A victim whose LocalQueue now leads elsewhere wakes another tree, so the list can grow.
        for (int i = 0; i < roll.awake.size(); i++) {
            QuotaTree tree = roll.awake.get(i);
            Set<List<Long>> idle = new HashSet<>();
            while (!shortcuts || Lookahead.skip(tree)) {
                Cycle cycle = new Cycle(tree, shortcuts);
                for (Bid bid : cycle.winners) {
                    roll.dequeue(bid.ticket);
                    admissions.add(admit(bid.ticket, bid.queue, bid.flavors()));
                    roll.hold(bid.ticket, bid.queue, bid.share);
                }
                preemptions.addAll(cycle.preemptions);
                if (requeues) {
                    cycle.preemptions.forEach(preemption -> requeue(preemption.victim()));
                }
                if (cycle.circling) {
                    circling.addAll(tree.circles.queues());
                }
                if (cycle.moved || !cycle.winners.isEmpty() || !cycle.preemptions.isEmpty()) {
                    idle.clear();
                } else if (!cycle.scanned || !idle.add(cycle.cursors) || idle.size() > MOST_IDLE_CYCLES) {
                    break;
                }
            }
            tree.rest();
        }
        roll.awake.clear();
        return new Outcome(admissions, preemptions, List.copyOf(circling));
    }

    /** The quota that an entry holds now, as a victim does until it is requeued. */
    public Optional<Admission> admission(Entry entry) {
        return Optional.ofNullable(tickets.get(entry)).map(ticket -> ticket.admission);
    }

    /** Why a pending entry waits: at least one reason, and none for any other entry. */
    public List<Hold> explain(Entry entry) {
        Ticket ticket = tickets.get(entry);
        return ticket == null || ticket.admission != null ? List.of() : Explainer.explain(ticket, roll.forest);
    }

    /** In millicores for cpu, and otherwise in whole units. */
    public long usage(String clusterQueue, String flavor, String resource) {
        QueueState queue = roll.forest.queue(clusterQueue);
        return queue == null ? 0 : queue.tree.usage(queue.node, flavor, resource);
    }

    /** The usage of each quota that the queue lists: by group, then flavor, then resource. Empty for no such queue. */
    public long[] usage(String clusterQueue) {
        QueueState queue = roll.forest.queue(clusterQueue);
        return queue == null ? new long[0] : queue.usage();
    }

    /** The pod with its flavors' node labels and tolerations. Equal results are one instance. */
    public PodShape place(PodShape pod, Map<String, String> flavors) {
        return placings.computeIfAbsent(pod, unused -> new HashMap<>()).computeIfAbsent(Map.copyOf(flavors), unused -> {
            List<Flavor> used = new TreeMap<>(flavors)
                    .values().stream()
                            .distinct()
                            .map(roll.forest.flavors::get)
                            .filter(Objects::nonNull)
                            .toList();
            return placed.computeIfAbsent(FlavorRules.place(pod, used), result -> result);
        });
    }

    /** Whether the counts that are kept up step by step equal a recount. */
    boolean addsUp() {
        return roll.forest.trees.stream().allMatch(QuotaTree::addsUp);
    }
}
