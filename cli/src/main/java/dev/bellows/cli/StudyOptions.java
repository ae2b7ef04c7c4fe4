package dev.bellows.cli;

import dev.bellows.cli.render.Words;
import dev.bellows.scenarios.study.Study;
import dev.bellows.simulator.settings.Durations;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of the commands that run a scenario through time and over seeds. */
final class StudyOptions {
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

    /** As keys and values for {@code --set}. */
    Map<String, String> settings() {
        return duration == null ? Map.of() : Map.of("duration", Durations.format(duration));
    }

    /** A study of so many runs, which draws its progress on the bar. */
    Study study(int runs, ProgressBar bar) {
        if (runs < 1 || runs > Study.MOST_RUNS) {
            throw new UsageException(
                    "--runs takes a number from 1 to " + Words.number(Study.MOST_RUNS) + "; got " + runs);
        }
        if (threads != null && threads < 1) {
            throw new UsageException("--threads takes a number from 1 up; got " + threads);
        }
        Study study = Study.ofRuns(runs).withProgress(new Forecast(bar));
        return threads == null ? study : study.withThreads(threads);
    }

    /** Reads a duration as a scenario has it. */
    static final class Span implements ITypeConverter<Duration> {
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
