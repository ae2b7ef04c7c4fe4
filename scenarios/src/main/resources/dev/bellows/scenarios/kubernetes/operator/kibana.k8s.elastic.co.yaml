# Elastic Cloud on Kubernetes.
customKinds:
  - group: kibana.k8s.elastic.co
    kind: Kibana
    replicas: [spec.count, 0]
    template: spec.podTemplate
    container: kibana
    overrides: spec.resources
    defaultRequests: {memory: 2Gi}
    defaultLimits: {memory: 2Gi}
    podLabels: {kibana.k8s.elastic.co/name: "{metadata.name}"}
