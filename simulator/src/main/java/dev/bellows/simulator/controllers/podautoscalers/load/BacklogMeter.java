package dev.bellows.simulator.controllers.podautoscalers.load;

import dev.bellows.simulator.engine.gauge.Gauge;
import dev.bellows.simulator.engine.gauge.SeriesSteps;
import dev.bellows.simulator.engine.gauge.WaitHistogram;
import dev.bellows.simulator.history.BacklogHistory;
import java.util.List;

/** One queue's length over time, and how long its messages took. */
final class BacklogMeter {
    private static final double MILLIS = 1000;

    private final long end;
    private final Gauge backlog;
    private final Gauge answerRate;
    private final Gauge oldest;
    private final WaitHistogram millisToAnswer = new WaitHistogram();
    private double totalSeconds;
    private double oldestUnanswered;
    private long messages;
    private long answered;
    private long answeredBefore;
    private long redelivered;
    private long peak;
    private long countFrom;

    BacklogMeter(SeriesSteps steps) {
        end = steps.end();
        backlog = new Gauge(steps);
        answerRate = new Gauge(steps);
        oldest = new Gauge(steps);
    }

    /** Leaves out the waiting before that second, which is the workload's first start. */
    void countFrom(long second) {
        countFrom = second;
    }

    void arrived(long count) {
        messages += count;
    }

    void redelivered(long count) {
        redelivered += count;
    }

    /** So many messages of one second were taken in another, and worked on for that long. */
    void answered(long count, long arrivedAt, long takenAt, double workSeconds) {
        answered += count;
        addTime(count, (double) waited(arrivedAt, takenAt) + workSeconds);
    }

    /** So many messages of one second are left at the end. */
    void unanswered(long count, long arrivedAt) {
        double age = (double) waited(arrivedAt, end);
        oldestUnanswered = Math.max(oldestUnanswered, age);
        addTime(count, age);
    }

    private long waited(long arrivedAt, long until) {
        return Math.max(0, until - Math.max(arrivedAt, countFrom));
    }

    private void addTime(long count, double seconds) {
        totalSeconds += (double) count * seconds;
        millisToAnswer.add(Math.round(seconds * MILLIS), count);
    }

    long unansweredCount() {
        return messages - answered;
    }

    /** Records how a second ended. */
    void endSecond(long second, long length, long oldestSeconds) {
        peak = Math.max(peak, length);
        backlog.set(second, (double) length);
        answerRate.set(second, (double) (answered - answeredBefore));
        oldest.set(second, (double) oldestSeconds);
        answeredBefore = answered;
    }

    BacklogHistory close() {
        List.of(backlog, answerRate, oldest).forEach(Gauge::close);
        return new BacklogHistory(
                messages,
                answered,
                redelivered,
                backlog.mean(),
                peak,
                new BacklogHistory.TimeToAnswer(
                        totalSeconds / (double) Math.max(1, messages),
                        percentile(50),
                        percentile(99),
                        percentile(100),
                        oldestUnanswered),
                new BacklogHistory.Course(backlog.curve(), answerRate.curve(), oldest.curve()));
    }

    private double percentile(int percent) {
        return (double) millisToAnswer.percentile(percent) / MILLIS;
    }
}
