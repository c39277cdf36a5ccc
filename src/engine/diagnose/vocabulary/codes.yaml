# Numbers and names that every program shares: errno, SQLSTATE, vendors' SQL errors, HTTP and gRPC status.
- name: errno-denied
  cause: PermissionDenied
  priority: 56
  match: ['errno 13, os error 13, error number 13, errcode 13, os errno 13, system error 13, error 13, errno 1 operation, os error 1, eacces, eperm']
  summary: 'The program''s user is denied access[ to {path}].'
  suggestions:
    - Run as the user that the image expects (runAsUser), or make the path accessible to the one it runs as.
  examples: ['[ERROR] InnoDB: Operating system error number 13 in a file operation.']

- name: errno-missing
  cause: MissingFile
  priority: 43
  match: ['errno 2, os error 2, error number 2, errcode 2, system error 2']
  unless: [connect*, socket]
  summary: 'A file or directory that the program needs does not exist[: {path}].'
  suggestions:
    - Check the path, and that the image or a mounted volume provides it.
  examples: ['fatal: fopen(/etc/a.key) failed with errno=2']

- name: errno-full
  cause: DiskFull
  priority: 60
  match:
    - errno 28, os error 28, error number 28, errcode 28, got error 28, errno 122, os error 122, SQLITE_FULL, sqlstate 53100
    - file too large, EFBIG, file size limit exceeded, failure writing output, short write, SIGXFSZ, errno 27, os error 27, error number 27
    - disk, disk space, free space, storage space, space on device, filesystem, file system + not enough, insufficient, exhausted, ran out, out of, full, below
  unless: ['watch*, inotify, when calling, rpc error, $http_failure, insufficient storage']
  summary: 'A file cannot grow, because its disk is full or it has reached a limit on size[: {message}].'
  suggestions:
    - Enlarge the volume. If it shows free bytes, check its inodes with df -i, and the limit on file size with ulimit -f.
  examples: ['[ERROR] Got error 28 from storage engine', 'OSError: [Errno 27] File too large']

- name: errno-read-only
  cause: ReadOnlyFilesystem
  priority: 60
  match: ['errno 30, os error 30, error number 30, errcode 30']
  summary: 'The program cannot write[ to {path}], because the filesystem is read-only.'
  suggestions:
    - Mount a writable volume, such as an emptyDir, on that directory.
  examples: ['[ERROR] Operating system error number 30 in a file operation.']

- name: errno-limit
  cause: LimitReached
  priority: 59
  match:
    - errno 24, os error 24, error number 24, errcode 24, errno 23, os error 23
    - file descriptor*, open files, descriptors, fds, file handles, nofile, inotify, watches, watchers, ephemeral ports, local ports, pids, max user processes + $exhausted, at least, cannot set, cannot raise, cannot increase, limit too
    - fork, forking, vfork, clone, thread, threads, pthread*, spawn*, subprocess, child process + temporarily unavailable, EAGAIN, eagain, errno 11, os error 11, error 11
    - ulimit, rlimit*, setrlimit, fd limit + $exhausted, at least, cannot, not enough
    - cannot fork, cannot create thread*, cannot start thread*, cannot spawn thread*, cannot create new thread, cannot create worker thread*, thread creation failed, system limit
  unless: ['cannot allocate memory, out of memory, lock']
  summary: 'The program ran out of open files, processes or another resource that the system limits[: {message}].'
  suggestions:
    - Compare what it holds with its limits (ulimit -a in the container, the kubelet's podPidsLimit, the node's fs.inotify settings), and look for a leak.
  examples: ['[ALERT] Cannot raise FD limit to 8039, limit is 64.', 'Error: spawn worker EAGAIN']

- name: errno-in-use
  cause: PortInUse
  priority: 55
  match:
    - errno 98, os error 98, eaddrinuse, error 98
    - port, address, socket, listen*, bind* + already in use, already used, already bound, in use, already listening, already taken, occupied, another program, another process, another server
  unless: [$lock, $os_refusal]
  summary: 'The port that the program listens on[ ({address})] is already in use.'
  suggestions: &port
    - Change the port, or stop the second listener.
  examples: ['Error: Another program is already listening on a port that one of our HTTP servers is configured to use.']

