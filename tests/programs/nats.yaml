# Written by hack/record.
program: "nats"
version: "2.9.10"
language: "Go"
batch: 1
recordings:
  - name: "unset-variable"
    broken: "The configuration refers to a variable that is not set."
    command: ["nats-server", "-c", "/app/nats.conf"]
    exitCode: 1
    cause: "MissingEnvVar"
    also: "InvalidConfig"
    decisive: ["variable reference for 'NATS_TOKEN'"]
    log: |2+
      nats-server: variable reference for 'NATS_TOKEN' on line 3 can not be found
  - name: "unnamed-member"
    broken: "A JetStream cluster member has no server name."
    command: ["nats-server", "-c", "/app/nats.conf"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["requires `server_name` to be set"]
    log: |2+
      nats-server: jetstream cluster requires `server_name` to be set
  - name: "wrong-flag"
    broken: "A flag is misspelt."
    command: ["nats-server", "-js", "--store-dir", "/data"]
    exitCode: 0
    cause: "InvalidArguments"
    decisive: ["flag provided but not defined: -store-dir"]
    log: |2+
      flag provided but not defined: -store-dir

      Usage: nats-server [options]

      Server Options:
          -a, --addr, --net <host>         Bind to host address (default: 0.0.0.0)
          -p, --port <port>                Use port for clients (default: 4222)
          -n, --name
              --server_name <server_name>  Server name (default: auto)
          -P, --pid <file>                 File to store PID
          -m, --http_port <port>           Use port for http monitoring
          -ms,--https_port <port>          Use port for https monitoring
          -c, --config <file>              Configuration file
          -t                               Test configuration and exit
          -sl,--signal <signal>[=<pid>]    Send signal to nats-server process (ldm, stop, quit, term, reopen, reload)
                                           pid> can be either a PID (e.g. 1) or the path to a PID file (e.g. /var/run/nats-server.pid)
              --client_advertise <string>  Client URL to advertise to other servers
              --ports_file_dir <dir>       Creates a ports file in the specified directory (<executable_name>_<pid>.ports).

      Logging Options:
          -l, --log <file>                 File to redirect log output
          -T, --logtime                    Timestamp log entries (default: true)
          -s, --syslog                     Log to syslog or windows event log
          -r, --remote_syslog <addr>       Syslog server addr (udp://localhost:514)
          -D, --debug                      Enable debugging output
          -V, --trace                      Trace the raw protocol
          -VV                              Verbose trace (traces system account as well)
          -DV                              Debug and trace
          -DVV                             Debug and verbose trace (traces system account as well)
              --log_size_limit <limit>     Logfile size limit (default: auto)
              --max_traced_msg_len <len>   Maximum printable length for traced messages (default: unlimited)

      JetStream Options:
          -js, --jetstream                 Enable JetStream functionality
          -sd, --store_dir <dir>           Set the storage directory

      Authorization Options:
              --user <user>                User required for connections
              --pass <password>            Password required for connections
              --auth <token>               Authorization token required for connections

      TLS Options:
              --tls                        Enable TLS, do not verify clients (default: false)
              --tlscert <file>             Server certificate file
              --tlskey <file>              Private key for server certificate
              --tlsverify                  Enable TLS, verify client certificates
              --tlscacert <file>           Client certificate CA for verification

      Cluster Options:
              --routes <rurl-1, rurl-2>    Routes to solicit and connect
              --cluster <cluster-url>      Cluster URL for solicited routes
              --cluster_name <string>      Cluster Name, if not set one will be dynamically generated
              --no_advertise <bool>        Do not advertise known cluster information to clients
              --cluster_advertise <string> Cluster URL to advertise to other servers
              --connect_retries <number>   For implicit routes, number of connect retries
              --cluster_listen <url>       Cluster url from which members can solicit routes

      Profiling Options:
              --profile <port>             Profiling HTTP port

      Common Options:
          -h, --help                       Show this message
          -v, --version                    Show version
              --help_tls                   TLS help

  - name: "read-only-store"
    broken: "The store's volume is mounted read-only."
    command: ["nats-server", "-c", "/app/nats.conf"]
    exitCode: 1
    cause: "ReadOnlyFilesystem"
    decisive: ["read-only file system"]
    log: |2+
      [29] 2026/12/30 04:20:22.130046 [INF] Starting nats-server
      [29] 2026/12/30 04:20:22.130275 [INF]   Version:  2.9.10
      [29] 2026/12/30 04:20:22.130286 [INF]   Git:      [not set]
      [29] 2026/12/30 04:20:22.130289 [INF]   Name:     NADTNFMYQ2JQ4LEUO2MNTJJIVI7PO7LX6CKC3TI5V6RBPWEIXM5Y3IFP
      [29] 2026/12/30 04:20:22.130297 [INF]   Node:     nxJrLBdM
      [29] 2026/12/30 04:20:22.130298 [INF]   ID:       NADTNFMYQ2JQ4LEUO2MNTJJIVI7PO7LX6CKC3TI5V6RBPWEIXM5Y3IFP
      [29] 2026/12/30 04:20:22.130307 [INF] Using configuration file: /app/nats.conf
      [29] 2026/12/30 04:20:22.130682 [INF] Starting JetStream
      [29] 2026/12/30 04:20:22.130838 [FTL] Can't start JetStream: could not create storage directory - mkdir /data/jetstream: read-only file system
  - name: "mismatched-key"
    broken: "The key does not belong to the certificate."
    command: ["nats-server", "-c", "/app/nats.conf"]
    exitCode: 1
    cause: "TlsFailure"
    also: "InvalidConfig"
    decisive: ["private key does not match public key"]
    log: |2+
      nats-server: /app/nats.conf:3:1: error parsing X509 certificate/key pair: tls: private key does not match public key

  - name: "monitor-port"
    broken: "Another process holds the monitoring port."
    command: ["nats-server", "-c", "/app/nats.conf"]
    exitCode: 1
    cause: "PortInUse"
    decisive: ["address already in use"]
    log: |2+
      [29] 2026/12/30 04:20:23.406837 [INF] Starting nats-server
      [29] 2026/12/30 04:20:23.409226 [INF]   Version:  2.9.10
      [29] 2026/12/30 04:20:23.409229 [INF]   Git:      [not set]
      [29] 2026/12/30 04:20:23.409234 [INF]   Name:     NCVPZKLZEOSB6QXSCNDS6SDPMBYSU77O4H4AHW4IYAIXCQPPAZGU7WOR
      [29] 2026/12/30 04:20:23.409241 [INF]   Node:     DgOtaMiD
      [29] 2026/12/30 04:20:23.409242 [INF]   ID:       NCVPZKLZEOSB6QXSCNDS6SDPMBYSU77O4H4AHW4IYAIXCQPPAZGU7WOR
      [29] 2026/12/30 04:20:23.409252 [INF] Using configuration file: /app/nats.conf
      [29] 2026/12/30 04:20:23.409854 [FTL] Can't start monitoring: can't listen to the monitor port: listen tcp 127.0.0.1:8222: bind: address already in use
  - name: "healthy"
    broken: "Nothing: clients send wrong tokens and garbage, and then it is killed."
    command: ["nats-server", "-c", "/app/nats.conf"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      [27] 2026/12/30 04:20:22.073427 [INF] Starting nats-server
      [27] 2026/12/30 04:20:22.073890 [INF]   Version:  2.9.10
      [27] 2026/12/30 04:20:22.073893 [INF]   Git:      [not set]
      [27] 2026/12/30 04:20:22.073899 [INF]   Name:     NDZ66LLVB2VCXWP5VRJBPB3JDYCNAC4HOD3SOX25PNEUTBZVX47B7OON
      [27] 2026/12/30 04:20:22.073903 [INF]   Node:     wRkaCE1v
      [27] 2026/12/30 04:20:22.073904 [INF]   ID:       NDZ66LLVB2VCXWP5VRJBPB3JDYCNAC4HOD3SOX25PNEUTBZVX47B7OON
      [27] 2026/12/30 04:20:22.074156 [INF] Using configuration file: /app/nats.conf
      [27] 2026/12/30 04:20:22.082503 [INF] Starting JetStream
      [27] 2026/12/30 04:20:22.083216 [INF]     _ ___ _____ ___ _____ ___ ___   _   __  __
      [27] 2026/12/30 04:20:22.083220 [INF]  _ | | __|_   _/ __|_   _| _ \ __| /_\ |  \/  |
      [27] 2026/12/30 04:20:22.083221 [INF] | || | _|  | | \__ \ | | |   / _| / _ \| |\/| |
      [27] 2026/12/30 04:20:22.083222 [INF]  \__/|___| |_| |___/ |_| |_|_\___/_/ \_\_|  |_|
      [27] 2026/12/30 04:20:22.083223 [INF] 
      [27] 2026/12/30 04:20:22.083224 [INF]          https://docs.nats.io/jetstream
      [27] 2026/12/30 04:20:22.083225 [INF] 
      [27] 2026/12/30 04:20:22.083227 [INF] ---------------- JETSTREAM ----------------
      [27] 2026/12/30 04:20:22.083229 [INF]   Max Memory:      17.65 GB
      [27] 2026/12/30 04:20:22.083231 [INF]   Max Storage:     1.50 GB
      [27] 2026/12/30 04:20:22.083232 [INF]   Store Directory: "/data/jetstream"
      [27] 2026/12/30 04:20:22.083234 [INF] -------------------------------------------
      [27] 2026/12/30 04:20:22.085757 [INF] Listening for client connections on 127.0.0.1:4222
      [27] 2026/12/30 04:20:22.089210 [INF] Server is ready
      [27] 2026/12/30 04:20:22.172661 [ERR] 127.0.0.1:58570 - cid:4 - authentication error
      [27] 2026/12/30 04:20:22.299543 [ERR] 127.0.0.1:58586 - cid:5 - authentication error
      [27] 2026/12/30 04:20:22.326540 [ERR] 127.0.0.1:58596 - cid:6 - authentication error
      [27] 2026/12/30 04:20:22.415624 [ERR] 127.0.0.1:58606 - cid:7 - authentication error
      [27] 2026/12/30 04:20:22.429163 [ERR] 127.0.0.1:58612 - cid:8 - authentication error
      [27] 2026/12/30 04:20:22.501481 [ERR] 127.0.0.1:58626 - cid:9 - authentication error
