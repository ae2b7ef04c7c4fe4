package dev.bellows.simulator.controllers.karpenter.disruption.verdict;

import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.model.Ref;
import java.util.Optional;

/** What goes wrong when Karpenter tries the cluster without the node. */
public sealed interface TrialBlocker extends DisruptionBlocker {

    /** A pod, of this node or of one that is being deleted, fits on no other node and on no new one. */
    record NoPlace(String pod, Ref workload, String why) implements TrialBlocker {
        @Override
        public Optional<String> blockingPod() {
            return Optional.of(pod);
        }

        @Override
        public Verdict verdict() {
            return Verdict.NO_PLACE_TO_MOVE_PODS;
        }

        @Override
        public String describe() {
            return "pod " + pod + " would have no place: " + why;
        }
    }

    /** A pod would go to a node that is still starting, which Karpenter does not rely on. */
    record UninitializedTarget(String pod, Ref workload, String node) implements TrialBlocker {
        @Override
        public Optional<String> blockingPod() {
            return Optional.of(pod);
        }

        @Override
        public Verdict verdict() {
            return Verdict.NO_PLACE_TO_MOVE_PODS;
        }

        @Override
        public String describe() {
            return "pod " + pod + " would move to " + node + ", which is not initialized yet";
        }
    }

    /** Consolidation launches one node at most. */
    record SeveralReplacements(int nodeClaims) implements TrialBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.NO_CHEAPER_REPLACEMENT;
        }

        @Override
        public String describe() {
            return "without it " + nodeClaims + " new nodes would be needed, and consolidation launches only one";
        }
    }

    /**
     * No instance type for the pods that fit on no other node is below the node's price.
     *
     * @param instanceType the one that comes nearest
     * @param replacementPrice its dearest offering of that capacity type, which is what Karpenter compares
     */
    record NoCheaperType(
            double hourlyPrice, int pods, String instanceType, String capacityType, double replacementPrice)
            implements TrialBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.NO_CHEAPER_REPLACEMENT;
        }

        @Override
        public String describe() {
            return "it costs " + BlockerWords.perHour(hourlyPrice) + "; a new node would have to take "
                    + BlockerWords.counted(pods, "pod") + ", and the cheapest that can, " + instanceType + " ("
                    + capacityType + "), costs up to " + BlockerWords.perHour(replacementPrice);
        }
    }

    /** The cheaper instance types are too few for a {@code minValues} of the NodePool that would launch them. */
    record TooFewForMinValues(double hourlyPrice, int cheaperTypes, String nodePool) implements TrialBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.NO_CHEAPER_REPLACEMENT;
        }

        @Override
        public String describe() {
            return "a replacement below its " + BlockerWords.perHour(hourlyPrice) + " has a choice of "
                    + BlockerWords.counted(cheaperTypes, "instance type") + ", too few for the minValues of NodePool "
                    + nodePool;
        }
    }

    /** It is a spot node, its replacement could be one too, and the feature gate is off. */
    record SpotToSpotDisabled() implements TrialBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.SPOT_TO_SPOT_DISABLED;
        }

        @Override
        public String describe() {
            return "it is a spot node and needs a replacement, but the feature gate SpotToSpotConsolidation is off";
        }
    }

    /** One spot node is replaced by another only if there is a wide choice of cheaper types. */
    record TooFewSpotTypes(double hourlyPrice, int cheaperTypes, int needed) implements TrialBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.NO_CHEAPER_REPLACEMENT;
        }

        @Override
        public String describe() {
            return "a spot replacement below its " + BlockerWords.perHour(hourlyPrice) + " has a choice of "
                    + BlockerWords.counted(cheaperTypes, "instance type") + ", and spot-to-spot consolidation needs "
                    + needed;
        }
    }
}
