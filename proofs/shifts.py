"""Shifts and multiples of sets by a degree.

The a-shift of A is I(a, A) and its a-multiple is T(a, A), both cell by cell, with T = I.tnorm.
"""

from exactfca import (
    AttributeSet,
    Context,
    Degree,
    Implication,
    Object,
    ObjectSet,
    assume,
    claim,
    residuated,
)


def closure(R, A, I):
    return R.down(R.up(A, I), I)


@claim
def up_of_multiple(R: Context, A: ObjectSet, a: Degree, I: Implication):
    """A multiple derives the shift."""
    assume(residuated=residuated(I))
    return R.up(I.tnorm(a, A), I) == I(a, R.up(A, I))


@claim
def up_of_singleton(R: Context, x: Object, a: Degree, I: Implication):
    """The set with degree a at x derives the a-shift of row x."""
    assume(residuated=residuated(I))
    return R.up(R.object_set({x: a}), I) == R.attribute_set(lambda y: I(a, R[x, y]))


@claim
def up_in_shifted_context(R: Context, A: ObjectSet, a: Degree, I: Implication):
    """Shifting commutes with deriving."""
    assume(residuated=residuated(I))
    return I(a, R).up(A, I) == I(a, R.up(A, I))


@claim
def shift_of_extent_is_extent(R: Context, B: AttributeSet, a: Degree, I: Implication):
    """The extents are closed under shifts."""
    assume(residuated=residuated(I))
    shifted = I(a, R.down(B, I))
    return closure(R, shifted, I) == shifted


@claim
def multiple_of_closure(R: Context, A: ObjectSet, a: Degree, I: Implication):
    """A multiple of the closure lies inside the closure of the multiple."""
    assume(residuated=residuated(I))
    return I.tnorm(a, closure(R, A, I)) <= closure(R, I.tnorm(a, A), I)


@claim(expect="refuted")
def multiple_of_extent_is_extent(R: Context, B: AttributeSet, a: Degree, I: Implication):
    """The extents are closed under multiples."""
    assume(residuated=residuated(I))
    multiple = I.tnorm(a, R.down(B, I))
    return closure(R, multiple, I) == multiple


@claim(expect="refuted")
def closure_commutes_with_shift(R: Context, A: ObjectSet, a: Degree, I: Implication):
    """The closure of a shift is the shift of the closure."""
    assume(residuated=residuated(I))
    return closure(R, I(a, A), I) == I(a, closure(R, A, I))
