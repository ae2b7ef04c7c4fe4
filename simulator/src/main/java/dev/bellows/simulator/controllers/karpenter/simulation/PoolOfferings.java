package dev.bellows.simulator.controllers.karpenter.simulation;

import dev.bellows.simulator.controllers.karpenter.api.InstanceOffering;
import dev.bellows.simulator.controllers.karpenter.api.InstanceType;
import dev.bellows.simulator.controllers.karpenter.api.NodeClass;
import dev.bellows.simulator.engine.cost.NodePrice;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.OfferingFilter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** What the provider knows of one NodePool's offerings: their prices as events change them, and which have lately run out. */
final class PoolOfferings {
    /** For how long the provider asks no more for an offering that had no capacity. */
    static final long MEMORY_SECONDS = 180;

    private record TimedEvent(long second, Event.Price event) {
        boolean concerns(OfferingKey key) {
            return key.isIn(event.only())
                    && event.zone().map(key.zone()::equals).orElse(true);
        }
    }

    private record Priced(OfferingKey key, OptionalDouble atStart) {}

    private final List<TimedEvent> events = new ArrayList<>();
    private final Map<Priced, NodePrice> prices = new HashMap<>();
    private final Map<OfferingFilter, Long> unavailableUntil = new HashMap<>();

    void changePrice(long second, Event.Price event) {
        TimedEvent timed = new TimedEvent(second, event);
        events.add(timed);
        prices.forEach((priced, price) -> apply(timed, priced.key(), price));
    }

    /** Of a node that would cost so much without events; it follows later ones too. */
    NodePrice priceOf(OfferingKey key, OptionalDouble atStart) {
        return prices.computeIfAbsent(new Priced(key, atStart), unused -> {
            NodePrice price = new NodePrice(atStart);
            events.forEach(timed -> apply(timed, key, price));
            return price;
        });
    }

    private static void apply(TimedEvent timed, OfferingKey key, NodePrice price) {
        if (timed.concerns(key)) {
            price.change(timed.second(), timed.event());
        }
    }

    void markUnavailable(OfferingFilter offerings, long now) {
        unavailableUntil.put(offerings, now + MEMORY_SECONDS);
    }

    private boolean isUnavailable(OfferingKey key) {
        for (OfferingFilter offerings : unavailableUntil.keySet()) {
            if (key.isIn(offerings)) {
                return true;
            }
        }
        return false;
    }

    /** Forgets what ran out long enough before that second, and says whether there was any. */
    boolean forget(long second) {
        return unavailableUntil.values().removeIf(until -> until <= second);
    }

    /** The machines as the provider now lists them. */
    NodeClass applyTo(NodeClass listed) {
        if (events.isEmpty() && unavailableUntil.isEmpty()) {
            return listed;
        }
        return new NodeClass(
                listed.instanceTypes().stream().map(this::applyTo).toList(),
                listed.wellKnownLabels(),
                listed.defaultLabels(),
                listed.maxLaunchTypes(),
                listed.prefersSpot(),
                listed.drawsZone(),
                listed.lastResortTypes(),
                listed.listsEveryType());
    }

    private InstanceType applyTo(InstanceType type) {
        List<InstanceOffering> offerings = type.offerings().stream()
                .map(offering -> applyTo(type, offering))
                .toList();
        return offerings.equals(type.offerings())
                ? type
                : new InstanceType(type.name(), type.labels(), type.capacity(), type.allocatable(), offerings);
    }

    private InstanceOffering applyTo(InstanceType type, InstanceOffering offering) {
        OfferingKey key = OfferingKey.of(type, offering);
        double price = events.isEmpty()
                ? offering.hourlyPrice()
                : priceOf(key, OptionalDouble.of(offering.hourlyPrice()))
                        .latest()
                        .orElseThrow();
        boolean available = offering.available() && !isUnavailable(key);
        return price == offering.hourlyPrice() && available == offering.available()
                ? offering
                : new InstanceOffering(offering.zone(), offering.capacityType(), price, available, offering.labels());
    }
}
