package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Place;
import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.load.WorkloadLoads;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.Containers;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.podscaling.Observation;
import dev.bellows.simulator.podscaling.PodReading;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the selector of one HPA's target matches besides the target's own pods, and which other HPAs select the same
 * pods. The HPA controller lists pods by their labels, and never looks at their owners.
 */
final class PodSelection {
    private final ObjectVersions<Hpa> versions;
    private final Hpa hpa;
    private final WorkloadLoads loads;
    private final Map<Ref, Set<LivePod>> otherPods = new LinkedHashMap<>();
    private final Map<PodSelection, Integer> sharedPods = new LinkedHashMap<>();
    private final Set<Ref> measured = new LinkedHashSet<>();
    private Optional<Ref> stoppedBy = Optional.empty();

    /** Whether the controller knows the selector, which it first reads when the target has replicas. */
    private boolean registered;

    PodSelection(ObjectVersions<Hpa> versions, WorkloadLoads loads) {
        this.versions = versions;
        this.loads = loads;
        hpa = versions.first();
    }

    boolean matches(PodShape pod) {
        return hpa.selector().matches(pod.labels());
    }

    void add(LivePod pod, List<PodSelection> matching) {
        if (!hpa.target().equals(pod.workload())) {
            otherPods
                    .computeIfAbsent(pod.workload(), unused -> new LinkedHashSet<>())
                    .add(pod);
        }
        share(matching, 1);
    }

    void remove(LivePod pod, List<PodSelection> matching) {
        otherPods.computeIfPresent(
                pod.workload(), (workload, pods) -> pods.remove(pod) && pods.isEmpty() ? null : pods);
        share(matching, -1);
    }

    private void share(List<PodSelection> matching, int change) {
        for (PodSelection other : matching) {
            if (!other.equals(this)) {
                sharedPods.merge(other, change, (before, more) -> before + more == 0 ? null : before + more);
            }
        }
    }

    /** What the HPA sees, given the target's own pods. With {@code AmbiguousSelector} it reads no metric, and only keeps its bounds. */
    Observation observe(Observation own, ScaleTarget target) {
        registered |= own.replicas() > 0;
        if (own.replicas() == 0 || (otherPods.isEmpty() && sharedPods.isEmpty())) {
            return own;
        }
        long now = own.atSeconds();
        for (PodSelection other : sharedPods.keySet()) {
            if (other.registered && now < other.versions.until()) {
                stoppedBy = Optional.of(other.hpa.ref());
                return new Observation(
                        now, own.replicas(), own.statusReplicas(), List.of(), Map.of(), Map.of(), List.of());
            }
        }
        if (!target.hasDemand()
                && otherPods.keySet().stream()
                        .allMatch(workload -> loads.of(workload).isEmpty())) {
            return own;
        }
        List<PodReading> pods = new ArrayList<>(
                target.hasDemand()
                        ? own.pods()
                        : idle(target.controller().orElseThrow().pods(), now));
        otherPods.forEach((workload, selected) -> pods.addAll(
                loads.of(workload).map(load -> load.readingsOf(selected)).orElseGet(() -> idle(selected, now))));
        measured.addAll(otherPods.keySet());
        return new Observation(
                now, own.replicas(), own.statusReplicas(), pods, own.external(), own.objects(), own.oomKills());
    }

    /** Pods without a demand use nothing. */
    private static List<PodReading> idle(Collection<LivePod> pods, long now) {
        List<PodReading> readings = new ArrayList<>(pods.size());
        for (LivePod pod : pods) {
            Containers containers = pod.shape().spec().containers();
            List<PodReading.Use> uses = Collections.nCopies(containers.running().size(), new PodReading.Use(0, 0));
            readings.add(new PodReading(
                    readings.size(),
                    pod.boundAt() == Clock.NEVER ? PodReading.Phase.PENDING : PodReading.Phase.RUNNING,
                    pod.isReady(),
                    false,
                    pod.startedAt(),
                    pod.isReady() ? pod.readyAt() : pod.startedAt(),
                    containers.running(),
                    Optional.of(new PodReading.Usage(now, 0, uses)),
                    Map.of(),
                    containers.podLevelRequests()));
        }
        return readings;
    }

    /** The finding, if it was ever stopped or measured the pods of others. */
    Optional<Diagnostic> warning() {
        Place place = Place.ofObject(hpa.ref().toString());
        String selector = "its target's selector " + hpa.selector();
        if (stoppedBy.isPresent()) {
            return Optional.of(PodScalingWarning.HPA_AMBIGUOUS_SELECTOR.at(
                    place,
                    "stops with AmbiguousSelector, as " + selector + " matches pods that " + stoppedBy.get()
                            + " also selects; give each workload a selector of its own"));
        }
        String more = measured.size() > 1 ? " and " + (measured.size() - 1) + " more" : "";
        String unknown =
                measured.stream().anyMatch(workload -> loads.of(workload).isEmpty())
                        ? "; those without a demand count as idle"
                        : "";
        return measured.stream()
                .findFirst()
                .map(first -> PodScalingWarning.HPA_MEASURES_OTHER_PODS.at(
                        place,
                        "also measures the pods of " + first + more + ", which " + selector + " matches" + unknown));
    }
}
