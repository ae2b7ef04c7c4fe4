package dev.bellows.simulator.controllers.karpenter.api;

import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A {@code karpenter.sh/v1} NodePool, with the API's defaults filled in.
 *
 * @param limits of the resources that it lists, {@link #NODES} among them
 * @param ready false if its {@code Ready} condition says so
 * @param hash its {@code nodepool-hash} annotation, where the input has one that still holds
 */
public record NodePool(
        String name,
        int weight,
        Template template,
        Resources limits,
        Disruption disruption,
        boolean ready,
        Optional<Hash> hash) {
    /** The limit that counts nodes. */
    public static final String NODES = "nodes";

    /**
     * What its NodeClaims start from.
     *
     * @param expireAfter absent for {@code Never}
     * @param staticFields stands for all in the template and its node class whose change makes every node drift, and is
     *     equal between two versions of a pool only if none of that changed
     */
    public record Template(
            Map<String, String> labels,
            List<NodeRequirement> requirements,
            List<Taint> taints,
            List<Taint> startupTaints,
            NodeClass nodeClass,
            Optional<Duration> expireAfter,
            Optional<Duration> terminationGracePeriod,
            boolean doNotDisrupt,
            String staticFields) {
        public Template {
            labels = Collections.unmodifiableMap(new TreeMap<>(labels));
            requirements = List.copyOf(requirements);
            taints = List.copyOf(taints);
            startupTaints = List.copyOf(startupTaints);
        }
    }

    /**
     * Its {@code spec.disruption}.
     *
     * @param consolidateAfter absent for {@code Never}
     */
    public record Disruption(boolean onlyWhenEmpty, Optional<Duration> consolidateAfter, List<NodePoolBudget> budgets) {
        public Disruption {
            budgets = List.copyOf(budgets);
        }
    }

    /** Two hashes can be compared only at the same version. */
    public record Hash(String value, String version) {}
}
