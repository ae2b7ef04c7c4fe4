package dev.bellows.cli.serve;

import dev.bellows.scenarios.remote.apiserver.ClusterAccess;
import dev.bellows.scenarios.remote.watch.ClusterWatcher;
import dev.bellows.scenarios.remote.watch.WatchStatus;
import dev.bellows.scenarios.serve.ClusterKnowledge;
import dev.bellows.scenarios.serve.ExpanderService;
import dev.bellows.scenarios.serve.OfferedOption;
import dev.bellows.simulator.Diagnostic;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;

/** The cluster as {@code --watch-cluster} follows it, and what the log and the metrics say of that. */
public final class WatchedCluster implements ClusterSource {
    private final ClusterWatcher watcher;
    private final OptionalInt statedSize;

    /** By resource, the trouble that was last reported: empty after word that it is followed. */
    private final Map<String, Optional<String>> reported = new HashMap<>();

    private WatchedCluster(ClusterWatcher watcher, OptionalInt statedSize) {
        this.watcher = watcher;
        this.statedSize = statedSize;
    }

    /**
     * Starts following, and does not wait for the first state.
     *
     * @param statedSize holds until the nodes have been listed
     */
    public static ClusterSource start(ClusterAccess access, OptionalInt statedSize, ServeMetrics metrics) {
        ClusterWatcher watcher = new ClusterWatcher(access, System::nanoTime);
        GaugeWithCallback.builder()
                .name("bellows_cluster_state_age_seconds")
                .help("Since the API server last confirmed what is known of a resource; +Inf before its first list")
                .labelNames("resource")
                .callback(gauge -> watcher.statuses()
                        .forEach(status -> gauge.call(
                                status.age().map(age -> age.toMillis() / 1000.0).orElse(Double.POSITIVE_INFINITY),
                                status.resource())))
                .register(metrics.registry());
        watcher.start();
        return new WatchedCluster(watcher, statedSize);
    }

    @Override
    public ClusterKnowledge knowledge(ExpanderService service, List<OfferedOption> offers) {
        return watcher.cluster().knowledge(offers, service.serving().flags(), statedSize);
    }

    @Override
    public List<Diagnostic> doubts() {
        return watcher.statuses().stream()
                .flatMap(status -> status.doubt().stream())
                .toList();
    }

    @Override
    public void poll(BiConsumer<String, String> say) {
        for (WatchStatus status : watcher.statuses()) {
            Optional<String> trouble = status.failure().or(status::unreadable);
            if ((trouble.isPresent() || status.age().isPresent())
                    && !trouble.equals(reported.put(status.resource(), trouble))) {
                status.doubt()
                        .ifPresentOrElse(
                                doubt -> say.accept("warning", doubt.message()),
                                () -> say.accept("watching", "the cluster's " + status.resource() + " are up to date"));
            }
        }
    }

    @Override
    public void close() {
        watcher.close();
    }
}
