apiVersion: bellows.dev/v1
kind: Scenario
spec: {nodeGroups: [{name: web, instanceType: m6i.xlarge, size: 1, maxSize: 9}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: main, image: "example.com/app:1", resources: {requests: {cpu: 100m}, limits: {cpu: 200m}}}]}
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: {name: web}
spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, updatePolicy: {updateMode: Recreate}}
status: {recommendation: {containerRecommendations: [{containerName: main, target: {cpu: "3"}}]}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: bounds}
spec: {limits: [{type: Container, max: {cpu: "2"}}]}
