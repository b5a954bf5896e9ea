rule_files:
  - alerts.yaml
tests:
  - interval: 1m
    input_series:
      - series: reachmix_requests_total{route="/v1/mmm/fit",status="200"}
        values: 0+100x60
      - series: reachmix_refusals_total{code="overloaded"}
        values: 0+0x30 5+5x29
    alert_rule_test:
      - alertname: ReachmixOverloaded
        eval_time: 30m
      - alertname: ReachmixOverloaded
        eval_time: 50m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over 1% of requests are turned away. Add replicas, cores or memory.
