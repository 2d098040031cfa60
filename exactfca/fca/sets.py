"""Fuzzy sets of objects and of attributes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from numbers import Number
from typing import Any, Self

from exactfca.algebra.intervals import Intervals
from exactfca.algebra.lattices import Lattice
from exactfca.algebra.worlds import is_in_a_claim, world
from exactfca.errors import InputError
from exactfca.fca import bulk
from exactfca.fca.pointwise import Pointwise
from exactfca.fca.universe import Universe
from exactfca.logic.terms import Sort
from exactfca.numbers.concrete import as_written, concrete


def _distinct(degrees: Iterable[Any]) -> dict[int, Any]:
    """The degrees by identity. Long lists repeat a few, and sympy numbers are slow to hash."""
    return {id(degree): degree for degree in degrees}


def has_symbols(degrees: Iterable[Any]) -> bool:
    return any(degree.free_symbols for degree in _distinct(degrees).values())


def plain_bool(degree: Any) -> Any:
    """The degree, with numpy's truth values turned into Python's."""
    return bool(degree) if getattr(degree, "dtype", None) == "bool" else degree


class FuzzySet(Pointwise):
    """A degree for each name of a universe. Make one with R.object_set or R.attribute_set."""

    def __init__(self, universe: Universe, degrees: Any = ()) -> None:
        if isinstance(degrees, str | Number):
            raise InputError(
                "a set takes a set of names, a dict of degrees, a list of degrees or a function; "
                f"not {degrees!r}"
            )
        if isinstance(degrees, set | frozenset):
            degrees = dict.fromkeys(degrees, 1)
        if callable(degrees):
            values = [as_written(degrees(name)) for name in universe]
        elif hasattr(degrees, "items"):
            values = [0] * len(universe)
            for name, value in degrees.items():
                values[universe.place(name)] = as_written(value) if world.get() else value
        else:
            values = list(degrees) or [0] * len(universe)
        if len(values) != len(universe):
            raise InputError(
                f"{len(values)} degrees for {len(universe)} {universe.sort.noun}s; "
                "to name the members, give a set or a dict"
            )
        self.universe, self.universes, self.lattice = universe, (universe,), universe.lattice
        read = {key: self.lattice.degree(plain_bool(v)) for key, v in _distinct(values).items()}
        self.degrees = tuple(read[id(value)] for value in values)

    @staticmethod
    def over(universe: Universe) -> type[FuzzySet]:
        """The class of the sets over a universe."""
        return {Sort.OBJECT: ObjectSet, Sort.ATTRIBUTE: AttributeSet}.get(universe.sort, FuzzySet)

    @staticmethod
    def of(universe: Universe, degrees: Iterable[Any]) -> FuzzySet:
        """The set with these degrees, known to be degrees of the universe's lattice."""
        made = object.__new__(FuzzySet.over(universe))
        made.universe, made.universes, made.lattice = universe, (universe,), universe.lattice
        made.degrees = tuple(degrees)
        return made

    @property
    def is_symbolic(self) -> bool:
        """Whether some degree has a symbol in it."""
        return has_symbols(self.degrees)

    def at(self, *points: Any) -> Any:
        return self.degrees[self.universe.place(*points)]

    def like(self, function: Callable[..., Any], lattice: Lattice) -> Self:
        return type(self)(self.universe.on(lattice), function)

    def pointwise(self, operator: Any, args: tuple[Any, ...]) -> Any:
        if len(args) > 1 or is_in_a_claim() or not bulk.acts_on_ends(operator, self.lattice):
            return super().pointwise(operator, args)
        universe = self.universe.on(Intervals(operator.lattice))
        return FuzzySet.of(universe, bulk.images(operator, self.degrees))

    def __getitem__(self, name: Any) -> Any:
        return concrete(self.at(name))

    def keys(self) -> Universe:
        """The names, in order; so `dict(A)` gives the degrees by name."""
        return self.universe

    # Python would otherwise iterate by A[0], A[1], ..., as though those were names.
    __iter__ = None

    def items(self) -> Iterator[tuple[Any, Any]]:
        """Each name with its degree, including those of degree 0."""
        return zip(self.universe, self.degrees, strict=True)

    def __eq__(self, other: object) -> Any:
        return self.equals_in_value(other)

    def __hash__(self) -> int:
        return hash((self.universe, self.degrees))

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{name}: {degree}" for name, degree in self.items()) + "}"

    def to_latex(self, decimals: int | None = None) -> str:
        """The set as a LaTeX tabular; `decimals` rounds the degrees to that many places."""
        from exactfca.report.data import set_grid

        return set_grid(self).latex(decimals)

    def to_series(self, dtype: Any = object) -> Any:
        """The set as a pandas series: of exact degrees, or of the nearest floats given `float`."""
        from exactfca.formats.frames import to_series

        return to_series(self, dtype)

    def _repr_html_(self) -> str:
        from exactfca.report.notebook_data import set_html

        return set_html(self)


class ObjectSet(FuzzySet):
    """A fuzzy set of objects."""

    sort = Sort.OBJECT_SET


class AttributeSet(FuzzySet):
    """A fuzzy set of attributes."""

    sort = Sort.ATTRIBUTE_SET
