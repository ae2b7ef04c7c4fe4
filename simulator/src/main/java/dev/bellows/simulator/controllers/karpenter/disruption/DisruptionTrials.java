package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.provisioning.NewNodeClaim;
import dev.bellows.simulator.controllers.karpenter.provisioning.PassResult;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.controllers.karpenter.provisioning.Provisioner;
import dev.bellows.simulator.controllers.karpenter.state.PodEviction;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.LiveBudgets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/**
 * Tries the cluster without some nodes. A trial's draws go by its nodes and the number of commands so far, not by the
 * time, so one that failed would fail again until something changes, and is not repeated.
 */
final class DisruptionTrials {
    /** A drifted node's trial is over more pods once their annotations run out. */
    private record DriftTrial(ObservedNode node, int pods) {}

    private final Provisioner provisioner;
    private final LiveBudgets budgets;
    private final boolean spotToSpot;
    private final Chance chance;
    private final Predicate<List<ObservedNode>> hopeless;
    private final Map<List<ObservedNode>, Boolean> fails = new HashMap<>();
    private final Set<DriftTrial> failedDrifts = new HashSet<>();
    private List<PodsToPlace> waiting = List.of();
    private long second;
    private long round;

    /** @param hopeless true only of nodes whose trial cannot end in a consolidation */
    DisruptionTrials(
            Provisioner provisioner,
            LiveBudgets budgets,
            boolean spotToSpot,
            Chance chance,
            Predicate<List<ObservedNode>> hopeless) {
        this.provisioner = provisioner;
        this.budgets = budgets;
        this.spotToSpot = spotToSpot;
        this.chance = chance;
        this.hopeless = hopeless;
    }

    /** To be called before the trials of each loop. */
    void prepare(DisruptionMoment moment, boolean clusterChanged) {
        second = moment.second();
        List<PodsToPlace> pods = new ArrayList<>(moment.pending());
        pods.addAll(provisioner.podsOnDeletingNodes(budgets, second));
        if (clusterChanged || !pods.equals(waiting)) {
            waiting = pods;
            forget();
        }
    }

    /** From here on, trials draw afresh. */
    void nextRound() {
        round++;
        forget();
    }

    private void forget() {
        fails.clear();
        failedDrifts.clear();
    }

    SplittableRandom draws(String purpose) {
        return chance.at(purpose, round);
    }

    private SplittableRandom drawsFor(List<ObservedNode> nodes) {
        return chance.of(nodes.get(nodes.size() - 1).node().name()).at("disruption trial", round);
    }

    /** Whether it is plain, without a trial, that the nodes do not consolidate. */
    boolean isRuledOut(List<ObservedNode> nodes) {
        return fails.computeIfAbsent(nodes, hopeless::test);
    }

    Optional<DisruptionCommand> consolidate(DisruptionMethod method, List<ObservedNode> nodes) {
        if (isRuledOut(nodes)) {
            return Optional.empty();
        }
        PassResult result = run(nodes, movablePods(nodes));
        Optional<List<NewNodeClaim>> replacements =
                placesAll(nodes, result) ? replacements(nodes, result.nodeClaims()) : Optional.empty();
        fails.put(nodes, replacements.isEmpty());
        return replacements.map(claims ->
                new DisruptionCommand(method, stateOf(nodes), claims, result.nominations(), Optional.empty()));
    }

    private Optional<List<NewNodeClaim>> replacements(List<ObservedNode> nodes, List<NewNodeClaim> claims) {
        if (claims.isEmpty()) {
            return Optional.of(claims);
        }
        if (claims.size() > 1 || needsGate(nodes, claims.get(0))) {
            return Optional.empty();
        }
        return ReplacementRules.narrow(nodes, claims.get(0)).claim().map(List::of);
    }

    boolean needsGate(List<ObservedNode> nodes, NewNodeClaim claim) {
        return !spotToSpot && ReplacementRules.isSpotToSpot(nodes, claim);
    }

    Optional<DisruptionCommand> replaceDrifted(ObservedNode node, Instant now) {
        List<ObservedNode> nodes = List.of(node);
        List<PodsToPlace> pods = podsOfDrifted(node);
        DriftTrial trial = new DriftTrial(node, pods.size());
        if (failedDrifts.contains(trial)) {
            return Optional.empty();
        }
        PassResult result = run(nodes, pods);
        if (!placesAll(nodes, result)) {
            failedDrifts.add(trial);
            return Optional.empty();
        }
        return Optional.of(new DisruptionCommand(
                DisruptionMethod.DRIFT, stateOf(nodes), result.nodeClaims(), result.nominations(), node.drift(now)));
    }

    /** Whether a second trial opens as many NodeClaims as the command has, with at least its types. */
    boolean stillHolds(DisruptionCommand command, List<ObservedNode> nodes) {
        PassResult result = run(nodes, movablePods(nodes));
        return placesAll(nodes, result)
                && result.nodeClaims().size() == command.replacements().size()
                && typeNames(result.nodeClaims()).containsAll(typeNames(command.replacements()));
    }

    private static Set<String> typeNames(List<NewNodeClaim> claims) {
        Set<String> names = new HashSet<>();
        claims.forEach(claim -> claim.instanceTypes().forEach(type -> names.add(type.name())));
        return names;
    }

    private static List<PodsToPlace> movablePods(List<ObservedNode> nodes) {
        List<PodsToPlace> pods = new ArrayList<>();
        nodes.forEach(node -> pods.addAll(PodsToPlace.leaving(node.node())));
        return pods;
    }

    /** Those that a drain with a deadline cannot evict get no place until it deletes them. */
    List<PodsToPlace> podsOfDrifted(ObservedNode node) {
        List<PodsToPlace> pods = PodsToPlace.leaving(node.node());
        return node.claim().terminationGracePeriod().isEmpty()
                ? pods
                : pods.stream()
                        .filter(each -> PodEviction.isPossible(each.batch(), budgets, second))
                        .toList();
    }

    /** A trial in which those of the nodes' pods move. */
    PassResult run(List<ObservedNode> nodes, List<PodsToPlace> own) {
        return provisioner.scheduleWithout(stateOf(nodes), withWaiting(own), drawsFor(nodes));
    }

    /** The same trial as {@link #run}, with the reasons for the pods that it leaves out. */
    PassResult explain(List<ObservedNode> nodes, List<PodsToPlace> own) {
        return provisioner.explainWithout(stateOf(nodes), withWaiting(own), drawsFor(nodes));
    }

    private List<PodsToPlace> withWaiting(List<PodsToPlace> own) {
        List<PodsToPlace> pods = new ArrayList<>(waiting);
        pods.addAll(own);
        return pods;
    }

    private static boolean placesAll(List<ObservedNode> nodes, PassResult result) {
        return leftOut(result).isEmpty() && movesToUninitialized(nodes, result).isEmpty();
    }

    /** A pending pod that stays pending does not fail a trial. */
    static List<PassResult.Unplaced> leftOut(PassResult result) {
        return result.unplaced().stream()
                .filter(each -> !each.pods().isPending())
                .toList();
    }

    static List<PassResult.Nomination> movesToUninitialized(List<ObservedNode> nodes, PassResult result) {
        return result.nominations().stream()
                .filter(move -> !move.node().isInitialized()
                        && nodes.stream()
                                .anyMatch(node -> node.node() == move.pods().from()))
                .toList();
    }

    static List<StateNode> stateOf(List<ObservedNode> nodes) {
        return nodes.stream().map(ObservedNode::node).toList();
    }
}
