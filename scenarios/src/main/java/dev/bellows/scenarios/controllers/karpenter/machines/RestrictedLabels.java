package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.scenarios.document.Suggestions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The labels that a provider's copy of the NodePool CRD keeps a pool from setting or requiring. */
public final class RestrictedLabels {
    private record Domain(NodeClassKind provider, String name, List<String> allowed) {
        static Domain of(NodeClassKind provider, String name, String allowed) {
            return new Domain(
                    provider,
                    name,
                    Stream.of(allowed.split("\\s", -1))
                            .map(each -> name + "/" + each)
                            .toList());
        }
    }

    private static final List<Domain> DOMAINS = List.of(
            Domain.of(NodeClassKind.EC2, NodeClassKind.EC2.group(), """
            capacity-reservation-id capacity-reservation-interruptible capacity-reservation-type ec2nodeclass
            instance-accelerator-count instance-accelerator-manufacturer instance-accelerator-name
            instance-capability-flex instance-category instance-cpu instance-cpu-manufacturer
            instance-cpu-sustained-clock-speed-mhz instance-ebs-bandwidth instance-encryption-in-transit-supported
            instance-family instance-generation instance-gpu-count instance-gpu-manufacturer instance-gpu-memory
            instance-gpu-name instance-hypervisor instance-local-nvme instance-memory instance-network-bandwidth
            instance-size instance-tenancy placement-group-id placement-group-partition"""),
            Domain.of(NodeClassKind.AKS, NodeClassKind.AKS.group(), """
            aksnodeclass placement-scope sku-cpu sku-family sku-gpu-count sku-gpu-manufacturer sku-gpu-name sku-memory
            sku-name sku-networking-accelerated sku-series sku-storage-ephemeralos-maxsize
            sku-storage-premium-capable sku-storage-ultra-ssd sku-version"""),
            Domain.of(NodeClassKind.AKS, "kubernetes.azure.com", """
            cluster ebpf-dataplane ebpf-host-routing fips_enabled hostedvm mode network-policy os-sku priority
            scalesetpriority sku-cpu sku-memory"""));

    private static final Set<String> OLD_AKS_LABELS =
            Set.of("accelerator", "agentpool", "storageprofile", "storagetier");

    private RestrictedLabels() {}

    /** Why a pool whose node class is of that API group may not name the label, if it may not. */
    public static Optional<String> objection(String nodeClassGroup, String key) {
        if (nodeClassGroup.equals(NodeClassKind.AKS.group()) && OLD_AKS_LABELS.contains(key)) {
            return Optional.of("the label " + key + " is restricted: AKS sets it itself");
        }
        return DOMAINS.stream()
                .filter(domain -> domain.provider.group().equals(nodeClassGroup)
                        && key.split("/", 2)[0].endsWith(domain.name)
                        && !domain.allowed.contains(key))
                .findFirst()
                .map(domain -> "the label domain " + domain.name + " is restricted to the provider's own labels"
                        + Suggestions.hint(key, domain.allowed));
    }
}
