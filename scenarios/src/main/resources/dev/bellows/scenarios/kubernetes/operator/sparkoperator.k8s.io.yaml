# Kubeflow's Spark Operator.
customKinds:
  - group: sparkoperator.k8s.io
    kind: SparkApplication
    roles:
      - name: driver
        spark: driver
        container: spark-kubernetes-driver
        idleWhen: &over
          - spec.suspend
          - status.applicationState.state=SUSPENDED
          - status.applicationState.state=COMPLETED
          - status.applicationState.state=SUCCEEDING
          - status.applicationState.state=FAILED
          - status.applicationState.state=FAILING
          - status.applicationState.state=SUBMISSION_FAILED
        template: spec.driver.template
        podMetadata: spec.driver
        podFields:
          containers: spec.driver.sidecars
          initContainers: spec.driver.initContainers
          nodeSelector: [spec.driver.nodeSelector, spec.nodeSelector]
          affinity: spec.driver.affinity
          tolerations: spec.driver.tolerations
          priorityClassName: spec.driver.priorityClassName
        podLabels: {sparkoperator.k8s.io/app-name: "{metadata.name}", spark-role: driver}
      - name: executor
        spark: executor
        container: spark-kubernetes-executor
        idleWhen: *over
        replicas:
          - spec.executor.instances
          - spec.sparkConf[spark.executor.instances]
          - spec.dynamicAllocation.initialExecutors
          - 1
        minReplicas: [spec.dynamicAllocation.initialExecutors, spec.dynamicAllocation.minExecutors]
        scalesItselfWhen:
          - spec.dynamicAllocation.enabled
          - spec.sparkConf[spark.dynamicAllocation.enabled]=true
        template: spec.executor.template
        podMetadata: spec.executor
        podFields:
          containers: spec.executor.sidecars
          initContainers: spec.executor.initContainers
          nodeSelector: [spec.executor.nodeSelector, spec.nodeSelector]
          affinity: spec.executor.affinity
          tolerations: spec.executor.tolerations
          priorityClassName: spec.executor.priorityClassName
        podLabels: {sparkoperator.k8s.io/app-name: "{metadata.name}", spark-role: executor}
