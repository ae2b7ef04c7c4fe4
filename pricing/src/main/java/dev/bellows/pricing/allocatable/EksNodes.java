package dev.bellows.pricing.allocatable;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Resources;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Nodes of EKS, with the VPC CNI. A type's {@code maxPods} is what its network interfaces have addresses for. */
public final class EksNodes implements NodeDefaults {
    /** The numbers of addresses that an interface can have, by which {@code maxPods} is taken apart again. */
    private static final int[] ADDRESSES = {50, 64, 40, 30, 20, 15, 12, 10, 6, 4, 2};

    private static final int ADDRESSES_PER_PREFIX = 16;

    /** {@code maxPods} counts aws-node and kube-proxy too, which need no address. */
    private static final int HOST_NETWORK_PODS = 2;

    /** Only Nitro machines take prefixes. */
    private static final Pattern BEFORE_NITRO =
            Pattern.compile("(t[12]|[mcr][1-4]|i[23]|d2|g[23]s?|p[23]|x1e?|h1|f1)\\.(?!metal).*");

    @Override
    public long podSlots(MachineType type, NodeSettings settings) {
        int byAddresses = addressLimit(type);
        int factor = settings.prefixDelegation()
                        && !BEFORE_NITRO.matcher(type.name()).matches()
                ? ADDRESSES_PER_PREFIX
                : 1;
        if (settings.windows()) {
            return Math.min(NodeSpec.DEFAULT_POD_SLOTS, secondaryAddressesPerInterface(byAddresses) * factor);
        }
        if (!settings.managed()) {
            // Nothing tells this kubelet of the prefixes, unless the group states its maxPods.
            return byAddresses;
        }
        return Math.min(
                (byAddresses - HOST_NETWORK_PODS) * factor + HOST_NETWORK_PODS,
                type.cpu().orElseThrow() < 30 ? 110 : 250);
    }

    /** The pods that have an address when so many of the type's interfaces are kept for something else. */
    public static long podSlotsWithout(MachineType type, int reservedInterfaces) {
        int all = addressLimit(type);
        long left = all - (long) reservedInterfaces * secondaryAddressesPerInterface(all);
        return left > HOST_NETWORK_PODS ? left : 0;
    }

    /** The addresses for pods on one of the type's interfaces. */
    public static int addressesPerInterface(MachineType type) {
        return secondaryAddressesPerInterface(addressLimit(type));
    }

    private static int addressLimit(MachineType type) {
        return type.maxPods().orElse(NodeSpec.DEFAULT_POD_SLOTS);
    }

    /** Windows pods use one interface only. Every type has at least two. */
    private static int secondaryAddressesPerInterface(int maxPods) {
        int all = maxPods - HOST_NETWORK_PODS;
        return Arrays.stream(ADDRESSES)
                .map(addresses -> addresses - 1)
                .filter(each -> all % each == 0 && all / each >= 2)
                .findFirst()
                .orElse(all);
    }

    @Override
    public OptionalLong diskBytes(NodeSettings settings) {
        return OptionalLong.of((settings.windows() ? 50 : 20) * Reserves.GIB);
    }

    /** Amazon Linux reserves memory by the addresses, whatever the kubelet's {@code maxPods}; Bottlerocket by that. */
    @Override
    public Resources kubeReserved(MachineType type, NodeSettings settings, long podSlots, long diskBytes) {
        long pods =
                settings.image().toLowerCase(Locale.ROOT).startsWith("bottlerocket") ? podSlots : addressLimit(type);
        return Resources.of(Reserves.defaultReservedCpu(type), Reserves.eksReservedMemory(pods))
                .with(Resources.EPHEMERAL_STORAGE, Reserves.GIB);
    }

    @Override
    public Map<String, String> labels(MachineType type, NodeSettings settings) {
        return Map.of("eks.amazonaws.com/capacityType", settings.spot() ? "SPOT" : "ON_DEMAND");
    }
}
