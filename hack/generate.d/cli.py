"""The command line, from its own help."""

import re

from page import page, table
from sources import find, output


def commands(binary: str) -> str:
    def help_of(*command: str) -> str:
        text = output(binary, *command, "--help", env={"COLUMNS": "100"})
        return "\n".join(line.rstrip() for line in text.splitlines()) + "\n"

    top = help_of()
    listed = re.findall(r"^  (\w+) +(.*(?:\n {4}.*)*)", find(r"\nCommands:\n(.*?)\n\n", top), re.MULTILINE)
    listed = [(name, about) for name, about in listed if name != "help"]
    shared = find(r"\n(Cluster options:\n.*?\n)\n\S", top)
    parts = [
        "This is what `--help` prints. Each command also runs as `kubectl coroner …`.",
        table(["command", "does"], ([f"[`{name}`](#{name})", about] for name, about in listed)),
    ]
    for name, _ in listed:
        text = help_of(name).replace(f"\n{shared}", "")
        parts += [f"## {name}", block(re.sub(r"\n  -h, --help\n +Print help.*\n", "", text))]
    parts += ["## Cluster options", "Every command but `run` takes these, as kubectl does.", block(shared)]
    return page("The command line", "`coroner --help`", *parts)


def block(text: str) -> str:
    """Leaves out the blank lines between options, and a heading that has none under it."""
    text = re.sub(r"\n\n(?=  )", "\n", re.sub(r"\nOptions:(?=\n\S|$)", "", text))
    return f"```text\n{text.strip()}\n```"
