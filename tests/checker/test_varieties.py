"""Theorems of MTL, BL and Heyting algebras: each needs its law, and is refuted without it."""

import pytest

from exactfca import (
    Context,
    Degree,
    Implication,
    ObjectSet,
    assume,
    check,
    claim,
    exists,
    forall,
    inf,
    laws,
    residuated,
)
from exactfca.proofs import paper


def prelinear(I):
    return forall(Degree, lambda a, b: I(a, b) | I(b, a) == 1)


def divisible(I):
    return forall(Degree, lambda a, b: I.tnorm(a, I(a, b)) == a & b)


def idempotent(I):
    return forall(Degree, lambda a: I.tnorm(a, a) == a)


@claim
def de_morgan(a: Degree, b: Degree, I: Implication):
    assume(residuated(I), law=prelinear(I))
    return I(a & b, 0) == I(a, 0) | I(b, 0)


@claim
def prelinear_squares(a: Degree, b: Degree, I: Implication):
    assume(residuated(I), law=prelinear(I))
    return I.tnorm(I(a, b), I(a, b)) | I.tnorm(I(b, a), I(b, a)) == 1


@claim
def tnorm_keeps_infima(R: Context, A: ObjectSet, a: Degree, I: Implication):
    assume(residuated(I), law=prelinear(I))
    return I.tnorm(a, inf(R.objects, lambda x: A[x])) == inf(R.objects, lambda x: I.tnorm(a, A[x]))


@claim
def idempotents_act_as_meets(a: Degree, b: Degree, I: Implication):
    assume(residuated(I), I.tnorm(a, a) == a, law=divisible(I))
    return I.tnorm(a, b) == a & b


@claim
def smaller_degrees_are_multiples(a: Degree, b: Degree, I: Implication):
    assume(residuated(I), a <= b, law=divisible(I))
    return exists(Degree, lambda c: I.tnorm(b, c) == a)


@claim
def self_distribution(a: Degree, b: Degree, c: Degree, I: Implication):
    assume(residuated(I), law=idempotent(I))
    return I(a, I(b, c)) == I(I(a, b), I(a, c))


@claim
def double_negation_keeps_meets(a: Degree, b: Degree, I: Implication):
    assume(residuated(I), law=idempotent(I))
    return I(I(a & b, 0), 0) == I(I(a, 0), 0) & I(I(b, 0), 0)


@pytest.mark.parametrize(
    "theorem",
    [
        de_morgan,
        prelinear_squares,
        tnorm_keeps_infima,
        idempotents_act_as_meets,
        smaller_degrees_are_multiples,
        self_distribution,
        double_negation_keeps_meets,
        paper.proposition_1.without("residuated").assuming(OP=laws.OP, law=laws.EP),
    ],
    ids=lambda each: each.name,
)
def test_is_proved_with_its_law_and_refuted_without(theorem):
    assert check(theorem, lattice="any", method="prove", timeout=300) == "proved"
    assert check(theorem.without("law"), lattice="any", timeout=300) == "refuted"
