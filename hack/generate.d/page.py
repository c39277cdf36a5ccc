"""Markdown."""

from collections.abc import Iterable, Sequence


def page(title: str, source: str, *parts: str) -> str:
    return "\n\n".join([f"# {title}", f"<!-- Generated from {source} by `make generate`. -->", *parts])


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in rows]
    if not body:
        raise SystemExit(f"nothing was found for the table of {', '.join(header)}")
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *body])


def code(*words: str) -> str:
    return ", ".join(f"`{word}`" for word in words if word)
