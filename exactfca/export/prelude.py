"""The fixed part of an export: the files in `lean/`, cut down to what the rest refers to.

A file is taken when one of its names is used. Of its theorems, only those that are used stay.
"""

from __future__ import annotations

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from exactfca.export.names import identifiers_in

# Each file comes after those that it uses.
PARTS = (
    *("lattices", "witnesses", "tnorms", "continuity", "finite", "tables", "finite_lattices"),
    *("numbers", "finite_scales", "labels", "arithmetic", "reals"),
    *("composition", "interval", "polynomials"),
)
_DECLARATION = re.compile(
    r"^(?:@\[\w+\] )?(?:class|def|inductive|structure|theorem) (\w+)(?!\S)", re.MULTILINE
)
_EXPORT = re.compile(r"^export \w+ \((.*)\)", re.MULTILINE)


class Block(NamedTuple):
    """The lines between two blank ones."""

    part: str
    text: str
    declares: frozenset[str]
    uses: frozenset[str]

    @property
    def is_optional(self) -> bool:
        return self.text.startswith("theorem ")


@cache
def blocks() -> tuple[Block, ...]:
    found = []
    for part in PARTS:
        source = (files(__package__) / "lean" / f"{part}.lean").read_text(encoding="utf-8")
        for text in source.strip().split("\n\n"):
            declares = {*_DECLARATION.findall(text), *" ".join(_EXPORT.findall(text)).split()}
            found.append(Block(part, text, frozenset(declares), frozenset(identifiers_in(text))))
    return tuple(found)


@cache
def declared() -> frozenset[str]:
    return frozenset().union(*(block.declares for block in blocks()))


def defined_in(*parts: str) -> frozenset[str]:
    """The names in some files that are not those of theorems."""
    chosen = (block for block in blocks() if block.part in parts and not block.is_optional)
    return frozenset().union(*(block.declares for block in chosen))


def reached_from(wanted: set[str]) -> set[str]:
    """These identifiers, and all that the parts of the prelude which they need use or declare."""
    reached = wanted.union(*(block.uses for block in _kept(wanted)))
    return wanted if reached == wanted else reached_from(reached)


def _kept(wanted: set[str]) -> list[Block]:
    """The blocks that declare these names, and all but the theorems in the same files."""
    parts = {block.part for block in blocks() if block.declares & wanted}
    return [b for b in blocks() if b.declares & wanted or (b.part in parts and not b.is_optional)]


def declaring(identifiers: set[str]) -> str:
    """As much of the prelude as these identifiers need."""
    kept = _kept(reached_from(identifiers))
    sections = {part: "\n\n".join(b.text for b in kept if b.part == part) for part in PARTS}
    return "\n\n".join(f"section {p}\n\n{text}\n\nend {p}" for p, text in sections.items() if text)
