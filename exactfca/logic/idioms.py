"""The shapes of terms that have a spelling of their own: <, ⇔, a condition, a graded point."""

from collections.abc import Iterator, Sequence
from typing import Self

from sympy import ITE

from exactfca.logic import terms
from exactfca.logic.builtins import Builtin
from exactfca.logic.terms import Op, Sort, Term


class Signature(str):
    """The name of a user's definition, with the name of each parameter or the operator that it is
    fixed at. It equals no other name of a definition."""

    parameters: tuple[str | Term, ...]

    def __new__(cls, name: str, parameters: tuple[str | Term, ...] = ()) -> Self:
        signature = super().__new__(cls, name)
        signature.parameters = parameters
        return signature

    def __eq__(self, other: object) -> bool:
        is_alike = isinstance(other, type(self)) and self.parameters == other.parameters
        return is_alike and str(self) == str(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def operation(term: Term) -> tuple[Op, tuple[Term, ...]]:
    """Its op and operands. Order, equality, meet and join of sets count as those of degrees."""
    head = terms.head_of(term)
    if head.op is Op.DEFINED and isinstance(head.data, Op) and len(term.args) == 3:
        return head.data, term.args[1:]
    return term.op, term.args


def is_strict(weak: Term, denied: Term) -> bool:
    """Whether the two say a <= b and a != b."""
    if denied.op is not Op.NOT:
        return False
    (op, sides), (other_op, other_sides) = operation(weak), operation(denied.args[0])
    if op is other_op is Op.RELATION and sides == other_sides:
        at_most, equal = comparison(weak), comparison(denied.args[0])
        op, other_op = (found[0] if found else Op.RELATION for found in (at_most, equal))
        return (op, other_op) == (Op.LE, Op.EQ) and {*(at_most or ())[1:]} == {*(equal or ())[1:]}
    return (op, other_op) == (Op.LE, Op.EQ) and {*sides} == {*other_sides}


def is_converse(first: Term, second: Term) -> bool:
    return first.op is second.op is Op.IMPLIES and first.args == second.args[::-1]


def clauses(conjuncts: Sequence[Term]) -> Iterator[Sequence[Term]]:
    """The conjuncts one by one, but the two halves of < or of ⇔ together."""
    place = 0
    while pair := conjuncts[place : place + 2]:
        is_one = len(pair) == 2 and (is_strict(*pair) or is_converse(*pair))
        yield pair if is_one else pair[:1]
        place += 2 if is_one else 1


def comparison(relation: Term) -> tuple[Op, object, object] | None:
    """The sign and the two sides of arithmetic that is compared by <= or =."""
    formula = relation.data.args[1] if isinstance(relation.data, ITE) else relation.data
    sign = getattr(formula, "rel_op", None)
    if sign in ("<=", ">="):
        return Op.LE, formula.lts, formula.gts
    return (Op.EQ, formula.lhs, formula.rhs) if sign == "==" else None


def such_that(op: Op, body: Term) -> tuple[Term | None, Term]:
    """The condition of an infimum or a supremum, if it has one, and its term."""
    if body.op is Op.ITE and body.args[2] is terms.neutral(op, body.sort.codomain):
        return body.args[0], body.args[1]
    return None, body


def mentions(term: Term, variables: Sequence[Term]) -> bool:
    return not terms.free_variables(term).isdisjoint(variables)


def at_points(function: Term) -> tuple[list[Term], Term]:
    """New points for a set or a relation, and its degree there."""
    points = [*map(terms.fresh, function.sort.arguments)]
    return points, terms.apply(function, *points)


def graded_points(cell: Term, points: Sequence[Term]) -> list[tuple[Term, Term]]:
    """The points and degrees of a set that is 0 elsewhere; the last of equal points counts."""
    pairs = []
    while len(points) == 1 and cell.op is Op.ITE and cell.args[0].op is Op.EQ:
        (here, there), degree = cell.args[0].args, cell.args[1]
        if here is not points[0] or mentions(there, points) or mentions(degree, points):
            return []
        pairs.append((there, degree))
        cell = cell.args[2]
    return pairs[::-1] if cell is terms.bottom(cell.sort) else []


def is_section(cell: Term, points: Sequence[Term]) -> bool:
    """Whether it reads a relation at these points in order, and at fixed ones."""
    if cell.op is not Op.APPLY or mentions(cell.args[0], points):
        return False
    return [arg for arg in cell.args[1:] if mentions(arg, points)] == list(points)


def is_extremum_of_sets(cell: Term, points: Sequence[Term]) -> bool:
    """Whether it reads an intersection or a union of sets at these points."""
    if cell.op not in (Op.INF, Op.SUP):
        return False
    condition, term = such_that(cell.op, cell.at(terms.fresh(cell.data)))
    return is_section(term, points) and not (condition and mentions(condition, points))


def has_a_name(value: Term) -> bool:
    """False for a set or a relation that can only be written with a bound point."""
    if value.op is not Op.LAMBDA or not value.sort.is_relation:
        return True
    points, cell = at_points(value)
    return sets_in(cell, points) is not None


def sets_in(cell: Term, points: Sequence[Term]) -> dict[Term, Term] | None:
    """If operators make the cell from fixed degrees and sets read at the points: each such
    reading, with its set."""
    found: dict[Term, Term] = {}
    pending, seen = [cell], set[Term]()
    while pending:
        part = pending.pop()
        if part in seen or not mentions(part, points):
            continue
        seen.add(part)
        if any(is_set(part, points) for is_set in (is_section, graded_points, is_extremum_of_sets)):
            found[part] = terms.abstraction(points, part)
        elif operands := _operands(part, points):
            pending += operands
        else:
            return None
    return found


def _operands(degree: Term, points: Sequence[Term]) -> tuple[Term, ...]:
    if degree.op in (Op.MEET, Op.JOIN):
        return degree.args
    if degree.op is not Op.APPLY or mentions(degree.args[0], points):
        return ()
    varying = [arg for arg in degree.args[1:] if mentions(arg, points)]
    return degree.args[1:] if all(arg.sort.is_lattice for arg in varying) else ()


_ARITIES = {Builtin.CONVERSE: 1, Builtin.CRISP: 1, Builtin.NONEMPTY: 1, Builtin.TNORM: 1}
_ARITIES |= {Builtin.SINGLETON: 2, Builtin.GREATEST_POSTFIXED: 2, Builtin.LEAST_PREFIXED: 2}


def arity(head: Term) -> int:
    """How many arguments make a call. What it gives is then read at the rest: f(A)(y)."""
    if head.op is Op.DEFINED:
        if isinstance(head.data, Builtin | Op):
            return _ARITIES.get(head.data, 3) if isinstance(head.data, Builtin) else 2
        if isinstance(head.data, Signature):
            return len(head.data.parameters)
    sorts: list[Sort] = list(head.sort.arguments)
    while not head.sort.is_relation and head.sort.codomain.is_lattice and sorts[-1:]:
        if not sorts[-1].is_universe:
            break
        sorts.pop()
    return len(sorts)
