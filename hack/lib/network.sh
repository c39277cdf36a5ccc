# shellcheck shell=bash
# What makes Services work: a kube-proxy for each node, and CoreDNS as a Deployment with no upstream resolver.

network_up() {
  local folder
  for folder in "$CLUSTER"/node-*/; do start_kube_proxy "$(basename "$folder")"; done
  write_coredns_image
  sed "s/DNS_IP/$DNS_IP/" "$HACK/lib/coredns.yaml" | kubectl apply -f - >/dev/null
  kubectl -n kube-system rollout status deployment/coredns --timeout 180s >/dev/null
  for folder in "$CLUSTER"/node-*/; do
    await 120 resolves_on "$(basename "$folder")" || die "names do not resolve on $(basename "$folder")"
  done
}

network_down() {
  local folder node
  sed "s/DNS_IP/$DNS_IP/" "$HACK/lib/coredns.yaml" | kubectl delete --ignore-not-found -f - >/dev/null
  for folder in "$CLUSTER"/node-*/; do
    node=$(basename "$folder")
    [ -e "$CLUSTER/services/kube-proxy-$node.command" ] || continue
    stop_service "kube-proxy-$node"
    on_node "$node" nft flush ruleset
  done
}

# on_node NODE COMMAND...: run a command on a node's network.
on_node() { nsenter -t "$(node_process "$1" kubelet)" --net -- "${@:2}"; }

resolves_on() { on_node "$1" busybox nslookup -type=a -timeout=1 kubernetes.default.svc.cluster.local "$DNS_IP"; }

start_kube_proxy() {
  local network=$CLUSTER/$1/network
  # A file that stands for the node's network, which the cluster's own PID namespace can name.
  inside mountpoint -q "$network" || {
    touch "$network"
    inside mount --bind "/proc/$(inside pgrep -of "cluster _power ${1#node-}$")/ns/net" "$network"
  }
  # The zeros leave the machine's connection tracking as it is.
  cat >"$CLUSTER/$1/kube-proxy.yaml" <<YAML
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
clientConnection: {kubeconfig: $CLUSTER/inside.conf}
hostnameOverride: $1
mode: nftables
featureGates: {NFTablesProxyMode: true} # off by default before 1.31
clusterCIDR: 10.201.0.0/16
oomScoreAdj: 0
conntrack: {maxPerCore: 0, tcpEstablishedTimeout: 0s, tcpCloseWaitTimeout: 0s}
YAML
  start_service "kube-proxy-$1" nsenter "--net=$network" kube-proxy --config "$1/kube-proxy.yaml"
}

write_coredns_image() {
  local root=$CLUSTER/coredns library
  [ ! -e "$root" ] || return 0
  mkdir "$root"
  cp -L "$TOOLS/coredns" "$root/"
  for library in $(ldd "$root/coredns" 2>/dev/null | grep -o '/[^ ]*'); do cp -L --parents "$library" "$root"; done
  add_image docker.io/library/coredns:lab "$root" '["/coredns"]'
}
