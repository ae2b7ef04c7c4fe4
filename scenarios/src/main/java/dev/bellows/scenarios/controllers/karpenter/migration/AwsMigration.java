package dev.bellows.scenarios.controllers.karpenter.migration;

import dev.bellows.scenarios.controllers.MigrationSource;
import dev.bellows.scenarios.controllers.karpenter.machines.NodeClassKind;
import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.model.Requirement;
import dev.bellows.simulator.model.Requirement.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** EC2NodeClasses, and EC2's machines. */
final class AwsMigration implements MigrationProvider {
    private static final String GROUP = NodeClassKind.EC2.group();
    private static final String FILL_IN = "FILL-IN";
    private static final Pattern TYPE = Pattern.compile("([a-z]+)(\\d).*");
    private static final List<String> GENERAL_CATEGORIES = List.of("c", "m", "r");
    private static final int OLDEST_GENERATION = 3;

    /** A managed group has no more pod slots than one of these, whatever its network interfaces allow. */
    private static final Set<Long> MANAGED_CAPS = Set.of(110L, 250L);

    private final MigrationSource source;

    AwsMigration(MigrationSource source) {
        this.source = source;
    }

    @Override
    public String apiVersion() {
        return "v1";
    }

    @Override
    public NodeClassKind nodeClassKind() {
        return NodeClassKind.EC2;
    }

    @Override
    public MappingBuilder nodeClassSpec(MovedGroup group) {
        MappingBuilder spec = NodePoolMigration.newMapping();
        String cluster = group.node().labels().getOrDefault("alpha.eksctl.io/cluster-name", FILL_IN + "-cluster-name");
        String family = imageFamily(group);
        List<MappingBuilder> discovery =
                List.of(spec.newMapping().putIfAny("tags", Map.of("karpenter.sh/discovery", cluster)));
        spec.put("role", FILL_IN + "-node-role")
                .inlineComment("the IAM role of the nodes")
                .comment("Pin a version in place of latest, or each new image replaces all nodes.")
                .putMappings("amiSelectorTerms", List.of(spec.newMapping().put("alias", family + "@latest")))
                .comment("Give the nodes' subnets and security groups this tag, or select them by id.")
                .putMappings("subnetSelectorTerms", discovery)
                .putMappings("securityGroupSelectorTerms", discovery);
        group.diskGiB().ifPresent(size -> spec.putMappings("blockDeviceMappings", disks(family, size)));
        putKubelet(spec, group);
        return spec;
    }

    private static String imageFamily(MovedGroup group) {
        String image = group.entry().field("nodeImage").textOr("").toLowerCase(Locale.ROOT);
        if (group.isWindows()) {
            boolean old = image.contains("2019")
                    || group.label("node.kubernetes.io/windows-build").equals("10.0.17763");
            return old ? "windows2019" : "windows2022";
        }
        boolean bottlerocket = image.contains("bottlerocket")
                || group.node().labels().keySet().stream().anyMatch(key -> key.startsWith("bottlerocket.aws/"));
        return bottlerocket ? "bottlerocket" : "al2023";
    }

    private static List<MappingBuilder> disks(String family, long sizeGiB) {
        return switch (family) {
            case "al2023" -> List.of(disk("/dev/xvda", sizeGiB));
            case "bottlerocket" -> List.of(disk("/dev/xvda", 4), disk("/dev/xvdb", sizeGiB));
            default -> List.of(disk("/dev/sda1", sizeGiB));
        };
    }

    private static MappingBuilder disk(String device, long sizeGiB) {
        MappingBuilder disk = NodePoolMigration.newMapping();
        return disk.put("deviceName", device)
                .put(
                        "ebs",
                        disk.newMapping()
                                .put("volumeSize", sizeGiB + "Gi")
                                .put("volumeType", "gp3")
                                .put("encrypted", true));
    }

    private void putKubelet(MappingBuilder spec, MovedGroup group) {
        Value stated = group.entry().field("kubelet");
        MappingBuilder kubelet = spec.newMapping();
        if (stated.get("maxPods").isPresent() || hasOwnPodSlots(group)) {
            kubelet.put("maxPods", group.podSlots());
        }
        for (String key : List.of("kubeReserved", "systemReserved", "evictionHard")) {
            kubelet.putIfAny(key, stated.get(key).textMap());
        }
        if (!kubelet.document().root().entries().isEmpty()) {
            spec.put("kubelet", kubelet);
        }
    }

    /** Slots that follow from the machine's addresses must not be fixed, as a smaller machine has fewer. */
    private boolean hasOwnPodSlots(MovedGroup group) {
        long slots = group.podSlots();
        Optional<Integer> addresses = source.prices()
                .catalogType(group.node())
                .filter(type -> type.maxPods().isPresent())
                .map(type -> type.maxPods().getAsInt());
        return !group.isWindows()
                && addresses
                        .filter(limit -> slots > limit || (slots < limit && !MANAGED_CAPS.contains(slots)))
                        .isPresent();
    }

    @Override
    public List<Requirement> machines(MovedGroup group) {
        Set<String> categories = new TreeSet<>(GENERAL_CATEGORIES);
        Set<String> families = new TreeSet<>();
        int oldest = OLDEST_GENERATION;
        boolean special = group.node().hasGpu();
        for (String type : group.instanceTypes()) {
            String name = type.toLowerCase(Locale.ROOT);
            Matcher parts = TYPE.matcher(name);
            families.add(name.split("\\.", 2)[0]);
            if (parts.matches() && !name.startsWith("inf") && !name.startsWith("trn")) {
                categories.add(parts.group(1));
                oldest = Math.min(oldest, Integer.parseInt(parts.group(2)));
            } else {
                special = true;
            }
        }
        if (special) {
            return List.of(
                    families.isEmpty()
                            ? new Requirement(GROUP + "/instance-gpu-count", Operator.GT, List.of("0"))
                            : new Requirement(GROUP + "/instance-family", Operator.IN, List.copyOf(families)));
        }
        return List.of(
                new Requirement(GROUP + "/instance-category", Operator.IN, new ArrayList<>(categories)),
                new Requirement(
                        GROUP + "/instance-generation",
                        Operator.GT,
                        List.of(Integer.toString(Math.max(0, oldest - 1)))));
    }

    @Override
    public boolean sets(String label) {
        return label.equals("topology.k8s.aws/zone-id");
    }

    @Override
    public boolean restricts(String label) {
        return CarriedLabels.isIn(label, GROUP);
    }

    @Override
    public String toFillIn() {
        return "replace each " + FILL_IN + " in the EC2NodeClass, check its image, and add any userData";
    }
}
