package dev.bellows.simulator.engine.placement;

import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Gives each resource other than cpu, memory and pods a position in the nodes' vectors. */
final class ResourceIndex {
    private final Map<String, Integer> positions = new HashMap<>();

    static boolean isExtended(String name) {
        return !name.equals(Resources.CPU) && !name.equals(Resources.MEMORY) && !name.equals(Resources.PODS);
    }

    /** The extended resources that have a non-zero amount, in order of name. */
    static List<String> extended(Resources resources) {
        List<String> names = new ArrayList<>();
        resources.asMap().forEach((name, amount) -> {
            if (amount > 0 && isExtended(name)) {
                names.add(name);
            }
        });
        return names;
    }

    int of(String name) {
        return positions.computeIfAbsent(name, unused -> positions.size());
    }

    void forEach(BiConsumer<String, Integer> nameAndPosition) {
        positions.forEach(nameAndPosition);
    }

    long[] vector(Resources resources) {
        List<String> names = extended(resources);
        names.forEach(this::of);
        long[] vector = new long[names.isEmpty() ? 0 : positions.size()];
        for (String name : names) {
            vector[of(name)] = resources.get(name);
        }
        return vector;
    }
}
