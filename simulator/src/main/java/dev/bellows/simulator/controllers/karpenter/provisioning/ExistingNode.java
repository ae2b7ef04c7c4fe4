package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.requirements.ValueSet;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.NodeVolumes;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.HostPort;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.VolumeResource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node as passes see it: what is bound to it, and what the current pass has added. */
final class ExistingNode extends PodDestination {
    final StateNode node;

    /** Its labels but for its hostname, whatever the pass has added. */
    final PlaceRequirements labels;

    /** Whether it takes pods, as one that is deleting does not. */
    boolean open;

    long[] room = {};

    private final String hostname;
    private final long[] allocatable;
    private KarpenterPod[] bound = {};
    private long[] expectedOfDaemons = {};
    private long[] roomAtStart = {};
    private List<HostPort> portsAtStart = List.of();
    private boolean stale = true;
    private final Map<VolumeResource, Long> attachLimits;
    private @Nullable NodeVolumes volumes;
    private final List<CompiledShape> attachedInPass = new ArrayList<>(0);

    ExistingNode(
            int host,
            StateNode node,
            PlaceRequirements labels,
            ResourceNumbers resources,
            Map<VolumeResource, Long> attachLimits) {
        super(host, node.spec().taints(), labels, List.of());
        this.node = node;
        this.labels = labels;
        this.attachLimits = attachLimits;
        hostname = node.spec().labels().getOrDefault(Labels.HOSTNAME, node.name());
        allocatable = resources.vector(node.spec().allocatable());
    }

    /** Takes it out of its pods' {@link KarpenterPod#boundTo}. */
    void unbind() {
        for (KarpenterPod pod : bound) {
            pod.boundTo.remove(this);
            pod.boundChanges++;
        }
        bound = new KarpenterPod[0];
    }

    void expect(List<DaemonOverhead> daemons) {
        expectedOfDaemons = new long[0];
        for (DaemonOverhead daemon : daemons) {
            if (daemon.runsOn(this)) {
                expectedOfDaemons = daemon.requests().addTo(expectedOfDaemons, 1);
            }
        }
        stale = true;
    }

    /** Catches up with the pods that are bound to it, and tells whether they have changed. */
    boolean refresh(KarpenterPods pods) {
        List<PodBatch> now = node.pods();
        if (!stale && isUnchanged(now)) {
            return false;
        }
        stale = false;
        unbind();
        bound = new KarpenterPod[now.size()];
        long[] free = Arrays.copyOf(allocatable, Math.max(allocatable.length, expectedOfDaemons.length));
        long[] missingOfDaemons = expectedOfDaemons.clone();
        portsAtStart = new ArrayList<>();
        volumes = attachLimits.isEmpty() ? null : new NodeVolumes(attachLimits);
        for (int i = 0; i < bound.length; i++) {
            KarpenterPod pod = pods.of(now.get(i).shape());
            bound[i] = pod;
            pod.boundTo.merge(this, 1, Integer::sum);
            pod.boundChanges++;
            attach(pod.shape, 1);
            free = pod.requests.addTo(free, -1);
            if (pod.shape.spec().role() == PodShape.Role.DAEMON) {
                missingOfDaemons = pod.requests.addTo(missingOfDaemons, -1);
            }
            if (!pod.ports.isEmpty()) {
                portsAtStart.addAll(pod.ports);
            }
        }
        for (int resource = 0; resource < expectedOfDaemons.length; resource++) {
            free[resource] -= Math.max(0, missingOfDaemons[resource]);
        }
        for (long amount : free) {
            if (amount < 0) {
                // Short of any resource, it takes no pod at all.
                free[ResourceNumbers.PODS] = 0;
            }
        }
        roomAtStart = free;
        reset();
        return true;
    }

    private boolean isUnchanged(List<PodBatch> now) {
        if (now.size() != bound.length) {
            return false;
        }
        for (int i = 0; i < bound.length; i++) {
            if (now.get(i).shape() != bound[i].shape) {
                return false;
            }
        }
        return true;
    }

    /** Forgets what a pass has added. */
    void reset() {
        room = roomAtStart;
        ports = portsAtStart;
        requirements = labels;
        placed.clear();
        attachedInPass.forEach(shape -> attach(shape, -1));
        attachedInPass.clear();
    }

    private void attach(CompiledShape shape, int sign) {
        if (volumes != null) {
            volumes.account(shape, sign);
        }
    }

    boolean hasRoomFor(ResourceNumbers.Requests requests) {
        for (int i = 0; i < requests.resources.length; i++) {
            if (requests.amounts[i] > ResourceNumbers.amount(room, requests.resources[i])) {
                return false;
            }
        }
        return true;
    }

    @Override
    boolean hasHostnameIn(ValueSet hostnames) {
        return hostnames.has(hostname);
    }

    @Override
    boolean holds(KarpenterPod pod, PlaceRequirements narrowed) {
        return hasRoomFor(pod.requests) && (volumes == null || volumes.hasRoom(pod.shape));
    }

    @Override
    void add(KarpenterPod pod, int position, PlaceRequirements narrowed) {
        room = pod.requests.addTo(placed.isEmpty() ? room.clone() : room, -1);
        attach(pod.shape, 1);
        attachedInPass.add(pod.shape);
        super.add(pod, position, narrowed);
    }
}
