package dev.bellows.simulator.engine.controlplane;

import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.LiveBudget;
import dev.bellows.simulator.engine.cluster.LiveCluster;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.engine.placement.SchedulerFilters;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.Timing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The API server and the kubelets: it holds the pods, runs their lives, and wakes the controllers. */
public final class ControlPlane {
    private final LiveCluster cluster;
    private final Clock clock;
    private final Chance chance;
    private final Timing timing;
    private final NodeArrivals arrivals;
    private final Map<String, PodCreationLimiter> limiters = new HashMap<>();
    private final List<RunObserver> observers = new ArrayList<>();
    private final Set<Reconciler> workQueue = new LinkedHashSet<>();
    private final Set<LivePod> pods = new LinkedHashSet<>();
    private final Map<Ref, UnaryOperator<PodShape>> webhooks = new HashMap<>();
    private final ProvisionedVolumes volumes = new ProvisionedVolumes(this);
    private final PodLimits podLimits = new PodLimits();
    private final List<PodValidator> validators = new ArrayList<>();
    private int nextSerial;

    public ControlPlane(LiveCluster cluster, Clock clock, Chance chance, Timing timing) {
        this.timing = timing;
        arrivals = new NodeArrivals(clock, chance, timing);
        this.cluster = cluster;
        this.clock = clock;
        this.chance = chance;
    }

    public LiveCluster cluster() {
        return cluster;
    }

    public Clock clock() {
        return clock;
    }

    public long now() {
        return clock.now();
    }

    public Chance chance() {
        return chance;
    }

    public NodeArrivals arrivals() {
        return arrivals;
    }

    public Timing timing() {
        return timing;
    }

    /** The rate limit of the controller of that kind of workload. */
    public PodCreationLimiter limiterOf(String kind) {
        return limiters.computeIfAbsent(kind, unused -> new PodCreationLimiter(this, timing));
    }

    public PodLimits podLimits() {
        return podLimits;
    }

    public ProvisionedVolumes volumes() {
        return volumes;
    }

    public void observe(RunObserver observer) {
        observers.add(observer);
    }

    public void notifyObservers(Consumer<RunObserver> notification) {
        for (int i = 0; i < observers.size(); i++) {
            notification.accept(observers.get(i));
        }
    }

    /** Has the controller reconcile at the next chance: in this second, unless the autoscaler has had its turn. */
    public void wake(Reconciler controller) {
        workQueue.add(controller);
    }

    public void wakeAt(long second, Reconciler controller) {
        clock.at(second, () -> wake(controller));
    }

    public boolean hasWork() {
        return !workQueue.isEmpty();
    }

    /** Runs the controllers that are awake until none is. */
    public void reconcile() {
        while (!workQueue.isEmpty()) {
            Reconciler next = workQueue.iterator().next();
            workQueue.remove(next);
            next.reconcile(this);
        }
    }

    /** The pods that are not gone, in order of creation; a live view that must not be changed. */
    public Collection<LivePod> pods() {
        return pods;
    }

    /** Has each new pod of a workload changed before it is stored, as a mutating admission webhook does. */
    public void mutate(Ref workload, UnaryOperator<PodShape> webhook) {
        webhooks.merge(workload, webhook, (first, second) -> shape -> second.apply(first.apply(shape)));
    }

    /** What a new pod of the workload would be, were it made from that template. */
    public PodShape admitted(Ref workload, PodShape template) {
        return webhooks.getOrDefault(workload, UnaryOperator.identity()).apply(template);
    }

    public void validate(PodValidator validator) {
        validators.add(validator);
    }

    /** Whether a pod of that template would be stored now. If not, its owner is woken later. */
    public boolean accepts(Reconciler owner, Ref workload, PodShape template) {
        return validators.isEmpty()
                || validators.stream().allMatch(one -> one.admits(owner, admitted(workload, template)));
    }

    /** Makes a pending pod of a workload. */
    public LivePod create(Reconciler owner, Ref workload, PodShape shape, Lifecycle lifecycle) {
        CompiledShape stored =
                cluster.state().shape(volumes.withSharedVolumes(admitted(workload, shape), lifecycle.unboundClaims()));
        return admit(new LivePod(nextSerial++, stored, workload, workload, null, owner, lifecycle), now());
    }

    /** Runs a pod like that one on a node, as a DaemonSet or the kubelet does without the scheduler's choice. */
    public LivePod createOn(LiveNode node, PodBatch like, Lifecycle lifecycle) {
        LivePod pod = admit(
                new LivePod(nextSerial++, like.shape(), like.workload(), like.controller(), null, null, lifecycle),
                now());
        bind(pod, node);
        return pod;
    }

