package dev.bellows.scenarios.timeline.recorded;

import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a cluster ran from {@code start} to {@code end}, as changes only. Every other time is in seconds since the start.
 * A life runs from {@code from} up to, and without, {@code to}; what outlasts the span ends with it.
 *
 * @param step how far apart the samples were
 * @param pods those that no entry of {@code workloads} accounts for, such as a Job's; never a DaemonSet's
 * @param nodes a name that went and came back has an entry for each life
 * @param placement by owner and then by name, the node of each pod that ran at the start; empty if that is not known
 * @param gaps when nothing was scraped; the other lists carry their last values through these
 */
public record ClusterHistory(
        Instant start,
        Instant end,
        Duration step,
        List<RecordedWorkload> workloads,
        List<RecordedPod> pods,
        List<RecordedNode> nodes,
        Map<Ref, Map<String, String>> placement,
        List<ScrapeGap> gaps,
        List<MissingSeries> missing) {
    /**
     * A Deployment, StatefulSet or the like.
     *
     * @param replicas none before the first change; a workload that is deleted changes to 0
     * @param requests of one pod, in order of time; the first holds from the start, and each later one was rolled out,
     *     even if it requests the same. Empty if they are not known
     */
    public record RecordedWorkload(Ref ref, ReplicaChanges replicas, List<RequestChange> requests) {
        public RecordedWorkload {
            requests = List.copyOf(requests);
            for (int i = 1; i < requests.size(); i++) {
                if (requests.get(i).at() <= requests.get(i - 1).at()) {
                    throw new IllegalArgumentException("the requests must be in order of time");
                }
            }
        }
    }

    /** From this second on, a workload's pods request so much each. */
    public record RequestChange(long at, Resources requests) {}

    /**
     * A pod that ran once.
     *
     * @param owner its CronJob if that is known, else its Job or other controller, else the {@code Pod} itself
     * @param from when it was created
     * @param to when it finished or was deleted, less the time for which it had waited for a node
     */
    public record RecordedPod(Ref owner, long from, long to, Resources requests) {
        public RecordedPod {
            checkOrder(from, to);
        }
    }

    /**
     * One life of a node.
     *
     * @param labels by their Kubernetes names where those are known, else as kube-state-metrics spells them, such as
     *     {@code label_example_com_pool}; empty if none were exported
     * @param capacity {@link Resources#NONE} if it is not known, and so for {@code allocatable}
     * @param taintKeys of every taint that it was seen with, however briefly
     */
    public record RecordedNode(
            String name,
            long from,
            long to,
            Map<String, String> labels,
            Resources capacity,
            Resources allocatable,
            Optional<String> providerId,
            List<String> taintKeys) {
        public RecordedNode {
            checkOrder(from, to);
            labels = Collections.unmodifiableMap(new TreeMap<>(labels));
            taintKeys = taintKeys.stream().distinct().sorted().toList();
        }
    }

    /** A stretch without samples. */
    public record ScrapeGap(long from, long to) {
        public ScrapeGap {
            checkOrder(from, to);
        }
    }

    /**
     * Something that the server did not have.
     *
     * @param series such as {@code kube_node_labels}
     * @param effect what is unknown without it, as a clause: {@code the nodes' groups and types are not known}
     * @param setting what would export it, such as {@code --metric-labels-allowlist=nodes=[*]}; may be empty
     * @param hidesDemand whether pods or nodes are lost with it, so that a replay is in doubt
     */
    public record MissingSeries(String series, String effect, String setting, boolean hidesDemand) {}

    public ClusterHistory {
        if (Duration.between(start, end).toSeconds() < 1) {
            throw new IllegalArgumentException("the end must be after the start, got " + start + " to " + end);
        }
        if (step.toSeconds() < 1) {
            throw new IllegalArgumentException("the step must be a second or more");
        }
        workloads = List.copyOf(workloads);
        pods = List.copyOf(pods);
        nodes = List.copyOf(nodes);
        placement = Collections.unmodifiableMap(new LinkedHashMap<>(placement));
        gaps = List.copyOf(gaps);
        missing = List.copyOf(missing);
    }

    /** The length of the span. */
    public long seconds() {
        return Duration.between(start, end).toSeconds();
    }

    private static void checkOrder(long from, long to) {
        if (from < 0 || to < from) {
            throw new IllegalArgumentException("need 0 <= from <= to, got " + from + ".." + to);
        }
    }
}
