package dev.bellows.simulator.decision;

import dev.bellows.simulator.model.Quantities;

/** Why Kueue does not admit a Job. Amounts are millicores for cpu, and otherwise whole units. */
public sealed interface Hold {
    /** In words, with its numbers. */
    String describe();

    /**
     * A flavor has too little quota.
     *
     * @param available now, with what can be borrowed
     * @param most were every queue of the cohort empty
     */
    record Shortage(String flavor, String resource, long wanted, long available, long most) implements Hold {
        @Override
        public String describe() {
            return "needs " + Quantities.format(resource, wanted) + " " + resource + " of " + flavor + ", and "
                    + (wanted > most
                            ? "its queue can never have more than " + Quantities.format(resource, most)
                            : Quantities.format(resource, available) + " is available");
        }
    }

    /** A flavor's taints or labels do not suit the Job's pods. */
    record Unsuitable(String flavor, String why) implements Hold {
        @Override
        public String describe() {
            return "cannot use " + flavor + ": " + why;
        }
    }

    /** The queue has no quota for a resource that the Job requests. */
    record Uncovered(String resource) implements Hold {
        @Override
        public String describe() {
            return "requests " + resource + ", which its queue does not cover; add it to coveredResources";
        }
    }

    /** A Job ahead of it in a {@code StrictFIFO} queue cannot be admitted. */
    record Behind(String job) implements Hold {
        @Override
        public String describe() {
            return "waits behind " + job + " in a StrictFIFO queue";
        }
    }

    /** The setup keeps it out: a missing or stopped object, a namespace selector, or preemption in circles. */
    record Blocked(String why) implements Hold {
        @Override
        public String describe() {
            return why;
        }
    }
}
