package dev.bellows.scenarios.remote.apiserver;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses a proxy as kubectl does: the cluster's {@code proxy-url}, or else by {@code HTTPS_PROXY} and {@code NO_PROXY}. */
public final class ProxySettings {
    private static final String IPV4 = "\\d{1,3}(\\.\\d{1,3}){3}";

    private ProxySettings() {}

    public static Optional<URI> proxyFor(URI server, String proxyUrl, Map<String, String> environment) {
        String host = server.getHost().toLowerCase(Locale.ROOT);
        boolean exempt = host.matches("localhost|127(\\.\\d+){3}|\\[::1]")
                || Stream.of(variable(environment, "no_proxy")
                                .toLowerCase(Locale.ROOT)
                                .split(","))
                        .anyMatch(entry -> exempts(entry.strip(), host, server.getPort()));
        String proxy = proxyUrl.isEmpty() && !exempt ? variable(environment, server.getScheme() + "_proxy") : proxyUrl;
        if (proxy.isEmpty()) {
            return Optional.empty();
        }
        try {
            URI address = new URI(proxy.contains("://") ? proxy : "http://" + proxy);
            if (address.getHost() != null && "http".equals(address.getScheme())) {
                return Optional.of(address);
            }
        } catch (URISyntaxException e) {
            throw new KubeconfigException("the address of the proxy is malformed");
        }
        throw new KubeconfigException("only an http:// proxy can be used; go through kubectl proxy instead");
    }

    private static boolean exempts(String entry, String host, int port) {
        if (entry.matches(IPV4 + "/\\d{1,2}")) {
            String[] range = entry.split("/", 2);
            int hostBits = Math.max(0, 32 - Integer.parseInt(range[1]));
            return host.matches(IPV4) && (number(host) >> hostBits) == (number(range[0]) >> hostBits);
        }
        String name =
                entry.replaceFirst(":" + (port < 0 ? 443 : port) + "$", "").replaceFirst("^\\*\\.", ".");
        return name.equals("*")
                || host.equals(name)
                || host.equals("[" + name + "]")
                || (!name.isEmpty() && host.endsWith(name.startsWith(".") ? name : "." + name));
    }

    private static long number(String address) {
        return Stream.of(address.split("\\.")).mapToLong(Long::parseLong).reduce(0, (high, low) -> high * 256 + low);
    }

    private static String variable(Map<String, String> environment, String name) {
        String upperCase = environment.getOrDefault(name.toUpperCase(Locale.ROOT), "");
        return (upperCase.isEmpty() ? environment.getOrDefault(name, "") : upperCase).strip();
    }
}
