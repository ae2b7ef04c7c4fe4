package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement;
import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.requirements.ValueSet;
import dev.bellows.simulator.controllers.karpenter.requirements.WellKnownLabels;
import dev.bellows.simulator.model.HostPort;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What every NodeClaim of a pool starts from; Karpenter's {@code NodeClaimTemplate}. */
final class PoolTemplate {
    final NodePool pool;
    final InstanceTypeIndex index;
    final PlaceRequirements requirements;
    final Map<String, Integer> minValues = new TreeMap<>();
    final List<HostPort> daemonPorts = new ArrayList<>();
    final long[] overhead;

    /** The types that it can launch and that hold the overhead. */
    final long[] options;

    private final ResourceNumbers resources;
    private final List<AmountIndex> allocatable = new ArrayList<>();

    PoolTemplate(NodePool pool, InstanceTypeIndex index, List<DaemonOverhead> daemons, ResourceNumbers resources) {
        this.pool = pool;
        this.index = index;
        this.resources = resources;
        requirements = new PlaceRequirements.Table(index).of(Requirements.of(pool));
        for (NodeRequirement each : pool.template().requirements()) {
            each.minValues()
                    .ifPresent(least -> minValues.merge(WellKnownLabels.normalize(each.key()), least, Math::max));
        }
        long[] sum = new long[ResourceNumbers.FIRST_EXTENDED];
        for (DaemonOverhead daemon : daemons) {
            if (daemon.runsOn(taints(), requirements)) {
                sum = daemon.requests().addTo(sum, 1);
                daemonPorts.addAll(daemon.pod().hostPorts());
            }
        }
        overhead = sum;
        options = requirements.launchable().clone();
        for (int resource = 0; resource < overhead.length; resource++) {
            TypeSets.intersect(options, allocatable(resource).atLeast(overhead[resource]), options);
        }
    }

    List<Taint> taints() {
        return pool.template().taints();
    }

    String resourceName(int resource) {
        return resources.name(resource);
    }

    AmountIndex allocatable(int resource) {
        while (allocatable.size() <= resource) {
            allocatable.add(index.allocatable(resources.name(allocatable.size())));
        }
        return allocatable.get(resource);
    }

    /** The topology domains that it offers for a key, whether or not a machine is to be had in them. */
    List<String> valuesOffered(String key) {
        ValueSet allowed = requirements.requirements().get(key);
        return allowed.complement()
                ? index.byValue(key).keySet().stream().filter(allowed::has).toList()
                : allowed.values();
    }
}
