"""The results of the paper, each followed by its dual.

C. Alcalde, A. Burusco, R. Fuentes-González, "L-Fuzzy Concepts and linguistic variables in
knowledge acquisition processes", CEUR-WS Vol. 672.

The basic point at x is the set with degree 1 at x and 0 elsewhere. t(R) is the labelled context.
A label with core [a, b] is increasing when b = 1.
"""

from exactfca import (
    Attribute,
    AttributeSet,
    Context,
    Implication,
    Label,
    Object,
    ObjectSet,
    assume,
    claim,
    crisp,
    nonempty,
    residuated,
)


@claim
def proposition_1(R: Context, x: Object, I: Implication):
    """The basic point at x derives row x, and x lies wholly in the extent."""
    assume(residuated=residuated(I))
    extent, intent = R.concept(R.object_set({x: 1}), I)
    return (intent == R.attribute_set(lambda y: R[x, y])) & (extent[x] == 1)


@claim
def proposition_1_dual(R: Context, y: Attribute, I: Implication):
    """The basic point at y derives column y, and y lies wholly in the intent."""
    assume(residuated=residuated(I))
    extent, intent = R.concept(R.attribute_set({y: 1}), I)
    return (extent == R.object_set(lambda x: R[x, y])) & (intent[y] == 1)


@claim
def corollary_1(R: Context, x: Object, t: Label, I: Implication):
    """Any label commutes with deriving a basic point."""
    assume(residuated=residuated(I))
    A = R.object_set({x: 1})
    return t(R).up(A, I) == t(R.up(A, I))


@claim
def corollary_1_dual(R: Context, y: Attribute, t: Label, I: Implication):
    """Any label commutes with deriving a basic point of attributes."""
    assume(residuated=residuated(I))
    B = R.attribute_set({y: 1})
    return t(R).down(B, I) == t(R.down(B, I))


@claim
def corollary_2(R: Context, x: Object, y: Attribute, t: Label, I: Implication):
    """If a cell fits the label, the labelled concept from x holds both x and y wholly."""
    assume(residuated=residuated(I), fits=t(R[x, y]) == 1)
    extent, intent = t(R).concept(R.object_set({x: 1}), I)
    return (intent[y] == 1) & (extent[x] == 1)


@claim
def corollary_2_dual(R: Context, x: Object, y: Attribute, t: Label, I: Implication):
    """If a cell fits the label, the labelled concept from y holds both x and y wholly."""
    assume(residuated=residuated(I), fits=t(R[x, y]) == 1)
    extent, intent = t(R).concept(R.attribute_set({y: 1}), I)
    return (extent[x] == 1) & (intent[y] == 1)


@claim
def proposition_2(R: Context, A: ObjectSet, t: Label, I: Implication):
    """An increasing label commutes with deriving a crisp set."""
    assume(residuated=residuated(I), crisp=crisp(A), increasing=t.b == 1)
    return t(R).up(A, I) == t(R.up(A, I))


@claim
def proposition_2_dual(R: Context, B: AttributeSet, t: Label, I: Implication):
    """An increasing label commutes with deriving a crisp set of attributes."""
    assume(residuated=residuated(I), crisp=crisp(B), increasing=t.b == 1)
    return t(R).down(B, I) == t(R.down(B, I))


@claim(expect="refuted")
def remark_1_label(R: Context, A: ObjectSet, t: Label, I: Implication):
    """Proposition 2 for any label, even with a non-empty set."""
    assume(residuated=residuated(I), crisp=crisp(A), nonempty=nonempty(A))
    return t(R).up(A, I) == t(R.up(A, I))


@claim(expect="refuted")
def remark_1_degrees(R: Context, A: ObjectSet, t: Label, I: Implication):
    """Proposition 2 for a set that need not be crisp."""
    assume(residuated=residuated(I), increasing=t.b == 1)
    return t(R).up(A, I) == t(R.up(A, I))
