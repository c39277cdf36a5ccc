# Written by hack/record.
program: "rclone"
version: "1.60.1"
language: "Go"
batch: 2
recordings:
  - name: "wrong-key"
    broken: "The store refuses its signature."
    command: ["rclone", "copy", "-v", "--config", "/app/rclone.conf", "--low-level-retries", "1", "/app/out", "store:backups"]
    exitCode: 1
    cause: "AuthenticationFailed"
    decisive: ["SignatureDoesNotMatch"]
    log: |2+
      2026/12/30 04:25:12 ERROR : S3 bucket backups: error reading destination root directory: SignatureDoesNotMatch: The request signature we calculated does not match the signature you provided. Check your key and signing method.
      	status code: 403, request id: , host id: 
      2026/12/30 04:25:12 ERROR : Attempt 1/3 failed with 1 errors and: SignatureDoesNotMatch: The request signature we calculated does not match the signature you provided. Check your key and signing method.
      	status code: 403, request id: , host id: 
      2026/12/30 04:25:12 ERROR : S3 bucket backups: error reading destination root directory: SignatureDoesNotMatch: The request signature we calculated does not match the signature you provided. Check your key and signing method.
      	status code: 403, request id: , host id: 
      2026/12/30 04:25:12 ERROR : Attempt 2/3 failed with 1 errors and: SignatureDoesNotMatch: The request signature we calculated does not match the signature you provided. Check your key and signing method.
      	status code: 403, request id: , host id: 
      2026/12/30 04:25:12 ERROR : S3 bucket backups: error reading destination root directory: SignatureDoesNotMatch: The request signature we calculated does not match the signature you provided. Check your key and signing method.
      	status code: 403, request id: , host id: 
      2026/12/30 04:25:12 ERROR : Attempt 3/3 failed with 1 errors and: SignatureDoesNotMatch: The request signature we calculated does not match the signature you provided. Check your key and signing method.
      	status code: 403, request id: , host id: 
      2026/12/30 04:25:12 INFO  : 
      Transferred:   	          0 B / 0 B, -, 0 B/s, ETA -
      Errors:                 1 (retrying may help)
      Elapsed time:         0.2s

      2026/12/30 04:25:12 Failed to copy: SignatureDoesNotMatch: The request signature we calculated does not match the signature you provided. Check your key and signing method.
      	status code: 403, request id: , host id: 
  - name: "throttled"
    broken: "The store answers 503."
    command: ["rclone", "copy", "-v", "--config", "/app/rclone.conf", "--low-level-retries", "1", "/app/out", "store:backups"]
    exitCode: 1
    cause: "DependencyError"
    decisive: ["SlowDown"]
    log: |2+
      2026/12/30 04:25:13 ERROR : S3 bucket backups: error reading destination root directory: SlowDown: Please reduce your request rate.
      	status code: 503, request id: , host id: 
      2026/12/30 04:25:13 ERROR : Attempt 1/3 failed with 1 errors and: SlowDown: Please reduce your request rate.
      	status code: 503, request id: , host id: 
      2026/12/30 04:25:15 ERROR : S3 bucket backups: error reading destination root directory: SlowDown: Please reduce your request rate.
      	status code: 503, request id: , host id: 
      2026/12/30 04:25:15 ERROR : Attempt 2/3 failed with 1 errors and: SlowDown: Please reduce your request rate.
      	status code: 503, request id: , host id: 
      2026/12/30 04:25:17 ERROR : S3 bucket backups: error reading destination root directory: SlowDown: Please reduce your request rate.
      	status code: 503, request id: , host id: 
      2026/12/30 04:25:17 ERROR : Attempt 3/3 failed with 1 errors and: SlowDown: Please reduce your request rate.
      	status code: 503, request id: , host id: 
      2026/12/30 04:25:17 INFO  : 
      Transferred:   	          0 B / 0 B, -, 0 B/s, ETA -
      Errors:                 1 (retrying may help)
      Elapsed time:         5.3s

      2026/12/30 04:25:17 Failed to copy: SlowDown: Please reduce your request rate.
      	status code: 503, request id: , host id: 
  - name: "store-down"
    broken: "The store is not running."
    command: ["rclone", "copy", "-v", "--config", "/app/rclone.conf", "--low-level-retries", "1", "/app/out", "store:backups"]
    exitCode: 1
    cause: "DependencyUnreachable"
    decisive: ["connection refused"]
    log: |2+
      2026/12/30 04:25:09 ERROR : S3 bucket backups: error reading destination root directory: RequestError: send request failed
      caused by: Get "http://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": dial tcp 127.0.0.1:9000: connect: connection refused
      2026/12/30 04:25:09 ERROR : Attempt 1/3 failed with 1 errors and: RequestError: send request failed
      caused by: Get "http://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": dial tcp 127.0.0.1:9000: connect: connection refused
      2026/12/30 04:25:09 ERROR : S3 bucket backups: error reading destination root directory: RequestError: send request failed
      caused by: Get "http://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": dial tcp 127.0.0.1:9000: connect: connection refused
      2026/12/30 04:25:09 ERROR : Attempt 2/3 failed with 1 errors and: RequestError: send request failed
      caused by: Get "http://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": dial tcp 127.0.0.1:9000: connect: connection refused
      2026/12/30 04:25:09 ERROR : S3 bucket backups: error reading destination root directory: RequestError: send request failed
      caused by: Get "http://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": dial tcp 127.0.0.1:9000: connect: connection refused
      2026/12/30 04:25:09 ERROR : Attempt 3/3 failed with 1 errors and: RequestError: send request failed
      caused by: Get "http://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": dial tcp 127.0.0.1:9000: connect: connection refused
      2026/12/30 04:25:09 INFO  : 
      Transferred:   	          0 B / 0 B, -, 0 B/s, ETA -
      Errors:                 1 (retrying may help)
      Elapsed time:         0.5s

      2026/12/30 04:25:09 Failed to copy: RequestError: send request failed
      caused by: Get "http://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": dial tcp 127.0.0.1:9000: connect: connection refused
  - name: "wrong-name"
    broken: "The store's certificate is for another name."
    command: ["rclone", "copy", "-v", "--config", "/app/rclone.conf", "--low-level-retries", "1", "/app/out", "store:backups"]
    exitCode: 1
    cause: "TlsFailure"
    decisive: ["certificate is valid for minio.invalid, not s3.shop.invalid"]
    log: |2+
      2026/12/30 04:25:12 ERROR : S3 bucket backups: error reading destination root directory: RequestError: send request failed
      caused by: Get "https://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": x509: certificate is valid for minio.invalid, not s3.shop.invalid
      2026/12/30 04:25:12 ERROR : Attempt 1/3 failed with 1 errors and: RequestError: send request failed
      caused by: Get "https://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": x509: certificate is valid for minio.invalid, not s3.shop.invalid
      2026/12/30 04:25:12 ERROR : S3 bucket backups: error reading destination root directory: RequestError: send request failed
      caused by: Get "https://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": x509: certificate is valid for minio.invalid, not s3.shop.invalid
      2026/12/30 04:25:12 ERROR : Attempt 2/3 failed with 1 errors and: RequestError: send request failed
      caused by: Get "https://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": x509: certificate is valid for minio.invalid, not s3.shop.invalid
      2026/12/30 04:25:12 ERROR : S3 bucket backups: error reading destination root directory: RequestError: send request failed
      caused by: Get "https://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": x509: certificate is valid for minio.invalid, not s3.shop.invalid
      2026/12/30 04:25:12 ERROR : Attempt 3/3 failed with 1 errors and: RequestError: send request failed
      caused by: Get "https://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": x509: certificate is valid for minio.invalid, not s3.shop.invalid
      2026/12/30 04:25:12 INFO  : 
      Transferred:   	          0 B / 0 B, -, 0 B/s, ETA -
      Errors:                 1 (retrying may help)
      Elapsed time:         0.4s

      2026/12/30 04:25:12 Failed to copy: RequestError: send request failed
      caused by: Get "https://s3.shop.invalid:9000/backups?delimiter=%2F&encoding-type=url&list-type=2&max-keys=1000&prefix=": x509: certificate is valid for minio.invalid, not s3.shop.invalid
  - name: "unknown-remote"
    broken: "The configuration has no such remote."
    command: ["rclone", "copy", "-v", "--config", "/app/rclone.conf", "--low-level-retries", "1", "/app/out", "store:backups"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["didn't find section in config file"]
    log: |2+
      2026/12/30 04:25:11 Failed to create file system for "store:backups": didn't find section in config file
  - name: "no-source"
    broken: "The folder to copy is not there."
    command: ["rclone", "copy", "-v", "--config", "/app/rclone.conf", "/exports", "/data/copy"]
    exitCode: 3
    cause: "MissingFile"
    decisive: ["directory not found"]
    log: |2+
      2026/12/30 04:25:12 ERROR : Local file system at /exports: error reading source root directory: directory not found
      2026/12/30 04:25:12 ERROR : Attempt 1/3 failed with 1 errors and: directory not found
      2026/12/30 04:25:12 ERROR : Local file system at /exports: error reading source root directory: directory not found
      2026/12/30 04:25:12 ERROR : Attempt 2/3 failed with 1 errors and: directory not found
      2026/12/30 04:25:12 ERROR : Local file system at /exports: error reading source root directory: directory not found
      2026/12/30 04:25:12 ERROR : Attempt 3/3 failed with 1 errors and: directory not found
      2026/12/30 04:25:12 INFO  : 
      Transferred:   	          0 B / 0 B, -, 0 B/s, ETA -
      Errors:                 1 (retrying may help)
      Elapsed time:         0.1s

      2026/12/30 04:25:12 Failed to copy: directory not found
  - name: "one-argument"
    broken: "The destination is left out."
    command: ["rclone", "copy", "/app/out"]
    exitCode: 1
    cause: "InvalidArguments"
    decisive: ["Command copy needs 2 arguments minimum"]
    log: |2+
      Usage:
        rclone copy source:path dest:path [flags]

      Flags:
            --create-empty-src-dirs   Create empty source dirs on destination after copy
        -h, --help                    help for copy

      Use "rclone [command] --help" for more information about a command.
      Use "rclone help flags" for to see the global flags.
      Use "rclone help backends" for a list of supported services.
      Command copy needs 2 arguments minimum: you provided 1 non flag arguments: ["/app/out"]
