"""Closures, factors and blocks of similar concepts; adjoint triples; cuts."""

from exactfca import (
    AttributeSet,
    Context,
    Degree,
    Implication,
    ObjectSet,
    TNorm,
    assume,
    claim,
    forall,
    goedel,
    iff,
    kleene_dienes,
    residuated,
    subsethood,
    where,
)


def closure(R, A, I):
    return R.down(R.up(A, I), I)


@claim(expect="proved")
def concepts_are_optimal_factors(
    R: Context, A: ObjectSet, B: AttributeSet, C: ObjectSet, D: AttributeSet, I: Implication
):
    """Any two factors of R can be replaced by concepts."""

    def decomposes(A, B, C, D):
        def cell(x, y):
            return R[x, y] == I.tnorm(A[x], B[y]) | I.tnorm(C[x], D[y])

        return forall(R.objects, lambda x: forall(R.attributes, lambda y: cell(x, y)))

    assume(residuated(I), factors=decomposes(A, B, C, D))
    return decomposes(closure(R, A, I), R.up(A, I), closure(R, C, I), R.up(C, I))


@claim(expect="proved")
def similar_extents_form_an_interval(
    R: Context, B: AttributeSet, D: AttributeSet, c: Degree, I: Implication
):
    assume(residuated(I))
    A, C = R.down(B, I), R.down(D, I)
    similar = c <= subsethood(A, C, I) & subsethood(C, A, I)
    return iff(similar, (closure(R, I.tnorm(c, A), I) <= C) & (C <= I(c, A)))


@claim(expect="proved")
def adjoint_triple_gives_closure(
    R: Context, A: ObjectSet, T: TNorm, I: Implication, J: Implication
):
    """The conjunction need not be commutative or associative."""
    assume(
        right=forall(Degree, lambda a, b, c: iff(T(a, b) <= c, b <= I(a, c))),
        left=forall(Degree, lambda a, b, c: iff(T(a, b) <= c, a <= J(b, c))),
    )
    return R.up(R.down(R.up(A, I), J), I) == R.up(A, I)


@claim(expect="proved")
def columns_decide_the_finer_closure(R: Context, S: Context, A: ObjectSet, I: Implication):
    """If each column of S is an extent of R, so is every extent of S."""

    def is_extent(C):
        return closure(R, C, I) == C

    assume(
        residuated(I),
        columns=forall(S.attributes, lambda y: is_extent(S.object_set(lambda x: S[x, y]))),
    )
    return is_extent(closure(S, A, I))


@claim(expect="refuted")
def core_of_concept_is_concept_of_core(R: Context, A: ObjectSet):
    def core(F):
        return F.map(lambda a: where(a == 1, 1, 0))

    return core(R).up(core(closure(R, A, goedel)), goedel) == core(R.up(A, goedel))


@claim(expect="refuted")
def kleene_dienes_iteration_stops_at_once(R: Context, A: ObjectSet):
    once = closure(R, A, kleene_dienes)
    return closure(R, once, kleene_dienes) == once


@claim(expect="refuted")
def closures_of_two_contexts_commute(R: Context, S: Context, A: ObjectSet, I: Implication):
    assume(residuated(I))
    return closure(R, closure(S, A, I), I) == closure(S, closure(R, A, I), I)


LATTICES = {
    "any": [
        concepts_are_optimal_factors,
        similar_extents_form_an_interval,
        adjoint_triple_gives_closure,
        columns_decide_the_finer_closure,
    ]
}
