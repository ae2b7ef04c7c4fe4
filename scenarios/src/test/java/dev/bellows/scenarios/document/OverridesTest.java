package dev.bellows.scenarios.document;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bellows.scenarios.input.InputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OverridesTest {
    private static final String SCENARIO =
            "{kind: Scenario, spec: {seed: 1, nodeGroups: [{name: m6i.xlarge}, {name: spot, zones: [a]}]}}";
    private static final String WEB =
            "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 1, template: {spec: {containers: [{name: app}]}}}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            seed                            | 7               | seed: 1          | seed: 7
            spec.seed                       | "7"             | seed: 1          | seed: '7'
            seed                            | null            | seed: 1,         | ``
            autoscaler.expander             | priority,price  | seed: 1          | seed: 1, autoscaler: {expander: 'priority,price'}
            autoscaler.gpu-total            | [t4:0:8, b]     | seed: 1          | seed: 1, autoscaler: {gpu-total: ['t4:0:8', b]}
            pricing.region                  | a: b # c        | seed: 1          | seed: 1, pricing: {region: 'a: b # c'}
            nodeGroups[m6i.xlarge].maxSize  | 5               | m6i.xlarge       | m6i.xlarge, maxSize: 5
            nodeGroups[0].capacity          | {cpu: 4}        | m6i.xlarge       | m6i.xlarge, capacity: {cpu: 4}
            nodeGroups[spot].labels[a.io/b] | ``              | spot             | spot, labels: {a.io/b: ''}
            nodeGroups[spot].zones[1]       | b               | [a]              | [a, b]
            nodeGroups[m6i.xlarge]          | null            | {name: m6i.xlarge}, | ``
            """)
    void changesTheScenario(String key, String value, String before, String after) {
        Overrides overrides = new Overrides("default");
        overrides.add(key, value);

        Document changed = overrides.applyToScenario(Read.all(SCENARIO).get(0));

        assertEquals(
                Read.root(SCENARIO.replace(before, after)).content(),
                changed.root().content());
    }

    @ParameterizedTest
    @ValueSource(strings = {"Deployment/shop/web", "deployment/web", "Deployment//web"})
    void changesOnlyTheNamedObject(String address) {
        Overrides overrides = new Overrides("shop");
        overrides.add(address + ":spec.replicas", "9");

        List<Integer> replicas =
                Read.all(WEB + "\n---\n" + WEB.replace("name: web", "name: web, namespace: other")).stream()
                        .map(object -> overrides
                                .applyToObject(object)
                                .root()
                                .at("spec", "replicas")
                                .intValue())
                        .toList();

        overrides.checkAllApplied();
        assertEquals(List.of(9, 1), replicas);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nodeGroups[spto].size                       | 1   | spec.nodeGroups: has no entry named spto; did you mean spot?
            nodeGroups[2].size                          | 1   | has no entry 2; it has 2, counted from 0
            seed.x                                      | 1   | spec.seed: is 1, which has no x
            nodeGroups[spot.size                        | 1   | the key is not a path
            a..b                                        | 1   | the key is not a path
            include                                     | [a  | broken YAML
            Deployment/default/web                      | 1   | KIND/NAMESPACE/NAME:path
            Deployment/default/wbe:spec.replicas        | 1   | did you mean Deployment/default/web?
            Deployment/production/web:spec.replicas     | 1   | did you mean Deployment/default/web?
            StatefulSet/default/web:spec.replicas       | 1   | did you mean Deployment/default/web?
            Deployment/default/web:spec.replica         | 1   | has no field replica there; did you mean replicas?
            Deployment/web:spec.template.spec.containers[ap].image       | x | has no entry named ap; did you mean app?
            Deployment/web:spec.template.spec.containers[0].resource.cpu | 1 | did you mean resources?
            """)
    void anOverrideThatReachesNothingIsAnError(String key, String value, String problem) {
        InputException e = assertThrows(InputException.class, () -> {
            Overrides overrides = new Overrides("default");
            overrides.add(key, value);
            overrides.applyToScenario(Read.all(SCENARIO).get(0));
            overrides.applyToObject(Read.all(WEB).get(0));
            overrides.checkAllApplied();
        });

        assertEquals("--set " + key + "=" + value, e.file());
        assertTrue(e.getMessage().contains(problem), e.getMessage());
    }

    @Test
    void anEntryNeedOnlyBeInTheLastObjectOfItsName() {
        Overrides overrides = new Overrides("default");
        overrides.add("Deployment/web:spec.template.spec.containers[app].resources.limits[nvidia.com/gpu]", "x");

        overrides.applyToObject(Read.all(WEB.replace("name: app", "name: old")).get(0));
        Value last = overrides.applyToObject(Read.all(WEB).get(0)).root();
        overrides.checkAllApplied();

        Value gpus =
                last.at("spec", "template", "spec", "containers").get(0).at("resources", "limits", "nvidia.com/gpu");
        assertEquals("x", gpus.text());
        assertTrue(
                gpus.location().file().startsWith("--set Deployment/web:"),
                gpus.location().toString());
    }
}
