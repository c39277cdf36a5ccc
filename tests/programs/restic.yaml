# Written by hack/record.
program: "restic"
version: "0.14.0"
language: "Go"
batch: 3
recordings:
  - name: "left-lock"
    broken: "A killed backup left its lock in the repository."
    command: ["restic", "forget", "--keep-last", "3", "--prune"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["repository is already locked"]
    log: |2+
      unable to create lock in backend: repository is already locked by PID 38 on app-0 by app (UID 10001, GID 10001)
      lock was created at 2026-12-30 04:41:17 (1.573942338s ago)
      storage ID abbee69d
      the `unlock` command can be used to remove stale locks
  - name: "corrupt-index"
    broken: "An index file is overwritten."
    command: ["restic", "check", "--no-cache"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["invalid data returned"]
    log: |2+
      create exclusive lock for repository
      load indexes
      error: error loading index d04e9c711f245278adbefdd1f1e3a6dd2815c83ffd7cb8b279033643eb4840ee: load <index/d04e9c711f>: invalid data returned
      Fatal: LoadIndex returned errors
  - name: "wrong-password"
    broken: "The repository's password is wrong."
    command: ["restic", "backup", "/app"]
    exitCode: 1
    cause: "AuthenticationFailed"
    decisive: ["wrong password or no key found"]
    log: |2+
      Fatal: wrong password or no key found
  - name: "no-repository"
    broken: "RESTIC_REPOSITORY is not set."
    command: ["restic", "backup", "/app"]
    exitCode: 1
    cause: "MissingEnvVar"
    also: "InvalidArguments"
    decisive: ["Please specify repository location"]
    log: |2+
      Fatal: Please specify repository location (-r or --repository-file)
  - name: "full-volume"
    broken: "The repository's volume fills."
    command: ["restic", "init"]
    exitCode: 1
    cause: "DiskFull"
    decisive: ["no space left on device"]
    log: |2+
      Fatal: create key in repository at /data/repo failed: write /data/repo/keys/ea97d24d1caf910116804f96e4e2680715644a96b1d8fa19261d27e69d28c6d7-tmp-586091592: no space left on device

  - name: "server-error"
    broken: "The REST server answers 500."
    command: ["restic", "backup", "/app"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["500 Internal Server Error"]
    log: |2+
      Fatal: unable to open config file: unexpected HTTP response (500): 500 Internal Server Error
      Is there a repository at the following location?
      rest:http://api.shop.invalid:8000/shop/
  - name: "no-ssh"
    broken: "The SFTP back end's ssh is not in the image."
    command: ["restic", "backup", "/app"]
    exitCode: 1
    cause: "CommandNotFound"
    decisive: ["executable file not found in $PATH"]
    log: |2+
      Fatal: unable to open repository at sftp:backup@s3.shop.invalid:/shop: cmd.Start: exec: "ssh": executable file not found in $PATH
