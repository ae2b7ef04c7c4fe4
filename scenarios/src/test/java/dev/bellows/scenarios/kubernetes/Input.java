package dev.bellows.scenarios.kubernetes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.controllers.ControllerObjects;
import dev.bellows.scenarios.document.Source;
import dev.bellows.scenarios.document.Warnings;
import dev.bellows.scenarios.format.ScenarioSpec;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.loader.ControllerInputs;
import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Workload;
import java.util.List;
import java.util.stream.Collectors;

/** What the tests' objects came to, and short ways to write those objects. */
record Input(Inventory inventory, List<String> warnings) {
    static final String ONE_CONTAINER = "containers: [{name: app}]";

    static Input read(String... documents) {
        return read(List.of(Source.text("in.yaml", String.join("\n---\n", documents))));
    }

    static Input read(List<Source> sources) {
        Warnings warnings = new Warnings();
        KubernetesObjects objects = ObjectsFixture.withoutControllers(warnings);
        List<ControllerObjects> controllers = ControllerInputs.ALL.register(objects);
        sources.forEach(source -> source.read(objects::add));
        controllers.forEach(controller ->
                controller.configure(new ScenarioSpec(ControllerInputs.ALL.format(), ScenarioSpec.blank())));
        return new Input(objects.finish(), warnings.messages());
    }

    static InputException refusal(String... documents) {
        return assertThrows(InputException.class, () -> read(documents));
    }

    /** An object on one line. Each argument holds the fields of a flow mapping. */
    static String object(String type, String metadata, String rest) {
        int slash = type.lastIndexOf('/');
        return "{apiVersion: %s, kind: %s, metadata: {%s}, %s}"
                .formatted(type.substring(0, slash), type.substring(slash + 1), metadata, rest);
    }

    static String pod(String metadata, String spec) {
        return object("v1/Pod", metadata, "spec: {" + spec + "}");
    }

    /** A pod that belongs to a controller such as {@code ReplicaSet/web-abc}, and runs on node {@code a}. */
    static String ownedPod(String name, String owner, String labels) {
        return pod(
                "name: %s, uid: u, labels: {%s}, %s".formatted(name, labels, ownedBy(owner)),
                "nodeName: a, " + ONE_CONTAINER);
    }

    static String ownedBy(String owner) {
        return "ownerReferences: [{kind: %s, controller: true}]".formatted(owner.replace("/", ", name: "));
    }

    /** The fields of a controller's spec that give its pods the label {@code app: web} and this spec. */
    static String template(String podSpec) {
        return "selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {%s}}"
                .formatted(podSpec);
    }

    /** A controller of the group {@code apps} named {@code web}. */
    static String controller(String kind, int replicas, String podSpec) {
        return object(
                "apps/v1/" + kind, "name: web", "spec: {replicas: %d, %s}".formatted(replicas, template(podSpec)));
    }

    /** The shape of a hand-written pod among other objects. */
    static PodShape shapeOf(String podSpec, String... others) {
        return read(String.join("\n---\n", others), pod("name: p, labels: {app: web, tier: a}", podSpec))
                .pod()
                .shape();
    }

    /** {@code cpu=250 memory=1024}, in the simulator's units. */
    static String amounts(Resources resources) {
        return resources.asMap().entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
    }

    Pod pod() {
        return only(inventory.pods());
    }

    Workload workload() {
        return only(inventory.workloads());
    }

    NodeObject node() {
        return only(inventory.nodes());
    }

    String warning() {
        return only(warnings);
    }

    void assertWarns(String part) {
        assertTrue(warning().contains(part), warning());
    }

    void assertSilent() {
        assertEquals(List.of(), warnings);
    }

    static <T> T only(List<T> items) {
        assertEquals(1, items.size(), items::toString);
        return items.get(0);
    }
}
