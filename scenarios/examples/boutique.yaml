# Which node group would a web shop's pods grow, and at what cost? Give it your manifests:
#
#   ./bellows plan scenarios/examples/boutique.yaml scenarios/examples/shop/
#
# The machines are AWS c6i, m6i and r6i, at us-east-1 on-demand list prices of August 2026.
apiVersion: bellows.dev/v1
kind: Scenario
metadata: {name: boutique}
spec:
  autoscaler:
    expander: price
  pricing:
    podRates: {cpu: 0.033174, memory: 0.004446, gpu: 0.7}
  nodeGroups:
  - name: compute-2
    maxSize: 20
    hourlyPrice: 0.085
    capacity: {cpu: 2, memory: 4Gi, pods: 29}
    allocatable: {cpu: 1930m, memory: 3100Mi}
  - name: general-2
    maxSize: 20
    hourlyPrice: 0.096
    capacity: {cpu: 2, memory: 8Gi, pods: 29}
    allocatable: {cpu: 1930m, memory: 6900Mi}
  - name: general-4
    maxSize: 20
    hourlyPrice: 0.192
    capacity: {cpu: 4, memory: 16Gi, pods: 58}
    allocatable: {cpu: 3920m, memory: 14200Mi}
  - name: memory-8
    maxSize: 10
    hourlyPrice: 0.504
    capacity: {cpu: 8, memory: 64Gi, pods: 58}
    allocatable: {cpu: 7910m, memory: 59600Mi}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: log-agent, namespace: kube-system}
spec:
  selector:
    matchLabels: {app: log-agent}
  template:
    metadata:
      labels: {app: log-agent}
    spec:
      containers:
      - name: agent
        image: log-agent
        resources:
          requests: {cpu: 100m, memory: 200Mi}
