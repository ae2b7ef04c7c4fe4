package dev.bellows.expanders.builtin;

import com.google.re2j.Pattern;

/** Compiles a pattern if Go's {@code regexp} would. */
final class GoPatterns {
    private GoPatterns() {}

    static Pattern compile(String text) {
        return Pattern.compile(text);
    }
}
