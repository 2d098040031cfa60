"""One reading of terms for every engine. A subclass says what a degree and a truth value are.

A point is its index, or `Places` if it depends on unknowns. A function is the tuple of its cells,
row by row. An instance covers all sizes up to its own: unless a universe is `exact`, its number of
points is an unknown, and a binder passes over the points that lie beyond it.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from operator import itemgetter
from typing import Any, assert_never

from exactfca.errors import InternalError, Undecided
from exactfca.evaluation.carriers import cell
from exactfca.logic import terms
from exactfca.logic.nodes import shifted
from exactfca.logic.terms import Op, Sort, Term
from exactfca.refuter.sizes import Size
from exactfca.runtime import deadline

# The values of the bound variables, innermost first.
Environment = tuple[Any, ...]


class Places(tuple[Any, ...]):
    """For each index, the truth value of "the point has it". Exactly one is true."""


class Interpreter(ABC):
    """`known` fixes some cells and points. `variables` must include each one that is a point."""

    true: Any
    false: Any

    @abstractmethod
    def all(self, truths: Iterable[Any]) -> Any: ...

    @abstractmethod
    def negate(self, truth: Any) -> Any: ...

    @abstractmethod
    def choice(self, number: int) -> Sequence[Any]:
        """Unknown truth values of which exactly one is true."""

    @abstractmethod
    def unknown(self, leaf: Term) -> Any:
        """A new unknown degree or real number, for a variable or a cell."""

    @abstractmethod
    def constant(self, degree: Any, sort: Sort) -> Any: ...

    @abstractmethod
    def meet(self, degrees: list[Any], sort: Sort) -> Any: ...

    @abstractmethod
    def join(self, degrees: list[Any], sort: Sort) -> Any: ...

    @abstractmethod
    def ite(self, test: Any, yes: Any, no: Any) -> Any:
        """One of two degrees."""

    @abstractmethod
    def le(self, a: Any, b: Any, sort: Sort) -> Any: ...

    @abstractmethod
    def eq(self, a: Any, b: Any, sort: Sort) -> Any: ...

    @abstractmethod
    def apply(
        self, head: Term, environment: Environment, points: tuple[int, ...], degrees: list[Any]
    ) -> Any:
        """A function at its arguments, which are taken apart into their points and degrees."""

    @abstractmethod
    def relation(self, condition: Any, degrees: list[Any]) -> Any: ...

    @abstractmethod
    def continuous(self, term: Term) -> Any: ...

    @abstractmethod
    def degrees(self, lattice: Sort) -> Sequence[Any]:
        """The constants of a lattice; Undecided if they cannot be listed."""

    def any(self, truths: Iterable[Any]) -> Any:
        return self.negate(self.all(map(self.negate, truths)))

    def __init__(
        self,
        size: Size,
        variables: Iterable[Term],
        known: Mapping[Term, Term],
        exact: Collection[Sort],
    ) -> None:
        self.sizes, self.known = size, known
        self.leaves: dict[Term, Any] = {}
        self._values: dict[Any, Any] = {}
        self._ranges: dict[Sort, Sequence[Any]] = {}
        self._splits: dict[Term, list[tuple[Any, Term]]] = {}
        self.counts, self.alive = {}, {}
        for sort, n in size.items():
            if sort in exact:
                self.counts[sort] = [*[self.false] * (n - 1), self.true]
                self.alive[sort] = [self.true] * n
            else:
                counts = self.counts[sort] = list(self.choice(n))
                self.alive[sort] = [self.true, *(self.any(counts[k:]) for k in range(1, n))]
        self.points: dict[Term, Places] = {}
        self.sensible = self.all([self._place(v) for v in variables if v.sort.is_universe])

    def _place(self, variable: Term) -> Any:
        """Points that nothing names are alike, so the k-th point variable is among the first k."""
        sort = variable.sort
        if variable in self.known:
            self.points[variable] = self.places(self.known[variable].data)
            return self.true
        is_named = any(sort in terms.head_of(leaf).sort.bases() for leaf in self.known)
        earlier = sum(point.sort is sort for point in self.points)
        most = self.sizes[sort] if is_named else min(self.sizes[sort], earlier + 1)
        places = self.points[variable] = Places(self.choice(most))
        return self.any(self.all(pair) for pair in zip(places, self.alive[sort], strict=False))

    def value(self, term: Term, environment: Environment = ()) -> Any:
        """What the engine makes of a term without definitions."""
        if not term.loose:
            key: Any = term
        elif term.args:
            key = term, reader(term.escaping)(environment)
        else:
            return environment[term.data]
        found = self._values.get(key)
        if found is None:
            found = self._values[key] = self._interpret(term, environment)
        return found

    def _interpret(self, term: Term, environment: Environment) -> Any:
        args, value = term.args, self.value
        match term.op:
            case Op.APPLY if not term.sort.arguments:
                return self._application(args[0], args[1:], environment)
            case Op.LE | Op.EQ | Op.RELATION if cases := self.split(term):
                return self.any([self.all([guard, value(t, environment)]) for guard, t in cases])
            case Op.LE:
                a, b = value(args[0], environment), value(args[1], environment)
                return self.le(a, b, args[0].sort)
            case Op.FORALL | Op.EXISTS | Op.INF | Op.SUP:
                deadline.tick()
                return self.binder(term, environment)
            case Op.AND | Op.OR | Op.IMPLIES | Op.ITE:
                return self._lazily(term, environment)
            case Op.EQ:
                a, b = value(args[0], environment), value(args[1], environment)
                return self.same(a, b, args[0].sort)
            case Op.MEET:
                return self.meet([value(arg, environment) for arg in args], term.sort)
            case Op.JOIN:
                return self.join([value(arg, environment) for arg in args], term.sort)
            case Op.NOT:
                return self.negate(value(args[0], environment))
            case Op.RELATION:
                return self.relation(term.data, [value(arg, environment) for arg in args])
            case Op.CONSTANT if term.sort is Sort.TRUTH:
                return self.true if term.data else self.false
            case Op.CONSTANT:
                return term.data if term.sort.is_universe else self.constant(term.data, term.sort)
            case Op.VARIABLE if not term.sort.arguments:
                return self.leaf(term)
            case Op.VARIABLE | Op.APPLY | Op.LAMBDA | Op.GIVEN | Op.TNORM | Op.LABEL:
                body, rows = _at_bound(term), product(*map(self.range, term.sort.arguments))
                return tuple(value(body, (*reversed(row), *environment)) for row in rows)
            case Op.CONTINUOUS:
                return self.continuous(term)
            case Op.NAMED:
                return value(args[0], environment)
            case Op.BOUND | Op.DEFINED | Op.WITNESS:
                raise InternalError(f"the search has no reading of a {term.op} term")
            case _:
                assert_never(term.op)

    def range(self, sort: Sort) -> Sequence[Any]:
        """All values of a sort, as constants of the engine."""
        if sort not in self._ranges:
            if sort.arguments:
                cells = len(list(product(*map(self.range, sort.arguments))))
                self._ranges[sort] = list(product(self.range(sort.codomain), repeat=cells))
            elif sort is Sort.TRUTH:
                raise Undecided("the search does not range over truth values")
            else:
                is_points = sort.is_universe
                self._ranges[sort] = range(self.sizes[sort]) if is_points else self.degrees(sort)
        return self._ranges[sort]

    def _application(self, head: Term, args: Sequence[Term], environment: Environment) -> Any:
        if head.sort is Sort.BINARY or head.sort is Sort.UNARY:
            return self.apply(head, environment, (), [self.value(a, environment) for a in args])
        points: list[Any] = []
        degrees: list[Any] = []
        for arg in args:
            value = self.value(arg, environment)
            parts = points if arg.sort.codomain.is_universe else degrees
            parts += value if arg.sort.arguments else (value,)
        return self._at(head, environment, tuple(points), degrees)

    def _at(self, head: Term, environment: Environment, points: Any, degrees: list[Any]) -> Any:
        for k, point in enumerate(points):
            if type(point) is Places:
                cases = [
                    (
                        guard,
                        self._at(head, environment, (*points[:k], i, *points[k + 1 :]), degrees),
                    )
                    for i, guard in enumerate(point)
                    if guard is not self.false
                ]
                return self.select(cases, head.sort.codomain)
        if head.op is Op.VARIABLE and is_over_points(head.sort):
            return self.leaf(_cell(head, points))
        if degrees:
            return self.apply(head, environment, points, degrees)
        number = 0
        for point, universe in zip(points, self.coordinates(head.sort), strict=True):
            number = number * self.sizes[universe] + point
        return self.cells(head, environment)[number]

    def coordinates(self, function: Sort) -> list[Sort]:
        """The sort of each point and degree that the arguments of a function consist of."""
        return [
            argument.codomain
            for argument in function.arguments
            for _ in product(*map(self.range, argument.arguments))
        ]

    def cells(self, function: Term, environment: Environment) -> Sequence[Any]:
        """The value of a function. The cells of an unknown one are unknowns."""
        if function.op is Op.VARIABLE:
            return [*map(self.leaf, self.cell_terms(function))]
        return self.value(function, environment)  # type: ignore[no-any-return]

    def cell_terms(self, variable: Term) -> list[Term]:
        """The cells of an unknown function whose arguments are not just points."""
        raise Undecided(f"an unknown {variable.sort.noun} is searched on finite lattices only")

    def leaf(self, leaf: Term) -> Any:
        """The value of a variable or of a cell."""
        if leaf in self.known:
            return self.value(self.known[leaf])
        if leaf.sort.is_universe:
            if leaf not in self.points:
                self.points[leaf] = Places(self.choice(self.sizes[leaf.sort]))
            return self.points[leaf]
        if leaf.sort is Sort.TRUTH:
            raise Undecided("the search has no unknown truth values")
        if leaf not in self.leaves:
            self.leaves[leaf] = self.unknown(leaf)
        return self.leaves[leaf]

    def places(self, point: int | Places) -> Places:
        return point if isinstance(point, Places) else Places([*[self.false] * point, self.true])

    def same(self, a: Any, b: Any, sort: Sort) -> Any:
        """Whether two degrees, or two points, are equal."""
        if sort.is_lattice:
            return self.eq(a, b, sort)
        if type(a) is type(b) is int:
            return self.true if a == b else self.false
        return self.any([*map(self.all, zip(self.places(a), self.places(b), strict=False))])

    def select(self, cases: Sequence[tuple[Any, Any]], sort: Sort) -> Any:
        """Of pairs of a guard and a value, the value whose guard is true. Exactly one is."""
        if sort is Sort.TRUTH:
            return self.any([*map(self.all, cases)])
        if sort.is_universe:
            return Places(
                self.any([self.all([guard, self.same(point, k, sort)]) for guard, point in cases])
                for k in range(self.sizes[sort])
            )
        chosen = cases[-1][1]
        for guard, degree in cases[:-1]:
            chosen = self.ite(guard, degree, chosen)
        return chosen

    def _lazily(self, term: Term, environment: Environment) -> Any:
        """A connective or an ite, without the operands that a constant makes idle."""
        first = self.value(term.args[0], environment)
        rest = (self.value(arg, environment) for arg in term.args[1:])
        if term.op is Op.ITE:
            if first is self.true or first is self.false:
                return self.value(term.args[1 if first is self.true else 2], environment)
            return self.select([*zip((first, self.negate(first)), rest, strict=True)], term.sort)
        if term.op is Op.AND:
            return first if first is self.false else self.all([first, *rest])
        first = self.negate(first) if term.op is Op.IMPLIES else first
        return first if first is self.true else self.any([first, *rest])

    def split(self, comparison: Term) -> list[tuple[Any, Term]]:
        """The cases of the first point variable in a comparison, if it has one."""
        if comparison not in self._splits:
            variables = terms.variables(comparison) if self.points else []
            self._splits[comparison] = [
                (guard, _placed(comparison, point, k))
                for point in [variable for variable in variables if variable in self.points][:1]
                for k, guard in enumerate(self.points[point])
                if guard is not self.false
            ]
        return self._splits[comparison]

    def binder(self, term: Term, environment: Environment) -> Any:
        """A quantifier, an infimum or a supremum, written out over its range."""
        parts = [self.value(term.args[0], (v, *environment)) for v in self.range(term.data)]
        for place, alive in enumerate(self.alive.get(term.data, ())):
            if alive is not self.true:
                parts[place] = self._unless_absent(term, alive, parts[place])
        if len(parts) == 1:
            return parts[0]
        if term.sort is Sort.TRUTH:
            return self.all(parts) if term.op is Op.FORALL else self.any(parts)
        return self.meet(parts, term.sort) if term.op is Op.INF else self.join(parts, term.sort)

    def _unless_absent(self, binder: Term, alive: Any, part: Any) -> Any:
        """The part for a point, made neutral if the point lies beyond the size."""
        if binder.op is Op.FORALL:
            return self.any([self.negate(alive), part])
        if binder.op is Op.EXISTS:
            return self.all([alive, part])
        neutral = terms.top(binder.sort) if binder.op is Op.INF else terms.bottom(binder.sort)
        return self.ite(alive, part, self.value(neutral))


_cell = lru_cache(4096)(cell)


@cache
def reader(escaping: int) -> Callable[[Environment], Any]:
    """What picks from an environment the values that a term refers to."""
    levels = [level for level in range(escaping.bit_length()) if escaping >> level & 1]
    return itemgetter(*levels) if levels else lambda environment: ()


@cache
def is_over_points(function: Sort) -> bool:
    return all(argument.is_universe for argument in function.arguments)


@lru_cache(1024)
def _placed(term: Term, point: Term, place: int) -> Term:
    return terms.substitute(term, {point: terms.constant(place, point.sort)})


@lru_cache(1024)
def _at_bound(function: Term) -> Term:
    """The function applied to one new bound variable for each of its arguments."""
    sorts = function.sort.arguments
    bound = [Term(Op.BOUND, sort, (), len(sorts) - 1 - k) for k, sort in enumerate(sorts)]
    return terms.apply(shifted(function, len(sorts)), *bound)
