"""How soon an alert reaches a webhook and, through Alertmanager, Slack's stand-in, while a third receiver hangs."""

import functools
import json
import math
import socket
import statistics
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from api import Json, require, wait
from cluster import REPORTS, Cluster, harness, in_parallel
from kubelets import Kubelets
from objects import job, real_job
from processes import Coroner
from results import Results

FAILURES, SECONDS_APART = 10, 7
STORM, STORM_SECONDS, NAMESPACES = 200, 10, 4
EXAMPLES = Path(__file__).resolve().parents[4] / "deploy" / "monitoring"
GATEWAY, SLACK_PORT, ALERTMANAGER_PORT = "10.200.0.1", 9099, 9093


class Receiver(ThreadingHTTPServer):
    """Keeps each request's time of arrival, path and body."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.received: list[tuple[float, str, str]] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def arrival(self, path: str, words: str) -> float:
        return min((at for at, own, body in self.received if own == path and words in body), default=math.inf)


class Handler(BaseHTTPRequestHandler):
    server: Receiver

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.received.append((time.monotonic(), self.path, body))
        self.send_response(200)
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"ok")

    def log_message(self, *_: object) -> None:
        pass


class Relay(threading.Thread):
    """Joins a Unix socket, which the cluster's network can reach, to the receiver."""

    def __init__(self, path: Path, receiver: Receiver) -> None:
        super().__init__(daemon=True)
        self.listener, self.receiver = socket.socket(socket.AF_UNIX), receiver
        self.listener.bind(str(path))
        self.listener.listen()

    def run(self) -> None:
        while True:
            self.receiver.process_request(self.listener.accept()[0], ("relay", 0))


def start_alertmanager(folder: Path, receiver: Receiver) -> str:
    """With the example's routes and Slack template. Gives its URL on this machine."""
    Relay(folder / "slack.sock", receiver).start()
    harness("start", "slack", "socat", f"TCP-LISTEN:{SLACK_PORT},bind=127.0.0.1,fork", f"UNIX:{folder}/slack.sock")
    config = (EXAMPLES / "notifications.yaml").read_text().partition("    email_configs:")[0]
    config = config.replace("https://hooks.slack.com/services/YOUR/OWN/URL", f"http://127.0.0.1:{SLACK_PORT}/slack")
    (folder / "alertmanager.yaml").write_text(config.replace("[coroner.tmpl]", f"[{EXAMPLES}/coroner.tmpl]"))
    harness("serve", "alertmanager", str(folder / "alertmanager.yaml"), str(ALERTMANAGER_PORT))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    harness("forward", str(port), f"{GATEWAY}:{ALERTMANAGER_PORT}")
    return f"http://127.0.0.1:{port}"


def watch_alerts(cluster: Cluster) -> dict[str, float]:
    """When the benchmark's own watch first showed each Job's report as alerting."""
    alerted: dict[str, float] = {}

    def note(at: float, _: str, report: Json) -> None:
        status = report.get("status", {})
        if status.get("impact") == "Down" and "notAlerting" not in status:
            alerted.setdefault(report["spec"]["subject"]["name"], at)

    cluster.api.watch(REPORTS, note)
    return alerted


def one_at_a_time(cluster: Cluster, receiver: Receiver, count: int, results: Results) -> None:
    alerted, names = watch_alerts(cluster), [f"load-{index}-run" for index in range(count)]
    cluster.add_namespaces(["shop"])
    for name in names:
        cluster.api.create("/apis/batch/v1/namespaces/shop/jobs", real_job({"name": name}, "cat /data/input.csv"))
        time.sleep(SECONDS_APART)
    require("every Job alerts", lambda: len(alerted) == count)
    for path, what in [("/json", "the webhook"), ("/slack", "Slack's stand-in, through Alertmanager")]:

        def delays(path: str = path) -> list[float]:
            return [receiver.arrival(path, f"job/{name} ") - alerted[name] for name in names]

        wait(lambda: max(delays()) < math.inf, 30)
        results.note(f"median seconds from the alert to {what}", round(statistics.median(delays()), 2))
        results.at_most(f"the slowest of {count}", max(delays()), 10)


def storm(cluster: Cluster, receiver: Receiver, count: int, results: Results) -> None:
    kubelets = Kubelets(cluster, NAMESPACES)
    namespaces = cluster.add_namespaces([f"team-{index}" for index in range(NAMESPACES)])

    def add_job(index: int) -> None:
        path = f"/apis/batch/v1/namespaces/{namespaces[index % NAMESPACES]}/jobs"
        cluster.api.create(path, job(f"task-{index}-run", "healthy"))

    def messages() -> list[list[str]]:
        bodies = (json.loads(body) for _, path, body in receiver.received if path == "/json" and "task-" in body)
        return [[incident["id"] for incident in body["incidents"]] for body in bodies]

    in_parallel(add_job, range(count))
    for index, pod in enumerate(kubelets.await_started(count)):
        kubelets.later(index / count * STORM_SECONDS, functools.partial(kubelets.crash, pod))
    wait(lambda: sum(map(len, messages())) >= count, 300, every=1)
    told = [incident for message in messages() for incident in message]
    results.exactly("Jobs of the storm that the webhook heard of", len(set(told)), count)
    results.exactly("those that it heard of twice", len(told) - len(set(told)), 0)
    results.at_most("its messages on the storm", len(messages()), 10)


def run(folder: Path, size: float, results: Results) -> None:
    with Cluster(folder) as cluster, Receiver() as receiver, socket.create_server(("127.0.0.1", 0)) as hanging:
        ports = [hanging.getsockname()[1], receiver.server_port]
        webhooks = [{"url": f"http://127.0.0.1:{port}/json"} for port in ports]
        notifications = {"alertmanager": {"urls": [start_alertmanager(folder, receiver)]}, "webhooks": webhooks}
        with Coroner(folder, config=json.dumps({"notifications": notifications})) as coroner:
            coroner.await_ready()
            one_at_a_time(cluster, receiver, math.ceil(FAILURES * size), results)
            storm(cluster, receiver, math.ceil(STORM * size), results)
            results.note("peak memory, MiB", f"{coroner.peak_memory_mib():.1f}")
