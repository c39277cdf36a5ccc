# Written by hack/record.
program: "uv"
version: "0.13.15"
language: "Rust"
batch: 2
recordings:
  - name: "read-only-cache"
    broken: "The root file system, and so its cache, is read-only."
    command: ["uv", "pip", "install", "--target", "/data/packages", "requests"]
    exitCode: 2
    cause: "ReadOnlyFilesystem"
    decisive: ["Read-only file system"]
    log: |2+
      error: Failed to initialize cache at `/home/app/.cache/uv`
        cause: failed to create directory `/home/app/.cache/uv`: Read-only file system (os error 30)
  - name: "unknown-index"
    broken: "The index's name does not resolve."
    command: ["uv", "pip", "install", "--target", "/data/packages", "requests"]
    exitCode: 2
    cause: "DnsFailure"
    decisive: ["failed to lookup address information"]
    log: |2+
      Using CPython 3.11.2 interpreter at: /usr/bin/python3
      error: Request failed after 3 retries in 5.0s
        cause: Failed to fetch: https://nexus.tools.invalid/simple/requests/
        cause: error sending request for url (https://nexus.tools.invalid/simple/requests/)
        cause: client error (Connect)
        cause: dns error
        cause: error resolving DNS
        cause: failed to lookup address information: Name or service not known
  - name: "index-down"
    broken: "The index answers 503."
    command: ["uv", "pip", "install", "--target", "/data/packages", "requests"]
    exitCode: 2
    cause: "DependencyError"
    decisive: ["503 Service Unavailable"]
    log: |2+
      Using CPython 3.11.2 interpreter at: /usr/bin/python3
      error: Request failed after 3 retries in 5.8s
        cause: Failed to fetch: http://api.shop.invalid:8081/simple/requests/
        cause: HTTP status server error (503 Service Unavailable) for url (http://api.shop.invalid:8081/simple/requests/)
  - name: "private-ca"
    broken: "The index's certificate is from a CA that it does not trust."
    command: ["uv", "pip", "install", "--target", "/data/packages", "requests"]
    exitCode: 2
    cause: "TlsFailure"
    decisive: ["UnknownIssuer"]
    log: |2+
      Using CPython 3.11.2 interpreter at: /usr/bin/python3
      error: Failed to fetch: https://api.shop.invalid:8081/simple/requests/
        cause: error sending request for url (https://api.shop.invalid:8081/simple/requests/)
        cause: client error (Connect)
        cause: invalid peer certificate: UnknownIssuer

      hint: Consider enabling use of system TLS certificates with the `--system-certs` command-line flag
  - name: "bad-settings"
    broken: "uv.toml holds an unquoted value."
    command: ["uv", "pip", "install", "--target", "/data/packages", "requests"]
    exitCode: 2
    cause: "InvalidConfig"
    decisive: ["TOML parse error"]
    log: |2+
      error: Failed to parse: uv.toml
        cause: TOML parse error at line 1, column 13
                 |
               1 | index-url = http://api.shop.invalid:8081/simple
                 |             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
               string values must be quoted, expected literal string
  - name: "wrong-flag"
    broken: "It is given another tool's flag."
    command: ["uv", "sync", "--without", "dev"]
    exitCode: 2
    cause: "InvalidArguments"
    decisive: ["unexpected argument '--without'"]
    log: |2+
      error: unexpected argument '--without' found

      Usage: uv sync [OPTIONS]

      For more information, try '--help'.
  - name: "no-command"
    broken: "The command that it is to run is not installed."
    command: ["uv", "run", "--no-project", "uvicorn", "shop:app"]
    exitCode: 2
    cause: "CommandNotFound"
    decisive: ["Failed to spawn: uvicorn"]
    log: |2+
      error: Failed to spawn: uvicorn
        cause: No such file or directory (os error 2)
