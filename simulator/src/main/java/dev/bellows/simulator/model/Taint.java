package dev.bellows.simulator.model;

import dev.bellows.simulator.Internal;
import java.util.List;

/** A mark on a node that keeps pods off it unless they tolerate it. */
public record Taint(String key, String value, Effect effect) {
    /** The key of the taint on a node that the autoscaler is deleting. */
    public static final String TO_BE_DELETED = "ToBeDeletedByClusterAutoscaler";

    /** The key of the soft taint on an unneeded node; its value is the Unix time since which the node has been so. */
    public static final String DELETION_CANDIDATE = "DeletionCandidateOfClusterAutoscaler";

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

    /** Whether the autoscaler, without any flag, takes it to mean that the node is still starting. */
    public boolean isStartup() {
        return key.startsWith("startup-taint.cluster-autoscaler.kubernetes.io/")
                || key.startsWith("ignore-taint.cluster-autoscaler.kubernetes.io/");
    }

    /** Whether any of these tolerates it. */
    @Internal
    public boolean isToleratedBy(List<Toleration> tolerations) {
        for (int i = 0; i < tolerations.size(); i++) {
            if (tolerations.get(i).tolerates(this)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public String toString() {
        return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
    }
}
