package dev.bellows.cli.command;

import dev.bellows.cli.option.ScenarioOptions;
import dev.bellows.cli.option.StudyOptions;
import dev.bellows.cli.view.compare.ShownCommand;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.scenarios.study.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads the input once for each setting of a comparison, several at a time, and says which setting a fault is due to. */
record SettingsLoader(
        ScenarioOptions input, StudyOptions time, Supplier<Scenario.Loader> loaders, ClassLoader plugins) {

    /**
     * The settings, in the given order. Of several faults, the earliest setting's is thrown.
     *
     * @param reading is told the number of the setting that is being read, from 1
     */
    List<Setting> settings(List<Map<String, String>> combinations, IntConsumer reading) {
        List<Setting> settings = new ArrayList<>();
        while (settings.size() < combinations.size()) {
            reading.accept(settings.size() + 1);
            List<Map<String, String>> batch = combinations.stream()
                    .skip(settings.size())
                    .limit(time.threads())
                    .toList();
            // Made on one thread, as the loaders share what was kept of a pipe.
            List<Scenario.Loader> own = batch.stream().map(values -> loader()).toList();
            List<Supplier<Scenario>> outcomes = IntStream.range(0, batch.size())
                    .parallel()
                    .mapToObj(at -> tryLoad(own.get(at), batch.get(at)))
                    .toList();
            for (int at = 0; at < batch.size(); at++) {
                settings.add(setting(batch.get(at), outcomes.get(at), settings.isEmpty()));
            }
        }
        return settings;
    }

    /** The input without any {@code --vary}. */
    Scenario unvaried() {
        return load(loader(), Map.of());
    }

    private Scenario.Loader loader() {
        return time.configureSetting(loaders.get());
    }

    private Scenario load(Scenario.Loader loader, Map<String, String> values) {
        Map<String, String> all = new LinkedHashMap<>(time.settings());
        all.putAll(values);
        return input.load(loader, plugins, all);
    }

    /** A failure waits until it is asked for: the pool would wrap it, and leave to chance which comes first. */
    private Supplier<Scenario> tryLoad(Scenario.Loader loader, Map<String, String> values) {
        try {
            Scenario scenario = load(loader, values);
            return () -> scenario;
        } catch (RuntimeException e) {
            return () -> {
                throw e;
            };
        }
    }

    private Setting setting(Map<String, String> values, Supplier<Scenario> outcome, boolean first) {
        Map<String, String> shown = new LinkedHashMap<>(values);
        shown.replaceAll((key, value) -> ShownCommand.withoutUrlCredentials(value));
        try {
            return new Setting(shown, outcome.get());
        } catch (InputException e) {
            throw first && failsUnvaried(e) ? e : blame(values, e);
        }
    }

    /** Whether the fault is in the input itself, so that no setting is to blame. */
    private boolean failsUnvaried(InputException failure) {
        try {
            unvaried();
            return false;
        } catch (InputException e) {
            return e.location().equals(failure.location()) && e.problem().equals(failure.problem());
        }
    }

    private static InputException blame(Map<String, String> values, InputException e) {
        List<String> pairs = values.entrySet().stream()
                .map(value -> value.getKey() + "=" + value.getValue())
                .toList();
        for (String pair : pairs) {
            // The loader knows every change as a --set.
            if (e.file().equals("--set " + pair)) {
                return new InputException(
                        new Location("--vary " + pair, e.line(), e.object(), e.field()), e.problem(), e);
            }
        }
        return new InputException(e.location(), e.problem() + "\nThe setting was " + String.join(" ", pairs), e);
    }
}
