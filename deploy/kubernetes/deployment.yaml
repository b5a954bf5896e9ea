apiVersion: apps/v1
kind: Deployment
metadata:
  name: reachmix
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      # Kubernetes would set REACHMIX_PORT and others from the Service's name, among the service's own variables.
      enableServiceLinks: false
      # The drain delay, then the 15 minutes that a fit may take. A pod without requests ends at once.
      terminationGracePeriodSeconds: 920
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: reachmix}
      containers:
        - name: reachmix
          image: reachmix
          ports:
            - {name: http, containerPort: 8080}
          env:
            # Time for every proxy to learn that the pod is leaving.
            - {name: REACHMIX_DRAIN_DELAY, value: 10s}
            # Without this entry the pod does not start, and with an empty one the service does not.
            - name: REACHMIX_API_KEYS
              valueFrom:
                secretKeyRef: {name: reachmix, key: api-keys}
          # The service sizes its workers and its memory by these limits.
          resources:
            requests: {cpu: "1", memory: 4Gi}
            limits: {cpu: "2", memory: 4Gi}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 3
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