- name: cannot-listen
  cause: PortInUse
  priority: 24
  confidence: Low
  match: ['cannot bind, cannot listen, bind failed, failed listening, bind exception, cannot start listener, cannot open listen*']
  summary: 'The program cannot listen, perhaps because its port is taken[: {message}].'
  suggestions: *port
  examples: ['Failed listening on port 6379 (tcp), aborting.']

- name: errno-no-such-address
  cause: InvalidConfig
  priority: 52
  match: ['bind*, listen* + cannot assign requested address, address not available, EADDRNOTAVAIL, eaddrnotavail, errno 99, os error 99, address family not supported']
  summary: 'The program is set to listen on an address that the Pod does not have[: {message}].'
  suggestions:
    - Listen on 0.0.0.0, or on the Pod's own address from the downward API (status.podIP).
  examples: ['listen tcp 192.0.2.7:80: bind: cannot assign requested address']

- name: errno-unreachable
  cause: DependencyUnreachable
  priority: 44
  match:
    - errno 111, os error 111, error 111, errno 110, os error 110, errno 113, os error 113, errno 101, os error 101, econnrefused, ehostunreach, enetunreach, etimedout
    - sqlstate 08*, sql state 08*, 08001, 08006, 08S01, error 2002, error 2003, P1001, P1002
    - status code unavailable, code unavailable, 14 unavailable, status code deadline exceeded, 4 deadline exceeded
  unless: ["08004"]
  summary: 'The program cannot reach a service that it depends on[ at {address}].'
  suggestions:
    - Check the address, and that the service is running and its Service has ready endpoints.
  examples: ['SQL State  : 08001', 'Error: 14 UNAVAILABLE: No connection established']

- name: errno-memory
  cause: OutOfMemory
  priority: 45
  match:
    - errno 12, os error 12, enomem, out of memory, not enough memory, insufficient memory, memory exhausted, memory allocation fail*, allocation failed, alloc failed, malloc failed
    - cannot allocate, cannot reserve, cannot mmap, cannot map + memory, bytes, buffer*, heap, mib, gib, MiB, GiB, mb, gb, kb
  unless: ['short read or, cannot lock memory, mlock*']
  summary: 'The program could not allocate memory[: {message}].'
  suggestions:
    - Compare what it needs with the container's memory limit and the node's free memory.
  examples: ['sort: memory exhausted']

- name: sql-schema
  cause: SchemaMismatch
  priority: 54
  match:
    - 42P01, 42703, 42P07, 42701, 42P06, 42P04, 42710, 42704, 42883, 3D000, 3F000, 42S01, 42S02, 42S21, 42S22, 42S11, 42S12, 42102
    - undefined table, undefined column, duplicate table, duplicate column, duplicate object, invalid catalog name, invalid schema name, pending migration*, inconsistent migration history
    - ER_NO_SUCH_TABLE, ER_BAD_FIELD_ERROR, ER_BAD_DB_ERROR, ER_TABLE_EXISTS_ERROR, ER_DUP_FIELDNAME, ora 00942, ora 00904, ora 00955, P3005, P3009, P3018, P2021, P2022, P1003
    - error 1146, error 1054, error 1049, error 1050, error 1060, error 1061, error 1091, error 1136
  summary: 'The database''s schema is not what the program expects[: {message}].'
  suggestions:
    - Check that the migrations of this release have run, once, against the database that the program is pointed at.
  examples: ['PDOException: SQLSTATE[42S02]', 'Error: P3009']

- name: status-unauthenticated
  cause: AuthenticationFailed
  priority: 53
  match:
    - 28P01, sqlstate 28*, sql state 28*, 42501, insufficient privilege, error 1045, error 1044, error 1142, error 1698, P1000, NOPERM, unauthenticated
    - status code permission denied, 7 permission denied, permission denied for, command denied to user, must owner of, must superuser, not permitted to log in, permissions violation
    - error 401, error 403, returned 401, returned 403, status 401, status 403, code 401, code 403, http 401, http 403, E401, E403, error 407, status 407
  summary: 'A service refused the program for lack of valid credentials or rights[: {message}].'
  suggestions:
    - Check which identity the Pod has, from its Secret or its service account, and what that identity is allowed.
  examples: ['ResponseError: NOPERM this user may not run the set command', 'npm ERR! code E401']

