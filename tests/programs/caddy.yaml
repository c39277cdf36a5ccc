# Written by hack/record.
program: "caddy"
version: "2.6.2"
language: "Go"
batch: 4
recordings:
  - name: "unknown-directive"
    broken: "A directive is misspelt."
    command: ["caddy", "run", "--config", "/app/Caddyfile"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["unrecognized directive: reverse-proxy"]
    log: |2+
      {"level":"info","ts":1798606252.2899818,"msg":"using provided configuration","config_file":"/app/Caddyfile","config_adapter":""}
      Error: adapting config using caddyfile: /app/site:2: unrecognized directive: reverse-proxy
  - name: "no-plugin"
    broken: "The configuration uses a plugin that this build lacks."
    command: ["caddy", "run", "--config", "/app/Caddyfile"]
    exitCode: 1
    cause: "MissingModule"
    also: "InvalidConfig"
    decisive: ["module not registered: dns.providers.cloudflare"]
    log: |2+
      {"level":"info","ts":1798606252.2945411,"msg":"using provided configuration","config_file":"/app/Caddyfile","config_adapter":""}
      Error: adapting config using caddyfile: parsing caddyfile tokens for 'tls': /app/site:3 - Error during parsing: getting module named 'dns.providers.cloudflare': module not registered: dns.providers.cloudflare
  - name: "low-port"
    broken: "It runs as an ordinary user and listens on port 80."
    command: ["caddy", "run", "--config", "/app/Caddyfile"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["bind: permission denied"]
    log: |2+
      {"level":"info","ts":1798606252.2977083,"msg":"using provided configuration","config_file":"/app/Caddyfile","config_adapter":""}
      {"level":"info","ts":1798606252.3068097,"logger":"admin","msg":"admin endpoint started","address":"localhost:2019","enforce_origin":false,"origins":["//localhost:2019","//[::1]:2019","//127.0.0.1:2019"]}
      {"level":"info","ts":1798606252.3176746,"logger":"tls.cache.maintenance","msg":"started background certificate maintenance","cache":"0xc0002a6000"}
      {"level":"warn","ts":1798606252.317872,"logger":"http","msg":"automatic HTTPS is completely disabled for server","server_name":"srv0"}
      {"level":"info","ts":1798606252.3206224,"logger":"tls","msg":"cleaning storage unit","description":"FileStorage:/home/app/.local/share/caddy"}
      {"level":"info","ts":1798606252.3207362,"logger":"tls","msg":"finished cleaning storage units"}
      {"level":"info","ts":1798606252.3209333,"logger":"tls.cache.maintenance","msg":"stopped background certificate maintenance","cache":"0xc0002a6000"}
      Error: loading initial config: loading new config: http app module: start: listening on 127.0.0.1:80: listen tcp 127.0.0.1:80: bind: permission denied
  - name: "read-only-root"
    broken: "The root file system, where it keeps its CA, is read-only."
    command: ["caddy", "run", "--config", "/app/Caddyfile"]
    exitCode: 1
    cause: "ReadOnlyFilesystem"
    decisive: ["read-only file system"]
    log: |2+
      {"level":"info","ts":1798606252.5507016,"msg":"using provided configuration","config_file":"/app/Caddyfile","config_adapter":""}
      {"level":"info","ts":1798606252.5528352,"logger":"admin","msg":"admin endpoint started","address":"localhost:2019","enforce_origin":false,"origins":["//localhost:2019","//[::1]:2019","//127.0.0.1:2019"]}
      {"level":"info","ts":1798606252.5532405,"logger":"tls.cache.maintenance","msg":"started background certificate maintenance","cache":"0xc000561730"}
      {"level":"info","ts":1798606252.5550203,"logger":"tls.cache.maintenance","msg":"stopped background certificate maintenance","cache":"0xc000561730"}
      Error: loading initial config: loading new config: loading tls app module: provision tls: provisioning automation policy 0: loading TLS automation management module: position 0: loading module 'internal': provision tls.issuance.internal: loading pki app module: provision pki: provisioning CA 'local': generating root: saving root certificate: mkdir /home/app/.local: read-only file system
  - name: "empty-certificate"
    broken: "A crash left its stored CA certificate empty."
    command: ["caddy", "run", "--config", "/app/Caddyfile"]
    exitCode: 1
    cause: "StoredDataUnusable"
    also: "TlsFailure"
    decisive: ["parsing root certificate PEM"]
    log: |2+
      {"level":"info","ts":1798606252.9451954,"msg":"using provided configuration","config_file":"/app/Caddyfile","config_adapter":""}
      {"level":"info","ts":1798606252.9493513,"logger":"admin","msg":"admin endpoint started","address":"localhost:2019","enforce_origin":false,"origins":["//localhost:2019","//[::1]:2019","//127.0.0.1:2019"]}
      {"level":"info","ts":1798606252.9498863,"logger":"tls.cache.maintenance","msg":"started background certificate maintenance","cache":"0xc00029a8c0"}
      {"level":"info","ts":1798606252.9499183,"logger":"tls.cache.maintenance","msg":"stopped background certificate maintenance","cache":"0xc00029a8c0"}
      Error: loading initial config: loading new config: loading http app module: provision http: getting tls app: loading tls app module: provision tls: provisioning automation policy 0: loading TLS automation management module: position 0: loading module 'internal': provision tls.issuance.internal: loading pki app module: provision pki: provisioning CA 'local': parsing root certificate PEM: no PEM block found
  - name: "old-flag"
    broken: "It is given a flag of the previous major version."
    command: ["caddy", "run", "--conf", "/app/Caddyfile"]
    exitCode: 1
    cause: "InvalidArguments"
    decisive: ["unknown flag: --conf"]
    log: |2+
      Error: unknown flag: --conf
  - name: "healthy"
    broken: "Nothing: its upstream comes up late, and then it is killed."
    command: ["caddy", "run", "--config", "/app/Caddyfile"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      {"level":"info","ts":1798606252.7814112,"msg":"using provided configuration","config_file":"/app/Caddyfile","config_adapter":""}
      {"level":"info","ts":1798606252.7836552,"logger":"admin","msg":"admin endpoint started","address":"localhost:2019","enforce_origin":false,"origins":["//[::1]:2019","//127.0.0.1:2019","//localhost:2019"]}
      {"level":"info","ts":1798606252.7843742,"logger":"tls.cache.maintenance","msg":"started background certificate maintenance","cache":"0xc0002afdc0"}
      {"level":"warn","ts":1798606252.7844427,"logger":"http","msg":"automatic HTTPS is completely disabled for server","server_name":"srv0"}
      {"level":"info","ts":1798606252.78489,"logger":"tls","msg":"cleaning storage unit","description":"FileStorage:/home/app/.local/share/caddy"}
      {"level":"info","ts":1798606252.7849696,"logger":"tls","msg":"finished cleaning storage units"}
      {"level":"info","ts":1798606252.7850404,"logger":"http.log","msg":"server running","name":"srv0","protocols":["h1","h2","h3"]}
      {"level":"info","ts":1798606252.7897673,"msg":"autosaved config (load with --resume flag)","file":"/home/app/.config/caddy/autosave.json"}
      {"level":"info","ts":1798606252.7898018,"msg":"serving initial configuration"}
      {"level":"error","ts":1798606252.9955845,"logger":"http.log.error","msg":"dial tcp 127.0.0.1:8000: connect: connection refused","request":{"remote_ip":"127.0.0.1","remote_port":"60490","proto":"HTTP/1.1","method":"GET","host":"127.0.0.1:8080","uri":"/","headers":{"Accept":["*/*"],"User-Agent":["curl/7.88.1"]}},"duration":0.000980334,"status":502,"err_id":"9xwx0tzui","err_trace":"reverseproxy.statusError (reverseproxy.go:1272)"}
      {"level":"error","ts":1798606253.0119483,"logger":"http.log.error","msg":"dial tcp 127.0.0.1:8000: connect: connection refused","request":{"remote_ip":"127.0.0.1","remote_port":"60504","proto":"HTTP/1.1","method":"GET","host":"127.0.0.1:8080","uri":"/cart","headers":{"User-Agent":["curl/7.88.1"],"Accept":["*/*"]}},"duration":0.000327329,"status":502,"err_id":"291p9htxj","err_trace":"reverseproxy.statusError (reverseproxy.go:1272)"}
