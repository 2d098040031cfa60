import pickle
from itertools import product

import pytest
from sympy import Rational, sqrt

from exactfca import (
    UNIT,
    Chain,
    FiniteLattice,
    InputError,
    goedel,
    heyting,
    interval_implication,
    lukasiewicz,
    product_implication,
)

PENTAGON = FiniteLattice.from_order([(0, "a"), ("a", "b"), ("b", 1), (0, "c"), ("c", 1)])
LATTICES = [
    (Chain(5), 5),
    (Chain([0, 1, "1/3", sqrt(2) / 2]), 4),
    (PENTAGON, 5),
    (FiniteLattice.boolean(3), 8),
    (FiniteLattice.product(Chain(2), Chain(3)), 6),
    (FiniteLattice.intervals(Chain(4)), 10),
]


@pytest.mark.parametrize(("L", "size"), LATTICES)
def test_meets_and_joins_are_the_bounds_of_the_order(L, size):
    assert (len(L), L.meet([]), L.join([])) == (size, 1, 0)
    for a, b, c in product(L, repeat=3):
        assert L.le(c, L.meet([a, b])) == (L.le(c, a) and L.le(c, b))
        assert L.le(L.join([a, b]), c) == (L.le(a, c) and L.le(b, c))
    assert pickle.loads(pickle.dumps(L)) == L


def test_intervals_are_ordered_by_both_ends():
    L = FiniteLattice.intervals(Chain(3))
    assert L.meet(["[0, 1]", "[0.5, 0.5]"]) == L.degree("[0, 1/2]")
    assert not L.le("[0, 1]", "1/2")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Chain(1), "2 to"),
        (lambda: Chain("11"), "not '11'"),
        (lambda: FiniteLattice.from_order([0, 1]), "pairs"),
        (lambda: FiniteLattice.from_order([(0, 2), (0, "2"), (2, 1), ("2", 1)]), "written 2"),
        (lambda: FiniteLattice.product(UNIT, Chain(2)), "finite lattice"),
        (lambda: FiniteLattice.intervals(3), "over a chain"),
        (lambda: goedel.on(3), "finite lattice"),
        (lambda: Chain(["1/2", 1]), "0 and 1"),
        (lambda: Chain(3).degree("1/3"), "not a grade"),
        (lambda: UNIT.degree("1.01"), "outside"),
        (lambda: FiniteLattice.from_order([(0, "a"), (0, "b")]), "a and b have no join"),
        (lambda: FiniteLattice.from_order([("a", "b"), ("b", "a")]), "not an order"),
        (lambda: FiniteLattice.boolean(1000), "2 to 1024"),
        (lambda: heyting(PENTAGON), "not distributive"),
    ],
)
def test_bad_lattices_are_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()


@pytest.mark.parametrize(
    ("rounding", "tenths"),
    [
        ("half-down", [1, 2, 1, 2, 3]),
        ("half-up", [2, 3, 1, 2, 3]),
        ("half-even", [2, 2, 1, 2, 3]),
        ("floor", [1, 2, 1, 1, 3]),
        ("ceiling", [2, 3, 2, 2, 3]),
    ],
)
def test_rounding(rounding, tenths):
    rounded = [Chain(11).round(v, rounding) for v in ("0.15", "0.25", "0.125", "0.19", "0.3")]
    assert rounded == [Rational(k, 10) for k in tenths]


@pytest.mark.parametrize(
    "I",
    [
        heyting(FiniteLattice.boolean(2)),
        product_implication(goedel.on(Chain(3)), lukasiewicz.on(Chain(3))),
        interval_implication(lukasiewicz.on(Chain(3))),
    ],
)
def test_implications_off_chains_are_residua(I):
    L, T = I.lattice, I.tnorm
    for a, b, c in product(L, repeat=3):
        assert L.le(T(a, c), b) == L.le(c, I(a, b))
        assert T(T(a, b), c) == T(a, T(c, b))
