package dev.bellows.simulator.settings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.Fixtures;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutoscalerSettingsTest {
    @Test
    void everyDefaultIsValidAndSettingItChangesNothing() {
        for (Flag<?> flag : Flag.all()) {
            AutoscalerSettings restated = AutoscalerSettings.defaults().with(flag, flag.defaults());
            assertEquals(AutoscalerSettings.defaults().get(flag), restated.get(flag), flag.name());
        }
    }

    @Test
    void readsListsAndRanges() {
        AutoscalerSettings settings = AutoscalerSettings.defaults()
                .with(Flag.EXPANDER, "priority, price")
                .with(Flag.GPU_TOTAL, "t4:0:16", "a100:1:2");

        assertEquals(List.of("priority", "price"), settings.get(Flag.EXPANDER));
        assertEquals(List.of(new Limit("t4", 0, 16), new Limit("a100", 1, 2)), settings.get(Flag.GPU_TOTAL));
    }

    @ParameterizedTest(name = "{0}={1}")
    @CsvSource({
        "max-nodes-total, -1, at least 0",
        "max-nodes-total, 1.5, whole number",
        "cores-total, 100, MIN:MAX",
        "cores-total, 9:1, min <= max",
        "gpu-total, 0:4, TYPE:MIN:MAX",
        "scale-down-utilization-threshold, 50, from 0 to 1",
        "scale-down-utilization-threshold, NaN, a number",
        "force-ds, maybe, true or false",
        "scan-interval, 0s, at least 1s",
        "scale-down-unneeded-time, 10, not a duration",
        "expander, 'price,', commas"
    })
    void refusesWhatAFlagCannotTake(String flag, String value, String complaint) {
        String message = assertThrows(IllegalArgumentException.class, () -> Fixtures.flags(flag + "=" + value))
                .getMessage();
        assertTrue(message.contains(complaint), message);
    }

    @ParameterizedTest(name = "{0} is {1} ms")
    @CsvSource({
        "0, 0, 0s",
        "90s, 90000, 1m30s",
        "1h30m, 5400000, 1h30m",
        "0.5h, 1800000, 30m",
        "1500ms, 1500, 1.5s",
        "7d, 604800000, 168h",
        "10m0s, 600000, 10m"
    })
    void readsAndWritesDurations(String text, long millis, String shortest) {
        assertEquals(Duration.ofMillis(millis), Durations.parse(text));
        assertEquals(shortest, Durations.format(Duration.ofMillis(millis)));
    }
}
