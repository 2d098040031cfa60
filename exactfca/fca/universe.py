"""Universes: the objects or attributes of a context, or any other finite set of points."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, NoReturn

from exactfca.algebra.intervals import Interval, Intervals
from exactfca.algebra.lattices import UNIT, Element, Lattice
from exactfca.algebra.traced import Traced
from exactfca.errors import InputError, unknown_name
from exactfca.logic import sorts
from exactfca.logic.sorts import STANDING, Sort


class Universe(tuple[Any, ...]):
    """A finite set of points, for sets and relations to lie on.

    `Universe("X")` is any non-empty finite set; `Universe("X", points)` is the one given.

    >>> list(Universe("X", ["ash", "elm"]))
    ['ash', 'elm']
    """

    sort: Sort
    # Where `inf` and `sup` over it are taken, unless their values name a lattice.
    lattice: Lattice
    # A context makes objects of its rows and attributes of its columns, unless this is set.
    keeps_sort: bool
    is_given = True

    def __new__(cls, name: str, points: Any = None) -> Universe:
        if not isinstance(name, str) or not name:
            raise InputError(
                f'a universe needs a name, not {name!r}: Universe("X") or Universe("X", ["a", "b"])'
            )
        if points is None:
            return UnknownUniverse(sorts.universe(name))
        is_listed = isinstance(points, Iterable) and not isinstance(points, str | set | frozenset)
        listed = list(points) if is_listed else []
        if not listed or not all(isinstance(point, Hashable) for point in listed):
            raise InputError(f'{name} takes a list of points, such as ["a", "b"], not {points!r}')
        return _given(listed, sorts.universe(name), UNIT, True)

    @staticmethod
    def of(names: Iterable[Hashable], sort: Sort, lattice: Lattice) -> Universe:
        """The universe with these names. One that keeps its sort is only put on the lattice."""
        if isinstance(names, Universe) and (names.sort is sort or names.keeps_sort):
            return names.on(lattice)
        return _given(names, sort, lattice, sort not in STANDING)

    def on(self, lattice: Lattice) -> Universe:
        """The same points, for sets with degrees in this lattice."""
        is_same = lattice is self.lattice
        return self if is_same else _given(self, self.sort, lattice, self.keeps_sort)

    def kept(self) -> Universe:
        """The same points, which stay what they are on either side of a relation."""
        return self if self.keeps_sort else _given(self, self.sort, self.lattice, True)

    def fits(self, other: Universe) -> bool:
        """Whether they have the same points, and are not declared to be different universes."""
        are_named = self.sort.name and other.sort.name
        may_differ = (self.keeps_sort or other.keeps_sort) and not are_named
        return self == other and (self.sort is other.sort or may_differ)

    def __reduce__(self) -> tuple[Any, ...]:
        return _given, (tuple(self), self.sort, self.lattice, self.keeps_sort)

    @cached_property
    def _places(self) -> dict[Hashable, int]:
        return {name: place for place, name in enumerate(self)}

    def place(self, name: Hashable) -> int:
        """The index of a point; InputError if it is not one."""
        if isinstance(name, Traced):
            raise InputError(
                "a claim cannot index a given context or set by a symbolic point; "
                "make it a parameter and bind it, as in check(claim, R=R)"
            )
        if name not in self._places:
            raise unknown_name(self.sort.noun, name, self)
        return self._places[name]

    def inf(self, function: Callable[[Any], Any]) -> Any:
        """The infimum of a function over the points."""
        degrees = [*map(function, self)]
        lattice = lattice_holding(degrees, self.lattice)
        return lattice.meet(map(lattice.degree, degrees))


def lattice_holding(degrees: Iterable[Any], of_numbers: Lattice) -> Lattice:
    """The lattice that one of the degrees names. Numbers name none."""
    for degree in degrees:
        if isinstance(degree, Element):
            return degree.lattice
        if isinstance(degree, Interval) and of_numbers is UNIT:
            return Intervals()
    return of_numbers


def _given(names: Iterable[Hashable], sort: Sort, lattice: Lattice, keeps_sort: bool) -> Universe:
    universe = tuple.__new__(Universe, names)
    universe.sort, universe.lattice, universe.keeps_sort = sort, lattice, keeps_sort
    if len(universe._places) < len(universe):
        raise InputError(f"the {sort.noun} {Counter(universe).most_common(1)[0][0]!r} repeats")
    return universe


class UnknownUniverse(Universe):
    """A universe of any size: one that has only a name, or the objects or attributes of a claim."""

    lattice, keeps_sort, is_given = UNIT, True, False

    def __new__(cls, sort: Sort) -> UnknownUniverse:
        universe = tuple.__new__(cls)
        universe.sort = sort
        return universe

    def __reduce__(self) -> tuple[Any, ...]:
        return UnknownUniverse, (self.sort,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, UnknownUniverse) and self.sort is other.sort

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.sort)

    def on(self, lattice: Lattice) -> Universe:
        return self

    def __repr__(self) -> str:
        return self.sort.name or f"R.{self.sort}"

    def _refuse_listing(self, *_: Any) -> NoReturn:
        points = f"points of {self}" if self.sort.name else self.sort
        raise InputError(
            f"a claim is about any number of {points}, so they cannot be listed or counted. "
            f"Write inf({self}, lambda x: ...), or likewise sup, forall or exists"
        )

    __iter__ = __len__ = __getitem__ = __contains__ = _refuse_listing
