"""Premises and goals, cut into the parts that a solver takes one at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from exactfca.algebra import terms
from exactfca.algebra.terms import Sort, Term


def conjuncts(statements: Iterable[Term]) -> Iterator[Term]:
    for each in statements:
        if each.op in ("and", "named"):
            yield from conjuncts(each.args if each.op == "and" else each.args[:1])
        elif each is not terms.TRUE:
            yield each


@lru_cache(256)
def demands(goal: Term) -> tuple[Term, ...]:
    """Statements that hold for all values of their variables exactly when the goal does.

    Each outer quantifier becomes a variable, and the statements share these among them.
    """
    return tuple(dict.fromkeys(_opened(goal, {})))


def opened_variable(sort: Sort, number: int) -> Term:
    return terms.variable(f"?{sort.name}{number}", sort)


def _opened(goal: Term, taken: Mapping[Sort, int]) -> Iterator[Term]:
    for part in conjuncts([goal]):
        denied = part.args[0] if part.op == "not" else terms.TRUE
        if part.op == "forall" or denied.op == "exists":
            binder = part if part.op == "forall" else denied
            number = taken.get(binder.data, 0)
            body = binder.at(opened_variable(binder.data, number))
            body = body if binder is part else terms.negation(body)
            yield from _opened(body, {**taken, binder.data: number + 1})
        elif part.op == "implies":
            yield from (terms.implication(part.args[0], q) for q in _opened(part.args[1], taken))
        elif denied.op == "or":
            yield from _opened(terms.conjunction(map(terms.negation, denied.args)), taken)
        else:
            yield part


def has_degree_binder(term: Term) -> bool:
    return any(t.op in terms.BINDERS and t.data is Sort.DEGREE for t in terms.subterms(term))
