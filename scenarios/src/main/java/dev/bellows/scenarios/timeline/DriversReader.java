package dev.bellows.scenarios.timeline;

import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.kubernetes.KubernetesObjects;
import dev.bellows.scenarios.kubernetes.field.Amounts;
import dev.bellows.simulator.agones.policy.PolicyServer;
import dev.bellows.simulator.demand.Demand;
import dev.bellows.simulator.drivers.Drivers;
import dev.bellows.simulator.drivers.FleetDriver;
import dev.bellows.simulator.drivers.Gaming;
import dev.bellows.simulator.model.Container;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Reads what a Scenario asks of the controllers that make its pods, and joins it with their objects. */
final class DriversReader {
    private final PodScalingReader scaling;
    private final Drivers others;
    private final NamedEntries localQueues;
    private final Optional<InputException> fault;

    /** Reads the Scenario's own keys, once the events have brought all their objects. */
    DriversReader(ScenarioSpec spec, KubernetesObjects objects, Manifests manifests, Instant start, Duration end) {
        Warnings warnings = objects.simulationWarnings();
        List<Demand> demands = DemandReader.read(
                spec.field("demand"),
                manifests.ever(),
                ref -> Objects.requireNonNull(manifests.workloads().get(ref)).shape().containers().running().stream()
                        .map(Container::name)
                        .toList(),
                start,
                end,
                warnings);
        scaling = new PodScalingReader(
                spec.field("podAutoscalers"), demands, manifests.workloads(), objects.autoscalers(), warnings);
        fault = objects.customFaults().values().stream().findFirst();
        VisitsReader visits = new VisitsReader(start, end, warnings);
        objects.agones().admit(start);
        List<FleetDriver> fleets = new FleetsReader(objects.agones(), visits, warnings).read(spec.field("matches"));
        QueueingReader queueing = new QueueingReader(objects.kueue(), new Amounts(warnings));
        localQueues = queueing.localQueues();
        others = Drivers.NONE
                .withQueueing(queueing.read(spec.field("jobs"), spec.field("kueue"), visits))
                .withGaming(new Gaming(fleets, PolicyServer.NONE))
                .withServices(TrafficReader.read(
                        spec.field("traffic"), objects.knative().services(), visits, warnings));
    }

    NamedEntries localQueues() {
        return localQueues;
    }

    /** All but the pod autoscalers, whatever their faults. */
    Drivers others() {
        return others;
    }

    /**
     * All of it.
     *
     * @param plugins where recommenders are looked for
     * @throws InputException if a cluster would refuse one of the objects
     */
    Drivers read(ClassLoader plugins) {
        if (fault.isPresent()) {
            throw fault.get();
        }
        return others.withPodScaling(scaling.read(plugins));
    }
}
