# Written by hack/record.
program: "alembic"
version: "1.20.1"
language: "Python"
batch: 1
recordings:
  - name: "newer-database"
    broken: "The database is at a revision that this release lacks."
    command: ["alembic", "upgrade", "head"]
    exitCode: 255
    cause: "SchemaMismatch"
    decisive: ["Can't locate revision identified by '9be41c07d2aa'"]
    log: |2+
      INFO  [alembic.runtime.migration] Context impl PostgresqlImpl.
      INFO  [alembic.runtime.migration] Will assume transactional DDL.
      ERROR [alembic.util.messaging] Can't locate revision identified by '9be41c07d2aa'
      FAILED: Can't locate revision identified by '9be41c07d2aa'
  - name: "table-exists"
    broken: "A table that the migration creates is already there."
    command: ["alembic", "upgrade", "head"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["relation \"orders\" already exists"]
    log: |2+
      INFO  [alembic.runtime.migration] Context impl PostgresqlImpl.
      INFO  [alembic.runtime.migration] Will assume transactional DDL.
      INFO  [alembic.runtime.migration] Running upgrade  -> 3f2a9c1d7b10, Add orders
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 1977, in _exec_single_context
          self.dialect.do_execute(
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/default.py", line 1192, in do_execute
          cursor.execute(statement, parameters)
      psycopg2.errors.DuplicateTable: relation "orders" already exists


      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/bin/alembic", line 10, in <module>
          sys.exit(main())
                   ^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 1039, in main
          CommandLine(prog=prog).main(argv=argv)
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 1029, in main
          self.run_cmd(cfg, options)
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 963, in run_cmd
          fn(
        File "/usr/local/lib/python3.11/dist-packages/alembic/command.py", line 487, in upgrade
          script.run_env()
        File "/usr/local/lib/python3.11/dist-packages/alembic/script/base.py", line 550, in run_env
          util.load_python_file(self.dir, "env.py")
        File "/usr/local/lib/python3.11/dist-packages/alembic/util/pyfiles.py", line 114, in load_python_file
          module = load_module_py(module_id, path)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/util/pyfiles.py", line 132, in load_module_py
          spec.loader.exec_module(module)  # type: ignore
          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/migrations/env.py", line 78, in <module>
          run_migrations_online()
        File "/app/migrations/env.py", line 72, in run_migrations_online
          context.run_migrations()
        File "<string>", line 8, in run_migrations
        File "/usr/local/lib/python3.11/dist-packages/alembic/runtime/environment.py", line 970, in run_migrations
          self.get_context().run_migrations(**kw)
        File "/usr/local/lib/python3.11/dist-packages/alembic/runtime/migration.py", line 616, in run_migrations
          step.migration_fn(**kw)
        File "/app/migrations/versions/a1.py", line 8, in upgrade
          op.create_table("orders", sa.Column("id", sa.Integer, primary_key=True))
        File "<string>", line 8, in create_table
        File "<string>", line 3, in create_table
        File "/usr/local/lib/python3.11/dist-packages/alembic/operations/ops.py", line 1323, in create_table
          return operations.invoke(op)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/operations/base.py", line 448, in invoke
          return fn(self, operation)
                 ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/operations/toimpl.py", line 139, in create_table
          operations.impl.create_table(table, **kw)
        File "/usr/local/lib/python3.11/dist-packages/alembic/ddl/impl.py", line 434, in create_table
          self._exec(schema.CreateTable(table, **kw))
        File "/usr/local/lib/python3.11/dist-packages/alembic/ddl/impl.py", line 252, in _exec
          return conn.execute(construct, params)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 1494, in execute
          return meth(
                 ^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/sql/ddl.py", line 203, in _execute_on_connection
          return connection._execute_ddl(
                 ^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 1603, in _execute_ddl
          ret = self._execute_context(
                ^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 1868, in _execute_context
          return self._exec_single_context(
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 1996, in _exec_single_context
          self._handle_dbapi_exception(
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 2351, in _handle_dbapi_exception
          raise sqlalchemy_exception.with_traceback(exc_info[2]) from e
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 1977, in _exec_single_context
          self.dialect.do_execute(
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/default.py", line 1192, in do_execute
          cursor.execute(statement, parameters)
      sqlalchemy.exc.ProgrammingError: (psycopg2.errors.DuplicateTable) relation "orders" already exists

      [SQL: 
      CREATE TABLE orders (
      	id SERIAL NOT NULL, 
      	PRIMARY KEY (id)
      )

      ]
      (Background on this error at: https://sqlalche.me/e/21/f405)
  - name: "no-database"
    broken: "The database has not been created."
    command: ["alembic", "upgrade", "head"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["database \"shop_prod\" does not exist"]
    log: |2+
          with util.safe_reraise():
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/util/langhelpers.py", line 166, in __exit__
          raise exc_value.with_traceback(exc_tb)
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 943, in __connect
          self.dbapi_connection = connection = pool._invoke_creator(self)
                                               ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/create.py", line 645, in connect
          return dialect.connect(*cargs_tup, **cparams)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/default.py", line 869, in connect
          return self.loaded_dbapi.connect(*cargs, **cparams)  # type: ignore[no-any-return]  # NOQA: E501
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/psycopg2/__init__.py", line 122, in connect
          conn = _connect(dsn, connection_factory=connection_factory, **kwasync)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      psycopg2.OperationalError: connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: FATAL:  database "shop_prod" does not exist


      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/bin/alembic", line 10, in <module>
          sys.exit(main())
                   ^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 1039, in main
          CommandLine(prog=prog).main(argv=argv)
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 1029, in main
          self.run_cmd(cfg, options)
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 963, in run_cmd
          fn(
        File "/usr/local/lib/python3.11/dist-packages/alembic/command.py", line 487, in upgrade
          script.run_env()
        File "/usr/local/lib/python3.11/dist-packages/alembic/script/base.py", line 550, in run_env
          util.load_python_file(self.dir, "env.py")
        File "/usr/local/lib/python3.11/dist-packages/alembic/util/pyfiles.py", line 114, in load_python_file
          module = load_module_py(module_id, path)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/util/pyfiles.py", line 132, in load_module_py
          spec.loader.exec_module(module)  # type: ignore
          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/migrations/env.py", line 78, in <module>
          run_migrations_online()
        File "/app/migrations/env.py", line 66, in run_migrations_online
          with connectable.connect() as connection:
               ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 3279, in connect
          return self._connection_cls(self)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 156, in __init__
          Connection._handle_dbapi_exception_noconnection(
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 2436, in _handle_dbapi_exception_noconnection
          raise sqlalchemy_exception.with_traceback(exc_info[2]) from e
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 154, in __init__
          self._dbapi_connection = engine.raw_connection()
                                   ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 3303, in raw_connection
          return self.pool.connect()
                 ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 460, in connect
          return _ConnectionFairy._checkout(self)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 1355, in _checkout
          fairy = _ConnectionRecord.checkout(pool)
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 728, in checkout
          rec = pool._do_get()
                ^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/impl.py", line 301, in _do_get
          return self._create_connection()
                 ^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 401, in _create_connection
          return _ConnectionRecord(self)
                 ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 690, in __init__
          self.__connect()
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 947, in __connect
          with util.safe_reraise():
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/util/langhelpers.py", line 166, in __exit__
          raise exc_value.with_traceback(exc_tb)
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 943, in __connect
          self.dbapi_connection = connection = pool._invoke_creator(self)
                                               ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/create.py", line 645, in connect
          return dialect.connect(*cargs_tup, **cparams)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/default.py", line 869, in connect
          return self.loaded_dbapi.connect(*cargs, **cparams)  # type: ignore[no-any-return]  # NOQA: E501
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/psycopg2/__init__.py", line 122, in connect
          conn = _connect(dsn, connection_factory=connection_factory, **kwasync)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      sqlalchemy.exc.OperationalError: (psycopg2.OperationalError) connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: FATAL:  database "shop_prod" does not exist

      (Background on this error at: https://sqlalche.me/e/21/e3q8)
  - name: "replica"
    broken: "The database is read-only."
    command: ["alembic", "upgrade", "head"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["cannot execute CREATE TABLE in a read-only transaction"]
    log: |2+
      INFO  [alembic.runtime.migration] Context impl PostgresqlImpl.
      INFO  [alembic.runtime.migration] Will assume transactional DDL.
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 1977, in _exec_single_context
          self.dialect.do_execute(
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/default.py", line 1192, in do_execute
          cursor.execute(statement, parameters)
      psycopg2.errors.ReadOnlySqlTransaction: cannot execute CREATE TABLE in a read-only transaction


      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/bin/alembic", line 10, in <module>
          sys.exit(main())
                   ^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 1039, in main
          CommandLine(prog=prog).main(argv=argv)
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 1029, in main
          self.run_cmd(cfg, options)
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 963, in run_cmd
          fn(
        File "/usr/local/lib/python3.11/dist-packages/alembic/command.py", line 487, in upgrade
          script.run_env()
        File "/usr/local/lib/python3.11/dist-packages/alembic/script/base.py", line 550, in run_env
          util.load_python_file(self.dir, "env.py")
        File "/usr/local/lib/python3.11/dist-packages/alembic/util/pyfiles.py", line 114, in load_python_file
          module = load_module_py(module_id, path)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/util/pyfiles.py", line 132, in load_module_py
          spec.loader.exec_module(module)  # type: ignore
          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/migrations/env.py", line 78, in <module>
          run_migrations_online()
        File "/app/migrations/env.py", line 72, in run_migrations_online
          context.run_migrations()
        File "<string>", line 8, in run_migrations
        File "/usr/local/lib/python3.11/dist-packages/alembic/runtime/environment.py", line 970, in run_migrations
          self.get_context().run_migrations(**kw)
        File "/usr/local/lib/python3.11/dist-packages/alembic/runtime/migration.py", line 599, in run_migrations
          self._ensure_version_table()
        File "/usr/local/lib/python3.11/dist-packages/alembic/runtime/migration.py", line 537, in _ensure_version_table
          self._version.create(self.connection, checkfirst=True)
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/sql/schema.py", line 1558, in create
          bind._run_ddl_visitor(ddl.SchemaGenerator, self, checkfirst=checkfirst)
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 2455, in _run_ddl_visitor
          ).traverse_single(element)
            ^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/sql/visitors.py", line 650, in traverse_single
          return meth(obj, **kw)
                 ^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/sql/ddl.py", line 1515, in visit_table
          table_create_ddl._invoke_with(self.connection)
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/sql/ddl.py", line 337, in _invoke_with
          return bind.execute(self)
                 ^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 1494, in execute
          return meth(
                 ^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/sql/ddl.py", line 203, in _execute_on_connection
          return connection._execute_ddl(
                 ^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 1603, in _execute_ddl
          ret = self._execute_context(
                ^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 1868, in _execute_context
          return self._exec_single_context(
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 1996, in _exec_single_context
          self._handle_dbapi_exception(
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 2351, in _handle_dbapi_exception
          raise sqlalchemy_exception.with_traceback(exc_info[2]) from e
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 1977, in _exec_single_context
          self.dialect.do_execute(
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/default.py", line 1192, in do_execute
          cursor.execute(statement, parameters)
      sqlalchemy.exc.InternalError: (psycopg2.errors.ReadOnlySqlTransaction) cannot execute CREATE TABLE in a read-only transaction

      [SQL: 
      CREATE TABLE alembic_version (
      	version_num VARCHAR(32) NOT NULL, 
      	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
      )

      ]
      (Background on this error at: https://sqlalche.me/e/21/2j85)
  - name: "database-down"
    broken: "The database is not running."
    command: ["alembic", "upgrade", "head"]
    exitCode: 1
    cause: "DependencyUnreachable"
    decisive: ["Connection refused"]
    log: |2+
          raise exc_value.with_traceback(exc_tb)
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 943, in __connect
          self.dbapi_connection = connection = pool._invoke_creator(self)
                                               ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/create.py", line 645, in connect
          return dialect.connect(*cargs_tup, **cparams)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/default.py", line 869, in connect
          return self.loaded_dbapi.connect(*cargs, **cparams)  # type: ignore[no-any-return]  # NOQA: E501
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/psycopg2/__init__.py", line 122, in connect
          conn = _connect(dsn, connection_factory=connection_factory, **kwasync)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      psycopg2.OperationalError: connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: Connection refused
      	Is the server running on that host and accepting TCP/IP connections?


      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/bin/alembic", line 10, in <module>
          sys.exit(main())
                   ^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 1039, in main
          CommandLine(prog=prog).main(argv=argv)
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 1029, in main
          self.run_cmd(cfg, options)
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 963, in run_cmd
          fn(
        File "/usr/local/lib/python3.11/dist-packages/alembic/command.py", line 487, in upgrade
          script.run_env()
        File "/usr/local/lib/python3.11/dist-packages/alembic/script/base.py", line 550, in run_env
          util.load_python_file(self.dir, "env.py")
        File "/usr/local/lib/python3.11/dist-packages/alembic/util/pyfiles.py", line 114, in load_python_file
          module = load_module_py(module_id, path)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/util/pyfiles.py", line 132, in load_module_py
          spec.loader.exec_module(module)  # type: ignore
          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/migrations/env.py", line 78, in <module>
          run_migrations_online()
        File "/app/migrations/env.py", line 66, in run_migrations_online
          with connectable.connect() as connection:
               ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 3279, in connect
          return self._connection_cls(self)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 156, in __init__
          Connection._handle_dbapi_exception_noconnection(
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 2436, in _handle_dbapi_exception_noconnection
          raise sqlalchemy_exception.with_traceback(exc_info[2]) from e
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 154, in __init__
          self._dbapi_connection = engine.raw_connection()
                                   ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 3303, in raw_connection
          return self.pool.connect()
                 ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 460, in connect
          return _ConnectionFairy._checkout(self)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 1355, in _checkout
          fairy = _ConnectionRecord.checkout(pool)
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 728, in checkout
          rec = pool._do_get()
                ^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/impl.py", line 301, in _do_get
          return self._create_connection()
                 ^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 401, in _create_connection
          return _ConnectionRecord(self)
                 ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 690, in __init__
          self.__connect()
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 947, in __connect
          with util.safe_reraise():
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/util/langhelpers.py", line 166, in __exit__
          raise exc_value.with_traceback(exc_tb)
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 943, in __connect
          self.dbapi_connection = connection = pool._invoke_creator(self)
                                               ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/create.py", line 645, in connect
          return dialect.connect(*cargs_tup, **cparams)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/default.py", line 869, in connect
          return self.loaded_dbapi.connect(*cargs, **cparams)  # type: ignore[no-any-return]  # NOQA: E501
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/psycopg2/__init__.py", line 122, in connect
          conn = _connect(dsn, connection_factory=connection_factory, **kwasync)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      sqlalchemy.exc.OperationalError: (psycopg2.OperationalError) connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: Connection refused
      	Is the server running on that host and accepting TCP/IP connections?

      (Background on this error at: https://sqlalche.me/e/21/e3q8)
  - name: "old-scheme"
    broken: "The URL begins postgres://, which SQLAlchemy does not know."
    command: ["alembic", "upgrade", "head"]
    exitCode: 1
    cause: "InvalidConfig"
    also: "MissingModule"
    decisive: ["Can't load plugin: sqlalchemy.dialects:postgres"]
    log: |2+
      Traceback (most recent call last):
        File "/usr/local/bin/alembic", line 10, in <module>
          sys.exit(main())
                   ^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 1039, in main
          CommandLine(prog=prog).main(argv=argv)
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 1029, in main
          self.run_cmd(cfg, options)
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 963, in run_cmd
          fn(
        File "/usr/local/lib/python3.11/dist-packages/alembic/command.py", line 487, in upgrade
          script.run_env()
        File "/usr/local/lib/python3.11/dist-packages/alembic/script/base.py", line 550, in run_env
          util.load_python_file(self.dir, "env.py")
        File "/usr/local/lib/python3.11/dist-packages/alembic/util/pyfiles.py", line 114, in load_python_file
          module = load_module_py(module_id, path)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/util/pyfiles.py", line 132, in load_module_py
          spec.loader.exec_module(module)  # type: ignore
          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/migrations/env.py", line 78, in <module>
          run_migrations_online()
        File "/app/migrations/env.py", line 60, in run_migrations_online
          connectable = engine_from_config(
                        ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/create.py", line 832, in engine_from_config
          return create_engine(url, **options)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<sqlalchemy generated warned() wrapper for sqlalchemy.engine.create.create_engine>", line 2, in create_engine
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/util/deprecations.py", line 281, in warned
          return fn(*args, **kwargs)  # type: ignore[no-any-return]
                 ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/create.py", line 553, in create_engine
          entrypoint = u._get_entrypoint()
                       ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/url.py", line 802, in _get_entrypoint
          cls = registry.load(name)
                ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/util/langhelpers.py", line 501, in load
          raise exc.NoSuchModuleError(
      sqlalchemy.exc.NoSuchModuleError: Can't load plugin: sqlalchemy.dialects:postgres
  - name: "no-tls"
    broken: "The client requires TLS and the server has none."
    command: ["alembic", "upgrade", "head"]
    exitCode: 1
    cause: "TlsFailure"
    decisive: ["server does not support SSL, but SSL was required"]
    log: |2+
          with util.safe_reraise():
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/util/langhelpers.py", line 166, in __exit__
          raise exc_value.with_traceback(exc_tb)
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 943, in __connect
          self.dbapi_connection = connection = pool._invoke_creator(self)
                                               ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/create.py", line 645, in connect
          return dialect.connect(*cargs_tup, **cparams)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/default.py", line 869, in connect
          return self.loaded_dbapi.connect(*cargs, **cparams)  # type: ignore[no-any-return]  # NOQA: E501
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/psycopg2/__init__.py", line 122, in connect
          conn = _connect(dsn, connection_factory=connection_factory, **kwasync)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      psycopg2.OperationalError: connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: server does not support SSL, but SSL was required


      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/bin/alembic", line 10, in <module>
          sys.exit(main())
                   ^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 1039, in main
          CommandLine(prog=prog).main(argv=argv)
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 1029, in main
          self.run_cmd(cfg, options)
        File "/usr/local/lib/python3.11/dist-packages/alembic/config.py", line 963, in run_cmd
          fn(
        File "/usr/local/lib/python3.11/dist-packages/alembic/command.py", line 487, in upgrade
          script.run_env()
        File "/usr/local/lib/python3.11/dist-packages/alembic/script/base.py", line 550, in run_env
          util.load_python_file(self.dir, "env.py")
        File "/usr/local/lib/python3.11/dist-packages/alembic/util/pyfiles.py", line 114, in load_python_file
          module = load_module_py(module_id, path)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/alembic/util/pyfiles.py", line 132, in load_module_py
          spec.loader.exec_module(module)  # type: ignore
          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/migrations/env.py", line 78, in <module>
          run_migrations_online()
        File "/app/migrations/env.py", line 66, in run_migrations_online
          with connectable.connect() as connection:
               ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 3279, in connect
          return self._connection_cls(self)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 156, in __init__
          Connection._handle_dbapi_exception_noconnection(
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 2436, in _handle_dbapi_exception_noconnection
          raise sqlalchemy_exception.with_traceback(exc_info[2]) from e
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 154, in __init__
          self._dbapi_connection = engine.raw_connection()
                                   ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/base.py", line 3303, in raw_connection
          return self.pool.connect()
                 ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 460, in connect
          return _ConnectionFairy._checkout(self)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 1355, in _checkout
          fairy = _ConnectionRecord.checkout(pool)
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 728, in checkout
          rec = pool._do_get()
                ^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/impl.py", line 301, in _do_get
          return self._create_connection()
                 ^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 401, in _create_connection
          return _ConnectionRecord(self)
                 ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 690, in __init__
          self.__connect()
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 947, in __connect
          with util.safe_reraise():
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/util/langhelpers.py", line 166, in __exit__
          raise exc_value.with_traceback(exc_tb)
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/pool/base.py", line 943, in __connect
          self.dbapi_connection = connection = pool._invoke_creator(self)
                                               ^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/create.py", line 645, in connect
          return dialect.connect(*cargs_tup, **cparams)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/sqlalchemy/engine/default.py", line 869, in connect
          return self.loaded_dbapi.connect(*cargs, **cparams)  # type: ignore[no-any-return]  # NOQA: E501
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/psycopg2/__init__.py", line 122, in connect
          conn = _connect(dsn, connection_factory=connection_factory, **kwasync)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      sqlalchemy.exc.OperationalError: (psycopg2.OperationalError) connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: server does not support SSL, but SSL was required

      (Background on this error at: https://sqlalche.me/e/21/e3q8)
