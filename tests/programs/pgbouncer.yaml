# Written by hack/record.
program: "pgbouncer"
version: "1.18.0"
language: "C"
batch: 3
recordings:
  - name: "bad-mode"
    broken: "pool_mode has a value that does not exist."
    command: ["pgbouncer", "/app/pgbouncer.ini"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["invalid value \"transactional\" for parameter pool_mode"]
    log: |2+
      2026-12-30 04:35:17.107 UTC [27] ERROR invalid value "transactional" for parameter pool_mode in configuration (/app/pgbouncer.ini:8)
      2026-12-30 04:35:17.107 UTC [27] FATAL cannot load config file
  - name: "no-config"
    broken: "Its configuration is not mounted."
    command: ["pgbouncer", "/config/pgbouncer.ini"]
    exitCode: 1
    cause: "MissingFile"
    decisive: ["No such file or directory"]
    log: |2+
      2026-12-30 04:35:17.131 UTC [27] ERROR could not load file "/config/pgbouncer.ini": No such file or directory
      2026-12-30 04:35:17.136 UTC [27] FATAL cannot load config file
  - name: "port-taken"
    broken: "Another process holds its port."
    command: ["pgbouncer", "/app/pgbouncer.ini"]
    exitCode: 1
    cause: "PortInUse"
    decisive: ["Address already in use"]
    log: |2+
      2026-12-30 04:44:32.993 UTC [29] LOG kernel file descriptor limit: 20000 (hard: 20000); max_client_conn: 100, max expected fd use: 152
      2026-12-30 04:44:32.993 UTC [29] WARNING cannot listen on 127.0.0.1:6432: bind(): Address already in use
      2026-12-30 04:44:32.993 UTC [29] FATAL nowhere to listen on
  - name: "left-pid-file"
    broken: "An earlier run's PID file names a process that exists."
    command: ["pgbouncer", "/app/pgbouncer.ini"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["pidfile"]
    log: |2+
      2026-12-30 04:35:19.251 UTC [31] FATAL pidfile exists, another instance running?
  - name: "root-log"
    broken: "Its log's folder belongs to root."
    command: ["pgbouncer", "/app/pgbouncer.ini"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["Permission denied"]
    log: |2+
      2026-12-30 04:35:19.033 UTC 27 FATAL Cannot open logfile: '/var/log/pgbouncer.log': Permission denied
  - name: "healthy"
    broken: "Nothing: the database comes up late and a client has a wrong password, and then it is killed."
    command: ["pgbouncer", "/app/pgbouncer.ini"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      2026-12-30 04:35:19.535 UTC [27] LOG kernel file descriptor limit: 20000 (hard: 20000); max_client_conn: 100, max expected fd use: 152
      2026-12-30 04:35:19.546 UTC [27] LOG listening on 127.0.0.1:6432
      2026-12-30 04:35:19.546 UTC [27] LOG listening on unix:/tmp/.s.PGSQL.6432
      2026-12-30 04:35:19.546 UTC [27] LOG process up: PgBouncer 1.18.0, libevent 2.1.12-stable (epoll), adns: c-ares 1.18.1, tls: OpenSSL 3.0.22 25 Aug 2026
      2026-12-30 04:35:19.945 UTC [27] LOG C-0x560af26b76f0: shop/app@127.0.0.1:36048 login attempt: db=shop user=app tls=no
      2026-12-30 04:35:20.002 UTC [27] LOG S-0x560af26bedd0: shop/app@127.0.0.1:5432 closing because: connect failed (age=0s)
      2026-12-30 04:35:21.214 UTC [27] LOG S-0x560af26bedd0: shop/app@127.0.0.1:5432 closing because: connect failed (age=0s)
      2026-12-30 04:35:22.546 UTC [27] LOG S-0x560af26bedd0: shop/app@127.0.0.1:5432 closing because: connect failed (age=0s)
      2026-12-30 04:35:23.548 UTC [27] LOG S-0x560af26bedd0: shop/app@127.0.0.1:5432 new connection to server (from 127.0.0.1:40782)
      2026-12-30 04:35:23.581 UTC [27] WARNING server login failed: FATAL password authentication failed for user "app"
      2026-12-30 04:35:23.581 UTC [27] LOG C-0x560af26b76f0: shop/app@127.0.0.1:36048 closing because: password authentication failed for user "app" (age=3s)
      2026-12-30 04:35:23.581 UTC [27] WARNING C-0x560af26b76f0: shop/app@127.0.0.1:36048 pooler error: password authentication failed for user "app"
      2026-12-30 04:35:23.581 UTC [27] LOG S-0x560af26bedd0: shop/app@127.0.0.1:5432 closing because: login failed (age=0s)
      2026-12-30 04:35:27.190 UTC [27] LOG C-0x560af26b76f0: shop/app@127.0.0.1:51926 login attempt: db=shop user=app tls=no
      2026-12-30 04:35:27.221 UTC [27] ERROR C-0x560af26b76f0: shop/app@127.0.0.1:51926 password authentication failed
      2026-12-30 04:35:27.221 UTC [27] LOG C-0x560af26b76f0: shop/app@127.0.0.1:51926 closing because: SASL authentication failed (age=0s)
      2026-12-30 04:35:27.221 UTC [27] WARNING C-0x560af26b76f0: shop/app@127.0.0.1:51926 pooler error: SASL authentication failed
      2026-12-30 04:35:27.424 UTC [27] LOG C-0x560af26b76f0: (nodb)/app@127.0.0.1:51928 login attempt: db=reports user=app tls=no
      2026-12-30 04:35:27.470 UTC [27] LOG C-0x560af26b76f0: (nodb)/app@127.0.0.1:51928 login failed: db=reports user=app
      2026-12-30 04:35:27.470 UTC [27] LOG C-0x560af26b76f0: (nodb)/app@127.0.0.1:51928 closing because: no such database: reports (age=0s)
      2026-12-30 04:35:27.470 UTC [27] WARNING C-0x560af26b76f0: (nodb)/app@127.0.0.1:51928 pooler error: no such database: reports
      2026-12-30 04:35:27.694 UTC [27] LOG C-0x560af26b76f0: shop/app@127.0.0.1:51936 login attempt: db=shop user=app tls=no
      2026-12-30 04:35:27.736 UTC [27] LOG S-0x560af26bedd0: shop/app@127.0.0.1:5432 new connection to server (from 127.0.0.1:49838)
      2026-12-30 04:35:27.795 UTC [27] LOG C-0x560af26b76f0: shop/app@127.0.0.1:51936 closing because: client close request (age=0s)
      2026-12-30 04:35:27.960 UTC [27] LOG C-0x560af26b76f0: shop/app@127.0.0.1:51942 login attempt: db=shop user=app tls=no
      2026-12-30 04:35:28.001 UTC [27] LOG C-0x560af26b76f0: shop/app@127.0.0.1:51942 closing because: client close request (age=0s)
