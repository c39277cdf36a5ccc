# Written by hack/record.
program: "sqitch"
version: "1.3.1"
language: "Perl"
batch: 4
recordings:
  - name: "newer-database"
    broken: "The database has a change that this release's plan lacks."
    command: ["sqitch", "deploy"]
    exitCode: 2
    cause: "SchemaMismatch"
    decisive: ["Cannot find change"]
    log: |2+
      Cannot find change 1cf051274f89cb55ce0c6ac3c1fb68e6770bbe59 (refunds) in sqitch.plan
  - name: "table-exists"
    broken: "A table that a change creates is already there."
    command: ["sqitch", "deploy"]
    exitCode: 2
    cause: "SchemaMismatch"
    decisive: ["relation \"refunds\" already exists"]
    log: |2+
      Adding registry tables to db:pg://app@db.shop.invalid/shop
      Deploying changes to db:pg://app@db.shop.invalid/shop
        + orders ... ok
        + refunds .. psql:deploy/refunds.sql:1: ERROR:  relation "refunds" already exists
      not ok
      "psql" unexpectedly returned exit value 3

      Reverting all changes
        - orders ... ok
      Deploy failed
  - name: "no-script"
    broken: "A change's script is not in the image."
    command: ["sqitch", "deploy"]
    exitCode: 2
    cause: "MissingFile"
    decisive: ["deploy/refunds.sql"]
    log: |2+
      Adding registry tables to db:pg://app@db.shop.invalid/shop
      Deploying changes to db:pg://app@db.shop.invalid/shop
        + orders ... ok
        + refunds .. psql: error: deploy/refunds.sql: No such file or directory
      not ok
      "psql" unexpectedly returned exit value 1

      Reverting all changes
        - orders ... ok
      Deploy failed
  - name: "no-client"
    broken: "psql is not in the image."
    command: ["sqitch", "deploy"]
    exitCode: 2
    cause: "CommandNotFound"
    decisive: ["failed to start"]
    log: |2+
      Adding registry tables to db:pg://app@db.shop.invalid/shop
      "psql" failed to start: "No such file or directory"

  - name: "dropped-packets"
    broken: "Connections to the database time out."
    command: ["sqitch", "deploy"]
    exitCode: 2
    cause: "DependencyUnreachable"
    decisive: ["timeout expired"]
    log: |2+
      connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: timeout expired
  - name: "locked-user"
    broken: "The database user may not log in."
    command: ["sqitch", "deploy"]
    exitCode: 2
    cause: "AuthenticationFailed"
    decisive: ["role \"app\" is not permitted to log in"]
    log: |2+
      connection to server at "db.shop.invalid" (127.0.0.1), port 5432 failed: FATAL:  role "app" is not permitted to log in
  - name: "corrupt-registry"
    broken: "The header of its SQLite registry is overwritten."
    command: ["sqitch", "deploy"]
    exitCode: 2
    cause: "StoredDataUnusable"
    decisive: ["file is not a database"]
    log: |2+
      file is not a database
