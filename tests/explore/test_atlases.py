"""`atlas`, against a listing of all small implications and against the profile of each example."""

import json
import math
import re
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from random import Random

import pytest
from click.testing import CliRunner

from exactfca import Chain, Degree, Implication, InputError, atlas, check, claim, laws
from exactfca.algebra.implications import implication
from exactfca.cli import main
from exactfca.explore.attribute_exploration import closure, smallest_basis
from exactfca.explore.columns import Expert
from exactfca.report.operators import spelt

NAMES = ("NP", "EP", "OP", "IP", "CB", "CP", "GAL")


def subsets(names):
    return [frozenset(c) for size in range(len(names) + 1) for c in combinations(names, size)]


def rules_of(found):
    return [(frozenset(rule.premises), frozenset(rule.conclusions)) for rule in found.rules]


def obeyed_at(I, grades):
    """The laws of a function at some grades, straight from their definitions."""
    top = grades[-1]
    tests = {
        "NP": lambda x, y, z: I(top, y) == y,
        "EP": lambda x, y, z: I(x, I(y, z)) == I(y, I(x, z)),
        "OP": lambda x, y, z: (I(x, y) == top) == (x <= y),
        "IP": lambda x, y, z: I(x, x) == top,
        "CB": lambda x, y, z: I(x, y) >= y,
        "CP": lambda x, y, z: I(x, y) == I(top - y, top - x),
        "GAL": lambda x, y, z: (x <= I(y, z)) == (y <= I(x, z)),
    }
    return {n for n, test in tests.items() if all(test(*at) for at in product(grades, repeat=3))}


def obeyed(table):
    return obeyed_at(lambda x, y: table[x][y], range(len(table)))


def in_python(text):
    """An example's formula as Python computes it on fractions."""
    formula = spelt(implication(text).formula) if text.isidentifier() else text
    source = re.sub(r"\d+", r"Fraction(\g<0>)", formula).replace("^", "**")
    return cache(eval(f"lambda x, y: {source}", {"Fraction": Fraction, "sqrt": math.sqrt}))


def test_the_usual_axioms_on_the_unit_interval():
    found = atlas(*NAMES, "CONT", assuming="fuzzy_implication", timeout=600)
    assert found.domain == "[0,1]" and not found.open
    known = ["NP CB", "OP IP", "EP OP NP", "EP CONT NP", "EP OP GAL"]
    known += ["NP GAL OP", "OP GAL NP", "IP GAL CB", "CB GAL IP"]
    rules = [(frozenset(rule[:-1]), frozenset(rule[-1:])) for rule in map(str.split, known)]
    for given in subsets(found.laws):
        assert closure(given, rules_of(found)) == closure(given, rules)
        for name in {*found.laws} - closure(given, rules):
            assert any(example.refutes(given, name) for example in found.examples)
    grades, step = [Fraction(k, 12) for k in (0, 1, 3, 4, 6, 8, 9, 11, 12)], Fraction(1, 10**8)
    for example in found.examples:
        I = in_python(example.implication)
        assert obeyed_at(I, grades) == {*example.laws} - {"CONT"}, example
        near = [(a, b) for a in grades for b in (a - step, a + step) if 0 <= b <= 1]
        jump = max(abs(I(x, y) - I(u, v)) for (x, u), (y, v) in product(near, repeat=2))
        assert (jump < 0.01) == ("CONT" in example.laws), example


@pytest.mark.slow
def test_it_has_the_dependences_that_mizar_proves():
    """Those of the article FUZIMPL2, which are about any map of two degrees."""
    published = {
        "LB": "I3",
        "RB": "I4",
        "NP": "I4 I5",
        "IP": "I3 I4",
        "OP": "I3 I4 LB RB IP",
        "EP OP": "I1 I3 I4 I5 LB RB NP IP",
    }
    rules = rules_of(atlas("I1", "I2", "I3", "I4", "I5", "LB", "RB", "NP", "EP", "IP", "OP"))
    for given, follows in published.items():
        assert closure(frozenset(given.split()), rules) == {*given.split(), *follows.split()}


def test_contraposition_by_the_natural_negation():
    @claim
    def natural(I: Implication, x: Degree, y: Degree):
        return I(x, y) == I(I(y, 0), I(x, 0))

    found = atlas(natural, "CP", "strong_negation", assuming=["fuzzy_implication", "EP"])
    assert not found.open
    assert closure(frozenset(["strong_negation"]), rules_of(found)) == {*found.laws} - {"CP"}


