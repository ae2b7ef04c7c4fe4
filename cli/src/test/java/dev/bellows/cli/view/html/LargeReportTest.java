package dev.bellows.cli.view.html;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.Histories;
import dev.bellows.cli.QueueHistories;
import dev.bellows.cli.ReportData;
import dev.bellows.cli.ServingHistories;
import dev.bellows.cli.view.html.Chart.Plot;
import dev.bellows.cli.view.simulate.SimulationPage;
import dev.bellows.cli.view.text.SafeText;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.decision.PodCharges;
import dev.bellows.simulator.decision.Round;
import dev.bellows.simulator.expander.Score;
import dev.bellows.simulator.expander.Selection;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.history.Change;
import dev.bellows.simulator.history.Curve;
import dev.bellows.simulator.history.NodeLife;
import dev.bellows.simulator.history.Series;
import dev.bellows.simulator.history.Simulation;
import dev.bellows.simulator.history.WorkloadHistory;
import dev.bellows.simulator.model.Ref;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/** A busy week stays a small page, which says what it leaves out. */
class LargeReportTest {
    private static final int WEEK = 7 * 86_400;
    private static final int GROUPS = 12;

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<String> groups = IntStream.range(0, GROUPS)
            .mapToObj(index -> "general-purpose-" + (char) ('a' + index))
            .toList();

    @ParameterizedTest(name = "{0} changes, {1} nodes, {2} workloads, and {3} services, fleets and queues")
    @CsvSource({
        "100, 50, 0, 0, '\"omitted\":\"\"'",
        "10000, 5000, 0, 0, 'without the parts of the scores.'",
        "200000, 100000, 0, 0, 'events left out for size'",
        "200000, 100000, 200, 0, 'events are left out.'",
        "200000, 100000, 200, 200, 'the last 75 rows left out'"
    })
    void staysUnderFiveMegabytes(int changes, int nodes, int workloads, int others, String says) throws IOException {
        String page = page(changes, nodes, workloads, others);

        int bytes = page.getBytes(StandardCharsets.UTF_8).length;
        assertTrue(bytes < 5_000_000, bytes + " bytes");
        assertTrue(ReportData.of(page).contains(says));
    }

    @Test
    void aCurveIsThinnedAndKeepsItsGapsAndItsSmallestValues() {
        double[] values = {Double.NaN, Double.NaN, Double.NaN, 400, 300, 500, 0, 1e-9, 0, 0};
        ChartSampler sampler = new ChartSampler(week(0, 0), WEEK / 120, 3);

        assertEquals(120, sampler.stepSeconds());
        assertEquals(List.of(Double.NaN, 400.0, 400.0, 5e-10, 0.0), sampled(sampler, Panel.Scale.AMOUNT, plot(values)));
    }

    @Test
    void aThinnedLatencyKeepsItsHighestValue() {
        double[] values = {0.01, 100, Double.NaN, 0.01, Double.NaN, Double.NaN};
        ChartSampler sampler = new ChartSampler(week(0, 0), WEEK / 120, 3);

        assertEquals(
                List.of(100.0, 0.01, Double.NaN),
                sampled(sampler, Panel.Scale.LATENCY, plot(values).asPeaks()));
    }

    @Test
    void aValueKeepsItsFirstDigitsAndACountStaysExact() {
        ChartSampler sampler = new ChartSampler(week(0, 0), WEEK, 3);

        assertEquals(
                List.of(0.0123, 12.3, 123_456.0), sampled(sampler, Panel.Scale.COUNT, plot(0.012345, 12.345, 123_456)));
        assertEquals(List.of(1e-6), sampled(sampler, Panel.Scale.LATENCY, plot(0)));
    }

    @Property(seed = "4", tries = 200)
    void anyCellSurvivesTheEncoding(@ForAll String cell) {
        Table table = new Table().text("Name");
        table.row(Style.PLAIN, cell);
        ReportPage page = new ReportPage("plan", "", "");
        page.add(Panel.TableCard.wide("", "", table));

        String json = ReportData.of("id=\"data\">" + PageData.encode(page.data()) + "</script>");

        assertEquals(
                SafeText.of(cell),
                JsonMapper.shared().readTree(json).at("/panels/0/table/2/2").asString());
    }

    private static Plot plot(double... values) {
        return new Plot("", "", Curve.of(values.length, step -> values[step]));
    }

    private static List<Double> sampled(ChartSampler sampler, Panel.Scale scale, Plot plot) {
        return sampler.lanes(List.of(new Chart("", scale, plot)))
                .get(0)
                .lines()
                .get(0)
                .values();
    }

