package dev.bellows.scenarios.study;

import dev.bellows.scenarios.Backtests;
import dev.bellows.scenarios.ChangedScenario;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.decision.CostBy;
import dev.bellows.simulator.history.Backtest;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.timeline.Timeline;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/**
 * Runs scenarios on consecutive seeds, side by side. The number of threads changes no result. Immutable.
 *
 * <pre>{@code
 * Optional<Estimate> cost = Study.ofRuns(10).simulate(scenario).summary().cost();
 * }</pre>
 */
public final class Study {
    /** The most seeds of one study. */
    public static final int MOST_RUNS = 10_000;

    private record Backtested(List<List<RunRecord>> records, Optional<Backtest> backtest) {}

    private final int runs;
    private final int threads;
    private final DoubleConsumer progress;

    private Study(int runs, int threads, DoubleConsumer progress) {
        if (runs < 1 || runs > MOST_RUNS) {
            throw new IllegalArgumentException("need from 1 to " + MOST_RUNS + " runs, got " + runs);
        }
        if (threads < 1) {
            throw new IllegalArgumentException("need at least one thread, got " + threads);
        }
        this.runs = runs;
        this.threads = threads;
        this.progress = progress;
    }

    /** On this many seeds, with a thread for each core. */
    public static Study ofRuns(int runs) {
        return new Study(runs, Runtime.getRuntime().availableProcessors(), share -> {});
    }

    /** With at most so many runs at a time, each of which needs its own memory. */
    public Study withThreads(int value) {
        return new Study(runs, value, progress);
    }

    /** Tells the share of the work that is done, up to 1, from any thread but one call at a time. */
    public Study withProgress(DoubleConsumer listener) {
        return new Study(runs, threads, listener);
    }

    /**
     * Simulates on the scenario's own seed and those after it.
     *
     * @throws InputException as {@link Scenario#simulate()} does
     */
    public Runs simulate(Scenario scenario) {
        AtomicReference<Simulation> first = new AtomicReference<>();
        List<RunRecord> records = ParallelJobs.run(runs, threads, progress, (run, share) -> {
            Scenario seeded = scenario.withSeed(scenario.seed() + run);
            Simulation simulation = seeded.simulate(inSeconds(scenario, share));
            if (run == 0) {
                first.set(simulation);
            }
            return RunRecord.of(seeded.seed(), simulation);
        });
        return new Runs(
                Objects.requireNonNull(first.get()),
                RunRecord.summary(records).orElseThrow(),
                RunRecord.distinctWarnings(records));
    }

    /**
     * Runs every setting on the first one's seed and those after it: simulations if they have a duration, else plans.
     *
     * @throws InputException if the durations or the currencies differ, or a setting cannot run; the message names it
     */
    public Comparison compare(List<Setting> settings) {
        List<List<RunRecord>> records = run(settings, progress);
        return Ranking.of(settings, records, settings.get(0).scenario().seed(), Optional.empty());
    }

    /**
     * As {@link #compare(List)}, with the backtest of {@code asItRan} if that has a history. No setting can stand in for
     * it, as even the first may differ from what really ran.
     */
    public Comparison compare(List<Setting> settings, Scenario asItRan) {
        Backtested result = run(settings, Optional.of(asItRan), progress);
        return Ranking.of(settings, result.records(), settings.get(0).scenario().seed(), result.backtest());
    }

    /**
     * Runs the same settings on each scenario, as {@link #compare} would. Only one scenario is in memory at a time.
     *
     * @param scenarios their names
     * @param settingsOf loads the settings of a scenario, when its turn comes; all have the same values in the same
     *     order, and the first is the baseline
     * @throws InputException as {@link #compare} does; the message names the scenario
     */
    public League compareEach(List<String> scenarios, Function<String, List<Setting>> settingsOf) {
        return compareEach(scenarios, settingsOf, name -> Optional.empty());
    }

    /**
     * As {@link #compareEach(List, Function)}, with backtests as in {@link #compare(List, Scenario)}.
     *
     * @param asItRan is asked once a scenario's settings are loaded
     */
    public League compareEach(
            List<String> scenarios,
            Function<String, List<Setting>> settingsOf,
            Function<String, Optional<Scenario>> asItRan) {
        if (scenarios.isEmpty()) {
            throw new IllegalArgumentException("there is no scenario to compare on");
        }
        LeagueTally tally = new LeagueTally();
        for (int index = 0; index < scenarios.size(); index++) {
            String name = scenarios.get(index);
            int done = index;
            try {
                List<Setting> settings = settingsOf.apply(name);
                Backtested result =
                        run(settings, asItRan.apply(name), share -> progress.accept((done + share) / scenarios.size()));
                tally.add(name, settings, result.records(), result.backtest());
            } catch (InputException e) {
                throw new InputException(e.location(), e.problem() + "\nThe scenario was " + name, e);
            }
        }
        return tally.league(runs);
    }

