package dev.bellows.simulator.podautoscaler;

import dev.bellows.simulator.clock.Periodic;
import dev.bellows.simulator.drivers.Versions;
import dev.bellows.simulator.hpa.Decision;
import dev.bellows.simulator.hpa.HorizontalScaler;
import dev.bellows.simulator.hpa.Hpa;
import dev.bellows.simulator.hpa.HpaSettings;
import dev.bellows.simulator.podscaling.Observation;
import java.util.function.Supplier;

/** Gives one HorizontalPodAutoscaler its passes. */
final class HorizontalController {
    private final Versions<Hpa> versions;
    private final Target target;
    private final Supplier<Observation> watch;
    private final HorizontalScaler scaler;

    private HorizontalController(Versions<Hpa> versions, Target target, HpaSettings settings) {
        this.versions = versions;
        this.target = target;
        watch = target.watch();
        scaler = new HorizontalScaler(versions.first().policy(), settings);
    }

    static void start(Versions<Hpa> versions, Target target, HpaSettings settings) {
        target.attach(versions.first().ref());
        HorizontalController controller = new HorizontalController(versions, target, settings);
        Periodic.start(target.plane, versions.from(), settings.syncSeconds(), versions.until(), controller::pass);
    }

    private void pass() {
        if (target.controller().isEmpty()) {
            return;
        }
        Observation seen = watch.get();
        scaler.setPolicy(versions.at(seen.atSeconds()).policy());
        Decision decision = scaler.decide(seen);
        if (decision.desired() != seen.replicas()) {
            target.scale(decision.desired(), decision.describe());
            scaler.scaled(seen.atSeconds(), seen.replicas(), decision.desired());
        }
    }
}
