package dev.bellows.scenarios.document;

import dev.bellows.scenarios.input.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects the readers' warnings in order. Each is said once, however many objects give cause for it. */
public final class Warnings {
    private final Map<String, String> firstByTopic = new LinkedHashMap<>();
    private final Map<String, Integer> repeatsByTopic = new HashMap<>();

    /** A warning about the input as a whole. */
    public void add(String message) {
        firstByTopic.putIfAbsent(message, message);
    }

    /** A warning about one place. The same words about further places only add to a count. */
    public void add(Location location, String message) {
        add(message, location, message);
    }

    /** As {@link #add(Location, String)}, for warnings on one topic whose words differ from place to place. */
    public void add(String topic, Location location, String message) {
        String first = firstByTopic.get(topic);
        String text = location.prefix(message);
        if (first == null) {
            firstByTopic.put(topic, text);
        } else if (!first.equals(text)) {
            repeatsByTopic.merge(topic, 1, Integer::sum);
        }
    }

    public List<String> messages() {
        List<String> messages = new ArrayList<>();
        firstByTopic.forEach((topic, text) -> {
            Integer repeats = repeatsByTopic.get(topic);
            messages.add(repeats == null ? text : text + " (and " + repeats + " more like it)");
        });
        return List.copyOf(messages);
    }
}
