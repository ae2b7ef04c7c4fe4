package dev.bellows.scenarios.remote.watch;

import dev.bellows.scenarios.remote.apiserver.ApiClient;
import dev.bellows.scenarios.remote.apiserver.ApiResource;
import dev.bellows.scenarios.remote.apiserver.ApiWatch;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** The two requests by which one resource is followed. Both end by themselves, and fail with a runtime exception. */
interface ResourceFeed {
    /** Hands on every object, and returns the version of the list. */
    String list(Consumer<JsonNode> objects);

    /** Hands on the events after that version, until the server ends the watch. */
    void watch(String version, Runnable accepted, Consumer<JsonNode> events) throws InterruptedException;

    /** The objects on an API server that a field selector, which may be empty, lets through. */
    static ResourceFeed of(ApiClient client, ApiResource resource, String fieldSelector) {
        return new ResourceFeed() {
            @Override
            public String list(Consumer<JsonNode> objects) {
                return client.list(resource, fieldSelector, objects::accept);
            }

            @Override
            public void watch(String version, Runnable accepted, Consumer<JsonNode> events)
                    throws InterruptedException {
                new ApiWatch(client, resource).run(version, fieldSelector, accepted, events);
            }
        };
    }
}
