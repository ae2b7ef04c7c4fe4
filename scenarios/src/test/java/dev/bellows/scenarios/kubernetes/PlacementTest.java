package dev.bellows.scenarios.kubernetes;

import static dev.bellows.scenarios.kubernetes.Input.ONE_CONTAINER;
import static dev.bellows.scenarios.kubernetes.Input.controller;
import static dev.bellows.scenarios.kubernetes.Input.object;
import static dev.bellows.scenarios.kubernetes.Input.only;
import static dev.bellows.scenarios.kubernetes.Input.pod;
import static dev.bellows.scenarios.kubernetes.Input.read;
import static dev.bellows.scenarios.kubernetes.Input.shapeOf;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bellows.simulator.model.DaemonSet;
import dev.bellows.simulator.model.HostPort;
import dev.bellows.simulator.model.LabelSelector;
import dev.bellows.simulator.model.Labels;
import dev.bellows.simulator.model.NodeAffinity;
import dev.bellows.simulator.model.PodAffinityTerm;
import dev.bellows.simulator.model.PodShape;
import dev.bellows.simulator.model.Resources;
import dev.bellows.simulator.model.SpreadConstraint;
import dev.bellows.simulator.model.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

    private static String terms(NodeAffinity affinity) {
        return affinity.terms().stream()
                .map(LabelSelector::toString)
                .collect(Collectors.joining(" or "))
                .replace("topology.kubernetes.io/", "");
    }

    private static String volume(String name, String labels, String spec) {
        return object("v1/PersistentVolume", "name: %s, labels: {%s}".formatted(name, labels), "spec: {" + spec + "}");
    }

    private static String claim(String name, String volume) {
        return object("v1/PersistentVolumeClaim", "name: " + name, "spec: {volumeName: '" + volume + "'}");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            containers: [{ports: [{containerPort: 80}]}]                                         | []
            containers: [{ports: [{containerPort: 80, hostPort: 81, protocol: UDP, hostIP: 1.2.3.4}]}] | [1.2.3.4:81/UDP]
            containers: [{ports: [{containerPort: 80}]}], hostNetwork: true                      | [80/TCP]
            containers: [{}], initContainers: [{ports: [{hostPort: 1}]}]                         | []
            containers: [{}], initContainers: [{restartPolicy: Always, ports: [{hostPort: 1}]}]  | [1/TCP]
            """)
    void hostPorts(String spec, String ports) {
        assertEquals(ports, shapeOf(spec).hostPorts().toString());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            key: k, value: v                     | true
            key: k                               | false
            key: k, operator: Exists             | true
            operator: Exists, effect: ''         | true
            operator: Exists, effect: NoExecute  | false
            key: k, operator: Gt, value: '1'     | false
            """)
    void tolerations(String toleration, boolean tolerates) {
        Taint taint = new Taint("k", "v", Taint.Effect.NO_SCHEDULE);
        assertEquals(
                tolerates,
                shapeOf(ONE_CONTAINER + ", tolerations: [{" + toleration + "}]").tolerations().stream()
                        .anyMatch(stated -> stated.tolerates(taint)));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            {matchExpressions: [{key: a, operator: Gt, values: ['5']}, {key: b, operator: DoesNotExist}]} | a>5,!b
            {}, {matchExpressions: [{key: a, operator: NotIn, values: [x, z]}]}            | a notin (x,z)
            {matchExpressions: [{key: beta.kubernetes.io/arch, operator: Exists}]}         | kubernetes.io/arch
            {matchFields: [{key: metadata.name, operator: In, values: [a]}]}               | metadata.name=a
            """)
    void nodeAffinity(String stated, String expected) {
        String affinity = ", affinity: {nodeAffinity: {%s: {nodeSelectorTerms: [%s]}}}".formatted(REQUIRED, stated);
        assertEquals(expected, terms(shapeOf(ONE_CONTAINER + affinity).nodeAffinity()));
    }

    @Test
    void aNodeSelectorUsesStableLabels() {
        assertEquals(
                Map.of(Labels.OS, "linux"),
                shapeOf(ONE_CONTAINER + ", nodeSelector: {beta.kubernetes.io/os: linux}")
                        .nodeSelector());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            labelSelector: {matchLabels: {x: z}}                                   | x=z [] <none>
            labelSelector: {}, matchLabelKeys: [app, absent], mismatchLabelKeys: [tier] | app=web,tier!=a [] <none>
            labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [app]        | app=web [] <none>
            matchLabelKeys: [app]                                                  | <none> [] <none>
            namespaces: [one], namespaceSelector: {matchLabels: {team: a}}         | <none> [one] team=a
            """)
    void podAffinityTerms(String stated, String expected) {
        String terms = "{%s: [{topologyKey: failure-domain.beta.kubernetes.io/zone, %s}]}".formatted(REQUIRED, stated);
        PodShape shape =
                shapeOf(ONE_CONTAINER + ", affinity: {podAffinity: %s, podAntiAffinity: %s}".formatted(terms, terms));
        PodAffinityTerm term = only(shape.antiAffinity());
        assertEquals(expected, term.selector() + " " + term.namespaces() + " " + term.namespaceSelector());
        assertEquals(Labels.ZONE, term.topologyKey());
        assertEquals(shape.antiAffinity(), shape.affinity());
    }

    @Test
    void spreadConstraints() {
        PodShape shape = shapeOf(ONE_CONTAINER + ", topologySpreadConstraints: ["
                + "{topologyKey: a, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {}},"
                + "{topologyKey: b, maxSkew: 2, whenUnsatisfiable: ScheduleAnyway, labelSelector: {}, minDomains: 3,"
                + " matchLabelKeys: [app], nodeAffinityPolicy: Ignore, nodeTaintsPolicy: Honor}]");
        assertEquals(
                List.of(
                        SpreadConstraint.required("a", 1, LabelSelector.EVERYTHING),
                        new SpreadConstraint("b", 2, LabelSelector.of(Map.of("app", "web")), false, 3, false, true)),
                shape.spread());
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            name: p         | priorityClassName: high                 | 100        | false
            name: p         | priorityClassName: system-node-critical | 2000001000 | true
            name: p         | hostname: h                             | 5          | true
            name: p         | priority: 7, preemptionPolicy: Never    | 7          | false
            name: p, uid: u | hostname: h                             | 0          | true
            name: p, uid: u | priorityClassName: high, priority: 90   | 90         | true
            """)
    void priorities(String metadata, String spec, int priority, boolean preempts) {
        String type = "scheduling.k8s.io/v1/PriorityClass";
        Input input = read(
                pod(metadata, ONE_CONTAINER + ", " + spec),
                object(type, "name: high", "value: 100, preemptionPolicy: Never"),
                object(type, "name: a", "value: 6, globalDefault: true"),
                object(type, "name: b", "value: 5, globalDefault: true"));
        assertEquals(priority, input.pod().shape().priority());
        assertEquals(preempts, input.pod().shape().preempts());
        input.assertSilent();
    }

    @Test
    void aDumpedPodShowsWhatAMissingClassIsWorth() {
        String spec = ONE_CONTAINER + ", priorityClassName: high";
        Input input = read(controller("Deployment", 1, spec), pod("name: p, uid: u", spec + ", priority: 90"));
        assertEquals(90, input.workload().shape().priority());
        input.assertSilent();
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            failure-domain.beta.kubernetes.io/zone: a__b | ''                            | zone in (a,b) or !zone,!region
            topology.kubernetes.io/region: r             | ''                            | region=r or !zone,!region
            ''                             | failure-domain.beta.kubernetes.io/zone      | zone=a
            ''                             | topology.ebs.csi.aws.com/zone               | zone=a
            topology.kubernetes.io/zone: a | topology.kubernetes.io/zone                 | zone=a
            ''                             | kubernetes.io/hostname                      | kubernetes.io/hostname=a
            """)
    void boundVolumes(String labels, String key, String expected) {
        String affinity = key.isEmpty()
                ? ""
                : "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: %s, operator: In, values: [a]}]}]}}"
                        .formatted(key);
        PodShape shape = shapeOf(
                ONE_CONTAINER + ", volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]",
                volume("pv", labels, affinity),
                claim("data", "pv"),
                claim("data", ""));
        assertEquals(expected, terms(only(shape.volumes()).nodeAffinity()));
    }

    @Test
    void aStatefulSetsPodsHaveTheVolumesOfTheirOrdinals() {
        String zone = Labels.ZONE + ": a";
        Input input = read(
                object(
                        "apps/v1/StatefulSet",
                        "name: db",
                        "spec: {replicas: 3, volumeClaimTemplates: [{metadata: {name: data}}], "
                                + Input.template(ONE_CONTAINER + ", volumes: [{name: data, emptyDir: {}}]") + "}"),
                claim("data-db-0", "first"),
                volume("first", zone, ""),
                volume("second", zone, "claimRef: {name: data-db-1}"),
                claim("data-db-5", "later"),
                volume("later", zone, ""),
                claim("data-db-other-2", "first"));
        Map<Integer, String> volumes = new TreeMap<>();
        input.workload()
                .ordinalShapes()
                .forEach((ordinal, shape) ->
                        volumes.put(ordinal, only(shape.volumes()).name()));
        assertEquals(Map.of(0, "first", 1, "second", 5, "later"), volumes);
        assertEquals(Optional.empty(), input.workload().shape().localVolume());
        input.assertWarns("the claim data-db-2 is not bound");
    }

    @Test
    void aDaemonSetHasTwoShapesAndItsControllersTolerations() {
        String spec = "hostNetwork: true, containers: [{ports: [{containerPort: 80}], resources: {limits: {cpu: 1}}}]";
        DaemonSet set = only(read(object("apps/v1/DaemonSet", "name: d", "spec: {" + Input.template(spec) + "}"))
                .inventory()
                .daemonSets());
        assertEquals(1000, set.shape().requests().cpuMillis());
        assertEquals(List.of(HostPort.tcp(80)), set.shape().hostPorts());
        assertEquals(Resources.NONE, set.undefaulted().requests());
        assertEquals(List.of(), set.undefaulted().hostPorts());
        assertEquals(
                "not-ready unreachable disk-pressure memory-pressure pid-pressure unschedulable network-unavailable",
                set.undefaulted().tolerations().stream()
                        .map(toleration -> toleration.key().replace("node.kubernetes.io/", ""))
                        .collect(Collectors.joining(" ")));
    }
}
