package dev.bellows.simulator.engine.nodeautoscaler;

import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Node;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns the nodes that are left after settling back into an input. They keep their prices, and are in no node group. */
public final class RemainingCluster {
    /** A node that is left, with an entry for each pod on it. */
    public record Kept(Node node, OptionalDouble hourlyPrice, List<PodBatch> pods) {}

    private RemainingCluster() {}

    /** A pod of the input that lost its node and found no other is pending. */
    public static Cluster of(Cluster input, List<Kept> remaining) {
        Map<String, Pod> unplaced = new LinkedHashMap<>();
        input.pods().forEach(pod -> unplaced.put(pod.shape().namespace() + "/" + pod.name(), pod));
        List<Pod> pods = new ArrayList<>();
        for (Kept kept : remaining) {
            for (PodBatch batch : kept.pods()) {
                Pod known = unplaced.remove(batch.label());
                Pod.Builder pod = known != null ? known.toBuilder() : newPod(batch, pods.size());
                pods.add(pod.node(kept.node().name()).ready(true).build());
            }
        }
        Set<String> names = remaining.stream().map(kept -> kept.node().name()).collect(Collectors.toSet());
        for (Pod pod : unplaced.values()) {
            if (pod.node().filter(names::contains).isPresent()) {
                pods.add(pod);
            } else if (pod.shape().role() == PodShape.Role.ORDINARY
                    && pod.deleted().isEmpty()) {
                pods.add(pod.toBuilder().node(null).build());
            }
        }
        return input.toBuilder()
                .nodeGroups(List.of())
                .nodes(remaining.stream().map(RemainingCluster::ungrouped).toList())
                .pods(pods)
                .build();
    }

    private static Pod.Builder newPod(PodBatch batch, int number) {
        // No pod of the input can have a space in its name.
        return Pod.builder("new pod " + number, batch.shape().spec())
                .controller(batch.controller())
                .workload(batch.workload());
    }

    private static Node ungrouped(Kept kept) {
        return kept.node().toBuilder()
                .group(null)
                .hourlyPrice(kept.hourlyPrice())
                .build();
    }
}
