# Written by hack/record.
program: "httpd"
version: "2.4.72"
language: "C"
batch: 3
recordings:
  - name: "module-not-loaded"
    broken: "A directive's module is not loaded."
    command: ["apache2", "-f", "/app/httpd.conf", "-DFOREGROUND"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["Invalid command 'RewriteEngine'"]
    log: |2+
      AH00526: Syntax error on line 10 of /app/httpd.conf:
      Invalid command 'RewriteEngine', perhaps misspelled or defined by a module not included in the server configuration
  - name: "no-module"
    broken: "A module is not in the image."
    command: ["apache2", "-f", "/app/httpd.conf", "-DFOREGROUND"]
    exitCode: 1
    cause: "MissingModule"
    decisive: ["cannot open shared object file"]
    log: |2+
      apache2: Syntax error on line 10 of /app/httpd.conf: Cannot load modules/mod_auth_openidc.so into server: /usr/lib/apache2/modules/mod_auth_openidc.so: cannot open shared object file: No such file or directory
  - name: "low-port"
    broken: "It runs as an ordinary user and listens on port 80."
    command: ["apache2", "-f", "/app/httpd.conf", "-DFOREGROUND"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["(13)Permission denied: AH00072: make_sock"]
    log: |2+
      AH00558: apache2: Could not reliably determine the server's fully qualified domain name, using 127.0.0.1. Set the 'ServerName' directive globally to suppress this message
      (13)Permission denied: AH00072: make_sock: could not bind to address 127.0.0.1:80
      no listening sockets available, shutting down
      AH00015: Unable to open logs
  - name: "read-only-root"
    broken: "The root file system is read-only."
    command: ["apache2", "-f", "/app/httpd.conf", "-DFOREGROUND"]
    exitCode: 1
    cause: "ReadOnlyFilesystem"
    decisive: ["(30)Read-only file system"]
    log: |2+
      AH00558: apache2: Could not reliably determine the server's fully qualified domain name, using 127.0.0.1. Set the 'ServerName' directive globally to suppress this message
      AH00558: apache2: Could not reliably determine the server's fully qualified domain name, using 127.0.0.1. Set the 'ServerName' directive globally to suppress this message
      [Wed Dec 30 04:33:16.379458 2026] [core:error] [pid 29:tid 29] (30)Read-only file system: AH00099: could not create /tmp/httpd.pid.vHXi5z
      [Wed Dec 30 04:33:16.379551 2026] [core:error] [pid 29:tid 29] AH00100: apache2: could not log pid to file /tmp/httpd.pid
  - name: "mismatched-key"
    broken: "The key does not belong to the certificate."
    command: ["apache2", "-f", "/app/httpd.conf", "-DFOREGROUND"]
    exitCode: 1
    cause: "TlsFailure"
    also: "InvalidConfig"
    decisive: ["do not match"]
    log: |2+
      AH00558: apache2: Could not reliably determine the server's fully qualified domain name, using 127.0.0.1. Set the 'ServerName' directive globally to suppress this message
      [Wed Dec 30 04:33:17.340269 2026] [ssl:emerg] [pid 33:tid 33] AH02565: Certificate and private key 127.0.0.1:443:0 from /certs/tls.crt and /certs/other.key do not match
      AH00016: Configuration Failed
  - name: "unset-variable"
    broken: "Debian's configuration is used without the variables that it needs."
    command: ["apache2", "-DFOREGROUND"]
    exitCode: 1
    cause: "MissingEnvVar"
    also: "InvalidConfig"
    decisive: ["Config variable ${APACHE_RUN_DIR} is not defined"]
    log: |2+
      [Wed Dec 30 04:33:16.466415 2026] [core:warn] [pid 27:tid 27] AH00111: Config variable ${APACHE_RUN_DIR} is not defined
      apache2: Syntax error on line 80 of /etc/apache2/apache2.conf: DefaultRuntimeDir must be a valid directory, absolute or relative to ServerRoot
  - name: "no-log-folder"
    broken: "The folder for its access log does not exist."
    command: ["apache2", "-f", "/app/httpd.conf", "-DFOREGROUND"]
    exitCode: 1
    cause: "MissingFile"
    decisive: ["(2)No such file or directory"]
    log: |2+
      AH00558: apache2: Could not reliably determine the server's fully qualified domain name, using 127.0.0.1. Set the 'ServerName' directive globally to suppress this message
      (2)No such file or directory: AH02297: Cannot access directory '/data/logs/' for log file '/data/logs/access.log' defined at /app/httpd.conf:10
      AH00014: Configuration check failed
  - name: "healthy"
    broken: "Nothing: clients ask for what they may not have, and then it is killed."
    command: ["apache2", "-f", "/app/httpd.conf", "-DFOREGROUND"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      AH00558: apache2: Could not reliably determine the server's fully qualified domain name, using 127.0.0.1. Set the 'ServerName' directive globally to suppress this message
      AH00558: apache2: Could not reliably determine the server's fully qualified domain name, using 127.0.0.1. Set the 'ServerName' directive globally to suppress this message
      [Wed Dec 30 04:33:17.602947 2026] [mpm_event:notice] [pid 27:tid 27] AH00489: Apache/2.4.72 (Debian) configured -- resuming normal operations
      [Wed Dec 30 04:33:17.609908 2026] [core:notice] [pid 27:tid 27] AH00094: Command line: 'apache2 -f /app/httpd.conf -D FOREGROUND'
      127.0.0.1 - - [30/Dec/2026:04:33:17 +0000] "GET /index.html HTTP/1.1" 200 3
      [Wed Dec 30 04:33:17.829876 2026] [authz_core:error] [pid 31:tid 89] [client 127.0.0.1:32976] AH01630: client denied by server configuration: /app/admin
      127.0.0.1 - - [30/Dec/2026:04:33:17 +0000] "GET /admin HTTP/1.1" 403 239
      [Wed Dec 30 04:33:17.896166 2026] [core:error] [pid 32:tid 37] (13)Permission denied: [client 127.0.0.1:32980] AH00132: file permissions deny server access: /app/secret.txt
      127.0.0.1 - - [30/Dec/2026:04:33:17 +0000] "GET /secret.txt HTTP/1.1" 403 239
      [Wed Dec 30 04:33:17.957641 2026] [core:error] [pid 31:tid 91] [client 127.0.0.1:32988] AH10244: invalid URI path (/cgi-bin/.%2e/.%2e/etc/passwd)
      127.0.0.1 - - [30/Dec/2026:04:33:17 +0000] "GET /cgi-bin/.%2e/.%2e/etc/passwd HTTP/1.1" 400 266
      127.0.0.1 - - [30/Dec/2026:04:33:18 +0000] "GET /index.html HTTP/1.1" 200 3
      127.0.0.1 - - [30/Dec/2026:04:33:18 +0000] "GET /500.html HTTP/1.1" 404 236
      127.0.0.1 - - [30/Dec/2026:04:33:18 +0000] "GET /index.html HTTP/1.1" 200 3
