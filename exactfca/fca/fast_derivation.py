"""up and down of given sets in a given context: on arrays, unless the context is tiny."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, reduce
from typing import Any

import sympy

from exactfca.algebra.intervals import Intervals, ends, spanning
from exactfca.algebra.lattice_implications import IntervalImplication, implication_on
from exactfca.algebra.lattices import UNIT, Chain, FiniteLattice
from exactfca.algebra.operators import Operator
from exactfca.algebra.worlds import is_in_a_claim
from exactfca.fca.bulk import each_pair, sort_keys
from exactfca.fca.coded import CodedContext, Numbering
from exactfca.fca.derivation import BinaryRelation
from exactfca.fca.residuated import is_ordered
from exactfca.fca.sets import FuzzySet
from exactfca.numbers.degrees import evaluate

# Fewer cells than this go by the definition, which spares a small job the loading of numpy.
FEW_CELLS = 32
BLOCK = 1 << 17


def is_given(R: CodedContext, start: Any, I: Any) -> bool:
    """Whether these are a set and an implication, with nothing unknown in sight."""
    if is_in_a_claim() or not (isinstance(start, FuzzySet) and isinstance(I, Operator)):
        return False
    return I.arity == 2 and not (R.is_symbolic or start.is_symbolic or I.parameters)


def derive(R: CodedContext, given: Any, I: Operator, side: int) -> Any:
    """up (side 0) or down (side 1)."""
    definition = BinaryRelation.down if side else BinaryRelation.up
    if not is_given(R, given, I):
        return definition(R, given, I)
    I, universe = implication_on(R.lattice, I), R.universes[side]
    if not given.universe.fits(universe) or len(R.codes) < FEW_CELLS:
        return definition(R, given, I)
    if isinstance(I, IntervalImplication):
        derived = _derive_ends(R, given.degrees, I, side)
    elif isinstance(R.lattice, Intervals):
        derived = _derive_degrees(R.on(I.lattice), given.degrees, I, side)
    else:
        derived = _derive_degrees(R, given.degrees, I, side)
    target = R.universes[1 - side]
    is_in_lattice = R.lattice is UNIT and not isinstance(I, IntervalImplication)
    return FuzzySet.of(target, derived) if is_in_lattice else R.set_over(target, derived)


def _derive_ends(
    R: CodedContext, degrees: Sequence[Any], I: IntervalImplication, side: int
) -> Sequence[Any]:
    low, high = I.lift(
        lambda given, bound: _derive_degrees(bound, given, I.of_numbers, side),
        lambda *both: each_pair(lambda *pair: UNIT.meet(pair), *both),
        list(zip(*map(ends, degrees), strict=True)),
        R.bounds,
    )
    return each_pair(spanning, low, high)


def _derive_degrees(R: CodedContext, degrees: Sequence[Any], I: Operator, side: int) -> list[Any]:
    from exactfca.fca.kernels.ratios import NotRational

    if I.formula is not None:
        with suppress(NotRational):
            return derive_rational(R, degrees, I, side)
    return derive_by_terms(R, degrees, I, side, I)


@cache
def ignores_zero(I: Operator) -> bool:
    """Whether I(0, z) = 1 is evident for every z, so that non-members drop out of a derivation."""
    if isinstance(I.lattice, FiniteLattice):
        return all(index == len(I.lattice) - 1 for index in I.table[0])
    x, y = I.variables
    with suppress(ArithmeticError):
        return bool(evaluate(I.formula, {x: sympy.S.Zero, y: sympy.Dummy(nonnegative=True)}) == 1)
    return False


def _members(R: CodedContext, degrees: Sequence[Any], side: int, sparse: bool) -> tuple[Any, Any]:
    codes = R.code_array.T if side else R.code_array
    places = [k for k, degree in enumerate(degrees) if degree is not sympy.S.Zero]
    if not sparse or len(places) == len(degrees):
        return codes, degrees
    return codes[places], [degrees[k] for k in places]


def derive_rational(R: CodedContext, degrees: Sequence[Any], I: Operator, side: int) -> list[Any]:
    """NotRational unless the data and the formula stay within the rational numbers."""
    from exactfca.fca.kernels.ratios import Ratios, evaluate_all

    codes, degrees = _members(R, degrees, side, ignores_zero(I))
    if not len(codes):
        return [sympy.S.One] * codes.shape[1]
    x, y = I.variables
    given, derived = Ratios.of(degrees)[:, None], []
    step = max(1, BLOCK // len(codes))
    for start in range(0, codes.shape[1], step):
        block = codes[:, start : start + step]
        terms = evaluate_all(I.formula, {x: given, y: R.ratios[block]})
        derived += terms.spread(block.shape).least().exact()
    return derived


def derive_by_terms(
    R: CodedContext, degrees: Sequence[Any], I: Operator, side: int, term: Callable[..., Any]
) -> list[Any]:
    """The infima of `term`, which is I or a bound on it, called once for each pair that counts."""
    import numpy as np

    codes, degrees = _members(R, degrees, side, ignores_zero(I))
    if not len(codes):
        return [sympy.S.One] * codes.shape[1]
    numbers = Numbering()
    given = np.array([numbers[degree] for degree in degrees])
    distinct, size = list(numbers), len(R.values)
    pairs = given[:, None] * size + codes
    if is_ordered(I, 0) and is_ordered(I, 1):
        # A term counts only if its cell is less than that of every member of greater degree.
        falling = np.argsort(-_ranks(distinct)[given])
        lowest = np.minimum.accumulate(_ranks(R.values)[codes[falling]])
        pairs = np.where(np.diff(lowest, axis=0, prepend=size), pairs[falling], pairs[falling[0]])
    pairs, places = np.unique(pairs, return_inverse=True)
    terms = [term(distinct[pair // size], R.values[pair % size]) for pair in pairs.tolist()]

    L = R.lattice
    if isinstance(L, FiniteLattice) and not isinstance(L, Chain):
        meets, indices = np.array(L.meets), np.array([*map(L.index, terms)], int)[places]
        return [L.elements[k] for k in reduce(lambda a, b: meets[a, b], indices).tolist()]
    terms = list(map(UNIT.degree, terms))
    ranks = _ranks(terms)
    return [terms[k] for k in np.argsort(ranks)[ranks[places].min(axis=0)].tolist()]


def _ranks(degrees: Sequence[Any]) -> Any:
    import numpy as np

    return np.argsort(sorted(range(len(degrees)), key=sort_keys(degrees).__getitem__))
