"""What is left of the Galois connection when the implication is not residuated.

phi = down ∘ up is then no closure, but it stays monotone, so it has fixed points. The laws are
I1: I falls in its first argument; I2: I rises in its second; and
GAL: a <= I(b, c) exactly when b <= I(a, c).
"""

from exactfca import (
    Context,
    Implication,
    ObjectSet,
    assume,
    claim,
    fuzzy_implication,
    laws,
    reichenbach,
)


def phi(R, A, I):
    return R.down(R.up(A, I), I)


@claim
def up_is_antitone(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """More objects have less in common."""
    assume(I1=laws.I1(I), inside=A <= C)
    return R.up(C, I) <= R.up(A, I)


@claim
def up_grows_with_context(R: Context, Q: Context, A: ObjectSet, I: Implication):
    """A larger context derives more."""
    assume(I2=laws.I2(I), inside=R <= Q)
    return R.up(A, I) <= Q.up(A, I)


@claim
def phi_is_monotone(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """phi keeps the order."""
    assume(I1=laws.I1(I), inside=A <= C)
    return phi(R, A, I) <= phi(R, C, I)


@claim
def iteration_keeps_falling(R: Context, A: ObjectSet, I: Implication):
    """Once phi has made a set smaller, it goes on doing so."""
    assume(I1=laws.I1(I), falls=phi(R, A, I) <= A)
    return phi(R, phi(R, A, I), I) <= phi(R, A, I)


@claim
def iteration_keeps_fixed_points(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """A fixed point below A stays below the next step of Cousot's lower iteration."""
    assume(I1=laws.I1(I), fixed=phi(R, C, I) == C, below=C <= A)
    return A & phi(R, A, I) >= C


@claim
def antitone_up_of_union(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """A union derives the intersection. I1 is enough on chains, and not on every lattice."""
    assume(I1=laws.I1(I))
    return R.up(A | C, I) == R.up(A, I) & R.up(C, I)


@claim
def galois_law_makes_phi_extensive(R: Context, A: ObjectSet, I: Implication):
    """The Galois law alone puts a set inside phi of it."""
    assume(GAL=laws.GAL(I))
    return phi(R, A, I) >= A


@claim(expect="refuted")
def phi_is_extensive(R: Context, A: ObjectSet, I: Implication):
    """Every fuzzy implication puts a set inside phi of it."""
    assume(implication=fuzzy_implication(I))
    return phi(R, A, I) >= A


@claim(expect="refuted")
def phi_is_monotone_by_second_argument(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """phi keeps the order when I only rises in its second argument."""
    assume(I2=laws.I2(I), inside=A <= C)
    return phi(R, A, I) <= phi(R, C, I)


@claim(expect="refuted")
def reichenbach_phi_is_idempotent(R: Context, A: ObjectSet):
    """Under Reichenbach's implication, one step of phi reaches a fixed point."""
    return phi(R, phi(R, A, reichenbach), reichenbach) == phi(R, A, reichenbach)
