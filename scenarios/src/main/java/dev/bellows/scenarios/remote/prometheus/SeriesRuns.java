package dev.bellows.scenarios.remote.prometheus;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One series as its runs of equal values. A week may have tens of millions of changes, so each takes only two ints. */
final class SeriesRuns {
    /** The value at each point from the first to the last, both included. */
    record Run(int first, int last, double value) {}

    private static final int ABSENT = -1;

    private int[] starts = new int[1];
    /** A whole number stands for itself, and a code below {@link #ABSENT} for an entry of {@link #others}. */
    private int[] codes = new int[1];

    private final List<Double> others = new ArrayList<>();
    private int size;
    private int last = -1;

    /** Takes values that are not negative, in order of time. Points that are there already are not added again. */
    void add(int first, int to, double value) {
        if (to <= last) {
            return;
        }
        if (size > 0 && first > last + 1) {
            append(last + 1, ABSENT);
        }
        if (size == 0 || value(size - 1) != value) {
            boolean whole = (int) value == value;
            if (!whole) {
                others.add(value);
            }
            append(Math.max(first, last + 1), whole ? (int) value : ABSENT - others.size());
        }
        last = to;
    }

    private void append(int start, int code) {
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, size + size / 4 + 2);
            codes = Arrays.copyOf(codes, starts.length);
        }
        starts[size] = start;
        codes[size++] = code;
    }

    private double value(int index) {
        return codes[index] < ABSENT ? others.get(ABSENT - codes[index] - 1) : codes[index];
    }

    private Run run(int index) {
        return new Run(starts[index], index + 1 < size ? starts[index + 1] - 1 : last, value(index));
    }

    void addAll(SeriesRuns later) {
        later.runs().forEach(run -> add(run.first(), run.last(), run.value()));
    }

    List<Run> runs() {
        List<Run> runs = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            if (codes[i] != ABSENT) {
                runs.add(run(i));
            }
        }
        return runs;
    }

    boolean isEmpty() {
        return size == 0;
    }

    int first() {
        return starts[0];
    }

    int last() {
        return last;
    }

    /** The last run that starts by this point, or else the first. */
    Run near(int point) {
        int found = Arrays.binarySearch(starts, 0, size, point);
        int index = Math.max(0, found >= 0 ? found : -found - 2);
        return run(codes[index] == ABSENT ? index - 1 : index);
    }

    boolean has(int point) {
        return hasAny(point, point);
    }

    /** Whether it has a value at any point from the first to the last. */
    boolean hasAny(int from, int to) {
        Run run = near(to);
        return run.first() <= to && from <= run.last();
    }
}
