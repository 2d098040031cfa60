"""A formula of many cases, such as an ordinal sum, taken between one breakpoint and the next.

With one degree confined so, most cases fall away before z3 comes to their products.
"""

from collections.abc import Iterator, Sequence

from sympy import Rational
from sympy.core.relational import Relational

from exactfca import kernel
from exactfca.kernel import Fact, heads
from exactfca.kernel.domains import is_ordered
from exactfca.kernel.logic import denial
from exactfca.kernel.questions import Question
from exactfca.logic import terms
from exactfca.logic.terms import Sort, Term
from exactfca.prover.derived import either_way

LEAST_BREAKPOINTS, MAX_DEGREES = 2, 3


def by_intervals(question: Question, facts: Sequence[Fact], seconds: float) -> Fact | None:
    """The statement of the question, with so many seconds for each interval of some degree."""
    points = sorted({*_breakpoints(question)})
    if len(points) < LEAST_BREAKPOINTS or not is_ordered(question.domain):
        return None

    def within(degree: Term, inner: list[Rational], *bounds: Fact) -> Fact | None:
        if not inner:
            return kernel.conclude(question, [*facts, *bounds], seconds)
        test = terms.le(terms.constant(inner[0]), degree)
        below = within(degree, [], *bounds, kernel.assume(denial(test)))
        above = below and within(degree, inner[1:], kernel.assume(test))
        return below and above and either_way(test, above, below)

    degrees = [v for v in terms.variables(question.statement) if v.sort is Sort.DEGREE]
    proofs = (within(degree, points) for degree in reversed(degrees[-MAX_DEGREES:]))
    return next(filter(None, proofs), None)


def _breakpoints(question: Question) -> Iterator[Rational]:
    """The numbers inside [0,1] with which a formula compares one of its variables."""
    formulas = map(heads.formula_of, question.unfolded)
    for formula in (formula for formula in formulas if formula is not None):
        for test in formula.atoms(Relational):
            difference, symbols = test.lhs - test.rhs, test.free_symbols
            line = difference.as_poly(*symbols) if len(symbols) == 1 else None
            if line is not None and line.degree() == 1:
                root = -line.nth(0) / line.nth(1)
                yield from [root] if root.is_Rational and 0 < root < 1 else []
