"""What a counterexample asks of the unknown operators, cut into parts that are screened apart."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from sympy import Eq, S

from exactfca.algebra.operators import Operator
from exactfca.evaluation.unrolling import unroll
from exactfca.logic import terms
from exactfca.logic.builtins import extremum
from exactfca.logic.terms import Op, Sort, Term
from exactfca.numbers.degrees import greatest, least
from exactfca.refuter.demands import demands
from exactfca.refuter.sizes import Size


def parts_of(statement: Term) -> Iterator[Term]:
    """Statements whose conjunction is this one, each with its own quantifiers."""
    for part in terms.conjuncts(statement):
        denied = terms.unfolded(part.args[0]) if part.op is Op.NOT else terms.TRUE
        if denied.op is Op.OR:
            yield from parts_of(terms.conjunction(map(terms.negation, denied.args)))
        elif denied.op is Op.IMPLIES:
            yield from parts_of(terms.conjunction([denied.args[0], terms.negation(denied.args[1])]))
        elif denied is not terms.FALSE:
            yield from _laws_in(part)


@lru_cache(1024)
def _laws_in(statement: Term) -> list[Term]:
    return [
        terms.for_all(sorted(terms.placeholders(law), key=lambda v: str(v.data)), law)
        for law in demands(statement)
    ]


def fixed_degrees(parts: Iterable[Term]) -> list[Term]:
    """The unknown degrees that a law depends on, such as a neutral element or a weight."""
    laws = (part for part in parts if part.op in (Op.FORALL, Op.CONTINUOUS))
    return [variable for variable in terms.variables(*laws) if variable.sort is Sort.DEGREE]


def about(
    unknowns: list[Term], parts: list[Term], size: Size, known: Mapping[Term, Term]
) -> list[Term]:
    """The parts that speak of these unknowns alone, and then that the rest have a solution."""
    alone = [part for part in parts if _speaks_only_of(part, unknowns)]
    rest = terms.conjunction(part for part in parts if part not in alone)
    if rest is terms.TRUE:
        return alone
    for point in terms.variables(rest):
        if point.sort.is_universe and point not in known:
            rest = terms.bind(Op.EXISTS, point, rest)
    rest = unroll(rest, size, known)
    cells = (t for t in terms.subterms(rest) if t.op is Op.APPLY and t.args[0].sort.is_relation)
    rest = terms.substitute(
        rest, {cell: terms.fresh(Sort.DEGREE) for cell in cells if not cell.loose}
    )
    for degree in terms.variables(rest):
        if degree.sort is Sort.DEGREE and degree not in unknowns:
            rest = terms.bind(Op.EXISTS, degree, rest)
    return [*alone, rest]


def _speaks_only_of(part: Term, unknowns: list[Term]) -> bool:
    return not terms.has_points(part) and terms.free_variables(part) <= {*unknowns}


def definitions(parts: list[Term]) -> dict[Term, Term]:
    """The operators that the parts determine, each as a λ in the others and in earlier ones.

    An equation determines an operator, and an adjunction determines the residuum.
    """
    laws = [law for part in parts for law in demands(part)]
    found: dict[Term, Term] = {}
    for value, meaning in (*_equations(laws), *_residua(laws)):
        head, *degrees = value.args
        is_general = len({*filter(terms.is_placeholder, degrees)}) == len(degrees)
        if head.op is Op.VARIABLE and head.sort.is_operator and head not in found and is_general:
            function = terms.substitute(terms.abstraction(degrees, meaning), found)
            if not terms.placeholders(function) and head not in terms.free_variables(function):
                found = {k: terms.substitute(v, {head: function}) for k, v in found.items()}
                found[head] = function
    return found


def _equations(laws: list[Term]) -> Iterator[tuple[Term, Term]]:
    for law in laws:
        if law.op is Op.EQ:
            sides = (law.args, law.args[::-1])
            yield from ((value, other) for value, other in sides if value.op is Op.APPLY)
        elif law.op is Op.RELATION and isinstance(law.data, Eq):
            yield from _solved_arithmetic(law)


def _solved_arithmetic(law: Term) -> Iterator[tuple[Term, Term]]:
    operands = dict(zip(terms.symbols(len(law.args)), law.args, strict=True))
    for side, other in (law.data.args, law.data.args[::-1]):
        if side in operands and operands[side].op is Op.APPLY and not other.has(side):
            formula = least([S.One, greatest([S.Zero, other])])
            head = Operator.unchecked(arity=len(operands), formula=formula).head
            rest = (terms.ZERO if symbol == side else term for symbol, term in operands.items())
            yield operands[side], terms.apply(head, *rest)


def _residua(laws: list[Term]) -> Iterator[tuple[Term, Term]]:
    for law in laws:
        if law.op is Op.IMPLIES and terms.implication(*law.args[::-1]) in laws:
            condition, bound = law.args
            c, value = bound.args if bound.op is Op.LE else (bound, bound)
            if terms.is_placeholder(c) and value.op is Op.APPLY and c not in value.args:
                yield value, extremum(Op.SUP, c, c, condition)
