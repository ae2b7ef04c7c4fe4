package dev.bellows.simulator.controllers.podautoscalers.load;

import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.history.BacklogHistory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Whole messages, first in and first out, and the workers that take one each at a time. Messages come at the start of
 * a second, and those of one second move together, so the work of a run does not grow with the rate. It sets no timers:
 * {@link #advanceTo} plays the seconds since the last call, with the rate and the workers that were set then.
 */
final class MessageQueue {
    private static final long MICROS = 1_000_000;

    /** Ten times a tenth must make a whole message. */
    private static final double ROUNDING = 1e-9;

    /** Messages of one second that are in the same state. The other times are microseconds, and set once it is taken. */
    static final class Batch {
        private final long arrivedAt;
        private long count;
        private long takenAt;
        private long doneAt;

        private Batch(long arrivedAt, long count) {
            this.arrivedAt = arrivedAt;
            this.count = count;
        }
    }

    private static final Comparator<Batch> YOUNGEST_FIRST = (one, other) -> one.arrivedAt != other.arrivedAt
            ? Long.compare(other.arrivedAt, one.arrivedAt)
            : Long.compare(other.doneAt, one.doneAt);

    private final long end;
    private final BacklogMeter meter;
    private final Deque<Batch> waiting = new ArrayDeque<>();
    private final PriorityQueue<Batch> inWork =
            new PriorityQueue<>((one, other) -> Long.compare(one.doneAt, other.doneAt));
    private final Set<Batch> claimed = new LinkedHashSet<>();
    private long second;
    private double rate;
    private double partialMessage;
    private long waitingCount;
    private long workers;
    private long busy;
    private long workMicros = MICROS;
    private long takenLastSecond;

    MessageQueue(long backlog, SeriesSteps steps) {
        end = steps.end();
        meter = new BacklogMeter(steps);
        arrive(backlog);
    }

    BacklogMeter meter() {
        return meter;
    }

    /** Those that no worker has taken. */
    long waiting() {
        return waitingCount;
    }

    /**
     * Those that wait or are worked on. Quick messages really spread over their second, so some are in work at any
     * moment, although here they are all done by its end.
     */
    long length() {
        long spread = (long) Math.ceil((double) takenLastSecond * (double) Math.min(workMicros, MICROS) / MICROS);
        return Math.max(meter.unansweredCount(), waitingCount + Math.min(workers, spread));
    }

    void setRate(double messagesPerSecond) {
        rate = messagesPerSecond;
    }

    /** Workers that go are as busy as the rest, since nothing tells Kubernetes which pods are idle. */
    void setWorkers(long count) {
        if (count < workers && busy > 0) {
            interrupt(busy - Math.min(count, Math.round((double) busy * (double) count / (double) workers)));
        }
        workers = count;
    }

    /** What is left of the messages in work goes faster or slower as well. */
    void setSecondsPerMessage(double seconds) {
        long micros = Math.max(1, Math.round(Math.min(seconds, 2.0 * (double) end) * MICROS));
        if (micros != workMicros) {
            long now = second * MICROS;
            double factor = (double) micros / (double) workMicros;
            // This keeps their order, so the heap stays valid.
            inWork.forEach(batch -> batch.doneAt = now + (long) Math.ceil((double) (batch.doneAt - now) * factor));
            workMicros = micros;
        }
    }

    /** Hands up to so many messages to a Job, which must {@link #answer} them or {@link #putBack} them. */
    List<Batch> claim(long most) {
        List<Batch> batches = new ArrayList<>();
        for (long left = Math.min(most, waitingCount); left > 0; ) {
            Batch batch = take(left, second * MICROS);
            batches.add(batch);
            left -= batch.count;
        }
        claimed.addAll(batches);
        return batches;
    }

    void answer(List<Batch> batches) {
        for (Batch batch : batches) {
            claimed.remove(batch);
            batch.doneAt = second * MICROS;
            record(batch);
        }
    }

    void putBack(List<Batch> batches) {
        batches.forEach(claimed::remove);
        batches.stream().sorted(YOUNGEST_FIRST).forEach(batch -> redeliver(batch.arrivedAt, batch.count));
    }

    /** Plays every second before that one. */
    void advanceTo(long now) {
        while (second < now) {
            boolean idle = rate == 0 && meter.unansweredCount() == 0;
            playSecond();
            second++;
            if (idle && second < now) {
                playSecond();
                second = now;
            }
        }
    }

    BacklogHistory close() {
        advanceTo(end);
        List.of(waiting, inWork, claimed)
                .forEach(batches -> batches.forEach(batch -> meter.unanswered(batch.count, batch.arrivedAt)));
        return meter.close();
    }

    private void playSecond() {
        partialMessage += rate;
        long whole = (long) (partialMessage + ROUNDING);
        partialMessage -= (double) whole;
        arrive(whole);
        takenLastSecond = 0;
        long until = (second + 1) * MICROS;
        work(second * MICROS, until);
        while (!inWork.isEmpty() && inWork.element().doneAt <= until) {
            Batch done = inWork.remove();
            busy -= done.count;
            record(done);
            work(done.doneAt, until);
        }
        meter.endSecond(second, length(), waiting.isEmpty() ? 0 : second + 1 - waiting.element().arrivedAt);
    }

    private void arrive(long count) {
        if (count > 0) {
            waiting.addLast(new Batch(second, count));
            waitingCount += count;
            meter.arrived(count);
        }
    }

    /** The idle workers answer all that they can before the second ends, and then each begin one more. */
    private void work(long from, long until) {
        long idle = workers - busy;
        if (idle == 0 || waitingCount == 0) {
            return;
        }
        long rounds = (until - from) / workMicros;
        for (long left = (long) Math.min((double) waitingCount, (double) idle * (double) rounds);
                left > 0 && waitingCount > 0; ) {
            Batch batch = take(left, from);
            left -= batch.count;
            record(batch);
        }
        long lastRound = from + rounds * workMicros;
        while (lastRound < until && busy < workers && waitingCount > 0) {
            Batch batch = take(workers - busy, lastRound);
            busy += batch.count;
            inWork.add(batch);
        }
    }

    private Batch take(long most, long at) {
        Batch head = waiting.element();
        Batch batch = head.count <= most ? waiting.remove() : new Batch(head.arrivedAt, most);
        if (batch != head) {
            head.count -= most;
        }
        waitingCount -= batch.count;
        takenLastSecond += batch.count;
        batch.takenAt = at;
        batch.doneAt = at + workMicros;
        return batch;
    }

    private void record(Batch done) {
        meter.answered(
                done.count, done.arrivedAt, done.takenAt / MICROS, (double) (done.doneAt - done.takenAt) / MICROS);
    }

    private void interrupt(long messages) {
        long left = messages;
        for (Batch batch : inWork.stream().sorted(YOUNGEST_FIRST).toList()) {
            long count = Math.min(left, batch.count);
            if (count > 0) {
                redeliver(batch.arrivedAt, count);
                batch.count -= count;
                left -= count;
            }
        }
        inWork.removeIf(batch -> batch.count == 0);
        busy -= messages;
    }

    private void redeliver(long arrivedAt, long count) {
        waiting.addFirst(new Batch(arrivedAt, count));
        waitingCount += count;
        meter.redelivered(count);
    }
}
