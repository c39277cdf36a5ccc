"""The ways to lose a log. Each container's last line names it, and a tool has kept the log if it has that line."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from api import Json

LINE = "level=info msg=\"handled a request\" method=GET path=/api/v1/items status=200 duration=12ms"
PREAMBLE = f"for i in $(seq 20); do echo '{LINE}'; done"
LAST_WORDS = 'echo "last words of $NAME."'
FAIL = f"{LAST_WORDS}; exit 1"
ON_TERM = f"trap '{FAIL}' TERM"
AWAIT_GATE = 'read -r _ <"/gates/$NAME"'
# Waits on a pipe, because a hundred shells that fork `sleep` every second would load a small machine.
HEALTHY = f"trap exit TERM; mkfifo /tmp/idle; while :; do echo '{LINE}'; read -rt 1 _ <>/tmp/idle; done"


def last_words(text: str) -> list[str]:
    return re.findall(r"last words of ([a-z0-9-]+)\.", text)


@dataclass(frozen=True)
class Way:
    key: str
    title: str
    script: str
    restart_policy: str = "Never"
    job: Json | None = None
    # The options with which the benchmark deletes the Pod on the first event that shows its failure.
    deletion: Json | None = None
    volume: Json = field(default_factory=dict)
    message_policy: str = "File"
    at_once: int = 2

    def manifest(self, name: str, gates: Path) -> tuple[str, Json]:
        container = {
            "name": "main",
            "image": "busybox:lab",
            "command": ["sh", "-c", f"{PREAMBLE}; {self.script}"],
            "terminationMessagePolicy": self.message_policy,
            "env": [{"name": "NAME", "value": name}],
            "volumeMounts": [{"name": "volume", "mountPath": "/scratch" if self.volume else "/gates"}],
        }
        volume = {"name": "volume", **(self.volume or {"hostPath": {"path": str(gates)}})}
        spec = {"restartPolicy": self.restart_policy, "containers": [container], "volumes": [volume]}
        pod = {"metadata": {"name": name, "labels": {"trial": name}}, "spec": spec}
        if self.job is None:
            return f"/api/v1/namespaces/{self.key}/pods", pod
        job = {"metadata": {"name": name}, "spec": {**self.job, "template": pod}}
        return f"/apis/batch/v1/namespaces/{self.key}/jobs", job


NO_RETRY = {"backoffLimit": 0}
TTL_ZERO = {**NO_RETRY, "ttlSecondsAfterFinished": 0}
FORCE = {"gracePeriodSeconds": 0}

RACES = [
    Way("ttl", "Job, `ttlSecondsAfterFinished: 0`, instant exit", FAIL, job=TTL_ZERO, at_once=1),
    Way("limit-0", "Job, `OnFailure`, `backoffLimit: 0`, instant exit", FAIL, "OnFailure", NO_RETRY, at_once=1),
    Way("limit-1", "Job, `OnFailure`, `backoffLimit: 1`", f"sleep 2; {FAIL}", "OnFailure", {"backoffLimit": 1}),
    Way(
        "deadline",
        "Job, `activeDeadlineSeconds`, last line after SIGTERM",
        f"{ON_TERM}; sleep 600 & wait",
        job={"activeDeadlineSeconds": 10},
        at_once=3,
    ),
    Way("deleted", "another controller deletes the failed Pod", f"sleep 2; {FAIL}", deletion={"kind": "DeleteOptions"}),
    Way("forced", "failed Pod deleted with grace period 0", f"sleep 2; {FAIL}", deletion=FORCE),
    Way(
        "evicted",
        "kubelet eviction, last line after SIGTERM",
        f"{ON_TERM}; head -c 2000000 /dev/zero >/scratch/fill; sleep 600 & wait",
        "Always",
        volume={"emptyDir": {"sizeLimit": "1Mi"}},
        at_once=15,
    ),
]
# Too brief to be seen running, so that no tool can follow them and each read races the deletion.
UNSEEN = [
    Way("unseen", "bare Pod, instant exit, deleted with grace period 0", FAIL, deletion=FORCE, at_once=4),
    Way(
        "fallback",
        "bare Pod, instant exit, forced, `FallbackToLogsOnError`",
        FAIL,
        deletion=FORCE,
        message_policy="FallbackToLogsOnError",
        at_once=4,
    ),
]
QUIET = Way("quiet", "Jobs that fail one at a time", f"{AWAIT_GATE}; {FAIL}", job=NO_RETRY)
BURST = Way("burst", "Jobs with a TTL of 0 that fail at once", f"{AWAIT_GATE}; {FAIL}", job=TTL_ZERO)
CROWD = Way("crowd", "bare Pods that fail at once, deleted with grace period 0", f"{AWAIT_GATE}; {FAIL}", deletion=FORCE)


def healthy_pod(name: str, containers: int) -> Json:
    each = [{"name": f"c{i}", "image": "busybox:lab", "command": ["sh", "-c", HEALTHY]} for i in range(containers)]
    return {"metadata": {"name": name}, "spec": {"containers": each}}
