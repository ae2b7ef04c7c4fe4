package dev.bellows.scenarios.inference;

import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Taint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One entry of {@code nodeGroups} before it is written. What is empty is left to the format's defaults. */
final class Entry {
    final List<String> comments = new ArrayList<>();
    String name;
    Optional<String> id = Optional.empty();
    Map<String, String> selector = Map.of();
    List<String> nodes = List.of();
    List<String> instanceTypes = List.of();
    List<String> zones = List.of();
    boolean spot;
    boolean selfManaged;
    int size;
    int minSize;
    int maxSize = NodeGroup.DEFAULT_MAX_SIZE;
    /** Where the limits are from; absent if they are assumed. */
    Optional<String> limitsSource = Optional.empty();

    Resources capacity = Resources.NONE;
    Resources allocatable = Resources.NONE;
    Map<String, String> labels = Map.of();
    List<Taint> taints = List.of();

    Entry(String name) {
        this.name = name;
    }

    void write(YamlText yaml) {
        yaml.line(2, "- name: " + YamlText.scalar(name));
        comments.forEach(comment -> yaml.comment(4, comment));
        id.filter(other -> !other.equals(name)).ifPresent(other -> yaml.comment(4, "The autoscaler calls it " + other));
        yaml.mapping(4, "nodeSelector", selector);
        if (!nodes.isEmpty()) {
            yaml.line(4, "nodes:", "no label tells them from the others");
            nodes.forEach(node -> yaml.line(4, "- " + YamlText.scalar(node)));
        }
        oneOrMore(yaml, "instanceType", instanceTypes);
        oneOrMore(yaml, "zone", zones);
        if (spot) {
            yaml.line(4, "spot: true");
        }
        if (selfManaged) {
            yaml.line(4, "managed: false");
        }
        if (size > 0) {
            yaml.line(4, "size: " + size);
        }
        String source = limitsSource.map(words -> "from " + words).orElse("assumed");
        yaml.line(4, "minSize: " + minSize, source);
        yaml.line(4, "maxSize: " + maxSize, source);
        yaml.mapping(4, "capacity", quantities(capacity));
        yaml.mapping(4, "allocatable", quantities(allocatable));
        yaml.mapping(4, "labels", labels);
        yaml.taints(4, taints);
    }

    private static void oneOrMore(YamlText yaml, String key, List<String> values) {
        if (values.size() == 1) {
            yaml.line(4, key + ": " + YamlText.scalar(values.get(0)));
        } else if (!values.isEmpty()) {
            yaml.line(4, key + "s: " + YamlText.list(values), "the autoscaler reasons from the first");
        }
    }

    private static Map<String, String> quantities(Resources resources) {
        Map<String, String> texts = new TreeMap<>();
        resources.asMap().forEach((name, amount) -> texts.put(name, exact(name, amount)));
        return texts;
    }

    /** The usual form is rounded. */
    private static String exact(String resource, long amount) {
        String usual = Quantities.format(resource, amount);
        if (Quantities.parse(resource, usual) == amount) {
            return usual;
        }
        if (resource.equals(Resources.CPU)) {
            return amount + "m";
        }
        return amount % 1024 == 0 ? amount / 1024 + "Ki" : Long.toString(amount);
    }
}
