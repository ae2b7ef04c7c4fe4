package dev.bellows.scenarios.remote.apiserver;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The fabric8 client on the JDK's, with one set of credentials. It sends only GET, once, and follows no redirect. */
final class ApiConnection implements AutoCloseable {
    private static final Duration CONNECT_TIME_LIMIT = Duration.ofSeconds(10);

    private final ClusterAccess access;
    private final UserCredentials credentials;
    private final HttpClient http;

    ApiConnection(ClusterAccess access, UserCredentials credentials) {
        this.access = access;
        this.credentials = credentials;
        Config config = Config.empty();
        // ApiClient retries, by the API's rules.
        config.setRequestRetryBackoffLimit(0);
        HttpClient.Builder builder = ClientTls.newBuilder(access, credentials);
        builder.connectTimeout(CONNECT_TIME_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .preferHttp11()
                .tag(config.getRequestConfig());
        route(builder);
        http = builder.build();
    }

    UserCredentials credentials() {
        return credentials;
    }

    CompletableFuture<HttpResponse<byte[]>> get(String pathAndQuery) {
        return http.sendAsync(request(pathAndQuery, true), byte[].class);
    }

    /** Hands over the body as it arrives. The client's other methods wait for its end. */
    CompletableFuture<HttpResponse<AsyncBody>> stream(
            String pathAndQuery, AsyncBody.Consumer<List<ByteBuffer>> chunks) {
        return http.consumeBytes(request(pathAndQuery, false), chunks);
    }

    private HttpRequest request(String pathAndQuery, boolean compressed) {
        HttpRequest.Builder request = http.newHttpRequestBuilder()
                .uri(URI.create(access.address() + pathAndQuery))
                .header("Accept", "application/json")
                .header("User-Agent", "bellows");
        if (compressed && !access.cluster().fields().path("disable-compression").asBoolean(false)) {
            request.header("Accept-Encoding", "gzip");
        }
        if (!credentials.authorization().isEmpty()) {
            request.header("Authorization", credentials.authorization());
        }
        Kubeconfig.Entry user = access.user();
        Map.of("as", "Impersonate-User", "as-uid", "Impersonate-Uid").forEach((key, header) -> {
            if (!user.text(key).isEmpty()) {
                request.header(header, user.text(key));
            }
        });
        user.fields().path("as-groups").forEach(group -> request.header("Impersonate-Group", group.asString("")));
        user.fields()
                .path("as-user-extra")
                .forEachEntry((key, values) -> values.forEach(
                        value -> request.header("Impersonate-Extra-" + ApiClient.encode(key), value.asString(""))));
        return request.build();
    }

    @Override
    public void close() {
        http.close();
    }

    private void route(HttpClient.Builder builder) {
        builder.proxyType(HttpClient.ProxyType.DIRECT);
        ProxySettings.proxyFor(access.address(), access.cluster().text("proxy-url"), access.environment())
                .ifPresent(proxy -> {
                    builder.proxyType(HttpClient.ProxyType.HTTP)
                            .proxyAddress(
                                    new InetSocketAddress(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort()));
                    if (proxy.getUserInfo() != null) {
                        builder.proxyAuthorization(HttpClientUtils.basicCredentials(proxy.getUserInfo()));
                    }
                });
    }
}
