"""A tactic alone proves a true claim, and its oracle declines a false one beside it."""

from dataclasses import replace
from functools import partial
from unittest.mock import Mock

import pytest

from exactfca import Chain, Degree, Modifier, assume, check, claim, forall, kernel, lukasiewicz
from exactfca.claims.problem import Problem
from exactfca.evaluation.evaluator import LARGE_LATTICE
from exactfca.logic.terms import FALSE
from exactfca.prover import Prover, efforts, tactics
from exactfca.prover.attempts import Effort


@claim
def antitone(a: Degree, b: Degree, c: Degree):
    assume(ordered=a <= b)
    return lukasiewicz(b, c) <= lukasiewicz(a, c)


@claim
def undone(h: Modifier, a: Degree, b: Degree):
    assume(involution=forall(Degree, lambda c: h(h(c)) == c), alike=h(a) <= h(b), back=h(b) <= h(a))
    return a <= b


@claim
def halved(f: Modifier, h: Modifier, a: Degree):
    assume(twice=forall(Degree, lambda c: f(c) + f(c) == h(c)))
    return f(a) <= h(a)


@claim
def doubled(f: Modifier, h: Modifier, a: Degree):
    assume(twice=forall(Degree, lambda c: f(c) + f(c) == h(c)))
    return h(a) <= f(a)


ALL_VALUES = partial(tactics.all_values, most=100)
ALL_GRADES = partial(tactics.all_grades, most=100)
ON_ARRAYS = partial(tactics.all_values, most=efforts.MAX_CASES_ON_ARRAYS, only_on_arrays=True)
UNORDERED, LARGE = antitone.without("ordered"), Chain(LARGE_LATTICE + 1)
# A tactic, its call to an oracle, a lattice, a true claim and a false one.
NEIGHBOURS = {
    "all values": (ALL_VALUES, "by_evaluation", Chain(4), antitone, UNORDERED),
    "all values, on arrays": (ON_ARRAYS, "by_evaluation", LARGE, antitone, UNORDERED),
    "all grades": (ALL_GRADES, "conclude", Chain(4), undone, undone.without("back")),
    "laws of arithmetic": (tactics.laws_of_arithmetic, "conclude", "unit", halved, doubled),
}


def prove(stated, lattice, tactic):
    return Prover(Problem.of(stated, lattice)).run(Effort(5, (tactic,)))


@pytest.mark.parametrize("name", NEIGHBOURS)
def test_a_tactic_proves_a_claim_and_not_its_neighbour(name, monkeypatch):
    tactic, rule, lattice, true, false = NEIGHBOURS[name]
    assert check(false, lattice=lattice, method="search") == "refuted"
    prove(true, lattice, tactic).replay()
    oracle = Mock(side_effect=getattr(kernel, rule))

    def watched(attempt):
        with monkeypatch.context() as patch:
            patch.setattr(kernel, rule, oracle)
            return list(tactic(attempt))

    assert not prove(false, lattice, watched)
    assert oracle.called


def test_all_values_keeps_to_its_bounds():
    assert not prove(antitone, Chain(5), ALL_VALUES)
    assert not prove(antitone, Chain(LARGE_LATTICE), ON_ARRAYS)


def test_laws_at_the_ends_show_a_contradiction_only_where_there_is_one():
    def is_absurd(law):
        @claim
        def stated(h: Modifier):
            assume(forall(Degree, lambda a, b: law(h, a, b)))
            return h(0) == 0

        absurd = replace(Problem.of(stated, "unit"), goal=FALSE)
        return bool(Prover(absurd).run(Effort(5, (ALL_GRADES,))))

    assert is_absurd(lambda h, a, b: (a <= h(b)) & (h(a) <= b))
    assert not is_absurd(lambda h, a, b: (a <= h(b)) & (h(a) <= 1))
