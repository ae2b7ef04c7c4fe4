package dev.bellows.simulator.serving;

import dev.bellows.simulator.clock.ControlPlane;
import dev.bellows.simulator.clock.LivePod;
import dev.bellows.simulator.clock.Observer;
import dev.bellows.simulator.cluster.Member;
import dev.bellows.simulator.controllers.Workloads;
import dev.bellows.simulator.drivers.Traffic;
import dev.bellows.simulator.gauge.Steps;
import dev.bellows.simulator.history.ServiceHistory;
import dev.bellows.simulator.model.Ref;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The Knative Services of a run. */
public final class Services implements Observer {
    private final Map<Ref, Service> byRef = new LinkedHashMap<>();

    /** The cluster must have no pods yet. */
    public Services(ControlPlane plane, List<Traffic> traffic, Steps steps) {
        traffic.forEach(one -> byRef.put(one.service(), new Service(plane, one, steps)));
        if (!traffic.isEmpty()) {
            plane.observe(this);
        }
    }

    /** Lets each one scale the workload of its name. */
    public void start(Workloads workloads) {
        byRef.values().forEach(service -> service.start(workloads));
    }

    /** Ends the run. */
    public List<ServiceHistory> close(Function<Ref, OptionalDouble> costOf) {
        return byRef.values().stream().map(service -> service.close(costOf)).toList();
    }

    @Override
    public void podBound(LivePod pod) {
        tell(pod, Service::podBound);
    }

    @Override
    public void podReady(LivePod pod) {
        tell(pod, Service::podReady);
    }

    @Override
    public void podEnded(LivePod pod) {
        tell(pod, Service::podEnded);
    }

    @Override
    public void podReleased(LivePod pod, Member node) {
        tell(pod, Service::podReleased);
    }

    private void tell(LivePod pod, BiConsumer<Service, LivePod> news) {
        Service service = byRef.get(pod.workload());
        if (service != null) {
            news.accept(service, pod);
        }
    }
}
