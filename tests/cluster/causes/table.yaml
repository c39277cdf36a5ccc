# One workload for each row: a Pod that runs `script` and is not restarted, unless `kind` says otherwise. `container`,
# `pod` and `spec` are merged into the container, the Pod's spec and the controller's spec. The diagnosis must have
# `cause`, the text in `says`, and not that in `omits`. Once the Pod runs, `delete` deletes it and `rival` starts a copy
# of higher priority. GATEWAY is the address of the test registries. Rows with `start_up` are also run under crun.
- {name: oom, start_up: true, cause: OutOfMemory, says: 32Mi, script: "head -c 200m /dev/zero | tail", container: {resources: {limits: {memory: 32Mi}}}}
- {name: shm, cause: SharedMemoryExhausted, script: "dd if=/dev/zero of=/dev/shm/big bs=1M count=80"}

- {name: no-command, start_up: true, cause: CommandNotFound, says: pyton, container: {command: [pyton]}}
- {name: no-command-in-shell, cause: CommandNotFound, says: pyton, script: pyton train.py}
- {name: one-string, start_up: true, cause: CommandNotFound, says: separate elements, container: {command: [sleep 5]}}
- {name: no-run-bit, start_up: true, cause: CommandNotExecutable, container: {command: [/etc/hosts]}}
- name: foreign-binary
  start_up: true
  cause: WrongArchitecture
  # An ELF header for s390x.
  pod:
    volumes: [{name: work, emptyDir: {}}]
    initContainers:
      - name: write
        image: busybox:lab
        volumeMounts: &work [{name: work, mountPath: /work}]
        command: [sh, -c, 'head -c 4096 /bin/busybox >/work/app; printf "\026\000" | dd of=/work/app bs=1 seek=18 conv=notrunc; chmod +x /work/app']
  container: {command: [/work/app], volumeMounts: *work}
- {name: runs-a-folder, start_up: true, cause: CommandNotExecutable, container: {command: [/etc]}}
- name: no-shebang
  start_up: true
  cause: CommandNotExecutable
  says: "#!"
  pod: &scripts
    volumes: [{name: work, emptyDir: {}}]
    initContainers:
      - name: write
        image: busybox:lab
        volumeMounts: *work
        command: [sh, -c, 'cd /work; echo true >plain.sh; echo "#!/bin/zsh" >zsh.sh; chmod +x *.sh']
  container: {command: [/work/plain.sh], volumeMounts: *work}
- {name: no-interpreter, start_up: true, cause: CommandNotFound, says: interpreter, pod: *scripts, container: {command: [/work/zsh.sh], volumeMounts: *work}}
- {name: folder-on-file, start_up: true, cause: VolumeMountFailed, pod: {volumes: [{name: work, emptyDir: {}}]}, container: {volumeMounts: [{name: work, mountPath: /bin/busybox}]}}
- name: inside-read-only
  cause: VolumeMountFailed
  pod: {volumes: [{name: work, emptyDir: {}}, {name: inner, emptyDir: {}}]}
  container: {volumeMounts: [{name: work, mountPath: /work, readOnly: true}, {name: inner, mountPath: /work/inner}]}
- {name: bad-flag, cause: InvalidArguments, says: at --hostv, container: {command: [ls, --hostv]}}
- {name: bad-config, cause: InvalidConfig, script: "echo nonsense >/tmp/a.conf; httpd -p 8080 -c /tmp/a.conf; exit 1"}
- {name: missing-file, cause: MissingFile, says: "docker run --rm --entrypoint cat busybox:lab /path/to/missing/file", container: {command: [cat, /path/to/missing/file]}}
- {name: missing-variable, cause: MissingEnvVar, says: DATABASE_URL, script: "set -u; echo $DATABASE_URL"}
- {name: exits-at-once, cause: ExitedImmediately, kind: Deployment, script: echo done}

- {name: not-root, cause: PermissionDenied, says: /etc/mine, script: touch /etc/mine, container: {securityContext: {runAsUser: 1000}}}
- {name: read-only, cause: ReadOnlyFilesystem, says: readOnlyRootFilesystem, script: touch /tmp/a, container: {securityContext: {readOnlyRootFilesystem: true}}}
- name: disk-full
  cause: DiskFull
  says: volume work
  script: dd if=/dev/zero of=/work/big bs=1M count=4
  pod: {volumes: [{name: work, emptyDir: {medium: Memory, sizeLimit: 1Mi}}]}
  container: {volumeMounts: *work}
- {name: port-taken, cause: PortInUse, script: "httpd -p 8080; httpd -f -p 8080"}

- {name: refused, cause: DependencyUnreachable, script: "wget -q http://127.0.0.1:5432/"}
- {name: no-dns, cause: DnsFailure, says: db.invalid, script: "wget -q http://db.invalid/", pod: {dnsPolicy: None, dnsConfig: {nameservers: [127.0.0.1]}}}
- {name: no-password, cause: AuthenticationFailed, script: "wget -q http://GATEWAY:5002/v2/"}
- name: before-its-proxy
  cause: SidecarNotReady
  script: wget -q http://127.0.0.1:15001/
  others: [&proxy {name: istio-proxy, image: "busybox:lab", command: [sleep, "600"]}]

