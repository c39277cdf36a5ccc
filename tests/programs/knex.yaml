# Written by hack/record.
program: "knex"
version: "3.3.0"
language: "JavaScript"
batch: 2
recordings:
  - name: "rolled-back-image"
    broken: "The database has run a migration that this release lacks."
    command: ["knex", "migrate:latest"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["The migration directory is corrupt, the following files are missing"]
    log: |2+
      Error: The migration directory is corrupt, the following files are missing: 20240607_refunds.js
          at validateMigrationList (/app/node_modules/knex/lib/migrations/migrate/Migrator.js:733:11)
          at Migrator.latest (/app/node_modules/knex/lib/migrations/migrate/Migrator.js:69:7)
          at process.processTicksAndRejections (node:internal/process/task_queues:103:5)
          at async Command.<anonymous> (/app/node_modules/knex/bin/cli.js:268:32)
  - name: "left-lock"
    broken: "A killed run left the migration table locked."
    command: ["knex", "migrate:latest"]
    exitCode: 1
    cause: "SchemaMismatch"
    also: "StoredDataUnusable"
    decisive: ["Migration table is already locked"]
    log: |2+
      Can't take lock to run migrations: Migration table is already locked
      If you are sure migrations are not running you can release the lock manually by running 'knex migrate:unlock'
      MigrationLocked: Migration table is already locked
          at /app/node_modules/knex/lib/migrations/migrate/Migrator.js:473:13
          at process.processTicksAndRejections (node:internal/process/task_queues:103:5)
          at async Migrator._runBatch (/app/node_modules/knex/lib/migrations/migrate/Migrator.js:489:7)
  - name: "wrong-password"
    broken: "The database password is wrong."
    command: ["knex", "migrate:latest"]
    exitCode: 1
    cause: "AuthenticationFailed"
    decisive: ["password authentication failed for user \"app\""]
    log: |2+
      Acquire connection error: error: password authentication failed for user "app"
          at parseErrorMessage (/app/node_modules/pg-protocol/dist/parser.js:306:11)
          at Parser.handlePacket (/app/node_modules/pg-protocol/dist/parser.js:143:27)
          at Parser.parse (/app/node_modules/pg-protocol/dist/parser.js:37:38)
          at Socket.<anonymous> (/app/node_modules/pg-protocol/dist/index.js:12:42)
          at Socket.emit (node:events:519:28)
          at addChunk (node:internal/streams/readable:561:12)
          at readableAddChunkPushByteMode (node:internal/streams/readable:512:3)
          at Readable.push (node:internal/streams/readable:392:5)
          at TCP.onStreamRead (node:internal/stream_base_commons:189:23)
      error: password authentication failed for user "app"
          at parseErrorMessage (/app/node_modules/pg-protocol/dist/parser.js:306:11)
          at Parser.handlePacket (/app/node_modules/pg-protocol/dist/parser.js:143:27)
          at Parser.parse (/app/node_modules/pg-protocol/dist/parser.js:37:38)
          at Socket.<anonymous> (/app/node_modules/pg-protocol/dist/index.js:12:42)
          at Socket.emit (node:events:519:28)
          at addChunk (node:internal/streams/readable:561:12)
          at readableAddChunkPushByteMode (node:internal/streams/readable:512:3)
          at Readable.push (node:internal/streams/readable:392:5)
          at TCP.onStreamRead (node:internal/stream_base_commons:189:23)
  - name: "dropped-packets"
    broken: "Connections to the database time out."
    command: ["knex", "migrate:latest"]
    exitCode: 1
    cause: "DependencyUnreachable"
    decisive: ["Timeout acquiring a connection"]
    log: |2+
      Acquire connection error: Error: operation timed out for an unknown reason
          at /app/node_modules/tarn/dist/PendingOperation.js:18:27
          at async Client_PG.acquireConnection (/app/node_modules/knex/lib/client.js:465:26)
          at async Runner.ensureConnection (/app/node_modules/knex/lib/execution/runner.js:311:28)
          at async Runner.run (/app/node_modules/knex/lib/execution/runner.js:30:19)
          at async listCompleted (/app/node_modules/knex/lib/migrations/migrate/migration-list-resolver.js:12:3)
          at async Promise.all (index 1)
          at async Migrator.latest (/app/node_modules/knex/lib/migrations/migrate/Migrator.js:63:29)
          at async Command.<anonymous> (/app/node_modules/knex/bin/cli.js:268:32)
      KnexTimeoutError: Knex: Timeout acquiring a connection. The pool is probably full. Are you missing a .transacting(trx) call?
          at Client_PG.acquireConnection (/app/node_modules/knex/lib/client.js:493:26)
          at async Runner.ensureConnection (/app/node_modules/knex/lib/execution/runner.js:311:28)
          at async Runner.run (/app/node_modules/knex/lib/execution/runner.js:30:19)
          at async listCompleted (/app/node_modules/knex/lib/migrations/migrate/migration-list-resolver.js:12:3)
          at async Promise.all (index 1)
          at async Migrator.latest (/app/node_modules/knex/lib/migrations/migrate/Migrator.js:63:29)
          at async Command.<anonymous> (/app/node_modules/knex/bin/cli.js:268:32)
  - name: "private-ca"
    broken: "The database's certificate is from a CA that the image does not trust."
    command: ["knex", "migrate:latest"]
    exitCode: 1
    cause: "TlsFailure"
    decisive: ["unable to verify the first certificate"]
    log: |2+
      Acquire connection error: Error: unable to verify the first certificate
          at TLSSocket.onConnectSecure (node:internal/tls/wrap:1701:34)
          at TLSSocket.emit (node:events:519:28)
          at TLSSocket._finishInit (node:internal/tls/wrap:1099:8)
          at ssl.onhandshakedone (node:internal/tls/wrap:885:12)
      Error: unable to verify the first certificate
          at TLSSocket.onConnectSecure (node:internal/tls/wrap:1701:34)
          at TLSSocket.emit (node:events:519:28)
          at TLSSocket._finishInit (node:internal/tls/wrap:1099:8)
          at ssl.onhandshakedone (node:internal/tls/wrap:885:12)
  - name: "no-driver"
    broken: "The MySQL driver is not installed."
    command: ["knex", "migrate:latest"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["Cannot find module 'mysql2'"]
    log: |2+
      Knex: run
      $ npm install mysql2 --save
      Cannot find module 'mysql2'
      Require stack:
      - /app/node_modules/knex/lib/dialects/mysql2/index.js
      - /app/node_modules/knex/lib/dialects/index.js
      - /app/node_modules/knex/lib/knex-builder/internal/config-resolver.js
      - /app/node_modules/knex/lib/knex-builder/Knex.js
      - /app/node_modules/knex/lib/index.js
      - /app/node_modules/knex/knex.js
      - /app/node_modules/knex/bin/cli.js
      Error: Cannot find module 'mysql2'
      Require stack:
      - /app/node_modules/knex/lib/dialects/mysql2/index.js
      - /app/node_modules/knex/lib/dialects/index.js
      - /app/node_modules/knex/lib/knex-builder/internal/config-resolver.js
      - /app/node_modules/knex/lib/knex-builder/Knex.js
      - /app/node_modules/knex/lib/index.js
      - /app/node_modules/knex/knex.js
      - /app/node_modules/knex/bin/cli.js
          at Module._resolveFilename (node:internal/modules/cjs/loader:1430:15)
          at defaultResolveImpl (node:internal/modules/cjs/loader:1040:19)
          at resolveForCJSWithHooks (node:internal/modules/cjs/loader:1045:22)
          at Module._load (node:internal/modules/cjs/loader:1216:25)
          at wrapModuleLoad (node:internal/modules/cjs/loader:254:19)
          at Module.require (node:internal/modules/cjs/loader:1527:12)
          at require (node:internal/modules/helpers:147:16)
          at Client_MySQL2._driver (/app/node_modules/knex/lib/dialects/mysql2/index.js:15:12)
          at Client_MySQL2.initializeDriver (/app/node_modules/knex/lib/dialects/mysql2/index.js:20:26)
          at new Client (/app/node_modules/knex/lib/client.js:101:12)
      Error: Knex: run
      $ npm install mysql2 --save
      Cannot find module 'mysql2'
      Require stack:
      - /app/node_modules/knex/lib/dialects/mysql2/index.js
      - /app/node_modules/knex/lib/dialects/index.js
      - /app/node_modules/knex/lib/knex-builder/internal/config-resolver.js
      - /app/node_modules/knex/lib/knex-builder/Knex.js
      - /app/node_modules/knex/lib/index.js
      - /app/node_modules/knex/knex.js
      - /app/node_modules/knex/bin/cli.js
          at Client_MySQL2.initializeDriver (/app/node_modules/knex/lib/dialects/mysql2/index.js:33:13)
          at new Client (/app/node_modules/knex/lib/client.js:101:12)
          at new Client_MySQL2 (/app/node_modules/knex/lib/dialects/mysql2/index.js:9:1)
          at knex (/app/node_modules/knex/lib/knex-builder/Knex.js:17:28)
          at initKnex (/app/node_modules/knex/bin/cli.js:97:10)
          at async Command.<anonymous> (/app/node_modules/knex/bin/cli.js:267:26)
  - name: "no-environment"
    broken: "The knexfile has no section for NODE_ENV."
    command: ["knex", "migrate:latest"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["Required configuration option 'client' is missing"]
    log: |2+
      Error: knex: Required configuration option 'client' is missing.
          at new Client (/app/node_modules/knex/lib/client.js:78:13)
          at knex (/app/node_modules/knex/lib/knex-builder/Knex.js:17:28)
          at initKnex (/app/node_modules/knex/bin/cli.js:97:10)
          at async Command.<anonymous> (/app/node_modules/knex/bin/cli.js:267:26)
  - name: "migration-bug"
    broken: "A migration calls a method that does not exist."
    command: ["knex", "migrate:latest"]
    exitCode: 1
    cause: "UnhandledException"
    decisive: ["t.varchr is not a function"]
    log: |2+
      migration file "20240101_orders.js" failed
      migration failed with error: t.varchr is not a function
      TypeError: t.varchr is not a function
          at TableBuilder._fn (/app/migrations/20240101_orders.js:1:67)
          at TableBuilder.toSQL (/app/node_modules/knex/lib/schema/tablebuilder.js:48:16)
          at SchemaCompiler_PG.build (/app/node_modules/knex/lib/schema/compiler.js:144:23)
          at SchemaCompiler_PG.createTable (/app/node_modules/knex/lib/schema/compiler.js:165:13)
          at SchemaCompiler_PG.toSQL (/app/node_modules/knex/lib/schema/compiler.js:97:26)
          at SchemaBuilder.toSQL (/app/node_modules/knex/lib/schema/builder.js:36:45)
          at ensureConnectionCallback (/app/node_modules/knex/lib/execution/internal/ensure-connection-callback.js:4:30)
          at Runner.ensureConnection (/app/node_modules/knex/lib/execution/runner.js:324:20)
          at process.processTicksAndRejections (node:internal/process/task_queues:103:5)
          at async Runner.run (/app/node_modules/knex/lib/execution/runner.js:30:19)
