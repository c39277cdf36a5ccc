"""Finds a World's objects by namespace, label and field, for the lookups that enrich a report."""

import functools
import json
import re
from collections import defaultdict
from collections.abc import Sequence

from replay.world import World

NAMESPACE = re.compile(rb'"namespace":"([^"]+)"')


def equalities(selector: str) -> list[tuple[str, str]]:
    """The watches' own selectors only exclude what a World does not hold."""
    terms = (term.partition("=") for term in selector.split(",") if "=" in term and "!=" not in term)
    return [(key, value) for key, _, value in terms]


def field(parsed: object, path: str) -> object:
    for key in path.split("."):
        parsed = parsed.get(key) if isinstance(parsed, dict) else None
    return parsed


class Search:
    def __init__(self, world: World) -> None:
        self.world = world
        self.find = functools.cache(self.search)
        self.by_namespace = functools.cache(self.index)

    def index(self, resource: str) -> dict[str, list[int]]:
        count, make = self.world.lists[resource]
        places = defaultdict(list)
        for place in range(count):
            if found := NAMESPACE.search(make(place)):
                places[found[1].decode()].append(place)
        return places

    def search(self, resource: str, namespace: str, labels: str, fields: str) -> Sequence[int]:
        count, make = self.world.lists[resource]
        places = self.by_namespace(resource).get(namespace, []) if namespace else range(count)
        wanted_labels, wanted_fields = equalities(labels), equalities(fields)

        def matches(text: bytes) -> bool:
            if not all(f'"{value}"'.encode() in text for _, value in wanted_labels + wanted_fields):
                return False
            parsed = json.loads(text)
            has_labels = all(parsed["metadata"].get("labels", {}).get(key) == value for key, value in wanted_labels)
            return has_labels and all(field(parsed, path) == value for path, value in wanted_fields)

        return [place for place in places if matches(make(place))] if wanted_labels or wanted_fields else places
