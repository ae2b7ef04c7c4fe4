# KubeRay. Ray's autoscaler writes what it wants into each group's replicas, but only in the RayCluster.
# A RayJob or RayService knows its pods by the RayCluster in its status. What an ended RayJob leaves stands for itself.
customKinds:
  - group: ray.io
    kind: RayCluster
    roles:
      - name: head
        idleWhen: spec.suspend
        template: spec.headGroupSpec.template
        sidecars:
          - name: autoscaler
            when: spec.enableInTreeAutoscaling
            resources: spec.autoscalerOptions.resources
            defaultRequests: &autoscaler {cpu: 500m, memory: 512Mi}
            defaultLimits: *autoscaler
        podLabels: {ray.io/cluster: "{metadata.name}", ray.io/node-type: head}
      - name: "{groupName}"
        each: spec.workerGroupSpecs
        idleWhen: [suspend, $.spec.suspend]
        replicas: [replicas, 0]
        minReplicas: minReplicas
        maxReplicas: maxReplicas
        times: numOfHosts
        template: template
        podLabels: {ray.io/cluster: "{$.metadata.name}", ray.io/node-type: worker, ray.io/group: "{groupName}"}
  - group: ray.io
    kind: RayService
    roles:
      - name: head
        each: spec.rayClusterConfig
        idleWhen: $.spec.suspend
        template: headGroupSpec.template
        sidecars:
          - &sidecar
            name: autoscaler
            when: enableInTreeAutoscaling
            resources: autoscalerOptions.resources
            defaultRequests: *autoscaler
            defaultLimits: *autoscaler
        podLabels:
          ray.io/cluster: &serving "{$.status.activeServiceStatus.rayClusterName,$.status.pendingServiceStatus.rayClusterName|}"
          ray.io/node-type: head
      - name: "{groupName}"
        each: spec.rayClusterConfig.workerGroupSpecs
        idleWhen: [suspend, $.spec.suspend]
        scalesItselfWhen: $.spec.rayClusterConfig.enableInTreeAutoscaling
        replicas: [replicas, 0]
        minReplicas: minReplicas
        maxReplicas: maxReplicas
        times: numOfHosts
        template: template
        podLabels: {ray.io/cluster: *serving, ray.io/node-type: worker, ray.io/group: "{groupName}"}
  - group: ray.io
    kind: RayJob
    roles:
      - name: head
        each: spec.rayClusterSpec
        unless: &ended
          - $.spec.clusterSelector[ray.io/cluster]
          - $.status.jobDeploymentStatus=Complete
          - $.status.jobDeploymentStatus=Failed
          - $.status.jobDeploymentStatus=ValidationFailed
        idleWhen: $.spec.suspend
        template: headGroupSpec.template
        sidecars:
          - *sidecar
          - name: ray-job-submitter
            when: $.spec.submissionMode=SidecarMode
            defaultRequests: &submitterRequests {cpu: 500m, memory: 200Mi}
            defaultLimits: &submitterLimits {cpu: 1, memory: 1Gi}
        podLabels: {ray.io/cluster: "{$.status.rayClusterName|}", ray.io/node-type: head}
      - name: "{groupName}"
        each: spec.rayClusterSpec.workerGroupSpecs
        unless: *ended
        idleWhen: [suspend, $.spec.suspend]
        scalesItselfWhen: $.spec.rayClusterSpec.enableInTreeAutoscaling
        replicas: [replicas, 0]
        minReplicas: minReplicas
        maxReplicas: maxReplicas
        times: numOfHosts
        template: template
        podLabels: {ray.io/cluster: "{$.status.rayClusterName|}", ray.io/node-type: worker, ray.io/group: "{groupName}"}
      # Once the RayJob runs, this is a Job of the dump's.
      - name: submitter
        unless:
          - spec.submissionMode=HTTPMode
          - spec.submissionMode=InteractiveMode
          - spec.submissionMode=SidecarMode
          - status.jobDeploymentStatus=Running
          - status.jobDeploymentStatus=Complete
          - status.jobDeploymentStatus=Failed
          - status.jobDeploymentStatus=ValidationFailed
        idleWhen: spec.suspend
        podSpec: spec.submitterPodTemplate.spec
        podMetadata: spec.submitterPodTemplate.metadata
        defaultRequests: *submitterRequests
        defaultLimits: *submitterLimits
        podLabels: {ray.io/originated-from-crd: RayJob, ray.io/originated-from-cr-name: "{metadata.name}", job-name: "{metadata.name}"}
