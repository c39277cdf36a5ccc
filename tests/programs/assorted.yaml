# Single recordings of several programs, each of a kind of failure that is easy to misread.
program: assorted
batch: 0
recordings:
  - name: postgres-lost-wal
    exitCode: 1
    cause: StoredDataUnusable
    decisive: ['checkpoint record']
    log: |
      2026-12-30 02:45:20.832 UTC [5718] LOG:  starting PostgreSQL 15.20 (Debian 15.20-0+deb12u1) on x86_64-pc-linux-gnu, compiled by gcc (Debian 12.2.0-14+deb12u1) 12.2.0, 64-bit
      2026-12-30 02:45:20.832 UTC [5718] LOG:  listening on IPv4 address "127.0.0.1", port 5432
      2026-12-30 02:45:20.833 UTC [5718] LOG:  listening on Unix socket "./.s.PGSQL.5432"
      2026-12-30 02:45:20.838 UTC [5739] LOG:  database system was shut down at 2026-12-30 02:45:20 UTC
      2026-12-30 02:45:20.838 UTC [5739] LOG:  invalid primary checkpoint record
      2026-12-30 02:45:20.838 UTC [5739] PANIC:  could not locate a valid checkpoint record
      2026-12-30 02:45:20.838 UTC [5718] LOG:  startup process (PID 5739) was terminated by signal 6: Aborted
      2026-12-30 02:45:20.838 UTC [5718] LOG:  terminating any other active server processes
      2026-12-30 02:45:20.840 UTC [5718] LOG:  shutting down due to startup process failure
      2026-12-30 02:45:20.844 UTC [5718] LOG:  database system is shut down
  - name: postgres-no-hba
    exitCode: 1
    cause: InvalidConfig
    decisive: ['authentication method']
    log: |
      2026-12-30 02:45:26.257 UTC [5988] LOG:  starting PostgreSQL 15.20 (Debian 15.20-0+deb12u1) on x86_64-pc-linux-gnu, compiled by gcc (Debian 12.2.0-14+deb12u1) 12.2.0, 64-bit
      2026-12-30 02:45:26.258 UTC [5988] LOG:  listening on IPv4 address "127.0.0.1", port 5432
      2026-12-30 02:45:26.261 UTC [5988] LOG:  listening on Unix socket "./.s.PGSQL.5432"
      2026-12-30 02:45:26.263 UTC [5988] LOG:  invalid authentication method "scram"
      2026-12-30 02:45:26.263 UTC [5988] CONTEXT:  line 95 of configuration file "/app/data/pg_hba.conf"
      2026-12-30 02:45:26.263 UTC [5988] FATAL:  could not load pg_hba.conf
      2026-12-30 02:45:26.271 UTC [5988] LOG:  database system is shut down
  - name: redis-newer-rdb
    exitCode: 1
    cause: StoredDataUnusable
    decisive: ['RDB format version']
    log: |
      17871:C 30 Dec 2026 02:46:22.708 # oO0OoO0OoO0Oo Redis is starting oO0OoO0OoO0Oo
      17871:C 30 Dec 2026 02:46:22.708 # Redis version=7.0.15, bits=64, commit=00000000, modified=0, pid=17871, just started
      17871:C 30 Dec 2026 02:46:22.708 # Warning: no config file specified, using the default config. In order to specify a config file use redis-server /path/to/redis.conf
      17871:M 30 Dec 2026 02:46:22.710 * monotonic clock: POSIX clock_gettime
      17871:M 30 Dec 2026 02:46:22.714 * Running mode=standalone, port=6379.
      17871:M 30 Dec 2026 02:46:22.715 # Server initialized
      17871:M 30 Dec 2026 02:46:22.715 # WARNING Memory overcommit must be enabled! Without it, a background save or replication may fail under low memory condition. Being disabled, it can can also cause failures without low memory condition, see https://github.com/jemalloc/jemalloc/issues/1328. To fix this issue add 'vm.overcommit_memory = 1' to /etc/sysctl.conf and then reboot or run the command 'sysctl vm.overcommit_memory=1' for this to take effect.
      17871:M 30 Dec 2026 02:46:22.717 # Can't handle RDB format version 12
      17871:M 30 Dec 2026 02:46:22.717 # Fatal error loading the DB: Invalid argument. Exiting.
  - name: psql-migration-twice
    exitCode: 3
    cause: SchemaMismatch
    decisive: ['already exists']
    log: |
      CREATE TABLE
      ERROR:  relation "t" already exists
  - name: alembic-unknown-revision
    exitCode: 255
    cause: SchemaMismatch
    decisive: ['locate revision']
    log: |
      INFO  [alembic.runtime.migration] Context impl SQLiteImpl.
      INFO  [alembic.runtime.migration] Will assume non-transactional DDL.
      ERROR [alembic.util.messaging] Can't locate revision identified by '9f2c1ab'
      FAILED: Can't locate revision identified by '9f2c1ab'
  - name: haproxy-no-backend
    exitCode: 1
    cause: InvalidConfig
    decisive: ['unable to find required']
    log: |
      [NOTICE]   (21181) : haproxy version is 2.6.12-1+deb12u4
      [NOTICE]   (21181) : path to executable is /usr/sbin/haproxy
      [ALERT]    (21181) : config : Proxy 'web': unable to find required use_backend: 'api'.
      [ALERT]    (21181) : config : Fatal errors found in configuration.
  - name: nats-no-server-name
    exitCode: 1
    cause: InvalidConfig
    decisive: ['server_name']
    log: |
      nats-server: jetstream cluster requires `server_name` to be set
  - name: gunicorn-wrong-attribute
    exitCode: 4
    cause: InvalidArguments
    decisive: ['Failed to find attribute']
    log: |
      [2026-12-30 02:47:06 +0000] [26813] [INFO] Starting gunicorn 27.0.1
      [2026-12-30 02:47:06 +0000] [26813] [INFO] Listening at: http://127.0.0.1:8000 (26813)
      [2026-12-30 02:47:06 +0000] [26813] [INFO] Using worker: sync
      [2026-12-30 02:47:06 +0000] [26853] [INFO] Booting worker with pid: 26853
      Failed to find attribute 'app' in 'web'.
      [2026-12-30 02:47:06 +0000] [26853] [INFO] Worker exiting (pid: 26853)
      [2026-12-30 02:47:06 +0000] [26813] [INFO] Control socket listening at /app/.gunicorn/gunicorn.ctl
      [2026-12-30 02:47:06 +0000] [26813] [ERROR] Worker (pid:26853) exited with code 4.
      [2026-12-30 02:47:06 +0000] [26813] [ERROR] Shutting down: Master
      [2026-12-30 02:47:06 +0000] [26813] [ERROR] Reason: App failed to load.
  - name: python-file-limit
    exitCode: 1
    cause: LimitReached
    decisive: ['Too many open files']
    log: |
      Traceback (most recent call last):
        File "<string>", line 1, in <module>
        File "<string>", line 1, in <listcomp>
      OSError: [Errno 24] Too many open files: '/dev/null'
  - name: redis-client-full
    exitCode: 1
    cause: DependencyError
    decisive: ['maxmemory']
    log: |
      Traceback (most recent call last):
        File "<string>", line 1, in <module>
        File "/opt/venv/lib/python3.11/site-packages/redis/utils.py", line 765, in wrapper
          return func(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/opt/venv/lib/python3.11/site-packages/redis/commands/core.py", line 4720, in set
          return self.execute_command("SET", *pieces, **options)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/opt/venv/lib/python3.11/site-packages/redis/client.py", line 957, in execute_command
          return self._execute_command(*args, **options)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/opt/venv/lib/python3.11/site-packages/redis/client.py", line 979, in _execute_command
          result = conn.retry.call_with_retry(
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/opt/venv/lib/python3.11/site-packages/redis/retry.py", line 142, in call_with_retry
          return do()
                 ^^^^
        File "/opt/venv/lib/python3.11/site-packages/redis/client.py", line 980, in <lambda>
          lambda: self._send_command_parse_response(
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/opt/venv/lib/python3.11/site-packages/redis/client.py", line 909, in _send_command_parse_response
          return self.parse_response(conn, command_name, **options)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/opt/venv/lib/python3.11/site-packages/redis/client.py", line 1027, in parse_response
          response = connection.read_response()
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/opt/venv/lib/python3.11/site-packages/redis/connection.py", line 1821, in read_response
          raise response
      redis.exceptions.OutOfMemoryError: command not allowed when used memory > 'maxmemory'.
  - name: django-no-static-root
    exitCode: 1
    cause: InvalidConfig
    decisive: ['STATIC_ROOT']
    log: |
      Traceback (most recent call last):
        File "/app/manage.py", line 22, in <module>
          main()
        File "/app/manage.py", line 18, in main
          execute_from_command_line(sys.argv)
        File "/opt/venv/lib/python3.11/site-packages/django/core/management/__init__.py", line 442, in execute_from_command_line
          utility.execute()
        File "/opt/venv/lib/python3.11/site-packages/django/core/management/__init__.py", line 436, in execute
          self.fetch_command(subcommand).run_from_argv(self.argv)
        File "/opt/venv/lib/python3.11/site-packages/django/core/management/base.py", line 420, in run_from_argv
          self.execute(*args, **cmd_options)
        File "/opt/venv/lib/python3.11/site-packages/django/core/management/base.py", line 464, in execute
          output = self.handle(*args, **options)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/opt/venv/lib/python3.11/site-packages/django/contrib/staticfiles/management/commands/collectstatic.py", line 209, in handle
          collected = self.collect()
                      ^^^^^^^^^^^^^^
        File "/opt/venv/lib/python3.11/site-packages/django/contrib/staticfiles/management/commands/collectstatic.py", line 135, in collect
          handler(path, prefixed_path, storage)
        File "/opt/venv/lib/python3.11/site-packages/django/contrib/staticfiles/management/commands/collectstatic.py", line 368, in copy_file
          if not self.delete_file(path, prefixed_path, source_storage):
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/opt/venv/lib/python3.11/site-packages/django/contrib/staticfiles/management/commands/collectstatic.py", line 278, in delete_file
          if self.storage.exists(prefixed_path):
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/opt/venv/lib/python3.11/site-packages/django/core/files/storage/filesystem.py", line 201, in exists
          return os.path.lexists(self.path(name))
                                 ^^^^^^^^^^^^^^^
        File "/opt/venv/lib/python3.11/site-packages/django/contrib/staticfiles/storage.py", line 39, in path
          raise ImproperlyConfigured(
      django.core.exceptions.ImproperlyConfigured: You're using the staticfiles app without having set the STATIC_ROOT setting to a filesystem path.
  - name: script-windows-lines
    exitCode: 127
    cause: CommandNotExecutable
    decisive: ['bash\r']
    log: |
      /usr/bin/env: ‘bash\r’: No such file or directory
      /usr/bin/env: use -[v]S to pass options in shebang lines
  - name: git-volume-owner
    exitCode: 128
    cause: PermissionDenied
    decisive: ['dubious ownership']
    log: |
      fatal: detected dubious ownership in repository at '/app/root'
      To add an exception for this directory, call:

      	git config --global --add safe.directory /app/root
