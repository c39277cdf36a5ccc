"""500 workloads fail among 150,000 Pods while the rules change, on a SIMULATED API server."""

import time
from pathlib import Path

from api import Json, require
from processes import Coroner
from replay.server import Replay
from replay.world import World
from results import Results

WORKLOADS, LIMIT_MIB, BYSTANDER_SECONDS = 500, 128, 1
CONFIG = "reports: {maxTotalBytes: 256Mi}"
CAUSE = "DatabaseMoved"


def rule() -> Json:
    own = {"name": "moved", "cause": CAUSE, "match": ["cannot reach the database"], "summary": "The database moved."}
    kind = {"apiVersion": "coroner.dev/v1alpha1", "kind": "FailureRule"}
    return kind | {"metadata": {"name": "moved"}, "spec": {"rules": [own]}}


def run(folder: Path, size: float, results: Results) -> None:
    world = World(size, has_failures=False)
    # The burst leaves the last namespace alone, and the unrelated failure is there.
    bystander = world.namespaces - 1
    apps = [app for app in range(world.replicas // 10) if app % world.namespaces != bystander]
    apps = apps[: round(WORKLOADS * size)]
    with Replay(folder, world) as server, Coroner(folder, server.kubeconfig, CONFIG) as coroner:
        coroner.await_ready()
        stored = server.reports.objects

        def has_report(app: int) -> bool:
            return any(f"service-{app:06}" in name for _, name in list(stored))

        began = time.monotonic()
        server.send("pods", [(b"MODIFIED", world.break_workload(app)) for app in apps])
        require("the burst is being stored", lambda: len(stored) >= len(apps) // 10, every=0.01)
        for namespace in {f"team-{app % world.namespaces:06}" for app in apps}:
            server.rules.handle("POST", namespace, "", "", rule())

        waiting, failed_at = len(apps) - len(stored), time.monotonic()
        server.send("pods", [(b"MODIFIED", world.break_workload(bystander))])
        require("the unrelated failure is stored", lambda: has_report(bystander), every=0.01)
        took = time.monotonic() - failed_at
        results.note("reports still to be written when it failed", waiting)
        results.at_most("seconds to store the unrelated failure", took, BYSTANDER_SECONDS)

        require("every failure is stored", lambda: len(stored) > len(apps), 600)
        results.note("all were stored after", f"{time.monotonic() - began:.0f} s")

        def by_new_rules() -> int:
            return sum(f'"cause":"{CAUSE}"'.encode() in report for report in list(stored.values()))

        require("the new rules have diagnosed them", lambda: by_new_rules() >= len(apps), 600, every=1)
        results.note("and diagnosed by the new rules after", f"{time.monotonic() - began:.0f} s")
        results.exactly("reports that the new rules diagnosed", by_new_rules(), len(apps))
        results.at_most("peak memory, MiB", coroner.peak_memory_mib(), LIMIT_MIB)
