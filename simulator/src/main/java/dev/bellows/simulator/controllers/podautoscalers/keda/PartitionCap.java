package dev.bellows.simulator.controllers.podautoscalers.keda;

/**
 * Keeps a Kafka trigger from asking for more consumers than there are partitions, as its scaler's {@code getTotalLag} does.
 *
 * @param evenly whether the consumers must divide the partitions without a remainder
 */
public record PartitionCap(int partitions, boolean evenly) {
    /** KEDA rounds the quotient down, so a lag just above the cap passes, and asks for one consumer too many. */
    double reported(double lag, double threshold) {
        if (evenly) {
            return threshold * smallestDivisorFrom(lag / threshold);
        }
        return Math.floor(lag / threshold) > partitions ? partitions * threshold : lag;
    }

    private int smallestDivisorFrom(double consumers) {
        for (int divisor = (int) Math.max(1, Math.ceil(consumers)); divisor <= partitions / 2; divisor++) {
            if (partitions % divisor == 0) {
                return divisor;
            }
        }
        return partitions;
    }
}