    /**
     * Runs a cluster without and with a change on the same seeds: until it has settled or, if it has a duration, through
     * the same demand.
     *
     * @throws InputException if the change alters the duration or the currency, or a side cannot run
     */
    public CostDiff diff(ChangedScenario change) {
        return diff(change, Optional.empty());
    }

    /** As {@link #diff(ChangedScenario)}, and each side says who pays for it. */
    public CostDiff diff(ChangedScenario change, CostBy by) {
        return diff(change, Optional.of(by));
    }

    private CostDiff diff(ChangedScenario change, Optional<CostBy> by) {

        List<Setting> sides = List.of(
                new Setting(Map.of("side", "before"), change.before()),
                new Setting(Map.of("side", "after"), change.after()));
        requireSameDuration(sides.get(0), sides.get(1));
        requireOneCurrency(sides);
        List<SideRuns> results =
                List.of(new SideRuns(change.before(), runs, by), new SideRuns(change.after(), runs, by));
        ParallelJobs.run(
                2 * runs,
                threads,
                progress,
                (job, share) -> results.get(job % 2).run(job / 2, inSeconds(change.before(), share)));
        return CostDiffs.of(change, results.get(0), results.get(1));
    }

    private Backtested run(List<Setting> settings, Optional<Scenario> asItRan, DoubleConsumer listener) {
        Optional<Scenario> recorded = asItRan.filter(Backtests::hasHistory);
        double part = recorded.isPresent() ? settings.size() / (settings.size() + 1.0) : 1;
        List<List<RunRecord>> records = run(settings, share -> listener.accept(share * part));
        Study rest = withProgress(share -> listener.accept(part + share * (1 - part)));
        return new Backtested(
                records, recorded.flatMap(scenario -> rest.simulate(scenario).backtest(scenario)));
    }

    /** For each setting, its runs in order of seed. */
    private List<List<RunRecord>> run(List<Setting> settings, DoubleConsumer listener) {
        if (settings.isEmpty()) {
            throw new IllegalArgumentException("there is no setting to compare");
        }
        settings.forEach(setting -> requireSameDuration(settings.get(0), setting));
        requireOneCurrency(settings);
        long firstSeed = settings.get(0).scenario().seed();
        List<RunRecord> records = ParallelJobs.run(
                Math.multiplyExact(settings.size(), runs),
                threads,
                listener,
                (job, share) -> runOnce(settings.get(job % settings.size()), firstSeed + job / settings.size(), share));
        // Every setting has its first run early, so one that cannot run is found soon.
        return IntStream.range(0, settings.size())
                .mapToObj(setting -> IntStream.range(0, runs)
                        .mapToObj(run -> records.get(run * settings.size() + setting))
                        .toList())
                .toList();
    }

    private static RunRecord runOnce(Setting setting, long seed, DoubleConsumer share) {
        Scenario seeded = setting.scenario().withSeed(seed);
        try {
            return seeded.timeline().isPresent()
                    ? RunRecord.of(seed, seeded.simulate(inSeconds(seeded, share)))
                    : RunRecord.of(seeded.settle());
        } catch (InputException e) {
            throw new InputException(e.location(), e.problem() + "\nThe setting was " + setting.name(), e);
        }
    }

    private static LongConsumer inSeconds(Scenario scenario, DoubleConsumer share) {
        double seconds = duration(scenario).map(Duration::toSeconds).orElse(1L);
        return done -> share.accept(done / seconds);
    }

    private static void requireSameDuration(Setting first, Setting other) {
        if (!duration(first.scenario()).equals(duration(other.scenario()))) {
            throw new InputException(
                    Location.NOWHERE,
                    first.name() + " and " + other.name() + " differ in duration, so their totals cannot be compared");
        }
    }

    /** Prices that a scenario states have no currency, and are taken to be in that of the others. */
    private static void requireOneCurrency(List<Setting> settings) {
        Map<String, String> firstByCurrency = new LinkedHashMap<>();
        for (Setting setting : settings) {
            setting.scenario()
                    .prices()
                    .currency()
                    .ifPresent(currency ->
                            firstByCurrency.putIfAbsent(currency, setting.name() + " is priced in " + currency));
        }
        if (firstByCurrency.size() > 1) {
            throw new InputException(
                    Location.NOWHERE,
                    String.join(" and ", firstByCurrency.values())
                            + ", so their costs cannot be compared; give a catalogue that has all of their prices in one currency");
        }
    }

    private static Optional<Duration> duration(Scenario scenario) {
        return scenario.timeline().map(Timeline::duration);
    }
}
