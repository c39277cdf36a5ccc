# Why the API server refuses a controller's Pods.
- name: quota-exceeded
  cause: QuotaExceeded
  source: Admission
  priority: 70
  match:
    - 'exceeded quota: (?P<name>[\w.-]+), requested: (?P<requested>\S+), used: (?P<used>\S+), limited: (?P<limited>\S+)'
    - 'exceeded quota|insufficient quota'
  summary: 'No Pod can be created within the namespace''s ResourceQuota[ {name}: it needs {requested}, with {used} used of {limited}].'
  suggestions:
    - Lower the Pod's requests, remove what is not needed from the namespace, or have the quota raised.
  examples:
    - 'pods "a" is forbidden: exceeded quota: team, requested: limits.cpu=2, used: limits.cpu=7, limited: limits.cpu=8'

- name: claim-over-quota
  cause: QuotaExceeded
  source: Admission
  priority: 75
  match:
    - 'persistentvolumeclaims \W(?P<volume>[\w.-]+)\W is forbidden: exceeded quota: (?P<name>[\w.-]+), requested: (?P<requested>\S+), used: (?P<used>\S+), limited: (?P<limited>\S+)'
  summary: 'PersistentVolumeClaim {volume} cannot be made within the namespace''s ResourceQuota {name}: it needs {requested}, with {used} used of {limited}.'
  suggestions:
    - Ask for less storage, delete unused claims, or raise the quota.
  examples:
    - 'persistentvolumeclaims "data-db-0" is forbidden: exceeded quota: disks, requested: requests.storage=1Gi, used: requests.storage=0, limited: requests.storage=1Mi'

- name: quota-needs-requests
  cause: QuotaExceeded
  source: Admission
  priority: 70
  confidence: Medium
  match: ['failed quota: (?P<name>[\w.-]+): must specify (?P<what>.+)']
  summary: 'No Pod can be created, because ResourceQuota {name} demands {what}.'
  suggestions:
    - Set those on every container, init containers included, or add a LimitRange with defaults.
  examples:
    - 'pods "a" is forbidden: failed quota: team: must specify limits.memory for: app'

- name: pod-security
  cause: AdmissionDenied
  source: Admission
  priority: 60
  match: ['violates PodSecurity \W(?P<level>[\w:.]+)\W: (?P<problem>.+)']
  summary: 'Pod Security level {level} refuses the Pod: {problem}.'
  suggestions:
    - Change the securityContext as the message says, or have the namespace's pod-security.kubernetes.io/enforce label relaxed.
  examples:
    - 'pods "a" is forbidden: violates PodSecurity "restricted:latest": allowPrivilegeEscalation != false'

# OpenShift lists every constraint, and quotes the names of those that the Pod may not use anyway.
- name: security-context-constraint
  cause: AdmissionDenied
  source: Admission
  priority: 60
  match:
    - 'any security context constraint: .*?provider (?P<name>[\w.-]+): \.?(?P<problem>.+?)(?:, provider "|\]?$)'
    - 'any security context constraint: .*?(?P<problem>\b(?:spec|pod|metadata)\.\S+: .+?)(?:, provider "|\]?$)'
    - 'any security context constraint'
  summary: 'OpenShift''s security context constraint[ {name}] refuses the Pod[: {problem}].'
  suggestions:
    - Leave out runAsUser and fsGroup, which OpenShift assigns, and whatever else the message names. If the Pod needs them, have its service account granted a constraint that allows them, such as nonroot-v2.
  examples:
    - 'pods "a-" is forbidden: unable to validate against any security context constraint: [provider "anyuid": Forbidden: not usable by user or serviceaccount, provider restricted-v2: .spec.securityContext.hostNetwork: Invalid value: true: Host network is not allowed to be used]'
    - 'pods "a-" is forbidden: unable to validate against any security context constraint: [spec.volumes[0]: Invalid value: "hostPath": hostPath volumes are not allowed to be used]'

- name: policy-denied
  cause: AdmissionDenied
  source: Admission
  priority: 60
  match: ['(?:admission webhook|ValidatingAdmissionPolicy) \W(?P<name>[\w./-]+)\W.{0,120}?denied (?:the )?request:?\s*(?P<problem>.*)']
  summary: 'Admission policy {name} refuses the Pod[: {problem}].'
  suggestions:
    - Change the Pod to meet the policy, or ask its owner for an exception.
  examples:
    - 'admission webhook "validate.kyverno.svc" denied the request: label team is required'

- name: webhook-down
  cause: AdmissionDenied
  source: Admission
  priority: 60
  match: ['failed calling (?:admission )?webhook \W(?P<name>[\w./-]+)']
  summary: 'No Pod can be created, because admission webhook {name} cannot be called.'
  suggestions:
    - Restore the webhook's Service and certificate, or delete its configuration if it has been uninstalled.
  examples:
    - 'Internal error occurred: failed calling webhook "inject.example.com": connection refused'

- name: service-account-missing
  cause: AdmissionDenied
  source: Admission
  priority: 60
  match: ['serviceaccount \W(?P<name>[\w.-]+)\W not found']
  summary: 'No Pod can be created, because ServiceAccount {name} does not exist.'
  suggestions:
    - Create it in this namespace, or correct serviceAccountName.
  examples:
    - 'pods "a-" is forbidden: error looking up service account shop/runner: serviceaccount "runner" not found'

- name: pod-refused
  cause: AdmissionDenied
  source: Admission
  priority: 30
  match: ['is (?:forbidden|invalid): (?P<problem>.+)']
  summary: 'The API server refuses the Pod: {problem}.'
  suggestions:
    - Change the Pod template to meet that; a LimitRange or a security policy may be what demands it.
  examples:
    - 'pods "a" is forbidden: maximum cpu usage per Container is 1, but limit is 2'
