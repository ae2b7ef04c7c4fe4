# How long should KEDA keep a worker after the last message?
#
#   ./bellows compare scenarios/examples/cooldown.yaml --runs=1 \
#     --vary=ScaledObject/default/thumbnails:spec.cooldownPeriod={300,60,900,1800,3600}
#
# docs/recipes/examples.md has the answer. The uploads are made up: five short batches in every three hours.
apiVersion: bellows.dev/v1
kind: Scenario
metadata: {name: cooldown}
spec:
  nodeGroups:
  - {name: workers, instanceType: c6i.2xlarge, size: 0, maxSize: 5, provisionTime: 2m}
  duration: 24h
  podTimes: {startup: 30s}
  demand:
  - workload: deployment/thumbnails
    rate:
      repeat: 3h
      steps:
      - {at: 5m, value: 0.5}
      - {at: 7m, value: 0}
      - {at: 15m, value: 0.5}
      - {at: 17m, value: 0}
      - {at: 30m, value: 0.5}
      - {at: 32m, value: 0}
      - {at: 55m, value: 0.5}
      - {at: 57m, value: 0}
      - {at: 80m, value: 0.5}
      - {at: 82m, value: 0}
    queue: {timePerMessage: 4s, concurrency: 4}
    cpuPerRequest: 4s
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: thumbnails}
spec:
  replicas: 0
  selector:
    matchLabels: {app: thumbnails}
  template:
    metadata:
      labels: {app: thumbnails}
    spec:
      containers:
      - name: worker
        image: thumbnails
        resources:
          requests: {cpu: 4, memory: 4Gi}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: thumbnails}
spec:
  scaleTargetRef: {name: thumbnails}
  pollingInterval: 30
  cooldownPeriod: 300
  maxReplicaCount: 5
  triggers:
  - type: rabbitmq
    metadata: {queueName: uploads, mode: QueueLength, value: "100"}
