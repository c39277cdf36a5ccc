"""Records each recipe's cases, checks them, and writes one YAML file for each program."""

import argparse
import hashlib
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import install
import sandbox
from recipe import Case, Recipe, Run, load
from sandbox import Outcome

RECIPES = Path(__file__).parent / "recipes"
REGISTRIES = ["deb.debian.org", "conda.anaconda.org", "pypi.org", "pythonhosted.org", "registry.npmjs.org"]
PRIVATE = [str(install.CACHE.parent), str(RECIPES.parents[2]), *REGISTRIES]
RUNS_AT_ONCE = 4


def outcome_of(recipe: Recipe, run: Run, layers: list[Path], reuse: bool) -> Outcome:
    folder = install.CACHE / "runs" / recipe.program
    saved = folder / hashlib.sha256(repr((run, layers)).encode()).hexdigest()
    if reuse and saved.exists():
        return Outcome(**json.loads(saved.read_text()))
    outcome = sandbox.record(run, layers, folder / "bytecode")
    if not outcome.trouble:
        saved.write_text(json.dumps(asdict(outcome)))
    return outcome


def trimmed(log: str, noisy: bool) -> str:
    """The whole lines that end the log."""
    data, room = log.encode(), (16 if noisy else 6) * 1024
    if len(data) <= room:
        return log
    end = data[-room:]
    return (end.partition(b"\n")[2] or end).decode(errors="ignore")


def objection(case: Case, outcome: Outcome, log: str) -> str:
    if outcome.trouble:
        return outcome.trouble
    if (outcome.exit_code == 0) != case.exits_zero:
        return f"it exited with {outcome.exit_code}"
    if bool(case.decisive) == case.run.kill:
        return "a failure needs `decisive`, and a healthy log has none"
    if absent := [text for text in case.decisive if not any(text in line for line in log.splitlines())]:
        return f"no line holds {absent}"
    if leaked := [text for text in PRIVATE if text in log]:
        return f"the log names {leaked}"
    return ""


def scalar(value: object) -> str:
    """JSON is YAML, once what YAML cannot print is escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in text)


def log_scalar(log: str) -> str:
    if not log.strip() or not all(c.isprintable() or c in "\n\t" for c in log):
        return scalar(log)
    lines = (f"      {line}" if line else "" for line in log.removesuffix("\n").split("\n"))
    return "\n".join(["|2+" if log.endswith("\n") else "|2-", *lines])


def entry(case: Case, exit_code: int, log: str) -> str:
    fields = {"broken": case.broken, "command": case.run.command, "exitCode": exit_code, "cause": case.cause}
    fields |= {key: value for key, value in (("also", case.also), ("decisive", case.decisive)) if value}
    lines = [f"    {key}: {scalar(value)}" for key, value in fields.items()]
    return "\n".join([f"  - name: {scalar(case.name)}", *lines, f"    log: {log_scalar(log)}"])


def record(recipe: Recipe, out: Path, reuse: bool) -> bool:
    """Writes the recordings that pass their checks, and says whether all did."""
    layers = install.image(recipe)
    runs = [recipe.version, *(case.run for case in recipe.cases)]
    with ThreadPoolExecutor(RUNS_AT_ONCE) as pool:
        printed, *outcomes = pool.map(lambda run: outcome_of(recipe, run, layers, reuse), runs)
    version = re.search(r"\d+(\.\d+)+", printed.log)
    if printed.trouble or not version:
        raise RuntimeError(f"it gave no version:\n{printed.log}")

    entries = []
    for case, outcome in zip(recipe.cases, outcomes, strict=True):
        log = trimmed(outcome.log, case.noisy)
        if why := objection(case, outcome, log):
            print(f"--- {recipe.program}/{case.name} is left out: {why}\n{log[-800:]}", file=sys.stderr)
        else:
            entries.append(entry(case, outcome.exit_code, log))
    head = {"program": recipe.program, "version": version[0], "language": recipe.language, "batch": recipe.batch}
    lines = ["# Written by hack/record.", *(f"{key}: {scalar(value)}" for key, value in head.items())]
    (out / f"{recipe.program}.yaml").write_text("\n".join([*lines, "recordings:", *entries, ""]))
    print(f"{recipe.program}: {len(entries)} of {len(recipe.cases)} recorded", file=sys.stderr)
    return len(entries) == len(recipe.cases)


def main() -> int:
    parser = argparse.ArgumentParser(prog="hack/record")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--batch", type=int)
    parser.add_argument("--reuse", action="store_true")
    parser.add_argument("programs", nargs="*")
    options = parser.parse_args()
    known = {path.stem: path for path in sorted(RECIPES.glob("*.toml"))}
    if unknown := set(options.programs) - set(known):
        parser.error(f"no recipe is called {', '.join(sorted(unknown))}")
    recipes = [load(known[name]) for name in options.programs or known]
    recipes = [recipe for recipe in recipes if options.batch in (None, recipe.batch)]
    if not recipes:
        parser.error(f"no recipe is in batch {options.batch}")

    options.out.mkdir(parents=True, exist_ok=True)
    whole = True
    for recipe in recipes:
        try:
            whole &= record(recipe, options.out, options.reuse)
        except RuntimeError as error:
            print(f"--- {recipe.program} is left out: {error}", file=sys.stderr)
            whole = False
    return 0 if whole else 1


if __name__ == "__main__":
    sys.exit(main())
