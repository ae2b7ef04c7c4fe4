package dev.bellows.cli.serve;

import static dev.bellows.cli.serve.RequestFixtures.node;
import static dev.bellows.cli.serve.RequestFixtures.pod;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.InsecureServerCredentials;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCalls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** Neither a slow client nor an output that is not read keeps the server from answering. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServeStallTest {
    private static final String TYPE = "node.kubernetes.io/instance-type=";

    /** A long id makes a long line of the log, so that few requests fill its queue. */
    private static final String DEARER = "a".repeat(50_000);

    private static final byte[] REQUEST = new RequestFixtures()
            .option(DEARER, 1, node("4", "16Gi", TYPE + "m6i.xlarge"), List.of(pod("1", "2Gi")))
            .option("b", 1, node("4", "16Gi", TYPE + "m6a.xlarge"), List.of(pod("1", "2Gi")))
            .bytes();
    private static final int REQUESTS = 100;
    private static final List<String> HALF_HTTP_REQUESTS = List.of(
            "G", "GET /-/healthy HTTP/1.1\r\nHost: bel", "POST /metrics HTTP/1.1\r\nContent-Length: 100\r\n\r\nhalf");
    private static final List<String> HALF_TLS_HANDSHAKES = List.of("", "\026\003\001\001\000\001");

    private final List<Socket> stalled = new ArrayList<>();

    @AfterEach
    void hangUp() throws IOException {
        for (Socket socket : stalled) {
            socket.close();
        }
    }

    @Test
    void itAnswersAndStaysHealthyWithAHundredStalledClientsOnEachPortAndItsOutputBlocked(@TempDir Path folder)
            throws Exception {
        Certificates tls = Certificates.make(folder, "server", false);
        try (Served server = new Served(tls);
                ExpanderClient client = new ExpanderClient(server.port(), tls.cert())) {
            server.stopReading();
            stall(server.metricsPort(), HALF_HTTP_REQUESTS);
            stall(server.port(), HALF_TLS_HANDSHAKES);

            for (int i = 0; i < REQUESTS; i++) {
                assertEquals(List.of("b"), client.ask(REQUEST));
                assertTrue(server.get("/-/healthy").contains("healthy"));
            }
            assertTrue(droppedLines(server) > 0);

            for (Socket socket : stalled) {
                // Returns only once the server has hung up.
                socket.getInputStream().readAllBytes();
            }
            server.resumeReading();
            server.logged(REQUESTS - droppedLines(server));
            assertEquals(REQUESTS, server.lines().size() + droppedLines(server));
            server.lines().forEach(JsonMapper.shared()::readTree);
        }
    }

    @Test
    void withItsOutputBlockedItStillReloadsAndStops(@TempDir Path folder) throws Exception {
        String scenario =
                "{apiVersion: bellows.dev/v1, kind: Scenario, spec: {nodeGroups: [{name: b, hourlyPrice: %s}]}}";
        Path file = Files.writeString(folder.resolve("scenario.yaml"), scenario.formatted("0.01"));
        Served server = new Served(null, file.toString());
        try (server;
                ExpanderClient client = new ExpanderClient(server.port(), null)) {
            server.stopReading();
            assertEquals(List.of("b"), client.ask(REQUEST));
            Files.writeString(file, scenario.formatted("99"));
            server.await(() -> client.ask(REQUEST).equals(List.of(DEARER)));
        }
        server.resumeReading();
    }

    @Test
    void aCallWhoseRequestNeverComesIsEnded() throws Exception {
        try (CallDeadline deadline = new CallDeadline(Duration.ofMillis(50))) {
            Server server = NettyServerBuilder.forAddress(
                            new InetSocketAddress("127.0.0.1", 0), InsecureServerCredentials.create())
                    .addStreamTracerFactory(deadline)
                    .addService(ServerServiceDefinition.builder(BestOptions.SERVICE)
                            .addMethod(BestOptions.METHOD, ServerCalls.asyncUnaryCall((request, reply) -> {}))
                            .build())
                    .build()
                    .start();
            try (ExpanderClient client = new ExpanderClient(server.getPort(), null)) {
                CompletableFuture<Status> end = new CompletableFuture<>();
                // The headers of a unary call would wait for its request.
                ClientCall<byte[], byte[]> call = client.channel()
                        .newCall(
                                BestOptions.METHOD.toBuilder()
                                        .setType(MethodDescriptor.MethodType.CLIENT_STREAMING)
                                        .build(),
                                CallOptions.DEFAULT);
                call.start(
                        new ClientCall.Listener<>() {
                            @Override
                            public void onClose(Status status, Metadata trailers) {
                                end.complete(status);
                            }
                        },
                        new Metadata());

                assertEquals(Status.Code.CANCELLED, end.get().getCode());
            } finally {
                server.shutdownNow();
            }
        }
    }

    @Test
    void whenTooManyRequestsAreStalledTheOldestMakesWay() throws Exception {
        try (TimeLimitedExecutor executor = new TimeLimitedExecutor(2, Duration.ofDays(1))) {
            CountDownLatch release = new CountDownLatch(1);
            Semaphore started = new Semaphore(0);
            List<FutureTask<String>> tasks = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                tasks.add(new FutureTask<>(() -> {
                    started.release();
                    release.await();
                    return "done";
                }));
                executor.execute(tasks.get(i));
                started.acquire();
            }

            assertThrows(ExecutionException.class, tasks.get(0)::get);
            release.countDown();
            assertEquals("done", tasks.get(1).get());
            assertEquals("done", tasks.get(2).get());
        }
    }

    private void stall(int port, List<String> beginnings) throws IOException {
        for (int i = 0; i < 100; i++) {
            Socket socket = new Socket("127.0.0.1", port);
            stalled.add(socket);
            socket.getOutputStream().write(beginnings.get(i % beginnings.size()).getBytes(StandardCharsets.ISO_8859_1));
        }
    }

    private static int droppedLines(Served server) throws IOException {
        return Integer.parseInt(Pattern.compile("bellows_log_dropped_lines_total\\{stream=\"stdout\"} (\\d+)")
                .matcher(server.get("/metrics"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
