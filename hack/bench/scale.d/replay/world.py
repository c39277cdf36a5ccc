"""The largest cluster that Kubernetes supports, or a fraction of it, computed on demand."""

import time
from collections.abc import Callable, Iterator

from api import Json
from objects import Run, as_applied, cron_job, deployment, deployment_status, node, pod_status, service, stamp, template
from replay.stencil import Stencil, as_stored

PODS, NODES, JOBS, NAMESPACES, FAILURES = 150_000, 5_000, 20_000, 500, 2_000
CRON_JOBS = 2_000
REPLICAS = 10
# Each Deployment's current ReplicaSet and two old ones.
REVISIONS = 3
PODS_PER_WARNING = 10
NAMESPACE, NODE, SERVICE_POD = "team-<space>", "node-<node>", "service-<app>-5d8f7c000000-<pod>"

Numbers = dict[bytes, int]


def uid(kind: int, number: str) -> str:
    return f"9f3c61a{kind}-52be-4c07-8d1e-{number:0>{12 - 6 * number.count('<') + len(number)}}"


def owned_by(api_version: str, kind: str, name: str, owner: str) -> Json:
    reference = {"apiVersion": api_version, "kind": kind, "name": name, "uid": owner, "controller": True}
    return {"namespace": NAMESPACE, "ownerReferences": [reference | {"blockOwnerDeletion": True}]}


def pod(is_job: bool, born: float, status: Callable[[Json], Json], is_deleted: bool = False) -> Stencil:
    if is_job:
        name, body = "task-<app>-run-<pod>", template("task-<app>", restart="Never")
        owner = owned_by("batch/v1", "Job", "task-<app>-run", uid(1, "<app>"))
    else:
        name, body = SERVICE_POD, template("service-<app>")
        owner = owned_by("apps/v1", "ReplicaSet", "service-<app>-5d8f7c000000", uid(2, "000000<app>"))
    body["metadata"] |= {"name": name, "generateName": name.removesuffix("<pod>"), **owner}
    if is_deleted:
        body["metadata"] |= {"deletionTimestamp": stamp(time.time() + 30), "deletionGracePeriodSeconds": 30}
    body["spec"] |= {"nodeName": NODE, "serviceAccountName": "default", "terminationGracePeriodSeconds": 30}
    body["status"] = status(body | {"metadata": {"name": name, "uid": uid(3, "<pod>")}})
    return Stencil(as_stored("Pod", "v1", body, uid(3, "<pod>"), born))


def job(run: Run) -> Stencil:
    status: Json = {"startTime": stamp(run.started), "active": 1, "ready": 1}
    if run.ended:
        verdict, reason = ("Failed", "BackoffLimitExceeded") if run.exit_code else ("Complete", "CompletionsReached")
        condition = {"type": verdict, "status": "True", "reason": reason, "lastTransitionTime": stamp(run.ended)}
        counted = "failed" if run.exit_code else "succeeded"
        status = {"startTime": stamp(run.started), "conditions": [condition], counted: 1}
    spec = {"completions": 1, "parallelism": 1, "backoffLimit": 0, "template": template("task-<app>", restart="Never")}
    body = {"metadata": {"name": "task-<app>-run", "namespace": NAMESPACE}, "spec": spec, "status": status}
    return Stencil(as_stored("Job", "batch/v1", body, uid(1, "<app>"), run.started))


def replica_set(created: float, is_whole: bool = False) -> Stencil:
    """Coroner watches metadata only, which still lists the fields of the spec."""
    owner = owned_by("apps/v1", "Deployment", "service-<app>", uid(4, "<app>"))
    model = template("service-<app>")
    body = {"metadata": {**model["metadata"], "name": "service-<app>-5d8f7c<revision>", **owner}, "spec": model}
    stored = as_stored("PartialObjectMetadata", "meta.k8s.io/v1", body, uid(2, "<revision><app>"), created)
    del stored["spec"]
    whole = {"kind": "ReplicaSet", "apiVersion": "apps/v1", "spec": {"replicas": REPLICAS, "template": model}}
    return Stencil(stored | whole if is_whole else stored)