    /** Takes in a pod that exists already, in the state in which it was found. */
    public LivePod adopt(Pod found, @Nullable Reconciler owner, Lifecycle lifecycle) {
        Ref workload = found.workloadOrSelf();
        LivePod pod = new LivePod(
                nextSerial++,
                cluster.state().shape(volumes.withSharedVolumes(found.shape(), lifecycle.unboundClaims())),
                workload,
                found.controller().orElse(null),
                found.name(),
                owner,
                lifecycle);
        pod.inherited = found.node().isPresent();
        admit(pod, Math.min(now(), found.created().map(clock::secondOf).orElse(now())));
        if (pod.inherited) {
            pod.node = cluster.liveNode(found.node().orElseThrow());
            if (pod.node != null) {
                cluster.state().place(pod, pod.node.state());
            }
            start(pod, found.ready() ? 0 : Clock.seconds(lifecycle.startup()));
            pod.readyAt = found.ready() ? pod.createdAt() : pod.readyAt;
        }
        return pod;
    }

    private LivePod admit(LivePod pod, long createdAt) {
        PodLimits.checkTotal(pods.size() + 1L, pod.workload());
        pod.setCreatedAt(createdAt);
        pods.add(pod);
        cluster.budgets().count(pod, 1, 0);
        notifyObservers(observer -> observer.podCreated(pod));
        return pod;
    }

    /** Keeps room on a node for a pending pod. */
    public void nominate(LivePod pod, LiveNode node) {
        cluster.state().place(pod, node.state());
        pod.node = node;
        pod.phase = LivePod.Phase.NOMINATED;
    }

    /** Gives up a nominated pod's room, so that it is pending again. */
    public void withdraw(LivePod pod) {
        LiveNode node = Objects.requireNonNull(pod.node);
        cluster.state().evict(pod, node.state());
        pod.node = null;
        pod.phase = LivePod.Phase.PENDING;
        notifyObservers(observer -> observer.nodeFreed(node));
    }

    /** Ends a pod of a node for one of higher priority. One that was only nominated is pending again. */
    public void preempt(PodBatch victim) {
        LivePod pod = (LivePod) victim;
        if (pod.phase == LivePod.Phase.NOMINATED) {
            withdraw(pod);
        } else {
            end(pod, LivePod.EndReason.PREEMPTED);
        }
    }

    /** Starts a pending pod on a node, or a nominated one on its own. */
    public void bind(LivePod pod, LiveNode node) {
        if (pod.phase == LivePod.Phase.PENDING) {
            nominate(pod, node);
        }
        start(pod, Clock.seconds(pod.lifecycle.startup()));
        volumes.provision(pod, node);
    }

    private void start(LivePod pod, long startup) {
        pod.phase = LivePod.Phase.STARTING;
        pod.boundAt = now();
        pod.sizedAt = now();
        notifyObservers(observer -> observer.podBound(pod));
        readyAfter(pod, startup);
    }

    /** A running pod's container has died. It is started again after so many seconds, and then takes its start-up time. */
    public void restart(LivePod pod, long seconds) {
        cluster.budgets().count(pod, 0, pod.isReady() ? -1 : 0);
        pod.phase = LivePod.Phase.STARTING;
        readyAfter(pod, seconds + Clock.seconds(pod.lifecycle.startup()));
    }

    /** Gives a running pod other requests where it is, if its node has the room. */
    public boolean resize(LivePod pod, PodShape size) {
        LiveNode node = pod.node;
        if (node == null) {
            return false;
        }
        CompiledShape shape = cluster.state().shape(size);
        cluster.state().evict(pod, node.state());
        boolean fits = SchedulerFilters.hasRoom(shape, node.state());
        if (fits) {
            notifyObservers(observer -> observer.podResizing(pod, node));
            pod.reshape(shape);
            pod.sizedAt = now();
        }
        cluster.state().place(pod, node.state());
        if (fits) {
            notifyObservers(observer -> {
                observer.podResized(pod);
                observer.nodeFreed(node);
            });
        }
        return fits;
    }

    /**
     * The budget that forbids a pod's eviction, if one does. A pod that is not ready is none of those that it keeps, and a
     * pod under several budgets is never evicted.
     */
    public @Nullable LiveBudget blockingBudget(LivePod pod) {
        List<LiveBudget> selecting = cluster.budgets().selecting(pod.shape());
        for (LiveBudget budget : selecting) {
            if (selecting.size() > 1 || (pod.isReady() && budget.allowed() < 1)) {
                return budget;
            }
        }
        return null;
    }

