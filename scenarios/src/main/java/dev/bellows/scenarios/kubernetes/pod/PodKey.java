package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.document.Value;
import java.util.Collection;
import java.util.Set;

/**
 * Writes parts of a pod out as one short text, by which a pod like an earlier one is recognised without being read.
 * A text is several times quicker to compare than a tree, and keeps nothing of its document in memory.
 */
final class PodKey {
    /** Fields that are large, or differ among the pods of one template, and that {@link PodSpecReader} never reads. */
    private static final Set<String> UNREAD_OF_CONTAINER =
            Set.of("env", "args", "command", "volumeMounts", "livenessProbe", "readinessProbe", "securityContext");

    private static final Set<String> UNREAD_OF_SPEC = Set.of("affinity", "volumes", "nodeName", "hostname");

    private final StringBuilder text = new StringBuilder(256);

    /** Adds a spec without its affinity and volumes. */
    PodKey addSpec(Value spec) {
        for (Value field : spec.entries()) {
            if (field.key().equals("containers") || field.key().equals("initContainers")) {
                add(field.key());
                field.items().forEach(container -> addFields(container, UNREAD_OF_CONTAINER));
            } else if (!UNREAD_OF_SPEC.contains(field.key())) {
                add(field.key()).add(field);
            }
        }
        return this;
    }

    PodKey add(Value value) {
        if (value.isMapping()) {
            addFields(value, Set.of());
        } else if (value.isList()) {
            text.append('[');
            value.items().forEach(this::add);
            text.append(']');
        } else if (value.isPresent()) {
            text.append(value.isNumber() || value.isBoolean() ? '#' : '"');
            add(value.text());
        } else {
            text.append('~');
        }
        return this;
    }

    PodKey add(Collection<String> words) {
        text.append('[');
        words.forEach(this::add);
        text.append(']');
        return this;
    }

    PodKey add(boolean flag) {
        text.append(flag ? '+' : '-');
        return this;
    }

    /** The length keeps a word from running into the next. */
    PodKey add(String word) {
        text.append(word.length()).append(':').append(word);
        return this;
    }

    private void addFields(Value mapping, Set<String> unread) {
        text.append('{');
        for (Value field : mapping.entries()) {
            if (!unread.contains(field.key())) {
                add(field.key()).add(field);
            }
        }
        text.append('}');
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
