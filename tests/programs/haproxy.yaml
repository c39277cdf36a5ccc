# Written by hack/record.
program: "haproxy"
version: "2.6.12"
language: "C"
batch: 2
recordings:
  - name: "removed-keyword"
    broken: "The configuration uses a directive that was removed."
    command: ["haproxy", "-W", "-db", "-f", "/app/haproxy.cfg"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["'reqadd' directive is not supported anymore"]
    log: |2+
      [NOTICE]   (27) : haproxy version is 2.6.12-1+deb12u4
      [NOTICE]   (27) : path to executable is /usr/sbin/haproxy
      [ALERT]    (27) : config : parsing [/app/haproxy.cfg:16] : The 'reqadd' directive is not supported anymore since HAProxy 2.1. Use 'http-request add-header' instead.
      [ALERT]    (27) : config : Error(s) found in configuration file : /app/haproxy.cfg
      [ALERT]    (27) : config : Fatal errors found in configuration.
  - name: "unknown-backend"
    broken: "The frontend names a backend that is not defined."
    command: ["haproxy", "-W", "-db", "-f", "/app/haproxy.cfg"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["unable to find required default_backend: 'store'"]
    log: |2+
      [NOTICE]   (27) : haproxy version is 2.6.12-1+deb12u4
      [NOTICE]   (27) : path to executable is /usr/sbin/haproxy
      [ALERT]    (27) : config : Proxy 'web': unable to find required default_backend: 'store'.
      [ALERT]    (27) : config : Fatal errors found in configuration.
  - name: "unknown-server"
    broken: "A server's name does not resolve."
    command: ["haproxy", "-W", "-db", "-f", "/app/haproxy.cfg"]
    exitCode: 1
    cause: "DnsFailure"
    decisive: ["could not resolve address 'orders.prod.invalid'"]
    log: |2+
      [NOTICE]   (29) : haproxy version is 2.6.12-1+deb12u4
      [NOTICE]   (29) : path to executable is /usr/sbin/haproxy
      [ALERT]    (29) : config : [/app/haproxy.cfg:16] : 'server shop/b' : could not resolve address 'orders.prod.invalid'.
      [ALERT]    (29) : config : Failed to initialize server(s) addr.
  - name: "few-files"
    broken: "maxconn needs more open files than it may have."
    command: ["haproxy", "-W", "-db", "-f", "/app/haproxy.cfg"]
    exitCode: 1
    cause: "LimitReached"
    decisive: ["Cannot raise FD limit to"]
    log: |2+
      [NOTICE]   (27) : haproxy version is 2.6.12-1+deb12u4
      [NOTICE]   (27) : path to executable is /usr/sbin/haproxy
      [ALERT]    (27) : [haproxy.main()] Cannot raise FD limit to 100029, limit is 1024.
  - name: "low-port"
    broken: "It runs as an ordinary user and listens on port 443."
    command: ["haproxy", "-W", "-db", "-f", "/app/haproxy.cfg"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["cannot bind socket (Permission denied)"]
    log: |2+
      [NOTICE]   (27) : haproxy version is 2.6.12-1+deb12u4
      [NOTICE]   (27) : path to executable is /usr/sbin/haproxy
      [ALERT]    (27) : Binding [/app/haproxy.cfg:12] for frontend web: cannot bind socket (Permission denied) for [127.0.0.1:443]
      [ALERT]    (27) : [haproxy.main()] Some protocols failed to start their listeners! Exiting.
  - name: "no-error-page"
    broken: "An error page is not in the image."
    command: ["haproxy", "-W", "-db", "-f", "/app/haproxy.cfg"]
    exitCode: 1
    cause: "MissingFile"
    also: "InvalidConfig"
    decisive: ["error opening file '/app/errors/503.http'"]
    log: |2+
      [NOTICE]   (27) : haproxy version is 2.6.12-1+deb12u4
      [NOTICE]   (27) : path to executable is /usr/sbin/haproxy
      [ALERT]    (27) : config : parsing [/app/haproxy.cfg:16] : errorfile : error opening file '/app/errors/503.http'.
      [ALERT]    (27) : config : Error(s) found in configuration file : /app/haproxy.cfg
      [ALERT]    (27) : config : Fatal errors found in configuration.
  - name: "healthy"
    broken: "Nothing: its backend comes up late, and then it is killed."
    command: ["haproxy", "-W", "-db", "-f", "/app/haproxy.cfg"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      [NOTICE]   (27) : New worker (33) forked
      [NOTICE]   (27) : Loading success.
      [WARNING]  (33) : Server shop/a is DOWN, reason: Layer4 connection problem, info: "Connection refused", check duration: 0ms. 0 active and 0 backup servers left. 0 sessions active, 0 requeued, 0 remaining in queue.
      Server shop/a is DOWN, reason: Layer4 connection problem, info: "Connection refused", check duration: 0ms. 0 active and 0 backup servers left. 0 sessions active, 0 requeued, 0 remaining in queue.
      [ALERT]    (33) : backend 'shop' has no server available!
      backend shop has no server available!
      127.0.0.1:56408 [30/Dec/2026:04:23:58.837] web shop/<NOSRV> 0/-1/-1/-1/0 503 217 - - SC-- 1/1/0/0/0 0/0 "GET / HTTP/1.1"
      127.0.0.1:56410 [30/Dec/2026:04:23:58.874] web shop/<NOSRV> 0/-1/-1/-1/0 503 217 - - SC-- 1/1/0/0/0 0/0 "GET /cart HTTP/1.1"
      [WARNING]  (33) : Server shop/a is UP, reason: Layer4 check passed, check duration: 0ms. 1 active and 0 backup servers online. 0 sessions requeued, 0 total in queue.
      Server shop/a is UP, reason: Layer4 check passed, check duration: 0ms. 1 active and 0 backup servers online. 0 sessions requeued, 0 total in queue.
      127.0.0.1:56416 [30/Dec/2026:04:24:01.133] web shop/a 0/0/0/2/2 200 138 - - ---- 1/1/0/0/0 0/0 "GET / HTTP/1.1"
      127.0.0.1:56428 [30/Dec/2026:04:24:01.172] web shop/a 0/0/0/2/2 200 138 - - ---- 1/1/0/0/0 0/0 "GET /cart HTTP/1.1"
      127.0.0.1:56436 [30/Dec/2026:04:24:01.202] web shop/a 0/0/0/3/3 200 138 - - ---- 1/1/0/0/0 0/0 "GET /error-report HTTP/1.1"
