"""Reads a recipe: one program, where it comes from, and the ways to break it."""

import shlex
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Run:
    """One run in the sandbox. A recipe gives the defaults, and a case adds to them or replaces them."""

    command: list[str]
    files: dict[str, str] = field(default_factory=dict)
    env: dict[str, str] = field(default_factory=dict)
    setup: str = ""  # shell, run as root before the command: the recipe's, then the case's
    during: str = ""  # shell, run as root beside the command
    user: str = "app"
    limits: str = ""  # options for prlimit
    seconds: int = 90
    kill: bool = False  # SIGKILL the command when `during` is done


@dataclass(frozen=True)
class Case:
    name: str
    run: Run
    broken: str
    cause: str
    also: str | None = None
    decisive: list[str] = field(default_factory=list)
    noisy: bool = False  # keep more of the log
    exits_zero: bool = False  # the program is known to report this failure as success


@dataclass(frozen=True)
class Recipe:
    program: str
    language: str
    batch: int
    version: Run  # prints the version
    cases: list[Case]
    debian: list[str] = field(default_factory=list)
    conda: list[str] = field(default_factory=list)
    pypi: list[str] = field(default_factory=list)
    npm: list[str] = field(default_factory=list)


RUN_KEYS = ("command", "files", "env", "setup", "during", "user", "limits", "seconds")


def load(path: Path) -> Recipe:
    table = tomllib.loads(path.read_text())
    defaults = take_run_keys(table)
    cases = [load_case(name, case, defaults) for name, case in table.pop("case").items()]
    version = Run(["sh", "-c", table.pop("version")], env=defaults.get("env", {}))
    return Recipe(program=path.stem, version=version, cases=cases, **table)


def load_case(name: str, table: dict[str, Any], defaults: dict[str, Any]) -> Case:
    own = take_run_keys(table)
    run = defaults | own
    run["command"] = shlex.split(run["command"])
    run["setup"] = defaults.get("setup", "") + "\n" + own.get("setup", "")
    run["files"] = defaults.get("files", {}) | own.get("files", {})
    # TOML has no null, so `false` unsets a variable.
    env = defaults.get("env", {}) | own.get("env", {})
    run["env"] = {key: value for key, value in env.items() if value is not False}
    return Case(name=name, run=Run(kill=table["cause"] == "Killed", **run), **table)


def take_run_keys(table: dict[str, Any]) -> dict[str, Any]:
    return {key: table.pop(key) for key in RUN_KEYS if key in table}
