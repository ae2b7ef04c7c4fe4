package dev.bellows.scenarios.timeline.recorded;

import dev.bellows.scenarios.timeline.recorded.ClusterHistory.MissingSeries;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedNode;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedPod;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedWorkload;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RequestChange;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.ScrapeGap;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.MinimalPrettyPrinter;

/** Writes a history as one JSON document, with a line for each entry of its lists. */
public final class HistoryWriter {
    static final String API_VERSION = "history.bellows.dev/v1";
    static final String KIND = "History";

    /** Keeps an entry below the longest value that is read. */
    private static final int RUNS_PER_ENTRY = 100_000;

    /** The pods that share an entry of the file. */
    private record LikePods(Ref owner, Resources requests) {}

    private final JsonGenerator json;

    private HistoryWriter(JsonGenerator json) {
        this.json = json;
    }

    /** Writes the whole document, and leaves {@code out} open. */
    public static void write(ClusterHistory history, Writer out) throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                // A write that fails must not leave what looks like a whole document.
                .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
                .build();
        ObjectWriteContext layout = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new EntryPerLine();
            }
        };
        try (JsonGenerator json = factory.createGenerator(layout, out)) {
            new HistoryWriter(json).document(history);
            json.writeRaw('\n');
        } catch (JacksonIOException failed) {
            throw failed.getCause();
        }
    }

    private void document(ClusterHistory history) {
        json.writeStartObject();
        json.writeStringProperty("apiVersion", API_VERSION);
        json.writeStringProperty("kind", KIND);
        json.writeStringProperty("start", history.start().toString());
        json.writeStringProperty("end", history.end().toString());
        json.writeNumberProperty("stepSeconds", history.step().toSeconds());
        list("missing", history.missing(), this::missing);
        list("gaps", history.gaps(), this::gap);
        list("nodes", history.nodes(), this::node);
        list("placement", history.placement().entrySet(), this::placement);
        list("workloads", history.workloads(), this::workload);
        Map<LikePods, List<RecordedPod>> alike = history.pods().stream()
                .collect(Collectors.groupingBy(
                        pod -> new LikePods(pod.owner(), pod.requests()), LinkedHashMap::new, Collectors.toList()));
        list("pods", alike.values().stream().flatMap(HistoryWriter::inParts).toList(), this::pods);
        json.writeEndObject();
    }

    private static Stream<List<RecordedPod>> inParts(List<RecordedPod> alike) {
        return IntStream.iterate(0, from -> from < alike.size(), from -> from + RUNS_PER_ENTRY)
                .mapToObj(from -> alike.subList(from, Math.min(alike.size(), from + RUNS_PER_ENTRY)));
    }

    private <T> void list(String name, Iterable<T> entries, Consumer<T> fields) {
        json.writeArrayPropertyStart(name);
        for (T entry : entries) {
            json.writeStartObject();
            fields.accept(entry);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void missing(MissingSeries missing) {
        json.writeStringProperty("series", missing.series());
        json.writeStringProperty("effect", missing.effect());
        json.writeStringProperty("setting", missing.setting());
        json.writeBooleanProperty("hidesDemand", missing.hidesDemand());
    }

    private void gap(ScrapeGap gap) {
        json.writeNumberProperty("from", gap.from());
        json.writeNumberProperty("to", gap.to());
    }

    private void node(RecordedNode node) {
        json.writeStringProperty("name", node.name());
        json.writeNumberProperty("from", node.from());
        json.writeNumberProperty("to", node.to());
        if (node.providerId().isPresent()) {
            json.writeStringProperty("providerID", node.providerId().get());
        }
        texts("labels", node.labels());
        resources("capacity", node.capacity());
        resources("allocatable", node.allocatable());
        if (!node.taintKeys().isEmpty()) {
            json.writeArrayPropertyStart("taintKeys");
            node.taintKeys().forEach(json::writeString);
            json.writeEndArray();
        }
    }

    private void placement(Map.Entry<Ref, Map<String, String>> pods) {
        ref(pods.getKey());
        texts("nodes", new TreeMap<>(pods.getValue()));
    }

    private void workload(RecordedWorkload workload) {
        ref(workload.ref());
        json.writeStringProperty("replicas", workload.replicas().toString());
        list("requests", workload.requests(), this::requestChange);
    }

    private void requestChange(RequestChange change) {
        json.writeNumberProperty("at", change.at());
        resources("requests", change.requests());
    }

    private void pods(List<RecordedPod> alike) {
        ref(alike.get(0).owner());
        resources("requests", alike.get(0).requests());
        json.writeStringProperty(
                "runs", alike.stream().map(pod -> pod.from() + "-" + pod.to()).collect(Collectors.joining(" ")));
    }

    private void ref(Ref ref) {
        json.writeStringProperty("kind", ref.kind());
        json.writeStringProperty("namespace", ref.namespace());
        json.writeStringProperty("name", ref.name());
    }

    private void resources(String name, Resources resources) {
        Map<String, String> quantities = new LinkedHashMap<>();
        resources.asMap().forEach((resource, amount) -> quantities.put(resource, exact(resource, amount)));
        texts(name, quantities);
    }

    /** The usual spelling rounds. */
    private static String exact(String resource, long amount) {
        String usual = Quantities.format(resource, amount);
        return Quantities.parse(resource, usual) == amount
                ? usual
                : amount + (resource.equals(Resources.CPU) ? "m" : "");
    }

    private void texts(String name, Map<String, String> texts) {
        if (texts.isEmpty()) {
            return;
        }
        json.writeObjectPropertyStart(name);
        for (Map.Entry<String, String> entry : texts.entrySet()) {
            json.writeStringProperty(entry.getKey(), entry.getValue());
        }
        json.writeEndObject();
    }

    /** So that the line of an error, and grep, find one node or workload. */
    private static final class EntryPerLine extends MinimalPrettyPrinter {
        private static final long serialVersionUID = 1;
        private static final int DEPTH_OF_ENTRIES = 3;

        @Override
        public void writeStartObject(JsonGenerator json) {
            json.writeRaw(json.streamWriteContext().getNestingDepth() == DEPTH_OF_ENTRIES ? "\n{" : "{");
        }
    }
}