def front(created: float) -> Stencil:
    body = as_applied(service("service-<app>"))
    body["metadata"]["namespace"] = NAMESPACE
    body["spec"]["clusterIP"] = "fd00::<app>"
    return Stencil(as_stored("Service", "v1", body, uid(9, "<app>"), created))


def controller(ready: int, created: float) -> Stencil:
    body = as_applied(deployment("service-<app>", REPLICAS, "healthy"))
    body["metadata"] |= {"namespace": NAMESPACE, "generation": 1}
    body["status"] = deployment_status(REPLICAS, ready, created)
    return Stencil(as_stored("Deployment", "apps/v1", body, uid(4, "<app>"), created))


def schedule(last_run: float) -> Stencil:
    body = as_applied(cron_job("nightly-<app>", last_run))
    body["metadata"] |= {"namespace": NAMESPACE, "generation": 1}
    body["status"] = {"lastScheduleTime": stamp(last_run // 60 * 60), "lastSuccessfulTime": stamp(last_run + 60)}
    return Stencil(as_stored("CronJob", "batch/v1", body, uid(7, "<app>"), last_run - 30 * 86400))


def namespace(created: float) -> Stencil:
    labels = {"kubernetes.io/metadata.name": NAMESPACE, "pod-security.kubernetes.io/enforce": "baseline", "team": "web"}
    body = {"metadata": {"name": NAMESPACE, "labels": labels, "annotations": {"example.com/owner": "web@example.com"}}}
    return Stencil(as_stored("PartialObjectMetadata", "meta.k8s.io/v1", body, uid(8, "<space>"), created))


def warning(at: float) -> Stencil:
    subject = {"kind": "Pod", "namespace": NAMESPACE, "name": SERVICE_POD, "uid": uid(3, "<pod>"), "apiVersion": "v1"}
    body = {
        "metadata": {"name": f"{SERVICE_POD}.18a2", "namespace": NAMESPACE},
        "involvedObject": subject | {"fieldPath": "spec.containers{proxy}"},
        "reason": "Unhealthy",
        "message": 'Readiness probe failed: Get "http://10.4.7.9:15001/readyz": context deadline exceeded',
        "source": {"component": "kubelet", "host": NODE},
        "firstTimestamp": stamp(at),
        "lastTimestamp": stamp(at),
        "count": 1,
        "type": "Warning",
    }
    return Stencil(as_stored("Event", "v1", body, uid(5, "<pod>"), at))


class World:
    """Half of the failures are crash loops of one replica, and half are Jobs. Half of the other Jobs still run."""

    def __init__(self, size: float, has_failures: bool) -> None:
        self.pods, self.nodes, self.jobs = round(PODS * size), round(NODES * size), round(JOBS * size)
        self.namespaces, self.replicas = max(1, round(NAMESPACES * size)), self.pods - self.jobs
        self.failures = 2 * round(FAILURES * size / 2) if has_failures else 0
        now = time.time()
        self.born = born = now - 3600
        self.crash = crash = Run(now - 62, restarts=12, ended=now - 60)
        runs = [Run(born), Run(born, ended=now - 60, exit_code=0), Run(born, ended=now - 60)]
        self.healthy = pod(False, born, lambda it: pod_status(it, born, Run(born)))
        self.crashing = pod(False, born, lambda it: pod_status(it, born, crash, is_backing_off=True))
        self.broken: set[int] = set()
        self.job_pods = [pod(True, born, lambda it: pod_status(it, born, run)) for run in runs]
        jobs, sets, event = [job(run) for run in runs], replica_set(born), warning(now - 600)
        nodes = Stencil(as_stored("Node", "v1", node(NODE), uid(6, "<node>"), now - 86400))

        whole, short = controller(REPLICAS, born), controller(REPLICAS - 1, born)
        cron_jobs, namespaces, services = schedule(born), namespace(now - 86400), front(born)
        whole_sets = replica_set(born, is_whole=True)

        def of_app(app: int) -> Numbers:
            return {b"app": app, b"space": app % self.namespaces, b"version": 0}

        def of_deployment(app: int) -> bytes:
            return (short if app < self.failures // 2 else whole)(of_app(app))

        def revision(index: int) -> Numbers:
            return self.numbers(index // REVISIONS * REPLICAS) | {b"revision": index % REVISIONS}

        self.whole_replica_set: Callable[[int], bytes] = lambda index: whole_sets(revision(index))
        # For each resource, how many there are and how to make one.
        self.lists: dict[str, tuple[int, Callable[[int], bytes]]] = {
            "pods": (self.pods, self.pod),
            "nodes": (self.nodes, lambda index: nodes({b"node": index, b"version": 0})),
            "jobs": (self.jobs, lambda index: jobs[self.job_state(index)](self.numbers(self.replicas + index))),
            "namespaces": (self.namespaces, lambda index: namespaces(of_app(index))),
            "deployments": (self.replicas // REPLICAS, of_deployment),
            "services": (self.replicas // REPLICAS, lambda index: services(of_app(index))),
            "cronjobs": (round(CRON_JOBS * size), lambda index: cron_jobs(of_app(index))),
            "replicasets": (self.replicas // REPLICAS * REVISIONS, lambda index: sets(revision(index))),
            "events": (self.replicas // PODS_PER_WARNING, lambda index: event(self.numbers(index * PODS_PER_WARNING))),
        }

    def job_state(self, index: int) -> int:
        return 2 if index < self.failures // 2 else index % 2

    def numbers(self, index: int) -> Numbers:
        """No two failures share a node, so that none is blamed."""
        if index < self.replicas:
            app, replica = divmod(index, REPLICAS)
        else:
            app, replica = index - self.replicas, REPLICAS // 2
        place = (app + replica * self.nodes // REPLICAS) % self.nodes
        return {b"pod": index, b"app": app, b"space": app % self.namespaces, b"node": place, b"version": 0}

    def pod(self, index: int) -> bytes:
        if index >= self.replicas:
            return self.job_pods[self.job_state(index - self.replicas)](self.numbers(index))
        is_crashing = index % REPLICAS == 0 and index // REPLICAS < self.failures // 2
        return (self.crashing if is_crashing or index in self.broken else self.healthy)(self.numbers(index))

    def break_workload(self, app: int) -> bytes:
        """Makes one replica crash, and gives it."""
        self.broken.add(app * REPLICAS)
        return self.pod(app * REPLICAS)

    def rollout(self, count: int) -> Iterator[tuple[bytes, bytes]]:
        """The watch events of replacing replicas one by one: `count` of them, or a few more to end a replacement."""
        now, born = time.time(), self.born

        def creating(it: Json) -> Json:
            status: Json = pod_status(it, now, Run(now)) | {"phase": "Pending"}
            for container in status["containerStatuses"]:
                container |= {"state": {"waiting": {"reason": "ContainerCreating"}}, "ready": False, "started": False}
                del container["containerID"]
            return status | {"conditions": [it for it in status["conditions"] if "Ready" not in it["type"]]}

        stopped = pod(False, born, lambda it: pod_status(it, born, Run(born, ended=now, exit_code=0)), is_deleted=True)
        steps = [
            (b"ADDED", True, pod(False, now, lambda _: {"phase": "Pending"})),
            (b"MODIFIED", True, pod(False, now, creating)),
            (b"MODIFIED", True, pod(False, now, lambda it: pod_status(it, now, Run(now)))),
            (b"MODIFIED", False, pod(False, born, lambda it: pod_status(it, born, Run(born)), is_deleted=True)),
            (b"MODIFIED", False, stopped),
            (b"DELETED", False, stopped),
        ]
        for index in range(min(-(-count // len(steps)), self.replicas)):
            old = self.numbers(index) | {b"version": index + 1}
            new = old | {b"pod": self.pods + index}
            for change, is_new, stencil in steps:
                yield change, stencil(new if is_new else old)
