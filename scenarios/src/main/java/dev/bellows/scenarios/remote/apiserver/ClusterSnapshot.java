package dev.bellows.scenarios.remote.apiserver;

import dev.bellows.scenarios.loader.snapshot.ApiKind;
import dev.bellows.scenarios.loader.snapshot.ConfigMapName;
import dev.bellows.scenarios.loader.snapshot.SnapshotWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/** Copies the wanted kinds of one cluster, and the ConfigMaps that are read, into a snapshot. */
public final class ClusterSnapshot {
    /**
     * What was read, and what was not.
     *
     * @param forbidden kinds and ConfigMaps, as the user would name them
     * @param failures a sentence for each group or kind that the server failed on
     */
    public record Totals(long objects, int kinds, List<String> forbidden, List<String> failures) {}

    /** Pods come before their nodes and owners, so that one made meanwhile does not refer to what the file lacks. */
    private static final Comparator<ApiResource> LIST_ORDER = Comparator.comparing(
                    (ApiResource resource) -> !resource.equals(ApiResource.PODS))
            .thenComparing(resource -> !resource.equals(ApiResource.NODES));

    private final ApiClient client;
    private final SnapshotWriter writer;
    private final ObjLongConsumer<String> progress;
    private final List<String> forbidden = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private long objects;
    private int kinds;

    private ClusterSnapshot(ApiClient client, SnapshotWriter writer, ObjLongConsumer<String> progress) {
        this.client = client;
        this.writer = writer;
        this.progress = progress;
    }

    /**
     * Finishes the writer, unless it throws. What is forbidden is recorded and passed over.
     *
     * @param progress is told what is being read, and the count of objects so far
     * @throws ApiException if the server cannot be read to the end
     */
    public static Totals take(
            ApiClient client, Predicate<ApiKind> wanted, SnapshotWriter writer, ObjLongConsumer<String> progress)
            throws IOException {
        try {
            return new ClusterSnapshot(client, writer, progress).copy(wanted);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private Totals copy(Predicate<ApiKind> wanted) throws IOException {
        progress.accept("discovery", 0);
        ApiDiscovery discovery = ApiDiscovery.of(client);
        discovery.kinds().keySet().forEach(writer::served);
        for (String group : discovery.failedGroups()) {
            writer.undiscovered(group);
            failures.add("the API group " + group + " did not say which kinds it serves");
        }
        discovery.kinds().entrySet().stream()
                .filter(entry -> wanted.test(entry.getKey()))
                .sorted(Map.Entry.comparingByValue(LIST_ORDER))
                .forEachOrdered(entry -> copyKind(entry.getKey(), entry.getValue()));
        writer.configMaps().forEach(this::copyConfigMap);
        writer.finish();
        return new Totals(objects, kinds, List.copyOf(forbidden), List.copyOf(failures));
    }

    private void copyKind(ApiKind kind, ApiResource resource) {
        progress.accept(resource.plural(), objects);
        try {
            client.list(resource, "", object -> add(resource, object));
            writer.listed(kind);
            kinds++;
        } catch (ApiException e) {
            if (e.status() == ApiException.FORBIDDEN) {
                writer.forbidden(kind);
                forbidden.add(resource.plural() + (kind.group().isEmpty() ? "" : "." + kind.group()));
            } else if (isFaultOfAddOn(kind, e.status())) {
                failures.add(String.valueOf(e.getMessage()));
            } else {
                throw e;
            }
        }
    }

    /** Its definition was just removed, or its conversion webhook is down. The file then says that it lacks the kind. */
    private static boolean isFaultOfAddOn(ApiKind kind, int status) {
        return kind.group().contains(".") && (status == ApiException.NOT_FOUND || status >= 500);
    }

    private void copyConfigMap(ConfigMapName name) {
        try {
            client.get(ApiResource.CONFIG_MAPS, name.namespace(), name.name())
                    .ifPresent(object -> add(ApiResource.CONFIG_MAPS, object));
            writer.fetched(name);
        } catch (ApiException e) {
            if (e.status() != ApiException.FORBIDDEN) {
                throw e;
            }
            writer.forbidden(name);
            forbidden.add("ConfigMap " + name);
        }
    }

    private void add(ApiResource resource, ObjectNode object) {
        try {
            writer.add(resource.apiVersion(), resource.kind(), object.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        progress.accept(resource.plural(), ++objects);
    }
}
