package dev.bellows.simulator.controllers.knative;

import dev.bellows.simulator.controllers.knative.kpa.KnativeService;
import dev.bellows.simulator.engine.arrivals.ArrivalProcess;
import dev.bellows.simulator.engine.arrivals.Arrivals;
import dev.bellows.simulator.engine.chance.Chance;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * The requests that a route sends to one revision. Each is drawn by itself, as an ingress picks by weight.
 *
 * @param percents by the second from which each holds
 */
record RoutedArrivals(Arrivals all, NavigableMap<Long, Integer> percents) implements Arrivals {
    static ArrivalProcess of(ServiceTraffic traffic) {
        NavigableMap<Long, Integer> percents = new TreeMap<>();
        traffic.versions()
                .forEach(life -> life.bySecond().forEach((second, version) -> percents.put(second, version.percent())));
        // Requests for a Service that does not exist yet are its own to fail.
        percents.putIfAbsent(0L, traffic.service().kind().equals(KnativeService.KIND) ? 100 : 0);
        ArrivalProcess requests = traffic.requests();
        if (percents.values().stream().allMatch(percent -> percent == 100)) {
            return requests;
        }
        return new ArrivalProcess(
                requests.patterns().stream()
                        .<Arrivals>map(pattern -> new RoutedArrivals(pattern, percents))
                        .toList(),
                requests.lengths());
    }

    @Override
    public Cursor open(Chance chance, long end) {
        Cursor cursor = all.open(chance, end);
        SplittableRandom random = chance.at("route", 0);
        return new Cursor() {
            @Override
            public long next() {
                long time = cursor.next();
                while (time != NEVER
                        && random.nextInt(100)
                                >= Objects.requireNonNull(percents.floorEntry(time / SECOND))
                                        .getValue()) {
                    time = cursor.next();
                }
                return time;
            }

            @Override
            public long recordedLength() {
                return cursor.recordedLength();
            }
        };
    }

    /** All of them are walked through. */
    @Override
    public double expected(long end) {
        return all.expected(end);
    }
}
