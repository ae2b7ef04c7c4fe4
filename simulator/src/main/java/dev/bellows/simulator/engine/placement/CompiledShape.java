package dev.bellows.simulator.engine.placement;

import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.HostPort;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.SpreadConstraint;
import dev.bellows.simulator.model.VolumeResource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link PodShape} made ready for the filters. {@link ClusterState#shape} gives one instance per distinct shape. */
public final class CompiledShape {
    private static final DomainCounts[] NO_COUNTS = {};
    private static final Spread[] NO_SPREAD = {};

    /** A required spread constraint with the counts that it goes by; {@code self} is 1 if the pod selects itself. */
    record Spread(SpreadConstraint constraint, DomainCounts counts, int self) {
        int skewOn(int domain) {
            return counts.in(domain) + self - counts.minCount(constraint.minDomains());
        }
    }

    final long cpu;
    final long memory;
    final List<String> extendedNames;
    final int[] extendedAt;
    final long[] extendedAmounts;

    /** The resources that it requests any of, numbered as for {@link NodeState#left}. */
    final int[] requestedResources;

    final long[] amounts;
    final int[] grades;
    final int priority;
    final HostPort[] ports;

    /** How many more it takes, whose numbers are left to Agones. */
    final int drawnPorts;

    /** Those, and the numbers that it names itself of the range that they are drawn from. */
    final int rangePorts;

    /** Its volumes that count against a node's limits, and what they count as. */
    final List<BoundVolume> limitedVolumes;

    final List<VolumeResource> volumeResources;

    /** Whether it asks for no extended resource, no port and no such volume, as most pods do. */
    final boolean basic;

    final boolean terminating;
    final long scoredCpu;
    final long scoredMemory;

    /** Taints, node selector and node affinity. */
    final NodeCondition taintsAndAffinity;

    /** Its volumes as they are now: {@link ClusterState#tieVolume} narrows their node affinity. */
    List<BoundVolume> volumes;

    /** As {@link #taintsAndAffinity}, and {@link #volumes} too. */
    NodeCondition nodeCondition;

    // Set by Topology.
    Spread[] spread = NO_SPREAD;
    DomainCounts[] affinityCounts = NO_COUNTS;
    boolean matchesOwnAffinity;
    DomainCounts[] antiAffinityCounts = NO_COUNTS;
    DomainCounts[] countedIn = NO_COUNTS;

    /** Of {@link #antiAffinityCounts}, those that count the users of a {@code ReadWriteOncePod} volume, with its name. */
    Map<DomainCounts, String> singleUserVolumes = Map.of();

    // Scratch space of the NodeRing that last searched for this shape.
    long[] refusals = {};

    @Nullable
    Object refusalsOwner;

    // Scratch space of the RequestGrades that were last asked about it.
    int[] columns = {};

    @Nullable
    RequestGrades columnsOwner;

    private final PodShape spec;

    CompiledShape(PodShape spec, boolean terminating, ResourceIndex resources, NodeConditions conditions) {
        this.spec = spec;
        this.terminating = terminating;
        Resources requests = spec.requests();
        cpu = Math.min(requests.cpuMillis(), Quantities.MAX);
        memory = Math.min(requests.memoryBytes(), Quantities.MAX);
        scoredCpu = Math.min(spec.scoredRequests().cpuMillis(), Quantities.MAX);
        scoredMemory = Math.min(spec.scoredRequests().memoryBytes(), Quantities.MAX);
        extendedNames = ResourceIndex.extended(requests);
        extendedAt = new int[extendedNames.size()];
        extendedAmounts = new long[extendedNames.size()];
        for (int i = 0; i < extendedAt.length; i++) {
            extendedAt[i] = resources.of(extendedNames.get(i));
            extendedAmounts[i] = Math.min(requests.get(extendedNames.get(i)), Quantities.MAX);
        }
        int first = Long.signum(cpu) + Long.signum(memory);
        requestedResources = new int[first + extendedAt.length];
        amounts = new long[requestedResources.length];
        grades = new int[requestedResources.length];
        if (cpu > 0) {
            addRequest(0, NodeState.CPU, cpu);
        }
        if (memory > 0) {
            addRequest(first - 1, NodeState.MEMORY, memory);
        }
        for (int i = 0; i < extendedAt.length; i++) {
            addRequest(first + i, NodeState.FIRST_EXTENDED + extendedAt[i], extendedAmounts[i]);
        }
        priority = spec.priority();
        ports = spec.hostPorts().stream().filter(port -> !port.isDrawn()).toArray(HostPort[]::new);
        drawnPorts = spec.hostPorts().size() - ports.length;
        rangePorts = drawnPorts
                + (int) Arrays.stream(ports)
                        .mapToInt(HostPort::port)
                        .filter(port -> port >= HostPort.FIRST_DRAWN && port <= HostPort.LAST_DRAWN)
                        .distinct()
                        .count();
        limitedVolumes = spec.volumes().isEmpty()
                ? List.of()
                : spec.volumes().stream()
                        .filter(volume -> volume.use().isPresent())
                        .toList();
        volumeResources = limitedVolumes.isEmpty()
                ? List.of()
                : limitedVolumes.stream()
                        .map(volume -> volume.use().orElseThrow().resource())
                        .distinct()
                        .toList();
        basic = extendedAt.length == 0 && spec.hostPorts().isEmpty() && limitedVolumes.isEmpty();
        taintsAndAffinity = conditions.ofTaintsAndAffinity(spec);
        readVolumes(conditions);
    }

    void readVolumes(NodeConditions conditions) {
        volumes = conditions.volumesOf(spec);
        nodeCondition = volumes.isEmpty() ? taintsAndAffinity : conditions.ofAllRules(spec, volumes);
    }

    private void addRequest(int i, int resource, long amount) {
        requestedResources[i] = resource;
        amounts[i] = amount;
        grades[i] = RequestGrades.of(amount);
    }

    public PodShape spec() {
        return spec;
    }

    /** Its volumes, each as far as it is tied to some nodes by now. */
    public List<BoundVolume> volumes() {
        return volumes;
    }

    public long cpu() {
        return cpu;
    }

    public long memory() {
        return memory;
    }

    /** Whether pods on other nodes can change where it fits. */
    public boolean dependsOnOtherPods() {
        return spread.length + affinityCounts.length + antiAffinityCounts.length > 0;
    }

    /** Whether only resources and pod slots limit how many of its pods a node takes, and no rule counts them. */
    public boolean isPlain() {
        return !dependsOnOtherPods() && !isCounted() && ports.length + drawnPorts == 0 && limitedVolumes.isEmpty();
    }

    /** Whether some rule counts its pods. */
    public boolean isCounted() {
        return countedIn.length > 0;
    }

    /** Whether its pods are being deleted: they still take room, but no longer count towards a spread. */
    public boolean isTerminating() {
        return terminating;
    }

    public boolean reachesVolumesFrom(NodeState node) {
        return volumes.stream().allMatch(volume -> NodeCondition.selects(volume.nodeAffinity(), node));
    }

    /** Whether the node's taints and labels allow the pod, which is all that a DaemonSet asks. */
    public boolean matchesTaintsAndAffinity(NodeState node) {
        return taintsAndAffinity.passes(node);
    }
}
