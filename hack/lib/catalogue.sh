# shellcheck shell=bash disable=SC2034
# Where each program comes from.

# describe NAME: set, for fetch.sh,
#   program    its file name, where that is not NAME
#   suits      a command that, given a path, says whether that copy will do
#   conda      its conda-forge package
#   debian     its Debian package, and `beside`, another that it needs and that is no library
#   release    its maker's download, and `checksums`, the maker's SHA-256 list for it
describe() {
  local arch kubernetes=$CORONER_KUBERNETES_VERSION github=https://github.com
  arch=$(go_arch)
  case $1 in
    kube-apiserver | kube-controller-manager | kube-scheduler | kube-proxy | kubelet | kubectl)
      case $1 in
        kubectl) conda=kubernetes-client=$kubernetes suits="prints v${kubernetes%.*}. version --client" ;;
        kube-proxy | kubelet) conda=kubernetes-node=$kubernetes suits="prints v$kubernetes --version" ;;
        *) conda=kubernetes-server=$kubernetes suits="prints v$kubernetes --version" ;;
      esac
      release=https://dl.k8s.io/release/v$kubernetes/bin/linux/$arch/$1 checksums=$release.sha256
      ;;
    helm | helm3)
      local version=4.2.0
      [ "$1" = helm ] || version=3.19.0
      program=helm conda=kubernetes-helm=$version suits="prints v${version%%.*}. version --short"
      release=https://get.helm.sh/helm-v$version-linux-$arch.tar.gz checksums=$release.sha256sum
      ;;
    etcd)
      debian=etcd-server suits="prints Version:.3.[456] --version"
      checksums=$github/etcd-io/etcd/releases/download/v3.5.21/SHA256SUMS
      release=${checksums%/*}/etcd-v3.5.21-linux-$arch.tar.gz
      ;;
    containerd | containerd-shim-runc-v2 | ctr)
      debian=containerd
      release=$github/containerd/containerd/releases/download/v1.7.27/containerd-static-1.7.27-linux-$arch.tar.gz
      checksums=$release.sha256sum
      ;;
    runc)
      debian=runc checksums=$github/opencontainers/runc/releases/download/v1.2.6/runc.sha256sum
      release=${checksums%/*}/runc.$arch
      ;;
    cni-bridge | cni-host-local | cni-loopback)
      program=${1#cni-} suits=false debian=containernetworking-plugins # `bridge` on PATH is iproute2's
      release=$github/containernetworking/plugins/releases/download/v1.6.2/cni-plugins-linux-$arch-v1.6.2.tgz
      checksums=$release.sha256
      ;;
    prometheus | promtool)
      debian=prometheus checksums=$github/prometheus/prometheus/releases/download/v2.53.4/sha256sums.txt
      release=${checksums%/*}/prometheus-2.53.4.linux-$arch.tar.gz
      ;;
    alertmanager) program=prometheus-alertmanager debian=prometheus-alertmanager ;;
    amtool) debian=prometheus-alertmanager ;;
    micromamba)
      release=$github/mamba-org/micromamba-releases/releases/download/2.3.2-0/micromamba-linux
      if [ "$arch" = amd64 ]; then release+=-64; else release+=-aarch64; fi
      checksums=$release.sha256
      ;;
    busybox) debian=busybox-static suits=is_static ;;
    coredns) conda=coredns=1.8.4 ;;
    postgres) conda=postgresql=17 suits=false ;; # the tests need its whole prefix
    nft) debian=nftables ;;
    ip) debian=iproute2 ;;
    pgrep) debian=procps ;;
    buildah | crun | curl | docker-registry | jq | mmdebstrap | openssl | socat) debian=$1 ;;
    seaweedfs | weed) program=weed conda=seaweedfs=4.18 ;;
    chromium) program=chromium-headless-shell debian=chromium-headless-shell beside=chromium-common ;;
    oauth2-proxy) conda=oauth2-proxy=7.15.1 ;;
    stern) conda=stern=1.34.0 ;;
    tinyproxy) debian=tinyproxy-bin ;;
    aws) conda=awscli=2 suits="prints aws-cli.2. --version" ;;
    ruff) conda=ruff=0.16.9 suits="prints 0.16. --version" ;;
    mypy) conda=mypy=2.3.0 suits="prints mypy.2.3. --version" ;;
    python3) conda=python=3.11 suits="prints Python.3.1[1-9] --version" ;;
    uv) conda=uv=0.12.21 ;;
    actionlint) conda=actionlint=1.7.12 ;;
    cargo-deny) conda=cargo-deny=0.19.0 suits="prints 0.19. --version" ;;
    shellcheck) conda=shellcheck=0.11.0 suits="prints 0.11. --version" ;;
    *) die "no tool is called $1: see hack/lib/catalogue.sh" ;;
  esac
}

# prints PATTERN ARGUMENT... PROGRAM
prints() { [[ $("${@: -1}" "${@:2:$#-2}" 2>/dev/null) =~ $1 ]]; }

is_static() { ! ldd "$1" >/dev/null 2>&1; }
