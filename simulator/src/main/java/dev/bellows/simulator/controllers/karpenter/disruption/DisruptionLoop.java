package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.api.KarpenterSettings;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.api.NodePoolBudget;
import dev.bellows.simulator.controllers.karpenter.disruption.verdict.StayingNode;
import dev.bellows.simulator.controllers.karpenter.provisioning.PriceFloor;
import dev.bellows.simulator.controllers.karpenter.provisioning.Provisioner;
import dev.bellows.simulator.controllers.karpenter.state.KarpenterCluster;
import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.cluster.LiveBudgets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Karpenter's disruption controller. Keep one for a whole run, and call {@link KarpenterCluster#markChanged} whenever
 * pods, nodes or offerings change: until then it repeats no trial.
 */
public final class DisruptionLoop {
    private static final List<DisruptionMethod> METHODS = List.of(DisruptionMethod.values());

    private final LiveBudgets budgets;
    private final ObservedNodes nodes;
    private final FreeRoom room;
    private final DisruptionTrials trials;

    public DisruptionLoop(
            KarpenterCluster cluster,
            Provisioner provisioner,
            LiveBudgets budgets,
            KarpenterSettings settings,
            Chance chance) {
        this(cluster, provisioner, budgets, settings, chance, true);
    }

    /** @param rulesOut false to give every candidate its trial, which must come to the same */
    DisruptionLoop(
            KarpenterCluster cluster,
            Provisioner provisioner,
            LiveBudgets budgets,
            KarpenterSettings settings,
            Chance chance,
            boolean rulesOut) {
        this.budgets = budgets;
        boolean spotToSpot = settings.spotToSpotConsolidation();
        nodes = new ObservedNodes(cluster, chance);
        PriceFloor floor = new PriceFloor(provisioner);
        room = new FreeRoom(floor);
        HopelessNodes hopeless = new HopelessNodes(room, floor, spotToSpot);
        trials = new DisruptionTrials(provisioner, budgets, spotToSpot, chance, rulesOut ? hopeless : any -> false);
    }

    /** A whole loop in which no time passes: the first command that holds when it is tried a second time. */
    public Optional<DisruptionCommand> decide(DisruptionMoment moment) {
        Optional<DisruptionCommand> proposed = propose(moment);
        while (proposed.isPresent()) {
            Optional<DisruptionCommand> confirmed = confirm(proposed.get(), moment);
            if (confirmed.isPresent()) {
                return confirmed;
            }
            proposed = proposeAfter(proposed.get(), moment);
        }
        return Optional.empty();
    }

    /** The command of the first method that finds one. */
    public Optional<DisruptionCommand> propose(DisruptionMoment moment) {
        return firstOf(METHODS, moment);
    }

    /** That of the later methods, with which a loop goes on when a command has not held. */
    public Optional<DisruptionCommand> proposeAfter(DisruptionCommand rejected, DisruptionMoment moment) {
        return firstOf(METHODS.subList(METHODS.indexOf(rejected.method()) + 1, METHODS.size()), moment);
    }

    private Optional<DisruptionCommand> firstOf(List<DisruptionMethod> methods, DisruptionMoment moment) {
        CommandSearch search = new CommandSearch(nodes, trials, look(moment), moment.now());
        for (DisruptionMethod method : methods) {
            Optional<DisruptionCommand> command = search.by(method);
            if (command.isPresent()) {
                trials.nextRound();
                return command;
            }
        }
        return Optional.empty();
    }

    /** The command if it still holds. One for empty nodes may have lost some of them. */
    public Optional<DisruptionCommand> confirm(DisruptionCommand command, DisruptionMoment moment) {
        return command.needsConfirmation()
                ? new CommandSearch(nodes, trials, look(moment), moment.now()).confirm(command)
                : Optional.of(command);
    }

    /**
     * All the commands that one method finds from one look at the cluster. Loops would start again from the first
     * candidate after each, which takes time by the square of the nodes. A sweep may miss a command, but never gives
     * one that its trial has not proven.
     *
     * @param moment asked again after each command
     * @param carryOut ends the command before it returns, so that it uses up no budget
     */
    public void sweep(
            DisruptionMethod method, Supplier<DisruptionMoment> moment, Consumer<DisruptionCommand> carryOut) {
        DisruptionMoment first = moment.get();
        new CommandSearch(nodes, trials, look(first), first.now()).sweep(method, command -> {
            carryOut.accept(command);
            command.moves().forEach(move -> nodes.find(move.node()).ifPresent(ObservedNode::updatePods));
            trials.nextRound();
            trials.prepare(moment.get(), true);
        });
    }

    /** When time alone may next change an answer: a wait ends, an annotation runs out, or a budget's schedule turns. */
    public Optional<Instant> nextChangeAfter(DisruptionMoment moment) {
        CandidateRules rules = look(moment);
        List<Instant> deadlines = new ArrayList<>();
        for (NodePool pool : moment.nodePools()) {
            for (NodePoolBudget budget : pool.disruption().budgets()) {
                budget.schedule()
                        .flatMap(schedule -> schedule.nextChangeAfter(moment.now()))
                        .ifPresent(deadlines::add);
            }
        }
        for (ObservedNode node : nodes.byCost()) {
            if (node.hasPool()) {
                rules.forEachDeadline(node, deadlines::add);
            }
        }
        return deadlines.stream().filter(moment.now()::isBefore).min(Comparator.naturalOrder());
    }

    /** Why each node stays that the loop's command, if it had one, leaves alone; in the cluster's order. */
    public List<StayingNode> explain(Optional<DisruptionCommand> command, DisruptionMoment moment) {
        return new StayExplainer(nodes, trials, look(moment), command, moment.now()).explainAll();
    }

    private CandidateRules look(DisruptionMoment moment) {
        boolean changed = nodes.refresh(moment);
        if (changed) {
            room.update(nodes.all());
        }
        trials.prepare(moment, changed);
        return new CandidateRules(budgets, moment);
    }
}
