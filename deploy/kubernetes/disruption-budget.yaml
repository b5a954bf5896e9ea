apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: reachmix
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: reachmix}
