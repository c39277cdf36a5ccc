"""Starves the machine, and measures how slowly the API server answers any client."""

import contextlib
import os
import subprocess
import threading
import time
from collections.abc import Iterator

from api import Api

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


class WriteProbe:
    """Rewrites one small ConfigMap over a connection that stays open. No client can store anything sooner."""

    PATH = "/api/v1/namespaces/default/configmaps"

    def __init__(self, api: Api) -> None:
        self.api, self.done = api, threading.Event()
        self.writes: list[tuple[float, float]] = []
        self.thread = threading.Thread(target=self.run, daemon=True)

    def __enter__(self) -> "WriteProbe":
        self.thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.done.set()
        self.thread.join()

    def run(self) -> None:
        self.api.call("POST", self.PATH, {"metadata": {"name": "probe"}})
        while not self.done.wait(PROBE_EVERY_SECONDS):
            began = time.monotonic()
            self.api.call("PATCH", f"{self.PATH}/probe", {"data": {"at": str(began)}})
            self.writes.append((began, time.monotonic()))

    def slowest_ms_since(self, since: float) -> float:
        return max(((ended - began) * 1000 for began, ended in self.writes if ended >= since), default=0.0)
