package dev.bellows.scenarios.timeline.recorded;

import dev.bellows.scenarios.document.Document;
import dev.bellows.scenarios.document.Value;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.MissingSeries;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedNode;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedPod;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RecordedWorkload;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.RequestChange;
import dev.bellows.scenarios.timeline.recorded.ClusterHistory.ScrapeGap;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.timeline.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads what {@link HistoryWriter} writes. Fields that it does not know are passed over, as a later Bellows may add some. */
public final class HistoryReader {
    private static final String GROUP = "history.bellows.dev";

    private final long seconds;

    private HistoryReader(long seconds) {
        this.seconds = seconds;
    }

    /** Whether it is a history, of any version. */
    public static boolean isHistory(Document document) {
        return document.group().equals(GROUP);
    }

    /** Refuses one of another version, and one with a part that is absent or malformed. */
    public static ClusterHistory read(Document document) {
        Value root = document.strict().root();
        if (!document.apiVersion().equals(HistoryWriter.API_VERSION)) {
            throw root.get("apiVersion")
                    .error("this Bellows reads " + HistoryWriter.API_VERSION
                            + " only; write the file again with bellows history");
        }
        root.get("kind").oneOf(List.of(HistoryWriter.KIND));
        Instant start = root.get("start").instant();
        Instant end = root.get("end").instant();
        long seconds = Duration.between(start, end).toSeconds();
        if (seconds < 1 || seconds > Timeline.LONGEST.toSeconds()) {
            throw root.get("end").error("must be from 1s to " + Timeline.LONGEST.toDays() + "d after the start");
        }
        HistoryReader reader = new HistoryReader(seconds);
        Set<Ref> seen = new HashSet<>();
        return new ClusterHistory(
                start,
                end,
                Duration.ofSeconds(root.get("stepSeconds").intValue(1)),
                list(root.get("workloads"), entry -> reader.workload(entry, seen)),
                list(root.get("pods"), reader::pods).stream()
                        .flatMap(List::stream)
                        .toList(),
                reader.nodes(root.get("nodes")),
                placement(root.get("placement")),
                list(
                        root.get("gaps"),
                        gap -> new ScrapeGap(reader.second(gap.get("from")), reader.second(gap.get("to")))),
                list(root.get("missing"), HistoryReader::missing));
    }

    private static <T> List<T> list(Value list, Function<Value, T> reader) {
        List<T> entries = new ArrayList<>();
        for (Value entry : list.required().items()) {
            try {
                entries.add(reader.apply(entry));
            } catch (IllegalArgumentException invalid) {
                throw entry.error(String.valueOf(invalid.getMessage()));
            }
        }
        return entries;
    }

    private RecordedWorkload workload(Value entry, Set<Ref> seen) {
        Ref ref = ref(entry);
        if (!seen.add(ref)) {
            throw entry.error(ref + " is listed twice");
        }
        ReplicaChanges replicas = entry.get("replicas").parse(ReplicaChanges::parse);
        if (replicas.size() > 0 && replicas.second(replicas.size() - 1) > seconds) {
            throw entry.get("replicas").error("has a change after the end, which is at second " + seconds);
        }
        return new RecordedWorkload(
                ref,
                replicas,
                entry.get("requests").items().stream()
                        .map(change -> new RequestChange(second(change.get("at")), resources(change.get("requests"))))
                        .toList());
    }

    private List<RecordedPod> pods(Value entry) {
        Ref owner = ref(entry);
        Resources requests = resources(entry.get("requests"));
        return entry.get("runs")
                .parse(runs -> Stream.of(runs.strip().split(" ", -1))
                        .map(run -> pod(owner, requests, run))
                        .toList());
    }

    private RecordedPod pod(Ref owner, Resources requests, String run) {
        int dash = run.indexOf('-');
        try {
            long to = Long.parseLong(run.substring(dash + 1));
            if (to > seconds) {
                throw new IllegalArgumentException(
                        "the run " + run + " outlasts the end, which is at second " + seconds);
            }
            return new RecordedPod(owner, Long.parseLong(run.substring(0, Math.max(0, dash))), to, requests);
        } catch (NumberFormatException notNumbers) {
            throw new IllegalArgumentException("expected FROM-TO in seconds, got '" + run + "'", notNumbers);
        }
    }

    private List<RecordedNode> nodes(Value list) {
        Map<String, List<RecordedNode>> lives = new HashMap<>();
        return list(list, entry -> {
            RecordedNode node = new RecordedNode(
                    entry.get("name").text(),
                    second(entry.get("from")),
                    second(entry.get("to")),
                    entry.get("labels").textMap(),
                    resources(entry.get("capacity")),
                    resources(entry.get("allocatable")),
                    entry.get("providerID").optional(Value::text),
                    entry.get("taintKeys").items().stream().map(Value::text).toList());
            List<RecordedNode> others = lives.computeIfAbsent(node.name(), unseen -> new ArrayList<>());
            if (others.stream().anyMatch(other -> other.from() < node.to() && node.from() < other.to())) {
                throw entry.error("the node " + node.name() + " is listed twice for the same time");
            }
            others.add(node);
            return node;
        });
    }

    private static Map<Ref, Map<String, String>> placement(Value list) {
        Map<Ref, Map<String, String>> placement = new LinkedHashMap<>();
        list.items()
                .forEach(entry -> placement.put(ref(entry), entry.get("nodes").textMap()));
        return placement;
    }

    private static MissingSeries missing(Value entry) {
        return new MissingSeries(
                entry.get("series").text(),
                entry.get("effect").text(),
                entry.get("setting").textOr(""),
                entry.get("hidesDemand").booleanOr(true));
    }

    private long second(Value value) {
        return value.longValue(0, seconds);
    }

    private static Ref ref(Value entry) {
        return new Ref(
                entry.get("kind").text(),
                entry.get("namespace").text(),
                entry.get("name").text());
    }

    private static Resources resources(Value list) {
        Map<String, Long> amounts = new HashMap<>();
        list.entries()
                .forEach(amount ->
                        amounts.put(amount.key(), amount.parseNumber(text -> Quantities.parse(amount.key(), text))));
        return Resources.of(amounts);
    }
}
