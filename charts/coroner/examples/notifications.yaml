# Pushes alerts to kube-prometheus-stack's Alertmanager, and tells one team's Slack channel directly. First:
#   kubectl -n coroner create secret generic coroner-webhooks --from-literal=SHOP_SLACK=https://hooks.slack.com/services/…
config:
  ui:
    url: https://coroner.example.com
  notifications:
    labels: {cluster: prod}
    alertmanager:
      urls: ["http://alertmanager-operated.monitoring:9093"]
    webhooks:
      - urlFrom: {env: SHOP_SLACK}
        format: Slack
        namespaces: ["shop-*"]
envFrom:
  - secretRef: {name: coroner-webhooks}
