package dev.bellows.scenarios.remote.prometheus;

import dev.bellows.scenarios.remote.retry.Retries;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Asks one question of Prometheus' HTTP API, and reads the answer as it arrives. An answer counts only once it is whole. */
final class PrometheusClient {
    static final JsonMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private static final int MAX_REDIRECTS = 5;
    private static final int MAX_QUOTED_CHARACTERS = 300;
    private static final int MAX_ERROR_BYTES = 1 << 16;
    private static final Pattern TOO_LARGE =
            Pattern.compile("(?i)too many samples|exceed|timed out|too large|limit .*(violated|reached)");

    /** @param warnings why the data may be partial */
    record Answer<T>(T data, List<String> warnings) {}

    private record Reply<T>(
            int status,
            String retryAfter,
            String location,
            String error,
            @Nullable Answer<T> answer) {}

    private final PrometheusAccess access;
    private final HttpClient http;
    private final Duration timeLimit;

    PrometheusClient(PrometheusAccess access, Duration timeLimit) {
        this.access = access;
        this.http = access.newClient();
        this.timeLimit = timeLimit;
    }

    static String parameter(String name, String value) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8) + "=" + URLEncoder.encode(value, StandardCharsets.UTF_8);
    }

    /** The reader starts at the first token of {@code data} and stops at its last. It may be called more than once. */
    <T> Answer<T> get(String endpoint, String parameters, Function<JsonParser, T> reader) {
        URI address = URI.create(access.server() + "/api/v1/" + endpoint + "?" + parameters);
        Retries retries = new Retries();
        int redirects = 0;
        while (true) {
            try {
                Reply<T> reply = await(address, reader);
                Answer<T> answer = reply.answer();
                if (answer != null) {
                    // The store that was missing from a partial answer may be back.
                    if (answer.warnings().isEmpty() || !retries.allowAfterFailure()) {
                        return answer;
                    }
                } else if (reply.status() / 100 == 3 && redirects++ < MAX_REDIRECTS) {
                    address = redirected(address, reply.location());
                } else if (isTooLarge(reply) || !retries.waitAfter(reply.status(), reply.retryAfter())) {
                    throw refusal(endpoint, reply);
                }
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                } else if (!retries.allowAfterFailure()) {
                    throw new PrometheusException("cannot read from " + access.server() + ": " + reason(e));
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new PrometheusException("interrupted");
            }
        }
    }

    /** On a thread of its own, since the JDK's time limit ends with the headers. */
    private <T> Reply<T> await(URI address, Function<JsonParser, T> reader)
            throws ExecutionException, InterruptedException {
        FutureTask<Reply<T>> exchange = new FutureTask<>(() -> exchange(address, reader));
        Thread thread = new Thread(exchange, "prometheus");
        thread.setDaemon(true);
        thread.start();
        try {
            return exchange.get(timeLimit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new PrometheusException(
                    access.server() + " did not answer in " + timeLimit.toSeconds()
                            + "s; try a longer --request-timeout",
                    true);
        } finally {
            exchange.cancel(true);
        }
    }

    private <T> Reply<T> exchange(URI address, Function<JsonParser, T> reader)
            throws IOException, InterruptedException {
        HttpResponse<InputStream> response =
                http.send(access.request(address), HttpResponse.BodyHandlers.ofInputStream());
        try (InputStream raw = response.body();
                InputStream body =
                        header(response, "Content-Encoding").equals("gzip") ? new GZIPInputStream(raw, 1 << 16) : raw) {
            int status = response.statusCode();
            if (status / 100 == 2) {
                return read(status, body, reader);
            }
            String error = errorText(new String(body.readNBytes(MAX_ERROR_BYTES), StandardCharsets.UTF_8));
            return new Reply<>(status, header(response, "Retry-After"), header(response, "Location"), error, null);
        }
    }

    private static String header(HttpResponse<?> response, String name) {
        return response.headers().firstValue(name).orElse("");
    }

    private <T> Reply<T> read(int status, InputStream body, Function<JsonParser, T> reader) {
        T data = null;
        String error = "";
        List<String> warnings = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(body)) {
            parser.nextToken();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                if (parser.nextToken() == JsonToken.VALUE_NULL) {
                    continue;
                }
                switch (key) {
                    case "data" -> data = reader.apply(parser);
                    case "error" -> error = quote(parser.getValueAsString(""));
                    case "warnings" -> {
                        JsonNode texts = JSON.readTree(parser);
                        texts.forEach(text -> warnings.add(quote(text.asString(""))));
                    }
                    // VictoriaMetrics' way to say so.
                    case "isPartial" -> {
                        if (parser.getValueAsBoolean()) {
                            warnings.add("the answer is partial");
                        }
                    }
                    default -> parser.skipChildren();
                }
            }
        }
        // These remark on the query, not on the data.
        warnings.removeIf(text -> text.startsWith("PromQL info"));
        if (data == null || !error.isEmpty()) {
            return new Reply<>(status, "", "", error.isEmpty() ? "it holds no data of Prometheus" : error, null);
        }
        return new Reply<>(status, "", "", "", new Answer<>(data, warnings));
    }

    /** Prometheus explains in JSON, Mimir's gateway in a line of text, and a proxy in a page that is of no use here. */
    private String errorText(String body) {
        try {
            return quote(JSON.readTree(body).path("error").asString(""));
        } catch (JacksonException e) {
            return body.contains("<") ? "" : quote(body);
        }
    }

    private String quote(String text) {
        String line = access.redact(text).strip().replaceAll("\\s+", " ").replaceAll("://[^/@ ]*@", "://");
        return line.length() > MAX_QUOTED_CHARACTERS ? line.substring(0, MAX_QUOTED_CHARACTERS) + "..." : line;
    }

    private URI redirected(URI from, String location) {
        URI target;
        try {
            target = from.resolve(location);
        } catch (IllegalArgumentException e) {
            throw new PrometheusException(access.server() + " redirects to a malformed address");
        }
        if (!access.isSameServer(target)) {
            throw new PrometheusException(access.server() + " redirects to another server, "
                    + quote(target.getScheme() + "://" + target.getHost()
                            + (target.getPort() < 0 ? "" : ":" + target.getPort()))
                    + ", which is not followed; name that one, or give --token-file if it is a sign-in page");
        }
        return target;
    }

    private static boolean isTooLarge(Reply<?> reply) {
        return reply.status() == 504
                || (reply.status() != 429 && TOO_LARGE.matcher(reply.error()).find());
    }

    private PrometheusException refusal(String endpoint, Reply<?> reply) {
        String advice = switch (reply.status()) {
            case 401, 403 -> "\ncheck --token-file and --tenant";
            case 404 -> "\ncheck the path of --prometheus; Mimir's ends in /prometheus";
            default -> "";
        };
        return new PrometheusException(
                access.server() + " answered " + reply.status() + " for /api/v1/" + endpoint
                        + (reply.error().isEmpty() ? "" : ": " + reply.error()) + advice,
                isTooLarge(reply));
    }

    private static String reason(Throwable failure) {
        String reason = "the connection broke";
        for (Throwable cause = failure.getCause(); cause != null; cause = cause.getCause()) {
            if (cause instanceof SSLException) {
                return "the TLS handshake failed; check the address, --ca-file and --cert-file";
            } else if (cause instanceof ConnectException) {
                return "no connection could be made";
            } else if (cause instanceof IOException) {
                reason = "the connection broke";
            } else if (cause instanceof RuntimeException) {
                reason = "its answer is cut short, or is not that of Prometheus' API";
            }
        }
        return reason;
    }
}
