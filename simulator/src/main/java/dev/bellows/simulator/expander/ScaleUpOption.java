package dev.bellows.simulator.expander;

import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One way to grow: so many nodes of one group would hold these pods.
 *
 * @param group as it stands at this moment: {@code exists()} turns true once it has been chosen. Its size and limits
 *     cannot be absent, so read them from {@code groupSize}
 * @param pods in the order in which the estimator placed them
 * @param daemonSetLoad what the DaemonSet and static pods of one new node request, with their number as {@code pods};
 *     absent where the caller cannot know it
 */
public record ScaleUpOption(
        NodeGroup group, int nodeCount, List<Pods> pods, GroupSize groupSize, Optional<Resources> daemonSetLoad) {
    /**
     * A number of pods with the same effective requests, namespace and priority.
     *
     * @param requests of one pod, without its pod slot
     * @param namespace absent where the caller cannot know it, as is {@code priority}
     */
    public record Pods(Resources requests, int count, Optional<String> namespace, OptionalInt priority) {
        /** Pods of which only the requests are known. */
        public Pods(Resources requests, int count) {
            this(requests, count, Optional.empty(), OptionalInt.empty());
        }

        public Pods withCount(int value) {
            return value == count ? this : new Pods(requests, value, namespace, priority);
        }
    }

    public ScaleUpOption {
        pods = List.copyOf(pods);
    }

    /** An option of a group whose size, limits and DaemonSets are not known. */
    public ScaleUpOption(NodeGroup group, int nodeCount, List<Pods> pods) {
        this(group, nodeCount, pods, GroupSize.UNKNOWN, Optional.empty());
    }

    /** Also puts what is known into {@link #group()}, so that the two agree. */
    public ScaleUpOption withGroupSize(GroupSize value) {
        int min = value.min().orElse(Math.min(group.minSize(), value.max().orElse(Integer.MAX_VALUE)));
        NodeGroup sized = group.toBuilder()
                .size(group.exists() ? value.target().orElse(group.size()) : 0)
                .minSize(min)
                .maxSize(value.max().orElse(Math.max(min, group.maxSize())))
                .build();
        return new ScaleUpOption(sized, nodeCount, pods, value, daemonSetLoad);
    }

    public ScaleUpOption withDaemonSetLoad(Resources value) {
        return new ScaleUpOption(group, nodeCount, pods, groupSize, Optional.of(value));
    }

    /** The group's name, which identifies the option. */
    public String name() {
        return group.name();
    }

    public int podCount() {
        int total = 0;
        for (Pods like : pods) {
            total += like.count();
        }
        return total;
    }
}
