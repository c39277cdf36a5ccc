# Written by hack/record.
program: "git"
version: "2.39.5"
language: "C"
batch: 1
recordings:
  - name: "stale-lock"
    broken: "An earlier run left the index's lock behind."
    command: ["git", "-C", "/data/repo", "pull", "--ff-only"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["index.lock': File exists"]
    log: |2+
      From /app/origin/.
         85d838a..69b19ca  main       -> origin/main
      error: Unable to create '/data/repo/.git/index.lock': File exists.

      Another git process seems to be running in this repository, e.g.
      an editor opened by 'git commit'. Please make sure all processes
      are terminated then try again. If it still fails, a git process
      may have crashed in this repository earlier:
      remove the file manually to continue.
      Updating 85d838a..69b19ca
  - name: "empty-object"
    broken: "A crash left the head commit's object file empty."
    command: ["git", "-C", "/data/repo", "pull", "--ff-only"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["is empty"]
    log: |2+
      error: object file .git/objects/85/d838a051e92537e7077659a9a1e4f3f95e6723 is empty
      fatal: loose object 85d838a051e92537e7077659a9a1e4f3f95e6723 (stored in .git/objects/85/d838a051e92537e7077659a9a1e4f3f95e6723) is corrupt
  - name: "other-owner"
    broken: "The checkout belongs to another user."
    command: ["git", "-C", "/data/repo", "pull"]
    exitCode: 128
    cause: "PermissionDenied"
    decisive: ["detected dubious ownership"]
    log: |2+
      fatal: detected dubious ownership in repository at '/data/repo'
      To add an exception for this directory, call:

      	git config --global --add safe.directory /data/repo
  - name: "left-checkout"
    broken: "An earlier run's clone is still on the volume."
    command: ["git", "clone", "/app/origin", "/data/repo"]
    exitCode: 128
    cause: "StoredDataUnusable"
    decisive: ["already exists and is not an empty directory"]
    log: |2+
      fatal: destination path '/data/repo' already exists and is not an empty directory.
  - name: "wrong-token"
    broken: "The server refuses the token."
    command: ["git", "clone", "http://ci:expired@api.shop.invalid:3000/shop/site.git", "/data/site"]
    exitCode: 128
    cause: "AuthenticationFailed"
    decisive: ["Authentication failed for"]
    log: |2+
      Cloning into '/data/site'...
      remote: Unauthorized
      fatal: Authentication failed for 'http://api.shop.invalid:3000/shop/site.git/'
  - name: "server-down"
    broken: "The server's gateway answers 502."
    command: ["git", "clone", "http://api.shop.invalid:3000/shop/site.git", "/data/site"]
    exitCode: 128
    cause: "DependencyError"
    decisive: ["The requested URL returned error: 502"]
    log: |2+
      Cloning into '/data/site'...
      remote: Bad Gateway
      fatal: unable to access 'http://api.shop.invalid:3000/shop/site.git/': The requested URL returned error: 502
  - name: "private-ca"
    broken: "The server's certificate is from a CA that the image does not trust."
    command: ["git", "clone", "https://api.shop.invalid/shop/site.git", "/data/site"]
    exitCode: 128
    cause: "TlsFailure"
    decisive: ["server certificate verification failed"]
    log: |2+
      Cloning into '/data/site'...
      fatal: unable to access 'https://api.shop.invalid/shop/site.git/': server certificate verification failed. CAfile: none CRLfile: none
