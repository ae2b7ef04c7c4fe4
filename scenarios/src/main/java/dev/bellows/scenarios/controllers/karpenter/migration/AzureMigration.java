package dev.bellows.scenarios.controllers.karpenter.migration;

import dev.bellows.scenarios.controllers.karpenter.machines.NodeClassKind;
import dev.bellows.scenarios.controllers.karpenter.machines.RestrictedLabels;
import dev.bellows.scenarios.document.MappingBuilder;
import dev.bellows.simulator.model.Requirement;
import dev.bellows.simulator.model.Requirement.Operator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** AKSNodeClasses, and Azure's machines. */
final class AzureMigration implements MigrationProvider {
    private static final String GROUP = NodeClassKind.AKS.group();
    private static final String AKS = "kubernetes.azure.com";
    private static final String SIZE_PREFIX = "STANDARD_";
    private static final Set<String> SET_BY_PROVIDER = Set.of(AKS + "/cluster", AKS + "/os-sku", AKS + "/role");

    @Override
    public String apiVersion() {
        return "v1beta1";
    }

    @Override
    public NodeClassKind nodeClassKind() {
        return NodeClassKind.AKS;
    }

    @Override
    public MappingBuilder nodeClassSpec(MovedGroup group) {
        String image =
                (group.label(AKS + "/os-sku") + group.entry().field("nodeImage").textOr("")).toLowerCase(Locale.ROOT);
        MappingBuilder spec = NodePoolMigration.newMapping()
                .put(
                        "imageFamily",
                        image.contains("azurelinux") || image.contains("mariner") ? "AzureLinux" : "Ubuntu");
        // The bounds are those of the CRD.
        group.diskGiB().ifPresent(size -> spec.put("osDiskSizeGB", Math.max(30, Math.min(2048, size))));
        return spec.put("maxPods", Math.max(10, Math.min(250, group.podSlots())));
    }

    @Override
    public List<Requirement> machines(MovedGroup group) {
        List<String> sizes = group.instanceTypes();
        if (group.node().hasGpu()) {
            return List.of(
                    sizes.isEmpty()
                            ? new Requirement(GROUP + "/sku-gpu-count", Operator.GT, List.of("0"))
                            : new Requirement(GROUP + "/sku-name", Operator.IN, sizes));
        }
        Set<String> families = new TreeSet<>(List.of("D", "E", "F"));
        sizes.stream()
                .map(size -> size.toUpperCase(Locale.ROOT))
                .filter(size -> size.matches(SIZE_PREFIX + "[A-Z].*"))
                .forEach(size -> families.add(size.substring(SIZE_PREFIX.length(), SIZE_PREFIX.length() + 1)));
        return List.of(new Requirement(GROUP + "/sku-family", Operator.IN, List.copyOf(families)));
    }

    @Override
    public boolean sets(String label) {
        return SET_BY_PROVIDER.contains(label);
    }

    @Override
    public boolean restricts(String label) {
        return CarriedLabels.isIn(label, GROUP)
                || RestrictedLabels.objection(GROUP, label).isPresent();
    }

    @Override
    public String toFillIn() {
        return "check the AKSNodeClass's image, and add vnetSubnetID if a pool has a subnet of its own";
    }
}
