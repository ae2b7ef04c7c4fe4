package dev.bellows.cli.bench;

import dev.bellows.scenarios.ProposedChange;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.Search;
import dev.bellows.scenarios.study.Setting;
import dev.bellows.scenarios.study.Study;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** For {@code cli/bench/commands}: prints the seconds of the library's call for a command, the first time and the third. */
public final class LibraryTimes {
    private static final String THRESHOLD = "autoscaler.scale-down-utilization-threshold";

    private LibraryTimes() {}

    /** Takes the command's name, the dump, and the key and value of the change for {@code diff}. */
    public static void main(String[] args) {
        for (int call = 1; call <= 3; call++) {
            long start = System.nanoTime();
            call(args[0], Path.of(args[1]), ProposedChange.create().set(args[2], args[3]));
            if (call != 2) {
                System.out.println((System.nanoTime() - start) / 1e9);
            }
        }
    }

    private static Object call(String command, Path dump, ProposedChange change) {
        Scenario.Loader loader = Scenario.loader().path(dump);
        return switch (command) {
            case "init" -> loader.infer().yaml();
            case "plan" -> loader.load().plan();
            case "diff" -> Study.ofRuns(3).diff(loader.loadChange(change));
            case "simulate" -> loader.set("duration", "1h").load().simulate();
            case "compare" -> Study.ofRuns(5).compare(thresholds(dump));
            case "optimize" -> loader.load().optimize(Search.defaults());
            default -> throw new IllegalArgumentException(command);
        };
    }

    private static List<Setting> thresholds(Path dump) {
        return Stream.of("0.5", "0.7")
                .map(value -> new Setting(
                        Map.of(THRESHOLD, value),
                        Scenario.loader().path(dump).set(THRESHOLD, value).load()))
                .toList();
    }
}
