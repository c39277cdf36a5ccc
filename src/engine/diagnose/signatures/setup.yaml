# What the kubelet and the runtime say when they cannot create a container, mount a volume or make a sandbox.
- name: configmap-key
  cause: MissingConfigMap
  source: ContainerStart
  priority: 70
  match: ['couldn.t find key (?P<key>\S+) in ConfigMap (?:[\w-]+/)?(?P<name>[\w.-]+)']
  summary: 'ConfigMap {name} has no key {key}, which the container''s environment needs.'
  suggestions: &key
    - 'Add the key, correct the reference, or mark it optional: true.'
  examples:
    - "couldn't find key mode in ConfigMap shop/settings"

- name: secret-key
  cause: MissingSecret
  source: ContainerStart
  priority: 70
  match: ['couldn.t find key (?P<key>\S+) in Secret (?:[\w-]+/)?(?P<name>[\w.-]+)']
  summary: 'Secret {name} has no key {key}, which the container''s environment needs.'
  suggestions: *key
  examples:
    - "couldn't find key password in Secret shop/db"

- name: configmap-for-env
  cause: MissingConfigMap
  source: ContainerStart
  priority: 70
  match: &no-configmap ['configmaps? \W+(?P<name>[\w.-]+)\W+not found']
  summary: 'ConfigMap {name}, which the container''s environment needs, does not exist.'
  suggestions: &create
    - 'Create it in the Pod''s own namespace, correct the name, or mark the reference optional: true.'
  examples:
    - 'configmap "settings" not found'

- name: secret-for-env
  cause: MissingSecret
  source: ContainerStart
  priority: 70
  match: &no-secret ['secrets? \W+(?P<name>[\w.-]+)\W+not found']
  summary: 'Secret {name}, which the container''s environment needs, does not exist.'
  suggestions: *create
  examples:
    - 'secret "db" not found'

- name: runs-as-root
  cause: SecurityContextConflict
  source: ContainerStart
  priority: 70
  match: ['runAsNonRoot and image (?P<problem>will run as root|has non-numeric user \([^)]*\))|runAsUser breaks non-root policy']
  summary: 'The Pod sets runAsNonRoot, but the container is not known to be non-root[: its image {problem}].'
  suggestions:
    - Set runAsUser to a number other than 0, or give the image a numeric USER.
  examples:
    - 'container has runAsNonRoot and image has non-numeric user (nobody), cannot verify user is non-root'

- name: security-profile
  cause: SecurityContextConflict
  source: ContainerStart
  priority: 62
  confidence: Medium
  match: ['(?:apparmor|seccomp) profile|unable to (?:apply caps|setup user|find user)|no users found|cannot set[ug]id|privileged containers? (?:are|is) not allowed|unknown capability|setres[ug]id to|setgroups: |capset: |attr/(?:keycreate|exec)`']
  summary: 'The runtime cannot apply the container''s security settings[: {message}].'
  suggestions:
    - Check the user, capabilities and profiles in the securityContext against what the image and the node provide.
  examples:
    - 'failed to generate spec: cannot load seccomp profile "/var/lib/kubelet/seccomp/a.json"'

- name: start-out-of-memory
  cause: OutOfMemory
  source: ContainerStart
  priority: 72
  match: &no-memory ['OOM-killed|memory limit (?:\d+ |could be )?too low|Minimum memory limit|unable to set memory limit|memory\.(?:max|limit_in_bytes).{0,40}busy']
  summary: The memory limit is too small for the runtime even to start the container.
  suggestions:
    - The runtime needs several MiB of the limit for itself, so check the limit and its unit.
  examples:
    - 'runc create failed: container init was OOM-killed (memory limit too low?)'
    - 'container create failed: OOM: the memory limit could be too low: read from the init process'

- name: start-mount
  cause: VolumeMountFailed
  source: ContainerStart
  priority: 66
  match:
    - 'error mounting \W+[^"]+" to rootfs at \W+(?P<path>/[^"\\]*)'
    - 'mount `/[^`]*` to `(?P<path>[^`]+)`'
    - '(?:mkdir(?:at)?|creat(?:e|ing)(?: file| directory)?|open(?:at2?)?|mount(?:_setattr)?) `(?P<path>[^`]+)`(?:: (?:Read-only file system|Not a directory|Is a directory)| since)'
    - 'move mount|remount `'
    - 'error mounting|mounting .{1,300} to rootfs|failed to (?:prepare|create) subPath|mount a directory onto a file|error while creating mount source|is not a shared (?:or slave )?mount|failed to generate spec: failed to (?:mkdir|stat)|cannot find volume'
  summary: 'A volume cannot be mounted into the container[ at {path}].'
  suggestions:
    - Check that a subPath names a key that exists, that a file is not mounted on a directory or the reverse, and that the mount is not inside a read-only one.
  examples:
    - 'error mounting "/var/lib/kubelet/x" to rootfs at "/etc/a.conf": not a directory: unknown'
    - 'container create failed: mkdir `secrets`: Read-only file system'

