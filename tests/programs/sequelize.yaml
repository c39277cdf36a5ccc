# Written by hack/record.
program: "sequelize"
version: "6.37.8"
language: "JavaScript"
batch: 4
recordings:
  - name: "no-table"
    broken: "The table that a migration alters does not exist."
    command: ["sequelize", "db:migrate"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["relation \"public.Orders\" does not exist"]
    log: |2+

      Sequelize CLI [Node: 22.22.3, CLI: 6.6.5, ORM: 6.37.8]

      Loaded configuration file "config/config.json".
      Using environment "production".
      == 20240301-add-currency: migrating =======

      ERROR: relation "public.Orders" does not exist

  - name: "unknown-host"
    broken: "The database's name does not resolve."
    command: ["sequelize", "db:migrate"]
    exitCode: 1
    cause: "DnsFailure"
    decisive: ["getaddrinfo ENOTFOUND"]
    log: |2+

      Sequelize CLI [Node: 22.22.3, CLI: 6.6.5, ORM: 6.37.8]

      Loaded configuration file "config/config.json".
      Using environment "production".

      ERROR: getaddrinfo ENOTFOUND postgres.prod.invalid

  - name: "no-config"
    broken: "Its configuration is not mounted."
    command: ["sequelize", "db:migrate"]
    exitCode: 1
    cause: "MissingFile"
    decisive: ["Cannot find \"/app/config/config.json\""]
    log: |2+

      Sequelize CLI [Node: 22.22.3, CLI: 6.6.5, ORM: 6.37.8]


      ERROR: Cannot find "/app/config/config.json". Have you run "sequelize init"?

  - name: "no-dialect"
    broken: "The configuration has no section for NODE_ENV."
    command: ["sequelize", "db:migrate"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["Dialect needs to be explicitly supplied"]
    log: |2+

      Sequelize CLI [Node: 22.22.3, CLI: 6.6.5, ORM: 6.37.8]

      Loaded configuration file "config/config.json".

      ERROR: Dialect needs to be explicitly supplied as of v4.0.0

  - name: "no-driver"
    broken: "The MySQL driver is not installed."
    command: ["sequelize", "db:migrate"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["Please install mysql2 package manually"]
    log: |2+

      Sequelize CLI [Node: 22.22.3, CLI: 6.6.5, ORM: 6.37.8]

      Loaded configuration file "config/config.json".
      Using environment "production".

      ERROR: Please install mysql2 package manually

  - name: "wrong-password"
    broken: "The database password is wrong."
    command: ["node", "worker.js"]
    exitCode: 1
    cause: "AuthenticationFailed"
    decisive: ["password authentication failed for user \"app\""]
    log: |2+
      /app/node_modules/sequelize/lib/dialects/postgres/connection-manager.js:145
                      reject(new sequelizeErrors.ConnectionError(err));
                             ^

      ConnectionError [SequelizeConnectionError]: password authentication failed for user "app"
          at Client._connectionCallback (/app/node_modules/sequelize/lib/dialects/postgres/connection-manager.js:145:24)
          at Client._handleErrorWhileConnecting (/app/node_modules/pg/lib/client.js:408:19)
          at Client._handleErrorMessage (/app/node_modules/pg/lib/client.js:428:19)
          at Connection.emit (node:events:519:28)
          at /app/node_modules/pg/lib/connection.js:143:12
          at Parser.parse (/app/node_modules/pg-protocol/dist/parser.js:38:17)
          at Socket.<anonymous> (/app/node_modules/pg-protocol/dist/index.js:12:42)
          at Socket.emit (node:events:519:28)
          at addChunk (node:internal/streams/readable:561:12)
          at readableAddChunkPushByteMode (node:internal/streams/readable:512:3) {
        parent: error: password authentication failed for user "app"
            at parseErrorMessage (/app/node_modules/pg-protocol/dist/parser.js:306:11)
            at Parser.handlePacket (/app/node_modules/pg-protocol/dist/parser.js:143:27)
            at Parser.parse (/app/node_modules/pg-protocol/dist/parser.js:37:38)
            at Socket.<anonymous> (/app/node_modules/pg-protocol/dist/index.js:12:42)
            at Socket.emit (node:events:519:28)
            at addChunk (node:internal/streams/readable:561:12)
            at readableAddChunkPushByteMode (node:internal/streams/readable:512:3)
            at Readable.push (node:internal/streams/readable:392:5)
            at TCP.onStreamRead (node:internal/stream_base_commons:189:23) {
          length: 99,
          severity: 'FATAL',
          code: '28P01',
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
          line: '334',
          routine: 'auth_failed'
        },
        original: error: password authentication failed for user "app"
            at parseErrorMessage (/app/node_modules/pg-protocol/dist/parser.js:306:11)
            at Parser.handlePacket (/app/node_modules/pg-protocol/dist/parser.js:143:27)
            at Parser.parse (/app/node_modules/pg-protocol/dist/parser.js:37:38)
            at Socket.<anonymous> (/app/node_modules/pg-protocol/dist/index.js:12:42)
            at Socket.emit (node:events:519:28)
            at addChunk (node:internal/streams/readable:561:12)
            at readableAddChunkPushByteMode (node:internal/streams/readable:512:3)
            at Readable.push (node:internal/streams/readable:392:5)
            at TCP.onStreamRead (node:internal/stream_base_commons:189:23) {
          length: 99,
          severity: 'FATAL',
          code: '28P01',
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
          line: '334',
          routine: 'auth_failed'
        }
      }

      Node.js v22.22.3
  - name: "replica"
    broken: "The database is read-only."
    command: ["node", "worker.js"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["cannot execute INSERT in a read-only transaction"]
    log: |2+
      Executing (default): SELECT 1+1 AS result
      Executing (default): insert into events values (1)
      node:internal/process/promises:394
          triggerUncaughtException(err, true /* fromPromise */);
          ^

      Error
          at Query.run (/app/node_modules/sequelize/lib/dialects/postgres/query.js:50:25)
          at /app/node_modules/sequelize/lib/sequelize.js:315:28
          at process.processTicksAndRejections (node:internal/process/task_queues:103:5) {
        name: 'SequelizeDatabaseError',
        parent: error: cannot execute INSERT in a read-only transaction
            at parseErrorMessage (/app/node_modules/pg-protocol/dist/parser.js:306:11)
            at Parser.handlePacket (/app/node_modules/pg-protocol/dist/parser.js:143:27)
            at Parser.parse (/app/node_modules/pg-protocol/dist/parser.js:37:38)
            at Socket.<anonymous> (/app/node_modules/pg-protocol/dist/index.js:12:42)
            at Socket.emit (node:events:519:28)
            at addChunk (node:internal/streams/readable:561:12)
            at readableAddChunkPushByteMode (node:internal/streams/readable:512:3)
            at Readable.push (node:internal/streams/readable:392:5)
            at TCP.onStreamRead (node:internal/stream_base_commons:189:23) {
          length: 118,
          severity: 'ERROR',
          code: '25006',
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
          file: 'utility.c',
          line: '414',
          routine: 'PreventCommandIfReadOnly',
          sql: 'insert into events values (1)',
          parameters: undefined
        },
        original: error: cannot execute INSERT in a read-only transaction
            at parseErrorMessage (/app/node_modules/pg-protocol/dist/parser.js:306:11)
            at Parser.handlePacket (/app/node_modules/pg-protocol/dist/parser.js:143:27)
            at Parser.parse (/app/node_modules/pg-protocol/dist/parser.js:37:38)
            at Socket.<anonymous> (/app/node_modules/pg-protocol/dist/index.js:12:42)
            at Socket.emit (node:events:519:28)
            at addChunk (node:internal/streams/readable:561:12)
            at readableAddChunkPushByteMode (node:internal/streams/readable:512:3)
            at Readable.push (node:internal/streams/readable:392:5)
            at TCP.onStreamRead (node:internal/stream_base_commons:189:23) {
          length: 118,
          severity: 'ERROR',
          code: '25006',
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
          file: 'utility.c',
          line: '414',
          routine: 'PreventCommandIfReadOnly',
          sql: 'insert into events values (1)',
          parameters: undefined
        },
        sql: 'insert into events values (1)',
        parameters: {}
      }

      Node.js v22.22.3
  - name: "heap"
    broken: "A query returns more rows than V8's heap holds."
    command: ["node", "--max-old-space-size=40", "worker.js"]
    exitCode: 134
    cause: "RuntimeHeapExhausted"
    decisive: ["JavaScript heap out of memory"]
    log: |2+
      Executing (default): SELECT 1+1 AS result
      Executing (default): select n, md5(n::text) from generate_series(1, 900000) n

      <--- Last few GCs --->
      ) [51:0x562573913000]     1151 ms: Mark-Compact 47.0 (65.9) -> 35.0 (69.1) MB, pooled: 0 MB, 15.21 / 0.00 ms  (+ 9.5 ms in 0 steps since start of marking, biggest step 0.0 ms, walltime since start of marking 70 ms) (average mu = 0.829, current mu = 0.797) f[51:0x562573913000]     1260 ms: Mark-Compact (reduce) 48.4 (69.1) -> 37.9 (42.1) MB, pooled: 0 MB, 28.73 / 0.00 ms  (+ 8.1 ms in 0 steps since start of marking, biggest step 0.0 ms, walltime since start of marking 92 ms) (average mu = 0.754, current mu =

      <--- JS stacktrace --->

      FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory
      ----- Native stack trace -----

       1: 0x7f5a2e47f1cf node::OOMErrorHandler(char const*, v8::OOMDetails const&) [/opt/conda/bin/../lib/libnode.so.127]
       2: 0x7f5a2edc4cc0 v8::Utils::ReportOOMFailure(v8::internal::Isolate*, char const*, v8::OOMDetails const&) [/opt/conda/bin/../lib/libnode.so.127]
       3: 0x7f5a2edc5088 v8::internal::V8::FatalProcessOutOfMemory(v8::internal::Isolate*, char const*, v8::OOMDetails const&) [/opt/conda/bin/../lib/libnode.so.127]
       4: 0x7f5a2efd7018  [/opt/conda/bin/../lib/libnode.so.127]
       5: 0x7f5a2efed910 v8::internal::Heap::CollectGarbage(v8::internal::AllocationSpace, v8::internal::GarbageCollectionReason, v8::GCCallbackFlags) [/opt/conda/bin/../lib/libnode.so.127]
       6: 0x7f5a2ef52e39 v8::internal::StackGuard::HandleInterrupts(v8::internal::StackGuard::InterruptLevel) [/opt/conda/bin/../lib/libnode.so.127]
       7: 0x7f5a2f3a66a7 v8::internal::Runtime_StackGuardWithGap(int, unsigned long*, v8::internal::Isolate*) [/opt/conda/bin/../lib/libnode.so.127]
       8: 0x7f5a2e961df6  [/opt/conda/bin/../lib/libnode.so.127]
  - name: "dirty-migration"
    broken: "A migration's change was made without being recorded."
    command: ["sequelize", "db:migrate"]
    exitCode: 1
    cause: "SchemaMismatch"
    decisive: ["column \"currency\" of relation \"Orders\" already exists"]
    log: |2+

      Sequelize CLI [Node: 22.22.3, CLI: 6.6.5, ORM: 6.37.8]

      Loaded configuration file "config/config.json".
      Using environment "production".
      == 20240301-add-currency: migrating =======

      ERROR: column "currency" of relation "Orders" already exists

