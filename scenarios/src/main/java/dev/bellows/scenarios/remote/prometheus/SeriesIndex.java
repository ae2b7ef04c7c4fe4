package dev.bellows.scenarios.remote.prometheus;

import static dev.bellows.scenarios.remote.prometheus.PrometheusClient.parameter;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** Learns from the server's index, which is cheap to ask, how the series are labelled and whether they are of one cluster. */
final class SeriesIndex {
    private static final List<String> PROBED =
            List.of("kube_node_info", "kube_deployment_spec_replicas", "kube_statefulset_replicas");
    private static final Pattern NAMES_CLUSTER =
            Pattern.compile("(?i)(k8s_|kube_|kubernetes_)?cluster(_?name|_?id)?|__tenant_id__");
    /** The labels of kube_node_info itself, and those in which the shards of one exporter differ. */
    private static final Pattern VARIES_IN_CLUSTER = Pattern.compile(".*(node|_version|_ip|instance|pod|shard|_hash).*"
            + "|os_image|provider_id|system_uuid|uid|host(name)?|container_id");

    private static final int VALUES_NAMED = 10;

    private final PrometheusClient client;
    private final LabelMatchers match;
    private final TimeGrid grid;
    private final Set<String> warnings;

    SeriesIndex(PrometheusClient client, LabelMatchers match, TimeGrid grid, Set<String> warnings) {
        this.client = client;
        this.match = match;
        this.grid = grid;
        this.warnings = warnings;
    }

    /** The names of the labels that these metrics have. */
    Set<String> labelNames(List<String> metrics) {
        return ask("labels", metrics, SeriesIndex::readTexts);
    }

    /** Their workloads and nodes would be taken for repeats of each other, or be added up. */
    void refuseSeveralClusters() {
        for (String label : labelNames(PROBED)) {
            if (NAMES_CLUSTER.matcher(label).matches()) {
                refuseSeveral(label, ask("label/" + label + "/values", PROBED, SeriesIndex::readTexts));
            }
        }
        // Whatever its name, a label tells clusters apart if no node is seen under two of its values.
        List<Map<String, String>> nodes = ask("series", List.of("kube_node_info"), SeriesIndex::readSeries);
        Set<String> labels = new TreeSet<>();
        nodes.forEach(node -> labels.addAll(node.keySet()));
        labels.removeIf(label -> VARIES_IN_CLUSTER.matcher(label).matches() || match.mention(label));
        for (String label : labels) {
            Map<String, Set<String>> byValue = new TreeMap<>();
            for (Map<String, String> node : nodes) {
                byValue.computeIfAbsent(node.getOrDefault(label, ""), value -> new HashSet<>())
                        .add(node.getOrDefault("exported_node", node.getOrDefault("node", "")) + " "
                                + node.get("provider_id"));
            }
            List<String> names = byValue.values().stream().flatMap(Set::stream).toList();
            if (new HashSet<>(names).size() == names.size()) {
                refuseSeveral(label, byValue.keySet());
            }
        }
    }

    private static void refuseSeveral(String label, Set<String> values) {
        if (values.size() > 1) {
            List<String> choices = values.stream()
                    .limit(VALUES_NAMED)
                    .map(value -> label + "=\"" + value + "\"")
                    .toList();
            throw new HistoryRequestException("the server holds " + values.size() + " clusters: "
                    + String.join(", ", choices) + (values.size() > choices.size() ? ", ..." : "")
                    + "\npick one, as in --match '" + choices.get(choices.size() - 1) + "'");
        }
    }

    private <T> T ask(String endpoint, List<String> metrics, Function<JsonParser, T> reader) {
        String selectors = metrics.stream()
                .map(metric -> parameter("match[]", match.selector(metric)))
                .collect(Collectors.joining("&"));
        PrometheusClient.Answer<T> answer = client.get(
                endpoint,
                selectors + "&start=" + grid.start().getEpochSecond() + "&end="
                        + grid.time(grid.points() - 1).getEpochSecond(),
                reader);
        warnings.addAll(answer.warnings());
        return answer.data();
    }

    private static Set<String> readTexts(JsonParser parser) {
        JsonNode array = PrometheusClient.JSON.readTree(parser);
        Set<String> texts = new TreeSet<>();
        array.forEach(text -> texts.add(text.asString("")));
        return texts;
    }

    private static List<Map<String, String>> readSeries(JsonParser parser) {
        List<Map<String, String>> series = new ArrayList<>();
        while (parser.nextToken() == JsonToken.START_OBJECT) {
            series.add(RangeQueries.readLabels(parser));
        }
        return series;
    }
}
