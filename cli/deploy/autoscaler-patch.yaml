# Points a running Cluster Autoscaler at Bellows. Apply it once:
#   kubectl -n kube-system patch deployment cluster-autoscaler --type=json --patch-file cli/deploy/autoscaler-patch.yaml
# It expects the layout of the autoscaler's example manifests: flags in the first container's command, and a volume
# already there. Of two --expander flags, the later one counts.
- {op: add, path: /spec/template/spec/containers/0/command/-, value: "--expander=grpc,least-waste"}
- {op: add, path: /spec/template/spec/containers/0/command/-, value: "--grpc-expander-url=bellows.bellows.svc:7000"}
- {op: add, path: /spec/template/spec/containers/0/command/-, value: "--grpc-expander-cert=/etc/bellows/ca.crt"}
- op: add
  path: /spec/template/spec/containers/0/volumeMounts/-
  value: {name: bellows-ca, mountPath: /etc/bellows, readOnly: true}
- op: add
  path: /spec/template/spec/volumes/-
  value: {name: bellows-ca, configMap: {name: bellows-ca}}
