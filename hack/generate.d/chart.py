"""The chart's values and alerts, from their files and the comments in them."""

import re
from collections.abc import Iterator

from page import code, page, table
from sources import documents, prose, read


def values() -> str:
    introduction = (
        "Helm refuses a value that is not listed here. Most of those without a description go into the Kubernetes "
        "field of the same name. The chart has [examples](../../charts/coroner/examples) for common set-ups."
    )
    rows = value_rows(read("charts/coroner/values.yaml"))
    return page("Chart values", "the chart's values.yaml", introduction, table(["value", "default", "does"], rows))


def value_rows(yaml: str) -> Iterator[list[str]]:
    path: list[str] = []
    key = r"^((?: *#.*\n)*)( *)([\w./]+):(?: (.*))?\n( *- .*\n(?:\2  .*\n)*)?"
    for comment, indent, name, default, items in re.findall(key, yaml, re.MULTILINE):
        path[len(indent) // 2 :] = [name]
        if comment or default or items:
            shown = "[a list](../../charts/coroner/values.yaml)" if items else code(default)
            text = re.sub(r"docs/(\S+\.md)", r"[docs/\1](../\1)", prose(comment))
            yield [code(".".join(path)), shown, text]


def alerts() -> str:
    yaml = read("charts/coroner/files/alerts.yaml")
    rules = [rule for group in documents(yaml)[0]["groups"] for rule in group["rules"]]
    comments = re.findall(r"((?: *#.*\n)+) *- alert:", yaml)
    rows = []
    for rule, comment in zip(rules, comments, strict=True):
        labels = rule["labels"]
        name = code(rule["alert"]) + (f", with the cause {code(labels['cause'])}" if "cause" in labels else "")
        rows.append([name, labels["severity"], rule.get("for", ""), prose(comment), code(*rule["annotations"])])
    introduction = (
        "Every alert has the labels `severity` and `cause`. [Alerts](../tasks/alerts.md) says how to load and route "
        "them, [troubleshooting](../tasks/troubleshooting.md) what to do about those on Coroner itself, and the "
        "[rule file](../../deploy/monitoring/alerts.yaml) has their expressions."
    )
    listed = table(["alert", "severity", "after", "fires when", "annotations"], rows)
    return page("Alerting rules", "the chart's files/alerts.yaml", introduction, listed)
