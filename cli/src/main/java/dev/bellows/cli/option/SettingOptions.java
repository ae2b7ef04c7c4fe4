package dev.bellows.cli.option;

import dev.bellows.cli.io.UsageException;
import dev.bellows.expanders.ExpanderChain;
import dev.bellows.scenarios.Scenario;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments that change a scenario as it is read, or add to what it can name. */
public final class SettingOptions {
    @Option(
            names = "--expander",
            paramLabel = "CHAIN",
            completionCandidates = ExpanderNames.class,
            order = 10,
            description = "Short for --set autoscaler.expander=CHAIN: one or more, separated by commas, of"
                    + " ${COMPLETION-CANDIDATES}, or a plug-in's.")
    @Nullable
    String expander;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            order = 11,
            description = "Change one value of the input; repeatable. KEY is a path under the scenario's spec, or"
                    + " KIND/NAMESPACE/NAME:PATH into any other object.")
    List<String> settings = new ArrayList<>();

    @Option(
            names = "--plugin",
            paramLabel = "JAR",
            order = 14,
            description = "Add a jar's expanders, pricing models and MPA recommenders; repeatable. " + Plugins.VARIABLE
                    + " lists more, as a class path does.")
    public List<Path> plugins = new ArrayList<>();

    /** {@code classes} must stay open for as long as what is loaded is used. */
    public Scenario.Loader applyTo(Scenario.Loader inputs, ClassLoader classes) {
        var loader = inputs.plugins(classes);
        for (Map.Entry<String, String> pair : pairs()) {
            loader = loader.set(pair.getKey(), pair.getValue());
        }
        return loader;
    }

    /** The keys and values of {@code --set}, and then of {@code --expander}. */
    List<Map.Entry<String, String>> pairs() {
        List<Map.Entry<String, String>> pairs = new ArrayList<>();
        settings.forEach(setting -> pairs.add(pair("--set", setting)));
        if (expander != null) {
            pairs.add(Map.entry("autoscaler.expander", expander));
        }
        return pairs;
    }

    /** Splits KEY=VALUE at the first {@code =} outside brackets, since a name within them may hold one. */
    static Map.Entry<String, String> pair(String option, String setting) {
        boolean bracketed = false;
        for (int index = 0; index < setting.length(); index++) {
            char next = setting.charAt(index);
            if (next == '=' && !bracketed && index > 0) {
                return Map.entry(setting.substring(0, index), setting.substring(index + 1));
            }
            bracketed = next == '[' || (bracketed && next != ']');
        }
        throw new UsageException(
                option + " takes KEY=VALUE, such as 'nodeGroups[pool].maxSize=20'; got \"" + setting + "\"");
    }

    /** The built-in expanders, looked up only when help or completion asks. */
    static final class ExpanderNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return ExpanderChain.available(ExpanderNames.class.getClassLoader()).iterator();
        }
    }
}
