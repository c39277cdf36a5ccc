# What docs/reference/causes.md says of each cause: [what it means, how it is recognised, what to do].
Memory:
  OutOfMemory:
    - The kernel killed a process for its memory use, or refused it more.
    - The reason `OOMKilled`, or a runtime that cannot start within the limit. With less confidence, a failed allocation or a child that died of SIGKILL. Exit code 137 alone is never enough.
    - Raise the limit, or bring the heap size under it. Memory-backed volumes count towards it.
  RuntimeHeapExhausted:
    - A language runtime reached its own limit while the container had memory left.
    - The JVM's, V8's, PHP's or .NET's message, even when a probe is what then killed the container.
    - Raise the runtime's limit to about three quarters of the container's, or find the leak.
  GpuOutOfMemory:
    - The GPU's memory is full.
    - Allocation errors from CUDA, ROCm, PyTorch, TensorFlow, JAX or an inference server.
    - Use a smaller batch or model, or a larger GPU.
  SharedMemoryExhausted:
    - '`/dev/shm`, which holds 64Mi by default, is full.'
    - A failed write or resize in shared memory, or a data loader that died of a bus error.
    - 'Mount an emptyDir with `medium: Memory` at `/dev/shm`.'
Start-up:
  CommandNotFound:
    - The command, or its interpreter, is not in the image.
    - The runtime's start error, a shell's message, or exit code 127. A command written as one string is pointed out.
    - Correct the command or the image tag.
  CommandNotExecutable:
    - The command is there but cannot be run.
    - '"Permission denied" from `exec`, exit code 126, or "exec format error" for a script on an amd64 node.'
    - Set the run bit, and begin a script with a `#!` line.
  WrongArchitecture:
    - The image is built for another processor.
    - '"exec format error", a manifest without the node''s platform, or a missing processor feature.'
    - Build for the node's architecture, or select suitable nodes.
  InvalidArguments:
    - The program refused its command line.
    - An argument parser's error. Help text is not searched for other errors.
    - Compare `command` and `args` with this version's `--help`.
  InvalidConfig:
    - The program refused its configuration.
    - A parse or validation error, or a service-link value (`tcp://IP:PORT`) where a number was expected.
    - 'Correct the setting. For a service link, set `enableServiceLinks: false`.'
  MissingFile:
    - A file or directory that the program needs is not there.
    - ENOENT in any language's words. The finding says which volume holds the path, and when it is the service account's token.
    - Correct the path, or mount what provides it.
  MissingEnvVar:
    - A variable that the program needs is not set.
    - A message that names it, compared with the names that the Pod defines.
    - Add it to `env`.
  MissingModule:
    - The image lacks a package, class or shared library, or has the wrong version.
    - An import or loader error that the program did not survive.
    - Add or pin the dependency, or correct the image tag.
  ExitedImmediately:
    - A container that should stay up finished without an error.
    - Exit code 0, with no probe kill and no fatal log line to explain it.
    - Keep the process in the foreground, or run it as a Job.
Environment:
  PermissionDenied:
    - The container's user may not do what the program tried.
    - EACCES or EPERM, with the user, `fsGroup` and volume from the spec; or a refused bind to a port below 1024.
    - Set `runAsUser` or `fsGroup`, add the capability, or use a higher port.
  ReadOnlyFilesystem:
    - The program writes where it cannot.
    - EROFS; or, under `readOnlyRootFilesystem`, a failure to find or create a writable directory outside every mount.
    - Mount an emptyDir there.
  DiskFull:
    - A volume, or the node's disk, has no space left.
    - ENOSPC in the log, or while pulling the image or creating the container.
    - Free or enlarge it.
  PortInUse:
    - Something else holds the port.
    - EADDRINUSE, or a host port that the scheduler finds taken.
    - Change the port, or drop `hostNetwork` or `hostPort`.
  LimitReached:
    - Open files, processes, inotify watches or ports ran out.
    - '`EMFILE`, `EAGAIN` from starting a process or thread, or an error that names one of those limits.'
    - Raise the limit, or find what leaks.
Stored state:
  SchemaMismatch:
    - "A database's schema is not what the program expects: a table, column or database is missing, or a migration is dirty, unknown, repeated or from a newer release."
    - A SQLSTATE or a vendor's error number, or a complaint about a table, column or migration.
    - Run this release's migrations, or run the release that fits the database.
  StoredDataUnusable:
    - 'What is on its volume stops it: corrupt, locked, from another version, left by an earlier run, or at odds with its peers.'
    - A complaint whose subject is a write-ahead log, a data file, a lock or a member's identity.
    - Copy the data first. Then restore or repair it, or run the version that wrote it.
