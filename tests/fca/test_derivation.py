"""Fixed points, limits, queries and the array route, against the definitions."""

import random
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational, Symbol, sqrt

from exactfca import (
    STANDARD_LABELS,
    Chain,
    Concept,
    Context,
    Enclosure,
    Implication,
    InputError,
    Label,
    LinguisticVariable,
    exact,
    fodor,
    goedel,
    goguen,
    kleene_dienes,
    lukasiewicz,
    reichenbach,
    yager,
    zadeh,
)
from exactfca.algebra.implications import IMPLICATIONS
from exactfca.errors import Undecided
from exactfca.fca.derivation import BinaryRelation
from exactfca.fca.fast_derivation import _derive_degrees
from exactfca.fca.grades import rounded
from exactfca.fca.residuated import is_residuated

SEEDS = st.integers(0, 9999)


def sample(seed, steps, n=3, m=3):
    chance = random.Random(seed)
    first, *rows = (
        [Rational(chance.randint(0, steps), steps) for _ in range(m)] for _ in range(n + 1)
    )
    R = Context(rows)
    return R, R.attribute_set(first)


def float_limits(R, B, I):
    """Cousot's two limits from a set of attributes, by many steps in floats."""
    rows = [[float(cell) for cell in row] for row in R.rows]

    def psi(d):
        extent = [min(map(I, d, row)) for row in rows]
        return [min(map(I, extent, column)) for column in zip(*rows, strict=True)]

    for pick in max, min:
        d = [float(each) for each in B.degrees]
        for _ in range(700):
            d = list(map(pick, d, psi(d)))
        for _ in range(700):
            d = psi(d)
        yield d


@settings(max_examples=40)
@given(SEEDS, st.sampled_from([lukasiewicz, goedel, goguen, fodor]))
def test_a_residuum_has_one_nearest_concept(seed, I):
    R, B = sample(seed, 6)
    extent = R.down(B, I)
    assert set(R.fixed_points(B, I)) == {Concept(extent, R.up(extent, I))}


@settings(max_examples=40)
@given(SEEDS)
def test_fixed_points_lie_between_the_concepts_around_the_set(seed):
    R, B = sample(seed, 4)
    R, A = R.transposed().on(Chain(5)), B.degrees
    A, concepts = R.object_set(A), list(R.concepts(kleene_dienes))
    lower, upper = R.fixed_points(A, kleene_dienes)
    assert lower in concepts and upper in concepts and lower.extent <= upper.extent
    assert all(c.extent <= lower.extent for c in concepts if c.extent <= A)
    assert all(c.extent >= upper.extent for c in concepts if c.extent >= A)


@settings(max_examples=10)
@given(SEEDS)
def test_reichenbach_limits_are_exact(seed):
    R, B = sample(seed, 5)
    expected = float_limits(R, B, lambda x, y: 1 - x + x * y)
    for found, limit in zip(R.fixed_points(B, reichenbach), expected, strict=True):
        assert R.down(found.intent, reichenbach) == found.extent
        assert R.up(found.extent, reichenbach) == found.intent
        assert [*map(float, found.intent.degrees)] == pytest.approx(limit, abs=1e-9)


@pytest.mark.parametrize("I", [yager, Implication("1 - x + x*sqrt(y)"), Implication("sqrt(x*y)")])
def test_irrational_terms_are_skipped_only_where_they_cannot_be_least(I):
    R, B = sample(0, 4, n=5, m=6)
    assert tuple(_derive_degrees(R, B.degrees, I, 1)) == BinaryRelation.down(R, B, I).degrees


def test_a_slow_limit_with_a_long_denominator():
    R = Context([["1/1000003"]])
    assert R.concept(R.object_set([1]), reichenbach).extent["x1"] == Rational(1000003, 2000005)


@pytest.mark.parametrize(
    ("I", "in_floats"),
    [
        (yager, lambda x, y: y**x),
        (Implication("1 - x^2 + x^2*y"), lambda x, y: 1 - x * x * (1 - y)),
    ],
)
def test_an_irrational_limit_is_enclosed_and_marked(I, in_floats):
    R = Context([["0.12", "0.6"], ["0.7", "0.4"]])
    B = R.attribute_set(["0.123456789", 1])
    for found, limit in zip(R.fixed_points(B, I), float_limits(R, B, in_floats), strict=True):
        assert isinstance(found, Enclosure)
        for low, value, high in zip(
            found.intent.low.degrees, limit, found.intent.high.degrees, strict=True
        ):
            assert low - 1e-14 <= value <= high + 1e-14 and high - low < 1e-9
    with pytest.raises(InputError, match="fixed_points"):
        R.concept(B, I)


@pytest.mark.parametrize("steps", [8, 30])
def test_an_iteration_that_is_cut_short_still_encloses_its_limit(monkeypatch, steps):
    R = Context([["0.12", "0.6"], ["0.7", "0.04"]])
    A = R.object_set([1, "0.3"])
    limits = R.fixed_points(A, reichenbach)
    monkeypatch.setattr("exactfca.fca.iteration.MAX_STEPS", steps)
    monkeypatch.setattr("exactfca.fca.limits.MAX_CELLS_SOLVED", 0)
    for limit, found in zip(limits, R.fixed_points(A, reichenbach), strict=True):
        assert found.extent.low <= limit.extent <= found.extent.high
        assert found.intent.low <= limit.intent <= found.intent.high
        assert all(0 < degree < 1 for end in found.extent for degree in end.degrees)


