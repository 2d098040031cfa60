"""The operations of the language as definitions, over any universes and lattices.

Each function applies a definition to terms whose sorts fit. The definition is built once for each
list of sorts, and its name is a `Builtin`, which no user's name equals.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from functools import cache, wraps

from exactfca.logic import terms
from exactfca.logic.sorts import Sort
from exactfca.logic.terms import Op, Term, abstraction, apply, bind, fresh


class Builtin(StrEnum):
    """The names of the built-in definitions. Each has a space, so no Python function has it."""

    UP = "built-in up"
    DOWN = "built-in down"
    SUBSETHOOD = "built-in subsethood"
    COMPOSE = "built-in compose"
    SUBPRODUCT = "built-in subproduct"
    SUPERPRODUCT = "built-in superproduct"
    CONVERSE = "built-in converse"
    CRISP = "built-in crisp"
    NONEMPTY = "built-in nonempty"
    SINGLETON = "built-in singleton"
    TNORM = "built-in tnorm"
    GREATEST_POSTFIXED = "built-in greatest_postfixed"
    LEAST_PREFIXED = "built-in least_prefixed"
    LOWER_FIXED_POINT = "built-in lower_fixed_point"
    UPPER_FIXED_POINT = "built-in upper_fixed_point"


def _defines(name: Builtin) -> Callable[[Callable[..., Term]], Callable[..., Term]]:
    """Turn a function that gives the body into one that applies the definition."""

    def define(body: Callable[..., Term]) -> Callable[..., Term]:
        @cache
        def head(*sorts: Sort) -> Term:
            parameters = [*map(fresh, sorts)]
            return terms.definition(name, parameters, body(*parameters))

        return wraps(body)(lambda *args: apply(head(*(arg.sort for arg in args)), *args))

    return define


def _points(relation: Term) -> list[Term]:
    return [*map(fresh, relation.sort.arguments)]


def extremum(op: Op, bound: Term, body: Term, condition: Term = terms.TRUE) -> Term:
    """The inf or sup of a degree or a set, over the values of a variable that meet a condition."""
    points, neutral = _points(body), terms.neutral(op, body.sort.codomain)
    return abstraction(points, bind(op, bound, terms.ite(condition, apply(body, *points), neutral)))


@_defines(Builtin.UP)
def up(R: Term, A: Term, I: Term) -> Term:
    x, y = _points(R)
    return abstraction([y], bind(Op.INF, x, apply(I, apply(A, x), apply(R, x, y))))


@_defines(Builtin.DOWN)
def down(R: Term, B: Term, I: Term) -> Term:
    x, y = _points(R)
    return abstraction([x], bind(Op.INF, y, apply(I, apply(B, y), apply(R, x, y))))


@_defines(Builtin.SUBSETHOOD)
def subsethood(P: Term, Q: Term, I: Term) -> Term:
    points = _points(P)
    return terms.bind_all(Op.INF, points, apply(I, apply(P, *points), apply(Q, *points)))


@_defines(Builtin.CONVERSE)
def converse(R: Term) -> Term:
    x, y = _points(R)
    return abstraction([y, x], apply(R, x, y))


def _product(op: Op, P: Term, Q: Term, cell: Callable[[Term, Term], Term]) -> Term:
    """The last universe of P is the first of Q. Either may be a set, or of any arity."""
    (*before, middle), after = _points(P), _points(Q)[1:]
    body = cell(apply(P, *before, middle), apply(Q, middle, *after))
    return abstraction([*before, *after], bind(op, middle, body))


@_defines(Builtin.COMPOSE)
def compose(P: Term, Q: Term, I: Term) -> Term:
    return _product(Op.SUP, P, Q, lambda p, q: apply(tnorm(I), p, q))


@_defines(Builtin.SUBPRODUCT)
def subproduct(P: Term, Q: Term, I: Term) -> Term:
    return _product(Op.INF, P, Q, lambda p, q: apply(I, p, q))


@_defines(Builtin.SUPERPRODUCT)
def superproduct(P: Term, Q: Term, I: Term) -> Term:
    return _product(Op.INF, P, Q, lambda p, q: apply(I, q, p))


@_defines(Builtin.CRISP)
def crisp(A: Term) -> Term:
    points, lattice = _points(A), A.sort.codomain
    ends = terms.bottom(lattice), terms.top(lattice)
    return terms.for_all(points, terms.disjunction(terms.eq(apply(A, *points), e) for e in ends))


@_defines(Builtin.NONEMPTY)
def nonempty(A: Term) -> Term:
    points = _points(A)
    is_absent = terms.eq(apply(A, *points), terms.bottom(A.sort.codomain))
    return terms.bind_all(Op.EXISTS, points, terms.negation(is_absent))


@_defines(Builtin.SINGLETON)
def singleton(x: Term, a: Term) -> Term:
    z = fresh(x.sort)
    return abstraction([z], terms.ite(terms.eq(z, x), a, terms.bottom(a.sort)))


def tnorm(I: Term) -> Term:
    """(a, b) ↦ inf{c : b <= I(a, c)}: a node on the main lattice, a definition on the others."""
    return terms.tnorm(I) if I.sort is Sort.BINARY else defined_tnorm(I)


@_defines(Builtin.TNORM)
def defined_tnorm(I: Term) -> Term:
    a, b, c = (fresh(I.sort.codomain) for _ in range(3))
    return abstraction([a, b], extremum(Op.INF, c, c, terms.le(b, apply(I, a, c))))


@_defines(Builtin.GREATEST_POSTFIXED)
def greatest_postfixed(phi: Term, A: Term) -> Term:
    """The union of all C ≤ A with C ≤ φ(C)."""
    C = fresh(A.sort)
    return extremum(Op.SUP, C, C, terms.conjunction([terms.le(C, A), terms.le(C, apply(phi, C))]))


@_defines(Builtin.LEAST_PREFIXED)
def least_prefixed(phi: Term, A: Term) -> Term:
    """The intersection of all C ≥ A with φ(C) ≤ C."""
    C = fresh(A.sort)
    return extremum(Op.INF, C, C, terms.conjunction([terms.le(A, C), terms.le(apply(phi, C), C)]))


def _closure(R: Term, sets: Sort, I: Term) -> Term:
    C = fresh(sets)
    return abstraction([C], down(R, up(R, C, I), I))


@_defines(Builtin.LOWER_FIXED_POINT)
def lower_fixed_point(R: Term, A: Term, I: Term) -> Term:
    """By Tarski's theorem, a fixed point of φ = down∘up whenever φ is monotone."""
    phi = _closure(R, A.sort, I)
    return least_prefixed(phi, greatest_postfixed(phi, A))


@_defines(Builtin.UPPER_FIXED_POINT)
def upper_fixed_point(R: Term, A: Term, I: Term) -> Term:
    phi = _closure(R, A.sort, I)
    return greatest_postfixed(phi, least_prefixed(phi, A))