- name: status-not-found
  cause: DependencyError
  priority: 51
  match:
    - 404, 410 + not found, gone, http*, status, response, returned, client error, error 404, code 404, <url>
    - E404, status code not found, code not found, 5 not found, no such bucket, bucket not exist, index not found exception, unknown topic*, resource not found exception
    - queue, exchange, vhost, topic, stream, bucket, consumer group, remote branch, remote ref + $missing, no queue, no exchange
    - <url> + not found
  unless: ['no such file, file not found, line 404, class, module, directive']
  summary: 'A service answered that it does not have what the program asked for[: {message}].'
  suggestions:
    - Check the URL or name that the program asks for, and whether it has been moved, removed or never created.
  examples: ['curl: (22) The requested URL returned error: 404', "ChannelClosedByBroker: NOT_FOUND - no queue 'jobs' in vhost '/'"]

- name: status-failed
  cause: DependencyError
  priority: 46
  match:
    - internal server error, bad gateway, service unavailable, service temporarily unavailable, gateway timeout, gateway time out, too many requests, insufficient storage, 400 bad request, 405 method not allowed, 409 conflict, entity too large, unprocessable entity
    - $http_failure
    - code internal, code resource exhausted, code unimplemented, code failed precondition, code aborted, code data loss, 13 internal, 8 resource exhausted, 12 unimplemented, E500, E502, E503, E429
    - error occurred + when calling + operation
    - redirect* + too many, maximum, exceeded, loop
    - server version mismatch, smtp recipients refused, smtp sender refused, smtp data error, unsupported protocol version, incompatible server
    - rate limit*, throttl*, slow down + $failed, exceeded
  unless: ['no healthy upstream, upstream connect error']
  summary: 'A service that the program depends on answered with an error[: {message}].'
  suggestions: &theirs
    - The service was reached, so read its own log and health for that time.
  examples: ['urllib.error.HTTPError: HTTP Error 503: Service Unavailable', 'AxiosError: Request failed with status code 500', 'PUT failed with status 507: No space left on device']

- name: service-refuses
  cause: DependencyError
  priority: 49
  match:
    - sqlstate 53*, sqlstate 57*, sql state 53*, sql state 57*, 53300, 57P01, 57P03, 57014, 25006, 40P01, 55P03, 08004, error 1040, error 1290, error 1205, error 1213, error 1226, error 1203
    - connections, clients, connection slots, sessions, connection limit + too many, max number, maximum, exceeded, reserved, reached
    - read only, readonly + transaction, replica, slave, server, mode, option, node, standby, index, cluster
    - database system starting up, database system shutting down, in recovery mode, not yet accepting connections, not currently accepting connections, loading dataset in memory, MISCONF, CLUSTERDOWN, MASTERDOWN, NOREPLICAS, WRONGTYPE, BUSY redis
    - not primary, not writable primary, not master, no leader, not leader, leader not available, not enough replicas, vault sealed, cluster block exception, precondition failed, database space exceeded, resource locked, no responders, SERVER_ERROR
    - deadlock detected, deadlock found, lock wait timeout, canceling statement, terminating connection due to, maximum payload, record too large, message size too large, larger than available brokers, jetstream not enabled, JetStream not enabled
  unless: ['file system, filesystem, ulimit, open files, file descriptor*, $config, must']
  summary: 'A service that the program depends on refused the request[: {message}].'
  suggestions: *theirs
  examples: ['ERROR:  canceling statement due to statement timeout', 'nats: maximum connections exceeded']

- name: service-answers-error
  cause: DependencyError
  priority: 23
  confidence: Low
  match:
    - response error, reply error, http error, http status error, api error, api exception, server error, error response, error from server, rpc error, command error err, unexpected status, bad status, server returned, server responded
    - no matching distribution, cannot download, download failed, cannot fetch, could not resolve dependencies
  summary: 'A service that the program depends on seems to have answered with an error[: {message}].'
  suggestions: *theirs
  examples: ['redis.exceptions.ResponseError: DB index is out of bounds']
