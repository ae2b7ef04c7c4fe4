package dev.bellows.scenarios.remote.apiserver;

import dev.bellows.scenarios.remote.retry.Retries;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gets and lists objects, with the API's rules for pages, for 429 and for credentials that expire. Whatever goes wrong with
 * the server is an {@link ApiException}; a faulty kubeconfig is a {@link KubeconfigException}. Threads may share one.
 */
public final class ApiClient implements AutoCloseable {
    /** For one request. The server gives up on its side after as long. */
    public static final Duration DEFAULT_TIME_LIMIT = Duration.ofSeconds(60);

    private static final int PAGE_SIZE = 500;
    private static final int MAX_RESTARTS = 5;
    private static final JsonMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final ClusterAccess access;
    private final Duration timeLimit;
    private @Nullable ApiConnection connection;

    /** Connects at the first request. */
    public ApiClient(ClusterAccess access, Duration timeLimit) {
        this.access = access;
        this.timeLimit = timeLimit;
    }

    /** The document at a path, such as {@code /version}. */
    public JsonNode get(String path) {
        return read(path, fetch(path));
    }

    /** Empty if there is no such object. */
    public Optional<ObjectNode> get(ApiResource resource, String namespace, String name) {
        try {
            return Optional.of(typed(resource, get(resource.path(encode(namespace), encode(name)))));
        } catch (ApiException e) {
            if (e.status() == ApiException.NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /**
     * Hands over each object of all namespaces once, with its kind and apiVersion, and holds one page at a time.
     *
     * @param fieldSelector empty for all
     * @return the list's resourceVersion
     */
    public String list(ApiResource resource, String fieldSelector, Consumer<ObjectNode> each) {
        String first = resource.path() + "?limit=" + PAGE_SIZE
                + (fieldSelector.isEmpty() ? "" : "&fieldSelector=" + encode(fieldSelector));
        Set<String> seen = new HashSet<>();
        String token = "";
        int restarts = 0;
        while (true) {
            HttpResponse<byte[]> page;
            try {
                page = fetch(token.isEmpty() ? first : first + "&continue=" + encode(token));
            } catch (ApiException e) {
                if (e.status() != ApiException.GONE || token.isEmpty() || restarts++ == MAX_RESTARTS) {
                    throw e;
                }
                // The page has expired. Go on from the newer state if the server offers that, or else from the start.
                token = e.continueToken();
                continue;
            }
            JsonNode metadata = readPage(resource, page, object -> {
                JsonNode names = object.path("metadata");
                if (seen.add(names.path("namespace").asString("") + "/"
                        + names.path("name").asString(""))) {
                    each.accept(object);
                }
            });
            String next = metadata.path("continue").asString("");
            if (next.isEmpty()) {
                return metadata.path("resourceVersion").asString("");
            } else if (next.equals(token)) {
                throw malformed(resource.path());
            }
            token = next;
        }
    }

    @Override
    public synchronized void close() {
        if (connection != null) {
            connection.close();
        }
    }

    static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }

    /** Returns the list's metadata, which may come before or after the items. */
    private JsonNode readPage(ApiResource resource, HttpResponse<byte[]> page, Consumer<ObjectNode> each) {
        JsonNode metadata = JSON.missingNode();
        boolean hasItems = false;
        try (JsonParser parser = JSON.createParser(body(page))) {
            parser.nextToken();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                JsonToken start = parser.nextToken();
                hasItems |= key.equals("items");
                if (key.equals("items") && start == JsonToken.START_ARRAY) {
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        each.accept(typed(resource, JSON.readTree(parser)));
                    }
                } else if (key.equals("metadata")) {
                    metadata = JSON.readTree(parser);
                } else {
                    parser.skipChildren();
                }
            }
        } catch (StreamReadException | IOException e) {
            throw malformed(resource.path());
        }
        if (!hasItems) {
            throw malformed(resource.path());
        }
        return metadata;
    }

