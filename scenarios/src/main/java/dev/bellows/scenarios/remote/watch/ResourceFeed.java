package dev.bellows.scenarios.remote.watch;

import java.io.IOException;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** The two requests by which one resource is followed. Both end by themselves, whatever the server does. */
interface ResourceFeed {
    /** Hands on every object, and returns the version of the list. */
    String list(Consumer<JsonNode> objects) throws IOException, InterruptedException;

    /** Hands on the events after that version, until the server ends the watch. */
    void watch(String version, Runnable accepted, Consumer<JsonNode> events) throws IOException, InterruptedException;
}
