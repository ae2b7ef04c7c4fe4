package dev.bellows.cli.view.text;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Quotes a text so that a shell reads it back as one word, unchanged. */
public final class ShellWord {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+:,./-][\\w@%+=:,./-]*");

    private ShellWord() {}

    public static String of(String word) {
        if (PLAIN_WORD.matcher(word).matches()) {
            return word;
        }
        if (SafeText.of(word).equals(word)) {
            return "'" + word.replace("'", "'\\''") + "'";
        }
        // A control character would not survive being shown and pasted.
        StringBuilder escaped = new StringBuilder("$'");
        for (byte next : word.getBytes(StandardCharsets.UTF_8)) {
            boolean plain = next >= ' ' && next <= '~' && "'\\!".indexOf(next) < 0;
            escaped.append(
                    plain ? Character.toString(next) : "\\x" + HexFormat.of().toHexDigits(next));
        }
        return escaped.append('\'').toString();
    }
}
