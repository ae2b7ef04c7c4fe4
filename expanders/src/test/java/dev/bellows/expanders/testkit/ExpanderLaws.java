package dev.bellows.expanders.testkit;

import static dev.bellows.expanders.testkit.Checks.require;
import static dev.bellows.expanders.testkit.Checks.requireClose;
import static dev.bellows.expanders.testkit.Checks.requireEqual;

import dev.bellows.expanders.ExpanderProvider;
import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.pricing.PodRates;
import dev.bellows.pricing.PricingModels;
import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** The laws that bind every expander. A test class implements this, and jqwik runs them all. */
public interface ExpanderLaws {
    /** The provider under test. */
    ExpanderProvider expander();

    /** What the expander is created with. By default, pod rates near a cloud's, and no model of node prices. */
    default ExpanderSettings expanderSettings() {
        return ExpanderSettings.defaults().withPricing(PricingModels.rates(new PodRates(0.033174, 0.004446, 0.7)));
    }

    /** Whether the highest score is the best. By default the lowest is. */
    default boolean highestWins() {
        return false;
    }

    /** The value that a score's parts make. Override it if the scores have parts: by default, they are not read. */
    default double combineParts(Score score, ScaleUpOption option) {
        return score.value();
    }

    /** The options of one decision. Override it if the expander needs certain names or labels. */
    @Provide
    default Arbitrary<List<ScaleUpOption>> options() {
        return ScaleUpArbitraries.options();
    }

    @Provide
    default Arbitrary<ExpansionContext> contexts() {
        return ScaleUpArbitraries.contexts();
    }

    @Example
    default void theExpanderIsFoundByItsName() {
        Checks.requireListed(ExpanderProvider.class, expander(), ExpanderProvider::name);
    }

    /** An expander that never keeps anything would obey every other law. */
    @Property(seed = "1")
    @StatisticsReport(onFailureOnly = true)
    default void someOptionsAreKept(
            @ForAll("options") List<ScaleUpOption> options, @ForAll("contexts") ExpansionContext context) {
        Statistics.label("an option is kept")
                .collect(!ask(options, context).kept().isEmpty())
                .coverage(coverage -> coverage.check(true).count(count -> count > 0));
    }

    @Property(seed = "2")
    default void onlyOfferedOptionsAreKeptAndScoredInTheGivenOrder(
            @ForAll("options") List<ScaleUpOption> options, @ForAll("contexts") ExpansionContext context) {
        ExpanderAnswer answer = ask(options, context);
        List<String> offered = ExpanderAnswer.names(options);
        requireEqual(
                "the kept options, once each and in the given order",
                offered.stream().filter(answer.kept()::contains).toList(),
                answer.kept());
        require(
                offered.containsAll(answer.scores().keySet()),
                () -> "scores are keyed by the offered groups " + offered + ", but got " + answer.scores());
    }

    @Property(seed = "3")
    default void theKeptOptionsAreExactlyTheBestScored(
            @ForAll("options") List<ScaleUpOption> options, @ForAll("contexts") ExpansionContext context) {
        ExpanderAnswer answer = ask(options, context);
        if (!answer.kept().isEmpty() && !answer.scores().isEmpty()) {
            requireEqual(
                    "highestWins() is " + highestWins() + ", so the options to keep of " + answer.scores(),
                    ExpanderAnswer.names(options).stream()
                            .filter(name -> answer.rank(name, highestWins()) == 0)
                            .toList(),
                    answer.kept());
        }
    }

    @Property(seed = "4")
    default void aScoreIsANumberThatItsPartsCombineTo(
            @ForAll("options") List<ScaleUpOption> options, @ForAll("contexts") ExpansionContext context) {
        ExpanderAnswer answer = ask(options, context);
        for (ScaleUpOption option : options) {
            Score score = answer.scores().get(option.name());
            if (score != null) {
                require(
                        !Double.isNaN(score.value()) && !score.parts().containsValue(Double.NaN),
                        () -> "the score of " + option.name() + " is not a number: " + score);
                requireClose("the parts of " + score + " combined", combineParts(score, option), score.value());
            }
        }
    }

    @Property(seed = "5")
    default void theAnswerDependsOnTheArgumentsAlone(
            @ForAll("options") List<ScaleUpOption> options,
            @ForAll("options") List<ScaleUpOption> earlierOptions,
            @ForAll("contexts") ExpansionContext context,
            @ForAll("contexts") ExpansionContext earlierContext) {
        ExpanderAnswer fresh = ask(options, context);
        Expander used = expander().create(expanderSettings());
        ExpanderAnswer.of(used, earlierOptions, earlierContext);
        requireEqual("asked after another decision", fresh, ExpanderAnswer.of(used, options, context));
        Checks.requireFromSeveralThreads(fresh, () -> ExpanderAnswer.of(used, options, context));
    }

    @Property(seed = "6")
    default void theOrderOfTheOptionsChangesNothing(
            @ForAll("options") List<ScaleUpOption> options,
            @ForAll("contexts") ExpansionContext context,
            @ForAll Random random) {
        List<ScaleUpOption> shuffled = new ArrayList<>(options);
        Collections.shuffle(shuffled, random);
        requireAlike("in the order " + ExpanderAnswer.names(shuffled), ask(options, context), ask(shuffled, context));
    }

    /** A simulation hands over a workload's pods as one run, and a gRPC request may hold them one by one. */
    @Property(seed = "7")
    default void splittingARunOfLikePodsChangesNothing(
            @ForAll("options") List<ScaleUpOption> options,
            @ForAll("contexts") ExpansionContext context,
            @ForAll Random random) {
        List<ScaleUpOption> split = options.stream()
                .map(option -> OptionEdits.split(option, random))
                .toList();
        requireAlike("with the runs of pods split", ask(options, context), ask(split, context));
    }

    @Property(seed = "8")
    default void aDearerNodeNeverImprovesAnOption(
            @ForAll("options") List<ScaleUpOption> options,
            @ForAll("contexts") ExpansionContext context,
            @ForAll @DoubleRange(min = 0.01, max = 5) double rise) {
        ExpanderAnswer before = ask(options, context);
        for (int index = 0; index < options.size(); index++) {
            ScaleUpOption option = options.get(index);
            String name = option.name();
            List<ScaleUpOption> dearer = new ArrayList<>(options);
            dearer.set(index, OptionEdits.dearer(option, expanderSettings().pricing(), rise));
            ExpanderAnswer after = ask(dearer, context);
            require(
                    after.rank(name, highestWins()) >= before.rank(name, highestWins())
                            && (before.kept().contains(name) || !after.kept().contains(name)),
                    () -> name + " does better for costing " + rise + " more: " + before + " became " + after);
        }
    }

    private ExpanderAnswer ask(List<ScaleUpOption> options, ExpansionContext context) {
        return ExpanderAnswer.of(expander().create(expanderSettings()), options, context);
    }

    /** Scores may round differently, and only then may a tie be made or broken. */
    private static void requireAlike(String change, ExpanderAnswer before, ExpanderAnswer after) {
        requireEqual(
                "the scored options " + change,
                before.scores().keySet(),
                after.scores().keySet());
        before.scores()
                .forEach((name, score) -> requireClose(
                        "the score of " + name + " " + change,
                        score.value(),
                        Objects.requireNonNull(after.scores().get(name)).value()));
        if (before.scores().equals(after.scores())) {
            requireEqual("the kept options " + change, Set.copyOf(before.kept()), Set.copyOf(after.kept()));
        }
    }
}
