package dev.bellows.scenarios.remote.prometheus;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The matchers that the user adds to every selector, checked so that they can be nothing else. */
public record LabelMatchers(List<String> matchers) {
    private static final Pattern MATCHER = Pattern.compile("\\s*([a-zA-Z_]\\w*)\\s*(=~|!~|!=|=)\\s*"
            + "(\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'|[\\w.:/|*+-]+)\\s*(?:,\\s*|$)");

    /** Each text is a list such as {@code cluster="prod",env!="test"}, with or without braces. A shell may have eaten the quotes. */
    public static LabelMatchers parse(List<String> texts) {
        List<String> matchers = new ArrayList<>();
        for (String text : texts) {
            String list = text.strip().replaceFirst("^\\{(.*)}$", "$1");
            Matcher next = MATCHER.matcher(list);
            int at = 0;
            do {
                if (!next.region(at, list.length()).lookingAt()) {
                    throw new HistoryRequestException(
                            "--match takes label matchers such as 'cluster=\"prod\"', not " + text);
                }
                String value = next.group(3);
                boolean quoted = value.startsWith("\"") || value.startsWith("'");
                matchers.add(next.group(1) + next.group(2) + (quoted ? value : "\"" + value + "\""));
                at = next.end();
            } while (at < list.length());
        }
        return new LabelMatchers(List.copyOf(matchers));
    }

    String selector(String metric, String... more) {
        List<String> all = new ArrayList<>(List.of(more));
        all.addAll(matchers);
        return all.isEmpty() ? metric : metric + "{" + String.join(",", all) + "}";
    }

    boolean mention(String label) {
        return matchers.stream().anyMatch(one -> one.matches(Pattern.quote(label) + "[=!].*"));
    }
}
