package dev.bellows.simulator.controllers.podautoscalers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.RandomClusters;
import dev.bellows.simulator.controllers.podautoscalers.hpa.Hpa;
import dev.bellows.simulator.controllers.podautoscalers.hpa.HpaSettings;
import dev.bellows.simulator.controllers.podautoscalers.keda.KedaSpec;
import dev.bellows.simulator.controllers.podautoscalers.vpa.UpdateMode;
import dev.bellows.simulator.controllers.podautoscalers.vpa.UpdatePolicy;
import dev.bellows.simulator.controllers.podautoscalers.vpa.Vpa;
import dev.bellows.simulator.controllers.podautoscalers.vpa.VpaSettings;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.controlplane.LivePod;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.controlplane.RunObserver;
import dev.bellows.simulator.engine.demand.Signal;
import dev.bellows.simulator.engine.demand.WorkloadDemand;
import dev.bellows.simulator.history.NodeLife;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.podscaling.HorizontalPolicy;
import dev.bellows.simulator.podscaling.Metric;
import dev.bellows.simulator.run.SimulationFixture;
import dev.bellows.simulator.timeline.ControllerSpecs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DemandPropertyTest {
    /** A random run in which every workload has a demand, and most an HPA, a VPA or both. */
    private static SimulationFixture random(long seed) {
        SimulationFixture run = SimulationFixture.random(seed);
        RandomClusters random = new RandomClusters(seed + 1);
        List<WorkloadDemand> demands = new ArrayList<>();
        List<ObjectVersions<Hpa>> horizontal = new ArrayList<>();
        List<ObjectVersions<Vpa>> vertical = new ArrayList<>();
        List<Workload> workloads = new ArrayList<>();
        for (Workload workload : run.cluster().workloads()) {
            Ref ref = workload.ref();
            Resources limits = random.oneIn(2) ? Resources.NONE : Resources.of(4000, 8L << 30);
            PodShape shape = workload.shape()
                    .withContainers(
                            List.of(new Container("app", workload.shape().requests(), limits, false)));
            workloads.add(new Workload(ref, shape, workload.replicas(), Map.of(), workload.lifecycle()));
            if (ref.name().equals("batch")) {
                continue;
            }
            WorkloadDemand.ContainerUsage appetite = new WorkloadDemand.ContainerUsage(
                    Optional.empty(), random.below(50), 0.01, 1L << 28, random.below(1 << 25));
            demands.add(new WorkloadDemand(ref, new Jumpy(1 + random.below(200)), List.of(appetite), Map.of()));
            if (!random.oneIn(3)) {
                HorizontalPolicy policy =
                        new HorizontalPolicy(1, 12, List.of(Metric.utilization(Resources.CPU, 60)), Optional.empty());
                horizontal.add(ObjectVersions.of(
                        new Hpa(new Ref("HorizontalPodAutoscaler", "default", ref.name()), ref, policy)));
            }
            UpdatePolicy update = UpdatePolicy.of(random.pick(List.of(UpdateMode.values())));
            vertical.add(ObjectVersions.of(
                    new Vpa(new Ref(Vpa.KIND, "default", ref.name()), ref, List.of(), update, List.of())));
        }
        PodAutoscalersSpec scaling = new PodAutoscalersSpec(
                demands, horizontal, vertical, List.of(), HpaSettings.DEFAULT, VpaSettings.DEFAULT, 15, KedaSpec.NONE);
        return new SimulationFixture(
                run.cluster().toBuilder().workloads(workloads).build(),
                run.settings(),
                run.timeline().toBuilder()
                        .controllers(ControllerSpecs.of(scaling))
                        .build(),
                seed);
    }

    /** A new random rate every so many seconds. */
    private record Jumpy(long seconds) implements Signal {
        @Override
        public double at(long second, Chance chance) {
            return chance.at("rate", second / seconds).nextInt(1000);
        }

        @Override
        public long nextChange(long second) {
            return (second / seconds + 1) * seconds;
        }
    }

    @Property(seed = "21", tries = 40)
    void skippingIdleTimeChangesNothing(@ForAll long seed) {
        assertEquals(random(seed).simulateEverySecond(), random(seed).simulate());
    }

    @Property(seed = "22", tries = 100)
    void noMoreIsServedThanIsAskedOrThanTheNodesCanGive(@ForAll long seed) {
        SimulationFixture run = random(seed);
        Simulation result = run.simulate();

        double coreSeconds = 0;
        for (WorkloadHistory one : result.activity().workloads()) {
            WorkloadHistory.Served served = one.served();
            assertTrue(served.unserved() >= 0 && served.unserved() <= served.requests() + 1e-6, served::toString);
            assertEquals(served.unserved() > 0, served.saturatedSeconds() > 0);
            coreSeconds += (served.requests() - served.unserved()) * 0.01;
        }
        for (NodeLife node : result.nodes()) {
            NodeGroup group = run.cluster().nodeGroups().stream()
                    .filter(one -> node.nodeGroup().equals(Optional.of(one.name())))
                    .findFirst()
                    .orElseThrow();
            coreSeconds -= (node.endedAt() - node.readyAt())
                    * group.node().allocatable().cpuMillis()
                    / 1000.0;
        }
        assertTrue(coreSeconds <= 1e-3, "too much by " + coreSeconds);
    }

    @Property(seed = "23", tries = 100)
    void aResizeOverfillsNoNodeAndTheWorkloadsPayNoMoreThanTheBill(@ForAll long seed) {
        RunObserver observer = new RunObserver() {
            @Override
            public void podResized(LivePod pod) {
                Resources whole = pod.node().node().spec().allocatable();
                assertTrue(pod.node().state().requestedCpu() <= whole.cpuMillis());
                assertTrue(pod.node().state().requestedMemory() <= whole.memoryBytes());
            }
        };
        Simulation result = random(seed).simulate(plane -> plane.observe(observer));

        double paid = result.activity().workloads().stream()
                .mapToDouble(one -> one.cost().orElseThrow())
                .sum();
        assertTrue(paid <= result.cost().total().orElseThrow() + 1e-9);
    }
}
