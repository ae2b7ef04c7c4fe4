package dev.bellows.simulator.optimum.optimizer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Orders setups against today's: by service, then by how far they are past the {@link DisruptionLimit}, then by cost. */
record SetupRanking(SetupEvaluator evaluator, Finalist today, DisruptionLimit limit) {
    /** A smaller saving is not worth any harm. */
    private static final double WORTHWHILE = 0.99;

    SetupRank rank(Finalist setup) {
        return SetupRank.of(
                setup.runs(),
                today.runs().subList(0, setup.runs().size()),
                evaluator.lostZones(setup.request().groups()));
    }

    Comparator<Finalist> order() {
        return Comparator.comparing(this::rank, SetupRank.SERVICE)
                .thenComparingDouble(limit::excess)
                .thenComparing(this::rank, SetupRank.ORDER);
    }

    /**
     * At most three setups that run the same pods as {@code chosen} for less, dearest first. Each is cheaper than all that do
     * less harm.
     */
    List<Finalist> cheaperThan(Finalist chosen, List<Finalist> setups) {
        SetupRank standard = rank(chosen);
        double savedAnyway = chosen.equals(today) ? evaluator.baseline().savedAnyway() : 0;
        double toBeat = chosen.first().cost() - savedAnyway;
        List<Finalist> front = new ArrayList<>();
        for (Finalist setup : setups.stream().sorted(order()).toList()) {
            SetupRank rank = rank(setup);
            if (SetupRank.SAFETY.compare(rank, standard) <= 0
                    && (limit.excess(setup) > 0 || rank.harm() > 0)
                    && rank.cost() < standard.cost() - savedAnyway
                    && setup.first().cost() < toBeat * WORTHWHILE) {
                front.add(setup);
                toBeat = setup.first().cost();
            }
        }
        return front.size() <= 3
                ? front
                : List.of(front.get(0), front.get(front.size() / 2), front.get(front.size() - 1));
    }
}
