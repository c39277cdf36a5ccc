"""The custom resources, from their definitions and the comments in src/api."""

import json
import re
from typing import Any

from page import code, page, table
from sources import documents, output, prose, read, variants

# The fields whose values need a word each, and the enums that hold those words.
VALUES = [
    ("Symptoms", "spec.occurrences[].symptom", "src/api/occurrence.rs", "Symptom"),
    ("Classes", "spec.class", "src/api/report.rs", "Class"),
    ("Missing logs", "spec.occurrences[].log.missing", "src/api/log.rs", "MissingLog"),
    ("States of a dependency", "spec.dependency.state", "src/api/dependency.rs", "DependencyState"),
    ("Confidence", "status.diagnosis.confidence", "src/api/status.rs", "Confidence"),
    ("Resolutions", "status.reason", "src/api/status.rs", "Resolution"),
    ("Impact", "status.impact", "src/api/impact.rs", "Impact"),
    ("Reasons for not alerting", "status.notAlerting", "src/api/impact.rs", "NotAlerting"),
    ("States of a remediation", "status.remediation.state", "src/api/remediation.rs", "RemediationState"),
    ("Guards", "status.remediation.guard", "src/engine/remediate/notice.rs", "Guard"),
    ("Sources of a rule", "spec.rules[].source", "src/api/rule.rs", "RuleSource"),
    ("Tags of a rule", "spec.rules[].tags", "src/api/rule.rs", "RuleTag"),
]


def fields(binary: str) -> str:
    parts = [
        "This page lists the fields of [FailureReport](#failurereport) and [FailureRule](#failurerule), as "
        "`kubectl explain` does, and then the [values](#values) that some of them take."
    ]
    for definition in documents(output(binary, "generate", "crd")):
        kind, version = definition["spec"]["names"]["kind"], definition["spec"]["versions"][0]
        schema = version["schema"]["openAPIV3Schema"]
        parts += [f"## {kind}", schema["description"]]
        if selectable := [field["jsonPath"][1:] for field in version.get("selectableFields", [])]:
            parts.append(f"From Kubernetes 1.31, `--field-selector` takes {code(*selectable)}.")
        parts += objects(kind, schema)
    parts.append("## Values")
    for title, field, path, enum in VALUES:
        parts += [f"### {title}", table([code(field), "means"], ([code(n), text] for n, text in variants(path, enum)))]
    return page("Fields", "src/api", *parts)


def objects(kind: str, root: dict[str, Any]) -> list[str]:
    """A section for each object. One that stands in several places is described at the shallowest."""
    sections = {}
    homes: dict[str, str] = {}
    waiting = [(f"{kind}.{name}", schema) for name, schema in root["properties"].items()]
    for path, schema in waiting:
        rows = []
        for name, field in schema["properties"].items():
            item = field.get("items", field)
            shown = "time" if item.get("format") == "date-time" else item["type"]
            if name == "conditions" and path.endswith(".status"):
                shown = "condition"
            elif "properties" in item:
                home = homes.setdefault(json.dumps(item["properties"]), f"{path}.{name}")
                if home == f"{path}.{name}":
                    waiting.append((home, item))
                shown = f"[object](#{home.replace('.', '').lower()})"
            shown = f"list of {shown}" if "items" in field else shown
            if name in schema.get("required", []):
                shown += ", required"
            default = f" The default is `{field['default']}`." if field.get("default") else ""
            rows.append([code(name), shown, field["description"] + default])
        sections[path] = f"### {path}\n\n{table(['field', 'type', 'holds'], rows)}"
    return [sections[path] for path in sorted(sections)]


def labels() -> str:
    source = read("src/api/keys.rs")
    values = dict(re.findall(r'pub const (\w+): &str = "(.*)";', source))
    keys = re.findall(r'((?:///.*\n)+)pub const \w+: &str = "(coroner\.dev/.*)";', source)
    rows = ([code(key), re.sub(r"\[`(\w+)`\]", lambda link: code(values[link[1]]), prose(text))] for text, key in keys)
    introduction = (
        "Coroner reads or writes these. A report also carries the `app.kubernetes.io/*` labels of its subject and its "
        "Pods, so `kubectl get failurereports -l app.kubernetes.io/instance=shop` finds those of one release."
    )
    return page("Labels and annotations", "src/api/keys.rs", introduction, table(["key", "is"], rows))
