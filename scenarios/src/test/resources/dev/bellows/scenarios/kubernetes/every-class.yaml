# Objects with a mapping of every class whose fields are read.
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-1
    deletionTimestamp: '2026-01-05T00:00:30Z'
    ownerReferences: [{kind: ReplicaSet, name: other, controller: true}]
  spec:
    nodeName: a
    hostNetwork: true
    schedulingGates: [{name: gate}]
    containers:
    - name: app
      ports: [{containerPort: 80}]
      resources: {claims: [{name: gpu}], requests: {cpu: 1}}
      resizePolicy: [{resourceName: cpu}]
      restartPolicyRules: [{action: Restart}]
    tolerations: [{key: team, value: web}]
    affinity:
      nodeAffinity:
        preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {}}]
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: In, values: [a]}]}]
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: zone, labelSelector: {matchExpressions: [{key: app, operator: In, values: [db]}]}}
      podAntiAffinity:
        preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: zone}}]
    topologySpreadConstraints: [{topologyKey: zone, maxSkew: 1}]
    volumes:
    - {name: scratch, emptyDir: {}}
    - {name: logs, hostPath: {}}
    - {name: data, persistentVolumeClaim: {claimName: data}}
    - {name: own, ephemeral: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 1Gi}}}}}}
  status:
    phase: Running
    conditions: [{type: PodResizePending, reason: Deferred}, {type: Ready, status: 'True'}]
    containerStatuses: [{name: app}]
- apiVersion: v1
  kind: Pod
  metadata: {name: disks}
  spec:
    containers: [{name: app}]
    volumes:
    - {name: ebs, awsElasticBlockStore: {volumeID: a}}
    - {name: pd, gcePersistentDisk: {pdName: a}}
    - {name: azure, azureDisk: {diskName: a}}
    - {name: cinder, cinder: {volumeID: a}}
    - {name: portworx, portworxVolume: {volumeID: a}}
    - {name: vsphere, vsphereVolume: {volumePath: a}}
- {apiVersion: v1, kind: Pod, metadata: {name: waiting}, spec: {containers: [{name: app}]}, status: {phase: Pending}}
- apiVersion: v1
  kind: Node
  metadata: {name: a}
  spec: {taints: [{key: team, effect: NoSchedule}]}
  status: {capacity: {cpu: 4, memory: 16Gi}, conditions: [{type: Ready, status: 'True'}]}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, uid: u, generation: 1, managedFields: [{manager: kubectl, operation: Apply, fieldsV1: {}}]}
  spec:
    replicas: 1
    strategy: {rollingUpdate: {}}
    template: {spec: {containers: [{name: app, image: old}]}}
  status: {conditions: [{type: Available}]}
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: set, uid: u, generation: 1}
  spec: {template: {spec: {containers: [{name: app}]}}}
  status: {conditions: [{type: ReplicaFailure}]}
- apiVersion: v1
  kind: ReplicationController
  metadata: {name: old, uid: u, generation: 1}
  spec: {template: {spec: {containers: [{name: app}]}}}
  status: {conditions: [{type: ReplicaFailure}]}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db, uid: u, generation: 1}
  spec:
    ordinals: {}
    persistentVolumeClaimRetentionPolicy: {}
    updateStrategy: {rollingUpdate: {}}
    template: {spec: {containers: [{name: app, image: old}]}}
  status: {conditions: [{type: Available}]}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: agent, uid: u, generation: 1}
  spec:
    updateStrategy: {rollingUpdate: {}}
    template: {spec: {containers: [{name: app, image: old}]}}
  status: {conditions: [{type: Available}]}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: once}
  spec: {template: {spec: {containers: [{name: app}]}}}
  status: {conditions: [{type: Complete, status: 'False'}]}
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: nightly}
  spec: {schedule: '@daily', jobTemplate: {spec: {template: {spec: {containers: [{name: app}]}}}}}
  status: {lastScheduleTime: '2026-01-05T00:00:00Z', lastSuccessfulTime: '2026-01-05T00:01:00Z'}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: done}
  spec: {template: {spec: {containers: [{name: app}]}}}
  status: {startTime: '2026-01-05T00:00:00Z', completionTime: '2026-01-05T00:01:00Z'}
- {apiVersion: v1, kind: Namespace, metadata: {name: default}, status: {}}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: web}
  spec: {}
  status: {disruptionsAllowed: 0, expectedPods: 0}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}}
- {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: kata}, overhead: {}, scheduling: {}}
- {apiVersion: v1, kind: LimitRange, metadata: {name: limits}, spec: {limits: [{type: Container}]}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-priority-expander}, data: {priorities: '1: [a]'}}
- apiVersion: v1
  kind: PersistentVolume
  metadata: {name: disk}
  spec: {csi: {driver: disks}, nodeAffinity: {}, claimRef: {name: data}}
  status: {}
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data}
  spec: {resources: {requests: {storage: 1Gi}}}
  status: {}
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: fast}
  allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a]}]}]
- apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata: {name: a}
  spec: {drivers: [{name: disks, allocatable: {count: 25}}]}
- {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: disks}, spec: {}}
- {apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, metadata: {name: room}, storageClassName: fast, capacity: 1Gi}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 5
    behavior: {scaleUp: {policies: [{type: Pods, value: 1, periodSeconds: 60}]}}
    metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}
    - {type: ContainerResource, containerResource: {name: cpu, container: app, target: {type: AverageValue, averageValue: 1}}}
    - {type: Pods, pods: {metric: {name: load}, target: {type: AverageValue, averageValue: 1}}}
    - {type: External, external: {metric: {name: queue}, target: {type: Value, value: 1}}}
    - type: Object
      object: {describedObject: {kind: Service, name: web}, metric: {name: hits}, target: {type: Value, value: 1}}
  status: {}
