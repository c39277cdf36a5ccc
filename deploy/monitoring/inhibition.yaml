# Prometheus rules for the inhibit rules in alertmanager.yaml, whose first route keeps these alerts from notifying.
#
# A stock alert names a Pod or a Job, and Coroner's names the workload. These join the two by the owners that
# kube-state-metrics exports. Each fires only beside a stock alert, so they add no more series than those have.
groups:
  - name: coroner.inhibition
    interval: 15s
    rules:
      - record: coroner:alerting_owner
        expr: |
          group by (cluster, namespace, owner_kind, owner_name, source) (
            label_replace(label_replace(label_replace(
              ALERTS{alertname=~"CoronerWorkloadFailing|CoronerRunFailed", alertstate="firing", workload!=""}
              or label_replace(
                coroner_alert_info{pushed_as=~"CoronerWorkloadFailing|CoronerRunFailed", workload!=""},
                "alertname", "$1", "pushed_as", "(.+)"),
              "owner_kind", "$1", "kind", "(.+)"), "owner_name", "$1", "workload", "(.+)"),
              "source", "$1", "alertname", "(.+)")
          )
      - alert: CoronerCoversPod
        expr: |
          group by (cluster, namespace, pod) (
            ALERTS{alertname=~"KubePodCrashLooping|KubeContainerWaiting|KubePodNotReady"}
          )
          and on (cluster, namespace, pod) (
            kube_pod_owner and on (cluster, namespace, owner_kind, owner_name) (
              coroner:alerting_owner{source="CoronerWorkloadFailing"}
              or label_replace(label_replace(
                kube_replicaset_owner and on (cluster, namespace, owner_kind, owner_name)
                  coroner:alerting_owner{source="CoronerWorkloadFailing"},
                "owner_kind", "ReplicaSet", "", ""), "owner_name", "$1", "replicaset", "(.+)")
              or label_replace(label_replace(
                kube_job_owner and on (cluster, namespace, owner_kind, owner_name)
                  coroner:alerting_owner{source="CoronerWorkloadFailing"},
                "owner_kind", "Job", "", ""), "owner_name", "$1", "job_name", "(.+)")
            )
          )
        labels:
          severity: none
      - alert: CoronerCoversJob
        expr: |
          group by (cluster, namespace, job_name) (ALERTS{alertname="KubeJobFailed"})
          and on (cluster, namespace, job_name) (
            label_replace(
              coroner:alerting_owner{source="CoronerRunFailed", owner_kind="Job"},
              "job_name", "$1", "owner_name", "(.+)")
            or (
              kube_job_owner and on (cluster, namespace, owner_kind, owner_name)
                coroner:alerting_owner{source="CoronerRunFailed"}
            )
          )
        labels:
          severity: none
