# A password in each place where clusters hold one, and a custom resource and a ConfigMap that are read.
apiVersion: v1
kind: Namespace
metadata: {name: planted}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: default, namespace: planted}
---
apiVersion: v1
kind: Secret
metadata: {name: login, namespace: planted}
stringData: {password: planted-password}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: login, namespace: planted}
data: {password: planted-password}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-priority-expander, namespace: kube-system}
data: {priorities: "10: ['.*']"}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: planted
  annotations: {example.com/login: planted-password}
spec:
  replicas: 2
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      containers:
        - name: api
          image: api
          args: [--password=planted-password]
          env: [{name: PASSWORD, value: planted-password}]
          resources: {requests: {cpu: 100m}}
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: {name: api, namespace: planted}
spec:
  targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
  updatePolicy: {updateMode: "Off"}
