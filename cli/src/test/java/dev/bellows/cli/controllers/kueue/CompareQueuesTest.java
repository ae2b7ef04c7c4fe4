package dev.bellows.cli.controllers.kueue;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.Histories;
import dev.bellows.cli.QueueHistories;
import dev.bellows.cli.ReportData;
import dev.bellows.cli.Run;
import dev.bellows.cli.view.compare.ComparisonPage;
import dev.bellows.cli.view.compare.ComparisonText;
import dev.bellows.cli.view.compare.ComparisonVerdict;
import dev.bellows.cli.view.html.Html;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.study.Comparison;
import dev.bellows.scenarios.study.Estimate;
import dev.bellows.scenarios.study.Indicator;
import dev.bellows.scenarios.study.Setting;
import dev.bellows.scenarios.study.Summary;
import dev.bellows.simulator.history.Activity;
import dev.bellows.simulator.model.Cluster;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A comparison shows each queue's waiting, and says who loses. */
class CompareQueuesTest {
    private static final String LENDING_LIMIT =
            "ClusterQueue/product:spec.resourceGroups[0].flavors[0].resources[2].lendingLimit";

    /** The second is the baseline. Each has its queues' waits for quota, to which a minute for nodes is added. */
    private static Comparison of(long[]... byRank) {
        List<Summary> summaries =
                Arrays.stream(byRank).map(CompareQueuesTest::summary).toList();
        List<Comparison.Row> rows = IntStream.range(0, byRank.length)
                .mapToObj(index -> row(index, summaries.get(index), summaries.get(0)))
                .toList();
        return new Comparison(true, 1, 1, rows, List.of(), Optional.of(Indicator.JOB_WAIT), Optional.empty());
    }

    private static Summary summary(long[] waits) {
        return Histories.hour(steps -> new Activity(
                        List.of(),
                        List.of(),
                        List.of(),
                        IntStream.range(0, waits.length)
                                .mapToObj(index -> QueueHistories.queue("q" + index, 10, waits[index], 0, 0, steps))
                                .toList()))
                .runs()
                .summary();
    }

    private static Comparison.Row row(int index, Summary summary, Summary best) {
        Estimate harm = summary.indicator(Indicator.JOB_WAIT).orElseThrow();
        Estimate more = Estimate.of(
                harm.mean() - best.indicator(Indicator.JOB_WAIT).orElseThrow().mean());
        Optional<Comparison.Difference> gap = index == 0
                ? Optional.empty()
                : Optional.of(new Comparison.Difference(Optional.of(Estimate.of(0)), Estimate.of(0), more));
        Setting setting = new Setting(
                Map.of("limit", "v" + index),
                Scenario.builder(Cluster.builder().build()).build());
        return new Comparison.Row(
                index + 1,
                index < 2 ? 1 - index : index,
                setting,
                Optional.of(Estimate.of(10)),
                summary.monthlyCost(),
                summary.waiting(),
                Optional.of(summary),
                Optional.empty(),
                index == 0,
                gap,
                gap,
                gap,
                harm,
                List.of(),
                Estimate.of(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            240 60;0 1140        | Against the baseline (v1), q1 waits less (2m against 20m), but q0 waits longer (5m against 1m).
            240 0;0 240          | Against the baseline (v1), q1 waits less (1m against 5m), but q0 waits longer (5m against 1m).
            240 60;240 540;0 840 | Against rank 3 (v2), q1 waits less (2m against 15m), but q0 waits longer (5m against 1m).
            60 120 0;0 0 540     | but q1 waits longer (3m against 1m), as does 1 other queue.
            240 60;0 7205        | q1 waits less (2m against 2h1m), but q0 waits longer (5m against 1m).
            242 60;240 540       | with mean Job wait of 3m31s against 7m30s.
            """)
    void theVerdictNamesAQueueThatLoses(String waits, String ending) {
        String verdict = ComparisonVerdict.of(of(Arrays.stream(waits.split(";"))
                .map(row ->
                        Arrays.stream(row.split(" ")).mapToLong(Long::parseLong).toArray())
                .toArray(long[][]::new)));

        assertEquals(ending, verdict.substring(verdict.length() - ending.length()));
    }

    @Test
    void aPlanCannotWinUnseenByHoldingJobsBack() {
        Run run = Run.bellows(
                "compare",
                Path.of(System.getProperty("bellows.root"), "scenarios/examples/shared-gpus.yaml")
                        .toString(),
                "--set=duration=null",
                "--set=jobs=null",
                "--vary=" + LENDING_LIMIT + "=12",
                "--vary=" + LENDING_LIMIT + "=0");

        run.assertSays("which is worse in stuck pods (");
    }

    @Test
    void theQueuesThatDifferMostStandBesideTheBill() throws IOException {
        Comparison comparison = of(
                new long[100], LongStream.range(0, 100).map(index -> 60 * index).toArray());
        StringWriter out = new StringWriter();
        ComparisonText.write(comparison, new TextPage(new PrintWriter(out), false, false));
        Run run = new Run(0, out.toString(), "");
        StringWriter page = new StringWriter();
        Html.write(ComparisonPage.of(comparison), page);

        run.assertSays("Rank limit Cost q99 q98 q97 q96 q95 1 v0 10.00 1m 1m 1m 1m 1m 2 v1 10.00 1h40m 1h39m");
        run.assertSays("... and 95 more queues");
        run.assertSays("q99 Rank Quota wait p90 quota wait Node wait Preemptions Lost pod-hours Jobs finished");
        assertTrue(run.out().lines().count() < 60, run.out());
        assertTrue(ReportData.of(page.toString()).contains("the last 92 queues left out"));
    }
}
