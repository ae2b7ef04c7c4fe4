package dev.bellows.simulator.load;

import dev.bellows.simulator.clock.ControlPlane;
import dev.bellows.simulator.clock.LivePod;
import dev.bellows.simulator.clock.Observer;
import dev.bellows.simulator.cluster.Member;
import dev.bellows.simulator.demand.Demand;
import dev.bellows.simulator.gauge.Steps;
import dev.bellows.simulator.model.Ref;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * All demands of a run. Use is worked out again only for the workloads whose rate or pods have changed in a second,
 * and holds until the next change, so the totals are exact.
 */
public final class Loads implements Observer {
    private final ControlPlane plane;
    private final Map<Ref, Load> byWorkload = new LinkedHashMap<>();
    private final Set<Load> stale = new LinkedHashSet<>();
    private final NodeShares nodes = new NodeShares();
    private boolean scrapeDue;

    /** The cluster must have no pods yet. */
    public Loads(ControlPlane plane, List<Demand> demands, long windowSeconds, Steps steps) {
        this.plane = plane;
        for (Demand demand : demands) {
            Load load = new Load(plane, demand, windowSeconds, steps, nodes, stale::add);
            byWorkload.put(demand.workload(), load);
            load.followRate();
        }
        if (!demands.isEmpty()) {
            plane.observe(this);
            scrapeAfter(windowSeconds);
        }
    }

    public Optional<Load> of(Ref workload) {
        return Optional.ofNullable(byWorkload.get(workload));
    }

    /** Brings use up to date with this second's changes. */
    public void settle() {
        if (scrapeDue) {
            scrapeDue = false;
            byWorkload.values().forEach(Load::scrape);
        }
        Set<Load> changed = new LinkedHashSet<>();
        while (!stale.isEmpty()) {
            Load load = stale.iterator().next();
            stale.remove(load);
            load.share();
            changed.add(load);
        }
        nodes.settle(plane.now(), changed::add);
        changed.forEach(Load::tally);
    }

    private void scrapeAfter(long windowSeconds) {
        plane.clock().after(windowSeconds, () -> {
            scrapeDue = true;
            scrapeAfter(windowSeconds);
        });
    }

    @Override
    public void podCreated(LivePod pod) {
        tell(pod, Load::add);
    }

    @Override
    public void podBound(LivePod pod) {
        nodes.changed(pod.node());
        tell(pod, Load::bind);
    }

    @Override
    public void podReady(LivePod pod) {
        tell(pod, (load, ready) -> {});
    }

    @Override
    public void podResized(LivePod pod) {
        nodes.changed(pod.node());
        tell(pod, Load::resize);
    }

    @Override
    public void podEnded(LivePod pod) {
        tell(pod, Load::remove);
    }

    @Override
    public void podReleased(LivePod pod, Member node) {
        nodes.changed(node);
    }

    private void tell(LivePod pod, BiConsumer<Load, LivePod> news) {
        Load load = byWorkload.get(pod.workload());
        if (load != null) {
            news.accept(load, pod);
            stale.add(load);
        }
    }
}
