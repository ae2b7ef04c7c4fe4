package dev.bellows.scenarios.kubernetes;

import static dev.bellows.scenarios.kubernetes.Input.amounts;
import static dev.bellows.scenarios.kubernetes.Input.object;
import static dev.bellows.scenarios.kubernetes.Input.pod;
import static dev.bellows.scenarios.kubernetes.Input.read;
import static dev.bellows.scenarios.kubernetes.Input.shapeOf;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.model.Pod;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Quantities;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.Toleration;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestsTest {
    /** {@code C[requests]} is a container, {@code L[limits]} one with limits, and {@code S[requests]} a sidecar. */
    private static String expand(String spec) {
        return spec.replaceAll("C\\[(.*?)]", "{name: c, resources: {requests: {$1}}}")
                .replaceAll("L\\[(.*?)]", "{name: l, resources: {limits: {$1}}}")
                .replaceAll("S\\[(.*?)]", "{name: s, restartPolicy: Always, resources: {requests: {$1}}}");
    }

    private static String limitRange(String metadata, String limits) {
        return object("v1/LimitRange", metadata, "spec: {limits: [" + limits + "]}");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            containers: [C[cpu: 100m], C[cpu: 1, memory: 1Ki]]                           | cpu=1100 memory=1024
            containers: [L[cpu: 2, nvidia.com/gpu: 1]]                                   | cpu=2000 nvidia.com/gpu=1
            containers: [{resources: {requests: {cpu: 0}, limits: {cpu: 2}}}]            | cpu=0
            containers: [{resources: {requests: {cpu: null}, limits: {cpu: 2}}}]         | cpu=0
            containers: [C[cpu: 1, memory: 1Ki]], initContainers: [C[cpu: 3], C[cpu: 2]] | cpu=3000 memory=1024
            containers: [C[cpu: 1]], initContainers: [S[cpu: 2]]                         | cpu=3000
            containers: [C[cpu: 1]], initContainers: [S[cpu: 2], C[cpu: 2]]              | cpu=4000
            containers: [C[cpu: 1]], initContainers: [C[cpu: 4], S[cpu: 2]]              | cpu=4000
            containers: [C[cpu: 1]], overhead: {cpu: 250m, memory: 1Ki}                  | cpu=1250 memory=1024
            containers: [C[cpu: 1, memory: 1Ki]], resources: {requests: {cpu: 3}}        | cpu=3000 memory=1024
            containers: [C[]], resources: {requests: {cpu: 3}}, overhead: {cpu: 1}       | cpu=4000
            containers: [C[cpu: 1]], resources: {limits: {cpu: 3, memory: 2Ki}}          | cpu=1000 memory=2048
            containers: [C[memory: 129e6]]                                               | memory=129000000
            containers: [C[memory: 1288490188800m]]                                      | memory=1288490189
            containers: [C[memory: 0.1Gi]]                                               | memory=107374183
            containers: [C[memory: 0.1Gi], C[memory: 0.1Gi]]                             | memory=214748365
            containers: [C[cpu: 0.0005], C[cpu: 500u]]                                   | cpu=2
            containers: [C[ephemeral-storage: 100Ti, hugepages-2Mi: 2Mi]] | ephemeral-storage=109951162777600 hugepages-2Mi=2097152
            """)
    void effectiveRequests(String spec, String expected) {
        assertEquals(expected, amounts(shapeOf(expand(spec)).requests()));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            containers: [C[], C[]]                                 | cpu=200 memory=419430400
            containers: [C[cpu: 0, memory: 1Ki], C[cpu: 1]]        | cpu=1000 memory=209716224
            containers: [C[], C[]], resources: {requests: {cpu: 3}} | cpu=3000 memory=419430400
            """)
    void theSchedulerScoresAMissingRequestAsASmallOne(String spec, String expected) {
        assertEquals(expected, amounts(shapeOf(expand(spec)).scoredRequests()));
    }

    @Property(seed = "7")
    void oneContainerRequestsWhatItsQuantitySays(
            @ForAll @IntRange(max = 30) int whole, @ForAll("fractions") String fraction, @ForAll("units") String unit) {
        String text = whole + fraction + unit;
        assertEquals(
                Quantities.parse(Resources.MEMORY, text),
                shapeOf(expand("containers: [C[memory: '" + text + "']]"))
                        .requests()
                        .memoryBytes());
    }

    @Provide
    Arbitrary<String> fractions() {
        return Arbitraries.of("", ".", ".0", ".5", ".0001", ".123456789");
    }

    @Provide
    Arbitrary<String> units() {
        return Arbitraries.of(
                "", "n", "u", "m", "k", "M", "G", "T", "P", "Ki", "Mi", "Gi", "Ti", "Pi", "e3", "E3", "e+2", "e-2");
    }

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource(delimiter = '|', textBlock = """
            type: Container, defaultRequest: {cpu: 1}, default: {cpu: 2} | [C[], C[cpu: 100m]] | cpu=1100
            type: Container, defaultRequest: {cpu: 1}                    | [L[cpu: 3]]         | cpu=3000
            type: Container, default: {cpu: 2}                           | [C[]]               | cpu=2000
            type: Container, max: {cpu: 4}, min: {cpu: 1}                | [C[]]               | cpu=4000
            type: Container, min: {cpu: 1}                               | [C[]]               | cpu=1000
            type: Container, min: {cpu: 1} | [C[cpu: 1]], initContainers: [S[]]                | cpu=2000
            type: Pod, max: {cpu: 4}                                     | [L[cpu: 1], L[cpu: 1]] | cpu=2000
            type: PersistentVolumeClaim, max: {storage: 1Gi}             | [C[cpu: 1]]         | cpu=1000
            """)
    void aLimitRangeFillsInRequests(String limit, String containers, String expected) {
        Input input =
                read(pod("name: p", expand("containers: " + containers)), limitRange("name: r", "{" + limit + "}"));
        assertEquals(expected, amounts(input.pod().shape().requests()));
        input.assertSilent();
    }

    @Test
    void aLimitRangeKeepsToItsNamespace() {
        String range = limitRange("name: r, namespace: other", "{type: Container, default: {cpu: 2}}");
        assertEquals(Resources.NONE, shapeOf(Input.ONE_CONTAINER, range).requests());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            type: Container, min: {cpu: 2}                  | C[cpu: 1]            | request is below the minimum
            type: Container, max: {cpu: 2}                  | L[cpu: 3]            | limit is above the maximum
            type: Pod, max: {cpu: 3}                        | L[cpu: 2], L[cpu: 2] | limit is above the maximum
            type: Container, default: {cpu: 1}              | C[cpu: 2]            | request is above its limit
            type: Container, default: {cpu: 3}, maxLimitRequestRatio: {cpu: 2} | C[cpu: 1] | too many times
            """)
    void warnsOfPodsThatALimitRangeWouldRefuse(String limit, String containers, String warning) {
        read(pod("name: p", expand("containers: [" + containers + "]")), limitRange("name: r", "{" + limit + "}"))
                .assertWarns(warning);
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            name: p         | runtimeClassName: kata                        | cpu=1250 memory=1024 | true
            name: p         | runtimeClassName: kata, overhead: {cpu: 250m} | cpu=1250 memory=1024 | true
            name: p, uid: u | runtimeClassName: kata, overhead: {cpu: 100m} | cpu=1100             | false
            name: p, resourceVersion: '1' | runtimeClassName: kata          | cpu=1000             | false
            """)
    void aDumpedPodIsNotAdmittedAgain(String metadata, String spec, String requests, boolean admitted) {
        PodShape shape = read(
                        pod(metadata, expand("containers: [C[cpu: 1]], " + spec)),
                        limitRange("name: r", "{type: Container, defaultRequest: {memory: 1Ki}}"),
                        object(
                                "node.k8s.io/v1/RuntimeClass",
                                "name: kata",
                                "overhead: {podFixed: {cpu: 250m}}, scheduling: {nodeSelector: {kata: 'yes'},"
                                        + " tolerations: [{key: kata, operator: Exists}]}"))
                .pod()
                .shape();
        assertEquals(requests, amounts(shape.requests()));
        assertEquals(admitted ? Map.of("kata", "yes") : Map.of(), shape.nodeSelector());
        assertEquals(admitted ? List.of(Toleration.exists("kata")) : List.of(), shape.tolerations());
    }

    @ParameterizedTest(name = "holds {0}, resize {1}")
    @CsvSource({"3, Deferred, 3000", "1, Deferred, 2000", "1, Infeasible, 1000"})
    void aResizedPodTakesTheLargerSize(int held, String reason, long millis) {
        String spec = "spec: {nodeName: a, " + expand("containers: [C[cpu: 2]]") + "}";
        String status = "status: {conditions: [{type: PodResizePending, reason: %s}],".formatted(reason)
                + " containerStatuses: [{name: c, resources: {requests: {cpu: %d}}}]}".formatted(held);
        List<Pod> pods = read(
                        object("v1/Pod", "name: plain, uid: u", spec),
                        object("v1/Pod", "name: resized, uid: v", spec + ", " + status))
                .inventory()
                .pods();
        assertEquals(millis, pods.get(1).shape().requests().cpuMillis());
    }
}
