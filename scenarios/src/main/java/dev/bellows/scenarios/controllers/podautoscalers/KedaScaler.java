package dev.bellows.scenarios.controllers.podautoscalers;

import dev.bellows.scenarios.document.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One row of {@code keda-scalers.txt}: how a type of trigger names its metric, and where it keeps its two numbers.
 *
 * @param names the patterns of its metric's name, of which the first holds whose keys are all there
 */
record KedaScaler(List<String> names, Setting target, Setting activation) {
    private static final Pattern KEY = Pattern.compile("\\{(\\w+)}");
    private static final String OTHER = "*";
    private static final Map<String, KedaScaler> BY_TYPE = load();

    /** A number in a trigger's metadata, under the first of these keys that is there. */
    record Setting(List<String> keys, OptionalDouble fallback) {
        private static Setting parse(String column) {
            String[] parts = column.split("=", -1);
            return new Setting(
                    List.of(parts[0].split(",", -1)),
                    parts.length > 1 ? OptionalDouble.of(Double.parseDouble(parts[1])) : OptionalDouble.empty());
        }

        Optional<Value> find(Value metadata) {
            return keys.stream()
                    .map(metadata::get)
                    .filter(value -> !value.textOr("").isBlank())
                    .findFirst();
        }

        boolean isFromEnvironment(Value metadata) {
            return find(metadata).isEmpty()
                    && keys.stream()
                            .anyMatch(key -> metadata.get(key + "FromEnv").isPresent());
        }
    }

    static boolean isKnown(String type) {
        return BY_TYPE.containsKey(type);
    }

    /** A type without a row gets the keys that are most usual. */
    static KedaScaler of(String type) {
        return Objects.requireNonNull(BY_TYPE.getOrDefault(type, BY_TYPE.get(OTHER)));
    }

    /** The metric's name without the trigger's index. It ends in a star where the metadata tell only how it starts. */
    String metricName(Value metadata) {
        for (String pattern : names) {
            if (KEY.matcher(pattern)
                    .results()
                    .noneMatch(key -> metadata.get(key.group(1)).textOr("").isEmpty())) {
                return KEY.matcher(pattern)
                        .replaceAll(key -> Matcher.quoteReplacement(part(metadata.get(key.group(1)))))
                        .replaceAll("[/.:%()]", "-");
            }
        }
        return names.get(0).substring(0, names.get(0).indexOf('{')) + OTHER;
    }

    /** Of an address, only the queue's name at its end is used. */
    private static String part(Value value) {
        String text = value.text();
        return value.key().endsWith("URL") ? text.replaceFirst("[?#].*", "").replaceFirst(".*/", "") : text;
    }

    private static Map<String, KedaScaler> load() {
        try (InputStream in = Objects.requireNonNull(KedaScaler.class.getResourceAsStream("keda-scalers.txt"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.split(" +", -1))
                    .collect(Collectors.toUnmodifiableMap(
                            row -> row[0],
                            row -> new KedaScaler(
                                    List.of(row[1].split(",", -1)), Setting.parse(row[2]), Setting.parse(row[3]))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
