"""A candidate for an unknown operator: quick to estimate, and with a formula when one is needed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Any

import numpy
from sympy import Rational, preorder_traversal

from exactfca.algebra.closed_forms import operator_and_parameters
from exactfca.algebra.operators import Operator
from exactfca.logic import terms
from exactfca.logic.terms import Sort, Term
from exactfca.numbers.degrees import substitute
from exactfca.reals.parser import parse_formula
from exactfca.refuter.estimates import estimate

_AXIS = numpy.array([*numpy.linspace(0, 1, 25), 0.01, 0.3, 0.49, 0.51, 0.7, 0.99])
_PLACES = {1: (numpy.linspace(0, 1, 241),), 2: tuple(numpy.meshgrid(_AXIS, _AXIS))}
_SLOTS = "uv"
# A degree with a larger denominator is off the grid on which laws of two degrees are screened.
_GRID_STEPS = 48


class Candidate:
    """On arrays it gives estimates, on terms a term, and on the lengths of formulas a length."""

    def __init__(self, arity: int, function: Callable[..., Any], known: Any = None) -> None:
        self.arity, self.function, self.known = arity, function, known

    def __call__(self, *degrees: Any) -> Any:
        return self.function(*degrees)

    @cached_property
    def fingerprint(self) -> int:
        """The same for candidates that seem to be one function."""
        places = _PLACES[self.arity]
        with numpy.errstate(all="ignore"):
            values = numpy.broadcast_to(self(*places), places[0].shape)
        return hash(numpy.rint(values * 9_999_991 + 0.1).astype(int).tobytes())

    @cached_property
    def fine_marks(self) -> tuple[float, ...]:
        """The degrees in its formula that a grid would pass over, and those between them."""
        named = self.known.formula.atoms(Rational) if self.known else ()
        fine = sorted(number for number in named if 0 < number < 1 and number.q > _GRID_STEPS)
        return tuple(map(float, [*fine, *((a + b) / 2 for a, b in pairwise(fine))]))

    @cached_property
    def length(self) -> int:
        """The number of symbols and numbers in its formula, before that is simplified."""
        return self(*[1] * self.arity)

    @cached_property
    def head(self) -> Term:
        degrees = [terms.fresh(Sort.DEGREE) for _ in range(self.arity)]
        return terms.abstraction(degrees, self(*degrees))

    def operator(self, kind: type[Operator]) -> Operator:
        """Undecided if a residuum in it has no closed form."""
        if type(self.known) is kind:
            return self.known
        return kind.unchecked(formula=(self.known or operator_and_parameters(self.head)[0]).formula)


def given(operator: Any) -> Candidate:
    leaves = Counter(node for node in preorder_traversal(operator.formula) if not node.args)
    uses, length = [leaves[variable] for variable in operator.variables], leaves.total()

    def value(*degrees: Any) -> Any:
        if type(degrees[0]) is int:
            return length + sum(
                times * (more - 1) for times, more in zip(uses, degrees, strict=True)
            )
        if isinstance(degrees[0], Term):
            return terms.apply(operator.head, *degrees)
        return estimate(operator.formula, dict(zip(operator.variables, degrees, strict=True)))

    return Candidate(operator.arity, value, operator)


@cache
def formula(text: str, arity: int = 2) -> Candidate:
    """A formula in the first few of x, y, u and v, which keeps to [0,1]."""
    parsed = parse_formula(text, _SLOTS)
    slots = dict(zip(_SLOTS, terms.symbols(4)[2:], strict=True))
    renaming = {
        symbol: slots[symbol.name] for symbol in parsed.free_symbols if symbol.name in slots
    }
    return given(Operator.unchecked(arity=arity, formula=substitute(parsed, renaming)))


def built(construction: Callable[..., Any], *parts: Any, arity: int = 2) -> Candidate:
    """The construction takes the parts, and then the degrees."""
    return Candidate(arity, partial(construction, *parts))
