package dev.bellows.scenarios.inference.sources;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.KnownFields;
import dev.bellows.simulator.model.Taint;
import java.util.List;
import java.util.stream.Stream;

/** Reads taints as the clouds spell them. */
final class TaintText {
    private static final List<String> API_EFFECTS =
            Stream.of(Taint.Effect.values()).map(Taint.Effect::name).toList();

    private TaintText() {}

    /** {@code key=value:Effect} or {@code key:Effect}, as the kubelet and AKS take it. */
    static Taint parse(String text) {
        String[] parts = text.split("=|(?=:)", 2);
        return of(parts[0], parts.length == 2 ? parts[1] : "");
    }

    /** A taint from its key and {@code value:Effect}. */
    static Taint of(String key, String valueAndEffect) {
        String[] parts = valueAndEffect.split(":", 2);
        return Stream.of(Taint.Effect.values())
                .filter(effect -> parts.length == 2 && effect.toString().equals(parts[1]))
                .map(effect -> new Taint(key, parts[0], effect))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "expected a value, a colon and NoSchedule, PreferNoSchedule or NoExecute"));
    }

    /** A mapping as on a Node, from a program that takes or writes its keys in any case. */
    static Taint inAnyCase(Value taint) {
        return Peek.anyCase(taint, "effect")
                .parse(effect -> of(
                        KnownFields.requiredText(Peek.anyCase(taint, "key")),
                        Peek.anyCase(taint, "value").textOr("") + ":" + effect));
    }

    /** A mapping with an effect such as {@code NO_SCHEDULE}, as in the APIs of EKS and GKE. */
    static Taint ofApi(Value taint) {
        return new Taint(
                KnownFields.requiredText(taint.get("key")),
                taint.get("value").textOr(""),
                Taint.Effect.valueOf(taint.get("effect").oneOf(API_EFFECTS)));
    }
}