- {name: segfault, cause: NativeCrash, script: "sh -c 'kill -SEGV $$$$'; exit $?"}
- {name: terminated, cause: Killed, script: "exit 143"}
- {name: silent, cause: Unknown, says: exited with code 3, script: "echo working; exit 3"}

- {name: post-start-126, cause: PostStartHookFailed, says: run bit, omits: separate elements, kind: Job, container: {lifecycle: {postStart: {exec: {command: [/bin/sh, -c, /etc/hosts]}}}}}
- {name: post-start-137, cause: PostStartHookFailed, says: main process, omits: separate elements, kind: Deployment, script: sleep 2, container: {lifecycle: {postStart: {exec: {command: [sleep, "60"]}}}}}
- {name: pre-stop, cause: PreStopHookFailed, delete: true, container: {lifecycle: {preStop: {exec: {command: ["false"]}}}}}
- {name: liveness, cause: LivenessProbeFailed, kind: Deployment, container: {livenessProbe: &probe {httpGet: {port: 8080}, periodSeconds: 2, failureThreshold: 2}}}
- {name: start-up, cause: StartupProbeFailed, script: "trap 'echo ValueError: stopped; exit 1' TERM; sleep 600 & wait", container: {startupProbe: *probe}}
- {name: never-ready, cause: NeverReady, kind: Deployment, container: {readinessProbe: {httpGet: {port: 8080}, periodSeconds: 5}}}
- {name: job-deadline, cause: DeadlineExceeded, says: 20s, kind: Job, spec: {activeDeadlineSeconds: 20}}
- {name: pod-deadline, cause: DeadlineExceeded, says: 20s, pod: {activeDeadlineSeconds: 20}}
- {name: finalized, cause: StuckTerminating, says: example.com/hold, delete: true, metadata: {finalizers: [example.com/hold]}}
- {name: held-open, cause: SidecarBlocksCompletion, says: istio-proxy, kind: Job, script: "true", others: [*proxy]}
- {name: stalled, cause: JobStalled, kind: Job, metadata: {annotations: {coroner.dev/max-run-time: 30s}}}

- {name: no-image, cause: ImageNotFound, container: {image: "GATEWAY:5001/shop/app:missing"}}
- {name: private-image, cause: ImagePullDenied, container: {image: "GATEWAY:5002/shop/app:1"}}
- {name: no-registry, cause: RegistryUnreachable, container: {image: "GATEWAY:5009/shop/app:1"}}
- {name: busy-registry, cause: RegistryRateLimited, container: {image: "GATEWAY:5003/shop/app:1"}}
- {name: bad-image-name, cause: InvalidImageName, container: {image: "Shop/App:"}}

- {name: no-configmap, cause: MissingConfigMap, says: settings, pod: {volumes: [{name: work, configMap: {name: settings}}]}, container: {volumeMounts: *work}}
- {name: no-secret, cause: MissingSecret, says: database, container: {envFrom: [{secretRef: {name: database}}]}}
- {name: runs-as-root, start_up: true, cause: SecurityContextConflict, container: {securityContext: {runAsNonRoot: true}}}
- {name: no-host-path, cause: VolumeMountFailed, pod: {volumes: [{name: work, hostPath: {path: /no/such/folder, type: Directory}}]}, container: {volumeMounts: *work}}
- {name: no-sandbox, cause: SandboxCreationFailed, pod: {runtimeClassName: causes-unconfigured}}

- {name: too-large, cause: InsufficientResources, says: write 500m, container: {resources: {requests: {cpu: "500"}}}}
- {name: no-such-node, cause: NodeSelectorMismatch, says: disk=none, pod: {nodeSelector: {disk: none}}}
- name: no-companion
  cause: AffinityConflict
  pod: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: absent}}}]}}}
- {name: no-claim, cause: VolumeClaimUnbound, says: data, pod: {volumes: [{name: work, persistentVolumeClaim: {claimName: data}}]}}
- {name: over-quota, cause: QuotaExceeded, kind: Job, container: {resources: {limits: {example.com/widget: "2"}}}}
- {name: no-account, cause: AdmissionDenied, says: absent, kind: Deployment, pod: {serviceAccountName: absent}}

- name: overfull
  cause: Evicted
  says: 1Mi
  script: dd if=/dev/zero of=/work/big bs=1M count=4; sleep 600
  pod: {volumes: [{name: work, emptyDir: {sizeLimit: 1Mi}}]}
  container: {volumeMounts: *work}
- name: outranked
  cause: Preempted
  rival: true
  pod: {nodeSelector: {kubernetes.io/hostname: node-3}}
  container: {ports: [{containerPort: 18099, hostPort: 18099}]}
