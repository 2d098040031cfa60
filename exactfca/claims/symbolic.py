"""Sets and relations of every size: what stands for them while a claim is traced."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any, NoReturn

from exactfca.algebra.implications import lukasiewicz
from exactfca.algebra.traced import (
    Attribute,
    Degree,
    Object,
    Point,
    Statement,
    Traced,
    degree_term,
    describe,
    lattice_of,
    point_term,
    statement_term,
)
from exactfca.errors import InputError
from exactfca.fca.derivation import BinaryRelation, Concept
from exactfca.fca.fixed_points import FixedPoints
from exactfca.fca.pointwise import Pointwise, require_universes
from exactfca.fca.universe import Universe, UnknownUniverse
from exactfca.logic import builtins, sorts, terms
from exactfca.logic.terms import Op, Sort, Term


class SymbolicRelation(Pointwise, Traced):
    """A term whose sort leads from points to degrees."""

    def __init__(self, term: Term) -> None:
        self.term, self.sort = term, term.sort
        self.universes = tuple(map(UnknownUniverse, term.sort.arguments))
        self.lattice = term.sort.codomain

    def at(self, *points: Any) -> Degree:
        return Degree(terms.apply(self.term, *map(point_term, points, self.sort.arguments)))

    def like(self, function: Callable[..., Any], lattice: Any) -> Any:
        return self.section([*self.universes], function)

    def section(self, universes: list[Universe], function: Callable[..., Any]) -> Any:
        """The set or relation over these universes whose cells the function gives.

        Its degrees may lie in another lattice; 0 and 1 alone stay in this one.
        """
        bound = [terms.fresh(universe.sort) for universe in universes]
        degree = _degree_at(function, bound)
        try:
            body = degree_term(degree, self.lattice)
        except InputError:
            body = degree_term(degree, lattice_of(degree))
        return wrapped(terms.abstraction(bound, body))

    def everywhere(self, test: Callable[..., Any]) -> Statement:
        bound = [*map(terms.fresh, self.sort.arguments)]
        return Statement(terms.for_all(bound, statement_term(test(*map(wrapped, bound)))))

    def infimum(self) -> Degree:
        bound = [*map(terms.fresh, self.sort.arguments)]
        return Degree(terms.bind_all(Op.INF, bound, terms.apply(self.term, *bound)))

    def inside(self, other: Any, I: Any) -> Any:
        if not (isinstance(other, Pointwise) and hasattr(I, "head")):
            return super().inside(other, I)
        require_universes(other, self.universes, describe(self))
        head = implication_term(I, self.lattice, other.lattice, "subsethood")
        return Degree(builtins.subsethood(self.term, relation_term(other), head))

    def _binary(self, other: Any, build: Callable[[Term, Term], Term]) -> Any:
        return wrapped(build(self.term, relation_term(other, self.sort)))

    def __and__(self, other: Any) -> Any:
        if isinstance(other, Pointwise):
            return self._binary(other, terms.meet)
        return self.map(lambda degree: degree & other)

    def __or__(self, other: Any) -> Any:
        if isinstance(other, Pointwise):
            return self._binary(other, terms.join)
        return self.map(lambda degree: degree | other)

    def __le__(self, other: Any) -> Any:
        if isinstance(other, Pointwise):
            return self._binary(other, terms.le)
        return self.everywhere(lambda *points: self.at(*points) <= other)

    def __ge__(self, other: Any) -> Any:
        if isinstance(other, Pointwise):
            return self._binary(other, lambda a, b: terms.le(b, a))
        return self.everywhere(lambda *points: self.at(*points) >= other)

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, Pointwise):
            return self._binary(other, terms.eq)
        return self.everywhere(lambda *points: self.at(*points) == other)

    def __ne__(self, other: Any) -> Any:
        return ~(self == other)

    def __invert__(self) -> NoReturn:
        raise InputError("~ negates a statement: write ~(A <= C). The complement of A is I(A, 0)")

    def __contains__(self, point: Any) -> NoReturn:
        raise InputError("a point lies in a fuzzy set to a degree: write A[x] == 1 or A[x] != 0")

    def __iter__(self) -> Any:
        return iter(self.universes[0])

    __hash__ = Traced.__hash__


class SymbolicSet(SymbolicRelation):
    @property
    def universe(self) -> Universe:
        return self.universes[0]


class SymbolicContext(SymbolicRelation, BinaryRelation):
    def transposed(self) -> Any:
        return wrapped(builtins.converse(self.term))

    def set_over(self, universe: Universe, degrees: Any) -> Any:
        if callable(degrees):
            return self.section([universe], degrees)
        return relation_from(sorts.function(universe.sort, self.lattice), degrees)

    def up(self, A: Any, I: Any) -> Any:
        return wrapped(builtins.up(*self._operands(A, I, "up")))

    def down(self, B: Any, I: Any) -> Any:
        return wrapped(builtins.down(*self._operands(B, I, "down")))

    def _operands(self, start: Any, I: Any, operation: str) -> tuple[Term, Term, Term]:
        self.require_derivable(start, I, operation)
        return self.term, start.term, implication_term(I, start.lattice, self.lattice, operation)

    def fixed_points(self, start: Any, I: Any = lukasiewicz) -> FixedPoints:
        """The lower and the upper concept that a set leads to, by Tarski's formulas."""
        if self.side_of(start):
            lower, upper = self.T.fixed_points(start, I)
            return FixedPoints(Concept(*upper[::-1]), Concept(*lower[::-1]))
        operands = self._operands(start, I, "up")
        relation_term(self.down(self.up(start, I), I), start.sort)
        ends = builtins.lower_fixed_point, builtins.upper_fixed_point
        extents = (wrapped(end(*operands)) for end in ends)
        return FixedPoints(*(Concept(extent, self.up(extent, I)) for extent in extents))


