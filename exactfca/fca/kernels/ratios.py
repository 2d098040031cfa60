"""A formula at a million rational points at once, as arrays of numerators and denominators."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from math import lcm
from typing import Any

import numpy as np
import sympy

from exactfca.fca.kernels.bits import Array

MAX_COMMON_BITS = 256
MAX_EXPONENT = 16


class NotRational(Exception):
    """A value or an operation leaves the rational numbers."""


def _size(a: Any) -> int:
    return abs(a) if isinstance(a, int) else max(-int(a.min(initial=0)), int(a.max(initial=0)))


def _times(a: Any, b: Any) -> Any:
    """The product, in Python's integers wherever it, or a sum of two, could overflow."""
    if isinstance(a, int):
        return a * b if isinstance(b, int) else _times(b, a)
    if a.dtype != object and max(1, _size(a)) * max(1, _size(b)) >= 1 << 62:
        a = a.astype(object)
    return a if isinstance(b, int) and b == 1 else a * b


def _choose(condition: Any, a: Any, b: Any) -> Array:
    return np.where(
        condition, *(_array(side) if isinstance(side, int) else side for side in (a, b))
    )


def _array(integers: Any) -> Array:
    wide = np.array(integers, object)
    return wide.astype(np.int64) if _size(wide) < 1 << 62 else wide


@dataclass(frozen=True)
class Ratios:
    """An array of fractions, as numerators `above` and denominators `below`.

    Each side is an integer array, or one integer for all; denominators are positive.
    """

    above: Any
    below: Any

    @staticmethod
    def of(values: Sequence[Any]) -> Ratios:
        if not all(getattr(value, "is_Rational", False) for value in values):
            raise NotRational
        common = 1
        for denominator in {value.q for value in values}:
            if (common := lcm(common, denominator)).bit_length() > MAX_COMMON_BITS:
                return Ratios(_array([v.p for v in values]), _array([v.q for v in values]))
        return Ratios(_array([value.p * (common // value.q) for value in values]), common)

    def __getitem__(self, index: Any) -> Ratios:
        below = self.below if isinstance(self.below, int) else self.below[index]
        return Ratios(self.above[index], below)

    def spread(self, shape: tuple[int, ...]) -> Ratios:
        below = self.below if isinstance(self.below, int) else np.broadcast_to(self.below, shape)
        above = _array(self.above) if isinstance(self.above, int) else self.above
        return Ratios(np.broadcast_to(above, shape), below)

    def aligned(self, other: Ratios) -> tuple[Any, Any, Any]:
        """Both numerators over one denominator, and that denominator."""
        mine, theirs = other.below, self.below
        if isinstance(mine, int) and isinstance(theirs, int):
            mine, theirs = lcm(mine, theirs) // theirs, lcm(mine, theirs) // mine
        return _times(self.above, mine), _times(other.above, theirs), _times(self.below, mine)

    def __add__(self, other: Ratios) -> Ratios:
        a, b, below = self.aligned(other)
        wide = any(isinstance(side, int) and _size(side) >= 1 << 62 for side in (a, b))
        return Ratios(np.add(a, b, dtype=object) if wide else a + b, below)

    def __mul__(self, other: Ratios) -> Ratios:
        return Ratios(_times(self.above, other.above), _times(self.below, other.below))

    def inverse(self) -> Ratios:
        """1/x; any value for 0, which a valid operator meets only in a dead branch."""
        signs = np.where(self.above < 0, -1, 1)
        return Ratios(_times(self.below, signs), _choose(self.above == 0, 1, abs(self.above)))

    def compare(self, relation: Any, other: Ratios) -> Any:
        return relation(*self.aligned(other)[:2])

    def where(self, condition: Any, other: Ratios) -> Ratios:
        if isinstance(self.below, int) and isinstance(other.below, int):
            a, b, below = self.aligned(other)
            return Ratios(_choose(condition, a, b), below)
        pairs = (self.above, other.above), (self.below, other.below)
        return Ratios(*(_choose(condition, *pair) for pair in pairs))

    def least(self) -> Ratios:
        """The minimum along the first axis."""
        rest = self
        while not isinstance(rest.below, int) and len(rest.above) > 1:
            half = (len(rest.above) + 1) // 2
            rest = _pick(operator.le, rest[:half], rest[-half:])
        return (
            Ratios(rest.above.min(axis=0), rest.below) if isinstance(rest.below, int) else rest[0]
        )

    def floor_of(self, factor: int) -> Any:
        """The floor of each value times an integer."""
        below = _array(self.below) if isinstance(self.below, int) else self.below
        return _times(self.above, factor) // below

    def places_in(self, ascending: Ratios) -> Array | None:
        """The index of each value in a list over one denominator; None unless all are found."""
        if not isinstance(ascending.below, int):
            return None
        places = np.searchsorted(ascending.above, self.floor_of(ascending.below))
        places = places.clip(max=len(ascending.above) - 1)
        return places if self.compare(operator.eq, ascending[places]).all() else None

    def exact(self) -> list[sympy.Rational]:
        """A one-dimensional array as sympy numbers."""
        below = _array(self.below) if isinstance(self.below, int) else self.below
        common = np.gcd(self.above, below)
        sides = ((side // common).tolist() for side in (self.above, below))
        return list(map(cache(sympy.Rational.from_coprime_ints), *sides))


def _pick(relation: Any, a: Ratios, b: Ratios) -> Ratios:
    return a.where(a.compare(relation, b), b)


_RELATIONS = {
    sympy.Eq: operator.eq,
    sympy.Ne: operator.ne,
    sympy.Lt: operator.lt,
    sympy.Le: operator.le,
    sympy.Gt: operator.gt,
    sympy.Ge: operator.ge,
}
_FOLDS = {
    sympy.Add: operator.add,
    sympy.Mul: operator.mul,
    sympy.And: operator.and_,
    sympy.Or: operator.or_,
    sympy.Min: lambda a, b: _pick(operator.le, a, b),
    sympy.Max: lambda a, b: _pick(operator.ge, a, b),
}


def evaluate_all(e: Any, point: Mapping[Any, Ratios]) -> Any:
    """A formula or condition at each point; the formula must be defined at all of them."""
    if e in point:
        return point[e]
    if e is sympy.true or e is sympy.false:
        return np.bool_(bool(e))
    if e.is_Rational:
        return Ratios(e.p, e.q)
    if e.is_Pow and e.exp.is_Integer and 0 < abs(e.exp) <= MAX_EXPONENT:
        base = evaluate_all(e.base, point)
        return reduce(operator.mul, [base if e.exp > 0 else base.inverse()] * abs(int(e.exp)))
    if isinstance(e, sympy.Piecewise):
        value = evaluate_all(e.args[-1].expr, point)
        for branch, holds in reversed(e.args[:-1]):
            value = evaluate_all(branch, point).where(evaluate_all(holds, point), value)
        return value
    if e.func in _FOLDS:
        return reduce(_FOLDS[e.func], (evaluate_all(part, point) for part in e.args))
    if e.func in _RELATIONS:
        left, right = (evaluate_all(side, point) for side in e.args)
        return left.compare(_RELATIONS[e.func], right)
    if isinstance(e, sympy.Not):
        return np.logical_not(evaluate_all(e.args[0], point))
    if isinstance(e, sympy.Abs):
        value = evaluate_all(e.args[0], point)
        return Ratios(abs(value.above), value.below)
    raise NotRational
