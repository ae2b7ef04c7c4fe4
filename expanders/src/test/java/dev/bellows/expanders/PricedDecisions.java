package dev.bellows.expanders;

import dev.bellows.expanders.testkit.ScaleUpArbitraries;
import dev.bellows.simulator.expander.ExpansionContext;
import dev.bellows.simulator.expander.ScaleUpOption;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Provide;

/** The kit's generators, without the groups that have no price. */
interface PricedDecisions {
    @Provide
    default Arbitrary<List<ScaleUpOption>> options() {
        return ScaleUpArbitraries.options(
                ScaleUpArbitraries.groups().filter(group -> group.hourlyPrice().isPresent()));
    }

    @Provide
    default Arbitrary<ExpansionContext> clusters() {
        return ScaleUpArbitraries.contexts();
    }
}
