package dev.bellows.simulator.controllers.resourcequota;

import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.QuotaTraits;
import dev.bellows.simulator.model.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** How a quota sees one pod, as the pod evaluator of Kubernetes' quota admission does. */
final class PodUsage {
    private static final List<String> COMPUTE = List.of(Resources.CPU, Resources.MEMORY);

    private PodUsage() {}

    /** The scopes that the pod is in, as labels for {@link ResourceQuota#scopes()}. */
    static Map<String, String> scopes(PodShape pod) {
        QuotaTraits traits = pod.quotaTraits();
        Map<String, String> scopes = new HashMap<>();
        scopes.put(traits.hasDeadline() ? ResourceQuota.TERMINATING : ResourceQuota.NOT_TERMINATING, "");
        scopes.put(isBestEffort(pod) ? ResourceQuota.BEST_EFFORT : ResourceQuota.NOT_BEST_EFFORT, "");
        if (traits.crossNamespaceAffinity()) {
            scopes.put(ResourceQuota.CROSS_NAMESPACE, "");
        }
        if (!traits.priorityClass().isEmpty()) {
            scopes.put(ResourceQuota.PRIORITY_CLASS, traits.priorityClass());
        }
        return scopes;
    }

    /** What the pod is charged under one of a quota's names. */
    static long amount(PodShape pod, String name) {
        String resource = ResourceQuota.resourceOf(name);
        if (resource.equals(Resources.PODS)) {
            return 1;
        }
        return name.startsWith(ResourceQuota.LIMITS)
                ? limit(pod, resource)
                : pod.requests().get(resource);
    }

    /** The first container that must state this and does not. Only cpu and memory must be, and not beside pod-level resources. */
    static Optional<String> unstatedIn(PodShape pod, String name) {
        String resource = ResourceQuota.resourceOf(name);
        if (!COMPUTE.contains(resource) || pod.quotaTraits().podLevel().isPresent()) {
            return Optional.empty();
        }
        boolean isLimit = name.startsWith(ResourceQuota.LIMITS);
        return containers(pod)
                .filter(one -> !(isLimit ? one.limits() : one.requests()).has(resource))
                .map(Container::name)
                .findFirst();
    }

    private static long limit(PodShape pod, String resource) {
        QuotaTraits traits = pod.quotaTraits();
        long limit = pod.containers().running().stream()
                .map(Container::limits)
                .reduce(Resources.NONE, Resources::plus)
                .max(traits.initLimits())
                .overriddenBy(traits.podLevel().map(Container::limits).orElse(Resources.NONE))
                .get(resource);
        // Overhead does not give a limit to a pod that has none.
        return limit == 0 ? 0 : limit + pod.containers().overhead().get(resource);
    }

    private static boolean isBestEffort(PodShape pod) {
        return Stream.concat(containers(pod), pod.quotaTraits().podLevel().stream())
                .flatMap(one -> Stream.of(one.requests(), one.limits()))
                .allMatch(amounts -> amounts.cpuMillis() == 0 && amounts.memoryBytes() == 0);
    }

    private static Stream<Container> containers(PodShape pod) {
        return Stream.concat(pod.containers().running().stream(), pod.quotaTraits().initContainers().stream());
    }
}
