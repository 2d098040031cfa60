"""The graded Galois connection of a context, and its closure operator.

The closure of a set of objects is down(up(A)); its fixed points are the extents.
subsethood(P, Q, I) is the degree to which P lies inside Q: the infimum of I(P, Q).
"""

from exactfca import (
    Attribute,
    AttributeSet,
    Context,
    Implication,
    Object,
    ObjectSet,
    assume,
    claim,
    crisp,
    iff,
    residuated,
    subsethood,
)


def closure(R, A, I):
    return R.down(R.up(A, I), I)


@claim
def galois_connection(R: Context, A: ObjectSet, B: AttributeSet, I: Implication):
    """A lies inside down(B) exactly when B lies inside up(A)."""
    assume(residuated=residuated(I))
    return iff(R.down(B, I) >= A, R.up(A, I) >= B)


@claim
def graded_galois_connection(R: Context, A: ObjectSet, B: AttributeSet, I: Implication):
    """A lies inside down(B) to the same degree as B inside up(A)."""
    assume(residuated=residuated(I))
    return subsethood(A, R.down(B, I), I) == subsethood(B, R.up(A, I), I)


@claim
def up_reverses_subsethood(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """As far as A lies inside C, up(C) lies inside up(A)."""
    assume(residuated=residuated(I))
    return subsethood(A, C, I) <= subsethood(R.up(C, I), R.up(A, I), I)


@claim
def up_of_union(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """A union derives the intersection."""
    assume(residuated=residuated(I))
    return R.up(A | C, I) == R.up(A, I) & R.up(C, I)


@claim
def up_of_closure(R: Context, A: ObjectSet, I: Implication):
    """Three derivations are one."""
    assume(residuated=residuated(I))
    return R.up(closure(R, A, I), I) == R.up(A, I)


@claim
def closure_is_extensive(R: Context, A: ObjectSet, I: Implication):
    """A set lies inside its closure."""
    assume(residuated=residuated(I))
    return closure(R, A, I) >= A


@claim
def closure_preserves_subsethood(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """As far as A lies inside C, so do their closures."""
    assume(residuated=residuated(I))
    return subsethood(A, C, I) <= subsethood(closure(R, A, I), closure(R, C, I), I)


@claim
def closure_is_idempotent(R: Context, A: ObjectSet, I: Implication):
    """A closure is closed."""
    assume(residuated=residuated(I))
    return closure(R, closure(R, A, I), I) == closure(R, A, I)


@claim
def closure_is_least_extent(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """An extent that holds a set holds its closure."""
    assume(residuated=residuated(I), extent=closure(R, C, I) == C, inside=A <= C)
    return closure(R, A, I) <= C


@claim
def meet_of_concepts(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """The intersection of two extents is an extent."""
    assume(residuated=residuated(I))
    common = closure(R, A, I) & closure(R, C, I)
    return closure(R, common, I) == common


@claim
def join_of_concepts(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """The join of two concepts is the concept of the union of the sets that they come from."""
    assume(residuated=residuated(I))
    return closure(R, closure(R, A, I) | closure(R, C, I), I) == closure(R, A | C, I)


@claim
def order_of_concepts(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """Extents are ordered to the same degree as their intents, the other way round."""
    assume(residuated=residuated(I))
    first, second = R.concept(A, I), R.concept(C, I)
    return subsethood(first.extent, second.extent, I) == subsethood(second.intent, first.intent, I)


@claim
def concept_is_rectangle(R: Context, A: ObjectSet, x: Object, y: Attribute, I: Implication):
    """The product of an extent and its intent lies inside the context."""
    assume(residuated=residuated(I))
    extent, intent = R.concept(A, I)
    return I.tnorm(extent[x], intent[y]) <= R[x, y]


@claim
def object_concepts_cover_context(R: Context, x: Object, y: Attribute, I: Implication):
    """Each cell is reached by the rectangle of its object's concept."""
    assume(residuated=residuated(I))
    extent, intent = R.concept(R.object_set({x: 1}), I)
    return I.tnorm(extent[x], intent[y]) == R[x, y]


@claim(expect="refuted")
def up_of_intersection(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """An intersection derives the union."""
    assume(residuated=residuated(I))
    return R.up(A & C, I) == R.up(A, I) | R.up(C, I)


@claim(expect="refuted")
def closure_of_union(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """The closure of a union is the union of the closures."""
    assume(residuated=residuated(I))
    return closure(R, A | C, I) == closure(R, A, I) | closure(R, C, I)


@claim(expect="refuted")
def closure_grows_with_context(R: Context, Q: Context, A: ObjectSet, I: Implication):
    """A larger context gives larger closures."""
    assume(residuated=residuated(I), inside=R <= Q)
    return closure(R, A, I) <= closure(Q, A, I)


@claim(expect="refuted")
def closure_of_crisp_set_is_crisp(R: Context, A: ObjectSet, I: Implication):
    """A crisp set has a crisp closure."""
    assume(residuated=residuated(I), crisp=crisp(A))
    return crisp(closure(R, A, I))
