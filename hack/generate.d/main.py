"""Prints one page of docs/reference. Usage: main.py BINARY PAGE"""

import sys
from collections.abc import Callable

import api
import chart
import cli
import metrics
import permissions


def main(binary: str, name: str) -> None:
    pages: dict[str, Callable[[], str]] = {
        "alerts": chart.alerts,
        "chart": chart.values,
        "cli": lambda: cli.commands(binary),
        "fields": lambda: api.fields(binary),
        "labels": api.labels,
        "metrics": metrics.metrics,
        "permissions": permissions.permissions,
    }
    sys.stdout.buffer.write(pages[name]().encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
