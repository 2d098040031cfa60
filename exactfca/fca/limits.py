"""The limit of an iteration that does not stop on [0,1]: exactly, or between certain bounds.

φ is monotone, so the falling iteration from A tends to the greatest d ≤ A with d ≤ φ(d). Steps
rounded up stay above that limit. Steps rounded down, once they stop, give some such d, which
lies below it. Within those bounds z3 looks for a fixed point with no other above it.
The rising iteration is the mirror image.
"""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import Any

import sympy
from mpmath.libmp import to_rational
from sympy import Rational, S

from exactfca.algebra.operators import Operator
from exactfca.errors import Undecided
from exactfca.fca import bulk, fast_derivation
from exactfca.fca.iteration import MIN_STEPS, Bounds, Degrees, Iteration, steps_within
from exactfca.fca.kernels.ratios import NotRational
from exactfca.fca.residuated import is_ordered
from exactfca.logic.terms import symbols
from exactfca.numbers.degrees import compare, enclosure, evaluate, greatest, least
from exactfca.reals.transcendental import is_algebraic
from exactfca.runtime import deadline
from exactfca.solvers.smt import Script, Solver, call, numeral

GRIDS = tuple(10**power for power in range(12, 0, -1))
MAX_CELLS_VISITED = 30_000_000
# Interval arithmetic is slow, so a run on one grid ends after this many irrational terms.
MAX_TERMS = 3000
BITS = 96
MAX_CELLS_SOLVED = 2500
SECONDS = 3


