"""Operators and derivations on long lists of degrees. Short ones go by the definitions."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cmp_to_key, reduce
from typing import TYPE_CHECKING, Any

import sympy

from exactfca.algebra.degrees import compare, evaluate
from exactfca.algebra.lattices import UNIT, Chain, FiniteLattice
from exactfca.algebra.operators import Operator

if TYPE_CHECKING:
    from exactfca.fca.context import Context

MANY = 2000
BLOCK = 1 << 17


def apply(operator: Operator, *columns: Sequence[Any]) -> list[Any]:
    """The operator at each row of the columns."""
    if len(columns[0]) >= MANY and operator.formula is not None:
        from exactfca.fca.kernels.ratios import NotRational, Ratios, evaluate_all

        with suppress(NotRational):
            point = dict(zip(operator.variables, map(Ratios.of, columns), strict=True))
            return evaluate_all(operator.formula, point).spread((len(columns[0]),)).exact()
    return list(map(cache(operator), *columns))


def ignores_zero(I: Operator) -> bool:
    """Whether I(0, z) = 1 is evident for every z, so that non-members drop out of a derivation."""
    if isinstance(I.lattice, FiniteLattice):
        return all(index == len(I.lattice) - 1 for index in I.table[0])
    x, y = I.variables
    return bool(evaluate(I.formula, {x: sympy.S.Zero, y: sympy.Dummy(nonnegative=True)}) == 1)


def derive(R: Context, degrees: Sequence[Any], I: Operator, side: int) -> list[Any]:
    """up (side 0) or down (side 1) of a set with these degrees, in a context without symbols."""
    import numpy as np

    from exactfca.fca.kernels.ratios import NotRational

    codes = R.code_array.T if side else R.code_array
    if ignores_zero(I):
        members = [place for place, degree in enumerate(degrees) if degree is not sympy.S.Zero]
        codes, degrees = codes[np.array(members, int)], [degrees[place] for place in members]
    if not len(codes):
        return [sympy.S.One] * codes.shape[1]
    if I.formula is not None:
        with suppress(NotRational):
            return _by_ratios(R, codes, degrees, I)
    return _by_distinct_pairs(R, codes, degrees, I)


def _by_ratios(R: Context, codes: Any, degrees: Sequence[Any], I: Operator) -> list[Any]:
    from exactfca.fca.kernels.ratios import Ratios, evaluate_all

    x, y = I.variables
    given, derived = Ratios.of(degrees)[:, None], []
    step = max(1, BLOCK // len(codes))
    for start in range(0, codes.shape[1], step):
        block = codes[:, start : start + step]
        terms = evaluate_all(I.formula, {x: given, y: R.ratios[block]})
        derived += terms.spread(block.shape).least().exact()
    return derived


def _by_distinct_pairs(R: Context, codes: Any, degrees: Sequence[Any], I: Operator) -> list[Any]:
    import numpy as np

    numbers: dict[Any, int] = {}
    given = np.array([numbers.setdefault(degree, len(numbers)) for degree in degrees])
    distinct, size = list(numbers), len(R.values)
    keys = given[:, None] * size + codes
    pairs = np.unique(keys)
    terms = [I(distinct[pair // size], R.values[pair % size]) for pair in pairs.tolist()]
    places = np.searchsorted(pairs, keys)

    L = R.lattice
    if isinstance(L, FiniteLattice) and not isinstance(L, Chain):
        meets, indices = np.array(L.meets), np.array([L.index(term) for term in terms])[places]
        return [L.elements[k] for k in reduce(lambda a, b: meets[a, b], indices).tolist()]
    ranked = sorted(dict.fromkeys(map(UNIT.degree, terms)), key=cmp_to_key(compare))
    rank = {term: place for place, term in enumerate(ranked)}
    return [ranked[k] for k in np.array([rank[term] for term in terms])[places].min(0).tolist()]
