package dev.bellows.simulator.timeline;

import dev.bellows.simulator.Internal;
import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Something that happens to the cluster from outside. Events of one second apply in their given order. */
public sealed interface Event {
    /** From the start of the simulation. */
    Duration at();

    /** Calls the visitor's method for this kind of event. */
    @Internal
    void accept(Visitor visitor);

    /** Has a method for each kind of event, so that a new kind cannot be overlooked. */
    @Internal
    interface Visitor {
        void visit(Scale event);

        void visit(OutOfCapacity event);

        void visit(Interrupt event);

        void visit(ZoneOutage event);

        void visit(Price event);

        void visit(Apply event);

        void visit(Delete event);
    }

    /** Sets a Deployment's, ReplicaSet's or StatefulSet's replicas, or a Job's parallelism. */
    record Scale(Duration at, Ref workload, int replicas) implements Event {
        @Internal
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /**
     * The cloud has no machines for a node group or a NodePool.
     *
     * @param lasting absent for the rest of the simulation
     * @param silent whether a resize is accepted and its nodes do not come, rather than refused at once
     * @param only which of a NodePool's machines; a node group runs out as a whole
     */
    record OutOfCapacity(Duration at, String nodeGroup, Optional<Duration> lasting, boolean silent, OfferingFilter only)
            implements Event {
        /** Of all its machines. */
        public OutOfCapacity(Duration at, String nodeGroup, Optional<Duration> lasting, boolean silent) {
            this(at, nodeGroup, lasting, silent, OfferingFilter.ALL);
        }

        @Internal
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /**
     * Takes so many of a group's nodes away. The group keeps its target, and replaces them if it can.
     *
     * @param notice for how long from {@code at} the nodes are drained before they go; absent for the group's own
     */
    record Interrupt(Duration at, String nodeGroup, int nodes, Optional<Duration> notice) implements Event {
        /** With the notice that the group's interruptions give. */
        public Interrupt(Duration at, String nodeGroup, int nodes) {
            this(at, nodeGroup, nodes, Optional.empty());
        }

        @Internal
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /**
     * Takes away every node of a zone, which gives no new ones while it lasts. Requests for them fail silently.
     *
     * @param lasting absent for the rest of the simulation
     */
    record ZoneOutage(Duration at, String zone, Optional<Duration> lasting) implements Event {
        @Internal
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /**
     * Changes what a group's nodes cost from now on, those that run included, but not a spot group's on-demand share.
     *
     * @param zone absent for all of the group's
     * @param hourlyPrice the new price, which takes no discount; present unless {@code factor} is
     * @param factor multiplies the price that is in force
     * @param only which of a NodePool's machines
     */
    record Price(
            Duration at,
            String nodeGroup,
            Optional<String> zone,
            OptionalDouble hourlyPrice,
            OptionalDouble factor,
            OfferingFilter only)
            implements Event {
        /** Of all its machines. */
        public Price(
                Duration at,
                String nodeGroup,
                Optional<String> zone,
                OptionalDouble hourlyPrice,
                OptionalDouble factor) {
            this(at, nodeGroup, zone, hourlyPrice, factor, OfferingFilter.ALL);
        }

        public Price {
            double amount = hourlyPrice.orElse(factor.orElse(0));
            if (hourlyPrice.isPresent() == factor.isPresent() || amount < 0 || !Double.isFinite(amount)) {
                throw new IllegalArgumentException("need either an hourlyPrice or a factor, as a number from 0; got "
                        + hourlyPrice + " and " + factor);
            }
        }

        /** What becomes of that price. A factor leaves an unknown one unknown. */
        @Internal
        public OptionalDouble appliedTo(OptionalDouble price) {
            return factor.isPresent() && price.isPresent()
                    ? OptionalDouble.of(price.getAsDouble() * factor.getAsDouble())
                    : hourlyPrice;
        }

        @Internal
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /**
     * Creates objects, or replaces those of the same name; a changed pod template is rolled out.
     *
     * @param keepReplicas the workloads whose manifests state no replicas, and which keep those that they have
     */
    record Apply(
            Duration at,
            List<Workload> workloads,
            List<Ref> keepReplicas,
            List<DaemonSet> daemonSets,
            List<Pod> pods,
            List<DisruptionBudget> budgets)
            implements Event {
        public Apply {
            workloads = List.copyOf(workloads);
            keepReplicas = List.copyOf(keepReplicas);
            daemonSets = List.copyOf(daemonSets);
            pods = List.copyOf(pods);
            budgets = List.copyOf(budgets);
        }

        @Internal
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }

    /** Deletes workloads and DaemonSets with their pods, single pods, or disruption budgets. */
    record Delete(Duration at, List<Ref> objects) implements Event {
        public Delete {
            objects = List.copyOf(objects);
        }

        @Internal
        @Override
        public void accept(Visitor visitor) {
            visitor.visit(this);
        }
    }
}
