# Written by hack/record.
program: "postgresql"
version: "15.20"
language: "C"
batch: 1
recordings:
  - name: "older-data"
    broken: "The data directory is marked as made by the previous major version."
    command: ["postgres", "-D", "/data/pg"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["database files are incompatible with server", "initialized by PostgreSQL version 14"]
    log: |2+
      2026-12-30 04:21:05.563 GMT [30] FATAL:  database files are incompatible with server
      2026-12-30 04:21:05.563 GMT [30] DETAIL:  The data directory was initialized by PostgreSQL version 14, which is not compatible with this version 15.20 (Debian 15.20-0+deb12u1).
  - name: "lost-wal"
    broken: "The write-ahead log's segments were deleted to free space."
    command: ["postgres", "-D", "/data/pg"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["could not locate a valid checkpoint record"]
    log: |2+
      2026-12-30 04:21:05.723 GMT [30] LOG:  starting PostgreSQL 15.20 (Debian 15.20-0+deb12u1) on x86_64-pc-linux-gnu, compiled by gcc (Debian 12.2.0-14+deb12u1) 12.2.0, 64-bit
      2026-12-30 04:21:05.723 GMT [30] LOG:  listening on IPv4 address "127.0.0.1", port 5432
      2026-12-30 04:21:05.723 GMT [30] LOG:  listening on Unix socket "/var/run/postgresql/.s.PGSQL.5432"
      2026-12-30 04:21:05.742 GMT [35] LOG:  database system was shut down at 2026-12-30 04:14:30 GMT
      2026-12-30 04:21:05.742 GMT [35] LOG:  invalid primary checkpoint record
      2026-12-30 04:21:05.742 GMT [35] PANIC:  could not locate a valid checkpoint record
      2026-12-30 04:21:05.749 GMT [30] LOG:  startup process (PID 35) was terminated by signal 6: Aborted
      2026-12-30 04:21:05.749 GMT [30] LOG:  terminating any other active server processes
      2026-12-30 04:21:05.751 GMT [30] LOG:  shutting down due to startup process failure
      2026-12-30 04:21:05.773 GMT [30] LOG:  database system is shut down
  - name: "second-server"
    broken: "Another server is running on the same volume."
    command: ["postgres", "-D", "/data/pg"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["lock file \"postmaster.pid\" already exists"]
    log: |2+
      2026-12-30 04:21:06.219 GMT [42] FATAL:  lock file "postmaster.pid" already exists
      2026-12-30 04:21:06.219 GMT [42] HINT:  Is another postmaster (PID 30) running in data directory "/data/pg"?
  - name: "open-directory"
    broken: "The data directory is group-writable, as fsGroup leaves it."
    command: ["postgres", "-D", "/data/pg"]
    exitCode: 1
    cause: "PermissionDenied"
    also: "StoredDataUnusable"
    decisive: ["has invalid permissions"]
    log: |2+
      2026-12-30 04:21:07.028 GMT [30] FATAL:  data directory "/data/pg" has invalid permissions
      2026-12-30 04:21:07.028 GMT [30] DETAIL:  Permissions should be u=rwx (0700) or u=rwx,g=rx (0750).
  - name: "bad-unit"
    broken: "shared_buffers is given in Kubernetes' units."
    command: ["postgres", "-D", "/data/pg"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["invalid value for parameter \"shared_buffers\""]
    log: |2+
      2026-12-30 04:21:08.763 GMT [30] LOG:  invalid value for parameter "shared_buffers": "512Mi"
      2026-12-30 04:21:08.763 GMT [30] HINT:  Valid units for this parameter are "B", "kB", "MB", "GB", and "TB".
      2026-12-30 04:21:08.764 GMT [30] FATAL:  configuration file "/data/pg/postgresql.conf" contains errors
  - name: "missing-extension"
    broken: "A preloaded extension is not in the image."
    command: ["postgres", "-D", "/data/pg", "-c", "shared_preload_libraries=timescaledb"]
    exitCode: 1
    cause: "MissingModule"
    also: "MissingFile"
    decisive: ["could not access file \"timescaledb\""]
    log: |2+
      2026-12-30 04:21:09.017 GMT [30] FATAL:  could not access file "timescaledb": No such file or directory
      2026-12-30 04:21:09.017 GMT [30] LOG:  database system is shut down
  - name: "full-wal"
    broken: "The volume fills during a bulk load, so the write-ahead log cannot grow."
    command: ["postgres", "-D", "/data/pg"]
    exitCode: 1
    cause: "DiskFull"
    decisive: ["No space left on device"]
    log: |2+
      2026-12-30 04:21:09.283 GMT [35] LOG:  starting PostgreSQL 15.20 (Debian 15.20-0+deb12u1) on x86_64-pc-linux-gnu, compiled by gcc (Debian 12.2.0-14+deb12u1) 12.2.0, 64-bit
      2026-12-30 04:21:09.283 GMT [35] LOG:  listening on IPv4 address "127.0.0.1", port 5432
      2026-12-30 04:21:09.283 GMT [35] LOG:  listening on Unix socket "/var/run/postgresql/.s.PGSQL.5432"
      2026-12-30 04:21:09.301 GMT [42] LOG:  database system was shut down at 2026-12-30 04:14:30 GMT
      2026-12-30 04:21:09.342 GMT [35] LOG:  database system is ready to accept connections
      2026-12-30 04:21:09.850 GMT [50] ERROR:  relation "evnts" does not exist at character 15
      2026-12-30 04:21:09.850 GMT [50] STATEMENT:  select * from evnts
      2026-12-30 04:21:10.703 GMT [62] PANIC:  could not write to file "pg_wal/xlogtemp.62": No space left on device
      2026-12-30 04:21:10.703 GMT [62] STATEMENT:  update events set id = 2 where ctid = (select min(ctid) from events)
      2026-12-30 04:21:10.713 GMT [35] LOG:  server process (PID 62) was terminated by signal 6: Aborted
      2026-12-30 04:21:10.713 GMT [35] DETAIL:  Failed process was running: update events set id = 2 where ctid = (select min(ctid) from events)
      2026-12-30 04:21:10.713 GMT [35] LOG:  terminating any other active server processes
      2026-12-30 04:21:10.723 GMT [35] LOG:  all server processes terminated; reinitializing
      2026-12-30 04:21:10.781 GMT [63] LOG:  database system was interrupted; last known up at 2026-12-30 04:21:09 GMT
      2026-12-30 04:21:10.808 GMT [63] LOG:  database system was not properly shut down; automatic recovery in progress
      2026-12-30 04:21:10.814 GMT [63] LOG:  redo starts at 0/1511B00
      2026-12-30 04:21:10.827 GMT [63] LOG:  redo done at 0/170CA58 system usage: CPU: user: 0.00 s, system: 0.00 s, elapsed: 0.01 s
      2026-12-30 04:21:10.832 GMT [63] FATAL:  could not write to file "pg_wal/xlogtemp.63": No space left on device
      2026-12-30 04:21:10.849 GMT [35] LOG:  startup process (PID 63) exited with exit code 1
      2026-12-30 04:21:10.849 GMT [35] LOG:  terminating any other active server processes
      2026-12-30 04:21:10.852 GMT [35] LOG:  shutting down due to startup process failure
      2026-12-30 04:21:10.873 GMT [35] LOG:  database system is shut down
  - name: "healthy"
    broken: "Nothing: clients send bad queries and wrong passwords, and then it is killed."
    command: ["postgres", "-D", "/data/pg"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      2026-12-30 04:21:09.447 GMT [30] LOG:  starting PostgreSQL 15.20 (Debian 15.20-0+deb12u1) on x86_64-pc-linux-gnu, compiled by gcc (Debian 12.2.0-14+deb12u1) 12.2.0, 64-bit
      2026-12-30 04:21:09.449 GMT [30] LOG:  listening on IPv4 address "127.0.0.1", port 5432
      2026-12-30 04:21:09.449 GMT [30] LOG:  listening on Unix socket "/var/run/postgresql/.s.PGSQL.5432"
      2026-12-30 04:21:09.464 GMT [37] LOG:  database system was shut down at 2026-12-30 04:14:30 GMT
      2026-12-30 04:21:09.498 GMT [30] LOG:  database system is ready to accept connections
      2026-12-30 04:21:10.172 GMT [45] ERROR:  relation "orders" does not exist at character 15
      2026-12-30 04:21:10.172 GMT [45] STATEMENT:  select * from orders
      2026-12-30 04:21:10.473 GMT [47] ERROR:  duplicate key value violates unique constraint "t_pkey"
      2026-12-30 04:21:10.473 GMT [47] DETAIL:  Key (id)=(1) already exists.
      2026-12-30 04:21:10.473 GMT [47] STATEMENT:  insert into t values (1), (1)
      2026-12-30 04:21:10.733 GMT [49] ERROR:  could not open file "/etc/shadow" for reading: Permission denied
      2026-12-30 04:21:10.733 GMT [49] STATEMENT:  select pg_read_file('/etc/shadow')
      2026-12-30 04:21:10.905 GMT [51] ERROR:  division by zero
      2026-12-30 04:21:10.905 GMT [51] STATEMENT:  select 1/0
      2026-12-30 04:21:11.112 GMT [53] FATAL:  password authentication failed for user "postgres"
      2026-12-30 04:21:11.112 GMT [53] DETAIL:  User "postgres" has no password assigned.
      	Connection matched pg_hba.conf line 2: "host all all 127.0.0.1/32 scram-sha-256"
      2026-12-30 04:21:11.208 GMT [55] FATAL:  database "reports" does not exist
      2026-12-30 04:21:11.329 GMT [35] LOG:  checkpoint starting: immediate force wait
      2026-12-30 04:21:11.331 GMT [35] LOG:  checkpoint complete: wrote 39 buffers (0.2%); 0 WAL file(s) added, 0 removed, 0 recycled; write=0.002 s, sync=0.001 s, total=0.002 s; sync files=33, longest=0.001 s, average=0.000 s; distance=126 kB, estimate=126 kB
