"""Rules between sets of attributes, which the literature calls attribute implications."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from sympy import Rational, S

from exactfca.algebra.implications import lukasiewicz
from exactfca.algebra.intervals import Interval, Intervals, ends, holds_numbers, numbers_of
from exactfca.algebra.lattice_implications import implication_on
from exactfca.algebra.lattices import UNIT, Chain, FiniteLattice, Lattice
from exactfca.algebra.operators import Operator
from exactfca.errors import InputError, Undecided
from exactfca.fca.coded import CodedContext
from exactfca.fca.derivation import subsethood
from exactfca.fca.graded import GradedContext, grade_order
from exactfca.fca.grades import as_lattice, data_chain, enumerated, require_implication
from exactfca.fca.kernels import rule_index, scaling
from exactfca.fca.kernels.basis import canonical_basis
from exactfca.fca.kernels.bits import Array
from exactfca.fca.members import members, sides
from exactfca.fca.residuated import is_residuated
from exactfca.fca.sets import FuzzySet
from exactfca.fca.universe import Universe
from exactfca.logic.terms import Sort
from exactfca.runtime import deadline

Members = dict[Any, Any]
MAX_ROUNDS = 2000


class Rule(NamedTuple):
    """An attribute implication: whatever has the premise, to its degrees, has the conclusion."""

    premise: Any
    conclusion: Any

    def __repr__(self) -> str:
        from exactfca.report.data import rule_text

        return rule_text(self)


def _members(given: Any, known: Any) -> Members:
    """Degrees by name, from a set of any kind or its text."""
    if isinstance(given, str):
        return members(given, known)
    if isinstance(given, FuzzySet) and known and given.universe.sort is Sort.OBJECT:
        raise InputError(f"rules are about attributes, and {given} is a set of objects")
    if isinstance(given, Mapping) or hasattr(given, "items"):
        return dict(given.items())
    if isinstance(given, Set):
        return dict.fromkeys(sorted(given, key=str), 1)
    if callable(given):
        return {name: given(name) for name in known}
    if isinstance(given, Iterable) and len(degrees := list(given)) in (0, len(known)):
        return dict(zip(known, degrees, strict=False))
    raise InputError(
        "a set of attributes is a set of names, a dict of degrees, a text, or a degree for each "
        f"attribute; not {given!r}"
    )


def _sides(rule: Any, known: Any) -> tuple[Members, Members]:
    if isinstance(rule, str):
        return sides(rule, known)
    if not isinstance(rule, tuple) or len(rule) != 2:
        raise InputError(
            "a rule is a pair of attribute sets, as in ({'y1': 1}, {'y2': 0.5}), or a text such "
            "as 'y1 -> y2=0.5'"
        )
    return _members(rule[0], known), _members(rule[1], known)


def _by_place(rules: Any) -> Mapping[Any, Any]:
    if isinstance(rules, Mapping):
        return rules
    if not isinstance(rules, Iterable):
        raise InputError(f"expected a list of rules, such as ['a -> b'], not {rules!r}")
    several = [rules] if isinstance(rules, str | Rule) else rules
    return {f"rule {number}": rule for number, rule in enumerate(several, 1)}


def validity(R: CodedContext, rule: Any, I: Operator, hedge: Any) -> Any:
    """See `Context.validity`."""
    require_implication(I)
    I = implication_on(R.lattice, I)
    having, concluded = (R.down(R.attribute_set(side), I) for side in _sides(rule, R.attributes))
    if hedge == "globalization":
        having = having.map(lambda degree: int(R.lattice.le(S.One, degree)))
    elif isinstance(hedge, Operator):
        having = hedge(having)
    elif hedge not in (None, "identity"):
        raise InputError(f'a hedge is a Modifier, "identity" or "globalization", not {hedge!r}')
    return subsethood(having, concluded, I)


class Rules(Sequence[Rule]):
    """Rules of one's own. A set obeys a rule if it holds the conclusion, or not the premise.

    A rule is a text or a pair of sets; in a dict of rules, the keys name them in errors. The
    `attributes` are by default those that are named, here or in a later question. `R.rules(...)`
    ties rules to a table, where they have a support.

    >>> rules = Rules(["a -> b=0.5", "b=0.25 -> c", "a -> c"])
    >>> rules.closure("a"), rules.entails("c -> a"), list(rules.simplified())
    ({a: 1, b: 1/2, c: 1}, False, [{a} ⇒ {b=1/2}, {b=1/4} ⇒ {c}])
    """

    context: CodedContext | None = None
    # The premises and the conclusions, as rows of indices into `grades`.
    arrays: tuple[Array, Array]
    grades: FiniteLattice

    def __init__(
        self,
        rules: Iterable[Any] | str,
        attributes: Iterable[Hashable] | None = None,
        lattice: Lattice = UNIT,
    ) -> None:
        self._is_open, lattice = attributes is None, as_lattice(lattice)
        known = Universe.of(() if attributes is None else attributes, Sort.ATTRIBUTE, lattice)
        wider = Intervals(lattice) if holds_numbers(lattice) else lattice  # type: ignore[arg-type]
        degree, names, pairs = cache(wider.degree), dict.fromkeys(known), []
        for place, rule in _by_place(rules).items():
            try:
                given = _sides(rule, known)
                for name in (name for name in chain(*given) if name not in names):
                    names[name] = None if self._is_open else known.place(name)
                pairs.append([{y: degree(d) for y, d in side.items()} for side in given])
            except (InputError, TypeError) as error:
                raise InputError(f"{place}: {error}") from None
        used = {degree for pair in pairs for side in pair for degree in side.values()}
        if any(isinstance(degree, Interval) for degree in used):
            lattice, self.grades = wider, enumerated(Intervals(data_chain(used)))
        else:
            self.grades = enumerated(data_chain(used) if isinstance(wider, Intervals) else lattice)
        self.attributes = Universe.of(names if self._is_open else known, Sort.ATTRIBUTE, lattice)
        rows = np.zeros((2, len(pairs), len(names)), np.min_scalar_type(len(self.grades) - 1))
        for number, pair in enumerate(pairs):
            for side in (0, 1):
                for name, grade in pair[side].items():
                    rows[side, number, self.attributes.place(name)] = self.grades.index(grade)
        self.arrays = rows[0], rows[1]

    def _with(self, arrays: tuple[Array, Array]) -> Rules:
        other = Rules.__new__(Rules)
        other.attributes, other.grades, other.arrays = self.attributes, self.grades, arrays
        other.context, other._is_open = self.context, self._is_open
        return other

    @cached_property
    def _degrees(self) -> Array:
        return np.array([*map(self.attributes.lattice.degree, self.grades)], object)

    def _sets(self, rows: Array) -> list[FuzzySet]:
        return [FuzzySet.of(self.attributes, row) for row in self._degrees[rows].tolist()]

    def __len__(self) -> int:
        return len(self.arrays[0])

    def __iter__(self) -> Iterator[Rule]:
        return iter(self[:])

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice):
            return Rule(*(self._sets(rows[index][None])[0] for rows in self.arrays))
        return list(map(Rule, *(self._sets(rows[index]) for rows in self.arrays)))

    @cached_property
    def _index(self) -> rule_index.RuleIndex:
        return rule_index.RuleIndex(*self.arrays, grade_order(self.grades))

    @cached_property
    def _floor(self) -> Callable[[Any], int]:
        """The greatest grade below a degree, which meets the same premises."""
        if not isinstance(numbers := numbers_of(self.grades), Chain):
            return self.grades.index
        if numbers is self.grades:
            return cache(lambda degree: numbers.index(numbers.round(ends(degree)[0], "floor")))
        return cache(lambda d: self.grades.index([numbers.round(end, "floor") for end in ends(d)]))

    def _given(self, *sets: Members) -> list[FuzzySet]:
        """Sets over the attributes, and after them any that are new, if that is allowed."""
        universe = self.attributes
        if self._is_open and (new := [y for y in chain(*sets) if y not in universe]):
            universe = Universe.of(
                dict.fromkeys([*universe, *new]), Sort.ATTRIBUTE, universe.lattice
            )
        return [FuzzySet.over(universe)(universe, degrees) for degrees in sets]

    def closure(self, B: Any, I: Operator | None = None) -> FuzzySet:
        """The least set above B that obeys every rule.

        Given a residuated I, a rule also fires in part: its conclusion is added to the degree
        to which its premise lies in the set.
        """
        (start,) = self._given(_members(B, self.attributes))
        return self._closure(start, I)

    def _closure(self, B: FuzzySet, I: Operator | None) -> FuzzySet:
        start = B.degrees[: len(self.attributes)]
        if I is None:
            reached: Any = self._degrees[
                self._index.closure([*map(self._floor, start)], self._index.all)
            ]
        else:
            reached = self._graded_closure(start, I)
        joined = map(_joins(B.lattice), start, reached)
        return FuzzySet.of(B.universe, (*joined, *B.degrees[len(start) :]))

    def _graded_closure(self, start: Sequence[Any], I: Any) -> list[Any]:
        require_implication(I)
        L = self.attributes.lattice
        if not is_residuated(I := implication_on(L, I)):
            raise InputError(f"rules fire in part under a residuated implication, unlike {I}")
        implied, product, degrees = cache(I), cache(I.tnorm), list(start)
        rules = [
            [[(y, self._degrees[row[y]]) for y in np.flatnonzero(row)] for row in rule]
            for rule in zip(*self.arrays, strict=True)
        ]
        for _ in range(MAX_ROUNDS):
            deadline.tick()
            before = degrees.copy()
            for premise, conclusion in rules:
                inside = L.meet(L.degree(implied(needed, degrees[y])) for y, needed in premise)
                for y, given in conclusion if inside != 0 else ():
                    degrees[y] = L.join([degrees[y], L.degree(product(inside, given))])
            if degrees == before:
                return degrees
        raise Undecided(f"the closure still grows after {MAX_ROUNDS} rounds of the rules")

    def entails(self, rule: Any) -> bool:
        """Whether each set that obeys these rules obeys that one, or all of a list of them."""
        if isinstance(rule, Rules | list):
            return all(map(self.entails, rule))
        premise, conclusion = self._given(*_sides(rule, self.attributes))
        closed = self._closure(premise, None).degrees
        return tuple(map(_joins(premise.lattice), closed, conclusion.degrees)) == closed

    def entailment(self, rule: Any, I: Operator = lukasiewicz) -> Any:
        """The degree to which a rule follows, when rules also fire in part; see `closure`."""
        premise, conclusion = self._given(*_sides(rule, self.attributes))
        closed = self._closure(premise, I)
        return subsethood(conclusion, closed, implication_on(premise.lattice, I))

    def canonical(self) -> Rules:
        """The canonical basis of these rules; no fewer rules say the same."""
        return self._with(rule_index.canonical(*self.arrays, grade_order(self.grades)))

    def simplified(self) -> Rules:
        """As few rules as say the same, with no member that could go or have a lower degree."""
        return self._with(rule_index.simplified(*self.arrays, grade_order(self.grades)))

    @cached_property
    def _counts(self) -> tuple[list[int], list[int], int]:
        """How many objects have each premise, how many its conclusion too, and how many exist."""
        if (R := self.context) is None:
            raise InputError("support and confidence are counted in a table: R.rules(rules)")
        if R.is_symbolic:
            raise InputError("support is counted on numbers; this context has symbols in its cells")
        rows, order = np.array([*map(self._floor, R.values)], int), grade_order(self.grades)
        sets = np.vstack([self.arrays[0], order.joins[self.arrays]])
        counts = rule_index.count_above(sets, rows[R.code_array], order.order)
        return counts[: len(self)], counts[len(self) :], len(R.objects)

    def premise_support(self) -> list[Rational]:
        """For each rule, the share of the objects that have its premise."""
        return [_share(count, self._counts[2]) for count in self._counts[0]]

    def support(self) -> list[Rational]:
        """For each rule, the share of the objects that have its premise and its conclusion."""
        return [_share(count, self._counts[2]) for count in self._counts[1]]

    def confidence(self) -> list[Rational]:
        """For each rule, the share of the objects with its premise that have its conclusion.

        It is 1 if no object has the premise, so it is 1 exactly when every object obeys the rule.
        """
        return [_share(both, having) for having, both in zip(*self._counts[:2], strict=True)]

    def __repr__(self) -> str:
        from exactfca.report.data import rules_text

        return rules_text(self)

    def _repr_html_(self) -> str:
        from exactfca.report.notebook_data import rules_html

        return rules_html(self)


@lru_cache(maxsize=4096)
def _share(part: int, whole: int) -> Rational:
    return Rational(part, whole) if whole else S.One


def _joins(lattice: Lattice) -> Callable[[Any, Any], Any]:
    return lambda a, b: a if a is b or b is S.Zero else b if a is S.Zero else lattice.join([a, b])


class Basis(Rules):
    """The canonical basis of a context: a rule from each pseudo-intent to its closure.

    Pseudo-intents are taken under plain inclusion, among all sets with degrees in `grades`.
    The intents are exactly the sets that obey every rule, and no fewer rules have that property.

    >>> from exactfca import Context
    >>> list(Context([[1, 1], [0, 1]]).basis())
    [{} ⇒ {y2}]
    """

    context: CodedContext

    def __init__(
        self,
        R: CodedContext,
        I: Operator = lukasiewicz,
        grades: Any = None,
        *,
        crisp: str | None = None,
        object_hedge: Any = None,
        progress: Callable[[int], Any] = int,
    ) -> None:
        if crisp == "attributes":
            raise InputError("a basis is taken over graded attributes; only objects can be crisp")
        graded = GradedContext(R, I, grades, (object_hedge, None), crisp)
        self.context, self.grades, self.attributes = graded.R, graded.lattice, graded.R.attributes
        if not graded.connection.is_galois:
            raise InputError(
                f"a basis needs up∘down to be a closure, and under {I} on {self.grades} it need "
                "not be; choose a residuated implication, such as lukasiewicz or goedel"
                + ("" if object_hedge is None else ", and a monotone idempotent hedge below x")
            )
        scaling.require_fit(graded.connection, "a basis")
        self.arrays, self._is_open = canonical_basis(graded.connection, progress), False
