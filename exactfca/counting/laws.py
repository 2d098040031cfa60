"""Claims as laws of one unknown table, and the structures that they define."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from exactfca.algebra.lattices import FiniteLattice
from exactfca.algebra.operators import Implication, Modifier, TNorm
from exactfca.claims.claim import Claim
from exactfca.claims.structures import tnorm_axioms
from exactfca.counting.grounding import UNKNOWN, UNKNOWN_TNORM
from exactfca.counting.search import TableProblem
from exactfca.errors import InputError
from exactfca.logic import terms
from exactfca.logic.builtins import defined_tnorm, extremum
from exactfca.logic.terms import Op, Sort, Term

_a, _b, _c = (terms.fresh(Sort.DEGREE) for _ in range(3))
_RESIDUUM = extremum(Op.SUP, _c, _c, terms.le(terms.apply(UNKNOWN, _a, _c), _b))

# What the parameter of a law stands for, by its type.
Subjects = Mapping[type, Term]
OF_IMPLICATION: Subjects = {Implication: UNKNOWN, TNorm: UNKNOWN_TNORM}
OF_DISJUNCTION: Subjects = {TNorm: UNKNOWN}
OF_CONJUNCTION: Subjects = {TNorm: UNKNOWN, Implication: terms.abstraction([_a, _b], _RESIDUUM)}
# A modifier is the first row of the table, and the other rows are 0.
OF_MODIFIER: Subjects = {Modifier: terms.apply(UNKNOWN, terms.ZERO)}
ONE_ROW = terms.for_all(
    [_a, _b],
    terms.disjunction(
        [terms.eq(_a, terms.ZERO), terms.eq(terms.apply(UNKNOWN, _a, _b), terms.ZERO)]
    ),
)


def as_law(claim: Claim, subjects: Subjects = OF_IMPLICATION) -> Term:
    """What a claim says of the table `UNKNOWN`, for all degrees."""
    trace = claim.trace()
    law = terms.lowered(terms.implication(terms.conjunction(trace.hypotheses.values()), trace.goal))
    free = {name: term for name, term in trace.parameters.items() if name not in claim.bound}
    others = [name for name, term in free.items() if term.sort is not Sort.DEGREE]
    if trace.pinned or len(others) != 1 or claim.kinds[others[0]] not in subjects:
        parameters = ", ".join(f"{name}: {kind.__name__}" for name, kind in claim.kinds.items())
        hint = ". Within it, the t-norm of an implication I is I.tnorm" * (Implication in subjects)
        raise InputError(
            f"{claim.name}({parameters}) is not a law of one table. A law has one parameter "
            f"of type {' or '.join(kind.__name__ for kind in subjects)}, "
            f"and the others of type Degree{hint}"
        )
    unknown = free.pop(others[0])
    law = terms.for_all(free.values(), law)
    if stray := [
        str(variable.data) for variable in terms.variables(law) if variable is not unknown
    ]:
        raise InputError(f"the law {claim.name} needs a value for {', '.join(stray)}")
    law = _with_tnorms_written_out(
        terms.substitute(law, {unknown: subjects[claim.kinds[others[0]]]})
    )
    for part in terms.subterms(law):
        if part.op in (Op.FORALL, Op.EXISTS, Op.INF, Op.SUP) and part.data is not Sort.DEGREE:
            raise InputError(f"the law {claim.name} ranges over each {part.data.noun}, not degrees")
    return law


def _with_tnorms_written_out(law: Term) -> Term:
    """The t-norm of an expression has no cells of its own."""

    def written_out(part: Term) -> Term | None:
        if part.op is Op.TNORM and part.args[0].op is Op.LAMBDA:
            return terms.lowered(defined_tnorm(_with_tnorms_written_out(part.args[0])))
        return None

    return terms.rewrite(law, written_out)


@cache
def count_residuated(lattice: FiniteLattice) -> int:
    """The number of residuated implications on a lattice; isomorphic ones count separately.

    >>> from exactfca import Chain
    >>> count_residuated(Chain(5))
    22
    """
    return TableProblem(lattice, (_tnorm_axioms(),), by_tnorm=True).count()


@cache
def _tnorm_axioms() -> Term:
    return as_law(tnorm_axioms)
