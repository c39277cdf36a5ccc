# The operator's configuration file; docs/reference/configuration.md lists the keys. A change restarts the operator. The
# chart also reads it, to grant only the permissions that it calls for.
config: {}

image:
  # No image is published. docs/tasks/install.md shows how to build and push one.
  repository: coroner
  # The default is the chart's appVersion.
  tag: ""
  # Such as sha256:…, to pin the image.
  digest: ""
  pullPolicy: IfNotPresent
# Secrets for pulling the image, which a cordon's probe Pods get too.
imagePullSecrets: []

# Replaces the name of the release's objects.
fullnameOverride: ""

crds:
  # Installs and upgrades the FailureReport and FailureRule CRDs. With several releases, leave this on in exactly one.
  enabled: true
  # Keeps the CRDs, and so every report and rule, when the release is uninstalled.
  keep: true

rbac:
  # Makes the operator's roles and their bindings.
  create: true
  # Lets the built-in `view` role read reports and rules, and `edit` write rules and ask for and delete reports.
  # This takes two ClusterRoles.
  aggregate: true
  # Lets Coroner get workflow engines' runs, to learn whether a failed step will be retried.
  engines: true
  # Lets Coroner look up what lies behind a failure, such as ConfigMaps' metadata and claims.
  lookups: true

serviceAccount:
  create: true
  # The default is the release's full name.
  name: ""
  # For a cloud identity that may write to the archive.
  annotations: {}

# The standby holds the same evidence as the leader, so a lost node takes no log with it.
replicas: 2
# Applies with more than one replica. Turn it off to drain the only node of a cluster.
podDisruptionBudget:
  enabled: true
# A failure reporter is needed most when the cluster is short of room, so give it a high priority.
priorityClassName: ""

# For each replica. There is no CPU limit, because throttling would delay reading logs that are about to vanish.
resources:
  requests:
    cpu: 20m
    memory: 64Mi
  limits:
    memory: 256Mi

nodeSelector:
  kubernetes.io/os: linux
tolerations: []
affinity: {}
# The default prefers to put replicas on different nodes.
topologySpreadConstraints: []
podAnnotations: {}
podLabels: {}

# These meet the restricted Pod Security profile. On OpenShift the chart leaves out the three default IDs.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile:
    type: RuntimeDefault
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]

# For the archive's credentials or folder, and a webhook's URL: see examples/archive.yaml and notifications.yaml.
env: []
envFrom: []
volumes: []
volumeMounts: []

# Allows only metrics in, and only the ports below out.
networkPolicy:
  enabled: false
  # The peers that may read /metrics. The default is any.
  metricsFrom: []
  # DNS, which OpenShift serves on 5353, and HTTPS. Ports that the archive's and notifications' URLs name are added.
  # Add a proxy's port yourself, and a Service's target port if it differs.
  egress:
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
        - {port: 5353, protocol: UDP}
        - {port: 5353, protocol: TCP}
        - {port: 443, protocol: TCP}
        - {port: 6443, protocol: TCP}
  # Added when the archive is in a cloud: where a Pod gets its cloud identity.
  credentialsEgress:
    - to: # EKS Pod Identity; the instance metadata of AWS, Azure and Google Cloud
        - ipBlock: {cidr: 169.254.170.23/32}
        - ipBlock: {cidr: "fd00:ec2::23/128"}
        - ipBlock: {cidr: 169.254.169.254/32}
      ports:
        - {port: 80, protocol: TCP}
    - to: # GKE Workload Identity without Dataplane V2
        - ipBlock: {cidr: 169.254.169.252/32}
      ports:
        - {port: 988, protocol: TCP}

# Needs the Prometheus operator. kube-prometheus-stack finds this and the rules by the label
# `release: ITS-RELEASE-NAME`.
serviceMonitor:
  enabled: false
  labels: {}
  interval: 15s
  relabelings: []
  metricRelabelings: []
# Needs the Prometheus operator. With config.notifications.alertmanager, the rules on workloads, runs and nodes are left
# out: those alerts are pushed.
prometheusRule:
  enabled: false
  labels: {}
  # How long a failed run alerts, unless a later run succeeds.
  failedRunWindowSeconds: 3600
  # Labels that your Prometheus adds to series, and that alerts should keep.
  keepLabels: [cluster]
  # Labels to add to every alert. Pushed alerts get those that are not templates.
  alertLabels: {}
  # The names of alerts to leave out.
  disabled: []

# A ConfigMap for Grafana's dashboard sidecar.
dashboard:
  enabled: false
  # The default is the release's.
  namespace: ""
  labels:
    grafana_dashboard: "1"
  annotations: {}

# The web page, as a Deployment with no rights of its own. Visitors need a bearer token: see docs/tasks/ui.md.
ui:
  enabled: false
  replicas: 1
  resources:
    requests:
      cpu: 10m
      memory: 48Mi
    limits:
      memory: 192Mi
  ingress:
    enabled: false
    className: ""
    host: ""
    # The default is the ingress controller's own certificate.
    tlsSecretName: ""
    annotations: {}
  # A container that signs people in, with a port named `proxy`, and volumes for it: see examples/ui-oauth2-proxy.yaml.
  proxy: {}
  volumes: []
  # The groups that may get Coroner's Lease, by which the page tells them whether it is running.
  leaseReaders: ["system:authenticated"]
