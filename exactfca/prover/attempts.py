"""One goal before the tactics of an effort, with what they share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from exactfca.kernel import Fact, heads
from exactfca.kernel.domains import closure
from exactfca.kernel.questions import Question
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.prover import formulas
from exactfca.prover.cases import calculate
from exactfca.prover.contexts import Context
from exactfca.prover.deduction import is_compound
from exactfca.prover.obligations import Obligation, by_parts
from exactfca.prover.products import Residuation
from exactfca.prover.saturation import Saturation
from exactfca.prover.substituting import by_substitution
from exactfca.prover.theory import Theory
from exactfca.runtime import deadline
from exactfca.solvers.kept import PATIENCE

Facts = Iterator[Fact | None]
Tactic = Callable[["Attempt"], Facts]


class Effort(NamedTuple):
    """Tactics to try in order. `seconds` bounds each call to a solver."""

    seconds: float
    tactics: tuple[Tactic, ...]

    def deduce(self, statement: Term, theory: Theory) -> Fact | None:
        """Prove a statement in a theory, obligation by obligation."""

        def meet(obligation: Obligation) -> Fact | None:
            inner = theory.with_assumed((*theory.assumed, *obligation.supposed), theory.heads)
            return Attempt(obligation.goal, inner, self).run()

        return by_parts(statement, theory.assumed, meet)


class Attempt:
    """One goal in a theory. `points` ends up with the most points of each universe that a failed
    search brought in, and `builders` are the claim's own maps from sets to sets."""

    def __init__(
        self, goal: Term, theory: Theory, effort: Effort, builders: Sequence[Term] = ()
    ) -> None:
        self.goal, self.theory, self.effort, self.builders = goal, theory, effort, builders
        self.domain = theory.setting.domain
        self.points: dict[Sort, int] = {}
        self._asked: set[tuple[Question, int]] = set()

    def run(self) -> Fact | None:
        """The first fact that a tactic gives.

        An equation of degrees is only calculated; its halves are goals of their own.
        """
        tactics = (calculation,) if is_compound(self.goal) else self.effort.tactics
        found = (fact for tactic in tactics for fact in tactic(self) if fact)
        return next((fact for fact in found if fact.holds_in(self.theory.setting)), None)

    @cached_property
    def contexts(self) -> list[Context]:
        """One for each residuated pair, or one without any."""
        pairs: Sequence[Residuation | None] = [*self.theory.pairs] or [None]
        return [
            Context(self.theory.rules(p, self.goal), p, self.goal, self.builders) for p in pairs
        ]

    @cached_property
    def questions(self) -> list[Question]:
        """First with only linear formulas unfolded, which keeps z3 quick; then with everything."""
        full = formulas.pointwise_question(self.goal, list(self.theory.assumed), self.domain)
        is_ordered = self.theory.setting.is_ordered
        linear = frozenset(filter(heads.is_linear, self.theory.heads) if is_ordered else ())
        light = Question(self.goal, "chain" if is_ordered else "any", linear)
        is_same = linear == full.unfolded and isinstance(self.domain, str)
        return [full] if is_same else [light, full]

    @property
    def is_pointwise(self) -> bool:
        return all(part.op not in terms.BINDERS for part in formulas.visible(self.goal))

    @property
    def is_arithmetic(self) -> bool:
        """Whether the goal is about numbers alone, with a formula or a table for each operator."""
        parts = list(terms.subterms(self.goal, *self.theory.assumed))
        has_numbers = any(part.op in (Op.RELATION, Op.LABEL) or closure(part) for part in parts)
        return (
            has_numbers
            and self.is_pointwise
            and {*self.theory.heads} <= self.questions[-1].unfolded
        )

    def saturate(self, question: Question, breadth: int, facts: int) -> Fact | None:
        if (question, breadth) in self._asked:
            return None
        self._asked.add((question, breadth))
        saturation, fact = Saturation(self.theory, question, breadth, facts), None
        with deadline.attempt(PATIENCE * self.effort.seconds):
            fact = saturation.run(self.effort.seconds)
        for sort, points in saturation.points.items():
            self.points[sort] = max(self.points.get(sort, 1), len(points))
        return fact


def calculation(attempt: Attempt) -> Facts:
    if not attempt.is_arithmetic:
        for way, context in product((calculate, by_substitution), attempt.contexts):
            yield way(attempt.goal, context)
