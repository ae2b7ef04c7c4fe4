package dev.bellows.scenarios.kubernetes;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.FieldReaders;
import dev.bellows.scenarios.kubernetes.field.ObjectIdentity;
import dev.bellows.scenarios.kubernetes.field.PodShares;
import dev.bellows.scenarios.kubernetes.field.Selectors;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.DisruptionBudget.Amount;
import dev.bellows.simulator.model.LabelSelector;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetSpec;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetStatus;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Reads a PodDisruptionBudget. */
final class BudgetReader {
    private BudgetReader() {}

    static DisruptionBudget read(
            FieldReaders fields, ObjectIdentity id, Value root, @Nullable DisruptionBudget earlier) {
        Value spec = fields.known().check(root.get("spec"), PodDisruptionBudgetSpec.class);
        LabelSelector selector = Selectors.of(fields.selectors().labels(spec.get("selector")));
        if (selector.equals(LabelSelector.EVERYTHING)
                && root.get("apiVersion").textOr("").equals("policy/v1beta1")) {
            selector = LabelSelector.NOTHING;
        }
        Optional<Amount> min = spec.get("minAvailable").optional(PodShares::read);
        Optional<Amount> max = spec.get("maxUnavailable").optional(PodShares::read);
        if (min.isPresent() && max.isPresent()) {
            throw spec.get("maxUnavailable").error("cannot be set together with minAvailable");
        }
        OptionalInt allowed = allowed(fields.known().check(root.get("status"), PodDisruptionBudgetStatus.class));
        if (earlier != null) {
            boolean sameSpec = earlier.selector().equals(selector)
                    && earlier.minAvailable().equals(min)
                    && earlier.maxUnavailable().equals(max);
            if (sameSpec && allowed.isEmpty()) {
                // Applying a manifest leaves the status as it is.
                allowed = earlier.disruptionsAllowed();
            } else if (!sameSpec && allowed.equals(earlier.disruptionsAllowed())) {
                // An edited copy of a dumped budget still carries the status of the spec that it had.
                allowed = OptionalInt.empty();
            }
        }
        return new DisruptionBudget(
                id.namespace(),
                id.name(),
                selector,
                min,
                max,
                allowed,
                spec.get("unhealthyPodEvictionPolicy").textOr("").equals("AlwaysAllow"));
    }

    private static OptionalInt allowed(Value status) {
        Value allowed = status.get("disruptionsAllowed");
        if (!allowed.isPresent()) {
            return OptionalInt.empty();
        }
        // `kubectl create --dry-run` prints a status of zeros that no controller has worked out.
        boolean placeholder = !status.get("observedGeneration").isPresent()
                && status.get("expectedPods").textOr("").equals("0")
                && allowed.intValue(0) == 0;
        return placeholder ? OptionalInt.empty() : OptionalInt.of(allowed.intValue(0));
    }
}
