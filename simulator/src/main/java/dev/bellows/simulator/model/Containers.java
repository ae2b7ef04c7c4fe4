package dev.bellows.simulator.model;

import java.util.List;
import java.util.Optional;

/**
 * What a pod's requests are made of, which is what pod autoscalers measure and change.
 *
 * @param running ordinary containers in their order, then sidecars
 * @param least what the pod asks for whatever those do: the peak of its init phase, or its pod-level requests
 * @param podLevel whether the pod has requests of its own, in {@code spec.resources}
 */
public record Containers(List<Container> running, Resources least, Resources overhead, boolean podLevel) {
    public Containers {
        running = List.copyOf(running);
    }

    /** Of a pod without pod-level requests. */
    public Containers(List<Container> running, Resources least, Resources overhead) {
        this(running, least, overhead, false);
    }

    /** A single container, named {@code main}. */
    public static Containers of(Resources requests) {
        return new Containers(List.of(Container.of("main", requests)), Resources.NONE, Resources.NONE);
    }

    /** The same pod with other running containers. */
    public Containers with(List<Container> others) {
        return new Containers(others, least, overhead, podLevel);
    }

    /** What the pod asks of a node. */
    public Resources requests() {
        return total(Resources.NONE);
    }

    /** What the pod's utilization is held against, if that is not the sum of its running containers' requests. */
    public Optional<Resources> podLevelRequests() {
        return podLevel ? Optional.of(requests()) : Optional.empty();
    }

    /** The pod's requests, were each container that leaves a resource out to ask for these amounts of it. */
    Resources total(Resources unrequested) {
        Resources sum = Resources.NONE;
        for (Container container : running) {
            sum = sum.plus(unrequested.overriddenBy(container.requests()));
        }
        return sum.max(least).plus(overhead);
    }
}
