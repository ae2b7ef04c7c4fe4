package dev.bellows.simulator.model;

import java.util.List;

/**
 * What a pod's requests are made of, which is what pod autoscalers measure and change.
 *
 * @param running ordinary containers in their order, then sidecars
 * @param least what the pod asks for whatever those do: the peak of its init phase, or its pod-level requests
 */
public record Containers(List<Container> running, Resources least, Resources overhead) {
    public Containers {
        running = List.copyOf(running);
    }

    /** A single container, named {@code main}. */
    public static Containers of(Resources requests) {
        return new Containers(List.of(Container.of("main", requests)), Resources.NONE, Resources.NONE);
    }

    /** The same pod with other running containers. */
    public Containers with(List<Container> others) {
        return new Containers(others, least, overhead);
    }

    /** What the pod asks of a node. */
    public Resources requests() {
        return total(Resources.NONE);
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
