# shellcheck shell=bash disable=SC2154
# The four sources of a program. Each reads what catalogue.sh set, and either puts `$TOOLS/$name` in place or
# fails so that the next is tried. They run as conditions, where `set -e` is off, so each step is checked.

from_path() {
  local found
  while read -r found; do
    [[ $found != "$CORONER_CACHE"/* ]] || continue
    $suits "$found" && ln -sf "$found" "$TOOLS/$name" && return
  done < <(type -aP "$program")
  return 1
}

from_conda() {
  local prefix=$CORONER_CACHE/conda/${conda/=/-}
  [ -n "$conda" ] || return 1
  if [ ! -x "$prefix/bin/$program" ]; then
    [ -x "$TOOLS/micromamba" ] || (provide micromamba) || return 1
    say "fetching $conda from conda-forge"
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$conda" || return 1
  fi
  ln -sf "$prefix/bin/$program" "$TOOLS/$name"
}

# Unpacked, not installed: installing would start system services and clash with Docker's containerd.
from_debian() {
  local root=$CORONER_CACHE/debian/$debian
  [ -n "$debian" ] && command -v apt-get >/dev/null || return 1
  [ -d "$root" ] || unpack_debian "$root" || return 1
  link_from "$root"
}

unpack_debian() {
  local lists=$CORONER_CACHE/apt work=$1.partial libraries deb
  # Lists of its own need no root, and leave the machine's as they are.
  local apt=(apt-get -qq -o "Dir::State::Lists=$lists" -o "Dir::Cache=$lists-cache" -o Debug::NoLocking=1
    -o "APT::Sandbox::User=$(id -un)")
  say "fetching $debian from Debian"
  if [ -z "$(find "$lists/updated" -mmin -60 2>/dev/null)" ]; then
    # One unreachable third-party source fails the update, and need not matter.
    mkdir -p "$lists"{,-cache/archives}/partial && "${apt[@]}" update && touch "$lists/updated"
  fi
  mapfile -t libraries < <("${apt[@]}" install --simulate --no-install-recommends "$debian" |
    awk '$1 == "Inst" && $2 ~ /^lib/ && $2 !~ /^(libjs-|libc6|libc-)/ { print $2 }')
  [ -z "$beside" ] || libraries+=("$beside")
  rm -rf "$work" && mkdir -p "$work" && (cd "$work" && "${apt[@]}" download "$debian" "${libraries[@]}") || return 1
  for deb in "$work"/*.deb; do dpkg -x "$deb" "$work" && rm "$deb" || return 1; done
  mv "$work" "$1"
}

from_release() {
  local file=${release##*/} root work expected
  root=$CORONER_CACHE/releases/$(sha256sum <<<"$release" | cut -c1-16)
  work=$root.partial
  [ -n "$release" ] || return 1
  if [ ! -d "$root" ]; then
    say "fetching $release"
    rm -rf "$work" && mkdir -p "$work" && curl -fsSL -o "$work/$file" "$release" || return 1
    expected=$(curl -fsSL "$checksums" | awk -v file="$file" 'NF == 1 || $2 == file || $2 == "*" file { print $1 }')
    [ "$(sha256sum <"$work/$file")" = "$expected  -" ] || die "$release does not match its checksum in $checksums"
    case $file in
      *.tar.gz | *.tgz) tar -C "$work" -xzf "$work/$file" && rm "$work/$file" ;;
      *) chmod +x "$work/$file" && { [ "$file" = "$program" ] || mv "$work/$file" "$work/$program"; } ;;
    esac && mv "$work" "$root" || return 1
  fi
  link_from "$root"
}

# link_from FOLDER: link the program from an unpacked tree, through a wrapper if the tree brings libraries.
link_from() {
  local found libraries
  # The largest, since a script of the same name may start it by its installed path.
  found=$(find "$1" -name "$program" -type f -perm -u+x -not -path '*/etc/*' -not -path '*/share/*' -printf '%s %p\n' |
    sort -n | tail -n 1 | cut -d' ' -f2-)
  [ -n "$found" ] || return 1
  libraries=$(find "$1" \( -name '*.so.*' -o -name 'lib*-[0-9]*.so' \) -printf '%h\n' | sort -u | paste -sd:)
  rm -f "$TOOLS/$name"
  if [ -z "$libraries" ] || is_static "$found"; then
    ln -s "$found" "$TOOLS/$name"
  else
    printf '#!/bin/sh\nLD_LIBRARY_PATH=%q exec %q "$@"\n' "$libraries" "$found" >"$TOOLS/$name"
    chmod +x "$TOOLS/$name"
  fi
}
