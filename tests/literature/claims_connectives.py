"""Implications and residuated lattices, after Baczyński and Jayaram, Hájek and Höhle."""

from exactfca import (
    Context,
    Degree,
    Implication,
    Modifier,
    ObjectSet,
    assume,
    claim,
    forall,
    goedel,
    goguen,
    laws,
    lukasiewicz,
    reichenbach,
    residuated,
)


def divisible(I):
    return forall(Degree, lambda a, b: I.tnorm(a, I(a, b)) == a & b)


def distributes(a, b, c):
    return a & (b | c) == (a & b) | (a & c)


@claim(expect="proved")
def exchange_and_ordering_give_neutrality(I: Implication):
    assume(laws.EP(I), laws.OP(I))
    return laws.NP(I) & laws.I1(I)


@claim(expect="proved")
def contraposition_fixes_the_negation(a: Degree, N: Modifier, I: Implication):
    assume(
        laws.NP(I),
        negation=(N(0) == 1) & (N(1) == 0),
        contrapositive=forall(Degree, lambda a, b: I(a, b) == I(N(b), N(a))),
    )
    return (N(a) == I(a, 0)) & (N(N(a)) == a)


@claim(expect="proved")
def divisible_lattices_are_distributive(a: Degree, b: Degree, c: Degree, I: Implication):
    assume(residuated(I), divisible=divisible(I))
    return distributes(a, b, c)


@claim(expect="proved")
def prelinearity_defines_joins(a: Degree, b: Degree, I: Implication):
    assume(residuated(I), prelinear=forall(Degree, lambda a, b: I(a, b) | I(b, a) == 1))
    return a | b == I(I(a, b), b) & I(I(b, a), a)


@claim(expect="proved")
def reichenbach_imports_products(R: Context, A: ObjectSet, c: Degree):
    return R.up(A.map(lambda a: c * a), reichenbach) == reichenbach(c, R.up(A, reichenbach))


@claim(expect="proved")
def squaring_commutes_with_goguen(R: Context, A: ObjectSet):
    def very(F):
        return F.map(lambda a: a**2)

    return very(R).up(very(A), goguen) == very(R.up(A, goguen))


@claim(expect="refuted")
def residuated_lattices_are_distributive(a: Degree, b: Degree, c: Degree, I: Implication):
    """Fails on six elements: a pentagon under a new top, with the drastic product."""
    assume(residuated(I))
    return distributes(a, b, c)


@claim(expect="refuted")
def averaging_keeps_exchange(a: Degree, b: Degree, c: Degree):
    def mean(a, b):
        return (lukasiewicz(a, b) + goedel(a, b)) / 2

    return mean(a, mean(b, c)) == mean(b, mean(a, c))


@claim(expect="refuted")
def involutive_chains_are_divisible(I: Implication):
    """Fails for the nilpotent minimum."""
    assume(residuated(I), involutive=forall(Degree, lambda a: I(I(a, 0), 0) == a))
    return divisible(I)


LATTICES = {
    "any": [
        exchange_and_ordering_give_neutrality,
        contraposition_fixes_the_negation,
        divisible_lattices_are_distributive,
        prelinearity_defines_joins,
        residuated_lattices_are_distributive,
    ],
    "unit": [reichenbach_imports_products, squaring_commutes_with_goguen, averaging_keeps_exchange],
}
