{{- with .Values.prometheusRule }}
{{- if .enabled }}
{{- $settings := . }}
{{- $keep := .keepLabels | default list }}
{{- $teams := list }}
{{- range (($.Values.config).metrics).teamLabels }}
{{- $teams = append $teams (printf "label_%s" (regexReplaceAll "[^a-zA-Z0-9_]" . "_")) }}
{{- end }}
{{- /* The rules are a plain file, so that promtool and users without the Prometheus operator can read it as it is. */}}
{{- $rules := $.Files.Get "files/alerts.yaml"
  | replace "job=\"coroner\"" (printf "job=%q" (include "coroner.fullname" $))
  | replace "$labels.namespace \"coroner\"" (printf "$labels.namespace %q" $.Release.Namespace)
  | replace "< 3600" (printf "< %d" (int64 .failedRunWindowSeconds))
  | replace " label_team," (append $teams "" | join ", " | printf " %s" | trimSuffix " ")
  | replace "(cluster, " (append $keep "" | join ", " | printf "(%s")
  | fromYaml -}}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "coroner.metadata" (list $ .labels) | nindent 2 }}
spec:
  groups:
    {{- range $group := $rules.groups }}
    {{- if and (eq .name "coroner.failures") (include "coroner.pushes" $) }}{{ continue }}{{ end }}
    {{- $kept := list }}
    {{- range $group.rules }}
    {{- if not (has .alert $settings.disabled) }}
    {{- $kept = append $kept (set . "labels" (merge (deepCopy $settings.alertLabels) .labels)) }}
    {{- end }}
    {{- end }}
    {{- set $group "rules" $kept | list | toYaml | nindent 4 }}
    {{- end }}
{{- end }}
{{- end }}
