"""The paper's results with any map h of degrees in the place of a label."""

from exactfca import (
    Context,
    Implication,
    Label,
    Modifier,
    Object,
    ObjectSet,
    assume,
    claim,
    crisp,
    monotone,
    preserves_meets,
    residuated,
)


@claim
def increasing_label_is_monotone(t: Label):
    """A label whose core reaches 1 keeps the order."""
    assume(increasing=t.b == 1)
    return monotone(t)


@claim
def corollary_1_for_modifiers(R: Context, x: Object, h: Modifier, I: Implication):
    """Any map commutes with deriving a basic point."""
    assume(residuated=residuated(I))
    A = R.object_set({x: 1})
    return h(R).up(A, I) == h(R.up(A, I))


@claim
def proposition_2_for_modifiers(R: Context, A: ObjectSet, h: Modifier, I: Implication):
    """A monotone map that keeps 1 commutes with deriving a crisp set. True on chains only."""
    assume(residuated=residuated(I), crisp=crisp(A), monotone=monotone(h), top=h(1) == 1)
    return h(R).up(A, I) == h(R.up(A, I))


@claim
def proposition_2_for_meets(R: Context, A: ObjectSet, h: Modifier, I: Implication):
    """A map that keeps meets and 1 commutes with deriving a crisp set, on every lattice."""
    assume(residuated=residuated(I), crisp=crisp(A), meets=preserves_meets(h), top=h(1) == 1)
    return h(R).up(A, I) == h(R.up(A, I))


@claim
def proposition_2_as_inclusion(R: Context, A: ObjectSet, h: Modifier, I: Implication):
    """One half of Proposition 2 needs only a monotone map, on every lattice."""
    assume(residuated=residuated(I), crisp=crisp(A), monotone=monotone(h))
    return h(R.up(A, I)) <= h(R).up(A, I)


@claim(expect="refuted")
def label_is_monotone(t: Label):
    """Every label keeps the order."""
    return monotone(t)


@claim(expect="refuted")
def proposition_2_without_top(R: Context, A: ObjectSet, h: Modifier, I: Implication):
    """Proposition 2 for a monotone map that may lower 1."""
    assume(residuated=residuated(I), crisp=crisp(A), monotone=monotone(h))
    return h(R).up(A, I) == h(R.up(A, I))


@claim(expect="refuted")
def corollary_1_for_extents(R: Context, x: Object, t: Label, I: Implication):
    """An increasing label commutes with closing a basic point."""
    assume(residuated=residuated(I), increasing=t.b == 1)
    A = R.object_set({x: 1})
    return t(R).concept(A, I).extent == t(R.concept(A, I).extent)
