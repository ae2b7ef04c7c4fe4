package dev.bellows.scenarios.remote.prometheus;

import dev.bellows.scenarios.remote.apiserver.ProxySettings;
import dev.bellows.scenarios.remote.tls.PemCertificates;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Where the server is, and what proves who asks. The credentials leave this class only as headers of a request. */
public final class PrometheusAccess {
    private static final String HEADER_VALUE = "[\\x21-\\x7e]+";

    private final URI base;
    private final Map<String, String> headers = new LinkedHashMap<>();
    private final List<String> secrets = new ArrayList<>();
    private final HttpClient.Builder client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    private KeyManager @Nullable [] keyManagers;
    private TrustManager @Nullable [] trustManagers;

    /** Takes the address up to {@code /api/v1}, which may hold a user and password, and the variables that name a proxy. */
    public PrometheusAccess(String url, Map<String, String> environment) {
        URI address = parse(url.strip());
        String path = address.getRawPath().replaceFirst("(/api/v1(/query(_range)?)?|/graph)?/*$", "");
        base = URI.create(address.getScheme().toLowerCase(Locale.ROOT) + "://" + address.getHost()
                + (address.getPort() < 0 ? "" : ":" + address.getPort()) + path);
        String user = address.getUserInfo();
        if (user != null) {
            String pair = user.contains(":") ? user : user + ":";
            authorize("Basic", Base64.getEncoder().encodeToString(pair.getBytes(StandardCharsets.UTF_8)));
            secrets.add(user.substring(user.indexOf(':') + 1));
        }
        ProxySettings.proxyFor(base, "", environment)
                .ifPresent(proxy -> client.proxy(ProxySelector.of(
                        new InetSocketAddress(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort()))));
    }

    /** The refusal does not quote the address, which may hold a password. */
    private static URI parse(String url) {
        HistoryRequestException refusal = new HistoryRequestException(
                "--prometheus must be an address such as http://localhost:9090 or https://HOST/prometheus, with no ? or #");
        try {
            URI address = new URI(url);
            if (!Objects.toString(address.getScheme(), "").matches("(?i)https?")
                    || address.getHost() == null
                    || address.getPort() > 65_535
                    || address.getRawPath().contains("@")
                    || address.getRawQuery() != null
                    || address.getRawFragment() != null) {
                throw refusal;
            }
            return address;
        } catch (URISyntaxException e) {
            throw refusal;
        }
    }

    /** Sends the file's text as a bearer token. */
    public void useToken(Path file) {
        String token = read("--token-file", file).replaceFirst("(?i)^Bearer\\s+", "");
        if (!token.matches(HEADER_VALUE)) {
            throw new HistoryRequestException("the file of --token-file must hold one token and nothing else");
        } else if (headers.containsKey("Authorization")) {
            throw new HistoryRequestException("give either --token-file or a user in the address, not both");
        }
        authorize("Bearer", token);
    }

    private void authorize(String scheme, String secret) {
        headers.put("Authorization", scheme + " " + secret);
        secrets.add(secret);
    }

    /** Names the tenant in this header. */
    public void useTenant(String header, String tenant) {
        if (!header.matches("(?i)(?!(authorization|host|connection|content-length|expect|upgrade)$)[a-z][a-z0-9_-]*")) {
            throw new HistoryRequestException("--tenant-header must be the name of a header, such as THANOS-TENANT");
        } else if (!tenant.matches(HEADER_VALUE)) {
            throw new HistoryRequestException("--tenant must be one word of ASCII characters");
        }
        headers.put(header, tenant);
    }

    /** Trusts only the authorities in this file. */
    public void trust(Path file) {
        try {
            trustManagers = PemCertificates.trustManagers(read("--ca-file", file));
        } catch (GeneralSecurityException | IOException e) {
            throw new HistoryRequestException("the file of --ca-file holds no certificate in PEM");
        }
    }

    /** Presents this client certificate. Without a file for its key, that must be in the same one. */
    public void useCertificate(Path certificate, Optional<Path> key) {
        String chain = read("--cert-file", certificate);
        try {
            PemCertificates.certificates(chain);
        } catch (CertificateException e) {
            throw new HistoryRequestException("the file of --cert-file holds no certificate in PEM");
        }
        String option = key.isPresent() ? "--key-file" : "--cert-file";
        try {
            keyManagers = PemCertificates.keyManagers(chain, option, read(option, key.orElse(certificate)));
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new HistoryRequestException("the file of " + option
                    + " holds no unencrypted RSA or EC key in PEM for the certificate"
                    + (key.isPresent() ? "" : "; give --key-file"));
        }
    }

    /** The refusal does not quote the path, which may be the token itself by mistake. */
    private static String read(String option, Path file) {
        try {
            byte[] bytes = Files.readAllBytes(file);
            boolean wide = bytes.length > 1 && (bytes[0] & 0xfe) == 0xfe;
            return new String(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8)
                    .replace("\uFEFF", "")
                    .strip();
        } catch (IOException e) {
            throw new HistoryRequestException(
                    "the file of " + option + (Files.exists(file) ? " cannot be read" : " does not exist"));
        }
    }

    /** The address, without credentials. */
    public String server() {
        return base.toString();
    }

    /** It follows no redirect by itself. */
    HttpClient newClient() {
        if (keyManagers == null && trustManagers == null) {
            return client.build();
        }
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keyManagers, trustManagers, null);
            return client.sslContext(context).build();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JDK has no TLS", e);
        }
    }

    /** Whether the credentials are meant for this address. */
    boolean isSameServer(URI other) {
        return base.getScheme().equalsIgnoreCase(other.getScheme())
                && base.getHost().equalsIgnoreCase(other.getHost())
                && base.getPort() == other.getPort();
    }

    HttpRequest request(URI address) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address).header("Accept-Encoding", "gzip");
        headers.forEach(request::header);
        return request.build();
    }

    /** For whatever a server says, since some repeat the request's headers. */
    String redact(String text) {
        String safe = text;
        for (String secret : secrets) {
            safe = secret.isEmpty() ? safe : safe.replace(secret, "[hidden]");
        }
        return safe;
    }
}
