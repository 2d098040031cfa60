"""Whether some values on [0,1] meet the premises and break a goal, at one size."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from exactfca import deadline
from exactfca.algebra import terms
from exactfca.algebra.terms import Term
from exactfca.checker.evaluator import Oracle
from exactfca.checker.search.interpreter import Size
from exactfca.checker.search.reals import Reals
from exactfca.checker.search.statements import demands
from exactfca.errors import Undecided

Values = dict[Term, Any]
BLIND_TRIES_PER_SECOND = 800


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
        """Such values, or None if it is proved that there are none; otherwise Undecided.

        Simple values come first, and then z3, unless it gets no seconds.
        """
        from exactfca.checker.search.probing import Probe

        probe = Probe(self, oracle)
        try:
            found, tries = probe.suspects(), 0
        except Undecided:
            found, tries = None, int(BLIND_TRIES_PER_SECOND * seconds)
        if found is not None:
            return found
        try:
            return self._solve(seconds, simplest)
        except Undecided:
            with deadline.attempt(seconds):
                if tries and (found := probe.blindly(tries)) is not None:
                    return found
            raise

    def _solve(self, seconds: float, simplest: bool) -> Values | None:
        if not seconds:
            raise Undecided("z3 was not asked")
        obstacle = None
        for demand in demands(self.goal):
            try:
                reals = Reals(self.size, self.variables, self.known)
                for statement in (*self.premises, terms.negation(demand)):
                    reals.script.require(reals.value(statement))
                if (found := reals.model(self.variables, seconds, simplest)) is not None:
                    return found
            except Undecided as undecided:
                obstacle = undecided
        if obstacle:
            raise obstacle
        return None
