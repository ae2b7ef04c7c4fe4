package dev.bellows.cli.controllers.karpenter;

/** Small clusters with Karpenter, as YAML. Its machines are "small" (2 cpu at 0.1) and "large" (8 cpu at 0.35). */
final class PlannedClusters {
    private PlannedClusters() {}

    /** The Scenario with more keys of its spec, and the machines. */
    static String scenario(String spec) {
        return """
                apiVersion: bellows.dev/v1
                kind: Scenario
                metadata: {name: shop}
                spec: {startTime: '2026-03-04T10:30:00Z', %s}
                ---
                apiVersion: bellows.dev/v1
                kind: InstanceTypes
                metadata: {name: machines}
                spec:
                  types:
                  - name: small
                    capacity: {cpu: 2, memory: 8Gi, pods: 30}
                    labels: {kubernetes.io/arch: amd64, kubernetes.io/os: linux}
                    offerings: [{zone: zone-a, capacityType: on-demand, hourlyPrice: 0.1}]
                  - name: large
                    capacity: {cpu: 8, memory: 32Gi, pods: 30}
                    labels: {kubernetes.io/arch: amd64, kubernetes.io/os: linux}
                    offerings: [{zone: zone-a, capacityType: on-demand, hourlyPrice: 0.35}]
                """.formatted(spec);
    }

    /** The NodePool "default", with more keys of its spec. */
    static String pool(String spec) {
        return """
                ---
                apiVersion: karpenter.sh/v1
                kind: NodePool
                metadata: {name: default}
                spec:
                  template:
                    spec:
                      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
                      requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}]
                  %s
                """.formatted(spec);
    }

    /** With more keys of its pods' spec. */
    static String deployment(String name, int replicas, String cpu, String podSpec) {
        return """
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: %1$s}
                spec:
                  replicas: %2$d
                  selector: {matchLabels: {app: %1$s}}
                  template:
                    metadata: {labels: {app: %1$s}}
                    spec: {containers: [{name: app, image: app, resources: {requests: {cpu: %3$s}}}], %4$s}
                """.formatted(name, replicas, cpu, podSpec);
    }

    /** A large node of that pool, with its NodeClaim. */
    static String largeNode(String name) {
        String labels =
                "karpenter.sh/nodepool: default, node.kubernetes.io/instance-type: large, kubernetes.io/arch: amd64,"
                        + " kubernetes.io/os: linux, topology.kubernetes.io/zone: zone-a, karpenter.sh/capacity-type: on-demand";
        return """
                ---
                apiVersion: karpenter.sh/v1
                kind: NodeClaim
                metadata: {name: claim-%1$s, creationTimestamp: '2026-03-01T00:00:00Z', labels: {%2$s}}
                spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, requirements: []}
                status:
                  providerID: cloud:///%1$s
                  nodeName: %1$s
                  conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-03-01T00:01:00Z'}]
                ---
                apiVersion: v1
                kind: Node
                metadata: {name: %1$s, labels: {%2$s, karpenter.sh/registered: 'true', karpenter.sh/initialized: 'true'}}
                spec: {providerID: 'cloud:///%1$s'}
                status: {capacity: {cpu: 8, memory: 32Gi, pods: 30}, conditions: [{type: Ready, status: 'True'}]}
                """.formatted(name, labels);
    }

    /** A running pod of a ReplicaSet, with its annotations. */
    static String pod(String name, String node, String cpu, String annotations) {
        return """
                ---
                apiVersion: v1
                kind: Pod
                metadata:
                  name: %1$s
                  annotations: {%4$s}
                  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: %1$s, uid: %1$s, controller: true}]
                spec: {nodeName: %2$s, containers: [{name: app, image: app, resources: {requests: {cpu: %3$s}}}]}
                """.formatted(name, node, cpu, annotations);
    }
}
