package dev.bellows.scenarios;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.input.InputException;
import dev.bellows.scenarios.input.Location;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
    /** Each row is one more key of a group, on line 8. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            maxSize: many                         | maxSize            | expected a whole number, found "many"
            maxSize: "5"                          | maxSize            | remove the quotes
            size: -1                              | size               | must be at least 0, found -1
            size: 2.5                             | size               | expected a whole number
            size: 1000000                         | size               | must be at most 200000
            minSize: 1001                         | minSize            | minSize 1001 is above maxSize 1000, its default
            maxsize: 5                            | maxsize            | unknown key; did you mean maxSize?
            hourlyPrice: $0.19                    | hourlyPrice        | expected a number
            hourlyPrice: 0,19                     | hourlyPrice        | expected a number
            hourlyPrice: -1                       | hourlyPrice        | expected a number from 0
            hourlyPrice: .inf                     | hourlyPrice        | expected a number
            hourlyPrice: 1e999                    | hourlyPrice        | too large
            allocatable: {cpu: 5 cores}           | allocatable.cpu    | "5 cores" is not a quantity
            allocatable: {memory: -1Gi}           | allocatable.memory | must not be negative
            allocatable: {cpu: 3920}              | allocatable.cpu    | is more than the capacity of 4
            allocatable: {memroy: 1Gi}            | allocatable.memroy | did you mean memory?
            allocatable: {gpu: 1}                 | allocatable.gpu    | nvidia.com/gpu
            provisionTime: 90                     | provisionTime      | write it like 90s
            exists: maybe                         | exists             | expected true or false
            labels: [a]                           | labels             | expected a mapping, found a list
            labels: {kubernetes.io/hostname: a}   | labels[kubernetes.io/hostname] | a hostname of its own
            taints: [{key: a, effect: NoSchedul}] | taints[0].effect   | did you mean NoSchedule?
            taints: [{key: a}]                    | taints[0].effect   | is required
            zones: a                              | zones              | expected a list
            name: again                           | name               | is already set on line 6
            """)
    void aBadGroupNamesFileLineAndField(String line, String field, String problem) {
        InputException e = Examples.refusal(Examples.loader(
                Examples.HEAD + "  nodeGroups:\n  - name: a\n    capacity: {cpu: 4, memory: 8Gi}\n    " + line));

        assertPlace(e, 8, "spec.nodeGroups[0]." + field, problem);
    }

    /** Each row is the one group, on line 6. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {name: a, minSize: 3, maxSize: 2, CAPACITY}      | .minSize         | minSize 3 is above maxSize 2
            {name: a, size: 1, exists: false, CAPACITY}      | .exists          | has no nodes, but a has 1
            {name: a, zone: x, zones: [y1], CAPACITY}        | .zones           | give zone or zones, not both
            {name: a, zone: x, labels: {topology.kubernetes.io/zone: z}, CAPACITY} | .labels[topology.kubernetes.io/zone] | contradicts
            {CAPACITY}                                       | .name            | is required
            {name: "", CAPACITY}                             | .name            | expected a name
            {name: a, capacity: {cpu: 5 cores, memory: 1Gi}} | .capacity.cpu    | "5 cores" is not a quantity
            {name: a, capacity: {cpu: 0, memory: 1Gi}}       | .capacity.cpu    | expected more than 0
            {name: a, capacity: {cpu: 1}}                    | .capacity.memory | is required
            {name: a, instanceType: large}                   | .instanceType    | state a capacity
            {name: a, nodeSelector: {pool: a}}               | .capacity.cpu    | matches no Node
            a                                                | ''               | expected a mapping
            """)
    void aGroupThatMakesNoSenseNamesFileLineAndField(String group, String field, String problem) {
        InputException e = Examples.refusal(Examples.loader(
                Examples.HEAD + "  nodeGroups:\n  - " + group.replace("CAPACITY", "capacity: {cpu: 4, memory: 8Gi}")));

        assertPlace(e, 6, "spec.nodeGroups[0]" + field, problem);
    }

    /** Each row is one more key of the spec, on line 6. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            autoscaler: {expander: "priority,prise"} | autoscaler.expander          | the known ones are cheapest, least-cost, least-nodes
            autoscaler: {max-node-total: 5}          | autoscaler.max-node-total    | has no such flag; did you mean max-nodes-total?
            autoscaler: {expander: priority,price}   | autoscaler.price             | a comma needs quotes
            autoscaler: {maxNodesTotal: 5}           | autoscaler.maxNodesTotal     | did you mean max-nodes-total?
            autoscaler: {--v=4: }                    | autoscaler.--v=4             | write it as v: 4
            autoscaler: {max-nodes-total: lots}      | autoscaler.max-nodes-total   | expected a whole number
            autoscaler: {max-nodes-total: [1, 2]}    | autoscaler.max-nodes-total   | takes one value
            autoscaler: {force-ds: }                 | autoscaler.force-ds          | has no value
            autoscaler: [--expander=price]           | autoscaler                   | expected a mapping
            pricing: {cloud: moon}                   | pricing.cloud                | the known ones are aws, azure,
            pricing: {podRates: {cpu: 1}}            | pricing.podRates.memory      | is required
            priceExpander: {gpuUnfitness: 0}         | priceExpander.gpuUnfitness   | above 0
            include: [nowhere.yaml]                  | include[0]                   | no such file or folder: nowhere.yaml
            include: https://example.com/a.yaml      | include                      | reads no URLs
            startTime: tomorrow                      | startTime                    | expected a time with its zone
            seed: random                             | seed                         | expected a whole number
            nodegroup: []                            | nodegroup                    | did you mean nodeGroups?
            """)
    void aBadSpecNamesFileLineAndField(String line, String field, String problem) {
        assertPlace(Examples.refusal(Examples.loader(Examples.SCENARIO + "  " + line)), 6, "spec." + field, problem);
    }

    @Test
    void twoGroupsOfOneName() {
        InputException e =
                Examples.refusal(Examples.loader(Examples.HEAD + "  nodeGroups:\n  - {name: a}\n  - {name: a}"));

        assertPlace(e, 7, "spec.nodeGroups[1].name", "two node groups are named a; the first is at in.yaml:6");
    }

    @Test
    void twoScenarios() {
        assertPlace(
                Examples.refusal(Examples.loader(Examples.SCENARIO, Examples.SCENARIO)),
                9,
                "kind",
                "a second Scenario; the first is at in.yaml:1");
    }

    @ParameterizedTest
    @CsvSource({
        "bellows.dev/v1, bellows.dev/v2, 1, apiVersion",
        "Scenario, scenario, 2, kind",
        "apiVersion: bellows.dev/v1, '', 2, apiVersion"
    })
    void aMisspeltScenarioIsNotPassedOver(String right, String wrong, int line, String field) {
        InputException e = Examples.refusal(Examples.loader(Examples.SCENARIO.replace(right, wrong)));

        assertEquals(line + " " + field, e.line() + " " + e.field(), e.getMessage());
    }

    @Test
    void anObjectWithoutAKind() {
        InputException e = Examples.refusal(Examples.loader("Kind: Pod\nmetadata: {name: a}"));

        assertEquals("in.yaml:1: a: kind: is required; is Kind meant to be kind?", e.getMessage());
    }

    @Test
    void withoutGroupsTheErrorHoldsAScenarioThatWorks() {
        String web = Examples.deployment("web", 5);
        String advice = Examples.refusal(Examples.loader(web)).problem();

        assertEquals(
                2,
                Examples.load(advice.substring(advice.indexOf("apiVersion")), web)
                        .plan()
                        .nodeGroups()
                        .get(0)
                        .after());
        assertPlace(Examples.refusal(Examples.loader(Examples.HEAD)), 4, "spec.nodeGroups", "instanceType: m6i.xlarge");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            autoscaler.expander                  | prise | unknown expander "prise"
            autoscaler.expandr                   | price | did you mean expander?
            sede                                 | 1     | did you mean seed?
            nodeGroups[pool].maxSize             | -1    | must be at least 0
            nodeGroups[pool].capacity            | {cpu: x, memory: 1Gi} | is not a quantity
            Deployment/default/web:spec.replicas | lots  | expected a whole number
            Deployment/default/wbe:spec.replicas | 1     | did you mean Deployment/default/web?
            """)
    void aBadOverrideNamesTheOption(String key, String value, String problem) {
        InputException e = Examples.refusal(Examples.loader(Examples.SCENARIO, Examples.deployment("web", 1))
                .set(key, value));

        assertTrue(
                e.getMessage().startsWith("--set " + key + "=" + value + ": ")
                        && e.problem().contains(problem),
                e.getMessage());
    }

    @Test
    void anExpanderThatLacksPricesFailsAtItsFlag() {
        Scenario scenario =
                Examples.load(Examples.SCENARIO + "  autoscaler: {expander: price}", Examples.deployment("web", 1));

        assertPlace(
                assertThrows(InputException.class, scenario::plan),
                6,
                "spec.autoscaler.expander",
                "add pricing.podRates");
    }

    private static void assertPlace(InputException e, int line, String field, String problem) {
        assertEquals(new Location("in.yaml", line, "Scenario test", field), e.location(), e.getMessage());
        assertTrue(e.problem().contains(problem), e.getMessage());
    }
}
