"""The numbers printed in the paper, in tenths."""

import runpy
from pathlib import Path

import pytest

from exactfca import STANDARD_LABELS, Chain, kleene_dienes, lukasiewicz
from exactfca.algebra.implications import implication

TENTHS = Chain(11)
QUERY = {"y1": "low", "y2": "high", "y3": "low", "y4": "high"}


def tenths(degrees):
    return [10 * degree for degree in degrees.degrees]


@pytest.mark.parametrize(
    ("label", "start", "extent", "intent"),
    [
        (None, {"x1": 1, "x3": 1}, [10, 1, 10, 1, 1], [1, 10, 1, 9]),
        (None, {"y2": 1, "y4": 1}, [10, 0, 9, 1, 0], [2, 10, 1, 10]),
        (None, {"x5": 1}, [1, 0, 3, 2, 10], [8, 2, 10, 0]),
        (None, {"y1": 1}, [10, 9, 1, 0, 8], [10, 2, 1, 1]),
        ("high", {"x5": 1}, [1, 0, 1, 0, 10], [10, 2, 10, 0]),
        ("high", {"y1": 1}, [10, 10, 1, 0, 10], [10, 1, 0, 0]),
        (None, {"x2": 1, "x5": 1}, [10, 10, 3, 2, 10], [8, 1, 0, 0]),
        ("high", {"x2": 1, "x5": 1}, [10, 10, 1, 0, 10], [10, 1, 0, 0]),
        ("medium-low", {"x2": 1, "x5": 1}, None, [2, 7, 0, 5]),
        (None, {"x2": 0.5, "x5": 1}, None, [8, 2, 5, 0]),
        ("high", {"x2": 0.5, "x5": 1}, None, [10, 2, 5, 0]),
        ("low", {"y1": 1, "y3": 1}, [0, 1, 1, 0, 0], [10, 9, 10, 10]),
    ],
)
def test_derived_concepts(table1, label, start, extent, intent):
    R = STANDARD_LABELS[label].on(TENTHS)(table1) if label else table1
    given = R.object_set(start) if min(start) in R.objects else R.attribute_set(start)
    concept = R.concept(given, lukasiewicz)
    assert tenths(concept.intent) == intent
    assert extent in (None, tenths(concept.extent))


@pytest.mark.parametrize("grouped", [False, True])
def test_the_closing_query(table1, grouped):
    rounded = table1.query(QUERY, grades=11, group_by_label=grouped)
    assert tenths(rounded.degrees) == [0, 0, 1, 0, 0]
    unrounded = table1.query(QUERY, group_by_label=grouped)
    assert [8 * degree for degree in unrounded.degrees.degrees] == [0, 0, 1, 0, 0]


@pytest.mark.parametrize(
    ("name", "count"),
    [("lukasiewicz", 1943), ("goedel", 46), ("fodor", 1212), ("kleene_dienes", 601)],
)
def test_concept_counts(table1, name, count):
    assert table1.concepts(implication(name)).count() == count


def test_kleene_dienes_fixed_points(table1):
    lower, upper = table1.fixed_points(table1.object_set({"x1": 1, "x3": 1}), kleene_dienes)
    assert lower == upper
    assert (tenths(lower.extent), tenths(lower.intent)) == ([9, 1, 9, 1, 1], [1, 9, 1, 9])


def test_the_script_shows_both_sides_of_remark_1(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "paper.py"))
    output = capsys.readouterr().out
    assert "t(up(A) in R)   {y1: 1, y2: 1/5, y3: 3/5, y4: 0}" in output
    assert "up(A) in R_t    {y1: 1, y2: 1/5, y3: 1/2, y4: 0}" in output
