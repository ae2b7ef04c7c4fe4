package dev.bellows.scenarios;

import static dev.bellows.scenarios.Examples.SCENARIO;
import static dev.bellows.scenarios.Examples.deployment;
import static dev.bellows.scenarios.Examples.load;
import static dev.bellows.scenarios.Examples.loader;
import static dev.bellows.scenarios.Examples.refusal;
import static dev.bellows.scenarios.Examples.workloads;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.model.Cluster;
import dev.bellows.simulator.model.DisruptionBudget;
import dev.bellows.simulator.model.Lifecycle;
import dev.bellows.simulator.model.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LifecyclesTest {
    private static final String TEMPLATE =
            "template: {spec: {containers: [{name: app, resources: {requests: {cpu: 1}}}]}}";
    private static final String TEN_MINUTES = "annotations: {bellows.dev/run-time: 10m}";

    static String job(String metadata, String spec) {
        return "{apiVersion: batch/v1, kind: Job, metadata: {" + metadata + "}, spec: {" + TEMPLATE + ", " + spec
                + "}}";
    }

    static String cronJob(String metadata, String spec) {
        return "{apiVersion: batch/v1, kind: CronJob, metadata: {name: report, " + metadata + "}, spec: {jobTemplate:"
                + " {spec: {parallelism: 3, completions: 6, " + TEMPLATE + "}}, " + spec + "}}";
    }

    private static Lifecycle first(Scenario scenario) {
        return scenario.cluster().workloads().get(0).lifecycle();
    }

    private static String with(String field) {
        return deployment("web", 1).replace("replicas: 1", field);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                   | 25  | true  | 25  | true
            {type: Recreate}                                     | 0   | false | 100 | true
            {rollingUpdate: {maxSurge: 2, maxUnavailable: 0}}    | 2   | false | 0   | false
            {rollingUpdate: {maxSurge: 200%}}                    | 100 | true  | 25  | true
            """)
    void readsAStrategy(String strategy, int surge, boolean surgeShare, int unavailable, boolean unavailableShare) {
        Lifecycle lifecycle = first(load(SCENARIO, with("strategy: " + strategy)));
        assertEquals(new DisruptionBudget.Amount(surge, surgeShare), lifecycle.maxSurge());
        assertEquals(new DisruptionBudget.Amount(unavailable, unavailableShare), lifecycle.maxUnavailable());
    }

    @Test
    void aStatefulSetIsOrderedUnlessParallel() {
        assertTrue(first(load(SCENARIO, with("replicas: 2").replace("Deployment", "StatefulSet")))
                .ordered());
        assertFalse(first(load(SCENARIO, with("podManagementPolicy: Parallel").replace("Deployment", "StatefulSet")))
                .ordered());
    }

    @Test
    void aJobHasItsRemainingCompletionsAndItsRunTime() {
        Lifecycle lifecycle =
                first(load(SCENARIO, job("name: import, " + TEN_MINUTES, "completions: 9}, status: {succeeded: 4")));
        assertEquals(OptionalInt.of(5), lifecycle.completions());
        assertEquals(Optional.of(Duration.ofMinutes(10)), lifecycle.runTime());
    }

    @Test
    void aCronJobRunsByItsZone() {
        Scenario scenario = load(
                SCENARIO, cronJob(TEN_MINUTES, "schedule: '@daily', timeZone: Asia/Tokyo, concurrencyPolicy: Forbid"));
        Lifecycle.Cron cron = first(scenario).cron().orElseThrow();
        assertEquals(
                Optional.of(Instant.parse("2026-01-05T15:00:00Z")),
                cron.schedule().after(Cluster.DEFAULT_TIME));
        assertEquals(List.of(Lifecycle.Concurrency.FORBID, 3), List.of(cron.concurrency(), cron.parallelism()));
        assertEquals(OptionalInt.of(6), first(scenario).completions());
        assertEquals(List.of("report=3"), workloads(scenario));
        assertEquals(List.of(), scenario.warnings());
    }

    @Test
    void aSuspendedCronJobNeverRuns() {
        Scenario scenario = load(SCENARIO, cronJob("", "schedule: '@daily', suspend: true"));
        assertEquals(
                Optional.empty(),
                first(scenario).cron().orElseThrow().schedule().after(Cluster.DEFAULT_TIME));
        assertEquals(List.of("report=0"), workloads(scenario));
    }

    @Test
    void aDumpedCronJobLeavesItsPodsToItsJobsWhichTakeItsRunTime() {
        Scenario.Loader loader = loader(
                SCENARIO,
                cronJob("uid: u, " + TEN_MINUTES, "schedule: '@daily'"),
                job(
                        "name: report-1, ownerReferences: [{kind: CronJob, name: report, controller: true}]",
                        "parallelism: 3"));
        assertEquals(List.of("report=0", "report-1=3"), workloads(loader.load()));
        assertEquals(List.of(10L, 10L), minutes(loader.load()));
        assertEquals(
                List.of(5L, 5L),
                minutes(loader.set("workloads[cj/report].runTime", "5m").load()));
    }

    private static List<Long> minutes(Scenario scenario) {
        return scenario.cluster().workloads().stream()
                .map(workload -> workload.lifecycle().runTime().orElseThrow().toMinutes())
                .toList();
    }

    @Test
    void aWorkloadsTimesWinOverThoseForAllAndTheGracePeriodOverBoth() {
        Scenario scenario = loader(SCENARIO + """
                          duration: 1h
                          podTimes: {startup: 20s, termination: 10s}
                          workloads: [{name: deployment/web, startup: 1m, termination: 5m}]
                        """, deployment("api", 1), deployment("web", 1))
                .set("workloads[deploy/web].startup", "2m")
                .load();
        assertEquals(
                List.of("20/10", "120/30", "20/10"),
                Stream.concat(
                                scenario.cluster().workloads().stream().map(Workload::lifecycle),
                                Stream.of(scenario.timeline().orElseThrow().otherPods()))
                        .map(times -> times.startup().toSeconds() + "/"
                                + times.termination().toSeconds())
                        .toList());
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(cronJob("", "schedule: '61 * * * *'"), "spec.schedule", "is not a schedule"),
                Arguments.of(cronJob("", "schedule: '@dayly'"), "spec.schedule", "did you mean @daily?"),
                Arguments.of(cronJob("", ""), "spec.schedule", "is required"),
                Arguments.of(
                        cronJob("", "schedule: '@daily', timeZone: Europe/Berlim"), "spec.timeZone", "Europe/Berlin?"),
                Arguments.of(
                        cronJob("", "schedule: '@daily', concurrencyPolicy: forbid"),
                        "spec.concurrencyPolicy",
                        "Forbid?"),
                Arguments.of(
                        job("name: j, annotations: {bellows.dev/run-time: soon}", ""),
                        "metadata.annotations[bellows.dev/run-time]",
                        "not a duration"),
                Arguments.of(
                        with("strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0%}}"),
                        "spec.strategy.rollingUpdate.maxUnavailable",
                        "cannot be 0"));
    }

    @ParameterizedTest(name = "{1}: {2}")
    @MethodSource("mistakes")
    void refusesAtThePlace(String object, String field, String words) {
        InputException fault = refusal(loader(SCENARIO, object));
        assertEquals(List.of(8, field), List.of(fault.line(), fault.field()));
        assertTrue(fault.problem().contains(words), fault.problem());
    }

    @ParameterizedTest
    @CsvSource({
        "workloads[deploy/web].runTime, spec.workloads[0].runTime, only the pods of a Job",
        "workloads[deploy/wbe].startup, spec.workloads[0].name, did you mean deployment/web?"
    })
    void refusesATimeThatHasNoPlace(String key, String field, String words) {
        InputException fault = refusal(loader(SCENARIO, deployment("web", 1)).set(key, "5m"));
        assertEquals(List.of("--set " + key + "=5m", field), List.of(fault.file(), fault.field()));
        assertTrue(fault.problem().contains(words), fault.problem());
    }
}