@pytest.mark.parametrize("mode", ["half-down", "half-up", "half-even", "floor", "ceiling"])
@pytest.mark.parametrize("grades", [2, 9, [0, "1/3", "1/2", 1]])
def test_rounding_on_arrays_is_rounding_cell_by_cell(grades, mode):
    for I in goguen, reichenbach, Implication("(1 - x + y)/2 * (1 - 1/10^30)"):
        assert rounded(I, Chain(grades), mode).table == I.on(Chain(grades), mode).table


def test_without_monotony_no_limit_is_claimed():
    R = Context([["1/2"]])
    with pytest.raises(Undecided, match="decrease"):
        R.fixed_points(R.object_set([1]), Implication("x * y"))


def test_a_cycle_is_reported():
    turn = Implication([["1/2"] * 3, [1] * 3, [0] * 3])
    R = Context([[0]], lattice=Chain(3))
    with pytest.raises(InputError, match="cycle"):
        R.fixed_points(R.object_set([0]), turn)


@settings(max_examples=60)
@given(SEEDS, st.sampled_from([3, 10, 2**40 + 1, 10**30]), st.sampled_from(list(IMPLICATIONS)))
def test_the_array_route_agrees_with_the_definition(seed, steps, name):
    I = IMPLICATIONS[name]
    R, B = sample(seed, 3 if I is yager else steps)
    A = R.object_set(B.degrees)
    assert tuple(_derive_degrees(R, B.degrees, I, 1)) == BinaryRelation.down(R, B, I).degrees
    assert tuple(_derive_degrees(R, A.degrees, I, 0)) == BinaryRelation.up(R, A, I).degrees


@settings(max_examples=40)
@given(SEEDS, st.sampled_from([lukasiewicz, goedel, goguen]), st.data())
def test_a_query_is_the_stated_procedure(seed, I, data):
    R, _ = sample(seed, 10)
    wanted = {y: data.draw(st.sampled_from(list(STANDARD_LABELS))) for y in R.attributes}
    extents = [
        STANDARD_LABELS[t](R).concept(R.attribute_set({y: 1}), I).extent for y, t in wanted.items()
    ]
    answer = R.query(wanted, I)
    assert answer.degrees == reduce(I.tnorm, extents)
    assert [degree for _, degree in answer.ranking] == sorted(answer.degrees.degrees)[::-1]
    dual = R.transposed().query(wanted, I).degrees
    assert dual.sort is R.attribute_set().sort and dual.degrees == answer.degrees.degrees


def test_grouping_takes_the_minimum_within_a_label():
    R, wanted = Context([[0.8, 0.8]]), {"y1": Label(1, 1), "y2": "1..1"}
    assert R.query(wanted)["x1"] == exact(0.6) and "y1=1..1" in repr(R.query(wanted))
    assert R.query(wanted, group_by_label=True)["x1"] == exact(0.8)


def test_a_query_needs_a_t_norm(table1):
    wanted = {"y2": "high", "y4": "high"}
    with pytest.raises(InputError, match="no t-norm"):
        table1.query(wanted, kleene_dienes)
    high = STANDARD_LABELS["high"](table1)
    a, b = (high.concept(high.attribute_set({y: 1}), kleene_dienes).extent for y in wanted)
    assert table1.query(wanted, kleene_dienes, tnorm=goedel.tnorm).degrees == a & b


def test_shared_names_need_a_side():
    R = Context([[1, 0], [0.4, 1]], "ab", "ab")
    with pytest.raises(InputError, match="both an object and an attribute"):
        R.query({"a": "high"})
    assert R.query({"a": "high"}, side="objects")["b"] == 0
    assert R.query({"a": "high"}, side="attributes")["b"] == exact(0.5)


@pytest.mark.parametrize("name", sorted(IMPLICATIONS))
def test_residuation_is_recognised_from_a_formula_or_a_table(name):
    I, expected = IMPLICATIONS[name], name in ("lukasiewicz", "goedel", "goguen", "fodor")
    assert is_residuated(I) == expected
    assert I is yager or is_residuated(Implication.unchecked(formula=I.formula)) == expected
    assert not I.is_closed_on(Chain(5)) or is_residuated(I.on(Chain(5))) == expected


def test_cores_must_partition_the_chain():
    assert [STANDARD_LABELS.describe(k / 10) for k in (2, 3, 5)] == ["low", "medium-low", "medium"]
    with pytest.raises(InputError, match="1/4 lies in no core"):
        LinguisticVariable(STANDARD_LABELS, grades=5)
    with pytest.raises(InputError, match="1/2 lies in the cores of cold and warm"):
        LinguisticVariable({"cold": (0, 0.5), "warm": (0.5, 1)}, grades=3)


def test_symbols_are_derived_but_not_iterated():
    R = Context([[Symbol("p")]])
    assert R.up(R.object_set([1]), reichenbach)["y1"] == Symbol("p")
    with pytest.raises(InputError, match="needs numbers"):
        R.fixed_points(R.object_set([1]), zadeh)


def test_globalization_knows_1_in_any_spelling():
    R = Context([[(sqrt(2) + 1) * (sqrt(2) - 1), 0]])
    assert R.validity(({"y1": 1}, {"y2": 1}), reichenbach, "globalization") == 0
