"""The operator's permissions, from the roles that the chart renders as each setting is switched on."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

from page import code, page, table
from sources import REPO, documents, output

Grant = tuple[str, str, str]  # where, resource, verb

PLACES = {
    "": "the cluster",
    "own": "its own namespace",
    "watched": "watched namespaces",
    "default": "`default`",
    "jobs": "the rule's namespace",
    "awaited": "those namespaces",
}
RULE = "config.remediation.jobReset.rules[0]"
LEAST = ["config.watch.namespaces={watched}", "rbac.engines=false", "rbac.lookups=false"]
EVERYWHERE = ["config.watch.namespaces=null", "config.watch.nodes=false"]
LOOKUPS = ["rbac.lookups=true"]
NODES = ["config.watch.nodes=true"]
CORDON = ["config.remediation.cordon.mode=Approve"]
A_RULE = [f"{RULE}.namespace=jobs"]
RESET = ["config.remediation.jobReset.mode=Approve"]

# When a row applies, the settings that it builds on, and those that it adds.
CASES: list[tuple[str, list[str], list[str]]] = [
    ("`rbac.engines` (default)", [], ["rbac.engines=true"]),
    ("`rbac.lookups` (default)", [], LOOKUPS),
    ("it watches all namespaces (default)", [], EVERYWHERE),
    ("it watches all, with `rbac.lookups` (default)", EVERYWHERE, LOOKUPS),
    ("it looks after Nodes (default)", [], NODES),
    ("`watch.secretMetadata`", [], ["config.watch.secretMetadata=true"]),
    ("it has a receiver of notifications", [], ["config.notifications.webhooks[0].url=https://example.com"]),
    ("a reset rule has `waitForReadyPodsIn`", A_RULE, [f"{RULE}.waitForReadyPodsIn={{awaited}}"]),
    ("it may cordon", NODES, CORDON),
    ("it may also `drain`", NODES + CORDON, ["config.remediation.cordon.drain=true"]),
    ("it may reset Jobs", A_RULE, RESET),
    ("a rule has `strategy: Recreate`", A_RULE + RESET, [f"{RULE}.strategy=Recreate"]),
]


def permissions() -> str:
    listed = list(rows("always", grants()))
    for when, base, added in CASES:
        known = grants(*base)
        if EVERYWHERE[0] in base + added:
            narrow = grants(*(setting for setting in base + added if setting not in EVERYWHERE))
            known = known | {("", resource, verb) for where, resource, verb in narrow if where == "watched"}
        listed += rows(when, grants(*base, *added) - known)
    introduction = (
        'The chart grants the operator only what its configuration calls for. "Watched namespaces" is a ClusterRole, '
        "or a Role in each of `config.watch.namespaces`. [Security](../tasks/security.md) says what these rights allow."
    )
    return page("Permissions", "the rendered chart", introduction, table(["when", "where", "on", "verbs"], listed))


@cache
def grants(*settings: str) -> set[Grant]:
    flags = ["--namespace=own", "--kube-version=1.34.0", "--show-only=templates/rbac.yaml"]
    flags += [f"--set={setting}" for setting in [*LEAST, *settings]]
    return {
        (role["metadata"].get("namespace", ""), named(resource, rule), verb)
        for role in documents(output("helm", "template", "coroner", str(REPO / "charts/coroner"), *flags))
        for rule in role.get("rules", [])
        for resource in rule["resources"]
        for verb in rule["verbs"]
    }


def named(resource: str, rule: dict[str, list[str]]) -> str:
    return code(resource) + (f" named {code(*rule['resourceNames'])}" if "resourceNames" in rule else "")


def rows(when: str, granted: set[Grant]) -> Iterator[list[str]]:
    """One row for each place and set of verbs."""
    resources: dict[tuple[str, str], list[str]] = {}
    for (where, resource), same in groupby(sorted(granted), key=lambda grant: grant[:2]):
        resources.setdefault((where, ", ".join(verb for _, _, verb in same)), []).append(resource)
    for (where, verbs), names in resources.items():
        yield [when, PLACES[where], ", ".join(names), verbs]
