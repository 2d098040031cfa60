"""Answers about all of [0,1], for the evaluator.

The evaluator checks every witness itself. That there is none rests on z3, or on the prover where
a formula is not algebraic.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from exactfca.algebra.closed_forms import jump, with_closed_forms
from exactfca.claims.problem import Problem
from exactfca.errors import Undecided
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.refuter.answering import answer
from exactfca.refuter.sized_claims import SizedClaim
from exactfca.runtime import deadline

SECONDS = 4
QUICK_SECONDS = 0.2
_CHOSEN = terms.placeholder("witness", Sort.DEGREE)


class _Oracle:
    jump = staticmethod(jump)
    closed_form = staticmethod(with_closed_forms)

    def witness(self, quantified: Term) -> Any:
        return _witness(quantified)


ORACLE = _Oracle()


@lru_cache(4096)
def _witness(quantified: Term) -> Any:
    body = quantified.at(_CHOSEN)
    goal = body if quantified.op is Op.FORALL else terms.negation(body)
    found = None if is_true(goal) else _answer(goal, simplest=True)
    return None if found is None else found.get(_CHOSEN, terms.ZERO.data)


def is_false_law(statement: Term) -> bool:
    """Whether it is a law of all degrees that fails; no witness is looked for."""
    is_law = statement.op is Op.FORALL and statement.data is Sort.DEGREE
    return is_law and not is_true(statement.at(_CHOSEN))


@lru_cache(4096)
def is_true(statement: Term) -> bool:
    """Whether a statement about degrees alone holds on [0,1], for all values of its variables."""
    return _answer(statement, simplest=False) is None


def _answer(goal: Term, simplest: bool) -> Any:
    goal = with_closed_forms(goal)
    question = SizedClaim((), goal)
    try:
        return answer(question, QUICK_SECONDS, ORACLE, simplest)
    except Undecided:
        if _is_proved(goal):
            return None
    return answer(question, SECONDS, ORACLE, simplest)


def _is_proved(goal: Term) -> bool:
    from exactfca.prover import Prover

    # The prover would take a free placeholder for a hole that it may fill.
    closed = terms.for_all(terms.placeholders(goal), goal)
    with deadline.attempt(SECONDS):
        return Prover(Problem({}, {}, closed, "unit")).attempt(0) is not None
    return False
