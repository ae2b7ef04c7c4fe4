package dev.bellows.simulator.optimum.optimizer;

import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.cost.PriceHistory;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The {@code price} events of any setup's groups. One of today's has its own. A new one has those of today's groups of
 * the same machine, or else a setup would escape a rise by giving that machine another name.
 */
public final class SetupPriceEvents {
    private final List<NodeGroup> today;
    private final List<Event.Price> events;

    public SetupPriceEvents(OptimizationProblem problem) {
        today = problem.cluster().nodeGroups();
        events = problem.timeline().map(Timeline::events).orElse(List.of()).stream()
                .filter(Event.Price.class::isInstance)
                .map(Event.Price.class::cast)
                .sorted(Comparator.comparing(Event::at))
                .toList();
    }

    /** In order of time. */
    public List<Event.Price> of(NodeGroup group) {
        if (events.isEmpty() || today.stream().anyMatch(one -> one.name().equals(group.name()))) {
            return named(group.name());
        }
        List<NodeGroup> alike = today.stream()
                .filter(one -> isSameMachine(one, group) && !named(one.name()).isEmpty())
                .toList();
        List<Event.Price> taken = new ArrayList<>();
        for (Optional<String> zone : placesOf(group)) {
            // One group for each zone, as the factors of several would multiply.
            alike.stream()
                    .filter(one -> zone.isEmpty()
                            || one.zones().isEmpty()
                            || one.zones().contains(zone.get()))
                    .findFirst()
                    .map(one -> named(one.name()))
                    .orElse(List.of())
                    .stream()
                    .filter(event -> event.zone().isEmpty() || event.zone().equals(zone))
                    .forEach(event -> taken.add(
                            new Event.Price(event.at(), group.name(), zone, event.hourlyPrice(), event.factor())));
        }
        taken.sort(Comparator.comparing(Event::at));
        return Collections.unmodifiableList(taken);
    }

    /** The group's history once the run is over. */
    PriceHistory historyOf(NodeGroup group) {
        PriceHistory history = new PriceHistory(group);
        of(group).forEach(event -> history.add(Clock.seconds(event.at()), event));
        return history;
    }

    List<Event.Price> named(String group) {
        return events.stream().filter(event -> event.nodeGroup().equals(group)).toList();
    }

    private static List<Optional<String>> placesOf(NodeGroup group) {
        return group.zones().isEmpty()
                ? List.of(Optional.empty())
                : group.zones().stream().distinct().map(Optional::of).toList();
    }

    private static boolean isSameMachine(NodeGroup one, NodeGroup other) {
        String type = one.node().labels().get(Labels.INSTANCE_TYPE);
        return type != null
                && type.equalsIgnoreCase(other.node().labels().get(Labels.INSTANCE_TYPE))
                && one.node().spot() == other.node().spot();
    }
}
