"""Basic laws of residuated lattices, and laws that only some of them have.

I is a residuated implication and T = I.tnorm its t-norm: T(a, b) <= c exactly when b <= I(a, c).
The negation of a is I(a, 0). A family of degrees is written as a set of objects.
"""

from exactfca import (
    Context,
    Degree,
    Implication,
    ObjectSet,
    assume,
    claim,
    iff,
    inf,
    residuated,
    sup,
)


@claim
def implication_expresses_order(a: Degree, b: Degree, I: Implication):
    """a implies b to degree 1 exactly when a <= b."""
    assume(residuated=residuated(I))
    return iff(I(a, b) == 1, a <= b)


@claim
def detachment(a: Degree, b: Degree, I: Implication):
    """From a, and a implies b, follows b."""
    assume(residuated=residuated(I))
    return I.tnorm(a, I(a, b)) <= b


@claim
def currying(a: Degree, b: Degree, c: Degree, I: Implication):
    """Two premises may be taken together or in turn."""
    assume(residuated=residuated(I))
    return I(I.tnorm(a, b), c) == I(a, I(b, c))


@claim
def syllogism(a: Degree, b: Degree, c: Degree, I: Implication):
    """Implication is transitive."""
    assume(residuated=residuated(I))
    return I.tnorm(I(a, b), I(b, c)) <= I(a, c)


@claim
def tnorm_is_below_meet(a: Degree, b: Degree, I: Implication):
    """No t-norm exceeds the meet."""
    assume(residuated=residuated(I))
    return I.tnorm(a, b) <= a & b


@claim
def tnorm_preserves_suprema(R: Context, A: ObjectSet, a: Degree, I: Implication):
    """The t-norm distributes over suprema."""
    assume(residuated=residuated(I))
    X, T = R.objects, I.tnorm
    return T(a, sup(X, lambda x: A[x])) == sup(X, lambda x: T(a, A[x]))


@claim
def implication_preserves_infima(R: Context, A: ObjectSet, a: Degree, I: Implication):
    """An infimum comes out of the conclusion."""
    assume(residuated=residuated(I))
    X = R.objects
    return I(a, inf(X, lambda x: A[x])) == inf(X, lambda x: I(a, A[x]))


@claim
def implication_reverses_suprema(R: Context, A: ObjectSet, a: Degree, I: Implication):
    """A supremum comes out of the premise as an infimum."""
    assume(residuated=residuated(I))
    X = R.objects
    return I(sup(X, lambda x: A[x]), a) == inf(X, lambda x: I(A[x], a))


@claim
def weak_contraposition(a: Degree, b: Degree, I: Implication):
    """If a implies b, then not b implies not a."""
    assume(residuated=residuated(I))
    return I(a, b) <= I(I(b, 0), I(a, 0))


@claim
def triple_negation(a: Degree, I: Implication):
    """Three negations are one."""
    assume(residuated=residuated(I))
    return I(I(I(a, 0), 0), 0) == I(a, 0)


@claim
def prelinearity(a: Degree, b: Degree, I: Implication):
    """a implies b, or b implies a. True on chains, and not on every lattice."""
    assume(residuated=residuated(I))
    return I(a, b) | I(b, a) == 1


@claim
def implication_reverses_meets(a: Degree, b: Degree, c: Degree, I: Implication):
    """A meet comes out of the premise as a join. True on chains, and not on every lattice."""
    assume(residuated=residuated(I))
    return I(a & b, c) == I(a, c) | I(b, c)


@claim(expect="refuted")
def double_negation(a: Degree, I: Implication):
    """Two negations cancel."""
    assume(residuated=residuated(I))
    return I(I(a, 0), 0) == a


@claim(expect="refuted")
def excluded_middle(a: Degree, I: Implication):
    """a or not a."""
    assume(residuated=residuated(I))
    return a | I(a, 0) == 1


@claim(expect="refuted")
def divisibility(a: Degree, b: Degree, I: Implication):
    """Detachment gives the whole meet of a and b."""
    assume(residuated=residuated(I))
    return I.tnorm(a, I(a, b)) == a & b


@claim(expect="refuted")
def contraction(a: Degree, b: Degree, I: Implication):
    """A premise used twice is needed only once."""
    assume(residuated=residuated(I))
    return I(a, I(a, b)) <= I(a, b)
