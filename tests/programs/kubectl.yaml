# Written by hack/record.
program: "kubectl"
version: "1.34.3"
language: "Go"
batch: 3
recordings:
  - name: "no-crd"
    broken: "A custom resource's definition is not installed."
    command: ["kubectl", "apply", "-f", "/app/manifest.yaml"]
    exitCode: 1
    cause: "MissingCrd"
    decisive: ["no matches for kind \"ServiceMonitor\""]
    log: |2+
      configmap/errors created
      error: resource mapping not found for name: "shop" namespace: "" from "/app/manifest.yaml": no matches for kind "ServiceMonitor" in version "monitoring.coreos.com/v1"
      ensure CRDs are installed first
  - name: "removed-version"
    broken: "A manifest uses an API version that was removed."
    command: ["kubectl", "apply", "-f", "/app/manifest.yaml"]
    exitCode: 1
    cause: "RemovedApi"
    decisive: ["no matches for kind \"CronJob\" in version \"batch/v1beta1\""]
    log: |2+
      configmap/errors created
      error: resource mapping not found for name: "shop" namespace: "" from "/app/manifest.yaml": no matches for kind "CronJob" in version "batch/v1beta1"
      ensure CRDs are installed first
  - name: "no-role"
    broken: "Its service account has no role."
    command: ["kubectl", "rollout", "restart", "deployment/storefront"]
    exitCode: 1
    cause: "RbacDenied"
    decisive: ["cannot get resource \"deployments\""]
    log: |2+
      Error from server (Forbidden): deployments.apps "storefront" is forbidden: User "system:serviceaccount:shop:deployer" cannot get resource "deployments" in API group "apps" in the namespace "default"
  - name: "server-down"
    broken: "The API server is not running."
    command: ["kubectl", "delete", "pods", "--field-selector", "status.phase=Failed"]
    exitCode: 1
    cause: "ApiServerUnreachable"
    decisive: ["connection refused", "was refused"]
    log: |2+
      E1230 04:33:32.156832      36 memcache.go:265] "Unhandled Error" err="couldn't get current server API group list: Get \"https://api.shop.invalid:6443/api?timeout=32s\": dial tcp 127.0.0.1:6443: connect: connection refused"
      E1230 04:33:32.157272      36 memcache.go:265] "Unhandled Error" err="couldn't get current server API group list: Get \"https://api.shop.invalid:6443/api?timeout=32s\": dial tcp 127.0.0.1:6443: connect: connection refused"
      E1230 04:33:32.162127      36 memcache.go:265] "Unhandled Error" err="couldn't get current server API group list: Get \"https://api.shop.invalid:6443/api?timeout=32s\": dial tcp 127.0.0.1:6443: connect: connection refused"
      E1230 04:33:32.162472      36 memcache.go:265] "Unhandled Error" err="couldn't get current server API group list: Get \"https://api.shop.invalid:6443/api?timeout=32s\": dial tcp 127.0.0.1:6443: connect: connection refused"
      E1230 04:33:32.168864      36 memcache.go:265] "Unhandled Error" err="couldn't get current server API group list: Get \"https://api.shop.invalid:6443/api?timeout=32s\": dial tcp 127.0.0.1:6443: connect: connection refused"
      The connection to the server api.shop.invalid:6443 was refused - did you specify the right host or port?
  - name: "other-ca"
    broken: "Its kubeconfig holds another cluster's CA."
    command: ["kubectl", "get", "nodes"]
    exitCode: 1
    cause: "TlsFailure"
    decisive: ["certificate signed by unknown authority"]
    log: |2+
      E1230 04:33:45.507059      44 memcache.go:265] "Unhandled Error" err="couldn't get current server API group list: Get \"https://api.shop.invalid:6443/api?timeout=32s\": tls: failed to verify certificate: x509: certificate signed by unknown authority (possibly because of \"x509: ECDSA verification failure\" while trying to verify candidate authority certificate \"Shop CA\")"
      E1230 04:33:45.564865      44 memcache.go:265] "Unhandled Error" err="couldn't get current server API group list: Get \"https://api.shop.invalid:6443/api?timeout=32s\": tls: failed to verify certificate: x509: certificate signed by unknown authority (possibly because of \"x509: ECDSA verification failure\" while trying to verify candidate authority certificate \"Shop CA\")"
      E1230 04:33:45.626453      44 memcache.go:265] "Unhandled Error" err="couldn't get current server API group list: Get \"https://api.shop.invalid:6443/api?timeout=32s\": tls: failed to verify certificate: x509: certificate signed by unknown authority (possibly because of \"x509: ECDSA verification failure\" while trying to verify candidate authority certificate \"Shop CA\")"
      E1230 04:33:45.636271      44 memcache.go:265] "Unhandled Error" err="couldn't get current server API group list: Get \"https://api.shop.invalid:6443/api?timeout=32s\": tls: failed to verify certificate: x509: certificate signed by unknown authority (possibly because of \"x509: ECDSA verification failure\" while trying to verify candidate authority certificate \"Shop CA\")"
      E1230 04:33:45.675395      44 memcache.go:265] "Unhandled Error" err="couldn't get current server API group list: Get \"https://api.shop.invalid:6443/api?timeout=32s\": tls: failed to verify certificate: x509: certificate signed by unknown authority (possibly because of \"x509: ECDSA verification failure\" while trying to verify candidate authority certificate \"Shop CA\")"
      Unable to connect to the server: tls: failed to verify certificate: x509: certificate signed by unknown authority (possibly because of "x509: ECDSA verification failure" while trying to verify candidate authority certificate "Shop CA")
  - name: "removed-flag"
    broken: "It is given a flag that was removed."
    command: ["kubectl", "version", "--short"]
    exitCode: 1
    cause: "InvalidArguments"
    decisive: ["unknown flag: --short"]
    log: |2+
      error: unknown flag: --short
      See 'kubectl version --help' for usage.
