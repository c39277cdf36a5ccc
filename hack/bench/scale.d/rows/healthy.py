"""20,000 realistic healthy Pods on the real API server, beside kube-scheduler."""

import time
from pathlib import Path

from api import Json, require
from cluster import Cluster, harness, in_parallel
from objects import Run, as_applied, cron_job, deployment, deployment_status, node, pod_status, service, template
from processes import Coroner, Process
from results import Results

PODS, PODS_PER_NODE, PODS_PER_APP, NAMESPACES = 20_000, 100, 10, 20
PODS_PER_CRON_JOB = 100
MEMORY_SHARE, CPU_SHARE = 30, 3


def load(cluster: Cluster, pods: int) -> None:
    """With the controllers stopped, Nodes need no heartbeat, Pods no ReplicaSet, and Deployments make no more Pods."""
    namespaces = cluster.add_namespaces([f"team-{index}" for index in range(NAMESPACES)])
    for component in ("controller-manager", "scheduler"):
        harness("stop", component)
    nodes = [f"api-only-{index}" for index in range(-(-pods // PODS_PER_NODE))]
    in_parallel(lambda name: cluster.api.create("/api/v1/nodes", node(name)), nodes)

    def add_pod(index: int) -> None:
        app = index // PODS_PER_APP
        path, body = f"/api/v1/namespaces/{namespaces[app % NAMESPACES]}/pods", template(f"service-{app}")
        owner: Json = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": f"service-{app}-5d8f7c9b6"}
        owner |= {"uid": f"9f3c61a2-52be-4c07-8d1e-{app:012}", "controller": True}
        body["metadata"] |= {"name": f"{owner['name']}-{index:05}", "ownerReferences": [owner]}
        body["spec"]["nodeName"] = nodes[index % len(nodes)]
        pod, now = cluster.api.create(f"{path}?fieldManager=kube-controller-manager", body), time.time()
        pod["status"] |= pod_status(pod, now, Run(now))
        cluster.api.expect("PUT", f"{path}/{pod['metadata']['name']}/status?fieldManager=kubelet", pod)

    def add_deployment(app: int) -> None:
        path = f"/apis/apps/v1/namespaces/{namespaces[app % NAMESPACES]}/deployments"
        stored = cluster.api.create(path, as_applied(deployment(f"service-{app}", PODS_PER_APP, "healthy")))
        stored["status"] = deployment_status(PODS_PER_APP, PODS_PER_APP, time.time())
        cluster.api.expect("PUT", f"{path}/service-{app}/status", stored)
        # Headless, since the test cluster has few addresses for Services.
        front = as_applied(service(f"service-{app}"))
        front["spec"]["clusterIP"] = "None"
        cluster.api.create(f"/api/v1/namespaces/{namespaces[app % NAMESPACES]}/services", front)

    def add_cron_job(index: int) -> None:
        path = f"/apis/batch/v1/namespaces/{namespaces[index % NAMESPACES]}/cronjobs"
        cluster.api.create(path, as_applied(cron_job(f"nightly-{index}", time.time() + 12 * 3600)))

    in_parallel(add_pod, range(pods))
    in_parallel(add_deployment, range(pods // PODS_PER_APP))
    in_parallel(add_cron_job, range(pods // PODS_PER_CRON_JOB))


def await_rest(process: Process) -> None:
    def is_at_rest() -> bool:
        before = process.cpu_seconds()
        time.sleep(2)
        return process.cpu_seconds() - before < 0.05

    require("the process is at rest", is_at_rest)


def compare(when: str, coroner: Coroner, scheduler: Process, results: Results) -> None:
    ours, theirs = coroner.peak_memory_mib(), scheduler.peak_memory_mib()
    figures = f"{ours:.1f} MiB against {theirs:.1f}, or 1/{theirs / ours:.1f}"
    results.check(f"peak memory {when}", figures, f"at most 1/{MEMORY_SHARE}", ours * MEMORY_SHARE <= theirs)
    ours, theirs = coroner.cpu_seconds(), scheduler.cpu_seconds()
    figures = f"{ours:.2f} s against {theirs:.2f}"
    results.check(f"CPU {when}", figures, f"at most 1/{CPU_SHARE}", ours * CPU_SHARE <= theirs)


def run(folder: Path, size: float, results: Results) -> None:
    pods = round(PODS * size)
    with Cluster(folder) as cluster:
        load(cluster, pods)
        sample = "/api/v1/namespaces/team-0/pods/service-0-5d8f7c9b6-00000"
        results.note("loaded", f"{pods} Pods, of {len(cluster.api.call('GET', sample)[1])} bytes")
        harness("start", "scheduler")
        # It is ready once its caches have synced.
        require("kube-scheduler is ready", lambda: cluster.fetch("https://127.0.0.1:10259/readyz") == "ok", every=1)
        scheduler = cluster.process("kube-scheduler")
        with Coroner(folder) as coroner:
            coroner.await_ready()
            compare("to sync", coroner, scheduler, results)

            # A new API server has no history to resume a watch from, so both must list again.
            before = scheduler.cpu_seconds()
            harness("restart-apiserver")
            require("Coroner relists", lambda: coroner.metric("watch_events_total", '"pods"') >= 2 * pods, every=1)
            require("kube-scheduler relists", lambda: scheduler.cpu_seconds() > 1.4 * before, every=1)
            await_rest(scheduler)
            compare("through a relist", coroner, scheduler, results)
            results.exactly("reports written", round(coroner.metric("report_writes_total")), 0)
