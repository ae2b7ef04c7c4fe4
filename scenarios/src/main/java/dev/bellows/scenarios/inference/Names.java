package dev.bellows.scenarios.inference;

import java.util.Collection;
import java.util.stream.Collectors;

/** Lists names in messages. */
final class Names {
    private static final int SHOWN = 4;

    private Names() {}

    /** The first few, and how many more there are. */
    static String few(Collection<String> names) {
        String first = names.stream().limit(SHOWN).collect(Collectors.joining(", "));
        return names.size() > SHOWN ? first + " and " + (names.size() - SHOWN) + " more" : first;
    }
}
