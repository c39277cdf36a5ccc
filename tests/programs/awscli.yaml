# Written by hack/record.
program: "awscli"
version: "1.46.3"
language: "Python"
batch: 4
recordings:
  - name: "unknown-key"
    broken: "The store does not know its key."
    command: ["aws", "s3", "cp", "/app/orders.csv", "s3://backups/orders.csv"]
    exitCode: 1
    cause: "AuthenticationFailed"
    decisive: ["InvalidAccessKeyId"]
    log: "Completed 9 Bytes/9 Bytes (8 Bytes/s) with 1 file(s) remaining\rupload failed: ./orders.csv to s3://backups/orders.csv An error occurred (InvalidAccessKeyId) when calling the PutObject operation: The AWS Access Key Id you provided does not exist in our records.\n"
  - name: "no-bucket"
    broken: "The store has no such bucket."
    command: ["aws", "s3", "cp", "/app/orders.csv", "s3://backups/orders.csv"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["NoSuchBucket"]
    log: "Completed 9 Bytes/9 Bytes (8 Bytes/s) with 1 file(s) remaining\rupload failed: ./orders.csv to s3://backups/orders.csv An error occurred (NoSuchBucket) when calling the PutObject operation: The specified bucket does not exist\n"
  - name: "full-store"
    broken: "The store is full."
    command: ["aws", "s3", "cp", "/app/orders.csv", "s3://backups/orders.csv"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["XMinioStorageFull"]
    log: "Completed 9 Bytes/9 Bytes (8 Bytes/s) with 1 file(s) remaining\rupload failed: ./orders.csv to s3://backups/orders.csv An error occurred (XMinioStorageFull) when calling the PutObject operation: Storage backend has reached its minimum free drive threshold. Please delete a few objects to proceed.\n"
  - name: "store-down"
    broken: "The store is not running."
    command: ["aws", "s3", "cp", "/app/orders.csv", "s3://backups/orders.csv"]
    exitCode: 1
    cause: "DependencyUnreachable"
    decisive: ["Could not connect to the endpoint URL"]
    log: |2+
      upload failed: ./orders.csv to s3://backups/orders.csv Could not connect to the endpoint URL: "http://s3.shop.invalid:9000/backups/orders.csv"
  - name: "silent-store"
    broken: "The store accepts connections and never answers."
    command: ["aws", "s3", "ls", "s3://backups", "--cli-read-timeout", "2"]
    exitCode: 255
    cause: "DependencyUnreachable"
    decisive: ["Read timeout on endpoint URL"]
    log: |2+

      Read timeout on endpoint URL: "http://s3.shop.invalid:9000/backups?list-type=2&prefix=&delimiter=%2F&encoding-type=url"
  - name: "no-source"
    broken: "The file to upload was not made."
    command: ["aws", "s3", "cp", "/data/dump.sql.gz", "s3://backups/"]
    exitCode: 255
    cause: "MissingFile"
    decisive: ["The user-provided path /data/dump.sql.gz does not exist"]
    log: |2+

      The user-provided path /data/dump.sql.gz does not exist.
  - name: "wrong-flag"
    broken: "A flag is not one of its own."
    command: ["aws", "s3", "sync", "/app", "s3://backups", "--parallel"]
    exitCode: 255
    cause: "InvalidArguments"
    decisive: ["Unknown options: --parallel"]
    log: |2+

      Unknown options: --parallel
  - name: "private-ca"
    broken: "The store's certificate is from a CA that the image does not trust."
    command: ["aws", "s3", "cp", "/app/orders.csv", "s3://backups/orders.csv"]
    exitCode: 1
    cause: "TlsFailure"
    decisive: ["SSL validation failed"]
    log: |2+
      upload failed: ./orders.csv to s3://backups/orders.csv SSL validation failed for https://s3.shop.invalid:9000/backups/orders.csv [SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: unable to get local issuer certificate (_ssl.c:992)
