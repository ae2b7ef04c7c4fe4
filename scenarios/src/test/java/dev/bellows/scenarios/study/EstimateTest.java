package dev.bellows.scenarios.study;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EstimateTest {
    /** The margins are a printed table's t (12.706, 4.303, 2.776) times the standard error. */
    @ParameterizedTest(name = "{0} is {1} give or take {2}")
    @CsvSource({"1 3, 2, 12.706, true", "9 10 11, 10, 2.484, false", "1 2 3 4 5, 3, 1.963, false", "0 0, 0, 0, true"})
    void theIntervalIsStudents(String values, double mean, double margin, boolean holdsZero) {
        Estimate estimate = Estimate.of(
                Stream.of(values.split(" ")).mapToDouble(Double::parseDouble).toArray());
        assertEquals(mean, estimate.mean(), 1e-12);
        assertEquals(mean - margin, estimate.low().orElseThrow(), 1e-3);
        assertEquals(mean + margin, estimate.high().orElseThrow(), 1e-3);
        assertEquals(holdsZero, estimate.withinNoise());
    }

    @Test
    void oneRunHasNoInterval() {
        assertEquals(new Estimate(0, OptionalDouble.empty()), Estimate.of(0));
        assertFalse(Estimate.of(0).withinNoise());
    }

    @Test
    void equalValuesLeaveNoTraceOfRounding() {
        assertEquals(new Estimate(0.1, OptionalDouble.of(0)), Estimate.of(0.1, 0.1, 0.1));
    }
}
