package dev.bellows.scenarios.timeline.recorded;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A replica count over time, kept as its changes. A week of a large cluster has millions, so they are plain arrays. */
public final class ReplicaChanges {
    private final int[] seconds;
    private final int[] counts;

    private ReplicaChanges(int[] seconds, int[] counts) {
        this.seconds = seconds;
        this.counts = counts;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Reads what {@link #toString()} writes. */
    public static ReplicaChanges parse(String text) {
        Builder changes = builder();
        for (String change : text.isBlank() ? new String[0] : text.strip().split(" ", -1)) {
            int colon = change.indexOf(':');
            try {
                changes.add(
                        Integer.parseInt(change, 0, Math.max(0, colon), 10),
                        Integer.parseInt(change, colon + 1, change.length(), 10));
            } catch (NumberFormatException notNumbers) {
                throw new IllegalArgumentException("expected SECOND:REPLICAS, got '" + change + "'", notNumbers);
            }
        }
        return changes.build();
    }

    public int size() {
        return seconds.length;
    }

    /** When the change of that index happened. */
    public long second(int index) {
        return seconds[index];
    }

    /** The count from the change of that index on. */
    public int count(int index) {
        return counts[index];
    }

    /** The count in that second; 0 before the first change. */
    public int at(long second) {
        int found = Arrays.binarySearch(seconds, (int) Math.min(second, Integer.MAX_VALUE));
        int index = found >= 0 ? found : -found - 2;
        return index < 0 ? 0 : counts[index];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ReplicaChanges changes
                && Arrays.equals(seconds, changes.seconds)
                && Arrays.equals(counts, changes.counts);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(seconds) * 31 + Arrays.hashCode(counts);
    }

    /** As the file has them: {@code 0:3 600:5}. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < seconds.length; i++) {
            text.append(i == 0 ? "" : " ").append(seconds[i]).append(':').append(counts[i]);
        }
        return text.toString();
    }

    /** Takes samples in order of time, and keeps those that differ from the one before. */
    public static final class Builder {
        private int[] seconds = new int[4];
        private int[] counts = new int[4];
        private int size;
        private long latest = -1;

        private Builder() {}

        public Builder add(long second, int replicas) {
            if (second <= latest || second > Integer.MAX_VALUE || replicas < 0) {
                throw new IllegalArgumentException(
                        "the seconds must rise from 0 and replicas not be negative, got " + second + ":" + replicas);
            }
            latest = second;
            if (size > 0 && counts[size - 1] == replicas) {
                return this;
            }
            if (size == seconds.length) {
                seconds = Arrays.copyOf(seconds, size * 2);
                counts = Arrays.copyOf(counts, size * 2);
            }
            seconds[size] = (int) second;
            counts[size++] = replicas;
            return this;
        }

        public ReplicaChanges build() {
            return new ReplicaChanges(Arrays.copyOf(seconds, size), Arrays.copyOf(counts, size));
        }
    }
}
