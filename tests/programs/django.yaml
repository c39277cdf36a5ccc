# Written by hack/record.
program: "django"
version: "5.2.20"
language: "Python"
batch: 2
recordings:
  - name: "inconsistent-history"
    broken: "A migration is recorded as applied while one that it depends on is not."
    command: ["django-admin", "migrate"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["is applied before its dependency"]
    log: |2+
      Traceback (most recent call last):
        File "/usr/local/bin/django-admin", line 10, in <module>
          sys.exit(execute_from_command_line())
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 442, in execute_from_command_line
          utility.execute()
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 436, in execute
          self.fetch_command(subcommand).run_from_argv(self.argv)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 420, in run_from_argv
          self.execute(*args, **cmd_options)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 464, in execute
          output = self.handle(*args, **options)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 111, in wrapper
          res = handle_func(*args, **kwargs)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/commands/migrate.py", line 117, in handle
          executor.loader.check_consistent_history(connection)
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/loader.py", line 327, in check_consistent_history
          raise InconsistentMigrationHistory(
      django.db.migrations.exceptions.InconsistentMigrationHistory: Migration auth.0001_initial is applied before its dependency contenttypes.0001_initial on database 'default'.
  - name: "not-migrated"
    broken: "A scheduled command runs before the migrations."
    command: ["django-admin", "clearsessions"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["no such table: django_session"]
    log: |2+
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 105, in _execute
          return self.cursor.execute(sql, params)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/sqlite3/base.py", line 360, in execute
          return super().execute(query, params)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      sqlite3.OperationalError: no such table: django_session

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/bin/django-admin", line 10, in <module>
          sys.exit(execute_from_command_line())
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 442, in execute_from_command_line
          utility.execute()
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 436, in execute
          self.fetch_command(subcommand).run_from_argv(self.argv)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 420, in run_from_argv
          self.execute(*args, **cmd_options)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 464, in execute
          output = self.handle(*args, **options)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/contrib/sessions/management/commands/clearsessions.py", line 16, in handle
          engine.SessionStore.clear_expired()
        File "/usr/local/lib/python3.11/dist-packages/django/contrib/sessions/backends/db.py", line 192, in clear_expired
          cls.get_model_class().objects.filter(expire_date__lt=timezone.now()).delete()
        File "/usr/local/lib/python3.11/dist-packages/django/db/models/query.py", line 1201, in delete
          num_deleted, num_deleted_per_model = collector.delete()
                                               ^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/models/deletion.py", line 467, in delete
          count = qs._raw_delete(using=self.using)
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/models/query.py", line 1223, in _raw_delete
          return query.get_compiler(using).execute_sql(ROW_COUNT)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/models/sql/compiler.py", line 1623, in execute_sql
          cursor.execute(sql, params)
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 79, in execute
          return self._execute_with_wrappers(
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 92, in _execute_with_wrappers
          return executor(sql, params, many, context)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 100, in _execute
          with self.db.wrap_database_errors:
        File "/usr/local/lib/python3.11/dist-packages/django/db/utils.py", line 91, in __exit__
          raise dj_exc_value.with_traceback(traceback) from exc_value
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 105, in _execute
          return self.cursor.execute(sql, params)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/sqlite3/base.py", line 360, in execute
          return super().execute(query, params)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      django.db.utils.OperationalError: no such table: django_session
  - name: "locked-database"
    broken: "Another process holds the SQLite file's lock."
    command: ["django-admin", "migrate"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["database is locked"]
    log: |2+
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 103, in _execute
          return self.cursor.execute(sql)
                 ^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/sqlite3/base.py", line 356, in execute
          return super().execute(query)
                 ^^^^^^^^^^^^^^^^^^^^^^
      sqlite3.OperationalError: database is locked

      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/bin/django-admin", line 10, in <module>
          sys.exit(execute_from_command_line())
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 442, in execute_from_command_line
          utility.execute()
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 436, in execute
          self.fetch_command(subcommand).run_from_argv(self.argv)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 420, in run_from_argv
          self.execute(*args, **cmd_options)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 464, in execute
          output = self.handle(*args, **options)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 111, in wrapper
          res = handle_func(*args, **kwargs)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/commands/migrate.py", line 114, in handle
          executor = MigrationExecutor(connection, self.migration_progress_callback)
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/executor.py", line 18, in __init__
          self.loader = MigrationLoader(self.connection)
                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/loader.py", line 58, in __init__
          self.build_graph()
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/loader.py", line 235, in build_graph
          self.applied_migrations = recorder.applied_migrations()
                                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/recorder.py", line 89, in applied_migrations
          if self.has_table():
             ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/recorder.py", line 64, in has_table
          tables = self.connection.introspection.table_names(cursor)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/base/introspection.py", line 58, in table_names
          return get_names(cursor)
                 ^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/base/introspection.py", line 51, in get_names
          for ti in self.get_table_list(cursor)
                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/sqlite3/introspection.py", line 80, in get_table_list
          cursor.execute("""
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 79, in execute
          return self._execute_with_wrappers(
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 92, in _execute_with_wrappers
          return executor(sql, params, many, context)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 100, in _execute
          with self.db.wrap_database_errors:
        File "/usr/local/lib/python3.11/dist-packages/django/db/utils.py", line 91, in __exit__
          raise dj_exc_value.with_traceback(traceback) from exc_value
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 103, in _execute
          return self.cursor.execute(sql)
                 ^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/sqlite3/base.py", line 356, in execute
          return super().execute(query)
                 ^^^^^^^^^^^^^^^^^^^^^^
      django.db.utils.OperationalError: database is locked
  - name: "no-static-root"
    broken: "STATIC_ROOT is not set."
    command: ["django-admin", "collectstatic", "--noinput"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["without having set the STATIC_ROOT setting"]
    log: |2+
      Traceback (most recent call last):
        File "/usr/local/bin/django-admin", line 10, in <module>
          sys.exit(execute_from_command_line())
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 442, in execute_from_command_line
          utility.execute()
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 436, in execute
          self.fetch_command(subcommand).run_from_argv(self.argv)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 420, in run_from_argv
          self.execute(*args, **cmd_options)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 464, in execute
          output = self.handle(*args, **options)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/contrib/staticfiles/management/commands/collectstatic.py", line 209, in handle
          collected = self.collect()
                      ^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/contrib/staticfiles/management/commands/collectstatic.py", line 135, in collect
          handler(path, prefixed_path, storage)
        File "/usr/local/lib/python3.11/dist-packages/django/contrib/staticfiles/management/commands/collectstatic.py", line 368, in copy_file
          if not self.delete_file(path, prefixed_path, source_storage):
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/contrib/staticfiles/management/commands/collectstatic.py", line 278, in delete_file
          if self.storage.exists(prefixed_path):
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/files/storage/filesystem.py", line 201, in exists
          return os.path.lexists(self.path(name))
                                 ^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/contrib/staticfiles/storage.py", line 39, in path
          raise ImproperlyConfigured(
      django.core.exceptions.ImproperlyConfigured: You're using the staticfiles app without having set the STATIC_ROOT setting to a filesystem path.
  - name: "no-app"
    broken: "An installed app's package is not in the image."
    command: ["django-admin", "migrate"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["No module named 'corsheaders'"]
    log: |2+
      Traceback (most recent call last):
        File "/usr/local/bin/django-admin", line 10, in <module>
          sys.exit(execute_from_command_line())
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 442, in execute_from_command_line
          utility.execute()
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 416, in execute
          django.setup()
        File "/usr/local/lib/python3.11/dist-packages/django/__init__.py", line 24, in setup
          apps.populate(settings.INSTALLED_APPS)
        File "/usr/local/lib/python3.11/dist-packages/django/apps/registry.py", line 91, in populate
          app_config = AppConfig.create(entry)
                       ^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/apps/config.py", line 193, in create
          import_module(entry)
        File "/usr/lib/python3.11/importlib/__init__.py", line 126, in import_module
          return _bootstrap._gcd_import(name[level:], package, level)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap>", line 1206, in _gcd_import
        File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
        File "<frozen importlib._bootstrap>", line 1142, in _find_and_load_unlocked
      ModuleNotFoundError: No module named 'corsheaders'
  - name: "no-settings-variable"
    broken: "DJANGO_SETTINGS_MODULE is not set."
    command: ["django-admin", "migrate"]
    exitCode: 1
    cause: "MissingEnvVar"
    also: "InvalidConfig"
    decisive: ["define the environment variable DJANGO_SETTINGS_MODULE"]
    log: |2+
      Traceback (most recent call last):
        File "/usr/local/bin/django-admin", line 10, in <module>
          sys.exit(execute_from_command_line())
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 442, in execute_from_command_line
          utility.execute()
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 436, in execute
          self.fetch_command(subcommand).run_from_argv(self.argv)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 412, in run_from_argv
          parser = self.create_parser(argv[0], argv[1])
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 375, in create_parser
          self.add_arguments(parser)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/commands/migrate.py", line 45, in add_arguments
          choices=tuple(connections),
                  ^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/utils/connection.py", line 73, in __iter__
          return iter(self.settings)
                      ^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/utils/functional.py", line 47, in __get__
          res = instance.__dict__[self.name] = self.func(instance)
                                               ^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/utils/connection.py", line 45, in settings
          self._settings = self.configure_settings(self._settings)
                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/utils.py", line 148, in configure_settings
          databases = super().configure_settings(databases)
                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/utils/connection.py", line 50, in configure_settings
          settings = getattr(django_settings, self.settings_name)
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/conf/__init__.py", line 81, in __getattr__
          self._setup(name)
        File "/usr/local/lib/python3.11/dist-packages/django/conf/__init__.py", line 61, in _setup
          raise ImproperlyConfigured(
      django.core.exceptions.ImproperlyConfigured: Requested setting DATABASES, but settings are not configured. You must either define the environment variable DJANGO_SETTINGS_MODULE or call settings.configure() before accessing settings.
  - name: "no-grant"
    broken: "The database user may not create tables."
    command: ["django-admin", "migrate"]
    exitCode: 1
    cause: "PermissionDenied"
    also: "AuthenticationFailed"
    decisive: ["permission denied for schema public"]
    log: |2+
      Operations to perform:
        Apply all migrations: auth, contenttypes, sessions
      Running migrations:
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 103, in _execute
          return self.cursor.execute(sql)
                 ^^^^^^^^^^^^^^^^^^^^^^^^
      psycopg2.errors.InsufficientPrivilege: permission denied for schema public
      LINE 1: CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIM...
                           ^


      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/recorder.py", line 78, in ensure_schema
          editor.create_model(self.Migration)
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/base/schema.py", line 512, in create_model
          self.execute(sql, params or None)
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/postgresql/schema.py", line 45, in execute
          return super().execute(sql, params)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/base/schema.py", line 204, in execute
          cursor.execute(sql, params)
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 79, in execute
          return self._execute_with_wrappers(
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 92, in _execute_with_wrappers
          return executor(sql, params, many, context)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 100, in _execute
          with self.db.wrap_database_errors:
        File "/usr/local/lib/python3.11/dist-packages/django/db/utils.py", line 91, in __exit__
          raise dj_exc_value.with_traceback(traceback) from exc_value
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/utils.py", line 103, in _execute
          return self.cursor.execute(sql)
                 ^^^^^^^^^^^^^^^^^^^^^^^^
      django.db.utils.ProgrammingError: permission denied for schema public
      LINE 1: CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIM...
                           ^


      During handling of the above exception, another exception occurred:

      Traceback (most recent call last):
        File "/usr/local/bin/django-admin", line 10, in <module>
          sys.exit(execute_from_command_line())
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 442, in execute_from_command_line
          utility.execute()
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 436, in execute
          self.fetch_command(subcommand).run_from_argv(self.argv)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 420, in run_from_argv
          self.execute(*args, **cmd_options)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 464, in execute
          output = self.handle(*args, **options)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 111, in wrapper
          res = handle_func(*args, **kwargs)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/commands/migrate.py", line 353, in handle
          post_migrate_state = executor.migrate(
                               ^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/executor.py", line 107, in migrate
          self.recorder.ensure_schema()
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/recorder.py", line 80, in ensure_schema
          raise MigrationSchemaMissing(
      django.db.migrations.exceptions.MigrationSchemaMissing: Unable to create the django_migrations table (permission denied for schema public
      LINE 1: CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIM...
                           ^
      )
  - name: "unknown-host"
    broken: "The database's name does not resolve."
    command: ["django-admin", "migrate"]
    exitCode: 1
    cause: "DnsFailure"
    decisive: ["could not translate host name \"postgres.prod.invalid\""]
    log: |2+
      Traceback (most recent call last):
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/base/base.py", line 279, in ensure_connection
          self.connect()
        File "/usr/local/lib/python3.11/dist-packages/django/utils/asyncio.py", line 26, in inner
          return func(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/base/base.py", line 256, in connect
          self.connection = self.get_new_connection(conn_params)
                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/utils/asyncio.py", line 26, in inner
          return func(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/postgresql/base.py", line 332, in get_new_connection
          connection = self.Database.connect(**conn_params)
                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/psycopg2/__init__.py", line 122, in connect
          conn = _connect(dsn, connection_factory=connection_factory, **kwasync)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      psycopg2.OperationalError: could not translate host name "postgres.prod.invalid" to address: Name or service not known


      The above exception was the direct cause of the following exception:

      Traceback (most recent call last):
        File "/usr/local/bin/django-admin", line 10, in <module>
          sys.exit(execute_from_command_line())
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 442, in execute_from_command_line
          utility.execute()
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 436, in execute
          self.fetch_command(subcommand).run_from_argv(self.argv)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 420, in run_from_argv
          self.execute(*args, **cmd_options)
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 464, in execute
          output = self.handle(*args, **options)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/base.py", line 111, in wrapper
          res = handle_func(*args, **kwargs)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/commands/migrate.py", line 114, in handle
          executor = MigrationExecutor(connection, self.migration_progress_callback)
                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/executor.py", line 18, in __init__
          self.loader = MigrationLoader(self.connection)
                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/loader.py", line 58, in __init__
          self.build_graph()
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/loader.py", line 235, in build_graph
          self.applied_migrations = recorder.applied_migrations()
                                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/recorder.py", line 89, in applied_migrations
          if self.has_table():
             ^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/migrations/recorder.py", line 63, in has_table
          with self.connection.cursor() as cursor:
               ^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/utils/asyncio.py", line 26, in inner
          return func(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/base/base.py", line 320, in cursor
          return self._cursor()
                 ^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/base/base.py", line 296, in _cursor
          self.ensure_connection()
        File "/usr/local/lib/python3.11/dist-packages/django/utils/asyncio.py", line 26, in inner
          return func(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/base/base.py", line 278, in ensure_connection
          with self.wrap_database_errors:
        File "/usr/local/lib/python3.11/dist-packages/django/db/utils.py", line 91, in __exit__
          raise dj_exc_value.with_traceback(traceback) from exc_value
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/base/base.py", line 279, in ensure_connection
          self.connect()
        File "/usr/local/lib/python3.11/dist-packages/django/utils/asyncio.py", line 26, in inner
          return func(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/base/base.py", line 256, in connect
          self.connection = self.get_new_connection(conn_params)
                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/utils/asyncio.py", line 26, in inner
          return func(*args, **kwargs)
                 ^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/db/backends/postgresql/base.py", line 332, in get_new_connection
          connection = self.Database.connect(**conn_params)
                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/psycopg2/__init__.py", line 122, in connect
          conn = _connect(dsn, connection_factory=connection_factory, **kwasync)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      django.db.utils.OperationalError: could not translate host name "postgres.prod.invalid" to address: Name or service not known

  - name: "service-link"
    broken: "A Service's link variable replaces the port number that it expects."
    command: ["django-admin", "migrate"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["invalid literal for int() with base 10: 'tcp://127.0.0.1:6379'"]
    log: |2+
      Traceback (most recent call last):
        File "/usr/local/bin/django-admin", line 10, in <module>
          sys.exit(execute_from_command_line())
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 442, in execute_from_command_line
          utility.execute()
        File "/usr/local/lib/python3.11/dist-packages/django/core/management/__init__.py", line 382, in execute
          settings.INSTALLED_APPS
        File "/usr/local/lib/python3.11/dist-packages/django/conf/__init__.py", line 81, in __getattr__
          self._setup(name)
        File "/usr/local/lib/python3.11/dist-packages/django/conf/__init__.py", line 68, in _setup
          self._wrapped = Settings(settings_module)
                          ^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/local/lib/python3.11/dist-packages/django/conf/__init__.py", line 166, in __init__
          mod = importlib.import_module(self.SETTINGS_MODULE)
                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "/usr/lib/python3.11/importlib/__init__.py", line 126, in import_module
          return _bootstrap._gcd_import(name[level:], package, level)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
        File "<frozen importlib._bootstrap>", line 1206, in _gcd_import
        File "<frozen importlib._bootstrap>", line 1178, in _find_and_load
        File "<frozen importlib._bootstrap>", line 1149, in _find_and_load_unlocked
        File "<frozen importlib._bootstrap>", line 690, in _load_unlocked
        File "<frozen importlib._bootstrap_external>", line 940, in exec_module
        File "<frozen importlib._bootstrap>", line 241, in _call_with_frames_removed
        File "/app/settings.py", line 6, in <module>
          REDIS_PORT = int(os.getenv("REDIS_PORT", 6379))
                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      ValueError: invalid literal for int() with base 10: 'tcp://127.0.0.1:6379'
