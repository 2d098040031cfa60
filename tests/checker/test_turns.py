"""The order in which search and proof are tried."""

import pytest

from exactfca import Degree, Modifier, assume, check, claim, continuous, exists, forall
from exactfca.checker.checking import _Trial
from exactfca.refuter import Search


@claim
def has_fixed_point(f: Modifier):
    assume(continuous(f))
    return exists(Degree, lambda a: f(a) == a)


@claim
def has_zero(f: Modifier):
    assume(continuous(f))
    return exists(Degree, lambda a: f(a) == 0)


@pytest.fixture
def turns(monkeypatch):
    taken = []

    def watch(name, turn):
        monkeypatch.setattr(_Trial, name, lambda *given: (taken.append(name), turn(*given)))

    for name in "_search", "_prove":
        watch(name, getattr(_Trial, name))
    return taken


def test_a_proof_goes_first_only_where_simple_formulas_do_not_refute(turns):
    verdict = check(has_fixed_point)
    assert (verdict.status, turns) == ("proved", ["_prove"])
    assert "no formulas" not in repr(verdict)
    turns.clear()
    assert (check(has_zero).status, turns) == ("refuted", ["_search"])


def test_a_false_claim_that_goes_to_the_prover_first_is_still_refuted(turns, monkeypatch):
    monkeypatch.setattr(Search, "seems_true", lambda search: True)
    assert (check(has_zero).status, turns) == ("refuted", ["_prove", "_search"])


def test_a_proof_says_when_no_formulas_meet_its_hypotheses():
    @claim
    def jumps(f: Modifier):
        assume(continuous(f), f(0) == 0, f(1) == 1)
        assume(forall(Degree, lambda a: (f(a) == 0) | (f(a) == 1)))
        return f(0) <= f(1)

    verdict = check(jumps)
    assert verdict == "vacuous" or "found no formulas that meet" in repr(verdict)
