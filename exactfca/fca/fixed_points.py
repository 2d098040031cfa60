"""The concepts that a set leads to, by Cousot's iteration of φ = down∘up.

lower: iterate d ∧ φ(d) to its limit, then φ to its limit. upper: the same with d ∨ φ(d).
For a residuated implication both are φ(A). A set of attributes is iterated by up∘down.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

import sympy

from exactfca import deadline
from exactfca.algebra.implications import lukasiewicz
from exactfca.algebra.lattices import UNIT
from exactfca.algebra.operators import Operator
from exactfca.algebra.traced import describe
from exactfca.errors import InputError, Undecided
from exactfca.fca import bulk
from exactfca.fca.context import Context
from exactfca.fca.derivation import Concept
from exactfca.fca.grades import require_implication
from exactfca.fca.sets import FuzzySet
from exactfca.late import late

Degrees = tuple[Any, ...]
MAX_OPERATIONS = 24
MAX_ROOT = 1000
MAX_CELLS_WITH_TOWERS = 100
MIN_STEPS, MAX_STEPS, MAX_CELLS_VISITED = 8, 600, 3_000_000


class Bounds(NamedTuple):
    low: Any
    high: Any


@dataclass(frozen=True)
class Enclosure:
    """Stands for a concept that is not known exactly. Each degree lies within its bounds."""

    extent: Bounds
    intent: Bounds

    _repr_html_ = late("report.notebook_data", "enclosure_html")


class FixedPoints(NamedTuple):
    """Named by their extents: lower lies below upper."""

    lower: Concept | Enclosure
    upper: Concept | Enclosure

    def _repr_html_(self) -> Any:
        return late("report.notebook_data", "fixed_points_html")(self)


def fixed_points(R: Context, start: FuzzySet, I: Operator = lukasiewicz) -> FixedPoints:
    """Both of Cousot's fixed points from a set of objects or of attributes.

    >>> from exactfca import reichenbach
    >>> R = Context([["1/2"]])
    >>> R.fixed_points(R.object_set([1]), reichenbach).lower
    Concept(extent={x1: 2/3}, intent={y1: 2/3})
    """
    require_implication(I)
    if not isinstance(start, FuzzySet):
        raise InputError(f"start from R.object_set or R.attribute_set, not {describe(start)}")
    if R.is_symbolic or start.is_symbolic:
        raise InputError("the iteration needs numbers; with symbols, use R.up and R.down")
    iteration = Iteration(R, I, side=int(start.universe.sort is not R.objects.sort))
    if start.universe != R.universes[iteration.side]:
        raise InputError(f"this {start.sort.value} belongs to another context")
    given = start if start.lattice == R.lattice else R.set_over(iteration.universe, start.degrees)
    found = [iteration.concept(given.degrees, falling) for falling in (True, False)]
    return FixedPoints(*(found[::-1] if iteration.side else found))


class Iteration:
    """φ on the degrees of the objects (side 0) or of the attributes (side 1)."""

    def __init__(self, R: Context, I: Operator, side: int) -> None:
        self.R, self.I, self.side, self.universe = R, I, side, R.universes[side]
        self.derive = lru_cache(maxsize=8)(self._derive)
        self.steps = max(MIN_STEPS, min(MAX_STEPS, MAX_CELLS_VISITED // max(1, len(R.codes))))
        powers = I.formula.atoms(sympy.Pow) if I.formula is not None else ()
        self._has_exponents = any(each.exp.free_symbols for each in powers)

    def _derive(self, degrees: Degrees, side: int) -> Degrees:
        deadline.tick()
        # sympy would factorise integers with as many digits as the root's degree.
        if self._has_exponents and any(d.is_Rational and d.q > MAX_ROOT for d in degrees):
            raise Undecided(f"a root of degree above {MAX_ROOT} is not taken exactly")
        is_large = len(self.R.codes) > MAX_CELLS_WITH_TOWERS
        if self._has_exponents and is_large and not all(d.is_Rational for d in degrees):
            raise Undecided("irrational exponents are too slow to compare in a large table")
        given = FuzzySet.of(self.R.universes[side], degrees)
        return (self.R.down if side else self.R.up)(given, self.I).degrees  # type: ignore[no-any-return]

    def phi(self, degrees: Degrees) -> Degrees:
        return self.derive(self.derive(degrees, self.side), 1 - self.side)

    def concept(self, start: Degrees, falling: bool) -> Concept | Enclosure:
        combine = self.R.lattice.meet if falling else self.R.lattice.join

        def towards(degrees: Degrees) -> Degrees:
            return bulk.each_pair(lambda a, b: combine([a, b]), degrees, self.phi(degrees))

        known = self._limit(Bounds(start, start), towards, falling)
        known = self._limit(known, self.phi, not falling)
        own = Bounds(*(FuzzySet.of(self.universe, each) for each in known))
        other = self.R.universes[1 - self.side]
        order = -1 if self.side else 1
        if known.low == known.high:
            with suppress(Undecided):
                return Concept(
                    *[own.low, FuzzySet.of(other, self.derive(known.low, self.side))][::order]
                )
        derived = Bounds(*(FuzzySet.of(other, each) for each in self._limits().derived(known)))
        return Enclosure(*[own, derived][::order])

    def _limit(self, start: Bounds, step: Callable[[Degrees], Degrees], falling: bool) -> Bounds:
        if start.low == start.high:
            with suppress(Undecided):
                reached = self._stop(start.low, step)
                return Bounds(reached, reached)
        return self._limits().limit(start, falling)  # type: ignore[no-any-return]

    def _limits(self) -> Any:
        from exactfca.fca.limits import Limits

        return Limits(self)

    def _stop(self, degrees: Degrees, step: Callable[[Degrees], Degrees]) -> Degrees:
        """Where the steps stop; Undecided if, on [0,1], they show no sign of it."""
        endless = self.R.lattice is UNIT and self.I.formula is not None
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
            if endless and taken > 1:
                bits = bits or _bits(degrees)
                if taken > self.steps or _bits(degrees) > 2 * bits + 64 or _is_unwieldy(degrees):
                    raise Undecided("the iteration does not stop")
        return degrees


def _bits(degrees: Degrees) -> int:
    return max((each.q.bit_length() for each in degrees if each.is_Rational), default=1)


def _is_unwieldy(degrees: Degrees) -> bool:
    return any(not each.is_Rational and each.count_ops() > MAX_OPERATIONS for each in degrees)
