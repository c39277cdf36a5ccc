# The chart's defaults as plain manifests. docs/tasks/install.md shows how to set the image and the configuration.
# To uninstall, use the command there: a bare `kubectl delete -k` takes the CRD, and so every report.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - crd.yaml
  - operator.yaml
