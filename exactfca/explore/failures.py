"""The ways in which a law about degrees can fail, as conditions on real numbers."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

import sympy
from sympy import Expr, S, Symbol
from sympy.logic.boolalg import Boolean

from exactfca import deadline
from exactfca.algebra import terms
from exactfca.algebra.conditions import all_of, any_of, negated, relation
from exactfca.algebra.continuity import discontinuity, jumps
from exactfca.algebra.degrees import cases, evaluate, greatest, least
from exactfca.algebra.domain import PROBES, Domain, Point, is_true
from exactfca.algebra.labels import trapezoid
from exactfca.algebra.operators import Implication
from exactfca.algebra.terms import Sort, Term
from exactfca.claims.claim import Claim
from exactfca.errors import InputError, Undecided

QUICK_SECONDS = 0.3
SECONDS = 20


@dataclass(frozen=True)
class Violation:
    """Degrees and parameters that meet a condition."""

    condition: Boolean
    variables: tuple[Symbol, ...]

    def find(self, where: Boolean) -> Point | None:
        """A hard question is first put to simple points, and then to single members."""
        quick = Domain(self.variables, where, QUICK_SECONDS)
        with suppress(Undecided):
            return quick.find(self.condition, simplest=False)
        for point in islice(quick.simple_points(), PROBES):
            deadline.tick()
            if is_true(self.condition, point):
                return point
        for member in quick.simple_members():
            with suppress(Undecided):
                alone = Domain(self.variables, seconds=QUICK_SECONDS)
                if point := alone.find(evaluate(self.condition, member), simplest=False):
                    return point | member
        return Domain(self.variables, where, SECONDS).find(self.condition, simplest=False)

    def cause(self, point: Point, where: Boolean) -> Boolean:
        """A condition that holds at a failing point, and that is enough for failure."""
        return self.condition


@dataclass(frozen=True)
class Jump:
    """A point at which a formula is not continuous."""

    formula: Expr
    kind: str
    variables: tuple[Symbol, ...] = terms.symbols(2)

    def find(self, where: Boolean) -> Point | None:
        return discontinuity(self.formula, self.kind, where)

    def cause(self, point: Point, where: Boolean) -> Boolean:
        anywhere = {each: each for each in self.variables}
        rays = jumps(self.formula, self.kind, Domain(self.variables, where), anywhere)
        here = all_of(relation(each, "==", value) for each, value in point.items())
        return next((ray for ray in rays if is_true(ray, point)), here)


Failure = Violation | Jump


def about(law: Claim, I: Implication) -> Claim:
    """The law with I for its implication: the parameter named I, or else the first of that type."""
    if any(value is I for value in law.bound.values()):
        return law
    names = [name for name, kind in law.kinds.items() if kind is Implication]
    if not (names := [name for name in names if name not in law.bound]):
        raise InputError(
            f"{law.name} is no law of implications: it needs a parameter I: Implication"
        )
    return law.bind(**{"I" if "I" in names else names[0]: I})


def failures(law: Claim) -> list[Failure]:
    """The law fails just when one of these occurs; Undecided if it speaks of more than degrees."""
    trace = law.trace()
    premise = terms.conjunction(trace.hypotheses.values())
    return list(_failures(terms.implication(premise, trace.goal)))


def _failures(statement: Term) -> Iterator[Failure]:
    if statement.op == "named":
        yield from _failures(statement.args[0])
    elif statement.op == "and":
        for each in statement.args:
            yield from _failures(each)
    elif statement.op == "forall" and statement.data is Sort.DEGREE:
        yield from _failures(statement.at(terms.fresh(Sort.DEGREE)))
    elif statement.op == "continuous":
        yield Jump(_operator(statement.args[0]).formula, statement.data)
    else:
        degrees = [each for each in terms.variables(statement) if each.sort is Sort.DEGREE]
        names = {each: Symbol(f"degree {k}") for k, each in enumerate(degrees)}
        yield Violation(negated(_condition(statement, names)), tuple(names.values()))


def _operator(head: Term) -> Any:
    if head.op == "tnorm":
        return _operator(head.args[0]).adjoint
    if head.op != "given" or head.data.formula is None:
        raise Undecided(f"{head} is not a formula")
    return head.data


def _condition(statement: Term, names: dict[Term, Symbol]) -> Boolean:
    @cache
    def visit(term: Term) -> Any:
        if term.op == "apply":
            head, degrees = term.args[0], [*map(visit, term.args[1:])]
            if head.op == "label":
                return trapezoid(*degrees, *map(visit, head.args))
            return _operator(head).value(*degrees)
        if term.op == "named":
            return visit(term.args[0])
        if term.op == "constant":
            return S(term.data)
        if term in names:
            return names[term]
        if term.op not in (*_MEANINGS, "relation"):
            raise Undecided("the law is not a universal statement about degrees")
        args = [*map(visit, term.args)]
        if term.op == "relation":
            return evaluate(term.data, dict(zip(terms.symbols(len(args)), args, strict=True)))
        return _MEANINGS[term.op](args)

    return visit(statement)


_MEANINGS: dict[str, Any] = {
    "meet": least,
    "join": greatest,
    "and": all_of,
    "or": any_of,
    "not": lambda args: negated(args[0]),
    "implies": lambda args: any_of([negated(args[0]), args[1]]),
    "le": lambda args: relation(args[0], "<=", args[1]),
    "eq": lambda args: relation(args[0], "==", args[1]),
    "ite": lambda args: cases([(args[1], args[0]), (args[2], sympy.true)]),
}
