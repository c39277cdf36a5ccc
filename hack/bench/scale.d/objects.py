"""Workloads and Nodes as a production cluster has them."""

import hashlib
import json
import time
from dataclasses import dataclass

from api import Json

# On a Pod for an API-only Node: what its simulated kubelet makes of it.
BEHAVIOUR = "bench.coroner.dev/behaviour"
# Where the API server finds the simulated kubelets: the test cluster's own bridge.
KUBELET_ADDRESS, KUBELET_PORT = "10.200.0.1", 10250


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def stamp(at: float | None = None) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))


def container(name: str, image: str, port: int) -> Json:
    settings = {"LOG_LEVEL": "info", "HTTP_PORT": str(port), "REGION": "eu-west-1", "CACHE_TTL": "300s"}
    settings |= {f"{peer}_URL": f"http://{peer.lower()}.shared.svc:8080" for peer in ("AUTH", "BILLING", "TRACING")}
    fields = {"POD_NAME": "metadata.name", "POD_IP": "status.podIP"}
    env: list[Json] = [{"name": key, "value": value} for key, value in settings.items()]
    env += [{"name": key, "valueFrom": {"fieldRef": {"fieldPath": path}}} for key, path in fields.items()]
    env.append({"name": "DB_PASSWORD", "valueFrom": {"secretKeyRef": {"name": "database", "key": "password"}}})
    probe = {"timeoutSeconds": 1, "periodSeconds": 10, "successThreshold": 1, "failureThreshold": 3}
    return {
        "name": name,
        "image": image,
        "args": ["--config=/etc/app/config.yaml", f"--listen=:{port}"],
        "ports": [{"name": name, "containerPort": port, "protocol": "TCP"}],
        "env": env,
        "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}, "limits": {"memory": "512Mi"}},
        "volumeMounts": [{"name": "config", "mountPath": "/etc/app"}, {"name": "scratch", "mountPath": "/tmp"}],
        "livenessProbe": {"httpGet": {"path": "/healthz", "port": port, "scheme": "HTTP"}, **probe},
        "readinessProbe": {"httpGet": {"path": "/readyz", "port": port, "scheme": "HTTP"}, **probe},
        "terminationMessagePath": "/dev/termination-log",
        "terminationMessagePolicy": "File",
        "imagePullPolicy": "IfNotPresent",
        "securityContext": {"capabilities": {"drop": ["ALL"]}, "runAsNonRoot": True, "readOnlyRootFilesystem": True},
    }


def template(app: str, behaviour: str = "healthy", restart: str = "Always") -> Json:
    """A service with a proxy beside it, or a run with none. No real scheduler or kubelet touches it."""
    containers = [container("app", f"registry.example.com/shop/{app}:1.42.0", 8080)]
    if restart == "Always":
        containers.append(container("proxy", "registry.example.com/mesh/proxy:1.27.3", 15001))
    labels = {"app": app, "app.kubernetes.io/part-of": "shop", "app.kubernetes.io/version": "1.42.0", "team": "web"}
    annotations = {"prometheus.io/scrape": "true", "prometheus.io/port": "8080", "checksum/config": digest(app)}
    return {
        "metadata": {"labels": {**labels, BEHAVIOUR: behaviour}, "annotations": annotations},
        "spec": {
            "volumes": [{"name": "config", "configMap": {"name": app}}, {"name": "scratch", "emptyDir": {}}],
            "containers": containers,
            "restartPolicy": restart,
            "schedulerName": "api-only",
        },
    }


