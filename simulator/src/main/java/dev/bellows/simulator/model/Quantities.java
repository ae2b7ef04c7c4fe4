package dev.bellows.simulator.model;

import dev.bellows.simulator.Internal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Kubernetes quantities ({@code 250m}, {@code 0.1Gi}, {@code 129e6}) to and from the units of {@link Resources}. */
public final class Quantities {
    /** Far above any machine, and low enough that a node's worth of such requests cannot overflow a sum. */
    public static final long MAX = 1L << 55;

    private static final Pattern QUANTITY = Pattern.compile(
            "([+-]?(?:\\d{1,40}\\.?\\d{0,40}|\\.\\d{1,40}))(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\\d{1,3}))?");
    private static final String BINARY_PREFIXES = "KMGTPE";
    private static final String DECIMAL_PREFIXES = "num_kMGTPE";

    private Quantities() {}

    /**
     * The amount in millicores for {@code cpu} and whole units otherwise, rounded up as the scheduler rounds it.
     *
     * @throws IllegalArgumentException if the text is no quantity, is negative or is above {@link #MAX}
     */
    public static long parse(String resource, String text) {
        return rounded(resource, exact(resource, text)).longValue();
    }

    private static BigDecimal rounded(String resource, BigDecimal exact) {
        return exact.scaleByPowerOfTen(resource.equals(Resources.CPU) ? 3 : 0).setScale(0, RoundingMode.CEILING);
    }

    /** As {@link #parse}, but in cores or whole units and not rounded, for adding up first. */
    public static BigDecimal exact(String resource, String text) {
        Matcher parts = QUANTITY.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "\"" + text + "\" is not a quantity; write it like " + examples(resource));
        }
        BigDecimal value = new BigDecimal(parts.group(1));
        if (value.signum() < 0) {
            throw new IllegalArgumentException("must not be negative, got " + text);
        }
        if (parts.group(2) != null) {
            value = value.multiply(BigDecimal.valueOf(1L << (10 * (BINARY_PREFIXES.indexOf(parts.group(2)) + 1))));
        } else if (parts.group(3) != null) {
            value = value.scaleByPowerOfTen(3 * (DECIMAL_PREFIXES.indexOf(parts.group(3)) - 3));
        } else if (parts.group(4) != null) {
            value = value.scaleByPowerOfTen(Integer.parseInt(parts.group(4)));
        }
        if (rounded(resource, value).compareTo(BigDecimal.valueOf(MAX)) > 0) {
            throw new IllegalArgumentException(text + " is too large; the limit is " + format(resource, MAX));
        }
        return value;
    }

    /** The amount for a reader: cores for {@code cpu}, binary units to two decimals for bytes, else the count. */
    public static String format(String resource, long amount) {
        if (resource.equals(Resources.CPU)) {
            return plain(BigDecimal.valueOf(amount, 3));
        }
        if (!isBytes(resource) || amount < 1024) {
            return Long.toString(amount);
        }
        int power = (63 - Long.numberOfLeadingZeros(amount)) / 10;
        BigDecimal unit = BigDecimal.valueOf(1L << (10 * power));
        return plain(BigDecimal.valueOf(amount).divide(unit, 2, RoundingMode.HALF_UP))
                + BINARY_PREFIXES.charAt(power - 1) + "i";
    }

    /** Whether the resource is measured in bytes. */
    public static boolean isBytes(String resource) {
        return resource.equals(Resources.MEMORY)
                || resource.equals(Resources.EPHEMERAL_STORAGE)
                || resource.startsWith("hugepages-");
    }

    private static String examples(String resource) {
        if (resource.equals(Resources.CPU)) {
            return "2, 0.5 or 500m";
        }
        return isBytes(resource) ? "512Mi, 2Gi or 1G" : "1 or 8";
    }

    private static String plain(BigDecimal value) {
        return value.stripTrailingZeros().toPlainString();
    }

    /** Bytes for people to read, rounded up to whole mebibytes. */
    @Internal
    public static String mebibytes(long bytes) {
        return (long) Math.ceil(bytes / (double) (1 << 20)) + "Mi";
    }
}
