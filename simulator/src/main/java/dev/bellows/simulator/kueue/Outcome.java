package dev.bellows.simulator.kueue;

import java.util.List;

/**
 * What some scheduling cycles did, each list in order of time. An entry can be admitted and then preempted in one
 * outcome, so apply the admissions first.
 *
 * @param circlingQueues the ClusterQueues newly found to preempt in circles, in order of name
 */
public record Outcome(List<Admission> admissions, List<Preemption> preemptions, List<String> circlingQueues) {
    static final Outcome NOTHING = new Outcome(List.of(), List.of(), List.of());

    public Outcome {
        admissions = List.copyOf(admissions);
        preemptions = List.copyOf(preemptions);
        circlingQueues = List.copyOf(circlingQueues);
    }

    /** Whether preemptions were withheld because they would go on for ever. */
    public boolean circling() {
        return !circlingQueues.isEmpty();
    }
}
