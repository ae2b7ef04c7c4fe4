package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.api.DisruptionReason;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.DisruptionBlocker;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.NodeBlocker;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.NodePoolBlocker;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.StayingNode;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.TrialBlocker;
import dev.bellows.simulator.controllers.karpenter.provisioning.MachineLaunch;
import dev.bellows.simulator.controllers.karpenter.provisioning.NewNodeClaim;
import dev.bellows.simulator.controllers.karpenter.provisioning.PassResult;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.engine.placement.PodBatch;
import dev.bellows.simulator.model.Ref;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** Finds all that holds each node, going on past the first blocker as if that had been lifted. */
final class StayExplainer {
    private final ObservedNodes nodes;
    private final DisruptionTrials trials;
    private final CandidateRules rules;
    private final Optional<DisruptionCommand> command;
    private final Instant now;
    private final Map<List<Object>, List<NodePoolBlocker.NotEnoughBudget>> usedUp = new HashMap<>();

    StayExplainer(
            ObservedNodes nodes,
            DisruptionTrials trials,
            CandidateRules rules,
            Optional<DisruptionCommand> command,
            Instant now) {
        this.nodes = nodes;
        this.trials = trials;
        this.rules = rules;
        this.command = command;
        this.now = now;
    }

    List<StayingNode> explainAll() {
        Set<StateNode> going =
                new HashSet<>(command.map(DisruptionCommand::nodes).orElse(List.of()));
        return nodes.all().stream()
                .filter(node -> !going.contains(node.node()))
                .map(this::explain)
                .toList();
    }

    private StayingNode explain(ObservedNode observed) {
        StateNode node = observed.node();
        if (node.claim().isEmpty()) {
            return new StayingNode(
                    node.name(),
                    Optional.empty(),
                    Optional.empty(),
                    List.of(new NodeBlocker.NotManaged()),
                    OptionalDouble.empty());
        }
        // Drift asks less of a node than consolidation does, so it is the likelier way for a drifted node to go.
        Optional<String> drift = observed.drift(now);
        DisruptionReason consolidation = observed.isEmpty() ? DisruptionReason.EMPTY : DisruptionReason.UNDERUTILIZED;
        List<DisruptionBlocker> blockers = rules.blockers(observed, consolidation);
        OptionalDouble saving = OptionalDouble.empty();
        if (observed.hasPool() && node.isInitialized() && !node.isDeleting()) {
            blockers.addAll(budgetBlockers(observed.pool(), consolidation));
            saving = observed.isEmpty() ? observed.membership().hourlyPrice() : tryConsolidation(observed, blockers);
            if (drift.isPresent()) {
                List<DisruptionBlocker> ofDrift = driftBlockers(observed);
                blockers = blockers.isEmpty() && !ofDrift.isEmpty()
                        ? blockers
                        : orItsTurn(ofDrift, DisruptionReason.DRIFTED);
            }
        }
        return new StayingNode(node.name(), observed.poolName(), drift, orItsTurn(blockers, consolidation), saving);
    }

    private List<DisruptionBlocker> orItsTurn(List<DisruptionBlocker> blockers, DisruptionReason reason) {
        if (!blockers.isEmpty()) {
            return blockers.stream()
                    .sorted(Comparator.comparing(StayExplainer::endsWithTheCommand))
                    .toList();
        }
        return List.of(
                command.isPresent() ? new NodeBlocker.WaitsItsTurn(reason.toString()) : new NodeBlocker.NotConfirmed());
    }

    /** Such a budget is back within minutes, so it goes last, where it hides no lasting reason. */
    private static boolean endsWithTheCommand(DisruptionBlocker blocker) {
        return blocker instanceof NodePoolBlocker.NotEnoughBudget budget && budget.allowed() > budget.unavailable();
    }

    private List<DisruptionBlocker> driftBlockers(ObservedNode node) {
        List<DisruptionBlocker> blockers = rules.blockers(node, DisruptionReason.DRIFTED);
        List<PodsToPlace> pods = trials.podsOfDrifted(node);
        blockers.addAll(budgetBlockers(node.pool(), DisruptionReason.DRIFTED));
        blockers.addAll(placeBlockers(node, pods, trials.run(List.of(node), pods)));
        return blockers;
    }

    /** The nodes of the command count as taken, since they are being deleted by the time of the next loop. */
    private List<NodePoolBlocker.NotEnoughBudget> budgetBlockers(NodePool pool, DisruptionReason reason) {
        return usedUp.computeIfAbsent(List.of(pool.name(), reason), unused -> {
            long taken = command.stream()
                    .flatMap(one -> one.nodes().stream())
                    .filter(node -> node.nodePool().equals(Optional.of(pool.name())))
                    .count();
            return nodes.allowance(pool, reason, now).usedUpAfter((int) taken);
        });
    }

    /** Adds what a trial of the node alone runs into, and gives what it would save. */
    private OptionalDouble tryConsolidation(ObservedNode node, List<DisruptionBlocker> blockers) {
        List<ObservedNode> alone = List.of(node);
        List<PodsToPlace> pods = PodsToPlace.leaving(node.node());
        PassResult result = trials.run(alone, pods);
        List<TrialBlocker> unplaced = placeBlockers(node, pods, result);
        blockers.addAll(unplaced);
        List<NewNodeClaim> claims = result.nodeClaims();
        OptionalDouble saving = node.membership().hourlyPrice();
        if (claims.size() > 1) {
            blockers.add(new TrialBlocker.SeveralReplacements(claims.size()));
            return OptionalDouble.empty();
        }
        if (claims.size() == 1) {
            if (trials.needsGate(alone, claims.get(0))) {
                blockers.add(new TrialBlocker.SpotToSpotDisabled());
            }
            ReplacementRules.Narrowed narrowed = ReplacementRules.narrow(alone, claims.get(0));
            narrowed.blocker().ifPresent(blockers::add);
            Optional<MachineLaunch> launch =
                    narrowed.claim().flatMap(claim -> claim.launch(trials.draws("replacement")));
            saving = launch.isEmpty()
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(
                            saving.orElseThrow() - launch.get().offering().hourlyPrice());
        }
        return unplaced.isEmpty() ? saving : OptionalDouble.empty();
    }

    /** One for each workload whose pods find no place, or none that Karpenter relies on. */
    private List<TrialBlocker> placeBlockers(ObservedNode node, List<PodsToPlace> pods, PassResult result) {
        Map<Ref, TrialBlocker> found = new LinkedHashMap<>();
        if (!DisruptionTrials.leftOut(result).isEmpty()) {
            for (PassResult.Unplaced unplaced : DisruptionTrials.leftOut(trials.explain(List.of(node), pods))) {
                PodBatch pod = unplaced.pods().batch();
                found.computeIfAbsent(
                        pod.workload(),
                        workload -> new TrialBlocker.NoPlace(pod.label(), workload, unplaced.reasons()));
            }
        }
        for (PassResult.Nomination move : DisruptionTrials.movesToUninitialized(List.of(node), result)) {
            PodBatch pod = move.pods().batch();
            found.putIfAbsent(
                    pod.workload(),
                    new TrialBlocker.UninitializedTarget(
                            pod.label(), pod.workload(), move.node().name()));
        }
        return List.copyOf(found.values());
    }
}
