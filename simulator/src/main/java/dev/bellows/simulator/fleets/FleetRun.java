package dev.bellows.simulator.fleets;

import dev.bellows.simulator.agones.Packing;
import dev.bellows.simulator.agones.policy.PolicyServer;
import dev.bellows.simulator.chance.Chance;
import dev.bellows.simulator.clock.ControlPlane;
import dev.bellows.simulator.controllers.WorkloadController;
import dev.bellows.simulator.drivers.FleetDriver;
import dev.bellows.simulator.drivers.Matches;
import dev.bellows.simulator.gauge.Steps;
import dev.bellows.simulator.history.FleetHistory;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.scheduler.HostAffinities;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One Fleet through the whole run. Its matches and its autoscalers go on while it does not exist. */
final class FleetRun {
    final ControlPlane plane;
    final Hosts hosts;
    final FleetDriver driver;
    final FleetMeter meter;
    final Chance chance;

    private final HostAffinities affinities;
    private final SplittableRandom names;
    private final List<MatchSource> sources = new ArrayList<>();
    private final List<SyncLoop> loops = new ArrayList<>();
    private @Nullable FleetController controller;
    private long serversMade;

    FleetRun(
            ControlPlane plane,
            HostAffinities affinities,
            Hosts hosts,
            FleetDriver driver,
            PolicyServer server,
            Steps steps) {
        this.plane = plane;
        this.affinities = affinities;
        this.hosts = hosts;
        this.driver = driver;
        meter = new FleetMeter(plane.clock(), steps);
        chance = plane.chance().of(driver.ref().toString());
        names = chance.at("names", 0);
        for (Matches matches : driver.matches()) {
            sources.add(new MatchSource(plane, matches, chance.of("matches " + sources.size()), steps.end(), meter));
        }
        driver.autoscalers().forEach(versions -> loops.add(new SyncLoop(plane.clock(), versions, server, meter)));
    }

    WorkloadController create(Workload workload, boolean ofInput) {
        FleetDriver.Revision revision = revisionAt(ofInput ? FleetDriver.INPUT : plane.now());
        int replicas = ofInput ? Math.min(workload.replicas(), revision.replicas()) : workload.replicas();
        controller = new FleetController(this, workload.withReplicas(replicas), revision);
        return controller;
    }

    /** Also has new pods scheduled as it says. */
    FleetDriver.Revision revisionAt(long second) {
        FleetDriver.Revision revision =
                Objects.requireNonNull(driver.revisions().floorEntry(second)).getValue();
        Packing.of(revision.fleet())
                .ifPresentOrElse(
                        packing ->
                                affinities.prefer(driver.ref(), LabelSelector.of(packing.labels()), packing.weight()),
                        () -> affinities.forget(driver.ref()));
        return revision;
    }

    void deleted() {
        controller = null;
    }

    /** Names settle ties in Agones' orders, and are random there too. */
    String nextName() {
        return Integer.toString(names.nextInt(1 << 25, 1 << 30), Character.MAX_RADIX) + "-" + serversMade++;
    }

    void start() {
        if (controller != null) {
            Inheritance.resume(controller, driver.found(), sources.stream().findFirst(), plane);
        }
    }

    void tick() {
        for (MatchSource source : sources) {
            source.tick(controller == null ? null : controller.roster);
        }
        for (SyncLoop loop : loops) {
            loop.tick(controller);
        }
    }

    FleetHistory close(Function<Ref, OptionalDouble> costOf) {
        Optional<String> policy = driver.autoscalers().stream()
                .findFirst()
                .map(versions -> versions.first().policy().type());
        return meter.close(driver.ref(), policy, costOf.apply(driver.ref()));
    }
}
