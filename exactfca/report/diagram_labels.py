"""What is written at each node of a line diagram."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from rich.cells import cell_len

from exactfca.errors import unknown_name
from exactfca.report.data import member_text

if TYPE_CHECKING:
    from exactfca.fca.concepts import ConceptLattice

STYLES = ("reduced", "names", "counts", "full")
# With more objects than these in the table or at one node, "reduced" gives their number.
MAX_OBJECTS, MAX_AT_NODE = 40, 6
LINE_LENGTH = 15


@dataclass(frozen=True)
class Node:
    """The attributes that first appear at a concept, the objects that last do, and its text."""

    attributes: list[str]
    objects: list[str]
    above: list[str]
    below: list[str]


def labelled_nodes(lattice: ConceptLattice, style: str, decimals: int | None = None) -> list[Node]:
    """The nodes of a line diagram with their labels.

    An extent is the join of the objects at and below its node; an intent, dually, above.
    """
    if style not in STYLES:
        raise unknown_name("kind of labels", style, STYLES)
    connection, grades, R = lattice.graded.connection, lattice.grades.elements, lattice.context
    extents, intents = lattice.arrays
    below, above = np.zeros_like(extents), np.zeros_like(intents)
    for lower, upper in lattice.covers:
        below[upper] = connection.joins[below[upper], extents[lower]]
        if connection.is_monotone:
            above[lower] = connection.joins[above[lower], intents[upper]]

    def news(names: Any, row: Any, inherited: Any) -> list[str]:
        places = np.flatnonzero(row != inherited)
        return [member_text(names[k], grades[row[k]], decimals) for k in places]

    def node(extent: Any, intent: Any, from_below: Any, from_above: Any) -> Node:
        attributes, objects = (
            news(R.attributes, intent, from_above),
            news(R.objects, extent, from_below),
        )
        over, under = attributes, objects
        if style == "full":
            over, under = news(R.attributes, intent, 0), news(R.objects, extent, 0)
        elif style == "counts":
            under = [str((extent == connection.top).sum())]
        elif style == "reduced" and objects and len(R.objects) > MAX_OBJECTS:
            under = [str(len(objects))]
        elif style == "reduced" and len(objects) > MAX_AT_NODE:
            under = [f"{len(objects)} objects"]
        return Node(attributes, objects, _lines(over), _lines(under))

    return list(map(node, extents, intents, below, above))


def _lines(members: list[str]) -> list[str]:
    """Lines of members; a long list gets longer lines, so that it is a block and no column."""
    length = max(LINE_LENGTH, (3 * sum(cell_len(member) + 2 for member in members)) ** 0.5)
    if any(cell_len(member) > length and " " in member for member in members):
        text = ", ".join(members)
        return textwrap.wrap(text, int(length), break_long_words=False, break_on_hyphens=False)
    lines: list[str] = []
    for member in members:
        if lines and cell_len(lines[-1] + member) + 2 <= length:
            lines[-1] += f", {member}"
        else:
            lines.append(member)
    return lines
