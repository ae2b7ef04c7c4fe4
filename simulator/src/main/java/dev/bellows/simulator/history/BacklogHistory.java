package dev.bellows.simulator.history;

/**
 * What became of the messages of a demand that is a queue.
 *
 * @param messages those that waited at the start and those that arrived
 * @param redelivered how often one went back into the queue, as its pod ended
 * @param meanBacklog with {@code peakBacklog}, of the messages that were waiting or being worked on
 */
public record BacklogHistory(
        long messages,
        long answered,
        long redelivered,
        double meanBacklog,
        long peakBacklog,
        TimeToAnswer timeToAnswer,
        Course course) {

    /**
     * Seconds from a message's arrival to the end of the work on it; all 0 without messages. One that is unanswered at
     * the end counts with its age, or answering nothing would look quick.
     *
     * @param oldestUnanswered the age of the oldest of those
     */
    public record TimeToAnswer(double mean, double p50, double p99, double max, double oldestUnanswered) {}

    /**
     * The same over time.
     *
     * @param answered messages a second
     * @param oldestSeconds the age of the oldest message that no pod has taken
     */
    public record Course(Curve backlog, Curve answered, Curve oldestSeconds) {}

    /** The backlog at the end. */
    public long unanswered() {
        return messages - answered;
    }
}
