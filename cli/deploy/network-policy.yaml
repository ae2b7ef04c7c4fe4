# The server does not ask who is calling, so this is its access control. Check both selectors against your own pods.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: bellows
  namespace: bellows
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: bellows}
  policyTypes: [Ingress, Egress]
  # Only for --watch-cluster, which reaches the API server by its address and so needs no DNS. No selector can name that
  # server: narrow this to the addresses and port of `kubectl -n default get endpointslice kubernetes`.
  egress:
  - ports:
    - {port: 443}
    - {port: 6443}
    # to: [{ipBlock: {cidr: 10.0.0.0/24}}]
  ingress:
  - from:
    # The autoscaler as its example manifests label it.
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: kube-system}
      podSelector:
        matchLabels: {app: cluster-autoscaler}
    # As its Helm chart does.
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: kube-system}
      podSelector:
        matchExpressions:
        - {key: app.kubernetes.io/name, operator: In, values: [aws-cluster-autoscaler, azure-cluster-autoscaler]}
    # An autoscaler with hostNetwork, as in some of the Azure examples, calls from its node's address. Name the nodes' subnet:
    # - ipBlock: {cidr: 10.224.0.0/16}
    ports:
    - {port: 7000}
  - from:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
      podSelector:
        matchLabels: {app.kubernetes.io/name: prometheus}
    ports:
    - {port: 9090}
