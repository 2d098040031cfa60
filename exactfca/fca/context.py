"""Contexts: tables of degrees, with named objects and attributes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Self

from exactfca.algebra.lattices import UNIT, Lattice
from exactfca.algebra.terms import Sort
from exactfca.errors import InputError
from exactfca.fca.derivation import Relation
from exactfca.fca.sets import AttributeSet, FuzzySet, ObjectSet
from exactfca.fca.universe import Universe
from exactfca.late import late


class Context(Relation):
    """A degree R[x, y] for each object x and attribute y. Cells may be sympy symbols."""

    def __init__(
        self,
        rows: Iterable[Iterable[Any]],
        objects: Iterable[Hashable] | None = None,
        attributes: Iterable[Hashable] | None = None,
        lattice: Lattice = UNIT,
    ) -> None:
        cells = [list(row) for row in rows]
        if objects is None:
            objects = (f"x{i + 1}" for i in range(len(cells)))
        if attributes is None:
            attributes = (f"y{j + 1}" for j in range(len(cells[0]) if cells else 0))
        self.lattice = lattice
        self.universes = (
            Universe(objects, Sort.OBJECT, lattice),
            Universe(attributes, Sort.ATTRIBUTE, lattice),
        )
        if len(cells) != len(self.objects) or any(len(r) != len(self.attributes) for r in cells):
            raise InputError(f"expected {len(self.objects)} rows of {len(self.attributes)} degrees")
        self.rows = tuple(tuple(map(lattice.degree, row)) for row in cells)

    read = staticmethod(late("formats", "read_context"))

    def at(self, *points: Any) -> Any:
        return self.rows[self.objects.place(points[0])][self.attributes.place(points[1])]

    def like(self, function: Callable[..., Any], lattice: Lattice) -> Self:
        rows = [[function(x, y) for y in self.attributes] for x in self.objects]
        return type(self)(rows, self.objects, self.attributes, lattice)

    def set_over(self, universe: Universe, degrees: Any) -> FuzzySet:
        return (ObjectSet if universe.sort is Sort.OBJECT else AttributeSet)(universe, degrees)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Context):
            return NotImplemented
        return (self.universes, self.rows) == (other.universes, other.rows)

    def __hash__(self) -> int:
        return hash((self.universes, self.rows))
