package dev.bellows.scenarios.kubernetes.field;

import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.model.DisruptionBudget;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a number of pods that may also be given as a percentage. */
public final class PodShares {
    private static final Pattern PERCENTAGE = Pattern.compile("(\\d{1,9})%");
    private static final int ALL = 100;

    private PodShares() {}

    public static DisruptionBudget.Amount read(Value value) {
        return read(value, ALL);
    }

    /** A surge may be above 100%, which adds no more pods than 100% does. */
    public static DisruptionBudget.Amount surge(Value value) {
        return read(value, Integer.MAX_VALUE);
    }

    private static DisruptionBudget.Amount read(Value value, int highest) {
        if (value.isNumber()) {
            return new DisruptionBudget.Amount(value.intValue(0), false);
        }
        Matcher percentage = PERCENTAGE.matcher(value.text());
        if (!percentage.matches() || Integer.parseInt(percentage.group(1)) > highest) {
            throw value.expected("a number of pods without quotes, or a percentage from 0% to 100%");
        }
        return new DisruptionBudget.Amount(Math.min(ALL, Integer.parseInt(percentage.group(1))), true);
    }
}
