"""Connectives and quantifiers. On given values they give plain truth values."""

import inspect
from collections.abc import Callable
from typing import Any

from exactfca.algebra import terms
from exactfca.algebra.traced import (
    Degree,
    Statement,
    degree_term,
    describe,
    statement_term,
    tracing,
)
from exactfca.claims.symbolic import RANGES
from exactfca.errors import InputError


def implies(p: Any, q: Any) -> Any:
    if not tracing.get():
        return not p or bool(q)
    return Statement(terms.implication(statement_term(p), statement_term(q)))


def iff(p: Any, q: Any) -> Any:
    return implies(p, q) & implies(q, p)


def where(condition: Any, yes: Any, no: Any) -> Any:
    """The degree `yes` where the condition holds, and `no` elsewhere."""
    for each in (yes, no):
        if tracing.get() and hasattr(each, "pointwise"):
            raise InputError("where chooses a degree: R.object_set(lambda x: where(p, A[x], C[x]))")
    if not tracing.get():
        return yes if condition else no
    return Degree(terms.ite(statement_term(condition), degree_term(yes), degree_term(no)))


def forall(universe: Any, test: Callable[..., Any]) -> Any:
    """As in forall(R.objects, lambda x: ...) or forall(Degree, lambda a, b: ...)."""
    return _quantify("forall", universe, test)


def exists(universe: Any, test: Callable[..., Any]) -> Any:
    """As in exists(R.attributes, lambda y: ...) or exists(Degree, lambda a: ...)."""
    return _quantify("exists", universe, test)


def _quantify(quantifier: str, universe: Any, test: Callable[..., Any]) -> Any:
    over = RANGES.get(universe, universe) if isinstance(universe, type) else universe
    if not hasattr(over, quantifier) or not callable(test):
        raise InputError(
            f"{quantifier} takes R.objects, R.attributes or Degree and then a function, as in "
            f"{quantifier}(Degree, lambda a, b: ...), not "
            f"{describe(test if hasattr(over, quantifier) else universe)}. "
            "Sets and operators are quantified by making them parameters of the claim"
        )
    parameters = inspect.signature(test).parameters.values()
    arity = sum(each.default is each.empty for each in parameters)

    def nest(*chosen: Any) -> Any:
        if len(chosen) == arity:
            return test(*chosen)
        return getattr(over, quantifier)(lambda value: nest(*chosen, value))

    return nest()
