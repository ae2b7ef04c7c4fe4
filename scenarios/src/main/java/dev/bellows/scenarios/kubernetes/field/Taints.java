package dev.bellows.scenarios.kubernetes.field;

import dev.bellows.scenarios.document.Value;
import dev.bellows.simulator.model.Taint;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Reads taints and their effects. */
public final class Taints {
    private static final Map<String, Taint.Effect> BY_NAME =
            Arrays.stream(Taint.Effect.values()).collect(Collectors.toMap(Taint.Effect::toString, effect -> effect));
    private static final List<String> EFFECTS =
            BY_NAME.keySet().stream().sorted().toList();

    private Taints() {}

    public static Taint read(KnownFields known, Value taint) {
        known.check(taint, io.fabric8.kubernetes.api.model.Taint.class);
        return read(taint);
    }

    /** A taint outside a Kubernetes object, whose other fields are not checked. */
    public static Taint read(Value taint) {
        return new Taint(
                KnownFields.requiredText(taint.get("key")),
                taint.get("value").textOr(""),
                effect(taint.get("effect").oneOf(EFFECTS)));
    }

    /** A toleration's effect, or the empty text for every effect. */
    public static String optionalEffect(Value effect) {
        return KnownFields.choice(effect, EFFECTS, "");
    }

    /** The effect of a name that has been checked. */
    public static Taint.Effect effect(String name) {
        return Objects.requireNonNull(BY_NAME.get(name));
    }
}
