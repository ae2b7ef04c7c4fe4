package dev.bellows.scenarios.loader;

import dev.bellows.pricing.catalog.MachineType;
import dev.bellows.pricing.catalog.MonthlyCaps;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.WarningCode;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;

/** What is wrong with the costs where a cloud caps a machine's bill for the month. */
public enum MonthlyCapWarning implements WarningCode {
    /** An hourly figure, and a month that is worked out from one, overstates the cost of a node that runs long enough to reach its monthly cap. */
    MONTHLY_CAP_NOT_APPLIED;

    @Override
    public Diagnostic.Bearing bearing() {
        return Diagnostic.Bearing.FINDING;
    }

    /** Warns once, with the figures of the type whose month is overstated by the largest share. */
    static void check(Stream<MachineType> types, Warnings warnings) {
        types.filter(MonthlyCaps::isReached)
                .min(Comparator.comparingDouble(MonthlyCapWarning::hoursToCap).thenComparing(MachineType::name))
                .ifPresent(type -> warnings.add(
                        MONTHLY_CAP_NOT_APPLIED,
                        String.format(
                                Locale.ROOT,
                                "hourly costs are up to %.0f%% too high for nodes that run all month: %s reaches its monthly"
                                        + " cap of %.2f after %.0f of %d hours. A plan's monthly costs and a simulation's total"
                                        + " respect the cap; for every other figure, import the prices with --whole-months",
                                100 * (MonthlyCaps.HOURS_PER_MONTH / hoursToCap(type) - 1),
                                type.name(),
                                type.monthlyCap().orElseThrow(),
                                hoursToCap(type),
                                MonthlyCaps.HOURS_PER_MONTH)));
    }

    static double hoursToCap(MachineType type) {
        return type.monthlyCap().orElseThrow() / type.onDemandHourly().orElseThrow();
    }
}
