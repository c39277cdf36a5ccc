"""Healthy Pods replaced as fast as the operator can watch it, on one core, from a SIMULATED API server."""

import itertools
import os
import time
from pathlib import Path

from api import require
from processes import Coroner
from replay.server import Replay
from replay.world import World
from results import Results

EVENTS, TIMES_BASELINE = 300_000, 2
EVENTS_PER_CHUNK = 4
# The two versions take turns, since a shared host's speed drifts.
ROUNDS = 2
# Time for anything that the churn set off to be written.
AFTERMATH_SECONDS = 5


def cpu_per_event(folder: Path, size: float, results: Results, is_baseline: bool) -> float:
    world, core = World(size, has_failures=False), max(os.sched_getaffinity(0))
    with (
        Replay(folder, world) as server,
        Coroner(folder, server.kubeconfig, core=core, is_baseline=is_baseline) as coroner,
    ):
        coroner.await_ready()
        began, cpu, memory, sent = time.monotonic(), coroner.cpu_seconds(), coroner.memory_mib(), 0
        events = world.rollout(round(EVENTS * size))
        while chunk := list(itertools.islice(events, EVENTS_PER_CHUNK)):
            server.send("pods", chunk)
            sent += len(chunk)
        require("every event is received", lambda: coroner.metric("watch_events_total", '"pods"') >= world.pods + sent)
        took, cpu = time.monotonic() - began, coroner.cpu_seconds() - cpu
        figures = f"{sent} events among {world.pods} Pods, in {took:.1f} s and {cpu:.2f} s of its CPU"
        if is_baseline:
            results.note("version 0.1.0", figures)
            return cpu / sent

        time.sleep(AFTERMATH_SECONDS)
        results.note("this version", figures)
        results.note("memory before and after, MiB", f"{memory:.1f}, {coroner.memory_mib():.1f}")
        results.exactly("writes other than the Lease", server.writes.total() - server.writes["leases"], 0)
        results.exactly("undecodable objects", round(coroner.metric("undecodable_objects_total")), 0)
        return cpu / sent


def run(folder: Path, size: float, results: Results) -> None:
    costs = [cpu_per_event(folder, size, results, is_baseline) for is_baseline in [True, False] * ROUNDS]
    theirs, ours = ROUNDS / sum(costs[::2]), ROUNDS / sum(costs[1::2])
    figures = f"{ours:.0f} against {theirs:.0f}, or {ours / theirs:.2f} times"
    target = f"{TIMES_BASELINE} times version 0.1.0's"
    results.check("events per second of CPU", figures, target, ours >= TIMES_BASELINE * theirs)
