import json
from functools import cache
from itertools import product

import pytest
from sympy import Rational, S, sqrt

from exactfca import (
    Chain,
    Degree,
    FiniteLattice,
    Implication,
    InputError,
    check,
    claim,
    compare,
    goedel,
    heyting,
    interval_implication,
    laws,
    lukasiewicz,
    profile,
)
from exactfca.algebra.implications import IMPLICATIONS
from exactfca.checker.checking import judge
from exactfca.checker.settings import Settings
from exactfca.explore.companions import closed_chains, equals
from exactfca.explore.findings import Trials
from exactfca.proofs import paper

PATIENT = 300
PLAIN = {
    "I1": lambda I, x, y, z: x > y or I(y, z) <= I(x, z),
    "I2": lambda I, x, y, z: y > z or I(x, y) <= I(x, z),
    "NP": lambda I, x, y, z: I(1, y) == y,
    "EP": lambda I, x, y, z: I(x, I(y, z)) == I(y, I(x, z)),
    "IP": lambda I, x, y, z: I(x, x) == 1,
    "OP": lambda I, x, y, z: (I(x, y) == 1) == bool(x <= y),
    "CP": lambda I, x, y, z: I(x, y) == I(1 - y, 1 - x),
    "GAL": lambda I, x, y, z: bool(x <= I(y, z)) == bool(y <= I(x, z)),
    "MP_min": lambda I, x, y, z: min(x, I(x, y)) <= y,
    "D1": lambda I, x, y, z: I(min(x, y), z) == max(I(x, z), I(y, z)),
}


@cache
def laws_only(I):
    return profile(I, theorems=False, timeout=PATIENT)


def verdicts(I, names):
    settings = Settings("unit", timeout=PATIENT, cross_check=False)
    return {law: judge(getattr(laws, law).bind(I=I), settings).status for law in names}


@pytest.mark.parametrize("name", [*IMPLICATIONS, "least", "greatest"])
def test_every_reference_cell(reference, name):
    known = json.loads((reference / "implications.json").read_text())["implications"][name]
    I = Implication(known["formula"])
    expected = {law: "proved" if holds else "refuted" for law, holds in known["holds"].items()}
    assert verdicts(I, expected) == expected
    assert [*dict(equals(I))] == [name] * (name in IMPLICATIONS)


# Each formula with those of the laws below that it breaks. The residuum of a continuous t-norm
# has CP only if it is Łukasiewicz's, CONT only if it is conjugate to that, and all the others.
TRIED = ["I1", "I2", "EP", "OP", "CP", "RC", "CONT"]
BROKEN = {
    "hamacher": ("1 if x <= y else x*y/(x - y + x*y)", "CP CONT"),
    "einstein": ("1 if x <= y else y*(2 - x)/(x + y - x*y)", "CP CONT"),
    "schweizer-sklar 2": ("min(1, sqrt(1 - x^2 + y^2))", "CP"),
    "schweizer-sklar 1/2": ("1 if x <= y else (1 - sqrt(x) + sqrt(y))^2", "CP"),
    "sugeno-weber": ("min(1, (1 - x + 2*y)/(1 + x))", "CP"),
    "yager's residuum": ("1 if x <= y else 1 - sqrt((1 - y)^2 - (1 - x)^2)", "CP"),
    "ordinal sum": ("1 if x <= y else (1/2 - x + y if x <= 1/2 else y)", "CP CONT"),
    "einstein sum": ("(1 - x + y)/(1 + (1 - x)*y)", "OP"),
    "hamacher sum": ("1 if x == 0 else (1 - x + y - 2*(1 - x)*y)/(1 - (1 - x)*y)", "OP"),
    "drastic sum": ("y if x == 1 else (1 - x if y == 0 else 1)", "OP RC CONT"),
    "quantum": ("1 - x + x^2*y", "I1 EP OP CP"),
    "wu": ("1 if x <= y else min(1 - x, y)", "EP CONT"),
    "a hole": ("0.99 if x == 0.317 and y == 0.317 else min(1, 1 - x + y)", " ".join(TRIED)),
    "a strip": ("y if 0.4 < x < 0.401 and y < x else min(1, 1 - x + y)", "I1 EP CP CONT"),
    "an irrational spike": (
        "1/2 if 2*x^2 == 1 and y == 1/3 else (1 if x <= y else y)",
        "I1 I2 EP CP RC CONT",
    ),
}


@pytest.mark.parametrize("name", BROKEN)
def test_implications_of_the_literature_and_near_misses(name):
    formula, broken = BROKEN[name]
    found = verdicts(Implication(formula), TRIED)
    assert found == {law: "refuted" if law in broken.split() else "proved" for law in TRIED}