Dependencies:
  DependencyError:
    - 'A dependency answered, but refused or failed: 404, 5xx, too many clients, read-only, full.'
    - An HTTP or gRPC status, a SQLSTATE, or the refusal of a database or broker.
    - Read that service's own log, and check what the program asks it for.
  DependencyUnreachable:
    - A service that the program needs refuses connections or does not answer.
    - A connection error at the root of the last exception, or retries that end in giving up.
    - Check the address, the service's endpoints and NetworkPolicies.
  DnsFailure:
    - A host name does not resolve.
    - A resolver's error, including a time-out on port 53.
    - Check the name and namespace, then the cluster's DNS.
  TlsFailure:
    - A certificate was rejected, or the two sides disagree about TLS.
    - A verification or handshake error. A handshake that merely times out is a connection failure.
    - Supply the CA, use a name in the certificate, or renew it.
  AuthenticationFailed:
    - A service refused the program's credentials, or it has none.
    - A database's, broker's, cloud's or HTTP server's refusal.
    - Compare the Secret with what the service expects.
  ApiServerUnreachable:
    - The program cannot reach the Kubernetes API.
    - A connection failure whose address or path is the API server's, or a lost leader election.
    - Check the API server, kube-proxy, the network plugin and NetworkPolicies.
  RbacDenied:
    - The Pod's service account lacks a permission.
    - The API server's `Forbidden`, from which the user, verb and resource are read.
    - Grant it with a Role and a RoleBinding.
  RemovedApi:
    - A call failed because the cluster does not serve that API version.
    - '"no matches for kind" or "could not find the requested resource". A deprecation warning is only an advisory.'
    - Upgrade the program or its manifests.
  MissingCrd:
    - A custom resource's definition is not installed.
    - The same errors, for an API group that is not Kubernetes' own.
    - Install the CRDs of that release before the program.
  ServiceMisconfigured:
    - A Service's selector, port or protocol does not fit the Pods meant for it.
    - The Service's spec beside the Pods' labels and ports. See [when a Service is reported](detection.md#services).
    - Correct the Service, or the Pods' template.
Crashes:
  UnhandledException:
    - The program stopped on an exception or panic that nothing more specific explains.
    - The last stack trace, followed to the root of its chain.
    - Fix the program, or roll back.
  NativeCrash:
    - Native code crashed.
    - SIGSEGV, SIGBUS, SIGILL, SIGFPE or SIGABRT, unless the log shows an exception that led to it.
    - Try another version, and report the trace.
  GpuFault:
    - The GPU or its driver has failed, or cannot be used.
    - Xid, ECC and lost-device errors; with less confidence, driver errors.
    - Take the node out of service and check it with `nvidia-smi`.
  Killed:
    - A signal ended the container, and nothing else explains it.
    - Exit code 137 or 143 with no memory kill, probe, hook, eviction or deadline; a grace period that ran out; a lost container.
    - Look at what happened on the node at that time.
Lifecycle:
  PostStartHookFailed:
    - The postStart hook failed, so the kubelet stopped the container.
    - The event or waiting reason, the hook's exit code where the kubelet gives it, and the hook's command.
    - Split the command into elements, make it executable, and keep the main process running.
  PreStopHookFailed:
    - The preStop hook failed while the container was being stopped.
    - The event, read as for postStart.
    - Run the hook by hand in the container.
  LivenessProbeFailed:
    - The kubelet killed the container because its liveness probe failed.
    - The `Killing` event during that run; without it, failed probes and a run time that fits the probe's settings.
    - Correct the probe, or add a start-up probe if starting is slow.
  StartupProbeFailed:
    - The container did not start in the time that its start-up probe allows.
    - As for liveness. What the program prints while it handles SIGTERM is passed over.
    - Raise `failureThreshold`, or correct the probe.
  NeverReady:
    - The Pod runs but has never been Ready.
    - A readiness probe that keeps failing, a readiness gate, or an init container that does not finish.
    - Correct the probe, or mend what it reports.
  NoLongerReady:
    - The Pod was Ready, and has stopped being so.
    - A readiness probe that has failed for `thresholds.unreadyAfter`, or a readiness gate that has closed. If the log shows an error at that moment, that is the cause instead.
    - Read the log from the mark, and see what the health check depends on.
  RolloutStalled:
    - A rollout has stopped, and nothing more specific explains it.
    - A Deployment's `ProgressDeadlineExceeded`, or a StatefulSet or DaemonSet that has updated no Pod for twice `thresholds.stuckAfter`.
    - See what its controller waits for, or undo it.
  DeadlineExceeded:
    - The run was stopped for taking too long.
    - 'A Job''s or Pod''s `activeDeadlineSeconds`, or a CronJob''s `concurrencyPolicy: Replace`. If its Pods failed or never started, that is the cause instead.'
    - Allow more time, or find what slowed it.
  StuckTerminating:
    - The Pod is still there long after its grace period.
    - A finalizer, a `FailedKillPod` event, or a silent kubelet.
    - Mend the finalizer's controller or the node.
  SidecarNotReady:
    - The program needed its Pod's proxy before that was up.
    - A connection failure in an init container, or in a short run that began with the proxy's.
    - Run the proxy as a native sidecar.
  SidecarBlocksCompletion:
    - A Job's work is done, and a sidecar keeps its Pod running.
    - The main containers have ended while a proxy or agent runs on.
    - Run it as a native sidecar, or tell it to quit.
  JobStalled:
    - A Job has run for longer than expected.
    - '`thresholds.jobStalledAfter`, the annotation `coroner.dev/max-run-time`, or a run that [blocks its CronJob](detection.md#cronjobs) for far longer than earlier runs took.'
    - See where its log stops.
  ScheduleMissed:
    - A CronJob's runs do not start, and nothing more specific explains it.
    - A run that is [overdue](detection.md#cronjobs), or an `UnknownTimeZone` or `UnparseableSchedule` event.
    - Raise `startingDeadlineSeconds`, correct the time zone, or check the controller manager.
Images:
  ImageNotFound:
    - The registry has no such image or tag.
    - The pull error, or `ErrImageNeverPull`.
    - Correct the name, or push the tag.
  ImagePullDenied:
    - The registry, or the node's policy on signatures and registries, refused the pull.
    - A 401 or 403. Some registries also answer so for a repository that does not exist, which lowers the confidence.
    - Add a valid pull Secret in the Pod's namespace.
  InvalidImageName:
    - The image's name cannot be parsed, or lacks the registry that CRI-O demands.
    - The kubelet's reason.
    - Look for capitals, spaces or an unfilled template value.
  RegistryUnreachable:
    - The node cannot reach the registry.
    - A DNS, connection, TLS or server error during the pull.
    - Check the registry and the node's own network.
  RegistryRateLimited:
    - The registry, or the kubelet, limits pulls.
    - A 429, or "pull QPS exceeded".
    - Pull with credentials or through a mirror.
Pod set-up:
  MissingConfigMap:
    - A ConfigMap, or one of its keys, does not exist.
    - The kubelet's error for a variable or a volume. The mount time-outs that follow are passed over.
    - Create it, or mark the reference optional.
  MissingSecret:
    - A Secret, or one of its keys, does not exist.
    - As for a ConfigMap.
    - Create it, or mark the reference optional.
  SecurityContextConflict:
    - The security context cannot be applied to this image or node.
    - '`runAsNonRoot` with a root or named user, or a missing profile.'
    - Set a numeric `runAsUser`, or install the profile.
  VolumeMountFailed:
    - A volume cannot be attached or mounted.
    - The most specific recent mount event, the runtime's mount error, or a ReadWriteOncePod claim that another Pod holds.
    - Check the volume's source and its driver.
  SandboxCreationFailed:
    - The Pod's sandbox or network cannot be made.
    - The `FailedCreatePodSandBox` or `NetworkNotReady` event.
    - Check the network plugin on that node, and its addresses.
Placement:
  InsufficientResources:
    - No node that the Pod may use has room for it.
    - The scheduler's counts, passing over nodes that are not meant for the Pod; or the kubelet's `OutOf…` refusal.
    - Lower the request to what the finding says would fit, or add nodes.
  UntoleratedTaint:
    - The nodes that suit the Pod are tainted or cordoned.
    - Taints on every node that its selector matches, or on every node that has the device it wants.
    - Tolerate a worker pool's taint, or mend or add worker nodes.
  NodeSelectorMismatch:
    - No node has the labels that the Pod asks for.
    - The scheduler's counts, checked against the nodes' labels.
    - Correct the selector, or label nodes.
  AffinityConflict:
    - Pod affinity, topology spread or a volume's zone rules out every node.
    - The scheduler's counts.
    - Add nodes or zones, or make the rule a preference.
  VolumeClaimUnbound:
    - A PersistentVolumeClaim is missing or has no volume.
    - "The scheduler's or the kubelet's message. The claim, its Events, the StorageClasses and the volumes then tell why: no such class, no default class, no volume that fits, a quota, or the provisioner's error or silence."
    - See the claim's events, and check its StorageClass.
  QuotaExceeded:
    - A ResourceQuota keeps Pods from being created.
    - The controller's `FailedCreate` event.
    - Lower or set the requests, or raise the quota.
  AdmissionDenied:
    - The API server refuses the Pods.
    - '`FailedCreate` for Pod Security, an OpenShift constraint, a webhook, a policy, a LimitRange or a missing service account.'
    - Change the template as the message says.
  SchedulerUnavailable:
    - No scheduler has looked at the Pod.
    - Pending for `thresholds.stuckAfter` with no node, no `PodScheduled` condition and no event from a scheduler.
    - Check the scheduler, and the Pod's `schedulerName`.
Disruption:
  Evicted:
    - The Pod was evicted, or its node shut down or disappeared.
    - The Pod's reason or `DisruptionTarget` condition. The finding tells node pressure from the Pod's own storage limits.
    - Request what the Pod uses, or raise its storage limit.
  Preempted:
    - The Pod gave way to one of higher priority.
    - The `DisruptionTarget` condition, or the `Preempted` event.
    - Raise its priority, or add capacity.
None of these:
  Unknown:
    - The evidence does not tell.
    - No rule explains the end. The finding quotes the decisive line, and suggests where to look by the circumstances.
    - Read those lines. If the failure recurs, [write a rule](../tasks/rules.md) for it.
