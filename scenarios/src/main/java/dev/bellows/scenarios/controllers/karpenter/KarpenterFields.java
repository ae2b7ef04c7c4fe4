package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.Taints;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterLabels;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.settings.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the kinds of field that Karpenter's objects share, as its CRDs take them. */
final class KarpenterFields {
    private static final String NEVER = "Never";
    private static final Pattern DURATION = Pattern.compile("(?:[0-9]++[smh])++");
    private static final Duration DEFAULT_EXPIRY = Duration.ofDays(30);

    private KarpenterFields() {}

    /** Only {@code v1} has been served since Karpenter 1.1. */
    static void checkVersion(Document object) {
        String version = object.apiVersion().substring(object.group().length() + 1);
        boolean provisioner = object.kind().equals("Provisioner");
        if (provisioner || !version.equals("v1")) {
            throw object.root()
                    .get("apiVersion")
                    .error(object.apiVersion() + " " + object.kind()
                            + " is not read: Bellows follows Karpenter 1.13, which serves only karpenter.sh/v1. "
                            + (provisioner ? "Write it as a NodePool of that version" : "Convert it to that version")
                            + ", as Karpenter's migration guide describes");
        }
    }

    /** Text, which the API server does not make of a number or a boolean. {@code --set} has no need of quotes. */
    static String string(Value value) {
        if ((value.isNumber() || value.isBoolean()) && !value.isFromOption()) {
            throw value.error("must be text; write it in quotes, as \"" + value.text() + "\"");
        }
        return value.text();
    }

    static Duration duration(Value value) {
        return duration(value, "");
    }

    /** Empty for {@code Never}. */
    static Optional<Duration> durationOrNever(Value value) {
        return value.text().equals(NEVER) ? Optional.empty() : Optional.of(duration(value, ", or " + NEVER));
    }

    /** Of a NodeClaim's spec, or of the template for one. */
    static Optional<Duration> expireAfter(Value spec) {
        return spec.get("expireAfter").isPresent()
                ? durationOrNever(spec.get("expireAfter"))
                : Optional.of(DEFAULT_EXPIRY);
    }

    static List<Taint> taints(Value list) {
        return list.items().stream().map(Taints::read).toList();
    }

    static boolean doesNotDisrupt(Value metadata) {
        return metadata.peek("annotations", KarpenterLabels.DO_NOT_DISRUPT)
                .filter(value -> value.text().equals("true"))
                .isPresent();
    }

    static Optional<NodePool.Hash> hash(Document object) {
        String value = object.annotation("karpenter.sh/nodepool-hash");
        String version = object.annotation("karpenter.sh/nodepool-hash-version");
        return value.isEmpty() || version.isEmpty() ? Optional.empty() : Optional.of(new NodePool.Hash(value, version));
    }

    /** The object's condition of that type, if its status is that one. */
    static Optional<Value> condition(Document object, String type, boolean status) {
        return object.root().at("status", "conditions").items().stream()
                .filter(condition -> condition.get("type").textOr("").equals(type)
                        && condition.get("status").textOr("").equalsIgnoreCase(Boolean.toString(status)))
                .findFirst();
    }

    private static Duration duration(Value value, String alternative) {
        if (!DURATION.matcher(value.text()).matches()) {
            throw value.expected("whole hours, minutes and seconds, such as 30s, 1h30m or 720h" + alternative);
        }
        return value.parse(Durations::parse);
    }
}
