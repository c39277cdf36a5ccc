{{- define "coroner.fullname" -}}
{{- $name := ternary .Release.Name (printf "%s-coroner" .Release.Name) (contains "coroner" .Release.Name) -}}
{{- .Values.fullnameOverride | default $name | trunc 50 | trimSuffix "-" -}}
{{- end }}

{{/* For objects outside the release's namespace, where a release of the same name may have its own. */}}
{{- define "coroner.sharedName" -}}
{{- list (include "coroner.fullname" .) .Release.Namespace | uniq | join "-" -}}
{{- end }}

{{- define "coroner.selectorLabels" -}}
app.kubernetes.io/name: coroner
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "coroner.labels" -}}
{{ include "coroner.selectorLabels" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* Takes the root context, and optionally further labels: (list $ .labels). */}}
{{- define "coroner.metadata" -}}
{{- $root := first . -}}
name: {{ include "coroner.fullname" $root }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- merge (include "coroner.labels" $root | fromYaml) (rest . | first | default dict) | toYaml | nindent 2 }}
{{- end }}

{{- define "coroner.serviceAccountName" -}}
{{- if .Values.serviceAccount.create -}}
{{- .Values.serviceAccount.name | default (include "coroner.fullname" .) -}}
{{- else -}}
{{- required "serviceAccount.name is needed when serviceAccount.create is false" .Values.serviceAccount.name -}}
{{- end -}}
{{- end }}

{{- define "coroner.image" -}}
{{- with .Values.image -}}
{{ .repository }}:{{ kindIs "float64" .tag | ternary (int64 .tag) .tag | default $.Chart.AppVersion }}
{{- with .digest }}@{{ . }}{{ end -}}
{{- end -}}
{{- end }}

{{/* OpenShift gives each namespace IDs of its own, and refuses the default ones. */}}
{{- define "coroner.podSecurityContext" -}}
{{- $context := deepCopy (.Values.podSecurityContext | default dict) -}}
{{- if .Capabilities.APIVersions.Has "security.openshift.io/v1" -}}
{{- range list "runAsUser" "runAsGroup" "fsGroup" -}}
{{- if eq (int64 (get $context .)) 65532 }}{{ $_ := unset $context . }}{{ end -}}
{{- end -}}
{{- end -}}
{{- toYaml $context -}}
{{- end }}

{{/* Not empty when the given section of config.remediation is allowed to act. */}}
{{- define "coroner.acts" -}}
{{- if has (.).mode (list "Approve" "Automatic") }}true{{ end -}}
{{- end }}

{{/* Not empty when the operator pushes alerts to Alertmanager. */}}
{{- define "coroner.pushes" -}}
{{- with ((.Values.config).notifications).alertmanager }}{{ if or .urls .urlsFrom }}true{{ end }}{{ end -}}
{{- end }}

{{/* Not empty when the operator has any receiver. */}}
{{- define "coroner.notifies" -}}
{{- if or (include "coroner.pushes" .) ((.Values.config).notifications).webhooks }}true{{ end -}}
{{- end }}

{{/* The configuration file: the user's, over what only the chart knows. */}}
{{- define "coroner.config" -}}
{{- $config := deepCopy (.Values.config | default dict) -}}
{{- $known := dict "leaderElection" (dict "leaseName" (include "coroner.fullname" .)) -}}
{{- if include "coroner.acts" ($config.remediation).cordon -}}
{{- $secrets := list -}}
{{- range .Values.imagePullSecrets }}{{ $secrets = append $secrets .name }}{{ end -}}
{{- $user := int64 (include "coroner.podSecurityContext" . | fromYaml).runAsUser -}}
{{- $probe := dict "image" (include "coroner.image" .) "imagePullSecrets" $secrets "runAsUser" $user -}}
{{- range $key, $value := $config.remediation.cordon.probe }}{{ $_ := set $probe $key $value }}{{ end -}}
{{- $_ := set $config.remediation.cordon "probe" $probe -}}
{{- end -}}
{{- /* Pushed alerts take over the settings of the rules that they replace. */ -}}
{{- with .Values.prometheusRule -}}
{{- $taken := dict "failedRunWindow" (printf "%ds" (int64 .failedRunWindowSeconds)) -}}
{{- if include "coroner.pushes" $ -}}
{{- /* Only Prometheus can expand a label that is a template. */ -}}
{{- $labels := dict -}}
{{- range $name, $value := .alertLabels -}}
{{- if not (contains "{{" (toString $value)) }}{{ $_ := set $labels $name (toString $value) }}{{ end -}}
{{- end -}}
{{- $_ := set $taken "alertmanager" (dict "labels" $labels "disabled" (.disabled | default list)) -}}
{{- end -}}
{{- if or .enabled (include "coroner.pushes" $) }}{{ $_ := set $known "notifications" $taken }}{{ end -}}
{{- end -}}
{{- /* Notifications link to the web page. A wildcard is no address. */ -}}
{{- $ingress := (.Values.ui).ingress | default dict -}}
{{- if and (.Values.ui).enabled $ingress.enabled $ingress.host (not (contains "*" (toString $ingress.host))) -}}
{{- $_ := set $known "ui" (dict "url" (printf "https://%s" $ingress.host)) -}}
{{- end -}}
{{- merge $config $known | toYaml -}}
{{- end }}
