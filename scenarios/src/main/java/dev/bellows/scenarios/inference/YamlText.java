package dev.bellows.scenarios.inference;

import dev.bellows.simulator.model.Taint;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.text.WordUtils;

/** Writes YAML line by line, with comments. No text from the input can end its line or change the structure. */
public final class YamlText {
    private static final int WIDTH = 116;

    /** A letter first rules out numbers, dates and indicators. */
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z][A-Za-z0-9._/-]*");

    private static final Pattern KEYWORD = Pattern.compile("(?i)y|n|yes|no|on|off|true|false|null");

    private final StringBuilder text = new StringBuilder();
    private boolean inItem;

    /** Adds a line whose every part from the input has been through {@link #scalar}. */
    public void line(int indent, String content) {
        text.append(inItem ? "" : " ".repeat(indent)).append(content).append('\n');
        inItem = false;
    }

    /** Begins an entry of a list, on which the next line follows directly. */
    public void beginItem(int indent) {
        text.append(" ".repeat(indent)).append("- ");
        inItem = true;
    }

    /** Adds a node group's taints, if it has any. */
    public void taints(int indent, List<Taint> taints) {
        if (!taints.isEmpty()) {
            line(indent, "taints:");
        }
        for (Taint taint : taints) {
            String value = taint.value().isEmpty() ? "" : ", value: " + scalar(taint.value());
            line(indent, "- {key: " + scalar(taint.key()) + value + ", effect: " + taint.effect() + "}");
        }
    }

    public void line(int indent, String content, String comment) {
        line(indent, comment.isEmpty() ? content : content + "  # " + printable(comment));
    }

    public void comment(int indent, String words) {
        for (String line : WordUtils.wrap(printable(words), WIDTH - indent, "\n", false)
                .lines()
                .toList()) {
            line(indent, "# " + line);
        }
    }

    /** Adds a mapping, one entry to a line, unless it is empty. */
    public void mapping(int indent, String key, Map<String, String> entries) {
        if (!entries.isEmpty()) {
            line(indent, key + ":");
            entries.forEach((name, value) -> line(indent + 2, scalar(name) + ": " + scalar(value)));
        }
    }

    public static String list(List<String> values) {
        return values.stream().map(YamlText::scalar).collect(Collectors.joining(", ", "[", "]"));
    }

    /** The text, quoted unless it can only be read as itself. */
    public static String scalar(String value) {
        if (PLAIN.matcher(value).matches() && !KEYWORD.matcher(value).matches()) {
            return value;
        }
        StringBuilder quoted = new StringBuilder("\"");
        value.codePoints().forEach(point -> {
            if (point == '"' || point == '\\') {
                quoted.append('\\').appendCodePoint(point);
            } else if (isPrintable(point)) {
                quoted.appendCodePoint(point);
            } else {
                quoted.append(
                        String.format(Locale.ROOT, Character.isBmpCodePoint(point) ? "\\u%04x" : "\\U%08x", point));
            }
        });
        return quoted.append('"').toString();
    }

    private static String printable(String words) {
        StringBuilder safe = new StringBuilder();
        words.codePoints().forEach(point -> safe.appendCodePoint(isPrintable(point) ? point : '?'));
        return safe.toString();
    }

    private static boolean isPrintable(int point) {
        return (point >= ' ' && point <= '~') || Character.isLetterOrDigit(point);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
