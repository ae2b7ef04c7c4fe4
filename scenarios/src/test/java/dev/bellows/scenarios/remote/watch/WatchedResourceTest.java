package dev.bellows.scenarios.remote.watch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.Diagnostic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class WatchedResourceTest {
    private static final String BREAK = "break";

    private final List<String> requests = new ArrayList<>();
    private List<String> listed = List.of("a", "b");
    private List<String> events = List.of();
    private Duration now = Duration.ZERO;

    private final ResourceFeed feed = new ResourceFeed() {
        @Override
        public String list(Consumer<JsonNode> objects) {
            requests.add("list");
            listed.forEach(name -> objects.accept(parse(object(name))));
            return "1";
        }

        @Override
        public void watch(String version, Runnable accepted, Consumer<JsonNode> each) {
            requests.add("watch " + version);
            accepted.run();
            events.forEach(event -> each.accept(parse(event)));
        }
    };

    private final WatchedResource<String> pods =
            new WatchedResource<>("pods", feed, WatchedResourceTest::read, () -> now.toNanos(), () -> {});

    private static JsonNode parse(String json) {
        if (json.contains(BREAK)) {
            throw new IllegalStateException("the connection broke");
        }
        return JsonMapper.shared().readTree(json);
    }

    private static Optional<String> read(String json) {
        String name = parse(json).at("/metadata/name").asString();
        if (name.equals("bad")) {
            throw new InputException(Location.of("cluster.json", 0), "it is bad");
        }
        return Optional.of(name);
    }

    private static String object(String name) {
        return "{\"metadata\": {\"name\": \"" + name + "\", \"resourceVersion\": \"v" + name + "\"}}";
    }

    private static String event(String type, String name) {
        return "{\"type\": \"" + type + "\", \"object\": " + object(name) + "}";
    }

    private List<String> kept() {
        return pods.contents().orElseThrow().objects().stream().sorted().toList();
    }

    private String doubt() {
        return pods.status().doubt().map(Diagnostic::text).orElse("");
    }

    @Test
    void goesOnFromTheLastEventWithoutListingAgain() throws InterruptedException {
        events = List.of(event("ADDED", "c"), event("DELETED", "a"), event("BOOKMARK", "z"));
        pods.step();
        pods.step();
        assertEquals(List.of("b", "c"), kept());
        assertEquals(List.of("list", "watch 1", "watch vz"), requests);
        assertEquals("", doubt());
    }

    @Test
    void anOldStateIsStaleThoughNothingFailed() throws InterruptedException {
        pods.step();
        now = Duration.ofMinutes(3);
        assertEquals("the cluster's pods are as they were 180s ago: no newer state has arrived", doubt());
    }

    @Test
    void halfAListIsNoState() throws InterruptedException {
        listed = List.of("a", BREAK);
        pods.step();
        assertTrue(pods.contents().isEmpty());
        assertEquals("the cluster's pods are not known: the connection broke", doubt());
    }

    @Test
    void keepsTheLastStateWhileTheServerFailsAndThenRecovers() throws InterruptedException {
        events = List.of(BREAK);
        pods.step();
        listed = List.of("c", BREAK);
        now = Duration.ofSeconds(90);
        List<Long> pauses = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            pauses.add(pods.step().toSeconds());
        }
        assertEquals(List.of(2L, 4L, 8L, 16L, 30L, 30L), pauses);
        assertEquals(List.of("a", "b"), kept());
        assertEquals("the cluster's pods are as they were 90s ago: the connection broke", doubt());

        listed = List.of("c");
        events = List.of();
        pods.step();
        assertEquals(List.of("c"), kept());
        assertEquals("", doubt());
        assertEquals(Optional.of(Duration.ZERO), pods.status().age());
    }

    @Test
    void anExpiredVersionLeadsToAListAndNoWarning() throws InterruptedException {
        events = List.of("{\"type\": \"ERROR\", \"object\": {\"code\": 410}}");
        pods.step();
        assertEquals("", doubt());
        pods.step();
        assertEquals(List.of("list", "watch 1", "list", "watch 1"), requests);
    }

    @Test
    void anUnreadableObjectIsCountedAndNamedUntilItGoes() throws InterruptedException {
        listed = List.of("a", "bad");
        pods.step();
        assertEquals(2, pods.contents().orElseThrow().count());
        assertEquals("one of the cluster's pods is left out: bad: it is bad", doubt());
        events = List.of(event("DELETED", "bad"));
        pods.step();
        assertEquals("", doubt());
    }
}
