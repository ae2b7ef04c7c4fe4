package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.optimum.packing.RunningPodsBound;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts the ordinary pods that hold room on a node, by shape and by period of a simulation. */
final class RunningPodMeter implements RunObserver {
    /** More would follow the demand more closely, and each is a linear programme. */
    private static final int PERIODS = 96;

    private static final class Tally {
        final double[] means = new double[PERIODS];
        int running;
        int peak;
        long since;
    }

    private final ControlPlane plane;
    private final long end;
    private final Map<CompiledShape, Tally> tallies = new LinkedHashMap<>();
    private final Map<LivePod, Tally> counted = new HashMap<>();

    RunningPodMeter(ControlPlane plane, Duration duration) {
        this.plane = plane;
        end = Clock.seconds(duration);
        plane.pods().forEach(this::podBound);
    }

    @Override
    public void podBound(LivePod pod) {
        if (pod.isOrdinary()
                && pod.node() != null
                && pod.boundAt() != Clock.NEVER
                && pod.endReason() == null
                && !counted.containsKey(pod)) {
            Tally tally = tallies.computeIfAbsent(pod.shape(), unused -> new Tally());
            counted.put(pod, tally);
            change(tally, plane.now(), 1);
        }
    }

    @Override
    public void podEnded(LivePod pod) {
        Tally tally = counted.remove(pod);
        if (tally != null) {
            change(tally, plane.now(), -1);
        }
    }

    @Override
    public void podReleased(LivePod pod, LiveNode node) {
        podEnded(pod);
    }

    @Override
    public void podResized(LivePod pod) {
        podEnded(pod);
        podBound(pod);
    }

    private void change(Tally tally, long now, int by) {
        double from = (double) tally.since * PERIODS / (double) end;
        double to = (double) now * PERIODS / (double) end;
        for (int period = (int) from; period < PERIODS && period < to; period++) {
            tally.means[period] += tally.running * (Math.min(to, period + 1) - Math.max(from, period));
        }
        tally.since = now;
        tally.running += by;
        tally.peak = Math.max(tally.peak, tally.running);
    }

    /** Call it once the run has ended. */
    List<RunningPodsBound.Pods> close() {
        List<RunningPodsBound.Pods> pods = new ArrayList<>();
        tallies.forEach((shape, tally) -> {
            change(tally, end, 0);
            pods.add(new RunningPodsBound.Pods(
                    shape.spec(), tally.peak, Arrays.stream(tally.means).boxed().toList()));
        });
        return pods;
    }
}
