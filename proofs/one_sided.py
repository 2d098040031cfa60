"""One-sided concepts: a crisp set of objects and a fuzzy set of attributes."""

from exactfca import (
    AttributeSet,
    Context,
    Implication,
    Object,
    ObjectSet,
    assume,
    claim,
    crisp,
    forall,
    iff,
    inf,
    residuated,
    where,
)


def shared(R, A):
    """The least degree to which an object of the crisp set A has y."""
    return R.attribute_set(lambda y: inf(R.objects, lambda x: where(A[x] == 1, R[x, y], 1)))


def holders(R, B):
    """The crisp set of objects that have each attribute at least as far as B asks."""
    return R.object_set(lambda x: where(forall(R.attributes, lambda y: B[y] <= R[x, y]), 1, 0))


@claim
def one_sided_galois_connection(R: Context, A: ObjectSet, B: AttributeSet):
    """The objects of A all hold B exactly when B lies inside what they share."""
    assume(crisp=crisp(A))
    return iff(holders(R, B) >= A, shared(R, A) >= B)


@claim
def one_sided_closure_is_extensive(R: Context, B: AttributeSet):
    """The holders of B share at least B."""
    return shared(R, holders(R, B)) >= B


@claim
def holders_of_closure(R: Context, B: AttributeSet):
    """Three one-sided derivations are one."""
    return holders(R, shared(R, holders(R, B))) == holders(R, B)


@claim
def shared_is_up(R: Context, A: ObjectSet, I: Implication):
    """On a crisp set, every residuated implication derives what its objects share."""
    assume(residuated=residuated(I), crisp=crisp(A))
    return shared(R, A) == R.up(A, I)


@claim
def holders_are_core_of_down(R: Context, B: AttributeSet, x: Object, I: Implication):
    """The holders of B are the objects that lie wholly in down(B)."""
    assume(residuated=residuated(I))
    return iff(holders(R, B)[x] == 1, R.down(B, I)[x] == 1)


@claim(expect="refuted")
def holders_are_down(R: Context, B: AttributeSet, I: Implication):
    """The holders of B are all of down(B)."""
    assume(residuated=residuated(I))
    return holders(R, B) == R.down(B, I)
