package dev.bellows.pricing.catalog;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** One instance of each name, place, date and size of a file, whose rows repeat a few of them thousands of times. */
final class SharedValues {
    private final Map<Optional<String>, Optional<String>> texts = new HashMap<>();
    private final Map<OptionalDouble, OptionalDouble> sizes = new HashMap<>();

    Optional<String> of(Optional<String> text) {
        return text.isEmpty() ? text : texts.computeIfAbsent(text, first -> first);
    }

    OptionalDouble of(OptionalDouble size) {
        return size.isEmpty() ? size : sizes.computeIfAbsent(size, first -> first);
    }
}
