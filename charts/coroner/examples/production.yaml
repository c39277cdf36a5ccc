# Found by a kube-prometheus-stack release of that name, with alerts that carry the workload's team.
priorityClassName: system-cluster-critical
networkPolicy:
  enabled: true
serviceMonitor:
  enabled: true
  labels: {release: kube-prometheus-stack}
prometheusRule:
  enabled: true
  labels: {release: kube-prometheus-stack}
dashboard:
  enabled: true
config:
  metrics:
    teamLabels: [team]
