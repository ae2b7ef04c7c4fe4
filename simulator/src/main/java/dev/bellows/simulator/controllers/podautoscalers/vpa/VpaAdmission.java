package dev.bellows.simulator.controllers.podautoscalers.vpa;

import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.ContainerPolicy;
import dev.bellows.simulator.podscaling.Sizing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** The admission controller: what a recommendation makes of a pod's containers. */
public final class VpaAdmission {
    private VpaAdmission() {}

    /** Requests become the targets, and limits keep their proportion unless the policy says that they stay. */
    public static List<Container> admit(
            List<Container> containers, List<Sizing> sizings, List<ContainerPolicy> policies) {
        List<Container> admitted = new ArrayList<>(containers.size());
        for (Container container : containers) {
            ContainerRecommendation recommendation = ContainerRecommendation.of(container, sizings, policies);
            admitted.add(recommendation == null ? container : resized(recommendation));
        }
        return List.copyOf(admitted);
    }

    /** Whether the pod stays in its QoS class, without which the API server refuses to resize it in place. */
    public static boolean keepsQos(List<Container> before, List<Container> after) {
        return bestEffort(before) == bestEffort(after) && guaranteed(before) == guaranteed(after);
    }

    private static Container resized(ContainerRecommendation recommendation) {
        Container container = recommendation.container();
        Resources requests = container.requests();
        Resources limits = container.limits();
        for (String resource : ResourceMath.SIZED) {
            if (recommendation.covers(resource)) {
                long target = recommendation.target(resource);
                if (!recommendation.policy().requestsOnly() && limits.get(resource) > 0 && target > 0) {
                    limits = limits.with(
                            resource, ResourceMath.inProportion(limits.get(resource), requests.get(resource), target));
                }
                requests = requests.with(resource, target);
            }
        }
        return new Container(container.name(), requests, limits, container.sidecar());
    }

    private static boolean bestEffort(List<Container> containers) {
        return all(containers, (request, limit) -> request == 0 && limit == 0);
    }

    private static boolean guaranteed(List<Container> containers) {
        return all(containers, (request, limit) -> limit > 0 && request.equals(limit));
    }

    private static boolean all(List<Container> containers, BiPredicate<Long, Long> requestAndLimit) {
        return containers.stream()
                .allMatch(container -> ResourceMath.SIZED.stream()
                        .allMatch(resource -> requestAndLimit.test(
                                container.requests().get(resource),
                                container.limits().get(resource))));
    }
}
