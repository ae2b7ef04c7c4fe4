# Its pods are those of a Kafka, a KafkaNodePool or a KafkaConnect.
customKinds:
  - {group: core.strimzi.io, kind: StrimziPodSet, roles: []}
