apiVersion: v1
kind: Service
metadata:
  name: reachmix
spec:
  ports:
    - {name: http, port: 80, targetPort: http}
