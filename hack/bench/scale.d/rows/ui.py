"""The web page, with ten readers and as many reports as the default caps allow: 2,000, of 32 MiB in all."""

import http.client
import itertools
import json
import os
import re
import statistics
import subprocess
import time
import urllib.parse
from datetime import UTC, datetime
from pathlib import Path

from api import Json
from cluster import Cluster, in_parallel
from processes import MIB, Process
from results import Results

REPORTS, NAMESPACES, REQUESTS, READERS = 2_000, 20, 40, 10
BYTES_EACH = 32 * MIB // REPORTS
WEEK = 7 * 24 * 3600
CAUSES = ["OutOfMemory", "MissingFile", "DependencyUnreachable", "ImageNotFound", "MissingEnvVar", "UnhandledException"]
CAUSES += ["LivenessProbeFailed", "PermissionDenied"]
LOG_LINE = "2026-03-10T10:00:00Z INFO handled GET /api/orders/1234 in 12 ms for customer 5678 from 10.0.3.7\n"


def stamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def report(index: int, now: float) -> Json:
    """An open report on a workload of its own, whose failures are spread over up to a week."""
    name, count = f"service-{index}", 1 + index % 32
    first = now - 60 - WEEK * (index * 37 % REPORTS) / REPORTS
    times = [stamp(first + (now - 60 - first) * step / count) for step in range(count)]
    pods = {f"{name}-5d8f7c9b6-{step:05}": at for step, at in enumerate(times)}
    ledger: Json = {"total": count, "intervals": [{"from": at, "to": at, "count": 1} for at in times]}
    ledger["entries"] = [{"key": pod[-10:], "pod": pod, "through": 1, "at": at} for pod, at in pods.items()]
    occurrence: Json = {"id": "first", "at": times[-1], "symptom": "Exited", "log": {"text": ""}}
    spec: Json = {"subject": {"kind": "Deployment", "name": name}, "class": "Exit", "count": count, "ledger": ledger}
    spec |= {"firstSeen": times[0], "lastSeen": times[-1], "occurrences": [occurrence]}
    summary = f"A file or directory that the program needs does not exist: /data/{name}/settings.yaml."
    diagnosis: Json = {"cause": CAUSES[index % len(CAUSES)], "confidence": "High", "summary": summary}
    diagnosis["evidence"] = [{"origin": "log", "quote": LOG_LINE.strip()}]
    body: Json = {"apiVersion": "coroner.dev/v1alpha1", "kind": "FailureReport", "metadata": {"name": name}}
    body |= {"spec": spec, "status": {"phase": "Active", "impact": "Down", "diagnosis": diagnosis}}
    occurrence["log"]["text"] = LOG_LINE * ((BYTES_EACH - len(json.dumps(body))) // len(LOG_LINE))
    return body


def load(cluster: Cluster, count: int) -> None:
    namespaces, now = cluster.add_namespaces([f"team-{index}" for index in range(NAMESPACES)]), time.time()

    def add(index: int) -> None:
        path = f"/apis/coroner.dev/v1alpha1/namespaces/{namespaces[index % NAMESPACES]}/failurereports"
        body = report(index, now)
        stored = cluster.api.create(path, body) | {"status": body["status"]}
        cluster.api.expect("PUT", f"{path}/{stored['metadata']['name']}/status", stored)

    in_parallel(add, range(count))


def tokens(cluster: Cluster) -> list[str]:
    """One for each reader. They may read every report."""
    rbac, accounts = "rbac.authorization.k8s.io", "/api/v1/namespaces/team-0/serviceaccounts"
    named: Json = {"metadata": {"name": "ui-readers"}}
    rule: Json = {"apiGroups": ["coroner.dev"], "resources": ["failurereports"], "verbs": ["get", "list", "watch"]}
    binding: Json = {"roleRef": {"apiGroup": rbac, "kind": "ClusterRole", "name": "ui-readers"}}
    binding["subjects"] = [{"apiGroup": rbac, "kind": "Group", "name": "system:serviceaccounts:team-0"}]
    cluster.api.create(f"/apis/{rbac}/v1/clusterroles", named | {"rules": [rule]})
    cluster.api.create(f"/apis/{rbac}/v1/clusterrolebindings", named | binding)

    def token(name: str) -> str:
        cluster.api.create(accounts, {"metadata": {"name": name}})
        return str(cluster.api.create(f"{accounts}/{name}/token", {"spec": {}})["status"]["token"])

    return [token(f"reader-{index}") for index in range(READERS)]


class Visitors:
    """They take turns."""

    def __init__(self, url: str, tokens: list[str]) -> None:
        self.connection = http.client.HTTPConnection(urllib.parse.urlsplit(url).netloc)
        self.tokens = itertools.cycle(tokens)

    def get(self, path: str) -> tuple[float, str]:
        """The milliseconds until the last byte, and the page."""
        start = time.monotonic()
        self.connection.request("GET", path, headers={"Authorization": f"Bearer {next(self.tokens)}"})
        response = self.connection.getresponse()
        page = response.read().decode()
        if response.status != 200:
            raise RuntimeError(f"{path} gave {response.status}: {page}")
        return 1000 * (time.monotonic() - start), page


def measure(visitors: Visitors, count: int, results: Results) -> None:
    milliseconds, page = visitors.get("/")
    results.note("the first list", f"{milliseconds:.0f} ms")
    results.exactly("open reports", re.findall(r'Open <span class="pill">(\d+)', page), [str(count)])
    lists = {"the list": "/", "a search": "/?q=settings+service-1"}
    for what, path in (lists | {"trends": "/trends?period=7d", "an incident": "/reports/team-1/service-1"}).items():
        times = [visitors.get(path)[0] for _ in range(REQUESTS)]
        results.note(f"{what}, median of {REQUESTS}", f"{statistics.median(times):.0f} ms")
        if what in lists:
            results.at_most(f"{what}, slowest, in ms", max(times), 300)


def run(folder: Path, size: float, results: Results) -> None:
    count = max(2, round(REPORTS * size))
    with Cluster(folder) as cluster:
        load(cluster, count)
        readers = tokens(cluster)
        environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        command = [os.environ["CORONER_BIN"], "ui", "--visitor-tokens"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
            try:
                assert server.stdout is not None
                measure(Visitors(server.stdout.readline().strip(), readers), count, results)
                results.at_most("peak memory, in MiB", Process(server.pid).peak_memory_mib(), 64)
            finally:
                server.kill()
