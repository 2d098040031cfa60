"""Similarity of sets, concepts and contexts.

Two sets, or two contexts, are similar to the degree to which each lies inside the other.
"""

from exactfca import Context, Implication, ObjectSet, assume, claim, residuated, subsethood


def similarity(P, Q, I):
    return subsethood(P, Q, I) & subsethood(Q, P, I)


def closure(R, A, I):
    return R.down(R.up(A, I), I)


@claim
def similarity_is_transitive(A: ObjectSet, C: ObjectSet, D: ObjectSet, I: Implication):
    """Similarity is transitive with respect to the t-norm."""
    assume(residuated=residuated(I))
    return I.tnorm(similarity(A, C, I), similarity(C, D, I)) <= similarity(A, D, I)


@claim
def up_preserves_similarity(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """Similar sets derive similar sets."""
    assume(residuated=residuated(I))
    return similarity(A, C, I) <= similarity(R.up(A, I), R.up(C, I), I)


@claim
def similarity_of_concepts(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """Two concepts are as similar in their extents as in their intents."""
    assume(residuated=residuated(I))
    first, second = R.concept(A, I), R.concept(C, I)
    return similarity(first.extent, second.extent, I) == similarity(first.intent, second.intent, I)


@claim
def similar_contexts_derive_alike(R: Context, Q: Context, A: ObjectSet, I: Implication):
    """A set derives similar sets in similar contexts."""
    assume(residuated=residuated(I))
    return similarity(R, Q, I) <= similarity(R.up(A, I), Q.up(A, I), I)


@claim
def similar_contexts_close_alike(R: Context, Q: Context, A: ObjectSet, I: Implication):
    """A closure reads the context twice, so the similarity of the contexts counts twice."""
    assume(residuated=residuated(I))
    alike = similarity(R, Q, I)
    return I.tnorm(alike, alike) <= similarity(closure(R, A, I), closure(Q, A, I), I)


@claim(expect="refuted")
def closures_are_as_similar_as_contexts(R: Context, Q: Context, A: ObjectSet, I: Implication):
    """The same, with the similarity of the contexts counted once."""
    assume(residuated=residuated(I))
    return similarity(R, Q, I) <= similarity(closure(R, A, I), closure(Q, A, I), I)


@claim(expect="refuted")
def similarity_is_min_transitive(A: ObjectSet, C: ObjectSet, D: ObjectSet, I: Implication):
    """Similarity is transitive with respect to the meet."""
    assume(residuated=residuated(I))
    return similarity(A, C, I) & similarity(C, D, I) <= similarity(A, D, I)


@claim(expect="refuted")
def up_reflects_similarity(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """Sets that derive similar sets are similar."""
    assume(residuated=residuated(I))
    return similarity(R.up(A, I), R.up(C, I), I) <= similarity(A, C, I)
