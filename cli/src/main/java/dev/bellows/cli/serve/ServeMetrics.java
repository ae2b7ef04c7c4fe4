package dev.bellows.cli.serve;

import dev.bellows.cli.io.Streams;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What the server counts, for Prometheus. */
public final class ServeMetrics {
    /** Group names come from the network, so only so many get a series of their own. */
    private static final int MAX_GROUPS = 1000;

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Set<String> groups = ConcurrentHashMap.newKeySet();
    private final Counter requests = counter("bellows_requests_total", "Requests, by what came of them", "outcome");
    private final Counter choices =
            counter("bellows_chosen_total", "Decisions in which a node group was among the best", "node_group");
    private final Counter unpriced =
            counter("bellows_unpriced_options_total", "Options that had no price", "node_group");
    private final Counter reloads =
            counter("bellows_reloads_total", "Changed files that were read again", "what", "result");
    private final Histogram seconds = Histogram.builder()
            .name("bellows_decision_seconds")
            .help("From a whole request to its answer")
            .classicOnly()
            .withoutExemplars()
            .register(registry);

    public ServeMetrics() {
        for (RequestOutcome outcome : RequestOutcome.values()) {
            requests.initLabelValues(outcome.word());
        }
    }

    public MetricsServer serve(InetSocketAddress address) throws IOException {
        return new MetricsServer(address, registry);
    }

    /** Reports how many lines the streams have dropped for want of a reader. */
    public void countDroppedLines(Streams streams) {
        CounterWithCallback.builder()
                .name("bellows_log_dropped_lines_total")
                .help("Lines that were dropped because their stream was not read")
                .labelNames("stream")
                .callback(counter -> {
                    counter.call((double) streams.droppedOutLines(), "stdout");
                    counter.call((double) streams.droppedErrLines(), "stderr");
                })
                .register(registry);
    }

    PrometheusRegistry registry() {
        return registry;
    }

    void count(ServedDecision decision, double elapsed) {
        requests.labelValues(decision.outcome().word()).inc();
        seconds.observe(elapsed);
        for (String group : decision.outcome() == RequestOutcome.DECIDED ? decision.chosen() : List.<String>of()) {
            choices.labelValues(seriesOf(group)).inc();
        }
        decision.unpriced()
                .forEach(group -> unpriced.labelValues(seriesOf(group)).inc());
    }

    private String seriesOf(String group) {
        if (groups.size() < MAX_GROUPS) {
            groups.add(group);
        }
        return groups.contains(group) ? group : "(other)";
    }

    /** Reports the end of whichever certificate is in use. */
    public void followCertificate(Supplier<TlsKeyPair> keyPair) {
        GaugeWithCallback.builder()
                .name("bellows_certificate_expiry_timestamp_seconds")
                .help("When the certificate in use expires, in Unix time")
                .callback(gauge -> gauge.call((double) keyPair.get().end().getEpochSecond()))
                .register(registry);
    }

    void countReload(String what, boolean good) {
        reloads.labelValues(what, good ? "good" : "broken").inc();
    }

    private Counter counter(String name, String help, String... labels) {
        return Counter.builder()
                .name(name)
                .help(help)
                .labelNames(labels)
                .withoutExemplars()
                .register(registry);
    }
}
