# What would Karpenter save? This is what init --karpenter writes for eks/cluster.json, with a made-up day added.
#
#   ./bellows compare scenarios/examples/move-to-karpenter.yaml --vary=nodeAutoscaler={cluster-autoscaler,karpenter}
#
# docs/recipes/move-to-karpenter.md has the answer.
apiVersion: bellows.dev/v1
kind: Scenario
metadata: {name: move-to-karpenter}
spec:
  include: [eks/cluster.json]
  events:
  - {at: 0s, scale: {workload: deployment/shop/reports, replicas: 0}} # it fits no node of today's groups
  - {at: 7h, scale: {workload: deployment/shop/web, replicas: 40}}
  - {at: 12h, scale: {workload: deployment/shop/web, replicas: 70}}
  - {at: 18h, scale: {workload: deployment/shop/web, replicas: 30}}
  - {at: 22h, scale: {workload: deployment/shop/web, replicas: 12}}
  karpenter:
    provisionTime: 90s
  duration: 24h
  platform: eks
  # The Cluster Autoscaler's flags by their real names, such as expander: least-waste. The rest have their defaults.
  autoscaler:
  # For prices of your own, add catalog: FILE here, or discount or hourlyPrice to a group.
  pricing:
    cloud: aws
    region: us-east-1
  # What a group states wins over what its nodes or its instance type imply.
  nodeGroups:
  - name: general
    # 9 nodes in the input (m5.2xlarge). A new node is a copy of ip-10-0-1-11.ec2.internal.
    nodeSelector:
      eks.amazonaws.com/nodegroup: general
    zones: # the autoscaler reasons from the first
      - us-east-1a
      - us-east-1b
      - us-east-1c
    minSize: 0 # assumed
    maxSize: 1000 # assumed
  - name: data
    # 3 nodes in the input (r5.xlarge). A new node is a copy of ip-10-0-1-20.ec2.internal.
    nodeSelector:
      eks.amazonaws.com/nodegroup: data
    zones: # the autoscaler reasons from the first
      - us-east-1a
      - us-east-1b
      - us-east-1c
    minSize: 0 # assumed
    maxSize: 1000 # assumed
  nodeAutoscaler: karpenter
---
# The Scenario above keeps today's groups, and its nodeAutoscaler says whether they or these NodePools run. Both
# start on today's nodes, and get a new one in the same time. Add your demand to it, and then:
# bellows compare INPUT THIS-FILE --vary=nodeAutoscaler={cluster-autoscaler,karpenter}
#
# Before you apply what follows, replace each FILL-IN in the EC2NodeClass, check its image, and add any userData.
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: general
spec:
  role: FILL-IN-node-role # the IAM role of the nodes
  # Pin a version in place of latest, or each new image replaces all nodes.
  amiSelectorTerms:
  - alias: "al2023@latest"
  # Give the nodes' subnets and security groups this tag, or select them by id.
  subnetSelectorTerms:
  - tags:
      karpenter.sh/discovery: FILL-IN-cluster-name
  securityGroupSelectorTerms:
  - tags:
      karpenter.sh/discovery: FILL-IN-cluster-name
---
# For the group general (m5.2xlarge).
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: general
spec:
  weight: 100 # a pod that suits several pools goes to the heaviest
  template:
    metadata:
      labels:
        eks.amazonaws.com/nodegroup: general
    spec:
      nodeClassRef:
        group: karpenter.k8s.aws
        kind: EC2NodeClass
        name: general
      requirements:
      - key: kubernetes.io/os
        operator: In
        values:
        - linux
      - key: kubernetes.io/arch
        operator: In
        values:
        - amd64
      - key: karpenter.sh/capacity-type
        operator: In
        values:
        - on-demand
      - key: topology.kubernetes.io/zone
        operator: In
        values:
        - us-east-1a
        - us-east-1b
        - us-east-1c
      - key: karpenter.k8s.aws/instance-category
        operator: In
        values:
        - c
        - m
        - r
      - key: karpenter.k8s.aws/instance-generation
        operator: Gt
        values:
        - "2"
  limits: # as much as the group's 1000 nodes at most
    cpu: "8000"
    memory: 31000Gi
  disruption:
    consolidationPolicy: WhenEmptyOrUnderutilized
    consolidateAfter: 10m # as the Cluster Autoscaler's usual scale-down-unneeded-time
---
# For the group data (r5.xlarge).
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: data
spec:
  weight: 99 # a pod that suits several pools goes to the heaviest
  template:
    metadata:
      labels:
        eks.amazonaws.com/nodegroup: data
    spec:
      nodeClassRef:
        group: karpenter.k8s.aws
        kind: EC2NodeClass
        name: general
      requirements:
      - key: kubernetes.io/os
        operator: In
        values:
        - linux
      - key: kubernetes.io/arch
        operator: In
        values:
        - amd64
      - key: karpenter.sh/capacity-type
        operator: In
        values:
        - on-demand
      - key: topology.kubernetes.io/zone
        operator: In
        values:
        - us-east-1a
        - us-east-1b
        - us-east-1c
      - key: karpenter.k8s.aws/instance-category
        operator: In
        values:
        - c
        - m
        - r
      - key: karpenter.k8s.aws/instance-generation
        operator: Gt
        values:
        - "2"
      taints:
      - key: dedicated
        value: data
        effect: NoSchedule
  limits: # as much as the group's 1000 nodes at most
    cpu: "4000"
    memory: 31000Gi
  disruption:
    consolidationPolicy: WhenEmptyOrUnderutilized
    consolidateAfter: 10m # as the Cluster Autoscaler's usual scale-down-unneeded-time
