# KubeRay. Ray's autoscaler writes what it wants into each group's replicas.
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
            defaultRequests: {cpu: 500m, memory: 512Mi}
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
