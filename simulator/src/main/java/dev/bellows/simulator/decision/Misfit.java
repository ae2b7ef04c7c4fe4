package dev.bellows.simulator.decision;

import dev.bellows.simulator.model.BoundVolume;
import dev.bellows.simulator.model.HostPort;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Requirement;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.VolumeResource;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Why a pod cannot have a new node of some group or NodePool. */
public sealed interface Misfit {
    /** The reason in a few words, with its numbers. */
    String describe();

    /** The node lacks some resource; amounts are in the units of {@link Resources}. */
    record TooLittle(String resource, long wanted, long free) implements Misfit {
        @Override
        public String describe() {
            if (resource.equals(Resources.PODS)) {
                return "needs a pod slot, a new node has none free";
            }
            String want = Quantities.format(resource, wanted);
            String have = Quantities.format(resource, free);
            String gap = want.equals(have) ? " (" + Quantities.format(resource, wanted - free) + " short)" : "";
            return "needs " + want + " " + resource + ", a new node has " + have + " free" + gap;
        }
    }

    /** The node has a taint that the pod does not tolerate. */
    record Untolerated(Taint taint) implements Misfit {
        @Override
        public String describe() {
            return "does not tolerate the taint " + taint;
        }
    }

    /** The node's label, or its lack of one, fails the pod's {@code nodeSelector} or one term of its node affinity. */
    record WrongLabel(Requirement wanted, Optional<String> found) implements Misfit {
        @Override
        public String describe() {
            return "needs a node with " + wanted + ", a new node has "
                    + found.map(value -> wanted.key() + "=" + value).orElse("no such label");
        }
    }

    /** The pod's node affinity has no term that could match any node. */
    record EmptyAffinity() implements Misfit {
        @Override
        public String describe() {
            return "its required node affinity is empty and matches no node";
        }
    }

    /** A pod that every new node runs holds the port. */
    record PortTaken(HostPort port) implements Misfit {
        @Override
        public String describe() {
            return "needs host port " + port + ", which a DaemonSet pod holds";
        }
    }

    /** A volume of the pod cannot be attached to the node. */
    record VolumeElsewhere(BoundVolume volume) implements Misfit {
        @Override
        public String describe() {
            if (volume.reason().isPresent()) {
                return volume.reason().get();
            }
            String where = volume.nodeAffinity().terms().stream()
                    .map(LabelSelector::toString)
                    .collect(Collectors.joining(" or "));
            return "its volume " + volume.name()
                    + (where.isEmpty() ? " matches no node" : " needs a node with " + where);
        }
    }

    /** The node cannot attach, or has no room for, so much more of the pod's volumes. */
    record OverVolumeLimit(VolumeResource resource, long wanted, long free) implements Misfit {
        @Override
        public String describe() {
            return "needs " + resource.format(wanted) + ", a new node has room for " + resource.format(free);
        }
    }

    /** Another pod has a volume of the pod's whose access mode is {@code ReadWriteOncePod}. */
    record VolumeInUse(String volume) implements Misfit {
        @Override
        public String describe() {
            return "its volume " + volume + " is ReadWriteOncePod, and another pod has it";
        }
    }

    /** The node lacks the label that a spread constraint or a pod affinity term goes by. */
    record NoTopologyKey(String topologyKey) implements Misfit {
        @Override
        public String describe() {
            return "needs a node with the topology label " + topologyKey;
        }
    }

    /** Placing the pod would make its spread more uneven than it allows. */
    record TooSkewed(String topologyKey, int skew, int maxSkew) implements Misfit {
        @Override
        public String describe() {
            return "would make the skew over " + topologyKey + " " + skew + ", above maxSkew " + maxSkew;
        }
    }

    /** No pod that the pod's affinity asks for runs in the node's domain. */
    record NoCompanion(String topologyKey, LabelSelector selector) implements Misfit {
        @Override
        public String describe() {
            return "needs a pod with " + selector + " in the same " + topologyKey + ", and there is none";
        }
    }

    /** Anti-affinity, the pod's own or theirs, keeps it from so many pods in the node's domain. */
    record Repelled(String topologyKey, int pods) implements Misfit {
        @Override
        public String describe() {
            return "anti-affinity keeps it from " + pods + (pods == 1 ? " pod" : " pods") + " in the same "
                    + topologyKey;
        }
    }

    /**
     * The group's real node would take the pod, but the group has had none, and the cloud provider's template differs.
     *
     * @param difference as a clause, such as {@code lacks the label team=ml}
     * @param tag as {@code key=value}, the group's tag that would put that on the template
     */
    record TemplateDiffers(String difference, Optional<String> tag, Optional<String> advice) implements Misfit {
        /** One that a tag mends, or nothing but a node. */
        public TemplateDiffers(String difference, Optional<String> tag) {
            this(difference, tag, Optional.empty());
        }

        @Override
        public String describe() {
            return "unlike a real node, the autoscaler's template of the empty group " + difference + ": "
                    + tag.map(text -> "tag the group with " + text)
                            .or(() -> advice)
                            .orElse("keep its minSize at 1");
        }
    }

    /** The autoscaler copied a node of one zone in this loop, and the pod would fit the copy of another zone's. */
    record OtherZoneDrawn(String drawn, String fitting) implements Misfit {
        @Override
        public String describe() {
            return "would fit a new node in " + fitting
                    + ", but the autoscaler pictures all of the group's coming nodes in one zone at a time, here "
                    + drawn + "; it may have to wait for them to arrive";
        }
    }

    /** The pod is never made, so no node helps it. Only a comparison of two clusters gives this as a reason. */
    record RefusedByQuota(QuotaHold.Refusal refusal) implements Misfit {
        @Override
        public String describe() {
            return refusal.describe();
        }
    }

