apiVersion: bellows.dev/v1
kind: Scenario
spec:
  duration: 20m
  nodeGroups: [{name: web, instanceType: m6i.2xlarge, size: 1, maxSize: 9}]
  traffic: [{service: api, arrivals: {poisson: 10}, serviceTime: 50ms}]
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: api}
spec:
  template:
    metadata: {name: api-v1, annotations: {autoscaling.knative.dev/min-scale: "3"}}
    spec: {containers: [{image: "example.com/app:1", resources: {requests: {cpu: 500m}}}]}
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata: {name: api}
spec:
  template:
    metadata: {name: api-v2, annotations: {autoscaling.knative.dev/min-scale: "2"}}
    spec: {containers: [{image: "example.com/app:2", resources: {requests: {cpu: 500m}}}]}
  traffic: [{revisionName: api-v1, percent: 90}, {latestRevision: true, percent: 10}]
