package dev.bellows.cli.view.plan;

import dev.bellows.cli.view.text.Detail;
import dev.bellows.cli.view.text.Money;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.expander.BuiltInExpander;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says why a round's chosen group beat the runner-up. A plug-in's win is given by its scores alone. */
final class ChoiceExplanation {
    private static final int TIED_NAMED = 3;

    /** The same pods, added up in another order, differ in worth by less than this share. */
    private static final double SAME_WORTH = 1e-9;

    private final RankedOptions ranking;
    private final GroupMachines machines;
    private final Round.Option winner;

    ChoiceExplanation(RankedOptions ranking, GroupMachines machines) {
        this.ranking = ranking;
        this.machines = machines;
        winner = ranking.winner().option();
    }

    /** A sentence or two. */
    String sentence(long seed, Detail detail) {
        List<String> tied = ranking.tiedWithWinner();
        Optional<RankedOptions.Ranked> runnerUp = ranking.runnerUp();
        if (tied.isEmpty()) {
            return winner.nodeGroup()
                    + runnerUp.map(ranked -> " beat " + whyItBeat(ranked)).orElse(" is the only option.");
        }
        return winner.nodeGroup() + " tied with " + detail.names(tied, TIED_NAMED) + ", and seed " + seed
                + " picked it; the real autoscaler picks at random."
                + runnerUp.map(ranked -> " It beat " + whyItBeat(ranked)).orElse("");
    }

    /** A few words, for a table of rounds. */
    String brief() {
        List<String> tied = ranking.tiedWithWinner();
        if (!tied.isEmpty()) {
            return "tied with " + (tied.size() == 1 ? tied.get(0) : tied.size() + " others") + "; the seed picked";
        }
        return ranking.runnerUp().map(ranked -> "beat " + margin(ranked)).orElse("the only option");
    }

    /** Such as "large on price, 1.18 against 4.42". */
    private String margin(RankedOptions.Ranked loser) {
        Selection.Step step = ranking.droppedBy(loser).orElseThrow();
        Score own = step.scores().get(winner.nodeGroup());
        Score other = step.scores().get(loser.group());
        return loser.group() + " on " + step.expander()
                + (own == null || other == null ? "" : ", " + Words.against(own.value(), other.value()));
    }

    private String whyItBeat(RankedOptions.Ranked loser) {
        Selection.Step step = ranking.droppedBy(loser).orElseThrow();
        List<String> earlier = ranking.round().steps().subList(0, loser.lostAt()).stream()
                .map(Selection.Step::expander)
                .toList();
        String reason = BuiltInExpander.named(step.expander())
                .map(expander -> reason(expander, step, loser.option()))
                .orElse("");
        return margin(loser)
                + (earlier.isEmpty() ? "" : ", after a tie on " + Words.list(earlier))
                + (reason.isEmpty() ? "" : ": " + reason) + ".";
    }

    private String reason(BuiltInExpander expander, Selection.Step step, Round.Option loser) {
        Score own = step.scores().get(winner.nodeGroup());
        Score other = step.scores().get(loser.nodeGroup());
        if (own == null || other == null) {
            return switch (expander) {
                case PRICE, CHEAPEST, LEAST_COST -> loser.nodeGroup() + " has no price";
                case PRIORITY -> loser.nodeGroup() + " has no priority";
                case LEAST_WASTE, MOST_PODS, LEAST_NODES, RANDOM -> "";
            };
        }
        return switch (expander) {
            case PRICE -> price(own, other, loser);
            case CHEAPEST -> value(own, other);
            case LEAST_COST -> leastCost(own, other, loser);
            case LEAST_WASTE ->
                "its nodes leave " + waste(own, " of their cpu", " of their memory") + " unused, against "
                        + waste(other, "", "");
            case PRIORITY -> "its name matches a pattern of a higher priority";
            case MOST_PODS -> "it places more of the pending pods";
            case LEAST_NODES -> "it needs fewer nodes";
            case RANDOM -> "";
        };
    }

