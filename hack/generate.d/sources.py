"""Reads the repository, and what its programs print."""

import base64
import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

REPO = Path(__file__).resolve().parents[2]

# Python has no YAML parser of its own, and Helm is needed anyway.
TO_JSON = """
{{- $all := list }}
{{- range .Files.Get "input" | splitList "\\n---\\n" }}{{ $all = append $all (fromYaml .) }}{{ end }}
{apiVersion: v1, kind: ConfigMap, metadata: {name: input}, data: {json: {{ toJson $all | b64enc }}}}
"""


def read(path: str | Path) -> str:
    return (REPO / path).read_text(encoding="utf-8")


def output(*command: str, env: dict[str, str] | None = None) -> str:
    return subprocess.check_output(command, encoding="utf-8", env=env, stdin=subprocess.DEVNULL)


def find(pattern: str, text: str) -> str:
    """The first group of a pattern that must match."""
    match = re.search(pattern, text, re.DOTALL)
    if not match:
        raise SystemExit(f"nothing matches {pattern}")
    return match[1]


def documents(yaml: str) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        chart = Path(folder)
        (chart / "templates").mkdir()
        (chart / "Chart.yaml").write_text("{apiVersion: v2, name: parse, version: 1.0.0}")
        (chart / "templates/json.yaml").write_text(TO_JSON)
        (chart / "input").write_text(yaml, encoding="utf-8")
        parsed = json.loads(base64.b64decode(find(r"json: ([^}]+)", output("helm", "template", folder))))
    return [document for document in parsed if document]


def prose(comment: str) -> str:
    """The words of a comment of several lines."""
    return " ".join(line.strip().lstrip("#/ ") for line in comment.splitlines()).strip()


def variants(path: str, enum: str) -> list[tuple[str, str]]:
    """Each variant of a Rust enum, with the comment above it."""
    body = find(rf"pub enum {enum} \{{\n(.*?)\n *\}}\n", read(path))
    found = re.findall(r"^((?: *//.*\n)*)(?: *#\[.*\n)* *(\w+),$", body, re.MULTILINE)
    if missing := [name for comment, name in found if not comment]:
        raise SystemExit(f"{path}: the reference needs a comment on {enum}'s {', '.join(missing)}")
    return [(name, prose(comment)) for comment, name in found]
