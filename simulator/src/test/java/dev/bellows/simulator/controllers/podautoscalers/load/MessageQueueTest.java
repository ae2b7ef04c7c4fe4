package dev.bellows.simulator.controllers.podautoscalers.load;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.history.BacklogHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class MessageQueueTest {
    private static final int END = 120;
    private static final SeriesSteps STEPS = new SeriesSteps(1, END);

    @Property(tries = 200, seed = "1")
    void agreesWithAQueueOfSingleMessages(
            @ForAll @Size(max = 60) List<@IntRange(max = 6) Integer> arrivals,
            @ForAll @IntRange(min = 1, max = 5) int workers,
            @ForAll @IntRange(min = 20, max = 6000) int millis) {
        MessageQueue queue = new MessageQueue(0, STEPS);
        queue.setWorkers(workers);
        queue.setSecondsPerMessage(millis / 1000.0);
        PriorityQueue<Long> freeAt = new PriorityQueue<>();
        for (int worker = 0; worker < workers; worker++) {
            freeAt.add(0L);
        }
        List<Double> times = new ArrayList<>();
        long answered = 0;
        for (int second = 0; second < arrivals.size(); second++) {
            queue.setRate(arrivals.get(second));
            queue.advanceTo(second + 1);
            for (int message = 0; message < arrivals.get(second); message++) {
                long taken = Math.max(second * 1000L, freeAt.remove());
                freeAt.add(taken + millis);
                boolean done = taken + millis <= END * 1000;
                answered += done ? 1 : 0;
                long waited = taken / 1000 - second;
                times.add(done ? (double) waited + millis / 1000.0 : END - second);
            }
        }
        queue.setRate(0);

        BacklogHistory result = queue.close();

        // Within a second, quick messages may go to another worker than they would one by one.
        double slack = millis < 1000 ? 1 : 1e-6;
        assertEquals(times.size(), result.messages());
        assertEquals((double) answered, (double) result.answered(), millis < 1000 ? workers : 0);
        assertEquals(
                times.stream().mapToDouble(time -> time).average().orElse(0),
                result.timeToAnswer().mean(),
                slack);
        assertEquals(
                times.stream().mapToDouble(time -> time).max().orElse(0),
                result.timeToAnswer().max(),
                slack + 1e-6);
    }

    @Property(tries = 200, seed = "2")
    void losesNoMessageWhileWorkersComeAndGo(
            @ForAll @Size(max = 20) List<@IntRange(max = 999) Integer> changes,
            @ForAll @IntRange(max = 50) int backlog) {
        MessageQueue queue = new MessageQueue(backlog, STEPS);
        long quarters = 0;
        long now = 0;
        for (int change : changes) {
            queue.setRate(change % 10 / 4.0);
            queue.setWorkers(change / 10 % 10);
            queue.setSecondsPerMessage(0.1 + change / 100.0);
            List<MessageQueue.Batch> claim = queue.claim(change % 3);
            quarters += 3L * (change % 10);
            now += 3;
            queue.advanceTo(now);
            if (change % 2 == 0) {
                queue.answer(claim);
            } else {
                queue.putBack(claim);
            }
            assertTrue(queue.waiting() >= 0 && queue.waiting() <= queue.length());
        }
        queue.setRate(0);
        queue.setWorkers(1000);
        queue.setSecondsPerMessage(0.1);

        BacklogHistory result = queue.close();

        assertEquals(backlog + quarters / 4, result.messages());
        assertEquals(result.messages(), result.answered());
        assertEquals(0, queue.length());
    }
}
