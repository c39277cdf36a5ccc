# The container's surroundings refuse what the program does.
- name: read-only
  cause: ReadOnlyFilesystem
  priority: 72
  match: ['Read-?only file ?system|\bEROFS\b']
  summary: 'The program cannot write[ to {path}], because the filesystem is read-only.'
  suggestions:
    - Mount a writable volume, such as an emptyDir, on that directory.

# Becomes ReadOnlyFilesystem when the spec sets readOnlyRootFilesystem.
- name: no-writable-directory
  cause: PermissionDenied
  priority: 56
  confidence: Medium
  match:
    - 'No usable temporary directory(?: found in \W+(?P<path>/[\w/]+))?|could not find a temporary directory|Unable to create temp(?:Dir|orary)'
    - '(?:is|are) not writ(?:e)?able|must be writ(?:e)?able|Failed to create CoreCLR, HRESULT: 0x8000?(?:4005|70008|7000E)'
    - 'on a read-only directory|attempt to write a readonly database|unable to open database file|(?:does not have|no|lacks) write (?:permission|access)'
  summary: 'The program has nowhere to write[: {path} is not writable].'
  suggestions:
    - Mount an emptyDir volume there, or run as a user who may write there.

# The same, for a line that gives no reason at all.
- name: cannot-write
  cause: PermissionDenied
  priority: 22
  confidence: Low
  match: ['(?:cannot|can.t|could not|couldn.t|unable to|failed to) (?:create|write(?: to)?|make|lock) (?:[\w-]+ ){0,3}(?:director(?:y|ies)|dir\b|folder|file\b|\W?/\w)']
  summary: 'The program cannot write[ to {path}], perhaps for lack of permission.'
  suggestions:
    - Check that the directory exists and that the container's user may write there.

- name: disk-full
  cause: DiskFull
  priority: 73
  match:
    - 'No space left on device|\bENOSPC\b|Disk quota exceeded|\bEDQUOT\b|disk (?:is )?full|not enough (?:free )?(?:disk space|space on (?:the )?disk)'
    - 'insufficient (?:free )?disk space|out of disk space|low[ -]disk space|flood[ -]stage (?:disk )?watermark|database space exceeded|StorageFull'
  unless: ['file watchers|inotify|watch ']
  summary: 'The disk is full[ at {path}].'
  suggestions:
    - Free space or enlarge the volume. If it shows free bytes, check its inodes with df -i.

- name: port-in-use
  cause: PortInUse
  priority: 70
  match:
    - 'port (?P<address>\d+) (?:is|was) (?:already )?(?:in use|allocated|being used)'
    - '(?:listen \w+|bind\(\) to) (?P<address>\S*:\d+).{0,40}Address (?:already )?in use'
    - 'EADDRINUSE:? (?:address already in use )?(?P<address>\S*:\d+)'
    - 'Address (?:already )?in use|\bEADDRINUSE\b|AddrInUse|PortInUseException|port is already (?:allocated|in use)'
    - 'Connection in use: |port \d+ is (?:not available|occupied|taken)|another (?:\w+ )?(?:is )?already (?:running|listening) on port'
  summary: 'The port that the program listens on[ ({address})] is already in use.'
  suggestions:
    - Change the port, or stop the second listener.

- name: bind-denied
  cause: PermissionDenied
  priority: 66
  match:
    - '(?:\bbind|\blisten|make_sock).{0,120}(?:Permission denied|EACCES)|Permission denied.{0,40}\bbind'
    - 'Socket(?:Exception|Error)(?: \(13\))?: Permission denied|BindException: Permission denied'
  unless: ['unix|\.sock\b']
  summary: The program may not listen on its port; ports below 1024 need root or NET_BIND_SERVICE.
  suggestions:
    - Listen on a port above 1023 and map it in the Service, or set the sysctl net.ipv4.ip_unprivileged_port_start to 0 in the Pod's securityContext.

- name: permission-denied
  cause: PermissionDenied
  priority: 57
  match:
    - 'Permission denied|\bEACCES\b|PermissionError|kind: PermissionDenied|UnauthorizedAccessException|Access to the path .{1,200} is denied'
    - 'file\.AccessDeniedException|AccessDeniedException: /|has (?:wrong ownership|invalid permissions|group or world access)'
  unless: ['publickey|please try again|permission denied (?:for|to) (?:table|schema|database|relation|create)|code = PermissionDenied|Code: 403|\* permission denied']
  summary: 'The program''s user is denied access[ to {path}].'
  suggestions:
    - Run as the user that the image expects (runAsUser), or make the path accessible to the one it runs as.

- name: not-permitted
  cause: PermissionDenied
  priority: 55
  match: ['Operation not permitted|\bEPERM\b|must be (?:run as )?root|requires root|are you root|need to be root|"no new privileges" flag']
  summary: 'The container lacks the privilege for what it tried[: {message}].'
  suggestions:
    - Add the one capability that it needs to the securityContext, or configure the program to do without, as by leaving ownership to fsGroup.
