# One autoscaler for web.yaml, with the goal and bounds of pair.yaml. joint acts, and default only recommends.
apiVersion: autoscaling.gke.io/v1beta1
kind: MultidimPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  goals:
    metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 50}
  constraints:
    global: {minReplicas: 3, maxReplicas: 200}
  recommenders:
  - name: joint
  - name: default
