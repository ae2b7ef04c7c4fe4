package dev.bellows.simulator.engine.placement;

import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.HostPort;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.Requirement;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.SpreadConstraint;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.VolumeResource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says why {@link SchedulerFilters} refuses a pod on a node that takes pods. */
public final class FilterDiagnosis {
    private final CompiledShape shape;
    private final NodeState node;
    private final List<Misfit> found = new ArrayList<>();

    private FilterDiagnosis(CompiledShape shape, NodeState node) {
        this.shape = shape;
        this.node = node;
    }

    /** Every reason, in the order of the scheduler's filters; none if the pod fits. */
    public static List<Misfit> of(CompiledShape shape, NodeState node) {
        FilterDiagnosis diagnosis = new FilterDiagnosis(shape, node);
        diagnosis.taints();
        diagnosis.labels();
        diagnosis.ports();
        diagnosis.resources();
        diagnosis.volumes();
        diagnosis.spread();
        diagnosis.affinity();
        return diagnosis.found.size() < 2
                ? List.copyOf(diagnosis.found)
                : diagnosis.found.stream().distinct().toList();
    }

    private void taints() {
        for (Taint taint : node.kind.spec().taints()) {
            if (taint.isHard() && !taint.isToleratedBy(shape.spec().tolerations())) {
                found.add(new Misfit.Untolerated(taint));
            }
        }
    }

    private void labels() {
        unmet(LabelSelector.of(shape.spec().nodeSelector()));
        NodeAffinity affinity = shape.spec().nodeAffinity();
        if (affinity.terms().isEmpty()) {
            found.add(new Misfit.EmptyAffinity());
        } else if (!NodeCondition.selects(affinity, node)) {
            affinity.terms().forEach(this::unmet);
        }
    }

    private void unmet(LabelSelector term) {
        Requirement unmet = NodeCondition.firstUnmet(term, node);
        if (unmet != null) {
            found.add(new Misfit.WrongLabel(unmet, Optional.ofNullable(node.label(unmet.key()))));
        }
    }

    private void ports() {
        if (SchedulerFilters.lacksDrawnPorts(shape, node)) {
            found.add(new Misfit.TooLittle("host ports", shape.rangePorts, node.freeRangePorts));
        }
        for (HostPort port : shape.ports) {
            if (SchedulerFilters.isTaken(port, node)) {
                found.add(new Misfit.PortTaken(port));
            }
        }
    }

    private void resources() {
        resource(Resources.CPU, shape.cpu, node.freeCpu);
        resource(Resources.MEMORY, shape.memory, node.freeMemory);
        resource(Resources.PODS, 1, node.freeSlots);
        for (int i = 0; i < shape.extendedAt.length; i++) {
            resource(shape.extendedNames.get(i), shape.extendedAmounts[i], node.free(shape.extendedAt[i]));
        }
    }

    private void resource(String name, long wanted, long free) {
        if (wanted > 0 && wanted > free) {
            found.add(new Misfit.TooLittle(name, wanted, Math.max(0, free)));
        }
    }

    private void volumes() {
        for (BoundVolume volume : shape.volumes) {
            if (!NodeCondition.selects(volume.nodeAffinity(), node)) {
                found.add(new Misfit.VolumeElsewhere(volume));
            }
        }
        for (VolumeResource resource : shape.volumeResources) {
            long wanted = node.volumes().wanted(shape, resource);
            long free = node.volumes().free(resource);
            if (wanted > free) {
                found.add(new Misfit.OverVolumeLimit(resource, wanted, free));
            }
        }
    }

    private void spread() {
        for (CompiledShape.Spread spread : shape.spread) {
            SpreadConstraint constraint = spread.constraint();
            int domain = spread.counts().domains.of(node);
            if (domain == TopologyDomains.NONE) {
                found.add(new Misfit.NoTopologyKey(constraint.topologyKey()));
            } else if (spread.skewOn(domain) > constraint.maxSkew()) {
                found.add(new Misfit.TooSkewed(constraint.topologyKey(), spread.skewOn(domain), constraint.maxSkew()));
            }
        }
    }

    private void affinity() {
        for (int i = 0; i < shape.affinityCounts.length; i++) {
            DomainCounts counts = shape.affinityCounts[i];
            if (counts.domains.of(node) == TopologyDomains.NONE) {
                found.add(new Misfit.NoTopologyKey(counts.domains.key()));
            } else if (SchedulerFilters.lacksAffinityMatch(shape, counts, node)) {
                found.add(new Misfit.NoCompanion(
                        counts.domains.key(), shape.spec().affinity().get(i).selector()));
            }
        }
        for (DomainCounts counts : shape.antiAffinityCounts) {
            if (counts.around(node) > 0) {
                String volume = shape.singleUserVolumes.get(counts);
                found.add(
                        volume != null
                                ? new Misfit.VolumeInUse(volume)
                                : new Misfit.Repelled(counts.domains.key(), counts.around(node)));
            }
        }
    }
}
