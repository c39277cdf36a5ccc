{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "coroner.metadata" (list .) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "coroner.selectorLabels" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports:
        - {port: 8080, protocol: TCP}
      {{- with .Values.networkPolicy.metricsFrom }}
      from:
        {{- toYaml . | nindent 8 }}
      {{- end }}
  egress:
    {{- $config := .Values.config | default dict }}
    {{- $egress := .Values.networkPolicy.egress | default list }}
    {{- if regexMatch "^[a-z0-9]+://[^/]" (($config.archive).url | default "" | trimPrefix "file://") }}
    {{- $egress = concat $egress (.Values.networkPolicy.credentialsEgress | default list) }}
    {{- end }}
    {{- $ports := list }}
    {{- range regexFindAll `"https?://[^/"?#]+` (pick $config "archive" "notifications" | toJson) -1 }}
    {{- $port := regexFind ":[0-9]+$" . | trimPrefix ":" | default (hasPrefix `"https` . | ternary "443" "80") }}
    {{- if ne $port "443" }}
    {{- $ports = append $ports (dict "port" (atoi $port) "protocol" "TCP") }}
    {{- end }}
    {{- end }}
    {{- with uniq $ports }}
    {{- $egress = append $egress (dict "ports" .) }}
    {{- end }}
    {{- toYaml $egress | nindent 4 }}
{{- end }}
