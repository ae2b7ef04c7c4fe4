# CloudNativePG. Its Jobs have the cluster's label too, but not this podRole.
customKinds:
  - group: postgresql.cnpg.io
    kind: Cluster
    replicas: [spec.instances, 1]
    idleWhen: metadata.annotations[cnpg.io/hibernation]=on
    container: postgres
    resources: spec.resources
    podMetadata: spec.inheritedMetadata
    podFields:
      nodeSelector: spec.affinity.nodeSelector
      tolerations: spec.affinity.tolerations
      nodeAffinity: spec.affinity.nodeAffinity
      podAffinity: spec.affinity.additionalPodAffinity
      podAntiAffinity: spec.affinity.additionalPodAntiAffinity
      topologySpreadConstraints: spec.topologySpreadConstraints
      priorityClassName: spec.priorityClassName
    antiAffinity:
      topologyKey: "{spec.affinity.topologyKey|kubernetes.io/hostname}"
      when: spec.affinity.podAntiAffinityType=required
      unless: spec.affinity.enablePodAntiAffinity=false
    podLabels: {cnpg.io/cluster: "{metadata.name}", cnpg.io/podRole: instance}
  - group: postgresql.cnpg.io
    kind: Pooler
    replicas: [spec.instances, 1]
    container: pgbouncer
    template: spec.template
    podLabels: {cnpg.io/poolerName: "{metadata.name}"}
