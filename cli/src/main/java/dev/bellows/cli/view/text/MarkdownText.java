package dev.bellows.cli.view.text;

import java.util.regex.Pattern;

/** Keeps users' text from acting in a comment on GitHub or GitLab. */
final class MarkdownText {
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]|~$#{}]");

    /** At the start of a line: a list, a rule, or one of GitLab's quick actions. */
    private static final Pattern LINE_START = Pattern.compile("^(\\d*)([-+=/]|(?<=\\d)[.)](?= |$))");

    /**
     * Mentions, references, emoji and bare links are found after the Markdown is rendered, where a backslash is gone.
     * So they are split by a character that takes no room.
     */
    private static final Pattern LINKED =
            Pattern.compile("(?i)(?<=[@#!%~$&^])(?=[\\w\"])|(?<=:)(?=[\\w+-]+:|//)|(?<=www)(?=\\.)|(?<=\\bGH-)(?=\\d)");

    /** {@link SafeText} leaves none in the text. */
    private static final String SPLIT = "\0";

    private static final String WORD_JOINER = "&#8288;";

    private MarkdownText() {}

    /** For within a line or a cell. Longer text is cut. */
    static String inline(String text, int maxLength) {
        String safe = SafeText.of(text).strip();
        if (safe.codePointCount(0, safe.length()) > maxLength) {
            safe = safe.substring(0, safe.offsetByCodePoints(0, maxLength)) + "...";
        }
        return MARKUP.matcher(LINKED.matcher(safe).replaceAll(SPLIT))
                .replaceAll("\\\\$0")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace(SPLIT, WORD_JOINER);
    }

    /** For text that begins a line. */
    static String line(String text, int maxLength) {
        return LINE_START.matcher(inline(text, maxLength)).replaceFirst("$1\\\\$2");
    }
}
