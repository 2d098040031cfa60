"""Claims about unknown operators on [0,1] are refuted by formulas."""

import random
from itertools import pairwise
from pathlib import Path

import numpy
import pytest
from sympy import Rational

from exactfca import Implication, Modifier, TNorm, check
from exactfca.algebra.closed_forms import operator_and_parameters
from exactfca.claims.loading import load
from exactfca.logic import terms
from exactfca.logic.terms import Sort
from exactfca.numbers.degrees import symbols
from exactfca.proofs.hedges import hedge_is_monotone
from exactfca.reals.domain import Domain
from exactfca.reals.parser import parse_formula
from exactfca.reals.tidying import simplest
from exactfca.refuter import oracle
from exactfca.refuter.functions import families, growth
from exactfca.report.formulas import spelt

CLAIMS = load(str(Path(__file__).with_name("false_on_unit.py")))
# `exactfca check tests/checker/false_on_unit.py` takes them all. The last needs a template.
SOME = [
    *random.Random(1).sample(CLAIMS[:-5], 8),
    *(claim for claim in CLAIMS if claim.name == "two_points_of_a_strong_negation_are_impossible"),
]
GRID = [Rational(k, 6) for k in range(7)]


@pytest.mark.parametrize("claim", SOME, ids=lambda claim: claim.name)
def test_a_false_claim_is_refuted_by_formulas_that_can_be_typed_in(claim):
    verdict = check(claim, timeout=300)
    assert verdict.status == "refuted"
    assert "Counterexample" in repr(verdict.counterexample)
    for value in verdict.counterexample.values.values():
        if isinstance(value, Implication | Modifier | TNorm):
            typed = type(value)(spelt(value.formula))
            points = [(a, b)[: value.arity] for a in GRID for b in GRID]
            assert all(typed.value(*point) == value.value(*point) for point in points)


def test_every_written_candidate_keeps_to_the_unit_interval():
    for candidate in families.modifiers():
        Modifier(candidate.known.formula)
    for candidate in [*families.tnorms(), *families.aggregations(), *families.implications()]:
        TNorm(candidate.known.formula)


def test_bijections_come_with_their_inverses():
    for there, back in families.bijections():
        assert all(back.known.value(there.known.value(a)) == a for a in GRID)


@pytest.mark.parametrize("kind", [Implication, TNorm])
def test_the_estimate_of_a_construction_is_near_its_formula(kind):
    start = families.implications()[5] if kind is Implication else families.tnorms()[2]
    for candidate in growth.variations(start, kind):
        exact, _ = operator_and_parameters(candidate.head)
        for a, b in [(GRID[5], GRID[2]), (GRID[2], GRID[1]), (GRID[6], GRID[3])]:
            with numpy.errstate(all="ignore"):
                estimated = candidate(numpy.float64(a), numpy.float64(b))
            assert estimated == pytest.approx(float(exact.value(a, b)))


@pytest.mark.parametrize(
    ("long", "short"),
    [
        ("1 - max(0, x - y)", "min(1, 1 - x + y)"),
        ("x if x <= y else x if x <= y/2 else y", "x if x <= y else y"),
        ("min(min(1, x), min(1, y))", "min(x, y)"),
    ],
)
def test_a_formula_is_shown_in_its_simplest_form(long, short):
    assert spelt(simplest(parse_formula(long, []), Domain(symbols(2)))) == short


def test_the_prover_is_handed_no_free_placeholder():
    """It would fill one as a hole, and so take a <= b for a <= a."""
    a, b = terms.placeholder("a", Sort.DEGREE), terms.fresh(Sort.DEGREE)
    either = terms.disjunction([terms.le(a, b), terms.le(b, a)])
    assert oracle._is_proved(terms.for_all([b], either))
    assert not oracle._is_proved(terms.for_all([b], terms.le(a, b)))


def test_a_candidate_is_screened_at_its_own_breakpoints():
    """This hedge fails to be monotone only on an interval that no grid has a point in."""
    I = Implication("1 - x*(1 - y)*(1 + y/10)")
    found = check(hedge_is_monotone.without("residuated"), I=I, lattice="unit").counterexample
    h = found.values["h"]
    ends = sorted({*GRID, *h.formula.atoms(Rational)})
    degrees = sorted({*ends, *((a + b) / 2 for a, b in pairwise(ends))})
    values = [h(degree) for degree in degrees]
    assert values != sorted(values)
    assert all(h(I(a, b)) <= I(h(a), h(b)) for a in degrees for b in degrees)
