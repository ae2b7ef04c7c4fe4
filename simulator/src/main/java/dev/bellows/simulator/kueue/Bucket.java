package dev.bellows.simulator.kueue;

import dev.bellows.simulator.model.Containers;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Toleration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The pending workloads of one queue that are alike to Kueue, which parks them together. Never empty in a line. */
final class Bucket {
    /** What makes workloads alike. */
    record Key(
            int priority,
            int count,
            Resources requests,
            Containers containers,
            Map<String, String> nodeSelector,
            NodeAffinity affinity,
            List<Toleration> tolerations) {
        static Key of(Claim claim) {
            PodShape pod = claim.pod();
            return new Key(
                    claim.priority(),
                    claim.count(),
                    claim.requests(),
                    pod.containers(),
                    pod.nodeSelector(),
                    pod.nodeAffinity(),
                    pod.tolerations());
        }
    }

    final Key key;
    final QueueState queue;
    final Demand demand;
    final NavigableSet<Ticket> tickets = new TreeSet<>(Comparator.comparingLong(ticket -> ticket.order));

    /** The oldest of the tickets. */
    Ticket first;

    /** The line's round in which it was last parked. */
    long parkedIn = -1;

    /** How many buckets had joined the line before it. */
    long serial;

    Bucket(Key key, QueueState queue, Demand demand, Ticket first) {
        this.key = key;
        this.queue = queue;
        this.demand = demand;
        this.first = first;
    }
}
