# Written by hack/record.
program: "etcd"
version: "3.4.23"
language: "Go"
batch: 2
recordings:
  - name: "corrupt-wal"
    broken: "The write-ahead log is overwritten in one record."
    command: ["etcd", "--data-dir", "/data/etcd"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["crc mismatch"]
    log: |2+
      [WARNING] Deprecated '--logger=capnslog' flag is set; use '--logger=zap' flag instead
      2026-12-30 04:23:44.789833 I | etcdmain: etcd Version: 3.4.23
      2026-12-30 04:23:44.789934 I | etcdmain: Git SHA: Not provided (use ./build instead of go build)
      2026-12-30 04:23:44.789937 I | etcdmain: Go Version: go1.19.8
      2026-12-30 04:23:44.789939 I | etcdmain: Go OS/Arch: linux/amd64
      2026-12-30 04:23:44.789942 I | etcdmain: setting maximum number of CPUs to 2, total number of available CPUs is 2
      2026-12-30 04:23:44.789948 N | etcdmain: failed to detect default host (could not find default route)
      2026-12-30 04:23:44.789995 N | etcdmain: the server is already initialized as member before, starting as etcd member...
      [WARNING] Deprecated '--logger=capnslog' flag is set; use '--logger=zap' flag instead
      2026-12-30 04:23:44.790805 I | embed: name = default
      2026-12-30 04:23:44.790813 I | embed: data dir = /data/etcd
      2026-12-30 04:23:44.790816 I | embed: member dir = /data/etcd/member
      2026-12-30 04:23:44.790818 I | embed: heartbeat = 100ms
      2026-12-30 04:23:44.790820 I | embed: election = 1000ms
      2026-12-30 04:23:44.790823 I | embed: snapshot count = 100000
      2026-12-30 04:23:44.790830 I | embed: advertise client URLs = http://localhost:2379
      2026-12-30 04:23:44.790833 I | embed: initial advertise peer URLs = http://localhost:2380
      2026-12-30 04:23:44.790837 I | embed: initial cluster = 
      2026-12-30 04:23:44.793591 C | etcdmain: walpb: crc mismatch
  - name: "corrupt-database"
    broken: "Both header pages of the database are overwritten."
    command: ["etcd", "--data-dir", "/data/etcd", "--logger", "zap"]
    exitCode: 2
    cause: "StoredDataUnusable"
    decisive: ["invalid database"]
    log: |2+
      {"level":"info","ts":"2026-12-30T04:23:43.240Z","caller":"etcdmain/etcd.go:110","msg":"failed to detect default host","error":"could not find default route"}
      {"level":"info","ts":"2026-12-30T04:23:43.240Z","caller":"etcdmain/etcd.go:134","msg":"server has been already initialized","data-dir":"/data/etcd","dir-type":"member"}
      {"level":"info","ts":"2026-12-30T04:23:43.240Z","caller":"embed/etcd.go:117","msg":"configuring peer listeners","listen-peer-urls":["http://localhost:2380"]}
      {"level":"info","ts":"2026-12-30T04:23:43.242Z","caller":"embed/etcd.go:127","msg":"configuring client listeners","listen-client-urls":["http://localhost:2379"]}
      {"level":"info","ts":"2026-12-30T04:23:43.243Z","caller":"embed/etcd.go:305","msg":"starting an etcd server","etcd-version":"3.4.23","git-sha":"Not provided (use ./build instead of go build)","go-version":"go1.19.8","go-os":"linux","go-arch":"amd64","max-cpu-set":2,"max-cpu-available":2,"member-initialized":true,"name":"default","data-dir":"/data/etcd","wal-dir":"","wal-dir-dedicated":"","member-dir":"/data/etcd/member","force-new-cluster":false,"heartbeat-interval":"100ms","election-timeout":"1s","initial-election-tick-advance":true,"snapshot-count":100000,"max-wals":5,"max-snapshots":5,"snapshot-catchup-entries":5000,"initial-advertise-peer-urls":["http://localhost:2380"],"listen-peer-urls":["http://localhost:2380"],"advertise-client-urls":["http://localhost:2379"],"listen-client-urls":["http://localhost:2379"],"listen-metrics-urls":[],"cors":["*"],"host-whitelist":["*"],"initial-cluster":"","initial-cluster-state":"new","initial-cluster-token":"","quota-backend-bytes":2147483648,"max-request-bytes":1572864,"max-concurrent-streams":4294967295,"pre-vote":false,"initial-corrupt-check":false,"corrupt-check-time-interval":"0s","auto-compaction-mode":"periodic","auto-compaction-retention":"0s","auto-compaction-interval":"0s","discovery-url":"","discovery-proxy":""}
      {"level":"panic","ts":"2026-12-30T04:23:43.243Z","caller":"backend/backend.go:162","msg":"failed to open database","path":"/data/etcd/member/snap/db","error":"invalid database","stacktrace":"go.etcd.io/etcd/mvcc/backend.newBackend\n\tgo.etcd.io/etcd/mvcc/backend/backend.go:162\ngo.etcd.io/etcd/mvcc/backend.New\n\tgo.etcd.io/etcd/mvcc/backend/backend.go:140\ngo.etcd.io/etcd/etcdserver.newBackend\n\tgo.etcd.io/etcd/etcdserver/backend.go:53\ngo.etcd.io/etcd/etcdserver.openBackend.func1\n\tgo.etcd.io/etcd/etcdserver/backend.go:74"}
      panic: failed to open database

      goroutine 139 [running]:
      go.uber.org/zap/zapcore.CheckWriteAction.OnWrite(0x2?, 0xa5d060ed5f5a13cc?, {0x0?, 0x0?, 0xc00007fca0?})
      	go.uber.org/zap/zapcore/entry.go:198 +0x65
      go.uber.org/zap/zapcore.(*CheckedEntry).Write(0xc000207ad0, {0xc0000bb980, 0x2, 0x2})
      	go.uber.org/zap/zapcore/entry.go:264 +0x3ec
      go.uber.org/zap.(*Logger).Panic(0xc0000c3880?, {0x1030078?, 0x180?}, {0xc0000bb980, 0x2, 0x2})
      	go.uber.org/zap/logger.go:251 +0x59
      go.etcd.io/etcd/mvcc/backend.newBackend({{0xc0000c3880, 0x19}, 0x5f5e100, 0x2710, {0x101c8c3, 0x5}, 0x280000000, 0xc00024d500, 0x0})
      	go.etcd.io/etcd/mvcc/backend/backend.go:162 +0x35c
      go.etcd.io/etcd/mvcc/backend.New(...)
      	go.etcd.io/etcd/mvcc/backend/backend.go:140
      go.etcd.io/etcd/etcdserver.newBackend({{0x101ed8c, 0x7}, {0x0, 0x0}, {0x0, 0x0}, {0xc000266cf0, 0x1, 0x1}, {0xc000266a20, ...}, ...})
      	go.etcd.io/etcd/etcdserver/backend.go:53 +0x3c5
      go.etcd.io/etcd/etcdserver.openBackend.func1()
      	go.etcd.io/etcd/etcdserver/backend.go:74 +0x58
      created by go.etcd.io/etcd/etcdserver.openBackend
      	go.etcd.io/etcd/etcdserver/backend.go:73 +0x12a
  - name: "lost-volume"
    broken: "A member of a running cluster comes back with an empty volume."
    command: ["etcd", "--name", "b", "--data-dir", "/data/b", "--listen-client-urls", "http://127.0.0.1:3379", "--advertise-client-urls", "http://127.0.0.1:3379", "--listen-peer-urls", "http://127.0.0.1:3380", "--initial-advertise-peer-urls", "http://127.0.0.1:3380"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["has already been bootstrapped"]
    log: |2+
      2026-12-30 04:23:44.424480 I | pkg/flags: recognized and used environment variable ETCD_INITIAL_CLUSTER=a=http://localhost:2380,b=http://127.0.0.1:3380
      [WARNING] Deprecated '--logger=capnslog' flag is set; use '--logger=zap' flag instead
      2026-12-30 04:23:44.424691 I | etcdmain: etcd Version: 3.4.23
      2026-12-30 04:23:44.424694 I | etcdmain: Git SHA: Not provided (use ./build instead of go build)
      2026-12-30 04:23:44.424697 I | etcdmain: Go Version: go1.19.8
      2026-12-30 04:23:44.424699 I | etcdmain: Go OS/Arch: linux/amd64
      2026-12-30 04:23:44.424701 I | etcdmain: setting maximum number of CPUs to 2, total number of available CPUs is 2
      2026-12-30 04:23:44.424705 N | etcdmain: failed to detect default host (could not find default route)
      [WARNING] Deprecated '--logger=capnslog' flag is set; use '--logger=zap' flag instead
      2026-12-30 04:23:44.425052 I | embed: name = b
      2026-12-30 04:23:44.425055 I | embed: data dir = /data/b
      2026-12-30 04:23:44.425058 I | embed: member dir = /data/b/member
      2026-12-30 04:23:44.425060 I | embed: heartbeat = 100ms
      2026-12-30 04:23:44.425061 I | embed: election = 1000ms
      2026-12-30 04:23:44.425063 I | embed: snapshot count = 100000
      2026-12-30 04:23:44.425069 I | embed: advertise client URLs = http://127.0.0.1:3379
      2026-12-30 04:23:44.431740 C | etcdmain: member d07d5325fff892c1 has already been bootstrapped
  - name: "name-not-in-cluster"
    broken: "Its name is not in the initial cluster."
    command: ["etcd", "--data-dir", "/data/etcd"]
    exitCode: 1
    cause: "InvalidConfig"
    also: "InvalidArguments"
    decisive: ["couldn't find local name \"etcd-0\""]
    log: |2+
      2026-12-30 04:23:42.538234 I | pkg/flags: recognized and used environment variable ETCD_INITIAL_CLUSTER=etcd0=http://localhost:2380
      2026-12-30 04:23:42.538425 I | pkg/flags: recognized and used environment variable ETCD_NAME=etcd-0
      [WARNING] Deprecated '--logger=capnslog' flag is set; use '--logger=zap' flag instead
      2026-12-30 04:23:42.538458 I | etcdmain: etcd Version: 3.4.23
      2026-12-30 04:23:42.538461 I | etcdmain: Git SHA: Not provided (use ./build instead of go build)
      2026-12-30 04:23:42.538463 I | etcdmain: Go Version: go1.19.8
      2026-12-30 04:23:42.538465 I | etcdmain: Go OS/Arch: linux/amd64
      2026-12-30 04:23:42.538467 I | etcdmain: setting maximum number of CPUs to 2, total number of available CPUs is 2
      2026-12-30 04:23:42.538472 N | etcdmain: failed to detect default host (could not find default route)
      [WARNING] Deprecated '--logger=capnslog' flag is set; use '--logger=zap' flag instead
      2026-12-30 04:23:42.541686 I | embed: name = etcd-0
      2026-12-30 04:23:42.541698 I | embed: data dir = /data/etcd
      2026-12-30 04:23:42.541701 I | embed: member dir = /data/etcd/member
      2026-12-30 04:23:42.541704 I | embed: heartbeat = 100ms
      2026-12-30 04:23:42.541706 I | embed: election = 1000ms
      2026-12-30 04:23:42.541708 I | embed: snapshot count = 100000
      2026-12-30 04:23:42.541716 I | embed: advertise client URLs = http://localhost:2379
      2026-12-30 04:23:42.544086 C | etcdmain: couldn't find local name "etcd-0" in the initial cluster configuration
  - name: "newer-flag"
    broken: "It is given a flag of a later release."
    command: ["etcd", "--data-dir", "/data/etcd", "--feature-gates", "StopGRPCServiceOnDefrag=true"]
    exitCode: 2
    cause: "InvalidArguments"
    decisive: ["flag provided but not defined: -feature-gates"]
    log: |2+
      flag provided but not defined: -feature-gates
      Usage:

        etcd [flags]
          Start an etcd server.

        etcd --version
          Show the version of etcd.

        etcd -h | --help
          Show the help information about etcd.

        etcd --config-file
          Path to the server configuration file. Note that if a configuration file is provided, other command line flags and environment variables will be ignored.

        etcd gateway
          Run the stateless pass-through etcd TCP connection forwarding proxy.

        etcd grpc-proxy
          Run the stateless etcd v3 gRPC L7 reverse proxy.

  - name: "full-volume"
    broken: "The volume is too small for the write-ahead log."
    command: ["etcd", "--data-dir", "/data/etcd", "--logger", "zap"]
    exitCode: 2
    cause: "DiskFull"
    decisive: ["no space left on device"]
    log: |2+
      {"level":"info","ts":"2026-12-30T04:23:44.662Z","caller":"etcdmain/etcd.go:110","msg":"failed to detect default host","error":"could not find default route"}
      {"level":"info","ts":"2026-12-30T04:23:44.668Z","caller":"embed/etcd.go:117","msg":"configuring peer listeners","listen-peer-urls":["http://localhost:2380"]}
      {"level":"info","ts":"2026-12-30T04:23:44.670Z","caller":"embed/etcd.go:127","msg":"configuring client listeners","listen-client-urls":["http://localhost:2379"]}
      {"level":"info","ts":"2026-12-30T04:23:44.670Z","caller":"embed/etcd.go:305","msg":"starting an etcd server","etcd-version":"3.4.23","git-sha":"Not provided (use ./build instead of go build)","go-version":"go1.19.8","go-os":"linux","go-arch":"amd64","max-cpu-set":2,"max-cpu-available":2,"member-initialized":false,"name":"default","data-dir":"/data/etcd","wal-dir":"","wal-dir-dedicated":"","member-dir":"/data/etcd/member","force-new-cluster":false,"heartbeat-interval":"100ms","election-timeout":"1s","initial-election-tick-advance":true,"snapshot-count":100000,"max-wals":5,"max-snapshots":5,"snapshot-catchup-entries":5000,"initial-advertise-peer-urls":["http://localhost:2380"],"listen-peer-urls":["http://localhost:2380"],"advertise-client-urls":["http://localhost:2379"],"listen-client-urls":["http://localhost:2379"],"listen-metrics-urls":[],"cors":["*"],"host-whitelist":["*"],"initial-cluster":"default=http://localhost:2380","initial-cluster-state":"new","initial-cluster-token":"etcd-cluster","quota-backend-bytes":2147483648,"max-request-bytes":1572864,"max-concurrent-streams":4294967295,"pre-vote":false,"initial-corrupt-check":false,"corrupt-check-time-interval":"0s","auto-compaction-mode":"periodic","auto-compaction-retention":"0s","auto-compaction-interval":"0s","discovery-url":"","discovery-proxy":""}
      {"level":"info","ts":"2026-12-30T04:23:44.670Z","caller":"etcdserver/backend.go:80","msg":"opened backend db","path":"/data/etcd/member/snap/db","took":"186.959µs"}
      {"level":"warn","ts":"2026-12-30T04:23:44.670Z","caller":"wal/wal.go:151","msg":"failed to preallocate an initial WAL file","path":"/data/etcd/member/wal.tmp/0000000000000000-0000000000000000.wal","segment-bytes":64000000,"error":"no space left on device"}
      {"level":"panic","ts":"2026-12-30T04:23:44.670Z","caller":"etcdserver/raft.go:513","msg":"failed to create WAL","error":"no space left on device","stacktrace":"go.etcd.io/etcd/etcdserver.startNode\n\tgo.etcd.io/etcd/etcdserver/raft.go:513\ngo.etcd.io/etcd/etcdserver.NewServer\n\tgo.etcd.io/etcd/etcdserver/server.go:417\ngo.etcd.io/etcd/embed.StartEtcd\n\tgo.etcd.io/etcd/embed/etcd.go:217\ngo.etcd.io/etcd/etcdmain.startEtcd\n\tgo.etcd.io/etcd/etcdmain/etcd.go:302\ngo.etcd.io/etcd/etcdmain.startEtcdOrProxyV2\n\tgo.etcd.io/etcd/etcdmain/etcd.go:160\ngo.etcd.io/etcd/etcdmain.Main\n\tgo.etcd.io/etcd/etcdmain/main.go:46\nmain.main\n\tgo.etcd.io/etcd/main.go:28\nruntime.main\n\truntime/proc.go:250"}
      panic: failed to create WAL

      goroutine 1 [running]:
      go.uber.org/zap/zapcore.CheckWriteAction.OnWrite(0x1?, 0x40fd7f?, {0x0?, 0x0?, 0xc00022c000?})
      	go.uber.org/zap/zapcore/entry.go:198 +0x65
      go.uber.org/zap/zapcore.(*CheckedEntry).Write(0xc00016d110, {0xc000272080, 0x1, 0x1})
      	go.uber.org/zap/zapcore/entry.go:264 +0x3ec
      go.uber.org/zap.(*Logger).Panic(0xc00020d960?, {0x102c41d?, 0x15?}, {0xc000272080, 0x1, 0x1})
      	go.uber.org/zap/logger.go:251 +0x59
      go.etcd.io/etcd/etcdserver.startNode({{0x101ed8c, 0x7}, {0x0, 0x0}, {0x0, 0x0}, {0xc0002230e0, 0x1, 0x1}, {0xc000222e10, ...}, ...}, ...)
      	go.etcd.io/etcd/etcdserver/raft.go:513 +0x24d
      go.etcd.io/etcd/etcdserver.NewServer({{0x101ed8c, 0x7}, {0x0, 0x0}, {0x0, 0x0}, {0xc0002230e0, 0x1, 0x1}, {0xc000222e10, ...}, ...})
      	go.etcd.io/etcd/etcdserver/server.go:417 +0x29e9
      go.etcd.io/etcd/embed.StartEtcd(0xc0000fe600)
      	go.etcd.io/etcd/embed/etcd.go:217 +0xdd8
      go.etcd.io/etcd/etcdmain.startEtcd(0xc00020d880?)
      	go.etcd.io/etcd/etcdmain/etcd.go:302 +0x1d
      go.etcd.io/etcd/etcdmain.startEtcdOrProxyV2()
      	go.etcd.io/etcd/etcdmain/etcd.go:160 +0xdfc
      go.etcd.io/etcd/etcdmain.Main()
      	go.etcd.io/etcd/etcdmain/main.go:46 +0x19e
      main.main()
      	go.etcd.io/etcd/main.go:28 +0x17
  - name: "no-certificate"
    broken: "The server's certificate is not mounted."
    command: ["etcd", "--data-dir", "/data/etcd", "--listen-client-urls", "https://127.0.0.1:2379", "--advertise-client-urls", "https://127.0.0.1:2379", "--cert-file", "/certs/tls.crt", "--key-file", "/certs/tls.key"]
    exitCode: 1
    cause: "MissingFile"
    decisive: ["/certs/tls.crt: no such file or directory"]
    log: |2+
      [WARNING] Deprecated '--logger=capnslog' flag is set; use '--logger=zap' flag instead
      2026-12-30 04:23:45.242996 I | etcdmain: etcd Version: 3.4.23
      2026-12-30 04:23:45.243112 I | etcdmain: Git SHA: Not provided (use ./build instead of go build)
      2026-12-30 04:23:45.243115 I | etcdmain: Go Version: go1.19.8
      2026-12-30 04:23:45.243117 I | etcdmain: Go OS/Arch: linux/amd64
      2026-12-30 04:23:45.243119 I | etcdmain: setting maximum number of CPUs to 2, total number of available CPUs is 2
      2026-12-30 04:23:45.243123 N | etcdmain: failed to detect default host (could not find default route)
      [WARNING] Deprecated '--logger=capnslog' flag is set; use '--logger=zap' flag instead
      2026-12-30 04:23:45.245875 I | embed: name = default
      2026-12-30 04:23:45.245891 I | embed: data dir = /data/etcd
      2026-12-30 04:23:45.245894 I | embed: member dir = /data/etcd/member
      2026-12-30 04:23:45.245896 I | embed: heartbeat = 100ms
      2026-12-30 04:23:45.245898 I | embed: election = 1000ms
      2026-12-30 04:23:45.245900 I | embed: snapshot count = 100000
      2026-12-30 04:23:45.245912 I | embed: advertise client URLs = https://127.0.0.1:2379
      2026-12-30 04:23:45.328933 I | etcdserver: starting member 8e9e05c52164694d in cluster cdf818194e3a8c32
      raft2026/12/30 04:23:45 INFO: 8e9e05c52164694d switched to configuration voters=()
      raft2026/12/30 04:23:45 INFO: 8e9e05c52164694d became follower at term 0
      raft2026/12/30 04:23:45 INFO: newRaft 8e9e05c52164694d [peers: [], term: 0, commit: 0, applied: 0, lastindex: 0, lastterm: 0]
      raft2026/12/30 04:23:45 INFO: 8e9e05c52164694d became follower at term 1
      raft2026/12/30 04:23:45 INFO: 8e9e05c52164694d switched to configuration voters=(10276657743932975437)
      2026-12-30 04:23:45.337761 W | auth: simple token is not cryptographically signed
      2026-12-30 04:23:45.351326 I | etcdserver: starting server... [version: 3.4.23, cluster version: to_be_decided]
      2026-12-30 04:23:45.351567 I | pkg/fileutil: started to purge file, dir: /data/etcd/member/snap, suffix: snap.db, max: 5, interval: 30s
      2026-12-30 04:23:45.351579 I | pkg/fileutil: started to purge file, dir: /data/etcd/member/snap, suffix: snap, max: 5, interval: 30s
      2026-12-30 04:23:45.351584 I | pkg/fileutil: started to purge file, dir: /data/etcd/member/wal, suffix: wal, max: 5, interval: 30s
      2026-12-30 04:23:45.351742 I | etcdserver: 8e9e05c52164694d as single-node; fast-forwarding 9 ticks (election ticks 10)
      raft2026/12/30 04:23:45 INFO: 8e9e05c52164694d switched to configuration voters=(10276657743932975437)
      2026-12-30 04:23:45.352382 I | etcdserver/membership: added member 8e9e05c52164694d [http://localhost:2380] to cluster cdf818194e3a8c32
      2026-12-30 04:23:45.376037 I | embed: ClientTLS: cert = /certs/tls.crt, key = /certs/tls.key, trusted-ca = , client-cert-auth = false, crl-file = 
      2026-12-30 04:23:45.383604 I | embed: listening for peers on 127.0.0.1:2380
      raft2026/12/30 04:23:45 INFO: 8e9e05c52164694d is starting a new election at term 1
      raft2026/12/30 04:23:45 INFO: 8e9e05c52164694d became candidate at term 2
      raft2026/12/30 04:23:45 INFO: 8e9e05c52164694d received MsgVoteResp from 8e9e05c52164694d at term 2
      raft2026/12/30 04:23:45 INFO: 8e9e05c52164694d became leader at term 2
      raft2026/12/30 04:23:45 INFO: raft.node: 8e9e05c52164694d elected leader 8e9e05c52164694d at term 2
      2026-12-30 04:23:45.538838 I | etcdserver: setting up the initial cluster version to 3.4
      2026-12-30 04:23:45.539126 N | etcdserver/membership: set the initial cluster version to 3.4
      2026-12-30 04:23:45.539385 I | etcdserver: published {Name:default ClientURLs:[https://127.0.0.1:2379]} to cluster cdf818194e3a8c32
      2026-12-30 04:23:45.539390 I | embed: ready to serve client requests
      2026-12-30 04:23:45.539469 C | etcdmain: open /certs/tls.crt: no such file or directory
  - name: "healthy"
    broken: "Nothing: one of its three members is away, and then it is killed."
    command: ["etcd", "--name", "a", "--data-dir", "/data/a", "--logger", "zap"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      {"level":"info","ts":"2026-12-30T04:23:45.599Z","caller":"fileutil/purge.go:42","msg":"started to purge file","dir":"/data/a/member/wal","suffix":"wal","max":5,"interval":"30s"}
      {"level":"info","ts":"2026-12-30T04:23:45.585Z","caller":"rafthttp/stream.go:406","msg":"started stream reader with remote peer","stream-reader-type":"stream Message","local-member-id":"8e9e05c52164694d","remote-peer-id":"d07d5325fff892c1"}
      {"level":"info","ts":"2026-12-30T04:23:45.605Z","caller":"raft/raft.go:1523","msg":"8e9e05c52164694d switched to configuration voters=(10276657743932975437 13239119738275926819 15023255354651218625)"}
      {"level":"info","ts":"2026-12-30T04:23:45.608Z","caller":"membership/cluster.go:392","msg":"added member","cluster-id":"a5fa5dc9efb7296a","local-member-id":"8e9e05c52164694d","added-peer-id":"8e9e05c52164694d","added-peer-peer-urls":["http://localhost:2380"]}
      {"level":"info","ts":"2026-12-30T04:23:45.609Z","caller":"raft/raft.go:1523","msg":"8e9e05c52164694d switched to configuration voters=(10276657743932975437 13239119738275926819 15023255354651218625)"}
      {"level":"info","ts":"2026-12-30T04:23:45.609Z","caller":"membership/cluster.go:392","msg":"added member","cluster-id":"a5fa5dc9efb7296a","local-member-id":"8e9e05c52164694d","added-peer-id":"b7bacd4212cc9323","added-peer-peer-urls":["http://127.0.0.1:4380"]}
      {"level":"info","ts":"2026-12-30T04:23:45.609Z","caller":"raft/raft.go:1523","msg":"8e9e05c52164694d switched to configuration voters=(10276657743932975437 13239119738275926819 15023255354651218625)"}
      {"level":"info","ts":"2026-12-30T04:23:45.614Z","caller":"membership/cluster.go:392","msg":"added member","cluster-id":"a5fa5dc9efb7296a","local-member-id":"8e9e05c52164694d","added-peer-id":"d07d5325fff892c1","added-peer-peer-urls":["http://127.0.0.1:3380"]}
      {"level":"info","ts":"2026-12-30T04:23:45.615Z","caller":"embed/etcd.go:247","msg":"now serving peer/client/metrics","local-member-id":"8e9e05c52164694d","initial-advertise-peer-urls":["http://localhost:2380"],"listen-peer-urls":["http://localhost:2380"],"advertise-client-urls":["http://localhost:2379"],"listen-client-urls":["http://localhost:2379"],"listen-metrics-urls":[]}
      {"level":"info","ts":"2026-12-30T04:23:45.615Z","caller":"embed/etcd.go:587","msg":"serving peer traffic","address":"127.0.0.1:2380"}
      {"level":"info","ts":"2026-12-30T04:23:45.853Z","caller":"rafthttp/peer_status.go:51","msg":"peer became active","peer-id":"d07d5325fff892c1"}
      {"level":"info","ts":"2026-12-30T04:23:45.854Z","caller":"rafthttp/stream.go:425","msg":"established TCP streaming connection with remote peer","stream-reader-type":"stream Message","local-member-id":"8e9e05c52164694d","remote-peer-id":"d07d5325fff892c1"}
      {"level":"info","ts":"2026-12-30T04:23:45.859Z","caller":"rafthttp/stream.go:250","msg":"set message encoder","from":"8e9e05c52164694d","to":"8e9e05c52164694d","stream-type":"stream MsgApp v2"}
      {"level":"warn","ts":"2026-12-30T04:23:45.859Z","caller":"rafthttp/stream.go:277","msg":"established TCP streaming connection with remote peer","stream-writer-type":"stream MsgApp v2","local-member-id":"8e9e05c52164694d","remote-peer-id":"d07d5325fff892c1"}
      {"level":"info","ts":"2026-12-30T04:23:45.859Z","caller":"rafthttp/stream.go:250","msg":"set message encoder","from":"8e9e05c52164694d","to":"8e9e05c52164694d","stream-type":"stream Message"}
      {"level":"warn","ts":"2026-12-30T04:23:45.859Z","caller":"rafthttp/stream.go:277","msg":"established TCP streaming connection with remote peer","stream-writer-type":"stream Message","local-member-id":"8e9e05c52164694d","remote-peer-id":"d07d5325fff892c1"}
      {"level":"info","ts":"2026-12-30T04:23:45.860Z","caller":"rafthttp/stream.go:425","msg":"established TCP streaming connection with remote peer","stream-reader-type":"stream MsgApp v2","local-member-id":"8e9e05c52164694d","remote-peer-id":"d07d5325fff892c1"}
      {"level":"info","ts":"2026-12-30T04:23:46.758Z","caller":"raft/raft.go:865","msg":"8e9e05c52164694d [term: 1] received a MsgVote message with higher term from d07d5325fff892c1 [term: 2]"}
      {"level":"info","ts":"2026-12-30T04:23:46.758Z","caller":"raft/raft.go:706","msg":"8e9e05c52164694d became follower at term 2"}
      {"level":"info","ts":"2026-12-30T04:23:46.758Z","caller":"raft/raft.go:966","msg":"8e9e05c52164694d [logterm: 1, index: 3, vote: 0] cast MsgVote for d07d5325fff892c1 [logterm: 1, index: 3] at term 2"}
      {"level":"info","ts":"2026-12-30T04:23:46.758Z","caller":"raft/node.go:327","msg":"raft.node: 8e9e05c52164694d elected leader d07d5325fff892c1 at term 2"}
      {"level":"info","ts":"2026-12-30T04:23:46.761Z","caller":"etcdserver/server.go:2069","msg":"published local member to cluster through raft","local-member-id":"8e9e05c52164694d","local-member-attributes":"{Name:a ClientURLs:[http://localhost:2379]}","request-path":"/0/members/8e9e05c52164694d/attributes","cluster-id":"a5fa5dc9efb7296a","publish-timeout":"7s"}
      {"level":"info","ts":"2026-12-30T04:23:46.761Z","caller":"embed/serve.go:145","msg":"serving client traffic insecurely; this is strongly discouraged!","address":"127.0.0.1:2379"}
      {"level":"info","ts":"2026-12-30T04:23:46.763Z","caller":"membership/cluster.go:558","msg":"set initial cluster version","cluster-id":"a5fa5dc9efb7296a","local-member-id":"8e9e05c52164694d","cluster-version":"3.0"}
      {"level":"info","ts":"2026-12-30T04:23:46.763Z","caller":"api/capability.go:76","msg":"enabled capabilities for version","cluster-version":"3.0"}
      {"level":"warn","ts":"2026-12-30T04:23:50.564Z","caller":"rafthttp/probing_status.go:70","msg":"prober detected unhealthy status","round-tripper-name":"ROUND_TRIPPER_SNAPSHOT","remote-peer-id":"b7bacd4212cc9323","rtt":"0s","error":"dial tcp 127.0.0.1:4380: connect: connection refused"}
      {"level":"warn","ts":"2026-12-30T04:23:50.583Z","caller":"rafthttp/probing_status.go:70","msg":"prober detected unhealthy status","round-tripper-name":"ROUND_TRIPPER_RAFT_MESSAGE","remote-peer-id":"b7bacd4212cc9323","rtt":"0s","error":"dial tcp 127.0.0.1:4380: connect: connection refused"}
