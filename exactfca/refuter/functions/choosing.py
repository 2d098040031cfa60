"""Choices of candidates that pass the screen, found by backtracking over the unknown operators."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count, islice, zip_longest
from typing import Any

import numpy
from sympy import Rational

from exactfca.algebra.operators import Operator
from exactfca.errors import Undecided
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.refuter.functions import conditions, growth
from exactfca.refuter.functions.candidates import Candidate, given
from exactfca.refuter.functions.screen import Screen
from exactfca.refuter.pools import numbers
from exactfca.refuter.sizes import Size
from exactfca.runtime import deadline

Choice = dict[Term, Any]
# How many candidates are tried for an unknown: at first, and when near misses begin to be varied.
FIRST_REACH, VARYING_REACH, WIDENING = 32, 2048, 4
MAX_MARKS = 6
# One near miss is varied for so many candidates.
_VARIED = 32
# A step is one estimate. Looking up an earlier one is this part of a step.
_RECALL, _NODES_IN_A_STEP = 0.02, 20
_DEGREES = [Rational(k, 12) for k in (6, 0, 12, 4, 8, 3, 9)]


class _Spent(Exception):
    """The steps have run out."""


class Chooser:
    """Candidates for operators of these types. It remembers what it has estimated."""

    def __init__(self, kinds: Mapping[Term, type[Operator]], statements: Sequence[Term]) -> None:
        self.kinds = kinds
        self._patterns: dict[Term, list[Candidate]] = {head: [] for head in kinds}
        named = sorted((n for n in numbers(*statements) if 0 < n < 1), key=lambda n: (n.q, n))
        self.marks = named[:MAX_MARKS]
        self._degrees = list(dict.fromkeys([*_DEGREES, *self.marks]))
        self._floats = tuple(map(float, self.marks))
        self._supplies = {kind: _Supply(kind) for kind in kinds.values()}
        self._verdicts: dict[tuple[Any, ...], bool] = {}
        self._derived: dict[tuple[Any, ...], Candidate] = {}
        self._kin: dict[Candidate, list[Candidate]] = {}
        self._plans: dict[tuple[Any, ...], _Plan] = {}
        self._steps = 0.0

    def learn(self, head: Term, operators: Iterable[Operator]) -> None:
        """Try these too, after the simplest of the others."""
        seen = {pattern.fingerprint for pattern in self._patterns[head]}
        for operator in operators:
            pattern = Candidate(operator.arity, given(operator))
            if pattern.fingerprint not in seen:
                seen.add(pattern.fingerprint)
                self._patterns[head].append(pattern)

    def can_screen(self, statement: Term, size: Size, known: Mapping[Term, Term]) -> bool:
        """Whether every part of the statement has an estimate."""
        return self._plan(statement, size, known).is_whole

    def _plan(self, statement: Term, size: Size, known: Mapping[Term, Term]) -> _Plan:
        if (statement, size) not in self._plans:
            self._plans[statement, size] = _Plan(list(self.kinds), statement, size, known)
        return self._plans[statement, size]

    def choices(
        self, statement: Term, size: Size, known: Mapping[Term, Term], steps: float
    ) -> Iterator[Choice]:
        """Those at which the statement seems to have a solution of this size, simplest first.

        A choice also has a number for each degree that a law depends on.
        """
        plan, seen, self._steps = self._plan(statement, size, known), set(), steps
        try:
            for reach in (FIRST_REACH * WIDENING**turn for turn in count()):
                for choice in self._extended(plan, {}, reach, reach):
                    if (key := tuple(choice.values())) not in seen:
                        seen.add(key)
                        yield choice
                if reach > steps:
                    return
        except _Spent:
            return

    def _extended(self, plan: _Plan, chosen: Choice, reach: int, room: int) -> Iterator[Choice]:
        """The later a candidate comes, the fewer are tried with it for the other unknowns."""
        if len(chosen) == len(plan.order):
            yield chosen
            return
        unknown, taken = plan.order[len(chosen)], 0
        alone, together = plan.checks[unknown]
        options = self._options(plan, unknown, chosen, reach)
        for option in islice((o for o in options if self._passes(alone, {unknown: o})), room):
            if self._passes(together, choice := chosen | {unknown: option}):
                taken += 1
                yield from self._extended(plan, choice, reach, max(1, room // taken))

    def _options(self, plan: _Plan, unknown: Term, chosen: Choice, reach: int) -> Iterator[Any]:
        if unknown.sort is Sort.DEGREE:
            return iter(self._degrees)
        if unknown in plan.defined:
            return iter([self._derive(unknown, plan.defined[unknown], chosen)])
        supply = self._supplies[self.kinds[unknown]].first(reach, self._spend)
        if reach == FIRST_REACH:
            return supply
        return chain(supply, self._patterns[unknown], self._varied(plan, unknown, reach))

    def _varied(self, plan: _Plan, unknown: Term, reach: int) -> Iterator[Candidate]:
        """Variations of the candidates that fail just one check, taking turns among the checks."""
        if reach < VARYING_REACH:
            return
        kind, checks = self.kinds[unknown], plan.checks[unknown][0]
        earlier = self._varied(plan, unknown, reach // WIDENING)
        near: dict[Term, list[Candidate]] = {}
        for candidate in chain(self._supplies[kind].first(reach, self._spend), earlier):
            failed = (c for c in checks if not self._passes([c], {unknown: candidate}))
            if len(first_two := list(islice(failed, 2))) == 1:
                near.setdefault(first_two[0][0], []).append(candidate)
        in_turns = filter(None, chain.from_iterable(zip_longest(*near.values())))
        varied = (self._variations(c, kind) for c in islice(in_turns, reach // _VARIED))
        shortest = growth.shortest_first(chain.from_iterable(varied))
        yield from filter(self._supplies[kind].is_new, shortest[:reach])

    def _variations(self, candidate: Candidate, kind: type[Operator]) -> list[Candidate]:
        if candidate not in self._kin:
            self._spend(1)
            self._kin[candidate] = list(growth.variations(candidate, kind))
        return self._kin[candidate]

    def _derive(self, unknown: Term, function: Term, chosen: Choice) -> Candidate:
        """The operator that a hypothesis defines; a known one, if it seems to be that."""
        used = {variable: chosen[variable] for variable in terms.variables(function)}

        def value(*degrees: Any) -> Any:
            if not isinstance(degrees[0], Term):
                return self._screen(used).function(function)(*degrees)
            exact = {
                v: terms.constant(o) if v.sort is Sort.DEGREE else o.head for v, o in used.items()
            }
            return terms.apply(terms.substitute(function, exact), *degrees)

        if (key := (function, *used.values())) not in self._derived:
            self._spend(5)
            derived = Candidate(len(unknown.sort.arguments), value)
            known = self._supplies[self.kinds[unknown]].first(FIRST_REACH, self._spend)
            self._derived[key] = next(
                (k for k in known if k.fingerprint == derived.fingerprint), derived
            )
        return self._derived[key]

    def _screen(self, choice: Choice) -> Screen:
        values = {v: numpy.float64(o) if v.sort is Sort.DEGREE else o for v, o in choice.items()}
        fine = (o.fine_marks for v, o in choice.items() if v.sort is not Sort.DEGREE)
        return Screen(values, sum(fine, self._floats))

    def _passes(self, checks: list[tuple[Term, list[Term]]], choice: Choice) -> bool:
        self._spend(_RECALL)
        for part, unknowns in checks:
            if (key := (part, *map(choice.get, unknowns))) not in self._verdicts:
                self._spend(1 + _size(part) / _NODES_IN_A_STEP)
                with numpy.errstate(all="ignore"):
                    self._verdicts[key] = bool(self._screen(choice)(part))
            if not self._verdicts[key]:
                return False
        return True

    def _spend(self, steps: float) -> None:
        deadline.tick()
        self._steps -= steps
        if self._steps < 0:
            raise _Spent


class _Supply:
    """The candidates of a type, without those that seem to repeat an earlier one."""

    def __init__(self, kind: type[Operator]) -> None:
        self._source = growth.candidates(kind)
        self._distinct: list[Candidate] = []
        self._first: dict[int, Candidate] = {}

    def first(self, number: int, spend: Callable[[float], None]) -> Iterator[Candidate]:
        for place in range(number):
            while place == len(self._distinct):
                spend(1)
                if (candidate := next(self._source, None)) is None:
                    return
                if self._first.setdefault(candidate.fingerprint, candidate) is candidate:
                    self._distinct.append(candidate)
            yield self._distinct[place]

    def is_new(self, candidate: Candidate) -> bool:
        return candidate.fingerprint not in self._first


class _Plan:
    """The order of the unknowns, and what is screened as soon as each has its value.

    `checks` has the parts that speak of it alone, and those that speak of earlier ones too.
    """

    def __init__(
        self, operators: list[Term], statement: Term, size: Size, known: Mapping[Term, Term]
    ) -> None:
        parts = list(dict.fromkeys(conditions.parts_of(statement)))
        unknowns = [*conditions.fixed_degrees(parts), *operators]
        parts = conditions.about(unknowns, parts, size, known)
        screened = [part for part in parts if _has_estimate(part, (*unknowns,))]
        self.is_whole, parts = len(screened) == len(parts), screened
        self.defined = conditions.definitions(parts)
        self.order = sorted(unknowns, key=lambda v: (v in self.defined, len(v.sort.arguments)))
        self.checks: dict[Term, tuple[list[Any], list[Any]]] = {v: ([], []) for v in unknowns}
        for part in sorted(parts, key=_cost):
            if used := [v for v in self.order if v in terms.free_variables(part)]:
                self.checks[used[-1]][len(used) > 1].append((part, used))


@lru_cache(1024)
def _has_estimate(part: Term, unknowns: tuple[Term, ...]) -> bool:
    anything = {Sort.DEGREE: numpy.float64(0.5), Sort.UNARY: numpy.abs, Sort.BINARY: numpy.minimum}
    try:
        with numpy.errstate(all="ignore"):
            Screen({unknown: anything[unknown.sort] for unknown in unknowns})(part)
    except Undecided:
        return False
    return True


@lru_cache(1 << 14)
def _size(part: Term) -> int:
    return 1 + sum(map(_size, part.args))


def _cost(part: Term) -> int:
    weights = {Op.FORALL: 3, Op.EXISTS: 3, Op.CONTINUOUS: 8, Op.APPLY: 1, Op.SUP: 30, Op.INF: 30}
    return sum(
        weights.get(t.op, 0) + 30 * any(a.op is Op.TNORM for a in t.args)
        for t in terms.subterms(part)
    )
