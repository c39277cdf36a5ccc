# shellcheck shell=bash
# One node: a kubelet and a containerd in namespaces of their own, with their state in $CLUSTER/node-N.

node_address() { echo "10.200.0.$((10 + $1))"; }

# Holds a node's network link, and boots the node again whenever it dies.
run_power() {
  until ip link set eth0 up 2>/dev/null; do sleep 0.1; done
  ip link set lo up
  ip addr add "$(node_address "$1")/24" dev eth0
  ip route add default via "$GATEWAY"
  while :; do
    unshare --mount --uts --pid --fork --mount-proc "$HACK/cluster" _node "$1" || sleep 1
  done
}

# PID 1 of a node.
run_node() {
  local i=$1 dir=$CLUSTER/node-$1
  mkdir -p "$dir" && cd "$dir" || exit
  echo "node-$i" >/proc/sys/kernel/hostname
  isolate_node
  make_cgroup "$CGROUP-$i"
  configure_containerd "$i" "$dir"
  configure_kubelet "$i" "$dir"
  containerd -c containerd.toml >>containerd.log 2>&1 &
  until ctr -a containerd.sock version >/dev/null 2>&1; do sleep 0.2; done
  ctr -a containerd.sock -n k8s.io images import ../pause.tar
  ctr -a containerd.sock -n k8s.io images import ../busybox.tar
  until [ -e ../api-ready ]; do sleep 0.2; done
  kubelet --config kubelet.yaml --kubeconfig ../inside.conf --root-dir "$dir/kubelet" --cert-dir "$dir/pki" \
    --node-ip "$(node_address "$i")" >>kubelet.log 2>&1 &
  # The node dies with its kubelet, but not when the kubelet is merely frozen.
  while [ -e "/proc/$!" ]; do wait $! || true; done
}

isolate_node() {
  local setting
  mkdir -p shadow log
  cat /proc/sys/kernel/random/uuid >shadow/boot_id
  mount --bind shadow/boot_id /proc/sys/kernel/random/boot_id
  mount --make-rshared /
  mount -t tmpfs tmpfs /run
  mount --bind log /var/log
  mkdir -p /var/lib/kubelet /var/lib/cni
  mount -t tmpfs tmpfs /var/lib/kubelet
  mount -t tmpfs tmpfs /var/lib/cni
  # The kubelet writes these machine-wide settings at start; give it private copies.
  for setting in vm/{overcommit_memory,panic_on_oom} kernel/{panic,panic_on_oops,keys/root_max{keys,bytes}}; do
    [ -e "/proc/sys/$setting" ] || continue
    cat "/proc/sys/$setting" >"shadow/${setting//\//.}"
    mount --bind "shadow/${setting//\//.}" "/proc/sys/$setting"
  done
}

make_cgroup() {
  local root=/sys/fs/cgroup controller hierarchy setting
  if [ -e $root/cgroup.controllers ]; then
    for controller in $(<$root/cgroup.controllers); do echo "+$controller" >$root/cgroup.subtree_control || true; done
    mkdir -p "$root/$1"
    return
  fi
  for hierarchy in "$root"/*/; do
    mkdir -p "$hierarchy$1"
    [ -e "${hierarchy}cpuset.mems" ] || continue
    for setting in cpuset.{cpus,mems}; do cat "$hierarchy$setting" >"$hierarchy$1/$setting"; done
  done
}

configure_containerd() {
  local i=$1 dir=$2 plugin port
  mkdir -p cni/bin
  for plugin in bridge host-local loopback; do ln -sf "$TOOLS/cni-$plugin" "cni/bin/$plugin"; done
  cat >cni/10-pods.conflist <<JSON
{"cniVersion": "1.0.0", "name": "pods", "plugins": [{"type": "bridge", "bridge": "cni0", "isDefaultGateway": true,
  "ipam": {"type": "host-local", "subnet": "10.201.$i.0/24", "dataDir": "$dir/ipam"}}]}
JSON
  for port in {5000..5009}; do
    mkdir -p "registries/$GATEWAY:$port"
    printf 'server = "%s"\n[host."%s"]\n' "http://$GATEWAY:$port"{,} >"registries/$GATEWAY:$port/hosts.toml"
  done
  # crun supports cgroup v1 or v2, but no mixture, so where both are mounted it is shown only v1.
  cat >crun <<SH
#!/bin/sh
mountpoint -q /sys/fs/cgroup/unified || exec "$TOOLS/crun" "\$@"
exec unshare --mount --propagation slave sh -c 'umount /sys/fs/cgroup/unified && exec "\$@"' - "$TOOLS/crun" "\$@"
SH
  chmod +x crun
  cat >containerd.toml <<TOML
version = 2
root = "$dir/containerd"
grpc.address = "$dir/containerd.sock"
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "docker.io/library/pause:lab"
restrict_oom_score_adj = true # lowering it needs CAP_SYS_RESOURCE
disable_apparmor = true
cni = { bin_dir = "$dir/cni/bin", conf_dir = "$dir/cni" }
registry = { config_path = "$dir/registries" }
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes]
runc = { runtime_type = "io.containerd.runc.v2" }
crun = { runtime_type = "io.containerd.runc.v2", options = { BinaryName = "$dir/crun" } } # once hack/tools has it
TOML
}

configure_kubelet() {
  cat >kubelet.yaml <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix://$2/containerd.sock
authentication: {x509: {clientCAFile: $CLUSTER/ca.crt}}
cgroupDriver: cgroupfs
cgroupRoot: /$CGROUP-$1
maxPods: 250
makeIPTablesUtilChains: false
oomScoreAdj: 0
failSwapOn: false
resolvConf: ""
clusterDNS: [$DNS_IP]
clusterDomain: cluster.local
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 100Mi}
YAML
}