    private static String waste(Score score, String cpu, String memory) {
        return Words.percent(part(score, "wastedCpu")) + cpu + " and " + Words.percent(part(score, "wastedMemory"))
                + memory;
    }

    /** The score is a product, so name each factor that favours the winner, and mention a worse ratio. */
    private String price(Score own, Score other, Round.Option loser) {
        List<String> reasons = new ArrayList<>();
        double ownRatio = part(own, "ratio");
        double otherRatio = part(other, "ratio");
        if (ownRatio < otherRatio) {
            reasons.add(value(own, other));
        }
        if (part(own, "suppressedUnfitness") < part(other, "suppressedUnfitness")) {
            reasons.add(fitness(own, other, loser));
        }
        if (penalty(own) < penalty(other)) {
            reasons.add(notCreated(loser, penalty(other)));
        }
        return String.join(", and ", reasons)
                + (ownRatio > otherRatio && !reasons.isEmpty()
                        ? ". " + loser.nodeGroup() + " is better value, though (node cost over pod worth "
                                + Words.against(otherRatio, ownRatio) + ")"
                        : "");
    }

    private static String notCreated(Round.Option loser, double penalty) {
        return loser.nodeGroup() + " would have to be created first, which multiplies its score by "
                + Words.upTo(penalty, 2);
    }

    /** In money. Where the winner's nodes cost more now, that needs a word. */
    private static String leastCost(Score own, Score other, Round.Option loser) {
        if (part(own, "ratio") >= part(other, "ratio")) {
            return notCreated(loser, other.value() / part(other, "ratio"));
        }
        boolean samePods = Math.abs(part(own, "podsPrice") / part(other, "podsPrice") - 1) < SAME_WORTH;
        return "the room that its pods need costs " + hourly(own, "neededPrice") + " an hour and the room left idle "
                + hourly(own, "sparePrice") + ", against " + hourly(other, "neededPrice") + " and "
                + hourly(other, "sparePrice")
                + (samePods
                        ? ""
                        : ", for pods worth " + hourly(own, "podsPrice") + " against " + hourly(other, "podsPrice"))
                + (samePods && part(own, "nodesPrice") > part(other, "nodesPrice")
                        ? ". Its nodes cost more now (" + hourly(own, "nodesPrice") + " against "
                                + hourly(other, "nodesPrice")
                                + "), but later pods are expected to make better use of them"
                        : "");
    }

    private static String hourly(Score score, String name) {
        return Money.amount(part(score, name));
    }

    private static String value(Score own, Score other) {
        return "it is better value (node cost over pod worth " + Words.against(part(own, "ratio"), part(other, "ratio"))
                + ")";
    }

    private String fitness(Score own, Score other, Round.Option loser) {
        String figures = " (unfitness "
                + Words.against(part(own, "suppressedUnfitness"), part(other, "suppressedUnfitness")) + ")";
        if (machines.hasGpu(loser.nodeGroup()) || machines.hasGpu(winner.nodeGroup())) {
            return "the expander gives GPU nodes a fixed unfitness, whatever the pods want" + figures;
        }
        return part(own, "unfitness") < part(other, "unfitness")
                ? "in a cluster of this size the expander prefers " + machines.cores(winner.nodeGroup())
                        + "-core nodes to " + machines.cores(loser.nodeGroup()) + "-core ones" + figures
                : "node size counts for less with " + Words.count(winner.nodeCount(), "node") + " than with "
                        + Words.number(loser.nodeCount()) + figures;
    }

    /** What the two parts leave of the score: exactly 1 unless the group is yet to be created. */
    private static double penalty(Score score) {
        return score.value() / (part(score, "suppressedUnfitness") * part(score, "ratio"));
    }

    private static double part(Score score, String name) {
        return score.parts().getOrDefault(name, Double.NaN);
    }
}
