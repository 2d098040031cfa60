"""Long lists of concepts and rules, written as they are found."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from exactfca.fca.graded import GradedContext
from exactfca.fca.kernels.bits import Array
from exactfca.report.data import member_text
from exactfca.report.data_json import document, quoted
from exactfca.report.grids import degree_latex, plain

Block = tuple[Array, Array]


def _member_latex(name: Any, degree: Any) -> str:
    raised = "" if degree == 1 else rf"\textsuperscript{{{degree_latex(degree)}}}/"
    return raised + degree_latex(str(name))


def _member_json(name: Any, degree: Any) -> str:
    return f"{quoted(str(name))}: {quoted(plain(degree))}"


_MEMBERS = {"text": member_text, "latex": _member_latex, "json": _member_json}
_CONCEPT = {
    "text": "{{{}}}  {{{}}}",
    "latex": r"\noindent$\langle$\{{{}\}}, \{{{}\}}$\rangle$\par",
    "json": '    {{"extent": {{{}}}, "intent": {{{}}}}}',
}
_RULE = {
    "text": "{{{}}} ⇒ {{{}}}",
    "latex": r"\noindent\{{{}\}} $\Rightarrow$ \{{{}\}}\par",
    "json": '    {{"premise": {{{}}}, "conclusion": {{{}}}}}',
}


def _speller(graded: GradedContext, side: int, style: str) -> Callable[[Array], list[str]]:
    """Spells rows of grades. JSON names every member; the others leave out those of degree 0."""
    names, grades = graded.R.universes[side], graded.lattice.elements

    @cache
    def member(code: int) -> str:
        return _MEMBERS[style](names[code // len(grades)], grades[code % len(grades)])

    def spell(rows: Array) -> list[str]:
        shown = np.ones(rows.shape, bool) if style == "json" else rows > 0
        codes = np.nonzero(shown)[1] * len(grades) + rows[shown]
        members = list(map(member, codes.tolist()))
        ends = [0, *shown.sum(axis=1).cumsum().tolist()]
        return [", ".join(members[start:end]) for start, end in pairwise(ends)]

    return spell


def _listing(chunks: Iterable[list[str]], style: str, key: str, **fields: Any) -> Iterator[str]:
    if style != "json":
        yield from ("\n".join(lines) + "\n" for lines in chunks if lines)
        return
    yield document(**fields).removesuffix("\n}") + f',\n  "{key}": ['
    count = 0
    for lines in filter(None, chunks):
        yield (",\n" if count else "\n") + ",\n".join(lines)
        count += len(lines)
    yield f'\n  ],\n  "count": {count}\n}}\n'


def concept_listing(
    graded: GradedContext, blocks: Iterable[Block], style: str, **fields: Any
) -> Iterator[str]:
    extents, intents = (_speller(graded, side, style) for side in (0, 1))
    chunks = (list(map(_CONCEPT[style].format, extents(A), intents(B))) for A, B in blocks)
    return _listing(chunks, style, "concepts", **fields)


def rule_listing(graded: GradedContext, rules: Block, style: str, **fields: Any) -> Iterator[str]:
    """In JSON a conclusion is the whole closure; elsewhere, what it adds to the premise."""
    spell, (premises, conclusions) = _speller(graded, 1, style), rules
    if style != "json":
        conclusions = np.where(conclusions == premises, 0, conclusions)
    lines = list(map(_RULE[style].format, spell(premises), spell(conclusions)))
    return _listing([lines], style, "rules", **fields)
