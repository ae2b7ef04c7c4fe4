package dev.bellows.simulator.controllers.podautoscalers.keda;

/**
 * A trigger that reads a metric of the demand. A {@code cron} trigger is one too, whose metric is a {@link CronWindow}.
 *
 * @param target how much of the metric one replica, or one Job, is for
 * @param activation it is active only above this value
 */
public record Trigger(String metric, double target, double activation) {
    public boolean isActive(double value) {
        return value > activation;
    }
}
