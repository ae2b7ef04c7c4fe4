package dev.bellows.scenarios.controllers.karpenter;

import dev.bellows.scenarios.Scenario;
import dev.bellows.simulator.Diagnostic;
import dev.bellows.simulator.controllers.karpenter.api.KarpenterSpec;
import dev.bellows.simulator.controllers.karpenter.api.NodePool;
import java.util.List;

/** Small documents for the tests of Karpenter's readers. */
final class KarpenterDocuments {
    static final String MACHINES = """
            apiVersion: bellows.dev/v1
            kind: InstanceTypes
            spec:
              types:
              - name: m4
                capacity: {cpu: 4, memory: 16Gi}
                allocatable: {cpu: 3900m}
                offerings:
                - {zone: a, hourlyPrice: 0.2}
                - {zone: b, hourlyPrice: 0.25}
                - {zone: b, capacityType: spot, hourlyPrice: 0.07, available: false}
            """;

    static final String POOL = """
            apiVersion: karpenter.sh/v1
            kind: NodePool
            metadata: {name: default}
            spec:
              template:
                spec:
                  nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
                  requirements:
                  - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
            """;

    static final String NODE_CLASS = """
            apiVersion: karpenter.k8s.aws/v1
            kind: EC2NodeClass
            metadata: {name: default}
            spec: {role: nodes, userData: secret, amiSelectorTerms: [{alias: al2023@latest}], subnetSelectorTerms: [{id: one}]}
            """;

    static final String OWN_LABELS =
            "karpenter.sh/nodepool: default, karpenter.sh/registered: 'true', karpenter.sh/initialized: 'true'";

    private KarpenterDocuments() {}

    static String node(String name, String labels, String moreMetadata) {
        return """
                apiVersion: v1
                kind: Node
                metadata: {name: %s, labels: {node.kubernetes.io/instance-type: m4, topology.kubernetes.io/zone: b, %s}, %s}
                spec: {providerID: 'cloud:///%s'}
                status: {capacity: {cpu: 4, memory: 16Gi}}
                """.formatted(name, labels, moreMetadata, name);
    }

    static String claim(String name, String status) {
        return """
                apiVersion: karpenter.sh/v1
                kind: NodeClaim
                metadata:
                  name: %s
                  creationTimestamp: '2026-03-01T00:00:00Z'
                  labels: {karpenter.sh/nodepool: default, node.kubernetes.io/instance-type: m4, topology.kubernetes.io/zone: b}
                status: {%s}
                """.formatted(name, status);
    }

    static String scenario(String spec) {
        return "{apiVersion: bellows.dev/v1, kind: Scenario, spec: {" + spec + "}}\n";
    }

    static Scenario.Loader loader(String... documents) {
        return Scenario.loader()
                .text("in.yaml", String.join("---\n", documents))
                .set("duration", "1h");
    }

    static KarpenterSpec specOf(Scenario scenario) {
        return KarpenterSpec.in(scenario.timeline().orElseThrow().controllers());
    }

    static NodePool poolOf(Scenario.Loader loader) {
        return specOf(loader.load()).nodePoolsAt(0).get(0);
    }

    static List<String> codesOf(Scenario scenario) {
        return scenario.diagnostics().stream().map(Diagnostic::code).toList();
    }
}
