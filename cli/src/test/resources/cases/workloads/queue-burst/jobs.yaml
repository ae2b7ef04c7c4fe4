# Ten minutes of messages, one every ten seconds, and a Job for each.
apiVersion: bellows.dev/v1
kind: Scenario
spec:
  duration: 1h
  nodeGroups: [{name: w, instanceType: m6i.xlarge, size: 0, maxSize: 5}]
  demand:
  - {workload: scaledjob/default/enc, rate: {steps: [{at: 5m, value: 0.1}, {at: 15m, value: 0}]}, queue: {timePerMessage: 90s}}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledJob
metadata: {name: enc}
spec:
  maxReplicaCount: 10
  jobTargetRef: {template: {spec: {restartPolicy: Never, containers: [{name: m, image: x, resources: {requests: {cpu: 1}}}]}}}
  triggers: [{type: aws-sqs-queue, metadata: {queueURL: x, queueLength: "1"}}]
