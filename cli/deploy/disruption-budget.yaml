apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: bellows
  namespace: bellows
spec:
  maxUnavailable: 1
  # A broken expander must not hold up a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: bellows}
