# The server reads this again when it changes; no restart is needed.
apiVersion: v1
kind: ConfigMap
metadata:
  name: bellows-scenario
  namespace: bellows
data:
  scenario.yaml: |
    apiVersion: bellows.dev/v1
    kind: Scenario
    metadata: {name: cluster}
    spec:
      autoscaler:
        expander: least-cost
      # The built-in prices are for us-east-1, eastus and us-central1. Elsewhere, add a catalogue to this ConfigMap:
      # pricing: {catalog: prices.csv}
      #
      # Name a group, by the autoscaler's id for it, only where its template's labels give the wrong price:
      # nodeGroups:
      # - {name: workers-reserved, discount: 0.28}
      # - {name: workers-spot, spot: true}
