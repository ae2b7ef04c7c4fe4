package dev.bellows.expanders.builtin;

import dev.bellows.expanders.ExpanderProvider;
import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.simulator.expander.BuiltInExpander;
import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.expander.Score;
import java.math.BigDecimal;
import java.math.MathContext;

/** Bellows' own: the price expander's ratio alone, with no taste in node size and no penalties. */
public final class Cheapest implements ExpanderProvider {
    /** Options of equal value must tie. In the last digits, rounding would pick one, and another after a discount. */
    private static final MathContext PRECISION = new MathContext(10);

    @Override
    public String name() {
        return BuiltInExpander.CHEAPEST.flagValue();
    }

    @Override
    public Expander create(ExpanderSettings settings) {
        return new ByPrice(
                name(),
                settings.pricing(),
                (option, quote, context) -> new Score(rounded(quote.ratio()), quote.parts()));
    }

    private static double rounded(double ratio) {
        return Double.isFinite(ratio) ? new BigDecimal(ratio, PRECISION).doubleValue() : ratio;
    }
}