- name: start-mount-source
  cause: VolumeMountFailed
  source: ContainerStart
  priority: 64
  match: ['(?:cannot stat|error stat.ing file) `(?P<path>[^`]+)`']
  summary: 'The runtime cannot reach {path} on the node, to mount it into the container.'
  suggestions:
    - Check that the path exists on that node, and that the volume behind it is still mounted.
  examples:
    - 'container create failed: cannot stat `/mnt/data`: No such file or directory'

- name: start-gpu
  cause: GpuFault
  source: ContainerStart
  priority: 65
  confidence: Medium
  match: ['nvidia-container-cli: (?P<problem>.{1,150})', '(?P<problem>error executing hook `[^`]*nvidia[^`]*`|unresolvable CDI devices \S*nvidia\S*)']
  summary: 'The NVIDIA runtime cannot give the container its GPU[: {problem}].'
  suggestions:
    - Check that nvidia-smi works on the node, and that its driver suits the image's CUDA version.
  examples:
    - 'error running hook #0: nvidia-container-cli: initialization error: nvml error: driver not loaded'
    - 'container create failed: error executing hook `/usr/bin/nvidia-container-runtime-hook` (exit code: 1)'

- name: start-working-directory
  cause: MissingFile
  source: ContainerStart
  priority: 63
  match: ['chdir to cwd \W+(?P<path>/[^"\\]*).{0,80}(?:no such file|not a directory)', 'chdir(?: to `(?P<path>[^`]+)`)?: (?:No such file|Not a directory)']
  summary: 'The container''s working directory[ {path}] does not exist.'
  suggestions:
    - Correct workingDir, or create the directory in the image.
  examples:
    - 'chdir to cwd ("/srv") set in config.json failed: no such file or directory'
    - 'container create failed: chdir to `/srv`: No such file or directory'

- name: start-loader-missing
  cause: CommandNotFound
  source: ContainerStart
  priority: 61
  match: ['exec container process \(missing dynamic library\?\) `(?P<program>[^`]+)`']
  summary: 'The command {program} is in the image, but its interpreter or loader is not.'
  suggestions:
    - 'Check whether its #! line names a shell that the image lacks, or it is linked against another libc (glibc or musl).'
  examples:
    - 'exec container process (missing dynamic library?) `/app`: No such file or directory'

- name: start-not-found
  cause: CommandNotFound
  source: ContainerStart
  priority: 60
  match:
    - 'exec: \W+?(?P<program>[^"\\]*)\W+: (?:executable file not found|stat .{1,300}(?:no such file|not a directory))'
    - 'executable file `(?P<program>[^`]*)` not found'
    - 'executable file not found|exec.{0,200}no such file or directory|no command specified|cannot find `` in|executable path not specified|Container command .{0,80}not found'
  summary: 'The command[ {program}] is not in the image, or not on its PATH.'
  suggestions:
    - Check the spelling, and that this tag of the image has it; distroless images have no shell.
  examples:
    - 'runc create failed: exec: "python train.py": executable file not found in $PATH: unknown'

- name: start-not-executable
  cause: CommandNotExecutable
  source: ContainerStart
  priority: 60
  match:
    - 'exec:? \W*?(?P<program>[\w./-]+)\W*: (?:stat \S+ )?(?:permission denied|is a directory|operation not permitted)'
    - 'the path `(?P<program>[^`]*)` (?:is not a regular file|exists but it is not executable)'
    - 'open executable: (?:Permission denied|Operation not permitted)|exec.{0,200}permission denied|is not executable'
  summary: 'The command[ {program}] exists but may not be executed.'
  suggestions:
    - 'Set its run bit in the image (chmod +x), or defaultMode: 0755 if it comes from a ConfigMap, and check that it is not a directory.'
  examples:
    - 'starting container process caused "exec: \"/app\": permission denied": unknown'
    - 'container create failed: the path `/app/run` exists but it is not executable: Operation not permitted'

- name: start-exec-format
  cause: WrongArchitecture
  source: ContainerStart
  priority: 60
  match: ['exec format error']
  tags: [ExecFormat]
  summary: The container's program is built for another processor architecture (exec format error).
  suggestions:
    - Build the image for the node's architecture, or select suitable nodes with kubernetes.io/arch.
  examples:
    - 'exec /bin/app: exec format error'

