"""Answers about all of [0,1], for the evaluator.

The evaluator checks every witness itself. That there is none rests on z3, or on the prover where
a formula is not algebraic.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from exactfca import deadline
from exactfca.algebra import terms
from exactfca.algebra.terms import Sort, Term
from exactfca.checker.problem import Problem
from exactfca.checker.search.answering import answer
from exactfca.checker.search.question import Question
from exactfca.checker.search.reals import jump
from exactfca.errors import Undecided

SECONDS = 4
QUICK_SECONDS = 0.2


class _Oracle:
    jump = staticmethod(jump)

    def witness(self, quantified: Term) -> Any:
        return _witness(quantified)


ORACLE = _Oracle()


@lru_cache(4096)
def _witness(quantified: Term) -> Any:
    chosen = terms.variable("?witness", Sort.DEGREE)
    body = quantified.at(chosen)
    goal = body if quantified.op == "forall" else terms.negation(body)
    found = None if is_true(goal) else _answer(goal, simplest=True)
    return None if found is None else found.get(chosen, terms.ZERO.data)


@lru_cache(4096)
def is_true(statement: Term) -> bool:
    """Whether a statement about degrees alone holds on [0,1], for all values of its variables."""
    return _answer(statement, simplest=False) is None


def _answer(goal: Term, simplest: bool) -> Any:
    question = Question((), goal)
    try:
        return answer(question, QUICK_SECONDS, ORACLE, simplest)
    except Undecided:
        if _is_proved(goal):
            return None
    return answer(question, SECONDS, ORACLE, simplest)


def _is_proved(goal: Term) -> bool:
    from exactfca.checker.proof import Prover

    with deadline.attempt(SECONDS):
        return Prover(Problem({}, {}, goal, "unit")).attempt(0) is not None
    return False
