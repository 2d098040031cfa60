"""Simple values on [0,1], tried from the simplest up. The evaluator has the last word on each."""

from __future__ import annotations

import random
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice, pairwise
from math import prod
from typing import TYPE_CHECKING, Any

import numpy
from sympy import Rational, S

from exactfca import deadline
from exactfca.algebra import terms
from exactfca.algebra.degrees import simple_fractions
from exactfca.algebra.lattices import UNIT
from exactfca.algebra.smt import GRIDS
from exactfca.algebra.terms import Sort, Term
from exactfca.checker.evaluator import Evaluator, Oracle
from exactfca.checker.search.estimates import Estimates
from exactfca.checker.search.interpreter import degree_leaves
from exactfca.checker.search.statements import demands
from exactfca.errors import InputError, Undecided

if TYPE_CHECKING:
    from exactfca.checker.search.question import Question

# A column for each choice of values, and in it the place of each unknown's value in its pool.
Choices = Any
Pool = tuple[Any, ...]
CHOICES_PER_GRID = 729
SUSPECTS = 6


class Probe:
    def __init__(self, question: Question, oracle: Oracle) -> None:
        self.question, self.oracle = question, oracle
        self.sizes = dict(zip(terms.POINTS, question.size, strict=True))
        unknown = [each for each in question.variables if each not in question.known]
        self.leaves = [each for each in unknown if each.sort in terms.POINTS]
        self.leaves += degree_leaves(question.variables, self.sizes, question.known)
        named = _numbers(*question.premises, question.goal)
        self.pools = [_pool(each.sort, named, self.sizes.get(each.sort)) for each in self.leaves]

    def suspects(self) -> dict[Term, Any] | None:
        """Try the few choices that seem to fail; Undecided if there is no estimate."""
        return self._simplest(lambda choices: choices[:, self._seem_to_fail(choices)], SUSPECTS)

    def blindly(self, tries: int) -> dict[Term, Any] | None:
        return self._simplest(lambda choices: choices, tries)

    def _simplest(self, sift: Any, tries: int) -> dict[Term, Any] | None:
        """The first choice that fails, changed in one place at a time while that is simpler."""
        sorts = tuple(each.sort for each in self.leaves)
        best, choices = None, _choices(sorts, tuple(self.pools))
        while True:
            ranked = islice(self._ranked(sift(choices)), tries)
            found = next((each for each in ranked if each == best or self._fails(each)), None)
            if found is None or found == best:
                return None if best is None else self._values(best)
            best, choices = found, _neighbours(found, self.pools)

    def _ranked(self, choices: Choices) -> Iterator[tuple[int, ...]]:
        """By the grid that holds the degrees, and then by each value in turn."""
        grid = numpy.ones(choices.shape[1], int)
        for leaf, pool, places in zip(self.leaves, self.pools, choices, strict=True):
            if leaf.sort is Sort.DEGREE:
                grid = numpy.lcm(grid, _denominators(pool)[places])
        seen = set()
        for column in numpy.lexsort([*choices[::-1], grid]):
            if (choice := tuple(choices[:, column].tolist())) not in seen:
                seen.add(choice)
                yield choice

    def _seem_to_fail(self, choices: Choices) -> Any:
        question, rows = self.question, zip(self.leaves, self.pools, choices, strict=True)
        samples = {leaf: _floats(pool)[places] for leaf, pool, places in rows}
        estimates = Estimates(question.size, samples, question.known)
        with numpy.errstate(all="ignore"):
            holds = estimates.all(map(estimates.value, demands(question.goal)))
            fails = estimates.all([~holds, *map(estimates.value, question.premises)])
        return numpy.broadcast_to(fails, choices.shape[1])

    def _values(self, choice: tuple[int, ...]) -> dict[Term, Any]:
        return {v: pool[k] for v, pool, k in zip(self.leaves, self.pools, choice, strict=True)}

    def _fails(self, choice: tuple[int, ...]) -> bool:
        deadline.tick()
        question = self.question
        with suppress(Undecided, InputError):
            values = {**self._values(choice), **question.known}
            holds = Evaluator(UNIT, self.sizes, values, self.oracle)
            return all(map(holds, question.premises)) and not all(
                map(holds, demands(question.goal))
            )
        return False


@lru_cache(256)
def _numbers(*statements: Term) -> frozenset[Rational]:
    """Those that the formulas name."""
    named = {S.Zero, S.One}
    for term in terms.subterms(*statements):
        if term.op == "given":
            named |= term.data.formula.atoms(Rational)
        elif term.op == "relation" or (term.op == "constant" and term.sort is Sort.DEGREE):
            named |= term.data.atoms(Rational)
    return frozenset(named)


@lru_cache(256)
def _pool(sort: Sort, named: frozenset[Rational], points: int | None) -> Pool:
    """Simple fractions, and the numbers that are named, with those between them."""
    if points:
        return tuple(range(points))
    simple = list(islice(simple_fractions(), 33))
    edges = [Rational(k, 100) for k in (1, 99)]
    if sort is Sort.PARAMETER:
        positive = [*simple[:3], S(2), S(3), *sorted(named), *simple[3:7], S(10), *edges]
        return tuple(dict.fromkeys(v for each in positive for v in (each, -each)))
    marks = sorted({v for each in named for v in (abs(each), 1 - abs(each)) if 0 <= v <= 1})
    between = [(a + b) / 2 for a, b in pairwise(marks)]
    return tuple(dict.fromkeys([*simple, *marks, *between, *edges]))


@lru_cache(256)
def _floats(pool: Pool) -> Any:
    return numpy.array([*map(float, pool)])


@lru_cache(256)
def _denominators(pool: Pool) -> Any:
    return numpy.array([min(each.q, 10**6) for each in pool])


@lru_cache(64)
def _choices(sorts: tuple[Sort, ...], pools: tuple[Pool, ...]) -> Choices:
    """On each grid, and then among all values: every choice if they are few, or a seeded sample."""
    if not pools:
        return _neighbours((), [])
    generator, blocks = random.Random(0), []

    @cache
    def on_grid(sort: Sort, pool: Pool, steps: int) -> Any:
        if sort is Sort.DEGREE:
            return numpy.flatnonzero(steps % _denominators(pool) == 0)
        return numpy.arange(len(pool))

    for steps in (*GRIDS, 0, 0):
        options = [on_grid(sort, pool, steps) for sort, pool in zip(sorts, pools, strict=True)]
        shape = [*map(len, options)]
        if prod(shape) <= CHOICES_PER_GRID:
            picks = numpy.indices(shape).reshape(len(shape), -1)
        else:
            noise = generator.randbytes(2 * len(shape) * CHOICES_PER_GRID)
            picks = numpy.frombuffer(noise, "<u2").reshape(len(shape), -1)
        blocks.append([each[row % len(each)] for each, row in zip(options, picks, strict=True)])
    return numpy.hstack(blocks)


def _neighbours(choice: tuple[int, ...], pools: list[Pool]) -> Choices:
    changed = [
        (*choice[:k], place, *choice[k + 1 :])
        for k, pool in enumerate(pools)
        for place in range(len(pool))
    ]
    return numpy.array([choice, *changed], int).T
