"""Runs one command as a container would, with only loopback for a network.

`record` starts this file again as the first process of new namespaces, so that all it mounts and starts ends with it.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO

from recipe import Run

INSIDE = Path(__file__).parent / "inside"
HOST = "app-0"
UID = 10001
PATH = "/opt/conda/bin:/usr/local/bin:/usr/sbin:/usr/bin:/app/node_modules/.bin:/usr/lib/postgresql/15/bin"
PEERS = " ".join(f"{name}.shop.invalid" for name in ("api", "cache", "db", "mq", "s3"))
KEPT_BYTES = 1 << 16

MOUNTS = """
mount -t tmpfs -o mode=755 tmpfs "$WORK" && cd "$WORK" && mkdir upper work root
mount -t overlay -o "lowerdir=$LAYERS,upperdir=upper,workdir=work" overlay root && cd root
mkdir -p app data home/app var/cache/python run/record
mount -t proc proc proc
mount -t sysfs -o ro sysfs sys
mount -t tmpfs -o mode=755,size=2g tmpfs data
mount -t tmpfs -o mode=755 tmpfs dev
mount -t tmpfs -o mode=755 tmpfs run/record
mount --bind "$BYTECODE" var/cache/python
for device in null zero full random urandom tty; do cp -a /dev/$device dev; done
mkdir dev/shm && mount -t tmpfs -o size=64m tmpfs dev/shm
ln -s /proc/self/fd dev/fd && ln -s fd/0 dev/stdin && ln -s fd/1 dev/stdout && ln -s fd/2 dev/stderr
ip link set lo up
"""


@dataclass(frozen=True)
class Outcome:
    log: str = ""
    exit_code: int = 0
    trouble: str = ""  # why this run is no recording


def record(run: Run, layers: list[Path], bytecode: Path) -> Outcome:
    """`bytecode` keeps what Python compiles from one run to the next."""
    bytecode.mkdir(parents=True, exist_ok=True)
    bytecode.chmod(0o777)
    unshare = ["unshare", "--mount", "--net", "--uts", "--ipc", "--pid", "--fork", "--kill-child"]
    with tempfile.TemporaryDirectory() as work:
        env = {"PATH": os.environ["PATH"], "WORK": work, "LAYERS": ":".join(map(str, layers))}
        done = subprocess.run(
            ["timeout", "--signal=KILL", str(run.seconds + 240), *unshare, sys.executable, "-B", __file__],
            input=json.dumps(asdict(run)),
            env=env | {"BYTECODE": str(bytecode)},
            capture_output=True,
            text=True,
        )
    if done.returncode:
        return Outcome(log=done.stderr, trouble="the set-up failed")
    return Outcome(**json.loads(done.stdout))


def enter(run: Run) -> None:
    subprocess.run(["sh", "-ec", MOUNTS], check=True)
    root = Path(os.environ["WORK"], "root")
    shutil.copytree(INSIDE, root / "run/record", dirs_exist_ok=True)
    socket.sethostname(HOST)
    os.chroot(root)
    os.chdir("/app")
    Path("/etc/hostname").write_text(f"{HOST}\n")
    Path("/etc/hosts").write_text(f"127.0.0.1 localhost\n127.0.0.1 {HOST}\n127.0.0.1 {PEERS}\n")
    Path("/etc/resolv.conf").write_text("nameserver 127.0.0.1\n")
    for file, line in (("passwd", f"app:x:{UID}:{UID}::/home/app:/bin/sh"), ("group", f"app:x:{UID}:")):
        with Path("/etc", file).open("a") as database:
            print(line, file=database)
    for folder in ("/app", "/data", "/home/app"):
        os.chown(folder, UID, UID)
    for name, text in run.files.items():
        path = Path("/app", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755 if text.startswith("#!") else 0o644)
        os.chown(path, UID, UID)


def shell(script: str, env: dict[str, str]) -> subprocess.Popen[bytes]:
    command = ["bash", "-ec", f"source /run/record/helpers.sh\n{script}"]
    return subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def keep_end(stream: IO[bytes], end: bytearray) -> None:
    while chunk := stream.read(KEPT_BYTES):
        end += chunk
        del end[:-KEPT_BYTES]


def supervise(run: Run) -> Outcome:
    env = {"PATH": PATH, "HOME": "/home/app", "HOSTNAME": HOST, "LANG": "C.UTF-8"}
    env |= {"PYTHONPYCACHEPREFIX": "/var/cache/python", "PYTHONUNBUFFERED": "1"} | run.env
    if shell(run.setup, env).wait():
        sys.exit(1)

    reader, writer = os.pipe()
    os.fchmod(writer, 0o666)  # so that any user can open /dev/stdout
    become = ["setpriv", f"--reuid={run.user}", f"--regid={run.user}", "--clear-groups"]
    command = [*become, "prlimit", "--core=0", *run.limits.split(), "--", *run.command]
    program = subprocess.Popen(
        command, env=env, stdin=subprocess.DEVNULL, stdout=writer, stderr=writer, start_new_session=True
    )
    os.close(writer)
    log = bytearray()
    reading = threading.Thread(target=keep_end, args=(os.fdopen(reader, "rb", buffering=0), log), daemon=True)
    reading.start()

    trouble = await_end(run, program, shell(run.during, env | {"MAIN": str(program.pid)}))
    reading.join(timeout=0.5)  # a surviving child may hold the pipe open
    code = program.returncode
    return Outcome(log.decode(errors="replace"), code if code >= 0 else 128 - code, trouble)


def await_end(run: Run, program: subprocess.Popen[bytes], during: subprocess.Popen[bytes]) -> str:
    """Ends the program, and says what was wrong with how it ended."""
    try:
        if not run.kill:
            program.wait(run.seconds)
            return ""
        if during.wait(run.seconds):
            return "its traffic failed"
        return "" if program.poll() is None else "it ended before it was killed"
    except subprocess.TimeoutExpired:
        return "it ran out of time"
    finally:
        if program.poll() is None:
            os.killpg(program.pid, 9)
            program.wait()


if __name__ == "__main__":
    if os.getpid() != 1:
        sys.exit("this runs only in the namespaces that hack/record makes")
    wanted = Run(**json.load(sys.stdin))
    enter(wanted)
    print(json.dumps(asdict(supervise(wanted))), flush=True)
    os._exit(0)
