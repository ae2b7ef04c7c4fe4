package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.Place;
import dev.bellows.simulator.controllers.podautoscalers.hpa.HorizontalScaler;
import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.hpa.HpaDecision;
import dev.bellows.simulator.controllers.podautoscalers.hpa.HpaSettings;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.controlplane.PeriodicController;
import dev.bellows.simulator.engine.metering.CeilingMeter;
import dev.bellows.simulator.podscaling.Observation;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Syncs one HorizontalPodAutoscaler at its period, and scales its target. */
final class HorizontalController {
    private final ObjectVersions<Hpa> versions;
    private final ScaleTarget target;
    private final PodSelection selection;
    private final Supplier<Observation> watch;
    private final Function<Observation, Observation> metricsServer;
    private final HorizontalScaler scaler;
    private final CeilingMeter ceiling = new CeilingMeter();
    private int heldAt;
    private int mostWanted;

    private HorizontalController(
            ObjectVersions<Hpa> versions,
            ScaleTarget target,
            PodSelection selection,
            Function<Observation, Observation> metricsServer,
            HpaSettings settings) {
        this.metricsServer = metricsServer;
        this.versions = versions;
        this.target = target;
        this.selection = selection;
        watch = target.watch();
        scaler = new HorizontalScaler(versions.first().policy(), settings);
    }

    static HorizontalController start(
            ObjectVersions<Hpa> versions,
            ScaleTarget target,
            PodSelection selection,
            Function<Observation, Observation> metricsServer,
            HpaSettings settings) {
        target.attach(versions.first().ref());
        HorizontalController controller =
                new HorizontalController(versions, target, selection, metricsServer, settings);
        PeriodicController.start(
                target.plane, versions.from(), settings.syncSeconds(), versions.until(), controller::sync);
        return controller;
    }

    /** The finding, if {@code maxReplicas} held it back for long. */
    Optional<Diagnostic> warning(long end) {
        if (versions.until() < end) {
            ceiling.set(versions.until(), false);
        }
        return ceiling.notableSpan(end)
                .map(span -> PodScalingWarning.HPA_HELD_AT_MAX_REPLICAS.at(
                        Place.ofObject(versions.first().ref().toString()),
                        "held at its maxReplicas of " + heldAt + " " + span + "; its metrics asked for up to "
                                + mostWanted));
    }

    private void sync() {
        if (target.controller().isEmpty()) {
            ceiling.set(target.plane.now(), false);
            return;
        }
        Observation observation = metricsServer.apply(selection.observe(watch.get(), target));
        scaler.setPolicy(versions.at(observation.atSeconds()).policy());
        HpaDecision decision = scaler.decide(observation);
        int wanted = decision.proposal().orElse(0);
        boolean held = decision.desired() == scaler.policy().maxReplicas() && wanted > decision.desired();
        ceiling.set(observation.atSeconds(), held);
        if (held) {
            heldAt = decision.desired();
            mostWanted = Math.max(mostWanted, wanted);
        }
        if (decision.desired() != observation.replicas()) {
            target.scale(decision.desired(), decision.describe());
            scaler.scaled(observation.atSeconds(), observation.replicas(), decision.desired());
        }
    }
}
