# shellcheck shell=bash
# Programs that run in the background inside the cluster's PID namespace, so that ending its PID 1 ends them all.
# Each has a command, a PID (as that namespace numbers it) and a log under $CLUSTER/services.

init_pid() {
  local parent pid
  parent=$(cat "$CLUSTER/unshare.pid" 2>/dev/null) && pid=$(pgrep -P "$parent") &&
    grep -q _init "/proc/$pid/cmdline" 2>/dev/null && echo "$pid"
}

inside() { nsenter -t "$(init_pid)" --net --pid --mount --wd="$CLUSTER" -- "$@"; }

listening() { (: <"/dev/tcp/$1/$2") 2>/dev/null; }

service_runs() {
  [ -s "$CLUSTER/services/$1.pid" ] && [ -e "/proc/$(init_pid)/root/proc/$(<"$CLUSTER/services/$1.pid")" ]
}

# launch NETWORK NAME [COMMAND...]: NETWORK is `cluster` or `host`.
launch() {
  local network=$1 name=$2 base=$CLUSTER/services/$2 namespaces=(--pid --mount)
  shift 2
  [[ $name =~ ^[a-z0-9-]+$ ]] || die "a service's name has only a-z, 0-9 and '-', unlike '$name'"
  ! service_runs "$name" || return 0
  if (($#)); then
    printf 'echo $$ >%q; exec %s\n' "$base.pid" "$(printf '%q ' "$@")" >"$base.command"
    echo "$network" >"$base.network"
  fi
  [ -e "$base.command" ] || die "no service is called $name: give its command"
  [ "$(<"$base.network")" = host ] || namespaces+=(--net)
  rm -f "$base.pid"
  KUBECONFIG=$CLUSTER/inside.conf nsenter -t "$(init_pid)" "${namespaces[@]}" -- \
    env -C "$CLUSTER" setsid --fork bash "$base.command" </dev/null >>"$base.log" 2>&1
  await 30 test -s "$base.pid" || die "$name did not start: see $base.log"
}

start_service() { launch cluster "$@"; }

stop_service() {
  [ -e "$CLUSTER/services/$1.command" ] || die "no service is called $1"
  service_runs "$1" || return 0
  inside bash -c "kill -KILL -- -$(<"$CLUSTER/services/$1.pid")"
  await 60 service_ended "$1" || die "$1 did not end"
  rm "$CLUSTER/services/$1.pid"
}

service_ended() { ! service_runs "$1"; }

# A Unix socket joins the two network namespaces.
forward() {
  local socket=services/forward-$1.sock
  launch cluster "forward-$1-inside" socat -b 131072 "UNIX-LISTEN:$socket,fork,unlink-early,backlog=512" "TCP:$2,nodelay"
  launch host "forward-$1" socat -b 131072 "TCP-LISTEN:$1,bind=127.0.0.1,fork,reuseaddr,nodelay,backlog=512" "UNIX:$socket"
  await 30 listening 127.0.0.1 "$1" || die "could not listen on port $1"
}

serve() {
  case $1 in
    s3) serve_s3 "${2:-8333}" ;;
    registry) serve_registry "${2:-5000}" "${@:3}" ;;
    prometheus) serve_prometheus "${2:?give its configuration file}" "${3:-9090}" ;;
    alertmanager) serve_alertmanager "${2:?give its configuration file}" "${3:-9093}" ;;
    *) usage ;;
  esac
}

# Takes PORT to PORT+3, and the same again 10000 higher. The data outlives a `stop`.
serve_s3() {
  local port=$1 data=$CLUSTER/services/s3-$1
  mkdir -p "$data"
  jq -n '{identities: [{name: "coroner", credentials: [{accessKey: "coroner", secretKey: "coroner-secret"}],
    actions: ["Admin", "Read", "List", "Write"]}]}' >"$data/identities.json"
  start_service "s3-$port" weed server -ip "$GATEWAY" -dir "$data" -master.telemetry=false -master.raftHashicorp \
    -master.volumeSizeLimitMB 64 -volume.max 64 -volume.minFreeSpace 0 -master.port $((port + 1)) \
    -volume.port $((port + 2)) -filer.port $((port + 3)) \
    -s3 -s3.port "$port" -s3.port.iceberg 0 -s3.config "$data/identities.json"
  await 120 s3_accepts_writes "$port" || die "S3 did not come up: see $data.log"
}

s3_accepts_writes() {
  local bucket=http://$GATEWAY:$1/coroner
  local request=(curl -s --noproxy '*' --max-time 5 --aws-sigv4 aws:amz:us-east-1:s3 --user coroner:coroner-secret
    -H 'x-amz-content-sha256: UNSIGNED-PAYLOAD')
  inside "${request[@]}" -X PUT "$bucket" && inside "${request[@]}" -f -X PUT -d ready "$bucket/.ready" &&
    inside "${request[@]}" -f -X DELETE "$bucket/.ready"
}

# Further arguments are the registry's own settings, such as REGISTRY_AUTH=htpasswd.
serve_registry() {
  local port=$1 data=$CLUSTER/services/registry-$1
  [[ $port == 500[0-9] ]] || die "the nodes pull over plain HTTP only from ports 5000 to 5009, not $port"
  mkdir -p "$data"
  jq -n --arg data "$data" --arg address "$GATEWAY:$port" \
    '{version: 0.1, storage: {filesystem: {rootdirectory: $data}}, http: {addr: $address}}' >"$data/config.yaml"
  start_service "registry-$port" env "${@:2}" docker-registry serve "$data/config.yaml"
  await_http "registry-$port" "$port/v2/"
}

serve_prometheus() {
  start_service "prometheus-$2" prometheus --config.file "$(realpath "$1")" --web.listen-address "$GATEWAY:$2" \
    --storage.tsdb.path "$(mktemp -d "$CLUSTER/services/prometheus.XXXXXX")"
  await_http "prometheus-$2" "$2/-/ready"
}

serve_alertmanager() {
  local share=$CORONER_CACHE/debian/prometheus-alertmanager/usr/share
  # Debian's build reads its templates from /usr/share, so an unpacked one is given a private view of that folder.
  [ -d "$share" ] || share=/usr/share
  # shellcheck disable=SC2016
  start_service "alertmanager-$2" unshare --mount sh -c 'mount --bind "$0" /usr/share && exec "$@"' "$share" \
    alertmanager --config.file "$(realpath "$1")" --web.listen-address "$GATEWAY:$2" --cluster.listen-address= \
    --storage.path "$(mktemp -d "$CLUSTER/services/alertmanager.XXXXXX")"
  await_http "alertmanager-$2" "$2/-/ready"
}

# await_http SERVICE PORT/PATH: any answer will do but "not ready", since a registry may ask for credentials.
await_http() {
  await 60 answers "http://$GATEWAY:$2" || die "$1 did not come up: $(tail -n 5 "$CLUSTER/services/$1.log")"
}

answers() { [[ $(inside curl -s --noproxy '*' -o /dev/null -w '%{http_code}' "$1") == [24]* ]]; }
