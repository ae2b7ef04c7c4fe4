package dev.bellows.simulator.controllers.resourcequota;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.RunContext;
import dev.bellows.simulator.controllers.RunningController;
import dev.bellows.simulator.controllers.workloads.WorkloadController;
import dev.bellows.simulator.controllers.workloads.WorkloadControllers;
import dev.bellows.simulator.decision.QuotaHold;
import dev.bellows.simulator.engine.cluster.LiveNode;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.PodValidator;
import dev.bellows.simulator.engine.controlplane.Reconciler;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Charges a simulation's pods to their quotas until they are gone, and lets refused controllers try again when one is. */
final class QuotaAdmission implements RunningController, RunObserver, PodValidator {
    /** A controller whose last pod was refused, while it had so many. */
    private record Refused(WorkloadController owner, int pods) {
        int missing() {
            return Math.max(0, owner.desiredPods() - pods);
        }
    }

    private final ResourceQuotaSpec spec;
    private final RunContext run;
    private final ControlPlane plane;
    private final Map<LivePod, PodShape> charged = new HashMap<>();
    private final Map<String, Map<Reconciler, Refused>> refusedByNamespace = new HashMap<>();
    private final Map<Ref, QuotaHold.Refusal> refusals = new TreeMap<>(Comparator.comparing(Ref::toString));
    private final Set<Ref> lostPods = new HashSet<>();
    private final Map<Ref, Integer> missing = new HashMap<>();
    private final Map<Ref, Long> missingMillis = new HashMap<>();
    private QuotaLedger ledger;
    private long measuredAt;

    QuotaAdmission(ResourceQuotaSpec spec, RunContext run) {
        this.spec = spec;
        this.run = run;
        plane = run.plane();
        ledger = new QuotaLedger(spec.at(0));
        if (!spec.quotas().isEmpty()) {
            plane.observe(this);
            plane.validate(this);
            spec.changes().forEach(second -> plane.clock().at(second, () -> replaceQuotas(second)));
        }
    }

    /** Submits the Pods of manifests. Nothing tries again for one that is refused. */
    @Override
    public void start(WorkloadControllers workloads) {
        if (spec.quotas().isEmpty()) {
            return;
        }
        Set<Ref> unsubmitted = run.input().pods().stream()
                .filter(QuotaPlan::isUnsubmitted)
                .map(QuotaPlan::refOf)
                .collect(Collectors.toSet());
        List<LivePod> pods = plane.pods().stream()
                .filter(pod -> unsubmitted.contains(pod.workload()))
                .toList();
        pods.forEach(this::release);
        for (LivePod pod : pods) {
            ledger.refusal(pod.shape().spec())
                    .ifPresentOrElse(
                            why -> {
                                refusals.put(pod.workload(), why);
                                lostPods.add(pod.workload());
                                plane.end(pod, LivePod.EndReason.DELETED);
                            },
                            () -> podCreated(pod));
        }
    }

    @Override
    public boolean admits(Reconciler owner, PodShape pod) {
        Optional<QuotaHold.Refusal> refusal = ledger.refusal(pod);
        Map<Reconciler, Refused> refused = refusedIn(pod.namespace());
        if (refusal.isEmpty()) {
            refused.remove(owner);
        } else if (owner instanceof WorkloadController controller) {
            refused.put(owner, new Refused(controller, controller.pods().size()));
            refusals.put(controller.workload().ref(), refusal.get());
        }
        return refusal.isEmpty();
    }

    @Override
    public void podCreated(LivePod pod) {
        charged.put(pod, pod.shape().spec());
        ledger.add(pod.shape().spec(), 1);
    }

    @Override
    public void podResized(LivePod pod) {
        release(pod);
        podCreated(pod);
    }

    @Override
    public void podEnded(LivePod pod) {
        // Its owner is about to reconcile, and will ask again if it still lacks pods.
        refusedIn(pod.workload().namespace()).remove(pod.owner());
        if (pod.node() == null) {
            release(pod);
        }
    }

    @Override
    public void podReleased(LivePod pod, LiveNode node) {
        release(pod);
    }

    @Override
    public void measure() {
        if (refusals.isEmpty()) {
            return;
        }
        accrueUntil(plane.clock().nowMillis());
        missing.clear();
        lostPods.forEach(pod -> missing.put(pod, 1));
        refusedByNamespace
                .values()
                .forEach(refused -> refused.values()
                        .forEach(one -> missing.merge(one.owner.workload().ref(), one.missing(), Integer::sum)));
    }

    @Override
    public List<Diagnostic> finalWarnings() {
        return QuotaWarning.of(holds());
    }

    @Override
    public void finish(Activity.Builder result, Function<Ref, OptionalDouble> costOf) {
        accrueUntil(run.timeline().duration().toMillis());
        result.heldByQuota(holds());
    }

    private List<QuotaHold> holds() {
        return refusals.entrySet().stream()
                .map(last -> new QuotaHold(
                        last.getKey(),
                        missing.getOrDefault(last.getKey(), 0),
                        missingMillis.getOrDefault(last.getKey(), 0L) / Clock.millisOf(1),
                        last.getValue()))
                .toList();
    }

    private void accrueUntil(long millis) {
        missing.forEach((workload, pods) -> missingMillis.merge(workload, pods * (millis - measuredAt), Long::sum));
        measuredAt = millis;
    }

    private void release(LivePod pod) {
        PodShape shape = charged.remove(pod);
        if (shape != null && ledger.covers(shape)) {
            ledger.add(shape, -1);
            retry(shape.namespace());
        }
    }

    private void replaceQuotas(long second) {
        ledger = new QuotaLedger(spec.at(second));
        charged.values().forEach(pod -> ledger.add(pod, 1));
        new TreeSet<>(refusedByNamespace.keySet()).forEach(this::retry);
    }

    private void retry(String namespace) {
        Map<Reconciler, Refused> refused = refusedIn(namespace);
        refused.keySet().forEach(plane::wake);
        refused.clear();
    }

    private Map<Reconciler, Refused> refusedIn(String namespace) {
        return refusedByNamespace.computeIfAbsent(namespace, unused -> new LinkedHashMap<>());
    }
}
