package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.SchedulingPreferences;
import dev.bellows.simulator.model.SpreadConstraint;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.Toleration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pod with some of its preferences dropped. */
final class PodVariant {
    /**
     * What it has not dropped yet; preferences go heaviest first.
     *
     * @param terms its node selector with each required term
     */
    record Remaining(
            List<Requirements> terms,
            List<PodAffinityTerm> affinity,
            List<PodAffinityTerm> antiAffinity,
            List<Requirements> nodePreferences,
            List<SpreadConstraint> spread,
            List<Toleration> tolerations) {
        private static final Toleration SOFT_TAINTS =
                new Toleration("", Optional.empty(), Optional.of(Taint.Effect.PREFER_NO_SCHEDULE));

        static Remaining of(PodShape pod, boolean ignoresPreferences) {
            SchedulingPreferences preferences = ignoresPreferences ? SchedulingPreferences.NONE : pod.preferences();
            List<SchedulingPreferences.WeightedPodTerm> podTerms = new ArrayList<>(preferences.pods());
            podTerms.sort(Comparator.comparingInt(term -> -Math.abs(term.weight())));
            List<PodAffinityTerm> affinity = new ArrayList<>();
            List<PodAffinityTerm> antiAffinity = new ArrayList<>();
            podTerms.forEach(term -> (term.weight() < 0 ? antiAffinity : affinity).add(term.term()));
            List<SchedulingPreferences.WeightedNodeTerm> nodeTerms = new ArrayList<>(preferences.nodes());
            nodeTerms.sort(Comparator.comparingInt(term -> -term.weight()));
            List<Requirements> nodePreferences = new ArrayList<>();
            for (SchedulingPreferences.WeightedNodeTerm term : nodeTerms) {
                List<LabelSelector> only = term.preference().terms();
                nodePreferences.add(only.isEmpty() ? Requirements.NONE : PodRequirements.of(only.get(0)));
            }
            List<SpreadConstraint> spread = new ArrayList<>(pod.spread());
            spread.removeIf(constraint -> ignoresPreferences && !constraint.required());
            return new Remaining(
                    PodRequirements.terms(pod), affinity, antiAffinity, nodePreferences, spread, pod.tolerations());
        }

        /** Its first required term, with its heaviest preference. */
        Requirements nodeRequirements() {
            return nodePreferences.isEmpty() ? terms.get(0) : terms.get(0).and(nodePreferences.get(0));
        }

        /** With one thing less, or null if all that is left is required. */
        @Nullable
        Remaining relaxed() {
            if (terms.size() > 1) {
                return new Remaining(rest(terms), affinity, antiAffinity, nodePreferences, spread, tolerations);
            }
            if (!affinity.isEmpty()) {
                return new Remaining(terms, rest(affinity), antiAffinity, nodePreferences, spread, tolerations);
            }
            if (!antiAffinity.isEmpty()) {
                return new Remaining(terms, affinity, rest(antiAffinity), nodePreferences, spread, tolerations);
            }
            if (!nodePreferences.isEmpty()) {
                return new Remaining(terms, affinity, antiAffinity, rest(nodePreferences), spread, tolerations);
            }
            for (int i = 0; i < spread.size(); i++) {
                if (!spread.get(i).required()) {
                    // The last constraint takes the dropped one's place, and so may be the next to go.
                    List<SpreadConstraint> fewer = new ArrayList<>(spread);
                    Collections.swap(fewer, i, fewer.size() - 1);
                    fewer.remove(fewer.size() - 1);
                    return new Remaining(terms, affinity, antiAffinity, nodePreferences, fewer, tolerations);
                }
            }
            return null;
        }

        /** Null if it tolerates them already. */
        @Nullable
        Remaining toleratingSoftTaints() {
            if (tolerations.contains(SOFT_TAINTS)) {
                return null;
            }
            List<Toleration> more = new ArrayList<>(tolerations);
            more.add(SOFT_TAINTS);
            return new Remaining(terms, affinity, antiAffinity, nodePreferences, spread, more);
        }

        private static <T> List<T> rest(List<T> list) {
            return list.subList(1, list.size());
        }
    }

    final Remaining remaining;
    final NodeRules nodeRules;
    final List<TopologyConstraint> constraints;

    PodVariant(Remaining remaining, NodeRules nodeRules, List<TopologyConstraint> constraints) {
        this.remaining = remaining;
        this.nodeRules = nodeRules;
        this.constraints = constraints;
    }

    /** Without its preferred node affinity. */
    Requirements strict() {
        return remaining.terms().get(0);
    }
}
