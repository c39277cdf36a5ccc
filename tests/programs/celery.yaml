# Written by hack/record.
program: "celery"
version: "5.7.0"
language: "Python"
batch: 3
recordings:
  - name: "broker-down"
    broken: "The broker is not running."
    command: ["celery", "-A", "tasks", "worker", "--concurrency", "1", "--loglevel", "INFO", "--without-mingle"]
    exitCode: 1
    cause: "DependencyUnreachable"
    decisive: ["Connection refused"]
    log: |2+
       
       -------------- celery@app-0 v5.7.0 (collider)
      --- ***** ----- 
      -- ******* ---- Linux-7.3.0-fc-v793-x86_64-with-glibc2.36 2026-12-30 04:32:05
      - *** --- * --- 
      - ** ---------- [config]
      - ** ---------- .> app:         shop:0x7eff42529b90
      - ** ---------- .> transport:   amqp://app:**@mq.shop.invalid:5672//
      - ** ---------- .> results:     disabled://
      - *** --- * --- .> concurrency: 1 (prefork)
      -- ******* ---- .> task events: OFF (enable -E to monitor tasks in this worker)
      --- ***** ----- 
       -------------- [queues]
                      .> celery           exchange=celery(direct) key=celery
                      

      [tasks]
        . tasks.charge

      [2026-12-30 04:32:06,384: ERROR/MainProcess] consumer: Cannot connect to amqp://app:**@mq.shop.invalid:5672//: [Errno 111] Connection refused.
      Trying again in 2.00 seconds... (1/2)

      [2026-12-30 04:32:08,390: ERROR/MainProcess] consumer: Cannot connect to amqp://app:**@mq.shop.invalid:5672//: [Errno 111] Connection refused.
      Trying again in 4.00 seconds... (2/2)

      [2026-12-30 04:32:12,398: CRITICAL/MainProcess] Unrecoverable error: OperationalError('[Errno 111] Connection refused')
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 535, in _reraise_as_library_errors
          yield
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 522, in _ensure_connection
          return retry_over_time(
                 ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/kombu/utils/functional.py", line 331, in retry_over_time
          return fun(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 1034, in _connection_factory
          self._connection = self._establish_connection()
                             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 956, in _establish_connection
          conn = self.transport.establish_connection()
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/kombu/transport/pyamqp.py", line 231, in establish_connection
          conn.connect()
        File "/usr/local/lib/python3.11/dist-packages/amqp/connection.py", line 327, in connect
          self.transport.connect()
        File "/usr/local/lib/python3.11/dist-packages/amqp/transport.py", line 132, in connect
          self._connect(self.host, self.port, self.connect_timeout)
        File "/usr/local/lib/python3.11/dist-packages/amqp/transport.py", line 187, in _connect
          self.sock.connect(sa)
      ConnectionRefusedError: [Errno 111] Connection refused

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/worker.py", line 271, in start
          self.blueprint.start(self)
        File "/usr/local/lib/python3.11/dist-packages/celery/bootsteps.py", line 116, in start
          step.start(parent)
        File "/usr/local/lib/python3.11/dist-packages/celery/bootsteps.py", line 365, in start
          return self.obj.start()
                 ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/consumer/consumer.py", line 406, in start
          blueprint.start(self)
        File "/usr/local/lib/python3.11/dist-packages/celery/bootsteps.py", line 116, in start
          step.start(parent)
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/consumer/connection.py", line 22, in start
          c.connection = c.connect()
                         ^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/consumer/consumer.py", line 629, in connect
          conn = self.connection_for_read(heartbeat=self.amqheartbeat)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/consumer/consumer.py", line 635, in connection_for_read
          return self.ensure_connected(
                 ^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/consumer/consumer.py", line 690, in ensure_connected
          conn = conn.ensure_connection(
                 ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 464, in ensure_connection
          self._ensure_connection(*args, **kwargs)
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 521, in _ensure_connection
          with ctx():
        File "/usr/lib/python3.11/contextlib.py", line 155, in __exit__
          self.gen.throw(typ, value, traceback)
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 539, in _reraise_as_library_errors
          raise ConnectionError(str(exc)) from exc
      kombu.exceptions.OperationalError: [Errno 111] Connection refused
  - name: "wrong-password"
    broken: "The broker's password is wrong."
    command: ["celery", "-A", "tasks", "worker", "--concurrency", "1", "--loglevel", "INFO", "--without-mingle"]
    exitCode: 1
    cause: "AuthenticationFailed"
    decisive: ["invalid username-password pair"]
    log: |2+
      IndexError: pop from empty list

      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 535, in _reraise_as_library_errors
          yield
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 522, in _ensure_connection
          return retry_over_time(
                 ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/kombu/utils/functional.py", line 331, in retry_over_time
          return fun(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 1034, in _connection_factory
          self._connection = self._establish_connection()
                             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 956, in _establish_connection
          conn = self.transport.establish_connection()
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/kombu/transport/virtual/base.py", line 985, in establish_connection
          self._avail_channels.append(self.create_channel(self))
                                      ^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/kombu/transport/virtual/base.py", line 963, in create_channel
          channel = self.Channel(connection)
                    ^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/kombu/transport/redis.py", line 1201, in __init__
          self.client.ping()
        File "/usr/local/lib/python3.11/dist-packages/redis/commands/core.py", line 2118, in ping
          return self.execute_command("PING", **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/client.py", line 957, in execute_command
          return self._execute_command(*args, **options)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/client.py", line 963, in _execute_command
          conn = self.connection or pool.get_connection()
                                    ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/utils.py", line 377, in wrapper
          return func(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/connection.py", line 4413, in get_connection
          self.ensure_connection(connection)
        File "/usr/local/lib/python3.11/dist-packages/redis/connection.py", line 4430, in ensure_connection
          connection.connect()
        File "/usr/local/lib/python3.11/dist-packages/redis/connection.py", line 1288, in connect
          self.retry.call_with_retry(
        File "/usr/local/lib/python3.11/dist-packages/redis/retry.py", line 162, in call_with_retry
          raise error
        File "/usr/local/lib/python3.11/dist-packages/redis/retry.py", line 142, in call_with_retry
          return do()
                 ^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/connection.py", line 1289, in <lambda>
          lambda: self.connect_check_health(
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/connection.py", line 1353, in connect_check_health
          self.on_connect_check_health(check_health=check_health)
        File "/usr/local/lib/python3.11/dist-packages/redis/connection.py", line 1501, in on_connect_check_health
          self.handshake_metadata = self.read_response()
                                    ^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/connection.py", line 1765, in read_response
          response = self._parser.read_response(
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/_parsers/resp3.py", line 42, in read_response
          result = self._read_response(
                   ^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/_parsers/resp3.py", line 85, in _read_response
          raise error
      redis.exceptions.AuthenticationError: invalid username-password pair or user is disabled.

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/worker.py", line 271, in start
          self.blueprint.start(self)
        File "/usr/local/lib/python3.11/dist-packages/celery/bootsteps.py", line 116, in start
          step.start(parent)
        File "/usr/local/lib/python3.11/dist-packages/celery/bootsteps.py", line 365, in start
          return self.obj.start()
                 ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/consumer/consumer.py", line 406, in start
          blueprint.start(self)
        File "/usr/local/lib/python3.11/dist-packages/celery/bootsteps.py", line 116, in start
          step.start(parent)
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/consumer/connection.py", line 22, in start
          c.connection = c.connect()
                         ^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/consumer/consumer.py", line 629, in connect
          conn = self.connection_for_read(heartbeat=self.amqheartbeat)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/consumer/consumer.py", line 635, in connection_for_read
          return self.ensure_connected(
                 ^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/consumer/consumer.py", line 690, in ensure_connected
          conn = conn.ensure_connection(
                 ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 464, in ensure_connection
          self._ensure_connection(*args, **kwargs)
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 521, in _ensure_connection
          with ctx():
        File "/usr/lib/python3.11/contextlib.py", line 155, in __exit__
          self.gen.throw(typ, value, traceback)
        File "/usr/local/lib/python3.11/dist-packages/kombu/connection.py", line 539, in _reraise_as_library_errors
          raise ConnectionError(str(exc)) from exc
      kombu.exceptions.OperationalError: invalid username-password pair or user is disabled.
  - name: "failover"
    broken: "Its Redis is made a replica while it works."
    command: ["celery", "-A", "tasks", "worker", "--concurrency", "1", "--loglevel", "INFO", "--without-mingle"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["UNBLOCKED force unblock from blocking operation"]
    log: |2+
       
       -------------- celery@app-0 v5.7.0 (collider)
      --- ***** ----- 
      -- ******* ---- Linux-7.3.0-fc-v793-x86_64-with-glibc2.36 2026-12-30 04:32:12
      - *** --- * --- 
      - ** ---------- [config]
      - ** ---------- .> app:         shop:0x7f3738805710
      - ** ---------- .> transport:   redis://:**@cache.shop.invalid:6379/0
      - ** ---------- .> results:     disabled://
      - *** --- * --- .> concurrency: 1 (prefork)
      -- ******* ---- .> task events: OFF (enable -E to monitor tasks in this worker)
      --- ***** ----- 
       -------------- [queues]
                      .> celery           exchange=celery(direct) key=celery
                      

      [tasks]
        . tasks.charge

      [2026-12-30 04:32:12,499: INFO/MainProcess] Connected to redis://:**@cache.shop.invalid:6379/0
      [2026-12-30 04:32:12,722: INFO/MainProcess] celery@app-0 ready.
      [2026-12-30 04:32:12,744: INFO/MainProcess] Task tasks.charge[782e578f-3742-44da-8eb8-61041dfb4c84] received
      [2026-12-30 04:32:12,757: INFO/ForkPoolWorker-1] Task tasks.charge[782e578f-3742-44da-8eb8-61041dfb4c84] succeeded in 0.004024909000008847s: None
      [2026-12-30 04:32:12,768: INFO/MainProcess] Task tasks.charge[55c88f8b-45d1-4565-adb1-a98d42c6ab06] received
      [2026-12-30 04:32:12,786: INFO/MainProcess] Task tasks.charge[ccc2f5bd-cb20-4643-9955-110376f61770] received
      [2026-12-30 04:32:12,796: INFO/ForkPoolWorker-1] Task tasks.charge[55c88f8b-45d1-4565-adb1-a98d42c6ab06] succeeded in 0.00021821599989380047s: None
      [2026-12-30 04:32:12,802: INFO/MainProcess] Task tasks.charge[81f1b7ae-c316-492e-b848-7e6564eb9fd5] received
      [2026-12-30 04:32:12,848: INFO/MainProcess] Task tasks.charge[0dee343e-0be3-4f0d-ba92-a24531b15e40] received
      [2026-12-30 04:32:12,854: ERROR/ForkPoolWorker-1] Task tasks.charge[ccc2f5bd-cb20-4643-9955-110376f61770] raised unexpected: TimeoutError('the card issuer did not answer')
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/celery/app/trace.py", line 564, in trace_task
          R = retval = fun(*args, **kwargs)
                       ^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/app/trace.py", line 883, in __protected_call__
          return self.run(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/app/tasks.py", line 10, in charge
          raise TimeoutError("the card issuer did not answer")
      TimeoutError: the card issuer did not answer
      [2026-12-30 04:32:12,886: INFO/ForkPoolWorker-1] Task tasks.charge[81f1b7ae-c316-492e-b848-7e6564eb9fd5] succeeded in 0.00022478599998976279s: None
      [2026-12-30 04:32:12,897: INFO/ForkPoolWorker-1] Task tasks.charge[0dee343e-0be3-4f0d-ba92-a24531b15e40] succeeded in 0.00017418000015823054s: None
      [2026-12-30 04:32:17,059: CRITICAL/MainProcess] Unrecoverable error: server:ResponseError
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/worker.py", line 271, in start
          self.blueprint.start(self)
        File "/usr/local/lib/python3.11/dist-packages/celery/bootsteps.py", line 116, in start
          step.start(parent)
        File "/usr/local/lib/python3.11/dist-packages/celery/bootsteps.py", line 365, in start
          return self.obj.start()
                 ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/consumer/consumer.py", line 406, in start
          blueprint.start(self)
        File "/usr/local/lib/python3.11/dist-packages/celery/bootsteps.py", line 116, in start
          step.start(parent)
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/consumer/consumer.py", line 944, in start
          c.loop(*c.loop_args())
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/loops.py", line 130, in asynloop
          next(loop)
        File "/usr/local/lib/python3.11/dist-packages/kombu/asynchronous/hub.py", line 465, in create_loop
          cb(*cbargs)
        File "/usr/local/lib/python3.11/dist-packages/kombu/transport/redis.py", line 2250, in on_readable
          self.cycle.on_readable(fileno)
        File "/usr/local/lib/python3.11/dist-packages/kombu/transport/redis.py", line 863, in on_readable
          chan.handlers[type]()
        File "/usr/local/lib/python3.11/dist-packages/kombu/transport/redis.py", line 1479, in _brpop_read
          dest__item = self.client.parse_response(self.client.connection,
                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/client.py", line 1027, in parse_response
          response = connection.read_response()
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/redis/connection.py", line 1821, in read_response
          raise response
      redis.exceptions.ResponseError: UNBLOCKED force unblock from blocking operation, instance state changed (master -> replica?)
  - name: "wrong-module"
    broken: "The application's module is not in the image."
    command: ["celery", "-A", "shop", "worker"]
    exitCode: 2
    cause: "MissingModule"
    also: "InvalidArguments"
    decisive: ["The module shop was not found"]
    log: |2+
      Usage: celery [OPTIONS] [COMMAND] [ARGS]...
      Try 'celery --help' for help.

      Error: 
      Unable to load celery application.
      The module shop was not found.
  - name: "old-command-line"
    broken: "An option stands where the previous major version took it."
    command: ["celery", "worker", "-A", "tasks"]
    exitCode: 2
    cause: "InvalidArguments"
    decisive: ["No such option"]
    log: |2+
      You are using `-A` as an option of the worker sub-command:
      celery worker -A celeryapp <...>

      The support for this usage was removed in Celery 5.0. Instead you should use `-A` as a global option:
      celery -A celeryapp worker <...>
      Usage: celery worker [OPTIONS]
      Try 'celery worker --help' for help.

      Error: No such option '-A'.
  - name: "mixed-settings"
    broken: "Old and new setting names are mixed."
    command: ["celery", "-A", "tasks", "worker", "--concurrency", "1", "--loglevel", "INFO", "--without-mingle"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["Cannot mix new"]
    log: |2+
      Traceback (most recent call last):
        File "/usr/local/bin/celery", line 10, in <module>
          sys.exit(main())
                   ^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/__main__.py", line 15, in main
          sys.exit(_main())
                   ^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/bin/celery.py", line 232, in main
          return celery(auto_envvar_prefix="CELERY")
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 1653, in __call__
          return self.main(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 1560, in main
          rv = self.invoke(ctx)
               ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 2052, in invoke
          sub_ctx = cmd.make_context(cmd_name, args, parent=ctx)
                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 1364, in make_context
          self.parse_args(ctx, args)
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 1375, in parse_args
          _, args = param.handle_parse_result(ctx, opts, args)
                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 2811, in handle_parse_result
          value = self.process_value(ctx, value)
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 3695, in process_value
          return super().process_value(ctx, value)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 2677, in process_value
          value = self.callback(ctx, self, value)
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/bin/worker.py", line 180, in <lambda>
          value: value or ctx.obj.app.conf.worker_state_db,
                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/utils/collections.py", line 111, in __getattr__
          return self[k]
                 ~~~~^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/utils/collections.py", line 406, in __getitem__
          return mapping[self._key(k)]
                 ~~~~~~~^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/collections/__init__.py", line 1120, in __getitem__
          if key in self.data:
                    ^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/kombu/utils/objects.py", line 40, in __get__
          return super().__get__(instance, owner)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/functools.py", line 1001, in __get__
          val = self.func(instance)
                ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/app/base.py", line 373, in data
          return self.callback()
                 ^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/app/base.py", line 1423, in _finalize_pending_conf
          conf = self._conf = self._load_config()
                              ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/app/base.py", line 1442, in _load_config
          settings = detect_settings(
                     ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/app/utils.py", line 286, in detect_settings
          raise ImproperlyConfigured(info.mix_error.format(renames='\n'.join(
      celery.exceptions.ImproperlyConfigured: 

      Cannot mix new and old setting keys, please rename the
      following settings to the new format:

      CELERY_RESULT_BACKEND                -> result_backend


  - name: "left-pid-file"
    broken: "An earlier run's PID file names a process that exists."
    command: ["celery", "-A", "tasks", "beat", "--pidfile", "/data/celerybeat.pid"]
    exitCode: 73
    cause: "StoredDataUnusable"
    decisive: ["already exists"]
    log: |2+
      celery beat v5.7.0 (collider) is starting.
      ERROR: Pidfile (/data/celerybeat.pid) already exists.
      Seems we're already running? (pid: 1)
  - name: "healthy"
    broken: "Nothing: one task raises and one is unknown, and then it is killed."
    command: ["celery", "-A", "tasks", "worker", "--concurrency", "1", "--loglevel", "INFO", "--without-mingle"]
    exitCode: 137
    cause: "Killed"
    log: |2+
       
       -------------- celery@app-0 v5.7.0 (collider)
      --- ***** ----- 
      -- ******* ---- Linux-7.3.0-fc-v793-x86_64-with-glibc2.36 2026-12-30 04:32:23
      - *** --- * --- 
      - ** ---------- [config]
      - ** ---------- .> app:         shop:0x7f1027b90d10
      - ** ---------- .> transport:   redis://:**@cache.shop.invalid:6379/0
      - ** ---------- .> results:     disabled://
      - *** --- * --- .> concurrency: 1 (prefork)
      -- ******* ---- .> task events: OFF (enable -E to monitor tasks in this worker)
      --- ***** ----- 
       -------------- [queues]
                      .> celery           exchange=celery(direct) key=celery
                      

      [tasks]
        . tasks.charge

      [2026-12-30 04:32:23,690: INFO/MainProcess] Connected to redis://:**@cache.shop.invalid:6379/0
      [2026-12-30 04:32:23,748: INFO/MainProcess] celery@app-0 ready.
      [2026-12-30 04:32:23,760: ERROR/MainProcess] Received unregistered task of type 'tasks.refund'.
      The message has been ignored and discarded.

      Did you remember to import the module containing this task?
      Or maybe you're using relative imports?

      Please see
      https://docs.celeryq.dev/en/latest/internals/protocol.html
      for more information.

      The full contents of the message body was:
      b'[[], {}, {"callbacks": null, "errbacks": null, "chain": null, "chord": null}]' (77b)

      The full contents of the message headers:
      {'lang': 'py', 'task': 'tasks.refund', 'id': 'de1d067a-a073-4a67-b8ec-00445a413802', 'shadow': None, 'eta': None, 'expires': None, 'group': None, 'group_index': None, 'retries': 0, 'timelimit': [None, None], 'root_id': 'de1d067a-a073-4a67-b8ec-00445a413802', 'parent_id': None, 'argsrepr': '()', 'kwargsrepr': '{}', 'origin': 'gen26@app-0', 'ignore_result': None, 'replaced_task_nesting': 0, 'stamped_headers': None, 'stamps': {}}

      The delivery info for this task is:
      {'exchange': '', 'routing_key': 'celery'}
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/celery/worker/consumer/consumer.py", line 824, in on_task_received
          strategy = strategies[type_]
                     ~~~~~~~~~~^^^^^^^
      KeyError: 'tasks.refund'
      [2026-12-30 04:32:23,797: INFO/MainProcess] Task tasks.charge[598ea87b-557b-434e-bba6-9ca5e226d5c7] received
      [2026-12-30 04:32:23,806: INFO/MainProcess] Task tasks.charge[cdb0f2d5-5aba-4486-8863-cc997a53dfd8] received
      [2026-12-30 04:32:23,814: INFO/ForkPoolWorker-1] Task tasks.charge[598ea87b-557b-434e-bba6-9ca5e226d5c7] succeeded in 0.0003782349999710277s: None
      [2026-12-30 04:32:23,822: INFO/MainProcess] Task tasks.charge[6c0e5111-4c37-4112-be71-44ddd7d4f7e6] received
      [2026-12-30 04:32:23,839: INFO/ForkPoolWorker-1] Task tasks.charge[cdb0f2d5-5aba-4486-8863-cc997a53dfd8] succeeded in 0.0001559520001137571s: None
      [2026-12-30 04:32:23,842: INFO/MainProcess] Task tasks.charge[96541db3-7f29-4fb7-8313-e877d535e3df] received
      [2026-12-30 04:32:23,873: ERROR/ForkPoolWorker-1] Task tasks.charge[6c0e5111-4c37-4112-be71-44ddd7d4f7e6] raised unexpected: TimeoutError('the card issuer did not answer')
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/celery/app/trace.py", line 564, in trace_task
          R = retval = fun(*args, **kwargs)
                       ^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/celery/app/trace.py", line 883, in __protected_call__
          return self.run(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/app/tasks.py", line 10, in charge
          raise TimeoutError("the card issuer did not answer")
      TimeoutError: the card issuer did not answer
      [2026-12-30 04:32:23,887: INFO/ForkPoolWorker-1] Task tasks.charge[96541db3-7f29-4fb7-8313-e877d535e3df] succeeded in 0.0001591079999343492s: None
