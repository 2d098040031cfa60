"""The values of a counterexample as a person would draw them, and as JSON."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from exactfca.algebra.labels import Label
from exactfca.algebra.lattices import Chain, FiniteLattice, Lattice
from exactfca.algebra.operators import Operator
from exactfca.claims.given import GivenMap
from exactfca.fca.context import Context
from exactfca.fca.relations import Table
from exactfca.fca.sets import FuzzySet
from exactfca.fca.universe import Universe
from exactfca.refuter.presentation import UnusedMap
from exactfca.refuter.replay import known_name
from exactfca.report.operators import shown
from exactfca.report.pages import Text
from exactfca.report.statements import Statements

# A longer context was given by the user, who has no need to see it again.
MAX_ROWS = 40
MAX_MAP_ROWS = 130


class Drawing:
    """Values in a style: `inline` for a line of text, and `in_full` with tables."""

    def __init__(self, style: Text, write: Statements) -> None:
        self.style, self.write = style, write

    def name(self, name: object) -> str:
        is_letter = re.fullmatch(r"[A-Za-z]\d*", str(name))
        return self.style.math(self.write.name(str(name))) if is_letter else self.style.text(name)

    def degree(self, value: Any) -> str:
        return self.style.math(self.write.formula(value))

    def in_full(self, name: str, value: Any) -> Iterator[str]:
        if isinstance(value, Context) and len(value.objects) <= MAX_ROWS:
            yield self._matrix("", value.objects, value.attributes, value.at)
        elif isinstance(value, Table):
            yield from self._layers(value)
        elif isinstance(value, GivenMap) and not isinstance(value, UnusedMap):
            yield self._map(name, value)
        else:
            is_table = isinstance(value, Operator) and value.table is not None
            if not is_bare_table(value):
                yield self.inline(value)
            if is_table and not known_name(value):
                yield self._operator(name, value)

    def inline(self, value: Any) -> str:
        text = self.style.text
        if isinstance(value, Context):
            if len(value.objects) > MAX_ROWS:
                return text(f"as given, {len(value.objects)}×{len(value.attributes)}")
            rows = (" ".join(map(self.degree, row)) for row in value.rows)
            return text("[") + "; ".join(rows) + text("]")
        if isinstance(value, UnusedMap):
            return text(value)
        if isinstance(value, Universe):
            return self._braced(map(self.name, value))
        if isinstance(value, FuzzySet):
            return self._braced(f"{self.name(x)}: {self.degree(a)}" for x, a in value.items())
        if isinstance(value, Table | GivenMap) or is_bare_table(value):
            cells = entries(value)
            return self._braced(f"{self._tuple(key)}: {self.inline(at)}" for key, at in cells)
        if isinstance(value, Label):
            core = text("[") + ", ".join(map(self.degree, value.core)) + text("]")
            return f"the label with core {core}" + ("" if value.table is None else ", rounded")
        if isinstance(value, Operator):
            return (
                self.style.operator(value.name) if value.name else shown(value.formula, self.style)
            )
        if not hasattr(value, "free_symbols"):
            return self.name(value)
        is_opaque = value.is_number and not value.is_Rational
        return self.degree(value) + (text(f", about {value.evalf(6)}") if is_opaque else "")

    def _braced(self, parts: Iterable[str]) -> str:
        return self.style.text("{") + ", ".join(parts) + self.style.text("}")

    def _tuple(self, parts: tuple[Any, ...]) -> str:
        listed = ", ".join(map(self.inline, parts))
        return listed if len(parts) == 1 else f"({listed})"

    def _matrix(self, corner: str, rows: Any, columns: Any, at: Any) -> str:
        body = [[self.name(x), *(self.degree(at(x, y)) for y in columns)] for x in rows]
        return self.style.table([[corner, *map(self.name, columns)], *body])

    def _layers(self, relation: Table) -> Iterator[str]:
        """A matrix for each choice of the points after the first two, named in its corner."""
        rows, columns, *others = relation.universes
        for rest in product(*others):
            corner = f"at {', '.join(map(self.name, rest))}"
            yield self._matrix(corner, rows, columns, lambda x, y, r=rest: relation.at(x, y, *r))

    def _map(self, name: str, value: GivenMap) -> str:
        cells = entries(value)
        if len(cells) > MAX_MAP_ROWS:
            return self.style.text(f"a table of {len(cells):,} rows; the JSON report has it")
        arrow = self.style.text("↦")
        rows = [[self._tuple(key), arrow, self.inline(result)] for key, result in cells]
        return self.style.table([["at", "", f"{self.name(name)} gives"], *rows])

    def _operator(self, name: str, operator: Operator) -> str:
        assert isinstance(operator.lattice, FiniteLattice)
        grades = [*map(self.degree, operator.lattice)]
        if operator.arity == 1:
            values = [
                self.style.math(f"{self.write.name(name)}(x)"),
                *map(self.degree, operator.rows),
            ]
            return self.style.table([[self.name("x"), *grades], values])
        rows = zip(grades, operator.rows, strict=True)
        corner = self.style.math(f"{self.write.name(name)}(x, y)")
        head = [corner, *(f"{self.name('y')}={grade}" for grade in grades)]
        body = [[f"{self.name('x')}={x}", *map(self.degree, row)] for x, row in rows]
        return self.style.table([head, *body])


def is_bare_table(value: Any) -> bool:
    """Whether it is an operator of which there is nothing to show but its table."""
    is_table = isinstance(value, Operator) and value.table is not None
    return is_table and not value.name and not isinstance(value, Label)


def entries(value: Any) -> list[tuple[tuple[Any, ...], Any]]:
    """Each tuple of arguments of a map, a relation or a finite operator, with the value there."""
    if isinstance(value, GivenMap):
        return [*value.items()]
    if isinstance(value, Operator):
        return [(key, value(*key)) for key in product(value.lattice, repeat=value.arity)]  # type: ignore[call-overload]
    return [(key, value.at(*key)) for key in product(*value.universes)]


def lattice_json(lattice: Lattice) -> dict[str, Any]:
    if not isinstance(lattice, FiniteLattice):
        return {"name": str(lattice), "elements": None, "covers": None}
    elements = [*map(str, lattice)]
    steps = enumerate(range(1, len(lattice))) if isinstance(lattice, Chain) else lattice.covers
    covers = [[elements[i], elements[j]] for i, j in steps]
    return {"name": str(lattice), "elements": elements, "covers": covers}


def value_json(value: Any) -> Any:
    if isinstance(value, UnusedMap):
        return None
    if isinstance(value, Context):
        return {
            "objects": [*map(str, value.objects)],
            "attributes": [*map(str, value.attributes)],
            "rows": _strings(value.rows),
        }
    if isinstance(value, FuzzySet):
        return {str(point): str(degree) for point, degree in value.items()}
    if isinstance(value, Table | GivenMap):
        cells = entries(value)
        return [{"at": [*map(value_json, key)], "value": value_json(at)} for key, at in cells]
    if not isinstance(value, Operator):
        return str(value)
    table = None if value.table is None else _strings(value.rows)
    if isinstance(value, Label):
        return {"a": str(value.core[0]), "b": str(value.core[1]), "table": table}
    formula = None if value.formula is None else str(value.formula)
    return {"name": value.name, "formula": formula, "table": table}


def _strings(value: Any) -> Any:
    return [*map(_strings, value)] if isinstance(value, list | tuple) else str(value)
