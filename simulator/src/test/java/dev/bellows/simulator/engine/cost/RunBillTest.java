package dev.bellows.simulator.engine.cost;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.simulator.model.BillingTerms;
import dev.bellows.simulator.model.BillingTerms.Commitment;
import dev.bellows.simulator.model.CappedHours;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunBillTest {
    private static final double CLOSE = 1e-6;

    /** The commitment covers 2 an hour, and nodes for 4 an hour run for one of two hours. */
    @ParameterizedTest
    @CsvSource({"0, 0, 4, 1", "0, 1800, 2, 0", "1800, 1800, 4, 1", "1800, 0, 3, 0.5"})
    void eachHourOfTheClockIsBilledByItself(long start, long from, double total, double unused) {
        BillingTerms terms = BillingTerms.of(List.of(new Commitment(1, 0.5)));
        Coverage onDemand = Coverage.of(terms, Optional.empty(), false);
        RunBill bill = new RunBill(terms, Instant.ofEpochSecond(start), 7200);

        bill.add(new NodePrice(OptionalDouble.of(4)), onDemand, from, from + 3600);
        bill.close();

        assertEquals(unused, bill.unused(), CLOSE);
        assertEquals(total, 4 * bill.factorOf(onDemand) + bill.unused(), CLOSE);
    }

    /** The node costs 1 an hour, and its cap is 600. */
    @ParameterizedTest
    @CsvSource({"0, 599, 599", "0, 730, 600", "0, 830, 700", "200, 1460, 1130"})
    void aNodeIsFreeFromItsCapToTheEndOfTheMonth(long fromHour, long toHour, double total) {
        BillingTerms terms = BillingTerms.NONE.withCaps(new CappedHours(Map.of("cx", Map.of("", 600.0)), Set.of()));
        Coverage capped = new Coverage(1, 600);
        RunBill bill = new RunBill(terms, Instant.EPOCH, toHour * 3600);

        bill.add(new NodePrice(OptionalDouble.of(1)), capped, fromHour * 3600, toHour * 3600);
        bill.close();

        double own = (double) (toHour - fromHour);
        assertEquals(total, own * bill.factorOf(capped), CLOSE);
        assertEquals(total, bill.hourlyCost(0, toHour * 3600, own / toHour) * toHour, CLOSE);
    }

    @Property(seed = "1", tries = 200)
    void thePartsAndTheSeriesMakeTheSameTotalAboveTheBound(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        BillingTerms terms = new BillingTerms(
                List.of(new Commitment(random.nextDouble(2), 0.3), new Commitment(random.nextDouble(1), 0.6)),
                0.1,
                Map.of("reserved", 0.4),
                CappedHours.NONE);
        long end = 600 * random.nextLong(1, 40);
        RunBill bill = new RunBill(terms, Instant.ofEpochSecond(random.nextLong(3600)), end);
        record Life(double price, Coverage coverage, long from, long to) {
            double costIn(long start, long stop) {
                return Bill.costOf(price, (double) Math.max(0, Math.min(to, stop) - Math.max(from, start)));
            }
        }
        List<Life> lives = random.longs(8, 0, end)
                .mapToObj(from -> new Life(
                        random.nextDouble(2),
                        Coverage.of(
                                terms,
                                Optional.of(random.nextBoolean() ? "reserved" : "other"),
                                random.nextInt(4) == 0),
                        from,
                        random.nextLong(from, end + 1)))
                .toList();
        lives.forEach(life ->
                bill.add(new NodePrice(OptionalDouble.of(life.price())), life.coverage(), life.from(), life.to()));
        bill.close();

        double total = bill.unused()
                + lives.stream()
                        .mapToDouble(life -> life.costIn(0, end) * bill.factorOf(life.coverage()))
                        .sum();
        double series = 0;
        double atNodePrices = 0;
        for (long at = 0; at < end; at += 600) {
            long from = at;
            double own = lives.stream()
                    .mapToDouble(life -> life.costIn(from, from + 600))
                    .sum();
            atNodePrices += own;
            series += Bill.costOf(bill.hourlyCost(from, from + 600, Bill.perHour(own, 600)), 600);
        }

        assertEquals(total, series, CLOSE);
        assertTrue(HourlyBill.leastFor(terms, Bill.perHour(atNodePrices, end)) <= Bill.perHour(total, end) + CLOSE);
    }
}
