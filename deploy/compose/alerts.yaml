groups:
  - name: reachmix
    rules:
      - alert: ReachmixDown
        expr: absent(up{job="reachmix"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No reachmix replica answers.
      - alert: ReachmixInternalErrors
        expr: sum(increase(reachmix_refusals_total{code="internal"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: reachmix has answered with a 500, which is a bug. The log line "internal error" has the cause.
      - alert: ReachmixOverloaded
        expr: >-
          sum(rate(reachmix_refusals_total{code="overloaded"}[5m]))
          / sum(rate(reachmix_requests_total{route=~"/v1/.*"}[5m])) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 1% of requests are turned away. Add replicas, cores or memory.
      - alert: ReachmixDeadlines
        expr: sum(increase(reachmix_refusals_total{code="deadline_exceeded"}[30m])) > 2
        labels: {severity: warning}
        annotations:
          summary: Requests run past the deadline. Add cores, or lower the budgets' ceilings.
      - alert: ReachmixSlowPlans
        expr: >-
          histogram_quantile(0.99, sum by (le) (rate(reachmix_request_duration_seconds_bucket{route=~"/v1/reach.*"}[5m]))) > 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The slowest 1% of reach requests take over a second.
      - alert: ReachmixNearMemoryLimit
        expr: process_resident_memory_bytes{job="reachmix"} > go_gc_gomemlimit_bytes{job="reachmix"}
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} holds more memory than its collector aims for."
