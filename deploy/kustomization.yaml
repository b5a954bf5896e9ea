apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels:
  - pairs:
      app.kubernetes.io/name: reachmix
    includeSelectors: true
resources:
  - kubernetes/deployment.yaml
  - kubernetes/service.yaml
  - kubernetes/autoscaler.yaml
  - kubernetes/disruption-budget.yaml
images:
  - name: reachmix
    newTag: 0.2.0