class Limits:
    def __init__(self, iteration: Iteration) -> None:
        self.R, self.I, self.side = iteration.R, iteration.I, iteration.side
        self.steps, self.terms = steps_within(MAX_CELLS_VISITED, self.R), 0
        if self.R.lattice.ends is not None:
            raise Undecided(
                f"under {self.I} the iteration on these intervals does not stop; choose finite "
                "--grades with --round-data and --round-implication"
            )
        if not is_ordered(self.I, 0):
            raise Undecided(
                f"the iteration does not stop, and its limit cannot be bounded because {self.I} "
                "is not known to decrease in its first argument; choose finite --grades"
            )

    def limit(self, start: Bounds, falling: bool) -> Bounds:
        box = self._box(start, falling)
        if start.low == start.high and box.low != box.high:
            with suppress(Undecided):
                exact = self._solve(start.low, box, falling)
                return Bounds(exact, exact)
        return box

    def derived(self, known: Bounds) -> Bounds:
        """Bounds on the other half of the concept."""
        ends = ((up, self._derive(known[not up], self.side, up)) for up in (False, True))
        return Bounds(*(tuple(_round(degree, GRIDS[0], up) for degree in end) for up, end in ends))

    def _box(self, start: Bounds, falling: bool) -> Bounds:
        """Bounds on the limit, from steps that are rounded to grids.

        Every step bounds the limit on the side it comes from; only a stop does on the other.
        """
        near, far = (
            tuple(_rational_bound(degree, upward) for degree in start[upward])
            for upward in (falling, not falling)
        )
        near, stride = self._rounded_steps(near, GRIDS[0], self.steps, falling, upward=falling)
        far = bulk.each_pair(lambda *ends: (least if falling else greatest)([*ends]), near, far)
        # Only a grid coarser than the steps can overtake the limit, and the coarsest soon does.
        *finer, coarsest = GRIDS
        steps = max(MIN_STEPS, self.steps // 8)
        for grid in [fine for fine in finer if fine * stride <= 1] + [coarsest] * 4:
            far, left = self._rounded_steps(far, grid, steps, falling, upward=not falling)
            if not left:
                break
        else:
            far = (S.Zero if falling else S.One,) * len(far)
        return Bounds(far, near) if falling else Bounds(near, far)

    def _rounded_steps(
        self, degrees: Degrees, grid: int, steps: int, falling: bool, upward: bool
    ) -> tuple[Degrees, Rational]:
        """Where the steps lead, and the length of the last one, which is 0 at a stop."""
        onward = -1 if falling else 1

        def move(old: Any, image: Any) -> Any:
            if compare(image, old) != onward:
                return old
            return new if compare(new := _round(image, grid, upward), old) == onward else old

        self.terms = 0
        for step in range(steps):
            derived = self._derive(degrees, self.side, not upward)
            image = self._derive(derived, 1 - self.side, upward)
            previous, degrees = degrees, bulk.each_pair(move, degrees, image)
            if previous == degrees or (step >= MIN_STEPS and self.terms > MAX_TERMS):
                break
        strides = bulk.each_pair(lambda old, new: onward * (new - old), previous, degrees)
        return degrees, greatest([S.Zero, *set(strides)])

    def _derive(self, degrees: Degrees, side: int, upward: bool) -> Degrees:
        """A rational bound on a derivation."""
        deadline.tick()
        degrees = tuple(_rational_bound(degree, not upward) for degree in degrees)
        with suppress(NotRational):
            return tuple(fast_derivation.derive_rational(self.R, degrees, self.I, side))

        def term(degree: Any, cell: Any) -> Any:
            self.terms += 1
            return _term_bounds(self.I.formula, degree, cell)[upward]

        return tuple(fast_derivation.derive_by_terms(self.R, degrees, self.I, side, term))

    def _solve(self, start: Degrees, box: Bounds, falling: bool) -> Degrees:
        if len(self.R.codes) > MAX_CELLS_SOLVED or not is_algebraic(self.I.formula):
            raise Undecided("the limit is not solved for")
        script, names = self._equations(start, box, falling)
        solver = Solver(str(script))
        simplest = map(numeral, map(_simplest_between, *box))
        hint = call("and", *(call("=", *pair) for pair in zip(names, simplest, strict=True)))
        with solver.supposing(hint):
            found = solver.satisfiable(SECONDS)
        if not (found or _is_linear(self.I)):
            raise Undecided("the limit is no simple fraction")
        for _ in range(4):
            if not (found or solver.satisfiable(SECONDS)):
                break
            candidate = tuple(map(solver.value, names))
            values = [script.formula(degree, {}) for degree in candidate]
            pairs = zip(names, values, strict=True)
            further = [call(">" if falling else "<", name, value) for name, value in pairs]
            script.require(call("or", *further))
            solver = Solver(str(script))
            if not (found := solver.satisfiable(SECONDS)):
                return candidate
        raise Undecided("the fixed points within the bounds are too many")

    def _equations(self, start: Degrees, box: Bounds, falling: bool) -> tuple[Script, list[str]]:
        """d = start ∧ φ(d), or with ∨ when rising, for d within the box."""
        script, (x, y) = Script(), self.I.variables
        rows = self.R.transposed().rows if self.side else self.R.rows
        own = [script.declare(f"d{i}") for i in range(len(rows))]
        columns = list(zip(*rows, strict=True))

        def extreme(name: str, sign: str, terms: list[str]) -> str:
            script.require(call("and", *(call(sign, name, term) for term in terms)))
            script.require(call("or", *(call("=", name, term) for term in terms)))
            return name

        def infimum(name: str, degrees: list[str], cells: Degrees) -> str:
            points = ({x: d, y: script.formula(c, {})} for d, c in zip(degrees, cells, strict=True))
            terms = [script.formula(self.I.formula, point) for point in points]
            return extreme(script.declare(name), "<=", ["1.0", *terms])

        other = [infimum(f"b{j}", own, column) for j, column in enumerate(columns)]
        for name, row, given, low, high in zip(own, rows, start, *box, strict=True):
            image = infimum(f"phi_{name}", other, row)
            extreme(name, "<=" if falling else ">=", [script.formula(given, {}), image])
            script.require(call("<=", numeral(low), name, numeral(high)))
        return script, own


def _is_linear(I: Operator) -> bool:
    """Whether I is piecewise linear in its first argument, which makes every limit rational."""
    x = I.variables[0]
    return not any(power.has(x) for power in I.formula.atoms(sympy.Pow)) and all(
        sum(factor.has(x) for factor in product.args) < 2 for product in I.formula.atoms(sympy.Mul)
    )


def _round(value: Rational, grid: int, upward: bool) -> Rational:
    steps = -(-value.p * grid // value.q) if upward else value.p * grid // value.q
    return Rational(steps, grid)


def _rational_bound(value: Any, upward: bool) -> Rational:
    return value if value.is_Rational else _round(_ends(value)[upward], GRIDS[0], upward)


def _ends(degree: Any) -> list[Rational]:
    """Rational bounds on a number known to lie in [0,1]."""
    interval = enclosure(degree, BITS)
    low, high = interval._mpi_
    return [
        Rational(*to_rational(low)) if interval.a > 0 else S.Zero,
        Rational(*to_rational(high)) if interval.b < 1 else S.One,
    ]


@lru_cache(maxsize=1 << 16)
def _term_bounds(formula: Any, degree: Any, cell: Any) -> list[Rational]:
    point = dict(zip(symbols(2), (degree, cell), strict=True))

    def written(e: Any) -> Any:
        """The live branch at the point, with its powers left standing."""
        if isinstance(e, sympy.Piecewise):
            return written(next(v for v, holds in e.args if evaluate(holds, point) is S.true))
        if not e.free_symbols or not e.args:
            return point.get(e, e)
        first, *rest = map(written, e.args)
        if not isinstance(e, sympy.Min | sympy.Max):
            return e.func(first, *rest, evaluate=False)
        side = Rational(1 if isinstance(e, sympy.Max) else -1, 2)
        for other in rest:
            gap = sympy.Abs(_sum((1, first), (-1, other)), evaluate=False)
            first = _sum((S.Half, first), (S.Half, other), (side, gap))
        return first

    value = written(formula)
    return [value, value] if value.is_Rational else _ends(value)


def _sum(*terms: tuple[Any, Any]) -> Any:
    return sympy.Add(*(sympy.Mul(*term, evaluate=False) for term in terms), evaluate=False)


def _simplest_between(low: Rational, high: Rational) -> Rational:
    """The fraction with the least denominator in [low, high], by continued fractions."""
    whole = low.p // low.q
    if whole == low or whole + 1 <= high:
        return Rational(whole + (whole != low))
    return whole + 1 / _simplest_between(1 / (high - whole), 1 / (low - whole))
