package dev.bellows.simulator.controllers.scheduler;

import dev.bellows.simulator.controllers.clusterautoscaler.scaleup.Repacker;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.DesiredPods;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Puts the input's running pods on their nodes, and sorts the others into those that the autoscaler heeds and ignores. */
public final class PlanPods {
    private final LiveCluster cluster;
    private final Predicate<CompiledShape> ignored;
    private final List<PodBatch> pending = new ArrayList<>();
    private final Map<Ref, Plan.BelowCutoff> belowCutoff = new LinkedHashMap<>();
    private final Map<CompiledShape, Long> podsByShape = new HashMap<>();
    private final Set<PodBatch> unready = new HashSet<>();
    private final Map<Plan.Preempted, Integer> preempted = new LinkedHashMap<>();
    private final Set<PodBatch> burst = new HashSet<>();
    private int scheduled;
    private int total;
    private int unbound;

    /**
     * Counts them against their budgets too.
     *
     * @param ignored true of the pending pods that the autoscaler does not heed
     * @param draining true of the nodes whose pods it takes for pending
     */
    public PlanPods(
            LiveCluster cluster,
            DesiredPods desired,
            List<Workload> workloads,
            Predicate<CompiledShape> ignored,
            Predicate<LiveNode> draining) {
        this.cluster = cluster;
        this.ignored = ignored;
        for (Pod pod : desired.kept()) {
            PodBatch batch = cluster.batchOf(pod);
            count(batch, pod.node().isPresent() && pod.ready());
            LiveNode node = pod.node().map(cluster::liveNode).orElse(null);
            if (node != null) {
                cluster.state().place(batch, node.state());
                if (!pod.ready()) {
                    unready.add(batch);
                }
                // The autoscaler looks for room for the pods of a node that it is draining while they are still on it.
                if (draining.test(node) && batch.controller() != null) {
                    addUnbound(batch);
                }
            } else if (pod.node().isEmpty()) {
                addUnbound(batch);
            }
        }
        Set<Ref> oneByOne = new HashSet<>();
        for (Workload workload : workloads) {
            if (workload.ref().kind().equals(Ref.STATEFUL_SET)
                    && workload.lifecycle().ordered()) {
                oneByOne.add(workload.ref());
            }
        }
        for (DesiredPods.Missing missing : desired.missing()) {
            PodBatch batch = missing.batchIn(cluster.state());
            count(batch, false);
            if (!oneByOne.contains(missing.workload())) {
                burst.add(batch);
            }
            addUnbound(batch);
        }
    }

    /** Puts a pod that a DaemonSet object makes on its node. It is none of the input's pods. */
    public void addDaemon(PodBatch pod, LiveNode node) {
        cluster.state().place(pod, node.state());
        cluster.budgets().count(pod, 1, 1);
    }

    /** Takes a pod off its node. Its controller's next pod is pending. */
    public void preempt(PodBatch victim, LiveNode node, Ref by) {
        cluster.state().evict(victim, node.state());
        if (victim.shape().isTerminating()) {
            return;
        }
        boolean replaced = victim.controller() != null;
        cluster.budgets().count(victim, replaced ? 0 : -1, unready.add(victim) ? -1 : 0);
        preempted.merge(new Plan.Preempted(victim.workload(), 0, by, replaced), 1, Integer::sum);
        if (replaced) {
            addUnbound(victim);
        }
    }

    /** Binds the pending pods of those shapes to the nodes that have room for them. */
    public void bindWhereTheyFit(Predicate<CompiledShape> shapes, Chance chance) {
        List<PodBatch> chosen =
                pending.stream().filter(batch -> shapes.test(batch.shape())).toList();
        if (chosen.isEmpty()) {
            return;
        }
        Map<PodBatch, Integer> left = new HashMap<>();
        chosen.forEach(batch -> left.put(batch, 0));
        Repacker.repack(cluster.state(), cluster.state().nodes(), chosen, chance.at("binding", 0))
                .entries()
                .forEach(entry -> left.merge(entry.batch(), entry.count(), Integer::sum));
        leave(left);
    }

    /** The scheduler has given nodes to pods of these batches, and left so many of each pending. */
    void leave(Map<PodBatch, Integer> left) {
        List<PodBatch> before = List.copyOf(pending);
        pending.clear();
        for (PodBatch batch : before) {
            int count = left.getOrDefault(batch, batch.count());
            scheduled += batch.count() - count;
            if (count > 0) {
                PodBatch rest =
                        count == batch.count() ? batch : PodBatch.replicas(batch.shape(), batch.workload(), count);
                pending.add(rest);
                if (burst.remove(batch)) {
                    burst.add(rest);
                }
            }
        }
    }

    public List<Plan.Preempted> preempted() {
        List<Plan.Preempted> all = new ArrayList<>();
        preempted.forEach(
                (like, pods) -> all.add(new Plan.Preempted(like.workload(), pods, like.by(), like.replaced())));
        return all;
    }

    private void count(PodBatch batch, boolean healthy) {
        total = Math.addExact(total, batch.count());
        podsByShape.merge(batch.shape(), (long) batch.count(), Long::sum);
        if (!batch.shape().isTerminating()) {
            cluster.budgets().count(batch, batch.count(), healthy ? batch.count() : 0);
        }
    }

    private void addUnbound(PodBatch batch) {
        CompiledShape shape = batch.shape();
        // A pending DaemonSet pod is tied to its node, so no new node would help it.
        if (shape.isTerminating() || shape.spec().role() != PodShape.Role.ORDINARY) {
            return;
        }
        unbound += batch.count();
        if (ignored.test(shape)) {
            belowCutoff.merge(
                    batch.workload(),
                    new Plan.BelowCutoff(
                            batch.workload(), batch.count(), shape.spec().priority()),
                    (known, more) ->
                            new Plan.BelowCutoff(known.workload(), known.pods() + more.pods(), known.priority()));
        } else {
            pending.add(batch);
        }
    }

    /** The pods that the autoscaler tries to help. */
    public List<PodBatch> pending() {
        return pending;
    }

    /** Whether a controller has yet to make these pending pods, and will do so as fast as it may. */
    public boolean comesInBurst(PodBatch batch) {
        return burst.contains(batch);
    }

    public boolean isUnready(PodBatch pod) {
        return unready.contains(pod);
    }

    public List<Plan.BelowCutoff> belowCutoff() {
        return List.copyOf(belowCutoff.values());
    }

    /** The totals, given how many pods were left over before any scale-up, and how many went to upcoming nodes. */
    public Plan.PodTotals totals(int leftOver, int fitUpcoming) {
        Resources requests = Resources.of(0, 0);
        for (Map.Entry<CompiledShape, Long> like : podsByShape.entrySet()) {
            requests = requests.plus(like.getKey().spec().requests().times(like.getValue()));
        }
        return new Plan.PodTotals(
                total,
                unbound,
                scheduled + pending.stream().mapToInt(PodBatch::count).sum() - leftOver - fitUpcoming,
                requests,
                fitUpcoming);
    }
}
