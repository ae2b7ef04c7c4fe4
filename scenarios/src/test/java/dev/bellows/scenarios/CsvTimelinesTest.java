package dev.bellows.scenarios;

import static dev.bellows.scenarios.Examples.SCENARIO;
import static dev.bellows.scenarios.Examples.deployment;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Toleration;
import dev.bellows.simulator.settings.Durations;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import dev.bellows.simulator.timeline.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows are written with {@code ~} for a line break. */
class CsvTimelinesTest {
    private static final String COLUMNS = "columns: {start: from, end: to, cpu: cpu, memory: mem, gpu: gpu}";

    @TempDir
    Path folder;

    private Timeline load(String spec, String csv) throws IOException {
        Files.writeString(folder.resolve("in.csv"), csv.replace('~', '\n') + "\n");
        Path scenario = folder.resolve("scenario.yaml");
        Files.writeString(scenario, SCENARIO + "  duration: 150d\n  " + spec + "\n---\n" + deployment("web", 1));
        return Scenario.load(scenario).timeline().orElseThrow();
    }

    private String series(String options, String csv) throws IOException {
        return load(
                        "workloads: [{name: deploy/web, replicas: {csv: in.csv, time: t, value: pods, " + options
                                + "}}]",
                        csv)
                .events()
                .stream()
                .map(event -> Durations.format(event.at()) + "=" + ((Event.Scale) event).replicas())
                .collect(Collectors.joining(" "));
    }

    private List<Trace.Arrival> trace(String options, String rows) throws IOException {
        return load("traces: [{name: batch, csv: in.csv, " + options + "}]", "from,to,cpu,mem,gpu~" + rows)
                .traces()
                .get(0)
                .arrivals();
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
            ''              | t,pods~0,2~60,2~120,5                                        | 0s=2 2m=5
            ''              | t,pods~1h30m,5~10m,2~2h,                                     | 10m=2 1h30m=5
            ''              | t,pods~0:00,2~8:30,5~26:00:10,1                              | 0s=2 8h30m=5 26h0m10s=1
            ''              | t,pods~2026-03-01T10:00:00Z,2~2026-03-01T11:05:00+01:00,5    | 0s=2 5m=5
            ''              | Load~~T;Pods~13.03.2026 10:00;1,5~14.03.2026 10:00;4         | 0s=2 24h=4
            ''              | t,pods~1767571200,2~1.76757126e9,3                           | 0s=2 1m=3
            timeUnit: ms    | t,pods~1767571200000,2~1767571260000,3                       | 0s=2 1m=3
            timeScale: 0.1  | t,pods~0,2~600,3                                             | 0s=2 1m=3
            valueScale: 0.1 | t,pods~0,30~60,31                                            | 0s=3 1m=4
            skip: 90s       | t,pods~0,1~60,2~120,3~200d,4                                 | 0s=2 30s=3
            """)
    void aSeriesBecomesItsChanges(String options, String csv, String events) throws IOException {
        assertEquals(events, series(options, csv));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            t,pods~0,-1             | 2 | pods | is negative
            t,pods~0,many           | 2 | pods | is not a number
            t,pods~0,2000000        | 2 | pods | limit
            t,pods~0,1~0,2          | 3 | t    | comes twice
            t,pods~,1               | 2 | t    | gives no time
            t,pods~0,1~2026-03-01,2 | 3 | t    | is a date
            t,pods~1767571200000000,1  | 2 | t    | state the unit
            t,replicas~0,1          | 1 | ''   | no column pods
            t,pods                  | 1 | ''   | no rows
            """)
    void refusesASeriesAtItsCell(String csv, int line, String column, String words) {
        InputException fault = assertThrows(InputException.class, () -> series("", csv));
        assertEquals(
                List.of(folder.resolve("in.csv").toString(), line, column),
                List.of(fault.file(), fault.line(), fault.field()));
        assertTrue(fault.problem().contains(words), fault.problem());
    }

