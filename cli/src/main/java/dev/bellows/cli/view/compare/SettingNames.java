package dev.bellows.cli.view.compare;

import dev.bellows.scenarios.study.Comparison;
import dev.bellows.scenarios.study.Comparison.Row;
import dev.bellows.scenarios.study.League;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** What tables and sentences call a comparison's settings. Long values get {@link ShortValues short forms}. */
final class SettingNames {
    /** A value as it was given, and what stands for it. */
    record Alias(String shown, String key, String value, boolean numbered) {}

    private final Map<String, ShortValues> byKey = new LinkedHashMap<>();

    SettingNames(Comparison comparison) {
        this(comparison.rows().stream()
                .sorted(Comparator.comparingInt(Row::given))
                .map(row -> row.setting().values())
                .toList());
    }

    SettingNames(League league) {
        this(league.rows().stream()
                .sorted(Comparator.comparingInt(League.Row::given))
                .map(League.Row::values)
                .toList());
    }

    private SettingNames(List<Map<String, String>> settings) {
        Map<String, Set<String>> values = new LinkedHashMap<>();
        settings.forEach(setting -> setting.forEach((key, value) ->
                values.computeIfAbsent(key, ignored -> new LinkedHashSet<>()).add(value)));
        values.forEach((key, own) -> byKey.put(key, ShortValues.of(List.copyOf(own))));
    }

    /** The setting's value of one key; empty if it has none. */
    private String value(Map<String, String> setting, String key) {
        return shortValues(key).forms().getOrDefault(setting.getOrDefault(key, ""), "");
    }

    /** In the order of the keys. */
    List<String> values(Row row) {
        return values(row.setting().values());
    }

    private List<String> values(Map<String, String> setting) {
        return setting.keySet().stream().map(key -> value(setting, key)).toList();
    }

    /** As {@link #values(Row)}, with a blank value in quotes. */
    List<String> cells(Map<String, String> setting) {
        return values(setting).stream()
                .map(value -> value.isBlank() ? "\"" + value + "\"" : value)
                .toList();
    }

    /** Each value that is not shown as it was given. */
    List<Alias> aliases() {
        List<Alias> aliases = new ArrayList<>();
        byKey.forEach((key, shortValues) -> shortValues.forms().forEach((value, shown) -> {
            if (!shown.equals(value)) {
                aliases.add(new Alias(shown, key, value, !shortValues.fields()));
            }
        }));
        return aliases;
    }

    /** With its keys. Flags need no prefix to be recognised, and the fields of a mapping have names of their own. */
    String full(Row row) {
        return full(row.setting().values());
    }

    String full(Map<String, String> setting) {
        return setting.keySet().stream()
                .map(key -> (shortValues(key).fields() ? "" : key.replaceFirst("^autoscaler\\.", "") + "=")
                        + value(setting, key))
                .collect(Collectors.joining(" and "));
    }

    /** By its values alone, as the sentence has just given the keys. */
    String rival(Row row) {
        return rival(row.given(), row.rank(), row.setting().values());
    }

    String rival(League.Row row) {
        return rival(row.given(), row.rank(), row.values());
    }

    private String rival(int given, int rank, Map<String, String> setting) {
        return (given == 0 ? "the baseline" : "rank " + rank) + " (" + String.join(" and ", values(setting)) + ")";
    }

    private ShortValues shortValues(String key) {
        return Objects.requireNonNull(byKey.get(key));
    }
}
