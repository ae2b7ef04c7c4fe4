package dev.bellows.cli.serve;

import com.sun.net.httpserver.HttpServer;
import io.prometheus.metrics.exporter.httpserver.DefaultHandler;
import io.prometheus.metrics.exporter.httpserver.HealthyHandler;
import io.prometheus.metrics.exporter.httpserver.MetricsHandler;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;

/** Serves {@code /metrics} and {@code /-/healthy}, however slow its other clients are. */
public final class MetricsServer implements Closeable {
    /** For a client to send its request and read the answer. */
    private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(5);

    private static final int MAX_REQUESTS_AT_ONCE = 128;

    /** Prometheus' own server queues three connections, so that a burst of clients makes a probe wait for seconds. */
    private static final int BACKLOG = 1024;

    private final TimeLimitedExecutor requests = new TimeLimitedExecutor(MAX_REQUESTS_AT_ONCE, REQUEST_TIMEOUT);
    private final HttpServer server;

    MetricsServer(InetSocketAddress address, PrometheusRegistry registry) throws IOException {
        server = HttpServer.create(address, BACKLOG);
        server.createContext("/", new DefaultHandler("/metrics"));
        server.createContext("/metrics", new MetricsHandler(registry));
        server.createContext("/-/healthy", new HealthyHandler());
        // The server reads each request on the executor's thread, from a channel that an interrupt closes.
        server.setExecutor(requests);
        server.start();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        requests.close();
    }
}