    /** The items of a built-in list do not say what they are. */
    private ObjectNode typed(ApiResource resource, JsonNode item) {
        if (!(item instanceof ObjectNode fields)) {
            throw malformed(resource.path());
        }
        return JSON.createObjectNode()
                .put("apiVersion", resource.apiVersion())
                .put("kind", resource.kind())
                .setAll(fields);
    }

    private JsonNode read(String path, HttpResponse<byte[]> response) {
        try {
            return JSON.readTree(body(response));
        } catch (JacksonException | IOException e) {
            throw malformed(path);
        }
    }

    private static InputStream body(HttpResponse<byte[]> response) throws IOException {
        InputStream bytes = new ByteArrayInputStream(Objects.requireNonNullElse(response.body(), new byte[0]));
        return header(response, "Content-Encoding").equals("gzip") ? new GZIPInputStream(bytes, 1 << 16) : bytes;
    }

    private static String header(HttpResponse<?> response, String name) {
        return response.headers(name).stream().findFirst().orElse("");
    }

    private HttpResponse<byte[]> fetch(String path) {
        Retries retries = new Retries();
        boolean renewed = false;
        while (true) {
            try {
                HttpResponse<byte[]> response = await(connection().get(path), path);
                int status = response.code();
                String retryAfter = header(response, "Retry-After");
                if (response.isSuccessful()) {
                    return response;
                } else if (status == ApiException.UNAUTHORIZED && !renewed && renewCredentials()) {
                    renewed = true;
                } else if (!retries.waitAfter(status, retryAfter)) {
                    throw refusal(path, status, statusObject(path, response));
                }
            } catch (ExecutionException e) {
                // A connection that was idle, or behind a load balancer, may break while the server is well.
                if (!retries.allowAfterFailure()) {
                    throw unreachable(e);
                }
            } catch (InterruptedException e) {
                throw ApiException.interrupted();
            }
        }
    }

    private <T> T await(CompletableFuture<T> pending, String path) throws ExecutionException {
        try {
            return pending.get(timeLimit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new ApiException(access.server() + " did not answer for " + withoutQuery(path) + " in "
                    + timeLimit.toSeconds() + "s");
        } catch (InterruptedException e) {
            throw ApiException.interrupted();
        } finally {
            pending.cancel(true);
        }
    }

    synchronized ApiConnection connection() {
        if (connection == null) {
            connection = new ApiConnection(access, UserCredentials.of(access));
        }
        return connection;
    }

    /** Returns whether there are new ones. */
    synchronized boolean renewCredentials() {
        UserCredentials fresh = UserCredentials.of(access);
        if (fresh.equals(connection().credentials())) {
            return false;
        }
        close();
        connection = new ApiConnection(access, fresh);
        return true;
    }

    private JsonNode statusObject(String path, HttpResponse<byte[]> response) {
        try {
            return read(path, response);
        } catch (ApiException e) {
            // A proxy's error page.
            return JSON.missingNode();
        }
    }

    ApiException refusal(String path, int code, JsonNode status) {
        String message = code == ApiException.UNAUTHORIZED
                ? "it does not accept the credentials of the context " + access.context() + "; sign in again"
                : status.path("message").asString("");
        return new ApiException(
                code,
                access.server() + " answered " + code + " for " + withoutQuery(path)
                        + (message.isEmpty() ? "" : ": " + message),
                status.at("/metadata/continue").asString(""));
    }

    ApiException unreachable(Exception failure) {
        return new ApiException("cannot read from " + access.server() + ": " + reason(failure));
    }

    ApiException malformed(String path) {
        return new ApiException(
                access.server() + " answered for " + withoutQuery(path) + " with what no Kubernetes API server sends");
    }

    private static String withoutQuery(String path) {
        return path.replaceFirst("\\?.*", "");
    }

    private static String reason(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SSLHandshakeException) {
                return "the TLS handshake failed; check the kubeconfig's server and certificate-authority";
            } else if (cause instanceof ConnectException) {
                return "no connection could be made";
            }
        }
        return "the connection broke";
    }
}
