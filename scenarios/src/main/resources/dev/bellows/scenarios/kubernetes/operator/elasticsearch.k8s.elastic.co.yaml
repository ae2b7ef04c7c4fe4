# Elastic Cloud on Kubernetes.
customKinds:
  - group: elasticsearch.k8s.elastic.co
    kind: Elasticsearch
    each: spec.nodeSets
    name: "{name}"
    replicas: [count, 0]
    template: podTemplate
    container: elasticsearch
    defaultRequests: {memory: 2Gi}
    podLabels:
      elasticsearch.k8s.elastic.co/cluster-name: "{$.metadata.name}"
      elasticsearch.k8s.elastic.co/statefulset-name: "{$.metadata.name}-es-{name}"
