package dev.bellows.cli;

import dev.bellows.simulator.history.Curve;
import dev.bellows.simulator.history.QueueHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Made-up Kueue queues, whose figures the tests of the views can state exactly. */
public final class QueueHistories {
    private QueueHistories() {}

    /**
     * Its Jobs wait 60 s for nodes, and 2 still wait at the end. It uses 10 GPUs of its 8, and lends 4 of 64 cores.
     * Of its {@code further} quotas, the first 4 have noise, which packs worst, and the others are idle.
     */
    public static QueueHistory queue(String name, int jobs, long forQuota, int evictions, int further, int steps) {
        SplittableRandom random = new SplittableRandom(name.hashCode());
        Curve none = level(0, steps);
        Curve noise = Curve.of(steps, step -> random.nextDouble());
        List<QueueHistory.Quota> quotas = new ArrayList<>(List.of(
                new QueueHistory.Quota(
                        "a100", "cpu", 64_000, 12_500, 32_000, 0, 4000, level(12_500, steps), none, level(4000, steps)),
                new QueueHistory.Quota(
                        "a100", "nvidia.com/gpu", 8, 10, 10, 2, 0, level(10, steps), level(2, steps), none)));
        for (int index = 0; index < further; index++) {
            quotas.add(
                    index < 4
                            ? new QueueHistory.Quota("f" + index, "cpu", 8000, 1, 1, 0, 0, noise, noise, noise)
                            : new QueueHistory.Quota("f" + index, "memory", 1L << 30, 0, 0, 0, 0, none, none, none));
        }
        return new QueueHistory(
                name,
                Optional.of("research"),
                new QueueHistory.Jobs(jobs, jobs - 5L, 0, 3, 2),
                new QueueHistory.Wait((double) forQuota, forQuota, 2 * forQuota, 3 * forQuota, 4 * forQuota),
                new QueueHistory.Wait(60, 50, 120, 150, 180),
                new QueueHistory.Preemptions(evictions, 1, 0, 1.5 * evictions),
                OptionalDouble.of(1.5),
                quotas,
                new QueueHistory.Course(level(2, steps), level(1, steps), level(5, steps)),
                IntStream.range(0, evictions)
                        .mapToObj(index -> new QueueHistory.Eviction(
                                30L * index, "ml/" + name + index, Optional.of("ml/train"), "InCohortReclamation", 1.5))
                        .toList());
    }

    private static Curve level(double value, int steps) {
        return Curve.of(steps, step -> value);
    }
}
