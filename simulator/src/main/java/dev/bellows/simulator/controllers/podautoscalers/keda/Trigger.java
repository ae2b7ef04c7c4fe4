package dev.bellows.simulator.controllers.podautoscalers.keda;

import java.util.Optional;

/**
 * A trigger that reads a metric of the demand. A {@code cron} trigger is one too, whose metric is a {@link CronWindow}.
 *
 * @param name what a formula calls it; empty if it has none
 * @param average whether its {@code metricType} is {@code AverageValue}, and not {@code Value}
 * @param target how much of the metric one replica, or one Job, is for
 * @param activation it is active only above this value
 * @param cached whether the HPA gets the value of the last poll
 * @param failing whether a dump shows that it fails, and no demand says otherwise
 */
public record Trigger(
        String name,
        String metric,
        boolean average,
        double target,
        double activation,
        Optional<PartitionCap> cap,
        boolean cached,
        boolean failing) {
    /** One that passes its metric on as it is. */
    public static Trigger plain(String name, String metric, boolean average, double target, double activation) {
        return new Trigger(name, metric, average, target, activation, Optional.empty(), false, false);
    }

    public boolean isActive(double value) {
        return value > activation;
    }

    /** What the scaler reports of that value. */
    public double reported(double value) {
        return cap.isPresent() ? cap.get().reported(value, target) : value;
    }
}
