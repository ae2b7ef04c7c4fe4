# The certificate must carry this Service's name: bellows.bellows.svc.
apiVersion: v1
kind: Service
metadata:
  name: bellows
  namespace: bellows
  labels: {app.kubernetes.io/name: bellows}
spec:
  selector: {app.kubernetes.io/name: bellows}
  ports:
  - {name: grpc, port: 7000, targetPort: grpc}
  - {name: metrics, port: 9090, targetPort: metrics}
