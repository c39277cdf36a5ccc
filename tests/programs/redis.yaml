# Written by hack/record.
program: "redis"
version: "7.0.15"
language: "C"
batch: 1
recordings:
  - name: "cut-snapshot"
    broken: "The snapshot was cut short."
    command: ["redis-server", "/app/redis.conf"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["Unexpected EOF reading RDB file"]
    log: |2+
      40:C 30 Dec 2026 04:16:05.820 # oO0OoO0OoO0Oo Redis is starting oO0OoO0OoO0Oo
      40:C 30 Dec 2026 04:16:05.825 # Redis version=7.0.15, bits=64, commit=00000000, modified=0, pid=40, just started
      40:C 30 Dec 2026 04:16:05.825 # Configuration loaded
      40:M 30 Dec 2026 04:16:05.826 * monotonic clock: POSIX clock_gettime
      40:M 30 Dec 2026 04:16:05.826 * Running mode=standalone, port=6379.
      40:M 30 Dec 2026 04:16:05.826 # Server initialized
      40:M 30 Dec 2026 04:16:05.826 # WARNING Memory overcommit must be enabled! Without it, a background save or replication may fail under low memory condition. Being disabled, it can can also cause failures without low memory condition, see https://github.com/jemalloc/jemalloc/issues/1328. To fix this issue add 'vm.overcommit_memory = 1' to /etc/sysctl.conf and then reboot or run the command 'sysctl vm.overcommit_memory=1' for this to take effect.
      40:M 30 Dec 2026 04:16:05.827 * Loading RDB produced by version 7.0.15
      40:M 30 Dec 2026 04:16:05.827 * RDB age 0 seconds
      40:M 30 Dec 2026 04:16:05.827 * RDB memory usage when created 0.91 Mb
      40:M 30 Dec 2026 04:16:05.827 # Short read or OOM loading DB. Unrecoverable error, aborting now.
      40:M 30 Dec 2026 04:16:05.827 # Internal error in RDB reading offset 0, function at rdb.c:3249 -> Unexpected EOF reading RDB file
      [offset 0] Checking RDB file dump.rdb
      [offset 27] AUX FIELD redis-ver = '7.0.15'
      [offset 41] AUX FIELD redis-bits = '64'
      [offset 53] AUX FIELD ctime = '1798604165'
      [offset 68] AUX FIELD used-mem = '953224'
      [offset 80] AUX FIELD aof-base = '0'
      [offset 82] Selecting DB ID 0
      --- RDB ERROR DETECTED ---
      [offset 1589] Unexpected EOF reading RDB file
      [additional info] While doing: read-object-value
      [additional info] Reading key 'k108'
      [additional info] Reading type 0 (string)
      [info] 147 keys read
      [info] 0 expires
      [info] 0 already expired
  - name: "newer-snapshot"
    broken: "The snapshot's header gives the format of a newer release."
    command: ["redis-server", "/app/redis.conf"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["Can't handle RDB format version 12"]
    log: |2+
      38:C 30 Dec 2026 04:16:05.744 # oO0OoO0OoO0Oo Redis is starting oO0OoO0OoO0Oo
      38:C 30 Dec 2026 04:16:05.744 # Redis version=7.0.15, bits=64, commit=00000000, modified=0, pid=38, just started
      38:C 30 Dec 2026 04:16:05.744 # Configuration loaded
      38:M 30 Dec 2026 04:16:05.744 * monotonic clock: POSIX clock_gettime
      38:M 30 Dec 2026 04:16:05.747 * Running mode=standalone, port=6379.
      38:M 30 Dec 2026 04:16:05.747 # Server initialized
      38:M 30 Dec 2026 04:16:05.747 # WARNING Memory overcommit must be enabled! Without it, a background save or replication may fail under low memory condition. Being disabled, it can can also cause failures without low memory condition, see https://github.com/jemalloc/jemalloc/issues/1328. To fix this issue add 'vm.overcommit_memory = 1' to /etc/sysctl.conf and then reboot or run the command 'sysctl vm.overcommit_memory=1' for this to take effect.
      38:M 30 Dec 2026 04:16:05.748 # Can't handle RDB format version 12
      38:M 30 Dec 2026 04:16:05.748 # Fatal error loading the DB: Invalid argument. Exiting.
  - name: "corrupt-aof"
    broken: "The append-only file is overwritten in the middle."
    command: ["redis-server", "/app/redis.conf"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["Bad file format reading the append only file"]
    log: |2+
      37:C 30 Dec 2026 04:16:05.742 # oO0OoO0OoO0Oo Redis is starting oO0OoO0OoO0Oo
      37:C 30 Dec 2026 04:16:05.742 # Redis version=7.0.15, bits=64, commit=00000000, modified=0, pid=37, just started
      37:C 30 Dec 2026 04:16:05.742 # Configuration loaded
      37:M 30 Dec 2026 04:16:05.742 * monotonic clock: POSIX clock_gettime
      37:M 30 Dec 2026 04:16:05.743 * Running mode=standalone, port=6379.
      37:M 30 Dec 2026 04:16:05.743 # Server initialized
      37:M 30 Dec 2026 04:16:05.743 # WARNING Memory overcommit must be enabled! Without it, a background save or replication may fail under low memory condition. Being disabled, it can can also cause failures without low memory condition, see https://github.com/jemalloc/jemalloc/issues/1328. To fix this issue add 'vm.overcommit_memory = 1' to /etc/sysctl.conf and then reboot or run the command 'sysctl vm.overcommit_memory=1' for this to take effect.
      37:M 30 Dec 2026 04:16:05.746 * Reading RDB base file on AOF loading...
      37:M 30 Dec 2026 04:16:05.746 * Loading RDB produced by version 7.0.15
      37:M 30 Dec 2026 04:16:05.746 * RDB age 0 seconds
      37:M 30 Dec 2026 04:16:05.746 * RDB memory usage when created 0.84 Mb
      37:M 30 Dec 2026 04:16:05.746 * RDB is base AOF
      37:M 30 Dec 2026 04:16:05.746 * Done loading RDB, keys loaded: 0, keys expired: 0.
      37:M 30 Dec 2026 04:16:05.746 * DB loaded from base file appendonly.aof.1.base.rdb: 0.000 seconds
      37:M 30 Dec 2026 04:16:05.746 # Bad file format reading the append only file appendonly.aof.1.incr.aof: make a backup of your AOF file, then use ./redis-check-aof --fix <filename.manifest>
  - name: "unknown-directive"
    broken: "A directive is misspelt."
    command: ["redis-server", "/app/redis.conf"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["Bad directive or wrong number of arguments", "maxmemory-polcy"]
    log: |2+

      *** FATAL CONFIG FILE ERROR (Redis 7.0.15) ***
      Reading the configuration file, at line 3
      >>> 'maxmemory-polcy allkeys-lru'
      Bad directive or wrong number of arguments
  - name: "root-volume"
    broken: "The volume belongs to root."
    command: ["redis-server", "/app/redis.conf"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["Permission denied"]
    log: |2+
      27:C 30 Dec 2026 04:16:06.639 # oO0OoO0OoO0Oo Redis is starting oO0OoO0OoO0Oo
      27:C 30 Dec 2026 04:16:06.640 # Redis version=7.0.15, bits=64, commit=00000000, modified=0, pid=27, just started
      27:C 30 Dec 2026 04:16:06.640 # Configuration loaded
      27:M 30 Dec 2026 04:16:06.640 * monotonic clock: POSIX clock_gettime
      27:M 30 Dec 2026 04:16:06.643 * Running mode=standalone, port=6379.
      27:M 30 Dec 2026 04:16:06.643 # Server initialized
      27:M 30 Dec 2026 04:16:06.644 # WARNING Memory overcommit must be enabled! Without it, a background save or replication may fail under low memory condition. Being disabled, it can can also cause failures without low memory condition, see https://github.com/jemalloc/jemalloc/issues/1328. To fix this issue add 'vm.overcommit_memory = 1' to /etc/sysctl.conf and then reboot or run the command 'sysctl vm.overcommit_memory=1' for this to take effect.
      27:M 30 Dec 2026 04:16:06.644 # Can't open or create append-only dir appendonlydir: Permission denied
  - name: "port-taken"
    broken: "Another process holds its port."
    command: ["redis-server", "/app/redis.conf"]
    exitCode: 1
    cause: "PortInUse"
    decisive: ["Address already in use"]
    log: |2+
      29:C 30 Dec 2026 04:16:07.301 # oO0OoO0OoO0Oo Redis is starting oO0OoO0OoO0Oo
      29:C 30 Dec 2026 04:16:07.301 # Redis version=7.0.15, bits=64, commit=00000000, modified=0, pid=29, just started
      29:C 30 Dec 2026 04:16:07.301 # Configuration loaded
      29:M 30 Dec 2026 04:16:07.302 * monotonic clock: POSIX clock_gettime
      29:M 30 Dec 2026 04:16:07.302 # Warning: Could not create server TCP listening socket 127.0.0.1:6379: bind: Address already in use
      29:M 30 Dec 2026 04:16:07.302 # Failed listening on port 6379 (TCP), aborting.
  - name: "few-files"
    broken: "The limit on open files is too low to start."
    command: ["redis-server", "/app/redis.conf"]
    exitCode: 1
    cause: "LimitReached"
    decisive: ["is not enough for the server to start"]
    log: |2+
      27:C 30 Dec 2026 04:16:06.727 # oO0OoO0OoO0Oo Redis is starting oO0OoO0OoO0Oo
      27:C 30 Dec 2026 04:16:06.727 # Redis version=7.0.15, bits=64, commit=00000000, modified=0, pid=27, just started
      27:C 30 Dec 2026 04:16:06.727 # Configuration loaded
      27:M 30 Dec 2026 04:16:06.742 # Your current 'ulimit -n' of 24 is not enough for the server to start. Please increase your open file limit to at least 10032. Exiting.
  - name: "healthy"
    broken: "Nothing: it replicates from a primary that comes up late, and then it is killed."
    command: ["redis-server", "/app/redis.conf"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      27:C 30 Dec 2026 04:16:06.864 # oO0OoO0OoO0Oo Redis is starting oO0OoO0OoO0Oo
      27:C 30 Dec 2026 04:16:06.869 # Redis version=7.0.15, bits=64, commit=00000000, modified=0, pid=27, just started
      27:C 30 Dec 2026 04:16:06.869 # Configuration loaded
      27:S 30 Dec 2026 04:16:06.869 * monotonic clock: POSIX clock_gettime
      27:S 30 Dec 2026 04:16:06.870 * Running mode=standalone, port=6379.
      27:S 30 Dec 2026 04:16:06.870 # Server initialized
      27:S 30 Dec 2026 04:16:06.870 # WARNING Memory overcommit must be enabled! Without it, a background save or replication may fail under low memory condition. Being disabled, it can can also cause failures without low memory condition, see https://github.com/jemalloc/jemalloc/issues/1328. To fix this issue add 'vm.overcommit_memory = 1' to /etc/sysctl.conf and then reboot or run the command 'sysctl vm.overcommit_memory=1' for this to take effect.
      27:S 30 Dec 2026 04:16:06.871 * Ready to accept connections
      27:S 30 Dec 2026 04:16:06.871 * Connecting to MASTER 127.0.0.1:6380
      27:S 30 Dec 2026 04:16:06.871 * MASTER <-> REPLICA sync started
      27:S 30 Dec 2026 04:16:06.871 # Error condition on socket for SYNC: Connection refused
      27:S 30 Dec 2026 04:16:07.877 * Connecting to MASTER 127.0.0.1:6380
      27:S 30 Dec 2026 04:16:07.877 * MASTER <-> REPLICA sync started
      27:S 30 Dec 2026 04:16:07.877 # Error condition on socket for SYNC: Connection refused
      27:S 30 Dec 2026 04:16:08.882 * Connecting to MASTER 127.0.0.1:6380
      27:S 30 Dec 2026 04:16:08.882 * MASTER <-> REPLICA sync started
      27:S 30 Dec 2026 04:16:08.882 # Error condition on socket for SYNC: Connection refused
      27:S 30 Dec 2026 04:16:09.885 * Connecting to MASTER 127.0.0.1:6380
      27:S 30 Dec 2026 04:16:09.886 * MASTER <-> REPLICA sync started
      27:S 30 Dec 2026 04:16:09.886 * Non blocking connect for SYNC fired the event.
      27:S 30 Dec 2026 04:16:09.886 * Master replied to PING, replication can continue...
      27:S 30 Dec 2026 04:16:09.886 * Partial resynchronization not possible (no cached master)
      27:S 30 Dec 2026 04:16:09.886 * Full resync from master: b3d066aff0cd37b5e44b6b4b136e24d3b0e4fb61:0
      27:S 30 Dec 2026 04:16:09.888 * MASTER <-> REPLICA sync: receiving streamed RDB from master with EOF to disk
      27:S 30 Dec 2026 04:16:09.888 * MASTER <-> REPLICA sync: Flushing old data
      27:S 30 Dec 2026 04:16:09.888 * MASTER <-> REPLICA sync: Loading DB in memory
      27:S 30 Dec 2026 04:16:09.888 * Loading RDB produced by version 7.0.15
      27:S 30 Dec 2026 04:16:09.888 * RDB age 0 seconds
      27:S 30 Dec 2026 04:16:09.888 * RDB memory usage when created 0.92 Mb
      27:S 30 Dec 2026 04:16:09.888 * Done loading RDB, keys loaded: 0, keys expired: 0.
      27:S 30 Dec 2026 04:16:09.888 * MASTER <-> REPLICA sync: Finished with success
