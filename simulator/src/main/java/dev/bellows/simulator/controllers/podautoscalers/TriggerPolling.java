package dev.bellows.simulator.controllers.podautoscalers;

import dev.bellows.simulator.engine.controlplane.ControlPlane;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.engine.controlplane.PeriodicController;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/** What the scale loops of KEDA's two kinds have in common. */
final class TriggerPolling {
    private TriggerPolling() {}

    /** Polls each version at its own interval, from the second in which it is applied, as KEDA then starts a new loop. */
    static <T> void start(
            ControlPlane plane, ObjectVersions<T> versions, Function<T, Long> interval, Consumer<T> poll) {
        versions.bySecond()
                .forEach((from, version) -> PeriodicController.start(
                        plane,
                        from,
                        interval.apply(version),
                        Objects.requireNonNullElse(versions.bySecond().higherKey(from), versions.until()),
                        () -> poll.accept(version)));
    }

    static String describe(String metric, double value) {
        return metric + " is "
                + BigDecimal.valueOf(value)
                        .setScale(3, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString();
    }
}
