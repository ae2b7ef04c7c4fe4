package dev.bellows.simulator.controllers.podautoscalers.keda;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.controllers.podautoscalers.keda.ActivationPolicy.Pause;
import dev.bellows.simulator.controllers.podautoscalers.keda.ActivationPolicy.TriggerState;
import dev.bellows.simulator.controllers.podautoscalers.keda.JobScalingPolicy.Combination;
import dev.bellows.simulator.controllers.podautoscalers.keda.JobScalingPolicy.Reading;
import dev.bellows.simulator.controllers.podautoscalers.keda.JobScalingPolicy.Strategy;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row names the function of KEDA's {@code pkg/scaling} whose behaviour it follows. */
class KedaRulesTest {
    /** See {@code executor/scale_scaledobjects.go}. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            scaleFromZeroOrIdle: to one                    | 0 |   | none | 0 | ACTIVE   | true  | 1
            scaleFromZeroOrIdle: to the minimum            | 3 | 0 | none | 0 | ACTIVE   | true  | 3
            scaleFromZeroOrIdle: from the idle count       | 3 | 1 | none | 1 | ACTIVE   | true  | 3
            scaleFromZeroOrIdle: not if scale-out pauses   | 0 |   | out  | 0 | ACTIVE   | true  | 0
            RequestScale: the rest is for the HPA          | 0 |   | none | 7 | ACTIVE   | true  | 7
            scaleToZeroOrIdle: from any count at once      | 0 |   | none | 7 | INACTIVE | true  | 0
            scaleToZeroOrIdle: not while cooling down      | 0 |   | none | 7 | INACTIVE | false | 7
            scaleToZeroOrIdle: to the idle count           | 3 | 0 | none | 3 | INACTIVE | true  | 0
            scaleToZeroOrIdle: not if scale-in pauses      | 0 |   | in   | 7 | INACTIVE | true  | 7
            RequestScale: a minimum never rests            | 2 |   | none | 7 | INACTIVE | true  | 7
            RequestScale: up to the minimum while inactive | 2 |   | none | 0 | INACTIVE | true  | 2
            RequestScale: an idle workload stays idle      | 2 | 0 | none | 0 | INACTIVE | false | 0
            RequestScale: a failing trigger forbids rest   | 0 |   | none | 7 | UNKNOWN  | true  | 7
            handlePaused: nothing wakes it                 | 2 |   | all  | 0 | ACTIVE   | true  | 0
            """)
    void activation(
            String rule,
            int min,
            Integer idle,
            String pause,
            int current,
            TriggerState state,
            boolean cooled,
            int expected) {
        ActivationPolicy policy = new ActivationPolicy(
                min,
                idle == null ? OptionalInt.empty() : OptionalInt.of(idle),
                300,
                0,
                false,
                new Pause(pause.equals("all"), OptionalInt.empty(), pause.equals("in"), pause.equals("out")));
        assertEquals(expected, policy.replicas(current, state, cooled), rule);
    }

    /** {@code scaleToZeroOrIdle} goes by the creation only while there is no {@code lastActiveTime}. */
    @ParameterizedTest
    @CsvSource({"599, , false", "600, , true", "329, 30, false", "330, 30, true", "700, 500, false"})
    void cooldown(long now, Long lastActive, boolean expected) {
        ActivationPolicy policy = new ActivationPolicy(0, OptionalInt.empty(), 300, 600, false, Pause.NONE);
        assertEquals(
                expected,
                policy.hasCooledDown(now, 0, lastActive == null ? OptionalLong.empty() : OptionalLong.of(lastActive)));
    }

    /** See {@code executor/scale_jobs.go}. The maximum is 10 above the minimum. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            defaultScalingStrategy: less those that run     | DEFAULT  | 0 | 8  | 1   | 3 | 1 | 5
            CalculateQueueLengthAndMaxValue: rounded up     | DEFAULT  | 0 | 7  | 2   | 0 | 0 | 4
            getMaxValue: within the maximum                 | DEFAULT  | 0 | 99 | 1   | 3 | 0 | 7
            createJobs: no more Jobs than messages          | DEFAULT  | 0 | 2  | 0.5 | 0 | 0 | 2
            getScalingDecision: the minimum comes first     | DEFAULT  | 2 | 8  | 1   | 0 | 0 | 2
            getScalingDecision: the minimum is not counted  | DEFAULT  | 2 | 3  | 1   | 2 | 0 | 3
            customScalingStrategy: less 1 and half the Jobs | CUSTOM   | 0 | 8  | 1   | 5 | 0 | 5
            accurateScalingStrategy: less the pending       | ACCURATE | 0 | 5  | 1   | 4 | 1 | 4
            accurateScalingStrategy: within the maximum     | ACCURATE | 0 | 9  | 1   | 4 | 1 | 6
            eagerScalingStrategy: whatever runs             | EAGER    | 0 | 3  | 1   | 4 | 0 | 3
            eagerScalingStrategy: within the free slots     | EAGER    | 0 | 9  | 1   | 4 | 2 | 4
            """)
    void strategies(
            String rule,
            Strategy strategy,
            int min,
            double length,
            double target,
            int running,
            int pending,
            int expected) {
        JobScalingPolicy policy = new JobScalingPolicy(min, 10, strategy, 1, 0.5, Combination.MAX);
        assertEquals(expected, policy.jobsToStart(List.of(new Reading(length, target)), running, pending), rule);
    }

    /** {@code IsScaledJobActive} picks by the queues' lengths, not by the Jobs that they ask for. */
    @ParameterizedTest
    @CsvSource({"MAX, 2", "MIN, 5", "AVG, 4", "SUM, 7"})
    void severalTriggers(Combination combination, int expected) {
        JobScalingPolicy policy = new JobScalingPolicy(0, 100, Strategy.DEFAULT, 0, 0, combination);
        assertEquals(expected, policy.jobsToStart(List.of(new Reading(20, 10), new Reading(5, 1)), 0, 0));
    }
}
