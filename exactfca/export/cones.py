"""Positivstellensatz certificates that some polynomials cannot all have their signs.

z3 solves the linear program for the weights. Lean checks the result, so none of this is trusted.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement, islice
from math import lcm, prod
from typing import Any, NamedTuple

from sympy import QQ
from sympy.polys.rings import PolyElement, PolyRing

from exactfca.errors import OutOfTime, Undecided
from exactfca.runtime import deadline
from exactfca.solvers.smt import Solver, call, new_context, numeral

MAX_PRODUCTS, SECONDS = 4000, 10
_SIGNS = {"zero": "=", "nonneg": "<=", "pos": "<"}
_context = cache(new_context)


@dataclass(frozen=True, eq=False)
class Known:
    """As in the prelude: the sign of a polynomial, or "both" or "either" of two parts.

    A sign that is not given follows from a `derivation`, or is that of the square of a `root`.
    """

    kind: str
    polynomial: Any = None
    parts: tuple[Known, ...] = ()
    derivation: Combination | None = None
    root: Any = None

    @cached_property
    def flat(self) -> list[Known]:
        return [leaf for p in self.parts for leaf in p.flat] if self.kind == "both" else [self]

    @cached_property
    def text(self) -> str:
        if self.parts:
            return call("and" if self.kind == "both" else "or", *(p.text for p in self.parts))
        summands = (
            call("*", numeral(QQ.to_sympy(coefficient)), "1.0", *_factors(monomial))
            for monomial, coefficient in self.polynomial.items()
        )
        return f"({_SIGNS[self.kind]} 0.0 (+ 0.0 0.0 {' '.join(summands)}))"

    @cached_property
    def is_linear(self) -> bool:
        return all(p.is_linear for p in self.parts) if self.parts else self.polynomial.is_linear


def _factors(monomial: Sequence[int]) -> list[str]:
    return [f"v{place}" for place, exponent in enumerate(monomial) for _ in range(exponent)]


class Combination(NamedTuple):
    """A sum of products of signs and of multiples of equations, with integer coefficients."""

    products: list[tuple[int, tuple[Known, ...]]]
    multiples: dict[Known, PolyElement]

    @property
    def used(self) -> frozenset[Known]:
        factors = [fact for _, product in self.products for fact in product if not fact.root]
        given = (fact.derivation.used if fact.derivation else {fact} for fact in factors)
        return frozenset(self.multiples).union(*given)


class Cone:
    """Signs of polynomials. Each equation that gives a variable is used to eliminate it."""

    def __init__(self, polynomials: PolyRing, facts: Sequence[Known]) -> None:
        self.ring = polynomials
        self.solved: list[tuple[PolyElement, PolyElement, dict[Known, PolyElement]]] = []
        self.equations = [fact for fact in facts if fact.kind == "zero"]
        while solvable := next(self._solvable(), None):
            self.solved.append(solvable)
        self.signs = [fact for fact in facts if fact.kind != "zero"]

    def _solvable(self) -> Iterator[tuple[PolyElement, PolyElement, dict[Known, PolyElement]]]:
        """A variable, its difference from its value, and the multiples that add up to that."""
        for fact in sorted(self.equations, key=lambda fact: not fact.is_linear):
            rest, multiples = self._reduced(fact.polynomial)
            for variable in reversed(_variables(rest)):
                if (slope := rest.diff(variable)).is_ground:
                    self.equations.remove(fact)
                    parts = {known: -m for known, m in multiples.items()} | {fact: self.ring.one}
                    scale = 1 / slope.LC
                    yield variable, rest * scale, {known: m * scale for known, m in parts.items()}

    def _reduced(self, polynomial: PolyElement) -> tuple[PolyElement, dict[Known, PolyElement]]:
        """The polynomial without the solved variables, and the multiples that were taken off."""
        multiples: dict[Known, PolyElement] = {}
        for variable, equation, parts in self.solved:
            if polynomial.degree(variable) > 0:
                rest = polynomial.compose(variable, variable - equation)
                quotient, polynomial = (polynomial - rest).exquo(equation), rest
                for fact, part in parts.items():
                    multiples[fact] = multiples.get(fact, 0) + quotient * part
        return polynomial, multiples

    def clear_denominators(self) -> bool:
        """Eliminate each q with q·d = n by multiplying with d, if the sign of d is known."""
        count = len(self.equations)
        for equation in [*self.equations]:
            rest = self._reduced(equation.polynomial)[0]
            others = [self._reduced(e.polynomial)[0] for e in self.equations if e is not equation]
            options = (
                (variable, sign)
                for variable in reversed(_variables(rest))
                if rest.degree(variable) == 1 and all(p.degree(variable) < 1 for p in others)
                for sign in self.signs
                if sign.kind == "pos" and (positive := self._reduced(sign.polynomial)[0])
                if positive.monic() == rest.diff(variable).monic()
            )
            if option := next(options, None):
                self.signs = [self._cleared(sign, equation, *option) for sign in self.signs]
                self.equations.remove(equation)
        return len(self.equations) < count

    def _cleared(self, sign: Known, equation: Known, quotient: PolyElement, by: Known) -> Known:
        polynomial, rest, divisor = (self._reduced(f.polynomial)[0] for f in (sign, equation, by))
        if (power := polynomial.degree(quotient)) < 1:
            return sign
        polynomial, multiple = polynomial * divisor**power, self.ring.zero
        while (degree := polynomial.degree(quotient)) > 0:
            leading = polynomial.coeff_wrt(quotient, degree).exquo(rest.diff(quotient))
            multiple -= leading * quotient ** (degree - 1)
            polynomial -= leading * quotient ** (degree - 1) * rest
        derivation = self._completed([(QQ.one, (sign, *[by] * power))], {equation: multiple})
        return Known(sign.kind, self._total(*derivation), derivation=derivation)

    def find(self, factors: int) -> Combination | None:
        """A combination that is positive and yet 0, with this many factors in a product at most."""
        reduced = {f: self._reduced(f.polynomial)[0] for f in (*self.signs, *self.equations)}
        variables = sorted({v for p in reduced.values() for v in _variables(p)}, key=str)
        signs = [f for f in self.signs if not reduced[f].is_ground or reduced[f].LC <= 0]
        roots = [*variables, *(a - b for a, b in combinations(variables, 2))] * (factors > 2)
        squares = [Known("nonneg", root**2, root=root) for root in roots]
        products = _multisets(signs, factors)
        products += [(s, *rest) for s in squares for rest in _multisets(signs, factors - 2)]
        monomials = [prod(m, start=self.ring.one) for m in _multisets(variables, factors - 1)]
        multiples = [(fact, monomial) for fact in self.equations for monomial in monomials]
        if len(products) + len(multiples) > MAX_PRODUCTS:
            return None
        reduced |= {square: square.polynomial for square in squares}
        columns = [prod((reduced[f] for f in product), start=self.ring.one) for product in products]
        columns += [reduced[fact] * monomial for fact, monomial in multiples]
        strict = [k for k, p in enumerate(products) if all(f.kind == "pos" for f in p)]
        weights = _vanishing(columns, len(products), strict)
        if weights is None:
            return None
        chosen = [(w, product) for w, product in zip(weights, products, strict=False) if w]
        added: dict[Known, PolyElement] = {}
        for weight, (fact, monomial) in zip(weights[len(products) :], multiples, strict=True):
            added[fact] = added.get(fact, 0) + monomial * weight
        combination = self._completed(chosen, added)
        assert not self._total(*combination), "the products of a certificate cancel"
        return combination

    def _total(
        self, products: list[tuple[Any, tuple[Known, ...]]], multiples: dict[Known, PolyElement]
    ) -> PolyElement:
        summands = [multiple * fact.polynomial for fact, multiple in multiples.items()]
        summands += [prod((f.polynomial for f in p), start=self.ring(w)) for w, p in products]
        return sum(summands, self.ring.zero)

    def _completed(
        self, products: list[tuple[Any, tuple[Known, ...]]], multiples: dict[Known, PolyElement]
    ) -> Combination:
        """The sum with the multiples that take its solved variables away, and no denominators."""
        taken = self._reduced(self._total(products, multiples))[1]
        multiples = {f: m for f, m in (multiples | {f: -m for f, m in taken.items()}).items() if m}
        numbers = [*(w for w, _ in products), *(c for m in multiples.values() for c in m.values())]
        scale = lcm(*(int(number.denominator) for number in numbers))
        return Combination(
            [(int(weight * scale), product) for weight, product in products],
            {fact: multiple * scale for fact, multiple in multiples.items()},
        )


def _variables(polynomial: PolyElement) -> list[PolyElement]:
    degrees = zip(polynomial.ring.gens, polynomial.degrees(), strict=True)
    return [variable for variable, degree in degrees if degree > 0]


def _multisets(items: Sequence[Any], most: int) -> list[tuple[Any, ...]]:
    found = (m for size in range(most + 1) for m in combinations_with_replacement(items, size))
    return list(islice(found, MAX_PRODUCTS + 1))


def _vanishing(columns: list[PolyElement], signed: int, strict: list[int]) -> list[Any] | None:
    """Weights that make the columns add up to 0. The first few are ≥ 0, and a strict one > 0."""
    names = [f"w{place}" for place in range(len(columns))]
    rows: dict[Any, list[str]] = {}
    for name, column in zip(names, columns, strict=True):
        for monomial, coefficient in column.items():
            rows.setdefault(monomial, []).append(f"(* {numeral(QQ.to_sympy(coefficient))} {name})")
    lines = [f"(declare-fun {name} () Real)" for name in names]
    lines += [f"(assert (<= 0.0 {name}))" for name in names[:signed]]
    lines += [f"(assert (= 0.0 (+ 0.0 {' '.join(row)})))" for row in rows.values()]
    lines.append(f"(assert (<= 1.0 (+ 0.0 {' '.join(names[place] for place in strict)})))")
    solver = Solver("\n".join(lines), context=_context())
    try:
        is_feasible = solver.satisfiable(SECONDS)
    except (Undecided, OutOfTime):
        deadline.tick()
        return None
    return [QQ.from_sympy(solver.value(name)) for name in names] if is_feasible else None
