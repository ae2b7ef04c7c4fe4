package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.pricing.allocatable.EksNodes;
import dev.bellows.pricing.allocatable.ManagedNodes;
import dev.bellows.pricing.catalog.AwsTables;
import dev.bellows.pricing.catalog.MachineType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What follows from an EC2 instance type alone, whatever its node class.
 *
 * @param hardware its labels in the built-in table, without their domain
 */
record Ec2Type(MachineType type, String family, String size, Map<String, String> hardware) {
    static final String NEURON = "aws.amazon.com/neuron";

    /** The category and the generation, as in m6i and u-6tb1. */
    private static final Pattern FAMILY = Pattern.compile("([a-z]+)(?:-\\d+tb)?(\\d+).*");

    /** AWS's price lists still have these. */
    private static final Set<String> RETIRED = Set.of("cc2", "g2", "g3", "g3s", "p2", "p3");

    private static final Map<String, Long> CORES_PER_NEURON =
            Map.of("inferentia", 4L, "inferentia2", 2L, "trainium", 2L, "trainium2", 8L);

    /** The types with several Elastic Fabric Adapters that training jobs ask for. */
    private static final Map<String, Long> FABRIC_ADAPTERS = Map.of(
            "p4d.24xlarge",
            4L,
            "p4de.24xlarge",
            4L,
            "p5.48xlarge",
            32L,
            "p5e.48xlarge",
            32L,
            "p5en.48xlarge",
            16L,
            "p6-b200.48xlarge",
            8L,
            "trn1.32xlarge",
            8L,
            "trn1n.32xlarge",
            16L,
            "trn2.48xlarge",
            16L,
            "g6e.48xlarge",
            4L);

    private static final long MIN_FABRIC_MEGABITS = 50_000;

    /** The network interfaces of all kinds grow in steps with the cores. The last step has no largest size. */
    private static final List<Integer> INTERFACES_BY_STEP = List.of(6, 12, 22, 42, 62, 92, 122);

    private static final List<Integer> LARGEST_CORES_BY_STEP = List.of(1, 2, 4, 8, 24, 32);

    static Ec2Type of(MachineType type) {
        String name = type.name();
        int dot = name.indexOf('.');
        return new Ec2Type(
                type, dot < 0 ? name : name.substring(0, dot), name.substring(dot + 1), AwsTables.hardware(name));
    }

    long cores() {
        return (long) type.cpu().orElseThrow();
    }

    long memoryMib() {
        return Math.round(type.memoryGiB().orElseThrow() * 1024);
    }

    boolean isArm() {
        return type.arch().orElse("").equals("arm64");
    }

    /** Metal has no hypervisor, and is of the Nitro system too. */
    boolean isNitro() {
        return !hardware.getOrDefault("instance-hypervisor", "").equals("xen");
    }

    /** The provider does not list Macs. */
    boolean isOnOffer() {
        return !family.startsWith("mac") && !RETIRED.contains(family);
    }

    OptionalLong instanceStoreBytes() {
        long gigabytes = number("instance-local-nvme");
        return gigabytes > 0 ? OptionalLong.of(gigabytes * 1_000_000_000) : OptionalLong.empty();
    }

    Map<String, String> labels(String domain) {
        Map<String, String> own = new HashMap<>(hardware);
        own.put("instance-cpu", Long.toString(cores()));
        own.put("instance-memory", Long.toString(memoryMib()));
        own.put("instance-family", family);
        own.put("instance-size", size);
        own.put("instance-capability-flex", Boolean.toString(family.contains("-flex")));
        Matcher parts = FAMILY.matcher(family);
        if (parts.matches()) {
            own.put("instance-category", parts.group(1));
            own.put("instance-generation", parts.group(2));
        }
        String prefix = domain.concat("/");
        Map<String, String> labels = new HashMap<>();
        own.forEach((name, value) -> labels.put(prefix.concat(name), value));
        return labels;
    }

    /** The extended resources of which it has any. */
    Map<String, Long> devices() {
        Map<String, Long> devices = new HashMap<>();
        // A slice of a GPU counts as none.
        if (type.gpus().orElse(0) > 0 && !"0".equals(hardware.get("instance-gpu-count"))) {
            devices.putAll(ManagedNodes.nominal(type).asMap());
        }
        Long coresPerNeuron = CORES_PER_NEURON.get(hardware.getOrDefault("instance-accelerator-name", ""));
        if (coresPerNeuron != null) {
            devices.put(NEURON, number("instance-accelerator-count"));
            devices.put("aws.amazon.com/neuroncore", coresPerNeuron * number("instance-accelerator-count"));
        }
        if (isNitro() && !isBurstable()) {
            devices.put("vpc.amazonaws.com/pod-eni", branchInterfaces());
        }
        if (FABRIC_ADAPTERS.containsKey(type.name()) || number("instance-network-bandwidth") >= MIN_FABRIC_MEGABITS) {
            devices.put("vpc.amazonaws.com/efa", FABRIC_ADAPTERS.getOrDefault(type.name(), 1L));
        }
        return devices;
    }

    private boolean isBurstable() {
        return family.length() > 1 && family.charAt(0) == 't' && Character.isDigit(family.charAt(1));
    }

    /** For pods with security groups: what its own interfaces leave of the usual total for its size. */
    private long branchInterfaces() {
        Matcher parts = FAMILY.matcher(family);
        boolean roomy = !isArm() && parts.matches() && Integer.parseInt(parts.group(2)) >= 6;
        long step =
                LARGEST_CORES_BY_STEP.stream().filter(most -> cores() > most).count();
        if (!roomy && cores() <= 48) {
            step = Math.min(step, 4);
        }
        long own = (EksNodes.podSlotsWithout(type, 0) - 2) / EksNodes.addressesPerInterface(type);
        return Math.max(0, INTERFACES_BY_STEP.get((int) Math.max(0, family.contains("-flex") ? step - 1 : step)) - own);
    }

    private long number(String label) {
        return Long.parseLong(hardware.getOrDefault(label, "0"));
    }
}
