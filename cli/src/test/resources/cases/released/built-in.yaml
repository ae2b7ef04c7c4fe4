apiVersion: bellows.dev/v1
kind: Scenario
spec:
  autoscaler: {expander: cheapest}
  pricing: {cloud: aws, region: us-east-1}
  nodeGroups:
  - {name: plain, instanceType: m6i.xlarge}
  - {name: spot, instanceType: m6i.xlarge, spot: true, maxSize: 2}
  - {name: reserved, instanceType: m6i.xlarge, discount: 0.28, maxSize: 2}
  - {name: stated, instanceType: m6i.xlarge, hourlyPrice: 0.2, discount: 0.5, maxSize: 2}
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
