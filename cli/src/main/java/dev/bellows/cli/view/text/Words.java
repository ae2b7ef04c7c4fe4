package dev.bellows.cli.view.text;

import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Numbers and lists as a sentence or a table has them, whatever the locale. */
public final class Words {
    private static final int MAX_DECIMALS = 17;

    private Words() {}

    /** With commas between the thousands. */
    public static String number(long value) {
        return grouped(Long.toString(value));
    }

    /** Such as "1 pod" or "1,200 pods". */
    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** Such as "1 pod fits" or "2 pods fit", from the verb's two forms. */
    public static String count(long value, String noun, String one, String many) {
        return count(value, noun) + " " + (value == 1 ? one : many);
    }

    /** Such as "Deployment shop/web". */
    public static String kindAndName(Ref object) {
        return object.kind() + " " + object.qualifiedName();
    }

    /** Such as "8 cpu, 32Gi, 1 GPU". */
    public static String machineSize(Resources capacity) {
        return Quantities.format(Resources.CPU, capacity.cpuMillis()) + " cpu, "
                + Quantities.format(Resources.MEMORY, capacity.memoryBytes())
                + (capacity.gpus() > 0 ? ", " + count(capacity.gpus(), "GPU") : "");
    }

    /** For the start of a sentence or a column's header. */
    public static String capitalized(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** Such as "a, b and c". */
    public static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** With exactly so many decimals. */
    public static String fixed(double value, int decimals) {
        return Double.isFinite(value) ? grouped(rounded(value, decimals).toPlainString()) : unbounded(value);
    }

    /** With at most so many decimals. */
    public static String upTo(double value, int decimals) {
        return Double.isFinite(value)
                ? grouped(rounded(value, decimals).stripTrailingZeros().toPlainString())
                : unbounded(value);
    }

    /** Such as "1.18 against 2.2", with as many decimals as it takes to show a difference. */
    public static String against(double one, double other) {
        int decimals = 2;
        while (one != other && decimals < MAX_DECIMALS && upTo(one, decimals).equals(upTo(other, decimals))) {
            decimals++;
        }
        return upTo(one, decimals) + " against " + upTo(other, decimals);
    }

    /** A share as a whole percentage. */
    public static String percent(double share) {
        return fixed(100 * share, 0) + "%";
    }

    private static BigDecimal rounded(double value, int decimals) {
        return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP);
    }

    private static String unbounded(double value) {
        return Double.isNaN(value) ? "undefined" : value > 0 ? "infinite" : "-infinite";
    }

    private static String grouped(String plain) {
        StringBuilder text = new StringBuilder(plain);
        int point = plain.indexOf('.');
        int firstDigit = plain.startsWith("-") ? 1 : 0;
        for (int at = (point < 0 ? plain.length() : point) - 3; at > firstDigit; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }
}
