# shellcheck shell=bash
# What a recipe's `setup` and `during` may call. They run as root in the sandbox, in /app.

as() { setpriv --reuid=app --regid=app --clear-groups "$@"; }

# start COMMAND...: run it in the background as the program's user. `stop [SIGNAL]` ends the last one started.
start() {
  setpriv --reuid=app --regid=app --clear-groups "$@" >>/run/record/started.log 2>&1 &
  STARTED=$!
}

stop() {
  kill "-${1:-TERM}" "$STARTED"
  wait "$STARTED" || true
}

# await COMMAND...: run it until it succeeds, for up to about a minute.
await() {
  local deadline=$((SECONDS + 75))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || { tail /run/record/started.log && return 1; }
    sleep 0.2
  done
}

listening() { [ -n "$(ss -Hltn "sport = $1")" ]; }
port() { await listening "$1"; }

# get PORT PATH...: request each path, whatever the answer.
get() {
  local path
  for path in "${@:2}"; do curl -gs -m 20 -o /dev/null "http://127.0.0.1:$1$path" || true; done
}

# send PORT TEXT: write to the port, and hang up.
send() { printf '%b' "$2" >"/dev/tcp/127.0.0.1/$1" || true; }

peer() { /usr/bin/python3 /run/record/peer.py "$@" 2>/dev/null; }

read_only() {
  mountpoint -q "$1" || mount --bind "$1" "$1"
  mount -o remount,bind,ro "$1"
}

# fill [KIB]: leave /data with only that much room.
fill() {
  head -c 4096 /dev/zero >/data/.filler
  mount -o "remount,size=$(($(df -k --output=used /data | tail -1) + ${1:-0}))k" /data
}

# scramble FILE OFFSET BYTES
scramble() { head -c "$3" /dev/urandom | dd of="$1" seek="$2" oflag=seek_bytes conv=notrunc status=none; }

halve() { truncate -s $(($(stat -c %s "$1") / 2)) "$1"; }

# certs [NAME [DAYS]]: a CA, a certificate that it signed, and a key that belongs to neither, in /certs.
certs() {
  local key=(-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes) name=${1:-*.shop.invalid}
  mkdir -p /certs
  (
    cd /certs || exit
    openssl req -x509 "${key[@]}" -subj '/CN=Shop CA' -keyout ca.key -out ca.crt
    openssl req "${key[@]}" -subj "/CN=$name" -addext "subjectAltName=DNS:$name" -keyout tls.key |
      openssl x509 -req -CA ca.crt -CAkey ca.key -copy_extensions copy -days "${2:-30}" -out tls.crt
    openssl genpkey -algorithm ec -pkeyopt ec_paramgen_curve:P-256 -out other.key
    chmod 644 ./*
  ) 2>/dev/null
}

# pg [OPTION...]: PostgreSQL on 5432, with the database `shop`, which `app` owns with the password `hunter2`.
pg() {
  pg_ctlcluster 15 main start -o "-c fsync=off -c ssl=off $*"
  setpriv --reuid=postgres psql -qX -c "create user app password 'hunter2'" -c 'create database shop owner app'
}

# sql STATEMENT: run it in `shop` as its owner. `admin_sql` runs it as the superuser.
sql() { as psql -qX -v ON_ERROR_STOP=1 -d shop -c "$1"; }
admin_sql() { setpriv --reuid=postgres psql -qX -v ON_ERROR_STOP=1 -d shop -c "$1"; }

# redis [OPTION...]: Redis on 6379.
redis() {
  start redis-server --dir /tmp --save '' "$@"
  port 6379
}

# kube: an API server on 6443, with no nodes. The kubeconfig's token is a service account's, which may do nothing;
# the token `admin` may do anything. The recipe installs etcd-server and kubernetes-server.
kube() {
  kubeconfig
  printf '%s\n' 'admin,admin,0,system:masters' 'deployer,system:serviceaccount:shop:deployer,1' >/certs/tokens
  start etcd --data-dir /tmp/etcd
  start kube-apiserver --etcd-servers http://127.0.0.1:2379 --bind-address 127.0.0.1 --advertise-address 127.0.0.1 \
    --endpoint-reconciler-type none --authorization-mode RBAC --token-auth-file /certs/tokens \
    --tls-cert-file /certs/tls.crt --tls-private-key-file /certs/tls.key --service-account-issuer shop \
    --service-account-key-file /certs/tls.crt --service-account-signing-key-file /certs/tls.key
  await curl -f --cacert /certs/ca.crt -H 'Authorization: Bearer admin' https://api.shop.invalid:6443/readyz
}

kubeconfig() {
  certs api.shop.invalid
  as mkdir -p ~/.kube
  as tee ~/.kube/config >/dev/null <<EOT
clusters: [{name: a, cluster: {server: "https://api.shop.invalid:6443", certificate-authority: /certs/ca.crt}}]
users: [{name: a, user: {token: ${TOKEN:-deployer}}}]
contexts: [{name: a, context: {cluster: a, user: a, namespace: default}}]
current-context: a
EOT
  chmod 600 ~/.kube/config
}
