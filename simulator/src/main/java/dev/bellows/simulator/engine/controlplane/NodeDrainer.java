package dev.bellows.simulator.engine.controlplane;

import dev.bellows.simulator.engine.cluster.LiveBudgets;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.history.Incident;
import dev.bellows.simulator.model.DisruptionBudget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Drains nodes: it closes one to new pods, waits, and evicts its pods as their disruption budgets allow. */
public final class NodeDrainer implements RunObserver {
    /** How often an eviction that a budget refused is tried again. */
    private static final long RETRY_SECONDS = 10;

    /**
     * The times of a drain, in seconds.
     *
     * @param delay from closing the node to the first eviction
     * @param maxEviction from the first eviction until refused evictions are given up
     * @param maxGracePeriod the longest that an evicted pod may take to terminate
     */
    public record Timeouts(long delay, long maxEviction, long maxGracePeriod) {}

    private static final class Drain {
        final LiveNode node;
        final EvictionRules rules;
        final Runnable onDrained;

        boolean allEvicted;

        /** Whether some pods wait for those of an earlier turn to leave. */
        boolean hasLaterTurn;

        Drain(LiveNode node, EvictionRules rules, Runnable onDrained) {
            this.rules = rules;
            this.node = node;
            this.onDrained = onDrained;
        }
    }

    private final ControlPlane plane;
    private final Timeouts timeouts;
    private final LivePod.EndReason endReason;
    private final Map<LiveNode, Drain> drains = new LinkedHashMap<>();

    public NodeDrainer(ControlPlane plane, Timeouts timeouts, LivePod.EndReason endReason) {
        this.endReason = endReason;
        this.plane = plane;
        this.timeouts = timeouts;
        plane.observe(this);
    }

    public boolean isDraining(LiveNode node) {
        return !drains.isEmpty() && drains.containsKey(node);
    }

    /** The nodes that are being drained, in the order of their start; a live view that must not be changed. */
    public Collection<LiveNode> nodes() {
        return drains.keySet();
    }

    /**
     * Starts a drain. If a budget allows no eviction in time, the node is opened again.
     *
     * @param onDrained runs when only DaemonSet and mirror pods are left, unless the cloud takes the node away first
     */
    public void drain(LiveNode node, Runnable onDrained) {
        drain(node, EvictionRules.PLAIN, onDrained);
    }

    /** The same by further rules. */
    public void drain(LiveNode node, EvictionRules rules, Runnable onDrained) {
        Drain drain = new Drain(node, rules, onDrained);
        drains.put(node, drain);
        node.setBeingDeleted(true);
        plane.clock().at(plane.now() + timeouts.delay(), () -> evict(drain, plane.now() + timeouts.maxEviction()));
    }

    private void evict(Drain drain, long deadline) {
        if (!isDraining(drain.node)) {
            return;
        }
        List<LivePod> left = evictWhatMayGo(drain);
        if (left.isEmpty()) {
            drain.allEvicted = true;
            finishIfEmpty(drain);
        } else if (plane.now() + RETRY_SECONDS <= deadline) {
            long retry = plane.now() + RETRY_SECONDS;
            for (LivePod pod : left) {
                retry = Math.min(retry, forcedFrom(drain, pod));
            }
            plane.clock().at(retry, () -> evict(drain, deadline));
        } else {
            fail(drain, left.get(left.size() - 1));
        }
    }

    /** Gives the pods that are still to be evicted. */
    private List<LivePod> evictWhatMayGo(Drain drain) {
        EvictionRules rules = drain.rules;
        List<LivePod> pods = ControlPlane.podsOn(drain.node);
        int turn = pods.stream()
                .filter(LivePod::isOrdinary)
                .mapToInt(rules::turnOf)
                .min()
                .orElse(0);
        List<LivePod> left = new ArrayList<>();
        for (LivePod pod : pods) {
            if (pod.phase() == LivePod.Phase.NOMINATED) {
                plane.withdraw(pod);
            } else if (pod.isOrdinary() && pod.endReason() == null) {
                if (plane.now() >= forcedFrom(drain, pod) || (rules.turnOf(pod) == turn && mayEvict(rules, pod))) {
                    plane.endWithin(
                            pod, endReason, Math.min(timeouts.maxGracePeriod(), rules.forcedAt() - plane.now()));
                } else {
                    left.add(pod);
                }
            }
        }
        drain.hasLaterTurn = left.stream().anyMatch(pod -> rules.turnOf(pod) > turn);
        return left;
    }

    private boolean mayEvict(EvictionRules rules, LivePod pod) {
        return rules.bypassesBudget(pod) || (!rules.holds(pod) && plane.blockingBudget(pod) == null);
    }

    /** A pod is deleted early enough to have its time to terminate. */
    private static long forcedFrom(Drain drain, LivePod pod) {
        return drain.rules.forcedAt() - Clock.seconds(pod.lifecycle.termination());
    }

    private void fail(Drain drain, LivePod pod) {
        LiveNode node = drain.node;
        drains.remove(node);
        node.setBeingDeleted(false);

        Incident incident = new Incident(
                plane.now(), Incident.Kind.DRAIN_FAILED, node.name(), whyRefused(pod) + ", so the node stays");
        plane.notifyObservers(observer -> {
            observer.incident(incident);
            observer.nodeFreed(node);
        });
    }

    private String whyRefused(LivePod pod) {
        LiveBudgets budgets = plane.cluster().budgets();
        DisruptionBudget first = budgets.selecting(pod.shape()).get(0).spec();
        return budgets.overlap(pod.shape())
                .map(several -> pod.label() + " is under " + several + " and cannot be evicted")
                .orElse("the disruption budget " + first.namespace() + "/" + first.name()
                        + " allowed no eviction in time");
    }

    private void beginNextTurn(Drain drain) {
        if (isDraining(drain.node)
                && drain.hasLaterTurn
                && evictWhatMayGo(drain).isEmpty()) {
            drain.allEvicted = true;
            finishIfEmpty(drain);
        }
    }

    private void finishIfEmpty(Drain drain) {
        if (isDraining(drain.node) && ControlPlane.podsOn(drain.node).stream().noneMatch(LivePod::isOrdinary)) {
            drains.remove(drain.node);
            drain.onDrained.run();
        }
    }

    @Override
    public void podReleased(LivePod pod, LiveNode node) {
        Drain drain = drains.get(node);
        if (drain != null && drain.allEvicted) {
            plane.wake(unused -> finishIfEmpty(drain));
        } else if (drain != null && drain.hasLaterTurn) {
            plane.wake(unused -> beginNextTurn(drain));
        }
    }

    @Override
    public void nodeRemoved(LiveNode node) {
        drains.remove(node);
    }
}
