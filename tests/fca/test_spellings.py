"""What is right in a claim is right on a table."""

import copy
import pickle

import numpy as np
import pytest
import sympy
from sympy import Rational, Symbol, sqrt

from exactfca import (
    Chain,
    Context,
    FiniteLattice,
    InputError,
    Label,
    Modifier,
    exists,
    forall,
    goedel,
    implies,
    inf,
    where,
    yager,
)

R = Context([["0.8", 0, "0.5", "0.1"]])
B = R["x1", :]
HALF = Rational(1, 2)
TESTS = [
    (lambda a: a >= 0.8, [1, 0, 0, 0]),
    (lambda a: 0.1 >= a, [0, 1, 0, 1]),
    (lambda a: a == 0.1, [0, 0, 0, 1]),
    (lambda a: a == "1/2", [0, 0, 1, 0]),
    (lambda a: a != "0.5", [1, 1, 0, 1]),
    (lambda a: a < "0.5000000000000001", [0, 1, 1, 1]),
    (lambda a: ~(a == 0), [1, 0, 1, 1]),
    (lambda a: ~(a == 0) & ~(a > HALF), [0, 0, 1, 1]),
    (lambda a: ~(a == 0) == (a > HALF), [1, 1, 0, 0]),
    (lambda a: implies(~(a == 0), a & 0.5 == "1/2"), [1, 1, 1, 0]),
    (lambda a: (1 - a) | "0.3" == 0.3, [1, 0, 0, 0]),
    (lambda a: a * 0.1 == "0.08", [1, 0, 0, 0]),
    (lambda a: 1 / a >= 0, [1, 0, 1, 1]),
    (lambda a: a / a != 1, [0, 1, 0, 0]),
    (lambda a: a**0.5 & 1 >= "0.7", [1, 0, 1, 0]),
    (lambda a: (a - 0.5) ** 0.5 >= 0, [1, 0, 1, 0]),
    (lambda a: goedel(0.8, a) & 1 == 0.1, [0, 0, 0, 1]),
    (lambda a: where(a == 0, 0.8, "0.1") | a >= 0.8, [1, 1, 0, 0]),
    (lambda a: (a == 0) is True, [0, 1, 0, 0]),
]


@pytest.mark.parametrize(("test", "expected"), TESTS)
def test_a_test_of_a_cell(test, expected):
    assert R.map(lambda a: where(test(a), 1, 0)).rows == (tuple(expected),)
    assert R.attribute_set(lambda y: 1 if test(B[y]) else 0).degrees == tuple(expected)
    assert [int(test(R["x1", y])) for y in R.attributes] == expected
    table = Modifier(lambda a: where(test(a), 1, 0), Chain(11))
    assert list(table(B).degrees) == expected


def test_statements_about_sets_can_be_negated():
    assert not ~(B <= B) and not ~(B == B) and ~(B != B) and ~(R < R)
    assert not ~forall(R.attributes, lambda y: B[y] <= 0.8)
    assert not exists(R.attributes, lambda y: ~(y == y))
    assert B & 0 == 0 and B != 0 and inf(R.attributes, lambda y: B[y] | 0.1) == 0.1


def test_equal_irrational_cells_are_equal():
    assert Context([[sqrt(3 - 2 * sqrt(2))]]) == Context([[sqrt(2) - 1]])


def test_quoted_decimals_are_exact_in_functions_and_printed_doubles_in_cells():
    almost = "0.999999999999999"
    assert Context([[almost]]).rows == ((1,),)
    exact = 1 - Rational(1, 10**15)
    assert R.map(lambda a: almost).rows[0][0] == (B | almost).degrees[0] == exact
    assert goedel(1, almost) == Label(almost, 1).a == exact


def test_elements_of_a_lattice_have_the_same_spellings():
    diamond = FiniteLattice.from_order([(0, "a"), (0, "b"), ("a", 1), ("b", 1)])
    table = Context([[0, "a", "b", 1]], lattice=diamond)
    a = table["x1", "y2"]
    assert table.map(lambda c: 1 if ~(c <= a) else 0).rows == ((0, 0, 1, 1),)
    assert table.map(lambda c: where(c < a, 1, c & 1 & a)).rows == ((1, a, 0, a),)


def test_a_symbolic_cell_takes_both_branches():
    u = Symbol("u")
    (cell,) = Context([[u]]).map(lambda a: where(a == 0, 1, a)).rows[0]
    assert [cell.subs(u, value) for value in (0, HALF)] == [1, HALF]


def test_a_cell_with_no_value_is_refused():
    with pytest.raises(InputError, match="column 2"):
        R.map(lambda a: a / a)


def test_a_degree_is_still_a_sympy_number():
    half, root, u = B["y3"], yager(HALF, HALF), Symbol("u")
    assert isinstance(half, Rational) and isinstance(root, sympy.Mul)
    assert sqrt(2) / 2 == root and sympy.simplify(root**2 - half) == 0
    assert sympy.srepr(u * half + sympy.Max(half, 0)) == sympy.srepr(u / 2 + HALF)
    assert (float(half), str(root), sympy.latex(half)) == (0.5, "sqrt(2)/2", r"\frac{1}{2}")
    assert pickle.loads(pickle.dumps(half)) == copy.deepcopy(half) == HALF and {HALF: 1}[half]
    assert not B["y2"] and sympy.sympify(B["y2"]) is sympy.S.Zero
    assert sum(B[y] > 0 for y in R.attributes) == 3 and half * (half > 0) == half
    assert sympy.Matrix([2]) * half == sympy.Matrix([1]) and np.float64(0.8) == B["y1"]
    assert np.array([B[y] == 0 for y in R.attributes]).dtype == bool


def test_a_text_is_not_read_letter_by_letter_as_degrees_or_names():
    R = Context([[1], [0], [1]], objects=["1", "0", "101"])
    for given in "101", 1:
        with pytest.raises(InputError, match="a set takes"):
            R.object_set(given)
    with pytest.raises(InputError, match="lists of names"):
        R.select("10")
    assert dict(R.object_set({"101"})) == {"1": 0, "0": 0, "101": 1}
