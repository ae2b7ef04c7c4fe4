package dev.bellows.simulator.controllers.karpenter.provisioning;

import dev.bellows.simulator.controllers.karpenter.requirements.Requirements;
import dev.bellows.simulator.controllers.karpenter.requirements.WellKnownLabels;
import dev.bellows.simulator.engine.placement.SelectorIndex;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.SpreadConstraint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The topology rules of all shapes, with the pods that each selects. Equal rules are one instance. */
final class TopologyRules {
    private record RuleKey(TopologyRule.Kind kind, PodSelector selector, DomainScope scope) {}

    private record ScopeKey(TopologyKey key, DomainScope.Filter filter) {}

    private final Map<String, Map<String, String>> namespaceLabels;
    private final Map<String, TopologyKey> keys = new HashMap<>();
    private final Map<PodSelector.Spec, PodSelector> selectors = new HashMap<>();
    private final Map<ScopeKey, DomainScope> scopes = new HashMap<>();
    private final Map<RuleKey, TopologyRule> rules = new HashMap<>();
    private final SelectorIndex<PodSelector> index = new SelectorIndex<>();
    private final List<PodSelector> newSelectors = new ArrayList<>();
    private final List<KarpenterPod> pods = new ArrayList<>();
    private int matchedPods;

    TopologyRules(Map<String, Map<String, String>> namespaceLabels) {
        this.namespaceLabels = namespaceLabels;
    }

    /** Takes note of a new shape, and of every selector that it may come to need, so that they are matched in bulk. */
    void declare(KarpenterPod pod) {
        pods.add(pod);
        PodShape spec = pod.shape.spec();
        spec.spread().forEach(spread -> selector(PodSelector.Spec.of(spec, spread)));
        spec.affinity().forEach(term -> selector(PodSelector.Spec.of(spec, term)));
        spec.preferences().pods().forEach(term -> selector(PodSelector.Spec.of(spec, term.term())));
        for (PodAffinityTerm term : spec.antiAffinity()) {
            TopologyRule reverse = rule(TopologyRule.Kind.REVERSE_ANTI_AFFINITY, spec, term);
            reverse.addOwner(pod);
            pod.ownedReverseRules.add(reverse);
        }
    }

    /** Matches the shapes and selectors that were declared since the last call. */
    void matchDeclared() {
        if (!newSelectors.isEmpty()) {
            SelectorIndex<PodSelector> fresh = new SelectorIndex<>();
            for (PodSelector selector : newSelectors) {
                fresh.add(selector.spec.labels(), selector);
                index.add(selector.spec.labels(), selector);
            }
            newSelectors.clear();
            pods.subList(0, matchedPods).forEach(pod -> match(pod, fresh));
        }
        for (; matchedPods < pods.size(); matchedPods++) {
            match(pods.get(matchedPods), index);
        }
    }

    private void match(KarpenterPod pod, SelectorIndex<PodSelector> among) {
        for (PodSelector selector : among.candidates(pod.shape.spec().labels())) {
            if (selector.matches(pod.shape.spec(), namespaceLabels)) {
                selector.selected.add(pod);
                pod.selectedBy.add(selector);
            }
        }
    }

    List<TopologyConstraint> constraintsOf(KarpenterPod pod, PodVariant.Remaining remaining) {
        PodShape spec = pod.shape.spec();
        Requirements strict = remaining.terms().get(0);
        List<TopologyConstraint> constraints = new ArrayList<>();
        for (SpreadConstraint spread : remaining.spread()) {
            TopologyRule rule = rule(
                    TopologyRule.Kind.SPREAD,
                    PodSelector.Spec.of(spec, spread),
                    spread.topologyKey(),
                    DomainScope.Filter.ofSpread(spread, remaining));
            constraints.add(new TopologyConstraint(rule, pod, strict, spread.maxSkew(), spread.minDomains()));
        }
        for (List<PodAffinityTerm> terms : List.of(spec.affinity(), remaining.affinity())) {
            terms.forEach(term ->
                    constraints.add(new TopologyConstraint(rule(TopologyRule.Kind.AFFINITY, spec, term), pod, strict)));
        }
        for (List<PodAffinityTerm> terms : List.of(spec.antiAffinity(), remaining.antiAffinity())) {
            terms.forEach(term -> constraints.add(
                    new TopologyConstraint(rule(TopologyRule.Kind.ANTI_AFFINITY, spec, term), pod, strict)));
        }
        return constraints;
    }

    private TopologyRule rule(TopologyRule.Kind kind, PodShape owner, PodAffinityTerm term) {
        return rule(kind, PodSelector.Spec.of(owner, term), term.topologyKey(), DomainScope.Filter.ofAffinity(owner));
    }

    private TopologyRule rule(TopologyRule.Kind kind, PodSelector.Spec spec, String label, DomainScope.Filter filter) {
        TopologyKey key =
                keys.computeIfAbsent(WellKnownLabels.normalize(label), name -> new TopologyKey(name, keys.size()));
        DomainScope scope = scopes.computeIfAbsent(new ScopeKey(key, filter), unused -> new DomainScope(key, filter));
        return rules.computeIfAbsent(new RuleKey(kind, selector(spec), scope), parts -> {
            TopologyRule rule = new TopologyRule(kind, parts.selector, scope);
            parts.selector.rules.add(rule);
            return rule;
        });
    }

    private PodSelector selector(PodSelector.Spec spec) {
        return selectors.computeIfAbsent(spec, unused -> {
            PodSelector selector = new PodSelector(spec);
            newSelectors.add(selector);
            return selector;
        });
    }
}
