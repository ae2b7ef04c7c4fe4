package dev.bellows.simulator.controllers.karpenter.provisioning;

import com.carrotsearch.hppc.IntArrayList;
import dev.bellows.simulator.controllers.karpenter.requirements.ValueSet;
import dev.bellows.simulator.model.HostPort;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a pod can go: an existing node, or a NodeClaim of this pass. */
abstract sealed class PodDestination permits ExistingNode, OpenNodeClaim {
    /** From 0 up for nodes and from -1 down for NodeClaims, each of which is a hostname of its own. */
    final int host;

    final List<Taint> taints;

    /** For each pod of this pass, its position among those that the pass was given. */
    final IntArrayList placed = new IntArrayList();

    PlaceRequirements requirements;
    List<HostPort> ports;

    PodDestination(int host, List<Taint> taints, PlaceRequirements requirements, List<HostPort> ports) {
        this.host = host;
        this.taints = taints;
        this.requirements = requirements;
        this.ports = ports;
    }

    /** The first of the ports that clashes with one in use, or null. */
    final @Nullable HostPort clash(List<HostPort> wanted) {
        for (int i = 0; i < wanted.size(); i++) {
            for (HostPort taken : ports) {
                if (wanted.get(i).clashesWith(taken)) {
                    return wanted.get(i);
                }
            }
        }
        return null;
    }

    abstract boolean hasHostnameIn(ValueSet hostnames);

    /** Whether it has room for the pod when held to those requirements. */
    abstract boolean holds(KarpenterPod pod, PlaceRequirements narrowed);

    /** Takes the pod of which {@link #holds} has just said yes. */
    void add(KarpenterPod pod, int position, PlaceRequirements narrowed) {
        requirements = narrowed;
        placed.add(position);
        if (!pod.ports.isEmpty()) {
            ports = new ArrayList<>(ports);
            ports.addAll(pod.ports);
        }
    }
}
