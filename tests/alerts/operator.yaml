# promtool test rules: the alerts on Coroner itself.
rule_files: [../../charts/coroner/files/alerts.yaml]
evaluation_interval: 1m
tests:
  - name: a healthy leader beside a broken standby, and one lost log, are quiet
    interval: 1m
    input_series:
      - {series: 'up{job="coroner", pod="a"}', values: 1x30}
      - {series: 'up{job="coroner", pod="b"}', values: 1x30}
      - {series: 'coroner_ready{job="coroner", pod="a"}', values: 1x30}
      - {series: 'coroner_ready{job="coroner", pod="b"}', values: 0x30}
      - {series: 'coroner_leader{job="coroner", pod="a"}', values: 1x30}
      - {series: 'coroner_leader{job="coroner", pod="b"}', values: 0x30}
      - {series: 'coroner_watch_up{job="coroner", pod="a", resource="pods"}', values: 1x30}
      - {series: 'coroner_watch_up{job="coroner", pod="b", resource="pods"}', values: 0x30}
      - {series: 'coroner_oldest_unwritten_seconds{job="coroner", pod="a"}', values: 2x30}
      - {series: 'coroner_log_captures_total{job="coroner", pod="a", outcome="lost_gone"}', values: 0x10 1x20}
      - {series: 'coroner_log_captures_total{job="coroner", pod="a", outcome="not_sampled"}', values: 0+50x30}
    alert_rule_test:
      - {eval_time: 20m, alertname: CoronerDown}
      - {eval_time: 20m, alertname: CoronerStalled}
      - {eval_time: 20m, alertname: CoronerLosingLogs}

  - name: logs that keep being lost fire, with the reason
    interval: 1m
    input_series:
      - {series: 'coroner_log_captures_total{job="coroner", outcome="lost_kubelet_unreachable"}', values: 0+1x30}
    alert_rule_test:
      - eval_time: 20m
        alertname: CoronerLosingLogs
        exp_alerts:
          - exp_labels: {severity: warning, job: coroner, cause: lost_kubelet_unreachable}
            exp_annotations:
              summary: "Coroner is storing reports without their logs: lost_kubelet_unreachable"
              command: kubectl coroner list --all-namespaces --since 15m

  - name: an operator that vanishes fires, and keeps its cluster
    interval: 1m
    input_series:
      - {series: 'up{job="coroner", cluster="eu", namespace="ops"}', values: 1x5 stale}
      - {series: 'coroner_ready{job="coroner", cluster="eu", namespace="ops"}', values: 1x5 stale}
    alert_rule_test:
      - {eval_time: 10m, alertname: CoronerDown}
      - eval_time: 11m
        alertname: CoronerDown
        exp_alerts:
          - exp_labels: {severity: critical, cluster: eu, namespace: ops, job: coroner, cause: NoReadyReplica}
            exp_annotations:
              summary: No replica of Coroner is ready, so failures go unreported and their logs are lost
              command: kubectl -n ops logs --selector app.kubernetes.io/name=coroner --prefix --tail 100

  - name: an operator that was never scraped fires
    interval: 1m
    alert_rule_test:
      - eval_time: 5m
        alertname: CoronerDown
        exp_alerts:
          - exp_labels: {severity: critical, job: coroner, cause: NoReadyReplica}
            exp_annotations:
              summary: No replica of Coroner is ready, so failures go unreported and their logs are lost
              command: kubectl -n coroner logs --selector app.kubernetes.io/name=coroner --prefix --tail 100

  - name: each way of stalling fires with its own cause
    interval: 1m
    input_series:
      - {series: 'coroner_oldest_unwritten_seconds{job="coroner"}', values: 0+60x10}
      - {series: 'coroner_watch_up{job="coroner", resource="pods"}', values: 0x10}
      - {series: 'coroner_watch_up{job="coroner", resource="jobs"}', values: 1x10}
      - {series: 'coroner_leader{job="coroner"}', values: 0x10}
    alert_rule_test:
      - {eval_time: 4m, alertname: CoronerStalled}
      - eval_time: 10m
        alertname: CoronerStalled
        exp_alerts:
          - exp_labels: {severity: critical, job: coroner, cause: CannotStoreReports}
            exp_annotations:
              summary: Coroner holds evidence that it cannot store
              command: kubectl -n coroner logs --selector app.kubernetes.io/name=coroner --prefix --tail 100
          - exp_labels: {severity: critical, job: coroner, cause: WatchFailing}
            exp_annotations:
              summary: Coroner cannot watch the cluster, so it misses failures
              command: kubectl -n coroner logs --selector app.kubernetes.io/name=coroner --prefix --tail 100
          - exp_labels: {severity: critical, job: coroner, cause: NoLeader}
            exp_annotations:
              summary: No replica of Coroner holds the Lease, so none writes reports
              command: kubectl -n coroner logs --selector app.kubernetes.io/name=coroner --prefix --tail 100

  - name: a receiver that fails counts only on the leader
    interval: 1m
    input_series:
      - {series: 'coroner_leader{job="coroner", pod="a"}', values: 1x10 0x10}
      - {series: 'coroner_leader{job="coroner", pod="b"}', values: 0x10 1x10}
      - {series: 'coroner_receiver_up{job="coroner", pod="a", receiver="webhook-0"}', values: 0x21}
      - {series: 'coroner_receiver_up{job="coroner", pod="b", receiver="webhook-0"}', values: 1x21}
    alert_rule_test:
      - eval_time: 10m
        alertname: CoronerStalled
        exp_alerts:
          - exp_labels: {severity: critical, job: coroner, cause: CannotNotify}
            exp_annotations:
              summary: A receiver of Coroner's notifications keeps failing, so it hears of nothing
              command: kubectl -n coroner logs --selector app.kubernetes.io/name=coroner --prefix --tail 100
      - {eval_time: 20m, alertname: CoronerStalled}

  - name: an archive that takes nothing fires until it takes an upload
    interval: 1m
    input_series:
      - {series: 'coroner_archive_spool_bytes{job="coroner"}', values: 4096x60}
      - {series: 'coroner_archive_uploads_total{job="coroner", outcome="failed"}', values: 3x60}
      - {series: 'coroner_archive_uploads_total{job="coroner", outcome="stored"}', values: 7x20 8+1x40}
    alert_rule_test:
      - {eval_time: 14m, alertname: CoronerArchiveFailing}
      - eval_time: 16m
        alertname: CoronerArchiveFailing
        exp_alerts:
          - exp_labels: {severity: warning, job: coroner, cause: CannotUpload}
            exp_annotations:
              summary: The archive takes no uploads, so whole logs wait in Coroner's memory
              command: kubectl -n coroner logs --selector app.kubernetes.io/name=coroner --prefix --tail 100
      - {eval_time: 22m, alertname: CoronerArchiveFailing}
      - {eval_time: 60m, alertname: CoronerArchiveFailing}

  - name: a lost upload fires for an hour, and an idle archive or a log that lost its start does not
    interval: 1m
    input_series:
      - {series: 'coroner_archive_spool_bytes{job="coroner"}', values: 0x100}
      - {series: 'coroner_archive_uploads_total{job="coroner", outcome="stored"}', values: 7x100}
      - {series: 'coroner_archive_overflows_total{job="coroner", loss="block"}', values: 0+1x100}
      - {series: 'coroner_archive_overflows_total{job="coroner", loss="refused"}', values: 0x30 1x70}
    alert_rule_test:
      - {eval_time: 30m, alertname: CoronerArchiveFailing}
      - eval_time: 32m
        alertname: CoronerArchiveFailing
        exp_alerts:
          - exp_labels: {severity: warning, job: coroner, cause: UploadsLost}
            exp_annotations:
              summary: Coroner gave up on logs or reports that were meant for the archive
              command: kubectl -n coroner logs --selector app.kubernetes.io/name=coroner --prefix --tail 100
      - {eval_time: 95m, alertname: CoronerArchiveFailing}
