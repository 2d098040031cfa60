"""Whether some values on [0,1] meet the premises and break a goal, at one size."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, pairwise, product
from typing import Any

from sympy import Rational, S

from exactfca import deadline
from exactfca.algebra import terms
from exactfca.algebra.degrees import simple_fractions
from exactfca.algebra.lattices import UNIT
from exactfca.algebra.terms import Sort, Term
from exactfca.checker.evaluator import Evaluator, Oracle
from exactfca.checker.search.interpreter import Size, degree_leaves
from exactfca.checker.search.reals import Reals
from exactfca.checker.search.statements import demands
from exactfca.errors import InputError, Undecided

Values = dict[Term, Any]
PROBES_PER_SECOND = 400


@dataclass(frozen=True)
class Question:
    """Its operators all have formulas. The values found include those of the opened quantifiers."""

    premises: tuple[Term, ...]
    goal: Term
    size: Size = (1, 1)
    known: Mapping[Term, Term] = field(default_factory=dict)

    @cached_property
    def variables(self) -> list[Term]:
        return terms.variables(*self.premises, *demands(self.goal), *self.known.values())

    def answer(self, seconds: float, oracle: Oracle, simplest: bool = True) -> Values | None:
        """Such values, or None if it is proved that there are none; otherwise Undecided."""
        obstacle = None
        for demand in demands(self.goal):
            try:
                found = self._solve(demand, seconds, simplest)
            except Undecided as undecided:
                obstacle, found = undecided, self._probe(demand, seconds, oracle)
            if found is not None:
                return found
        if obstacle:
            raise obstacle
        return None

    def _solve(self, demand: Term, seconds: float, simplest: bool) -> Values | None:
        reals = Reals(self.size, self.variables, self.known)
        for statement in (*self.premises, terms.negation(demand)):
            reals.script.require(reals.value(statement))
        return reals.model(self.variables, seconds, simplest)

    def _probe(self, demand: Term, seconds: float, oracle: Oracle) -> Values | None:
        """Try simple values with the evaluator, whose signs are certified."""
        sizes = dict(zip(terms.POINTS, self.size, strict=True))
        points = [v for v in self.variables if v.sort in terms.POINTS and v not in self.known]
        leaves = [*points, *degree_leaves(self.variables, sizes, self.known)]
        pools = [range(sizes[v.sort]) if v in points else self._pool(v.sort) for v in leaves]

        def fails(choice: Sequence[Any]) -> bool:
            deadline.tick()
            values = dict(zip(leaves, choice, strict=True))
            with suppress(Undecided, InputError):
                evaluator = Evaluator(UNIT, sizes, {**values, **self.known}, oracle)
                return all(map(evaluator, self.premises)) and not evaluator(demand)
            return False

        found = None
        with deadline.attempt(seconds):
            choices = _choices(pools, int(PROBES_PER_SECOND * seconds))
            found = next(filter(fails, choices), None)
        if found is None:
            return None
        for k, pool in enumerate(pools):
            simpler = [(*found[:k], each, *found[k + 1 :]) for each in pool]
            found = next(filter(fails, simpler))
        return dict(zip(leaves, found, strict=True))

    def _pool(self, sort: Sort) -> list[Any]:
        """Simple fractions, and the numbers that the formulas name, with those between them."""
        named = {S.Zero, S.One}
        for term in terms.subterms(*self.premises, self.goal):
            if term.op in ("given", "relation") or (term.op == "constant" and term.sort is sort):
                formula = term.data.formula if term.op == "given" else term.data
                named |= formula.atoms(Rational)
        simple = list(islice(simple_fractions(), 11))
        edges = [Rational(k, 100) for k in (10, 90, 1, 99)]
        if sort is Sort.PARAMETER:
            positive = [*simple[:3], S(2), S(3), *sorted(named), *simple[3:7], S(10), *edges]
            return list(dict.fromkeys(v for each in positive for v in (each, -each)))
        marks = sorted({v for each in named for v in (abs(each), 1 - abs(each)) if 0 <= v <= 1})
        between = [(a + b) / 2 for a, b in pairwise(marks)]
        return list(dict.fromkeys([*simple[:5], *marks, *between, *simple[5:], *edges]))


def _choices(pools: Sequence[Sequence[Any]], number: int) -> Iterator[tuple[Any, ...]]:
    """The simplest choices in order, and then seeded random ones from ever more of each pool."""
    deepest = max(map(len, pools), default=1)
    orderly = (
        choice
        for depth in range(1, deepest + 1)
        for choice in product(*(pool[:depth] for pool in pools))
    )
    generator = random.Random(0)

    def scattered() -> Iterator[tuple[Any, ...]]:
        for _ in range(number):
            depth = generator.randint(3, max(3, deepest))
            yield tuple(generator.choice(pool[:depth]) for pool in pools)

    seen = set()
    for choice in chain(islice(orderly, number), scattered()):
        if choice not in seen:
            seen.add(choice)
            yield choice
