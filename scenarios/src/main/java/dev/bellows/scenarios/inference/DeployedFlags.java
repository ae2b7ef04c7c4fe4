package dev.bellows.scenarios.inference;

import dev.bellows.expanders.ExpanderChain;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.inference.sources.FoundFlags;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The flags of the autoscaler in the input that bear on a plan. It may be of another version, and the user did not
 * write them for Bellows, so what a Scenario would be refused for is only passed over.
 */
final class DeployedFlags {
    /** They decide nothing themselves, but say where the priorities are and how groups are compared. */
    private static final List<String> CONTEXT = List.of("namespace", "cloud-provider");

    private final Map<String, List<String>> values = new LinkedHashMap<>();

    DeployedFlags(FoundFlags found, ClassLoader plugins, Consumer<String> notes) {
        found.values().forEach((name, given) -> {
            Consumer<String> passOver = reason -> notes.accept(found.location()
                    .prefix("the flag --" + name + "=" + String.join(" ", given) + " is passed over: " + reason));
            if (name.equals(Flag.EXPANDER.name())) {
                addExpanders(
                        given, plugins, words -> notes.accept(found.location().prefix(words)));
                return;
            }
            try {
                if (bears(name, given)) {
                    values.put(name, CONTEXT.contains(name) ? given.subList(given.size() - 1, given.size()) : given);
                }
            } catch (InputException e) {
                passOver.accept(e.problem());
            }
        });
    }

    /** Those that the engine reads. */
    List<String> modelled() {
        return values.keySet().stream()
                .filter(name -> Flag.named(name).isPresent())
                .toList();
    }

    List<String> lines() {
        return values.entrySet().stream()
                .map(flag -> line(flag.getKey(), flag.getValue()))
                .toList();
    }

    private void addExpanders(List<String> given, ClassLoader plugins, Consumer<String> notes) {
        List<String> available = ExpanderChain.available(plugins);
        List<String> chain = new ArrayList<>();
        for (String name : new LinkedHashSet<>(List.of(String.join(",", given).split(",", -1)))) {
            if (available.contains(name)) {
                chain.add(name);
            } else {
                notes.accept(
                        "the expander " + YamlText.scalar(name) + " is passed over: Bellows has none of that name");
            }
        }
        if (!chain.isEmpty()) {
            values.put(Flag.EXPANDER.name(), List.of(String.join(",", chain)));
        }
    }

    /** Asks the Scenario's own reader, which warns of a flag that bears on the result and is not modelled. */
    private static boolean bears(String name, List<String> given) {
        String text = Draft.HEAD + "spec:\n  autoscaler:\n    " + line(name, given) + "\n";
        Warnings warnings = new Warnings();
        new ScenarioSpec(Draft.parse(text)).flags().settings(warnings);
        return Flag.named(name).isPresent()
                || CONTEXT.contains(name)
                || !warnings.messages().isEmpty();
    }

    private static String line(String name, List<String> given) {
        String only = given.size() == 1 ? given.get(0) : "";
        String value = only.matches("true|false|0|[1-9]\\d{0,8}|0\\.\\d{1,9}")
                ? only
                : given.size() == 1 ? YamlText.scalar(only) : YamlText.list(given);
        return YamlText.scalar(name) + ": " + value;
    }
}
