package dev.bellows.simulator.engine.cost;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The cost of some nodes over any span of a run. It hears of their prices in any order, and is then closed. */
final class CostCurve implements NodePrice.ChangeListener {
    private record Level(double hourly, double costBefore) {}

    private final NavigableMap<Long, Double> changes = new TreeMap<>();
    private final NavigableMap<Long, Level> levels = new TreeMap<>();

    @Override
    public void changed(long second, double difference) {
        changes.merge(second, difference, Double::sum);
    }

    void close() {
        double hourly = 0;
        for (Map.Entry<Long, Double> change : changes.entrySet()) {
            hourly += change.getValue();
            levels.put(change.getKey(), new Level(hourly, upTo(change.getKey())));
        }
    }

    double between(long from, long to) {
        return upTo(to) - upTo(from);
    }

    private double upTo(long second) {
        Map.Entry<Long, Level> last = levels.floorEntry(second);
        return last == null
                ? 0
                : last.getValue().costBefore()
                        + Bill.costOf(last.getValue().hourly(), (double) (second - last.getKey()));
    }
}
