package dev.bellows.scenarios.format;

import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.settings.Durations;
import java.util.regex.Pattern;

/**
 * The CPU that one request takes. {@code 20ms} of CPU time and {@code 20m} cores for each request a second are the same
 * number, so both are taken. No form has minutes, which keeps {@code m} to one meaning.
 */
public final class CpuTimes {
    static final String PATTERN = "^([0-9]+\\.?[0-9]*|\\.[0-9]+)(ns|us|µs|μs|ms|s|[num]|[eE][+-]?[0-9]+)?$";

    private static final Pattern FORM = Pattern.compile(PATTERN);

    private CpuTimes() {}

    /** In core-seconds. Throws {@link IllegalArgumentException} for any other text. */
    public static double seconds(String text) {
        if (!FORM.matcher(text).matches()) {
            throw new IllegalArgumentException("\"" + text
                    + "\" is not a CPU time from 0; write it like 20ms or 1.5s, or as millicores for each request a"
                    + " second, like 20m");
        }
        return text.endsWith("s")
                ? Durations.parse(text).toNanos() / 1e9
                : Quantities.exact(Resources.CPU, text).doubleValue();
    }
}
