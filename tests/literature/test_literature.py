"""Textbook claims, each with a verdict worked out independently of the checker.

A file's LATTICES lists the claims that are meant for a domain other than the default.
"""

import runpy
from pathlib import Path

import pytest

from exactfca import Claim, check, laws


def cases():
    for path in sorted(Path(__file__).parent.glob("claims_*.py")):
        names = runpy.run_path(str(path))
        lattices = {id(c): domain for domain, claims in names["LATTICES"].items() for c in claims}
        for name, value in names.items():
            if isinstance(value, Claim) and not hasattr(laws, name):
                yield pytest.param(value, lattices.get(id(value), "chain"), id=name)


@pytest.mark.parametrize(("claim", "lattice"), list(cases()))
def test_verdict_is_as_expected(claim, lattice):
    verdict = check(claim, lattice=lattice, timeout=300)
    assert verdict.status == claim.expect, str(verdict)
