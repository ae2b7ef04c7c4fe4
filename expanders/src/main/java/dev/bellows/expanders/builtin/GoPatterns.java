package dev.bellows.expanders.builtin;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a pattern if Go's {@code regexp} would, since that decides whether the real autoscaler uses a priority table.
 *
 * <p>re2j lacks Go's limits on nesting, without which it runs out of stack or memory. It also refuses two things that Go
 * takes: a capture name used twice, and a repeated literal brace.
 */
final class GoPatterns {
    /** Go's limit both on nested groups and on the product of nested counted repeats. */
    private static final int LIMIT = 1000;

    /** Quoted text, an escape, a character class, a named group's opening, flags, a counted repeat or one character. */
    private static final Pattern TOKEN = Pattern.compile(
            "\\\\Q.*?(?:\\\\E|$)|\\\\[pPx]\\{[^}]*\\}|\\\\."
                    + "|\\[\\^?\\]?(?:\\[:\\^?[a-z]+:\\]|\\\\.|[^\\]])*\\]"
                    + "|(?P<named>\\(\\?P?<\\w+>)|\\(\\?[imsU-]*\\)"
                    + "|\\{(?P<min>0|[1-9]\\d{0,7})(?:,(?P<max>0|[1-9]\\d{0,7})?)?\\}|.",
            Pattern.DOTALL);

    /** The most copies of anything that the open group holds, and that its last element does. */
    private static final class Copies {
        private long earlier = 1;
        private long last = 1;

        void next(long copies) {
            earlier = most();
            last = copies;
        }

        long most() {
            return Math.max(earlier, last);
        }
    }

    private GoPatterns() {}

    static Pattern compile(String text) {
        StringBuilder portable = new StringBuilder();
        Deque<Copies> open = new ArrayDeque<>();
        Copies group = new Copies();
        for (Matcher tokens = TOKEN.matcher(text); tokens.find(); ) {
            String token = tokens.group("named") != null ? "(?:" : tokens.group();
            if (token.equals("(") || token.equals("(?:")) {
                open.push(group);
                group = new Copies();
            } else if (token.equals(")") && !open.isEmpty()) {
                open.element().next(group.most());
                group = open.pop();
            } else if (tokens.group("min") != null) {
                group.last *= repeats(tokens.group("min"), tokens.group("max"), token);
            } else if (!"*+?".contains(token) && !token.startsWith("(?")) {
                group.next(1);
            }
            if (group.last > LIMIT) {
                throw new PatternSyntaxException("it repeats something more than " + LIMIT + " times", token);
            }
            if (open.size() >= LIMIT) {
                throw new PatternSyntaxException("it nests too deeply", token);
            }
            portable.append(token.equals("{") ? "\\{" : token);
        }
        return Pattern.compile(portable.toString());
    }

    private static int repeats(String min, @Nullable String max, String token) {
        int count = Integer.parseInt(max != null ? max : min);
        return token.equals("{0,}") ? 1 : count;
    }
}
