"""What sets and relations share, given or symbolic: they combine and compare cell by cell."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import product, zip_longest
from numbers import Number
from typing import Any, Self

from exactfca.algebra.functions import applied
from exactfca.algebra.traced import describe
from exactfca.errors import InputError
from exactfca.fca.universe import Universe, lattice_holding
from exactfca.logic import sorts
from exactfca.logic.sorts import STANDING, Sort
from exactfca.numbers.concrete import as_written, concrete, is_true, truth


class SortOfUniverses:
    """A descriptor for `sort`: on a value, that of its universes; on the class, `standing`."""

    def __init__(self, standing: Sort | None = None) -> None:
        self.standing = standing

    def __get__(self, value: Pointwise | None, owner: type) -> Any:
        if value is None:
            return self.standing
        return sorts.function(*(universe.sort for universe in value.universes), Sort.DEGREE)


class Pointwise:
    """A map from points, one of each of its universes, to degrees."""

    sort: Any = SortOfUniverses()
    lattice: Any
    universes: tuple[Any, ...]

    def at(self, *points: Any) -> Any:
        """The degree at these points, one of each universe."""
        raise NotImplementedError

    def like(self, function: Callable[..., Any], lattice: Any) -> Self:
        """A value of the same kind, on the same points, whose cells the function gives."""
        raise NotImplementedError

    def section(self, universes: list[Universe], function: Callable[..., Any]) -> Any:
        """The set or relation on some of its universes whose cells the function gives."""
        raise NotImplementedError

    def __getitem__(self, cell: Any) -> Any:
        """The degree at some points. With `:` for some of them, a row or a column."""
        points = cell if isinstance(cell, tuple) else (cell,)
        if len(points) != len(self.universes):
            raise InputError(self._indexing())
        free = [place for place, point in enumerate(points) if _is_all(point)]
        if len(free) in (0, len(points)):
            return self if free else concrete(self.at(*points))

        def degree(*chosen: Any) -> Any:
            filled = dict(enumerate(points)) | dict(zip(free, chosen, strict=True))
            return self.at(*filled.values())

        return self.section([self.universes[place] for place in free], degree)

    def _indexing(self) -> str:
        arity = len(self.universes)
        if self.sort is Sort.CONTEXT:
            return "a context takes an object and an attribute: R[x, y]. A row is R[x, :]"
        if arity == 1:
            return f"{describe(self)} takes one point: A[x]"
        points = ", ".join("xyz"[:arity] if arity < 4 else (f"x{k + 1}" for k in range(arity)))
        row = "x" + ", :" * (arity - 1)
        return f"{describe(self)} takes {arity} points: R[{points}]. A row is R[{row}]"

    def places(self) -> Iterator[tuple[Any, ...]]:
        """The points of each cell, row by row."""
        return product(*self.universes)

    def map(self, function: Callable[[Any], Any]) -> Self:
        """Apply a function of one degree to each cell."""
        return self.like(lambda *points: applied(function, self.at(*points)), self.lattice)

    def pointwise(self, operator: Any, args: tuple[Any, ...]) -> Self:
        """An operator applied cell by cell to this value, others of its kind, and degrees."""
        cells = [self.cells_of(arg) for arg in args]
        return self.like(lambda *p: operator(*(cell(*p) for cell in cells)), operator.lattice)

    def cells_of(self, other: Any) -> Callable[..., Any]:
        """The cells of a value on the same universes. A degree stands in every cell."""
        if not isinstance(other, Pointwise):
            return lambda *points: as_written(other)
        require_universes(other, self.universes, describe(self))
        return other.at

    def _combine(self, other: Any, operation: Callable[[list[Any]], Any]) -> Self:
        cell, degree = self.cells_of(other), self.lattice.degree
        return self.like(lambda *p: operation([self.at(*p), degree(cell(*p))]), self.lattice)

    def everywhere(self, test: Callable[..., Any]) -> Any:
        """Whether a test holds at all points."""
        return truth(all(is_true(test(*points)) for points in self.places()))

    def infimum(self) -> Any:
        """The infimum of all its degrees."""
        degrees = [self.at(*points) for points in self.places()]
        return concrete(lattice_holding(degrees, self.lattice).meet(degrees))

    def inside(self, other: Any, I: Any) -> Any:
        """The degree to which it lies inside the other, under I; see `subsethood`."""
        return I(self, other).infimum()

    def _compare(self, other: Any, relation: Callable[[Any, Any], Any]) -> Any:
        cell, degree = self.cells_of(other), self.lattice.degree
        return self.everywhere(lambda *p: relation(self.at(*p), degree(cell(*p))))

    def __and__(self, other: Any) -> Self:
        return self._combine(other, self.lattice.meet)

    def __or__(self, other: Any) -> Self:
        return self._combine(other, self.lattice.join)

    def __le__(self, other: Any) -> Any:
        return self._compare(other, self.lattice.le)

    def __ge__(self, other: Any) -> Any:
        return self._compare(other, lambda a, b: self.lattice.le(b, a))

    def equals_in_value(self, other: Any) -> Any:
        """Whether each cell equals a degree, or the other's cell, however the two are written."""
        if isinstance(other, Pointwise):
            sides = zip_longest(self.universes, other.universes)
            if not all(
                own is not None and side is not None and own.fits(side) for own, side in sides
            ):
                return truth(False)
        elif not isinstance(other, Number | str) and not hasattr(other, "is_number"):
            return NotImplemented
        cell = self.cells_of(other)
        return self.everywhere(lambda *points: concrete(self.at(*points)) == cell(*points))

    def __ne__(self, other: object) -> Any:
        return truth(not self == other)

    def __lt__(self, other: Any) -> Any:
        return (self <= other) & (self != other)

    def __gt__(self, other: Any) -> Any:
        return (self >= other) & (self != other)

    def __rand__(self, other: Any) -> Self:
        return self & other

    def __ror__(self, other: Any) -> Self:
        return self | other


def _is_all(index: Any) -> bool:
    return isinstance(index, slice) and index == slice(None)


def require_universes(value: Pointwise, universes: tuple[Universe, ...], wanted: str) -> None:
    """InputError, naming both, unless a set or a relation lies on these universes."""
    own = value.universes
    if len(own) == len(universes) and all(map(Universe.fits, own, universes)):
        return
    if [universe.sort for universe in own] == [universe.sort for universe in universes]:
        points = "points" if own[0].sort.name else "objects or attributes"
        raise InputError(f"this {value.sort.noun} is over other {points}")
    advice = (
        "R.up(A, I) is an attribute set and R.down(B, I) is an object set; "
        "R.context(lambda x, y: A[x] & B[y]) makes a context of both"
        if all(universe.sort in STANDING for universe in (*own, *universes))
        else "Sets and relations combine only over the same universes, in the same order; "
        "R.T is the converse of R"
    )
    raise InputError(f"expected {wanted}, got {describe(value)}. {advice}")
