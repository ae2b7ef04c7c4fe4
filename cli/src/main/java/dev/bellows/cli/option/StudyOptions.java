package dev.bellows.cli.option;

import dev.bellows.cli.controllers.ControllerViews;
import dev.bellows.cli.io.ProgressBar;
import dev.bellows.cli.io.ProgressEstimate;
import dev.bellows.cli.io.UsageException;
import dev.bellows.cli.view.controller.ControllerOptions;
import dev.bellows.cli.view.controller.ControllerView;
import dev.bellows.cli.view.text.Words;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.study.Setting;
import dev.bellows.scenarios.study.Study;
import dev.bellows.simulator.settings.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The options of the commands that run a scenario through time and over seeds. */
public final class StudyOptions {
    @Option(
            names = "--duration",
            paramLabel = "TIME",
            converter = Span.class,
            order = 3,
            description = "Short for --set duration=TIME, such as 90m, 24h or 7d.")
    @Nullable
    Duration duration;

    @Option(
            names = "--threads",
            paramLabel = "N",
            order = 15,
            description = "Make at most N runs at a time. The default is one per core; no result depends on it.")
    @Nullable
    Integer threads;

    private final List<ControllerOptions> controllerOptions = ControllerViews.collect(ControllerView::newOptions);

    /** Picocli calls this as it reads the annotations, so the controllers' options become part of this mixin. */
    @Spec
    void addControllerOptions(CommandSpec mixin) {
        controllerOptions.forEach(
                options -> mixin.addMixin(options.getClass().getName(), CommandSpec.forAnnotatedObject(options)));
    }

    /** The loader of a scenario that runs alone, with the controllers' options. */
    public Scenario.Loader configure(Scenario.Loader loader) {
        controllerOptions.forEach(options -> options.configure(loader));
        return loader;
    }

    /** The loader of one setting of a comparison. Follow it with {@link #unused}. */
    public Scenario.Loader configureSetting(Scenario.Loader loader) {
        controllerOptions.forEach(options -> options.configureSetting(loader));
        return loader;
    }

    /** The fault of each controller's option that applies to none of the settings. */
    public List<InputException> unused(List<Setting> settings) {
        return controllerOptions.stream()
                .flatMap(options -> options.unused(settings).stream())
                .toList();
    }

    /** As keys and values for {@code --set}. */
    public Map<String, String> settings() {
        return duration == null ? Map.of() : Map.of("duration", Durations.format(duration));
    }

    /** A study of so many runs, which draws its progress on the bar. */
    public Study study(int runs, ProgressBar bar) {
        if (runs < 1 || runs > Study.MOST_RUNS) {
            throw new UsageException(
                    "--runs takes a number from 1 to " + Words.number(Study.MOST_RUNS) + "; got " + runs);
        }
        if (threads != null && threads < 1) {
            throw new UsageException("--threads takes a number from 1 up; got " + threads);
        }
        Study study = Study.ofRuns(runs).withProgress(new ProgressEstimate(bar));
        return threads == null ? study : study.withThreads(threads);
    }

    /** How many things may be done at a time. {@link #study} refuses a number below 1. */
    public int threads() {
        return threads == null ? Runtime.getRuntime().availableProcessors() : threads;
    }

    /** Reads a duration as a scenario has it. */
    public static final class Span implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            try {
                return Durations.parse(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }
}
