package dev.bellows.simulator.expander;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One expander's answer.
 *
 * @param kept the options tied for best
 * @param scores by node group; an option that could not be scored has none
 * @param warnings what the user should know, such as an option that was dropped
 * @param assumptions what the expander took for granted where it was not told
 */
public record Shortlist(
        List<ScaleUpOption> kept, Map<String, Score> scores, List<String> warnings, List<String> assumptions) {
    public Shortlist {
        kept = List.copyOf(kept);
        scores = Collections.unmodifiableMap(new LinkedHashMap<>(scores));
        warnings = List.copyOf(warnings);
        assumptions = List.copyOf(assumptions);
    }

    /** An answer that assumes nothing. */
    public Shortlist(List<ScaleUpOption> kept, Map<String, Score> scores, List<String> warnings) {
        this(kept, scores, warnings, List.of());
    }

    /** Keeps the options whose score is exactly the lowest. */
    public static Shortlist lowest(List<ScaleUpOption> options, Function<ScaleUpOption, Score> scorer) {
        return best(options, scorer, 1);
    }

    /** Keeps the options whose score is exactly the highest. */
    public static Shortlist highest(List<ScaleUpOption> options, Function<ScaleUpOption, Score> scorer) {
        return best(options, scorer, -1);
    }

    public Shortlist withWarnings(List<String> messages) {
        return new Shortlist(kept, scores, messages, assumptions);
    }

    public Shortlist withAssumptions(List<String> messages) {
        return new Shortlist(kept, scores, warnings, messages);
    }

    private static Shortlist best(List<ScaleUpOption> options, Function<ScaleUpOption, Score> scorer, int sign) {
        Map<String, Score> scores = new LinkedHashMap<>();
        List<ScaleUpOption> kept = new ArrayList<>();
        double best = Double.POSITIVE_INFINITY;
        for (ScaleUpOption option : options) {
            Score score = scorer.apply(option);
            scores.put(option.name(), score);
            double rank = Double.isNaN(score.value()) ? Double.POSITIVE_INFINITY : sign * score.value();
            if (rank < best) {
                best = rank;
                kept.clear();
            }
            if (rank == best) {
                kept.add(option);
            }
        }
        return new Shortlist(kept, scores, List.of());
    }
}
