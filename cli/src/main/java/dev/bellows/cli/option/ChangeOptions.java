package dev.bellows.cli.option;

import dev.bellows.scenarios.ChangedScenario;
import dev.bellows.scenarios.ProposedChange;
import dev.bellows.scenarios.Scenario;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The arguments of {@code diff} that say what the change is. */
public final class ChangeOptions {
    private static final String STANDARD_INPUT = "standard input";

    /** The keys of {@code --set} that say how to run, and so hold for both sides. */
    private static final Set<String> FOR_BOTH_SIDES = Set.of("duration", "seed", "startTime", "afresh", "keepNodes");

    @Option(
            names = "--before",
            paramLabel = "PATH",
            order = -2,
            description = "The manifests as they were; repeatable. What they hold and --after lacks is deleted.")
    List<Path> before = new ArrayList<>();

    @Option(
            names = "--after",
            paramLabel = "PATH",
            order = -1,
            description = "The manifests to apply: a file, a folder, or - for standard input; repeatable.")
    List<Path> after = new ArrayList<>();

    public List<Path> paths() {
        return Stream.concat(before.stream(), after.stream()).toList();
    }

    /** Reads both sides. {@code --set} and {@code --expander} are part of the change. */
    public ChangedScenario load(ScenarioOptions input, StudyOptions time, InputStream in, ClassLoader classes) {
        InputOptions.check(
                Stream.concat(input.files.paths.stream(), paths().stream()).toList());
        Scenario.Loader loader = time.configure(input.files.loader(in)).plugins(classes);
        ProposedChange change = ProposedChange.create();
        for (Path path : before) {
            change = InputOptions.isStandardInput(path) ? change.before(STANDARD_INPUT, in) : change.before(path);
        }
        for (Path path : after) {
            change = InputOptions.isStandardInput(path) ? change.after(STANDARD_INPUT, in) : change.after(path);
        }
        for (Map.Entry<String, String> pair : input.settings.pairs()) {
            if (FOR_BOTH_SIDES.contains(pair.getKey().strip().replaceFirst("^spec\\.", ""))) {
                loader.set(pair.getKey(), pair.getValue());
            } else {
                change.set(pair.getKey(), pair.getValue());
            }
        }
        time.settings().forEach(loader::set);
        return (input.seed == null ? loader : loader.seed(input.seed)).loadChange(change);
    }

    /** Whether any option gives a change. A manifest that is named as a PATH is on both sides. */
    public boolean isGiven(ScenarioOptions input) {
        return !paths().isEmpty() || !input.settings.pairs().isEmpty();
    }
}
