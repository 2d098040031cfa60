"""Long lists of concepts and rules, written as they are found."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from exactfca.algebra.lattices import FiniteLattice
from exactfca.fca.graded import GradedContext
from exactfca.fca.kernels.bits import Array
from exactfca.fca.rules import Rules
from exactfca.fca.universe import Universe
from exactfca.report.data import member_text
from exactfca.report.data_json import degree_field, document, quoted
from exactfca.report.grids import as_latex

Block = tuple[Array, Array]


def _member_latex(name: Any, degree: Any, decimals: int | None) -> str:
    return as_latex(str(name)) + ("" if degree == 1 else f":~{as_latex(degree, decimals)}")


def _member_json(name: Any, degree: Any, decimals: int | None) -> str:
    return f"{quoted(str(name))}: {quoted(degree_field(degree, decimals))}"


_MEMBERS = {"text": member_text, "latex": _member_latex, "json": _member_json}
_HANG = r"{\raggedright\noindent\hangindent=2em "
# What stands before, between and after the two sets of a line.
_CONCEPT = {
    "text": ("{", "}  {", "}\n"),
    "latex": (_HANG + r"$\langle$\{", r"\}, \{", r"\}$\rangle$\par}" + "\n"),
    "json": (',\n    {"extent": {', '}, "intent": {', "}}"),
}
_RULE = {
    "text": ("{", "} ⇒ {", "}\n"),
    "latex": (_HANG + r"\{", r"\} $\Rightarrow$ \{", r"\}\par}" + "\n"),
    "json": (',\n    {"premise": {', '}, "conclusion": {', "}}"),
}
CELLS_AT_ONCE = 1 << 17


class _Speller:
    """Spells pairs of sets. JSON names every member; the others leave out those of degree 0.

    A line is a row of grades with a column for each part of the frame, so that many lines
    become one list of pieces with no loop in Python.
    """

    def __init__(
        self,
        universes: Sequence[Universe],
        grades: FiniteLattice,
        frame: Sequence[str],
        style: str,
        decimals: int | None,
    ):
        first, second = universes
        self.names = [frame[0], *first, frame[1], *second, frame[2]]
        self.is_frame = np.zeros(len(self.names), bool)
        self.is_frame[[0, len(first) + 1, -1]] = True
        self.grades, self.style, self.decimals = grades.elements, style, decimals
        # By column, by grade, and by whether a comma comes first.
        self.pieces = np.empty((len(self.names), len(self.grades), 2), object)
        self.is_spelt = np.zeros(self.pieces.size, bool)

    def _piece(self, column: int, grade: int, comma: int) -> str:
        if self.is_frame[column]:
            return str(self.names[column])
        member = _MEMBERS[self.style](self.names[column], self.grades[grade], self.decimals)
        return ", " * comma + member

    def text(self, first: Array, second: Array) -> str:
        gap = np.ones((len(first), 1), first.dtype)
        rows = np.hstack([gap, first, gap, second, gap]).ravel()
        shown = np.arange(rows.size) if self.style == "json" else np.flatnonzero(rows > 0)
        columns = shown % len(self.names)
        codes = 2 * (columns * len(self.grades) + rows[shown])
        codes[1:] += ~self.is_frame[columns[:-1]]
        for code in np.unique(codes[~self.is_spelt[codes]]):
            place = np.unravel_index(code, self.pieces.shape)
            self.pieces[place], self.is_spelt[code] = self._piece(*map(int, place)), True
        return "".join(self.pieces.take(codes).tolist())

    def listing(self, blocks: Iterable[Block], key: str, fields: dict[str, Any]) -> Iterator[str]:
        is_json, step = self.style == "json", max(1, CELLS_AT_ONCE // len(self.names))
        if is_json:
            yield document(**fields).removesuffix("\n}") + f',\n  "{key}": ['
        count = 0
        for first, second in blocks:
            for start in range(0, len(first), step):
                text = self.text(first[start : start + step], second[start : start + step])
                yield text if count + start else text.removeprefix(",")
            count += len(first)
        if is_json:
            yield f'\n  ],\n  "count": {count}\n}}\n'


def concept_listing(
    graded: GradedContext,
    blocks: Iterable[Block],
    style: str,
    decimals: int | None,
    /,
    **fields: Any,
) -> Iterator[str]:
    speller = _Speller(graded.R.universes, graded.lattice, _CONCEPT[style], style, decimals)
    return speller.listing(blocks, "concepts", fields)


def rule_listing(rules: Rules, style: str, decimals: int | None, /, **fields: Any) -> Iterator[str]:
    """The rules as text, LaTeX or JSON, in pieces.

    In JSON a conclusion is the whole closure; elsewhere, what it adds to the premise.
    """
    premises, conclusions = rules.arrays
    if style != "json":
        conclusions = np.where(conclusions == premises, 0, conclusions)
    speller = _Speller([rules.attributes] * 2, rules.grades, _RULE[style], style, decimals)
    return speller.listing([(premises, conclusions)], "rules", fields)