    private void readyAfter(LivePod pod, long seconds) {
        int start = ++pod.starts;
        clock.after(seconds, () -> {
            if (pod.phase == LivePod.Phase.STARTING && pod.starts == start) {
                pod.phase = LivePod.Phase.READY;
                pod.readyAt = now();
                cluster.budgets().count(pod, 0, 1);
                pod.lifecycle
                        .runTime()
                        .ifPresent(time ->
                                clock.at(now() + Clock.seconds(time), () -> end(pod, LivePod.EndReason.COMPLETED, 0)));
                notifyObservers(observer -> observer.podReady(pod));
                notifyOwner(pod);
            }
        });
    }

    /** Ends a pod, which keeps its room for its termination time. Nothing happens to one that has ended already. */
    public void end(LivePod pod, LivePod.EndReason endReason) {
        end(pod, endReason, Clock.seconds(pod.lifecycle.termination()));
    }

    /** As {@link #end(LivePod, LivePod.EndReason)}, but with at most so many seconds to terminate. */
    public void endWithin(LivePod pod, LivePod.EndReason endReason, long maxSeconds) {
        end(pod, endReason, Math.min(maxSeconds, Clock.seconds(pod.lifecycle.termination())));
    }

    /** As {@link #end(LivePod, LivePod.EndReason)}, with exactly so many seconds to terminate. */
    public void end(LivePod pod, LivePod.EndReason endReason, long seconds) {
        if (pod.endReason != null) {
            return;
        }
        if (pod.phase == LivePod.Phase.NOMINATED) {
            withdraw(pod);
        }
        cluster.budgets().count(pod, -1, pod.isReady() ? -1 : 0);
        pod.endReason = endReason;
        pod.phase = LivePod.Phase.TERMINATING;
        notifyObservers(observer -> observer.podEnded(pod));
        LiveNode node = pod.node;
        if (node == null || seconds <= 0) {
            release(pod);
            return;
        }
        cluster.state().evict(pod, node.state());
        pod.reshape(cluster.state().terminatingShape(pod.shape().spec()));
        cluster.state().place(pod, node.state());
        notifyOwner(pod);
        clock.after(seconds, () -> release(pod));
    }

    private void release(LivePod pod) {
        if (!pods.remove(pod)) {
            return;
        }
        pod.phase = pod.orphaned ? LivePod.Phase.TERMINATING : LivePod.Phase.GONE;
        LiveNode node = pod.node;
        if (node != null) {
            cluster.state().evict(pod, node.state());
            notifyObservers(observer -> {
                observer.podReleased(pod, node);
                observer.nodeFreed(node);
            });
        }
        notifyOwner(pod);
    }

    /** A node's pods, as a copy. */
    public static List<LivePod> podsOn(LiveNode node) {
        List<LivePod> found = new ArrayList<>();
        node.state().pods().forEach(pod -> found.add((LivePod) pod));
        return found;
    }

    /** Takes a node out of the cluster at once. The pods that were bound to it end for that reason. */
    public void removeNode(LiveNode node, LivePod.EndReason endReason) {
        for (LivePod pod : podsOn(node)) {
            if (pod.phase == LivePod.Phase.NOMINATED) {
                withdraw(pod);
            } else {
                end(pod, endReason, 0);
                release(pod);
            }
        }
        cluster.unregister(node);
        notifyObservers(observer -> observer.nodeRemoved(node));
    }

    /** Replaces the disruption budgets. Their allowances follow from the pods, whatever their status said. */
    public void setBudgets(Collection<DisruptionBudget> budgets) {
        cluster.budgets()
                .replace(budgets.stream()
                        .map(one -> new DisruptionBudget(
                                one.namespace(),
                                one.name(),
                                one.selector(),
                                one.minAvailable(),
                                one.maxUnavailable(),
                                OptionalInt.empty(),
                                one.alwaysAllowsUnhealthy()))
                        .toList());
        for (LivePod pod : pods) {
            if (pod.endReason == null) {
                cluster.budgets().count(pod, 1, pod.isReady() ? 1 : 0);
            }
        }
        notifyObservers(RunObserver::budgetsChanged);
    }

    void notifyOwner(LivePod pod) {
        Reconciler owner = pod.owner;
        if (owner != null) {
            owner.podChanged(pod);
            wake(owner);
        }
    }
}
