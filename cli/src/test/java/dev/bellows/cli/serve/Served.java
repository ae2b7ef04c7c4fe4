package dev.bellows.cli.serve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code bellows serve} in this JVM, on free loopback ports. */
public final class Served implements AutoCloseable {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Semaphore reader = new Semaphore(1);
    private final FutureTask<Integer> exit;
    private final Thread thread;

    /** Over TLS, or in plaintext for {@code null}. */
    public Served(Certificates tls, String... arguments) {
        List<String> line = new ArrayList<>(List.of("serve", "--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0"));
        line.addAll(
                tls == null
                        ? List.of("--plaintext")
                        : List.of(
                                "--cert",
                                tls.cert().toString(),
                                "--key",
                                tls.key().toString()));
        line.addAll(List.of(arguments));
        exit = new FutureTask<>(
                () -> Main.run(line.toArray(String[]::new), InputStream.nullInputStream(), pipeTo(out), pipeTo(err)));
        thread = new Thread(exit);
        thread.start();
        awaitSaying("listening on");
    }

    public int port() {
        return portAfter("listening on");
    }

    int metricsPort() {
        return portAfter("metrics on");
    }

    /** From now on every write to either stream blocks, as to a full pipe. */
    void stopReading() {
        reader.acquireUninterruptibly();
    }

    void resumeReading() {
        reader.release();
    }

    private OutputStream pipeTo(ByteArrayOutputStream kept) {
        return new FilterOutputStream(kept) {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                reader.acquireUninterruptibly();
                kept.write(bytes, offset, length);
                reader.release();
            }
        };
    }

    String said() {
        return err.toString(StandardCharsets.UTF_8);
    }

    void awaitSaying(String words) {
        await(() -> said().contains(words));
    }

    /** The log's line for the request of that number, from 1. */
    public JsonNode logged(int request) {
        await(() -> lines().size() >= request);
        return JsonMapper.shared().readTree(lines().get(request - 1));
    }

    List<String> lines() {
        String text = out.toString(StandardCharsets.UTF_8);
        return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    }

    String get(String path) throws IOException {
        try (InputStream page = URI.create("http://127.0.0.1:" + metricsPort() + path)
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()) {
            return new String(page.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private int portAfter(String words) {
        return Integer.parseInt(Pattern.compile(words + " 127.0.0.1:(\\d+)")
                .matcher(said())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    void await(BooleanSupplier condition) {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            assertTrue(tries < 6000 && !exit.isDone(), this::said);
            LockSupport.parkNanos(10_000_000);
        }
    }

    @Override
    public void close() throws InterruptedException, ExecutionException {
        thread.interrupt();
        assertEquals(0, exit.get(), this::said);
    }
}
