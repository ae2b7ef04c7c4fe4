package dev.bellows.simulator.model;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that the scheduler and the autoscaler read from a pod's labels, annotations and spec. The pods of one template
 * share one shape.
 *
 * @param requests effective requests, with init containers, sidecars and overhead worked in; not the pod slot
 * @param scoredRequests cpu and memory as the scheduler scores them: a container without one counts as 100m or 200Mi
 * @param preempts false for {@code preemptionPolicy: Never}
 * @param localVolume a {@code hostPath} or on-disk {@code emptyDir} that the pod has not declared safe to lose
 * @param deletionCost the {@code pod-deletion-cost} annotation
 * @param scaleUpDelay the {@code pod-scale-up-delay} annotation; it can lengthen {@code --new-pod-scale-up-delay}, and
 *     never shorten it
 * @param usesResourceClaims whether a container has {@code resources.claims}
 * @param containers what {@code requests} is made of
 */
public record PodShape(
        String namespace,
        Map<String, String> labels,
        Resources requests,
        Resources scoredRequests,
        int priority,
        boolean preempts,
        Map<String, String> nodeSelector,
        NodeAffinity nodeAffinity,
        List<Toleration> tolerations,
        List<HostPort> hostPorts,
        List<BoundVolume> volumes,
        List<SpreadConstraint> spread,
        List<PodAffinityTerm> affinity,
        List<PodAffinityTerm> antiAffinity,
        SchedulingPreferences preferences,
        Role role,
        SafeToEvict safeToEvict,
        Optional<DoNotDisrupt> doNotDisrupt,
        Optional<AssumedClaim> assumedClaim,
        Optional<String> localVolume,
        int deletionCost,
        Optional<Duration> scaleUpDelay,
        boolean usesResourceClaims,
        Containers containers,
        QuotaTraits quotaTraits) {

    /** Whether the pod belongs to its node rather than being placed on it. */
    public enum Role {
        ORDINARY,
        /** Owned by a DaemonSet, or annotated {@code cluster-autoscaler.kubernetes.io/daemonset-pod}. */
        DAEMON,
        /** The API server's image of a static pod. */
        MIRROR
    }

    /** The {@code cluster-autoscaler.kubernetes.io/safe-to-evict} annotation. */
    public enum SafeToEvict {
        UNSTATED,
        YES,
        NO,
        ON_COMPLETION
    }

    public PodShape {
        labels = Copies.sorted(labels);
        nodeSelector = Copies.sorted(nodeSelector);
        tolerations = List.copyOf(tolerations);
        hostPorts = List.copyOf(hostPorts);
        volumes = List.copyOf(volumes);
        spread = List.copyOf(spread);
        affinity = List.copyOf(affinity);
        antiAffinity = List.copyOf(antiAffinity);
    }

    /** This pod with other running containers, and the requests that follow from them. */
    public PodShape withContainers(List<Container> running) {
        Containers changed = containers.with(running);
        return toBuilder()
                .requests(changed.requests())
                .scoredRequests(changed.total(Builder.UNREQUESTED))
                .containers(changed)
                .build();
    }

    /** A pod in namespace {@code default} with these requests and no constraints. */
    public static Builder builder(Resources requests) {
        return new Builder().requests(requests);
    }

    public Builder toBuilder() {
        return builder(requests)
                .namespace(namespace)
                .labels(labels)
                .scoredRequests(scoredRequests)
                .priority(priority)
                .preempts(preempts)
                .nodeSelector(nodeSelector)
                .nodeAffinity(nodeAffinity)
                .tolerations(tolerations)
                .hostPorts(hostPorts)
                .volumes(volumes)
                .spread(spread)
                .affinity(affinity)
                .antiAffinity(antiAffinity)
                .preferences(preferences)
                .role(role)
                .safeToEvict(safeToEvict)
                .doNotDisrupt(doNotDisrupt.orElse(null))
                .assumedClaim(assumedClaim.orElse(null))
                .localVolume(localVolume.orElse(null))
                .deletionCost(deletionCost)
                .scaleUpDelay(scaleUpDelay.orElse(null))
                .usesResourceClaims(usesResourceClaims)
                .quotaTraits(quotaTraits)
                .containers(containers);
    }

    /** Collects a shape; each method replaces the component of its name. */
    public static final class Builder {
        private static final Resources UNREQUESTED = Resources.of(100, 200L << 20);

        private String namespace = "default";
        private Map<String, String> labels = Map.of();
        private Resources requests = Resources.NONE;
        private @Nullable Resources scoredRequests;
        private int priority;
        private boolean preempts = true;
        private Map<String, String> nodeSelector = Map.of();
        private NodeAffinity nodeAffinity = NodeAffinity.ANY;
        private List<Toleration> tolerations = List.of();
        private List<HostPort> hostPorts = List.of();
        private List<BoundVolume> volumes = List.of();
        private List<SpreadConstraint> spread = List.of();
        private List<PodAffinityTerm> affinity = List.of();
        private List<PodAffinityTerm> antiAffinity = List.of();
        private SchedulingPreferences preferences = SchedulingPreferences.NONE;
        private Role role = Role.ORDINARY;
        private SafeToEvict safeToEvict = SafeToEvict.UNSTATED;
        private @Nullable DoNotDisrupt doNotDisrupt;
        private @Nullable AssumedClaim assumedClaim;
        private @Nullable String localVolume;
        private int deletionCost;
        private @Nullable Duration scaleUpDelay;
        private boolean usesResourceClaims;
        private @Nullable Containers containers;
        private QuotaTraits quotaTraits = QuotaTraits.NONE;

        private Builder() {}

        /** Also resets {@code scoredRequests} and {@code containers} to those of a pod with one container. */
        public Builder requests(Resources value) {
            requests = value;
            scoredRequests = null;
            containers = null;
            return this;
        }

        public Builder namespace(String value) {
            namespace = value;
            return this;
        }

        public Builder labels(Map<String, String> value) {
            labels = value;
            return this;
        }

        public Builder scoredRequests(Resources value) {
            scoredRequests = value;
            return this;
        }

        public Builder priority(int value) {
            priority = value;
            return this;
        }

        public Builder preempts(boolean value) {
            preempts = value;
            return this;
        }

        public Builder nodeSelector(Map<String, String> value) {
            nodeSelector = value;
            return this;
        }

        public Builder nodeAffinity(NodeAffinity value) {
            nodeAffinity = value;
            return this;
        }

        public Builder tolerations(List<Toleration> value) {
            tolerations = value;
            return this;
        }

        public Builder hostPorts(List<HostPort> value) {
            hostPorts = value;
            return this;
        }

        public Builder volumes(List<BoundVolume> value) {
            volumes = value;
            return this;
        }

        public Builder spread(List<SpreadConstraint> value) {
            spread = value;
            return this;
        }

        public Builder affinity(List<PodAffinityTerm> value) {
            affinity = value;
            return this;
        }

        public Builder antiAffinity(List<PodAffinityTerm> value) {
            antiAffinity = value;
            return this;
        }

        public Builder preferences(SchedulingPreferences value) {
            preferences = value;
            return this;
        }

        public Builder role(Role value) {
            role = value;
            return this;
        }

        public Builder safeToEvict(SafeToEvict value) {
            safeToEvict = value;
            return this;
        }

        public Builder assumedClaim(@Nullable AssumedClaim value) {
            assumedClaim = value;
            return this;
        }

        public Builder doNotDisrupt(@Nullable DoNotDisrupt value) {
            doNotDisrupt = value;
            return this;
        }

        public Builder localVolume(@Nullable String value) {
            localVolume = value;
            return this;
        }

        public Builder deletionCost(int value) {
            deletionCost = value;
            return this;
        }

        public Builder scaleUpDelay(@Nullable Duration value) {
            scaleUpDelay = value;
            return this;
        }

        public Builder usesResourceClaims(boolean value) {
            usesResourceClaims = value;
            return this;
        }

        public Builder containers(Containers value) {
            containers = value;
            return this;
        }

        public Builder quotaTraits(QuotaTraits value) {
            quotaTraits = value;
            return this;
        }

        public PodShape build() {
            Resources scored = scoredRequests != null ? scoredRequests : UNREQUESTED.overriddenBy(requests);
            return new PodShape(
                    namespace,
                    labels,
                    requests,
                    scored,
                    priority,
                    preempts,
                    nodeSelector,
                    nodeAffinity,
                    tolerations,
                    hostPorts,
                    volumes,
                    spread,
                    affinity,
                    antiAffinity,
                    preferences,
                    role,
                    safeToEvict,
                    Optional.ofNullable(doNotDisrupt),
                    Optional.ofNullable(assumedClaim),
                    Optional.ofNullable(localVolume),
                    deletionCost,
                    Optional.ofNullable(scaleUpDelay),
                    usesResourceClaims,
                    containers != null ? containers : Containers.of(requests),
                    quotaTraits);
        }
    }
}