    @Test
    void asksWhetherTimesAreASpreadsheetsDayNumbers() throws IOException {
        String csv = "t,pods~46082.5,2~46090,3";
        assertEquals(
                "spec.workloads[0].replicas.timeUnit",
                assertThrows(InputException.class, () -> series("", csv)).field());
        assertEquals("12h48m2.5s=2 12h48m10s=3", series("timeUnit: s", csv));
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            ''                              | 60,60,1,1Gi,0~0,,1,1Gi,0~30,90,1,1Gi,0~,5,1,1Gi,0 | 0s+ever 30s+1m 1m+0s
            timeScale: 0.5                  | 60,180,1,1Gi,0                                    | 30s+1m
            timeScale: 0.5, runTimeScale: 1 | 60,180,1,1Gi,0                                    | 30s+2m
            skip: 1m                        | 0,60,1,1Gi,0~0,90,1,1Gi,0~70,80,1,1Gi,0           | 0s+30s 10s+10s
            ''                              | 2026-03-01 10:00,2026-03-01 11:00,1,1Gi,0         | 0s+1h
            """)
    void aTraceBecomesArrivalsInOrder(String options, String rows, String arrivals) throws IOException {
        assertEquals(
                arrivals,
                trace(COLUMNS + ", " + options, rows).stream()
                        .map(pod -> Durations.format(pod.at()) + "+"
                                + pod.runTime().map(Durations::format).orElse("ever"))
                        .collect(Collectors.joining(" ")));
    }

    @Test
    void equalPodsShareAShape() throws IOException {
        List<Trace.Arrival> pods = trace(
                COLUMNS.replace("end:", "duration:")
                        + ", units: {memory: MiB}, namespace: ml, priority: -5, nodeSelector: {pool: a}",
                "10,5m,0.5,1024,1~20,1,500m,1Gi,0.4");
        assertEquals(
                PodShape.builder(Resources.of("500m", "1Gi").with(Resources.NVIDIA_GPU, 1))
                        .namespace("ml")
                        .priority(-5)
                        .nodeSelector(Map.of("pool", "a"))
                        .tolerations(List.of(Toleration.exists(Resources.NVIDIA_GPU)))
                        .build(),
                pods.get(0).shape());
        assertSame(pods.get(0).shape(), pods.get(1).shape());
        assertEquals(Optional.of(Duration.ofMinutes(5)), pods.get(0).runTime());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            9,5,1,1Gi,0    | 2 | to                          | before the pod's start
            0,5,lots,1Gi,0 | 2 | cpu                         | is not a number
            0,5,4000,1Gi,0 | 7 | spec.traces[0].units.cpu    | 4000 cores
            0,5,1,512,0    | 7 | spec.traces[0].units.memory | 512 bytes
            """)
    void refusesATraceAtThePlace(String row, int line, String field, String words) {
        InputException fault = assertThrows(InputException.class, () -> trace(COLUMNS, row));
        assertEquals(List.of(line, field), List.of(fault.line(), fault.field()));
        assertTrue(fault.problem().contains(words), fault.problem());
    }

    @Test
    void readsTheOpenbTrace() throws IOException {
        Path file = Path.of(System.getProperty("bellows.root"), "../shared/data/traces/openb_pod_list_default.csv");
        assumeTrue(Files.exists(file));
        List<Trace.Arrival> pods = load(
                        "traces: [{name: openb, csv: '" + file + "', units: {cpu: millicores, memory: MiB}, columns:"
                                + " {start: creation_time, end: deletion_time, cpu: cpu_milli, memory: memory_mib, gpu: num_gpu}}]",
                        "")
                .traces()
                .get(0)
                .arrivals();
        assertEquals(8152, pods.size());
        assertEquals(
                Resources.of(85_436_012, 303_546_211L << 20).with(Resources.NVIDIA_GPU, 7433),
                pods.stream().map(pod -> pod.shape().requests()).reduce(Resources.NONE, Resources::plus));
        assertEquals(
                1,
                pods.stream()
                        .filter(pod -> pod.runTime().orElseThrow().isZero())
                        .count());
    }
}
