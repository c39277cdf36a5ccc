# The container's surroundings refuse what the program does.
- name: read-only
  cause: ReadOnlyFilesystem
  priority: 72
  match: ['Read-?only file ?system|\bEROFS\b']
  tags: [NeedsOperand]
  summary: 'The program cannot write[ to {path}], because the filesystem is read-only.'
  suggestions:
    - Mount a writable volume, such as an emptyDir, on that directory.
  examples:
    - 'chmod: /etc/app/a.conf: Read-only file system'

# Becomes ReadOnlyFilesystem when the spec sets readOnlyRootFilesystem.
- name: no-writable-directory
  cause: PermissionDenied
  priority: 56
  confidence: Medium
  match:
    - 'No usable temporary directory(?: found in \W+(?P<path>/[\w/]+))?|could not find a temporary directory|Unable to create temp(?:Dir|orary)'
    - '(?:is|are) not writ(?:e)?able|must be writ(?:e)?able|Failed to create CoreCLR, HRESULT: 0x8000?(?:4005|70008|7000E)'
    - 'on a read-only directory|attempt to write a readonly database|unable to open database file|(?:does not have|no|lacks) write (?:permission|access)'
  tags: [NowhereToWrite]
  summary: 'The program has nowhere to write[: {path} is not writable].'
  suggestions:
    - Mount an emptyDir volume there, or run as a user who may write there.
  examples:
    - "/usr/lib/ruby/3.1.0/tmpdir.rb:39:in `tmpdir': could not find a temporary directory (ArgumentError)"

# The same, for a line that gives no reason at all.
- name: cannot-write
  cause: PermissionDenied
  priority: 22
  confidence: Low
  match: ['(?:cannot|can.t|could not|couldn.t|unable to|failed to) (?:create|write(?: to)?|make|lock) (?:[\w-]+ ){0,3}(?:director(?:y|ies)|dir\b|folder|file\b|\W?/\w)']
  tags: [NowhereToWrite]
  summary: 'The program cannot write[ to {path}], perhaps for lack of permission.'
  suggestions:
    - Check that the directory exists and that the container's user may write there.
  examples:
    - 'useradd: cannot lock /etc/passwd; try again later.'

- name: disk-full
  cause: DiskFull
  priority: 73
  match:
    - 'No space left on device|\bENOSPC\b|Disk quota exceeded|\bEDQUOT\b|disk (?:is )?full|not enough (?:free )?(?:disk space|space on (?:the )?disk)'
    - 'insufficient (?:free )?disk space|out of disk space|low[ -]disk space|flood[ -]stage (?:disk )?watermark|\bStorageFull\b'
  unless: ['file watchers|inotify|watch ', 'when calling the \w+ operation|\b507 Insufficient|status(?: ?code)?\W{1,3}50[07]\b|rpc error: code = ']
  summary: 'The disk is full[ at {path}].'
  suggestions:
    - Enlarge the volume, or free space on it, copying first what you delete. If it shows free bytes, check its inodes with df -i.
  examples:
    - 'sqlite3.OperationalError: database or disk is full'

- name: port-in-use
  cause: PortInUse
  priority: 70
  match:
    - 'port (?P<address>\d+) (?:is|was) (?:already )?(?:in use|allocated|being used)'
    - '(?:listen \w+|bind\(\) to) (?P<address>\S*:\d+).{0,40}Address (?:already )?in use'
    - 'EADDRINUSE:? (?:address already in use )?(?P<address>\S*:\d+)'
    - 'Address (?:already )?in use|\bEADDRINUSE\b|AddrInUse|PortInUseException|port is already (?:allocated|in use)'
    - 'Connection in use: |port \d+ is (?:not available|occupied|taken)|another (?:\w+ )?(?:is )?already (?:running|listening) on port'
  tags: [NeedsOperand]
  summary: 'The port that the program listens on[ ({address})] is already in use.'
  suggestions:
    - Change the port, or stop the second listener.
  examples:
    - 'Error: listen EADDRINUSE: address already in use :::3000'

