"""The shipped theorems and non-theorems, on chains and on every lattice."""

import pytest

from exactfca import check
from exactfca.claims.loading import library

CLAIMS = {each.name: each for topic in library().values() for each in topic}
# The smallest lattice on which each fails; every other theorem holds on all lattices.
ONLY_ON_CHAINS = {
    "prelinearity": 5,
    "implication_reverses_meets": 5,
    "proposition_2_for_modifiers": 4,
    "antitone_up_of_union": 4,
}
THEOREMS = [name for name, each in CLAIMS.items() if each.expect is None]


def test_no_two_claims_share_a_name():
    assert len(CLAIMS) == sum(map(len, library().values()))


@pytest.mark.parametrize("name", CLAIMS)
def test_on_chains(name):
    assert check(CLAIMS[name]).status == (CLAIMS[name].expect or "proved")


@pytest.mark.parametrize("name", [name for name in THEOREMS if name not in ONLY_ON_CHAINS])
def test_theorems_that_hold_on_every_lattice(name):
    assert check(CLAIMS[name], lattice="any", method="prove").status == "proved"


@pytest.mark.parametrize(("name", "elements"), ONLY_ON_CHAINS.items())
def test_theorems_that_need_a_chain(name, elements):
    verdict = check(CLAIMS[name], lattice="any")
    assert verdict.status == "refuted"
    assert len(verdict.counterexample.lattice) == elements
