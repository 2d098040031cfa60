"""Habits of the solvers and of sympy that would each give a wrong verdict if they were trusted."""

import pytest
from sympy import Float, Piecewise, Rational, sqrt
from sympy.abc import x, y

from exactfca import (
    UNIT,
    Chain,
    Context,
    Degree,
    Implication,
    InputError,
    Modifier,
    ObjectSet,
    assume,
    check,
    claim,
    goguen,
    kernel,
    residuated,
    where,
    yager,
)
from exactfca.claims.problem import Problem
from exactfca.kernel.questions import Question
from exactfca.prover import recheck
from exactfca.prover.attempts import Attempt
from soundness.trial import proves


def about_degrees(statement):
    @claim
    def stated(a: Degree, b: Degree):
        return statement(a, b)

    return stated


def test_a_satisfiable_ground_instance_is_no_counterexample(monkeypatch):
    @claim
    def three_are_one(R: Context, A: ObjectSet, I: Implication):
        assume(residuated(I))
        return R.up(R.down(R.up(A, I), I), I) == R.up(A, I)

    def without_instances(attack):
        return kernel.conclude(Question(attack.goal, "chain"), [], 60)

    monkeypatch.setattr(Attempt, "run", without_instances)
    assert check(three_are_one, method="prove") == "unknown"


FALSE_AT_ZERO = {
    "z3 gives 1/0 a value": lambda a, b: (1 / a <= 1) | (1 / a >= 1),
    "sympy cancels a/a": lambda a, b: a / a == 1,
    "sympy drops a factor of 0": lambda a, b: 0 * (1 / a) == 0,
    "a root of a negative number": lambda a, b: ((a - 1) ** "1/2") ** 2 == a - 1,
    "a root of a square": lambda a, b: ((a - 1) ** 2) ** "1/2" == a - 1,
    "0^0 is 1": lambda a, b: 0**a == 0,
    "1/2 is not integer division": lambda a, b: where(a == 0, 1, 0) / 2 == 0,
}


@pytest.mark.parametrize("trap", FALSE_AT_ZERO)
def test_what_fails_at_zero_is_refuted_there_and_not_proved(trap):
    stated = about_degrees(FALSE_AT_ZERO[trap])
    assert check(stated, lattice="unit", method="search").counterexample.values["a"] == 0
    assert not proves(Problem.of(stated, "unit"))


def test_a_formula_in_whole_numbers_is_divided_exactly():
    half = Modifier(Piecewise((1, x > 0), (0, True)) / 2)
    assert check(about_degrees(lambda a, b: (a == 0) | (half(a) == "1/2"))) == "proved"


def test_a_fractional_exponent_reaches_cvc5_in_a_form_that_it_reads():
    root = Modifier(sqrt(x))
    proof = check(about_degrees(lambda a, b: a <= root(a)), lattice="unit").proof
    assert {recheck(each) for each in proof.certificates().values()} == {"unsat"}


def test_a_variable_exponent_is_not_left_to_z3():
    assert check(about_degrees(lambda a, b: b <= yager(a, b)), lattice="unit") == "proved"
    assert check(about_degrees(lambda a, b: yager(a, b) <= b), lattice="unit") == "refuted"


def test_a_dead_branch_is_not_evaluated_and_arguments_go_in_at_once():
    assert goguen(0, 0) == 1
    assert Implication(x * (1 - y))(y, x).expand() == y - x * y


def test_a_gap_is_refused_and_is_not_nan():
    with pytest.raises(InputError, match="gap"):
        Implication(Piecewise((1, x < y), (y, x > y)))


def test_empty_infima_and_suprema_are_degrees():
    assert (UNIT.meet([]), UNIT.join([]), Chain(3).meet([]), Chain(3).join([])) == (1, 0, 1, 0)


def test_a_decimal_in_a_claim_means_what_it_says():
    assert check(about_degrees(lambda a, b: (a == 0.1) == (10 * a == 1))) == "proved"


def test_rounding_gives_no_float():
    rounded = Chain(11).round(sqrt(2) / 2)
    assert rounded == Rational(7, 10) and not rounded.atoms(Float)


def test_equal_algebraic_numbers_that_look_different_refute_nothing():
    nested, plain = sqrt(3 - 2 * sqrt(2)), sqrt(2) - 1
    assert nested != plain
    assert check(about_degrees(lambda a, b: a == b), a=nested, b=plain) == "proved"
