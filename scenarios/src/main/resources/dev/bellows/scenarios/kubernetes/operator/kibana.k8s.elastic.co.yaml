# Elastic Cloud on Kubernetes.
customKinds:
  - group: kibana.k8s.elastic.co
    kind: Kibana
    replicas: [spec.count, 0]
    template: spec.podTemplate
    container: kibana
    defaultRequests: {memory: 1Gi}
    podLabels: {kibana.k8s.elastic.co/name: "{metadata.name}"}
