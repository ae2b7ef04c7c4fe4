package example;

import dev.bellows.expanders.ExpanderProvider;
import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Shortlist;

/** Prefers the option that loses the fewest pods when one node fails. */
public class SmallBlast implements ExpanderProvider {
    @Override
    public String name() {
        return "small-blast";
    }

    @Override
    public Expander create(ExpanderSettings settings) {
        return (options, context) ->
                Shortlist.lowest(options, option -> Score.of((double) option.podCount() / option.nodeCount()));
    }
}
