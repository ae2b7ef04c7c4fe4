package dev.bellows.simulator.decision;

import dev.bellows.simulator.model.Ref;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Who counts as the payer of a pod: its namespace, its workload, or the value of one of its labels. */
public final class CostBy {
    public static final CostBy NAMESPACE = new CostBy("namespace", null);

    /** A payer is named {@code Kind/namespace/name}. */
    public static final CostBy WORKLOAD = new CostBy("workload", null);

    private static final String LABEL = "label:";
    private static final String KEY_PART = "[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?";
    private static final Pattern LABEL_KEY = Pattern.compile("(" + KEY_PART + "/)?" + KEY_PART);

    private final String text;
    private final @Nullable String labelKey;

    private CostBy(String text, @Nullable String labelKey) {
        this.text = text;
        this.labelKey = labelKey;
    }

    /**
     * By the pods' own label of that key.
     *
     * @throws IllegalArgumentException if no label can have the key
     */
    public static CostBy label(String key) {
        if (!LABEL_KEY.matcher(key).matches()) {
            throw new IllegalArgumentException(
                    "expected one label's key, as in label:team or label:app.kubernetes.io/name, got '" + key + "'");
        }
        return new CostBy(LABEL + key, key);
    }

    /**
     * Reads {@code namespace}, {@code workload} or {@code label:KEY}.
     *
     * @throws IllegalArgumentException for anything else
     */
    public static CostBy parse(String text) {
        String word = text.toLowerCase(Locale.ROOT);
        if (word.startsWith(LABEL)) {
            return label(text.substring(LABEL.length()));
        }
        return switch (word) {
            case "namespace" -> NAMESPACE;
            case "workload" -> WORKLOAD;
            default ->
                throw new IllegalArgumentException("expected namespace, workload or label:KEY, got '" + text + "'");
        };
    }

    /** Present if it goes by a label. */
    public Optional<String> labelKey() {
        return Optional.ofNullable(labelKey);
    }

    /** Absent for a pod that lacks the label, or leaves it empty. */
    Optional<String> payerOf(Ref workload, Map<String, String> labels) {
        if (labelKey != null) {
            return Optional.ofNullable(labels.get(labelKey)).filter(value -> !value.isEmpty());
        }
        return Optional.of(equals(NAMESPACE) ? workload.namespace() : workload.toString());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CostBy by && text.equals(by.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** As {@link #parse} reads it. */
    @Override
    public String toString() {
        return text;
    }
}
