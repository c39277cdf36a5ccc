# shellcheck shell=bash
# The cluster's credentials, namespaces and control plane. Everything but Pods shares one admin certificate.

write_credentials() {
  new_certificate ca /CN=coroner-test-ca
  local signed=(-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE)
  new_certificate apiserver /CN=kube-apiserver "${signed[@]}" \
    -addext "subjectAltName=IP:127.0.0.1,IP:$API_IP,IP:$GATEWAY,DNS:kubernetes.default.svc"
  new_certificate admin /CN=admin/O=system:masters "${signed[@]}"
  write_kubeconfig admin.conf "https://127.0.0.1:$CORONER_CLUSTER_PORT"
  write_kubeconfig inside.conf "https://$API_IP"
}

new_certificate() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 -keyout "$1.key" -out "$1.crt" \
    -subj "$2" "${@:3}" 2>>openssl.log
}

write_kubeconfig() {
  install -m 600 /dev/stdin "$1" <<YAML
apiVersion: v1
kind: Config
current-context: test
clusters:
  - name: test
    cluster:
      server: $2
      certificate-authority-data: $(base64 -w0 ca.crt)
users:
  - name: admin
    user:
      client-certificate-data: $(base64 -w0 admin.crt)
      client-key-data: $(base64 -w0 admin.key)
contexts:
  - name: test
    context: {cluster: test, user: admin}
YAML
}

start_namespaces() {
  setsid unshare --net --mount --pid --fork --mount-proc --kill-child "$HACK/cluster" _init "$1" \
    </dev/null >init.log 2>&1 &
  echo $! >unshare.pid
  await 60 test -e network-ready ||
    die "could not make the cluster's namespaces (in a container, that needs --privileged)"
}

# PID 1 of the cluster's PID, mount and network namespaces: nothing can leave them, and ending it ends all.
run_init() {
  local i
  ip link set lo up
  # With an address of its own the bridge does not take a port's, which would change as nodes are added.
  ip link add br0 address 02:00:0a:c8:00:01 type bridge
  ip addr add "$GATEWAY/24" dev br0
  ip addr add "$API_IP/32" dev br0
  ip addr add "$DNS_IP/32" dev br0
  ip link set br0 up
  echo 1 >/proc/sys/net/ipv4/ip_forward
  for ((i = 1; i <= $1; i++)); do
    unshare --net "$HACK/cluster" _power "$i" >"node-$i.log" 2>&1 &
    until [ "$(readlink /proc/$!/ns/net)" != "$(readlink /proc/self/ns/net)" ]; do sleep 0.1; done
    ip link add "node$i" type veth peer name eth0 netns $!
    ip link set "node$i" master br0 up
    ip route add "10.201.$i.0/24" via "$(node_address "$i")"
  done
  touch network-ready
  while :; do
    sleep 3600 &
    wait $! || true
  done
}

start_control_plane() {
  # etcd 3.4 cannot be asked for progress, and without it a watch from "now" on a quiet resource times out after
  # three seconds. Each notification costs CPU, so they are as rare as that allows.
  start_service etcd etcd --data-dir etcd --unsafe-no-fsync --quota-backend-bytes 8000000000 \
    --experimental-watch-progress-notify-interval 2s
  start_service apiserver kube-apiserver --etcd-servers http://127.0.0.1:2379 --secure-port 443 \
    --advertise-address "$GATEWAY" --service-cluster-ip-range 10.96.0.0/16 --authorization-mode RBAC \
    --allow-privileged --client-ca-file ca.crt --tls-cert-file apiserver.crt --tls-private-key-file apiserver.key \
    --kubelet-client-certificate admin.crt --kubelet-client-key admin.key \
    --kubelet-preferred-address-types InternalIP --service-account-issuer https://kubernetes.default.svc \
    --service-account-key-file apiserver.crt --service-account-signing-key-file apiserver.key
  forward "$CORONER_CLUSTER_PORT" "$API_IP:443"
  await_apiserver
  touch api-ready
  start_service controller-manager kube-controller-manager --kubeconfig inside.conf --leader-elect=false \
    --root-ca-file ca.crt --service-account-private-key-file apiserver.key --kube-api-qps 200 --kube-api-burst 400
  start_service scheduler kube-scheduler --kubeconfig inside.conf --leader-elect=false
}

await_apiserver() {
  await 300 curl -sf --noproxy '*' --cacert "$CLUSTER/ca.crt" "https://127.0.0.1:$CORONER_CLUSTER_PORT/readyz" ||
    die "the API server was not ready after 300 s"
}
