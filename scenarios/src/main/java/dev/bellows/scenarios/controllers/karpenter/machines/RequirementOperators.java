package dev.bellows.scenarios.controllers.karpenter.machines;

import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.controllers.karpenter.api.NodeRequirement.Operator;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The operators of Karpenter's requirements, as its objects spell them. */
public final class RequirementOperators {
    private static final Map<String, Operator> BY_NAME = new TreeMap<>(Map.of(
            "In",
            Operator.IN,
            "NotIn",
            Operator.NOT_IN,
            "Exists",
            Operator.EXISTS,
            "DoesNotExist",
            Operator.DOES_NOT_EXIST,
            "Gt",
            Operator.GT,
            "Gte",
            Operator.GTE,
            "Lt",
            Operator.LT,
            "Lte",
            Operator.LTE));

    private RequirementOperators() {}

    public static Operator read(Value name) {
        return Objects.requireNonNull(BY_NAME.get(name.oneOf(BY_NAME.keySet())));
    }
}
