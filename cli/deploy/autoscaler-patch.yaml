# A fixed patch, as for a kustomization, for an autoscaler with all its flags in the first container's command and a
# volume already there. Of two --expander flags, the later one counts. For any other layout, run patch-autoscaler.
#   kubectl -n kube-system patch deployment cluster-autoscaler --type=json --patch-file cli/deploy/autoscaler-patch.yaml
# An --expander in args would come later and win, so a container with args is refused.
- {op: test, path: /spec/template/spec/containers/0/args, value: null}
- {op: add, path: /spec/template/spec/containers/0/command/-, value: "--expander=grpc,least-waste"}
- {op: add, path: /spec/template/spec/containers/0/command/-, value: "--grpc-expander-url=bellows.bellows.svc:7000"}
- {op: add, path: /spec/template/spec/containers/0/command/-, value: "--grpc-expander-cert=/etc/bellows/ca.crt"}
- op: add
  path: /spec/template/spec/containers/0/volumeMounts/-
  value: {name: bellows-ca, mountPath: /etc/bellows, readOnly: true}
- op: add
  path: /spec/template/spec/volumes/-
  value: {name: bellows-ca, configMap: {name: bellows-ca}}
