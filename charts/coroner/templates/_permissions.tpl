{{/* Every permission that the operator can be given, by purpose. rbac.yaml decides where each applies. */}}
{{- define "coroner.permissions" -}}
{{- $lease := (include "coroner.config" . | fromYaml).leaderElection.leaseName -}}
# Finding failures and reading their logs. A Namespace's annotation can withhold log text.
observe:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [pods/log, namespaces], verbs: [get]}
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [replicasets, deployments, statefulsets, daemonsets], verbs: [list, watch]}
  - {apiGroups: [batch], resources: [cronjobs], verbs: [list, watch]}
# A Namespace's annotations can silence all that is in it.
observeNamespaces:
  - {apiGroups: [""], resources: [namespaces], verbs: [list, watch]}
# What lies behind an address that could not be reached. The watch is for edits, and lists nothing.
dependencies:
  - {apiGroups: [""], resources: [services], verbs: [list, watch]}
  - {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list]}
  - {apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [list]}
# Whether a workflow engine will retry a step that failed.
engines:
  - {apiGroups: [argoproj.io], resources: [workflows], verbs: [get]}
  - {apiGroups: [tekton.dev], resources: [taskruns], verbs: [get]}
  - {apiGroups: [sparkoperator.k8s.io], resources: [sparkapplications], verbs: [get]}
  - {apiGroups: [jobset.x-k8s.io], resources: [jobsets], verbs: [get]}
  - {apiGroups: [kubeflow.org], resources: [jaxjobs, mpijobs, paddlejobs, pytorchjobs, tfjobs, xgboostjobs], verbs: [get]}
# Looked up when a failure needs them. Of a ConfigMap only the metadata is asked for, which RBAC cannot express.
lookups:
  - {apiGroups: [apps], resources: [controllerrevisions], verbs: [list]}
  - {apiGroups: [""], resources: [configmaps], verbs: [get]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [list]}
lookupsInCluster:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [list]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [list]}
secretMetadata:
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
events:
  - {apiGroups: [""], resources: [events], verbs: [list, watch]}
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch]}
reports:
  - {apiGroups: [coroner.dev], resources: [failurereports], verbs: [get, list, watch, create, update, patch, delete]}
  - {apiGroups: [coroner.dev], resources: [failurereports/status], verbs: [update, patch]}
rules:
  - {apiGroups: [coroner.dev], resources: [failurerules], verbs: [list, watch]}
  - {apiGroups: [coroner.dev], resources: [failurerules/status], verbs: [patch]}
# RBAC cannot limit `create` by name.
lead:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [{{ quote $lease }}], verbs: [get, update]}
# What each receiver of notifications has been told.
notify:
  - {apiGroups: [""], resources: [configmaps], verbs: [create]}
  - {apiGroups: [""], resources: [configmaps], resourceNames: [{{ printf "%s-notified" $lease | quote }}], verbs: [get, patch]}
observeNodes:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
listPods:
  - {apiGroups: [""], resources: [pods], verbs: [list]}
# Remediation's budgets, and the manifests of Jobs that are being recreated.
journal:
  - {apiGroups: [""], resources: [secrets], verbs: [create]}
  - {apiGroups: [""], resources: [secrets], resourceNames: [{{ printf "%s-journal" $lease | quote }}], verbs: [get, update]}
cordon:
  - {apiGroups: [""], resources: [nodes], verbs: [patch]}
probe:
  - {apiGroups: [""], resources: [pods], verbs: [get, list, create, delete]}
evict:
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}
deleteJobs:
  - {apiGroups: [batch], resources: [jobs], verbs: [get, list, delete]}
# A copy gets its ttlSecondsAfterFinished by a patch, once the journal knows of it.
createJobs:
  - {apiGroups: [batch], resources: [jobs], verbs: [create, patch]}
{{- end }}

{{/*
What the configuration calls for, as a list of {in: NAMESPACE, grant: [PURPOSE…]}. The namespace "*" is the cluster.
*/}}
{{- define "coroner.grants" -}}
{{- $config := .Values.config | default dict -}}
{{- $home := quote .Release.Namespace -}}
{{- $namespaces := ($config.watch).namespaces -}}
{{- $nodes := ($config.watch).nodes -}}
{{- $nodes = kindIs "bool" $nodes | ternary $nodes (empty $namespaces) -}}
{{- $lookups := ne (toString .Values.rbac.lookups) "false" -}}
{{- $cordon := ($config.remediation).cordon -}}
{{- $reset := ($config.remediation).jobReset -}}
- {in: {{ $home }}, grant: [events, reports, lead]}
{{- range $namespaces | default (list "*") }}
- {in: {{ quote . }}, grant: [observe, events, reports, rules {{- if ne (toString $.Values.rbac.engines) "false" }}, engines{{ end }}]}
{{- if $lookups }}
- {in: {{ quote . }}, grant: [lookups, dependencies]}
{{- end }}
{{- if ($config.watch).secretMetadata }}
- {in: {{ quote . }}, grant: [secretMetadata]}
{{- end }}
{{- end }}
{{- if include "coroner.notifies" . }}
- {in: {{ $home }}, grant: [notify]}
{{- end }}
{{- if not $namespaces }}
- {in: "*", grant: [observeNamespaces {{- if $lookups }}, lookupsInCluster{{ end }}]}
{{- end }}
{{- if $nodes }}
- {in: "*", grant: [observeNodes]}
- {in: default, grant: [events]} # where Events on Nodes are kept
{{- if include "coroner.acts" $cordon }}
- {in: "*", grant: [cordon {{- if $cordon.drain }}, listPods, evict{{ end }}]}
- {in: {{ $home }}, grant: [journal, probe]}
{{- end }}
{{- end }}
{{- range ($reset).rules }}
{{- range .waitForReadyPodsIn }}
{{- if $namespaces }}
- {in: {{ quote . }}, grant: [listPods]}
{{- end }}
{{- end }}
{{- if include "coroner.acts" $reset }}
- {in: {{ quote .namespace }}, grant: [deleteJobs {{- if eq (toString .strategy) "Recreate" }}, createJobs{{ end }}]}
- {in: {{ $home }}, grant: [journal]}
{{- end }}
{{- end }}
{{- end }}
