package dev.bellows.simulator.model;

import java.util.Optional;

/**
 * A pod's consent to a taint.
 *
 * @param key the empty string for every key
 * @param value absent for operator {@code Exists}
 * @param effect absent for every effect
 */
public record Toleration(String key, Optional<String> value, Optional<Taint.Effect> effect) {
    /** Tolerates every taint with this key, or every taint at all for the empty key. */
    public static Toleration exists(String key) {
        return new Toleration(key, Optional.empty(), Optional.empty());
    }

    public boolean tolerates(Taint taint) {
        return (effect.isEmpty() || effect.get() == taint.effect())
                && (key.isEmpty() || key.equals(taint.key()))
                && (value.isEmpty() || value.get().equals(taint.value()));
    }
}
