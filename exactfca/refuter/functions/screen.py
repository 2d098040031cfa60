"""Statements about all degrees, tried on a grid in floats. They decide nothing."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial, reduce
from itertools import product
from typing import Any

import numpy

from exactfca.algebra.closed_forms import operator_and_parameters, threshold
from exactfca.algebra.labels import TRAPEZOID, TRAPEZOID_VARIABLES
from exactfca.errors import Undecided
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.refuter.estimates import (
    MAX_CASES,
    NOISE,
    estimate,
    extent,
    lacks_formula,
    tnorm_estimate,
    turn,
)

Bound = tuple[Any, ...]
MAX_NESTED_CASES = 40_000
# The number of steps in the grid, by the number of quantifiers that are nested.
_STEPS = {1: 120, 2: 48}
_BESIDE_THE_GRID = (1 / 24, 7 / 16, 9 / 16, 23 / 24)
# A move of this length that changes a value by more than the next number is taken for a jump.
_NUDGE, _JUMP = 1e-4, 0.03
# So near to a solution, an equation is taken to have one between the points of the grid.
_NEAR = 0.05
_FOLDS: dict[Op, Any] = {
    Op.MEET: numpy.minimum,
    Op.JOIN: numpy.maximum,
    Op.AND: numpy.logical_and,
    Op.OR: numpy.logical_or,
    Op.LE: lambda a, b: a - b <= NOISE,
    Op.EQ: lambda a, b: abs(a - b) <= NOISE,
    Op.IMPLIES: lambda p, q: ~p | q,
}
_EXTREMES: dict[Op, Any] = {
    Op.FORALL: numpy.all,
    Op.EXISTS: numpy.any,
    Op.INF: numpy.min,
    Op.SUP: numpy.max,
}


class Screen:
    """`values` has a function of arrays for each unknown operator, and a float for each degree.

    `marks` are degrees that every grid holds. What has no estimate raises Undecided.
    """

    def __init__(self, values: Mapping[Term, Any], marks: tuple[float, ...] = ()) -> None:
        self.values, self.marks = values, marks

    def __call__(self, term: Term, bound: Bound = ()) -> Any:
        op, args = term.op, term.args
        if op is Op.BOUND:
            return bound[term.data]
        if op is Op.APPLY:
            return self.function(args[0], bound)(*[self(arg, bound) for arg in args[1:]])
        if op in _FOLDS:
            return reduce(_FOLDS[op], [self(arg, bound) for arg in args])
        if op in _EXTREMES and term.data is Sort.DEGREE:
            return self._binder(term, bound)
        match op:
            case Op.CONSTANT if not term.sort.is_universe:
                return numpy.bool_(term.data) if term.sort is Sort.TRUTH else _float(term.data)
            case Op.VARIABLE if term in self.values:
                return self.values[term]
            case Op.NAMED:
                return self(args[0], bound)
            case Op.NOT:
                return ~self(args[0], bound)
            case Op.ITE:
                return numpy.where(*[self(arg, bound) for arg in args])
            case Op.RELATION:
                return _at(term.data, terms.symbols(len(args)), *[self(a, bound) for a in args])
            case Op.CONTINUOUS:
                return self._continuous(term, bound)
        raise Undecided(f"{op} has no estimate")

    def function(self, head: Term, bound: Bound = ()) -> Callable[..., Any]:
        """An operator as a function of arrays."""
        if head in self.values:
            return self.values[head]
        if head.op is Op.LAMBDA:
            body = head.args[0]
            if not body.sort.arguments:
                return lambda degree: self(body, (degree, *bound))
            return lambda degree, *rest: self.function(body, (degree, *bound))(*rest)
        if head.op is Op.APPLY:
            first = [self(arg, bound) for arg in head.args[1:]]
            return partial(self.function(head.args[0], bound), *first)
        if head.op is Op.LABEL:
            core = [self(end, bound) for end in head.args]
            return lambda degree: _at(TRAPEZOID, TRAPEZOID_VARIABLES, degree, *core)
        if lacks_formula(head):
            return partial(tnorm_estimate, self.function(head.args[0], bound), bound=bound)
        operator, parameters = operator_and_parameters(head)
        member = [self(parameter, bound) for parameter in parameters]
        return partial(_at, operator.formula, (*operator.parameters, *operator.variables), *member)

    def _binder(self, term: Term, bound: Bound) -> Any:
        op, body, count = term.op, term.args[0], 1
        if _is_threshold(term):
            is_below = op is Op.SUP
            return turn(lambda c: self._sharply(body.args[0], (c, *bound)) == is_below, bound)
        while body.op is op and body.data is Sort.DEGREE:
            body, count = body.args[0], count + 1
        axes, cases = extent(bound)
        most = MAX_CASES if not axes else MAX_NESTED_CASES // cases
        grid = _grid(count, _nesting(term), most, self.marks)
        inner = (*(column.reshape(-1, *[1] * axes) for column in grid), *bound)
        if op is Op.EXISTS and body.op is Op.EQ and axes:
            found = abs(self(body.args[0], inner) - self(body.args[1], inner)) < _NEAR
        else:
            found = self(body, inner)
        return _EXTREMES[op](found, axis=0) if found.ndim > axes else found

    def _sharply(self, condition: Term, bound: Bound) -> Any:
        """The usual tolerance would move a threshold by more than itself."""
        if condition.op is not Op.LE:
            return self(condition, bound)
        return self(condition.args[0], bound) - self(condition.args[1], bound) <= NOISE / 1000

    def _continuous(self, term: Term, bound: Bound) -> Any:
        f, arity = self.function(term.args[0], bound), len(term.args[0].sort.arguments)
        axes, cases = extent(bound)
        grid = _grid(arity, arity + 1 if arity > 1 else 1, MAX_CASES // cases, self.marks)
        here = [column.reshape(-1, *[1] * axes) for column in grid]
        sides = {"left": [-1], "right": [1]}.get(term.data)
        moves = product(*[[0]] * (arity - 1), sides) if sides else product([-1, 0, 1], repeat=arity)
        nudges = _NUDGE * numpy.array([*moves]).T.reshape(arity, -1, *[1] * (axes + 1))
        near = [(place + nudge).clip(0, 1) for place, nudge in zip(here, nudges, strict=True)]
        jumps = abs(f(*near) - f(*here)) > _JUMP
        return ~jumps.any(axis=tuple(range(jumps.ndim - axes)))


def _at(formula: Any, variables: Any, *degrees: Any) -> Any:
    return estimate(formula, dict(zip(variables, degrees, strict=True)))


_float = lru_cache(1024)(numpy.float64)


@lru_cache(1024)
def _is_threshold(binder: Term) -> bool:
    return threshold(binder, terms.fresh(Sort.DEGREE)) is not None


@lru_cache(4096)
def _nesting(term: Term) -> int:
    return (term.op in (Op.FORALL, Op.EXISTS)) + max(map(_nesting, term.args), default=0)


@cache
def _grid(count: int, nesting: int, most: int, marks: tuple[float, ...]) -> Any:
    """A row of degrees for each of `count` variables: all cases if they are few, or a sample."""
    steps = _STEPS.get(nesting, 12)
    axis = numpy.array(sorted({*numpy.arange(steps + 1) / steps, *_BESIDE_THE_GRID, *marks}))
    if len(axis) ** count <= max(most, len(axis)):
        return numpy.array(numpy.meshgrid(*[axis] * count)).reshape(count, -1)
    choose, half = numpy.random.default_rng(0).choice, (count, max(most // 2, 50))
    return numpy.hstack([choose(numpy.arange(5) / 4, half), choose(axis, half)])
