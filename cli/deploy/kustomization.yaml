# bellows serve as a cluster's expander: kubectl apply -k cli/deploy. See docs/reference/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- namespace.yaml
- rbac.yaml
- scenario.yaml
- deployment.yaml
- service.yaml
- disruption-budget.yaml
- network-policy.yaml
images:
- name: bellows
  newName: registry.example.com/bellows  # where you pushed it
  newTag: 0.1.0
