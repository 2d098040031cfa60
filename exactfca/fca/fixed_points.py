"""The concepts that a set leads to, by Cousot's iteration of φ = down∘up.

lower: iterate d ∧ φ(d) to its limit, then φ to its limit. upper: the same with d ∨ φ(d).
For a residuated implication both are φ(A). A set of attributes is iterated by up∘down.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from exactfca.algebra.implications import lukasiewicz
from exactfca.algebra.operators import Operator
from exactfca.algebra.traced import describe
from exactfca.errors import InputError, Undecided
from exactfca.fca import bulk
from exactfca.fca.context import Context
from exactfca.fca.derivation import Concept
from exactfca.fca.grades import require_implication
from exactfca.fca.iteration import Bounds, Degrees, Iteration
from exactfca.fca.sets import FuzzySet
from exactfca.late import late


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
    found = [_concept(iteration, given.degrees, falling) for falling in (True, False)]
    return FixedPoints(*(found[::-1] if iteration.side else found))


def _concept(iteration: Iteration, start: Degrees, falling: bool) -> Concept | Enclosure:
    combine = iteration.R.lattice.meet if falling else iteration.R.lattice.join

    def towards(degrees: Degrees) -> Degrees:
        return bulk.each_pair(lambda a, b: combine([a, b]), degrees, iteration.phi(degrees))

    known = _limit(iteration, Bounds(start, start), towards, falling)
    known = _limit(iteration, known, iteration.phi, not falling)
    own = Bounds(*(FuzzySet.of(iteration.universe, each) for each in known))
    other = iteration.R.universes[1 - iteration.side]
    order = -1 if iteration.side else 1
    if known.low == known.high:
        with suppress(Undecided):
            return Concept(
                *[own.low, FuzzySet.of(other, iteration.derive(known.low, iteration.side))][::order]
            )
    derived = Bounds(*(FuzzySet.of(other, each) for each in _limits(iteration).derived(known)))
    return Enclosure(*[own, derived][::order])


def _limit(
    iteration: Iteration, start: Bounds, step: Callable[[Degrees], Degrees], falling: bool
) -> Bounds:
    if start.low == start.high:
        with suppress(Undecided):
            reached = iteration.stop(start.low, step)
            return Bounds(reached, reached)
    return _limits(iteration).limit(start, falling)  # type: ignore[no-any-return]


def _limits(iteration: Iteration) -> Any:
    """Imported late, since few iterations fail to stop."""
    from exactfca.fca.limits import Limits

    return Limits(iteration)
