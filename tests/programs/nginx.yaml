# Written by hack/record.
program: "nginx"
version: "1.22.1"
language: "C"
batch: 1
recordings:
  - name: "unknown-upstream"
    broken: "An upstream's name does not resolve."
    command: ["nginx", "-e", "/dev/stderr", "-c", "/app/nginx.conf", "-g", "daemon off;"]
    exitCode: 1
    cause: "DnsFailure"
    decisive: ["host not found in upstream"]
    log: |2+
      2026/12/30 04:20:29 [emerg] 30#30: host not found in upstream "orders.shop.invalid" in /app/site.conf:2
      nginx: [emerg] host not found in upstream "orders.shop.invalid" in /app/site.conf:2
  - name: "no-semicolon"
    broken: "A directive lacks its semicolon."
    command: ["nginx", "-e", "/dev/stderr", "-c", "/app/nginx.conf", "-g", "daemon off;"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["invalid number of arguments in \"client_max_body_size\""]
    log: |2+
      2026/12/30 04:20:25 [emerg] 28#28: invalid number of arguments in "client_max_body_size" directive in /app/site.conf:3
      nginx: [emerg] invalid number of arguments in "client_max_body_size" directive in /app/site.conf:3
  - name: "low-port"
    broken: "It runs as an ordinary user and listens on port 80."
    command: ["nginx", "-e", "/dev/stderr", "-c", "/app/nginx.conf", "-g", "daemon off;"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["bind() to 127.0.0.1:80 failed (13: Permission denied)"]
    log: |2+
      2026/12/30 04:20:26 [emerg] 27#27: bind() to 127.0.0.1:80 failed (13: Permission denied)
      nginx: [emerg] bind() to 127.0.0.1:80 failed (13: Permission denied)
  - name: "read-only-root"
    broken: "The root file system is read-only."
    command: ["nginx", "-e", "/dev/stderr", "-c", "/app/nginx.conf", "-g", "daemon off;"]
    exitCode: 1
    cause: "ReadOnlyFilesystem"
    decisive: ["Read-only file system"]
    log: |2+
      2026/12/30 04:20:27 [emerg] 30#30: mkdir() "/var/lib/nginx/body" failed (30: Read-only file system)
      nginx: [emerg] mkdir() "/var/lib/nginx/body" failed (30: Read-only file system)
  - name: "no-certificate"
    broken: "The certificate is not mounted."
    command: ["nginx", "-e", "/dev/stderr", "-c", "/app/nginx.conf", "-g", "daemon off;"]
    exitCode: 1
    cause: "MissingFile"
    decisive: ["cannot load certificate \"/certs/tls.crt\""]
    log: |2+
      2026/12/30 04:20:28 [emerg] 27#27: cannot load certificate "/certs/tls.crt": BIO_new_file() failed (SSL: error:80000002:system library::No such file or directory:calling fopen(/certs/tls.crt, r) error:10000080:BIO routines::no such file)
      nginx: [emerg] cannot load certificate "/certs/tls.crt": BIO_new_file() failed (SSL: error:80000002:system library::No such file or directory:calling fopen(/certs/tls.crt, r) error:10000080:BIO routines::no such file)
  - name: "port-taken"
    broken: "Another process holds its port."
    command: ["nginx", "-e", "/dev/stderr", "-c", "/app/nginx.conf", "-g", "daemon off;"]
    exitCode: 1
    cause: "PortInUse"
    decisive: ["Address already in use"]
    log: |2+
      2026/12/30 04:20:29 [emerg] 30#30: bind() to 127.0.0.1:8080 failed (98: Address already in use)
      nginx: [emerg] bind() to 127.0.0.1:8080 failed (98: Address already in use)
      2026/12/30 04:20:29 [notice] 30#30: try again to bind() after 500ms
      2026/12/30 04:20:29 [emerg] 30#30: bind() to 127.0.0.1:8080 failed (98: Address already in use)
      nginx: [emerg] bind() to 127.0.0.1:8080 failed (98: Address already in use)
      2026/12/30 04:20:29 [notice] 30#30: try again to bind() after 500ms
      2026/12/30 04:20:29 [emerg] 30#30: bind() to 127.0.0.1:8080 failed (98: Address already in use)
      nginx: [emerg] bind() to 127.0.0.1:8080 failed (98: Address already in use)
      2026/12/30 04:20:29 [notice] 30#30: try again to bind() after 500ms
      2026/12/30 04:20:29 [emerg] 30#30: bind() to 127.0.0.1:8080 failed (98: Address already in use)
      nginx: [emerg] bind() to 127.0.0.1:8080 failed (98: Address already in use)
      2026/12/30 04:20:29 [notice] 30#30: try again to bind() after 500ms
      2026/12/30 04:20:29 [emerg] 30#30: bind() to 127.0.0.1:8080 failed (98: Address already in use)
      nginx: [emerg] bind() to 127.0.0.1:8080 failed (98: Address already in use)
      2026/12/30 04:20:29 [notice] 30#30: try again to bind() after 500ms
      2026/12/30 04:20:29 [emerg] 30#30: still could not bind()
      nginx: [emerg] still could not bind()
  - name: "no-module"
    broken: "A dynamic module is not in the image."
    command: ["nginx", "-e", "/dev/stderr", "-c", "/app/nginx.conf", "-g", "daemon off;"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["dlopen() \"/usr/lib/nginx/modules/ngx_http_geoip2_module.so\" failed"]
    log: |2+
      2026/12/30 04:20:29 [emerg] 28#28: dlopen() "/usr/lib/nginx/modules/ngx_http_geoip2_module.so" failed (/usr/lib/nginx/modules/ngx_http_geoip2_module.so: cannot open shared object file: No such file or directory) in /app/nginx.conf:1
      nginx: [emerg] dlopen() "/usr/lib/nginx/modules/ngx_http_geoip2_module.so" failed (/usr/lib/nginx/modules/ngx_http_geoip2_module.so: cannot open shared object file: No such file or directory) in /app/nginx.conf:1
  - name: "healthy"
    broken: "Nothing: clients ask for absent files and one upstream is down for a while, and then it is killed."
    command: ["nginx", "-e", "/dev/stderr", "-c", "/app/nginx.conf", "-g", "daemon off;"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      2026/12/30 04:20:30 [notice] 28#28: using the "epoll" event method
      2026/12/30 04:20:30 [notice] 28#28: nginx/1.22.1
      2026/12/30 04:20:30 [notice] 28#28: OS: Linux 7.3.0-fc-v793
      2026/12/30 04:20:30 [notice] 28#28: getrlimit(RLIMIT_NOFILE): 20000:20000
      2026/12/30 04:20:30 [notice] 28#28: start worker processes
      2026/12/30 04:20:30 [notice] 28#28: start worker process 32
      127.0.0.1 - - [30/Dec/2026:04:20:30 +0000] "GET / HTTP/1.1" 200 3 "-" "curl/7.88.1"
      2026/12/30 04:20:30 [error] 32#32: *2 open() "/app/favicon.ico" failed (2: No such file or directory), client: 127.0.0.1, server: , request: "GET /favicon.ico HTTP/1.1", host: "127.0.0.1:8080"
      127.0.0.1 - - [30/Dec/2026:04:20:30 +0000] "GET /favicon.ico HTTP/1.1" 404 153 "-" "curl/7.88.1"
      2026/12/30 04:20:30 [error] 32#32: *3 open() "/app/.env" failed (2: No such file or directory), client: 127.0.0.1, server: , request: "GET /.env HTTP/1.1", host: "127.0.0.1:8080"
      127.0.0.1 - - [30/Dec/2026:04:20:30 +0000] "GET /.env HTTP/1.1" 404 153 "-" "curl/7.88.1"
      2026/12/30 04:20:30 [error] 32#32: *4 connect() failed (111: Connection refused) while connecting to upstream, client: 127.0.0.1, server: , request: "GET /api/cart HTTP/1.1", upstream: "http://127.0.0.1:8000/api/cart", host: "127.0.0.1:8080"
      127.0.0.1 - - [30/Dec/2026:04:20:30 +0000] "GET /api/cart HTTP/1.1" 502 157 "-" "curl/7.88.1"
      2026/12/30 04:20:30 [error] 32#32: *6 open() "/app/errors/fatal.html" failed (2: No such file or directory), client: 127.0.0.1, server: , request: "GET /errors/fatal.html HTTP/1.1", host: "127.0.0.1:8080"
      127.0.0.1 - - [30/Dec/2026:04:20:30 +0000] "GET /errors/fatal.html HTTP/1.1" 404 153 "-" "curl/7.88.1"
      127.0.0.1 - - [30/Dec/2026:04:20:30 +0000] "GET /api/cart HTTP/1.1" 200 2 "-" "curl/7.88.1"
      127.0.0.1 - - [30/Dec/2026:04:20:30 +0000] "GET / HTTP/1.1" 200 3 "-" "curl/7.88.1"
      2026/12/30 04:20:30 [error] 32#32: *10 open() "/app/robots.txt" failed (2: No such file or directory), client: 127.0.0.1, server: , request: "GET /robots.txt HTTP/1.1", host: "127.0.0.1:8080"
      127.0.0.1 - - [30/Dec/2026:04:20:30 +0000] "GET /robots.txt HTTP/1.1" 404 153 "-" "curl/7.88.1"
      127.0.0.1 - - [30/Dec/2026:04:20:30 +0000] "GET / HTTP/1.1" 200 3 "-" "curl/7.88.1"
