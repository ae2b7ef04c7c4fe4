# The Prometheus Operator. The reloader's resources are the defaults of its --config-reloader-* flags.
customKinds:
  - group: monitoring.coreos.com
    kind: Prometheus
    replicas: [spec.replicas, 1]
    times: spec.shards
    container: prometheus
    resources: spec.resources
    podSpec: spec
    podMetadata: spec.podMetadata
    podLabels: {app.kubernetes.io/name: prometheus, prometheus: "{metadata.name}"}
    sidecars:
      - &reloader {name: config-reloader, baseRequests: {cpu: 10m, memory: 50Mi}, defaultLimits: {cpu: 10m, memory: 50Mi}}
      - {name: thanos-sidecar, when: spec.thanos, resources: spec.thanos.resources}
  - group: monitoring.coreos.com
    kind: Alertmanager
    replicas: [spec.replicas, 1]
    container: alertmanager
    resources: spec.resources
    baseRequests: {memory: 200Mi}
    podSpec: spec
    podMetadata: spec.podMetadata
    podLabels: {app.kubernetes.io/name: alertmanager, alertmanager: "{metadata.name}"}
    sidecars: [*reloader]
  - group: monitoring.coreos.com
    kind: PrometheusAgent
    unless: spec.mode=DaemonSet
    otherwiseIn: DaemonSet
    replicas: [spec.replicas, 1]
    times: spec.shards
    container: prometheus
    resources: spec.resources
    podSpec: spec
    podMetadata: spec.podMetadata
    podLabels: {app.kubernetes.io/name: prometheus-agent, app.kubernetes.io/instance: "{metadata.name}"}
    sidecars: [*reloader]
  - group: monitoring.coreos.com
    kind: ThanosRuler
    replicas: [spec.replicas, 1]
    container: thanos-ruler
    resources: spec.resources
    baseRequests: {memory: 200Mi}
    podSpec: spec
    podMetadata: spec.podMetadata
    podLabels: {app.kubernetes.io/name: thanos-ruler, thanos-ruler: "{metadata.name}"}
    sidecars: [*reloader]
