package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.pricing.allocatable.EksNodes;
import dev.bellows.pricing.allocatable.KubeletConfig;
import dev.bellows.pricing.allocatable.Reserves;
import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Machines as the AWS provider's {@code instancetype} package makes them.
 *
 * @param podsPerCore 0 for no limit
 * @param usesInstanceStore whether a type's own disks take the place of the volume
 * @param reportedMemory the bytes of running nodes, by type
 * @param images what each image in the class's status asks of a type; none if they are not known
 */
record Ec2Machines(
        NodeClassKind kind,
        String amiFamily,
        KubeletConfig kubelet,
        int podsPerCore,
        long diskBytes,
        boolean usesInstanceStore,
        double memoryOverhead,
        int reservedEnis,
        Map<String, Long> reportedMemory,
        List<Requirements> images)
        implements ProviderMachines {
    private static final int MAX_LAUNCH_TYPES = 60;
    private static final String COMPUTE_TYPE = "eks.amazonaws.com/compute-type";

    /** AWS lists a fee for each type, which for most is this share of the price on demand. */
    private static final double AUTO_MODE_FEE = 0.12;

    private static final String EBS_ZONE = "topology.ebs.csi.aws.com/zone";
    private static final String WINDOWS_BUILD = "node.kubernetes.io/windows-build";
    private static final Map<String, String> WINDOWS_BUILDS =
            Map.of("Windows2019", "10.0.17763", "Windows2022", "10.0.20348", "Windows2025", "10.0.26100");
    private static final List<String> TOO_SMALL_FOR_AUTO_MODE = List.of("nano", "micro", "small");

    /** Graviton's kernel sets this aside for devices. */
    private static final long ARM_RESERVED_MIB = 64;

    @Override
    public Optional<TypeShape> shapeOf(MachineType type) {
        Ec2Type ec2 = Ec2Type.of(type);
        Map<String, String> labels = labels(ec2);
        if (!canLaunch(ec2) || !hasImage(labels)) {
            return Optional.empty();
        }
        long mib = ec2.memoryMib() - (ec2.isArm() ? ARM_RESERVED_MIB : 0);
        long memory = Math.max(0, mib - (long) Math.ceil(mib * memoryOverhead)) * Reserves.MIB;
        long disk = usesInstanceStore ? ec2.instanceStoreBytes().orElse(diskBytes) : diskBytes;
        long pods = podSlots(type);

        Map<String, Long> capacity = ec2.devices();
        capacity.put(Resources.CPU, ec2.cores() * 1000);
        capacity.put(Resources.MEMORY, reportedMemory.getOrDefault(type.name(), memory));
        capacity.put(Resources.EPHEMERAL_STORAGE, disk);
        capacity.put(Resources.PODS, pods);
        if (isWindows()) {
            capacity.put("vpc.amazonaws.com/PrivateIPv4Address", (long) EksNodes.addressesPerInterface(type));
        }
        return Optional.of(new TypeShape(labels, Resources.of(capacity), overhead(type, memory, disk, pods)));
    }

    private boolean hasImage(Map<String, String> labels) {
        return images.isEmpty() || images.stream().anyMatch(Requirements.ofLabels(labels)::accepts);
    }

    private boolean canLaunch(Ec2Type type) {
        if (kind == NodeClassKind.AUTO_MODE
                && (type.cores() < 2
                        || TOO_SMALL_FOR_AUTO_MODE.contains(type.size())
                        || !type.isNitro()
                        || type.family().equals("a1"))) {
            return false;
        }
        return type.isOnOffer()
                && !(isWindows() && type.isArm())
                && !(amiFamily.equals("AL2023") && type.family().equals("a1"));
    }

    private long podSlots(MachineType type) {
        long byAddresses = EksNodes.podSlotsWithout(type, reservedEnis);
        if (kind == NodeClassKind.AUTO_MODE) {
            return Math.min(byAddresses, NodeSpec.DEFAULT_POD_SLOTS);
        }
        long slots = kubelet.maxPods().orElse(isWindows() ? NodeSpec.DEFAULT_POD_SLOTS : byAddresses);
        return podsPerCore > 0 && !isBottlerocket()
                ? Math.min(slots, podsPerCore * (long) type.cpu().orElseThrow())
                : slots;
    }

    private Resources overhead(MachineType type, long memory, long disk, long pods) {
        // Amazon Linux reserves by the addresses, however many pods the kubelet takes.
        long reservedFor = isBottlerocket() || isWindows() ? pods : EksNodes.podSlotsWithout(type, 0);
        Resources reserved = Resources.of(Map.of(
                Resources.CPU,
                Reserves.defaultReservedCpu(type),
                Resources.MEMORY,
                Reserves.eksReservedMemory(reservedFor),
                Resources.EPHEMERAL_STORAGE,
                Reserves.GIB));
        Resources eviction = Resources.of(Map.of(
                Resources.MEMORY,
                        kubelet.memoryEviction()
                                .orElse(KubeletConfig.DEFAULT_MEMORY_EVICTION)
                                .of(memory),
                Resources.EPHEMERAL_STORAGE,
                        kubelet.diskEviction()
                                .orElse(KubeletConfig.DEFAULT_DISK_EVICTION)
                                .of(disk)));
        return reserved.overriddenBy(kubelet.kubeReserved())
                .plus(kubelet.systemReserved())
                .plus(eviction);
    }

    private Map<String, String> labels(Ec2Type type) {
        Map<String, String> labels = type.labels(kind.group());
        labels.put(Labels.ARCH, type.isArm() ? "arm64" : "amd64");
        labels.put(Labels.OS, isWindows() ? "windows" : "linux");
        if (isWindows()) {
            labels.put(WINDOWS_BUILD, WINDOWS_BUILDS.getOrDefault(amiFamily, ""));
        }
        if (kind == NodeClassKind.AUTO_MODE) {
            labels.put(COMPUTE_TYPE, "auto");
        }
        return labels;
    }

    /** The share of its price on demand that a machine with those labels costs on top, however it is bought. */
    static double feeShare(Map<String, String> labels) {
        return "auto".equals(labels.get(COMPUTE_TYPE)) ? AUTO_MODE_FEE : 0;
    }

    private boolean isWindows() {
        return WINDOWS_BUILDS.containsKey(amiFamily);
    }

    private boolean isBottlerocket() {
        return amiFamily.equals("Bottlerocket");
    }

    @Override
    public Map<String, String> offeringLabels(String zone, String zoneId, boolean spot) {
        return zoneId.isEmpty() ? Map.of(EBS_ZONE, zone) : Map.of(EBS_ZONE, zone, LaunchZones.ZONE_ID, zoneId);
    }

    @Override
    public NodeClass nodeClass(List<InstanceType> types) {
        Set<String> lastResort = new HashSet<>();
        for (InstanceType type : types) {
            if (type.name().contains(".metal")
                    || type.capacity().gpus() > 0
                    || type.capacity().has(Ec2Type.NEURON)) {
                lastResort.add(type.name());
            }
        }
        String tenancy = kind.group() + "/instance-tenancy";
        Set<String> wellKnown = Set.of(EBS_ZONE, LaunchZones.ZONE_ID, tenancy);
        return new NodeClass(
                types, wellKnown, Map.of(tenancy, "default"), MAX_LAUNCH_TYPES, true, false, lastResort, false);
    }
}
