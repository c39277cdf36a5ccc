# promtool test rules: which stock alerts Coroner's cover.
rule_files: [../../deploy/monitoring/inhibition.yaml]
evaluation_interval: 1m
tests:
  - name: only the Pods of a workload that alerts are covered, and only if a stock alert names them
    interval: 1m
    input_series:
      - series: ALERTS{alertname="CoronerWorkloadFailing", alertstate="firing", namespace="shop", kind="Deployment", workload="web", cause="OutOfMemory"}
        values: 1x5
      - series: ALERTS{alertname="CoronerWorkloadFailing", alertstate="firing", namespace="shop", kind="Deployment", workload="web", cause="Unknown"}
        values: 1x5
      - series: ALERTS{alertname="CoronerWorkloadFailing", alertstate="firing", namespace="shop", kind="StatefulSet", workload="db", cause="Unknown"}
        values: 1x5
      - series: ALERTS{alertname="CoronerWorkloadFailing", alertstate="firing", namespace="shop", kind="CronJob", workload="sync", cause="Unknown"}
        values: 1x5
      - series: ALERTS{alertname="KubePodCrashLooping", alertstate="pending", namespace="shop", pod="web-5d-a", container="main"}
        values: 1x5
      - series: ALERTS{alertname="KubePodCrashLooping", alertstate="pending", namespace="shop", pod="web-api-7f-a", container="main"}
        values: 1x5
      - series: ALERTS{alertname="KubePodCrashLooping", alertstate="pending", namespace="shop", pod="db-0", container="main"}
        values: 1x5
      - series: ALERTS{alertname="KubePodCrashLooping", alertstate="pending", namespace="shop", pod="db-x", container="main"}
        values: 1x5
      - series: ALERTS{alertname="KubePodCrashLooping", alertstate="pending", namespace="shop", pod="sync-1-a", container="main"}
        values: 1x5
      - series: ALERTS{alertname="KubePodNotReady", alertstate="firing", namespace="other", pod="db-0"}
        values: 1x5
      - series: kube_pod_owner{namespace="other", pod="db-0", owner_kind="StatefulSet", owner_name="db"}
        values: 1x5
      - series: kube_pod_owner{namespace="shop", pod="web-5d-a", owner_kind="ReplicaSet", owner_name="web-5d"}
        values: 1x5
      - series: kube_pod_owner{namespace="shop", pod="web-api-7f-a", owner_kind="ReplicaSet", owner_name="web-api-7f"}
        values: 1x5
      - series: kube_pod_owner{namespace="shop", pod="db-0", owner_kind="StatefulSet", owner_name="db"}
        values: 1x5
      - series: kube_pod_owner{namespace="shop", pod="db-x", owner_kind="DaemonSet", owner_name="db"}
        values: 1x5
      - series: kube_pod_owner{namespace="shop", pod="sync-1-a", owner_kind="Job", owner_name="sync-1"}
        values: 1x5
      - series: kube_pod_owner{namespace="shop", pod="web-5d-well", owner_kind="ReplicaSet", owner_name="web-5d"}
        values: 1x5
      - series: kube_replicaset_owner{namespace="shop", replicaset="web-5d", owner_kind="Deployment", owner_name="web"}
        values: 1x5
      - series: kube_replicaset_owner{namespace="shop", replicaset="web-4c", owner_kind="Deployment", owner_name="web"}
        values: 1x5
      - series: kube_replicaset_owner{namespace="shop", replicaset="web-api-7f", owner_kind="Deployment", owner_name="web-api"}
        values: 1x5
      - series: kube_job_owner{namespace="shop", job_name="sync-1", owner_kind="CronJob", owner_name="sync"}
        values: 1x5
    alert_rule_test:
      - eval_time: 2m
        alertname: CoronerCoversPod
        exp_alerts:
          - exp_labels: {severity: none, namespace: shop, pod: web-5d-a}
          - exp_labels: {severity: none, namespace: shop, pod: db-0}
          - exp_labels: {severity: none, namespace: shop, pod: sync-1-a}

  - name: a failed Job is covered by the alert on a failed run of itself or of its CronJob, and by no other
    interval: 1m
    input_series:
      - series: ALERTS{alertname="CoronerRunFailed", alertstate="firing", namespace="shop", kind="Job", workload="train"}
        values: 1x5
      - series: coroner_alert_info{pushed_as="CoronerRunFailed", namespace="shop", kind="CronJob", workload="nightly"}
        values: 1x5
      - series: ALERTS{alertname="CoronerWorkloadFailing", alertstate="firing", namespace="shop", kind="CronJob", workload="sync"}
        values: 1x5
      - series: ALERTS{alertname="KubeJobFailed", alertstate="firing", namespace="shop", job_name="train"}
        values: 1x5
      - series: ALERTS{alertname="KubeJobFailed", alertstate="firing", namespace="shop", job_name="nightly-1"}
        values: 1x5
      - series: ALERTS{alertname="KubeJobFailed", alertstate="firing", namespace="shop", job_name="nightly"}
        values: 1x5
      - series: ALERTS{alertname="KubeJobFailed", alertstate="firing", namespace="shop", job_name="sync-1"}
        values: 1x5
      - series: kube_job_owner{namespace="shop", job_name="nightly-1", owner_kind="CronJob", owner_name="nightly"}
        values: 1x5
      - series: kube_job_owner{namespace="shop", job_name="sync-1", owner_kind="CronJob", owner_name="sync"}
        values: 1x5
    alert_rule_test:
      - eval_time: 2m
        alertname: CoronerCoversJob
        exp_alerts:
          - exp_labels: {severity: none, namespace: shop, job_name: train}
          - exp_labels: {severity: none, namespace: shop, job_name: nightly-1}
