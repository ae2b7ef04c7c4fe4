package dev.bellows.scenarios.controllers.resourcequota;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.controllers.resourcequota.ResourceQuota;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Requirement;
import dev.bellows.simulator.model.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Checks a ResourceQuota's spec as the API server does, and keeps what is about pods. */
final class ResourceQuotaReader {
    private static final List<String> OF_PODS = List.of(
            "pods",
            ResourceQuota.POD_OBJECTS,
            "cpu",
            "memory",
            "ephemeral-storage",
            "requests.cpu",
            "requests.memory",
            "requests.ephemeral-storage",
            "limits.cpu",
            "limits.memory",
            "limits.ephemeral-storage");
    private static final List<String> OF_OTHER_OBJECTS = List.of(
            "configmaps",
            "persistentvolumeclaims",
            "replicationcontrollers",
            "requests.storage",
            "resourcequotas",
            "secrets",
            "services",
            "services.loadbalancers",
            "services.nodeports",
            "storage");
    private static final String VOLUME_CLASS = "VolumeAttributesClass";
    private static final List<String> SCOPES = List.of(
            ResourceQuota.TERMINATING,
            ResourceQuota.NOT_TERMINATING,
            ResourceQuota.BEST_EFFORT,
            ResourceQuota.NOT_BEST_EFFORT,
            ResourceQuota.PRIORITY_CLASS,
            ResourceQuota.CROSS_NAMESPACE,
            VOLUME_CLASS);
    private static final List<String> OPERATORS = List.of("In", "NotIn", "Exists", "DoesNotExist");

    private ResourceQuotaReader() {}

    static ResourceQuota read(Ref ref, Value spec) {
        spec.allowOnly(List.of("hard", "scopes", "scopeSelector"));
        List<Requirement> scopes = new ArrayList<>();
        for (Value scope : spec.get("scopes").items()) {
            scopes.add(new Requirement(scope.oneOf(SCOPES), Requirement.Operator.EXISTS, List.of()));
        }
        checkCompatible(scopes, spec.get("scopes"));
        Value selector = spec.get("scopeSelector").allowOnly(List.of("matchExpressions"));
        List<Requirement> selected = selector.get("matchExpressions").items().stream()
                .map(ResourceQuotaReader::requirement)
                .toList();
        checkCompatible(selected, selector);
        scopes.addAll(selected);
        boolean bestEffort = has(scopes, ResourceQuota.BEST_EFFORT);
        Map<String, Long> hard = new TreeMap<>();
        for (Value entry : spec.get("hard").entries()) {
            String resource = ResourceQuota.resourceOf(entry.key());
            // Go reads a null quantity, which is what an unset Helm value leaves, as zero.
            long amount = entry.isPresent() ? entry.parseNumber(text -> Quantities.parse(resource, text)) : 0;
            if (isOfPods(entry)) {
                if (bestEffort && !entry.key().contains("/") && !resource.equals(Resources.PODS)) {
                    throw entry.error("a quota of the scope BestEffort can only count pods");
                }
                hard.put(entry.key(), amount);
            }
        }
        return new ResourceQuota(ref, Resources.of(hard), new LabelSelector(scopes));
    }

    /** An extended resource counts only with {@code requests.} before it. Other names with a slash count objects. */
    private static boolean isOfPods(Value entry) {
        String name = entry.key();
        if (OF_PODS.contains(name) || name.startsWith("hugepages-") || name.startsWith("requests.hugepages-")) {
            return true;
        }
        if (!name.contains("/") && !OF_OTHER_OBJECTS.contains(name)) {
            throw entry.error("unknown resource" + Suggestions.hint(name, OF_PODS));
        }
        return name.startsWith(ResourceQuota.REQUESTS) && name.contains("/") && !name.contains("kubernetes.io/");
    }

    private static Requirement requirement(Value expression) {
        expression.allowOnly(List.of("scopeName", "operator", "values"));
        String scope = expression.get("scopeName").oneOf(SCOPES);
        Value stated = expression.get("operator");
        Requirement.Operator operator = switch (stated.oneOf(OPERATORS)) {
            case "In" -> Requirement.Operator.IN;
            case "NotIn" -> Requirement.Operator.NOT_IN;
            case "Exists" -> Requirement.Operator.EXISTS;
            default -> Requirement.Operator.DOES_NOT_EXIST;
        };
        if (operator != Requirement.Operator.EXISTS
                && !scope.equals(ResourceQuota.PRIORITY_CLASS)
                && !scope.equals(VOLUME_CLASS)) {
            throw stated.expected("Exists for the scope " + scope);
        }
        Value values = expression.get("values");
        boolean needsValues = operator == Requirement.Operator.IN || operator == Requirement.Operator.NOT_IN;
        if (needsValues == values.items().isEmpty()) {
            throw values.error((needsValues ? "is required with " : "must be left out with ") + stated.text());
        }
        // That scope is one of claims, and takes in no pod whatever its operator.
        return new Requirement(
                scope, scope.equals(VOLUME_CLASS) ? Requirement.Operator.EXISTS : operator, values.textList());
    }

    private static void checkCompatible(List<Requirement> scopes, Value field) {
        for (String scope : List.of(ResourceQuota.TERMINATING, ResourceQuota.BEST_EFFORT)) {
            if (has(scopes, scope) && has(scopes, "Not" + scope)) {
                throw field.error("has both " + scope + " and Not" + scope);
            }
        }
    }

    private static boolean has(List<Requirement> scopes, String scope) {
        return scopes.stream().anyMatch(one -> one.key().equals(scope));
    }
}
