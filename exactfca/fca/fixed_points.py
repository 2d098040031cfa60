"""The concepts that a set leads to, by Cousot's iteration of φ = down∘up.

lower: iterate d ∧ φ(d) to its limit, then φ to its limit. upper: the same with d ∨ φ(d).
For a residuated implication both are φ(A). A set of attributes is iterated by up∘down.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from exactfca.algebra.intervals import Intervals
from exactfca.algebra.lattice_implications import IntervalImplication
from exactfca.algebra.operators import Operator
from exactfca.algebra.traced import describe
from exactfca.errors import InputError, Undecided
from exactfca.fca import bulk
from exactfca.fca.coded import CodedContext
from exactfca.fca.derivation import Concept
from exactfca.fca.grades import require_implication
from exactfca.fca.iteration import Bounds, Degrees, Iteration
from exactfca.fca.residuated import is_evidently_residuated, is_ordered, is_residuated
from exactfca.fca.sets import FuzzySet

if TYPE_CHECKING:
    from exactfca.fca.limits import Limits


@dataclass(frozen=True)
class Enclosure:
    """Stands for a concept that is not known exactly. Each degree lies within its bounds."""

    extent: Bounds
    intent: Bounds

    def _repr_html_(self) -> str:
        from exactfca.report.notebook_data import enclosure_html

        return enclosure_html(self)


class FixedPoints(NamedTuple):
    """Cousot's two fixed points. The extent of `lower` lies inside that of `upper`."""

    lower: Concept | Enclosure
    upper: Concept | Enclosure

    def _repr_html_(self) -> str:
        from exactfca.report.notebook_data import fixed_points_html

        return fixed_points_html(self)


def fixed_points(
    R: CodedContext, start: FuzzySet, I: Operator, bounds: bool = False
) -> FixedPoints:
    """Both of Cousot's fixed points from a set of objects or of attributes.

    >>> from exactfca import Context, reichenbach
    >>> R = Context([["1/2"]])
    >>> R.fixed_points(R.object_set([1]), reichenbach).lower
    Concept(extent={x1: 2/3}, intent={y1: 2/3})
    """
    require_implication(I)
    if not isinstance(start, FuzzySet):
        raise InputError(f"start from R.object_set or R.attribute_set, not {describe(start)}")
    if R.is_symbolic or start.is_symbolic:
        raise InputError("the iteration needs numbers; with symbols, use R.up and R.down")
    is_closure = is_evidently_residuated(I)
    if bounds:
        I = getattr(I, "of_numbers", I)
        is_closure, I = is_residuated(I), _enclosing(R, I)
    iteration = Iteration(R, I, side=R.side_of(start))
    if start.universe != R.universes[iteration.side]:
        raise InputError(f"this {start.sort.noun} belongs to another context")
    given = start if start.lattice == R.lattice else R.set_over(iteration.universe, start.degrees)
    if is_closure:
        with suppress(Undecided):
            return FixedPoints(*[_closure(iteration, given.degrees)] * 2)
    found = [_concept(iteration, given.degrees, falling) for falling in (True, False)]
    return FixedPoints(*(found[::-1] if iteration.side else found))


def nearest_concept(R: CodedContext, start: FuzzySet, I: Operator) -> Concept:
    """The fixed point that a set leads to; InputError if there is no single exact one."""
    lower, upper = fixed_points(R, start, I)
    if lower != upper or not isinstance(lower, Concept):
        found = "two different concepts" if lower != upper else "a limit known only by bounds"
        raise InputError(
            f"under {I} this set leads to {found}; see both fixed points with `exactfca "
            "derive` (in Python, R.fixed_points(A, I))"
        )
    return lower


def _enclosing(R: CodedContext, I: Any) -> Any:
    """On intervals, the lift of I that bounds its value at any numbers in them; otherwise I."""
    if not bulk.acts_on_ends(I, R.lattice):
        return I
    if not (is_ordered(I, 0) and is_ordered(I, 1)):
        raise InputError(
            f"bounds over intervals need an implication that falls in its first argument and "
            f"rises in its second, and {I} is not known to"
        )
    return IntervalImplication(I, Intervals(R.lattice.ends), residuated=False)


def _closure(iteration: Iteration, start: Degrees) -> Concept:
    """The concept after one round of derivation, which is enough under a residuum."""
    side, universes = iteration.side, iteration.R.universes
    halves = {1 - side: iteration.derive(start, side), side: iteration.phi(start)}
    if not getattr(iteration.I, "residuated", True):
        # Bounds lose the fact that a closure lies above its start.
        halves[side] = tuple(map(iteration.R.lattice.join, zip(start, halves[side], strict=True)))
    return Concept(*(FuzzySet.of(universes[half], halves[half]) for half in (0, 1)))


def _concept(iteration: Iteration, start: Degrees, falling: bool) -> Concept | Enclosure:
    combine = iteration.R.lattice.meet if falling else iteration.R.lattice.join

    def towards(degrees: Degrees) -> Degrees:
        return bulk.each_pair(lambda a, b: combine([a, b]), degrees, iteration.phi(degrees))

    known = _limit(iteration, Bounds(start, start), towards, falling)
    known = _limit(iteration, known, iteration.phi, not falling)
    own = Bounds(*(FuzzySet.of(iteration.universe, bound) for bound in known))
    other = iteration.R.universes[1 - iteration.side]
    order = -1 if iteration.side else 1
    if known.low == known.high:
        with suppress(Undecided):
            return Concept(
                *[own.low, FuzzySet.of(other, iteration.derive(known.low, iteration.side))][::order]
            )
    derived = Bounds(*(FuzzySet.of(other, bound) for bound in _limits(iteration).derived(known)))
    return Enclosure(*[own, derived][::order])


def _limit(
    iteration: Iteration, start: Bounds, step: Callable[[Degrees], Degrees], falling: bool
) -> Bounds:
    if start.low == start.high:
        with suppress(Undecided):
            reached = iteration.stop(start.low, step)
            return Bounds(reached, reached)
    return _limits(iteration).limit(start, falling)


def _limits(iteration: Iteration) -> Limits:
    """The finder of limits. It is imported late, since few iterations fail to stop."""
    from exactfca.fca.limits import Limits

    return Limits(iteration)
