# Written by hack/record.
program: "helm"
version: "3.19.0"
language: "Go"
batch: 4
recordings:
  - name: "no-crd"
    broken: "A custom resource's definition is not installed."
    command: ["helm", "upgrade", "--install", "shop", "/app/chart"]
    exitCode: 1
    cause: "MissingCrd"
    decisive: ["no matches for kind \"Certificate\""]
    log: |2+
      Release "shop" does not exist. Installing it now.
      Error: unable to build kubernetes objects from release manifest: resource mapping not found for name: "shop" namespace: "" from "": no matches for kind "Certificate" in version "cert-manager.io/v1"
      ensure CRDs are installed first
  - name: "removed-version"
    broken: "The chart uses an API version that was removed."
    command: ["helm", "upgrade", "--install", "shop", "/app/chart"]
    exitCode: 1
    cause: "RemovedApi"
    decisive: ["no matches for kind \"PodSecurityPolicy\""]
    log: |2+
      Release "shop" does not exist. Installing it now.
      Error: unable to build kubernetes objects from release manifest: resource mapping not found for name: "shop" namespace: "" from "": no matches for kind "PodSecurityPolicy" in version "policy/v1beta1"
      ensure CRDs are installed first
  - name: "no-role"
    broken: "Its service account has no role."
    command: ["helm", "upgrade", "--install", "shop", "/app/chart"]
    exitCode: 1
    cause: "RbacDenied"
    decisive: ["cannot list resource \"secrets\""]
    log: |2+
      Error: query: failed to query with labels: secrets is forbidden: User "system:serviceaccount:shop:deployer" cannot list resource "secrets" in API group "" in the namespace "default"
  - name: "dropped-packets"
    broken: "Connections to the API server time out."
    command: ["helm", "upgrade", "--install", "shop", "/app/chart"]
    exitCode: 1
    cause: "ApiServerUnreachable"
    decisive: ["Kubernetes cluster unreachable"]
    log: |2+
      Error: Kubernetes cluster unreachable: Get "https://api.shop.invalid:6443/version": dial tcp 127.0.0.1:6443: i/o timeout
  - name: "bad-values"
    broken: "The values file is wrongly indented."
    command: ["helm", "template", "shop", "/app/chart", "-f", "/app/values.yaml"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["failed to parse /app/values.yaml"]
    log: |2+
      Error: failed to parse /app/values.yaml: error converting YAML to JSON: yaml: line 2: did not find expected key
  - name: "repository-gone"
    broken: "The chart repository answers 404."
    command: ["helm", "repo", "add", "shop", "http://api.shop.invalid:8080/charts"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["404 Not Found"]
    log: |2+
      Error: looks like "http://api.shop.invalid:8080/charts" is not a valid chart repository or cannot be reached: failed to fetch http://api.shop.invalid:8080/charts/index.yaml : 404 Not Found