def deployment(name: str, replicas: int, behaviour: str) -> Json:
    spec = {"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template(name, behaviour)}
    return {"metadata": {"name": name}, "spec": spec}


def service(name: str) -> Json:
    ports = [{"name": "http", "port": 80, "targetPort": 8080, "protocol": "TCP"}]
    return {"metadata": {"name": name}, "spec": {"selector": {"app": name}, "ports": ports}}


def job(name: str, behaviour: str) -> Json:
    return {"metadata": {"name": name}, "spec": {"backoffLimit": 0, "template": template(name, behaviour, "Never")}}


def as_applied(body: Json) -> Json:
    """With the copy of itself that `kubectl apply` leaves in an annotation."""
    annotations = {"kubectl.kubernetes.io/last-applied-configuration": json.dumps(body, separators=(",", ":"))}
    labels = {"app.kubernetes.io/part-of": "shop", "team": "web"}
    return body | {"metadata": body["metadata"] | {"annotations": annotations, "labels": labels}}


def deployment_status(replicas: int, ready: int, since: float) -> Json:
    """That of a Deployment whose rollout has finished."""
    reasons = {"Available": "MinimumReplicasAvailable", "Progressing": "NewReplicaSetAvailable"}
    times = {"lastUpdateTime": stamp(since), "lastTransitionTime": stamp(since)}
    counts = {"replicas": replicas, "updatedReplicas": replicas, "readyReplicas": ready, "availableReplicas": ready}
    conditions = [{"type": kind, "status": "True", "reason": reason, **times} for kind, reason in reasons.items()]
    return {"observedGeneration": 1, **counts, "conditions": conditions}


def cron_job(name: str, due: float) -> Json:
    """It runs daily, at the time of day of `due`."""
    schedule = time.strftime("%M %H * * *", time.gmtime(due))
    spec = {"schedule": schedule, "timeZone": "Etc/UTC", "concurrencyPolicy": "Forbid", "suspend": False}
    return {"metadata": {"name": name}, "spec": spec | {"jobTemplate": {"spec": job(name, "healthy")["spec"]}}}


def real_pod_spec(script: str) -> Json:
    main = {"name": "main", "image": "busybox:lab", "command": ["sh", "-c", script]}
    return {"restartPolicy": "Never", "terminationGracePeriodSeconds": 1, "containers": [main]}


def real_job(metadata: Json, script: str) -> Json:
    """For the real kubelet. It is removed the moment that it fails."""
    spec = {"backoffLimit": 0, "ttlSecondsAfterFinished": 0, "template": {"spec": real_pod_spec(script)}}
    return {"metadata": metadata, "spec": spec}


@dataclass
class Run:
    """One instance of a Pod's first container."""

    started: float
    restarts: int = 0
    ended: float | None = None
    exit_code: int = 1

    def container_id(self, uid: str, name: str) -> str:
        return f"containerd://{digest(name, self.restarts)[:52]}{uid.rpartition('-')[2]}"

    def state(self, uid: str, name: str) -> Json:
        if self.ended is None:
            return {"running": {"startedAt": stamp(self.started)}}
        end = {"exitCode": self.exit_code, "reason": "Error" if self.exit_code else "Completed"}
        times = {"startedAt": stamp(self.started), "finishedAt": stamp(self.ended)}
        return {"terminated": {**end, **times, "containerID": self.container_id(uid, name)}}


def pod_status(pod: Json, born: float, run: Run, previous: Run | None = None, is_backing_off: bool = False) -> Json:
    """What a kubelet reports while the first container is in `run` and any other has run since the Pod was born."""
    uid, statuses = pod["metadata"]["uid"], []
    for index, spec in enumerate(pod["spec"]["containers"]):
        name, own = spec["name"], Run(born) if index else run
        state, last = own.state(uid, name), previous.state(uid, name) if previous and not index else {}
        if is_backing_off and not index:
            message = f"back-off restarting failed container={name} pod={pod['metadata']['name']}"
            state, last = {"waiting": {"reason": "CrashLoopBackOff", "message": message}}, state
        statuses.append(
            {
                "name": name,
                "state": state,
                "lastState": last,
                # A container that crashes again never passes its readiness probe.
                "ready": own.ended is None and own.restarts == 0,
                "restartCount": own.restarts,
                "image": spec["image"],
                "imageID": f"{spec['image'].partition(':')[0]}@sha256:{digest(spec['image'])}",
                "containerID": own.container_id(uid, name),
                "started": own.ended is None,
                "resources": spec["resources"],
                "volumeMounts": spec["volumeMounts"],
            }
        )
    is_ready = all(status["ready"] for status in statuses)
    is_over = run.ended is not None and pod["spec"]["restartPolicy"] == "Never"
    truths = {"PodReadyToStartContainers": not is_over, "Initialized": True, "PodScheduled": True}
    truths |= {"Ready": is_ready, "ContainersReady": is_ready}
    address = f"10.{int(uid[:2], 16)}.{int(uid[2:4], 16)}.{int(uid[4:6], 16)}"
    return {
        "phase": ("Failed" if run.exit_code else "Succeeded") if is_over else "Running",
        "conditions": [
            {"type": kind, "status": str(holds), "lastTransitionTime": stamp(born if holds else run.ended or born)}
            for kind, holds in truths.items()
        ],
        "hostIP": KUBELET_ADDRESS,
        "hostIPs": [{"ip": KUBELET_ADDRESS}],
        "podIP": address,
        "podIPs": [{"ip": address}],
        "startTime": stamp(born),
        "containerStatuses": statuses,
    }


def node(name: str) -> Json:
    labels = {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64"}
    labels |= {"topology.kubernetes.io/zone": "eu-west-1a", "node.kubernetes.io/instance-type": "m6i.8xlarge"}
    capacity = {"cpu": "32", "memory": "128Gi", "pods": "110", "ephemeral-storage": "200Gi"}
    truths = {"MemoryPressure": False, "DiskPressure": False, "PIDPressure": False, "Ready": True}
    times = {"lastHeartbeatTime": stamp(), "lastTransitionTime": stamp(time.time() - 86400)}
    images = (f"registry.example.com/shop/service-{index}" for index in range(50))
    return {
        "metadata": {"name": name, "labels": labels},
        # Keeps the real scheduler from placing anything here.
        "spec": {"taints": [{"key": "bench.coroner.dev/api-only", "effect": "NoSchedule"}]},
        "status": {
            "capacity": capacity,
            "allocatable": capacity,
            "conditions": [{"type": kind, "status": str(holds), **times} for kind, holds in truths.items()],
            "addresses": [{"type": "InternalIP", "address": KUBELET_ADDRESS}],
            "daemonEndpoints": {"kubeletEndpoint": {"Port": KUBELET_PORT}},
            "nodeInfo": {"bootID": digest(name)[:32], "kubeletVersion": "v1.34.3", "architecture": "amd64"},
            "images": [{"names": [f"{it}@sha256:{digest(it)}", f"{it}:1.42.0"], "sizeBytes": 1 << 27} for it in images],
        },
    }
