package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.engine.demand.WorkloadDemand;
import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.podscaling.ContainerPolicy;
import dev.bellows.simulator.podscaling.HorizontalPolicy;
import dev.bellows.simulator.podscaling.Metric;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells a pod autoscaler's owner what it lacks, and what to add. */
final class TargetChecks {
    private static final int MAX_TOLD = 5;

    private final Map<String, Integer> told = new HashMap<>();
    private final Map<Ref, Workload> workloads;
    private final Map<Ref, WorkloadDemand> demands = new HashMap<>();
    private final Warnings warnings;

    /** {@code workloads} are all that exist at any time. */
    TargetChecks(Map<Ref, Workload> workloads, List<WorkloadDemand> demands, Warnings warnings) {
        this.workloads = workloads;
        this.warnings = warnings;
        demands.forEach(demand -> this.demands.put(demand.workload(), demand));
    }

    /** Whether the target is there to be sized or, with {@code scales}, to be scaled. */
    boolean check(Location autoscaler, Ref target, boolean scales) {
        if (target.kind().equals(Ref.DAEMON_SET)
                || (scales && List.of(Ref.JOB, Ref.CRON_JOB).contains(target.kind()))) {
            warnings.add(
                    scales ? ScalerWarning.SCALER_TARGET_NOT_SCALABLE : ScalerWarning.DAEMONSET_SIZING_NOT_MODELLED,
                    autoscaler,
                    scales
                            ? "does nothing, as a " + target.kind()
                                    + " cannot be scaled; aim it at a Deployment or a StatefulSet"
                            : "sizing a DaemonSet is not modelled: its requests stay as written");
            return false;
        }
        if (!workloads.containsKey(target)) {
            warnOfMany(
                    ScalerWarning.SCALER_TARGET_MISSING,
                    "autoscalers without a target",
                    autoscaler,
                    "does nothing, as its target " + target + " is not in the input; add the manifest of that "
                            + target.kind() + nearest(target));
            return false;
        }
        return true;
    }

    /** Each of the first few is told its own remedy. A dump has hundreds, and the rest are only counted. */
    private void warnOfMany(ScalerWarning code, String topic, Location autoscaler, String message) {
        warnings.add(code, topic + Math.min(MAX_TOLD, told.merge(topic, 1, Integer::sum)), autoscaler, message);
    }

    private String nearest(Ref target) {
        Optional<String> namesake = workloads.keySet().stream()
                .filter(ref -> ref.name().equals(target.name()))
                .map(Ref::toString)
                .min(Comparator.naturalOrder());
        return namesake.or(() -> Suggestions.nearest(
                        target.name(),
                        workloads.keySet().stream()
                                .filter(ref -> ref.kind().equals(target.kind())
                                        && ref.namespace().equals(target.namespace()))
                                .map(Ref::name)
                                .toList()))
                .map(near -> ", or aim it at " + near)
                .orElse("");
    }

    /** Warns of each metric that would fail in every pass, or never move. */
    void checkGoals(Location autoscaler, Ref target, HorizontalPolicy policy) {
        WorkloadDemand demand = demands.get(target);
        if (demand == null) {
            warnOfMany(
                    ScalerWarning.SCALER_WITHOUT_DEMAND,
                    "horizontal autoscalers without a demand",
                    autoscaler,
                    "no demand feeds its metrics, so it only keeps the replicas from " + policy.minReplicas() + " to "
                            + policy.maxReplicas() + "; add to the Scenario's spec, with your own figures: "
                            + example(target, policy.metrics()));
        }
        for (Metric metric : policy.metrics()) {
            if (metric.isResource()) {
                checkResource(autoscaler, target, metric, demand);
            } else if (demand != null && !demand.feeds(metric.name())) {
                warnings.add(
                        ScalerWarning.METRIC_WITHOUT_DEMAND,
                        autoscaler,
                        "no demand feeds the metric " + metric.name() + ", so it fails and forbids scaling down; add to"
                                + " the demand of " + spelling(target) + ": metrics: {" + metricSource(metric) + "}"
                                + Suggestions.nearest(
                                                metric.name(), demand.metrics().keySet())
                                        .map(near -> ", or correct the name " + near)
                                        .orElse(""));
            }
        }
    }

    private void checkResource(Location autoscaler, Ref target, Metric metric, @Nullable WorkloadDemand demand) {
        List<Container> covered = covered(target, metric);
        if (covered.isEmpty()) {
            warnings.add(
                    ScalerWarning.SCALER_CONTAINER_MISSING,
                    autoscaler,
                    "its metric fails, as "
                            + noContainer(target, metric.container().orElse("")));
        }
        boolean podLevel = metric.container().isEmpty()
                && Objects.requireNonNull(workloads.get(target))
                        .shape()
                        .containers()
                        .podLevelRequests()
                        .filter(requests -> requests.has(metric.name()))
                        .isPresent();
        for (Container container : covered) {
            if (metric.type() == Metric.Target.UTILIZATION
                    && !podLevel
                    && !container.requests().has(metric.name())) {
                warnOfMany(
                        ScalerWarning.METRIC_WITHOUT_REQUEST,
                        "utilisation without a request",
                        autoscaler,
                        "its " + metric.name() + " utilisation cannot be worked out; add resources.requests."
                                + metric.name() + " to the container " + container.name() + " of " + spelling(target));
            }
        }
        if (demand != null && !uses(demand, metric.name())) {
            warnings.add(
                    ScalerWarning.METRIC_WITHOUT_DEMAND,
                    autoscaler,
                    "its pods use no " + metric.name() + "; add " + containerUsage(metric.name()) + " to the demand of "
                            + spelling(target));
        }
    }

