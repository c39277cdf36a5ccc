# Written by hack/record.
program: "squid"
version: "5.7"
language: "C++"
batch: 4
recordings:
  - name: "unknown-acl"
    broken: "A rule names a list that is not defined."
    command: ["squid", "-N", "-d", "1", "-f", "/app/squid.conf"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["ACL not found: partners"]
    log: |2+
      2026/12/30 04:52:31| ACL not found: partners
      2026/12/30 04:52:31| FATAL: Bungled /app/squid.conf line 9: http_access allow partners
      2026/12/30 04:52:31| Squid Cache (Version 5.7): Terminated abnormally.
      CPU Usage: 0.017 seconds = 0.004 user + 0.013 sys
      Maximum Resident Size: 66720 KB
      Page faults with physical i/o: 0
  - name: "left-pid-file"
    broken: "An earlier run's PID file names a process that exists."
    command: ["squid", "-N", "-d", "1", "-f", "/app/squid.conf"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["Squid is already running"]
    log: |2+
      2026/12/30 04:52:30| FATAL: Squid is already running: Found fresh instance PID file (/data/squid.pid) with PID 27
          exception location: Instance.cc(121) ThrowIfAlreadyRunningWith
  - name: "no-cache-folders"
    broken: "The cache's folders have not been made."
    command: ["squid", "-N", "-d", "1", "-f", "/app/squid.conf"]
    exitCode: 1
    cause: "MissingFile"
    also: "StoredDataUnusable"
    decisive: ["Failed to verify one of the swap directories"]
    log: |2+
      2026/12/30 04:52:30| Current Directory is /app
      2026/12/30 04:52:30| Starting Squid Cache version 5.7 for x86_64-pc-linux-gnu...
      2026/12/30 04:52:30| Service Name: squid
      2026/12/30 04:52:30| Process ID 27
      2026/12/30 04:52:30| Process Roles: master worker
      2026/12/30 04:52:30| With 1024 file descriptors available
      2026/12/30 04:52:30| Initializing IP Cache...
      2026/12/30 04:52:30| DNS Socket created at [::], FD 8
      2026/12/30 04:52:30| DNS Socket created at 0.0.0.0, FD 9
      2026/12/30 04:52:30| Adding nameserver 127.0.0.1 from /etc/resolv.conf
      2026/12/30 04:52:30| Logfile: opening log stdio:/dev/stdout
      2026/12/30 04:52:30| WARNING: no_suid: setuid(0): (1) Operation not permitted
      2026/12/30 04:52:31| Unlinkd pipe opened on FD 14
      2026/12/30 04:52:31| Local cache digest enabled; rebuild/rewrite every 3600/3600 sec
      2026/12/30 04:52:31| Store logging disabled
      2026/12/30 04:52:31| Swap maxSize 102400 + 262144 KB, estimated 28041 objects
      2026/12/30 04:52:31| Target number of buckets: 1402
      2026/12/30 04:52:31| Using 8192 Store buckets
      2026/12/30 04:52:31| Max Mem  size: 262144 KB
      2026/12/30 04:52:31| Max Swap size: 102400 KB
      2026/12/30 04:52:31| ERROR: /data/cache: (2) No such file or directory
      2026/12/30 04:52:31| Not currently OK to rewrite swap log.
      2026/12/30 04:52:31| storeDirWriteCleanLogs: Operation aborted.
      2026/12/30 04:52:31| FATAL: 	Failed to verify one of the swap directories, Check cache.log
      	for details.  Run 'squid -z' to create swap directories
      	if needed, or if running Squid for the first time.
      2026/12/30 04:52:31| Squid Cache (Version 5.7): Terminated abnormally.
      2026/12/30 04:52:31| Removing PID file (/data/squid.pid)
  - name: "root-log"
    broken: "Its log's folder belongs to another user."
    command: ["squid", "-N", "-d", "1", "-f", "/app/squid.conf"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["Cannot open '/var/log/squid/access.log' for writing"]
    log: |2+
      2026/12/30 04:52:31| Current Directory is /app
      2026/12/30 04:52:31| Starting Squid Cache version 5.7 for x86_64-pc-linux-gnu...
      2026/12/30 04:52:31| Service Name: squid
      2026/12/30 04:52:31| Process ID 27
      2026/12/30 04:52:31| Process Roles: master worker
      2026/12/30 04:52:31| With 1024 file descriptors available
      2026/12/30 04:52:31| Initializing IP Cache...
      2026/12/30 04:52:31| DNS Socket created at [::], FD 8
      2026/12/30 04:52:31| DNS Socket created at 0.0.0.0, FD 9
      2026/12/30 04:52:31| Adding nameserver 127.0.0.1 from /etc/resolv.conf
      2026/12/30 04:52:31| Logfile: opening log stdio:/dev/stdout
      2026/12/30 04:52:31| Logfile: opening log stdio:/var/log/squid/access.log
      2026/12/30 04:52:31| storeDirWriteCleanLogs: Starting...
      2026/12/30 04:52:31|   Finished.  Wrote 0 entries.
      2026/12/30 04:52:31|   Took 0.00 seconds (  0.00 entries/sec).
      2026/12/30 04:52:31| FATAL: Cannot open '/var/log/squid/access.log' for writing.
      	The parent directory must be writeable by the
      	user 'proxy', which is the cache_effective_user
      	set in squid.conf.
      2026/12/30 04:52:31| Squid Cache (Version 5.7): Terminated abnormally.
      2026/12/30 04:52:31| Removing PID file (/data/squid.pid)
  - name: "port-taken"
    broken: "Another process holds its port."
    command: ["squid", "-N", "-d", "1", "-f", "/app/squid.conf"]
    exitCode: 1
    cause: "PortInUse"
    decisive: ["Address already in use"]
    log: |2+
      2026/12/30 04:52:32| Current Directory is /app
      2026/12/30 04:52:32| Starting Squid Cache version 5.7 for x86_64-pc-linux-gnu...
      2026/12/30 04:52:32| Service Name: squid
      2026/12/30 04:52:32| Process ID 29
      2026/12/30 04:52:32| Process Roles: master worker
      2026/12/30 04:52:32| With 1024 file descriptors available
      2026/12/30 04:52:32| Initializing IP Cache...
      2026/12/30 04:52:32| DNS Socket created at [::], FD 8
      2026/12/30 04:52:32| DNS Socket created at 0.0.0.0, FD 9
      2026/12/30 04:52:32| Adding nameserver 127.0.0.1 from /etc/resolv.conf
      2026/12/30 04:52:32| Logfile: opening log stdio:/dev/stdout
      2026/12/30 04:52:32| Local cache digest enabled; rebuild/rewrite every 3600/3600 sec
      2026/12/30 04:52:32| Store logging disabled
      2026/12/30 04:52:32| Swap maxSize 0 + 262144 KB, estimated 20164 objects
      2026/12/30 04:52:32| Target number of buckets: 1008
      2026/12/30 04:52:32| Using 8192 Store buckets
      2026/12/30 04:52:32| Max Mem  size: 262144 KB
      2026/12/30 04:52:32| Max Swap size: 0 KB
      2026/12/30 04:52:32| Using Least Load store dir selection
      2026/12/30 04:52:32| Current Directory is /app
      2026/12/30 04:52:32| Finished loading MIME types and icons.
      2026/12/30 04:52:32| commBind Cannot bind socket FD 11 to 127.0.0.1:3128: (98) Address already in use
      2026/12/30 04:52:32| HTCP Disabled.
      2026/12/30 04:52:32| Squid plugin modules loaded: 0
      2026/12/30 04:52:32| Adaptation support is off.
      2026/12/30 04:52:32| Closing HTTP(S) port 127.0.0.1:3128
      2026/12/30 04:52:32| storeDirWriteCleanLogs: Starting...
      2026/12/30 04:52:32|   Finished.  Wrote 0 entries.
      2026/12/30 04:52:32|   Took 0.00 seconds (  0.00 entries/sec).
      2026/12/30 04:52:32| FATAL: Unable to open HTTP Socket
      2026/12/30 04:52:32| Squid Cache (Version 5.7): Terminated abnormally.
      2026/12/30 04:52:32| Removing PID file (/data/squid.pid)
  - name: "healthy"
    broken: "Nothing: clients ask for hosts that are down or unknown, and then it is killed."
    command: ["squid", "-N", "-d", "1", "-f", "/app/squid.conf"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      2026/12/30 04:52:31| Current Directory is /app
      2026/12/30 04:52:31| Starting Squid Cache version 5.7 for x86_64-pc-linux-gnu...
      2026/12/30 04:52:31| Service Name: squid
      2026/12/30 04:52:31| Process ID 27
      2026/12/30 04:52:31| Process Roles: master worker
      2026/12/30 04:52:31| With 1024 file descriptors available
      2026/12/30 04:52:31| Initializing IP Cache...
      2026/12/30 04:52:31| DNS Socket created at [::], FD 8
      2026/12/30 04:52:31| DNS Socket created at 0.0.0.0, FD 9
      2026/12/30 04:52:31| Adding nameserver 127.0.0.1 from /etc/resolv.conf
      2026/12/30 04:52:31| Logfile: opening log stdio:/dev/stdout
      2026/12/30 04:52:31| Local cache digest enabled; rebuild/rewrite every 3600/3600 sec
      2026/12/30 04:52:31| Store logging disabled
      2026/12/30 04:52:31| Swap maxSize 0 + 262144 KB, estimated 20164 objects
      2026/12/30 04:52:31| Target number of buckets: 1008
      2026/12/30 04:52:31| Using 8192 Store buckets
      2026/12/30 04:52:31| Max Mem  size: 262144 KB
      2026/12/30 04:52:31| Max Swap size: 0 KB
      2026/12/30 04:52:31| Using Least Load store dir selection
      2026/12/30 04:52:31| Current Directory is /app
      2026/12/30 04:52:31| Finished loading MIME types and icons.
      2026/12/30 04:52:31| HTCP Disabled.
      2026/12/30 04:52:31| Squid plugin modules loaded: 0
      2026/12/30 04:52:31| Adaptation support is off.
      2026/12/30 04:52:31| Accepting HTTP Socket connections at conn3 local=127.0.0.1:3128 remote=[::] FD 11 flags=9
      2026/12/30 04:52:32| storeLateRelease: released 0 objects
      1798606353.443      6 127.0.0.1 TCP_MISS/200 255 GET http://api.shop.invalid:8000/ - HIER_DIRECT/127.0.0.1 text/plain
      1798606353.474      0 127.0.0.1 TCP_MISS/503 3457 GET http://api.shop.invalid:9000/ - HIER_DIRECT/127.0.0.1 text/html
      1798606353.514      0 127.0.0.1 TCP_MISS/502 3409 GET http://gone.invalid/ - HIER_NONE/- text/html
      1798606353.546      5 127.0.0.1 TCP_MISS/200 255 GET http://api.shop.invalid:8000/errors - HIER_DIRECT/127.0.0.1 text/plain
      1798606353.549      0 127.0.0.1 NONE_NONE/400 3387 BAD error:invalid-request - HIER_NONE/- text/html
