extends: [recommended-strict]
telemetry: off
rules:
  # The project has no licence yet.
  info-license: off
  # Every refusal is the one `default` response.
  operation-4xx-response: off
