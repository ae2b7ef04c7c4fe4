package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.timeline.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;

/** The {@code price} events that one group has had, and what they make of its nodes' prices. */
public final class PriceHistory {
    private record TimedEvent(long second, Event.Price event) {}

    private record PriceInZone(OptionalDouble atStart, String zone) {}

    private final NodeGroup atStart;
    private final List<TimedEvent> events = new ArrayList<>();
    private final Map<PriceInZone, NodePrice> prices = new HashMap<>();

    public PriceHistory(NodeGroup atStart) {
        this.atStart = atStart;
    }

    /** Events must come in order of time. */
    public void add(long second, Event.Price event) {
        TimedEvent timed = new TimedEvent(second, event);
        events.add(timed);
        prices.forEach((key, price) -> apply(timed, key.zone(), price));
    }

    private static void apply(TimedEvent timed, String zone, NodePrice price) {
        if (timed.event().zone().map(zone::equals).orElse(true)) {
            price.change(timed.second(), timed.event());
        }
    }

    /**
     * Of a node that would cost so much without events; it follows later ones too. A spot group's on-demand share is not
     * bought at the group's price, and a stopped machine stays free.
     */
    public NodePrice ofNode(OptionalDouble price, String zone, boolean onDemandShare) {
        boolean stopped = price.orElse(1) == 0 && atStart.hourlyPriceIn(zone).orElse(1) > 0;
        if (onDemandShare || stopped) {
            return new NodePrice(price);
        }
        return prices.computeIfAbsent(new PriceInZone(price, zone), unused -> {
            NodePrice made = new NodePrice(price);
            events.forEach(timed -> apply(timed, zone, made));
            return made;
        });
    }

    /** The group at the prices that are now in force. */
    public NodeGroup atLatestPrices(NodeGroup group) {
        return priced(group, NodePrice::latest);
    }

    /** The group at the least that each of its zones ever costs. */
    public NodeGroup atLowestPrices(NodeGroup group) {
        return priced(group, NodePrice::lowest);
    }

    private NodeGroup priced(NodeGroup group, Function<NodePrice, OptionalDouble> which) {
        if (events.isEmpty()) {
            return group;
        }
        NodeGroup.Builder priced = group.toBuilder();
        if (group.zones().isEmpty()) {
            which.apply(inZone(group.node().labels().getOrDefault(Labels.ZONE, "")))
                    .ifPresent(priced::hourlyPrice);
        } else {
            Map<String, Double> byZone = new HashMap<>();
            group.zones().forEach(zone -> which.apply(inZone(zone)).ifPresent(price -> byZone.put(zone, price)));
            priced.zonePrices(byZone);
        }
        return priced.build();
    }

    private NodePrice inZone(String zone) {
        return ofNode(atStart.hourlyPriceIn(zone), zone, false);
    }
}
