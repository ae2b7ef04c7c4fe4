package dev.bellows.simulator.optimum;

import dev.bellows.simulator.Diagnostic;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The best setup that was found within the limit on groups, beside today's.
 *
 * @param setup today's own, if nothing beats it or nothing else is safe
 * @param beatsToday whether it leaves fewer pods unschedulable, or serves as well for less
 * @param hourlyNow what the input's nodes cost as they stand; absent if there are none, or one has no price
 * @param duration of the simulations; absent where setups were judged by plans
 * @param seeds how many consecutive seeds the finalists were judged on
 * @param todayStands whether {@code today} is the input's nodes as they stand, with their pods
 * @param hourlySettled what those cost once today's autoscaler has removed what it would by itself
 * @param monthlySettled a month of that, within the monthly caps
 * @param nodesRemovedAnyway how many of them it removes
 * @param cheaper a few setups that cost less but evict more, keep pods waiting longer or serve worse, dearest first; none for a plan
 * @param lowerBound an hourly cost that no setup can beat while it runs the same pods; for a simulation, over the whole run
 */
public record Recommendation(
        Setup setup,
        Setup today,
        boolean beatsToday,
        OptionalDouble hourlyNow,
        Optional<Duration> duration,
        int setupsTried,
        int seeds,
        List<Diagnostic> diagnostics,
        boolean todayStands,
        OptionalDouble hourlySettled,
        OptionalDouble monthlySettled,
        int nodesRemovedAnyway,
        List<Setup> cheaper,
        double lowerBound) {
    public Recommendation {
        cheaper = List.copyOf(cheaper);
        diagnostics = List.copyOf(diagnostics);
    }

    /** Whether the advice is to change nothing. */
    public boolean keepsToday() {
        return setup.equals(today);
    }

    /** What a saving is measured from: today's hourly cost, less what its autoscaler removes by itself. */
    public OptionalDouble hourlyBaseline() {
        return hourlySettled.isPresent() ? hourlySettled : today.hourlyCost();
    }

    /** The baseline less the setup's hourly cost, and 0 for today's own; absent if either is not known. */
    public OptionalDouble hourlySaving() {
        return saving(hourlyBaseline(), setup.hourlyCost());
    }

    /** A month of the {@link #hourlyBaseline()}, within the monthly caps. */
    public OptionalDouble monthlyBaseline() {
        return monthlySettled.isPresent() ? monthlySettled : today.monthlyCost();
    }

    /** A month of the {@link #hourlySaving()}, within the monthly caps. */
    public OptionalDouble monthlySaving() {
        return saving(monthlyBaseline(), setup.monthlyCost());
    }

    private OptionalDouble saving(OptionalDouble baseline, OptionalDouble cost) {
        return baseline.isPresent() && cost.isPresent()
                ? OptionalDouble.of(keepsToday() ? 0 : baseline.getAsDouble() - cost.getAsDouble())
                : OptionalDouble.empty();
    }

    /** The {@link #diagnostics()} as text. */
    public List<String> warnings() {
        return Diagnostic.messages(diagnostics);
    }
}
