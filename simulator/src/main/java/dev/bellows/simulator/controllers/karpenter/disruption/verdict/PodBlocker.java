package dev.bellows.simulator.controllers.karpenter.disruption.verdict;

import dev.bellows.simulator.decision.Blocker;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.settings.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A pod that may not be evicted. Pods of one workload that are held for the same reason are named once. */
public sealed interface PodBlocker extends DisruptionBlocker {
    /** As {@code namespace/name}. */
    String pod();

    Ref workload();

    @Override
    default Optional<String> blockingPod() {
        return Optional.of(pod());
    }

    /** It has {@code karpenter.sh/do-not-disrupt}; {@code left} is absent unless that is a duration that is running. */
    record PodAnnotation(String pod, Ref workload, Optional<Duration> left) implements PodBlocker {
        @Override
        public Optional<Blocker.Cause> cause(String node) {
            return left.isPresent()
                    ? Optional.empty()
                    : Optional.of(new Blocker.Cause(Blocker.Rule.DO_NOT_DISRUPT, workload));
        }

        @Override
        public Verdict verdict() {
            return Verdict.DO_NOT_DISRUPT;
        }

        @Override
        public String describe() {
            return "pod " + pod + " is annotated karpenter.sh/do-not-disrupt"
                    + left.map(time -> ", for another " + Durations.format(time))
                            .orElse("");
        }
    }

    /** Several PodDisruptionBudgets select it, which the eviction API refuses whatever they allow. */
    record MultiplePdbs(String pod, Ref workload, List<Ref> budgets) implements PodBlocker {
        public MultiplePdbs {
            budgets = List.copyOf(budgets);
        }

        @Override
        public Verdict verdict() {
            return Verdict.MULTIPLE_PDBS;
        }

        @Override
        public String describe() {
            return "pod " + pod + " cannot be evicted, as more than one PodDisruptionBudget selects it ("
                    + String.join(", ", budgets.stream().map(Ref::name).toList()) + ")";
        }
    }

    /** Its PodDisruptionBudget allows no eviction now; {@code rule} is such as {@code minAvailable: 2}. */
    record NotEnoughPdb(String pod, Ref workload, Ref budget, Optional<String> rule) implements PodBlocker {
        @Override
        public Optional<Blocker.Cause> cause(String node) {
            return Optional.of(new Blocker.Cause(Blocker.Rule.DISRUPTION_BUDGET, budget));
        }

        @Override
        public Verdict verdict() {
            return Verdict.NOT_ENOUGH_PDB;
        }

        @Override
        public String describe() {
            return "PodDisruptionBudget " + budget.qualifiedName()
                    + rule.map(text -> " (" + text + ")").orElse("") + " allows 0 disruptions, and selects pod " + pod;
        }
    }
}
