package dev.bellows.simulator.engine.cost;

import dev.bellows.simulator.timeline.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** A node's hourly price through a run. One that is unknown at first may become known, and then stays so. */
public final class NodePrice {
    /** Hears by how much the hourly price rises at a second. */
    public interface ChangeListener {
        void changed(long second, double difference);
    }

    /** {@code costBefore} is that of the run up to {@code from}, so that no span has to be added up step by step. */
    private record Step(long from, OptionalDouble hourly, double costBefore) {
        double costAt(long second) {
            return costBefore + Bill.costOf(hourly.orElse(0), (double) (second - from));
        }
    }

    private final List<Step> steps = new ArrayList<>(1);

    /** It stays at that price until it is {@linkplain #change changed}. */
    public NodePrice(OptionalDouble atStart) {
        steps.add(new Step(0, atStart, 0));
    }

    /** Events must come in order of time. */
    public void change(long second, Event.Price event) {
        Step last = steps.get(steps.size() - 1);
        if (last.from() == second) {
            steps.remove(steps.size() - 1);
        }
        steps.add(new Step(second, event.appliedTo(last.hourly()), last.costAt(second)));
    }

    public OptionalDouble latest() {
        return steps.get(steps.size() - 1).hourly();
    }

    /** The least that it ever is. */
    public OptionalDouble lowest() {
        return steps.stream().flatMapToDouble(step -> step.hourly().stream()).min();
    }

    /** The mean from one second up to another; absent if it is unknown for any of that time. */
    public OptionalDouble mean(long from, long to) {
        Step first = steps.get(indexAt(from));
        Step last = steps.get(indexAt(Math.max(from, to - 1)));
        return first.from() == last.from() || first.hourly().isEmpty()
                ? first.hourly()
                : OptionalDouble.of(Bill.perHour(last.costAt(to) - first.costAt(from), to - from));
    }

    /** Tells what a node that lives for that time adds to the hourly cost: from nothing, and back to nothing. */
    public void trace(long from, long to, ChangeListener listener) {
        double price = 0;
        int first = indexAt(from);
        for (Step step : steps.subList(first, indexAt(Math.max(from, to - 1)) + 1)) {
            double next = step.hourly().orElse(0);
            listener.changed(Math.max(from, step.from()), next - price);
            price = next;
        }
        listener.changed(to, -price);
    }

    private int indexAt(long second) {
        int low = 0;
        int high = steps.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (steps.get(middle).from() <= second) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
