apiVersion: bellows.dev/v1
kind: Scenario
spec: {nodeGroups: [{name: web, instanceType: m6i.xlarge, size: 1, maxSize: 9}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: any}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: main}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, memory]
    flavors: [{name: any, resources: [{name: cpu, nominalQuota: 16}, {name: memory, nominalQuota: "48Gi"}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: main}
---
apiVersion: batch/v1
kind: Job
metadata: {name: ci, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      containers:
      - name: main
        image: "example.com/app:1"
        resources: {requests: {cpu: "3", memory: "1Gi", ephemeral-storage: "1Gi"}}
      restartPolicy: Never
---
apiVersion: config.kueue.x-k8s.io/v1beta1
kind: Configuration
resources: {excludeResourcePrefixes: [ephemeral]}