    String page(int changes, int nodes, int workloads, int others) throws IOException {
        String yaml = "apiVersion: bellows.dev/v1\nkind: Scenario\nmetadata: {name: week}\nspec:\n  nodeGroups:\n"
                + groups.stream()
                        .map(name -> "  - {name: " + name + ", hourlyPrice: 0.2, capacity: {cpu: 4, memory: 16Gi}}\n")
                        .collect(Collectors.joining());
        Scenario scenario = Scenario.loader().stream(
                        "week", new ByteArrayInputStream(yaml.getBytes(StandardCharsets.UTF_8)))
                .load();
        Simulation week = week(changes, nodes);
        StringWriter out = new StringWriter();
        List<WorkloadHistory> histories = IntStream.range(0, workloads)
                .mapToObj(index -> Histories.workload("w" + index, index, WEEK / 60, 500))
                .toList();
        Activity activity = new Activity(
                histories,
                IntStream.range(0, others)
                        .mapToObj(index -> ServingHistories.service("s" + index, index, 1, 0, WEEK / 60))
                        .toList(),
                IntStream.range(0, others)
                        .mapToObj(index -> ServingHistories.fleet("f" + index, index, WEEK / 60))
                        .toList(),
                IntStream.range(0, others)
                        .mapToObj(index -> QueueHistories.queue("q" + index, 1000, index, 500, 200, WEEK / 60))
                        .toList());
        Html.write(SimulationPage.of(Histories.report(scenario, week, activity)), out);
        return out.toString();
    }

    private Simulation week(int changes, int nodes) {
        List<Round> rounds =
                Stream.generate(this::round).limit(Math.min(changes, 5000)).toList();
        return new Simulation(
                Instant.EPOCH,
                WEEK,
                groups.stream()
                        .map(name -> new Simulation.Group(name, 5000, OptionalDouble.of(1000), 50))
                        .toList(),
                new Simulation.Cost(
                        OptionalDouble.of(12_000),
                        OptionalDouble.of(12_000),
                        Map.of("shop", 9000.0),
                        OptionalDouble.of(3000),
                        Optional.empty(),
                        new PodCharges(
                                OptionalDouble.of(12_000),
                                List.of(new PodCharges.Charge(new Ref(Ref.DEPLOYMENT, "shop", "web"), Map.of(), 9000)),
                                0)),
                new Simulation.Utilization(0.7, 0.6, OptionalDouble.empty()),
                90_000,
                new Simulation.Waiting(9000, 1000, 90_000, 10, 0, 60, 120, 300),
                new Simulation.PodCounts(9000, 0, 8000, 500, 0, 0, 500, 0),
                List.of(),
                IntStream.range(0, changes)
                        .mapToObj(index ->
                                change((long) WEEK * index / changes, index, rounds.get(index / 2 % rounds.size())))
                        .toList(),
                List.of(),
                IntStream.range(0, nodes)
                        .mapToObj(index -> life((long) WEEK * index / nodes, index))
                        .toList(),
                new Series(
                        60, IntStream.range(0, WEEK / 60).mapToObj(this::sample).toList()),
                List.of(),
                List.of(),
                Activity.NONE);
    }

    private Change change(long at, int index, Round round) {
        String group = round.chosen();
        return index % 2 == 0
                ? new Change(
                        at,
                        group,
                        3,
                        Change.Reason.SCALE_UP,
                        round.pendingPods() + " pods were pending",
                        Optional.of(round))
                : new Change(
                        at,
                        group,
                        -1,
                        Change.Reason.DRAINED,
                        group + "-" + index + " was unneeded for 10m",
                        Optional.empty());
    }

    private Round round() {
        Map<String, Score> scores = new LinkedHashMap<>();
        List<Round.Option> options = new ArrayList<>();
        for (String group : groups) {
            double cpu = random.nextDouble();
            double memory = random.nextDouble();
            scores.put(group, new Score(cpu + memory, new TreeMap<>(Map.of("wastedCpu", cpu, "wastedMemory", memory))));
            double hourly = random.nextDouble(9);
            options.add(new Round.Option(
                    group,
                    3,
                    random.nextInt(1, 200),
                    OptionalDouble.of(hourly),
                    OptionalDouble.of(730 * hourly),
                    Map.of()));
        }
        String best = Collections.min(
                groups, Comparator.comparingDouble(group -> scores.get(group).value()));
        List<Selection.Step> steps = List.of(new Selection.Step("least-waste", scores, List.of(best)));
        return new Round(
                random.nextInt(1, 200),
                options,
                Map.of(),
                steps,
                List.of(best),
                best,
                Map.of(best, 3),
                Optional.empty());
    }

    private NodeLife life(long at, int index) {
        String group = groups.get(random.nextInt(GROUPS));
        long end = Math.min(WEEK, at + random.nextInt(600, 86_400));
        return new NodeLife(
                group + "-" + index,
                Optional.of(group),
                at,
                Math.min(end, at + 90),
                end,
                OptionalDouble.of(0.2),
                random.nextDouble(),
                random.nextDouble());
    }

    private Series.Sample sample(int minute) {
        return new Series.Sample(
                60L * minute,
                random.doubles(GROUPS, 0, 9).boxed().toList(),
                500,
                random.nextDouble(9),
                random.nextInt(9, 90),
                random.nextDouble(),
                random.nextDouble(),
                OptionalDouble.of(random.nextDouble(90)));
    }
}
