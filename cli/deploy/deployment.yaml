apiVersion: apps/v1
kind: Deployment
metadata:
  name: bellows
  namespace: bellows
  labels: {app.kubernetes.io/name: bellows}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: bellows}
  template:
    metadata:
      labels: {app.kubernetes.io/name: bellows}
      annotations:
        # Without this, the emptyDir would keep the autoscaler from ever removing the pod's node.
        cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes: tmp
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      serviceAccountName: bellows
      enableServiceLinks: false
      nodeSelector: {kubernetes.io/os: linux}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels: {app.kubernetes.io/name: bellows}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: bellows
        image: bellows
        args:
        - serve
        - /etc/bellows/scenario/scenario.yaml
        - --listen=0.0.0.0:7000
        - --metrics=0.0.0.0:9090
        - --cert=/etc/bellows/tls/tls.crt
        - --key=/etc/bellows/tls/tls.key
        - --max-request-mib=256
        - --watch-cluster
        # Only logs its choices. Remove this line to let it decide.
        - --shadow
        env:
        # A request is held twice, in network buffers and on the heap. Change these, the memory below and
        # --max-request-mib together. 128 MiB of the heap is for --watch-cluster.
        - {name: JAVA_TOOL_OPTIONS, value: -Xmx896m -XX:MaxDirectMemorySize=512m}
        # No cpu limit: it is idle between scale-ups, and throttling would eat into the autoscaler's 5 s deadline.
        resources:
          requests: {cpu: 250m, memory: 1664Mi}
          limits: {memory: 1664Mi}
        ports:
        - {name: grpc, containerPort: 7000}
        - {name: metrics, containerPort: 9090}
        # The kubelet's gRPC probe cannot speak TLS. The metrics port opens only once the gRPC port has.
        startupProbe:
          httpGet: {path: /-/healthy, port: metrics}
          periodSeconds: 2
          failureThreshold: 60
        readinessProbe:
          httpGet: {path: /-/healthy, port: metrics}
          timeoutSeconds: 3
        livenessProbe:
          httpGet: {path: /-/healthy, port: metrics}
          timeoutSeconds: 5
          failureThreshold: 6
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        # Whole folders: a file that is mounted by subPath never changes.
        volumeMounts:
        - {name: scenario, mountPath: /etc/bellows/scenario, readOnly: true}
        - {name: tls, mountPath: /etc/bellows/tls, readOnly: true}
        - {name: tmp, mountPath: /tmp}
      volumes:
      - name: scenario
        configMap: {name: bellows-scenario}
      - name: tls
        secret: {secretName: bellows-tls}
      - name: tmp
        emptyDir: {sizeLimit: 64Mi}
