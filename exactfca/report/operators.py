"""Operators, conditions and lattices for a reader: in plain text, LaTeX or a notebook."""

from __future__ import annotations

from typing import Any

import sympy

from exactfca.algebra.lattices import Chain, FiniteLattice, Lattice
from exactfca.algebra.operators import Implication, Operator, TNorm
from exactfca.report.formulas import spelt, typeset
from exactfca.report.pages import Block, Latex, Markdown, Text

MAX_TABLE = 21


def shown(formula: Any, style: Text) -> str:
    """A formula or a condition in a style."""
    return style.math(_written(formula, style))


def _written(formula: Any, style: Text) -> str:
    return typeset(formula) if isinstance(style, Latex | Markdown) else spelt(formula)


def letter_of(operator: Operator) -> str:
    if isinstance(operator, Implication | TNorm):
        return "I" if isinstance(operator, Implication) else "T"
    return "t" if hasattr(operator, "core") else "h"


def definition(operator: Operator, style: Text, letter: str | None = None) -> str:
    """Its formula as an equation, or its table."""
    head = f"{letter or letter_of(operator)}({', '.join(map(str, operator.variables))})"
    if operator.table is None:
        equation = style.math(f"{head} = {_written(operator.formula, style)}")
        return (
            f"{equation}, for {shown(operator.where, style)}" if operator.parameters else equation
        )
    assert isinstance(operator.lattice, FiniteLattice)
    if len(operator.lattice) > MAX_TABLE:
        return style.text(f"a table on {len(operator.lattice)} grades")
    grades = [degree(entry, style) for entry in operator.lattice]
    if operator.arity == 1:
        values = (degree(row, style) for row in operator.rows)
        return style.table([[style.math("x"), *grades], [style.math(head), *values]])
    rows = zip(grades, operator.rows, strict=True)
    body = ([x, *(degree(entry, style) for entry in row)] for x, row in rows)
    return style.table([[style.math(head), *grades], *body])


def degree(value: Any, style: Text) -> str:
    if not isinstance(value, sympy.Basic):
        return style.text(value)
    return style.math(str(value)) if value.is_Rational else shown(value, style)


def operator_markdown(operator: Operator) -> str:
    style = Markdown()
    body = definition(operator, style)
    title = operator.name or (str(operator) if hasattr(operator, "core") else "")
    gap = "\n\n" if isinstance(body, Block) else "&ensp;"
    return f"**{style.text(title)}**{gap}{body}" if title else body


def operator_latex(operator: Operator) -> str:
    return definition(operator, Latex())


def lattice_markdown(lattice: Lattice) -> str:
    style = Markdown()
    if not isinstance(lattice, FiniteLattice):
        return style.math("[0, 1]")
    if isinstance(lattice, Chain):
        names = [*map(typeset, lattice.elements[:MAX_TABLE])]
        names = names if len(lattice) <= MAX_TABLE else [*names[:3], r"\cdots", "1"]
        return style.math(" < ".join(names))
    title = f"A lattice of {len(lattice)} elements"
    if len(lattice) > MAX_TABLE:
        return title
    names = [degree(entry, style) for entry in lattice]
    above = [[names[j] for i, j in lattice.covers if i == k] for k in range(len(lattice) - 1)]
    rows = [[names[k], "; ".join(covers)] for k, covers in enumerate(above)]
    return f"{title}\n\n{style.table([['degree', 'lies just below'], *rows])}"