def test_a_witness_is_simple_or_else_algebraic():
    assert laws_only("zadeh").laws["IP"].witness == {"x": Rational(1, 2)}
    spike = Implication("0 if 2*x^2 == 1 and x == y else min(1, 1 - x + y)")
    assert check(laws.IP, I=spike, lattice="unit").counterexample.values["x"] == sqrt(2) / 2


@pytest.mark.parametrize(
    "table",
    [
        "[[1, 1, 1], [1/2, 1, 1], [0, 1/2, 1]]",
        "[[1, 1, 1], [0, 1/2, 1], [0, 0, 1]]",
        "[[1, 0, 1], [1, 1/2, 0], [0, 1, 1]]",
    ],
)
def test_a_table_against_brute_force(table):
    found = laws_only(table)
    for name, law in PLAIN.items():
        holds = all(law(found.implication, *p) for p in product(Chain(3), repeat=3))
        assert found.laws[name].status == ("proved" if holds else "refuted"), name


def test_companions():
    found = laws_only("min(1, (1 - x + 2*y)/(1 + x))")
    assert found.negation("1/3") == Rational(1, 2)
    assert found.tnorm("2/3", "3/4") == Rational(11, 24)
    assert (found.chains.grades, found.equals) == ((2,), {})
    halves = closed_chains(Implication("min(max(1/2, min(1 - x + y, 1)), 2 - 2*x + 2*y)"))
    assert (halves.grades[:4], halves.step) == ((2, 3, 5, 7), 2)
    assert [*dict(equals(goedel.on(Chain(3))))] == ["goedel", "goguen"]


def test_a_function_that_is_no_implication_is_still_profiled():
    found = laws_only("zadeh")
    assert (found.is_implication, found.broken) == (False, ["I1"])
    assert "not an implication: it breaks I1" in repr(found)


def test_which_results_of_the_paper_survive():
    results = [paper.proposition_1, paper.corollary_1, paper.corollary_2, paper.proposition_2]
    found = profile("kleene_dienes", theorems=results, timeout=PATIENT).theorems
    assert [each.status for each in found.values()] == ["refuted", "proved", "refuted", "proved"]
    assert found["proposition_1"].witness["R"].rows == ((Rational(1, 2),),)


@claim
def contraction(J: Implication, a: Degree, b: Degree):
    return J(a, J(a, b)) == J(a, b)


def test_a_parameter_may_share_its_name_with_a_variable():
    family = Implication("max(z*(1 - x), y)", where="1/2 <= z <= 1")
    found = Trials(family, PATIENT).decide(laws.GAL.bind(I=family))
    assert found.holds_iff is S.false
    assert [*found.member(family).values()] == [found.witness["z (symbol)"]]


def test_a_law_of_ones_own_in_a_comparison():
    tables = goedel.on(Chain(3)), lukasiewicz.on(Chain(3))
    both = compare(tables, laws=contraction, theorems=False, timeout=PATIENT)
    assert [bool(each.laws["contraction"]) for each in both.profiles] == [True, False]
    assert ["contraction", "yes", "no"] in [line.split() for line in repr(both).splitlines()]
    assert "| contraction | yes | no |" in both._repr_markdown_()
    assert "| contraction | refuted |" in both.profiles[1]._repr_markdown_()


@pytest.mark.parametrize(
    ("I", "is_residuated"),
    [
        (heyting(FiniteLattice.boolean(2)), True),
        (interval_implication(lukasiewicz.on(Chain(2))), True),
        (interval_implication(lukasiewicz.on(Chain(3)), residuated=False), False),
    ],
)
def test_profiles_off_chains(I, is_residuated):
    found = profile(I, theorems=[paper.proposition_1, paper.proposition_2], timeout=PATIENT)
    assert found.is_implication
    assert bool(found.laws["RES"]) == bool(found.theorems["proposition_1"]) == is_residuated
    assert "proposition_2" not in found.theorems
    assert json.loads(json.dumps(found.to_json()))["laws"]["EP"]["verdict"] == "proved"
    assert "Laws" in repr(found)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"laws": [laws.monotone]}, "no law of implications"),
        ({"laws": [contraction.named("EP")]}, "built-in law"),
        ({"laws": [contraction.function]}, "@claim"),
        ({"timeout": 0}, "positive"),
    ],
)
def test_misuse(options, message):
    with pytest.raises(InputError, match=message):
        profile(goedel, **options)
