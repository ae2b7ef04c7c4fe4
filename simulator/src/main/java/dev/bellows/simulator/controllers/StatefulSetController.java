package dev.bellows.simulator.controllers;

import dev.bellows.simulator.clock.ControlPlane;
import dev.bellows.simulator.clock.LivePod;
import dev.bellows.simulator.cluster.Census;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Keeps one pod for each ordinal, and makes its successor only once it is gone. */
final class StatefulSetController extends WorkloadController {
    private final NavigableMap<Integer, LivePod> byOrdinal = new TreeMap<>();
    private final Map<LivePod, Integer> ordinals = new HashMap<>();
    private final NavigableMap<Integer, LivePod> outdated = new TreeMap<>();

    /** Every ordinal below this has a pod, which in an ordered set is ready. */
    private int settledBelow;

    StatefulSetController(Workload workload) {
        super(workload);
    }

    @Override
    public List<LivePod> pods() {
        return byOrdinal.values().stream().filter(pod -> pod.fate() == null).toList();
    }

    @Override
    protected void adopt(Pod found, LivePod pod) {
        int ordinal = Census.ordinal(workload(), found);
        // Numbers that start above 0, or are missing, go to the lowest free ordinal.
        if (ordinal < 0 || ordinal >= workload().replicas() || byOrdinal.containsKey(ordinal)) {
            ordinal = 0;
            while (byOrdinal.containsKey(ordinal)) {
                ordinal++;
            }
        }
        put(ordinal, pod);
    }

    @Override
    protected void applied(ControlPlane plane, boolean newTemplate) {
        if (newTemplate) {
            outdated.putAll(byOrdinal);
        }
    }

    @Override
    public void podChanged(LivePod pod) {
        Integer ordinal = ordinals.get(pod);
        if (ordinal != null && pod.fate() != null) {
            settledBelow = Math.min(settledBelow, ordinal);
            if (pod.phase() == LivePod.Phase.GONE) {
                ordinals.remove(pod);
                byOrdinal.remove(ordinal);
                outdated.remove(ordinal);
            }
        }
    }

    @Override
    public void reconcile(ControlPlane plane) {
        Workload set = workload();
        boolean ordered = set.lifecycle().ordered();
        for (; settledBelow < set.replicas(); settledBelow++) {
            LivePod pod = byOrdinal.get(settledBelow);
            if (pod == null) {
                pod = create(plane, set.ordinalShapes().getOrDefault(settledBelow, set.shape()));
                put(settledBelow, pod);
            }
            if (ordered && !pod.isReady()) {
                return;
            }
        }
        if (!byOrdinal.isEmpty() && byOrdinal.lastKey() >= set.replicas()) {
            List<LivePod> surplus = ordered
                    ? List.of(byOrdinal.lastEntry().getValue())
                    : List.copyOf(byOrdinal.tailMap(set.replicas()).values());
            surplus.forEach(pod -> plane.end(pod, LivePod.Fate.DELETED));
        } else if (!outdated.isEmpty()
                && byOrdinal.tailMap(outdated.lastKey(), false).values().stream()
                        .allMatch(LivePod::isReady)) {
            plane.end(outdated.lastEntry().getValue(), LivePod.Fate.DELETED);
        }
    }

    private void put(int ordinal, LivePod pod) {
        byOrdinal.put(ordinal, pod);
        ordinals.put(pod, ordinal);
    }
}
