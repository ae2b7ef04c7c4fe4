package dev.bellows.simulator.controllers.karpenter.api;

import java.util.List;
import java.util.OptionalInt;

/**
 * One entry of a NodePool's {@code requirements}.
 *
 * @param minValues how many distinct values of the key a NodeClaim's instance types must show
 */
public record NodeRequirement(String key, Operator operator, List<String> values, OptionalInt minValues) {
    /** Kubernetes' operators, and Karpenter's two inclusive bounds. */
    public enum Operator {
        IN,
        NOT_IN,
        EXISTS,
        DOES_NOT_EXIST,
        GT,
        GTE,
        LT,
        LTE
    }

    public NodeRequirement {
        values = List.copyOf(values);
    }
}
