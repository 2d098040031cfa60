"""Sorts: truth values, real parameters, universes of points, lattices of degrees, and functions.

Functions take one argument at a time. A fuzzy set is a function from a universe to a lattice, a
context is one from objects to attribute sets, and an implication one from degrees to modifiers.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any, ClassVar


class Kind(Enum):
    TRUTH = "truth"
    REAL = "real"
    UNIVERSE = "universe"
    LATTICE = "lattice"
    FUNCTION = "function"


_interned: dict[tuple[Any, ...], Sort] = {}


class Sort:
    """Equal sorts are one object. A function takes `arguments` and ends in the sort `codomain`.

    The standing universes and the main lattice have no name, so that no user's can meet them.
    """

    __slots__ = ("arguments", "codomain", "kind", "name", "role")
    kind: Kind
    name: str | None
    role: str | None
    arguments: tuple[Sort, ...]
    codomain: Sort

    TRUTH: ClassVar[Sort]
    PARAMETER: ClassVar[Sort]
    DEGREE: ClassVar[Sort]
    OBJECT: ClassVar[Sort]
    ATTRIBUTE: ClassVar[Sort]
    OBJECT_SET: ClassVar[Sort]
    ATTRIBUTE_SET: ClassVar[Sort]
    CONTEXT: ClassVar[Sort]
    UNARY: ClassVar[Sort]
    BINARY: ClassVar[Sort]

    def __new__(
        cls,
        kind: Kind,
        name: str | None = None,
        role: str | None = None,
        parts: tuple[Sort, ...] = (),
    ) -> Sort:
        key = kind, name, role, parts
        if key not in _interned:
            sort = object.__new__(cls)
            sort.kind, sort.name, sort.role = kind, name, role
            sort.arguments, sort.codomain = parts[:-1], parts[-1] if parts else sort
            _interned.setdefault(key, sort)
        return _interned[key]

    def __reduce__(self) -> tuple[Any, ...]:
        parts = (*self.arguments, self.codomain) if self.arguments else ()
        return Sort, (self.kind, self.name, self.role, parts)

    @property
    def is_universe(self) -> bool:
        return self.kind is Kind.UNIVERSE

    @property
    def is_lattice(self) -> bool:
        return self.kind is Kind.LATTICE

    @property
    def is_relation(self) -> bool:
        """Whether it is a fuzzy set or relation: a function from points to degrees."""
        is_over_points = all(argument.is_universe for argument in self.arguments)
        return bool(self.arguments) and is_over_points and self.codomain.is_lattice

    @property
    def is_operator(self) -> bool:
        """Whether it is a function from degrees to degrees, all of the main lattice."""
        return bool(self.arguments) and {*self.arguments, self.codomain} == {Sort.DEGREE}

    @property
    def is_finite(self) -> bool:
        """Whether it has finitely many values in every lattice. Universes are finite."""
        return all(base.kind in (Kind.UNIVERSE, Kind.TRUTH) for base in self.bases())

    def bases(self) -> Iterator[Sort]:
        """The sorts other than functions that it is built from, left to right."""
        for argument in self.arguments:
            yield from argument.bases()
        yield self.codomain

    def after(self, count: int) -> Sort:
        """The sort of a function's value at its first `count` arguments."""
        return function(*self.arguments[count:], self.codomain)

    def replaced(self, bases: Mapping[Sort, Sort]) -> Sort:
        """The sort with other universes and lattices in it."""
        arguments = (argument.replaced(bases) for argument in self.arguments)
        return function(*arguments, bases.get(self.codomain, self.codomain))

    @property
    def noun(self) -> str:
        """What one of its values is called, as in "object set" or "fuzzy set over X"."""
        if noun := _NOUNS.get(self):
            return noun
        if not self.arguments:
            return f"{'point' if self.is_universe else 'degree'} of {self}"
        if not self.is_relation:
            return f"map {self}"
        noun = "fuzzy set over" if len(self.arguments) == 1 else "relation on"
        values = "" if self.codomain is Sort.DEGREE else f" with values in {self.codomain}"
        return f"{noun} {' × '.join(map(str, self.arguments))}{values}"

    @property
    def a_noun(self) -> str:
        """The noun with its article, as in "an object set"."""
        return f"{'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}"

    def __repr__(self) -> str:
        if not self.arguments:
            return self.name or self.role or self.kind.value
        parts = (f"({part})" if part.arguments else str(part) for part in self.arguments)
        return f"{' × '.join(parts)} → {self.codomain}"


def universe(name: str) -> Sort:
    """A non-empty finite set of points."""
    return Sort(Kind.UNIVERSE, name)


def lattice(name: str) -> Sort:
    """A complete lattice with 0 ≠ 1, other than the main one."""
    return Sort(Kind.LATTICE, name)


def function(*sorts: Sort) -> Sort:
    """All maps from the first sorts to the last."""
    *arguments, result = sorts
    if not arguments:
        return result
    return Sort(Kind.FUNCTION, parts=(*arguments, *result.arguments, result.codomain))


Sort.TRUTH, Sort.PARAMETER = Sort(Kind.TRUTH), Sort(Kind.REAL)
Sort.DEGREE = Sort(Kind.LATTICE, role="degrees")
Sort.OBJECT = Sort(Kind.UNIVERSE, role="objects")
Sort.ATTRIBUTE = Sort(Kind.UNIVERSE, role="attributes")
Sort.OBJECT_SET = function(Sort.OBJECT, Sort.DEGREE)
Sort.ATTRIBUTE_SET = function(Sort.ATTRIBUTE, Sort.DEGREE)
Sort.CONTEXT = function(Sort.OBJECT, Sort.ATTRIBUTE_SET)
Sort.UNARY = function(Sort.DEGREE, Sort.DEGREE)
Sort.BINARY = function(Sort.DEGREE, Sort.UNARY)
STANDING = (Sort.OBJECT, Sort.ATTRIBUTE)

_NOUNS = {
    Sort.TRUTH: "statement",
    Sort.PARAMETER: "real parameter",
    Sort.DEGREE: "degree",
    Sort.OBJECT: "object",
    Sort.ATTRIBUTE: "attribute",
    Sort.OBJECT_SET: "object set",
    Sort.ATTRIBUTE_SET: "attribute set",
    Sort.CONTEXT: "context",
    Sort.UNARY: "modifier",
    Sort.BINARY: "implication",
}
