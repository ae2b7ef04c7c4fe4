package dev.bellows.simulator.controllers.knative;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Place;
import dev.bellows.simulator.controllers.knative.kpa.KnativeService;
import dev.bellows.simulator.controllers.knative.kpa.KpaSettings;
import dev.bellows.simulator.controllers.knative.kpa.RequestStats;
import dev.bellows.simulator.controllers.workloads.WorkloadController;
import dev.bellows.simulator.controllers.workloads.WorkloadControllers;
import dev.bellows.simulator.engine.arrivals.ArrivalProcess;
import dev.bellows.simulator.engine.arrivals.Arrivals;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.controlplane.Reconciler;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.history.ServiceHistory;
import dev.bellows.simulator.model.Ref;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One Knative Service. Pods change only at whole seconds, so each second's requests are served once it is over, and then
 * the autoscaler runs. A Service that has scaled to zero sleeps until its next request.
 */
final class LiveService implements Reconciler {
    private final ControlPlane plane;
    private final ServiceTraffic traffic;
    private final SeriesSteps steps;
    private final ArrivalProcess.Sequence requests;
    private final RequestStats stats = new RequestStats();
    private final ServiceMeter meter;
    private final RequestRouter router;
    private Supplier<Optional<WorkloadController>> deployment = Optional::empty;
    private @Nullable ObjectVersions<KnativeService> versions;
    private @Nullable RevisionAutoscaler revision;
    private KnativeService spec;
    private long servedUntil;
    private long lastReconciled = -1;
    private long nextWakeUp = -1;

    LiveService(ControlPlane plane, ServiceTraffic traffic, SeriesSteps steps) {
        this.plane = plane;
        this.traffic = traffic;
        this.steps = steps;
        spec = traffic.versions().get(0).first();
        requests = RoutedArrivals.of(traffic).walk(plane.chance().of("traffic " + traffic.service()), steps.end());
        meter = new ServiceMeter(steps);
        router = new RequestRouter(requests, stats, meter);
    }

    void start(WorkloadControllers workloads) {
        deployment = () -> workloads.find(traffic.service());
        deployment
                .get()
                .ifPresent(pods ->
                        meter.firstStart.setStartup(pods.workload().lifecycle().startup()));
        for (ObjectVersions<KnativeService> one : traffic.versions()) {
            one.bySecond().keySet().stream().filter(second -> second > 0).forEach(second -> plane.wakeAt(second, this));
            if (one.until() != Long.MAX_VALUE) {
                plane.wakeAt(one.until(), this);
            }
        }
        plane.wake(this);
    }

    void podBound(LivePod pod) {
        if (pod.isInherited()) {
            meter.firstStart.alreadyRuns();
        }
        meter.countPods(plane.now(), pod.node() == null ? 0 : 1);
    }

    void podReleased(LivePod unused) {
        meter.countPods(plane.now(), -1);
    }

    void podReady(LivePod pod) {
        serveUntil(plane.now());
        router.add(pod);
        meter.setReady(plane.now(), router.ready());
        plane.wake(this);
    }

    void podEnded(LivePod pod) {
        serveUntil(plane.now());
        router.remove(pod);
        meter.setReady(plane.now(), router.ready());
    }

    @Override
    public void reconcile(ControlPlane unused) {
        long now = plane.now();
        if (now == lastReconciled) {
            return;
        }
        lastReconciled = now;
        serveUntil(now);
        syncService(now);
        RevisionAutoscaler current = revision;
        Optional<WorkloadController> pods = deployment.get();
        if (current != null && pods.isPresent()) {
            current.tick(plane, pods.get(), router.ready());
            router.setActivatorInPath(current.hasActivatorInPath());
        }
        meter.setReplicas(now, pods.map(found -> found.workload().replicas()).orElse(0));
        boolean asleep = stats.concurrency() == 0 && (current == null || current.isIdle(now));
        long next = !asleep
                ? now + 1
                : requests.due() == Arrivals.NEVER ? Clock.NEVER : requests.due() / Arrivals.SECOND + 1;
        if (next != Clock.NEVER && next != nextWakeUp) {
            nextWakeUp = next;
            plane.wakeAt(next, this);
        }
    }

    /** Follows the events that apply or delete the Service. */
    private void syncService(long now) {
        ObjectVersions<KnativeService> present = null;
        for (ObjectVersions<KnativeService> one : traffic.versions()) {
            present = one.from() <= now && now < one.until() ? one : present;
        }
        if (present == null) {
            revision = null;
            meter.ceiling.set(now, false);
            router.close();
        } else {
            spec = present.at(now);
            if (revision == null || versions == null || versions.from() != present.from()) {
                revision = new RevisionAutoscaler(spec, router.ready(), now, meter);
            }
            revision.update(spec, router.ready(), now);
            router.open(spec.containerConcurrency(), spec.timeoutSeconds());
        }
        versions = present;
    }

    /** Serves the requests up to the start of that second. Only the last second can have any, or it would have woken. */
    private void serveUntil(long second) {
        if (servedUntil >= second) {
            return;
        }
        if (servedUntil < second - 1) {
            stats.report((second - 1) * Arrivals.SECOND);
        }
        servedUntil = second;
        meter.begin(second - 1);
        router.serveUntil(second * Arrivals.SECOND);
        RequestStats.Report report = stats.report(second * Arrivals.SECOND);
        meter.countConcurrency(report.averageConcurrency());
        if (revision != null) {
            revision.record(second, report, router.ready());
        }
    }

    /** The finding, if {@code max-scale} held it back for long. */
    Optional<Diagnostic> warning() {
        return meter.ceiling
                .notableSpan(steps.end())
                .map(span -> ServiceWarning.SERVICE_HELD_AT_MAX_SCALE.at(
                        Place.ofObject(traffic.service().toString()), "held at its max-scale " + span));
    }

    ServiceHistory close(Function<Ref, OptionalDouble> costOf) {
        serveUntil(steps.end());
        KpaSettings settings = spec.settings();
        double peak = settings.metric() == KpaSettings.Metric.RPS ? 0 : spec.peakSensitivity();
        return meter.close(
                traffic.service(),
                new ServiceHistory.Goal(settings.metric().toString(), settings.target(), peak),
                stats.concurrency(),
                costOf.apply(traffic.service()));
    }
}
