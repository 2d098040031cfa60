"""The ways in which a law can fail, as conditions on real numbers."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from typing import Any

from sympy import Expr, S, Symbol
from sympy.logic.boolalg import Boolean

from exactfca.algebra.labels import trapezoid
from exactfca.algebra.operators import Implication
from exactfca.claims.claim import Claim
from exactfca.claims.problem import Problem
from exactfca.errors import InputError, Undecided
from exactfca.evaluation.unrolling import unroll
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.numbers.degrees import InternalSymbol, evaluate
from exactfca.reals.conditions import MEANINGS, all_of, negated, relation
from exactfca.reals.continuity import discontinuity, jumps
from exactfca.reals.domain import PROBES, Domain, Point, is_true
from exactfca.refuter.counterexample import Counterexample
from exactfca.runtime import deadline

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
                if found := alone.find(evaluate(self.condition, member), simplest=False):
                    return found | member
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
        """A ray from any point, or failing that from this one; or else this member alone."""
        domain = Domain(self.variables, where)
        here = {symbol: relation(symbol, "==", value) for symbol, value in point.items()}
        anywhere = jumps(
            self.formula, self.kind, domain, {symbol: symbol for symbol in self.variables}
        )
        held = jumps(self.formula, self.kind, domain, {v: point[v] for v in self.variables})
        rays = chain(anywhere, (all_of([ray, *map(here.get, self.variables)]) for ray in held))
        return next((ray for ray in rays if is_true(ray, point)), all_of(here.values()))


FailureMode = Violation | Jump


def about(law: Claim, I: Implication) -> Claim:
    """The law with I for its implication."""
    if any(value is I for value in law.bound.values()):
        return law
    if not (name := law.free_implication):
        raise InputError(
            f"{law.name} is no law of implications: it needs a parameter I: Implication"
        )
    return law.bind(**{name: I})


def is_about_degrees(problem: Problem) -> bool:
    """Whether it is free of points, sets and unknown operators."""
    return not problem.point_sorts and not any(v.sort.arguments for v in problem.variables)


def failures(law: Claim, like: Counterexample | None = None) -> list[FailureMode]:
    """A law about degrees fails just when one of these occurs.

    Of any other law, they are the failures with the size and the operators of a counterexample.
    """
    problem = Problem.of(law, "unit")
    # The conditions on parameters bound the region instead.
    on_degrees = (condition for condition in problem.conditions if condition.op is not Op.RELATION)
    premises, goal = [*on_degrees, *problem.hypotheses.values()], problem.goal
    if like is None:
        return list(_failures(premises, goal))
    unknown = (
        variable for variable in problem.variables if variable.sort in (Sort.UNARY, Sort.BINARY)
    )
    heads = {cell: like.values[cell.data].head for cell in unknown}
    premises = [terms.substitute(premise, heads) for premise in premises]
    # What is closed has been confirmed with the counterexample, and so holds for every member.
    premise = terms.conjunction(filter(terms.variables, premises))
    statement = terms.implication(premise, terms.substitute(goal, heads))
    free = [v for v in problem.variables if v.sort.is_universe and v not in problem.known]
    sizes = {sort: like.size.get(sort, 1) for sort in problem.point_sorts}
    return list(_failures([], unroll(terms.for_all(free, statement), sizes, problem.known)))


def _failures(premises: list[Term], goal: Term) -> Iterator[FailureMode]:
    if goal.op is Op.NAMED:
        yield from _failures(premises, goal.args[0])
    elif goal.op is Op.AND:
        for conjunct in goal.args:
            yield from _failures(premises, conjunct)
    elif goal.op is Op.IMPLIES:
        yield from _failures([*premises, goal.args[0]], goal.args[1])
    elif goal.op is Op.FORALL and goal.data is Sort.DEGREE:
        yield from _failures(premises, goal.at(terms.fresh(Sort.DEGREE)))
    elif goal.op is Op.CONTINUOUS and _is_plain_continuity(goal) and not premises:
        yield Jump(_operator(goal.args[0]).formula, goal.data)
    else:
        statement = terms.implication(terms.conjunction(premises), goal)
        degrees = filter(_is_unknown_degree, terms.subterms(statement))
        names = {degree: InternalSymbol(f"degree {k}") for k, degree in enumerate(degrees)}
        yield Violation(negated(_condition(statement, names)), tuple(names.values()))


def _is_plain_continuity(goal: Term) -> bool:
    return goal.data != "left" and goal.args[0].sort is Sort.BINARY


def _is_unknown_degree(term: Term) -> bool:
    """A variable, or a cell of a set or of a relation."""
    if term.op is Op.APPLY:
        return term.args[0].sort.is_relation and term.sort.codomain is Sort.DEGREE
    return term.op is Op.VARIABLE and term.sort is Sort.DEGREE


def _operator(head: Term) -> Any:
    if head.op is Op.TNORM:
        return _operator(head.args[0]).adjoint
    if head.op is not Op.GIVEN or head.data.formula is None:
        raise Undecided(f"{head} is not a formula")
    return head.data


def _condition(statement: Term, names: dict[Term, Symbol]) -> Boolean:
    @cache
    def visit(term: Term) -> Any:
        if term in names:
            return names[term]
        if term.op is Op.APPLY:
            head, degrees = term.args[0], [*map(visit, term.args[1:])]
            if head.op is Op.LABEL:
                return trapezoid(*degrees, *map(visit, head.args))
            return _operator(head).value(*degrees)
        if term.op is Op.NAMED:
            return visit(term.args[0])
        if term.op is Op.CONSTANT:
            return S(term.data)
        if term.op not in (*MEANINGS, Op.RELATION):
            raise Undecided("the law is not a universal statement about degrees")
        args = [*map(visit, term.args)]
        if term.op is Op.RELATION:
            return evaluate(term.data, dict(zip(terms.symbols(len(args)), args, strict=True)))
        return MEANINGS[term.op](args)

    return visit(statement)
