package dev.bellows.scenarios.study;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.input.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class StudyTest {
    /** Chance picks the group and takes nodes away, so no two seeds are alike. */
    private static final String CHANCY = """
            apiVersion: bellows.dev/v1
            kind: Scenario
            metadata: {name: chancy}
            spec:
              autoscaler: {expander: random}
              nodeGroups:
              - {name: spot, hourlyPrice: 0.07, capacity: {cpu: 4, memory: 16Gi}, interruptionsPerHour: 2}
              - {name: steady, hourlyPrice: 0.1, capacity: {cpu: 2, memory: 8Gi}}
              duration: 1h
              events:
              - {at: 10m, scale: {workload: deployment/web, replicas: 20}}
              - {at: 25m, scale: {workload: deployment/web, replicas: 3}}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              replicas: 6
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec: {containers: [{name: main, resources: {requests: {cpu: 900m, memory: 1Gi}}}]}
            """;

    private static final Scenario SCENARIO =
            Scenario.loader().text("chancy.yaml", CHANCY).load();

    private static Setting setting(String key, String value) {
        return new Setting(
                Map.of(key, value),
                Scenario.loader().text("chancy.yaml", CHANCY).set(key, value).load());
    }

    @Property(seed = "4", tries = 15)
    void parallelRunsEqualSerialOnes(
            @ForAll long seed,
            @ForAll @IntRange(min = 2, max = 6) int runs,
            @ForAll @IntRange(min = 2, max = 5) int threads) {
        Scenario seeded = SCENARIO.withSeed(seed);
        Study study = Study.ofRuns(runs);
        Runs parallel = study.withThreads(threads).simulate(seeded);

        assertEquals(study.withThreads(1).simulate(seeded), parallel);
        assertEquals(seeded.simulate(), parallel.first());
        long last = seed + runs - 1;
        assertEquals(
                Measures.of(last, seeded.withSeed(last).simulate()),
                parallel.summary().seeds().get(runs - 1));
    }

    @Test
    void everySettingRunsOnTheFirstOnesSeeds() {
        Setting other = setting("seed", "99");
        List<Setting> settings =
                List.of(new Setting(Map.of("seed", "1"), SCENARIO), other, setting("nodeGroups[spot].maxSize", "0"));
        Comparison comparison = Study.ofRuns(4).withThreads(3).compare(settings);

        assertEquals(Study.ofRuns(4).withThreads(1).compare(settings), comparison);
        Summary alone = Study.ofRuns(4).simulate(SCENARIO).summary();
        assertTrue(alone.cost().orElseThrow().margin().orElseThrow() > 0);
        for (Comparison.Row row : comparison.rows()) {
            assertEquals(row.given() < 2, row.summary().orElseThrow().equals(alone));
        }
    }

    @Test
    void progressRisesToOne() {
        List<Double> shares = new ArrayList<>();
        Runs runs = Study.ofRuns(3).withThreads(2).withProgress(shares::add).simulate(SCENARIO);
        assertEquals(3, runs.count());
        assertEquals(shares.stream().sorted().distinct().toList(), shares);
        assertEquals(1, shares.get(shares.size() - 1));
    }

    @Test
    void settingsMustShareADuration() {
        List<Setting> settings = List.of(setting("duration", "1h"), setting("duration", "2h"));
        InputException refusal =
                assertThrows(InputException.class, () -> Study.ofRuns(1).compare(settings));
        assertTrue(refusal.problem().startsWith("duration=1h and duration=2h differ in duration"));
    }
}
