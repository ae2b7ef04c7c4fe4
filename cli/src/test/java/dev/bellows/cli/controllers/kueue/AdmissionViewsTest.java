package dev.bellows.cli.controllers.kueue;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.ReportData;
import dev.bellows.cli.Run;
import dev.bellows.cli.Samples;
import dev.bellows.cli.option.AllowOption;
import dev.bellows.cli.option.PlanGates;
import dev.bellows.cli.view.html.Html;
import dev.bellows.cli.view.plan.PlanJson;
import dev.bellows.cli.view.plan.PlanPage;
import dev.bellows.cli.view.plan.PlanReport;
import dev.bellows.cli.view.plan.PlanText;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.decision.Admissions;
import dev.bellows.simulator.decision.Hold;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.plan.Plan;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A plan's views of what Kueue does, on made-up results. */
class AdmissionViewsTest {
    private static final String GPU = "nvidia.com/gpu";
    private static final Scenario EMPTY =
            Scenario.builder(Cluster.builder().build()).build();
    private static final Scenario SHOP =
            Scenario.loader().stream("shop", Run.bytes(Samples.SHOP)).load();
    private static final Admissions SOME = new Admissions(
            List.of(admitted("a", "gpus"), admitted("b", "gpus"), admitted("lost")),
            List.of(
                    waiting("c", shortage(4)),
                    waiting("d", shortage(2)),
                    waiting("huge", shortage(99)),
                    new Admissions.Waiting(
                            job("old"), "main", Optional.of("guest"), 1, Optional.of(job("a")), List.of(shortage(2))),
                    new Admissions.Waiting(
                            job("typo"),
                            "mian",
                            Optional.empty(),
                            1,
                            Optional.empty(),
                            List.of(new Hold.Blocked("its LocalQueue does not exist")))),
            List.of(
                    new Admissions.Quota("owner", "a100", "cpu", 64_000, 1500),
                    new Admissions.Quota("owner", "a100", GPU, 8, 12)));

    private static Ref job(String name) {
        return new Ref(Ref.JOB, "ml", name);
    }

    private static Hold shortage(long wanted) {
        return new Hold.Shortage("a100", GPU, wanted, 1, 16);
    }

    private static Admissions.Admitted admitted(String name, String... groups) {
        return new Admissions.Admitted(
                job(name), "owner", 2, Map.of("cpu", "a100", GPU, "a100"), false, List.of(groups));
    }

    private static Admissions.Waiting waiting(String name, Hold reason) {
        return new Admissions.Waiting(job(name), "main", Optional.of("owner"), 2, Optional.empty(), List.of(reason));
    }

    private static PlanReport report(Scenario scenario, Admissions admissions) {
        Plan plain = scenario.plan();
        Plan plan = new Plan(
                plain.rounds(),
                plain.nodeGroups(),
                plain.pods(),
                plain.unschedulable(),
                plain.belowCutoff(),
                plain.preempted(),
                plain.nodes(),
                plain.loads(),
                plain.cost(),
                plain.diagnostics(),
                admissions,
                plain.karpenter(),
                List.of());
        return new PlanReport(
                "queues",
                0,
                List.of("price"),
                scenario.cluster().nodeGroups(),
                scenario.prices(),
                plan,
                List.of(),
                List.of(),
                Optional.empty());
    }

    private static Run text(PlanReport report) {
        StringWriter out = new StringWriter();
        PlanText.write(report, new TextPage(new PrintWriter(out), false, false));
        return new Run(0, out.toString(), "");
    }

    @Test
    void theHeadlineOwnsUpToWaitingJobs() {
        text(report(EMPTY, SOME)).assertSays("No scale-up: Kueue holds back 5 Jobs Jobs: 3 admitted, 5 waiting (1 of");
        text(report(SHOP, SOME)).assertSays("a month); Kueue holds back 5 Jobs");
        assertFalse(text(report(SHOP, Admissions.NONE)).out().contains("Job"));
    }

