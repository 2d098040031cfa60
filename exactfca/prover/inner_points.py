"""A law that ties an unknown operator to formulas, taken once, at degrees inside [0,1].

From z^T(x, y) = z^(xy), the value of T follows at z = 1/2, and at neither end. The analysis of
such formulas goes astray among many premises, so it is handed one instance at a time.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from sympy import S

from exactfca import kernel
from exactfca.kernel import Fact, heads
from exactfca.kernel.analysis import Analysis
from exactfca.logic import terms
from exactfca.logic.terms import Op, Term
from exactfca.prover import formulas
from exactfca.prover.matching import law_as_pattern, matches

_HALF = terms.constant(S.Half)


def derive(
    goal: Term, assumed: Sequence[Term], most: int, seconds: float, with_z3: bool
) -> Fact | None:
    """The goal on [0,1], from the plain assumptions and one of the first `most` instances.

    Unless `with_z3`, only powers and logarithms are tried: z3 may spend seconds on an instance.
    """
    plain = [s for s in assumed if all(p.op not in terms.BINDERS for p in terms.subterms(s))]
    found = {fact.statement: fact for law in assumed for fact in _instances(law, goal)}
    for fact in islice(found.values(), most):
        question = formulas.pointwise_question(goal, [fact.statement, *plain], "unit")
        if not (with_z3 or isinstance(question, Analysis)):
            continue
        if proof := kernel.conclude(question, [fact, *map(kernel.assume, plain)], seconds):
            return proof
    return None


def _is_curved(head: Term) -> bool:
    return head.op is Op.GIVEN and not heads.is_linear(head)


def _instances(law: Term, goal: Term) -> Iterator[Fact]:
    variables, body = law_as_pattern(law)
    if not variables or not any(map(_is_curved, heads.applied_in(body))):
        return
    for pattern in formulas.visible(body):
        if pattern.op is Op.APPLY and not heads.is_given(pattern.args[0]):
            for binding in (b for term in formulas.visible(goal) for b in matches(pattern, term)):
                yield kernel.specialise(
                    kernel.assume(law), *(binding.get(v, _HALF) for v in variables)
                )
