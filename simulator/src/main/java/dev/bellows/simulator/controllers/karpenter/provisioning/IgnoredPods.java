package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.requirements.WellKnownLabels;
import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.engine.placement.CompiledShape;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Requirement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pods that Karpenter does not even try to place. */
public final class IgnoredPods {
    private static final List<String> CAPACITY_TYPES =
            List.of(KarpenterLabels.ON_DEMAND, KarpenterLabels.SPOT, "reserved");

    private IgnoredPods() {}

    /** Whether Karpenter ignores such a pending pod for a reason that does not keep the scheduler from binding it. */
    public static boolean isLeftToScheduler(PodShape pod, KarpenterSettings settings) {
        return pod.assumedClaim().isEmpty()
                && (whyEvenIfBound(pod, settings).isPresent()
                        || objectionToSelectors(pod, settings).isPresent());
    }

    /** For a pod that would have to leave its node. */
    static Optional<Misfit> whyEvenIfBound(PodShape pod, KarpenterSettings settings) {
        return settings.ignoresResourceClaims() && pod.usesResourceClaims()
                ? Optional.of(new Misfit.IgnoredPod("a container uses a ResourceClaim"))
                : Optional.empty();
    }

    static Optional<Misfit> whyIfPending(CompiledShape shape, KarpenterSettings settings, boolean claimsAsGiven) {
        PodShape pod = shape.spec();
        return pod.assumedClaim()
                .filter(claim -> claimsAsGiven)
                .map(claim -> "it has " + claim)
                .or(() -> objectionToSelectors(pod, settings))
                .or(() -> shape.volumes().stream()
                        .filter(volume -> volume.nodeAffinity().terms().isEmpty())
                        .findFirst()
                        .map(volume -> new Misfit.VolumeElsewhere(volume).describe()))
                .<Misfit>map(Misfit.IgnoredPod::new)
                .or(() -> whyEvenIfBound(pod, settings));
    }

    private static Optional<String> objectionToSelectors(PodShape pod, KarpenterSettings settings) {
        if (PodVariant.Remaining.of(pod, settings.ignoresPreferences())
                .nodeRequirements()
                .get(KarpenterLabels.NODE_POOL)
                .isEmpty()) {
            return Optional.of("it asks for a node without " + KarpenterLabels.NODE_POOL);
        }
        List<Requirement> asked =
                new ArrayList<>(LabelSelector.of(pod.nodeSelector()).requirements());
        pod.nodeAffinity().terms().forEach(term -> asked.addAll(term.requirements()));
        return asked.stream()
                .flatMap(one -> Stream.ofNullable(objectionTo(one)))
                .findFirst();
    }

    private static @Nullable String objectionTo(Requirement requirement) {
        String key = requirement.key();
        if (key.equals(NodeAffinity.NODE_NAME)) {
            return "its node affinity uses matchFields";
        }
        if (key.equals(KarpenterLabels.CAPACITY_TYPE)) {
            return requirement.values().isEmpty() || !Collections.disjoint(requirement.values(), CAPACITY_TYPES)
                    ? null
                    : "it asks for " + requirement + ", and the capacity types are "
                            + String.join(", ", CAPACITY_TYPES);
        }
        boolean reserved =
                key.startsWith("karpenter.sh/") || key.contains(".karpenter.sh/") || key.equals(Labels.HOSTNAME);
        return reserved && !WellKnownLabels.CORE.contains(key)
                ? "it selects nodes by the restricted label " + key
                : null;
    }
}
