package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.kubernetes.field.CronSchedule;
import dev.bellows.simulator.controllers.karpenter.api.NodePoolBudget;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.settings.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Pattern;

/** A disruption budget's cron schedule, which opens a window of its duration each time that it fires. */
record BudgetSchedule(String text, Lifecycle.Schedule cron, Duration duration, String durationText)
        implements NodePoolBudget.Schedule {
    private static final Pattern DURATION = Pattern.compile("([0-9]+[hm]|[0-9]+h[0-9]+m)(0s)?");

    static BudgetSchedule read(Value schedule, Value duration) {
        if (schedule.text().contains("TZ=") || schedule.text().startsWith("@every")) {
            throw schedule.expected("five fields of cron, which count in UTC, or a macro such as @daily");
        }
        if (!DURATION.matcher(duration.text()).matches()) {
            throw duration.expected("whole hours and minutes, such as 8h or 1h30m");
        }
        return new BudgetSchedule(
                schedule.text(),
                schedule.parse(text -> CronSchedule.parse(text, ZoneOffset.UTC)),
                duration.parse(Durations::parse),
                duration.text());
    }

    @Override
    public boolean isActiveAt(Instant time) {
        return cron.after(time.minus(duration))
                .filter(fired -> !fired.isAfter(time))
                .isPresent();
    }

    @Override
    public Optional<Instant> nextChangeAfter(Instant time) {
        return cron.after(time.minus(duration)).map(fired -> fired.isAfter(time) ? fired : fired.plus(duration));
    }

    @Override
    public String toString() {
        return text + " for " + durationText;
    }
}
