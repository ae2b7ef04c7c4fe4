package dev.bellows.simulator.optimum.savings;

import dev.bellows.simulator.decision.Blocker;
import dev.bellows.simulator.decision.NodeVerdict;
import dev.bellows.simulator.decision.Verdict;
import dev.bellows.simulator.plan.Plan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The nodes of a plan that fixes could free, in sets that need the same fixes. */
final class HeldNodes {
    /** Thresholds are tried in tenths. Above this one, no node would keep any room. */
    private static final int MAX_TENTHS = 9;

    /** Each set is compared with all others, so only the most promising are. */
    private static final int MAX_SETS = 64;

    /** The causes but the threshold, and the tenths to which that must rise: 0 if it need not. */
    private record Needs(Set<Blocker.Cause> causes, int tenths) {
        boolean covers(Needs other) {
            return tenths >= other.tenths && causes.containsAll(other.causes);
        }
    }

    private HeldNodes() {}

    /** For each set of fixes, all the nodes that need no others; the most promising first. */
    static List<List<NodeVerdict>> candidates(Plan plan, boolean thresholdCanChange) {
        Map<Needs, List<NodeVerdict>> alike = new LinkedHashMap<>();
        for (NodeVerdict node : plan.nodes()) {
            needs(node)
                    .filter(needs -> needs.tenths() <= (thresholdCanChange ? MAX_TENTHS : 0))
                    .ifPresent(needs -> alike.computeIfAbsent(needs, unused -> new ArrayList<>())
                            .add(node));
        }
        return byPromise(alike.keySet(), needs -> Objects.requireNonNull(alike.get(needs))).stream()
                .limit(MAX_SETS)
                .map(needs -> alike.entrySet().stream()
                        .filter(other -> needs.covers(other.getKey()))
                        .flatMap(other -> other.getValue().stream())
                        .toList())
                .collect(Collectors.collectingAndThen(Collectors.toList(), sets -> byPromise(sets, nodes -> nodes)));
    }

    /** The lowest threshold, in tenths, under which the node is a candidate. */
    static int tenths(NodeVerdict node) {
        return Math.max(1, (int) Math.ceil(node.utilization() * 10));
    }

    private static Optional<Needs> needs(NodeVerdict node) {
        Set<Blocker.Cause> causes = new HashSet<>();
        int tenths = 0;
        for (Blocker blocker : node.blockers()) {
            Blocker.Cause cause = blocker.cause().orElse(null);
            if (cause == null) {
                if (!mayPass(blocker.verdict())) {
                    return Optional.empty();
                }
            } else if (cause.rule() == Blocker.Rule.UTILIZATION_THRESHOLD) {
                tenths = tenths(node);
            } else {
                causes.add(cause);
            }
        }
        return causes.isEmpty() && tenths == 0 ? Optional.empty() : Optional.of(new Needs(causes, tenths));
    }

    /** Without a cause, these are a wait or a turn, and the proof shows whether they matter. */
    private static boolean mayPass(Verdict verdict) {
        return verdict == Verdict.NOT_ENOUGH_PDB
                || verdict == Verdict.NOT_ENOUGH_BUDGET
                || verdict == Verdict.NOT_CONSOLIDATABLE
                || verdict == Verdict.WAITS_ITS_TURN;
    }

    /** The pods of a node must go somewhere, so only its unused part promises a saving. */
    private static <T> List<T> byPromise(Collection<T> sets, Function<T, List<NodeVerdict>> nodes) {
        return sets.stream()
                .map(set -> Map.entry(
                        set,
                        nodes.apply(set).stream()
                                .mapToDouble(
                                        node -> node.hourlyPrice().orElse(1) * Math.max(0.01, 1 - node.utilization()))
                                .sum()))
                .sorted(Map.Entry.<T, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }
}
