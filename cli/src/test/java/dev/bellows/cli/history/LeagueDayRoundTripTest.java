package dev.bellows.cli.history;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bellows.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A day that Bellows simulated goes through a real Prometheus, and is replayed from what comes back. */
@Tag("prometheus")
class LeagueDayRoundTripTest {
    private static final int DAY = 86_400;
    private static final int STEP = 60;

    @TempDir
    Path folder;

    private final MadeUpMetrics metrics = new MadeUpMetrics(STEP);

    @Test
    void itCostsTheSameWithinTheSpreadOfSeeds() throws IOException, InterruptedException {
        assumeTrue(Stream.of("python3", "prometheus", "promtool").allMatch(LoopbackPrometheus::isInstalled));
        Path maker = Path.of(System.getProperty("bellows.root"), "cli/bench/make_league.py");
        assertEquals(
                0,
                new ProcessBuilder("python3", maker.toString(), folder.toString(), "1")
                        .start()
                        .waitFor());
        Path day = folder.resolve("league-1.yaml");
        Path timeline = folder.resolve("timeline.csv");
        JsonNode original = simulate(day.toString(), "--runs=5", "--step=1m", "--timeline=" + timeline);
        DoubleSummaryStatistics costs = original.at("/runs/seeds")
                .valueStream()
                .mapToDouble(seed -> seed.path("cost").asDouble())
                .summaryStatistics();
        List<JsonNode> objects = Stream.of(Files.readString(day).split("\n---\n"))
                .map(JsonMapper.shared()::readTree)
                .toList();
        ObjectNode spec = (ObjectNode) objects.get(0).path("spec");
        JsonNode events = spec.remove("events");
        objects.stream()
                .filter(object -> object.path("kind").asString().equals("Deployment"))
                .forEach(deployment -> addReplicas(deployment, events));
        List<String> rows = Files.readAllLines(timeline);
        spec.path("nodeGroups").forEach(group -> addNodes(group, rows));
        Files.writeString(day, objects.stream().map(JsonNode::toString).collect(Collectors.joining("\n---\n")));

        Path history = folder.resolve("history.json");
        try (LoopbackPrometheus prometheus = new LoopbackPrometheus(folder, metrics)) {
            Run fetch = LoopbackPrometheus.history(prometheus.url(), DAY, "--out=" + history);
            assertEquals(0, fetch.code(), fetch.err());
        }
        JsonNode backtest = simulate(day.toString(), history.toString()).path("backtest");

        double spread = costs.getMax() - costs.getMin();
        assertEquals(
                original.at("/cost/total").asDouble(),
                backtest.path("recordedCost").asDouble(),
                spread);
        assertEquals(costs.getAverage(), backtest.path("simulatedCost").asDouble(), spread);
    }

    private static JsonNode simulate(String... arguments) {
        Run run = Run.bellows(Stream.concat(Stream.of("simulate", "--output=json"), Stream.of(arguments))
                .toArray(String[]::new));
        assertEquals(0, run.code(), run.err());
        return run.json();
    }

    private void addReplicas(JsonNode deployment, JsonNode events) {
        String name = deployment.at("/metadata/name").asString();
        String labels = "namespace=default,deployment=" + name;
        int replicas = deployment.at("/spec/replicas").asInt();
        int since = 0;
        for (JsonNode event : events) {
            if (event.at("/scale/workload").asString().equals("deployment/" + name)) {
                int at = Integer.parseInt(event.path("at").asString().replace("s", ""));
                metrics.add("kube_deployment_spec_replicas", labels, since, at, replicas);
                replicas = event.at("/scale/replicas").asInt();
                since = at;
            }
        }
        metrics.add("kube_deployment_spec_replicas", labels, since, DAY + 1, replicas);
    }

    /** The timeline counts a group's nodes, so the newest is taken to go first. */
    private void addNodes(JsonNode group, List<String> rows) {
        int column = List.of(rows.get(0).split(","))
                .indexOf("nodes:" + group.path("name").asString());
        Deque<Integer> starts = new ArrayDeque<>();
        for (int row = 1; row <= rows.size(); row++) {
            int at = (row - 1) * STEP;
            long count = row == rows.size()
                    ? 0
                    : Math.round(Double.parseDouble(rows.get(row).split(",", -1)[column]));
            while (starts.size() < count) {
                starts.push(at);
            }
            while (starts.size() > count) {
                int from = starts.pop();
                String node = "node=node-" + column + "-" + from + "-" + starts.size();
                String type = ",label_node_kubernetes_io_instance_type="
                        + group.path("instanceType").asString();
                metrics.add("kube_node_info", node, from, at, 1).add("kube_node_labels", node + type, from, at, 1);
            }
        }
    }
}
