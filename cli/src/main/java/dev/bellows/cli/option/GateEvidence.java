package dev.bellows.cli.option;

import dev.bellows.scenarios.inference.AbsentPools;
import dev.bellows.scenarios.study.Runs;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.decision.Unschedulable;
import dev.bellows.simulator.plan.Plan;
import java.util.List;
import java.util.stream.Stream;

/**
 * A result's warnings, and what in the result tells whether they can change a gate's outcome.
 *
 * @param placesPods whether any pod had to find a node
 * @param placesVolumes whether one with a volume had to
 * @param wantsNodes whether any pod found no room on the nodes that were there
 * @param lacksPrice whether the cost is unknown, or an expander could not weigh an option that has no price
 */
record GateEvidence(
        List<Diagnostic> warnings,
        List<Unschedulable> unschedulable,
        boolean isSimulation,
        boolean placesPods,
        boolean placesVolumes,
        boolean wantsNodes,
        boolean lacksPrice) {

    static GateEvidence of(Plan plan, VolumeUsers volumes) {
        return new GateEvidence(
                plan.diagnostics(),
                plan.unschedulable(),
                false,
                plan.pods().pending() > 0,
                volumes.arePlacedIn(plan),
                plan.addsNodesForPods() || !plan.unschedulable().isEmpty(),
                plan.cost().hourlyAfter().isEmpty() || plan.rounds().stream().anyMatch(GateEvidence::missesPrice));
    }

    /** Of several runs only the first one's history is kept, so the others are taken to have wanted nodes if pods waited. */
    static GateEvidence of(Runs runs, VolumeUsers volumes) {
        List<Round> rounds = runs.first().changes().stream()
                .flatMap(change -> change.round().stream())
                .toList();
        boolean podsWaited = runs.summary().pendingPodSeconds().mean() > 0;
        return new GateEvidence(
                runs.diagnostics(),
                runs.first().unschedulable(),
                true,
                true,
                volumes.arePlacedIn(runs.first()),
                !rounds.isEmpty() || !runs.first().unschedulable().isEmpty() || (runs.count() > 1 && podsWaited),
                runs.summary().cost().isEmpty() || rounds.stream().anyMatch(GateEvidence::missesPrice));
    }

    private static boolean missesPrice(Round round) {
        return round.options().stream()
                .filter(option -> option.hourlyCost().isEmpty())
                .anyMatch(option -> round.steps().stream()
                        .anyMatch(step ->
                                !step.scores().isEmpty() && !step.scores().containsKey(option.nodeGroup())));
    }

    /** The warnings that hide something from the gate. */
    List<Diagnostic> hiddenFrom(Gate<?> gate) {
        boolean onCost = gate.isOnCost();
        // A plan admits Jobs by quota alone, before it looks at any node.
        boolean onNodes = isSimulation || !gate.measure().name().equals("waiting-jobs");
        List<Diagnostic> hiding = warnings.stream()
                .filter(warning -> {
                    BlindSpot spot = BlindSpot.of(warning);
                    return onNodes ? matters(spot, onCost) : spot == BlindSpot.PODS;
                })
                .toList();
        // Other gates see a pod that no group has a node for. To one on cost it is free.
        Stream<Diagnostic> unserved = onCost ? AbsentPools.possible(unschedulable).stream() : Stream.empty();
        return Stream.concat(
                        hiding.stream(),
                        unserved.filter(pool ->
                                hiding.stream().noneMatch(one -> one.code().equals(pool.code()))))
                .toList();
    }

    private boolean matters(BlindSpot spot, boolean onCost) {
        return switch (spot) {
            case PODS -> true;
            case NODES -> onCost || wantsNodes;
            case NEW_NODES -> wantsNodes;
            case AUTOSCALER_SETTINGS -> isSimulation || wantsNodes;
            case PLACEMENT -> placesPods;
            case VOLUMES -> placesVolumes;
            case LATER_CHANGES -> isSimulation;
            case MISSING_PRICES -> onCost && lacksPrice;
            case WRONG_PRICES -> onCost;
            case NOTHING -> false;
        };
    }
}
