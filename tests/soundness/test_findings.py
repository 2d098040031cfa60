"""Wrong verdicts and crashes that the campaign, or a reading of the trusted code, brought out."""

import pytest
from sympy import Symbol

from exactfca import (
    Chain,
    Context,
    Degree,
    Implication,
    InputError,
    Label,
    TNorm,
    assume,
    check,
    claim,
    exists,
    forall,
    goedel,
    goguen,
    laws,
    residuated,
)
from exactfca.checker.problem import Problem
from soundness.trial import proves

MIXTURE = Implication("p*(1 - x + x*y) + (1 - p)*min(1, 1 - x + y)", where="(p >= 0) & (p <= 1)")


def test_a_family_is_not_proved_by_passing_over_the_chains_of_its_members():
    @claim
    def jumps(a: Degree, I: Implication):
        return ~laws.CONT(goguen) & (I(a, a) <= 1)

    assert check(jumps, I=MIXTURE.given(p=1)).counterexample.lattice == Chain(2)
    assert check(jumps, I=MIXTURE, lattice="unit", method="prove") == "proved"
    assert check(jumps, I=MIXTURE, method="prove", timeout=2) != "proved"


@claim
def below_itself(a: Degree, t: Label, I: Implication, J: Implication):
    return I(a, t(a)) < J(a, t(a)) & I(a, t(a))


@pytest.mark.parametrize(
    "bound",
    [
        {"I": MIXTURE, "J": Implication("min(1, p*(1 - x) + y)", where="p >= 2")},
        {"t": Label((Symbol("u") + 2) / 3, Symbol("u") / 3)},
    ],
    ids=["two families", "a label"],
)
def test_conditions_that_no_value_meets_prove_nothing(bound):
    assert check(below_itself, **bound) == "vacuous"


def test_the_tnorm_of_a_formula_on_a_chain_is_its_tnorm_there():
    @claim
    def unital(a: Degree, I: Implication):
        assume(residuated(I))
        return I.tnorm(a, 1) == a

    classical_on_two_grades = Implication("1 if (x <= y) | (y > 0) else 0")
    try:
        assert check(unital, I=classical_on_two_grades, lattice=Chain(2), timeout=2) != "refuted"
    except InputError as refusal:
        assert "chain" in str(refusal)


def test_a_hypothesis_that_some_size_meets_is_not_vacuous():
    @claim
    def one_object(R: Context, a: Degree):
        assume(forall(R.objects, lambda x, z: x == z) & laws.NP(goedel))
        return a == 1

    assert check(one_object) == "refuted"


def test_a_claim_given_to_exists_has_all_its_degrees_chosen():
    @claim
    def last_is_top(a: Degree, b: Degree, c: Degree):
        return c == 1

    @claim
    def never(a: Degree):
        return ~exists(Degree, last_is_top)

    assert not proves(Problem.of(never))


def test_the_tnorm_of_any_map_is_evaluated():
    @claim
    def lowers(a: Degree, b: Degree, T: TNorm):
        return T.tnorm(a, b) <= a

    assert check(lowers) == "refuted"


def test_an_implication_is_not_taken_for_an_earlier_tnorm_with_its_table():
    @claim
    def lowers(a: Degree, b: Degree, I: Implication):
        return I.tnorm(a, b) <= a

    table = [[0, 0], [0, 0]]
    earlier = TNorm(table).head
    assert Implication(table).head is not earlier
    assert check(lowers, I=Implication(table)) == "refuted"


def test_laws_of_unknown_operators_that_are_deduced_on_the_interval_stay_there():
    @claim
    def never_below(a: Degree, b: Degree, I: Implication, T: TNorm):
        assume(laws.CB(I), laws.modus_ponens(I, T))
        return ~(I(b & a, a & b) < b & a) & (T(b, I(b, a)) <= a)

    assert check(never_below, lattice="unit", method="prove") == "proved"
