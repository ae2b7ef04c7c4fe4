package dev.bellows.expanders.builtin;

import dev.bellows.expanders.ExpanderProvider;
import dev.bellows.expanders.ExpanderSettings;
import dev.bellows.simulator.expander.BuiltInExpander;
import dev.bellows.simulator.expander.Expander;
import dev.bellows.simulator.expander.ScaleUpOption;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.model.Resources;
import java.util.Map;

/** Bellows' own: aims at the bill over the coming hours, in which later pods fill the room that these leave. */
public final class LeastCost implements ExpanderProvider {
    private static final Resources USUAL_DAEMON_SETS = Resources.of(350, 800L << 20);
    private static final double SPARE_SHARE = 0.02;

    @Override
    public String name() {
        return BuiltInExpander.LEAST_COST.flagValue();
    }

    @Override
    public Expander create(ExpanderSettings settings) {
        return new ByPrice(name(), settings.pricing(), (option, quote, context) -> score(option, quote));
    }

    private static Score score(ScaleUpOption option, ByPrice.Quote quote) {
        Resources requested = Resources.of(Map.of(Resources.PODS, (long) option.podCount()));
        for (ScaleUpOption.Pods pods : option.pods()) {
            requested = requested.plus(pods.requests().times(pods.count()));
        }
        double needed = 0;
        for (Map.Entry<String, Long> request : requested.asMap().entrySet()) {
            long room =
                    option.group().node().allocatable().get(request.getKey()) - USUAL_DAEMON_SETS.get(request.getKey());
            needed = Math.max(needed, (double) request.getValue() / Math.max(1, room));
        }
        double used = Math.min(1, needed / option.nodeCount());
        return new Score(quote.ratio() * (used + SPARE_SHARE * (1 - used)), quote.parts());
    }
}
