package dev.bellows.cli.snapshot;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An API server on loopback that gives the answers a real one is hard to bring to. It has pods a and b, on two pages. */
final class StandInApiServer implements AutoCloseable {
    static final String FIRST_PAGE = "/api/v1/pods?limit=500";
    static final String SECOND_PAGE = FIRST_PAGE + "&continue=second";
    static final int HANG_UP = -1;
    static final int STALL = -2;

    private record Answer(int status, String body) {}

    final List<String> requests = new CopyOnWriteArrayList<>();
    private final Map<String, String> usual = new ConcurrentHashMap<>();
    private final Map<String, Queue<Answer>> unusual = new ConcurrentHashMap<>();
    private final HttpServer server;

    StandInApiServer() throws IOException {
        serve("/api/v1", resources("pods:Pod", "pods/status:Pod", "secrets:Secret", "configmaps:ConfigMap"));
        serve("/apis", "{\"groups\":[]}");
        serve(FIRST_PAGE, page("second", "a"));
        serve(SECOND_PAGE, page("", "b"));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    /** Takes {@code plural:Kind}. */
    static String resources(String... kinds) {
        return Stream.of(kinds)
                .map(kind ->
                        "{\"name\":\"%s\",\"kind\":\"%s\",\"verbs\":[\"list\"]}".formatted((Object[]) kind.split(":")))
                .collect(Collectors.joining(",", "{\"resources\":[", "]}"));
    }

    static String page(String next, String... pods) {
        return Stream.of(pods)
                .map("""
                        {"metadata":{"name":"pod-%s","namespace":"shop"},"spec":{"containers":[{"name":"app"}]}}"""::formatted)
                .collect(Collectors.joining(",", "{\"items\":[", "],\"metadata\":{\"continue\":\"" + next + "\"}}"));
    }

    void serve(String path, String body) {
        usual.put(path, body);
    }

    /** Answers so that many times, and then as usual. */
    void fail(String path, int times, int status, String body) {
        for (int i = 0; i < times; i++) {
            unusual.computeIfAbsent(path, unused -> new ConcurrentLinkedQueue<>())
                    .add(new Answer(status, body));
        }
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    Path writeKubeconfig(Path file) throws IOException {
        Files.createDirectories(file.resolveSibling(""));
        return Files.writeString(file, """
                current-context: test
                contexts: [{name: test, context: {cluster: test}}]
                clusters: [{name: test, cluster: {server: '%s'}}]
                """.formatted(address()));
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().toString();
        requests.add(exchange.getRequestMethod() + " " + path);
        Answer answer =
                unusual.getOrDefault(path, new ConcurrentLinkedQueue<>()).poll();
        if (answer == null) {
            answer = new Answer(usual.containsKey(path) ? 200 : 404, usual.getOrDefault(path, "{}"));
        }
        byte[] body = answer.body().getBytes(StandardCharsets.UTF_8);
        exchange.getResponseHeaders().add("Retry-After", "0");
        boolean whole = answer.status() > 0;
        exchange.sendResponseHeaders(whole ? answer.status() : 200, body.length + (whole ? 0 : 1));
        exchange.getResponseBody().write(body);
        exchange.getResponseBody().flush();
        if (answer.status() != STALL) {
            exchange.getResponseBody().close();
        }
    }
}
