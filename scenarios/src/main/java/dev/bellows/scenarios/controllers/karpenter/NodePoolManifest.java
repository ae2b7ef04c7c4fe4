package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One version of a NodePool, checked and read, which lacks only its machines. */
record NodePoolManifest(
        Document document,
        int weight,
        List<NodeRequirement> requirements,
        Resources limits,
        NodePool.Disruption disruption,
        TemplateFields template) {

    /** What a NodeClaim takes over as it is, so that a change makes every node drift. Taints count in any order. */
    record TemplateFields(
            Map<String, String> labels,
            List<Taint> taints,
            List<Taint> startupTaints,
            Optional<Duration> expireAfter,
            Optional<Duration> terminationGracePeriod,
            Ref nodeClass) {
        List<Object> compared() {
            return List.of(
                    labels,
                    Set.copyOf(taints),
                    Set.copyOf(startupTaints),
                    expireAfter,
                    terminationGracePeriod,
                    nodeClass);
        }
    }

    Value nodeClassRef() {
        return document.root().at("spec", "template", "spec", "nodeClassRef");
    }

    boolean doesNotDisrupt() {
        return KarpenterFields.doesNotDisrupt(document.root().at("spec", "template", "metadata"));
    }

    /** Whether it has {@code replicas}, and so launches nothing for a pending pod and is never consolidated. */
    boolean isStatic() {
        return document.root().at("spec", "replicas").isPresent();
    }

    boolean needsReservation() {
        return requirements.stream()
                .anyMatch(requirement -> requirement.key().equals(KarpenterLabels.CAPACITY_TYPE)
                        && requirement.operator() == NodeRequirement.Operator.IN
                        && requirement.values().equals(List.of(NodePoolReader.RESERVED)));
    }

    NodePool toPool(NodeClass machines, boolean classExists, String staticFields, Optional<NodePool.Hash> hash) {
        return new NodePool(
                document.name(),
                weight,
                new NodePool.Template(
                        template.labels(),
                        requirements,
                        template.taints(),
                        template.startupTaints(),
                        machines,
                        template.expireAfter(),
                        template.terminationGracePeriod(),
                        doesNotDisrupt(),
                        staticFields),
                limits,
                disruption,
                classExists
                        && !isStatic()
                        && !document.root().at("metadata", "deletionTimestamp").isPresent()
                        && KarpenterFields.condition(document, "Ready", false).isEmpty(),
                hash);
    }
}
