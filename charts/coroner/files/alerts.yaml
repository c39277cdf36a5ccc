# Coroner's alerting rules, for a scrape job called "coroner". The comment above each says when it fires, and
# becomes its row in docs/reference/alerts.md.
#
# They read gauges that every replica rebuilds from the stored reports, so a first failure fires and two replicas
# agree. last_over_time() carries an alert over the gap that a restart leaves, but not over a change of root.
groups:
  - name: coroner.failures
    interval: 15s
    rules:
      # A Job or other run has failed for good, whether or not it still exists. The alert clears when a later run of the
      # same work succeeds, or after an hour.
      - alert: CoronerRunFailed
        expr: |
          time() - max by (cluster, label_team, namespace, kind, workload, cause, root, has_victims) (
            coroner_last_failed_run_timestamp_seconds{job="coroner"}
            or last_over_time(coroner_last_failed_run_timestamp_seconds{job="coroner"}[5m])
              unless on (cluster, label_team, namespace, kind, workload, cause) coroner_last_failed_run_timestamp_seconds{job="coroner"}
          ) < 3600
        labels:
          severity: warning
          impact: Down
          # Many workloads fail alike when the fault lies outside the cluster, where there is no root to name.
          # One that has victims stays with them.
          grouped_by: &grouped-by >-
            {{ if and (not $labels.has_victims)
            (match "^(Dependency.+|DnsFailure|ApiServerUnreachable|Registry.+|ImagePullDenied|InsufficientResources)$" $labels.cause)
            (or (not $labels.root) (eq $labels.root (printf "%s/%s" $labels.namespace $labels.workload)))
            }}cause{{ end }}
        annotations:
          summary: >-
            {{ with $labels.workload }}A run of {{ . }}{{ else }}A {{ $labels.kind }}{{ end }}
            in {{ $labels.namespace }} failed: {{ $labels.cause }}
            {{- if and $labels.workload $labels.root (ne $labels.root (printf "%s/%s" $labels.namespace $labels.workload)) }},
            because of {{ $labels.root }}{{ end }}
          command: &show-report >-
            kubectl coroner -n {{ $labels.namespace }}
            {{ if match "^(Job|CronJob|Deployment|StatefulSet|DaemonSet|Service)$" $labels.kind -}}
            explain {{ $labels.kind | toLower }}/{{ $labels.workload }}
            {{- else }}list --cause {{ $labels.cause }}{{ end }}
          link: &link >-
            {{ with printf `coroner_alert_info{job="coroner", cluster=~%q, namespace=%q, kind=%q, workload=%q, cause=%q}`
            (or $labels.cluster ".*") $labels.namespace $labels.kind $labels.workload $labels.cause | query -}}
            {{ . | first | label "link" }}{{ end }}
          runbook_url: &runbook >-
            {{ with printf `coroner_alert_info{job="coroner", cluster=~%q, namespace=%q, kind=%q, workload=%q, cause=%q}`
            (or $labels.cluster ".*") $labels.namespace $labels.kind $labels.workload $labels.cause | query -}}
            {{ . | first | label "runbook" }}{{ end }}
      # A workload's failure has lasted or repeated, or a run is stuck. The alert clears when the report is resolved, or
      # has had no impact for a minute.
      - alert: CoronerWorkloadFailing
        expr: |
          max by (cluster, label_team, namespace, kind, workload, cause, root, has_victims) (
            coroner_workload_impact{job="coroner"}
            or last_over_time(coroner_workload_impact{job="coroner"}[5m])
              unless on (cluster, label_team, namespace, kind, workload, cause) coroner_workload_impact{job="coroner"}
          ) > 0
        labels:
          severity: warning
          impact: "{{ if gt $value 1.0 }}Down{{ else }}Degraded{{ end }}"
          grouped_by: *grouped-by
        annotations:
          summary: >-
            {{ with $labels.workload }}{{ . }}{{ else }}A {{ $labels.kind }}{{ end }}
            in {{ $labels.namespace }} is failing: {{ $labels.cause }}
            {{- if and $labels.workload $labels.root (ne $labels.root (printf "%s/%s" $labels.namespace $labels.workload)) }},
            because of {{ $labels.root }}{{ end }}
          command: *show-report
          link: *link
          runbook_url: *runbook
      # A node is unresponsive, faulty or not Ready. The alert clears when the report is resolved.
      - alert: CoronerNodeFailing
        expr: |
          max by (cluster, node, cause, root) (
            last_over_time(coroner_node_failing{job="coroner", cause!="NodeRestarted"}[5m])
          ) > 0
        labels:
          severity: critical
        annotations:
          summary: "Node {{ $labels.node }} is failing its Pods: {{ $labels.cause }}"
          command: kubectl coroner explain node/{{ $labels.node }}
          link: &node-link >-
            {{ with printf `coroner_alert_info{job="coroner", cluster=~%q, kind="Node", workload=%q, cause=%q}`
            (or $labels.cluster ".*") $labels.node $labels.cause | query -}}
            {{ . | first | label "link" }}{{ end }}
      # A node restarted unexpectedly. The alert clears when the report is resolved.
      - alert: CoronerNodeRestarted
        expr: |
          max by (cluster, node, cause, root) (
            last_over_time(coroner_node_failing{job="coroner", cause="NodeRestarted"}[5m])
          ) > 0
        labels:
          severity: warning
        annotations:
          summary: Node {{ $labels.node }} restarted and took its containers down
          command: kubectl coroner explain node/{{ $labels.node }}
          link: *node-link

  - name: coroner.remediation
    rules:
      # A proposal waits for `kubectl coroner approve`.
      - alert: CoronerRemediationAwaitingApproval
        expr: |
          max by (cluster, label_team, namespace, kind, workload, cause, action) (
            last_over_time(coroner_remediations{job="coroner", state="AwaitingApproval"}[5m])
          ) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.action }} of {{ $labels.workload }} waits for approval: {{ $labels.cause }}"
          command: &show-remediation >-
            kubectl coroner -n {{ $labels.namespace }}
            {{ if match "^(Job|CronJob|Node)$" $labels.kind -}}
            explain {{ $labels.kind | toLower }}/{{ $labels.workload }}
            {{- else }}list --cause {{ $labels.cause }}{{ end }}
      # A guard keeps refusing an action, or an uncordon.
      - alert: CoronerRemediationBlocked
        expr: |
          max by (cluster, label_team, namespace, kind, workload, cause, action) (
            last_over_time(coroner_remediations{job="coroner", state="Blocked"}[5m])
          ) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.action }} of {{ $labels.workload }} is blocked by a guard: {{ $labels.cause }}"
          command: *show-remediation
      # A Job that was reset was never created again, or failed again and gets no further attempt. The alert clears when
      # the Job is created again, or a later run succeeds.
      - alert: CoronerRemediationFailed
        expr: |
          max by (cluster, label_team, namespace, kind, workload, cause, action) (
            last_over_time(coroner_remediations{job="coroner", state="Failed"}[5m])
          ) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.action }} of {{ $labels.workload }} did not help: {{ $labels.cause }}"
          command: *show-remediation
      # A Job reset has no attempts left. The alert clears when the report is resolved.
      - alert: CoronerRemediationExhausted
        expr: |
          max by (cluster, label_team, namespace, kind, workload, cause, action) (
            last_over_time(coroner_remediations{job="coroner", state="Exhausted"}[5m])
          ) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.action }} of {{ $labels.workload }} has no attempts left: {{ $labels.cause }}"
          command: *show-remediation

  - name: coroner.operator
    rules:
      # Three logs in 15 minutes were lost for the same reason.
      - alert: CoronerLosingLogs
        expr: |
          max by (cluster, namespace, job, cause) (label_replace(
            increase(coroner_log_captures_total{job="coroner", outcome=~"lost_.+"}[15m]),
            "cause", "$1", "outcome", "(.+)"
          )) >= 3
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "Coroner is storing reports without their logs: {{ $labels.cause }}"
          command: kubectl coroner list --all-namespaces --since 15m
      # No replica of Coroner is ready.
      - alert: CoronerDown
        expr: |
          (
            group by (cluster, namespace, job) (last_over_time(up{job="coroner"}[1d]))
            unless group by (cluster, namespace, job) (coroner_ready{job="coroner"} == 1)
          )
          or absent_over_time(up{job="coroner"}[1d])
        for: 5m
        labels:
          severity: critical
          cause: NoReadyReplica
        annotations:
          summary: No replica of Coroner is ready, so failures go unreported and their logs are lost
          command: &show-log >-
            kubectl -n {{ or $labels.namespace "coroner" }} logs
            --selector app.kubernetes.io/name=coroner --prefix --tail 100
      # Coroner cannot store reports.
      - alert: CoronerStalled
        expr: max by (cluster, namespace, job) (coroner_oldest_unwritten_seconds{job="coroner"}) > 120
        for: 5m
        labels:
          severity: critical
          cause: CannotStoreReports
        annotations:
          summary: Coroner holds evidence that it cannot store
          command: *show-log
      # Coroner cannot watch some kind of object.
      - alert: CoronerStalled
        expr: |
          min by (cluster, namespace, job) (
            max by (cluster, namespace, job, resource) (coroner_watch_up{job="coroner"})
          ) == 0
        for: 5m
        labels:
          severity: critical
          cause: WatchFailing
        annotations:
          summary: Coroner cannot watch the cluster, so it misses failures
          command: *show-log
      # No replica of Coroner leads.
      - alert: CoronerStalled
        expr: max by (cluster, namespace, job) (coroner_leader{job="coroner"}) == 0
        for: 5m
        labels:
          severity: critical
          cause: NoLeader
        annotations:
          summary: No replica of Coroner holds the Lease, so none writes reports
          command: *show-log
      # A receiver of notifications keeps failing.
      - alert: CoronerStalled
        expr: |
          min by (cluster, namespace, job) (
            coroner_receiver_up{job="coroner"} and ignoring (receiver) coroner_leader{job="coroner"} == 1
          ) == 0
        for: 5m
        labels:
          severity: critical
          cause: CannotNotify
        annotations:
          summary: A receiver of Coroner's notifications keeps failing, so it hears of nothing
          command: *show-log
      # Uploads wait, and the archive has taken none for a quarter of an hour.
      - alert: CoronerArchiveFailing
        expr: |
          max by (cluster, namespace, job) (
            coroner_archive_spool_bytes{job="coroner"} > 0
            unless ignoring (outcome) increase(coroner_archive_uploads_total{job="coroner", outcome="stored"}[5m]) > 0
          )
        for: 15m
        labels:
          severity: warning
          cause: CannotUpload
        annotations:
          summary: The archive takes no uploads, so whole logs wait in Coroner's memory
          command: *show-log
      # A log or report was given up in the last hour, because too many waited or the archive refused it.
      - alert: CoronerArchiveFailing
        expr: |
          sum by (cluster, namespace, job) (
            increase(coroner_archive_overflows_total{job="coroner", loss=~"object|refused"}[1h])
          ) > 0
        labels:
          severity: warning
          cause: UploadsLost
        annotations:
          summary: Coroner gave up on logs or reports that were meant for the archive
          command: *show-log
