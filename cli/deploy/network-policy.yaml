# The server does not ask who is calling, so this is its access control. Check both selectors against your own pods.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: bellows
  namespace: bellows
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: bellows}
  # Egress with no rules: it opens no connection, not even to DNS or the API server.
  policyTypes: [Ingress, Egress]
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
