package dev.bellows.scenarios.kubernetes.field;

import dev.bellows.scenarios.document.Value;
import java.util.regex.Pattern;

/** Kubernetes' rules for the spelling of names, and of labels' keys and values. */
public final class LabelSyntax {
    private static final String WORD = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";
    private static final String PART = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final int LONGEST_SUBDOMAIN = 253;
    private static final Pattern SUBDOMAIN = Pattern.compile(PART + "(\\." + PART + ")*");
    private static final Pattern NAME = Pattern.compile(WORD);
    private static final String SPELLING =
            "at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end";

    private LabelSyntax() {}

    /** The text, which must be what an object may be named. */
    public static String subdomain(Value name) {
        if (!isSubdomain(name.text())) {
            throw name.expected("a name of at most 253 lower-case letters, digits, '-' and '.', with a letter or digit"
                    + " at each end");
        }
        return name.text();
    }

    /** Returns the key of a label or taint, or the name of a resource, having checked it. */
    public static String key(Value place, String key) {
        int slash = key.indexOf('/');
        if ((slash >= 0 && !isSubdomain(key.substring(0, slash)))
                || !NAME.matcher(key.substring(slash + 1)).matches()) {
            throw place.error("is no valid key: after an optional domain and '/' come " + SPELLING);
        }
        return key;
    }

    /** The value of a label or taint; empty if it is absent. */
    public static String value(Value value) {
        String text = value.textOr("");
        if (!text.isEmpty() && !NAME.matcher(text).matches()) {
            throw value.expected("a label's value: " + SPELLING);
        }
        return text;
    }

    /** Checks the keys and values of a mapping of labels. */
    public static void check(Value labels) {
        for (Value label : labels.entries()) {
            key(label, label.key());
            value(label);
        }
    }

    private static boolean isSubdomain(String text) {
        return text.length() <= LONGEST_SUBDOMAIN && SUBDOMAIN.matcher(text).matches();
    }
}
