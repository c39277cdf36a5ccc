# Written by hack/record.
program: "uvicorn"
version: "0.58.0"
language: "Python"
batch: 4
recordings:
  - name: "no-database-url"
    broken: "DATABASE_URL is not set."
    command: ["uvicorn", "shop:app"]
    exitCode: 1
    cause: "MissingEnvVar"
    also: "InvalidConfig"
    decisive: ["database_url", "Field required"]
    log: |2+
      Traceback (most recent call last):
        File "/usr/local/bin/uvicorn", line 10, in <module>
          sys.exit(main())
                   ^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 1653, in __call__
          return self.main(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 1560, in main
          rv = self.invoke(ctx)
               ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 1414, in invoke
          return ctx.invoke(self.callback, **ctx.params)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 911, in invoke
          return callback(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/main.py", line 476, in main
          run(
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/main.py", line 654, in run
          config.load_app()
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/config.py", line 437, in load_app
          return import_from_string(self.app)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/importer.py", line 19, in import_from_string
          module = importlib.import_module(module_str)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/importlib/__init__.py", line 126, in import_module
          return _bootstrap._gcd_import(name[level:], package, level)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap>", line 1206, in _gcd_import
        File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
        File "<frozen importlib._bootstrap>", line 1149, in _find_and_load_unlocked
        File "<frozen importlib._bootstrap>", line 690, in _load_unlocked
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/shop.py", line 10, in <module>
          settings = Settings()
                     ^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pydantic_settings/main.py", line 292, in __init__
          super().__init__(**__pydantic_self__.__class__._settings_build_values(sources, init_kwargs))
        File "/usr/local/lib/python3.11/dist-packages/pydantic/main.py", line 280, in __init__
          validated_self = self.__pydantic_validator__.validate_python(data, self_instance=self)
                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      pydantic_core._pydantic_core.ValidationError: 1 validation error for Settings
      database_url
        Field required [type=missing, input_value={}, input_type=dict]
          For further information visit https://errors.pydantic.dev/2.14/v/missing
  - name: "bad-number"
    broken: "POOL_SIZE is not a number."
    command: ["uvicorn", "shop:app"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["Input should be a valid integer"]
    log: |2+
      Traceback (most recent call last):
        File "/usr/local/bin/uvicorn", line 10, in <module>
          sys.exit(main())
                   ^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 1653, in __call__
          return self.main(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 1560, in main
          rv = self.invoke(ctx)
               ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 1414, in invoke
          return ctx.invoke(self.callback, **ctx.params)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 911, in invoke
          return callback(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/main.py", line 476, in main
          run(
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/main.py", line 654, in run
          config.load_app()
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/config.py", line 437, in load_app
          return import_from_string(self.app)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/importer.py", line 19, in import_from_string
          module = importlib.import_module(module_str)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/importlib/__init__.py", line 126, in import_module
          return _bootstrap._gcd_import(name[level:], package, level)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap>", line 1206, in _gcd_import
        File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
        File "<frozen importlib._bootstrap>", line 1149, in _find_and_load_unlocked
        File "<frozen importlib._bootstrap>", line 690, in _load_unlocked
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/shop.py", line 10, in <module>
          settings = Settings()
                     ^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pydantic_settings/main.py", line 292, in __init__
          super().__init__(**__pydantic_self__.__class__._settings_build_values(sources, init_kwargs))
        File "/usr/local/lib/python3.11/dist-packages/pydantic/main.py", line 280, in __init__
          validated_self = self.__pydantic_validator__.validate_python(data, self_instance=self)
                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      pydantic_core._pydantic_core.ValidationError: 1 validation error for Settings
      pool_size
        Input should be a valid integer, unable to parse string as an integer [type=int_parsing, input_value='auto', input_type=str]
          For further information visit https://errors.pydantic.dev/2.14/v/int_parsing
  - name: "no-table"
    broken: "The migration that adds its table has not run."
    command: ["uvicorn", "shop:app"]
    exitCode: 3
    cause: "SchemaMismatch"
    decisive: ["relation \"feature_flags\" does not exist"]
    log: |2+
      INFO:     Started server process [51]
      INFO:     Waiting for application startup.
      ERROR:    Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/starlette/routing.py", line 675, in lifespan
          async with self.lifespan_context(app) as maybe_state:
        File "/usr/lib/python3.11/contextlib.py", line 204, in __aenter__
          return await anext(self.gen)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 287, in merged_lifespan
          async with nested_context(app) as maybe_nested_state:
        File "/usr/lib/python3.11/contextlib.py", line 204, in __aenter__
          return await anext(self.gen)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/app/shop.py", line 14, in lifespan
          await startup.run(settings)
        File "/app/startup.py", line 5, in run
          await db.fetch('select * from feature_flags')
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/connection.py", line 717, in fetch
          return await self._execute(
                 ^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/connection.py", line 1904, in _execute
          result, _ = await self.__execute(
                      ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/connection.py", line 2003, in __execute
          result, stmt = await self._do_execute(
                         ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/connection.py", line 2046, in _do_execute
          stmt = await self._get_statement(
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/connection.py", line 466, in _get_statement
          statement = await self._protocol.prepare(
                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "asyncpg/protocol/protocol.pyx", line 161, in prepare
      asyncpg.exceptions.UndefinedTableError: relation "feature_flags" does not exist

      ERROR:    Application startup failed. Exiting.
  - name: "database-down"
    broken: "The database is not running."
    command: ["uvicorn", "shop:app"]
    exitCode: 3
    cause: "DependencyUnreachable"
    decisive: ["[Errno 111] Connect call failed"]
    log: |2+
      INFO:     Started server process [27]
      INFO:     Waiting for application startup.
      ERROR:    Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/starlette/routing.py", line 675, in lifespan
          async with self.lifespan_context(app) as maybe_state:
        File "/usr/lib/python3.11/contextlib.py", line 204, in __aenter__
          return await anext(self.gen)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 287, in merged_lifespan
          async with nested_context(app) as maybe_nested_state:
        File "/usr/lib/python3.11/contextlib.py", line 204, in __aenter__
          return await anext(self.gen)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/app/shop.py", line 14, in lifespan
          await startup.run(settings)
        File "/app/startup.py", line 4, in run
          await asyncpg.create_pool(settings.database_url)
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/pool.py", line 496, in _async__init__
          await self._initialize()
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/pool.py", line 530, in _initialize
          await first_ch.connect()
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/pool.py", line 172, in connect
          con = await self._pool._get_new_connection()
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/pool.py", line 655, in _get_new_connection
          con = await self._connect(
                ^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/connection.py", line 2498, in connect
          return await connect_utils._connect(
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/connect_utils.py", line 1307, in _connect
          raise last_error or exceptions.TargetServerAttributeNotMatched(
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/connect_utils.py", line 1278, in _connect
          conn = await _connect_addr(
                 ^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/connect_utils.py", line 1092, in _connect_addr
          return await __connect_addr(params, True, *args)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/connect_utils.py", line 1162, in __connect_addr
          tr, pr = await connector
                   ^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/asyncpg/connect_utils.py", line 996, in _create_ssl_connection
          tr, pr = await loop.create_connection(
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/asyncio/base_events.py", line 1085, in create_connection
          raise exceptions[0]
        File "/usr/lib/python3.11/asyncio/base_events.py", line 1069, in create_connection
          sock = await self._connect_sock(
                 ^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/asyncio/base_events.py", line 973, in _connect_sock
          await self.sock_connect(sock, address)
        File "/usr/lib/python3.11/asyncio/selector_events.py", line 634, in sock_connect
          return await fut
                 ^^^^^^^^^
        File "/usr/lib/python3.11/asyncio/selector_events.py", line 674, in _sock_connect_cb
          raise OSError(err, f'Connect call failed {address}')
      ConnectionRefusedError: [Errno 111] Connect call failed ('127.0.0.1', 5432)

      ERROR:    Application startup failed. Exiting.
  - name: "peer-unavailable"
    broken: "The identity provider answers 503."
    command: ["uvicorn", "shop:app"]
    exitCode: 3
    cause: "DependencyError"
    decisive: ["Server error '503 Service Unavailable'"]
    log: |2+
      INFO:     Started server process [29]
      INFO:     Waiting for application startup.
      ERROR:    Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/starlette/routing.py", line 675, in lifespan
          async with self.lifespan_context(app) as maybe_state:
        File "/usr/lib/python3.11/contextlib.py", line 204, in __aenter__
          return await anext(self.gen)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 287, in merged_lifespan
          async with nested_context(app) as maybe_nested_state:
        File "/usr/lib/python3.11/contextlib.py", line 204, in __aenter__
          return await anext(self.gen)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/app/shop.py", line 14, in lifespan
          await startup.run(settings)
        File "/app/startup.py", line 4, in run
          httpx.get('http://api.shop.invalid:9000/jwks.json').raise_for_status()
        File "/usr/local/lib/python3.11/dist-packages/httpx/_models.py", line 829, in raise_for_status
          raise HTTPStatusError(message, request=request, response=self)
      httpx.HTTPStatusError: Server error '503 Service Unavailable' for url 'http://api.shop.invalid:9000/jwks.json'
      For more information check: https://developer.mozilla.org/en-US/docs/Web/HTTP/Status/503

      ERROR:    Application startup failed. Exiting.
  - name: "private-ca"
    broken: "The identity provider's certificate is from a CA that the image does not trust."
    command: ["uvicorn", "shop:app"]
    exitCode: 3
    cause: "TlsFailure"
    decisive: ["CERTIFICATE_VERIFY_FAILED"]
    log: |2+
      INFO:     Started server process [35]
      INFO:     Waiting for application startup.
      ERROR:    Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/httpx/_transports/default.py", line 101, in map_httpcore_exceptions
          yield
        File "/usr/local/lib/python3.11/dist-packages/httpx/_transports/default.py", line 250, in handle_request
          resp = self._pool.handle_request(req)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/httpcore/_sync/connection_pool.py", line 256, in handle_request
          raise exc from None
        File "/usr/local/lib/python3.11/dist-packages/httpcore/_sync/connection_pool.py", line 236, in handle_request
          response = connection.handle_request(
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/httpcore/_sync/connection.py", line 101, in handle_request
          raise exc
        File "/usr/local/lib/python3.11/dist-packages/httpcore/_sync/connection.py", line 78, in handle_request
          stream = self._connect(request)
                   ^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/httpcore/_sync/connection.py", line 156, in _connect
          stream = stream.start_tls(**kwargs)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/httpcore/_backends/sync.py", line 154, in start_tls
          with map_exceptions(exc_map):
        File "/usr/lib/python3.11/contextlib.py", line 155, in __exit__
          self.gen.throw(typ, value, traceback)
        File "/usr/local/lib/python3.11/dist-packages/httpcore/_exceptions.py", line 14, in map_exceptions
          raise to_exc(exc) from exc
      httpcore.ConnectError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: unable to get local issuer certificate (_ssl.c:992)

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/starlette/routing.py", line 675, in lifespan
          async with self.lifespan_context(app) as maybe_state:
        File "/usr/lib/python3.11/contextlib.py", line 204, in __aenter__
          return await anext(self.gen)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 287, in merged_lifespan
          async with nested_context(app) as maybe_nested_state:
        File "/usr/lib/python3.11/contextlib.py", line 204, in __aenter__
          return await anext(self.gen)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/app/shop.py", line 14, in lifespan
          await startup.run(settings)
        File "/app/startup.py", line 4, in run
          httpx.get('https://api.shop.invalid:9000/jwks.json')
        File "/usr/local/lib/python3.11/dist-packages/httpx/_api.py", line 195, in get
          return request(
                 ^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/httpx/_api.py", line 109, in request
          return client.request(
                 ^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/httpx/_client.py", line 825, in request
          return self.send(request, auth=auth, follow_redirects=follow_redirects)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/httpx/_client.py", line 914, in send
          response = self._send_handling_auth(
                     ^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/httpx/_client.py", line 942, in _send_handling_auth
          response = self._send_handling_redirects(
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/httpx/_client.py", line 979, in _send_handling_redirects
          response = self._send_single_request(request)
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/httpx/_client.py", line 1014, in _send_single_request
          response = transport.handle_request(request)
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/httpx/_transports/default.py", line 249, in handle_request
          with map_httpcore_exceptions():
        File "/usr/lib/python3.11/contextlib.py", line 155, in __exit__
          self.gen.throw(typ, value, traceback)
        File "/usr/local/lib/python3.11/dist-packages/httpx/_transports/default.py", line 118, in map_httpcore_exceptions
          raise mapped_exc(message) from exc
      httpx.ConnectError: [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: unable to get local issuer certificate (_ssl.c:992)

      ERROR:    Application startup failed. Exiting.
  - name: "wrong-module"
    broken: "The command names a module that is not in the image."
    command: ["uvicorn", "main:app"]
    exitCode: 3
    cause: "MissingModule"
    also: "InvalidArguments"
    decisive: ["Could not import module \"main\""]
    log: |2+
      ERROR:    Error loading ASGI app. Could not import module "main".
  - name: "startup-bug"
    broken: "Start-up code reads an attribute that does not exist."
    command: ["uvicorn", "shop:app"]
    exitCode: 3
    cause: "UnhandledException"
    decisive: ["object has no attribute 'connect_timeout'"]
    log: |2+
      INFO:     Started server process [27]
      INFO:     Waiting for application startup.
      ERROR:    Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/starlette/routing.py", line 675, in lifespan
          async with self.lifespan_context(app) as maybe_state:
        File "/usr/lib/python3.11/contextlib.py", line 204, in __aenter__
          return await anext(self.gen)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 287, in merged_lifespan
          async with nested_context(app) as maybe_nested_state:
        File "/usr/lib/python3.11/contextlib.py", line 204, in __aenter__
          return await anext(self.gen)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/app/shop.py", line 14, in lifespan
          await startup.run(settings)
        File "/app/startup.py", line 2, in run
          print('Waiting up to', settings.connect_timeout)
                                 ^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/pydantic/main.py", line 1110, in __getattr__
          raise AttributeError(f'{type(self).__name__!r} object has no attribute {item!r}')
      AttributeError: 'Settings' object has no attribute 'connect_timeout'

      ERROR:    Application startup failed. Exiting.
  - name: "healthy"
    broken: "Nothing: one request raises an exception, and then it is killed."
    command: ["uvicorn", "shop:app"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      INFO:     Started server process [27]
      INFO:     Waiting for application startup.
      INFO:     Application startup complete.
      INFO:     Uvicorn running on http://127.0.0.1:8000 (Press CTRL+C to quit)
      INFO:     127.0.0.1:43588 - "GET /price/4 HTTP/1.1" 200 OK
      INFO:     127.0.0.1:43604 - "GET /price/0 HTTP/1.1" 500 Internal Server Error
      ERROR:    Exception in ASGI application
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/protocols/http/h11_impl.py", line 425, in run_asgi
          result = await app(  # type: ignore[func-returns-value]
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/middleware/proxy_headers.py", line 63, in __call__
          return await self.app(scope, receive, send)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/fastapi/applications.py", line 1226, in __call__
          await super().__call__(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/starlette/applications.py", line 96, in __call__
          await self.middleware_stack(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/starlette/middleware/errors.py", line 186, in __call__
          raise exc
        File "/usr/local/lib/python3.11/dist-packages/starlette/middleware/errors.py", line 164, in __call__
          await self.app(scope, receive, _send)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/telemetry/_asgi.py", line 164, in __call__
          await self.app(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/_body_limit.py", line 80, in __call__
          await self.app(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/starlette/middleware/exceptions.py", line 63, in __call__
          await wrap_app_handling_exceptions(self.app, conn)(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/starlette/_exception_handler.py", line 53, in wrapped_app
          raise exc
        File "/usr/local/lib/python3.11/dist-packages/starlette/_exception_handler.py", line 42, in wrapped_app
          await app(scope, receive, sender)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/middleware/asyncexitstack.py", line 18, in __call__
          await self.app(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/starlette/routing.py", line 697, in __call__
          await self.middleware_stack(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 3210, in app
          await route.handle(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 1423, in handle
          await app(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 201, in app
          await wrap_app_handling_exceptions(app, request)(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/starlette/_exception_handler.py", line 53, in wrapped_app
          raise exc
        File "/usr/local/lib/python3.11/dist-packages/starlette/_exception_handler.py", line 42, in wrapped_app
          await app(scope, receive, sender)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 184, in app
          response = await f(request)
                     ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 789, in app
          raw_response = await run_endpoint_function(
                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 410, in run_endpoint_function
          return await dependant.call(**values)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/app/shop.py", line 21, in price
          return 100 / count
                 ~~~~^~~~~~~
      ZeroDivisionError: division by zero
      INFO:     127.0.0.1:43614 - "GET /price/x HTTP/1.1" 422 Unprocessable Entity
      INFO:     127.0.0.1:43626 - "GET /price/2 HTTP/1.1" 200 OK
      INFO:     127.0.0.1:43628 - "GET /healthz HTTP/1.1" 404 Not Found
      INFO:     127.0.0.1:43638 - "GET /price/5 HTTP/1.1" 200 OK
  - name: "port-taken"
    broken: "Another process holds its port."
    command: ["uvicorn", "shop:app"]
    exitCode: 3
    cause: "PortInUse"
    decisive: ["address already in use"]
    log: |2+
      INFO:     Started server process [29]
      INFO:     Waiting for application startup.
      INFO:     Application startup complete.
      ERROR:    [Errno 98] error while attempting to bind on address ('127.0.0.1', 8000): address already in use
      INFO:     Waiting for application shutdown.
      INFO:     Application shutdown complete.
  - name: "native-crash"
    broken: "After a request has failed harmlessly, native code follows a null pointer."
    command: ["uvicorn", "shop:app"]
    exitCode: 139
    cause: "NativeCrash"
    decisive: ["Segmentation fault"]
    log: |2+
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/fastapi/applications.py", line 1226, in __call__
          await super().__call__(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/starlette/applications.py", line 96, in __call__
          await self.middleware_stack(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/starlette/middleware/errors.py", line 186, in __call__
          raise exc
        File "/usr/local/lib/python3.11/dist-packages/starlette/middleware/errors.py", line 164, in __call__
          await self.app(scope, receive, _send)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/telemetry/_asgi.py", line 164, in __call__
          await self.app(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/_body_limit.py", line 80, in __call__
          await self.app(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/starlette/middleware/exceptions.py", line 63, in __call__
          await wrap_app_handling_exceptions(self.app, conn)(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/starlette/_exception_handler.py", line 53, in wrapped_app
          raise exc
        File "/usr/local/lib/python3.11/dist-packages/starlette/_exception_handler.py", line 42, in wrapped_app
          await app(scope, receive, sender)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/middleware/asyncexitstack.py", line 18, in __call__
          await self.app(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/starlette/routing.py", line 697, in __call__
          await self.middleware_stack(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 3210, in app
          await route.handle(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 1423, in handle
          await app(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 201, in app
          await wrap_app_handling_exceptions(app, request)(scope, receive, send)
        File "/usr/local/lib/python3.11/dist-packages/starlette/_exception_handler.py", line 53, in wrapped_app
          raise exc
        File "/usr/local/lib/python3.11/dist-packages/starlette/_exception_handler.py", line 42, in wrapped_app
          await app(scope, receive, sender)
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 184, in app
          response = await f(request)
                     ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 789, in app
          raw_response = await run_endpoint_function(
                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 410, in run_endpoint_function
          return await dependant.call(**values)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/app/shop.py", line 21, in price
          return 100 / count
                 ~~~~^~~~~~~
      ZeroDivisionError: division by zero
      INFO:     127.0.0.1:44172 - "GET /price/2 HTTP/1.1" 200 OK
      INFO:     127.0.0.1:44178 - "GET /price/8 HTTP/1.1" 200 OK
      Fatal Python error: Segmentation fault

      Current thread 0x00007f6b7baac040 (most recent call first):
        File "/usr/lib/python3.11/ctypes/__init__.py", line 519 in string_at
        File "/app/shop.py", line 26 in thumbnail
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 410 in run_endpoint_function
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 789 in app
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 184 in app
        File "/usr/local/lib/python3.11/dist-packages/starlette/_exception_handler.py", line 42 in wrapped_app
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 201 in app
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 1423 in handle
        File "/usr/local/lib/python3.11/dist-packages/fastapi/routing.py", line 3210 in app
        File "/usr/local/lib/python3.11/dist-packages/starlette/routing.py", line 697 in __call__
        File "/usr/local/lib/python3.11/dist-packages/fastapi/middleware/asyncexitstack.py", line 18 in __call__
        File "/usr/local/lib/python3.11/dist-packages/starlette/_exception_handler.py", line 42 in wrapped_app
        File "/usr/local/lib/python3.11/dist-packages/starlette/middleware/exceptions.py", line 63 in __call__
        File "/usr/local/lib/python3.11/dist-packages/fastapi/_body_limit.py", line 80 in __call__
        File "/usr/local/lib/python3.11/dist-packages/fastapi/telemetry/_asgi.py", line 164 in __call__
        File "/usr/local/lib/python3.11/dist-packages/starlette/middleware/errors.py", line 164 in __call__
        File "/usr/local/lib/python3.11/dist-packages/starlette/applications.py", line 96 in __call__
        File "/usr/local/lib/python3.11/dist-packages/fastapi/applications.py", line 1226 in __call__
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/middleware/proxy_headers.py", line 63 in __call__
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/protocols/http/h11_impl.py", line 425 in run_asgi
        File "/usr/lib/python3.11/asyncio/events.py", line 80 in _run
        File "/usr/lib/python3.11/asyncio/base_events.py", line 1922 in _run_once
        File "/usr/lib/python3.11/asyncio/base_events.py", line 607 in run_forever
        File "/usr/lib/python3.11/asyncio/base_events.py", line 640 in run_until_complete
        File "/usr/lib/python3.11/asyncio/runners.py", line 118 in run
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/_compat.py", line 30 in asyncio_run
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/server.py", line 87 in run
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/main.py", line 666 in run
        File "/usr/local/lib/python3.11/dist-packages/uvicorn/main.py", line 476 in main
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 911 in invoke
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 1414 in invoke
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 1560 in main
        File "/usr/local/lib/python3.11/dist-packages/click/core.py", line 1653 in __call__
        File "/usr/local/bin/uvicorn", line 10 in <module>
