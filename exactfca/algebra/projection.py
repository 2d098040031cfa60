"""Lazard's projection: the values of the parameters at which a system can change its shape.

Over a connected set of parameters on which the projected polynomials keep their valuations, the
real roots of the given ones neither meet, nor appear, nor vanish (McCallum, Parusiński and
Paunescu, "Validity proof of Lazard's method for CAD construction"). So a system of sign
conditions that has a solution at one point of such a set has one at every point of it.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cmp_to_key, lru_cache
from itertools import combinations

from sympy import CRootOf, Dummy, Expr, Poly, Symbol, cancel, fraction
from sympy.logic.boolalg import Boolean

from exactfca import deadline
from exactfca.algebra.conditions import all_of, relation
from exactfca.algebra.degrees import compare, evaluate, sign
from exactfca.algebra.domain import Point
from exactfca.errors import Undecided

# sympy cannot be interrupted inside a resultant, so the larger ones are never started.
MAX_DEGREE = 120
MAX_WORK = 20_000


def critical_values(sides: Iterable[Expr], parameter: Symbol) -> list[Expr]:
    """In order, the values of the parameter between which the sides keep their pattern of signs."""
    return _real_roots(_eliminate(sides, [parameter]))


def cell(sides: Iterable[Expr], member: Point) -> Boolean:
    """A set of parameters around `member`, over which the sides take the same patterns of signs.

    Beyond the first parameter, it is described by signs of polynomials and of their derivatives,
    which by Thom's lemma single out one connected piece.
    """
    first, *others = parameters = list(member)
    polynomials, conditions = _eliminate(sides, parameters), []
    for parameter in reversed(others):
        polynomials = _with_derivatives(polynomials, parameter)
        for each in sorted((p.as_expr() for p in polynomials if p.degree(parameter)), key=str):
            conditions.append(relation(each, ("==", ">", "<")[sign(evaluate(each, member))]))
        polynomials = _project(polynomials, parameter)
    places = [(compare(root, member[first]), root) for root in _real_roots(polynomials)]
    if any(side == 0 for side, _ in places):
        return all_of([relation(first, "==", member[first]), *conditions])
    above = [relation(first, ">", root) for side, root in places if side < 0]
    below = [relation(first, "<", root) for side, root in places if side > 0]
    return all_of([*above[-1:], *below[:1], *conditions])


def _eliminate(sides: Iterable[Expr], kept: Sequence[Symbol]) -> set[Poly]:
    algebra = _Polynomials()
    for each in sides:
        algebra.add(each)
    free = {symbol for each in algebra.found for symbol in each.free_symbols}
    variables = sorted(free - {*kept, *algebra.roots.values()}, key=str)
    outermost_first = [*reversed(algebra.roots.values()), *variables]
    polynomials = _irreducible(Poly(each, *outermost_first, *kept) for each in algebra.found)
    for variable in outermost_first:
        polynomials = _project(polynomials, variable)
    return polynomials


class _Polynomials:
    """Polynomials whose signs fix those of some formulas; each root is a new variable."""

    def __init__(self) -> None:
        self.found: set[Expr] = set()
        self.roots: dict[object, Symbol] = {}

    def add(self, value: Expr) -> Expr:
        rational = self._rational(value)
        self.found.update(fraction(cancel(rational)))
        return rational

    def _rational(self, value: Expr) -> Expr:
        deadline.tick()
        if value.is_Symbol or value.is_Rational:
            return value
        if isinstance(value, CRootOf):
            root = self.roots.setdefault(value, Dummy())
            self.add(value.poly.as_expr(root))
            return root
        if value.is_Add or value.is_Mul:
            return value.func(*map(self._rational, value.args))
        if not (value.is_Pow and value.exp.is_Rational):
            raise Undecided(f"{value} is not algebraic")
        if value.exp.is_Integer:
            return (self.add if value.exp < 0 else self._rational)(value.base) ** value.exp
        radicand = self.add(value.base)
        root = self.roots.setdefault((radicand, value.exp.q), Dummy())
        self.add(root)
        self.add(root**value.exp.q - radicand)
        return root**value.exp.p


def _project(polynomials: set[Poly], variable: Symbol) -> set[Poly]:
    moving = [each for each in polynomials if each.degree(variable)]
    found = polynomials.difference(moving)
    for each in moving:
        found |= _own_projection(each, variable)
    for pair in combinations(moving, 2):
        found |= _resultant(frozenset(pair), variable)
    return found


@lru_cache(4096)
def _own_projection(polynomial: Poly, variable: Symbol) -> set[Poly]:
    coefficients = Poly(polynomial.as_expr(), variable).coeffs()
    ends = _irreducible(Poly(coefficients[k], *polynomial.gens) for k in (0, -1))
    if polynomial.degree(variable) == 1:
        return ends
    return ends | _resultant(frozenset([polynomial, polynomial.diff(variable)]), variable)


@lru_cache(4096)
def _resultant(pair: frozenset[Poly], variable: Symbol) -> set[Poly]:
    deadline.tick()
    a, b = pair
    work = a.length() * b.length() * a.degree(variable) * b.degree(variable)
    if a.total_degree() * b.total_degree() > MAX_DEGREE or work > MAX_WORK:
        raise Undecided("the polynomials grow too large")
    order = [variable, *(each for each in a.gens if each != variable)]
    return _irreducible([Poly(a.reorder(*order).resultant(b.reorder(*order)), *a.gens)])


def _irreducible(polynomials: Iterable[Poly]) -> set[Poly]:
    found = set()
    for each in polynomials:
        deadline.tick()
        if not each.is_ground:
            whole = each.clear_denoms(convert=True)[1].exclude()
            found |= {Poly(factor, *each.gens) for factor, _ in whole.factor_list()[1]}
    return found


def _with_derivatives(polynomials: set[Poly], variable: Symbol) -> set[Poly]:
    found: set[Poly] = set()
    while polynomials := polynomials - found:
        found |= polynomials
        polynomials = _irreducible(each.diff(variable) for each in polynomials)
    return found


def _real_roots(polynomials: set[Poly]) -> list[Expr]:
    return sorted((root for each in polynomials for root in _roots(each)), key=cmp_to_key(compare))


def _roots(polynomial: Poly) -> Iterator[Expr]:
    deadline.tick()
    yield from Poly(polynomial.exclude().all_coeffs(), Symbol("z")).real_roots()
