"""The metrics, from the calls that register them. A cluster test compares the page with what an operator exports."""

import re
from collections.abc import Iterator

from page import code, page, table
from sources import REPO, find, read, variants

MAKER = r"counters?|gauges?|histogram"
STRING = r'"(?:[^"\\]|\\.)*"'
# From the comma after a help text to the end of the call's next argument.
LABELS = r'(?:,\s*(&\[(?:[^\[\]]|\[[^\]]*\])*\]|&labels|"\w+"))?'
FROM_REPORTS = ["src/operator/exporter.rs", "src/operator/links.rs"]


def metrics() -> str:
    files = [str(path.relative_to(REPO)) for path in (REPO / "src").rglob("*.rs")]
    files = [path for path in files if "tests" not in path and path not in FROM_REPORTS]
    reasons = (
        [code(re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()), text]
        for name, text in variants("src/api/dropped.rs", "Dropped")
    )
    return page(
        "Metrics",
        "the source",
        "The operator serves these at `/metrics` on port 8080, beside the usual `process_*`.",
        "## Failures",
        "These are rebuilt from the stored reports, so every replica exports the same values: aggregate them with "
        "`max`, not `sum`. `workload` is a run's owner if it has one, and is empty for a bare Pod. Each of "
        "`metrics.teamLabels` adds a label such as `label_team`. A series goes when its reports do.",
        listing(FROM_REPORTS),
        "## The operator",
        "These describe one replica.",
        listing(files),
        "## Bounds",
        "Everything that the operator holds has a bound. These are the values of `reason` in `coroner_dropped_total`.",
        table(["reason", "what happened"], reasons),
    )


def listing(files: list[str]) -> str:
    rows = sorted(row for path in files for row in registered(read(path).split("\nmod tests {")[0]))
    return table(["metric", "type", "labels", "is"], rows)


def registered(source: str) -> Iterator[list[str]]:
    # A closure around a maker stands for it, and may give the labels.
    closures = re.findall(rf"let (\w+) =\s*\|name, help[^;]*?\.({MAKER})\(name, help{LABELS}", source)
    wrapped = {name: (maker, labels) for name, maker, labels in closures}
    callers = "|".join([rf"(?<=\.)(?:{MAKER})", *wrapped])
    for caller, name, text, labels in re.findall(rf'\b({callers})\(\s*"(\w+)",\s*({STRING}|help){LABELS}', source):
        maker, given = wrapped.get(caller, (caller, ""))
        labels = labels or given
        if re.search(r"(?<!\")labels", labels):
            labels = find(r"let labels[^=]*= (\[.*?\])", source) + labels
        text = find(rf"let help =\s*({STRING})", source) if text == "help" else text
        yield [code(f"coroner_{name}"), maker.removesuffix("s"), code(*re.findall(r'"(\w+)"', labels)), text[1:-1]]
