"""Products of fuzzy relations, after Bandler and Kohout, and Sanchez's relational equations."""

from exactfca import (
    Attribute,
    AttributeSet,
    Context,
    Degree,
    Implication,
    Object,
    ObjectSet,
    assume,
    claim,
    exists,
    forall,
    goedel,
    inf,
    residuated,
    subsethood,
    sup,
)


def image(A, R, I):
    """The circle product A ∘ R."""
    return R.attribute_set(lambda y: sup(R.objects, lambda x: I.tnorm(A[x], R[x, y])))


def preimage(B, R, I):
    return R.object_set(lambda x: sup(R.attributes, lambda y: I.tnorm(B[y], R[x, y])))


def row(R, x):
    return R.attribute_set(lambda y: R[x, y])


def overlap(R, x, S, z, I):
    """The circle product of R and the transpose of S, at (x, z)."""
    return sup(R.attributes, lambda y: I.tnorm(R[x, y], S[z, y]))


@claim(expect="proved")
def circle_is_associative(R: Context, S: Context, A: ObjectSet, z: Object, I: Implication):
    assume(residuated(I))
    right = sup(R.objects, lambda x: I.tnorm(A[x], overlap(R, x, S, z, I)))
    return preimage(image(A, R, I), S, I)[z] == right


@claim(expect="proved")
def subproduct_curries(R: Context, S: Context, A: ObjectSet, z: Object, I: Implication):
    """(A ∘ R) ◁ S = A ◁ (R ◁ S)."""
    assume(residuated(I))
    right = inf(R.objects, lambda x: I(A[x], subsethood(row(R, x), row(S, z), I)))
    return S.down(image(A, R, I), I)[z] == right


@claim(expect="proved")
def triangles_associate(R: Context, S: Context, A: ObjectSet, z: Object, I: Implication):
    """A ◁ (R ▷ S) = (A ◁ R) ▷ S."""
    assume(residuated(I))
    left = inf(R.objects, lambda x: I(A[x], subsethood(row(S, z), row(R, x), I)))
    return left == subsethood(row(S, z), R.up(A, I), I)


@claim(expect="proved")
def greatest_solution(R: Context, A: ObjectSet, B: AttributeSet, y: Attribute, I: Implication):
    """If A ∘ R = B has a solution R, then A → B is the greatest one."""
    assume(residuated(I), solvable=image(A, R, I) == B)
    solves = sup(R.objects, lambda x: I.tnorm(A[x], I(A[x], B[y]))) == B[y]
    return solves & forall(R.objects, lambda x: R[x, y] <= I(A[x], B[y]))


@claim(expect="refuted")
def solutions_are_closed_under_meets(R: Context, S: Context, A: ObjectSet):
    assume(image(A, R, goedel) == image(A, S, goedel))
    return image(A, R & S, goedel) == image(A, R, goedel)


@claim(expect="refuted")
def subproduct_associates_with_circle(
    R: Context, S: Context, A: ObjectSet, z: Object, I: Implication
):
    """(A ◁ R) ∘ S = A ◁ (R ∘ S), even for a normal set A."""
    assume(residuated(I), normal=exists(R.objects, lambda x: A[x] == 1))
    right = inf(R.objects, lambda x: I(A[x], overlap(R, x, S, z, I)))
    return preimage(R.up(A, I), S, I)[z] == right


@claim(expect="refuted")
def shift_passes_through_height(R: Context, y: Attribute, c: Degree, I: Implication):
    """True on chains, where a finite supremum is attained, but not on every lattice."""
    assume(residuated(I))
    return I(c, sup(R.objects, lambda x: R[x, y])) == sup(R.objects, lambda x: I(c, R[x, y]))


LATTICES = {
    "any": [
        circle_is_associative,
        subproduct_curries,
        triangles_associate,
        greatest_solution,
        shift_passes_through_height,
    ]
}
