"""Counts too long for a line, or for Python's conversion to text."""

import json

from exactfca import Chain, Degree, Implication, check, claim
from exactfca.report.pages import magnitude


def test_a_long_count_is_bounded_from_below():
    assert magnitude(10**45 - 1) == ",".join(["999"] * 15)
    assert magnitude(10**5000 - 1) == "10^4999 or more"


def test_a_search_over_all_maps_on_a_long_chain_can_be_reported():
    @claim
    def bounded(I: Implication, a: Degree):
        return (I(a, a) & a) <= a

    verdict = check(bounded, lattice=Chain(51), method="search", timeout=600)
    count = "10^4441 or more"  # 51^2601
    assert count in " ".join(str(verdict).split())
    assert count in json.dumps(verdict.to_json())
