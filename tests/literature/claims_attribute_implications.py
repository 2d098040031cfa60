"""Graded attribute implications, after Pollandt, and Belohlavek and Vychodil."""

from exactfca import (
    AttributeSet,
    Context,
    Degree,
    Implication,
    Modifier,
    ObjectSet,
    assume,
    claim,
    goguen,
    hedge,
    inf,
    lukasiewicz,
    residuated,
    subsethood,
)


def validity(R, B, C, I, h=lambda a: a):
    """The degree to which B ⇒ C holds in all rows of R, with the hedge h."""

    def in_row(x):
        row = R.attribute_set(lambda y: R[x, y])
        return I(h(subsethood(B, row, I)), subsethood(C, row, I))

    return inf(R.objects, in_row)


@claim(expect="proved")
def validity_is_inclusion_in_closure(R: Context, B: AttributeSet, C: AttributeSet, I: Implication):
    assume(residuated(I))
    return validity(R, B, C, I) == subsethood(C, R.up(R.down(B, I), I), I)


@claim(expect="proved")
def graded_cut(R: Context, B: AttributeSet, C: AttributeSet, D: AttributeSet, I: Implication):
    assume(residuated(I))
    return I.tnorm(validity(R, B, C, I), validity(R, C, D, I)) <= validity(R, B, D, I)


@claim(expect="proved")
def augmentation(R: Context, B: AttributeSet, C: AttributeSet, D: AttributeSet, I: Implication):
    assume(residuated(I))
    return validity(R, B, C, I) <= validity(R, B | D, C | D, I)


@claim(expect="proved")
def multiplication_rule(
    R: Context, B: AttributeSet, C: AttributeSet, c: Degree, h: Modifier, I: Implication
):
    assume(residuated(I), hedge(h, I), valid=validity(R, B, C, I, h) == 1)
    return validity(R, I.tnorm(h(c), B), I.tnorm(h(c), C), I, h) == 1


@claim(expect="proved")
def intents_are_models(R: Context, A: ObjectSet, B: AttributeSet, C: AttributeSet, I: Implication):
    assume(residuated(I))
    intent = R.up(A, I)
    return validity(R, B, C, I) <= I(subsethood(B, intent, I), subsethood(C, intent, I))


@claim(expect="refuted")
def multiplication_by_any_degree(
    R: Context, B: AttributeSet, C: AttributeSet, c: Degree, h: Modifier, I: Implication
):
    assume(residuated(I), hedge(h, I), valid=validity(R, B, C, I, h) == 1)
    return validity(R, I.tnorm(c, B), I.tnorm(c, C), I, h) == 1


@claim(expect="refuted")
def cut_with_minimum(R: Context, B: AttributeSet, C: AttributeSet, D: AttributeSet):
    return validity(R, B, C, goguen) & validity(R, C, D, goguen) <= validity(R, B, D, goguen)


@claim(expect="refuted")
def implications_contrapose(R: Context, B: AttributeSet, C: AttributeSet):
    I = lukasiewicz
    return validity(R, B, C, I) <= validity(R, I(C, 0), I(B, 0), I)


LATTICES = {"any": [validity_is_inclusion_in_closure, graded_cut, augmentation, intents_are_models]}
