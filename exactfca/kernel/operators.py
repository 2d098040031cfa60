"""The rules that define t-norms and labels, and that carry a law from [0,1] to its chains."""

from itertools import pairwise

from sympy import S

from exactfca.algebra.domains import Domain
from exactfca.algebra.lattices import Chain
from exactfca.kernel import heads
from exactfca.kernel.domains import closure, covers
from exactfca.kernel.facts import Conclusion, Fact, require, rule
from exactfca.kernel.logic import degrees_apart, parts, same
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term, apply, conjunction, eq, implication, le


def _implication_of(T: Term) -> tuple[Term, Domain]:
    """The implication of a t-norm, and the lattices in which the t-norm is the infimum."""
    I = parts(T, Op.TNORM)[0]
    if I.op is Op.GIVEN and I.data.formula is not None and heads.operator_of(T) is None:
        return I, "unit"
    require(not closure(T), "the t-norm of a formula is taken on [0,1], not in the lattice")
    return I, "any"


def adjunction(I: Term, T: Term) -> Term:
    """The statement that T(a, c) <= b exactly when c <= I(a, b)."""
    a, b, c = degrees_apart(3, I, T)
    p, q = le(apply(T, a, c), b), le(c, apply(I, a, b))
    return terms.for_all([a, b, c], conjunction([implication(p, q), implication(q, p)]))


@rule
def tnorm_is_below(T: Term) -> Conclusion:
    """For a T without a formula: if b <= I(a, c), then T(a, b) <= c."""
    (I, domain), (a, b, c) = _implication_of(T), degrees_apart(3, T)
    is_below = implication(le(b, apply(I, a, c)), le(apply(T, a, b), c))
    return Conclusion(terms.for_all([a, b, c], is_below), domain)


@rule
def tnorm_is_greatest(T: Term) -> Conclusion:
    """For a T without a formula: what lies below each c with b <= I(a, c) lies below T(a, b)."""
    (I, domain), (a, b, c, d) = _implication_of(T), degrees_apart(4, T)
    is_lower = terms.for_all([c], implication(le(b, apply(I, a, c)), le(d, c)))
    is_greatest = implication(is_lower, le(d, apply(T, a, b)))
    return Conclusion(terms.for_all([a, b, d], is_greatest), domain)


@rule
def tnorm_attained(T: Term, right_continuity: Fact) -> Conclusion:
    """If I is right-continuous, the least c with b <= I(a, c) exists as soon as 1 is such a c."""
    (I, domain), (a, b) = _implication_of(T), degrees_apart(2, T)
    same(right_continuity.statement, terms.continuous(I, "right"))
    p, q = (le(b, apply(I, a, c)) for c in (terms.ONE, apply(T, a, b)))
    return Conclusion(
        terms.for_all([a, b], implication(p, q)), "chain" if domain == "any" else domain
    )


@rule
def adjoint_is_continuous(I: Term, T: Term, adjoint: Fact) -> Conclusion:
    """An upper adjoint keeps infima, so it is right-continuous."""
    same(adjoint.statement, adjunction(I, T))
    return Conclusion(terms.continuous(I, "right"), "chain")


def _unrounded(value: Term) -> Term:
    parts(parts(value, Op.APPLY)[0], Op.LABEL)
    require(value.sort is Sort.DEGREE, "it takes the value of a label")
    return heads.unrounded(value)


@rule
def label_defined(value: Term, domain: Domain) -> Conclusion:
    """On [0,1] a label is its trapezoid; on a finite chain, the nearest grade, ties down."""
    exact = _unrounded(value)
    if not isinstance(domain, Chain):
        require(domain == "unit", "it takes [0,1] or one finite chain")
        return Conclusion(eq(value, exact), domain)
    bounds = []
    for low, high in pairwise(domain.elements):
        is_down = le(exact, terms.constant((low + high) * S.Half))
        bounds.append(implication(is_down, le(value, terms.constant(low))))
        bounds.append(implication(terms.negation(is_down), le(terms.constant(high), value)))
    return Conclusion(conjunction(bounds), domain)


@rule
def rounding_keeps(value: Term, grade: Term) -> Conclusion:
    """Rounding does not carry the value of a label past a grade."""
    exact = _unrounded(value)
    below = implication(le(exact, grade), le(value, grade))
    above = implication(le(grade, exact), le(grade, value))
    return Conclusion(conjunction([below, above]), "chain", closure(grade))


@rule
def rounding_is_monotone(first: Term, second: Term) -> Conclusion:
    """Rounding keeps the order of two values of labels."""
    exact = le(_unrounded(first), _unrounded(second))
    return Conclusion(implication(exact, le(first, second)), "chain")


@rule
def restrict(fact: Fact) -> Conclusion:
    """A universal law of given formulas on [0,1] is true at any numbers, on whatever chain."""
    require(covers(fact.domain, "unit"), "the law is not known on [0,1]")
    matrix = fact.statement
    while matrix.op is Op.FORALL and matrix.data is Sort.DEGREE:
        matrix = matrix.args[0]
    for part in terms.subterms(matrix, *fact.assumptions):
        is_unknown = part.op is Op.VARIABLE and part.sort is not Sort.PARAMETER
        depends_on_lattice = part.op in (*terms.BINDERS, Op.LABEL, Op.WITNESS, Op.CONTINUOUS)
        is_unknown |= part.op is Op.TNORM and heads.operator_of(part) is None
        require(not (is_unknown or depends_on_lattice), "the law is not about formulas alone")
    return Conclusion(fact.statement, "chain", widens=True)
