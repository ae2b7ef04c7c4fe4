# Strimzi. A node pool takes from its Kafka the template that it does not state and, before v1, the resources.
customKinds:
  - group: kafka.strimzi.io
    kind: Kafka
    roles:
      - name: kafka
        each: spec.kafka
        when: $.spec.kafka.replicas
        unless: $.metadata.annotations[strimzi.io/node-pools]=enabled
        otherwiseIn: KafkaNodePool
        replicas: replicas
        container: kafka
        resources: resources
        podSpec: template.pod
        podMetadata: template.pod.metadata
        podLabels: {strimzi.io/cluster: "{$.metadata.name}", strimzi.io/name: "{$.metadata.name}-kafka"}
      - name: zookeeper
        each: spec.zookeeper
        unless: $.metadata.annotations[strimzi.io/kraft]=enabled
        replicas: replicas
        container: zookeeper
        resources: resources
        podSpec: template.pod
        podMetadata: template.pod.metadata
        podLabels: {strimzi.io/cluster: "{$.metadata.name}", strimzi.io/name: "{$.metadata.name}-zookeeper"}
      - name: entity-operator
        each: spec.entityOperator
        when: topicOperator
        container: topic-operator
        resources: topicOperator.resources
        sidecars:
          - {name: user-operator, when: userOperator, resources: userOperator.resources}
        podSpec: template.pod
        podMetadata: template.pod.metadata
        podLabels: &entity {strimzi.io/cluster: "{$.metadata.name}", strimzi.io/name: "{$.metadata.name}-entity-operator"}
      - name: entity-operator
        each: spec.entityOperator
        when: userOperator
        unless: topicOperator
        container: user-operator
        resources: userOperator.resources
        podSpec: template.pod
        podMetadata: template.pod.metadata
        podLabels: *entity
      - name: cruise-control
        each: spec.cruiseControl
        container: cruise-control
        resources: resources
        podSpec: template.pod
        podMetadata: template.pod.metadata
        podLabels: {strimzi.io/cluster: "{$.metadata.name}", strimzi.io/name: "{$.metadata.name}-cruise-control"}
      - name: kafka-exporter
        each: spec.kafkaExporter
        resources: resources
        podSpec: template.pod
        podMetadata: template.pod.metadata
        podLabels: {strimzi.io/cluster: "{$.metadata.name}", strimzi.io/name: "{$.metadata.name}-kafka-exporter"}
  - group: kafka.strimzi.io
    kind: KafkaNodePool
    parent: {kind: Kafka, name: "{metadata.labels[strimzi.io/cluster]|}"}
    replicas: spec.replicas
    container: kafka
    resources: [spec.resources, $parent.spec.kafka.resources]
    podSpec: [spec.template.pod, $parent.spec.kafka.template.pod]
    podMetadata: [spec.template.pod.metadata, $parent.spec.kafka.template.pod.metadata]
    podLabels:
      strimzi.io/cluster: "{metadata.labels[strimzi.io/cluster]|}"
      strimzi.io/name: "{metadata.labels[strimzi.io/cluster]|}-kafka"
      strimzi.io/pool-name: "{metadata.name}"
  - group: kafka.strimzi.io
    kind: KafkaConnect
    replicas: [spec.replicas, 3]
    resources: spec.resources
    podSpec: spec.template.pod
    podMetadata: spec.template.pod.metadata
    podLabels: {strimzi.io/kind: KafkaConnect, strimzi.io/name: "{metadata.name}-connect"}
  - group: kafka.strimzi.io
    kind: KafkaMirrorMaker2
    replicas: [spec.replicas, 3]
    resources: spec.resources
    podSpec: spec.template.pod
    podMetadata: spec.template.pod.metadata
    podLabels: {strimzi.io/kind: KafkaMirrorMaker2, strimzi.io/name: "{metadata.name}-mirrormaker2"}
  - group: kafka.strimzi.io
    kind: KafkaBridge
    replicas: [spec.replicas, 1]
    resources: spec.resources
    podSpec: spec.template.pod
    podMetadata: spec.template.pod.metadata
    podLabels: {strimzi.io/kind: KafkaBridge, strimzi.io/name: "{metadata.name}-bridge"}
  # It runs in the pods of a KafkaConnect, and is no misspelling of that.
  - {group: kafka.strimzi.io, kind: KafkaConnector, roles: []}
