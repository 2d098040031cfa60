"""What the derivations may assume of an implication: residuation, and monotony."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from sympy import S

from exactfca.algebra.implications import IMPLICATIONS
from exactfca.algebra.lattice_implications import IntervalImplication
from exactfca.algebra.lattices import Chain
from exactfca.errors import InputError, Undecided
from exactfca.logic.terms import symbols
from exactfca.numbers.degrees import evaluate


def is_evidently_residuated(I: Any) -> bool:
    """Whether I is a named implication that is defined together with its t-norm, or its lift."""
    if isinstance(I, IntervalImplication):
        return I.residuated and is_evidently_residuated(I.of_numbers)
    return _is_named(I) and "adjoint" in vars(I) and I.adjoint.name is not None


def _is_named(I: Any) -> bool:
    return IMPLICATIONS.get(I.name) is I


@lru_cache(maxsize=64)
def is_residuated(I: Any) -> bool:
    """Whether I is certain to be the residuum of a t-norm; False where that is not decided."""
    if isinstance(I, IntervalImplication):
        return I.residuated and is_residuated(I.of_numbers)
    if I.formula is None:
        return is_residuated_table(I.table, I.lattice.order)
    if _is_named(I):
        return is_evidently_residuated(I)
    try:
        return _formula_is_residuated(I)
    except (Undecided, InputError, ArithmeticError):
        return False


def is_ordered(I: Any, argument: int) -> bool:
    """Whether I certainly falls in its first argument (0), or rises in its second (1)."""
    return is_monotone(I, argument, rising=argument == 1)


@lru_cache(maxsize=64)
def is_monotone(operator: Any, argument: int, rising: bool) -> bool:
    """Whether an operator on numbers certainly never falls, or never rises, in one argument."""
    if operator.formula is None:
        import numpy as np

        return isinstance(operator.lattice, Chain) and bool(
            (np.diff(operator.table, axis=argument) * (1 if rising else -1) >= 0).all()
        )
    from exactfca.reals.conditions import all_of, relation
    from exactfca.reals.domain import Domain

    *point, later = symbols(3)
    try:
        moved = evaluate(operator.formula, {point[argument]: later})
        failure = [
            relation(point[argument], "<", later),
            relation(operator.formula, ">" if rising else "<", moved),
        ]
        return Domain((*point, later)).is_empty(all_of(failure))
    except Undecided:
        return False


def is_residuated_table(table: Any, order: Any) -> bool:
    """Whether x ≤ I(y, z) exactly when y ≤ I(x, z), I(1, z) = z, and the exchange law holds."""
    import numpy as np

    table, order = np.asarray(table), np.asarray(order)
    return bool((table[-1] == np.arange(len(table))).all()) and all(
        (order[x][table] == order[:, row]).all() and (row[table] == table[:, row]).all()
        for x, row in enumerate(table)
    )


def _formula_is_residuated(I: Any) -> bool:
    from exactfca.reals.conditions import all_of, relation
    from exactfca.reals.domain import Domain

    x, y, z = symbols(3)

    def at(a: Any, b: Any) -> Any:
        return evaluate(I.formula, {x: a, y: b})

    # The same three laws; the first needs one direction only, being symmetric.
    failures = [
        all_of([relation(x, "<=", at(y, z)), relation(y, ">", at(x, z))]),
        relation(at(S.One, z), "!=", z),
        relation(at(x, at(y, z)), "!=", at(y, at(x, z))),
    ]
    return all(map(Domain((x, y, z)).is_empty, failures))