    /** Warns of each policy for a container that is not there. */
    void checkContainers(Location autoscaler, Ref target, List<ContainerPolicy> policies) {
        List<String> names = containers(target).stream().map(Container::name).toList();
        for (ContainerPolicy policy : policies) {
            if (!policy.container().equals(ContainerPolicy.EVERY) && !names.contains(policy.container())) {
                warnings.add(
                        ScalerWarning.SCALER_CONTAINER_MISSING,
                        autoscaler,
                        "a policy has no effect, as " + noContainer(target, policy.container()));
            }
        }
    }

    /** The same, and warns where a vertical autoscaler would see no use. */
    void checkSizing(Location autoscaler, Ref target, List<ContainerPolicy> policies) {
        checkContainers(autoscaler, target, policies);
        WorkloadDemand demand = demands.get(target);
        List<String> resources = List.of(Resources.CPU, Resources.MEMORY);
        if (demand == null) {
            boolean finishes = List.of(Ref.JOB, Ref.CRON_JOB).contains(target.kind());
            warnOfMany(
                    ScalerWarning.SCALER_WITHOUT_DEMAND,
                    "vertical autoscalers without a demand",
                    autoscaler,
                    "no demand says what its pods use, so it recommends nothing new"
                            + (finishes
                                    ? ", and a " + target.kind() + " takes none"
                                    : "; add to the Scenario's spec, with your own figures: "
                                            + example(
                                                    target,
                                                    resources.stream()
                                                            .map(name -> Metric.utilization(name, 1))
                                                            .toList())));
            return;
        }
        for (String resource : resources) {
            if (!uses(demand, resource)
                    && containers(target).stream().anyMatch(one -> sizes(one.name(), resource, policies))) {
                warnings.add(
                        ScalerWarning.METRIC_WITHOUT_DEMAND,
                        autoscaler,
                        "its pods use no " + resource + ", so it recommends the least; add " + containerUsage(resource)
                                + " to the demand of " + spelling(target));
            }
        }
    }

    /** A resource whose requests the policies change while a goal is measured against them. */
    Optional<String> sharedResource(Ref target, HorizontalPolicy goals, List<ContainerPolicy> policies) {
        return goals.metrics().stream()
                .filter(metric -> metric.isResource() && metric.type() == Metric.Target.UTILIZATION)
                .filter(metric -> covered(target, metric).stream()
                        .anyMatch(
                                container -> !container.sidecar() && sizes(container.name(), metric.name(), policies)))
                .map(Metric::name)
                .findFirst();
    }

    private static boolean sizes(String container, String resource, List<ContainerPolicy> policies) {
        return ContainerPolicy.of(container, policies).controlled().contains(resource);
    }

    private List<Container> containers(Ref target) {
        return Objects.requireNonNull(workloads.get(target))
                .shape()
                .containers()
                .running();
    }

    private List<Container> covered(Ref target, Metric metric) {
        return containers(target).stream()
                .filter(container -> metric.container().orElse(container.name()).equals(container.name()))
                .toList();
    }

    private String noContainer(Ref target, String name) {
        return spelling(target) + " has no container " + name
                + Suggestions.hint(
                        name, containers(target).stream().map(Container::name).toList());
    }

    private static boolean uses(WorkloadDemand demand, String resource) {
        return demand.containers().stream()
                .anyMatch(one -> resource.equals(Resources.CPU)
                        ? one.baseCpuMillis() + one.cpuSecondsPerRequest() > 0
                        : one.baseMemoryBytes() + one.memoryBytesPerRequest() > 0);
    }

    private static String example(Ref target, List<Metric> metrics) {
        Set<String> keys = new LinkedHashSet<>(List.of("workload: " + spelling(target), "rate: 100"));
        metrics.stream().filter(Metric::isResource).forEach(metric -> keys.add(containerUsage(metric.name())));
        List<String> metricSources = metrics.stream()
                .filter(metric -> !metric.isResource())
                .map(TargetChecks::metricSource)
                .distinct()
                .toList();
        if (!metricSources.isEmpty()) {
            keys.add("metrics: {" + String.join(", ", metricSources) + "}");
        }
        return "demand: [{" + String.join(", ", keys) + "}]";
    }

    private static String containerUsage(String resource) {
        return resource.equals(Resources.CPU) ? "cpuPerRequest: 10ms" : "baseMemory: 200Mi";
    }

    private static String metricSource(Metric metric) {
        return "'" + metric.name().replace("'", "''") + "': {perRequest: 1}";
    }

    static String spelling(Ref ref) {
        return ref.kind().toLowerCase(Locale.ROOT) + "/" + ref.qualifiedName();
    }
}
