"""Runs the chosen rows of the scale benchmark. `hack/bench/scale` starts it."""

import argparse
import importlib
import signal
import sys
import tempfile
from pathlib import Path

from results import Results

ROWS = ["healthy", "largest", "churn", "burst", "storm", "jobs", "notify", "ui", "soak"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="hack/bench/scale")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--size", type=float, default=1, help="a fraction of the full load, for trying a change")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"no row is called {', '.join(sorted(unknown))}: choose from {', '.join(ROWS)}")
    if arguments.size <= 0:
        parser.error("--size must be above zero")
    # So that the cluster is taken down.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))

    results = Results()
    for row in arguments.rows or ROWS:
        module = importlib.import_module(f"rows.{row}")
        size = "" if arguments.size == 1 else f" (AT {arguments.size} OF THE FULL SIZE)"
        print(f"\n{row}{size}: {module.__doc__}", flush=True)
        with tempfile.TemporaryDirectory(prefix="coroner-bench-") as folder:
            module.run(Path(folder), arguments.size, results)
    return results.conclude()


sys.exit(main())
