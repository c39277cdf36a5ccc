# promtool test rules: the alerts on workloads and nodes. Time starts at 0.
rule_files: [../../charts/coroner/files/alerts.yaml]
evaluation_interval: 1m
tests:
  - name: the very first failure fires at once, once for two replicas, and for the window only
    interval: 1m
    input_series:
      - series: coroner_last_failed_run_timestamp_seconds{job="coroner", pod="a", cluster="eu", label_team="search", namespace="ml", kind="CronJob", workload="nightly", cause="OutOfMemory"}
        values: _x120 7200x70
      - series: coroner_last_failed_run_timestamp_seconds{job="coroner", pod="b", cluster="eu", label_team="search", namespace="ml", kind="CronJob", workload="nightly", cause="OutOfMemory"}
        values: _x120 7200x70
    alert_rule_test:
      - {eval_time: 119m, alertname: CoronerRunFailed}
      - eval_time: 120m
        alertname: CoronerRunFailed
        exp_alerts: &nightly
          - exp_labels: {severity: warning, impact: Down, cluster: eu, label_team: search, namespace: ml, kind: CronJob, workload: nightly, cause: OutOfMemory}
            exp_annotations:
              summary: "A run of nightly in ml failed: OutOfMemory"
              command: kubectl coroner -n ml explain cronjob/nightly
              link: ""
              runbook_url: ""
      - {eval_time: 179m, alertname: CoronerRunFailed, exp_alerts: *nightly}
      - {eval_time: 180m, alertname: CoronerRunFailed}

  - name: a run alert lasts through a restart, clears on a good run, and does not return with the next restart
    interval: 1m
    input_series:
      - series: coroner_last_failed_run_timestamp_seconds{job="coroner", pod="a", cluster="eu", label_team="search", namespace="ml", kind="CronJob", workload="nightly", cause="OutOfMemory"}
        values: _x120 7200x4 stale
      - series: coroner_last_failed_run_timestamp_seconds{job="coroner", pod="b", cluster="eu", label_team="search", namespace="ml", kind="CronJob", workload="nightly", cause="OutOfMemory"}
        values: _x127 7200x7 0 stale
    alert_rule_test:
      - {eval_time: 126m, alertname: CoronerRunFailed, exp_alerts: *nightly}
      - {eval_time: 134m, alertname: CoronerRunFailed, exp_alerts: *nightly}
      - {eval_time: 135m, alertname: CoronerRunFailed}
      - {eval_time: 137m, alertname: CoronerRunFailed}

  - name: a failure older than the window is quiet at install
    interval: 1m
    input_series:
      - series: coroner_last_failed_run_timestamp_seconds{job="coroner", namespace="ml", kind="Job", workload="old", cause="Unknown"}
        values: _x120 60x5
    alert_rule_test:
      - {eval_time: 121m, alertname: CoronerRunFailed}

  - name: failing workloads fire until they recover, with a command that suits their kind
    interval: 1m
    input_series:
      - series: coroner_workload_impact{job="coroner", namespace="shop", kind="Deployment", workload="web", cause="MissingFile"}
        values: 2 2 0
      - series: coroner_workload_impact{job="coroner", namespace="shop", kind="Pod", cause="ImageNotFound"}
        values: 1 1 0
    alert_rule_test:
      - eval_time: 0m
        alertname: CoronerWorkloadFailing
        exp_alerts:
          - exp_labels: {severity: warning, impact: Down, namespace: shop, kind: Deployment, workload: web, cause: MissingFile}
            exp_annotations:
              summary: "web in shop is failing: MissingFile"
              command: kubectl coroner -n shop explain deployment/web
              link: ""
              runbook_url: ""
          - exp_labels: {severity: warning, impact: Degraded, namespace: shop, kind: Pod, cause: ImageNotFound}
            exp_annotations:
              summary: "A Pod in shop is failing: ImageNotFound"
              command: kubectl coroner -n shop list --cause ImageNotFound
              link: ""
              runbook_url: ""
      - {eval_time: 2m, alertname: CoronerWorkloadFailing}

  - name: a bad node is critical, and a restarted one a warning
    interval: 1m
    input_series:
      - series: coroner_node_failing{job="coroner", namespace="coroner", node="node-2", cause="NodeUnresponsive"}
        values: 1 0
      - series: coroner_node_failing{job="coroner", namespace="coroner", node="node-3", cause="NodeRestarted"}
        values: 1 0
    alert_rule_test:
      - eval_time: 0m
        alertname: CoronerNodeFailing
        exp_alerts:
          - exp_labels: {severity: critical, node: node-2, cause: NodeUnresponsive}
            exp_annotations:
              summary: "Node node-2 is failing its Pods: NodeUnresponsive"
              command: kubectl coroner explain node/node-2
              link: ""
      - eval_time: 0m
        alertname: CoronerNodeRestarted
        exp_alerts:
          - exp_labels: {severity: warning, node: node-3, cause: NodeRestarted}
            exp_annotations:
              summary: Node node-3 restarted and took its containers down
              command: kubectl coroner explain node/node-3
              link: ""
      - {eval_time: 1m, alertname: CoronerNodeFailing}
      - {eval_time: 1m, alertname: CoronerNodeRestarted}

  - name: an alert moves to its root at once, and goes by its cause while it has none
    interval: 1m
    input_series:
      - series: coroner_workload_impact{job="coroner", namespace="shop", kind="Deployment", workload="api", cause="DependencyUnreachable", root="shop/api"}
        values: 2 stale
      - series: coroner_workload_impact{job="coroner", namespace="shop", kind="Deployment", workload="api", cause="DependencyUnreachable", root="data/db"}
        values: _ 2
    alert_rule_test:
      - eval_time: 0m
        alertname: CoronerWorkloadFailing
        exp_alerts:
          - exp_labels: {severity: warning, impact: Down, namespace: shop, kind: Deployment, workload: api, cause: DependencyUnreachable, root: shop/api, grouped_by: cause}
            exp_annotations:
              summary: "api in shop is failing: DependencyUnreachable"
              command: kubectl coroner -n shop explain deployment/api
              link: ""
              runbook_url: ""
      - eval_time: 1m
        alertname: CoronerWorkloadFailing
        exp_alerts:
          - exp_labels: {severity: warning, impact: Down, namespace: shop, kind: Deployment, workload: api, cause: DependencyUnreachable, root: data/db}
            exp_annotations:
              summary: "api in shop is failing: DependencyUnreachable, because of data/db"
              command: kubectl coroner -n shop explain deployment/api
              link: ""
              runbook_url: ""

  - name: an alert takes the link and the runbook of its own workload and cause
    interval: 1m
    input_series:
      - {series: 'coroner_workload_impact{job="coroner", namespace="shop", kind="Deployment", workload="web", cause="Licence"}', values: 2x5}
      - {series: 'coroner_alert_info{job="coroner", namespace="shop", kind="Deployment", workload="api", cause="Licence", link="https://c.example/api"}', values: 1x5}
      - {series: 'coroner_alert_info{job="coroner", namespace="shop", kind="Deployment", workload="web", cause="Licence", link="https://c.example/web", runbook="https://wiki.example/l"}', values: 1x5}
      - {series: 'coroner_node_failing{job="coroner", node="n1", cause="NodeFault"}', values: 1x5}
      - {series: 'coroner_alert_info{job="coroner", namespace="coroner", kind="Node", workload="n1", cause="NodeFault", link="https://c.example/n1"}', values: 1x5}
    alert_rule_test:
      - eval_time: 2m
        alertname: CoronerWorkloadFailing
        exp_alerts:
          - exp_labels: {severity: warning, impact: Down, namespace: shop, kind: Deployment, workload: web, cause: Licence}
            exp_annotations:
              summary: "web in shop is failing: Licence"
              command: kubectl coroner -n shop explain deployment/web
              link: https://c.example/web
              runbook_url: https://wiki.example/l
      - eval_time: 2m
        alertname: CoronerNodeFailing
        exp_alerts:
          - exp_labels: {severity: critical, node: n1, cause: NodeFault}
            exp_annotations:
              summary: "Node n1 is failing its Pods: NodeFault"
              command: kubectl coroner explain node/n1
              link: https://c.example/n1

  - name: a root that has victims goes with them, whatever its cause
    interval: 1m
    input_series:
      - series: coroner_workload_impact{job="coroner", namespace="data", kind="StatefulSet", workload="db", cause="InsufficientResources", root="data/db"}
        values: 2 stale
      - series: coroner_workload_impact{job="coroner", namespace="data", kind="StatefulSet", workload="db", cause="InsufficientResources", root="data/db", has_victims="true"}
        values: _ 2
    alert_rule_test:
      - eval_time: 1m
        alertname: CoronerWorkloadFailing
        exp_alerts:
          - exp_labels: {severity: warning, impact: Down, namespace: data, kind: StatefulSet, workload: db, cause: InsufficientResources, root: data/db, has_victims: "true"}
            exp_annotations:
              summary: "db in data is failing: InsufficientResources"
              command: kubectl coroner -n data explain statefulset/db
              link: ""
              runbook_url: ""
