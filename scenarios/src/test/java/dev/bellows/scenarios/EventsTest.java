package dev.bellows.scenarios;

import static dev.bellows.scenarios.Examples.HEAD;
import static dev.bellows.scenarios.Examples.deployment;
import static dev.bellows.scenarios.Examples.load;
import static dev.bellows.scenarios.Examples.loader;
import static dev.bellows.scenarios.Examples.refusal;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.simulator.model.Ref;
import dev.bellows.simulator.timeline.Event;
import dev.bellows.simulator.timeline.Timeline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventsTest {
    private static final Ref WEB = new Ref("Deployment", "default", "web");
    private static final String SCENARIO = HEAD + """
              nodeGroups: [{name: spot, zones: [east-a, east-b], interruptionsPerHour: 0.1, capacity: {cpu: 4, memory: 16Gi}}]
              duration: 2h
            """;

    /** The first event is on line 8. */
    private static Scenario.Loader events(String... events) {
        return loader(
                SCENARIO + "  events:\n  - " + String.join("\n  - ", events),
                deployment("web", 1),
                deployment("api", 1),
                deployment("api", 1).replace("{name: api}", "{name: api, namespace: shop}"),
                deployment("logs", 1).replace("Deployment", "DaemonSet").replace("replicas: 1,", ""));
    }

    private static Timeline timeline(Scenario.Loader loader) {
        return loader.load().timeline().orElseThrow();
    }

    @Test
    void readsEachActionInOrderOfTime() {
        Duration hour = Duration.ofHours(1);
        assertEquals(
                List.of(
                        new Event.OutOfCapacity(Duration.ZERO, "spot", Optional.empty(), true),
                        new Event.Scale(hour, WEB, 40),
                        new Event.OutOfCapacity(hour, "spot", Optional.of(Duration.ofMinutes(20)), false),
                        new Event.Interrupt(hour, "spot", 3),
                        new Event.ZoneOutage(hour, "east-b", Optional.of(hour))),
                timeline(events(
                                "{at: 1h, scale: {workload: deployment/web, replicas: 40}}",
                                "{at: 60m, outOfCapacity: {nodeGroup: spot, for: 20m}}",
                                "{at: 0, outOfCapacity: {nodeGroup: spot, silent: true}}",
                                "{at: 1h, interrupt: {nodeGroup: spot, nodes: 3}}",
                                "{at: 1h, zoneOutage: {zone: east-b, for: 1h}}"))
                        .events());
    }

    @ParameterizedTest
    @CsvSource({
        "Deployment/web, Deployment/default/web",
        "DEPLOY/Web, Deployment/default/web",
        "deployments.apps/web, Deployment/default/web",
        "Deployment/shop/api, Deployment/shop/api"
    })
    void namesAWorkloadAsKubectlDoes(String name, String ref) {
        Event event = timeline(events("{at: 1h, scale: {workload: " + name + ", replicas: 2}}"))
                .events()
                .get(0);
        assertEquals(ref, ((Event.Scale) event).workload().toString());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            scale: {workload: deploy/wbe, replicas: 1}  | .scale.workload      | did you mean deployment/web?
            scale: {workload: sts/web, replicas: 1}     | .scale.workload      | did you mean deployment/web?
            scale: {workload: web, replicas: 1}         | .scale.workload      | did you mean deployment/web?
            scale: {workload: deplyment/web, replicas: 1} | .scale.workload    | did you mean deployment?
            scale: {workload: deploy/api, replicas: 1}  | .scale.workload      | deployment/default/api, deployment/shop/api
            scale: {workload: ds/logs, replicas: 1}     | .scale.workload      | a DaemonSet has no replicas
            scale: {workload: deploy/web}               | .scale.replicas      | is required
            interrupt: {nodeGroup: sopt}                | .interrupt.nodeGroup | did you mean spot?
            zoneOutage: {zone: eastb}                   | .zoneOutage.zone     | did you mean east-b?
            interupt: {nodeGroup: spot}                 | .interupt            | did you mean interrupt?
            scale: null                                 | ''                   | add one of scale
            interrupt: {nodeGroup: spot}, zoneOutage: {zone: east-a} | .zoneOutage | already has interrupt
            """)
    void refusesAtThePlace(String action, String field, String words) {
        InputException fault = refusal(events("{at: 1h, " + action + "}"));
        assertEquals(
                List.of("in.yaml", 8, "spec.events[0]" + field), List.of(fault.file(), fault.line(), fault.field()));
        assertTrue(fault.problem().contains(words), fault.problem());
    }

    @Test
    void readsTheSettingsOfASimulation() {
        Timeline timeline = timeline(loader(SCENARIO)
                .set("scheduler.scoring", "most-allocated")
                .set("pricing.podRates", "{cpu: 2, memory: 1, gpu: 30}"));
        assertEquals(
                Timeline.builder(Duration.ofHours(2))
                        .scoring(Timeline.Scoring.MOST_ALLOCATED)
                        .interruptionsPerHour(Map.of("spot", 0.1))
                        .weights(new Timeline.Weights(2, 1, 30))
                        .build(),
                timeline);
    }

    @Test
    void refusesADurationOfNothing() {
        assertEquals(
                "spec.duration", refusal(loader(SCENARIO).set("duration", "0s")).field());
    }

    @Test
    void aCopyChangesOnlyWhatItIsGiven() {
        Scenario scenario = load(Examples.SCENARIO);
        Timeline timeline = Timeline.builder(Duration.ofHours(1)).build();
        Scenario copy = scenario.withTimeline(timeline).withSeed(7);
        assertEquals(List.of(1L, Optional.empty()), List.of(scenario.seed(), scenario.timeline()));
        assertEquals(List.of(7L, Optional.of(timeline)), List.of(copy.seed(), copy.timeline()));
    }
}
