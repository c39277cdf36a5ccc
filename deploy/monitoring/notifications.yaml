# An example for Alertmanager: the alerts that Coroner pushes, in Slack and by e-mail, with the answer in them.
# Put coroner.tmpl beside your configuration, and merge these in. alertmanager.yaml shows how to page and to inhibit.
templates: [coroner.tmpl]

route:
  receiver: team
  routes:
    # The alerts of one incident are pushed together, so they need little time to gather.
    - matchers: [alertname =~ "Coroner.*", root != "", grouped_by = ""]
      group_by: [cluster, root]
      group_wait: 5s
      group_interval: 30s
    - matchers: [alertname =~ "Coroner.*"]
      group_by: [cluster, cause]
      group_wait: 5s
      group_interval: 30s

receivers:
  - name: team
    slack_configs:
      - api_url: https://hooks.slack.com/services/YOUR/OWN/URL
        send_resolved: true
        title: '{{ template "coroner.title" . }}'
        fallback: '{{ template "coroner.title" . }}'
        text: '{{ template "coroner.slack.text" . }}'
    email_configs:
      - to: team@example.com
        from: alertmanager@example.com
        smarthost: smtp.example.com:587
        send_resolved: true
        headers:
          Subject: '{{ template "coroner.title" . }}'
        html: '{{ template "coroner.email.html" . }}'
