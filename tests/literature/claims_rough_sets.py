"""Fuzzy rough sets over the indiscernibility of a context, and non-dual Galois connections."""

from exactfca import (
    AttributeSet,
    Context,
    Degree,
    Implication,
    ObjectSet,
    assume,
    claim,
    forall,
    goedel,
    inf,
    kleene_dienes,
    lukasiewicz,
    residuated,
    sup,
)


def indiscernibility(R, I):
    return lambda x, z: inf(R.attributes, lambda y: I(R[x, y], R[z, y]) & I(R[z, y], R[x, y]))


def upper(R, E, A, T):
    return R.object_set(lambda x: sup(R.objects, lambda z: T(E(x, z), A[z])))


def lower(R, E, A, I):
    return R.object_set(lambda x: inf(R.objects, lambda z: I(E(x, z), A[z])))


def minimum(a, b):
    return a & b


def complement(A):
    return A.map(lambda a: 1 - a)


@claim(expect="proved")
def upper_approximation_is_idempotent(R: Context, A: ObjectSet, I: Implication):
    assume(residuated(I))
    E = indiscernibility(R, I)
    once = upper(R, E, A, I.tnorm)
    return upper(R, E, once, I.tnorm) == once


@claim(expect="proved")
def upper_approximation_is_definable(R: Context, A: ObjectSet, I: Implication):
    assume(residuated(I))
    E = indiscernibility(R, I)
    once = upper(R, E, A, I.tnorm)
    return lower(R, E, once, I) == once


@claim(expect="proved")
def extents_are_definable(R: Context, B: AttributeSet, I: Implication):
    assume(residuated(I))
    E, extent = indiscernibility(R, I), R.down(B, I)
    return (lower(R, E, extent, I) == extent) & (upper(R, E, extent, I.tnorm) == extent)


@claim(expect="proved")
def dubois_prade_duality(R: Context, A: ObjectSet):
    E = indiscernibility(R, goedel)
    return lower(R, E, A, kleene_dienes) == complement(upper(R, E, complement(A), minimum))


@claim(expect="proved")
def double_negation_reduces_isotone_closure(R: Context, A: ObjectSet, I: Implication):
    """With double negation, the isotone closure is the usual one in the negated context."""
    assume(residuated(I), involutive=forall(Degree, lambda a: I(I(a, 0), 0) == a))
    image = R.attribute_set(lambda y: sup(R.objects, lambda x: I.tnorm(A[x], R[x, y])))
    closure = R.object_set(lambda x: inf(R.attributes, lambda y: I(R[x, y], image[y])))
    negated = I(R, 0)
    return closure == negated.down(negated.up(A, I), I)


@claim(expect="refuted")
def min_approximation_of_lukasiewicz_similarity_is_idempotent(R: Context, A: ObjectSet):
    E = indiscernibility(R, lukasiewicz)
    once = upper(R, E, A, minimum)
    return upper(R, E, once, minimum) == once


LATTICES = {
    "any": [
        upper_approximation_is_idempotent,
        upper_approximation_is_definable,
        extents_are_definable,
        double_negation_reduces_isotone_closure,
    ]
}
