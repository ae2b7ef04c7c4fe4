package dev.bellows.simulator.controllers.podautoscalers.vpa;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.podscaling.Sizing;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Follows the VPA's capping processor, for a pod of two like containers that request 100m. */
class LimitRangeBoundsTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            within the bounds            | 400 | 300  | 50  | 2000 | 0   | 0    | 300
            the limit meets the maximum  | 400 | 900  | 0   | 2000 | 0   | 0    | 500
            no limit, so no maximum      | 0   | 9000 | 0   | 2000 | 0   | 0    | 9000
            raised to the minimum        | 400 | 25   | 50  | 0    | 0   | 0    | 50
            both share the pod's maximum | 400 | 900  | 0   | 0    | 0   | 2000 | 250
            both share the pod's minimum | 400 | 25   | 0   | 0    | 301 | 0    | 151
            """)
    void clampsTheTarget(
            String name, long limit, long target, long min, long max, long podMin, long podMax, long expected) {
        List<String> names = List.of("a", "b");
        List<Container> pod = names.stream()
                .map(one -> new Container(one, cpu(100), cpu(limit), false))
                .toList();
        List<Sizing> sizings = names.stream()
                .map(one -> new Sizing(one, Resources.NONE, cpu(target), Resources.NONE, cpu(target)))
                .toList();

        List<Sizing> clamped = new LimitRangeBounds(cpu(min), cpu(max), cpu(podMin), cpu(podMax)).clamp(pod, sizings);

        assertEquals(expected, clamped.get(0).target().cpuMillis());
    }

    private static Resources cpu(long millis) {
        return millis == 0 ? Resources.NONE : Resources.NONE.with(Resources.CPU, millis);
    }
}
