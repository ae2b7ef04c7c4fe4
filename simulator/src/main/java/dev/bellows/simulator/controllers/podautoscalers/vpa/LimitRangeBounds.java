package dev.bellows.simulator.controllers.podautoscalers.vpa;

import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.Sizing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The tightest bounds of a namespace's LimitRanges, within which the updater and the admission controller keep a
 * recommendation. Limits grow with the requests, so a maximum binds the request by their ratio. A bound of 0 is none.
 */
public record LimitRangeBounds(Resources containerMin, Resources containerMax, Resources podMin, Resources podMax) {
    public static final LimitRangeBounds NONE =
            new LimitRangeBounds(Resources.NONE, Resources.NONE, Resources.NONE, Resources.NONE);

    /** The bounds that meet both. */
    public LimitRangeBounds and(LimitRangeBounds other) {
        return new LimitRangeBounds(
                containerMin.max(other.containerMin),
                lower(containerMax, other.containerMax),
                podMin.max(other.podMin),
                lower(podMax, other.podMax));
    }

    /** The recommendation for a pod of these containers: within the pod's bounds, and then each container's. */
    public List<Sizing> clamp(List<Container> containers, List<Sizing> sizings) {
        if (equals(NONE)) {
            return sizings;
        }
        Map<String, Container> byName = new HashMap<>();
        containers.stream()
                .filter(container -> !container.sidecar())
                .forEach(container -> byName.put(container.name(), container));
        List<Sizing> clamped = new ArrayList<>();
        for (Sizing sizing : sizings) {
            Container container = byName.get(sizing.container());
            if (container != null) {
                Function<Function<Sizing, Resources>, Resources> bounded =
                        part -> clamp(container, part.apply(sizing), byName.values(), amountsOf(sizings, part));
                clamped.add(new Sizing(
                        sizing.container(),
                        bounded.apply(Sizing::lowerBound),
                        bounded.apply(Sizing::target),
                        bounded.apply(Sizing::upperBound),
                        sizing.uncappedTarget()));
            }
        }
        return clamped;
    }

    private Resources clamp(
            Container container, Resources amounts, Collection<Container> pod, Map<String, Resources> ofPod) {
        Resources clamped = amounts;
        for (String resource : ResourceMath.SIZED) {
            if (amounts.has(resource)) {
                long amount = withinPod(amounts.get(resource), resource, pod, ofPod);
                clamped = clamped.with(
                        resource,
                        ResourceMath.capped(amount, containerMin.get(resource), maxRequest(container, resource)));
            }
        }
        return clamped;
    }

    /** All containers give way, or grow, by the same factor. */
    private long withinPod(long amount, String resource, Collection<Container> pod, Map<String, Resources> ofPod) {
        long requests = 0;
        long limits = 0;
        for (Container container : pod) {
            long request = container
                    .requests()
                    .overriddenBy(ofPod.getOrDefault(container.name(), Resources.NONE))
                    .get(resource);
            long limit = container.limits().get(resource);
            requests += request;
            limits += limit == 0
                    ? 0
                    : ResourceMath.inProportion(limit, container.requests().get(resource), request);
        }
        long min = podMin.get(resource);
        long max = podMax.get(resource);
        if (limits > 0 && requests < min) {
            // Rounded up, so that the sum reaches the minimum.
            return min - ResourceMath.inProportion(requests - amount, requests, min);
        }
        return max > 0 && limits > max ? ResourceMath.inProportion(amount, limits, max) : amount;
    }

    private long maxRequest(Container container, String resource) {
        long limit = container.limits().get(resource);
        long request = container.requests().get(resource);
        long max = containerMax.get(resource);
        if (limit == 0) {
            return 0;
        }
        return request == 0 ? max : ResourceMath.inProportion(request, limit, max);
    }

    private static Map<String, Resources> amountsOf(List<Sizing> sizings, Function<Sizing, Resources> part) {
        Map<String, Resources> amounts = new HashMap<>();
        sizings.forEach(sizing -> amounts.put(sizing.container(), part.apply(sizing)));
        return amounts;
    }

    private static Resources lower(Resources one, Resources other) {
        Map<String, Long> lower = new TreeMap<>(one.asMap());
        other.asMap().forEach((resource, amount) -> lower.merge(resource, amount, Math::min));
        return Resources.of(lower);
    }
}
