package dev.bellows.scenarios.format;

import dev.bellows.scenarios.document.Suggestions;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads {@code spec.autoscaler}: the real flags, by their real names. */
public final class FlagsReader {
    private final Value mapping;
    private final Map<String, Value> byName = new LinkedHashMap<>();

    FlagsReader(Value mapping) {
        this.mapping = mapping;
        for (Value entry : mapping.entries()) {
            // The autoscaler, too, takes underscores for dashes, and the last of a flag that is given twice.
            byName.put(nameOf(entry.key()), entry);
        }
    }

    /** Whether Bellows looks at a flag's value. That of any other may be a secret, and is never shown or written. */
    public static boolean isRead(String flag) {
        String name = nameOf(flag);
        return Flag.named(name).isPresent()
                || OtherFlags.NOT_MODELLED.containsKey(name)
                || OtherFlags.LOOKED_AT.contains(name);
    }

    /** How a message quotes a flag. */
    public static String shown(String name, String value) {
        return "--" + name + (isRead(name) ? "=" + value : "");
    }

    /** The flag that a key stands for, however it is spelt. */
    public static String nameOf(String key) {
        return key.replaceFirst("^--?", "").replace('_', '-');
    }

    public AutoscalerSettings settings(Warnings warnings) {
        AutoscalerSettings settings = AutoscalerSettings.defaults();
        for (Map.Entry<String, Value> entry : byName.entrySet()) {
            String name = entry.getKey();
            Value value = entry.getValue();
            Optional<Flag<?>> modelled = Flag.named(name);
            String fallback = OtherFlags.NOT_MODELLED.get(name);
            if (modelled.isPresent()) {
                settings = with(settings, modelled.get(), value);
            } else if (fallback != null) {
                warnUnlessDefault(name, value, fallback, warnings);
            } else if (!OtherFlags.WITHOUT_BEARING.contains(name)) {
                throw value.error("the Cluster Autoscaler has no such flag" + hint(name, value));
            }
        }
        for (Flag<Double> threshold :
                List.of(Flag.SCALE_DOWN_UTILIZATION_THRESHOLD, Flag.SCALE_DOWN_GPU_UTILIZATION_THRESHOLD)) {
            if (settings.get(threshold) > 1) {
                warnings.add(
                        FlagWarning.THRESHOLD_ABOVE_ONE,
                        get(threshold.name()).location(),
                        "is above 1, so no node is too full to be removed; it is a share, and half is 0.5");
            }
        }
        return settings;
    }

    /** The flag as the scenario gives it; absent if it does not. */
    public Value get(String name) {
        return byName.getOrDefault(name, mapping.get(name));
    }

    private static AutoscalerSettings with(AutoscalerSettings settings, Flag<?> flag, Value value) {
        if (!value.isPresent()) {
            throw value.error("has no value; give one, or leave the flag out");
        }
        List<String> words = words(value);
        try {
            // A chain of expanders is one value, but a list is the natural way to write it.
            return settings.with(flag, flag.equals(Flag.EXPANDER) ? List.of(String.join(",", words)) : words);
        } catch (IllegalArgumentException e) {
            throw new InputException(value.location(), String.valueOf(e.getMessage()), e);
        }
    }

    private static void warnUnlessDefault(String name, Value value, String fallback, Warnings warnings) {
        if (value.isMapping() || !words(value).stream().allMatch(word -> OtherFlags.isDefault(word, fallback))) {
            String assumed = fallback.isEmpty() ? "not set" : "at its default, " + fallback;
            String advice = name.equals("nodes") ? "; give each of spec.nodeGroups its minSize and maxSize" : "";
            warnings.add(
                    FlagWarning.FLAG_NOT_MODELLED,
                    value.location(),
                    "the flag " + name + " is not modelled; the result is as if it were " + assumed + advice);
        }
    }

    /** The values as a command line would spell them. */
    private static List<String> words(Value value) {
        return value.itemsOrSelf().stream().map(FlagsReader::word).toList();
    }

    private static String word(Value value) {
        if (value.isBoolean()) {
            return Boolean.toString(value.booleanValue());
        }
        // Tools that write JSON turn 200 into 200.0.
        return value.isNumber() ? value.parseNumber(number -> number.replaceFirst("(?<=\\d)\\.0*$", "")) : value.text();
    }

    private static String hint(String name, Value value) {
        if (name.contains("=")) {
            return "; write it as " + name.replaceFirst("=", ": ");
        }
        if (!value.isPresent() && !value.key().startsWith("-")) {
            return "; inside {...}, a value that holds a comma needs quotes, as in {expander: \"priority,price\"}";
        }
        List<String> known = new ArrayList<>(OtherFlags.WITHOUT_BEARING);
        known.addAll(OtherFlags.NOT_MODELLED.keySet());
        Flag.all().forEach(flag -> known.add(flag.name()));
        return Suggestions.hint(name, known);
    }
}
