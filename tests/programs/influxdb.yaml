# Written by hack/record.
program: "influxdb"
version: "1.6.7"
language: "Go"
batch: 4
recordings:
  - name: "root-volume"
    broken: "The volume belongs to root."
    command: ["influxd", "run", "-config", "/app/influxdb.conf"]
    exitCode: 1
    cause: "PermissionDenied"
    decisive: ["permission denied"]
    log: |2+
      ts=2026-12-30T04:51:32.089737Z lvl=info msg="InfluxDB starting" log_id=17TKTdUG000 version=1.6.7~rc0 branch=unknown commit=unknown
      ts=2026-12-30T04:51:32.089801Z lvl=info msg="Go runtime" log_id=17TKTdUG000 version=go1.19.8 maxprocs=2
      run: create server: mkdir all: mkdir /data/meta: permission denied
  - name: "unquoted-value"
    broken: "A string in the configuration has no quotes."
    command: ["influxd", "run", "-config", "/app/influxdb.conf"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["parse config"]
    log: |2+
      run: parse config: toml: line 9 (last key "http.realm"): expected value but found "shop" instead
  - name: "unknown-index"
    broken: "A variable selects an index that does not exist."
    command: ["influxd", "run", "-config", "/app/influxdb.conf"]
    exitCode: 1
    cause: "InvalidConfig"
    decisive: ["unrecognized index tsi"]
    log: |2+
      run: unrecognized index tsi. To generate a valid configuration file run `influxd config > influxdb.generated.conf`
  - name: "port-taken"
    broken: "Another process holds its port."
    command: ["influxd", "run", "-config", "/app/influxdb.conf"]
    exitCode: 1
    cause: "PortInUse"
    decisive: ["address already in use"]
    log: |2+
      ts=2026-12-30T04:51:33.113682Z lvl=info msg="InfluxDB starting" log_id=17TKThUG000 version=1.6.7~rc0 branch=unknown commit=unknown
      ts=2026-12-30T04:51:33.113765Z lvl=info msg="Go runtime" log_id=17TKThUG000 version=go1.19.8 maxprocs=2
      ts=2026-12-30T04:51:33.136485Z lvl=info msg="Using data dir" log_id=17TKThUG000 service=store path=/data/data
      ts=2026-12-30T04:51:33.136558Z lvl=info msg="Compaction settings" log_id=17TKThUG000 service=store max_concurrent_compactions=1 throughput_bytes_per_second=50331648 throughput_burst_bytes=50331648
      ts=2026-12-30T04:51:33.136571Z lvl=info msg="Open store (start)" log_id=17TKThUG000 service=store trace_id=17TKTh_0000 op_name=tsdb_open op_event=start
      ts=2026-12-30T04:51:33.138291Z lvl=info msg="Reading file" log_id=17TKThUG000 engine=tsm1 service=cacheloader path=/data/wal/shop/autogen/1/_00001.wal size=38
      ts=2026-12-30T04:51:33.139295Z lvl=info msg="Opened shard" log_id=17TKThUG000 service=store trace_id=17TKTh_0000 op_name=tsdb_open index_version=inmem path=/data/data/shop/autogen/1 duration=1.543ms
      ts=2026-12-30T04:51:33.139387Z lvl=info msg="Open store (end)" log_id=17TKThUG000 service=store trace_id=17TKTh_0000 op_name=tsdb_open op_event=end op_elapsed=2.816ms
      ts=2026-12-30T04:51:33.139414Z lvl=info msg="Opened service" log_id=17TKThUG000 service=subscriber
      ts=2026-12-30T04:51:33.139429Z lvl=info msg="Starting monitor service" log_id=17TKThUG000 service=monitor
      ts=2026-12-30T04:51:33.139434Z lvl=info msg="Registered diagnostics client" log_id=17TKThUG000 service=monitor name=build
      ts=2026-12-30T04:51:33.139437Z lvl=info msg="Registered diagnostics client" log_id=17TKThUG000 service=monitor name=runtime
      ts=2026-12-30T04:51:33.139441Z lvl=info msg="Registered diagnostics client" log_id=17TKThUG000 service=monitor name=network
      ts=2026-12-30T04:51:33.139449Z lvl=info msg="Registered diagnostics client" log_id=17TKThUG000 service=monitor name=system
      ts=2026-12-30T04:51:33.139486Z lvl=info msg="Starting precreation service" log_id=17TKThUG000 service=shard-precreation check_interval=10m advance_period=30m
      ts=2026-12-30T04:51:33.139502Z lvl=info msg="Starting snapshot service" log_id=17TKThUG000 service=snapshot
      ts=2026-12-30T04:51:33.139514Z lvl=info msg="Starting continuous query service" log_id=17TKThUG000 service=continuous_querier
      ts=2026-12-30T04:51:33.139520Z lvl=info msg="Starting HTTP service" log_id=17TKThUG000 service=httpd authentication=false
      ts=2026-12-30T04:51:33.139525Z lvl=info msg="opened HTTP access log" log_id=17TKThUG000 service=httpd path=stderr
      run: open server: open service: listen tcp 127.0.0.1:8086: bind: address already in use
  - name: "no-certificate"
    broken: "The certificate is not mounted."
    command: ["influxd", "run", "-config", "/app/influxdb.conf"]
    exitCode: 1
    cause: "MissingFile"
    decisive: ["/certs/tls.pem: no such file or directory"]
    log: |2+
      ts=2026-12-30T04:51:32.468714Z lvl=info msg="InfluxDB starting" log_id=17TKTey0000 version=1.6.7~rc0 branch=unknown commit=unknown
      ts=2026-12-30T04:51:32.468851Z lvl=info msg="Go runtime" log_id=17TKTey0000 version=go1.19.8 maxprocs=2
      ts=2026-12-30T04:51:32.481987Z lvl=info msg="Using data dir" log_id=17TKTey0000 service=store path=/data/data
      ts=2026-12-30T04:51:32.482052Z lvl=info msg="Compaction settings" log_id=17TKTey0000 service=store max_concurrent_compactions=1 throughput_bytes_per_second=50331648 throughput_burst_bytes=50331648
      ts=2026-12-30T04:51:32.482062Z lvl=info msg="Open store (start)" log_id=17TKTey0000 service=store trace_id=17TKTf0W000 op_name=tsdb_open op_event=start
      ts=2026-12-30T04:51:32.482106Z lvl=info msg="Open store (end)" log_id=17TKTey0000 service=store trace_id=17TKTf0W000 op_name=tsdb_open op_event=end op_elapsed=0.045ms
      ts=2026-12-30T04:51:32.482154Z lvl=info msg="Opened service" log_id=17TKTey0000 service=subscriber
      ts=2026-12-30T04:51:32.482165Z lvl=info msg="Starting monitor service" log_id=17TKTey0000 service=monitor
      ts=2026-12-30T04:51:32.482169Z lvl=info msg="Registered diagnostics client" log_id=17TKTey0000 service=monitor name=build
      ts=2026-12-30T04:51:32.482173Z lvl=info msg="Registered diagnostics client" log_id=17TKTey0000 service=monitor name=runtime
      ts=2026-12-30T04:51:32.482176Z lvl=info msg="Registered diagnostics client" log_id=17TKTey0000 service=monitor name=network
      ts=2026-12-30T04:51:32.482183Z lvl=info msg="Registered diagnostics client" log_id=17TKTey0000 service=monitor name=system
      ts=2026-12-30T04:51:32.482213Z lvl=info msg="Starting precreation service" log_id=17TKTey0000 service=shard-precreation check_interval=10m advance_period=30m
      ts=2026-12-30T04:51:32.482232Z lvl=info msg="Starting snapshot service" log_id=17TKTey0000 service=snapshot
      ts=2026-12-30T04:51:32.482238Z lvl=info msg="Starting continuous query service" log_id=17TKTey0000 service=continuous_querier
      ts=2026-12-30T04:51:32.482244Z lvl=info msg="Starting HTTP service" log_id=17TKTey0000 service=httpd authentication=false
      ts=2026-12-30T04:51:32.482248Z lvl=info msg="opened HTTP access log" log_id=17TKTey0000 service=httpd path=stderr
      run: open server: open service: open /certs/tls.pem: no such file or directory
  - name: "healthy"
    broken: "Nothing: clients send bad writes and queries, and then it is killed."
    command: ["influxd", "run", "-config", "/app/influxdb.conf"]
    exitCode: 137
    cause: "Killed"
    log: |2+
      ts=2026-12-30T04:51:32.470459Z lvl=info msg="InfluxDB starting" log_id=17TKTeyW000 version=1.6.7~rc0 branch=unknown commit=unknown
      ts=2026-12-30T04:51:32.470505Z lvl=info msg="Go runtime" log_id=17TKTeyW000 version=go1.19.8 maxprocs=2
      ts=2026-12-30T04:51:32.490872Z lvl=info msg="Using data dir" log_id=17TKTeyW000 service=store path=/data/data
      ts=2026-12-30T04:51:32.490941Z lvl=info msg="Compaction settings" log_id=17TKTeyW000 service=store max_concurrent_compactions=1 throughput_bytes_per_second=50331648 throughput_burst_bytes=50331648
      ts=2026-12-30T04:51:32.490954Z lvl=info msg="Open store (start)" log_id=17TKTeyW000 service=store trace_id=17TKTf2W001 op_name=tsdb_open op_event=start
      ts=2026-12-30T04:51:32.491028Z lvl=info msg="Open store (end)" log_id=17TKTeyW000 service=store trace_id=17TKTf2W001 op_name=tsdb_open op_event=end op_elapsed=0.075ms
      ts=2026-12-30T04:51:32.491075Z lvl=info msg="Opened service" log_id=17TKTeyW000 service=subscriber
      ts=2026-12-30T04:51:32.491089Z lvl=info msg="Starting monitor service" log_id=17TKTeyW000 service=monitor
      ts=2026-12-30T04:51:32.491094Z lvl=info msg="Registered diagnostics client" log_id=17TKTeyW000 service=monitor name=build
      ts=2026-12-30T04:51:32.491097Z lvl=info msg="Registered diagnostics client" log_id=17TKTeyW000 service=monitor name=runtime
      ts=2026-12-30T04:51:32.491100Z lvl=info msg="Registered diagnostics client" log_id=17TKTeyW000 service=monitor name=network
      ts=2026-12-30T04:51:32.491126Z lvl=info msg="Registered diagnostics client" log_id=17TKTeyW000 service=monitor name=system
      ts=2026-12-30T04:51:32.491158Z lvl=info msg="Starting precreation service" log_id=17TKTeyW000 service=shard-precreation check_interval=10m advance_period=30m
      ts=2026-12-30T04:51:32.491173Z lvl=info msg="Starting snapshot service" log_id=17TKTeyW000 service=snapshot
      ts=2026-12-30T04:51:32.491178Z lvl=info msg="Starting continuous query service" log_id=17TKTeyW000 service=continuous_querier
      ts=2026-12-30T04:51:32.491187Z lvl=info msg="Starting HTTP service" log_id=17TKTeyW000 service=httpd authentication=false
      ts=2026-12-30T04:51:32.491195Z lvl=info msg="opened HTTP access log" log_id=17TKTeyW000 service=httpd path=stderr
      ts=2026-12-30T04:51:32.491244Z lvl=info msg="Listening on HTTP" log_id=17TKTeyW000 service=httpd addr=127.0.0.1:8086 https=false
      ts=2026-12-30T04:51:32.491253Z lvl=info msg="Starting retention policy enforcement service" log_id=17TKTeyW000 service=retention check_interval=30m
      ts=2026-12-30T04:51:32.491541Z lvl=info msg="Storing statistics" log_id=17TKTeyW000 service=monitor db_instance=_internal db_rp=monitor interval=10s
      ts=2026-12-30T04:51:32.499413Z lvl=info msg="Listening for signals" log_id=17TKTeyW000
      ts=2026-12-30T04:51:32.715031Z lvl=info msg="Executing query" log_id=17TKTeyW000 service=query query="CREATE DATABASE shop"
      [httpd] 127.0.0.1 - - [30/Dec/2026:04:51:32 +0000] "POST /query HTTP/1.1" 200 33 "-" "curl/7.88.1" af2f72dc-040c-11f2-8001-000000000000 850
      [httpd] 127.0.0.1 - - [30/Dec/2026:04:51:32 +0000] "POST /write?db=shop HTTP/1.1" 204 0 "-" "curl/7.88.1" af31eb7b-040c-11f2-8002-000000000000 3024
      [httpd] 127.0.0.1 - - [30/Dec/2026:04:51:32 +0000] "POST /write?db=shop HTTP/1.1" 400 147 "-" "curl/7.88.1" af356954-040c-11f2-8003-000000000000 770
      [httpd] 127.0.0.1 - - [30/Dec/2026:04:51:32 +0000] "POST /write?db=old HTTP/1.1" 404 40 "-" "curl/7.88.1" af3908d9-040c-11f2-8004-000000000000 116
      ts=2026-12-30T04:51:32.794464Z lvl=info msg="Executing query" log_id=17TKTeyW000 service=query query="SELECT * FROM shop.autogen.oom_killed, shop.autogen.connection_refused"
      [httpd] 127.0.0.1 - - [30/Dec/2026:04:51:32 +0000] "POST /query?db=shop HTTP/1.1" 200 33 "-" "curl/7.88.1" af3b7858-040c-11f2-8005-000000000000 1206
