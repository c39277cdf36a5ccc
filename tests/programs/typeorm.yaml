# Written by hack/record.
program: "typeorm"
version: "1.1.4"
language: "JavaScript"
batch: 3
recordings:
  - name: "column-exists"
    broken: "The column that a migration adds is already there."
    command: ["typeorm", "migration:run", "-d", "/app/data-source.js"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["column \"currency\" of relation \"orders\" already exists"]
    log: |2+
      query: SELECT version()
      query: SELECT * FROM current_schema()
      query: SELECT * FROM "information_schema"."tables" WHERE "table_schema" = $1 AND "table_name" = $2 -- PARAMETERS: ["public","migrations"]
      query: CREATE TABLE "migrations" ("id" SERIAL NOT NULL, "timestamp" bigint NOT NULL, "name" character varying NOT NULL, CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY ("id"))
      query: SELECT * FROM "migrations" "migrations" ORDER BY "id" DESC
      0 migrations are already loaded in the database.
      1 migrations were found in the source code.
      1 migrations are new migrations must be executed.
      query: START TRANSACTION
      query: ALTER TABLE "orders" ADD "currency" text
      query failed: ALTER TABLE "orders" ADD "currency" text
      error: error: column "currency" of relation "orders" already exists
      Migration "AddCurrency1718000000000" failed, error: column "currency" of relation "orders" already exists
      query: ROLLBACK
      Error during migration run:
      QueryFailedError: column "currency" of relation "orders" already exists
          at PostgresQueryRunner.query (/app/node_modules/typeorm/driver/postgres/PostgresQueryRunner.js:232:19)
          at process.processTicksAndRejections (node:internal/process/task_queues:103:5)
          at async AddCurrency1718000000000.up (/app/data-source.js:3:22)
          at async MigrationExecutor.executePendingMigrations (/app/node_modules/typeorm/migration/MigrationExecutor.js:233:17)
          at async DataSource.runMigrations (/app/node_modules/typeorm/data-source/DataSource.js:277:35)
          at async Object.handler (/app/node_modules/typeorm/commands/MigrationRunCommand.js:68:13) {
        query: 'ALTER TABLE "orders" ADD "currency" text',
        parameters: undefined,
        driverError: error: column "currency" of relation "orders" already exists
            at /app/node_modules/pg/lib/client.js:694:17
            at process.processTicksAndRejections (node:internal/process/task_queues:103:5)
            at async PostgresQueryRunner.query (/app/node_modules/typeorm/driver/postgres/PostgresQueryRunner.js:197:25)
            at async AddCurrency1718000000000.up (/app/data-source.js:3:22)
            at async MigrationExecutor.executePendingMigrations (/app/node_modules/typeorm/migration/MigrationExecutor.js:233:17)
            at async DataSource.runMigrations (/app/node_modules/typeorm/data-source/DataSource.js:277:35)
            at async Object.handler (/app/node_modules/typeorm/commands/MigrationRunCommand.js:68:13) {
          length: 133,
          severity: 'ERROR',
          code: '42701',
          detail: undefined,
          hint: undefined,
          position: undefined,
          internalPosition: undefined,
          internalQuery: undefined,
          where: undefined,
          schema: undefined,
          table: undefined,
          column: undefined,
          dataType: undefined,
          constraint: undefined,
          file: 'tablecmds.c',
          line: '7876',
          routine: 'check_for_column_name_collision'
        },
        length: 133,
        severity: 'ERROR',
        code: '42701',
        detail: undefined,
        hint: undefined,
        position: undefined,
        internalPosition: undefined,
        internalQuery: undefined,
        where: undefined,
        schema: undefined,
        table: undefined,
        column: undefined,
        dataType: undefined,
        constraint: undefined,
        file: 'tablecmds.c',
        line: '7876',
        routine: 'check_for_column_name_collision'
      }
  - name: "unknown-host"
    broken: "The cluster's DNS does not answer."
    command: ["typeorm", "migration:run", "-d", "/app/data-source.js"]
    exitCode: 1
    cause: "DnsFailure"
    decisive: ["getaddrinfo EAI_AGAIN"]
    log: |2+
      Error during migration run:
      Error: getaddrinfo EAI_AGAIN postgres.prod.invalid
          at GetAddrInfoReqWrap.onlookupall [as oncomplete] (node:dns:122:26) {
        errno: -3001,
        code: 'EAI_AGAIN',
        syscall: 'getaddrinfo',
        hostname: 'postgres.prod.invalid'
      }
  - name: "not-allowed"
    broken: "The database has no rule that admits this client."
    command: ["typeorm", "migration:run", "-d", "/app/data-source.js"]
    exitCode: 1
    cause: "AuthenticationFailed"
    decisive: ["no pg_hba.conf entry"]
    log: |2+
      Error during migration run:
      error: no pg_hba.conf entry for host "127.0.0.1", user "app", database "shop", no encryption
          at parseErrorMessage (/app/node_modules/pg-protocol/dist/parser.js:306:11)
          at Parser.handlePacket (/app/node_modules/pg-protocol/dist/parser.js:143:27)
          at Parser.parse (/app/node_modules/pg-protocol/dist/parser.js:37:38)
          at Socket.<anonymous> (/app/node_modules/pg-protocol/dist/index.js:12:42)
          at Socket.emit (node:events:519:28)
          at addChunk (node:internal/streams/readable:561:12)
          at readableAddChunkPushByteMode (node:internal/streams/readable:512:3)
          at Readable.push (node:internal/streams/readable:392:5)
          at TCP.onStreamRead (node:internal/stream_base_commons:189:23) {
        length: 148,
        severity: 'FATAL',
        code: '28000',
        detail: undefined,
        hint: undefined,
        position: undefined,
        internalPosition: undefined,
        internalQuery: undefined,
        where: undefined,
        schema: undefined,
        table: undefined,
        column: undefined,
        dataType: undefined,
        constraint: undefined,
        file: 'auth.c',
        line: '544',
        routine: 'ClientAuthentication'
      }
  - name: "starting-up"
    broken: "The database is in recovery and takes no connections."
    command: ["typeorm", "migration:run", "-d", "/app/data-source.js"]
    exitCode: 1
    cause: "DependencyError"
    also: "DependencyUnreachable"
    decisive: ["the database system is not accepting connections"]
    log: |2+
      Error during migration run:
      error: the database system is not accepting connections
          at parseErrorMessage (/app/node_modules/pg-protocol/dist/parser.js:306:11)
          at Parser.handlePacket (/app/node_modules/pg-protocol/dist/parser.js:143:27)
          at Parser.parse (/app/node_modules/pg-protocol/dist/parser.js:37:38)
          at Socket.<anonymous> (/app/node_modules/pg-protocol/dist/index.js:12:42)
          at Socket.emit (node:events:519:28)
          at addChunk (node:internal/streams/readable:561:12)
          at readableAddChunkPushByteMode (node:internal/streams/readable:512:3)
          at Readable.push (node:internal/streams/readable:392:5)
          at TCP.onStreamRead (node:internal/stream_base_commons:189:23) {
        length: 149,
        severity: 'FATAL',
        code: '57P03',
        detail: 'Hot standby mode is disabled.',
        hint: undefined,
        position: undefined,
        internalPosition: undefined,
        internalQuery: undefined,
        where: undefined,
        schema: undefined,
        table: undefined,
        column: undefined,
        dataType: undefined,
        constraint: undefined,
        file: 'postmaster.c',
        line: '2424',
        routine: 'ProcessStartupPacket'
      }
  - name: "lock-timeout"
    broken: "Another session holds the table, and the database cancels the statement."
    command: ["typeorm", "migration:run", "-d", "/app/data-source.js"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["canceling statement due to lock timeout"]
    log: |2+
      query: SELECT version()
      query: SELECT * FROM current_schema()
      query: SELECT * FROM "information_schema"."tables" WHERE "table_schema" = $1 AND "table_name" = $2 -- PARAMETERS: ["public","migrations"]
      query: CREATE TABLE "migrations" ("id" SERIAL NOT NULL, "timestamp" bigint NOT NULL, "name" character varying NOT NULL, CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY ("id"))
      query: SELECT * FROM "migrations" "migrations" ORDER BY "id" DESC
      0 migrations are already loaded in the database.
      1 migrations were found in the source code.
      1 migrations are new migrations must be executed.
      query: START TRANSACTION
      query: ALTER TABLE "orders" ADD "currency" text
      query failed: ALTER TABLE "orders" ADD "currency" text
      error: error: canceling statement due to lock timeout
      Migration "AddCurrency1718000000000" failed, error: canceling statement due to lock timeout
      query: ROLLBACK
      Error during migration run:
      QueryFailedError: canceling statement due to lock timeout
          at PostgresQueryRunner.query (/app/node_modules/typeorm/driver/postgres/PostgresQueryRunner.js:232:19)
          at process.processTicksAndRejections (node:internal/process/task_queues:103:5)
          at async AddCurrency1718000000000.up (/app/data-source.js:3:22)
          at async MigrationExecutor.executePendingMigrations (/app/node_modules/typeorm/migration/MigrationExecutor.js:233:17)
          at async DataSource.runMigrations (/app/node_modules/typeorm/data-source/DataSource.js:277:35)
          at async Object.handler (/app/node_modules/typeorm/commands/MigrationRunCommand.js:68:13) {
        query: 'ALTER TABLE "orders" ADD "currency" text',
        parameters: undefined,
        driverError: error: canceling statement due to lock timeout
            at /app/node_modules/pg/lib/client.js:694:17
            at process.processTicksAndRejections (node:internal/process/task_queues:103:5)
            at async PostgresQueryRunner.query (/app/node_modules/typeorm/driver/postgres/PostgresQueryRunner.js:197:25)
            at async AddCurrency1718000000000.up (/app/data-source.js:3:22)
            at async MigrationExecutor.executePendingMigrations (/app/node_modules/typeorm/migration/MigrationExecutor.js:233:17)
            at async DataSource.runMigrations (/app/node_modules/typeorm/data-source/DataSource.js:277:35)
            at async Object.handler (/app/node_modules/typeorm/commands/MigrationRunCommand.js:68:13) {
          length: 104,
          severity: 'ERROR',
          code: '55P03',
          detail: undefined,
          hint: undefined,
          position: undefined,
          internalPosition: undefined,
          internalQuery: undefined,
          where: undefined,
          schema: undefined,
          table: undefined,
          column: undefined,
          dataType: undefined,
          constraint: undefined,
          file: 'postgres.c',
          line: '3312',
          routine: 'ProcessInterrupts'
        },
        length: 104,
        severity: 'ERROR',
        code: '55P03',
        detail: undefined,
        hint: undefined,
        position: undefined,
        internalPosition: undefined,
        internalQuery: undefined,
        where: undefined,
        schema: undefined,
        table: undefined,
        column: undefined,
        dataType: undefined,
        constraint: undefined,
        file: 'postgres.c',
        line: '3312',
        routine: 'ProcessInterrupts'
      }
  - name: "no-driver"
    broken: "The driver is not installed."
    command: ["typeorm", "migration:run", "-d", "/app/data-source.js"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["package has not been found installed"]
    log: |2+
      Error during migration run:
      Error: Unable to open file: "/app/data-source.js". Postgres package has not been found installed. Please run "npm install pg".
          at CommandUtils.loadDataSource (/app/node_modules/typeorm/commands/CommandUtils.js:22:19)
          at async Object.handler (/app/node_modules/typeorm/commands/MigrationRunCommand.js:40:26) {
        [cause]: DriverPackageNotInstalledError: Postgres package has not been found installed. Please run "npm install pg".
            at PostgresDriver.loadDependencies (/app/node_modules/typeorm/driver/postgres/PostgresDriver.js:1359:19)
            at new PostgresDriver (/app/node_modules/typeorm/driver/postgres/PostgresDriver.js:276:14)
            at DriverFactory.create (/app/node_modules/typeorm/driver/DriverFactory.js:62:24)
            at new DataSource (/app/node_modules/typeorm/data-source/DataSource.js:58:59)
            at Object.<anonymous> (/app/data-source.js:5:18)
            at Module._compile (node:internal/modules/cjs/loader:1781:14)
            at Module._extensions..js (node:internal/modules/cjs/loader:1913:10)
            at Module.load (node:internal/modules/cjs/loader:1505:32)
            at Module._load (node:internal/modules/cjs/loader:1309:12)
            at wrapModuleLoad (node:internal/modules/cjs/loader:254:19)
      }
  - name: "module-syntax"
    broken: "The data source mixes the two module systems."
    command: ["typeorm", "migration:run", "-d", "/app/data-source.js"]
    exitCode: 1
    cause: "UnhandledException"
    decisive: ["require is not defined in ES module scope"]
    log: |2+
      Error during migration run:
      Error: Unable to open file: "/app/data-source.js". require is not defined in ES module scope, you can use import instead
      This file is being treated as an ES module because it has a '.js' file extension and '/app/package.json' contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.
          at CommandUtils.loadDataSource (/app/node_modules/typeorm/commands/CommandUtils.js:22:19)
          at async Object.handler (/app/node_modules/typeorm/commands/MigrationRunCommand.js:40:26) {
        [cause]: ReferenceError: require is not defined in ES module scope, you can use import instead
        This file is being treated as an ES module because it has a '.js' file extension and '/app/package.json' contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.
            at file:///app/data-source.js:1:24
            at ModuleJob.run (node:internal/modules/esm/module_job:343:25)
            at async onImport.tracePromise.__proto__ (node:internal/modules/esm/loader:681:26)
            at async tryToImport (/app/node_modules/typeorm/util/ImportUtils.js:18:13)
            at async CommandUtils.loadDataSource (/app/node_modules/typeorm/commands/CommandUtils.js:19:17)
            at async Object.handler (/app/node_modules/typeorm/commands/MigrationRunCommand.js:40:26)
      }
  - name: "no-argument"
    broken: "The data source is not named."
    command: ["typeorm", "migration:run"]
    exitCode: 1
    cause: "InvalidArguments"
    decisive: ["Missing required argument: dataSource"]
    log: |2+
      typeorm migration:run

      Runs all pending migrations.

      Options:
        -h, --help         Show help                                         [boolean]
        -d, --dataSource   Path to the file where your DataSource instance is defined.
                                                                            [required]
        -t, --transaction  Indicates if transaction should be used or not for
                           migration run. Enabled by default.     [default: "default"]
        -f, --fake         Fakes running the migrations if table schema has already
                           been changed manually or externally (e.g. through another
                           project)                         [boolean] [default: false]
        -v, --version      Show version number                               [boolean]

      Missing required argument: dataSource
