package dev.bellows.scenarios;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bellows.simulator.history.Curve;
import dev.bellows.simulator.history.ServiceHistory;
import dev.bellows.simulator.history.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrafficTest {
    private static final Path ROOT = Path.of(System.getProperty("bellows.root"));
    private static final String UNEVEN = "arrivals: [{every: 10ms}, {every: 1s, count: 10}], serviceTime: 10ms";

    private static String scenario(String duration, String traffic) {
        return Examples.HEAD
                + "  nodeGroups: [{name: pool, size: 1, hourlyPrice: 1, capacity: {cpu: 4, memory: 16Gi}}]\n"
                + "  duration: " + duration + "\n  traffic: [{service: api, " + traffic + "}]\n";
    }

    /** Annotations are given without their prefix, as {@code name=value}. */
    private static String service(int concurrency, String... annotations) {
        String all = Stream.of(annotations)
                .map(pair -> "autoscaling.knative.dev/" + pair.replace("=", ": '") + "'")
                .collect(Collectors.joining(", "));
        return "{apiVersion: serving.knative.dev/v1, kind: Service, metadata: {name: api}, spec: {template: {metadata:"
                + " {annotations: {" + all + "}}, spec: {containerConcurrency: " + concurrency
                + ", containers: [{image: api, resources: {requests: {cpu: 75m}}}]}}}}";
    }

    private static String fixed(int concurrency, int pods, String burstCapacity) {
        return service(concurrency, "min-scale=" + pods, "max-scale=" + pods, "target-burst-capacity=" + burstCapacity);
    }

    private static ServiceHistory run(String... documents) {
        return Examples.load(documents).simulate().activity().services().get(0);
    }

    private static double last(Curve curve) {
        return curve.at(curve.size() - 1);
    }

    @ParameterizedTest(name = "{0} pods see {1}")
    @CsvSource({"2, 1.55", "3, 1.30", "4, 1.22", "11, 1.10"})
    void unevenTrafficHidesInTheAverage(int pods, double concurrency) {
        ServiceHistory api = run(scenario("1m", UNEVEN), fixed(1, pods, "-1"));

        assertEquals(concurrency, last(api.course().concurrency()), 1e-9);
        assertEquals(110, last(api.course().requests()));
    }

    @Test
    void onConcurrencyItSettlesAtTwoOrThreePodsAndTheSlowestWaitSeveralServiceTimes() {
        ServiceHistory api = run(scenario("20m", UNEVEN), service(1));

        Set<Double> replicas = new TreeSet<>();
        Set<Double> slowest = new TreeSet<>();
        for (int second = 600; second < 1200; second++) {
            replicas.add(api.course().replicas().at(second));
            slowest.add(api.course().max().at(second));
        }
        assertEquals(Set.of(2.0, 3.0), replicas);
        assertEquals(Set.of(0.04, 0.06), slowest);
    }

    @ParameterizedTest(name = "{0} {1} gives {2} pods")
    @CsvSource({"metric=rps target=14.29, 0, 11", "metric=concurrency, 1, 16", "metric=concurrency, 0.65, 11"})
    void otherMetricsMakeRoomForTheBurst(String annotations, double sensitivity, int pods) {
        ServiceHistory api =
                run(scenario("10m", UNEVEN + ", peakSensitivity: " + sensitivity), service(1, annotations.split(" ")));

        assertEquals(pods, last(api.course().readyPods()));
        assertEquals(0.01, last(api.course().max()));
    }

    @Test
    void oneServerWithRandomTrafficWaitsAsQueueingTheorySays() {
        // M/M/1: the time in the system is exponential, with a mean of 1 / (100 - 70) seconds.
        ServiceHistory.Latency latency = run(
                        scenario("3h", "arrivals: {poisson: 70}, serviceTime: {mean: 10ms}"), fixed(1, 1, "-1"))
                .latency()
                .orElseThrow();

        assertEquals(1, latency.mean() * 30, 0.03);
        assertEquals(1, latency.p50() * 30 / Math.log(2), 0.03);
        assertEquals(1, latency.p99() * 30 / Math.log(100), 0.06);
    }

    @Test
    void itScalesToZeroAndWakesForARequest() {
        ServiceHistory api = run(
                scenario("30m", "arrivals: {every: 1h, from: 1000500ms}, serviceTime: 100ms")
                        + "  podTimes: {startup: 3s}\n  autoscaler: {scale-down-enabled: false}\n",
                service(0));

        assertEquals(
                List.of("0 1", "63 0", "1001 1", "1066 0"),
                api.scalings().stream()
                        .map(one -> one.atSeconds() + " " + one.pods())
                        .toList());
        assertEquals(1, api.coldStarts());
        assertEquals(0.5 + 3 + 0.1, api.latency().orElseThrow().max(), 1e-9);
        assertEquals(128 / 3600.0, api.podHours(), 1e-9);
    }

    @Test
    void aColdStartWithoutANodeWaitsForOne() {
        ServiceHistory api = run(scenario("1h", "arrivals: {every: 1h, from: 50m}, serviceTime: 100ms"), service(0));

        assertTrue(api.latency().orElseThrow().max() > 90, api::toString);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        a pod queues ten for each it runs | 0  | count: 50    | 1ms | 22    | 28 | 0
        the activator queues 10,000       | -1 | count: 10010 | 1ms | 10002 | 8  | 0
        waiting counts for the time limit | -1 | count: 10    | 2m  | 4     | 0  | 6
        """)
    void queuesHaveTheirLimits(
            String name, String burst, String count, String work, long served, long refused, long late) {
        ServiceHistory api = run(
                scenario("10m", "arrivals: {every: 1h, from: 30s, " + count + "}, serviceTime: " + work),
                fixed(1, 2, burst));

        assertEquals(new ServiceHistory.Requests(served + refused + late, served, refused, late, 0, 0), api.requests());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        interrupt: {nodeGroup: pool} | 0 | 5
        delete: ksvc/api             | 5 | 0
        """)
    void aPodFinishesItsRequestsUnlessItsNodeGoes(String event, long served, long lost) {
        ServiceHistory api = run(
                scenario("10m", "arrivals: {every: 1h, count: 5}, serviceTime: 20s") + "  events: [{at: 10s, " + event
                        + "}]\n",
                fixed(0, 1, "-1"));

        assertEquals(new ServiceHistory.Requests(5, served, 0, 0, lost, 0), api.requests());
    }

    @Test
    void anEventChangesTheAnnotationsAndKeepsThePods(@TempDir Path folder) throws IOException {
        Path later = Files.writeString(folder.resolve("later.yaml"), service(1, "metric=rps", "target=14.29"));
        Simulation result = Examples.load(
                        scenario("20m", UNEVEN) + "  events: [{at: 10m, apply: '" + later + "'}]\n", service(1))
                .simulate();
        ServiceHistory api = result.activity().services().get(0);

        assertTrue(IntStream.range(60, 1200)
                .allMatch(at -> api.course().readyPods().at(at) >= 2));
        assertEquals(11, last(api.course().readyPods()));
        assertEquals("rps", api.goal().metric());
    }

    @Property(seed = "31", tries = 40)
    void everyRequestIsAccountedFor(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String traffic = "arrivals: [{poisson: " + random.nextInt(40) + ", for: 2m, repeat: 7m}, {every: 50s, count: "
                + (1 + random.nextInt(400)) + "}], serviceTime: {median: 200ms, p99: 20s}";
        String events = "  podTimes: {startup: 4s}\n  events: [{at: " + random.nextInt(900)
                + "s, interrupt: {nodeGroup: pool}}]\n";
        Scenario loaded = Examples.load(
                        scenario("15m", traffic) + events,
                        service(random.nextInt(6), "target-burst-capacity=" + (random.nextInt(3) - 1)))
                .withSeed(seed);
        ServiceHistory api = loaded.simulate().activity().services().get(0);
        ServiceHistory.Requests requests = api.requests();

        assertEquals(requests.total(), requests.served() + requests.failed() + requests.unfinished());
        api.latency()
                .ifPresent(latency -> assertTrue(latency.p50() <= latency.p90()
                        && latency.p90() <= latency.p99()
                        && latency.p99() <= latency.max()
                        && latency.max() <= 300));
        assertEquals(api, loaded.simulate().activity().services().get(0));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        arrivals: {every: 1s}                                            | serviceTime: is required
        arrivals: {every: 0s}, serviceTime: 1s                           | at least 1us
        arrivals: {every: 1us, count: 1000}, serviceTime: 1s             | above the limit of 20,000,000,000
        arrivals: {every: 1s, for: 2h, repeat: 1h}, serviceTime: 1s      | is longer than repeat
        arrivals: {every: 1s, poisson: 2}, serviceTime: 1s               | cannot stand beside
        arrivals: {every: 1s}, serviceTime: {median: 2s, p99: 1s}        | is below median
        arrivals: {every: 1s}, serviceTime: 1s, peakSensitivity: 2       | a number from 0 to 1
        arrivals: {every: 1s}, serviceTime: 1s}, {service: default/api, arrivals: {every: 1s}, serviceTime: 1s | has an entry already
        arrivals: {every: 1s}, serviceTime: 1s}, {service: apj, arrivals: {every: 1s}, serviceTime: 1s | did you mean
        """)
    void refusesWithTheCause(String traffic, String message) {
        String found = Examples.refusal(Examples.loader(scenario("1h", traffic), service(0)))
                .getMessage();

        assertTrue(found.contains(message), found);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        at,took/2.0005,0.25/2,0.001/,1 | length: took                      | 0.2505
        at;took/2000,5;250/2000;1      | length: took, timeUnit: ms        | 0.2505
        AT,took/2026-03-01 10:00:00.0005000,250ms/2026-03-01 10:00:00,1ms | length: took | 0.2505
        at,took/2.0005,250/2,1/1,9000  | length: took, lengthUnit: ms, skip: 1500ms | 0.2505
        """)
    void aLogIsReplayedToTheMicrosecond(String rows, String keys, double slowest, @TempDir Path folder)
            throws IOException {
        Path log = Files.writeString(folder.resolve("log.csv"), rows.replace("/", "\r\n"));
        ServiceHistory api =
                run(scenario("1m", "arrivals: {log: '" + log + "', time: at, " + keys + "}"), fixed(1, 1, "-1"));

        assertEquals(2, api.requests().served());
        assertEquals(slowest, api.latency().orElseThrow().max(), 1e-9);
    }

    @Test
    void aRealLogAndRealManifestsRun() {
        Path data = ROOT.resolve("../shared/data");
        assumeTrue(Files.isDirectory(data));
        String traffic = "arrivals: {log: '" + data.resolve("traces/AzureLLMInferenceTrace_code.csv")
                + "', time: TIMESTAMP}, serviceTime: 2s";

        Simulation result = Examples.loader(scenario("1h", traffic).replace("service: api", "service: autoscale-go"))
                .path(data.resolve("manifests/knative"))
                .load()
                .simulate();

        List<ServiceHistory> services = result.activity().services();
        assertEquals(
                List.of(0L, 8819L, 0L),
                services.stream().map(one -> one.requests().served()).toList());
        assertEquals(5, services.get(0).podHours(), 1e-9);
        assertTrue(services.get(1).coldStarts() > 0);
    }
}
