package dev.bellows.scenarios.remote.apiserver;

import dev.bellows.scenarios.loader.snapshot.ApiKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import tools.jackson.databind.JsonNode;

/**
 * The kinds that a server can list, each in the version that kubectl would take.
 *
 * @param failedGroups those that did not say what they serve, as an add-on's API does not while it is down
 */
record ApiDiscovery(Map<ApiKind, ApiResource> kinds, Set<String> failedGroups) {
    /** A cluster may have hundreds of groups, each a round trip away. */
    private static final int REQUESTS_AT_ONCE = 8;

    static ApiDiscovery of(ApiClient client) {
        ApiDiscovery found = new ApiDiscovery(new TreeMap<>(), new TreeSet<>());
        resources(client, "v1").forEach(found::add);
        if (!found.kinds.containsValue(ApiResource.PODS)) {
            throw new ApiException("the server has no pods to list; is it a Kubernetes API server?");
        }
        ExecutorService pool = Executors.newFixedThreadPool(REQUESTS_AT_ONCE);
        try {
            Map<String, CompletableFuture<List<ApiResource>>> answers = new LinkedHashMap<>();
            for (String version : preferredFirst(client.get("/apis"))) {
                answers.put(version, CompletableFuture.supplyAsync(() -> resources(client, version), pool));
            }
            answers.forEach(found::await);
        } finally {
            pool.shutdownNow();
        }
        return found;
    }

    private void await(String apiVersion, CompletableFuture<List<ApiResource>> answer) {
        try {
            answer.join().forEach(this::add);
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof ApiException)) {
                throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
            // If the server itself has gone, the first list says so.
            failedGroups.add(apiVersion.replaceFirst("/.*", ""));
        }
    }

    private void add(ApiResource resource) {
        kinds.putIfAbsent(new ApiKind(resource.group(), resource.kind()), resource);
    }

    /** Every version, since a kind may be missing from the one that its group prefers. */
    private static Set<String> preferredFirst(JsonNode groupList) {
        Set<String> versions = new LinkedHashSet<>();
        for (JsonNode group : groupList.path("groups")) {
            versions.add(group.at("/preferredVersion/groupVersion").asString(""));
            group.path("versions")
                    .forEach(
                            version -> versions.add(version.path("groupVersion").asString("")));
        }
        versions.removeIf(version -> !version.matches("[\\w.-]+/\\w[\\w-]*"));
        return versions;
    }

    private static List<ApiResource> resources(ApiClient client, String apiVersion) {
        List<ApiResource> resources = new ArrayList<>();
        for (JsonNode resource : client.get(ApiResource.pathOf(apiVersion)).path("resources")) {
            String plural = resource.path("name").asString("");
            boolean listable = resource.path("verbs")
                    .valueStream()
                    .anyMatch(verb -> verb.asString("").equals("list"));
            // A subresource has a slash in its name.
            if (listable && plural.matches("[\\w-]+") && !ApiResource.isSecrets(apiVersion, plural)) {
                resources.add(new ApiResource(apiVersion, resource.path("kind").asString(""), plural));
            }
        }
        return resources;
    }
}
