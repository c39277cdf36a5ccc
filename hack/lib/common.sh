# shellcheck shell=bash disable=SC2034
# The settings and messages that every script under hack/ shares. docs/internals/contributing.md describes the settings.
set -euo pipefail

HACK=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
REPO=$(dirname "$HACK")

export CORONER_CACHE=${CORONER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/coroner}
export CORONER_CLUSTER_PORT=${CORONER_CLUSTER_PORT:-16443}
export CORONER_CLUSTER_DIR=${CORONER_CLUSTER_DIR:-/var/tmp/coroner-cluster-$CORONER_CLUSTER_PORT}
CLUSTER=$CORONER_CLUSTER_DIR
# A running cluster remembers its version, so that only `up` has to be told.
export CORONER_KUBERNETES_VERSION=${CORONER_KUBERNETES_VERSION:-$(cat "$CLUSTER/version" 2>/dev/null || echo 1.34.3)}

TOOLS=$CORONER_CACHE/bin/$CORONER_KUBERNETES_VERSION
export PATH=$TOOLS:$PATH:/usr/sbin:/sbin

say() { echo "$*" >&2; }

die() {
  say "error: $*"
  exit 1
}

# usage: print the calling script's opening comment and fail.
usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" >&2
  exit 2
}

# await SECONDS COMMAND...: run COMMAND, quietly, until it succeeds or the time is up.
await() {
  local deadline=$((SECONDS + $1))
  shift
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || return 1
    sleep 0.3
  done
}

require_linux() {
  [ "$(uname -s)" = Linux ] || die "the test cluster runs real kubelets, so it needs Linux." \
    "Use a Linux VM, or give 'make demo' a cluster of your own (see docs/tasks/install.md)."
}

require_root_or_sudo() {
  require_linux
  [ "$EUID" = 0 ] || { command -v sudo >/dev/null && sudo true; } ||
    die "the test cluster makes namespaces and cgroups, so it needs root or sudo."
}

go_arch() {
  case $(uname -m) in
    x86_64) echo amd64 ;;
    aarch64 | arm64) echo arm64 ;;
    *) die "$(uname -m) is not supported: the harness knows x86_64 and aarch64" ;;
  esac
}

# step COMMAND...: run a command, saying which and when.
step() {
  local line="$*"
  say "==> [$((SECONDS / 60))m$((SECONDS % 60))s] ${line:0:100}"
  "$@"
}
