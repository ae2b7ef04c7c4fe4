package dev.bellows.cli.serve;

import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.ServerCredentials;
import io.grpc.TlsServerCredentials;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.HealthStatusManager;
import io.grpc.util.AdvancedTlsX509KeyManager;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Listens for an autoscaler, with the standard gRPC health service beside the expander. */
public final class ExpanderServer implements AutoCloseable {
    /** A little over the autoscaler's own deadline, so that every call that can still be of use is answered. */
    private static final long GRACE_SECONDS = 6;

    /** An autoscaler makes one call at a time. Few threads bound how many requests are decoded in memory at once. */
    private static final int THREADS = 4;

    /** Large, so that a big request does not wait on flow control. */
    private static final int WINDOW_BYTES = 16 << 20;

    /** For a new connection's handshake, and for the answer to a ping. */
    private static final long CLIENT_TIMEOUT_SECONDS = 10;

    /** A quiet connection is pinged, not closed: an autoscaler keeps its own open between scale-ups. */
    private static final long PING_AFTER_SECONDS = 20;

    /** Over before an unanswered ping is, as gRPC then fails to close a connection that still has a call open. */
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(20);

    /** Below SEVERE it prints a stack trace for each client that misbehaves. Held here, as loggers are weakly kept. */
    private static final Logger GRPC_LOG = Logger.getLogger("io.grpc");

    private final AdvancedTlsX509KeyManager keys = new AdvancedTlsX509KeyManager();
    private final HealthStatusManager health = new HealthStatusManager();
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    private final CallDeadline deadline = new CallDeadline(CALL_TIMEOUT);
    private final Server server;

    /**
     * Starts to listen.
     *
     * @param keyPair absent for plaintext
     * @param maxRequestBytes a larger request is refused by its length, before it is read
     */
    public ExpanderServer(
            InetSocketAddress address,
            Optional<TlsKeyPair> keyPair,
            int maxRequestBytes,
            RequestHandler handler,
            DecisionLog log,
            ServeMetrics metrics)
            throws IOException {
        GRPC_LOG.setLevel(Level.SEVERE);
        WarmUp.run(handler);
        keyPair.ifPresent(this::present);
        ServerCredentials credentials = keyPair.isPresent()
                ? TlsServerCredentials.newBuilder().keyManager(keys).build()
                : InsecureServerCredentials.create();
        health.setStatus(BestOptions.SERVICE, HealthCheckResponse.ServingStatus.SERVING);
        BestOptions expander = new BestOptions(handler, log, metrics);
        server = NettyServerBuilder.forAddress(address, credentials)
                .executor(threads)
                .maxInboundMessageSize(maxRequestBytes)
                .initialFlowControlWindow(WINDOW_BYTES)
                .handshakeTimeout(CLIENT_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .keepAliveTime(PING_AFTER_SECONDS, TimeUnit.SECONDS)
                .keepAliveTimeout(CLIENT_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .addStreamTracerFactory(deadline)
                .addStreamTracerFactory(expander.oversized())
                .addService(expander.service())
                .addService(health.getHealthService())
                .build()
                .start();
    }

    public int port() {
        return server.getPort();
    }

    /** Shows this certificate to new connections. */
    public void present(TlsKeyPair keyPair) {
        keys.updateIdentityCredentials(keyPair.chain().toArray(new X509Certificate[0]), keyPair.key());
    }

    /** Takes no more calls, and lets those under way finish. */
    @Override
    public void close() {
        health.enterTerminalState();
        server.shutdown();
        try {
            server.awaitTermination(GRACE_SECONDS, TimeUnit.SECONDS);
            threads.shutdown();
            threads.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        server.shutdownNow();
        threads.shutdownNow();
        deadline.close();
    }
}
