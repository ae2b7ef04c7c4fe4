package dev.bellows.simulator.controllers.podautoscalers.keda;

import dev.bellows.simulator.engine.chance.Chance;
import dev.bellows.simulator.engine.controlplane.Clock;
import dev.bellows.simulator.engine.demand.Signal;
import dev.bellows.simulator.model.Lifecycle;
import java.time.Duration;
import java.time.Instant;

/**
 * The metric of a {@code cron} trigger: its {@code desiredReplicas} from each start until the next end, and 0 otherwise.
 *
 * @param origin the moment of second 0
 */
public record CronWindow(Lifecycle.Schedule start, Lifecycle.Schedule end, int replicas, Instant origin)
        implements Signal {
    /** As KEDA's cron scaler does, it looks only ahead: the window is open unless a start comes before the next end. */
    @Override
    public double at(long second, Chance chance) {
        long closes = next(end, second);
        return closes != NEVER && closes <= next(start, second) ? replicas : 0;
    }

    @Override
    public long nextChange(long second) {
        return Math.min(next(start, second), next(end, second));
    }

    private long next(Lifecycle.Schedule schedule, long second) {
        return schedule.after(origin.plusSeconds(second))
                .map(moment -> Clock.seconds(Duration.between(origin, moment)))
                .orElse(NEVER);
    }
}
