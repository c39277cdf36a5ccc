"""Builds a program's image in the cache: a Debian root that all share, under a layer for each other registry."""

import fcntl
import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from recipe import Recipe

CACHE = Path(os.environ["CORONER_CACHE"]) / "record"
ROOT = CACHE / "debian"
BASE = "ca-certificates,iproute2,netbase,openssl,procps,python3,tzdata"
# Recipes use these as clients and as dependencies, through inside/helpers.sh.
SHARED = ["curl", "postgresql", "redis-server"]

# The namespaces take the mounts with them, and anything that a package's scripts leave running.
APT = """
root=$1 && shift
hostname image && mount -t proc proc "$root/proc" && mount --rbind /dev "$root/dev" &&
exec env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive chroot "$root" \
  sh -c 'apt-get -qq update && apt-get -qq install --no-install-recommends "$@"' sh "$@"
"""


def image(recipe: Recipe) -> list[Path]:
    """The folders to overlay, topmost first."""
    CACHE.mkdir(parents=True, exist_ok=True)
    wanted = ((conda, recipe.conda), (pypi, recipe.pypi), (npm, recipe.npm))
    layers = [layer(fill, packages) for fill, packages in wanted if packages]
    debian(SHARED + recipe.debian)
    return [*layers, ROOT]


def run(*command: str | Path) -> None:
    done = subprocess.run(["nice", *command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout[-2000:]}")


def missing_from_root(packages: list[str]) -> list[str]:
    status = ROOT / "var/lib/dpkg/status"
    text = status.read_text() if status.exists() else ""
    installed = re.findall(r"^Package: (\S+)\n(?:.+\n)*?Status: install ok installed", text, re.MULTILINE)
    return sorted(set(packages) - set(installed))


def debian(packages: list[str]) -> None:
    if not missing_from_root(packages):
        return
    with (CACHE / "debian.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not ROOT.exists():
            bootstrap()
        print("fetching", *missing_from_root(packages), "from Debian", file=sys.stderr)
        for name in ("hosts", "resolv.conf"):
            shutil.copyfile(Path("/etc", name), ROOT / "etc" / name)
        run("unshare", "--mount", "--uts", "--pid", "--fork", "sh", "-c", APT, "sh", ROOT, *packages)


def bootstrap() -> None:
    work = ROOT.with_suffix(".partial")
    shutil.rmtree(work, ignore_errors=True)
    run("mmdebstrap", "--variant=apt", "--dpkgopt=force-unsafe-io", f"--include={BASE}", "bookworm", work)
    no_services = work / "usr/sbin/policy-rc.d"
    no_services.write_text("#!/bin/sh\nexit 101\n")
    no_services.chmod(0o755)
    work.rename(ROOT)


def layer(fill: Callable[[Path, list[str]], None], packages: list[str]) -> Path:
    folder = CACHE / f"{fill.__name__}-{hashlib.sha256(' '.join(packages).encode()).hexdigest()[:12]}"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            print("fetching", *packages, "from", fill.__name__, file=sys.stderr)
            work = folder.with_suffix(".partial")
            shutil.rmtree(work, ignore_errors=True)
            work.mkdir()
            fill(work, packages)
            work.rename(folder)
    return folder


def conda(folder: Path, packages: list[str]) -> None:
    prefix = ["--prefix", str(folder / "opt/conda"), "--relocate-prefix", "/opt/conda"]
    run("micromamba", "create", "--yes", *prefix, "--override-channels", "--channel", "conda-forge", *packages)


def pypi(folder: Path, packages: list[str]) -> None:
    target = folder / "usr/local/lib/python3.11/dist-packages"
    options = ["--python", sys.executable, "--python-version", "3.11", "--only-binary", ":all:"]
    run("uv", "pip", "install", "--cache-dir", CACHE / "uv", "--target", target, *options, *packages)
    if not (target / "bin").exists():
        return
    for script in (target / "bin").rename(folder / "usr/local/bin").iterdir():
        first, _, rest = script.read_bytes().partition(b"\n")
        if first.startswith(b"#!") and b"python" in first:
            script.write_bytes(b"#!/usr/bin/python3\n" + rest)


def npm(folder: Path, packages: list[str]) -> None:
    (folder / "app").mkdir()
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
    run("npm", "install", "--cache", CACHE / "npm", "--prefix", folder / "app", *options, *packages)
