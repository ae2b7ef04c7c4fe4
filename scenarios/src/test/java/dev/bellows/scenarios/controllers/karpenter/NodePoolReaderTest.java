package dev.bellows.scenarios.controllers.karpenter;

import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.MACHINES;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.NODE_CLASS;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.OWN_LABELS;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.POOL;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.codesOf;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.loader;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.node;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.poolOf;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.scenario;
import static dev.bellows.scenarios.controllers.karpenter.KarpenterDocuments.specOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.Scenario;
import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import dev.bellows.simulator.controllers.karpenter.api.NodePoolBudget;
import dev.bellows.simulator.engine.controlplane.ObjectVersions;
import dev.bellows.simulator.model.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodePoolReaderTest {
    private static final String KEY = "nodepool/default:spec.";

    @Test
    void fillsInTheDefaultsOfTheApi() {
        Scenario scenario = loader(MACHINES, POOL).load();
        NodePool pool = specOf(scenario).nodePoolsAt(0).get(0);

        assertEquals(
                new NodePool.Disruption(false, Optional.of(Duration.ZERO), List.of(NodePoolBudget.DEFAULT)),
                pool.disruption());
        assertEquals(Optional.of(Duration.ofDays(30)), pool.template().expireAfter());
        assertEquals(
                110,
                pool.template().nodeClass().instanceTypes().get(0).allocatable().get(Resources.PODS));
        assertEquals(List.of(), codesOf(scenario));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            weight: 0                                                         | spec.weight                           | 1
            wieght: 1                                                         | spec.wieght                           | did you mean weight
            limits: {cpu: lots}                                               | spec.limits.cpu                       | lots
            disruption: {consolidationPolicy: WhenEmpty}                      | spec.disruption.consolidateAfter      | is required
            disruption: {consolidateAfter: 1d}                                | spec.disruption.consolidateAfter      | or Never
            disruption: {consolidationPolicy: WhenUnderutilized}              | spec.disruption.consolidationPolicy   | v1beta1
            disruption: {expireAfter: 1h}                                     | spec.disruption.expireAfter           | spec.template.spec
            disruption: {consolidateAfter: 0s, budgets: [{nodes: 5}]}         | spec.disruption.budgets[0].nodes      | in quotes
            disruption: {consolidateAfter: 0s, budgets: [{nodes: 101%}]}      | spec.disruption.budgets[0].nodes      | 100%
            disruption: {consolidateAfter: 0s, budgets: [{schedule: '@daily'}]} | spec.disruption.budgets[0].duration | is required
            disruption: {consolidateAfter: 0s, budgets: [{schedule: '0 25 * * *', duration: 1h}]} | spec.disruption.budgets[0].schedule | not a schedule
            disruption: {consolidateAfter: 0s, budgets: [{schedule: '@daily', duration: 90s}]}    | spec.disruption.budgets[0].duration | hours and minutes
            disruption: {consolidateAfter: 0s, budgets: [{reasons: [Expired]}]} | spec.disruption.budgets[0].reasons[0] | Expired
            """)
    void refusesAFieldOfTheSpec(String line, String field, String words) {
        assertRefused(POOL + "  " + line + "\n", field, words);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            - {key: kubernetes.io/hostname, operator: Exists}                    | requirements[1].key       | restricted
            - {key: karpenter.sh/nodepool, operator: Exists}                     | requirements[1].key       | restricted
            - {key: karpenter.sh/team, operator: Exists}                         | requirements[1].key       | restricted
            - {key: karpenter.k8s.aws/instance-familly, operator: Exists}        | requirements[1].key       | instance-family
            - {key: a b, operator: Exists}                                       | requirements[1].key       | no valid key
            - {key: a, operator: in, values: [b]}                                | requirements[1].operator  | In
            - {key: a, operator: In}                                             | requirements[1].values    | at least one
            - {key: a, operator: Gt, values: ['1', '2']}                         | requirements[1].values    | exactly one
            - {key: a, operator: Gte, values: ['-1']}                            | requirements[1].values    | from 0
            - {key: a, operator: Gt, values: [2]}                                | requirements[1].values[0] | in quotes
            - {key: a, operator: In, values: [b], minValues: 2}                  | requirements[1].minValues | more than
            - {key: a, operator: Exists, minValues: 51}                          | requirements[1].minValues | 50
            - {key: karpenter.sh/capacity-type, operator: In, values: [ON_DEMAND]} | requirements[1].values  | on-demand
            taints: [{key: a}]                                                   | taints[0].effect          | is required
            taints: [{key: a, effect: NoExecute}, {key: a, value: b, effect: NoExecute}] | taints[1]         | repeats
            kubelet: {maxPods: 20}                                               | kubelet                   | node class
            terminationGracePeriod: Never                                        | terminationGracePeriod    | whole hours
            """)
    void refusesAFieldOfTheTemplate(String line, String field, String words) {
        assertRefused(POOL + "      " + line + "\n", "spec.template.spec." + field, words);
    }

    @ParameterizedTest
    @CsvSource({
        "karpenter.sh/v1beta1, NodePool",
        "karpenter.sh/v1beta1, NodeClaim",
        "karpenter.sh/v1alpha5, Provisioner"
    })
    void namesAnOldVersion(String version, String kind) {
        String old = "{apiVersion: %s, kind: %s, metadata: {name: old}}".formatted(version, kind);

        assertTrue(
                assertThrows(InputException.class, loader(old)::load).problem().startsWith(version + " " + kind));
    }

    @Test
    void leavesAnotherProjectsNodePoolAlone() {
        String hosted =
                "{apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {name: default}, spec: {clusterName: a}}";

        assertEquals(
                KarpenterSpec.NONE, specOf(loader(hosted).nodeGroup("m6i.large").load()));
    }

    @Test
    void takesADumpedPoolThatKarpenterHasFoundInvalid() {
        String dumped =
                POOL.replace("[on-demand]", "[cheap]").replace("{name: default}\nspec", "{name: default, uid: a}\nspec")
                        + "status: {conditions: [{type: Ready, status: 'False'}]}\n";

        assertFalse(poolOf(loader(MACHINES, dumped)).ready());
    }

    @Test
    void aDumpedBudgetWithAnUnreadableScheduleAllowsNothing() {
        String dumped = POOL.replace("{name: default}\nspec", "{name: default, uid: a}\nspec")
                + "  disruption: {consolidateAfter: 0s, budgets: [{nodes: '5', schedule: '0 0 * * 7', duration: 1h}]}\n";
        NodePoolBudget budget =
                poolOf(loader(MACHINES, dumped)).disruption().budgets().get(0);

        assertEquals(0, budget.nodes().value());
        assertEquals(Optional.empty(), budget.schedule());
    }

    @Test
    void doubtsAStaticPoolAndLaunchesNothingFromIt() {
        Scenario scenario = loader(MACHINES, POOL + "  replicas: 2\n").load();

        assertFalse(specOf(scenario).nodePoolsAt(0).get(0).ready());
        assertEquals(List.of("karpenter-feature-not-modelled"), codesOf(scenario));
    }

    @Test
    void optionsReachFieldsThatAreAtTheirDefault() {
        NodePool pool = poolOf(loader(MACHINES, POOL)
                .set(KEY + "disruption.budgets[0].nodes", "3")
                .set(KEY + "disruption.consolidationPolicy", "WhenEmpty")
                .set(KEY + "limits.cpu", "8")
                .set(KEY + "template.spec.requirements[karpenter.sh/capacity-type].values", "[spot]"));

        assertEquals(3, pool.disruption().budgets().get(0).nodes().value());
        assertTrue(pool.disruption().onlyWhenEmpty());
        assertEquals(8000, pool.limits().cpuMillis());
        assertEquals(List.of("spot"), pool.template().requirements().get(0).values());
        assertThrows(InputException.class, loader(MACHINES, POOL).set(KEY + "disruption.consolidateAftr", "5m")::load);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"08:59:59, false, 09:00:00", "09:00:00, true, 17:00:00", "16:59:59, true, 17:00:00"})
    void aScheduledBudgetHoldsForItsDuration(String time, boolean active, String change) {
        NodePoolBudget.Schedule schedule = poolOf(loader(MACHINES, POOL)
                        .set(KEY + "disruption.budgets", "[{nodes: '0', schedule: '0 9 * * mon-fri', duration: 8h}]"))
                .disruption()
                .budgets()
                .get(0)
                .schedule()
                .orElseThrow();
        Instant now = Instant.parse("2026-03-04T" + time + "Z");

        assertEquals(active, schedule.isActiveAt(now));
        assertEquals(Optional.of(Instant.parse("2026-03-04T" + change + "Z")), schedule.nextChangeAfter(now));
        assertFalse(schedule.isActiveAt(Instant.parse("2026-03-04T17:00:00Z")));
    }

    @Test
    void eventsChangeAPoolThroughItselfAndItsNodeClass(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("limit.yaml"), POOL + "  limits: {cpu: 8}\n");
        Files.writeString(folder.resolve("class.yaml"), NODE_CLASS.replace("secret", "other"));
        Files.writeString(folder.resolve("in.yaml"), String.join("---\n", MACHINES, POOL, NODE_CLASS, scenario("""
                duration: 1h, events: [{at: 10s, apply: limit.yaml}, {at: 20s, apply: class.yaml},
                {at: 30s, delete: ec2nodeclass/default}, {at: 40s, delete: nodepool/default}]""")));
        ObjectVersions<NodePool> pool =
                specOf(Scenario.load(folder.resolve("in.yaml"))).nodePools().get(0);

        assertEquals(8000, pool.at(10).limits().cpuMillis());
        assertEquals(
                pool.at(0).template().staticFields(), pool.at(10).template().staticFields());
        assertNotEquals(
                pool.at(10).template().staticFields(), pool.at(20).template().staticFields());
        assertEquals(
                List.of(true, false), List.of(pool.at(29).ready(), pool.at(30).ready()));
        assertEquals(40, pool.until());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            nodepool/default:spec.template.metadata.labels.team  | a         | true
            nodepool/default:spec.template.spec.expireAfter      | 720h0m    | false
            nodepool/default:spec.disruption.consolidateAfter    | 5m        | false
            ec2nodeclass/default:spec.kubelet.maxPods            | 20        | true
            ec2nodeclass/default:spec.subnetSelectorTerms[0].id  | two       | false
            """)
    void anEditOfTheInputMakesItsNodesDrift(String key, String value, boolean drifts) {
        KarpenterSpec spec = specOf(loader(MACHINES, POOL, NODE_CLASS, node("n", OWN_LABELS, ""))
                .set(key, value)
                .load());

        assertEquals(
                drifts,
                !spec.nodePoolsAt(0)
                        .get(0)
                        .hash()
                        .equals(spec.nodeClaims().get(0).nodePoolHash()));
    }

    private static void assertRefused(String pool, String field, String words) {
        InputException fault = assertThrows(InputException.class, loader(pool, MACHINES)::load);

        assertEquals(new Location("in.yaml", 10, "NodePool default", field), fault.location());
        assertTrue(fault.problem().contains(words), fault.problem());
    }
}
