package dev.bellows.simulator.controllers.karpenter.plan;

import dev.bellows.simulator.controllers.karpenter.disruption.DisruptionCommand;
import dev.bellows.simulator.controllers.karpenter.disruption.DisruptionLoop;
import dev.bellows.simulator.controllers.karpenter.disruption.DisruptionMoment;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.StayingNode;
import dev.bellows.simulator.controllers.karpenter.provisioning.PodsToPlace;
import dev.bellows.simulator.controllers.karpenter.state.StateNode;
import dev.bellows.simulator.decision.Blocker;
import dev.bellows.simulator.decision.NodeLoad;
import dev.bellows.simulator.decision.NodePoolDecisions;
import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.engine.cost.Coverage;
import dev.bellows.simulator.engine.cost.HourlyBill;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One loop of disruption, as a plan reports it.
 *
 * @param verdicts of the input's nodes and NodeClaims, in its order
 */
record NextDisruption(
        Optional<NodePoolDecisions.Command> command, List<NodeVerdict> verdicts, List<NodePoolDecisions.Stay> staying) {
    static NextDisruption of(PlannedCluster cluster, DisruptionLoop loop, DisruptionMoment moment) {
        Optional<DisruptionCommand> command = loop.decide(moment);
        Map<String, StayingNode> byName = new HashMap<>();
        loop.explain(command, moment).forEach(node -> byName.put(node.name(), node));
        Set<StateNode> going =
                new HashSet<>(command.map(DisruptionCommand::nodes).orElse(List.of()));
        HourlyBill bill = cluster.billOf(cluster.view().nodes());
        List<NodeVerdict> verdicts = new ArrayList<>();
        List<NodePoolDecisions.Stay> staying = new ArrayList<>();
        for (StateNode node : cluster.view().nodes()) {
            StayingNode stays = byName.get(node.name());
            if (going.contains(node)) {
                verdicts.add(verdict(cluster, node, Verdict.DISRUPTED, why(command.orElseThrow()), List.of()));
            } else if (stays != null && !cluster.isNew(node)) {
                NodePoolDecisions.Stay stay = describe(stays, bill, cluster.coverage(node));
                verdicts.add(verdict(cluster, node, stays.verdict(), stays.detail(), stay.blockers()));
                if (node.claim().isPresent()) {
                    staying.add(stay);
                }
            }
        }
        return new NextDisruption(command.map(found -> describe(found, cluster, bill)), verdicts, staying);
    }

    private static NodeVerdict verdict(
            PlannedCluster cluster, StateNode node, Verdict verdict, String detail, List<Blocker> blockers) {
        NodeLoad load = PlannedLoads.of(node, Optional.of(node.name()), List.of());
        return new NodeVerdict(
                node.name(),
                load.nodeGroup(),
                verdict,
                blockers.stream().findFirst().flatMap(Blocker::pod),
                Math.max(load.cpuShare(), load.memoryShare()),
                detail,
                verdict == Verdict.DISRUPTED,
                cluster.hourlyPrice(node),
                blockers);
    }

    private static String why(DisruptionCommand command) {
        return switch (command.reason()) {
            case EMPTY -> "it has no pod to move";
            case DRIFTED ->
                "it has drifted" + command.drift().map(words -> ": " + words).orElse("");
            case UNDERUTILIZED ->
                command.replacements().isEmpty()
                        ? "its pods fit on other nodes"
                        : "its pods fit with a cheaper node in its place";
        };
    }

    private static NodePoolDecisions.Stay describe(StayingNode node, HourlyBill bill, Coverage coverage) {
        return new NodePoolDecisions.Stay(
                node.name(),
                node.drift(),
                node.blockers().stream()
                        .map(blocker -> new Blocker(
                                blocker.verdict(),
                                blocker.blockingPod(),
                                blocker.describe(),
                                blocker.cause(node.name())))
                        .toList(),
                bill.savingOf(new HourlyBill(bill.terms()).add(node.hourlySaving(), coverage, 1)));
    }

    private static NodePoolDecisions.Command describe(
            DisruptionCommand command, PlannedCluster cluster, HourlyBill bill) {
        List<NodePoolDecisions.Machine> replacements = command.replacements().stream()
                .map(claim -> ProvisioningPasses.describe(claim, cluster.machineFor(claim)))
                .toList();
        HourlyBill fewer = cluster.billOf(command.nodes()).minus(cluster.billOfMachines(replacements));
        return new NodePoolDecisions.Command(
                command.reason().toString(),
                command.nodes().stream().map(StateNode::name).toList(),
                replacements,
                command.drift(),
                evictions(command),
                bill.savingOf(fewer));
    }

    static int evictions(DisruptionCommand command) {
        return command.nodes().stream()
                .mapToInt(node -> PodsToPlace.leaving(node).size())
                .sum();
    }
}
