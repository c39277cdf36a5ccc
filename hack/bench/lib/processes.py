"""The operator as a local process, and what any process costs, as the kernel counts it."""

import os
import re
import socket
import subprocess
import urllib.request
from pathlib import Path

from api import require, total

MIB = 1 << 20
REPO = Path(__file__).resolve().parents[3]
DOCKERFILE = REPO / "Dockerfile"
# The commit of version 0.1.0.
BASELINE = "de802db"


class Process:
    def __init__(self, pid: int) -> None:
        self.proc = Path(f"/proc/{pid}")

    def field(self, file: str, name: str) -> int:
        return int((self.proc / file).read_text().partition(f"{name}:")[2].split()[0])

    def memory_mib(self) -> float:
        return self.field("status", "VmRSS") / 1024

    def peak_memory_mib(self) -> float:
        return self.field("status", "VmHWM") / 1024

    def cpu_seconds(self) -> float:
        user, system = (self.proc / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def descriptors(self) -> int:
        return len(os.listdir(self.proc / "fd"))


def install_crd() -> None:
    definition = subprocess.check_output([os.environ["CORONER_BIN"], "generate", "crd"])

    def succeeds(*arguments: str) -> bool:
        command = ["kubectl", *arguments, "-f", "-"]
        return subprocess.run(command, input=definition, check=False, stdout=subprocess.DEVNULL).returncode == 0

    require("the CRD is applied", lambda: succeeds("apply", "--server-side"), 30, every=1)
    # The wait itself fails while the CRD has no conditions yet.
    require("the CRD is established", lambda: succeeds("wait", "--for=condition=Established"), 60, every=1)


def baseline() -> tuple[str, str]:
    """The binary of version 0.1.0, which is built unless CORONER_BASELINE_BIN names it, and its Dockerfile."""
    dockerfile = subprocess.check_output(["git", "-C", REPO, "show", f"{BASELINE}:Dockerfile"], text=True)
    if binary := os.environ.get("CORONER_BASELINE_BIN"):
        return binary, dockerfile
    source = Path(os.environ["CORONER_CACHE"]) / f"source-{BASELINE}"
    source.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "-C", REPO, "archive", BASELINE])
    subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    build = ["cargo", "build", "--quiet", "--locked", "--release", "--bin", "coroner", "--target-dir", "target"]
    subprocess.run(build, cwd=source, check=True)
    return str(source / "target/release/coroner"), dockerfile


class Coroner(Process):
    """`coroner run`, with its default settings unless `config` says otherwise."""

    def __init__(
        self,
        folder: Path,
        kubeconfig: Path | None = None,
        config: str = "{}",
        core: int | None = None,
        is_baseline: bool = False,
    ) -> None:
        binary, dockerfile = baseline() if is_baseline else (os.environ["CORONER_BIN"], DOCKERFILE.read_text())
        settings = folder / "coroner.yaml"
        settings.write_text(config)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.address = f"127.0.0.1:{free.getsockname()[1]}"
        pin = [] if core is None else ["taskset", "--cpu-list", str(core)]
        command = [*pin, binary, "run", "--config", str(settings), "--listen", self.address]
        environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        # The allocator is set as it is in the image.
        environment = dict(re.findall(r"(MALLOC_\w+)=(\d+)", dockerfile)) | environment
        environment["KUBECONFIG"] = str(kubeconfig or os.environ["KUBECONFIG"])
        self.log = folder / "coroner.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=environment)
        super().__init__(self.process.pid)

    def __enter__(self) -> "Coroner":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def await_ready(self, seconds: float = 600) -> None:
        def is_ready() -> bool:
            metrics = self.metrics()
            return total(metrics, "coroner_leader") == total(metrics, "coroner_ready") == 1

        require("Coroner is ready", lambda: self.get("readyz") != "" and is_ready(), seconds)

    def get(self, path: str) -> str:
        if self.process.poll() is not None:
            raise RuntimeError(f"Coroner ended: {self.log.read_text()[-2000:]}")
        try:
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(f"http://{self.address}/{path}", timeout=30) as response:
                return str(response.read().decode())
        except OSError:
            return ""

    def metrics(self) -> str:
        return self.get("metrics")

    def metric(self, name: str, *labels: str) -> float:
        return total(self.metrics(), f"coroner_{name}", *labels)
