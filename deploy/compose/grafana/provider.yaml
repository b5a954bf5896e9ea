apiVersion: 1
providers:
  - name: reachmix
    options:
      path: /etc/grafana/dashboards
