"""150,000 Pods, 5,000 Nodes, 20,000 Jobs and 2,000 full reports, from a SIMULATED API server."""

import json
import time
from dataclasses import dataclass
from pathlib import Path

from api import require
from processes import Coroner
from replay.server import Replay
from replay.world import World
from results import Results

LIMIT_MIB = 128
# By default a quarter as many full reports would be kept.
CONFIG = "reports: {maxTotalBytes: 256Mi}"
FULL_OCCURRENCES = 3
# With more, the operator would trim the report to leave room for its status.
COPIED_LOG_BYTES = 13_000
SETTLE_SECONDS, IDLE_SECONDS = 2, 10
# Ten times the objects may cost this many times as much, which allows for noise and for tables that double.
LINEAR = 12


@dataclass
class Cost:
    peak_mib: float
    sync_cpu_seconds: float


def fill(report: bytes) -> bytes:
    """Repeats the report's one occurrence until it is near its size limit."""
    parsed = json.loads(report)
    first = parsed["spec"]["occurrences"][0]
    log = first["log"] | {"text": first["log"]["text"][-COPIED_LOG_BYTES:]}
    names = (f"earlier-{index}" for index in range(FULL_OCCURRENCES - 1))
    parsed["spec"]["occurrences"][:0] = [first | {"id": name, "signature": name, "log": log} for name in names]
    return json.dumps(parsed, separators=(",", ":")).encode()


def first_start(folder: Path, server: Replay, results: Results) -> float:
    """The operator finds every failure and writes its report."""
    with Coroner(folder, server.kubeconfig, CONFIG) as coroner:
        coroner.await_ready()

        def is_done() -> bool:
            return sum(b'"diagnosis":' in it for it in list(server.reports.objects.values())) >= server.world.failures

        require("every failure has a diagnosed report", is_done, 600, every=2)
        results.note("first start, writing the reports", f"peak {coroner.peak_memory_mib():.1f} MiB")
        return coroner.peak_memory_mib()


def measure(folder: Path, size: float, results: Results) -> Cost:
    world = World(size, has_failures=True)
    counts = ", ".join(f"{count} {resource}" for resource, (count, _) in world.lists.items())
    results.note("serving", f"{counts}; a Pod is {len(world.pod(1))} bytes")
    with Replay(folder, world) as server:
        first_peak = first_start(folder, server, results)
        server.forget_operator()
        reports = server.reports.objects = {key: fill(report) for key, report in server.reports.objects.items()}
        results.note("reports", f"{len(reports)}, of {sum(map(len, reports.values())) // len(reports)} bytes")

        began = time.monotonic()
        with Coroner(folder, server.kubeconfig, CONFIG) as coroner:
            coroner.await_ready()
            cpu, took = coroner.cpu_seconds(), time.monotonic() - began
            results.note("restart", f"ready in {took:.1f} s, {cpu:.2f} s of CPU, {coroner.peak_memory_mib():.1f} MiB")
            time.sleep(SETTLE_SECONDS)
            require("nothing is left to write", lambda: coroner.metric("queue_depth") == 0, 600, every=2)
            settled = coroner.cpu_seconds()
            time.sleep(IDLE_SECONDS)
            results.note("then at rest", f"{(coroner.cpu_seconds() - settled) / IDLE_SECONDS:.1%} of a core")

            # The watch of Services begins at the present, with no list.
            relisted = set(server.streams) - {"services"}
            watched = sum(count for resource, (count, _) in world.lists.items() if resource in relisted)
            listed = coroner.metric("watch_events_total") + len(reports) + watched
            server.expire_watches()
            require("everything is listed again", lambda: coroner.metric("watch_events_total") >= listed, 600, every=1)
            results.note("after a relist of everything", f"peak {coroner.peak_memory_mib():.1f} MiB")
            results.note("writes since the restart", dict(server.writes))
            results.exactly("reports known", round(coroner.metric("reports_stored")), world.failures)
            results.exactly("undecodable objects", round(coroner.metric("undecodable_objects_total")), 0)
            return Cost(max(first_peak, coroner.peak_memory_mib()), cpu)


def run(folder: Path, size: float, results: Results) -> None:
    tenth, whole = measure(folder, size / 10, results), measure(folder, size, results)
    results.at_most("peak memory, MiB", whole.peak_mib, LIMIT_MIB)
    results.at_most("memory, times a tenth's", whole.peak_mib / tenth.peak_mib, LINEAR)
    results.at_most("CPU to sync, times a tenth's", whole.sync_cpu_seconds / tenth.sync_cpu_seconds, LINEAR)
