"""Continuity, decided piece by piece.

A formula can jump only at a point that some piece comes close to, and at which that piece is
singular or disagrees with the formula. If there is no such point, it is continuous. If there is,
a ray or a parabola into the piece usually shows the jump, or a Hölder bound shows that there is
none. What remains goes to z3 as the ε-δ statement for that one piece, which is a decision
procedure for algebraic formulas.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from sympy import Abs, Add, Basic, Dummy, Expr, Piecewise, Pow, S, Symbol, postorder_traversal
from sympy.logic.boolalg import Boolean

from exactfca.errors import Undecided
from exactfca.numbers.degrees import InternalSymbol, evaluate, symbols
from exactfca.reals.conditions import (
    BRANCHING,
    all_of,
    any_of,
    branches,
    in_unit,
    negated,
    relation,
)
from exactfca.reals.domain import Domain, Point, is_true, show
from exactfca.reals.germs import eventually, limit, misses, singular
from exactfca.reals.pieces import Piece, cells, pieces
from exactfca.reals.transcendental import is_algebraic
from exactfca.solvers.smt import Script, Solver, call

x, y = symbols(2)
SUSPECTS = 4
SECONDS = 10
t = Dummy(positive=True)
_STEPS = [(t, 0), (0, t), (t, t), (t, t**2), (t**2, t)]
_RAYS = {
    "right": [(0, t)],
    "joint": [*dict.fromkeys((a * u, b * v) for u, v in _STEPS for a in (1, -1) for b in (1, -1))],
}
_MOVING = {"right": (y,), "joint": (x, y)}
_ELSEWHERE = {x: InternalSymbol("another x"), y: InternalSymbol("another y")}
_CLOSED = {"<": "<=", ">": ">=", "<=": "<=", ">=": ">=", "==": "=="}


def discontinuity(
    formula: Expr, kind: str, where: Boolean = S.true, arity: int = 2
) -> Point | None:
    """A point at which the formula is not continuous, or None if it is proved to have none.

    `kind` is "joint", or "left" or "right" for that side in the last of its one or two variables.

    >>> discontinuity(Piecewise((1, x <= y), (y / x, True)), "joint")
    {x: 0, y: 0}
    """
    if formula.free_symbols - {x, y, *where.free_symbols}:
        raise Undecided("continuity is decided for formulas of one or two degrees")
    last = {symbols(arity)[-1]: 1 - y if kind == "left" else y}
    turned = formula if last == {y: y} else evaluate(formula, last)
    if (point := _discontinuity(turned, "right" if kind == "left" else kind, where)) is None:
        return None
    point = point | {variable: evaluate(place, point) for variable, place in last.items()}
    return {symbol: value for symbol, value in point.items() if arity == 2 or symbol != y}


@lru_cache(256)
def _discontinuity(formula: Expr, kind: str, where: Boolean) -> Point | None:
    domain = Domain((x, y), where)
    suspects = {
        piece: _suspect(piece, formula, kind, domain)
        for piece in pieces(formula, domain, through=(Piecewise,))
    }
    cleared: list[Boolean] = []
    for _ in range(SUSPECTS):
        point = domain.find(all_of([any_of(suspects.values()), *cleared]))
        if point is None:
            return None
        member = {symbol: point[symbol] for symbol in domain.parameters}
        fixed, here = evaluate(formula, member), {x: point[x], y: point[y]}
        if any(is_true(jump, {}) for jump in jumps(fixed, kind, Domain((x, y)), here)):
            return point
        at_point = all_of(relation(symbol, "==", value) for symbol, value in point.items())
        if not _is_squeezed(fixed, kind, here):
            if not is_algebraic(formula):
                raise Undecided(f"cannot find the limit of the formula at {show(point)}")
            if any(_jump_in(piece, formula, kind, domain, at_point) for piece in suspects):
                return point
        cleared.append(negated(at_point))
    for piece, suspect in suspects.items():
        if not domain.is_empty(suspect) and (
            point := _jump_in(piece, formula, kind, domain, suspect)
        ):
            return point
    return None


def _is_squeezed(formula: Expr, kind: str, point: Point) -> bool:
    """Whether a power of the change in value is bounded by a multiple of the distance moved."""
    change = Abs(formula - evaluate(formula, point), evaluate=False)
    distance = Add(*(Abs(symbol - value, evaluate=False) for symbol, value in point.items()))
    right = [relation(x, "==", point[x]), relation(y, ">", point[y])] if kind == "right" else []
    return any(
        Domain((x, y), seconds=SECONDS).is_empty(
            all_of([*right, relation(Pow(change, power, evaluate=False), ">", 100 * distance)])
        )
        for power in (1, 3)
    )


def _suspect(piece: Piece, formula: Expr, kind: str, domain: Domain) -> Boolean:
    """Holds wherever the formula jumps as its point is approached within the piece."""
    moving = _MOVING[kind]
    value = limit(piece.value, moving)
    differs = any_of([singular(value, moving), relation(value, "!=", formula)])
    if differs is S.false or (value == formula and singular(formula, moving) is S.false):
        return S.false
    near = any_of(
        all_of([*(_approached(atom, kind) for atom in cell), _inhabited(all_of(cell), formula)])
        for cell in cells(piece.guard, domain)
    )
    return all_of([near, differs, relation(y, "<", 1) if kind == "right" else S.true])


def _inhabited(cell: Boolean, formula: Expr) -> Boolean:
    """A cell that moves with the parameters may be empty for some, and then has no limit points."""
    if cell.free_symbols <= {x, y} or not is_algebraic(formula):
        return S.true
    return evaluate(all_of([in_unit(x), in_unit(y), cell]), _ELSEWHERE)


def _approached(atom: Boolean, kind: str) -> Boolean:
    """Holds at each limit of points that meet the comparison."""
    moving = _MOVING[kind]
    if not atom.has(*moving):
        return atom
    closed = relation(atom.lhs, _CLOSED[atom.rel_op]) if atom.rel_op in _CLOSED else S.true
    near = any_of([singular(atom.lhs, moving), closed])
    if kind == "joint":
        return near
    return all_of([near, negated(eventually(negated(atom), {y: y + t}, t))])


def jumps(formula: Expr, kind: str, domain: Domain, point: Point) -> Iterator[Boolean]:
    """Conditions, each enough for a jump at the point along a ray; the point may be symbolic."""
    parts = _smooth_pieces(formula, domain.where)
    value = evaluate(formula, point)
    for dx, dy in _RAYS[kind]:
        ray = {x: point[x] + dx, y: point[y] + dy}
        inside = eventually(all_of([in_unit(x), in_unit(y)]), ray, t)
        for piece in parts if inside is not S.false else ():
            if (enters := eventually(piece.guard, ray, t)) is not S.false:
                yield all_of([inside, enters, misses(piece.value, value, ray, t)])


@lru_cache(64)
def _smooth_pieces(formula: Expr, where: Boolean) -> list[Piece]:
    return pieces(formula, Domain((x, y), where))


def _jump_in(piece: Piece, formula: Expr, kind: str, domain: Domain, among: Boolean) -> Any:
    """A point `among` those given, with values of the piece near it that are far from its own."""
    outer = _Scope("p")
    coordinates = (x, y, *domain.parameters)
    names = {s: outer.declare(f"p{k}") for k, s in enumerate((*coordinates, *_ELSEWHERE.values()))}
    outer.declare("epsilon")
    outer.require(outer.text(all_of([domain.bounds, among]), names))
    value = outer.declare("value")
    outer.require(f"(and (> epsilon 0.0) (= value {outer.text(formula, names)}))")

    inner = _Scope("q")
    moved = names | {s: inner.declare(f"q{s}") for s in _MOVING[kind]}
    inner.require(inner.text(all_of([in_unit(x), in_unit(y), piece.guard]), moved))
    for variable in (x, y):
        inner.require(f"(< (- delta) (- {moved[variable]} {names[variable]}) delta)")
    if kind == "right":
        inner.require(f"(> {moved[y]} {names[y]})")
    gap = f"(- {inner.text(piece.value, moved)} {value})"
    inner.require(f"(or (> {gap} epsilon) (< {gap} (- epsilon)))")

    bound = " ".join(f"({name} Real)" for name in inner.constants)
    nearby = f"(exists ({bound}) {call('and', *inner.conditions)})"
    script = Script()
    for name in outer.constants:
        script.declare(name)
    script.require(call("and", *outer.conditions))
    script.require(f"(forall ((delta Real)) (=> (> delta 0.0) {nearby}))")
    solver = Solver(str(script), tactic="nlqsat")
    if not solver.satisfiable(SECONDS):
        return None
    return {symbol: solver.value(names[symbol]) for symbol in coordinates}


class _Scope(Script):
    """Constants and conditions that may go under a quantifier, with no division or cases."""

    def __init__(self, prefix: str) -> None:
        super().__init__()
        self.prefix = prefix
        self.constants: list[str] = []
        self.conditions: list[str] = []
        self.named: dict[Basic, str] = {}

    def declare(self, name: str) -> str:
        self.constants.append(self.prefix + name if "!" in name else name)
        return self.constants[-1]

    def require(self, condition: str) -> None:
        self.conditions.append(condition)

    def text(self, node: Basic, names: dict[Symbol, str]) -> str:
        for inner in postorder_traversal(node):
            is_inverse = isinstance(inner, Pow) and inner.exp.is_negative
            if (is_inverse or isinstance(inner, BRANCHING)) and inner not in self.named:
                name = self.declare(f"value!{len(self.named)}")
                define = self._inverse if is_inverse else self._choice
                self.require(define(name, inner, names | self.named))
                self.named[inner] = name
        return self.formula(node, names | self.named)

    def _inverse(self, name: str, power: Pow, names: dict[Basic, str]) -> str:
        below = self.formula(Pow(power.base, -power.exp, evaluate=False), names)
        return f"(or (= {below} 0.0) (= (* {name} {below}) 1.0))"

    def _choice(self, name: str, node: Expr, names: dict[Basic, str]) -> str:
        rest = "true"
        for value, holds in reversed(branches(node)):
            test, equal = self.formula(holds, names), call("=", name, self.formula(value, names))
            rest = f"(and (=> {test} {equal}) (or {test} {rest}))"
        return rest
