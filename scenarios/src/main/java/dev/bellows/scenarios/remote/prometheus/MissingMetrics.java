package dev.bellows.scenarios.remote.prometheus;

import dev.bellows.scenarios.timeline.recorded.ClusterHistory.MissingSeries;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Collects what the server lacks, each with the setting that would export it. */
final class MissingMetrics {
    private final List<MissingSeries> all = new ArrayList<>();

    /** For a metric that a default install exports. */
    void add(String metric, String resource, String effect, boolean hidesDemand) {
        add(new MissingSeries(
                metric,
                effect,
                "--resources=" + resource
                        + ",... unless --metric-allowlist, --metric-denylist or a relabeling drops it",
                hidesDemand));
    }

    void stopped(String metric, Instant time) {
        add(new MissingSeries(metric + " after " + time, "the last values are carried on", "", true));
    }

    void add(MissingSeries missing) {
        all.add(missing);
    }

    List<MissingSeries> all() {
        return all;
    }
}
