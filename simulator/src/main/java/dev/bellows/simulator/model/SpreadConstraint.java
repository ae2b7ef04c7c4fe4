package dev.bellows.simulator.model;

/**
 * A topology spread constraint.
 *
 * @param selector with {@code matchLabelKeys} already merged in
 * @param required {@code DoNotSchedule}, as opposed to {@code ScheduleAnyway}, which the autoscaler ignores
 * @param honorsAffinity {@code nodeAffinityPolicy: Honor}, Kubernetes' default
 * @param honorsTaints {@code nodeTaintsPolicy: Honor}
 */
public record SpreadConstraint(
        String topologyKey,
        int maxSkew,
        LabelSelector selector,
        boolean required,
        int minDomains,
        boolean honorsAffinity,
        boolean honorsTaints) {
    public SpreadConstraint {
        if (maxSkew < 1 || minDomains < 1) {
            throw new IllegalArgumentException(
                    "maxSkew and minDomains must be at least 1, got " + maxSkew + " and " + minDomains);
        }
    }

    /** A {@code DoNotSchedule} constraint with Kubernetes' defaults. */
    public static SpreadConstraint required(String topologyKey, int maxSkew, LabelSelector selector) {
        return new SpreadConstraint(topologyKey, maxSkew, selector, true, 1, true, false);
    }
}
