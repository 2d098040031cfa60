"""A claim at thousands of points at once, in floats. They say where to look, and decide nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial, reduce
from typing import Any

import numpy
import sympy

from exactfca.algebra.adjoints import closed_tnorm
from exactfca.errors import Undecided
from exactfca.logic.terms import Op, Sort, Term
from exactfca.refuter.interpreter import Environment, Places
from exactfca.refuter.reals import OnFormulas
from exactfca.refuter.sizes import Size

# Numbers that lie closer than this are taken to be equal.
NOISE = 1e-9
MAX_CASES = 5000
# A threshold that is all but a fraction with this denominator is taken to be that fraction.
_DENOMINATOR = 2**7 * 3**3 * 5**2 * 7
_FOLDS: dict[Any, Any] = {
    sympy.Add: numpy.add,
    sympy.Mul: numpy.multiply,
    sympy.Min: numpy.minimum,
    sympy.Max: numpy.maximum,
    sympy.And: numpy.logical_and,
    sympy.Or: numpy.logical_or,
}
_FUNCTIONS: dict[Any, Any] = {
    sympy.Pow: lambda base, exponent: numpy.where(abs(base) < NOISE**1.5, 0, base) ** exponent,
    sympy.Abs: numpy.abs,
    sympy.exp: numpy.exp,
    sympy.log: numpy.log,
    sympy.Not: numpy.logical_not,
    sympy.ITE: numpy.where,
    sympy.Le: lambda a, b: ~(a - b > NOISE),
    sympy.Ge: lambda a, b: ~(b - a > NOISE),
    sympy.Eq: lambda a, b: ~(abs(a - b) > NOISE),
    sympy.Lt: lambda a, b: b - a > NOISE,
    sympy.Gt: lambda a, b: a - b > NOISE,
    sympy.Ne: lambda a, b: abs(a - b) > NOISE,
}


class Estimates(OnFormulas):
    """`samples` has an array for each unknown number and point."""

    true, false = numpy.True_, numpy.False_

    def __init__(self, size: Size, samples: Mapping[Term, Any], known: Mapping[Term, Term]) -> None:
        super().__init__(size, [leaf for leaf in known if not leaf.args], known, size)
        self._samples = samples
        for leaf, places in samples.items():
            if leaf.sort.is_universe:
                self.points[leaf] = Places(places == k for k in range(size[leaf.sort]))

    def all(self, truths: Iterable[Any]) -> Any:
        return reduce(numpy.logical_and, truths, self.true)

    def negate(self, truth: Any) -> Any:
        return ~truth

    def choice(self, number: int) -> Sequence[Any]:
        raise Undecided("the size and the points of a sample are given")

    def unknown(self, leaf: Term) -> Any:
        return self._samples[leaf]

    def constant(self, degree: Any, sort: Sort) -> Any:
        return estimate(degree, {})

    def meet(self, degrees: list[Any], sort: Sort) -> Any:
        return reduce(numpy.minimum, degrees)

    def join(self, degrees: list[Any], sort: Sort) -> Any:
        return reduce(numpy.maximum, degrees)

    def ite(self, test: Any, yes: Any, no: Any) -> Any:
        return numpy.where(test, yes, no)

    def le(self, a: Any, b: Any, sort: Sort) -> Any:
        return _FUNCTIONS[sympy.Le](a, b)

    def eq(self, a: Any, b: Any, sort: Sort) -> Any:
        return _FUNCTIONS[sympy.Eq](a, b)

    def formula(self, formula: Any, values: dict[Any, Any]) -> Any:
        return estimate(formula, values)

    def apply(
        self, head: Term, environment: Environment, points: tuple[int, ...], degrees: list[Any]
    ) -> Any:
        if head.op is Op.TNORM and head.args[0].op is Op.GIVEN and lacks_formula(head):
            I = head.args[0]
            tnorm = partial(tnorm_estimate, lambda *pair: self.apply(I, environment, (), [*pair]))
            # A family has a member of its own at each sample.
            return tnorm(*degrees) if I.args else _once_for_each_pair(tnorm, *degrees)
        return super().apply(head, environment, points, degrees)

    def continuous(self, term: Term) -> Any:
        raise Undecided("samples do not show continuity")


def _once_for_each_pair(function: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
    """The function on two arrays, worked out once for each distinct pair of their entries."""
    pairs, places = numpy.unique(a + 1j * b, return_inverse=True)
    return function(pairs.real.copy(), pairs.imag.copy())[places]


def lacks_formula(head: Term) -> bool:
    """Whether it is a t-norm that is known only as an infimum."""
    return head.op is Op.TNORM and not (
        head.args[0].op is Op.GIVEN and closed_tnorm(head.args[0].data)
    )


def tnorm_estimate(I: Callable[..., Any], a: Any, b: Any, bound: tuple[Any, ...] = ()) -> Any:
    """inf{c : b <= I(a, c)}. Where I is flat at 1, the search stops well short of it."""
    found = turn(lambda c: b - I(a, c) > NOISE / 1000, (a, b, *bound))
    return numpy.where(found > 1 - NOISE**0.4, 1.0, found)


def extent(bound: tuple[Any, ...]) -> tuple[int, int]:
    """The number of axes and of cases that the bound degrees span."""
    shape = numpy.broadcast_shapes(*(numpy.shape(degree) for degree in bound))
    return len(shape), int(numpy.prod(shape))


def turn(is_below: Callable[[Any], Any], bound: tuple[Any, ...]) -> Any:
    """The degree at which a condition that holds for small degrees stops holding."""
    axes, cases = extent(bound)
    ways = max(2, min(32, MAX_CASES // cases))
    cuts = numpy.arange(1, ways).reshape(-1, *[1] * axes)
    low, width = numpy.zeros([1] * axes), 1.0
    while width > NOISE / 100:
        width /= ways
        trials = low + width * cuts
        low = low + width * (is_below(trials) & (trials > 0)).sum(axis=0)
    fraction = numpy.rint(low * _DENOMINATOR) / _DENOMINATOR
    return numpy.where(abs(fraction - low) < 10 * NOISE, fraction, low)


def estimate(e: Any, values: Mapping[Any, Any]) -> Any:
    """A formula in floats, at these values of its symbols."""
    results: list[Any] = []
    for function, operands in _steps(e):
        if function:
            results.append(function(*[results[place] for place in operands]))
        elif not isinstance(operands, sympy.Basic):
            results.append(operands)
        elif operands in values:
            results.append(values[operands])
        else:
            raise Undecided(f"{operands} has no estimate")
    return results[-1]


@lru_cache(4096)
def _steps(e: Any) -> list[tuple[Any, Any]]:
    """Each part of a formula once: a function with the places of its operands, or a leaf."""
    steps: list[tuple[Any, Any]] = []

    def added(function: Any, operands: Any) -> int:
        steps.append((function, operands))
        return len(steps) - 1

    @cache
    def place(part: Any) -> int:
        if part is sympy.true or part is sympy.false:
            return added(None, numpy.bool_(bool(part)))
        if isinstance(part, sympy.Piecewise):
            found = place(part.args[-1].expr)
            for value, holds in reversed(part.args[:-1]):
                found = added(numpy.where, (place(holds), place(value), found))
            return found
        if part.func in _FOLDS:
            return reduce(lambda *pair: added(_FOLDS[part.func], pair), map(place, part.args))
        if part.is_Pow and part.exp == 2:
            return added(numpy.square, [place(part.base)])
        if part.func in _FUNCTIONS:
            return added(_FUNCTIONS[part.func], [*map(place, part.args)])
        is_real = getattr(part, "is_number", False) and part.is_real
        return added(None, numpy.float64(part) if is_real else part)

    return steps[: place(e) + 1]