    /** The group cannot grow any further. */
    record AtMaxSize(int maxSize) implements Misfit {
        @Override
        public String describe() {
            return "the group is at its maxSize of " + maxSize;
        }
    }

    /** A resize of the group failed, and the autoscaler leaves it alone for a while. */
    record BackedOff() implements Misfit {
        @Override
        public String describe() {
            return "the group is backed off after a failed scale-up";
        }
    }

    /** One more node would pass a cluster-wide limit; amounts are in the flag's own unit. */
    record OverLimit(String flag, double used, double perNode, long max) implements Misfit {
        @Override
        public String describe() {
            return flag + " is " + max + ": the cluster has " + plain(used) + " and a node adds " + plain(perNode);
        }

        private static String plain(double value) {
            return BigDecimal.valueOf(value)
                    .setScale(2, RoundingMode.HALF_UP)
                    .stripTrailingZeros()
                    .toPlainString();
        }
    }

    /** So many nodes are unready that the autoscaler leaves the group, or the whole cluster, alone. */
    record Unhealthy(boolean wholeCluster, int unready, int nodes) implements Misfit {
        @Override
        public String describe() {
            return "the " + (wholeCluster ? "cluster" : "group") + " is unhealthy: " + unready + " of " + nodes
                    + " nodes are not ready";
        }
    }

    /** The cluster has no ready node, and {@code scale-up-from-zero} is off. */
    record EmptyCluster() implements Misfit {
        @Override
        public String describe() {
            return "the cluster has no ready node and scale-up-from-zero is false";
        }
    }

    /** The pod would fit, but the expanders kept no option. */
    record NotChosen() implements Misfit {
        @Override
        public String describe() {
            return "would fit, but the expanders kept no option";
        }
    }

    /** Karpenter does not try to place the pod at all; {@code why} is a clause. */
    record IgnoredPod(String why) implements Misfit {
        @Override
        public String describe() {
            return "Karpenter ignores the pod: " + why;
        }
    }

    /** The NodePool's {@code Ready} condition is false. */
    record PoolNotReady() implements Misfit {
        @Override
        public String describe() {
            return "the NodePool is not ready";
        }
    }

    /**
     * The NodePool does not allow what the pod asks of a label.
     *
     * @param allowed absent if the pool does not define the label
     */
    record OutsidePool(String key, String wanted, Optional<String> allowed) implements Misfit {
        @Override
        public String describe() {
            if (allowed.isPresent()) {
                return "needs a node with " + wanted + ", the NodePool's nodes have " + allowed.get();
            }
            return "needs a node with " + wanted + ", and the NodePool has no label or requirement " + key;
        }
    }

    /** No instance type meets all these requirements, which are the pod's and the NodePool's together. */
    record NoInstanceType(List<String> requirements) implements Misfit {
        @Override
        public String describe() {
            return requirements.isEmpty()
                    ? "the NodePool has no instance types"
                    : "no instance type has " + String.join(" and ", requirements);
        }
    }

    /** Some instance types would do, but none is to be had within these requirements. */
    record NoOffering(List<String> requirements) implements Misfit {
        @Override
        public String describe() {
            return "no instance type that it could use has an available offering"
                    + (requirements.isEmpty() ? "" : " with " + String.join(" and ", requirements));
        }
    }

    /**
     * No instance type that the requirements leave has enough of a resource.
     *
     * @param largest the most that one has allocatable
     * @param withOthers whether that is among those with enough of other resources, as some have enough of this one
     */
    record NoTypeLargeEnough(String resource, long wanted, long daemonSets, long largest, boolean withOthers)
            implements Misfit {
        @Override
        public String describe() {
            String beside =
                    daemonSets == 0 ? "" : " beside " + Quantities.format(resource, daemonSets) + " for DaemonSets";
            String types = withOthers ? "allowed instance type that meets its other requests" : "allowed instance type";
            return "needs " + Quantities.format(resource, wanted) + " " + resource + beside
                    + (largest == 0
                            ? ", and no " + types + " has any"
                            : ", the largest " + types + " has " + Quantities.format(resource, largest));
        }
    }

    /**
     * The smallest instance type that would do would pass one of the NodePool's limits.
     *
     * @param used by its nodes, and by the largest option of each NodeClaim of the same pass
     */
    record OverPoolLimit(String resource, long limit, long used, long perNode) implements Misfit {
        @Override
        public String describe() {
            return "the NodePool's limits." + resource + " is " + Quantities.format(resource, limit) + ": it has "
                    + Quantities.format(resource, used) + " and a node for the pod adds at least "
                    + Quantities.format(resource, perNode);
        }
    }

    /** The instance types that would do show fewer values of a label than its {@code minValues}. */
    record TooFewValues(String key, int minValues, int found) implements Misfit {
        @Override
        public String describe() {
            return "the NodePool asks for minValues " + minValues + " of " + key
                    + ", and the instance types that fit have " + found;
        }
    }

    /** Enough values of a label are to be had, but not among the cheapest so many types, which are all that a launch names. */
    record TooFewValuesAmongCheapest(String key, int minValues, int found, int types) implements Misfit {
        @Override
        public String describe() {
            return "the NodePool asks for minValues " + minValues + " of " + key + ", and the " + types
                    + " cheapest instance types that fit, to which a launch is cut, have " + found;
        }
    }

    /** Each topology rule picks its domains without regard to the others or to the machines, and the picks did not work out. */
    record NoDomainDrawn() implements Misfit {
        @Override
        public String describe() {
            return "its topology rules picked domains that disagree, or that have no machine for it; a later pass may pick others";
        }
    }
}
