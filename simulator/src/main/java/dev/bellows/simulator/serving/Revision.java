package dev.bellows.simulator.serving;

import dev.bellows.simulator.clock.Clock;
import dev.bellows.simulator.clock.ControlPlane;
import dev.bellows.simulator.controllers.WorkloadController;
import dev.bellows.simulator.history.Scaling;
import dev.bellows.simulator.knative.Decider;
import dev.bellows.simulator.knative.Decision;
import dev.bellows.simulator.knative.KnativeService;
import dev.bellows.simulator.knative.KpaSettings;
import dev.bellows.simulator.knative.Reconciler;
import dev.bellows.simulator.knative.RequestStats;
import java.util.Optional;
import java.util.function.Supplier;

/** One revision's autoscaler: it collects the metric, decides every two seconds, and reconciles in each. */
final class Revision {

    private final ServiceMeter meter;
    private final long createdAt;
    private Decider decider;
    private KnativeService spec;
    private Optional<Decision> decision = Optional.empty();
    private Reconciler.State state;
    private long stateSince;
    private boolean initialized;
    private long activatorSince;
    private boolean activatorBusy;
    private long lastSample;
    private int replicas;

    /** One that has {@code ready} pods from the start was found in a running cluster. */
    Revision(KnativeService spec, int ready, long now, ServiceMeter meter) {
        this.spec = spec;
        this.meter = meter;
        decider = new Decider(spec.settings(), ready, now);
        initialized = ready > 0;
        state = initialized ? Reconciler.State.ACTIVE : Reconciler.State.ACTIVATING;
        createdAt = now;
        stateSince = now;
        activatorSince = now;
        lastSample = now;
    }

    /** Goes by that version of the Service from now on. Samples of another metric are of no use to it. */
    void follow(KnativeService version, int ready, long now) {
        if (version.settings().metric() != spec.settings().metric()) {
            decider = new Decider(version.settings(), ready, now);
        } else if (!version.equals(spec)) {
            decider.update(version.settings());
        }
        spec = version;
    }

    boolean hasActivatorInPath() {
        return activatorSince != Clock.NEVER;
    }

    /** Whether no turn would change anything before the next request. */
    boolean isDormant(long now) {
        return replicas == 0
                && state == Reconciler.State.INACTIVE
                && desired() <= 0
                && now - lastSample > spec.settings().stableWindowSeconds() + Decider.TICK_SECONDS;
    }

    /** Takes the report on the second before this one. With no pod to scrape and no request, there is no sample. */
    void record(long second, RequestStats.Report report, int ready) {
        boolean wasBusy = activatorBusy;
        activatorBusy = report.averageProxiedConcurrency() > 0 || report.proxiedRequestCount() > 0;
        boolean scraped = ready > 0 && spec.settings().targetBurstCapacity() != -1;
        if (!scraped && !activatorBusy && !wasBusy && report.averageConcurrency() == 0) {
            return;
        }
        lastSample = second;
        if (spec.settings().metric() == KpaSettings.Metric.RPS) {
            decider.record(second, (double) report.requestCount());
            return;
        }
        double sensitivity = spec.peakSensitivity();
        double concurrency = (1 - sensitivity) * report.averageConcurrency() + sensitivity * report.peakConcurrency();
        // An idle activator reports its first request at once as a whole one, and takes that off its next report.
        decider.record(second, activatorBusy && !wasBusy ? Math.max(1, concurrency) : concurrency);
    }

    /** Decides if that is due, and writes the replicas. */
    void turn(ControlPlane plane, WorkloadController deployment, int ready) {
        long now = plane.now();
        replicas = deployment.workload().replicas();
        if (now == createdAt && !initialized) {
            scale(plane, deployment, Math.max(replicas, spec.settings().initialScale()), () -> "the initial scale");
        }
        if (!spec.autoscaled()) {
            return;
        }
        boolean waking = activatorBusy && desired() <= 0;
        if (now > createdAt && ((now - createdAt) % Decider.TICK_SECONDS == 0 || waking)) {
            Optional<Decision> fresh = decider.tick(now, ready);
            if (fresh.isPresent()) {
                meter.countPanic(
                        fresh.get().panicking() && (now - createdAt) % Decider.TICK_SECONDS == 0
                                ? Decider.TICK_SECONDS
                                : 0);
                decision = fresh;
            }
        }
        Reconciler.State before = state;
        reconcile(plane, deployment, ready);
        if (state != before) {
            // The change of its own status wakes the real reconciler again.
            reconcile(plane, deployment, ready);
        }
    }

    private void reconcile(ControlPlane plane, WorkloadController deployment, int ready) {
        long now = plane.now();
        long proxyFor = hasActivatorInPath() ? now - activatorSince : 0;
        Reconciler.Outcome outcome = Reconciler.reconcile(
                spec.settings(),
                new Reconciler.Probe(desired(), ready, state, now - stateSince, proxyFor, initialized));
        outcome.replicas().ifPresent(wanted -> scale(plane, deployment, wanted, () -> reason(wanted)));
        stateSince = outcome.state() == state ? stateSince : now;
        state = outcome.state();
        initialized = outcome.initialized();
        boolean direct = outcome.want() > 0
                && ready > 0
                && decision.isPresent()
                && decision.get().excessBurstCapacity() >= 0;
        activatorSince = direct ? Clock.NEVER : Math.min(activatorSince, now);
    }

    private int desired() {
        return decision.isPresent() ? decision.get().desired() : Reconciler.UNKNOWN;
    }

    private void scale(ControlPlane plane, WorkloadController deployment, int wanted, Supplier<String> reason) {
        if (wanted != replicas) {
            Scaling.Kind kind = wanted > replicas ? Scaling.Kind.SCALED_UP : Scaling.Kind.SCALED_DOWN;
            meter.log(new Scaling(plane.now(), kind, wanted, reason.get()));
            deployment.scale(plane, wanted);
            replicas = wanted;
        }
    }

    private String reason(int wanted) {
        if (wanted == 0) {
            return "nothing has asked for a pod for long enough to scale to zero";
        }
        String decided = decision.map(Decision::describe).orElse("there is no metric yet");
        if (wanted == desired()) {
            return decided;
        }
        boolean lastPod = desired() == 0 && spec.settings().minScale() == 0 && wanted == 1;
        return decided
                + (wanted < desired()
                        ? "; held to max-scale"
                        : lastPod ? "; the last pod stays for now" : "; raised to the least scale");
    }
}