def wrapped(term: Term) -> Any:
    """The statement, point, degree, set or relation that a term is."""
    sort = term.sort
    if sort.arguments:
        return {1: SymbolicSet, 2: SymbolicContext}.get(len(sort.arguments), SymbolicRelation)(term)
    if sort.is_universe:
        return {Sort.OBJECT: Object, Sort.ATTRIBUTE: Attribute}.get(sort, Point)(term)
    return Statement(term) if sort is Sort.TRUTH else Degree(term)


def relation_term(value: Any, sort: Sort | None = None) -> Term:
    """The term of a traced set or relation, of this sort if one is asked for."""
    if isinstance(value, SymbolicRelation) and sort in (None, value.sort):
        return value.term
    if isinstance(value, Pointwise) and not isinstance(value, Traced):
        raise InputError(
            f"a claim cannot use a given {value.sort.noun}; "
            "make it a parameter and bind it, as in check(claim, R=R)"
        )
    if sort is None or not isinstance(value, Pointwise):
        wanted = sort.a_noun if sort else "a set or a relation"
        raise InputError(f"expected {wanted}, got {describe(value)}")
    require_universes(value, tuple(map(UnknownUniverse, sort.arguments)), sort.a_noun)
    raise InputError(
        f"expected degrees of {lattice_name(sort.codomain)}, got {describe(value)}, whose degrees "
        f"are of {lattice_name(value.lattice)}. A Map leads from one lattice to another"
    )


def lattice_name(lattice: Sort) -> str:
    return lattice.name or "the main lattice"


def implication_term(I: Any, first: Sort, second: Sort, operation: str) -> Term:
    """The head of an implication, or of any map from degrees of these lattices to a degree."""
    if getattr(I, "arity", None) != 2 or not hasattr(I, "head"):
        raise InputError(f"{operation} takes an implication last, not {describe(I)}")
    head: Term = I.head
    if head.sort.arguments != (first, second):
        has, takes = (
            " and ".join(map(lattice_name, pair)) for pair in ((first, second), head.sort.arguments)
        )
        raise InputError(f"{operation} has degrees of {has}, but {I} takes degrees of {takes}")
    return head


def relation_from(sort: Sort, cells: Any) -> Any:
    """The set or relation with these cells: a function of points, or a dict whose others are 0."""
    if isinstance(cells, Pointwise):
        return wrapped(relation_term(cells, sort))
    bound, lattice = [*map(terms.fresh, sort.arguments)], sort.codomain
    if callable(cells):
        return wrapped(terms.abstraction(bound, degree_term(_degree_at(cells, bound), lattice)))
    if isinstance(cells, Set) or (isinstance(cells, tuple) and not cells):
        cells = dict.fromkeys(cells, 1)
    if not isinstance(cells, Mapping):
        raise InputError(
            f"in a claim, a set comes from a function or a dict, not from {describe(cells)}: "
            "R.object_set(lambda x: ...) or R.object_set({x: 1}), and likewise FuzzySet[X](...). "
            'For a table, give its universes their points: Universe("X", ["a", "b"])'
        )
    body = terms.bottom(lattice)
    for cell, degree in cells.items():
        points, value = _points_of(cell, sort), degree_term(degree, lattice)
        if len(cells) == len(points) == 1:
            return wrapped(builtins.singleton(*points, value))
        body = terms.ite(terms.conjunction(map(terms.eq, bound, points)), value, body)
    return wrapped(terms.abstraction(bound, body))


def _points_of(cell: Any, sort: Sort) -> list[Term]:
    points = cell if isinstance(cell, tuple) else (cell,)
    if len(points) != len(sort.arguments):
        raise InputError(
            f"a cell of {sort.a_noun} has {len(sort.arguments)} points, not {len(points)}"
        )
    return [*map(point_term, points, sort.arguments)]


def _degree_at(function: Callable[..., Any], bound: Sequence[Term]) -> Any:
    require_arity(function, [point.sort for point in bound])
    return function(*map(wrapped, bound))


def require_arity(function: Callable[..., Any], arguments: Sequence[Sort]) -> None:
    """InputError unless a Python function can be called with one value of each sort."""
    try:
        if inspect.isfunction(function):
            inspect.signature(function).bind(*arguments)
    except TypeError:
        wanted = " and ".join(sort.a_noun for sort in arguments)
        raise InputError(
            f"the function must take {wanted}, not {inspect.signature(function)}"
        ) from None
