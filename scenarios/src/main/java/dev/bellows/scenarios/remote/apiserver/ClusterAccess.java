package dev.bellows.scenarios.remote.apiserver;

import dev.bellows.scenarios.document.ShownUrl;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Which server to ask, and as whom, by kubectl's conventions. Unlike kubectl, it never falls back on a default address. */
public final class ClusterAccess {
    private static final String SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount/";

    /** How the tools of EKS, GKE, OpenShift, eksctl and kubeadm name a context. */
    private static final List<Pattern> CONTEXT_NAMES = Stream.of(
                    "arn:.*:cluster/(.+)",
                    "gke_[^_]+_[^_]+_(.+)",
                    "[^/]*/([^/]+):\\d+/.*",
                    ".*@(.+)\\.[^.]+\\.eksctl\\.io",
                    ".*@(.+)")
            .map(Pattern::compile)
            .toList();

    private final String context;
    private final Kubeconfig.Entry cluster;
    private final Kubeconfig.Entry user;
    private final Map<String, String> environment;
    private final List<Path> files;
    private final URI server;

    private ClusterAccess(
            String context,
            Kubeconfig.Entry cluster,
            Kubeconfig.Entry user,
            Map<String, String> environment,
            List<Path> files) {
        this.files = files;
        this.context = context;
        this.cluster = cluster;
        this.user = user;
        this.environment = environment;
        server = serverAddress(cluster.text("server"));
    }

    /**
     * Tries the named file, the files of {@code KUBECONFIG} or else {@code ~/.kube/config}, and then the pod's service
     * account. It opens no connection and runs no program.
     *
     * @param environment the only source of variables and of the home folder
     * @throws KubeconfigException if these name no server
     */
    public static ClusterAccess find(
            Optional<Path> kubeconfig, Optional<String> context, Map<String, String> environment) {
        List<Path> candidates = kubeconfig.map(List::of).orElseGet(() -> defaultFiles(environment));
        List<Path> files = candidates.stream()
                .filter(file -> kubeconfig.isPresent() || Files.exists(file))
                .toList();
        Kubeconfig config = new Kubeconfig(files);
        String name = context.filter(given -> !given.isEmpty()).orElse(config.currentContext());
        if (!name.isEmpty() && !files.isEmpty()) {
            Kubeconfig.Entry chosen = config.entry("context", name);
            Kubeconfig.Entry user =
                    chosen.text("user").isEmpty() ? entry(Map.of()) : config.entry("user", chosen.text("user"));
            return new ClusterAccess(name, config.entry("cluster", chosen.text("cluster")), user, environment, files);
        }
        if (!config.names("context").isEmpty()) {
            throw new KubeconfigException("the kubeconfig has no current context; name one with --context: "
                    + String.join(", ", config.names("context")));
        }
        if (kubeconfig.isEmpty()
                && name.isEmpty()
                && !environment.getOrDefault("KUBERNETES_SERVICE_HOST", "").isEmpty()) {
            return inCluster(environment);
        }
        List<String> tried = candidates.stream().map(Path::toString).toList();
        throw new KubeconfigException("no cluster is configured"
                + (tried.isEmpty() ? "" : " in " + String.join(" or ", tried))
                + "; name a kubeconfig with --kubeconfig or KUBECONFIG");
    }

    /** The context's name, or {@code in-cluster}. */
    public String context() {
        return context;
    }

    /** The context's name without the account, project or user in it. A pod is not told what its cluster is called. */
    public Optional<String> clusterName() {
        return CONTEXT_NAMES.stream()
                .map(pattern -> pattern.matcher(context))
                .filter(Matcher::matches)
                .map(name -> name.group(1))
                .findFirst()
                .or(() -> files.isEmpty() ? Optional.empty() : Optional.of(context));
    }

    /** The address, as it may be shown. */
    public String server() {
        return ShownUrl.of(server.toString());
    }

    /** The kubeconfig files that were read. */
    public List<Path> files() {
        return files;
    }

    URI address() {
        return server;
    }

    Kubeconfig.Entry cluster() {
        return cluster;
    }

    Kubeconfig.Entry user() {
        return user;
    }

    Map<String, String> environment() {
        return environment;
    }

    private static List<Path> defaultFiles(Map<String, String> environment) {
        String listed = environment.getOrDefault("KUBECONFIG", "");
        if (!listed.isEmpty()) {
            return Stream.of(listed.split(File.pathSeparator))
                    .filter(name -> !name.isEmpty())
                    .map(Path::of)
                    .toList();
        }
        String home = environment.getOrDefault("HOME", environment.getOrDefault("USERPROFILE", ""));
        return home.isEmpty() ? List.of() : List.of(Path.of(home, ".kube", "config"));
    }

    /** The two variables that move the service account's files are those of the fabric8 client. */
    private static ClusterAccess inCluster(Map<String, String> environment) {
        String host = environment.getOrDefault("KUBERNETES_SERVICE_HOST", "");
        String server = "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + environment.getOrDefault("KUBERNETES_SERVICE_PORT", "443");
        String authority = environment.getOrDefault("KUBERNETES_CERTS_CA_FILE", SERVICE_ACCOUNT + "ca.crt");
        String token = environment.getOrDefault("KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN", SERVICE_ACCOUNT + "token");
        if (!Files.isReadable(Path.of(token))) {
            throw new KubeconfigException(
                    "there is no kubeconfig, and this pod has no service account token at " + token);
        }
        return new ClusterAccess(
                "in-cluster",
                entry(Map.of("server", server, "certificate-authority", authority)),
                entry(Map.of("tokenFile", token)),
                environment,
                List.of());
    }

    private static Kubeconfig.Entry entry(Map<String, String> values) {
        ObjectNode fields = JsonNodeFactory.instance.objectNode();
        values.forEach(fields::put);
        return new Kubeconfig.Entry(fields, Path.of(""));
    }

    private static URI serverAddress(String text) {
        KubeconfigException malformed = new KubeconfigException(
                text.isEmpty()
                        ? "the kubeconfig's cluster names no server"
                        : "the server " + ShownUrl.of(text) + " is not an http or https address");
        try {
            URI address = new URI((text.contains("://") ? text : "https://" + text).replaceFirst("/+$", ""));
            if (address.getHost() == null || !List.of("http", "https").contains(address.getScheme())) {
                throw malformed;
            }
            return address;
        } catch (URISyntaxException e) {
            throw malformed;
        }
    }
}
