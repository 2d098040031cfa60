"""Most nonlinear formulas are closed on only a few even chains, which can be taken one by one."""

from itertools import filterfalse, pairwise, product

from sympy import Rational

from exactfca import kernel
from exactfca.algebra.implications import lukasiewicz
from exactfca.algebra.lattices import UNIT, Chain
from exactfca.evaluation.evaluator import Evaluator
from exactfca.kernel import Fact, domains, heads
from exactfca.kernel.domains import Setting
from exactfca.logic import terms
from exactfca.logic.terms import ONE, ZERO, Sort, Term
from exactfca.prover.formulas import pointwise_question

_STEP = terms.variable(terms.Internal(terms.Role.ARBITRARY, "step"), Sort.DEGREE)
_FINE = Rational(1, 97)


def few_chains(setting: Setting) -> tuple[list[Chain], Fact] | None:
    """All even chains of the setting, and the fact that every finer one is left by a formula.

    The fact says: for each small step, the formula takes some grades to a value that lies
    strictly between two neighbouring grades.
    """
    given = sorted(filter(heads.is_given, setting.closed_under), key=str)
    if any(operator is None or operator.parameters for operator in map(heads.operator_of, given)):
        return None  # Which chains a family is closed on depends on its member.
    low = [ZERO, _STEP]
    for _ in range(2):
        low.append(_implied(_implied(_STEP, ZERO), low[-1]))
    high = [_implied(grade, ZERO) for grade in reversed(low[1:])] + [ONE]
    gaps = [pair for grades in (low, high) for pair in pairwise(grades)]
    evaluate = Evaluator(UNIT, {}, {_STEP: _FINE})
    for head in filterfalse(heads.is_linear, given):
        for point, (a, b) in product(product([*low, *high], repeat=heads.arity(head)), gaps):
            value = terms.apply(head, *point)
            between = terms.negation(terms.disjunction([terms.le(value, a), terms.le(b, value)]))
            if evaluate(between):
                for steps in 3, 6, 12:
                    if fact := _for_small_steps(between, steps):
                        chains = [Chain(size) for size in range(2, steps + 1)]
                        closed = setting.closed_under
                        return [
                            L for L in chains if all(domains.is_closed(L, n) for n in closed)
                        ], fact
                break
    return None


def _implied(a: Term, b: Term) -> Term:
    return terms.apply(lukasiewicz.head, a, b)


def _for_small_steps(statement: Term, steps: int) -> Fact | None:
    is_small = [
        terms.negation(terms.eq(_STEP, ZERO)),
        terms.le(_STEP, terms.constant(Rational(1, steps))),
    ]
    claimed = terms.implication(terms.conjunction(is_small), statement)
    return kernel.conclude(pointwise_question(claimed, [], "unit"), [], 1)
