package dev.bellows.simulator.decision;

import dev.bellows.simulator.model.Ref;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What Kueue does with the Jobs that it manages, before any of them finishes. Only the admitted ones have pods.
 *
 * @param admitted in order of admission
 * @param waiting in order of name
 * @param quotas each ClusterQueue's, afterwards
 */
public record Admissions(List<Admitted> admitted, List<Waiting> waiting, List<Quota> quotas) {
    /** Of a cluster without Kueue. */
    public static final Admissions NONE = new Admissions(List.of(), List.of(), List.of());

    /**
     * A Job that has quota.
     *
     * @param flavors by resource
     * @param already whether it was running in the input
     * @param nodeGroups those whose nodes suit its pods, in the input's order
     */
    public record Admitted(
            Ref job,
            String clusterQueue,
            int pods,
            Map<String, String> flavors,
            boolean already,
            List<String> nodeGroups) {
        public Admitted {
            flavors = Collections.unmodifiableMap(new TreeMap<>(flavors));
            nodeGroups = List.copyOf(nodeGroups);
        }
    }

    /**
     * A Job that has none.
     *
     * @param clusterQueue absent if its LocalQueue is missing
     * @param preemptedBy present if it had quota and lost it
     */
    public record Waiting(
            Ref job,
            String localQueue,
            Optional<String> clusterQueue,
            int pods,
            Optional<Ref> preemptedBy,
            List<Hold> reasons) {
        public Waiting {
            reasons = List.copyOf(reasons);
        }
    }

    /** One resource of one flavor, in millicores for cpu and otherwise in whole units. Use above nominal is borrowed. */
    public record Quota(String clusterQueue, String flavor, String resource, long nominal, long used) {}

    public Admissions {
        admitted = List.copyOf(admitted);
        waiting = List.copyOf(waiting);
        quotas = List.copyOf(quotas);
    }
}
