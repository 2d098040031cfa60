"""What a formula without cases does along a ray, for all small t > 0.

Each answer is a condition that suffices. For rational functions it is also necessary.
"""

from collections.abc import Mapping

from sympy import And, Basic, Expr, Or, Poly, Pow, S, Symbol, preorder_traversal
from sympy.logic.boolalg import Boolean

from exactfca.algebra.conditions import all_of, any_of, negated, relation
from exactfca.algebra.definedness import undefined
from exactfca.algebra.degrees import evaluate

Ray = Mapping[Symbol, Expr]
_SIGNS = {">": (1,), ">=": (1, 0), "<": (-1,), "<=": (-1, 0), "==": (0,), "!=": (1, -1)}


def singular(value: Expr, moving: set[Symbol]) -> Boolean:
    """Holds wherever the value may fail to be continuous in the moving symbols."""
    powers = [
        each
        for each in preorder_traversal(value)
        if isinstance(each, Pow) and each.exp.free_symbols & moving
    ]
    zero_to_zero = (all_of(relation(part, "==") for part in each.args) for each in powers)
    return any_of([undefined(value), *zero_to_zero])


def eventually(guard: Basic, ray: Ray, t: Symbol) -> Boolean:
    """Enough for the guard of a piece to hold at all points of the ray near its start."""
    if isinstance(guard, And | Or):
        join = all_of if isinstance(guard, And) else any_of
        return join(eventually(each, ray, t) for each in guard.args)
    if not guard.is_Relational:
        return guard
    try:
        signs = _signs(evaluate(guard.lhs - guard.rhs, ray), t)
    except ArithmeticError:
        return S.false
    return any_of(signs[each] for each in _SIGNS[guard.rel_op])


def misses(value: Expr, target: Expr, ray: Ray, t: Symbol) -> Boolean:
    """Enough for a bounded value not to tend to the target at the start of the ray."""
    try:
        along = evaluate(value, ray)
        if not along.is_rational_function(t):
            start = evaluate(along, {t: S.Zero})
            return all_of([_regular(along, t), relation(start, "!=", target)])
    except ArithmeticError:
        return S.false
    above, below = (_coefficients(each, t) for each in along.as_numer_denom())
    above += [S.Zero] * len(below)
    return any_of(
        all_of([*_vanish(below[:k]), relation(d, "!="), relation(above[k], "!=", target * d)])
        for k, d in enumerate(below)
    )


def _signs(h: Expr, t: Symbol) -> dict[int, Boolean]:
    if h.is_rational_function(t):
        above, below = h.as_numer_denom()
        series, known = _coefficients(above * below, t), [S.true]
        known *= len(series)
        zero = all_of(_vanish(series))
    else:
        series, known, zero = [], [], S.false
        for derivative in (h, h.diff(t)):
            try:
                series.append(evaluate(derivative, {t: S.Zero}))
            except ArithmeticError:
                break
            known.append(all_of([*known, _regular(derivative, t)]))

    def first_is(sign: str) -> Boolean:
        return any_of(
            all_of([known[k], *_vanish(series[:k]), relation(coefficient, sign)])
            for k, coefficient in enumerate(series)
        )

    return {1: first_is(">"), 0: zero, -1: first_is("<")}


def _regular(value: Expr, t: Symbol) -> Boolean:
    try:
        return negated(evaluate(singular(value, {t}), {t: S.Zero}))
    except ArithmeticError:
        return S.false


def _coefficients(polynomial: Expr, t: Symbol) -> list[Expr]:
    """From the constant term up."""
    if not polynomial.has(t):
        return [polynomial]
    return Poly(polynomial, t).all_coeffs()[::-1]


def _vanish(values: list[Expr]) -> list[Boolean]:
    return [relation(each, "==") for each in values]
