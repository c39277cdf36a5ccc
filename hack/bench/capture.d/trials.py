"""Runs containers that fail, and notes when the API server shows each one's end and its report."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from api import Api, Json, require, total, wait
from workloads import Way, healthy_pod, last_words

HEALTHY_PODS = CONTAINERS_PER_POD = 10
# A starved kubelet takes minutes over a hundred Pods.
PATIENCE_SECONDS = 900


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
            require(f"{trial.name} ends", lambda: trial.ended_at is not None, PATIENCE_SECONDS)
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
        require(f"{way.key} runs", lambda: all(trial.running_at is not None for trial in trials), PATIENCE_SECONDS)
        time.sleep(3)  # for the kubelets to finish with the start-ups
        for trial in trials:
            (self.gates / trial.name).write_text("\n")
            time.sleep(interval)
        require(f"{way.key} ends", lambda: all(trial.ended_at is not None for trial in trials), PATIENCE_SECONDS)
        wait(lambda: all(trial.stored_at is not None for trial in trials), 20)

    def open_log_requests(self) -> int:
        return int(total(self.api.call("GET", "/metrics")[1], "apiserver_longrunning_requests", 'subresource="log"'))
