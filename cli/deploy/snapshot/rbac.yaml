# The least that `bellows snapshot` needs: it lists these kinds, and gets a few ConfigMaps by name. A rule for a kind
# that the cluster lacks does no harm. The bindings are for the group bellows-snapshot; name your own subjects in them.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: bellows-snapshot
rules:
  - apiGroups: [""]
    resources: [limitranges, namespaces, nodes, persistentvolumeclaims, persistentvolumes, pods, replicationcontrollers, resourcequotas]
    verbs: [list]
  - apiGroups: [apps]
    resources: [daemonsets, deployments, replicasets, statefulsets]
    verbs: [list]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [list]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [list]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list]
  - apiGroups: [node.k8s.io]
    resources: [runtimeclasses]
    verbs: [list]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [list]
  - apiGroups: [storage.k8s.io]
    resources: [csidrivers, csinodes, csistoragecapacities, storageclasses]
    verbs: [list]
  - apiGroups: [autoscaling.k8s.io]
    resources: [multidimpodautoscalers, verticalpodautoscalers]
    verbs: [list]
  - apiGroups: [autoscaling.gke.io]
    resources: [multidimpodautoscalers]
    verbs: [list]
  - apiGroups: [keda.sh]
    resources: [scaledjobs, scaledobjects]
    verbs: [list]
  - apiGroups: [serving.knative.dev]
    resources: [revisions, services]
    verbs: [list]
  - apiGroups: [argoproj.io]
    resources: [rollouts]
    verbs: [list]
  - apiGroups: [agones.dev]
    resources: [fleets, gameservers]
    verbs: [list]
  - apiGroups: [autoscaling.agones.dev]
    resources: [fleetautoscalers]
    verbs: [list]
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues, cohorts, localqueues, resourceflavors, workloadpriorityclasses, workloads]
    verbs: [list]
  - apiGroups: [karpenter.sh]
    resources: [nodeclaims, nodeoverlays, nodepools]
    verbs: [list]
  - apiGroups: [karpenter.k8s.aws]
    resources: [ec2nodeclasses]
    verbs: [list]
  - apiGroups: [karpenter.azure.com]
    resources: [aksnodeclasses]
    verbs: [list]
  - apiGroups: [eks.amazonaws.com]
    resources: [nodeclasses]
    verbs: [list]
  - apiGroups: [cluster.x-k8s.io]
    resources: [machinedeployments, machinepools, machines, machinesets]
    verbs: [list]
  - apiGroups: [machine.openshift.io]
    resources: [machines, machinesets]
    verbs: [list]
  - apiGroups: [autoscaling.openshift.io]
    resources: [machineautoscalers]
    verbs: [list]
  - apiGroups: [provisioning.cattle.io]
    resources: [clusters]
    verbs: [list]
  # Operators' kinds. Add those of your Scenario's customKinds.
  - apiGroups: [monitoring.coreos.com]
    resources: [alertmanagers, prometheusagents, prometheuses, thanosrulers]
    verbs: [list]
  - apiGroups: [kafka.strimzi.io]
    resources: [kafkabridges, kafkaconnects, kafkamirrormaker2s, kafkanodepools, kafkas, kafkatopics]
    verbs: [list]
  - apiGroups: [core.strimzi.io]
    resources: [strimzipodsets]
    verbs: [list]
  - apiGroups: [postgresql.cnpg.io]
    resources: [clusters, poolers]
    verbs: [list]
  - apiGroups: [elasticsearch.k8s.elastic.co]
    resources: [elasticsearches]
    verbs: [list]
  - apiGroups: [kibana.k8s.elastic.co]
    resources: [kibanas]
    verbs: [list]
  - apiGroups: [ray.io]
    resources: [rayclusters, rayjobs, rayservices]
    verbs: [list]
  - apiGroups: [sparkoperator.k8s.io]
    resources: [sparkapplications]
    verbs: [list]
  # Cluster API's machine templates. Add your provider's if it is not here.
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    resources:
      - awsmachinetemplates
      - awsmachinepools
      - awsmanagedmachinepools
      - azuremachinetemplates
      - azuremachinepools
      - azuremanagedmachinepools
      - gcpmachinetemplates
      - gcpmanagedmachinepools
      - hcloudmachinetemplates
      - openstackmachinetemplates
      - vspheremachinetemplates
    verbs: [list]
  # Knative Serving's and Kueue's settings. Their namespaces may not exist, so no Role could be made in them.
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [config-autoscaler, config-defaults, config-deployment, config-features, kueue-manager-config]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: bellows-snapshot
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: bellows-snapshot}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: bellows-snapshot}
---
# An autoscaler with another --namespace needs this Role and its binding there too.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: bellows-snapshot
  namespace: kube-system
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [amazon-vpc-cni, cluster-autoscaler-priority-expander, cluster-autoscaler-status]
    verbs: [get]
  # What cluster-proportional-autoscalers usually have in --configmap. Add the names of yours.
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [coredns-autoscaler, dns-autoscaler, konnectivity-agent-autoscaler-config, kube-dns-autoscaler]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: bellows-snapshot
  namespace: kube-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: bellows-snapshot}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: bellows-snapshot}
