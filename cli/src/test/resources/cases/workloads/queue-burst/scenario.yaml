# 600 messages come in one minute, and two pods answer one a second between them.
apiVersion: bellows.dev/v1
kind: Scenario
spec:
  duration: 30m
  nodeGroups: [{name: work, instanceType: m6i.4xlarge, size: 1, maxSize: 1}]
  demand:
  - workload: deployment/worker
    rate: {steps: [{at: 5m, value: 10}, {at: 6m, value: 0}]}
    queue: {timePerMessage: 2s}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: worker}
spec:
  replicas: 2
  selector: {matchLabels: {app: worker}}
  template:
    metadata: {labels: {app: worker}}
    spec:
      containers:
      - {name: main, image: worker, resources: {requests: {cpu: 500m}, limits: {cpu: 500m}}}
