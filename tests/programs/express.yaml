# Written by hack/record.
program: "express"
version: "5.3.0"
language: "JavaScript"
batch: 1
recordings:
  - name: "pruned-module"
    broken: "A package that it requires is not installed."
    command: ["npm", "start"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["Cannot find module 'helmet'"]
    log: |2+

      > storefront@2.3.0 start
      > node server.js

      node:internal/modules/cjs/loader:1430
        const err = new Error(message);
                    ^

      Error: Cannot find module 'helmet'
      Require stack:
      - /app/startup.js
      - /app/server.js
          at Module._resolveFilename (node:internal/modules/cjs/loader:1430:15)
          at defaultResolveImpl (node:internal/modules/cjs/loader:1040:19)
          at resolveForCJSWithHooks (node:internal/modules/cjs/loader:1045:22)
          at Module._load (node:internal/modules/cjs/loader:1216:25)
          at wrapModuleLoad (node:internal/modules/cjs/loader:254:19)
          at Module.require (node:internal/modules/cjs/loader:1527:12)
          at require (node:internal/modules/helpers:147:16)
          at module.exports (/app/startup.js:1:41)
          at Object.<anonymous> (/app/server.js:6:21)
          at Module._compile (node:internal/modules/cjs/loader:1781:14) {
        code: 'MODULE_NOT_FOUND',
        requireStack: [ '/app/startup.js', '/app/server.js' ]
      }

      Node.js v22.22.3
  - name: "port-taken"
    broken: "Another process holds its port."
    command: ["node", "server.js"]
    exitCode: 1
    cause: "PortInUse"
    decisive: ["EADDRINUSE"]
    log: |2+
      node:events:497
            throw er; // Unhandled 'error' event
            ^

      Error: listen EADDRINUSE: address already in use 127.0.0.1:3000
          at Server.setupListenHandle [as _listen2] (node:net:1940:16)
          at listenInCluster (node:net:1997:12)
          at node:net:2206:7
          at process.processTicksAndRejections (node:internal/process/task_queues:89:21)
      Emitted 'error' event on Server instance at:
          at emitErrorNT (node:net:1976:8)
          at process.processTicksAndRejections (node:internal/process/task_queues:89:21) {
        code: 'EADDRINUSE',
        errno: -98,
        syscall: 'listen',
        address: '127.0.0.1',
        port: 3000
      }

      Node.js v22.22.3
  - name: "too-many-clients"
    broken: "The database allows the user no more connections."
    command: ["node", "server.js"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["too many connections for role \"app\""]
    log: |2+
      /app/node_modules/pg-protocol/dist/parser.js:306
              : new messages_1.DatabaseError(messageValue, LATEINIT_LENGTH, name);
                ^

      error: too many connections for role "app"
          at parseErrorMessage (/app/node_modules/pg-protocol/dist/parser.js:306:11)
          at Parser.handlePacket (/app/node_modules/pg-protocol/dist/parser.js:143:27)
          at Parser.parse (/app/node_modules/pg-protocol/dist/parser.js:37:38)
          at Socket.<anonymous> (/app/node_modules/pg-protocol/dist/index.js:12:42)
          at Socket.emit (node:events:519:28)
          at addChunk (node:internal/streams/readable:561:12)
          at readableAddChunkPushByteMode (node:internal/streams/readable:512:3)
          at Readable.push (node:internal/streams/readable:392:5)
          at TCP.onStreamRead (node:internal/stream_base_commons:189:23) {
        length: 105,
        severity: 'FATAL',
        code: '53300',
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
        file: 'miscinit.c',
        line: '842',
        routine: 'InitializeSessionUserId'
      }

      Node.js v22.22.3
  - name: "cache-down"
    broken: "Redis is not running."
    command: ["node", "server.js"]
    exitCode: 1
    cause: "DependencyUnreachable"
    decisive: ["ECONNREFUSED"]
    log: |2+
      [ioredis] Unhandled error event: Error: connect ECONNREFUSED 127.0.0.1:6379
          at TCPConnectWrap.afterConnect [as oncomplete] (node:net:1637:16)
      [ioredis] Unhandled error event: Error: connect ECONNREFUSED 127.0.0.1:6379
          at TCPConnectWrap.afterConnect [as oncomplete] (node:net:1637:16)
      [ioredis] Unhandled error event: Error: connect ECONNREFUSED 127.0.0.1:6379
          at TCPConnectWrap.afterConnect [as oncomplete] (node:net:1637:16)
      [ioredis] Unhandled error event: Error: connect ECONNREFUSED 127.0.0.1:6379
          at TCPConnectWrap.afterConnect [as oncomplete] (node:net:1637:16)
      [ioredis] Unhandled error event: Error: connect ECONNREFUSED 127.0.0.1:6379
          at TCPConnectWrap.afterConnect [as oncomplete] (node:net:1637:16)
      [ioredis] Unhandled error event: Error: connect ECONNREFUSED 127.0.0.1:6379
          at TCPConnectWrap.afterConnect [as oncomplete] (node:net:1637:16)
      /app/node_modules/ioredis/built/redis/event_handler.js:348
                          self.flushQueue(new errors_1.MaxRetriesPerRequestError(maxRetriesPerRequest));
                                          ^

      MaxRetriesPerRequestError: Reached the max retries per request limit (which is 5). Refer to "maxRetriesPerRequest" option for details.
          at Socket.<anonymous> (/app/node_modules/ioredis/built/redis/event_handler.js:348:37)
          at Object.onceWrapper (node:events:634:26)
          at Socket.emit (node:events:519:28)
          at TCP.<anonymous> (node:net:346:12)

      Node.js v22.22.3
  - name: "expired-certificate"
    broken: "The identity provider's certificate has expired."
    command: ["node", "server.js"]
    exitCode: 1
    cause: "TlsFailure"
    decisive: ["certificate has expired"]
    log: |2+
      node:internal/deps/undici/undici:14976
            Error.captureStackTrace(err);
                  ^

      TypeError: fetch failed
          at node:internal/deps/undici/undici:14976:13
          at process.processTicksAndRejections (node:internal/process/task_queues:103:5) {
        [cause]: Error: certificate has expired
            at TLSSocket.onConnectSecure (node:internal/tls/wrap:1701:34)
            at TLSSocket.emit (node:events:519:28)
            at TLSSocket._finishInit (node:internal/tls/wrap:1099:8)
            at ssl.onhandshakedone (node:internal/tls/wrap:885:12) {
          code: 'CERT_HAS_EXPIRED'
        }
      }

      Node.js v22.22.3
  - name: "heap"
    broken: "A cache grows past V8's heap limit."
    command: ["node", "server.js"]
    exitCode: 134
    cause: "RuntimeHeapExhausted"
    decisive: ["JavaScript heap out of memory"]
    log: |2+

      <--- Last few GCs --->

      [27:0x557c0c717000]     1516 ms: Scavenge 22.1 (31.8) -> 22.0 (54.8) MB, pooled: 0 MB, 69.18 / 0.00 ms  (average mu = 0.978, current mu = 0.978) allocation failure; 
      [27:0x557c0c717000]     1871 ms: Mark-Compact 42.7 (59.7) -> 38.4 (71.5) MB, pooled: 0 MB, 300.85 / 0.00 ms  (average mu = 0.822, current mu = 0.403) allocation failure; scavenge might not succeed


      <--- JS stacktrace --->

      FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory
      ----- Native stack trace -----

       1: 0x7f2ee2d401cf node::OOMErrorHandler(char const*, v8::OOMDetails const&) [/opt/conda/bin/../lib/libnode.so.127]
       2: 0x7f2ee3685cc0 v8::Utils::ReportOOMFailure(v8::internal::Isolate*, char const*, v8::OOMDetails const&) [/opt/conda/bin/../lib/libnode.so.127]
       3: 0x7f2ee3686088 v8::internal::V8::FatalProcessOutOfMemory(v8::internal::Isolate*, char const*, v8::OOMDetails const&) [/opt/conda/bin/../lib/libnode.so.127]
       4: 0x7f2ee3898018  [/opt/conda/bin/../lib/libnode.so.127]
       5: 0x7f2ee38ae910 v8::internal::Heap::CollectGarbage(v8::internal::AllocationSpace, v8::internal::GarbageCollectionReason, v8::GCCallbackFlags) [/opt/conda/bin/../lib/libnode.so.127]
       6: 0x7f2ee388a070 v8::internal::HeapAllocator::AllocateRawWithLightRetrySlowPath(int, v8::internal::AllocationType, v8::internal::AllocationOrigin, v8::internal::AllocationAlignment) [/opt/conda/bin/../lib/libnode.so.127]
       7: 0x7f2ee388a7f6 v8::internal::HeapAllocator::AllocateRawWithRetryOrFailSlowPath(int, v8::internal::AllocationType, v8::internal::AllocationOrigin, v8::internal::AllocationAlignment) [/opt/conda/bin/../lib/libnode.so.127]
       8: 0x7f2ee386c4aa v8::internal::Factory::NewFillerObject(int, v8::internal::AllocationAlignment, v8::internal::AllocationType, v8::internal::AllocationOrigin) [/opt/conda/bin/../lib/libnode.so.127]
       9: 0x7f2ee3c67a56 v8::internal::Runtime_AllocateInYoungGeneration(int, unsigned long*, v8::internal::Isolate*) [/opt/conda/bin/../lib/libnode.so.127]
      10: 0x7f2ee3222df6  [/opt/conda/bin/../lib/libnode.so.127]
  - name: "timer-bug"
    broken: "A timer reads a property of undefined, after some requests have failed harmlessly."
    command: ["node", "server.js"]
    exitCode: 1
    cause: "UnhandledException"
    decisive: ["Cannot read properties of undefined (reading 'total')"]
    log: |2+
      listening
      GET / 200
      GET /cart 500
      TypeError: Cannot read properties of undefined (reading 'cart')
          at /app/server.js:5:53
          at Layer.handleRequest (/app/node_modules/router/lib/layer.js:169:33)
          at next (/app/node_modules/router/lib/route.js:163:13)
          at Route.dispatch (/app/node_modules/router/lib/route.js:123:3)
          at handle (/app/node_modules/router/index.js:449:11)
          at Layer.handleRequest (/app/node_modules/router/lib/layer.js:169:33)
          at /app/node_modules/router/index.js:309:15
          at processParams (/app/node_modules/router/index.js:619:12)
          at next (/app/node_modules/router/index.js:305:5)
          at /app/server.js:3:105
      GET / 200
      GET /favicon.ico 404
      GET / 200
      GET /checkout 200
      /app/startup.js:2
      module.exports = async (app) => app.get('/checkout', (req, res) => { res.send('ok'); setTimeout(() => console.log(orders[0].total), 100); });
                                                                                                                                  ^

      TypeError: Cannot read properties of undefined (reading 'total')
          at Timeout._onTimeout (/app/startup.js:2:125)
          at listOnTimeout (node:internal/timers:585:17)
          at process.processTimers (node:internal/timers:521:7)

      Node.js v22.22.3
  - name: "wildcard-route"
    broken: "A route uses the wildcard of the previous major version."
    command: ["node", "server.js"]
    exitCode: 1
    cause: "UnhandledException"
    decisive: ["Missing parameter name"]
    log: |2+
      /app/node_modules/path-to-regexp/dist/index.js:108
                          throw new PathError(`Missing parameter name at index ${index}`, str);
                                ^

      PathError [TypeError]: Missing parameter name at index 1: *; visit https://git.new/pathToRegexpError for info
          at consumeUntil (/app/node_modules/path-to-regexp/dist/index.js:108:27)
          at parse (/app/node_modules/path-to-regexp/dist/index.js:140:26)
          at process (/app/node_modules/path-to-regexp/dist/index.js:263:56)
          at pathToRegexp (/app/node_modules/path-to-regexp/dist/index.js:274:5)
          at Object.match (/app/node_modules/path-to-regexp/dist/index.js:225:30)
          at matcher (/app/node_modules/router/lib/layer.js:87:23)
          at new Layer (/app/node_modules/router/lib/layer.js:94:78)
          at Function.route (/app/node_modules/router/index.js:442:17)
          at Function.route (/app/node_modules/express/lib/application.js:257:22)
          at app.<computed> [as get] (/app/node_modules/express/lib/application.js:478:22) {
        originalPath: '*'
      }

      Node.js v22.22.3
