package dev.bellows.scenarios.remote.prometheus;

import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * Writes the PromQL for a metric's latest samples, with repeats counted once. A plain selector would carry a series for five
 * minutes after its end wherever staleness markers are lost, so these look back only over a window.
 *
 * @param labelNames those that the server has for these metrics
 */
record MetricSelectors(LabelMatchers match, Set<String> labelNames, Duration window) {
    static final String POD = "namespace,pod,uid";
    static final String OWNER = "owner_kind,owner_name";
    static final String CONTROLLER = "owner_is_controller!=\"false\"";
    static final String POD_PHASE = "kube_pod_status_phase";
    static final String POD_REQUESTS = "kube_pod_container_resource_requests";

    /** One series for each combination of these labels, however many exporters have it. */
    String by(String labels, String metric, String... matchers) {
        return "max by(" + labels + ")(" + restoring(labels, metric, matchers) + ")";
    }

    /** Every series, where those of these labels that a scrape without {@code honor_labels} renamed are put back. */
    String restoring(String labels, String metric, String... matchers) {
        // Prometheus 2 includes a window's start, and a sample must not count for two steps.
        String query = "last_over_time(" + match.selector(metric, matchers) + "[" + (window.toMillis() - 1) + "ms])";
        for (String label : List.of(labels.split(","))) {
            if (labelNames.contains("exported_" + label)) {
                // Two series may differ in nothing but the label that is overwritten, which a server refuses.
                query = copying(copying(query, label, "target_" + label), "exported_" + label, label);
            }
        }
        return query;
    }

    /** Sets a label to the value of another, where that has one. */
    static String copying(String query, String from, String to) {
        return "label_replace(" + query + ",\"" + to + "\",\"$1\",\"" + from + "\",\"(.+)\")";
    }

    /** What the scheduler counts for each pod and resource: its containers, sidecars and overhead, or its largest init container. */
    String podRequests() {
        String container = POD + ",container";
        String init = by(container + ",resource", "kube_pod_init_container_resource_requests");
        String sidecars = by(container, "kube_pod_init_container_info", "restart_policy=\"Always\"");
        return "max by(" + POD + ",resource)(sum by(" + POD + ",resource)(" + by(container + ",resource", POD_REQUESTS)
                + " or (" + init + " and on(" + container + ") " + sidecars + ") or " + overhead("cpu", "cores")
                + " or "
                + overhead("memory", "bytes") + ") or " + init + ")";
    }

    private String overhead(String resource, String unit) {
        return "label_replace(" + by(POD, "kube_pod_overhead_" + resource + "_" + unit) + ",\"resource\",\"" + resource
                + "\",\"\",\"\")";
    }

    /** One series for each pod that is in one of these phases, as in {@code Pending|Running}. */
    String podsIn(String phases) {
        return "(" + by(POD, POD_PHASE, "phase=~\"" + phases + "\"") + " == 1)";
    }

    /** The pods of that query whose owner's kind passes this matcher, with their owner's labels. */
    String withOwners(String pods, String kinds) {
        return "(" + pods + ") * on(" + POD + ") group_left(" + OWNER + ") " + podOwners(kinds);
    }

    /** One series for each pod whose owner's kind passes this matcher. */
    String podOwners(String kinds) {
        return "topk by(" + POD + ")(1," + by(POD + "," + OWNER, "kube_pod_owner", CONTROLLER, kinds) + ")";
    }
}
