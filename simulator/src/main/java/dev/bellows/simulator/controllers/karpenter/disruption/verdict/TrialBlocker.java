package dev.bellows.simulator.controllers.karpenter.disruption.verdict;

import dev.bellows.simulator.decision.Misfit;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.model.Ref;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What goes wrong when Karpenter tries the cluster without the node. */
public sealed interface TrialBlocker extends DisruptionBlocker {

    /** A pod, of this node or of one that is being deleted, fits on no other node, nor on a new one for these reasons, by NodePool. */
    record NoPlace(String pod, Ref workload, Map<String, List<Misfit>> reasons) implements TrialBlocker {
        public NoPlace {
            reasons = Collections.unmodifiableMap(new LinkedHashMap<>(reasons));
        }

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
            StringBuilder text =
                    new StringBuilder("pod " + pod + " fits on no other node, and no NodePool can launch one");
            reasons.forEach((pool, misfits) -> text.append(
                    misfits.stream().map(Misfit::describe).collect(Collectors.joining(", ", "; " + pool + ": ", ""))));
            return text.toString();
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

    /** Without a price of its own, no replacement counts as cheaper. */
    record UnknownPrice() implements TrialBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.NO_CHEAPER_REPLACEMENT;
        }

        @Override
        public String describe() {
            return "its pods need a new node, and its own offering has no price to compare that with";
        }
    }

    /** A replacement that may be spot must be, and none of the cheaper types can be had as spot. */
    record NoSpotOffering(String nodePool) implements TrialBlocker {
        @Override
        public Verdict verdict() {
            return Verdict.NO_CHEAPER_REPLACEMENT;
        }

        @Override
        public String describe() {
            return "NodePool " + nodePool
                    + " allows spot, so a replacement must be spot, and no cheaper instance type has a spot offering";
        }
    }
}
