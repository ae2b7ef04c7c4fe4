package dev.bellows.simulator.engine.placement;

import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.Requirement;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.Toleration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A condition on a node's labels and taints, decided once per {@link NodeKind} unless it names single nodes. */
final class NodeCondition {
    private static final byte PASSES = 1;
    private static final byte FAILS = 2;

    private final Rules rules;
    private final boolean byName;
    private byte[] byKind = {};

    // Scratch space of the NodeKindIndex that was last asked about it.
    int[] candidates = {};

    @Nullable
    NodeKindIndex candidatesOwner;

    /**
     * The condition itself.
     *
     * @param tolerations absent where taints do not matter
     * @param affinities each of which must select the node
     */
    record Rules(Optional<List<Toleration>> tolerations, List<NodeAffinity> affinities) {}

    NodeCondition(Rules rules) {
        this.rules = rules;
        boolean names = false;
        for (NodeAffinity affinity : rules.affinities()) {
            for (LabelSelector term : affinity.terms()) {
                for (Requirement requirement : term.requirements()) {
                    names |= requirement.key().equals(Labels.HOSTNAME)
                            || requirement.key().equals(NodeAffinity.NODE_NAME);
                }
            }
        }
        byName = names;
    }

    boolean passes(NodeState node) {
        int kind = node.kind.id;
        if (kind < byKind.length && byKind[kind] != 0) {
            return byKind[kind] == PASSES;
        }
        boolean passes = decide(node);
        if (!byName) {
            if (kind >= byKind.length) {
                byKind = Arrays.copyOf(byKind, 2 * kind + 8);
            }
            byKind[kind] = passes ? PASSES : FAILS;
        }
        return passes;
    }

    boolean isKnownToFail(int kindId) {
        return kindId < byKind.length && byKind[kindId] == FAILS;
    }

    boolean namesNodes() {
        return byName;
    }

    /** Only for a condition that names no nodes. */
    boolean passes(NodeKind kind) {
        return (kind.id < byKind.length && byKind[kind.id] == PASSES)
                || passes(new NodeState(-1, kind, NodeState.UNNAMED, NodeState.UNNAMED, 0));
    }

    private boolean decide(NodeState node) {
        for (NodeAffinity affinity : rules.affinities()) {
            if (!selects(affinity, node)) {
                return false;
            }
        }
        if (rules.tolerations().isPresent()) {
            for (Taint taint : node.kind.spec().taints()) {
                if (taint.isHard() && !taint.isToleratedBy(rules.tolerations().get())) {
                    return false;
                }
            }
        }
        return true;
    }

    static boolean selects(NodeAffinity affinity, NodeState node) {
        for (LabelSelector term : affinity.terms()) {
            if (firstUnmet(term, node) == null) {
                return true;
            }
        }
        return false;
    }

    static @Nullable Requirement firstUnmet(LabelSelector term, NodeState node) {
        for (Requirement requirement : term.requirements()) {
            if (!requirement.accepts(node.label(requirement.key()))) {
                return requirement;
            }
        }
        return null;
    }
}
