package dev.bellows.cli.history;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A server on loopback that answers as a test tells it to, for the faults that a real one will not show on demand. */
final class StandInPrometheus implements AutoCloseable {
    /** The method, the address and the headers of each. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    private final HttpServer server;

    StandInPrometheus(HttpHandler handler) throws IOException {
        this(HttpServer.create(), handler);
    }

    /** Takes a server that is not bound yet. */
    StandInPrometheus(HttpServer server, HttpHandler handler) throws IOException {
        this.server = server;
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().entrySet());
            try (exchange) {
                handler.handle(exchange);
            }
        });
        server.start();
    }

    String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort();
    }

    static void answer(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        exchange.getResponseHeaders().add("Connection", "close");
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    static long parameter(HttpExchange exchange, String name) {
        return Long.parseLong(exchange.getRequestURI().getRawQuery().replaceFirst(".*&" + name + "=(\\d+).*", "$1"));
    }

    static boolean asksForDeployments(HttpExchange exchange) {
        return exchange.getRequestURI().getRawQuery().matches("query=.*kube_deployment_spec_replicas.*");
    }

    /** The answer of a server that has only these Deployments, each with three replicas all the time. */
    static String steady(HttpExchange exchange, String... deployments) {
        if (!exchange.getRequestURI().getPath().endsWith("query_range")) {
            return "{\"status\":\"success\",\"data\":[]}";
        }
        StringBuilder result = new StringBuilder();
        for (String name : asksForDeployments(exchange) ? deployments : new String[0]) {
            result.append(result.isEmpty() ? "" : ",")
                    .append("{\"metric\":{\"namespace\":\"shop\",\"deployment\":\"" + name + "\"},\"values\":[");
            long start = parameter(exchange, "start");
            for (long at = start; at <= parameter(exchange, "end"); at += parameter(exchange, "step")) {
                result.append(at == start ? "[" : ",[").append(at).append(",\"3\"]");
            }
            result.append("]}");
        }
        return "{\"status\":\"success\",\"data\":{\"resultType\":\"matrix\",\"result\":[" + result + "]}}";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
