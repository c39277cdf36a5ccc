# Written by hack/record.
program: "meilisearch"
version: "1.5.1"
language: "Rust"
batch: 4
recordings:
  - name: "older-data"
    broken: "The database is marked as made by an earlier release."
    command: ["meilisearch", "--db-path", "/data/db", "--http-addr", "127.0.0.1:7700"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["is incompatible with your current engine version"]
    log: |2+
      Error: Your database version (1.2.0) is incompatible with your current engine version (1.5.1).
      To migrate data between Meilisearch versions, please follow our guide on https://www.meilisearch.com/docs/learn/update_and_migration/updating.
  - name: "corrupt-store"
    broken: "The task store's header is overwritten."
    command: ["meilisearch", "--db-path", "/data/db", "--http-addr", "127.0.0.1:7700"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["MDB_INVALID"]
    log: |2+
      Error: MDB_INVALID: File is not an LMDB file
  - name: "no-master-key"
    broken: "MEILI_MASTER_KEY is not set in production."
    command: ["meilisearch", "--db-path", "/data/db", "--http-addr", "127.0.0.1:7700"]
    exitCode: 1
    cause: "MissingEnvVar"
    also: "InvalidConfig"
    decisive: ["You must provide a master key"]
    log: |2+
      Error: You must provide a master key to secure your instance in a production environment. It can be specified via the MEILI_MASTER_KEY environment variable or the --master-key launch option.

      We generated a new secure master key for you (you can safely use this token):

      >> --master-key ovHw22WPv2B-u1q3m6FaiSkAG2a9yEZhp4IZZmaMOs8 <<
  - name: "bad-value"
    broken: "A flag has a value that it does not allow."
    command: ["meilisearch", "--env", "prod"]
    exitCode: 2
    cause: "InvalidArguments"
    also: "InvalidConfig"
    decisive: ["invalid value 'prod'"]
    log: |2+
      error: invalid value 'prod' for '--env <ENV>'
        [possible values: development, production]

        tip: a similar value exists: 'production'

      For more information, try '--help'.
  - name: "read-only-volume"
    broken: "The volume is mounted read-only."
    command: ["meilisearch", "--db-path", "/data/db", "--http-addr", "127.0.0.1:7700"]
    exitCode: 1
    cause: "ReadOnlyFilesystem"
    decisive: ["Read-only file system"]
    log: |2+
      Error: Read-only file system (os error 30)
  - name: "healthy"
    broken: "Nothing: clients ask for an index that is not there, and then it is killed."
    command: ["meilisearch", "--db-path", "/data/db", "--http-addr", "127.0.0.1:7700"]
    exitCode: 137
    cause: "Killed"
    log: |2+

      888b     d888          d8b 888 d8b                                            888
      8888b   d8888          Y8P 888 Y8P                                            888
      88888b.d88888              888                                                888
      888Y88888P888  .d88b.  888 888 888 .d8888b   .d88b.   8888b.  888d888 .d8888b 88888b.
      888 Y888P 888 d8P  Y8b 888 888 888 88K      d8P  Y8b     "88b 888P"  d88P"    888 "88b
      888  Y8P  888 88888888 888 888 888 "Y8888b. 88888888 .d888888 888    888      888  888
      888   "   888 Y8b.     888 888 888      X88 Y8b.     888  888 888    Y88b.    888  888
      888       888  "Y8888  888 888 888  88888P'  "Y8888  "Y888888 888     "Y8888P 888  888

      Config file path:	"none"
      Database path:		"/data/db"
      Server listening on:	"http://127.0.0.1:7700"
      Environment:		"development"
      Commit SHA:		"f797d40441b212fcab0d0f207e859f5b9e474796"
      Commit date:		"2023-12-15T22:13:34Z"
      Package version:	"1.5.1"
      Anonymous telemetry:	"Disabled"



       No master key was found. The server will accept unidentified requests.

       A master key of at least 16 bytes will be required when switching to a production environment.


      We generated a new secure master key for you (you can safely use this token):

      >> --master-key Dyuk_ymLDuThjOiy5fuvHyJON4RmZ2zJtYBCZv6qeYw <<

      Restart Meilisearch with the argument above to use this new and secure master key.

      Check out Meilisearch Cloud!	https://www.meilisearch.com/cloud?utm_campaign=oss&utm_source=engine&utm_medium=cli
      Documentation:			https://www.meilisearch.com/docs
      Source code:			https://github.com/meilisearch/meilisearch
      Discord:			https://discord.meilisearch.com

      [2026-12-30T04:51:34Z INFO  actix_server::builder] starting 2 workers
      [2026-12-30T04:51:34Z INFO  actix_server::server] Actix runtime found; starting in Actix runtime
      [2026-12-30T04:51:34Z INFO  actix_web::middleware::logger] 127.0.0.1 "GET /health HTTP/1.1" 200 22 "-" "curl/7.88.1" 0.000522
      [2026-12-30T04:51:34Z INFO  actix_web::middleware::logger] 127.0.0.1 "GET /indexes/errors HTTP/1.1" 404 150 "-" "curl/7.88.1" 0.002742
      [2026-12-30T04:51:34Z INFO  actix_web::middleware::logger] 127.0.0.1 "GET /indexes/products/search?q=out+of+memory HTTP/1.1" 404 152 "-" "curl/7.88.1" 0.003517
      [2026-12-30T04:51:34Z INFO  actix_web::middleware::logger] 127.0.0.1 "GET /health HTTP/1.1" 200 22 "-" "curl/7.88.1" 0.000182
      [2026-12-30T04:51:34Z INFO  actix_web::middleware::logger] 127.0.0.1 "POST /indexes/a/documents HTTP/1.1" 202 127 "-" "curl/7.88.1" 0.005248
      [2026-12-30T04:51:34Z INFO  index_scheduler] A batch of tasks was successfully completed.
