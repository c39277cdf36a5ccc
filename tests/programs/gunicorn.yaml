# Written by hack/record.
program: "gunicorn"
version: "27.0.1"
language: "Python"
batch: 1
recordings:
  - name: "no-secret"
    broken: "SECRET_KEY is not set."
    command: ["gunicorn", "--bind", "127.0.0.1:8000", "--workers", "2", "--access-logfile", "-", "shop:app"]
    exitCode: 1
    cause: "MissingEnvVar"
    decisive: ["KeyError: 'SECRET_KEY'"]
    log: |2+
      [2026-12-30 04:20:05 +0000] [27] [INFO] Control socket listening at /home/app/.gunicorn/gunicorn.ctl
      [2026-12-30 04:20:07 +0000] [30] [ERROR] Exception in worker process
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 752, in spawn_worker
          worker.init_process()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/workers/base.py", line 138, in init_process
          self.load_wsgi()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/workers/base.py", line 150, in load_wsgi
          self.wsgi = self.app.wsgi()
                      ^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 67, in wsgi
          self.callable = self.load()
                          ^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 57, in load
          return self.load_wsgiapp()
                 ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 47, in load_wsgiapp
          return util.import_app(self.app_uri)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/util.py", line 420, in import_app
          mod = importlib.import_module(module)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/importlib/__init__.py", line 126, in import_module
          return _bootstrap._gcd_import(name[level:], package, level)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap>", line 1206, in _gcd_import
        File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
        File "<frozen importlib._bootstrap>", line 1149, in _find_and_load_unlocked
        File "<frozen importlib._bootstrap>", line 690, in _load_unlocked
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/shop.py", line 6, in <module>
          app.secret_key = os.environ["SECRET_KEY"]
                           ~~~~~~~~~~^^^^^^^^^^^^^^
        File "<frozen os>", line 679, in __getitem__
      KeyError: 'SECRET_KEY'
      'SECRET_KEY'
      [2026-12-30 04:20:07 +0000] [30] [INFO] Worker exiting (pid: 30)
      [2026-12-30 04:20:07 +0000] [31] [ERROR] Exception in worker process
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 752, in spawn_worker
          worker.init_process()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/workers/base.py", line 138, in init_process
          self.load_wsgi()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/workers/base.py", line 150, in load_wsgi
          self.wsgi = self.app.wsgi()
                      ^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 67, in wsgi
          self.callable = self.load()
                          ^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 57, in load
          return self.load_wsgiapp()
                 ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 47, in load_wsgiapp
          return util.import_app(self.app_uri)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/util.py", line 420, in import_app
          mod = importlib.import_module(module)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/importlib/__init__.py", line 126, in import_module
          return _bootstrap._gcd_import(name[level:], package, level)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap>", line 1206, in _gcd_import
        File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
        File "<frozen importlib._bootstrap>", line 1149, in _find_and_load_unlocked
        File "<frozen importlib._bootstrap>", line 690, in _load_unlocked
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/shop.py", line 6, in <module>
          app.secret_key = os.environ["SECRET_KEY"]
                           ~~~~~~~~~~^^^^^^^^^^^^^^
        File "<frozen os>", line 679, in __getitem__
      KeyError: 'SECRET_KEY'
      'SECRET_KEY'
      [2026-12-30 04:20:07 +0000] [31] [INFO] Worker exiting (pid: 31)
      [2026-12-30 04:20:08 +0000] [27] [ERROR] Worker (pid:30) exited with code 3.
      [2026-12-30 04:20:08 +0000] [27] [ERROR] Worker (pid:31) exited with code 3.
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 270, in run
          handler()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 299, in handle_chld
          self.reap_workers()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 683, in reap_workers
          raise HaltServer(reason, self.WORKER_BOOT_ERROR)
      gunicorn.errors.HaltServer: <HaltServer 'Worker failed to boot.' 3>

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/usr/local/bin/gunicorn", line 10, in <module>
          sys.exit(run())
                   ^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 66, in run
          WSGIApplication("%(prog)s [OPTIONS] [APP_MODULE]", prog=prog).run()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 236, in run
          super().run()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 72, in run
          Arbiter(self).run()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 278, in run
          self.halt(reason=inst.reason, exit_status=inst.exit_status)
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 405, in halt
          self.stop()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 485, in stop
          self.reap_workers()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 683, in reap_workers
          raise HaltServer(reason, self.WORKER_BOOT_ERROR)
      gunicorn.errors.HaltServer: <HaltServer 'Worker failed to boot.' 3>
  - name: "wrong-attribute"
    broken: "The command names an application object that the module lacks."
    command: ["gunicorn", "--bind", "127.0.0.1:8000", "shop:application"]
    exitCode: 4
    cause: "InvalidArguments"
    also: "MissingModule"
    decisive: ["Failed to find attribute 'application' in 'shop'"]
    log: |2+
      [2026-12-30 04:20:03 +0000] [27] [INFO] Starting gunicorn 27.0.1
      [2026-12-30 04:20:03 +0000] [27] [INFO] Listening at: http://127.0.0.1:8000 (27)
      [2026-12-30 04:20:03 +0000] [27] [INFO] Using worker: sync
      [2026-12-30 04:20:03 +0000] [30] [INFO] Booting worker with pid: 30
      [2026-12-30 04:20:05 +0000] [27] [INFO] Control socket listening at /home/app/.gunicorn/gunicorn.ctl
      Failed to find attribute 'application' in 'shop'.
      [2026-12-30 04:20:07 +0000] [30] [INFO] Worker exiting (pid: 30)
      [2026-12-30 04:20:08 +0000] [27] [ERROR] Worker (pid:30) exited with code 4.
      [2026-12-30 04:20:08 +0000] [27] [ERROR] Shutting down: Master
      [2026-12-30 04:20:08 +0000] [27] [ERROR] Reason: App failed to load.
  - name: "no-worker-class"
    broken: "The worker class's package is not installed."
    command: ["gunicorn", "--bind", "127.0.0.1:8000", "-k", "uvicorn.workers.UvicornWorker", "shop:app"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["No module named 'uvicorn'"]
    log: |2+

      Error: class uri 'uvicorn.workers.UvicornWorker' invalid or not found: 

      [Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/util.py", line 130, in load_class
          mod = importlib.import_module('.'.join(components))
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/importlib/__init__.py", line 126, in import_module
          return _bootstrap._gcd_import(name[level:], package, level)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap>", line 1206, in _gcd_import
        File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
        File "<frozen importlib._bootstrap>", line 1128, in _find_and_load_unlocked
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "<frozen importlib._bootstrap>", line 1206, in _gcd_import
        File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
        File "<frozen importlib._bootstrap>", line 1142, in _find_and_load_unlocked
      ModuleNotFoundError: No module named 'uvicorn'
      ]

  - name: "unexpanded-port"
    broken: "The command holds $PORT, and no shell expands it."
    command: ["gunicorn", "--bind", "127.0.0.1:$PORT", "shop:app"]
    exitCode: 1
    cause: "InvalidArguments"
    also: "InvalidConfig"
    decisive: ["'$PORT' is not a valid port number"]
    log: |2+

      Error: '$PORT' is not a valid port number.

  - name: "full-cache"
    broken: "Redis has reached maxmemory and refuses writes."
    command: ["gunicorn", "--bind", "127.0.0.1:8000", "--workers", "2", "--access-logfile", "-", "shop:app"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["command not allowed when used memory"]
    log: |2+
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/client.py", line 1027, in parse_response
          response = connection.read_response()
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/connection.py", line 1821, in read_response
          raise response
      redis.exceptions.OutOfMemoryError: command not allowed when used memory > 'maxmemory'.
      command not allowed when used memory > 'maxmemory'.
      [2026-12-30 04:20:13 +0000] [38] [INFO] Worker exiting (pid: 38)
      [2026-12-30 04:20:13 +0000] [39] [ERROR] Exception in worker process
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 752, in spawn_worker
          worker.init_process()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/workers/base.py", line 138, in init_process
          self.load_wsgi()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/workers/base.py", line 150, in load_wsgi
          self.wsgi = self.app.wsgi()
                      ^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 67, in wsgi
          self.callable = self.load()
                          ^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 57, in load
          return self.load_wsgiapp()
                 ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 47, in load_wsgiapp
          return util.import_app(self.app_uri)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/util.py", line 420, in import_app
          mod = importlib.import_module(module)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/importlib/__init__.py", line 126, in import_module
          return _bootstrap._gcd_import(name[level:], package, level)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap>", line 1206, in _gcd_import
        File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
        File "<frozen importlib._bootstrap>", line 1149, in _find_and_load_unlocked
        File "<frozen importlib._bootstrap>", line 690, in _load_unlocked
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/shop.py", line 3, in <module>
          import startup
        File "/app/startup.py", line 2, in <module>
          redis.Redis('cache.shop.invalid').set('catalogue:version', 12)
        File "/usr/local/lib/python3.11/dist-packages/redis/utils.py", line 765, in wrapper
          return func(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/commands/core.py", line 4720, in set
          return self.execute_command("SET", *pieces, **options)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/client.py", line 957, in execute_command
          return self._execute_command(*args, **options)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/client.py", line 979, in _execute_command
          result = conn.retry.call_with_retry(
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/retry.py", line 142, in call_with_retry
          return do()
                 ^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/client.py", line 980, in <lambda>
          lambda: self._send_command_parse_response(
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/client.py", line 909, in _send_command_parse_response
          return self.parse_response(conn, command_name, **options)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/client.py", line 1027, in parse_response
          response = connection.read_response()
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/connection.py", line 1821, in read_response
          raise response
      redis.exceptions.OutOfMemoryError: command not allowed when used memory > 'maxmemory'.
      command not allowed when used memory > 'maxmemory'.
      [2026-12-30 04:20:13 +0000] [39] [INFO] Worker exiting (pid: 39)
      [2026-12-30 04:20:14 +0000] [35] [ERROR] Worker (pid:38) exited with code 3.
      [2026-12-30 04:20:14 +0000] [35] [ERROR] Worker (pid:39) exited with code 3.
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 270, in run
          handler()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 299, in handle_chld
          self.reap_workers()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 683, in reap_workers
          raise HaltServer(reason, self.WORKER_BOOT_ERROR)
      gunicorn.errors.HaltServer: <HaltServer 'Worker failed to boot.' 3>

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/usr/local/bin/gunicorn", line 10, in <module>
          sys.exit(run())
                   ^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 66, in run
          WSGIApplication("%(prog)s [OPTIONS] [APP_MODULE]", prog=prog).run()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 236, in run
          super().run()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 72, in run
          Arbiter(self).run()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 278, in run
          self.halt(reason=inst.reason, exit_status=inst.exit_status)
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 405, in halt
          self.stop()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 485, in stop
          self.reap_workers()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 683, in reap_workers
          raise HaltServer(reason, self.WORKER_BOOT_ERROR)
      gunicorn.errors.HaltServer: <HaltServer 'Worker failed to boot.' 3>
  - name: "wrong-password"
    broken: "The database password is wrong."
    command: ["gunicorn", "--bind", "127.0.0.1:8000", "--workers", "2", "--access-logfile", "-", "shop:app"]
    exitCode: 1
    cause: "AuthenticationFailed"
    decisive: ["password authentication failed for user \"app\""]
    log: |2+
          mod = importlib.import_module(module)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/importlib/__init__.py", line 126, in import_module
          return _bootstrap._gcd_import(name[level:], package, level)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap>", line 1206, in _gcd_import
        File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
        File "<frozen importlib._bootstrap>", line 1149, in _find_and_load_unlocked
        File "<frozen importlib._bootstrap>", line 690, in _load_unlocked
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/shop.py", line 3, in <module>
          import startup
        File "/app/startup.py", line 2, in <module>
          db = psycopg2.connect(host='db.shop.invalid', user='app', password='old', dbname='shop')
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/psycopg2/__init__.py", line 122, in connect
          conn = _connect(dsn, connection_factory=connection_factory, **kwasync)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      psycopg2.OperationalError: connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: FATAL:  password authentication failed for user "app"

      connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: FATAL:  password authentication failed for user "app"

      [2026-12-30 04:20:14 +0000] [54] [INFO] Worker exiting (pid: 54)
      [2026-12-30 04:20:14 +0000] [55] [ERROR] Exception in worker process
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 752, in spawn_worker
          worker.init_process()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/workers/base.py", line 138, in init_process
          self.load_wsgi()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/workers/base.py", line 150, in load_wsgi
          self.wsgi = self.app.wsgi()
                      ^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 67, in wsgi
          self.callable = self.load()
                          ^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 57, in load
          return self.load_wsgiapp()
                 ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 47, in load_wsgiapp
          return util.import_app(self.app_uri)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/util.py", line 420, in import_app
          mod = importlib.import_module(module)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/importlib/__init__.py", line 126, in import_module
          return _bootstrap._gcd_import(name[level:], package, level)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap>", line 1206, in _gcd_import
        File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
        File "<frozen importlib._bootstrap>", line 1149, in _find_and_load_unlocked
        File "<frozen importlib._bootstrap>", line 690, in _load_unlocked
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/shop.py", line 3, in <module>
          import startup
        File "/app/startup.py", line 2, in <module>
          db = psycopg2.connect(host='db.shop.invalid', user='app', password='old', dbname='shop')
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/psycopg2/__init__.py", line 122, in connect
          conn = _connect(dsn, connection_factory=connection_factory, **kwasync)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      psycopg2.OperationalError: connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: FATAL:  password authentication failed for user "app"

      connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: FATAL:  password authentication failed for user "app"

      [2026-12-30 04:20:14 +0000] [55] [INFO] Worker exiting (pid: 55)
      [2026-12-30 04:20:14 +0000] [51] [ERROR] Worker (pid:54) exited with code 3.
      [2026-12-30 04:20:15 +0000] [51] [ERROR] Worker (pid:55) exited with code 3.
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 270, in run
          handler()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 299, in handle_chld
          self.reap_workers()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 683, in reap_workers
          raise HaltServer(reason, self.WORKER_BOOT_ERROR)
      gunicorn.errors.HaltServer: <HaltServer 'Worker failed to boot.' 3>

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/usr/local/bin/gunicorn", line 10, in <module>
          sys.exit(run())
                   ^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 66, in run
          WSGIApplication("%(prog)s [OPTIONS] [APP_MODULE]", prog=prog).run()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 236, in run
          super().run()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 72, in run
          Arbiter(self).run()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 278, in run
          self.halt(reason=inst.reason, exit_status=inst.exit_status)
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 405, in halt
          self.stop()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 485, in stop
          self.reap_workers()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 683, in reap_workers
          raise HaltServer(reason, self.WORKER_BOOT_ERROR)
      gunicorn.errors.HaltServer: <HaltServer 'Worker failed to boot.' 3>
  - name: "slow-peer"
    broken: "Connections to the flag service time out."
    command: ["gunicorn", "--bind", "127.0.0.1:8000", "--workers", "2", "--access-logfile", "-", "shop:app"]
    exitCode: 1
    cause: "DependencyUnreachable"
    decisive: ["Connection to api.shop.invalid timed out"]
    log: |2+
      [2026-12-30 04:20:10 +0000] [29] [INFO] Starting gunicorn 27.0.1
      [2026-12-30 04:20:10 +0000] [29] [INFO] Listening at: http://127.0.0.1:8000 (29)
      [2026-12-30 04:20:10 +0000] [29] [INFO] Using worker: sync
      [2026-12-30 04:20:10 +0000] [32] [INFO] Booting worker with pid: 32
      [2026-12-30 04:20:10 +0000] [33] [INFO] Booting worker with pid: 33
      [2026-12-30 04:20:10 +0000] [29] [INFO] Control socket listening at /home/app/.gunicorn/gunicorn.ctl
      [2026-12-30 04:20:15 +0000] [32] [ERROR] Exception in worker process
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connection.py", line 252, in _new_conn
          sock = connection.create_connection(
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/urllib3/util/connection.py", line 85, in create_connection
          raise err
        File "/usr/local/lib/python3.11/dist-packages/urllib3/util/connection.py", line 73, in create_connection
          sock.connect(sa)
      TimeoutError: timed out

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connectionpool.py", line 783, in urlopen
          response = self._make_request(
                     ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connectionpool.py", line 499, in _make_request
          conn.request(
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connection.py", line 593, in request
          self.endheaders()
        File "/usr/lib/python3.11/http/client.py", line 1306, in endheaders
          self._send_output(message_body, encode_chunked=encode_chunked)
        File "/usr/lib/python3.11/http/client.py", line 1066, in _send_output
          self.send(msg)
        File "/usr/lib/python3.11/http/client.py", line 1004, in send
          self.connect()
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connection.py", line 411, in connect
          self.sock = self._new_conn()
                      ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connection.py", line 261, in _new_conn
          raise ConnectTimeoutError(
      urllib3.exceptions.ConnectTimeoutError: (<HTTPConnection(host='api.shop.invalid', port=9000) at 0x7f7cd32ffa10>, 'Connection to api.shop.invalid timed out. (connect timeout=2)')

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/requests/adapters.py", line 696, in send
          resp = conn.urlopen(
                 ^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connectionpool.py", line 837, in urlopen
          retries = retries.increment(
                    ^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/urllib3/util/retry.py", line 564, in increment
          raise MaxRetryError(_pool, url, reason) from reason  # type: ignore[arg-type]
          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      urllib3.exceptions.MaxRetryError: HTTPConnectionPool(host='api.shop.invalid', port=9000): Max retries exceeded with url: /flags (Caused by ConnectTimeoutError(<HTTPConnection(host='api.shop.invalid', port=9000) at 0x7f7cd32ffa10>, 'Connection to api.shop.invalid timed out. (connect timeout=2)'))

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 752, in spawn_worker
          worker.init_process()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/workers/base.py", line 138, in init_process
          self.load_wsgi()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/workers/base.py", line 150, in load_wsgi
          self.wsgi = self.app.wsgi()
                      ^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 67, in wsgi
          self.callable = self.load()
                          ^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 57, in load
          return self.load_wsgiapp()
                 ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 47, in load_wsgiapp
          return util.import_app(self.app_uri)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/util.py", line 420, in import_app
          mod = importlib.import_module(module)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/importlib/__init__.py", line 126, in import_module
          return _bootstrap._gcd_import(name[level:], package, level)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap>", line 1206, in _gcd_import
        File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
        File "<frozen importlib._bootstrap>", line 1149, in _find_and_load_unlocked
        File "<frozen importlib._bootstrap>", line 690, in _load_unlocked
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/shop.py", line 3, in <module>
          import startup
        File "/app/startup.py", line 2, in <module>
          flags = requests.get('http://api.shop.invalid:9000/flags', timeout=2).json()
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/requests/api.py", line 87, in get
          return request("get", url, params=params, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/requests/api.py", line 71, in request
          return session.request(method=method, url=url, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/requests/sessions.py", line 651, in request
          resp = self.send(prep, **send_kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/requests/sessions.py", line 784, in send
          r = adapter.send(request, **kwargs)
              ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/requests/adapters.py", line 717, in send
          raise ConnectTimeout(e, request=request)
      requests.exceptions.ConnectTimeout: HTTPConnectionPool(host='api.shop.invalid', port=9000): Max retries exceeded with url: /flags (Caused by ConnectTimeoutError(<HTTPConnection(host='api.shop.invalid', port=9000) at 0x7f7cd32ffa10>, 'Connection to api.shop.invalid timed out. (connect timeout=2)'))
      HTTPConnectionPool(host='api.shop.invalid', port=9000): Max retries exceeded with url: /flags (Caused by ConnectTimeoutError(<HTTPConnection(host='api.shop.invalid', port=9000) at 0x7f7cd32ffa10>, 'Connection to api.shop.invalid timed out. (connect timeout=2)'))
      [2026-12-30 04:20:15 +0000] [32] [INFO] Worker exiting (pid: 32)
      [2026-12-30 04:20:15 +0000] [33] [ERROR] Exception in worker process
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connection.py", line 252, in _new_conn
          sock = connection.create_connection(
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/urllib3/util/connection.py", line 85, in create_connection
          raise err
        File "/usr/local/lib/python3.11/dist-packages/urllib3/util/connection.py", line 73, in create_connection
          sock.connect(sa)
      TimeoutError: timed out

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connectionpool.py", line 783, in urlopen
          response = self._make_request(
                     ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connectionpool.py", line 499, in _make_request
          conn.request(
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connection.py", line 593, in request
          self.endheaders()
        File "/usr/lib/python3.11/http/client.py", line 1306, in endheaders
          self._send_output(message_body, encode_chunked=encode_chunked)
        File "/usr/lib/python3.11/http/client.py", line 1066, in _send_output
          self.send(msg)
        File "/usr/lib/python3.11/http/client.py", line 1004, in send
          self.connect()
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connection.py", line 411, in connect
          self.sock = self._new_conn()
                      ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connection.py", line 261, in _new_conn
          raise ConnectTimeoutError(
      urllib3.exceptions.ConnectTimeoutError: (<HTTPConnection(host='api.shop.invalid', port=9000) at 0x7f7cd3a2fc90>, 'Connection to api.shop.invalid timed out. (connect timeout=2)')

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/requests/adapters.py", line 696, in send
          resp = conn.urlopen(
                 ^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/urllib3/connectionpool.py", line 837, in urlopen
          retries = retries.increment(
                    ^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/urllib3/util/retry.py", line 564, in increment
          raise MaxRetryError(_pool, url, reason) from reason  # type: ignore[arg-type]
          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      urllib3.exceptions.MaxRetryError: HTTPConnectionPool(host='api.shop.invalid', port=9000): Max retries exceeded with url: /flags (Caused by ConnectTimeoutError(<HTTPConnection(host='api.shop.invalid', port=9000) at 0x7f7cd3a2fc90>, 'Connection to api.shop.invalid timed out. (connect timeout=2)'))

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 752, in spawn_worker
          worker.init_process()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/workers/base.py", line 138, in init_process
          self.load_wsgi()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/workers/base.py", line 150, in load_wsgi
          self.wsgi = self.app.wsgi()
                      ^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 67, in wsgi
          self.callable = self.load()
                          ^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 57, in load
          return self.load_wsgiapp()
                 ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 47, in load_wsgiapp
          return util.import_app(self.app_uri)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/util.py", line 420, in import_app
          mod = importlib.import_module(module)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/importlib/__init__.py", line 126, in import_module
          return _bootstrap._gcd_import(name[level:], package, level)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap>", line 1206, in _gcd_import
        File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
        File "<frozen importlib._bootstrap>", line 1149, in _find_and_load_unlocked
        File "<frozen importlib._bootstrap>", line 690, in _load_unlocked
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/shop.py", line 3, in <module>
          import startup
        File "/app/startup.py", line 2, in <module>
          flags = requests.get('http://api.shop.invalid:9000/flags', timeout=2).json()
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/requests/api.py", line 87, in get
          return request("get", url, params=params, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/requests/api.py", line 71, in request
          return session.request(method=method, url=url, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/requests/sessions.py", line 651, in request
          resp = self.send(prep, **send_kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/requests/sessions.py", line 784, in send
          r = adapter.send(request, **kwargs)
              ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/requests/adapters.py", line 717, in send
          raise ConnectTimeout(e, request=request)
      requests.exceptions.ConnectTimeout: HTTPConnectionPool(host='api.shop.invalid', port=9000): Max retries exceeded with url: /flags (Caused by ConnectTimeoutError(<HTTPConnection(host='api.shop.invalid', port=9000) at 0x7f7cd3a2fc90>, 'Connection to api.shop.invalid timed out. (connect timeout=2)'))
      HTTPConnectionPool(host='api.shop.invalid', port=9000): Max retries exceeded with url: /flags (Caused by ConnectTimeoutError(<HTTPConnection(host='api.shop.invalid', port=9000) at 0x7f7cd3a2fc90>, 'Connection to api.shop.invalid timed out. (connect timeout=2)'))
      [2026-12-30 04:20:15 +0000] [33] [INFO] Worker exiting (pid: 33)
      [2026-12-30 04:20:16 +0000] [29] [ERROR] Worker (pid:32) exited with code 3.
      [2026-12-30 04:20:16 +0000] [29] [ERROR] Worker (pid:33) exited with code 3.
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 270, in run
          handler()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 299, in handle_chld
          self.reap_workers()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 683, in reap_workers
          raise HaltServer(reason, self.WORKER_BOOT_ERROR)
      gunicorn.errors.HaltServer: <HaltServer 'Worker failed to boot.' 3>

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/usr/local/bin/gunicorn", line 10, in <module>
          sys.exit(run())
                   ^^^^^
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/wsgiapp.py", line 66, in run
          WSGIApplication("%(prog)s [OPTIONS] [APP_MODULE]", prog=prog).run()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 236, in run
          super().run()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/app/base.py", line 72, in run
          Arbiter(self).run()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 278, in run
          self.halt(reason=inst.reason, exit_status=inst.exit_status)
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 405, in halt
          self.stop()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 485, in stop
          self.reap_workers()
        File "/usr/local/lib/python3.11/dist-packages/gunicorn/arbiter.py", line 683, in reap_workers
          raise HaltServer(reason, self.WORKER_BOOT_ERROR)
      gunicorn.errors.HaltServer: <HaltServer 'Worker failed to boot.' 3>
  - name: "healthy"
    broken: "Nothing: some requests raise exceptions, and then it is killed."
    command: ["gunicorn", "--bind", "127.0.0.1:8000", "--workers", "2", "--access-logfile", "-", "shop:app"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      [2026-12-30 04:20:10 +0000] [27] [INFO] Starting gunicorn 27.0.1
      [2026-12-30 04:20:10 +0000] [27] [INFO] Listening at: http://127.0.0.1:8000 (27)
      [2026-12-30 04:20:10 +0000] [27] [INFO] Using worker: sync
      [2026-12-30 04:20:10 +0000] [36] [INFO] Booting worker with pid: 36
      [2026-12-30 04:20:11 +0000] [39] [INFO] Booting worker with pid: 39
      [2026-12-30 04:20:11 +0000] [27] [INFO] Control socket listening at /home/app/.gunicorn/gunicorn.ctl
      127.0.0.1 - - [30/Dec/2026:04:20:12 +0000] "GET / HTTP/1.1" 200 2 "-" "curl/7.88.1"
      [2026-12-30 04:20:12,114] ERROR in app: Exception on /invoice/17 [GET]
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/flask/app.py", line 1511, in wsgi_app
          response = self.full_dispatch_request()
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/flask/app.py", line 919, in full_dispatch_request
          rv = self.handle_user_exception(e)
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/flask/app.py", line 917, in full_dispatch_request
          rv = self.dispatch_request()
               ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/flask/app.py", line 902, in dispatch_request
          return self.ensure_sync(self.view_functions[rule.endpoint])(**view_args)  # type: ignore[no-any-return]
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/app/shop.py", line 14, in invoice
          return open(f"/data/{name}.pdf").read()
                 ^^^^^^^^^^^^^^^^^^^^^^^^^
      FileNotFoundError: [Errno 2] No such file or directory: '/data/17.pdf'
      127.0.0.1 - - [30/Dec/2026:04:20:12 +0000] "GET /invoice/17 HTTP/1.1" 500 265 "-" "curl/7.88.1"
      127.0.0.1 - - [30/Dec/2026:04:20:12 +0000] "GET / HTTP/1.1" 200 2 "-" "curl/7.88.1"
      127.0.0.1 - - [30/Dec/2026:04:20:12 +0000] "GET /admin HTTP/1.1" 404 207 "-" "curl/7.88.1"
      [2026-12-30 04:20:12,468] ERROR in app: Exception on /invoice/18 [GET]
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/flask/app.py", line 1511, in wsgi_app
          response = self.full_dispatch_request()
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/flask/app.py", line 919, in full_dispatch_request
          rv = self.handle_user_exception(e)
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/flask/app.py", line 917, in full_dispatch_request
          rv = self.dispatch_request()
               ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/flask/app.py", line 902, in dispatch_request
          return self.ensure_sync(self.view_functions[rule.endpoint])(**view_args)  # type: ignore[no-any-return]
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/app/shop.py", line 14, in invoice
          return open(f"/data/{name}.pdf").read()
                 ^^^^^^^^^^^^^^^^^^^^^^^^^
      FileNotFoundError: [Errno 2] No such file or directory: '/data/18.pdf'
      127.0.0.1 - - [30/Dec/2026:04:20:12 +0000] "GET /invoice/18 HTTP/1.1" 500 265 "-" "curl/7.88.1"
      127.0.0.1 - - [30/Dec/2026:04:20:12 +0000] "GET / HTTP/1.1" 200 2 "-" "curl/7.88.1"
      127.0.0.1 - - [30/Dec/2026:04:20:12 +0000] "GET / HTTP/1.1" 200 2 "-" "curl/7.88.1"
