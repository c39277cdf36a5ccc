"""Runs the capture benchmark against the cluster in KUBECONFIG. `hack/bench/capture` starts it."""

import contextlib
import json
import math
import os
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from api import Api, Json, require, total, wait
from processes import install_crd
from tools import SampledCoroner, Stern
from workloads import BURST, CROWD, QUIET, RACES, UNSEEN, Way, healthy_pod, last_words

HEALTHY_PODS = CONTAINERS_PER_POD = 10
PHASES = ["races", "quiet", "burst", "crowd", "unseen"]


@dataclass
class Trial:
    way: Way
    name: str
    # When the benchmark's own watches first showed the container running, its end, and a report with its last line.
    running_at: float | None = None
    ended_at: float | None = None
    stored_at: float | None = None
    missing: str = "no report"
    detail: str = ""

    def seen_running(self) -> str:
        if self.running_at is None or self.ended_at is None:
            return "never seen running"
        return f"seen running for {(self.ended_at - self.running_at) * 1000:.0f} ms"


class Bench:
    def __init__(self, api: Api, gates: Path) -> None:
        self.api, self.gates = api, gates
        self.trials: dict[str, Trial] = {}
        self.deleter = ThreadPoolExecutor(16)
        api.watch("/api/v1/pods", self.on_pod)
        api.watch("/apis/coroner.dev/v1alpha1/failurereports", self.on_report)

    def on_pod(self, arrived: float, kind: str, pod: Json) -> None:
        trial = self.trials.get(pod["metadata"].get("labels", {}).get("trial", ""))
        if trial is None or trial.ended_at is not None:
            return
        status: Json = next(iter(pod["status"].get("containerStatuses", [])), {"state": {}, "lastState": {}})
        if "running" in status["state"] and trial.running_at is None:
            trial.running_at = arrived
        if kind == "DELETED" or "terminated" in status["state"] or "terminated" in status["lastState"]:
            trial.ended_at = arrived
            if trial.way.deletion:
                path = f"/api/v1/namespaces/{trial.way.key}/pods/{trial.name}"
                self.deleter.submit(self.api.call, "DELETE", path, trial.way.deletion)

    def on_report(self, arrived: float, _kind: str, report: Json) -> None:
        trial = self.trials.get(report["spec"]["subject"]["name"])
        if trial is None or trial.stored_at is not None:
            return
        for log in (occurrence.get("log", {}) for occurrence in report["spec"].get("occurrences", [])):
            trial.missing, trial.detail = log.get("missing", "no last line"), log.get("detail", "")
            if trial.name in last_words(log.get("text", "")):
                trial.stored_at = arrived

    def namespace(self, name: str) -> None:
        self.api.create("/api/v1/namespaces", {"metadata": {"name": name}})
        account = f"/api/v1/namespaces/{name}/serviceaccounts/default"
        require(f"{name} can run Pods", lambda: self.api.call("GET", account)[0] == 200)

    def start(self, way: Way, index: int) -> Trial:
        trial = Trial(way, f"{way.key}-{index}")
        self.trials[trial.name] = trial
        os.mkfifo(self.gates / trial.name)
        self.api.create(*way.manifest(trial.name, self.gates))
        return trial

    def start_healthy(self) -> None:
        self.namespace("healthy")
        path = "/api/v1/namespaces/healthy/pods"
        for index in range(HEALTHY_PODS):
            self.api.create(path, healthy_pod(f"healthy-{index}", CONTAINERS_PER_POD))

        def running() -> int:
            pods = json.loads(self.api.call("GET", path)[1])["items"]
            return sum(status["ready"] for pod in pods for status in pod["status"].get("containerStatuses", []))

        require("the healthy containers run", lambda: running() == HEALTHY_PODS * CONTAINERS_PER_POD)

    def races(self, ways: list[Way], repetitions: int) -> None:
        def run(way: Way, index: int) -> None:
            trial = self.start(way, index)
            require(f"{trial.name} ends", lambda: trial.ended_at is not None)
            wait(lambda: trial.stored_at is not None, 10)

        def repeat(way: Way) -> None:
            self.namespace(way.key)
            with ThreadPoolExecutor(way.at_once) as pool:
                list(pool.map(run, [way] * repetitions, range(repetitions)))

        with ThreadPoolExecutor(len(ways)) as pool:
            list(pool.map(repeat, ways))

    def gated(self, way: Way, count: int, interval: float) -> None:
        """Starts containers that wait, and when all run lets them fail, `interval` seconds apart."""
        self.namespace(way.key)
        trials = [self.start(way, index) for index in range(count)]
        require(f"{way.key} runs", lambda: all(trial.running_at is not None for trial in trials))
        time.sleep(3)  # for the kubelets to finish with the start-ups
        for trial in trials:
            (self.gates / trial.name).write_text("\n")
            time.sleep(interval)
        require(f"{way.key} ends", lambda: all(trial.ended_at is not None for trial in trials))
        wait(lambda: all(trial.stored_at is not None for trial in trials), 20)

    def open_log_requests(self) -> int:
        return int(total(self.api.call("GET", "/metrics")[1], "apiserver_longrunning_requests", 'subresource="log"'))


