"""Starves the machine, and measures how slowly the API server answers any client."""

import contextlib
import os
import subprocess
import threading
import time
from collections.abc import Callable, Iterator

from api import Api
from trials import HEALTHY_PODS

BUSY_LOOPS_PER_CORE = 2
PROBE_EVERY_SECONDS = 0.25
# It ends with its parent, even if that is killed.
BUSY_LOOP = 'while kill -0 "$PPID"; do :; done'


@contextlib.contextmanager
def starved() -> Iterator[None]:
    """Linux shares CPU by session, so each loop has its own, as each of the cluster's processes does."""
    count = BUSY_LOOPS_PER_CORE * len(os.sched_getaffinity(0))
    loops = [subprocess.Popen(["sh", "-c", BUSY_LOOP], start_new_session=True) for _ in range(count)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def write(api: Api, turn: int) -> None:
    path, body = "/api/v1/namespaces/default/configmaps", {"metadata": {"name": "probe"}, "data": {"turn": str(turn)}}
    api.call(*(("PATCH", f"{path}/probe") if turn else ("POST", path)), body)


def read_log(api: Api, turn: int) -> None:
    api.call("GET", f"/api/v1/namespaces/healthy/pods/healthy-{turn % HEALTHY_PODS}/log?container=c0&tailLines=1")


class Probe:
    """Repeats one small request over a connection that stays open. No client gets an answer sooner."""

    def __init__(self, api: Api, request: Callable[[Api, int], None]) -> None:
        self.api, self.request, self.done = api, request, threading.Event()
        self.times: list[tuple[float, float]] = []
        self.thread = threading.Thread(target=self.run, daemon=True)

    def __enter__(self) -> "Probe":
        self.thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.done.set()
        self.thread.join()

    def run(self) -> None:
        while not self.done.wait(PROBE_EVERY_SECONDS):
            began = time.monotonic()
            self.request(self.api, len(self.times))
            self.times.append((began, time.monotonic()))

    def slowest_ms_since(self, since: float) -> int:
        return round(max(((ended - began) * 1000 for began, ended in self.times if ended >= since), default=0))
