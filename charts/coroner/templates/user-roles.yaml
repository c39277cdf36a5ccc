{{- if and .Values.rbac.create .Values.rbac.aggregate }}
{{- /* `view` already includes pods/log, so this adds time to read a log and no new readers. */}}
{{- range $role, $verbs := dict "view" "get, list, watch" "edit" "create, patch, delete, deletecollection" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "coroner.sharedName" $ }}-{{ $role }}
  labels:
    {{- include "coroner.labels" $ | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-{{ $role }}: "true"
rules:
  - apiGroups: [coroner.dev]
    resources: [failurereports]
    verbs: [{{ $verbs }}]
  - apiGroups: [coroner.dev]
    resources: [failurerules]
    verbs: [{{ $verbs }}{{ if eq $role "edit" }}, update{{ end }}]
{{- end }}
{{- end }}
