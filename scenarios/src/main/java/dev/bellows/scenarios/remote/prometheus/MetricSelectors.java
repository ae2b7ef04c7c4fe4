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
                query = "label_replace(" + query + ",\"" + label + "\",\"$1\",\"exported_" + label + "\",\"(.+)\")";
            }
        }
        return query;
    }

    /** What the scheduler counts for each pod and resource: its containers and sidecars, or its largest init container. */
    String podRequests() {
        String container = POD + ",container";
        String init = by(container + ",resource", "kube_pod_init_container_resource_requests");
        String sidecars = by(container, "kube_pod_init_container_info", "restart_policy=\"Always\"");
        return "max by(" + POD + ",resource)(sum by(" + POD + ",resource)(" + by(container + ",resource", POD_REQUESTS)
                + " or (" + init + " and on(" + container + ") " + sidecars + ")) or " + init + ")";
    }

    /** One series for each pod whose owner's kind passes this matcher. */
    String podOwners(String kinds) {
        return "topk by(" + POD + ")(1," + by(POD + "," + OWNER, "kube_pod_owner", CONTROLLER, kinds) + ")";
    }
}