def test_on_three_grades_it_agrees_with_all_fuzzy_implications():
    tables = [
        [[2, 2, 2], [a, b, 2], [0, c, 2]]
        for a, b, c in product(range(3), repeat=3)
        if a <= b and c <= b
    ]
    rows = [*map(obeyed, tables)]
    found = atlas(*NAMES, assuming="fuzzy_implication", lattice=Chain(3))
    assert len(tables) == 14 and not found.open
    for given in subsets(NAMES):
        common = set(NAMES).intersection(*(row for row in rows if given <= row))
        assert closure(given, rules_of(found)) == common
        for name in set(NAMES) - common:
            assert any(example.refutes(given, name) for example in found.examples)
    for example in found.examples:
        assert obeyed(implication(example.implication).table) == set(example.laws)


def test_the_basis_has_one_rule_for_each_pseudo_closed_set():
    random, names = Random(0), tuple("abcde")
    for _ in range(60):
        sides = (frozenset(random.sample(names, random.randint(0, 3))) for _ in range(10))
        rules = list(dict.fromkeys(zip(sides, sides, strict=False)))
        pseudo = []
        for given in subsets(names):
            is_closed_below = all(closure(p, rules) <= given for p in pseudo if p < given)
            pseudo += [given] * (is_closed_below and closure(given, rules) != given)
        basis = smallest_basis(rules, names)
        assert len(basis) == len(pseudo)
        assert all(closure(given, basis) == closure(given, rules) for given in subsets(names))


def test_theorems_and_own_laws_are_columns():
    @claim
    def row_of_one(I: Implication, b: Degree):
        return I(1, b) <= b

    found = atlas(row_of_one, "CB", "NP", "IP", "proposition_1", assuming=[laws.fuzzy_implication])
    rules = rules_of(found)
    assert not found.open
    assert "proposition_1" in closure(frozenset(["row_of_one", "CB", "IP"]), rules)
    assert closure(frozenset(["proposition_1"]), rules) == set(found.laws)
    assert "proposition_1" not in closure(frozenset(["NP"]), rules)
    assert all(check(step) for rule in found.rules for step in rule.claims)


def test_a_theorem_about_labels_is_a_premise_too():
    found = atlas("NP", "IP", "corollary_2", assuming="fuzzy_implication")
    assert not found.open
    assert [rule[:2] for rule in found.rules] == [
        (("NP", "IP"), ("corollary_2",)),
        (("NP", "corollary_2"), ("IP",)),
    ]


def test_a_checkpoint_and_jobs_change_nothing(tmp_path, monkeypatch):
    options = {"assuming": "fuzzy_implication", "lattice": Chain(3), "checkpoint": tmp_path / "c"}
    first = atlas("NP", "OP", "GAL", jobs=2, **options).to_json()
    assert first == atlas("NP", "OP", "GAL", **options | {"checkpoint": None}).to_json()
    monkeypatch.setattr(Expert, "answer", lambda *question: pytest.fail("asked again"))
    assert first == atlas("NP", "OP", "GAL", **options).to_json()
    with pytest.raises(InputError):
        atlas("NP", "OP", **options)


def test_a_question_without_an_answer_stays_open(monkeypatch):
    monkeypatch.setattr(Expert, "answer", lambda *question: {"status": "open", "reason": "hard"})
    result = CliRunner().invoke(main, ["atlas", "OP", "IP", "--format", "json"])
    found = json.loads(result.stdout)
    assert result.exit_code == 3 and not found["rules"]
    assert found["open"] == [{"if": ["OP"], "then": ["IP"], "reason": "hard"}]


def test_the_command(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, ["atlas", *map(str, arguments)])

    result = run("OP", "IP", "CONT", "--format", "json", "--diagram", tmp_path / "a.svg")
    found = json.loads(result.stdout)
    assert result.exit_code == 0 and found["domain"] == "[0,1]"
    assert {"if": ["OP"], "then": ["IP"]} in found["rules"]
    for example in found["examples"]:
        I = implication(example["implication"])
        assert [n for n in found["laws"] if getattr(laws, n)(I)] == example["laws"]
    assert "CONT" in (tmp_path / "a.svg").read_text("utf-8")
    assert run("OP", "IP", "--format", "latex").stdout.count(r"\begin{tabular}") == 2
    for bad in (["NP", "NP"], ["uninorm", "XY"], ["NP", "--diagram", "a.gif"]):
        assert run(*bad).exit_code == 2
