{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "coroner.metadata" (list . .Values.serviceMonitor.labels) | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "coroner.selectorLabels" . | nindent 6 }}
  endpoints:
    - port: metrics
      # Otherwise the operator's namespace would replace the failed workload's.
      honorLabels: true
      {{- pick .Values.serviceMonitor "interval" "relabelings" | toYaml | nindent 6 }}
      metricRelabelings:
        # A Prometheus with overrideHonorLabels replaces it all the same, and keeps the workload's under this name.
        - {action: replace, sourceLabels: [exported_namespace], regex: (.+), targetLabel: namespace}
        - {action: labeldrop, regex: exported_namespace}
        {{- with .Values.serviceMonitor.metricRelabelings }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
{{- end }}
