package dev.bellows.cli.view.compare;

import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import java.util.List;

/** The headers of the varied keys' columns. */
final class KeyLabels {
    private KeyLabels() {}

    /** For each key, the fewest of its last steps that no other key ends in. */
    static List<String> of(List<String> keys) {
        return keys.stream().map(key -> label(key, keys)).toList();
    }

    /** Adds a row to a legend for each key that is shortened. */
    static void explain(List<String> keys, Table legend) {
        keys.stream()
                .filter(key -> !label(key, keys).equals(key))
                .forEach(key -> legend.row(Style.FAINT, label(key, keys), key));
    }

    private static String label(String key, List<String> keys) {
        boolean bracketed = false;
        for (int index = key.length() - 1; index > 0; index--) {
            char next = key.charAt(index);
            bracketed = next == ']' || (bracketed && next != '[');
            String ending = key.substring(index + 1);
            if (!bracketed
                    && (next == '.' || next == ':')
                    && keys.stream().filter(other -> endsInSteps(other, ending)).count() == 1) {
                return ending;
            }
        }
        return key;
    }

    private static boolean endsInSteps(String key, String ending) {
        return key.equals(ending) || key.endsWith("." + ending) || key.endsWith(":" + ending);
    }
}
