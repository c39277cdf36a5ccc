{{- if (.Values.ui).enabled }}
{{- /* --reuse-values leaves out the defaults that the installed chart lacks. A merge would undo 0 and []. */}}
{{- $resources := dict "requests" (dict "cpu" "10m" "memory" "48Mi") "limits" (dict "memory" "192Mi") }}
{{- $ui := dict "replicas" 1 "resources" $resources "ingress" (dict) "leaseReaders" (list "system:authenticated") }}
{{- range $key, $value := .Values.ui }}{{ $_ := set $ui $key $value }}{{ end }}
{{- $name := printf "%s-ui" (include "coroner.fullname" .) }}
{{- $lease := (include "coroner.config" . | fromYaml).leaderElection.leaseName }}
{{- /* A name of its own keeps these Pods out of the operator's selectors. */}}
{{- $selector := dict "app.kubernetes.io/name" "coroner-ui" "app.kubernetes.io/instance" .Release.Name }}
{{- $labels := merge (deepCopy $selector) (include "coroner.labels" . | fromYaml) }}
{{- $metadata := dict "name" $name "namespace" .Release.Namespace "labels" $labels }}
{{- $port := empty $ui.proxy | ternary "http" "proxy" }}
{{- if .Values.serviceAccount.create }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- toYaml $metadata | nindent 2 }}
automountServiceAccountToken: false
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  replicas: {{ $ui.replicas }}
  revisionHistoryLimit: 3
  selector:
    matchLabels:
      {{- toYaml $selector | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (deepCopy $labels) .Values.podLabels | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ .Values.serviceAccount.create | ternary $name "default" }}
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        {{- include "coroner.podSecurityContext" . | nindent 8 }}
      {{- range $key := list "imagePullSecrets" "nodeSelector" "tolerations" }}
      {{- if get $.Values $key }}
      {{- pick $.Values $key | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
      containers:
        - name: ui
          image: {{ include "coroner.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - ui
            - --visitor-tokens
            - --listen=0.0.0.0:8080
            - --lease={{ .Release.Namespace }}/{{ $lease }}
            - --request-timeout=15s
          terminationMessagePolicy: FallbackToLogsOnError
          ports:
            - name: http
              containerPort: 8080
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            {{- toYaml $ui.resources | nindent 12 }}
          securityContext:
            {{- toYaml .Values.securityContext | nindent 12 }}
          volumeMounts:
            - name: cluster
              mountPath: /var/run/secrets/kubernetes.io/serviceaccount
              readOnly: true
        {{- with $ui.proxy }}
        - {{- mergeOverwrite (dict "name" "proxy" "securityContext" (deepCopy $.Values.securityContext)) . | toYaml | nindent 10 }}
        {{- end }}
      volumes:
        # What a service account's volume holds, but for the token.
        - name: cluster
          projected:
            sources:
              - configMap: {name: kube-root-ca.crt}
              - downwardAPI:
                  items: [{path: namespace, fieldRef: {fieldPath: metadata.namespace}}]
        {{- with $ui.volumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  selector:
    {{- toYaml $selector | nindent 4 }}
  ports:
    - name: http
      port: 80
      targetPort: {{ $port }}
{{- if $ui.ingress.enabled }}
{{- $host := required "ui.ingress.host is needed when ui.ingress.enabled is true" $ui.ingress.host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- toYaml $metadata | nindent 2 }}
  {{- with $ui.ingress.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with $ui.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  tls:
    - hosts: [{{ quote $host }}]
      {{- with $ui.ingress.tlsSecretName }}
      secretName: {{ quote . }}
      {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ $name }}, port: {name: http}}
{{- end }}
{{- if .Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- toYaml $selector | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports:
        - {port: {{ $port }}, protocol: TCP}
  egress:
    {{- toYaml .Values.networkPolicy.egress | nindent 4 }}
{{- end }}
{{- if and .Values.rbac.create $ui.leaseReaders }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- toYaml $metadata | nindent 2 }}
rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [{{ quote $lease }}], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  {{- range $ui.leaseReaders }}
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: {{ quote . }}}
  {{- end }}
{{- end }}
{{- end }}
