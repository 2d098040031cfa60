"""The exact set of parameters on which a law or a theorem holds.

While some member of the family outside the known failures fails, its witness is widened into a
set of members that all fail: at first with the witness held still, and then, by projection, with
as many of its coordinates free to move as the algebra allows.
What is left when z3 finds no further failure is the answer.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import combinations, count

from sympy import ITE, And, Basic, Expr, Or, S, count_ops
from sympy.logic.boolalg import Boolean

from exactfca.algebra.operators import Implication
from exactfca.checker.checking import judge, vet
from exactfca.checker.settings import Settings
from exactfca.checker.verdicts import PROVED, VACUOUS
from exactfca.claims.claim import Claim, as_claim
from exactfca.claims.problem import Problem
from exactfca.errors import InputError, OutOfTime, Undecided
from exactfca.explore.failures import FailureMode, about, failures, is_about_degrees
from exactfca.logic.terms import Sort
from exactfca.numbers.degrees import compare, evaluate, sign
from exactfca.reals.conditions import BRANCHING, all_of, any_of, branches, negated, relation
from exactfca.reals.definedness import undefined
from exactfca.reals.descriptions import described
from exactfca.reals.domain import SIMPLE_VALUES, Domain, Point, is_true
from exactfca.reals.projection import cell
from exactfca.reals.transcendental import is_algebraic
from exactfca.runtime import deadline
from exactfca.runtime.digits import unlimited_digits
from exactfca.runtime.stopping import enforced

STILL_ROUNDS = 2
PROJECTION_SECONDS = 3
ROUNDS = 100
TRANSCENDENTAL_ROUNDS = 4
MAX_SIGNS = 10


@unlimited_digits()
def holds_iff(law: Claim, family: Implication, timeout: float = 60) -> Boolean:
    """The condition on the parameters under which a member of the family obeys the law.

    Raises Undecided if it cannot be computed in time.

    >>> from exactfca import laws
    >>> holds_iff(laws.IP, Implication("min(1, 1 - x + p^2*y)", where="p >= 0"))
    p >= 1
    """
    if not getattr(family, "parameters", ()):
        raise InputError(
            f'{family} is no family; make one as in Implication("p*x*y", where="0 <= p <= 1")'
        )
    try:
        return enforced(lambda: _holds_iff(about(as_claim(law), family), family), timeout)
    except OutOfTime:
        deadline.tick()
        raise Undecided(f"the region was not found in {timeout:g} s") from None


def _holds_iff(law: Claim, family: Implication) -> Boolean:
    """Failures are taken away size by size, until the law is proved for the members left."""
    vet(law, "unit")
    problem = Problem.of(law, "unit")
    named = {variable.data for variable in problem.variables if variable.sort is Sort.PARAMETER}
    if stray := named - {symbol.name for symbol in family.parameters}:
        raise Undecided(f"the law has parameters besides those of the family: {sorted(stray)}")
    others = [operator for operator in problem.operators if operator != family]
    where = all_of([family.where, *(operator.where for operator in others)])
    if is_about_degrees(problem):
        return region(failures(law), where)
    left = where
    is_alone = not any(operator.parameters for operator in others)
    while left is not S.false:
        rest = _restricted(family, left, is_alone)
        special = law.bind(**{name: rest for name, value in law.bound.items() if value is family})
        seconds = max(deadline.remaining(), 0.001)
        verdict = judge(special, Settings("unit", timeout=seconds, cross_check=False))
        if verdict.status in (PROVED, VACUOUS):
            break
        if not verdict.counterexample:
            raise Undecided(f"it fails outside {left}, and is undecided inside: {verdict.reason}")
        left = region(failures(law, verdict.counterexample), where, left)
    return left


def _restricted(family: Implication, where: Boolean, is_alone: bool) -> Implication:
    """A single member is easier with its values put in, if no other operator shares them."""
    equations = [conjunct for conjunct in And.make_args(where) if conjunct.is_Equality]
    member = {e.lhs.name: e.rhs for e in equations if e.lhs.is_Symbol and e.rhs.is_Rational}
    if is_alone and len(member) == len(family.parameters):
        return family.given(**member)
    return Implication.unchecked(formula=family.formula, where=all_of([family.where, where]))


def region(ways: Iterable[FailureMode], where: Boolean, among: Boolean = S.true) -> Boolean:
    """The parameters that meet `where`, lie `among` those given, and fail in none of these ways."""
    parameters = sorted(where.free_symbols, key=str)
    left = where if among is S.true else among
    for failure in ways:
        for rounds in count():
            is_early = rounds < STILL_ROUNDS
            if left is S.false or (point := failure.find(all_of([where, left]))) is None:
                break
            cause = failure.cause(point, where)
            if rounds >= (ROUNDS if is_algebraic(cause) else TRANSCENDENTAL_ROUNDS):
                raise Undecided(f"the border of the region was not reached in {rounds} steps")
            member = {symbol: point[symbol] for symbol in parameters}
            alone = all_of(relation(symbol, "==", value) for symbol, value in member.items())
            failing = _widened(cause, point, member, 0, where) or [alone]
            movable = 0 if is_early or not is_algebraic(cause) else len(failure.variables)
            for moving in range(movable, 0, -1):
                if wider := _widened(cause, point, member, moving, where):
                    failing += wider
                    break
            left = all_of([left, negated(any_of(failing))])
            if len(parameters) == 1:
                left = described(left, where)
    return described(left, where)


def _widened(
    cause: Boolean, point: Point, member: Point, moving: int, where: Boolean
) -> list[Boolean]:
    """Sets of failing members, found by letting some coordinates of the point move."""
    rational = [symbol for symbol in point if symbol not in member and point[symbol].is_Rational]
    found = []
    for held in combinations(rational, max(0, len(rational) - moving)):
        with suppress(ArithmeticError, Undecided), deadline.attempt(PROJECTION_SECONDS):
            fixed = evaluate(cause, {part: point[part] for part in held})
            fails = all_of([negated(undefined(fixed)), fixed])
            free = sorted(fixed.free_symbols - set(member), key=str)
            if free or (len(member) > 1 and is_algebraic(fixed)):
                path = _Path(point)
                path.follow(fixed)
                needed = _needed(list(path.signs), fails, Domain(free, where, seconds=1))
                sides = {atom.lhs for atom in needed} | {*free, *(symbol - 1 for symbol in free)}
                fails = cell(sides, point, list(member))
            elif not is_algebraic(fixed):
                fails = _stretch(fixed, member, where)
            found.append(fails)
    return found


def _stretch(failing: Boolean, member: Point, where: Boolean) -> Boolean:
    """The members between the nearest simple ones that pass, if it is proved that they all fail.

    Otherwise the condition itself, if it is short enough to be worth reading.
    """
    ends, fails = [], all_of([where, failing])
    for p, here in member.items():
        passing = [v for v in SIMPLE_VALUES if not is_true(fails, member | {p: v})]
        below, above = ([v for v in passing if compare(v, here) == side] for side in (-1, 1))
        ends += [relation(p, ">", max(below))] if below else []
        ends += [relation(p, "<", min(above))] if above else []
    if Domain((), where, PROJECTION_SECONDS).is_empty(all_of([*ends, negated(failing)])):
        return all_of(ends)
    if count_ops(failing) > MAX_SIGNS:
        raise Undecided("the laws of powers, exp and log do not settle it")
    return all_of([negated(undefined(failing)), failing])


def _needed(signs: list[Boolean], goal: Boolean, domain: Domain) -> list[Boolean]:
    """Some of the signs that still force the goal; each one fewer makes the projection smaller."""
    for spare in sorted(signs, key=count_ops, reverse=True):
        rest = [other for other in signs if other is not spare]
        if domain.is_empty(all_of([*rest, negated(goal)])):
            signs = rest
    return signs


class _Path:
    """The comparisons that settle a condition at a point, with the signs that they have there."""

    def __init__(self, point: Point) -> None:
        self.point = point
        self.signs: dict[Boolean, None] = {}
        self.follow = cache(self._follow)

    def _follow(self, node: Basic) -> Basic:
        """The node's value where the signs hold, without cases."""
        if isinstance(node, BRANCHING):
            return self.follow(next(value for value, test in branches(node) if self.follow(test)))
        if isinstance(node, ITE):
            return self.follow(node.args[1 if self.follow(node.args[0]) else 2])
        if isinstance(node, And | Or):
            decisive = S(isinstance(node, Or))
            enough = [e for e in node.args if is_true(e if decisive else negated(e), self.point)]
            for arg in enough[:1] or node.args:
                self.follow(arg)
            return decisive if enough else ~decisive
        if not node.free_symbols or not node.args:
            return evaluate(node, {})
        args = [self.follow(arg) for arg in node.args]
        if node.is_Relational:
            self._record(args[0] - args[1])
            return evaluate(relation(args[0], node.rel_op, args[1]), self.point)
        if node.is_Pow and not (node.exp.is_Integer and node.exp > 0):
            self._record(args[0])
        return node.func(*args)

    def _record(self, h: Expr) -> None:
        if h.free_symbols:
            self.signs[relation(h, ("==", ">", "<")[sign(evaluate(h, self.point))])] = None