- name: start-disk
  cause: DiskFull
  source: ContainerStart
  priority: 67
  confidence: Medium
  match: ['no space left on device|disk quota exceeded']
  summary: The node has no space left to create the container.
  suggestions:
    - Free space on the node's disk, and check its inodes.
  examples:
    - 'mkdir /var/lib/containerd/x: no space left on device'

- name: start-denied
  cause: PermissionDenied
  source: ContainerStart
  priority: 30
  confidence: Medium
  match: ['permission denied|operation not permitted']
  summary: 'The runtime was denied something while starting the container[ ({path})].'
  suggestions:
    - Check that the container's user may enter its working directory.
  examples:
    - 'chdir to cwd ("/home/nonroot") failed: permission denied'

- name: image-policy-at-start
  cause: ImagePullDenied
  source: ContainerStart
  priority: 70
  match: ['SignatureValidationFailed|A signature was required|is rejected by policy']
  summary: 'The node''s signature policy for this namespace refuses the image[ {image}].'
  suggestions:
    - Sign the image with a key that the policy trusts, or use one from a registry that it allows.
  examples:
    - 'SignatureValidationFailed: A signature was required, but no signature exists'

- name: start-failed
  cause: Unknown
  source: ContainerStart
  priority: 1
  confidence: Low
  match: ['(?:failed|error): (?P<problem>[^:]*(?::[^:]*){0,2})$', 'error|failed']
  summary: 'The runtime cannot start the container[: {problem}].'
  examples:
    - 'runc create failed: cgroup is frozen: unknown'

- name: configmap-for-volume
  cause: MissingConfigMap
  source: Mount
  priority: 70
  match: *no-configmap
  summary: 'ConfigMap {name}, which the Pod mounts as a volume, does not exist.'
  suggestions: *create
  examples:
    - 'MountVolume.SetUp failed for volume "c" : configmap "settings" not found'

- name: secret-for-volume
  cause: MissingSecret
  source: Mount
  priority: 70
  match: *no-secret
  summary: 'Secret {name}, which the Pod''s volume needs, does not exist.'
  suggestions: *create
  examples:
    - 'MountVolume.SetUp failed for volume "tls" : secrets "web-tls" not found'

- name: configmap-item
  cause: MissingConfigMap
  source: Mount
  priority: 70
  match: ['non-existent config key:? ?(?P<key>\S*)']
  summary: 'A ConfigMap volume lists a key that the ConfigMap lacks[: {key}].'
  suggestions: *key
  examples:
    - 'MountVolume.SetUp failed for volume "c" : configmap references non-existent config key: a.yaml'

- name: secret-item
  cause: MissingSecret
  source: Mount
  priority: 70
  match: ['non-existent secret key:? ?(?P<key>\S*)']
  summary: 'A Secret volume lists a key that the Secret lacks[: {key}].'
  suggestions: *key
  examples:
    - 'MountVolume.SetUp failed for volume "tls" : references non-existent secret key: ca.crt'

- name: claim-not-bound
  cause: VolumeClaimUnbound
  source: Mount
  priority: 60
  match: ['PVC \S* ?is not bound|persistentvolumeclaims? \W+(?P<name>[\w.-]+)\W+not found|has non-bound phase']
  summary: 'The Pod''s PersistentVolumeClaim[ {name}] is missing or not bound.'
  suggestions:
    - Create the claim, or see its events for why it is not bound.
  examples:
    - 'Unable to attach or mount volumes: error processing PVC shop/data: PVC is not bound'

- name: volume-in-use
  cause: VolumeMountFailed
  source: Mount
  priority: 55
  match: ['Multi-Attach error for volume \W(?P<volume>[\w.-]+)']
  summary: 'Volume {volume} is still attached to another node, and can be attached to only one.'
  suggestions:
    - 'Stop the Pod that holds it. A Deployment with a ReadWriteOnce volume needs strategy: Recreate.'
  examples:
    - 'Multi-Attach error for volume "pvc-1" Volume is already used by pod(s) web-0'

- name: mount-helper-missing
  cause: VolumeMountFailed
  source: Mount
  priority: 55
  match: ['for volume \W(?P<volume>[\w.-]+)(?s:.*)(?:might need a /sbin/mount\.|unknown filesystem type)']
  summary: 'Volume {volume} cannot be mounted, because the node lacks the helper or driver for its kind of filesystem.'
  suggestions:
    - Install the client on every node, such as nfs-common or cifs-utils.
  examples:
    - "MountVolume.SetUp failed for volume \"nfs\" : mount failed: exit status 32\nOutput: bad option; you might need a /sbin/mount.<type> helper program."

