package dev.bellows.simulator.settings;

/**
 * A cluster-wide range, as in {@code cores-total: 0:320000} or {@code gpu-total: nvidia-tesla-t4:0:16}.
 *
 * @param type the GPU type, or the empty string
 */
public record Limit(String type, long min, long max) {
    public Limit {
        if (min < 0 || max < min) {
            throw new IllegalArgumentException("need 0 <= min <= max, got " + min + ":" + max);
        }
    }
}
