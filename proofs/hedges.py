"""Concepts with hedges.

A hedge h reads "very true": h(1) = 1, h(a) <= a, h(h(a)) = h(a) and
h(I(a, b)) <= I(h(a), h(b)). A set is stressed before it is derived, a set of objects by h and a
set of attributes by k.
"""

from exactfca import (
    Context,
    Degree,
    Implication,
    Modifier,
    ObjectSet,
    assume,
    claim,
    hedge,
    monotone,
    residuated,
    subsethood,
)


def up(R, A, h, I):
    return R.up(h(A), I)


def closure(R, A, h, k, I):
    return R.down(k(up(R, A, h, I)), I)


@claim
def hedge_is_monotone(h: Modifier, I: Implication):
    """A hedge keeps the order."""
    assume(residuated=residuated(I), hedge=hedge(h, I))
    return monotone(h)


@claim
def hedge_of_tnorm(a: Degree, b: Degree, h: Modifier, I: Implication):
    """If a and b are each very true, then so is their conjunction."""
    assume(residuated=residuated(I), hedge=hedge(h, I))
    return I.tnorm(h(a), h(b)) <= h(I.tnorm(a, b))


@claim
def hedged_up_reverses_subsethood(
    R: Context, A: ObjectSet, C: ObjectSet, h: Modifier, I: Implication
):
    """As far as it is very true that A lies inside C, C derives less than A."""
    assume(residuated=residuated(I), hedge=hedge(h, I))
    return h(subsethood(A, C, I)) <= subsethood(up(R, C, h, I), up(R, A, h, I), I)


@claim
def hedged_closure_holds_stressed_set(
    R: Context, A: ObjectSet, h: Modifier, k: Modifier, I: Implication
):
    """The stressed set lies inside the closure."""
    assume(residuated=residuated(I), object_hedge=hedge(h, I), attribute_hedge=hedge(k, I))
    return h(A) <= closure(R, A, h, k, I)


@claim
def hedged_closure_is_idempotent(
    R: Context, A: ObjectSet, h: Modifier, k: Modifier, I: Implication
):
    """A closure with hedges is closed."""
    assume(residuated=residuated(I), object_hedge=hedge(h, I), attribute_hedge=hedge(k, I))
    return closure(R, closure(R, A, h, k, I), h, k, I) == closure(R, A, h, k, I)


@claim(expect="refuted")
def hedged_closure_is_extensive(R: Context, A: ObjectSet, h: Modifier, k: Modifier, I: Implication):
    """The set itself lies inside the closure."""
    assume(residuated=residuated(I), object_hedge=hedge(h, I), attribute_hedge=hedge(k, I))
    return closure(R, A, h, k, I) >= A


@claim(expect="refuted")
def hedged_up_of_closure(R: Context, A: ObjectSet, h: Modifier, k: Modifier, I: Implication):
    """Three derivations with hedges are one."""
    assume(residuated=residuated(I), object_hedge=hedge(h, I), attribute_hedge=hedge(k, I))
    return up(R, closure(R, A, h, k, I), h, I) == up(R, A, h, I)
