# All that --watch-cluster needs.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: bellows
  namespace: bellows
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: bellows-serve
rules:
- apiGroups: [""]
  resources: [nodes, pods]
  verbs: [list, watch]
- apiGroups: [apps]
  resources: [daemonsets]
  verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: bellows-serve
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: bellows-serve}
subjects:
- {kind: ServiceAccount, name: bellows, namespace: bellows}
