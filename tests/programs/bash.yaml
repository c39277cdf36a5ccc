# Written by hack/record.
program: "bash"
version: "5.2.15"
language: "Shell"
batch: 1
recordings:
  - name: "unbound"
    broken: "BACKUP_BUCKET is not set."
    command: ["bash", "/app/entrypoint.sh"]
    exitCode: 1
    cause: "MissingEnvVar"
    decisive: ["BACKUP_BUCKET: unbound variable"]
    log: |2+
      Starting backup
      /app/entrypoint.sh: line 1: BACKUP_BUCKET: unbound variable
      Cleaning up
      Done
  - name: "no-jq"
    broken: "The script calls a program that is not in the image."
    command: ["bash", "/app/entrypoint.sh"]
    exitCode: 127
    cause: "CommandNotFound"
    decisive: ["jq: command not found"]
    log: |2+
      Rendering settings
      /app/entrypoint.sh: line 3: jq: command not found
  - name: "no-run-bit"
    broken: "The script that it hands over to lacks the run bit."
    command: ["bash", "/app/entrypoint.sh"]
    exitCode: 126
    cause: "CommandNotExecutable"
    decisive: ["/app/run.sh: Permission denied"]
    log: |2+
      Configuration complete; ready for start up
      /app/entrypoint.sh: line 2: /app/run.sh: Permission denied
      /app/entrypoint.sh: line 2: exec: /app/run.sh: cannot execute: Permission denied
  - name: "windows-line-ends"
    broken: "A script has Windows line ends, so its interpreter is not found."
    command: ["bash", "/app/entrypoint.sh"]
    exitCode: 127
    cause: "CommandNotFound"
    also: "CommandNotExecutable"
    decisive: ["No such file or directory"]
    log: |2+
      Running hooks
      /usr/bin/env: ‘bash\r’: No such file or directory
      /usr/bin/env: use -[v]S to pass options in shebang lines
  - name: "chown-volume"
    broken: "It changes the owner of a volume without being root."
    command: ["bash", "/app/entrypoint.sh"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["Operation not permitted"]
    log: |2+
      + export ERROR_LOG=/dev/stderr CONNECT_TIMEOUT=30
      + ERROR_LOG=/dev/stderr
      + CONNECT_TIMEOUT=30
      + id -u
      10001
      + chown -R app:app /data
      chown: changing ownership of '/data/cache': Operation not permitted
      chown: changing ownership of '/data/uploads': Operation not permitted
      chown: changing ownership of '/data': Operation not permitted
  - name: "wait-for-database"
    broken: "The database that it waits for never comes up."
    command: ["bash", "/app/entrypoint.sh"]
    exitCode: 1
    cause: "DependencyUnreachable"
    decisive: ["db.shop.invalid:5432 - no response"]
    log: |2+
      db.shop.invalid:5432 - no response
      Waiting (1/5)
      db.shop.invalid:5432 - no response
      Waiting (2/5)
      db.shop.invalid:5432 - no response
      Waiting (3/5)
      db.shop.invalid:5432 - no response
      Waiting (4/5)
      db.shop.invalid:5432 - no response
      Waiting (5/5)
      Giving up
  - name: "process-limit"
    broken: "It starts more processes than it may."
    command: ["bash", "/app/entrypoint.sh"]
    exitCode: 254
    cause: "LimitReached"
    decisive: ["fork: retry: Resource temporarily unavailable"]
    log: |2+
      Starting shard 1
      Starting shard 2
      Starting shard 3
      Starting shard 4
      Starting shard 5
      Starting shard 6
      Starting shard 7
      Starting shard 8
      Starting shard 9
      Starting shard 10
      Starting shard 11
      Starting shard 12
      /app/entrypoint.sh: fork: retry: Resource temporarily unavailable
      /app/entrypoint.sh: fork: retry: Resource temporarily unavailable
      /app/entrypoint.sh: fork: retry: Resource temporarily unavailable
      /app/entrypoint.sh: fork: retry: Resource temporarily unavailable
      /app/entrypoint.sh: fork: Resource temporarily unavailable
  - name: "foreign-binary"
    broken: "The binary's header says that it is for arm64."
    command: ["bash", "/app/entrypoint.sh"]
    exitCode: 126
    cause: "WrongArchitecture"
    decisive: ["Exec format error"]
    log: |2+
      Starting server
      /app/entrypoint.sh: line 2: /app/server: cannot execute binary file: Exec format error
      /app/entrypoint.sh: line 2: /app/server: Success
