# Written by hack/record.
program: "memcached"
version: "1.6.18"
language: "C"
batch: 4
recordings:
  - name: "few-files"
    broken: "Its connection limit needs more open files than it may have."
    command: ["memcached", "-l", "127.0.0.1", "-c", "65536"]
    exitCode: 71
    cause: "LimitReached"
    decisive: ["failed to set rlimit for open files"]
    log: |2+
      failed to set rlimit for open files. Try starting as root or requesting smaller maxconns value.
  - name: "large-items"
    broken: "The item size is more than half of the memory."
    command: ["memcached", "-l", "127.0.0.1", "-m", "16", "-I", "32m"]
    exitCode: 64
    cause: "InvalidArguments"
    also: "InvalidConfig"
    decisive: ["Cannot set item size limit higher than 1/2 of memory max"]
    log: |2+
      Cannot set item size limit higher than 1/2 of memory max.
  - name: "port-taken"
    broken: "Another process holds its port."
    command: ["memcached", "-l", "127.0.0.1", "-v"]
    exitCode: 71
    cause: "PortInUse"
    decisive: ["Address already in use"]
    log: |2+
      failed to listen on one of interface(s) 127.0.0.1: Address already in use
  - name: "few-threads"
    broken: "It starts more threads than it may."
    command: ["memcached", "-l", "127.0.0.1", "-t", "32"]
    exitCode: 1
    cause: "LimitReached"
    decisive: ["Can't create thread: Resource temporarily unavailable"]
    log: |2+
      Can't create thread: Resource temporarily unavailable
  - name: "no-library"
    broken: "A shared library is not in the image."
    command: ["memcached", "-l", "127.0.0.1", "-v"]
    exitCode: 127
    cause: "MissingModule"
    decisive: ["error while loading shared libraries: libevent"]
    log: |2+
      memcached: error while loading shared libraries: libevent-2.1.so.7: cannot open shared object file: No such file or directory
  - name: "root-volume"
    broken: "The volume for its external store belongs to root."
    command: ["memcached", "-l", "127.0.0.1", "-o", "ext_path=/data/extstore:1G"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["Permission denied"]
    log: |2+
      Failed to initialize external storage: failed to open file
      extstore open: Permission denied
