package dev.bellows.simulator.controllers.karpenter.disruption;

import dev.bellows.simulator.controllers.karpenter.api.DisruptionReason;
import dev.bellows.simulator.engine.chance.Chance;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The four methods, at one moment. */
final class CommandSearch {
    /** Karpenter means 100, and its bisection reaches one further. */
    private static final int MAX_NODES_TOGETHER = 101;

    private final ObservedNodes nodes;
    private final DisruptionTrials trials;
    private final CandidateRules rules;
    private final Instant now;

    /** What is left of each pool's budgets for one reason, as nodes are taken. */
    private final class BudgetsLeft {
        private final DisruptionReason reason;
        private final Map<String, Integer> left = new HashMap<>();

        BudgetsLeft(DisruptionReason reason) {
            this.reason = reason;
        }

        boolean covers(ObservedNode node) {
            return node.hasPool()
                    && left.computeIfAbsent(
                                    node.pool().name(),
                                    unused -> nodes.allowance(node.pool(), reason, now)
                                            .nodes())
                            > 0;
        }

        void take(ObservedNode node) {
            left.merge(node.pool().name(), -1, Integer::sum);
        }
    }

    CommandSearch(ObservedNodes nodes, DisruptionTrials trials, CandidateRules rules, Instant now) {
        this.nodes = nodes;
        this.trials = trials;
        this.rules = rules;
        this.now = now;
    }

    Optional<DisruptionCommand> by(DisruptionMethod method) {
        return switch (method) {
            case EMPTINESS -> deleteEmpty(nodes.byCost());
            case DRIFT -> replaceDrifted();
            case MULTI_NODE_CONSOLIDATION -> consolidateSeveral(nodes.byCost());
            case SINGLE_NODE_CONSOLIDATION -> consolidateOne();
        };
    }

    /** Goes through one method's candidates once, in their present order, and hands over each command as it is found. */
    void sweep(DisruptionMethod method, Consumer<DisruptionCommand> carryOut) {
        if (method == DisruptionMethod.MULTI_NODE_CONSOLIDATION) {
            sweepSeveral(carryOut);
        } else if (method == DisruptionMethod.DRIFT) {
            driftedInTurn().forEach(node -> tryAlone(method, node).ifPresent(carryOut));
        } else if (method == DisruptionMethod.SINGLE_NODE_CONSOLIDATION) {
            BudgetsLeft budgets = new BudgetsLeft(method.reason());
            nodes.byCost().stream()
                    .filter(budgets::covers)
                    .forEach(node -> tryAlone(method, node).ifPresent(carryOut));
        }
    }

    private void sweepSeveral(Consumer<DisruptionCommand> carryOut) {
        List<ObservedNode> left = new ArrayList<>(nodes.byCost());
        for (Optional<DisruptionCommand> command = consolidateSeveral(left);
                command.isPresent();
                command = consolidateSeveral(left)) {
            command.get().nodes().forEach(node -> left.remove(nodes.find(node).orElseThrow()));
            carryOut.accept(command.get());
        }
    }

    /** What is left of a command that was found earlier. */
    Optional<DisruptionCommand> confirm(DisruptionCommand command) {
        List<ObservedNode> present = command.nodes().stream()
                .flatMap(node -> nodes.find(node).stream())
                .toList();
        if (command.method() == DisruptionMethod.EMPTINESS) {
            return deleteEmpty(present);
        }
        int wanted = command.nodes().size();
        boolean holds =
                withinBudgets(present, node -> true, command.reason(), wanted).size() == wanted
                        && trials.stillHolds(command, present);
        return holds ? Optional.of(command) : Optional.empty();
    }

    /** The first so many candidates among those nodes, while their pools' budgets last. */
    private List<ObservedNode> withinBudgets(
            List<ObservedNode> among, Predicate<ObservedNode> wanted, DisruptionReason reason, int limit) {
        BudgetsLeft budgets = new BudgetsLeft(reason);
        List<ObservedNode> taken = new ArrayList<>();
        for (int i = 0; i < among.size() && taken.size() < limit; i++) {
            ObservedNode node = among.get(i);
            if (wanted.test(node) && budgets.covers(node) && rules.admits(node, reason)) {
                budgets.take(node);
                taken.add(node);
            }
        }
        return taken;
    }