    @Test
    void jobsThatFareAlikeShareAnEntry() {
        Run run = text(report(EMPTY, SOME));

        run.assertSays("owner a100 gpus 2 4 ml/a and ml/b owner a100 none suits 1 2 ml/lost");
        run.assertSays("5 Jobs wait, so the autoscaler does not see 8 pods");
        run.assertSays("2 Jobs in owner: ml/c and ml/d needs 2 nvidia.com/gpu of a100, and 1 is available"
                + " (others need up to 4)");
        run.assertSays("ml/huge needs 99 nvidia.com/gpu of a100, and its queue can never have more than 16");
        run.assertSays("1 Job in LocalQueue ml/mian: ml/typo its LocalQueue does not exist");
        run.assertSays("1 Job is preempted Job Queue Pods By ml/old guest 1 ml/a");
        run.assertSays("owner a100 cpu 64 1.5 2% owner a100 nvidia.com/gpu 8 12 150% 4");
    }

    @Test
    void thousandsStayReadable() throws IOException {
        PlanReport report = report(
                EMPTY,
                new Admissions(
                        IntStream.range(0, 5000)
                                .mapToObj(index -> admitted("a" + index, "g" + index % 50))
                                .toList(),
                        IntStream.range(0, 5000)
                                .mapToObj(index -> waiting(
                                        "w" + index,
                                        index < 4000 ? shortage(2 + index % 9) : new Hold.Behind("j" + index)))
                                .toList(),
                        IntStream.range(0, 5000)
                                .mapToObj(index -> index < 4999
                                        ? new Admissions.Quota("owner", "f" + index, GPU, 8, 8)
                                        : new Admissions.Quota("owner", "a100", GPU, 8, 7))
                                .toList()));
        Run run = text(report);
        StringWriter page = new StringWriter();
        Html.write(PlanPage.of(report), page);

        run.assertSays("4,000 Jobs in owner: ml/w0, ml/w1 and 3,998 more");
        run.assertSays("... and 995 more Jobs");
        run.assertSays("owner a100 nvidia.com/gpu 8 7 88%");
        assertTrue(run.out().lines().count() < 70, run.out());
        List.of("Jobs waiting", "Admitted Jobs", "others need up to 10", "the last 4,500 rows left out")
                .forEach(text -> assertTrue(ReportData.of(page.toString()).contains(text), text));
    }

    @Test
    void jsonHasEveryJobAndItsReasons() {
        StringWriter out = new StringWriter();
        PlanJson.write(report(EMPTY, SOME), out);
        JsonNode json = new Run(0, out.toString(), "").json().get("admissions");

        assertEquals("a100", json.at("/admitted/0/flavors/cpu").asString());
        assertEquals("gpus", json.at("/admitted/1/nodeGroups/0").asString());
        assertEquals("Shortage", json.at("/waiting/0/reasons/0/kind").asString());
        assertEquals(4, json.at("/waiting/0/reasons/0/wanted").asInt());
        assertEquals("ml/a", json.at("/waiting/3/preemptedBy").asString());
        assertTrue(json.at("/waiting/4/clusterQueue").isNull());
        assertEquals(4, json.at("/quotas/1/borrowed").asInt());
    }

    @Test
    void theGateCountsWaitingJobsAndNeedsKueue() {
        PlanGates syntax = new PlanGates();

        assertEquals(
                List.of("waiting-jobs>4: Kueue holds back 5 Jobs"),
                PlanGates.tripped(
                        List.of(syntax.convert("waiting-jobs>4"), syntax.convert("waiting-jobs>5")),
                        new AllowOption(),
                        Cluster.builder().build(),
                        report(EMPTY, SOME).plan(),
                        List.of()));
        Run.plan(Samples.SHOP, "--fail-on", "waiting-jobs>0").assertRefused("has no Kueue queue");
    }
}
