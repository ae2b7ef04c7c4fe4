package dev.bellows.scenarios.remote.apiserver;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Watches one resource in all namespaces. Whatever goes wrong with the server is an {@link ApiException}. */
public final class ApiWatch {
    /** The server is asked to end each watch after this, so that its silence for longer means that it is gone. */
    private static final Duration LENGTH = Duration.ofSeconds(20);

    private static final Duration MAX_SILENCE = LENGTH.plusSeconds(10);

    /** Several times the largest object that etcd stores. */
    private static final int MAX_EVENT_BYTES = 16 << 20;

    private final ApiClient client;
    private final ApiResource resource;

    public ApiWatch(ApiClient client, ApiResource resource) {
        this.client = client;
        this.resource = resource;
    }

    /**
     * Hands over the events after a version on the calling thread, and returns when the server ends the watch.
     *
     * @param accepted is run once the server has agreed to it
     */
    public void run(String version, String fieldSelector, Runnable accepted, Consumer<JsonNode> events)
            throws InterruptedException {
        String path = resource.path() + "?watch=true&allowWatchBookmarks=true&timeoutSeconds=" + LENGTH.toSeconds()
                + "&resourceVersion=" + ApiClient.encode(version) + "&fieldSelector=" + ApiClient.encode(fieldSelector);
        try {
            watch(path, accepted, events);
        } catch (ApiException e) {
            if (e.status() != ApiException.UNAUTHORIZED || !client.renewCredentials()) {
                throw e;
            }
            watch(path, accepted, events);
        }
    }

    private void watch(String path, Runnable accepted, Consumer<JsonNode> events) throws InterruptedException {
        // The next chunk is asked for only when the last has been dealt with, so the queue stays short.
        BlockingQueue<Optional<List<byte[]>>> chunks = new LinkedBlockingQueue<>();
        CompletableFuture<HttpResponse<AsyncBody>> pending = client.connection().stream(
                path,
                (buffers, unused) -> chunks.add(
                        Optional.of(buffers.stream().map(ApiWatch::bytes).toList())));
        try {
            HttpResponse<AsyncBody> response = pending.get(MAX_SILENCE.toSeconds(), TimeUnit.SECONDS);
            AsyncBody body = response.body();
            try {
                if (!response.isSuccessful()) {
                    throw client.refusal(
                            path,
                            response.code(),
                            JsonMapper.shared().createObjectNode().put("message", "the watch was refused"));
                }
                accepted.run();
                CompletableFuture<Void> done =
                        body.done().whenComplete((unused, fault) -> chunks.add(Optional.empty()));
                readLines(body, chunks, events);
                done.get();
            } finally {
                body.cancel();
            }
        } catch (ExecutionException e) {
            throw client.unreachable(e);
        } catch (TimeoutException e) {
            throw new ApiException(
                    "the watch of " + resource.plural() + " was silent for " + MAX_SILENCE.toSeconds() + "s");
        } finally {
            pending.cancel(true);
        }
    }

    private void readLines(AsyncBody body, BlockingQueue<Optional<List<byte[]>>> chunks, Consumer<JsonNode> events)
            throws InterruptedException, TimeoutException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        while (true) {
            body.consume();
            Optional<List<byte[]>> chunk = chunks.poll(MAX_SILENCE.toSeconds(), TimeUnit.SECONDS);
            if (chunk == null) {
                throw new TimeoutException();
            } else if (chunk.isEmpty()) {
                return;
            }
            for (byte[] bytes : chunk.get()) {
                int start = 0;
                for (int at = 0; at < bytes.length; at++) {
                    if (bytes[at] == '\n') {
                        line.write(bytes, start, at - start);
                        events.accept(parse(line.toByteArray()));
                        line.reset();
                        start = at + 1;
                    }
                }
                line.write(bytes, start, bytes.length - start);
            }
            if (line.size() > MAX_EVENT_BYTES) {
                throw client.malformed(resource.path());
            }
        }
    }

    private JsonNode parse(byte[] line) {
        try {
            return JsonMapper.shared().readTree(line);
        } catch (JacksonException e) {
            // The parser's message may quote the object, and so a pod's environment.
            throw client.malformed(resource.path());
        }
    }

    private static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }
}
