"""How contexts, sets, concepts, answers and rules show in a notebook."""

from __future__ import annotations

import html
from typing import TYPE_CHECKING

from exactfca.report import data
from exactfca.report.grids import Grid

if TYPE_CHECKING:
    from exactfca.fca.coded import CodedContext
    from exactfca.fca.concepts import ConceptLattice
    from exactfca.fca.derivation import Concept
    from exactfca.fca.fixed_points import Enclosure, FixedPoints
    from exactfca.fca.linguistic import LinguisticVariable
    from exactfca.fca.queries import Answer
    from exactfca.fca.rules import Rules
    from exactfca.fca.sets import FuzzySet

MAX_SHOWN_CONCEPTS = 100
MAX_COUNTED = 1_000_000


def _page(grids: list[Grid], *notes: str) -> str:
    shown = [Grid(grid.header, grid.rows[: data.MAX_ROWS]).html() for grid in grids]
    notes += tuple(data.left_out(len(grid.rows)) for grid in grids)
    remarks = [f"<p>{html.escape(note)}</p>" for note in notes if note]
    return f"<div>{''.join(shown + remarks)}</div>"


def context_html(R: CodedContext) -> str:
    grid, note = data.excerpt(R)
    return _page([grid], note)


def set_html(A: FuzzySet) -> str:
    grid = data.set_grid(A, data.MAX_COLUMNS)
    return _page([grid], data.left_out(len(A.degrees), data.MAX_COLUMNS))


def concept_html(concept: Concept) -> str | None:
    """The tables of a concept; None inside a claim, where it has no degrees."""
    return _page(data.concept_grids({"": concept})) if hasattr(concept.extent, "degrees") else None


def enclosure_html(enclosure: Enclosure) -> str:
    return _page(data.concept_grids({"": enclosure}), f"enclosure: the concept {data.ENCLOSURE}")


def fixed_points_html(points: FixedPoints) -> str:
    grids, notes = data.fixed_point_grids(points)
    return _page(grids, *notes)


def answer_html(answer: Answer) -> str:
    return _page([data.answer_grid(answer)])


def variable_html(variable: LinguisticVariable) -> str:
    return _page([data.variable_grid(variable)])


def rules_html(rules: Rules) -> str:
    rows = [[k, *data.rule_sides(rule)] for k, rule in enumerate(rules[: data.MAX_ROWS])]
    return _page([Grid(["rule", "premise", "adds"], rows)], data.left_out(len(rules)))


def lattice_html(lattice: ConceptLattice) -> str:
    """The line diagram, while it is small enough to read."""
    count = lattice.count(MAX_COUNTED)
    if count <= MAX_SHOWN_CONCEPTS:
        return f'<div class="tex2jax_ignore mathjax_ignore">{lattice.diagram("svg")!s}</div>'
    return _page(
        [],
        f"{'At least ' * (count == MAX_COUNTED)}{count:,} concepts on {lattice.grades}: too many "
        "to show. Iterate over them, or keep fewer with min_support=... or crisp='objects'.",
    )
