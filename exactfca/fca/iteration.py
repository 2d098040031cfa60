"""The steps of φ = down∘up, taken exactly for as long as that is feasible."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

import sympy

from exactfca.algebra.intervals import ends, numbers_of
from exactfca.algebra.lattices import UNIT
from exactfca.algebra.operators import Operator
from exactfca.errors import InputError, Undecided
from exactfca.fca.coded import CodedContext
from exactfca.fca.fast_derivation import derive
from exactfca.fca.sets import FuzzySet
from exactfca.runtime import deadline

Degrees = tuple[Any, ...]
MAX_OPERATIONS = 24
MAX_ROOT = 1000
MAX_CELLS_WITH_TOWERS = 100
MIN_STEPS, MAX_STEPS, MAX_CELLS_VISITED = 8, 600, 3_000_000


class Bounds(NamedTuple):
    low: Any
    high: Any


class Iteration:
    """φ on the degrees of the objects (side 0) or of the attributes (side 1)."""

    def __init__(self, R: CodedContext, I: Operator, side: int) -> None:
        self.R, self.I, self.side, self.universe = R, I, side, R.universes[side]
        self.derive = lru_cache(maxsize=8)(self._derive)
        self.steps = steps_within(MAX_CELLS_VISITED, R)
        formula = getattr(I, "of_numbers", I).formula
        self._may_not_stop = formula is not None and numbers_of(R.lattice) is UNIT
        powers = () if formula is None else formula.atoms(sympy.Pow)
        self._has_exponents = any(power.exp.free_symbols for power in powers)

    def _derive(self, degrees: Degrees, side: int) -> Degrees:
        deadline.tick()
        # sympy would factorise integers with as many digits as the root's degree.
        if self._has_exponents and any(d.is_Rational and d.q > MAX_ROOT for d in _numbers(degrees)):
            raise Undecided(f"a root of degree above {MAX_ROOT} is not taken exactly")
        is_large = len(self.R.codes) > MAX_CELLS_WITH_TOWERS
        if self._has_exponents and is_large and not all(d.is_Rational for d in _numbers(degrees)):
            raise Undecided("irrational exponents are too slow to compare in a large table")
        given = FuzzySet.of(self.R.universes[side], degrees)
        return derive(self.R, given, self.I, side).degrees  # type: ignore[no-any-return]

    def phi(self, degrees: Degrees) -> Degrees:
        return self.derive(self.derive(degrees, self.side), 1 - self.side)

    def stop(self, degrees: Degrees, step: Callable[[Degrees], Degrees]) -> Degrees:
        """Where the steps stop; Undecided if, on [0,1], they show no sign of it."""
        landmark, bits = degrees, 0
        for taken in count(1):
            if (following := step(degrees)) == degrees:
                break
            if following == landmark:
                raise InputError(
                    f"under {self.I} the iteration goes round in a cycle; Cousot's fixed points "
                    "need an implication that decreases in its first argument"
                )
            degrees = following
            if taken & (taken - 1) == 0:
                landmark = degrees
            if self._may_not_stop and taken > 1:
                bits = bits or _bits(degrees)
                if taken > self.steps or _bits(degrees) > 2 * bits + 64 or _is_unwieldy(degrees):
                    raise Undecided("the iteration does not stop")
        return degrees


def steps_within(cells: int, R: CodedContext) -> int:
    return max(MIN_STEPS, min(MAX_STEPS, cells // max(1, len(R.codes))))


def _numbers(degrees: Degrees) -> list[Any]:
    """The ends of the degrees; none for the elements of a lattice that holds no numbers."""
    return [end for degree in degrees for end in ends(degree) if end.is_number]


def _bits(degrees: Degrees) -> int:
    return max((end.q.bit_length() for end in _numbers(degrees) if end.is_Rational), default=1)


def _is_unwieldy(degrees: Degrees) -> bool:
    irrational = (end for end in _numbers(degrees) if not end.is_Rational)
    return any(end.count_ops() > MAX_OPERATIONS for end in irrational)
