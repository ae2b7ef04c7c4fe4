package dev.bellows.simulator.controllers.karpenter.disruption.verdict;

import dev.bellows.simulator.decision.Blocker;
import dev.bellows.simulator.decision.Verdict;
import java.util.Optional;

/** Something about the node itself, or about the turn that it has to wait for. */
public sealed interface NodeBlocker extends DisruptionBlocker {

    /** It has no NodeClaim. */
    record NotManaged() implements NodeBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.NOT_MANAGED;
        }

        @Override
        public String describe() {
            return "it has no NodeClaim, so it is not Karpenter's";
        }
    }

    /** It is still starting. */
    record NotInitialized(boolean registered) implements NodeBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.NOT_INITIALIZED;
        }

        @Override
        public String describe() {
            return registered ? "it has registered but is not initialized yet" : "its node has not registered yet";
        }
    }

    /** It is on its way out already. */
    record Deleting() implements NodeBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.DELETING;
        }

        @Override
        public String describe() {
            return "it is already being deleted";
        }
    }

    /** Provisioning counts on its room. */
    record Nominated() implements NodeBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.NOMINATED;
        }

        @Override
        public String describe() {
            return "Karpenter expects a waiting pod to be scheduled on it";
        }
    }

    /** The Node has {@code karpenter.sh/do-not-disrupt}. */
    record NodeAnnotation() implements NodeBlocker {
        @Override
        public Optional<Blocker.Cause> cause(String node) {
            return Optional.of(Blocker.Cause.of(Blocker.Rule.DO_NOT_DISRUPT, Blocker.Cause.NODE, node));
        }

        @Override
        public Verdict verdict() {
            return Verdict.DO_NOT_DISRUPT;
        }

        @Override
        public String describe() {
            return "the node is annotated karpenter.sh/do-not-disrupt";
        }
    }

    /** Its NodePool is missing, or has no machines. */
    record NodePoolNotFound(String nodePool) implements NodeBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.NODE_POOL_NOT_FOUND;
        }

        @Override
        public String describe() {
            return "its NodePool " + nodePool + " is not in the input, or has no instance types";
        }
    }

    /** Karpenter cannot price it. */
    record UnknownOffering(String nodePool) implements NodeBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.NOT_CONSOLIDATABLE;
        }

        @Override
        public String describe() {
            return "its labels do not name a zone, a capacity type and an instance type that NodePool " + nodePool
                    + "'s node class has";
        }
    }

    /** It could go, for that reason of Karpenter's. */
    record WaitsItsTurn(String reason) implements NodeBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.WAITS_ITS_TURN;
        }

        @Override
        public String describe() {
            return "it could go as " + reason + ", but Karpenter takes one command at a time, and then looks again";
        }
    }

    /** Its trial succeeds with some draws, but the loop came to no command that held. */
    record NotConfirmed() implements NodeBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.WAITS_ITS_TURN;
        }

        @Override
        public String describe() {
            return "it could go in a later loop: whether its pods fit elsewhere depends on the order in which Karpenter tries them";
        }
    }
}
