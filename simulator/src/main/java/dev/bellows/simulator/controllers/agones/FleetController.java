package dev.bellows.simulator.controllers.agones;

import dev.bellows.simulator.controllers.agones.fleet.Fleet;
import dev.bellows.simulator.controllers.agones.fleet.FleetRollout;
import dev.bellows.simulator.controllers.agones.fleet.FleetStatus;
import dev.bellows.simulator.controllers.agones.fleet.GameServerSetCounts;
import dev.bellows.simulator.controllers.agones.fleet.GameServerSetPass;
import dev.bellows.simulator.controllers.agones.fleet.GameServerSnapshot;
import dev.bellows.simulator.controllers.agones.fleet.GameServerTally;
import dev.bellows.simulator.controllers.agones.fleet.RemovalOrder;
import dev.bellows.simulator.controllers.workloads.WorkloadController;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Agones' {@code fleets.Controller} and {@code gameserversets.Controller} for one Fleet, from its creation until its
 * deletion.
 */
final class FleetController extends WorkloadController {
    final GameServerIndex index;

    private final LiveFleet live;
    private final List<GameServerSet> old = new ArrayList<>();
    private GameServerSet active;
    private Fleet fleet;
    private boolean deleted;

    FleetController(LiveFleet live, Workload workload, FleetSpec.Revision revision) {
        super(workload);
        this.live = live;
        fleet = revision.fleet();
        active = new GameServerSet(revision, workload.shape());
        active.specReplicas = workload.replicas();
        index = new GameServerIndex(live, this);
        index.orderBy(fleet);
        live.meter.created(workload.replicas());
    }

    Fleet fleet() {
        return fleet;
    }

    /** As a copy. */
    List<GameServer> servers() {
        return List.copyOf(index.servers());
    }

    @Override
    public List<LivePod> pods() {
        return index.servers().stream()
                .map(server -> server.pod)
                .filter(pod -> pod.endReason() == null)
                .toList();
    }

    /** To a disruption budget, each GameServer is a controller that wants one pod. */
    @Override
    public int desiredPods() {
        return sets().mapToInt(GameServerSet::replicas).sum();
    }

    @Override
    public void scale(ControlPlane plane, int replicas) {
        scale(replicas, () -> "set from outside its FleetAutoscaler");
    }

    void scale(int replicas, Supplier<String> reason) {
        super.scale(live.plane, replicas);
        live.meter.scaled(replicas, reason);
    }

    @Override
    public void delete(ControlPlane plane) {
        deleted = true;
        super.delete(plane);
        live.meter.scaled(0, () -> "the Fleet was deleted");
        live.deleted();
    }

    @Override
    protected void adopt(Pod found, LivePod pod) {
        index.add(new GameServer(found.name(), active, pod));
    }

    /** A set whose template comes back is taken up again. */
    @Override
    protected void applied(ControlPlane plane, boolean newTemplate) {
        FleetSpec.Revision revision = live.revisionAt(plane.now());
        PodShape shape = workload().shape();
        fleet = revision.fleet();
        index.orderBy(fleet);
        if (!active.isOf(revision, shape)) {
            old.add(active);
            active = old.stream()
                    .filter(set -> set.isOf(revision, shape))
                    .findFirst()
                    .orElseGet(() -> new GameServerSet(revision, shape));
            old.remove(active);
        }
        live.meter.scaled(workload().replicas(), () -> "the applied manifest states its replicas");
    }

    @Override
    public void podChanged(LivePod pod) {
        index.syncWithPod(pod);
    }

    /** Passes follow each other until one changes nothing, so a further call changes nothing either. */
    @Override
    public void reconcile(ControlPlane plane) {
        boolean changed = !deleted;
        while (changed) {
            changed = resizeSets();
            for (GameServerSet set : old) {
                changed |= reconcile(plane, set);
            }
            changed |= reconcile(plane, active);
        }
    }

    private boolean resizeSets() {
        List<GameServerSetCounts> before = old.isEmpty()
                ? List.of()
                : old.stream().map(GameServerSet::counts).toList();
        FleetRollout next = FleetRollout.step(fleet.strategy(), workload().replicas(), active.counts(), before);
        boolean changed = next.active() >= 0 && next.active() != active.specReplicas;
        active.specReplicas = changed ? next.active() : active.specReplicas;
        for (int i = 0; i < old.size(); i++) {
            changed |= old.get(i).specReplicas != next.old().get(i);
            old.get(i).specReplicas = next.old().get(i);
        }
        return old.removeIf(set -> set.replicas() == 0 && set.count(GameServerSnapshot.State.SHUTDOWN) == 0) || changed;
    }

    private boolean reconcile(ControlPlane plane, GameServerSet set) {
        int add =
                GameServerSetPass.toAdd(set.specReplicas, set.replicas(), set.count(GameServerSnapshot.State.STARTING));
        for (int i = 0; i < add; i++) {
            if (!plane.accepts(this, fleet.ref(), set.shape)) {
                add = i;
                break;
            }
            LivePod pod = plane.create(this, fleet.ref(), set.shape, workload().lifecycle());
            index.add(new GameServer(live.nextName(), set, pod));
        }
        if (set.replicas() <= set.specReplicas || set.removable.isEmpty()) {
            return add > 0;
        }
        // The Allocated servers, which are most, only lower the target for the others.
        int target = set.specReplicas - set.count(GameServerSnapshot.State.ALLOCATED);
        for (GameServerSnapshot victim : GameServerSetPass.of(
                        fleet, target, snapshots(Stream.of(set)), live.serversPerNode::readyOrAllocated)
                .delete()) {
            plane.end(Objects.requireNonNull(set.removable.get(victim.name())).pod, LivePod.EndReason.DELETED);
        }
        return true;
    }

    FleetStatus status() {
        return GameServerTally.status(sets().map(set -> set.tally).toList(), index.allocations());
    }

    /** In the order of removal. */
    List<GameServerSnapshot> victims() {
        return RemovalOrder.victims(fleet, snapshots(sets()), live.serversPerNode::readyOrAllocated);
    }

    private Stream<GameServerSet> sets() {
        return Stream.concat(old.stream(), Stream.of(active));
    }

    private static List<GameServerSnapshot> snapshots(Stream<GameServerSet> sets) {
        List<GameServerSnapshot> snapshots = new ArrayList<>();
        sets.forEach(set -> set.removable.values().forEach(server -> snapshots.add(server.snapshot())));
        return snapshots;
    }
}
