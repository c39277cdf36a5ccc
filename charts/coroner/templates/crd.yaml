{{- /* A template, because Helm never upgrades what is in a chart's crds folder. */}}
{{- if .Values.crds.enabled }}
{{- range list "files/crd.yaml" "files/rule-crd.yaml" }}
{{- $crd := $.Files.Get . | fromYaml }}
{{- if $.Values.crds.keep }}
{{- $_ := set $crd.metadata.annotations "helm.sh/resource-policy" "keep" }}
{{- else }}
{{- $_ := unset $crd.metadata "annotations" }}
{{- end }}
---
{{ toYaml $crd }}
{{- end }}
{{- end }}
