# What a program says of the services, files and modules that it needs, in words of its own.
- name: credential-refused
  cause: AuthenticationFailed
  priority: 38
  match:
    - $credential + denied, rejected, refused, expired, revoked, not accepted, not authori*, violation, wrong, incorrect, mismatch, not match, no password
    - decryption failed, cannot decrypt + $credential, secret*, key
    - auth error, auth exception, auth fail*, authentication fail*, authorization exception, authorization error, cannot login, cannot log in, cannot authori*, not allowed to connect, no permission to, no permissions to, invalid login, invalid user, user not exist, user not found, not logged in, access refused, password required, requires password, password must string
  unless: ['permission denied, $unparsed, $config, $certificate']
  summary: 'A service refused the program''s credentials[: {message}].'
  suggestions:
    - Compare the Secret with what the service expects; look for a trailing newline, an expired token, or a database that kept its first password.
  examples: ['ERROR the broker rejected our token']

- name: certificate-unusable
  cause: TlsFailure
  priority: 45
  match:
    - $certificate + expired, mismatch*, not match, untrusted, not trusted, cannot verif*, verification, verify failed, cannot load, cannot pars*, cannot read, cannot decrypt, bad decrypt, no start line, malformed, tampered, too small, too weak, unknown ca, alert, not valid for, subject name, error setting, invalid certificate, invalid pem, invalid key, bad certificate, no certificate*, cannot find any, password incorrect, error loading, error parsing
    - tls error, ssl error, tls fail*, ssl fail*, handshake fail*, secure connection, requires tls, requires ssl, tls required, ssl required, key values mismatch, host key verification
  unless: ['$os_refusal, no such file, not exist, file not found, handshake error from, timeout, timed out, <flag>, directive, unknown']
  summary: 'TLS could not be set up[: {message}].'
  suggestions:
    - Check that the certificate and key are whole, current and a pair, that both sides expect TLS, and that each trusts the other's CA.
  examples: ['FATAL:  could not load server certificate file "s.crt": no start line']

- name: name-unresolved
  cause: DnsFailure
  priority: 44
  match:
    - host, hostname, host name, dns, domain, address, server name + cannot resolv*, not resolv*, unresolv*, resolution, lookup fail*, cannot look*, host not found, hostname not found, unknown host, nxdomain
    - getaddrinfo, gethostbyname, nxdomain, name lookup + $failed, nxdomain
  summary: 'A host name does not resolve[: {message}].'
  suggestions:
    - Check the spelling and that the Service exists; from another namespace it is NAME.NAMESPACE, and a headless one needs a ready Pod.
  examples: ['fatal: address of the master is not resolvable']

- name: service-silent
  cause: DependencyUnreachable
  priority: 31
  match:
    - $service, connect*, request, dial* + $timed_out, unreachable, not reachable, cannot reach*, unavailable, not available, down, offline, hung up, gone away, closed unexpectedly, empty reply, cannot contact, cannot ping, not running
    - no servers available, no available server*, no reachable, no route, no nodes available, no hosts available, no brokers, no servers, all hosts, connection error, connect error, network error, transport error, transport failure, disconnected, remote end closed
  unless: ['$lock, $code_error, read rds, op exists, unreachable no execute, unreachable no schedule, shut down, shutting down, $invalid, $unknown, $unparsed']
  summary: 'The program cannot reach a service that it depends on[ at {address}].'
  suggestions:
    - Check the address, and that the service is running and its Service has ready endpoints.
  examples: ['nats: no servers available for connection', 'curl: (52) Empty reply from server']

- name: command-absent
  cause: CommandNotFound
  priority: 52
  match:
    - cannot spawn, cannot exec, cannot execute, cannot run command, cannot run program, cannot launch, cannot start no such file, execve, execvp, execv, spawn error, exec failed + $missing, ENOENT
    - executable, command, binary, interpreter + not found in path, not in path, not on path, cannot find command, cannot find executable, executable not found, no such executable, not installed
  unless: ['sql*, query, $table, module, goal, task']
  summary: 'A command that the program runs is not in the image, or not on its PATH[: {message}].'
  suggestions:
    - Check the spelling, and that this tag of the image has it; slim and distroless images lack most tools.
  examples: ["error: Failed to spawn: uvicorn\n  cause: No such file or directory (os error 2)"]

- name: module-absent
  cause: MissingModule
  priority: 40
  match:
    - $module + $missing, cannot load, cannot import, cannot resolve, not available, not in goroot, no required module, not in std
    - please install, pip install, npm install, bundle install, gem install, composer install, you need to install, must installed, not installed, no such module, cannot resolve import, unresolved import, module not registered, unknown encoder, unknown decoder, undefined function, undef, cannot open shared
    - requires, required, require, needs + python, node, node js, ruby, java, php, go, perl, jdk, jre + version, higher, later, newer, running
  unless: ['$config, $os_refusal, $code_error, attribute, class path resource, <url>, <var>, initialising module, not found in module']
  summary: 'A module is missing from the image, or is the wrong version[: {message}].'
  suggestions:
    - Add it to the image's dependencies, or pin it to a version that the program works with, and rebuild the image.
  examples: ['Error: Please install pg package manually']

- name: file-absent
  cause: MissingFile
  priority: 38
  match:
    - $file + not exist*, not found, cannot found, cannot find, cannot locate, nonexistent, non existent, no such, cannot stat
    - missing + directory, folder, file, needed by + <path>, needed by
    - yml, yaml, json, toml, xml, conf, ini, csv, txt, sql, playbook + cannot found, not exist
    - no pom, no makefile, no configuration file, no config file, no hostkeys, no such directory
    - not git repository, no input files, no makefile found, no rule to make target + needed by, not git repository, no input files, no makefile found
    - $config, model, checkpoint, dataset, index html, build + not exist, cannot found, cannot find, cannot locate, file not found, no config* + in <path>, at <path>, file
  unless: ['line <n>, field, key, section, property, attribute, directive, <url>']
  summary: 'A file or directory that the program needs does not exist[: {message}].'
  suggestions:
    - Check the path, and that the image or a mounted volume provides it.
  examples: ['fatal: not a git repository (or any of the parent directories): .git']

- name: cannot-open
  cause: MissingFile
  priority: 35
  confidence: Low
  match: ['cannot open, cannot access, error opening, cannot stat + $file']
  unless: ['$os_refusal, $invalid, $unparsed, $store, $lock, for writing']
  summary: 'The program cannot open a file, perhaps because it does not exist[: {message}].'
  suggestions:
    - Check the path, that the image or a mounted volume provides it, and that the container's user may read it.
  examples: ['Error: Unable to open config file /etc/broker.conf.']

- name: access-refused
  cause: PermissionDenied
  priority: 41
  match:
    - $file, $store + not readable, not writable, not writeable, not accessible, no permission*, access rights, insufficient permission*, not have permission*, wrong owner*, not owned by, must owned by, check permission*, access denied
    - as root, root user, superuser, super user, root privileges, root execution + cannot run, not run, not allowed, not permitted, refus*, must, only, not supported, please, not start, need*, require*
    - cannot switch user, cannot change user, cannot drop privileges, cannot setuid, cannot setgid, cannot chown, cannot change ownership, cannot lock memory, mlockall failed
  unless: ['password, role, sqlstate, create']
  summary: 'The container''s user is not one that the program can work as[: {message}].'
  suggestions:
    - Run as the user that the image expects (runAsUser), and check who owns the files that it needs.
  examples: ['"root" execution of the PostgreSQL server is not permitted.']
