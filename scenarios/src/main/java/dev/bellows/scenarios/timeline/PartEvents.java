package dev.bellows.scenarios.timeline;

import dev.bellows.scenarios.kubernetes.workload.WorkloadPart;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns the events that name a Rollout's ReplicaSets into the Rollout's, whose replicas are the sum of theirs. */
final class PartEvents {
    private final Map<Ref, WorkloadPart> parts;
    private final List<Event> resolved = new ArrayList<>();

    private PartEvents(Map<Ref, WorkloadPart> parts) {
        this.parts = new HashMap<>(parts);
    }

    /** The {@code events} are in order of time. */
    static List<Event> resolve(List<Event> events, Map<Ref, WorkloadPart> parts) {
        PartEvents resolver = new PartEvents(parts);
        events.forEach(resolver::add);
        return resolver.resolved;
    }

    private void add(Event event) {
        if (event instanceof Event.Scale scale && parts.containsKey(scale.workload())) {
            scale(scale.at(), scale.workload(), scale.replicas());
        } else if (event instanceof Event.Delete delete
                && delete.objects().stream().anyMatch(parts::containsKey)) {
            delete.objects().stream().filter(parts::containsKey).forEach(part -> scale(delete.at(), part, 0));
            List<Ref> others = delete.objects().stream()
                    .filter(ref -> !parts.containsKey(ref))
                    .toList();
            if (!others.isEmpty()) {
                resolved.add(new Event.Delete(delete.at(), others));
            }
        } else {
            resolved.add(event);
        }
    }

    private void scale(Duration at, Ref part, int replicas) {
        WorkloadPart before = Objects.requireNonNull(parts.get(part));
        // Clearing away an old, empty ReplicaSet must not undo what an autoscaler has done since the start.
        if (before.replicas() == 0 && replicas == 0) {
            return;
        }
        parts.put(part, new WorkloadPart(before.whole(), replicas));
        long sum = parts.values().stream()
                .filter(other -> other.whole().equals(before.whole()))
                .mapToLong(WorkloadPart::replicas)
                .sum();
        resolved.add(new Event.Scale(at, before.whole(), (int) Math.min(Integer.MAX_VALUE, sum)));
    }
}
