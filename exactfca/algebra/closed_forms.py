"""The formula on [0,1] of a term that is built from given operators."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from sympy import S, Symbol

from exactfca.algebra.adjoints import closed_tnorm
from exactfca.algebra.labels import trapezoid
from exactfca.algebra.operators import Implication, Operator
from exactfca.errors import Undecided
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.numbers.degrees import InternalSymbol, evaluate
from exactfca.reals.conditions import MEANINGS, all_of, in_unit, negated


class Reading:
    """Terms as sympy formulas. A degree or a parameter that `names` lacks gets a new symbol.

    `parameters` has the term of each such symbol, and `ranges` says which values they take.
    """

    def __init__(self, names: dict[Term, Any]) -> None:
        self._read = dict(names)
        self.parameters: dict[Symbol, Term] = {}
        self.ranges: list[Any] = []

    def __call__(self, term: Term) -> Any:
        if term not in self._read:
            self._read[term] = self._formula(term)
        return self._read[term]

    def _formula(self, term: Term) -> Any:
        op, args = term.op, term.args
        if op is Op.CONSTANT and not term.sort.is_universe:
            return S(term.data)
        if op in (Op.VARIABLE, Op.BOUND) and term.sort in (Sort.DEGREE, Sort.PARAMETER):
            symbol = InternalSymbol(f"parameter {len(self.parameters)}")
            self.parameters[symbol] = term
            self.ranges.append(in_unit(symbol) if term.sort is Sort.DEGREE else S.true)
            return symbol
        if op is Op.NAMED:
            return self(args[0])
        if op is Op.APPLY:
            return self._applied(args[0], args[1:])
        if op is Op.RELATION:
            point = zip(terms.symbols(len(args)), map(self, args), strict=True)
            return evaluate(term.data, dict(point))
        if op in MEANINGS:
            return MEANINGS[op]([*map(self, args)])
        raise Undecided(f"{op} has no formula on [0,1]")

    def _applied(self, head: Term, arguments: tuple[Term, ...]) -> Any:
        if head.op is Op.LABEL:
            return trapezoid(*map(self, (*arguments, *head.args)))
        operator, parameters = operator_and_parameters(head)
        member = dict(zip(operator.parameters, map(self, parameters), strict=True))
        self.ranges.append(evaluate(operator.where, member))
        point = dict(zip(operator.variables, map(self, arguments), strict=True))
        return evaluate(operator.formula, point | member)


@lru_cache(1024)
def operator_and_parameters(head: Term) -> tuple[Any, tuple[Term, ...]]:
    """The formula that a head stands for, as an operator, and the terms of its parameters.

    The unknown degrees in a λ are parameters too. Undecided if there is no formula.
    """
    if head.op is Op.GIVEN and head.data.formula is not None:
        return head.data, head.args
    if head.op is Op.TNORM:
        I, parameters = operator_and_parameters(head.args[0])
        if not isinstance(I, Implication):
            I = Implication.unchecked(formula=I.formula, where=I.where)
        if (T := closed_tnorm(I)) is None:
            raise Undecided(f"no formula is known for the t-norm of {I}")
        return T, parameters
    if head.op not in (Op.LAMBDA, Op.LABEL, Op.APPLY) or not head.sort.is_operator:
        raise Undecided(f"{head} has no formula on [0,1]")
    degrees = [*map(terms.fresh, head.sort.arguments)]
    read = Reading(dict(zip(degrees, terms.symbols(len(degrees)), strict=True)))
    try:
        formula = read(with_closed_forms(terms.apply(head, *degrees)))
    except ArithmeticError as error:
        raise Undecided(f"a part of the expression {error}") from None
    operator = Operator.unchecked(arity=len(degrees), formula=formula, where=all_of(read.ranges))
    return operator, tuple(read.parameters[symbol] for symbol in operator.parameters)


def threshold(extremum: Term, degree: Term) -> Term | None:
    """P(degree), if the term is sup{c : P(c)} or inf{c : P(c)} over the degrees."""
    if extremum.op not in (Op.INF, Op.SUP) or extremum.data is not Sort.DEGREE:
        return None
    body, neutral = extremum.at(degree), terms.neutral(extremum.op, Sort.DEGREE)
    return body.args[0] if body.op is Op.ITE and body.args[1:] == (degree, neutral) else None


@lru_cache(4096)
def with_closed_forms(term: Term) -> Term:
    """The term with a formula for each sup{c : P(c)} and inf{c : P(c)} that is found to have one.

    Residua and inverses are of this kind. The result means the same on [0,1], and only there.
    """
    term = term.with_args(map(with_closed_forms, term.args))
    if term.op not in (Op.INF, Op.SUP):
        return term
    degree = terms.fresh(Sort.DEGREE)
    if (condition := threshold(term, degree)) is None:
        return term
    operands = list(dict.fromkeys(_operands(condition, degree)))
    if len(operands) > 2:
        operands = [operand for operand in operands if operand.op is not Op.CONSTANT]
    if len(operands) > 2:
        return term
    from exactfca.reals.residuation import turning_point

    x, y, z = terms.symbols(3)
    read = Reading({degree: z, **dict(zip(operands, (x, y), strict=False))})
    try:
        holds = read(condition)
        if read.parameters:
            return term
        formula = turning_point(holds if term.op is Op.SUP else negated(holds), S.true)
    except (Undecided, ArithmeticError):
        return term
    head = Operator.unchecked(arity=2, formula=formula).head
    return terms.apply(head, *[*operands, terms.ZERO, terms.ZERO][:2])


def _operands(term: Term, degree: Term) -> Iterator[Term]:
    """The largest degrees in a term that do not depend on this degree."""
    if term.sort is Sort.DEGREE and degree not in terms.free_variables(term):
        yield term
    elif term.op not in terms.BINDERS:
        for part in term.args:
            yield from _operands(part, degree)


def jump(continuous: Term) -> Any:
    """A point at which the operator of a statement of continuity jumps, or None.

    With unknown degrees or parameters in it, None says that it jumps for none of their values.
    """
    from exactfca.reals.continuity import discontinuity

    operator, parameters = operator_and_parameters(continuous.args[0])
    if operator.arity > 2:
        raise Undecided("continuity is decided for formulas of one or two degrees")
    member = zip(operator.parameters, parameters, strict=True)
    fixed = {symbol: value.data for symbol, value in member if value.op is Op.CONSTANT}
    formula, where = operator.formula, operator.where
    if fixed:
        formula, where = evaluate(formula, fixed), evaluate(where, fixed)
    point = discontinuity(formula, continuous.data, where, operator.arity)
    if point and where.free_symbols:
        raise Undecided("a jump is shown for one member of a family at a time")
    return point
