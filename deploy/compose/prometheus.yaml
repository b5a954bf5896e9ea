global:
  scrape_interval: 15s
rule_files:
  - alerts.yaml
scrape_configs:
  - job_name: reachmix
    static_configs:
      - targets: ["reachmix:8080"]
