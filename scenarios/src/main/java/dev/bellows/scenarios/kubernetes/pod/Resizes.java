package dev.bellows.scenarios.kubernetes.pod;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.Amounts;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import java.util.Map;

/** While a pod is being resized in place, the scheduler counts the larger of what it asks for and what it holds. */
final class Resizes {
    private Resizes() {}

    static void apply(Amounts amounts, Value status, PodSpec spec) {
        apply(amounts, status, "containerStatuses", spec.getContainers());
        apply(amounts, status, "initContainerStatuses", spec.getInitContainers());
    }

    private static void apply(Amounts amounts, Value status, String field, List<Container> containers) {
        for (Value reported : status.get(field).items()) {
            Map<String, Quantity> held = amounts.ofPod(reported.at("resources", "requests"));
            amounts.ofPod(reported.get("allocatedResources"))
                    .forEach((name, amount) -> held.merge(name, amount, Resizes::larger));
            for (Container container : containers) {
                if (container.getName().equals(reported.get("name").textOr(""))) {
                    hold(container.getResources().getRequests(), held, status);
                }
            }
        }
    }

    private static void hold(Map<String, Quantity> requests, Map<String, Quantity> held, Value status) {
        if (held.isEmpty() || held.equals(requests)) {
            return;
        }
        boolean infeasible = status.get("conditions").items().stream()
                .anyMatch(condition -> condition.get("type").textOr("").equals("PodResizePending")
                        && condition.get("reason").textOr("").equals("Infeasible"));
        held.forEach(
                (name, amount) -> requests.merge(name, amount, infeasible ? (asked, has) -> has : Resizes::larger));
    }

    private static Quantity larger(Quantity one, Quantity other) {
        return Requests.exact(one).compareTo(Requests.exact(other)) >= 0 ? one : other;
    }
}
