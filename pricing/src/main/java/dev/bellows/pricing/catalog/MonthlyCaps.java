package dev.bellows.pricing.catalog;

import dev.bellows.simulator.Internal;
import dev.bellows.simulator.model.CappedHours;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** What a type's {@link MachineType#monthlyCap} means for a machine that runs all month. */
@Internal
public final class MonthlyCaps {
    /** A twelfth of a year, as the clouds reckon it. */
    public static final int HOURS_PER_MONTH = CappedHours.HOURS_PER_MONTH;

    private static final double HALF_A_CENT = 0.005;

    /** Rounded down, so that a month of it never exceeds the cap. */
    private static final MathContext PRECISION = new MathContext(9, RoundingMode.DOWN);

    private MonthlyCaps() {}

    /** Whether a month at the on-demand price comes to more than the cap. */
    public static boolean isReached(MachineType type) {
        return type.monthlyCap().isPresent()
                && type.onDemandHourly().orElse(0) * HOURS_PER_MONTH
                        > type.monthlyCap().getAsDouble() + HALF_A_CENT;
    }

    /** The catalogue with each cap that is reached spread over the month's hours, as the on-demand price. */
    public static Catalog spread(Catalog catalog) {
        return Catalog.of(catalog.types().stream().map(MonthlyCaps::spread).toList(), catalog.rates());
    }

    private static MachineType spread(MachineType type) {
        if (!isReached(type)) {
            return type;
        }
        BigDecimal hourly = BigDecimal.valueOf(type.monthlyCap().getAsDouble())
                .divide(BigDecimal.valueOf(HOURS_PER_MONTH), PRECISION);
        return type.toBuilder().onDemandHourly(hourly.doubleValue()).build();
    }
}