    private Optional<DisruptionCommand> deleteEmpty(List<ObservedNode> among) {
        List<ObservedNode> empty = withinBudgets(among, ObservedNode::isEmpty, DisruptionReason.EMPTY, among.size());
        return empty.isEmpty()
                ? Optional.empty()
                : Optional.of(new DisruptionCommand(
                        DisruptionMethod.EMPTINESS,
                        DisruptionTrials.stateOf(empty),
                        List.of(),
                        List.of(),
                        Optional.empty()));
    }

    private List<ObservedNode> driftedInTurn() {
        BudgetsLeft budgets = new BudgetsLeft(DisruptionReason.DRIFTED);
        List<ObservedNode> drifted = new ArrayList<>();
        for (ObservedNode node : nodes.byCost()) {
            if (rules.admitsButForPods(node, DisruptionReason.DRIFTED) && budgets.covers(node)) {
                drifted.add(node);
            }
        }
        drifted.sort(Comparator.comparing((ObservedNode node) -> !node.isEmpty())
                .thenComparing(node -> node.claim().times().drifted().orElse(now))
                .thenComparingLong(ObservedNode::tieBreak));
        return drifted;
    }

    private Optional<DisruptionCommand> replaceDrifted() {
        for (ObservedNode node : driftedInTurn()) {
            Optional<DisruptionCommand> command = tryAlone(DisruptionMethod.DRIFT, node);
            if (command.isPresent()) {
                return command;
            }
        }
        return Optional.empty();
    }

    /** By drift or single-node consolidation, whatever the budgets. */
    private Optional<DisruptionCommand> tryAlone(DisruptionMethod method, ObservedNode node) {
        if (!rules.admits(node, method.reason())) {
            return Optional.empty();
        }
        if (method == DisruptionMethod.DRIFT) {
            return trials.replaceDrifted(node, now);
        }
        return node.isEmpty() ? Optional.empty() : trials.consolidate(method, List.of(node));
    }

    private Optional<DisruptionCommand> consolidateSeveral(List<ObservedNode> among) {
        List<ObservedNode> listed =
                withinBudgets(among, node -> !node.isEmpty(), DisruptionReason.UNDERUTILIZED, MAX_NODES_TOGETHER);
        Optional<DisruptionCommand> longest = Optional.empty();
        int low = 2;
        int high = listed.size();
        while (low <= high) {
            int length = (low + high) / 2;
            Optional<DisruptionCommand> command = trials.consolidate(
                    DisruptionMethod.MULTI_NODE_CONSOLIDATION, List.copyOf(listed.subList(0, length)));
            if (command.isPresent()) {
                longest = command;
                low = length + 1;
            } else {
                high = length - 1;
            }
        }
        return longest;
    }

    private Optional<DisruptionCommand> consolidateOne() {
        List<Iterator<ObservedNode>> turns = candidatesByPool();
        while (!turns.isEmpty()) {
            for (Iterator<ObservedNode> pool : turns) {
                // An empty node that its own budget holds back uses up its pool's turn, and is left alone.
                Optional<DisruptionCommand> command = tryAlone(DisruptionMethod.SINGLE_NODE_CONSOLIDATION, pool.next());
                if (command.isPresent()) {
                    return command;
                }
            }
            turns.removeIf(pool -> !pool.hasNext());
        }
        return Optional.empty();
    }

    /** For each pool that has budget and some candidate worth a trial, its candidates by cost; the pools in a drawn order. */
    private List<Iterator<ObservedNode>> candidatesByPool() {
        DisruptionReason reason = DisruptionReason.UNDERUTILIZED;
        BudgetsLeft budgets = new BudgetsLeft(reason);
        Map<String, List<ObservedNode>> byPool = new TreeMap<>();
        for (ObservedNode node : nodes.byCost()) {
            if (budgets.covers(node) && rules.admitsButForPods(node, reason)) {
                byPool.computeIfAbsent(node.pool().name(), unused -> new ArrayList<>())
                        .add(node);
            }
        }
        List<List<ObservedNode>> pools = new ArrayList<>(byPool.values());
        Chance.shuffle(pools, trials.draws("order of pools"));
        List<Iterator<ObservedNode>> turns = new ArrayList<>();
        for (List<ObservedNode> pool : pools) {
            if (pool.stream()
                    .anyMatch(node ->
                            !node.isEmpty() && !trials.isRuledOut(List.of(node)) && rules.admits(node, reason))) {
                turns.add(
                        pool.stream().filter(node -> rules.admits(node, reason)).iterator());
            }
        }
        return turns;
    }
}
