package dev.bellows.simulator.controllers.karpenter.api;

import dev.bellows.simulator.model.NodeSpec;
import dev.bellows.simulator.model.Taint;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A NodeClaim of the input, joined with its Node by {@code providerID}.
 *
 * @param node the name of that Node in the cluster; absent if there is none yet
 * @param spec the claim's own labels and taints, and the resources of its status
 * @param hourlyPrice of its offering
 * @param deleting it or its Node has a {@code deletionTimestamp}
 * @param doNotDisrupt its Node's annotation
 * @param expireAfter absent for {@code Never}
 */
public record NodeClaim(
        String name,
        String nodePool,
        Optional<String> node,
        Stage stage,
        NodeSpec spec,
        List<Taint> startupTaints,
        OptionalDouble hourlyPrice,
        boolean deleting,
        boolean doNotDisrupt,
        Times times,
        Optional<Duration> expireAfter,
        Optional<Duration> terminationGracePeriod,
        Optional<NodePool.Hash> nodePoolHash) {
    /** How far it has come. */
    public enum Stage {
        LAUNCHED,
        REGISTERED,
        INITIALIZED
    }

    /** When things happened to it; {@code drifted} is absent unless it has that condition. */
    public record Times(
            Instant created,
            Optional<Instant> initialized,
            Optional<Instant> lastPodEvent,
            Optional<Instant> drifted) {}

    public NodeClaim {
        startupTaints = List.copyOf(startupTaints);
    }

    /** One that the pool has just launched, and that has no Node yet. */
    public static NodeClaim launched(String name, NodePool pool, NodeSpec spec, double hourlyPrice, Instant now) {
        NodePool.Template template = pool.template();
        return new NodeClaim(
                name,
                pool.name(),
                Optional.empty(),
                Stage.LAUNCHED,
                spec,
                template.startupTaints(),
                OptionalDouble.of(hourlyPrice),
                false,
                template.doNotDisrupt(),
                new Times(now, Optional.empty(), Optional.empty(), Optional.empty()),
                template.expireAfter(),
                template.terminationGracePeriod(),
                pool.hash());
    }

    public NodeClaim withoutDoNotDisrupt() {
        return new NodeClaim(
                name,
                nodePool,
                node,
                stage,
                spec,
                startupTaints,
                hourlyPrice,
                deleting,
                false,
                times,
                expireAfter,
                terminationGracePeriod,
                nodePoolHash);
    }
}