- name: mount-failed
  cause: VolumeMountFailed
  source: Mount
  priority: 40
  match:
    - 'failed for volume \W(?P<volume>[\w.-]+)(?s:.*)Output: (?P<problem>.+)'
    - 'failed for volume \W(?P<volume>[\w.-]+)\W[^:]*: (?:rpc error: code = \w+ desc = )?(?P<problem>.+)'
  summary: 'Volume {volume} cannot be mounted: {problem}.'
  suggestions: &storage
    - Check the volume's source, and the logs of its CSI driver on that node.
  examples:
    - 'MountVolume.SetUp failed for volume "c" : failed to sync configmap cache: timed out waiting for the condition'

- name: mount-timed-out
  cause: VolumeMountFailed
  source: Mount
  priority: 10
  confidence: Medium
  match: ['unmounted volumes=\[(?P<volume>[^\]]+)', 'mount|attach|volume']
  summary: 'The kubelet cannot attach or mount the Pod''s volumes[ ({volume})].'
  suggestions: *storage
  examples:
    - 'Unable to attach or mount volumes: unmounted volumes=[data], unattached volumes=[data]: timed out waiting for the condition'

- name: sandbox-out-of-memory
  cause: OutOfMemory
  source: Sandbox
  priority: 70
  match: *no-memory
  summary: The memory limit is too small for the runtime even to create the Pod.
  suggestions:
    - The runtime needs several MiB of the limit for itself, so check the limit and its unit.
  examples:
    - 'Failed to create pod sandbox: container init was OOM-killed (memory limit too low?)'

- name: claimed-gpu
  cause: GpuFault
  source: Sandbox
  priority: 66
  confidence: Medium
  match: ['Failed to prepare dynamic resources: (?:prepare dynamic resources: )?(?P<problem>.*(?:gpu|nvidia).*)']
  summary: 'The node cannot prepare the GPU that the Pod has claimed: {problem}.'
  suggestions: &dra-driver
    - Check that the DRA driver's Pod runs on that node, and read its log.
  examples:
    - 'Failed to prepare dynamic resources: failed to get gRPC client for driver gpu.example.com: plugin name gpu.example.com not found in the list of registered DRA plugins'

- name: claimed-device
  cause: SandboxCreationFailed
  source: Sandbox
  priority: 65
  match: ['Failed to prepare dynamic resources: (?:prepare dynamic resources: )?(?P<problem>.+)']
  summary: 'The node cannot prepare a device that the Pod has claimed: {problem}.'
  suggestions: *dra-driver
  examples:
    - 'Failed to prepare dynamic resources: prepare dynamic resources: DRA driver dra.net is not registered'

- name: sandbox-addresses
  cause: SandboxCreationFailed
  source: Sandbox
  priority: 60
  match: ['failed to assign an IP|no IP addresses available|failed to allocate for range|no (?:more |available |free )+(?:IPs?|addresses)|range is full|InsufficientFreeAddresses|no IPs (?:currently )?available|pool is exhausted']
  summary: The network plugin has no IP address left to give the Pod.
  suggestions:
    - Enlarge the subnet or the node's Pod range, lower the number of Pods for each node, or clear leaked addresses.
  examples:
    - 'failed to setup network for sandbox "ab": plugin type="bridge" failed (add): failed to allocate for range 0: no IP addresses available in range set'

- name: sandbox-network
  cause: SandboxCreationFailed
  source: Sandbox
  priority: 50
  match:
    - 'failed \(add\): (?P<problem>.+)'
    - '(?:failed to set ?up (?:pod \S+ )?network(?: for sandbox \S+)?|network is not ready):? (?P<problem>.+)'
  summary: 'The network plugin cannot set up the Pod''s network: {problem}.'
  suggestions:
    - Check the network plugin's own Pod on that node, and its log.
  examples:
    - 'failed to setup network for sandbox "ab": plugin type="flannel" failed (add): open /run/flannel/subnet.env: no such file or directory'

- name: sandbox-failed
  cause: SandboxCreationFailed
  source: Sandbox
  priority: 30
  match: ['desc = (?P<problem>.+)', 'sandbox|pod container']
  summary: 'The runtime cannot create the Pod''s sandbox[: {problem}].'
  suggestions:
    - Check the container runtime and the network plugin on that node.
  examples:
    - 'rpc error: code = Unknown desc = failed to get sandbox runtime: no runtime for "gvisor" is configured'
