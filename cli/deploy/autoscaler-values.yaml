# Values for the Cluster Autoscaler's Helm chart that point it at Bellows. See docs/reference/deploy.md.
extraArgs:
  # Put your present chain after grpc. If it starts with priority, keep that first: priority,grpc,least-waste.
  expander: grpc,least-waste
  grpc-expander-url: bellows.bellows.svc:7000
  grpc-expander-cert: /etc/bellows/ca.crt
# Helm merges this map with yours, whereas a list such as extraVolumes would replace yours.
extraVolumeSecrets:
  bellows-ca:
    name: bellows-ca
    mountPath: /etc/bellows
# With hostNetwork, also:
# dnsPolicy: ClusterFirstWithHostNet
