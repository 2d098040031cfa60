"""Laws that single out families of t-norms, implications and residuated lattices.

A law of a TNorm is asked of `I.tnorm`, and a law of an Implication of the residuum.
"""

from typing import Any

from exactfca.algebra.operators import Implication, TNorm
from exactfca.algebra.traced import Degree
from exactfca.claims.claim import claim
from exactfca.claims.laws import associative, commutative, crisp, unital
from exactfca.claims.logic import exists, forall, implies


@claim
def tnorm_axioms(T: TNorm) -> Any:
    """A commutative monoid with unit 1 that preserves finite joins.

    On a finite lattice these are the maps that have a residuum; on a chain, the t-norms.
    """
    return (
        commutative(T)
        & associative(T)
        & unital(T)
        & forall(Degree, lambda x: T(x, 0) == 0)
        & forall(Degree, lambda y, z: implies(y <= z, forall(Degree, lambda x: T(x, y) <= T(x, z))))
        & forall(Degree, lambda y, z: (y <= z) | (z <= y) | _splits_over(T, y, z))
    )


def _splits_over(T: TNorm, y: Degree, z: Degree) -> Any:
    return forall(Degree, lambda x: T(x, y | z) <= T(x, y) | T(x, z))


def _adjacent(a: Any, b: Any) -> Any:
    """No degree lies strictly between a and b."""
    return ~exists(Degree, lambda c: (a < c) & (c < b))


@claim
def smooth(T: TNorm, x: Degree, y: Degree, z: Degree) -> Any:
    """On a finite chain: one step in an argument moves T by at most one step."""
    return implies((y < z) & _adjacent(y, z), _adjacent(T(x, y), T(x, z)))


@claim
def smooth_implication(I: Implication, x: Degree, y: Degree, z: Degree) -> Any:
    """On a finite chain: one step in an argument moves I by at most one step."""
    steps = _adjacent(I(x, y), I(x, z)) & _adjacent(I(z, x), I(y, x))
    return implies((y < z) & _adjacent(y, z), steps)


@claim
def archimedean(T: TNorm, x: Degree) -> Any:
    """No idempotents but 0 and 1, which on a finite chain is the Archimedean property."""
    return implies(T(x, x) == x, crisp(x))


@claim
def idempotent(T: TNorm, x: Degree) -> Any:
    """T(x, x) = x."""
    return T(x, x) == x


@claim
def divisible(I: Implication, x: Degree, y: Degree) -> Any:
    """T(x, I(x, y)) is the meet of x and y."""
    return I.tnorm(x, I(x, y)) == x & y


@claim
def involutive(I: Implication, x: Degree) -> Any:
    """The negation I(x, 0), taken twice, gives x back."""
    return I(I(x, 0), 0) == x


@claim
def prelinear(I: Implication, x: Degree, y: Degree) -> Any:
    """The join of I(x, y) and I(y, x) is 1."""
    return I(x, y) | I(y, x) == 1


@claim
def linear(I: Implication, x: Degree, y: Degree) -> Any:
    """The lattice is a chain."""
    return (x <= y) | (y <= x)


@claim
def distributive_lattice(I: Implication, x: Degree, y: Degree, z: Degree) -> Any:
    """In the lattice, meets distribute over joins."""
    return x & (y | z) == (x & y) | (x & z)


MTL = prelinear.named("MTL")


@claim
def BL(I: Implication) -> Any:
    """Of a residuated lattice: prelinear and divisible."""
    return prelinear(I) & divisible(I)


@claim
def IMTL(I: Implication) -> Any:
    """Of a residuated lattice: prelinear and involutive."""
    return prelinear(I) & involutive(I)


@claim
def MV(I: Implication) -> Any:
    """Of a residuated lattice: prelinear, divisible and involutive."""
    return BL(I) & involutive(I)


@claim
def Heyting(T: TNorm, x: Degree, y: Degree) -> Any:
    """Of a residuated lattice: T is the meet."""
    return T(x, y) == x & y
