apiVersion: bellows.dev/v1
kind: Scenario
metadata: {name: shop}
spec:
  autoscaler: {expander: price}
  pricing:
    podRates: {cpu: 0.033, memory: 0.0044, gpu: 0.7}
  nodeGroups:
  - name: general-a
    maxSize: 20
    hourlyPrice: 0.192
    nodeSelector: {eks.amazonaws.com/nodegroup: general, topology.kubernetes.io/zone: us-east-1a}
  - name: general-b
    maxSize: 20
    hourlyPrice: 0.192
    nodeSelector: {eks.amazonaws.com/nodegroup: general, topology.kubernetes.io/zone: us-east-1b}
  - {name: sandbox, maxSize: 20, hourlyPrice: 0.096, nodeSelector: {eks.amazonaws.com/nodegroup: sandbox}}
