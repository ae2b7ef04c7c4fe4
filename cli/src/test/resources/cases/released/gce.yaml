apiVersion: bellows.dev/v1
kind: Scenario
spec:
  autoscaler: {expander: cheapest}
  pricing: {cloud: gce, podRates: {cpu: 0.03, memory: 0.004}}
  nodeGroups:
  - {name: plain, instanceType: n2-standard-4}
  - {name: spot, instanceType: n2-standard-4, spot: true, maxSize: 2}
  - {name: reserved, instanceType: n2-standard-4, discount: 0.28, maxSize: 2}
  - {name: stated, instanceType: n2-standard-4, hourlyPrice: 0.2, discount: 0.5, maxSize: 2}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 30
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - {name: app, image: app, resources: {requests: {cpu: 900m, memory: 1Gi}}}
