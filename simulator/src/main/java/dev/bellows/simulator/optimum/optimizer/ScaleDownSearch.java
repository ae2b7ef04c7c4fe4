package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.expander.ExpanderException;
import dev.bellows.simulator.settings.AutoscalerSettings;
import dev.bellows.simulator.settings.Flag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/** Tries other scale-down flags on the most promising setups: a few far apart, and then single steps from the best so far. */
final class ScaleDownSearch {
    /** Fixed, so that what is tried does not depend on the number of cores. */
    private static final int BATCH = 4;

    /** A flag and the values that are tried, in rising order. The times are whole minutes, as AKS takes no others. */
    private record Axis<T extends Comparable<T>>(Flag<T> flag, List<String> values) {
        int compare(String value, AutoscalerSettings settings) {
            return settings.with(flag, value).get(flag).compareTo(settings.get(flag));
        }

        /** The next value above the settings' own, and the next below. */
        Stream<String> steps(AutoscalerSettings settings) {
            return Stream.concat(
                    values.stream()
                            .filter(value -> compare(value, settings) > 0)
                            .limit(1),
                    values.stream()
                            .filter(value -> compare(value, settings) < 0)
                            .reduce((lower, higher) -> higher)
                            .stream());
        }
    }

    private static final List<Axis<?>> AXES = List.of(
            new Axis<>(
                    Flag.SCALE_DOWN_UTILIZATION_THRESHOLD,
                    List.of("0.1", "0.2", "0.3", "0.4", "0.5", "0.6", "0.7", "0.8", "0.9")),
            new Axis<>(Flag.SCALE_DOWN_UNNEEDED_TIME, List.of("1m", "3m", "5m", "10m", "20m", "30m", "60m")),
            new Axis<>(Flag.SCALE_DOWN_DELAY_AFTER_ADD, List.of("1m", "2m", "5m", "10m", "20m", "30m")));

    /** A value for each axis. */
    private static final List<List<String>> STARTS = List.of(
            List.of("0.9", "3m", "2m"),
            List.of("0.7", "10m", "5m"),
            List.of("0.5", "3m", "2m"),
            List.of("0.3", "3m", "2m"),
            List.of("0.7", "30m", "2m"),
            List.of("0.4", "20m", "10m"));

    private final SetupEvaluator evaluator;
    private final SetupRanking ranking;
    private final AutoscalerSettings settings;
    private final List<List<String>> chains;
    private final AutoscalerChoices choices;
    private final Set<SetupEvaluator.RunRequest> seen = new HashSet<>();
    private final List<Finalist> setups = new ArrayList<>();

    ScaleDownSearch(
            SetupRanking ranking, AutoscalerSettings settings, List<List<String>> chains, AutoscalerChoices choices) {
        this.evaluator = ranking.evaluator();
        this.ranking = ranking;
        this.settings = settings;
        this.chains = chains;
        this.choices = choices;
    }

    static boolean hasFlags(AutoscalerChoices choices) {
        return AXES.stream().anyMatch(axis -> choices.scaleDown().test(axis.flag()));
    }

    /**
     * Gives the setups that it tried, about {@code runs} of them.
     *
     * @param known those that have run with today's flags, the best by service and cost first
     */
    List<Finalist> run(List<Finalist> known, int runs, DoubleConsumer shareDone) {
        setups.addAll(known);
        known.forEach(setup -> seen.add(setup.request()));
        // Today's groups need no rebuilding, so they are tried with each chain, and the best of those with other flags.
        known.stream()
                .map(Finalist::request)
                .filter(SetupEvaluator.RunRequest::todaysGroups)
                .forEach(today -> evaluate(otherChains(today), chains.size()));
        Comparator<Finalist> byCost = Comparator.comparing(ranking::rank, SetupRank.ORDER);
        List<Finalist> origins = Stream.of(
                        setups.stream().min(byCost),
                        setups.stream()
                                .filter(setup -> setup.request().todaysGroups())
                                .min(byCost))
                .flatMap(Optional::stream)
                .distinct()
                .toList();
        for (Finalist origin : origins) {
            evaluate(STARTS.stream().map(values -> with(origin.request(), values)), STARTS.size());
        }
        boolean more = true;
        while (more && seen.size() - known.size() < runs) {
            shareDone.accept((double) (seen.size() - known.size()) / runs);
            more = evaluate(setups.stream().sorted(ranking.order()).flatMap(setup -> steps(setup.request())), BATCH);
        }
        return setups.subList(known.size(), setups.size());
    }

    private Stream<SetupEvaluator.RunRequest> otherChains(SetupEvaluator.RunRequest from) {
        return from.groups().size() > 1 ? chains.stream().map(from::withChain) : Stream.empty();
    }

    private Stream<SetupEvaluator.RunRequest> steps(SetupEvaluator.RunRequest from) {
        AutoscalerSettings own = from.over(settings);
        return AXES.stream().flatMap(axis -> axis.steps(own).map(value -> with(from, axis, value)));
    }

    private SetupEvaluator.RunRequest with(SetupEvaluator.RunRequest from, List<String> values) {
        SetupEvaluator.RunRequest request = from;
        for (int at = 0; at < values.size(); at++) {
            request = with(request, AXES.get(at), values.get(at));
        }
        return request;
    }

    /** A value that is today's is no change, and neither is one of a flag that cannot be set. */
    private SetupEvaluator.RunRequest with(SetupEvaluator.RunRequest from, Axis<?> axis, String value) {
        Map<String, String> flags = new TreeMap<>(from.scaleDown());
        flags.remove(axis.flag().name());
        if (axis.compare(value, settings) != 0 && choices.scaleDown().test(axis.flag())) {
            flags.put(axis.flag().name(), value);
        }
        return from.withScaleDown(flags);
    }

    /** Runs the first few that have not been run, and says whether there were any. */
    private boolean evaluate(Stream<SetupEvaluator.RunRequest> requests, int limit) {
        List<SetupEvaluator.RunRequest> batch = requests.filter(request -> !seen.contains(request))
                .distinct()
                .limit(limit)
                .toList();
        seen.addAll(batch);
        List<SetupEvaluator.Evaluation> evaluations = evaluator.evaluate(batch);
        for (int i = 0; i < batch.size(); i++) {
            // Such as price, where there are no pod rates.
            if (!(evaluations.get(i).failure() instanceof ExpanderException)) {
                setups.add(new Finalist(batch.get(i), evaluations.get(i).orThrow()));
            }
        }
        return !batch.isEmpty();
    }
}
