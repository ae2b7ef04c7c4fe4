package dev.bellows.scenarios.kubernetes;

import static dev.bellows.scenarios.kubernetes.Input.object;
import static dev.bellows.scenarios.kubernetes.Input.shapeOf;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.model.Container;
import dev.bellows.simulator.model.Containers;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ContainersTest {
    private static final String DEFAULTS = object(
            "v1/LimitRange",
            "name: defaults",
            "spec: {limits: [{type: Container, default: {memory: 1Gi}, defaultRequest: {memory: 64Mi}}]}");

    @Test
    void ordinaryContainersComeBeforeSidecarsAndAllAreDefaulted() {
        PodShape shape = shapeOf("""
                initContainers: [
                  {name: proxy, restartPolicy: Always, resources: {requests: {cpu: 100m}}},
                  {name: migrate, resources: {requests: {cpu: 3}}}],
                containers: [{name: app, resources: {limits: {cpu: 1, memory: 2Gi}}}],
                overhead: {cpu: 50m, memory: 1Mi}""", DEFAULTS);
        assertEquals(
                new Containers(
                        List.of(
                                new Container("app", Resources.of("1", "2Gi"), Resources.of("1", "2Gi"), false),
                                new Container(
                                        "proxy",
                                        Resources.of("100m", "64Mi"),
                                        Resources.NONE.with("memory", 1L << 30),
                                        true)),
                        Resources.of("3100m", "128Mi"),
                        Resources.of("50m", "1Mi")),
                shape.containers());
    }

    @Property(seed = "6", tries = 200)
    void theContainersAddUpToThePod(@ForAll("specs") String spec, @ForAll boolean limitRange) {
        PodShape shape = shapeOf(spec, limitRange ? DEFAULTS : "");
        assertEquals(
                shape.requests(),
                shape.withContainers(shape.containers().running()).requests());
    }

    /** Pod-level requests cover the containers', as they must for the API server to take the pod. */
    @Provide
    Arbitrary<String> specs() {
        Arbitrary<String> container = Combinators.combine(
                        Arbitraries.of("requests", "limits"),
                        Arbitraries.of("", "cpu: 0", "cpu: 250m", "cpu: 2, memory: 1Gi", "memory: 5M, a.io/b: 1"))
                .as((side, amounts) -> "{resources: {" + side + ": {" + amounts + "}}}");
        Arbitrary<String> sidecar = container.map(text -> "{restartPolicy: Always, " + text.substring(1));
        return Combinators.combine(
                        container.list().ofMinSize(1).ofMaxSize(3),
                        Arbitraries.oneOf(List.of(container, sidecar)).list().ofMaxSize(3),
                        Arbitraries.of("", "requests: {cpu: 16}", "requests: {memory: 32Gi}, limits: {cpu: 20}"),
                        Arbitraries.of("", "cpu: 10m, memory: 1Mi"))
                .as((running, init, pod, overhead) -> "containers: " + running + ", initContainers: " + init
                        + ", resources: {" + pod + "}, overhead: {" + overhead + "}");
    }
}