def row(trials: list[Trial], stern: Stern) -> str:
    delays = sorted(max(0.0, t.stored_at - t.ended_at) for t in trials if t.stored_at and t.ended_at)
    ranks = [f"{delays[math.ceil(share * len(delays)) - 1] * 1000:.0f}" if delays else "" for share in (0.5, 0.99)]
    reasons = Counter(trial.missing for trial in trials if trial.stored_at is None)
    lost = "".join(f", {count} {reason}" for reason, count in reasons.items())
    by_stern = sum(trial.name in stern.kept for trial in trials)
    cells = [trials[0].way.title, len(trials), f"{len(trials) - reasons.total()}{lost}", by_stern, *ranks]
    return "| " + " | ".join(map(str, cells)) + " |"


def measure(bench: Bench, coroner: SampledCoroner, cleanup: contextlib.ExitStack, options: Namespace) -> None:
    bench.start_healthy()
    healthy_before = bench.open_log_requests()
    stern = Stern()
    cleanup.callback(stern.process.kill)
    require("stern follows the healthy containers", lambda: bench.open_log_requests() >= healthy_before + 100)
    healthy_stern = bench.open_log_requests() - healthy_before

    scale = options.repetitions / 30
    phases = {
        "races": lambda: bench.races(RACES, options.repetitions),
        "quiet": lambda: bench.gated(QUIET, math.ceil(100 * scale), 0.7),
        "burst": lambda: bench.gated(BURST, math.ceil(50 * scale), 0),
        "crowd": lambda: bench.gated(CROWD, math.ceil(110 * scale), 0),
        "unseen": lambda: bench.races(UNSEEN, math.ceil(100 * scale)),
    }
    costs = []
    for phase in options.only:
        began, coroner_bytes, stern_bytes = time.monotonic(), coroner.bytes_read, stern.bytes_read
        coroner.most_streams = stern.most_streams = 0
        print(f"running: {phase}", file=sys.stderr)
        phases[phase]()
        read = [(coroner.bytes_read - coroner_bytes) >> 10, (stern.bytes_read - stern_bytes) >> 10]
        cells = [phase, round(time.monotonic() - began), coroner.most_streams, stern.most_streams, *read]
        costs.append("| " + " | ".join(map(str, cells)) + " |")
    time.sleep(5)  # stern's last lines
    memory = f"Coroner {coroner.peak_memory_mib():.0f} MiB, stern {stern.peak_memory_mib():.0f} MiB"
    stern.process.kill()
    wait(lambda: bench.open_log_requests() == 0, 30)

    print("\n| how the log is lost | runs | Coroner kept | stern kept | stored, p50 ms | p99 ms |")
    print("| --- " * 6 + "|")
    for way in [*RACES, QUIET, BURST, CROWD, *UNSEEN]:
        if trials := [trial for trial in bench.trials.values() if trial.way is way]:
            print(row(trials, stern))
    for trial in bench.trials.values():
        losers = ["Coroner"] * (trial.stored_at is None) + ["stern"] * (trial.name not in stern.kept)
        if losers:
            print(f"{trial.name}, {trial.seen_running()}, was lost by {' and '.join(losers)}. {trial.detail}")
    print("\n| phase | seconds | most streams, Coroner | stern | KiB read, Coroner | stern |")
    print("| --- " * 6 + "|", *costs, sep="\n")
    print(f"\nLog streams at the API server with only the healthy containers: Coroner {healthy_before}", end="")
    print(f" before and {bench.open_log_requests()} after, stern {healthy_stern}.\nPeak memory: {memory}.")


def main() -> None:
    parser = ArgumentParser(prog="hack/bench/capture")
    parser.add_argument("--repetitions", type=int, default=30, help="runs of each race; the other phases scale with it")
    parser.add_argument("--only", nargs="+", choices=PHASES, default=PHASES)
    options = parser.parse_args()
    with contextlib.ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir="/var/tmp")))
        gates = folder / "gates"
        gates.mkdir()
        install_crd()
        coroner = SampledCoroner(folder)
        cleanup.push(coroner)
        cleanup.callback(lambda: print(coroner.log.read_text()[-4000:] if sys.exc_info()[0] else "", file=sys.stderr))
        coroner.await_ready()
        measure(Bench(Api(folder), gates), coroner, cleanup, options)


main()
