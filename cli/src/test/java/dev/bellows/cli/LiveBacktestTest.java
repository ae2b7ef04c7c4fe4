package dev.bellows.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.cli.history.ThroughPrometheus;
import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedNode;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedWorkload;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RequestChange;
import dev.bellows.scenarios.timeline.recorded.HistoryWriter;
import dev.bellows.scenarios.timeline.recorded.ReplicaChanges;
import dev.bellows.simulator.model.NodeGroup;
import dev.bellows.simulator.model.Taint;
import dev.bellows.simulator.model.Workload;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Turns each live recording of the Cluster Autoscaler into a history, and holds the manual's table to its backtest. */
class LiveBacktestTest {
    private static final Path PAGE = Path.of(System.getProperty("bellows.root"), "docs/explanation/agreement.md");
    private static final Instant START = Instant.parse("2026-01-05T00:00:00Z");

    @Test
    void theManualHasTheErrorOfEachRecording(@TempDir Path folder) throws IOException {
        List<String> rows = new ArrayList<>();
        for (RecordedCase recording : RecordedCase.casesOf("live/cluster-autoscaler")) {
            JsonNode backtest = backtest(recording, written(recording, folder));
            rows.add(String.format(
                    Locale.ROOT,
                    "| `%s` | %.4f | %.4f | %+.1f%% |",
                    recording.name(),
                    backtest.required("recordedCost").asDouble(),
                    backtest.required("simulatedCost").asDouble(),
                    100 * backtest.required("error").asDouble()));
        }

        assertEquals(
                String.join("\n", rows),
                String.join(
                        "\n",
                        Files.readAllLines(PAGE).stream()
                                .filter(line -> line.startsWith("| `live-"))
                                .toList()));
    }

    @Test
    @Tag("prometheus")
    void aRealPrometheusOnTheWayChangesLittle(@TempDir Path folder, @TempDir Path fetched)
            throws IOException, InterruptedException {
        List<RecordedCase> recordings = RecordedCase.casesOf("live/cluster-autoscaler");
        ThroughPrometheus.fetch(
                recordings.stream().collect(Collectors.toMap(RecordedCase::name, LiveBacktestTest::history)), fetched);

        for (RecordedCase recording : recordings) {
            assertEquals(
                    backtest(recording, written(recording, folder))
                            .required("error")
                            .asDouble(),
                    backtest(recording, fetched.resolve(recording.name() + ".json"))
                            .required("error")
                            .asDouble(),
                    0.01,
                    recording.name());
        }
    }

    private static Path written(RecordedCase recording, Path folder) throws IOException {
        Path file = folder.resolve(recording.name() + ".json");
        try (Writer out = Files.newBufferedWriter(file)) {
            HistoryWriter.write(history(recording), out);
        }
        return file;
    }

    /** The history alone is to make the demand. */
    private static JsonNode backtest(RecordedCase recording, Path history) {
        return recording
                .answer("simulate", history.toString(), "--set=events=[]", "--runs=10")
                .required("backtest");
    }

    private static ClusterHistory history(RecordedCase recording) {
        Scenario scenario = Scenario.load(recording.file());
        Timeline timeline = scenario.timeline().orElseThrow();
        return new ClusterHistory(
                START,
                START.plus(timeline.duration()),
                Duration.ofSeconds(1),
                scenario.cluster().workloads().stream()
                        .map(one -> workload(one, timeline))
                        .toList(),
                List.of(),
                scenario.cluster().nodeGroups().stream()
                        .flatMap(group ->
                                nodes(group, timeline, recording.expected().required("oneRun")).stream())
                        .toList(),
                Map.of(),
                List.of(),
                List.of());
    }

    /** The recordings made their workloads as they began, so a sample at the start does not have them yet. */
    private static RecordedWorkload workload(Workload workload, Timeline timeline) {
        ReplicaChanges.Builder replicas = ReplicaChanges.builder().add(1, workload.replicas());
        List<RequestChange> revisions = new ArrayList<>();
        revisions.add(new RequestChange(0, workload.shape().requests()));
        for (Event event : timeline.events()) {
            long second = event.at().toSeconds();
            if (event instanceof Event.Scale scale && scale.workload().equals(workload.ref())) {
                replicas.add(second, scale.replicas());
            } else if (event instanceof Event.Apply apply) {
                apply.workloads().stream()
                        .filter(next -> next.ref().equals(workload.ref()))
                        .forEach(next -> revisions.add(
                                new RequestChange(second, next.shape().requests())));
            }
        }
        return new RecordedWorkload(workload.ref(), replicas.build(), revisions);
    }

    /** A recording has only each group's resizes, so the oldest node is taken to go first. That changes no cost. */
    private static List<RecordedNode> nodes(NodeGroup group, Timeline timeline, JsonNode resizes) {
        long toReady = group.provisionTime().toSeconds();
        Set<Long> losses = new HashSet<>();
        TreeMap<Long, Integer> changes = new TreeMap<>();
        changes.put(0L, group.size());
        for (JsonNode resize : resizes) {
            if (resize.required("nodeGroup").asString().equals(group.name())) {
                int delta = resize.required("delta").asInt();
                changes.merge(resize.required("atSeconds").asLong() + (delta > 0 ? toReady : 0), delta, Integer::sum);
            }
        }
        for (Event event : timeline.events()) {
            // The group replaces what it loses, with no resize.
            if (event instanceof Event.Interrupt loss && loss.nodeGroup().equals(group.name())) {
                losses.add(loss.at().toSeconds());
                changes.merge(loss.at().toSeconds(), -loss.nodes(), Integer::sum);
                changes.merge(loss.at().toSeconds() + toReady, loss.nodes(), Integer::sum);
            }
        }
        long end = timeline.duration().toSeconds();
        Deque<Long> registered = new ArrayDeque<>();
        List<RecordedNode> nodes = new ArrayList<>();
        changes.headMap(end).forEach((second, delta) -> {
            for (int i = 0; i < Math.abs(delta); i++) {
                if (delta > 0) {
                    registered.add(second);
                } else {
                    nodes.add(node(
                            group,
                            nodes.size(),
                            registered.remove(),
                            second,
                            losses.contains(second)
                                    ? List.of()
                                    : List.of(Taint.DELETION_CANDIDATE, Taint.TO_BE_DELETED)));
                }
            }
        });
        registered.forEach(from -> nodes.add(node(group, nodes.size(), from, end, List.of())));
        return nodes;
    }

    private static RecordedNode node(NodeGroup group, int number, long from, long to, List<String> taintKeys) {
        return new RecordedNode(
                group.name() + "-" + number,
                from,
                to,
                group.node().labels(),
                group.node().capacity(),
                group.node().allocatable(),
                Optional.empty(),
                taintKeys);
    }
}
