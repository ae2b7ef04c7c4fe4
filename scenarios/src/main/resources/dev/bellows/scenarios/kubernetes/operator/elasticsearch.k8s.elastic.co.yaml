# Elastic Cloud on Kubernetes. The cpu is that of the init container that prepares the file system.
customKinds:
  - group: elasticsearch.k8s.elastic.co
    kind: Elasticsearch
    each: spec.nodeSets
    name: "{name}"
    replicas: [count, 0]
    template: podTemplate
    container: elasticsearch
    overrides: resources
    defaultRequests: {cpu: 100m, memory: 2Gi}
    defaultLimits: {memory: 2Gi}
    podLabels:
      elasticsearch.k8s.elastic.co/cluster-name: "{$.metadata.name}"
      elasticsearch.k8s.elastic.co/statefulset-name: "{$.metadata.name}-es-{name}"
