# promtool test rules: the alerts on remediation.
rule_files: [../../charts/coroner/files/alerts.yaml]
evaluation_interval: 1m
tests:
  - name: a proposal fires until it is approved
    interval: 1m
    input_series:
      - series: coroner_remediations{job="coroner", namespace="coroner", kind="Node", workload="node-2", cause="NodeUnresponsive", action="Cordon", state="AwaitingApproval"}
        values: 1 0
    alert_rule_test:
      - eval_time: 0m
        alertname: CoronerRemediationAwaitingApproval
        exp_alerts:
          - exp_labels: {severity: warning, namespace: coroner, kind: Node, workload: node-2, cause: NodeUnresponsive, action: Cordon}
            exp_annotations:
              summary: "Cordon of node-2 waits for approval: NodeUnresponsive"
              command: kubectl coroner -n coroner explain node/node-2
      - {eval_time: 1m, alertname: CoronerRemediationAwaitingApproval}

  - name: a block fires only when it lasts
    interval: 1m
    input_series:
      - series: coroner_remediations{job="coroner", namespace="coroner", kind="Node", workload="node-2", cause="NodeFault", action="Cordon", state="Blocked"}
        values: 1x10 0
    alert_rule_test:
      - {eval_time: 9m, alertname: CoronerRemediationBlocked}
      - eval_time: 10m
        alertname: CoronerRemediationBlocked
        exp_alerts:
          - exp_labels: {severity: warning, namespace: coroner, kind: Node, workload: node-2, cause: NodeFault, action: Cordon}
            exp_annotations:
              summary: "Cordon of node-2 is blocked by a guard: NodeFault"
              command: kubectl coroner -n coroner explain node/node-2
      - {eval_time: 11m, alertname: CoronerRemediationBlocked}

  - name: a reset fires when its attempts run out
    interval: 1m
    input_series:
      - series: coroner_remediations{job="coroner", namespace="auth", kind="Job", workload="post-deploy", cause="DependencyUnreachable", action="JobReset", state="Exhausted"}
        values: 0 1
    alert_rule_test:
      - {eval_time: 0m, alertname: CoronerRemediationExhausted}
      - eval_time: 1m
        alertname: CoronerRemediationExhausted
        exp_alerts:
          - exp_labels: {severity: warning, namespace: auth, kind: Job, workload: post-deploy, cause: DependencyUnreachable, action: JobReset}
            exp_annotations:
              summary: "JobReset of post-deploy has no attempts left: DependencyUnreachable"
              command: kubectl coroner -n auth explain job/post-deploy

  - name: a reset that ends Failed fires until the Job is back
    interval: 1m
    input_series:
      - series: coroner_remediations{job="coroner", namespace="auth", kind="Job", workload="post-deploy", cause="DependencyUnreachable", action="JobReset", state="Failed"}
        values: 0 1 0
    alert_rule_test:
      - {eval_time: 0m, alertname: CoronerRemediationFailed}
      - eval_time: 1m
        alertname: CoronerRemediationFailed
        exp_alerts:
          - exp_labels: {severity: warning, namespace: auth, kind: Job, workload: post-deploy, cause: DependencyUnreachable, action: JobReset}
            exp_annotations:
              summary: "JobReset of post-deploy did not help: DependencyUnreachable"
              command: kubectl coroner -n auth explain job/post-deploy
      - {eval_time: 2m, alertname: CoronerRemediationFailed}
