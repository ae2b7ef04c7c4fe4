package dev.bellows.scenarios.remote.apiserver;

/**
 * A kind as one server serves it.
 *
 * @param apiVersion such as {@code v1} or {@code apps/v1}
 * @param plural its name in paths and in RBAC rules
 */
public record ApiResource(String apiVersion, String kind, String plural) {
    public static final ApiResource NODES = new ApiResource("v1", "Node", "nodes");
    public static final ApiResource PODS = new ApiResource("v1", "Pod", "pods");
    public static final ApiResource CONFIG_MAPS = new ApiResource("v1", "ConfigMap", "configmaps");
    public static final ApiResource DAEMON_SETS = new ApiResource("apps/v1", "DaemonSet", "daemonsets");

    public ApiResource {
        if (isSecrets(apiVersion, plural)) {
            throw new IllegalArgumentException("Secrets are never read");
        }
    }

    /** Empty for the core group. */
    public String group() {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }

    /** The path of its objects in all namespaces. */
    public String path() {
        return pathOf(apiVersion) + "/" + plural;
    }

    String path(String namespace, String name) {
        return pathOf(apiVersion) + "/namespaces/" + namespace + "/" + plural + "/" + name;
    }

    static boolean isSecrets(String apiVersion, String plural) {
        return apiVersion.equals("v1") && plural.equals("secrets");
    }

    static String pathOf(String apiVersion) {
        return (apiVersion.contains("/") ? "/apis/" : "/api/") + apiVersion;
    }
}
