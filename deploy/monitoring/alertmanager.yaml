# An example for Alertmanager: one page for one outage, and no stock alert beside Coroner's for the same failure.
# Merge the routes and the inhibit rules into your own configuration, and load inhibition.yaml into Prometheus.
route:
  receiver: on-call
  routes:
    # These only inhibit.
    - matchers: [alertname =~ "CoronerCovers(Pod|Job)"]
      receiver: nobody
    # A database and the fifty workloads that cannot reach it share a root, so they make one notification.
    - matchers: [alertname =~ "Coroner.*", root != "", grouped_by = ""]
      group_by: [cluster, root]
      # Long enough for the rules' next evaluation to join in.
      group_wait: 17s
      group_interval: 2m
      repeat_interval: 4h
      # What is down pages, as does a bad node or Coroner's own failure. The rest is filed.
      routes: &file-the-rest
        - matchers: [impact != "Down", severity != "critical"]
          receiver: tickets
    # What has no root in the cluster, as when a registry is down, goes by its cause.
    - matchers: [alertname =~ "Coroner.*"]
      group_by: [cluster, cause]
      group_wait: 10s
      # A second outage with the same cause waits this long.
      group_interval: 20s
      repeat_interval: 4h
      routes: *file-the-rest

inhibit_rules:
  - source_matchers: [alertname = "CoronerCoversPod"]
    target_matchers: [alertname =~ "KubePodCrashLooping|KubeContainerWaiting|KubePodNotReady"]
    equal: [cluster, namespace, pod]
  - source_matchers: [alertname = "CoronerCoversJob"]
    target_matchers: [alertname = "KubeJobFailed"]
    equal: [cluster, namespace, job_name]
  - source_matchers: [alertname = "CoronerNodeFailing", cause = "NodeNotReady"]
    target_matchers: [alertname =~ "KubeNodeNotReady|KubeNodeUnreachable"]
    equal: [cluster, node]

receivers:
  - name: nobody
  - name: on-call
    webhook_configs:
      - url: http://127.0.0.1:9099/
  - name: tickets
    webhook_configs:
      - url: http://127.0.0.1:9099/tickets
