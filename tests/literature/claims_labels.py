"""Linguistic labels, and changes of scale or of implication."""

from exactfca import (
    Context,
    Degree,
    Implication,
    Label,
    Modifier,
    ObjectSet,
    assume,
    claim,
    crisp,
    forall,
    fuzzy_implication,
    goedel,
    goguen,
    implies,
    lukasiewicz,
    residuated,
    sup,
)


@claim(expect="proved")
def labels_are_convex(a: Degree, b: Degree, c: Degree, t: Label):
    assume(between=(a <= b) & (b <= c))
    return t(a) & t(c) <= t(b)


@claim(expect="proved")
def decreasing_label_turns_some_into_all(R: Context, A: ObjectSet, t: Label, I: Implication):
    assume(residuated(I), crisp(A), decreasing=t.a == 0)
    some = R.attribute_set(lambda y: sup(R.objects, lambda x: A[x] & R[x, y]))
    return t(R).up(A, I) == t(some)


@claim(expect="proved")
def stricter_label_derives_less(R: Context, A: ObjectSet, s: Label, t: Label, I: Implication):
    assume(fuzzy_implication(I), increasing=(s.b == 1) & (t.b == 1), stricter=s.a <= t.a)
    return t(R).up(A, I) <= s(R).up(A, I)


@claim(expect="proved")
def increasing_labels_compose(R: Context, A: ObjectSet, s: Label, t: Label, u: Label):
    assume(increasing=(s.b == 1) & (t.b == 1) & (u.b == 1), product=u.a == s.a * t.a)
    return s(t(R)).up(A, lukasiewicz) == u(R).up(A, lukasiewicz)


@claim(expect="proved")
def three_logics_are_ordered(R: Context, A: ObjectSet):
    return (R.up(A, goedel) <= R.up(A, goguen)) & (R.up(A, goguen) <= R.up(A, lukasiewicz))


@claim(expect="proved")
def goedel_closure_is_ordinal(R: Context, A: ObjectSet, h: Modifier):
    """A strictly increasing change of scale commutes with the Gödel closure."""
    assume(strict=forall(Degree, lambda a, b: implies(a < b, h(a) < h(b))), top=h(1) == 1)
    return h(R).down(h(R).up(h(A), goedel), goedel) == h(R.down(R.up(A, goedel), goedel))


@claim(expect="refuted")
def wider_core_gives_larger_label(a: Degree, s: Label, t: Label):
    """The wider core has the steeper sides."""
    assume(wider=(s.a <= t.a) & (t.b <= s.b))
    return t(a) <= s(a)


@claim(expect="refuted")
def increasing_labels_commute(R: Context, s: Label, t: Label):
    """True on [0,1], but rounding breaks it."""
    assume(increasing=(s.b == 1) & (t.b == 1))
    return s(t(R)) == t(s(R))


LATTICES = {
    "unit": [increasing_labels_compose, three_logics_are_ordered, wider_core_gives_larger_label]
}