- name: limit-reached
  cause: LimitReached
  priority: 71
  match:
    - '(?P<what>Too many open files|\bE[MN]FILE\b|No file descriptors available|System limit for number of file watchers|inotify (?:watch|instance) limit|limit on (?:the total number of )?inotify \w+)'
    - '(?P<what>unable to create (?:new )?native thread|can.t start new thread|failed to create new OS thread|fork: (?:retry: )?Resource temporarily unavailable|pthread_create\W.{0,40}(?:EAGAIN|temporarily unavailable))'
    - '(?P<what>inotify\w*\W.{0,80}No space left on device|(?:dial|connect)\b.{0,80}Cannot assign requested address)'
  unless: ['\[::1\]|localhost']
  summary: 'The program ran out of something that the system limits[: {what}].'
  suggestions:
    - Compare what it holds with its limits (ulimit -a in the container, the kubelet's podPidsLimit, the node's fs.inotify settings), and look for a leak.
  examples:
    - "OSError: [Errno 24] Too many open files: '/dev/null'"
    - 'java.lang.OutOfMemoryError: unable to create native thread: possibly out of memory'

- name: too-open
  cause: PermissionDenied
  priority: 67
  tags: [TooOpen]
  match: ['has (?:invalid permissions|group or world access)|is world-writable: |(?:permissions|mode)\b.{0,120}too (?:open|permissive)|UNPROTECTED PRIVATE KEY|must (?:be accessible by owner only|not be (?:world|group|other)[ -](?:read|writ))|insecure (?:file )?permissions|access must be restricted']
  summary: 'The program refuses a path[ ({path})] whose mode is not as private as it demands.'
  suggestions:
    - Take away the group's and others' access (chmod go-rwx) before the program starts; a shared temporary directory needs the sticky bit (chmod +t). Wider access makes this worse.
  examples: ['FATAL:  data directory "/data" has group or world access']

- name: other-owner
  cause: PermissionDenied
  priority: 62
  match: ['dubious ownership in repository|unsafe repository .{1,200}owned by someone else']
  summary: 'Git refuses a repository[ at {path}] that belongs to another user.'
  suggestions:
    - Run as the user who owns it (runAsUser), or trust it with git config --global --add safe.directory. An fsGroup changes only the group.
  examples: ["fatal: detected dubious ownership in repository at '/src'"]

- name: bind-denied
  cause: PermissionDenied
  priority: 66
  match:
    - '(?:\bbind|\blisten|make_sock).{0,120}(?:Permission denied|EACCES)|Permission denied.{0,40}\bbind'
    - 'Socket(?:Exception|Error)(?: \(13\))?: Permission denied|BindException: Permission denied'
  unless: ['unix|\.sock\b']
  tags: [LowPort]
  summary: The program may not listen on its port; ports below 1024 need root or NET_BIND_SERVICE.
  suggestions:
    - Listen on a port above 1023 and map it in the Service, or set the sysctl net.ipv4.ip_unprivileged_port_start to 0 in the Pod's securityContext.
  examples:
    - 'nginx: [emerg] bind() to 0.0.0.0:80 failed (13: Permission denied)'

- name: permission-denied
  cause: PermissionDenied
  priority: 57
  match:
    - 'Permission denied|\bEACCES\b|PermissionError|kind: PermissionDenied|UnauthorizedAccessException|Access to the path .{1,200} is denied'
    - 'file\.AccessDeniedException|AccessDeniedException: /|has wrong ownership'
  unless: ['publickey|please try again|permission denied (?:for|to) (?:table|schema|database|relation|create)|code = PermissionDenied|Code: 403|\* permission denied']
  tags: [NeedsOperand]
  summary: 'The program''s user is denied access[ to {path}].'
  suggestions:
    - Run as the user that the image expects (runAsUser), or make the path accessible to the one it runs as.
  examples:
    - 'touch: /a: Permission denied'

- name: not-permitted
  cause: PermissionDenied
  priority: 55
  match: ['Operation not permitted|\bEPERM\b|must be (?:run as )?root|requires root|are you root|need to be root|"no new privileges" flag']
  summary: 'The container lacks the privilege for what it tried[: {message}].'
  suggestions:
    - Add the one capability that it needs to the securityContext, or configure the program to do without, as by leaving ownership to fsGroup.
  examples:
    - "chown: changing ownership of '/data': Operation not permitted"
