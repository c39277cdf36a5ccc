# Written by hack/record.
program: "rsync"
version: "3.5.0"
language: "C"
batch: 4
recordings:
  - name: "full-volume"
    broken: "The volume fills."
    command: ["rsync", "-av", "/app/site/", "/data/site/"]
    exitCode: 11
    cause: "DiskFull"
    decisive: ["No space left on device (28)"]
    log: |2+
      sending incremental file list
      created directory /data/site
      ./
      1.html
      10.html
      11.html
      12.html
      13.html
      14.html
      15.html
      16.html
      17.html
      18.html
      19.html
      2.html
      20.html
      21.html
      22.html
      23.html
      24.html
      25.html
      3.html
      4.html
      404.html
      5.html
      6.html
      7.html
      8.html
      rsync: [receiver] write failed on "/data/site/20.html": No space left on device (28)
      rsync error: error in file IO (code 11) at receiver.c(657) [receiver=3.5.0]
      rsync: [sender] write error: Broken pipe (32)
  - name: "root-folder"
    broken: "The destination belongs to root, so its group and times cannot be set."
    command: ["rsync", "-av", "/app/site/", "/data/site/"]
    exitCode: 23
    cause: "PermissionDenied"
    decisive: ["Operation not permitted (1)"]
    log: |2+
      sending incremental file list
      rsync: [generator] chgrp "/data/site/." failed: Operation not permitted (1)
      ./
      1.html
      10.html
      11.html
      12.html
      13.html
      14.html
      15.html
      16.html
      17.html
      18.html
      19.html
      2.html
      20.html
      21.html
      22.html
      23.html
      24.html
      25.html
      3.html
      4.html
      404.html
      5.html
      6.html
      7.html
      8.html
      9.html
      cart.html
      denied.html
      error.html
      index.html

      sent 418,712 bytes  received 589 bytes  838,602.00 bytes/sec
      total size is 416,790  speedup is 0.99
      rsync error: some files/attrs were not transferred (see previous errors) (code 23) at main.c(1394) [sender=3.5.0]
  - name: "read-only-volume"
    broken: "The volume is mounted read-only."
    command: ["rsync", "-av", "/app/site/", "/data/site/"]
    exitCode: 11
    cause: "ReadOnlyFilesystem"
    decisive: ["Read-only file system (30)"]
    log: |2+
      sending incremental file list
      rsync: [Receiver] mkdir "/data/site" failed: Read-only file system (30)
      rsync error: error in file IO (code 11) at main.c(808) [Receiver=3.5.0]
  - name: "server-down"
    broken: "The server is not running."
    command: ["rsync", "-av", "/app/site/", "rsync://s3.shop.invalid:8873/site"]
    exitCode: 10
    cause: "DependencyUnreachable"
    decisive: ["Connection refused (111)"]
    log: |2+
      rsync: [sender] failed to connect to s3.shop.invalid (127.0.0.1): Connection refused (111)
      rsync error: error in socket IO (code 10) at clientserver.c(165) [sender=3.5.0]
  - name: "wrong-password"
    broken: "The server refuses the password."
    command: ["rsync", "-av", "/app/site/", "rsync://app@s3.shop.invalid:8873/site"]
    exitCode: 5
    cause: "AuthenticationFailed"
    decisive: ["auth failed on module site"]
    log: |2+
      @ERROR: auth failed on module site
      rsync error: error starting client-server protocol (code 5) at main.c(1954) [sender=3.5.0]
  - name: "no-ssh"
    broken: "ssh is not in the image."
    command: ["rsync", "-av", "/app/site/", "backup@s3.shop.invalid:site"]
    exitCode: 14
    cause: "CommandNotFound"
    decisive: ["Failed to exec ssh"]
    log: |2+
      rsync: [sender] Failed to exec ssh: No such file or directory (2)
      rsync error: error in IPC code (code 14) at pipe.c(85) [sender=3.5.0]
      rsync: connection unexpectedly closed (0 bytes received so far) [sender]
      rsync error: error in IPC code (code 14) at io.c(285) [sender=3.5.0]
