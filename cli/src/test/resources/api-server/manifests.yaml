# What ApiServerTest applies. The order is a person's, not the one in which kubectl lists objects.
apiVersion: v1
kind: Node
metadata:
  name: general-b
  labels:
    kubernetes.io/hostname: general-b
    kubernetes.io/os: linux
    kubernetes.io/arch: amd64
    eks.amazonaws.com/nodegroup: general
    node.kubernetes.io/instance-type: m6i.xlarge
    topology.kubernetes.io/region: us-east-1
    topology.kubernetes.io/zone: us-east-1b
spec:
  providerID: aws:///us-east-1b/i-02
status:
  capacity: {cpu: 4, memory: 16Gi, pods: 58}
  allocatable: {cpu: "3.92", memory: 14.5Gi, pods: 58}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: general-a
  labels:
    kubernetes.io/hostname: general-a
    kubernetes.io/os: linux
    kubernetes.io/arch: amd64
    eks.amazonaws.com/nodegroup: general
    node.kubernetes.io/instance-type: m6i.xlarge
    topology.kubernetes.io/region: us-east-1
    topology.kubernetes.io/zone: us-east-1a
spec:
  providerID: aws:///us-east-1a/i-01
status:
  capacity: {cpu: 4, memory: 16Gi, pods: 58}
  allocatable: {cpu: 3920m, memory: 14848Mi, pods: 58}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: general-cordoned
  labels:
    kubernetes.io/hostname: general-cordoned
    kubernetes.io/os: linux
    kubernetes.io/arch: amd64
    eks.amazonaws.com/nodegroup: general
    node.kubernetes.io/instance-type: m6i.xlarge
    topology.kubernetes.io/region: us-east-1
    topology.kubernetes.io/zone: us-east-1a
spec:
  providerID: aws:///us-east-1a/i-03
  unschedulable: true
status:
  capacity: {cpu: 4, memory: 16Gi, pods: 58}
  allocatable: {cpu: 3920m, memory: 14848Mi, pods: 58}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Node
metadata:
  name: sandbox-a
  labels:
    kubernetes.io/hostname: sandbox-a
    kubernetes.io/os: linux
    kubernetes.io/arch: amd64
    eks.amazonaws.com/nodegroup: sandbox
    node.kubernetes.io/instance-type: m6i.large
    topology.kubernetes.io/region: us-east-1
    topology.kubernetes.io/zone: us-east-1a
spec:
  providerID: aws:///us-east-1a/i-04
  taints: [{key: sandbox, effect: NoSchedule}]
status:
  capacity: {cpu: 2, memory: 8Gi, pods: 58}
  allocatable: {cpu: 1930m, memory: 7Gi, pods: 58}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {team: shop}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: default, namespace: shop}
---
apiVersion: v1
kind: LimitRange
metadata: {name: defaults, namespace: shop}
spec:
  limits:
  - {type: Container, default: {memory: 0.3Gi}, defaultRequest: {cpu: 150m}, max: {cpu: 64}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: usual}
value: 100
globalDefault: true
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: filler}
value: -20
preemptionPolicy: Never
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandboxed}
handler: sandboxed
overhead:
  podFixed: {cpu: 250m, memory: 120Mi}
scheduling:
  nodeSelector: {eks.amazonaws.com/nodegroup: sandbox}
  tolerations: [{key: sandbox, operator: Exists}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, namespace: shop}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true
      tolerations: [{operator: Exists}]
      containers:
      - {name: agent, image: agent, ports: [{containerPort: 9100}], resources: {limits: {cpu: 0.1, memory: 128Mi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 9
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        labelSelector: {matchLabels: {app: web}}
      initContainers:
      - {name: proxy, image: "proxy:1", restartPolicy: Always, resources: {requests: {cpu: 0.2}}}
      - {name: migrate, image: "web:1", resources: {requests: {cpu: 1}}}
      containers:
      - name: web
        image: "web:1"
        resources: {limits: {cpu: 900m, memory: 1.2Gi}}
        readinessProbe: {httpGet: {port: 8080}}
        env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cache, namespace: shop}
spec:
  replicas: 3
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions: [{key: kubernetes.io/arch, operator: In, values: [amd64]}]
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}
      containers:
      - {name: cache, image: "cache:1", resources: {requests: {cpu: 500m}, limits: {memory: 2e9}}}
      volumes: [{name: scratch}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: too-large, namespace: shop}
spec:
  selector: {matchLabels: {app: too-large}}
  template:
    metadata: {labels: {app: too-large}}
    spec:
      containers: [{name: main, image: large, resources: {limits: {cpu: 32}}}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk-b}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-00}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [us-east-1b]}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-db-0, namespace: shop}
spec: {volumeName: disk-b, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk-a}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-01}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [us-east-1a]}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-db-1, namespace: shop}
spec: {volumeName: disk-a, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop}
spec:
  replicas: 2
  serviceName: db
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: db, image: "db:1", resources: {requests: {cpu: 2}, limits: {memory: 6Gi}}}]
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: convert, namespace: shop}
spec:
  parallelism: 5
  completions: 4
  template:
    spec:
      restartPolicy: Never
      runtimeClassName: sandboxed
      containers: [{name: convert, image: convert, resources: {requests: {cpu: 600m}}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: ledger, namespace: shop}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app: ledger}}
---
# Pods go through the server's admission, so these hold Bellows' own to the real one.
apiVersion: v1
kind: Pod
metadata:
  name: ledger
  namespace: shop
  labels: {app: ledger}
  annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: "true"}
spec:
  nodeName: general-cordoned
  containers: [{name: main, image: ledger}]
---
apiVersion: v1
kind: Pod
metadata: {name: debug, namespace: shop}
spec:
  nodeName: general-a
  initContainers: [{name: proxy, image: proxy, restartPolicy: Always}]
  containers: [{name: main, image: shell, resources: {limits: {cpu: 0.7}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: untrusted, namespace: shop}
spec:
  runtimeClassName: sandboxed
  containers: [{name: main, image: untrusted, resources: {limits: {cpu: 1, memory: 1Gi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: placeholder, namespace: shop}
spec:
  priorityClassName: filler
  containers: [{name: main, image: pause, resources: {requests: {cpu: 3}}}]
