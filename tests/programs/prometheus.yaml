# Written by hack/record.
program: "prometheus"
version: "2.42.0"
language: "Go"
batch: 3
recordings:
  - name: "second-server"
    broken: "Another server is running on the same volume."
    command: ["prometheus", "--storage.tsdb.use-lockfile", "--config.file", "/app/prometheus.yml", "--storage.tsdb.path", "/data", "--web.listen-address", "127.0.0.1:9090"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["lock DB directory: resource temporarily unavailable"]
    log: |2+
      ts=2026-12-30T04:44:35.284Z caller=main.go:513 level=info msg="No time or size retention was set so using the default time retention" duration=15d
      ts=2026-12-30T04:44:35.284Z caller=main.go:551 level=info msg="Starting Prometheus Server" mode=server version="(version=2.42.0+ds, branch=debian/sid, revision=2.42.0+ds-5+deb12u1)"
      ts=2026-12-30T04:44:35.284Z caller=main.go:556 level=info build_context="(go=go1.19.8, platform=linux/amd64, user=team+pkg-go@tracker.debian.org, date=20260604-00:58:54)"
      ts=2026-12-30T04:44:35.285Z caller=main.go:557 level=info host_details="(Linux 7.3.0-fc-v793 #1 SMP PREEMPT_DYNAMIC Tue Jan  1 00:00:00 UTC 1980 x86_64 app-0 (none))"
      ts=2026-12-30T04:44:35.285Z caller=main.go:558 level=info fd_limits="(soft=20000, hard=20000)"
      ts=2026-12-30T04:44:35.285Z caller=main.go:559 level=info vm_limits="(soft=unlimited, hard=unlimited)"
      ts=2026-12-30T04:44:35.306Z caller=web.go:503 level=info component=web msg="Start listening for connections" address=127.0.0.1:9090
      ts=2026-12-30T04:44:35.314Z caller=main.go:988 level=info msg="Starting TSDB ..."
      ts=2026-12-30T04:44:35.314Z caller=dir_locker.go:77 level=warn component=tsdb msg="A lockfile from a previous execution already existed. It was replaced" file=/data/lock
      ts=2026-12-30T04:44:35.314Z caller=main.go:847 level=info msg="Stopping scrape discovery manager..."
      ts=2026-12-30T04:44:35.314Z caller=main.go:861 level=info msg="Stopping notify discovery manager..."
      ts=2026-12-30T04:44:35.314Z caller=manager.go:992 level=info component="rule manager" msg="Stopping rule manager..."
      ts=2026-12-30T04:44:35.314Z caller=manager.go:1002 level=info component="rule manager" msg="Rule manager stopped"
      ts=2026-12-30T04:44:35.314Z caller=main.go:898 level=info msg="Stopping scrape manager..."
      ts=2026-12-30T04:44:35.314Z caller=main.go:857 level=info msg="Notify discovery manager stopped"
      ts=2026-12-30T04:44:35.314Z caller=main.go:843 level=info msg="Scrape discovery manager stopped"
      ts=2026-12-30T04:44:35.318Z caller=tls_config.go:232 level=info component=web msg="Listening on" address=127.0.0.1:9090
      ts=2026-12-30T04:44:35.319Z caller=tls_config.go:235 level=info component=web msg="TLS is disabled." http2=false address=127.0.0.1:9090
      ts=2026-12-30T04:44:35.319Z caller=manager.go:978 level=info component="rule manager" msg="Starting rule manager..."
      ts=2026-12-30T04:44:35.319Z caller=main.go:890 level=info msg="Scrape manager stopped"
      ts=2026-12-30T04:44:35.319Z caller=notifier.go:606 level=info component=notifier msg="Stopping notification manager..."
      ts=2026-12-30T04:44:35.319Z caller=main.go:1118 level=info msg="Notifier manager stopped"
      ts=2026-12-30T04:44:35.319Z caller=main.go:1127 level=error err="opening storage failed: lock DB directory: resource temporarily unavailable"
  - name: "wal-gap"
    broken: "A segment in the middle of the write-ahead log was deleted."
    command: ["prometheus", "--config.file", "/app/prometheus.yml", "--storage.tsdb.path", "/data", "--web.listen-address", "127.0.0.1:9090"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["segments are not sequential"]
    log: |2+
      ts=2026-12-30T04:36:53.351Z caller=main.go:513 level=info msg="No time or size retention was set so using the default time retention" duration=15d
      ts=2026-12-30T04:36:53.352Z caller=main.go:551 level=info msg="Starting Prometheus Server" mode=server version="(version=2.42.0+ds, branch=debian/sid, revision=2.42.0+ds-5+deb12u1)"
      ts=2026-12-30T04:36:53.352Z caller=main.go:556 level=info build_context="(go=go1.19.8, platform=linux/amd64, user=team+pkg-go@tracker.debian.org, date=20260604-00:58:54)"
      ts=2026-12-30T04:36:53.352Z caller=main.go:557 level=info host_details="(Linux 7.3.0-fc-v793 #1 SMP PREEMPT_DYNAMIC Tue Jan  1 00:00:00 UTC 1980 x86_64 app-0 (none))"
      ts=2026-12-30T04:36:53.353Z caller=main.go:558 level=info fd_limits="(soft=20000, hard=20000)"
      ts=2026-12-30T04:36:53.353Z caller=main.go:559 level=info vm_limits="(soft=unlimited, hard=unlimited)"
      ts=2026-12-30T04:36:53.375Z caller=web.go:503 level=info component=web msg="Start listening for connections" address=127.0.0.1:9090
      ts=2026-12-30T04:36:53.381Z caller=main.go:988 level=info msg="Starting TSDB ..."
      ts=2026-12-30T04:36:53.392Z caller=tls_config.go:232 level=info component=web msg="Listening on" address=127.0.0.1:9090
      ts=2026-12-30T04:36:53.392Z caller=tls_config.go:235 level=info component=web msg="TLS is disabled." http2=false address=127.0.0.1:9090
      ts=2026-12-30T04:36:53.406Z caller=main.go:847 level=info msg="Stopping scrape discovery manager..."
      ts=2026-12-30T04:36:53.409Z caller=main.go:861 level=info msg="Stopping notify discovery manager..."
      ts=2026-12-30T04:36:53.409Z caller=manager.go:992 level=info component="rule manager" msg="Stopping rule manager..."
      ts=2026-12-30T04:36:53.409Z caller=manager.go:1002 level=info component="rule manager" msg="Rule manager stopped"
      ts=2026-12-30T04:36:53.409Z caller=main.go:898 level=info msg="Stopping scrape manager..."
      ts=2026-12-30T04:36:53.409Z caller=main.go:857 level=info msg="Notify discovery manager stopped"
      ts=2026-12-30T04:36:53.409Z caller=main.go:843 level=info msg="Scrape discovery manager stopped"
      ts=2026-12-30T04:36:53.409Z caller=notifier.go:606 level=info component=notifier msg="Stopping notification manager..."
      ts=2026-12-30T04:36:53.409Z caller=main.go:1118 level=info msg="Notifier manager stopped"
      ts=2026-12-30T04:36:53.409Z caller=main.go:890 level=info msg="Scrape manager stopped"
      ts=2026-12-30T04:36:53.409Z caller=manager.go:978 level=info component="rule manager" msg="Starting rule manager..."
      ts=2026-12-30T04:36:53.409Z caller=main.go:1127 level=error err="opening storage failed: get segment range: segments are not sequential"
  - name: "corrupt-chunks"
    broken: "A crash left a head chunk file full of zeros."
    command: ["prometheus", "--config.file", "/app/prometheus.yml", "--storage.tsdb.path", "/data", "--web.listen-address", "127.0.0.1:9090"]
    exitCode: 1
    cause: "StoredDataUnusable"
    decisive: ["invalid magic number"]
    log: |2+
      ts=2026-12-30T04:36:53.706Z caller=main.go:513 level=info msg="No time or size retention was set so using the default time retention" duration=15d
      ts=2026-12-30T04:36:53.706Z caller=main.go:551 level=info msg="Starting Prometheus Server" mode=server version="(version=2.42.0+ds, branch=debian/sid, revision=2.42.0+ds-5+deb12u1)"
      ts=2026-12-30T04:36:53.706Z caller=main.go:556 level=info build_context="(go=go1.19.8, platform=linux/amd64, user=team+pkg-go@tracker.debian.org, date=20260604-00:58:54)"
      ts=2026-12-30T04:36:53.706Z caller=main.go:557 level=info host_details="(Linux 7.3.0-fc-v793 #1 SMP PREEMPT_DYNAMIC Tue Jan  1 00:00:00 UTC 1980 x86_64 app-0 (none))"
      ts=2026-12-30T04:36:53.706Z caller=main.go:558 level=info fd_limits="(soft=20000, hard=20000)"
      ts=2026-12-30T04:36:53.706Z caller=main.go:559 level=info vm_limits="(soft=unlimited, hard=unlimited)"
      ts=2026-12-30T04:36:53.721Z caller=web.go:503 level=info component=web msg="Start listening for connections" address=127.0.0.1:9090
      ts=2026-12-30T04:36:53.724Z caller=main.go:988 level=info msg="Starting TSDB ..."
      ts=2026-12-30T04:36:53.754Z caller=tls_config.go:232 level=info component=web msg="Listening on" address=127.0.0.1:9090
      ts=2026-12-30T04:36:53.765Z caller=tls_config.go:235 level=info component=web msg="TLS is disabled." http2=false address=127.0.0.1:9090
      ts=2026-12-30T04:36:53.783Z caller=manager.go:978 level=info component="rule manager" msg="Starting rule manager..."
      ts=2026-12-30T04:36:53.783Z caller=main.go:847 level=info msg="Stopping scrape discovery manager..."
      ts=2026-12-30T04:36:53.783Z caller=main.go:861 level=info msg="Stopping notify discovery manager..."
      ts=2026-12-30T04:36:53.783Z caller=manager.go:992 level=info component="rule manager" msg="Stopping rule manager..."
      ts=2026-12-30T04:36:53.783Z caller=manager.go:1002 level=info component="rule manager" msg="Rule manager stopped"
      ts=2026-12-30T04:36:53.783Z caller=main.go:898 level=info msg="Stopping scrape manager..."
      ts=2026-12-30T04:36:53.784Z caller=main.go:843 level=info msg="Scrape discovery manager stopped"
      ts=2026-12-30T04:36:53.784Z caller=main.go:857 level=info msg="Notify discovery manager stopped"
      ts=2026-12-30T04:36:53.784Z caller=main.go:890 level=info msg="Scrape manager stopped"
      ts=2026-12-30T04:36:53.783Z caller=notifier.go:606 level=info component=notifier msg="Stopping notification manager..."
      ts=2026-12-30T04:36:53.784Z caller=main.go:1118 level=info msg="Notifier manager stopped"
      ts=2026-12-30T04:36:53.784Z caller=main.go:1127 level=error err="opening storage failed: /data/chunks_head/000001: invalid magic number 0"
  - name: "root-volume"
    broken: "The volume belongs to root."
    command: ["prometheus", "--config.file", "/app/prometheus.yml", "--storage.tsdb.path", "/data", "--web.listen-address", "127.0.0.1:9090"]
    exitCode: 2
    cause: "PermissionDenied"
    decisive: ["permission denied"]
    log: |2+
      ts=2026-12-30T04:36:56.070Z caller=main.go:513 level=info msg="No time or size retention was set so using the default time retention" duration=15d
      ts=2026-12-30T04:36:56.070Z caller=main.go:551 level=info msg="Starting Prometheus Server" mode=server version="(version=2.42.0+ds, branch=debian/sid, revision=2.42.0+ds-5+deb12u1)"
      ts=2026-12-30T04:36:56.070Z caller=main.go:556 level=info build_context="(go=go1.19.8, platform=linux/amd64, user=team+pkg-go@tracker.debian.org, date=20260604-00:58:54)"
      ts=2026-12-30T04:36:56.070Z caller=main.go:557 level=info host_details="(Linux 7.3.0-fc-v793 #1 SMP PREEMPT_DYNAMIC Tue Jan  1 00:00:00 UTC 1980 x86_64 app-0 (none))"
      ts=2026-12-30T04:36:56.070Z caller=main.go:558 level=info fd_limits="(soft=20000, hard=20000)"
      ts=2026-12-30T04:36:56.070Z caller=main.go:559 level=info vm_limits="(soft=unlimited, hard=unlimited)"
      ts=2026-12-30T04:36:56.076Z caller=query_logger.go:91 level=error component=activeQueryTracker msg="Error opening query log file" file=/data/queries.active err="open /data/queries.active: permission denied"
      panic: Unable to create mmap-ed active query log

      goroutine 1 [running]:
      github.com/prometheus/prometheus/promql.NewActiveQueryTracker({0x7fff39a71eee, 0x5}, 0x14, {0x24cdbc0, 0xc00009b770})
      	github.com/prometheus/prometheus/promql/query_logger.go:121 +0x3cd
      main.main()
      	github.com/prometheus/prometheus/cmd/prometheus/main.go:613 +0x6a93
  - name: "long-timeout"
    broken: "The scrape time-out is longer than the interval."
    command: ["prometheus", "--config.file", "/app/prometheus.yml", "--storage.tsdb.path", "/data", "--web.listen-address", "127.0.0.1:9090"]
    exitCode: 2
    cause: "InvalidConfig"
    decisive: ["global scrape timeout greater than scrape interval"]
    log: |2+
      ts=2026-12-30T04:36:56.546Z caller=main.go:469 level=error msg="Error loading config (--config.file=/app/prometheus.yml)" file=/app/prometheus.yml err="parsing YAML file /app/prometheus.yml: global scrape timeout greater than scrape interval"
  - name: "bad-rule"
    broken: "A rule's expression has an unclosed bracket."
    command: ["prometheus", "--config.file", "/app/prometheus.yml", "--storage.tsdb.path", "/data", "--web.listen-address", "127.0.0.1:9090"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["could not parse expression"]
    log: |2+
      ts=2026-12-30T04:36:56.435Z caller=main.go:513 level=info msg="No time or size retention was set so using the default time retention" duration=15d
      ts=2026-12-30T04:36:56.435Z caller=main.go:551 level=info msg="Starting Prometheus Server" mode=server version="(version=2.42.0+ds, branch=debian/sid, revision=2.42.0+ds-5+deb12u1)"
      ts=2026-12-30T04:36:56.435Z caller=main.go:556 level=info build_context="(go=go1.19.8, platform=linux/amd64, user=team+pkg-go@tracker.debian.org, date=20260604-00:58:54)"
      ts=2026-12-30T04:36:56.435Z caller=main.go:557 level=info host_details="(Linux 7.3.0-fc-v793 #1 SMP PREEMPT_DYNAMIC Tue Jan  1 00:00:00 UTC 1980 x86_64 app-0 (none))"
      ts=2026-12-30T04:36:56.435Z caller=main.go:558 level=info fd_limits="(soft=20000, hard=20000)"
      ts=2026-12-30T04:36:56.435Z caller=main.go:559 level=info vm_limits="(soft=unlimited, hard=unlimited)"
      ts=2026-12-30T04:36:56.447Z caller=web.go:503 level=info component=web msg="Start listening for connections" address=127.0.0.1:9090
      ts=2026-12-30T04:36:56.456Z caller=main.go:988 level=info msg="Starting TSDB ..."
      ts=2026-12-30T04:36:56.493Z caller=tls_config.go:232 level=info component=web msg="Listening on" address=127.0.0.1:9090
      ts=2026-12-30T04:36:56.493Z caller=tls_config.go:235 level=info component=web msg="TLS is disabled." http2=false address=127.0.0.1:9090
      ts=2026-12-30T04:36:56.503Z caller=head.go:564 level=info component=tsdb msg="Replaying on-disk memory mappable chunks if any"
      ts=2026-12-30T04:36:56.503Z caller=head.go:608 level=info component=tsdb msg="On-disk memory mappable chunks replay completed" duration=4.557µs
      ts=2026-12-30T04:36:56.503Z caller=head.go:614 level=info component=tsdb msg="Replaying WAL, this may take a while"
      ts=2026-12-30T04:36:56.507Z caller=head.go:685 level=info component=tsdb msg="WAL segment loaded" segment=0 maxSegment=0
      ts=2026-12-30T04:36:56.507Z caller=head.go:722 level=info component=tsdb msg="WAL replay completed" checkpoint_replay_duration=40.09µs wal_replay_duration=4.026041ms wbl_replay_duration=190ns total_replay_duration=4.092461ms
      ts=2026-12-30T04:36:56.523Z caller=main.go:1009 level=info fs_type=TMPFS_MAGIC
      ts=2026-12-30T04:36:56.523Z caller=main.go:1012 level=info msg="TSDB started"
      ts=2026-12-30T04:36:56.523Z caller=main.go:1192 level=info msg="Loading configuration file" filename=/app/prometheus.yml
      ts=2026-12-30T04:36:56.524Z caller=manager.go:1015 level=error component="rule manager" msg="loading groups failed" err="/app/rules.yml: 5:11: group \"shop\", rule 1, \"OutOfMemory\": could not parse expression: 1:34: parse error: unclosed left parenthesis"
      ts=2026-12-30T04:36:56.524Z caller=main.go:1218 level=error msg="Failed to apply configuration" err="error loading rules, previous rule set restored"
      ts=2026-12-30T04:36:56.531Z caller=manager.go:978 level=info component="rule manager" msg="Starting rule manager..."
      ts=2026-12-30T04:36:56.531Z caller=main.go:847 level=info msg="Stopping scrape discovery manager..."
      ts=2026-12-30T04:36:56.531Z caller=main.go:861 level=info msg="Stopping notify discovery manager..."
      ts=2026-12-30T04:36:56.531Z caller=manager.go:992 level=info component="rule manager" msg="Stopping rule manager..."
      ts=2026-12-30T04:36:56.531Z caller=manager.go:1002 level=info component="rule manager" msg="Rule manager stopped"
      ts=2026-12-30T04:36:56.531Z caller=main.go:898 level=info msg="Stopping scrape manager..."
      ts=2026-12-30T04:36:56.531Z caller=notifier.go:606 level=info component=notifier msg="Stopping notification manager..."
      ts=2026-12-30T04:36:56.531Z caller=main.go:1118 level=info msg="Notifier manager stopped"
      ts=2026-12-30T04:36:56.531Z caller=main.go:843 level=info msg="Scrape discovery manager stopped"
      ts=2026-12-30T04:36:56.531Z caller=main.go:857 level=info msg="Notify discovery manager stopped"
      ts=2026-12-30T04:36:56.531Z caller=main.go:890 level=info msg="Scrape manager stopped"
      ts=2026-12-30T04:36:56.531Z caller=main.go:1127 level=error err="error loading config from \"/app/prometheus.yml\": one or more errors occurred while applying the new configuration (--config.file=\"/app/prometheus.yml\")"
  - name: "bad-duration"
    broken: "A flag's duration has no valid unit."
    command: ["prometheus", "--config.file", "/app/prometheus.yml", "--storage.tsdb.retention.time=30days"]
    exitCode: 2
    cause: "InvalidArguments"
    decisive: ["30days"]
    log: |2+
      Error parsing commandline arguments: not a valid duration string: "30days"
      usage: prometheus [<flags>]

      The Prometheus monitoring server

      Flags:
        -h, --help                     Show context-sensitive help (also try
                                       --help-long and --help-man).
            --version                  Show application version.
            --config.file="/etc/prometheus/prometheus.yml"  
                                       Prometheus configuration file path.
            --web.listen-address="0.0.0.0:9090"  
                                       Address to listen on for UI, API, and
                                       telemetry.
            --web.config.file=""       [EXPERIMENTAL] Path to configuration file that
                                       can enable TLS or authentication.
            --web.read-timeout=5m      Maximum duration before timing out read of the
                                       request, and closing idle connections.
            --web.max-connections=512  Maximum number of simultaneous connections.
            --web.external-url=<URL>   The URL under which Prometheus is externally
                                       reachable (for example, if Prometheus is served
                                       via a reverse proxy). Used for generating
                                       relative and absolute links back to Prometheus
                                       itself. If the URL has a path portion, it will
                                       be used to prefix all HTTP endpoints served by
                                       Prometheus. If omitted, relevant URL components
                                       will be derived automatically.
            --web.route-prefix=<path>  Prefix for the internal routes of
                                       web endpoints. Defaults to path of
                                       --web.external-url.
            --web.local-assets="/usr/share/prometheus/web/"  
                                       Path to static asset/templates directory.
            --web.user-assets=<path>   Path to user asset directory, available at
                                       /user.
            --web.enable-lifecycle     Enable shutdown and reload via HTTP request.
            --web.enable-admin-api     Enable API endpoints for admin control actions.
            --web.enable-remote-write-receiver  
                                       Enable API endpoint accepting remote write
                                       requests.
            --web.console.templates="/etc/prometheus/consoles"  
                                       Path to the console template directory,
                                       available at /consoles.
            --web.console.libraries="/etc/prometheus/console_libraries"  
                                       Path to the console library directory.
            --web.page-title="Prometheus Time Series Collection and Processing Server"  
                                       Document title of Prometheus instance.
            --web.cors.origin=".*"     Regex for CORS origin. It is fully anchored.
                                       Example: 'https?://(domain1|domain2)\.com'
            --storage.tsdb.path="/var/lib/prometheus/metrics2/"  
                                       Base path for metrics storage. Use with server
                                       mode only.
            --storage.tsdb.retention=STORAGE.TSDB.RETENTION  
                                       [DEPRECATED] How long to retain samples in
                                       storage. This flag has been deprecated,
                                       use "storage.tsdb.retention.time" instead.
                                       Use with server mode only.
            --storage.tsdb.retention.time=STORAGE.TSDB.RETENTION.TIME  
                                       How long to retain samples in storage.
                                       When this flag is set it overrides
                                       "storage.tsdb.retention". If neither this
                                       flag nor "storage.tsdb.retention" nor
                                       "storage.tsdb.retention.size" is set,
                                       the retention time defaults to 15d. Units
                                       Supported: y, w, d, h, m, s, ms. Use with
                                       server mode only.
            --storage.tsdb.retention.size=STORAGE.TSDB.RETENTION.SIZE  
                                       Maximum number of bytes that can be stored for
                                       blocks. A unit is required, supported units: B,
                                       KB, MB, GB, TB, PB, EB. Ex: "512MB". Based on
                                       powers-of-2, so 1KB is 1024B. Use with server
                                       mode only.
            --storage.tsdb.use-lockfile  
                                       Create a lockfile in data directory. Use with
                                       server mode only.
            --storage.tsdb.head-chunks-write-queue-size=0  
                                       Size of the queue through which head chunks
                                       are written to the disk to be m-mapped,
                                       0 disables the queue completely. Experimental.
                                       Use with server mode only.
            --storage.agent.path="/var/lib/prometheus/data-agent/"  
                                       Base path for metrics storage. Use with agent
                                       mode only.
            --storage.agent.wal-compression  
                                       Compress the agent WAL. Use with agent mode
                                       only.
            --storage.agent.retention.min-time=STORAGE.AGENT.RETENTION.MIN-TIME  
                                       Minimum age samples may be before being
                                       considered for deletion when the WAL is
                                       truncated Use with agent mode only.
            --storage.agent.retention.max-time=STORAGE.AGENT.RETENTION.MAX-TIME  
                                       Maximum age samples may be before being
                                       forcibly deleted when the WAL is truncated Use
                                       with agent mode only.
            --storage.agent.use-lockfile  
                                       Create a lockfile in data directory. Use with
                                       agent mode only.
            --storage.remote.flush-deadline=<duration>  
                                       How long to wait flushing sample on shutdown or
                                       config reload.
            --storage.remote.read-sample-limit=5e7  
                                       Maximum overall number of samples to return via
                                       the remote read interface, in a single query.
                                       0 means no limit. This limit is ignored for
                                       streamed response types. Use with server mode
                                       only.
            --storage.remote.read-concurrent-limit=10  
                                       Maximum number of concurrent remote read calls.
                                       0 means no limit. Use with server mode only.
            --storage.remote.read-max-bytes-in-frame=1048576  
                                       Maximum number of bytes in a single frame for
                                       streaming remote read response types before
                                       marshalling. Note that client might have limit
                                       on frame size as well. 1MB as recommended by
                                       protobuf by default. Use with server mode only.
            --rules.alert.for-outage-tolerance=1h  
                                       Max time to tolerate prometheus outage for
                                       restoring "for" state of alert. Use with server
                                       mode only.
            --rules.alert.for-grace-period=10m  
                                       Minimum duration between alert and restored
                                       "for" state. This is maintained only for alerts
                                       with configured "for" time greater than grace
                                       period. Use with server mode only.
            --rules.alert.resend-delay=1m  
                                       Minimum amount of time to wait before resending
                                       an alert to Alertmanager. Use with server mode
                                       only.
            --alertmanager.notification-queue-capacity=10000  
                                       The capacity of the queue for pending
                                       Alertmanager notifications. Use with server
                                       mode only.
            --query.lookback-delta=5m  The maximum lookback duration for retrieving
                                       metrics during expression evaluations and
                                       federation. Use with server mode only.
            --query.timeout=2m         Maximum time a query may take before being
                                       aborted. Use with server mode only.
            --query.max-concurrency=20  
                                       Maximum number of queries executed
                                       concurrently. Use with server mode only.
            --query.max-samples=50000000  
                                       Maximum number of samples a single query can
                                       load into memory. Note that queries will fail
                                       if they try to load more samples than this
                                       into memory, so this also limits the number
                                       of samples a query can return. Use with server
                                       mode only.
            --enable-feature= ...      Comma separated feature names
                                       to enable. Valid options: agent,
                                       exemplar-storage, expand-external-labels,
                                       memory-snapshot-on-shutdown,
                                       promql-at-modifier, promql-negative-offset,
                                       promql-per-step-stats, remote-write-receiver
                                       (DEPRECATED), extra-scrape-metrics,
                                       new-service-discovery-manager, auto-gomaxprocs,
                                       no-default-scrape-port, native-histograms. See
                                       https://prometheus.io/docs/prometheus/latest/feature_flags/
                                       for more details.
            --log.level=info           Only log messages with the given severity or
                                       above. One of: [debug, info, warn, error]
            --log.format=logfmt        Output format of log messages. One of: [logfmt,
                                       json]

  - name: "healthy"
    broken: "Nothing: its remote store is away and one reload is refused, and then it is killed."
    command: ["prometheus", "--config.file", "/app/prometheus.yml", "--storage.tsdb.path", "/data", "--web.listen-address", "127.0.0.1:9090"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      ts=2026-12-30T04:36:57.854Z caller=main.go:513 level=info msg="No time or size retention was set so using the default time retention" duration=15d
      ts=2026-12-30T04:36:57.857Z caller=main.go:551 level=info msg="Starting Prometheus Server" mode=server version="(version=2.42.0+ds, branch=debian/sid, revision=2.42.0+ds-5+deb12u1)"
      ts=2026-12-30T04:36:57.857Z caller=main.go:556 level=info build_context="(go=go1.19.8, platform=linux/amd64, user=team+pkg-go@tracker.debian.org, date=20260604-00:58:54)"
      ts=2026-12-30T04:36:57.857Z caller=main.go:557 level=info host_details="(Linux 7.3.0-fc-v793 #1 SMP PREEMPT_DYNAMIC Tue Jan  1 00:00:00 UTC 1980 x86_64 app-0 (none))"
      ts=2026-12-30T04:36:57.857Z caller=main.go:558 level=info fd_limits="(soft=20000, hard=20000)"
      ts=2026-12-30T04:36:57.857Z caller=main.go:559 level=info vm_limits="(soft=unlimited, hard=unlimited)"
      ts=2026-12-30T04:36:57.859Z caller=web.go:503 level=info component=web msg="Start listening for connections" address=127.0.0.1:9090
      ts=2026-12-30T04:36:57.868Z caller=main.go:988 level=info msg="Starting TSDB ..."
      ts=2026-12-30T04:36:57.876Z caller=tls_config.go:232 level=info component=web msg="Listening on" address=127.0.0.1:9090
      ts=2026-12-30T04:36:57.881Z caller=tls_config.go:235 level=info component=web msg="TLS is disabled." http2=false address=127.0.0.1:9090
      ts=2026-12-30T04:36:57.887Z caller=head.go:564 level=info component=tsdb msg="Replaying on-disk memory mappable chunks if any"
      ts=2026-12-30T04:36:57.887Z caller=head.go:608 level=info component=tsdb msg="On-disk memory mappable chunks replay completed" duration=4.026µs
      ts=2026-12-30T04:36:57.887Z caller=head.go:614 level=info component=tsdb msg="Replaying WAL, this may take a while"
      ts=2026-12-30T04:36:57.887Z caller=head.go:685 level=info component=tsdb msg="WAL segment loaded" segment=0 maxSegment=0
      ts=2026-12-30T04:36:57.887Z caller=head.go:722 level=info component=tsdb msg="WAL replay completed" checkpoint_replay_duration=34.121µs wal_replay_duration=316.483µs wbl_replay_duration=230ns total_replay_duration=377.012µs
      ts=2026-12-30T04:36:57.893Z caller=main.go:1009 level=info fs_type=TMPFS_MAGIC
      ts=2026-12-30T04:36:57.893Z caller=main.go:1012 level=info msg="TSDB started"
      ts=2026-12-30T04:36:57.893Z caller=main.go:1192 level=info msg="Loading configuration file" filename=/app/prometheus.yml
      ts=2026-12-30T04:36:57.913Z caller=dedupe.go:112 component=remote level=info remote_name=d0319e url=http://api.shop.invalid:9009/push msg="Starting WAL watcher" queue=d0319e
      ts=2026-12-30T04:36:57.913Z caller=dedupe.go:112 component=remote level=info remote_name=d0319e url=http://api.shop.invalid:9009/push msg="Starting scraped metadata watcher"
      ts=2026-12-30T04:36:57.914Z caller=dedupe.go:112 component=remote level=info remote_name=d0319e url=http://api.shop.invalid:9009/push msg="Replaying WAL" queue=d0319e
      ts=2026-12-30T04:36:57.914Z caller=main.go:1229 level=info msg="Completed loading of configuration file" filename=/app/prometheus.yml totalDuration=20.646375ms db_storage=3.716µs remote_storage=4.466659ms web_handler=1.762µs query_engine=1.933µs scrape=1.07824ms scrape_sd=47.301µs notify=2.313µs notify_sd=2.443µs rules=3.155µs tracing=10.756µs
      ts=2026-12-30T04:36:57.923Z caller=main.go:973 level=info msg="Server is ready to receive web requests."
      ts=2026-12-30T04:36:57.923Z caller=manager.go:978 level=info component="rule manager" msg="Starting rule manager..."
      ts=2026-12-30T04:36:58.061Z caller=main.go:1192 level=info msg="Loading configuration file" filename=/app/prometheus.yml
      ts=2026-12-30T04:36:58.061Z caller=main.go:932 level=error msg="Error reloading config" err="couldn't load configuration (--config.file=\"/app/prometheus.yml\"): parsing YAML file /app/prometheus.yml: yaml: unmarshal errors:\n  line 5: field scrape not found in type config.plain"
      ts=2026-12-30T04:37:03.822Z caller=dedupe.go:112 component=remote level=info remote_name=d0319e url=http://api.shop.invalid:9009/push msg="Done replaying WAL" duration=5.908125955s
      ts=2026-12-30T04:37:03.950Z caller=dedupe.go:112 component=remote level=warn remote_name=d0319e url=http://api.shop.invalid:9009/push msg="Failed to send batch, retrying" err="Post \"http://api.shop.invalid:9009/push\": dial tcp 127.0.0.1:9009: connect: connection refused"
