apiVersion: v2
name: coroner
description: Keeps the logs of failed Pods and Jobs, and names the cause
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.30.0-0"
keywords: [diagnosis, jobs, logs, operator]
