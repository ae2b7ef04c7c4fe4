package dev.bellows.simulator.model;

/** A mark on a node that keeps pods off it unless they tolerate it. */
public record Taint(String key, String value, Effect effect) {
    /** What the taint does to a pod that does not tolerate it. */
    public enum Effect {
        NO_SCHEDULE("NoSchedule"),
        PREFER_NO_SCHEDULE("PreferNoSchedule"),
        NO_EXECUTE("NoExecute");

        private final String text;

        Effect(String text) {
            this.text = text;
        }

        /** Kubernetes' spelling. */
        @Override
        public String toString() {
            return text;
        }
    }

    /** Whether the taint forbids scheduling, as opposed to discouraging it. */
    public boolean isHard() {
        return effect != Effect.PREFER_NO_SCHEDULE;
    }

    @Override
    public String toString() {
        return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
    }
}
