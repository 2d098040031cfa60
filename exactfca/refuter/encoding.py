"""The order encoding, solved by CaDiCaL.

A degree is a tuple of literals, one for each element e of the lattice: "e is below the degree".
An unknown map is a table of such degrees, so one instance covers every map at once.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain, combinations, count, islice, pairwise, product
from operator import itemgetter, neg
from typing import Any

import pysolvers
from pysat.solvers import Cadical195

from exactfca.algebra.lattices import Chain, FiniteLattice
from exactfca.logic.terms import Op, Sort, Term
from exactfca.refuter.interpreter import Environment
from exactfca.refuter.sizes import Stage
from exactfca.refuter.tables import FiniteInterpreter, Point, Table
from exactfca.runtime import deadline

Degree = tuple[int, ...]
TRUE, FALSE = 1, -1
# CaDiCaL cannot be interrupted, so it works in slices of this many conflicts.
CONFLICTS = 4000


class _Shape:
    """What the clauses need to know of a lattice, by index."""

    def __init__(self, lattice: FiniteLattice) -> None:
        span, le = range(len(lattice)), lattice.order
        self.is_chain = isinstance(lattice, Chain)
        self.covers = [(k - 1, k) for k in span[1:]] if self.is_chain else lattice.covers
        self.under = [[i for i, j in self.covers if j == k] for k in span]
        self.over = [[j for i, j in self.covers if i == k] for k in span]
        self.grades = [tuple(TRUE if le[e][k] else FALSE for e in span) for k in span]
        self.index = {grade: k for k, grade in enumerate(self.grades)}
        # The least elements that are not below k: a degree is below k when it is above none.
        self.beyond = [
            [e for e in span if not le[e][k] and all(le[d][k] for d in self.under[e])] for k in span
        ]
        self.not_above = [[c for c in span if not le[e][c]] for e in span]
        self.joins = [(i, j, lattice.joins[i][j]) for i, j in combinations(span, 2) if not le[i][j]]
        # On every lattice, these literals settle the order between two degrees.
        self.irreducibles = [k for k in span if len(self.under[k]) == 1]


_shape = lru_cache(256)(_Shape)


class OrderEncoding(FiniteInterpreter):
    true, false = TRUE, FALSE

    def __init__(self, stage: Stage, *rest: Any) -> None:
        self._shapes = {sort: _shape(lattice) for sort, lattice in stage.lattices.items()}
        self.grades = {sort: shape.grades for sort, shape in self._shapes.items()}
        self._solver = Cadical195()
        self._add = partial(pysolvers.cadical195_add_cl, self._solver.cadical)
        self._add([TRUE])
        self._variables = 1
        self._model: list[int] = []
        self._gates: dict[Any, Any] = {}
        self._templates: dict[Any, Any] = {}
        self._trends: dict[Table, tuple[int, ...]] = {}
        super().__init__(stage, *rest)

    def close(self) -> None:
        self._solver.delete()

    def _literals(self, number: int) -> range:
        self._variables += number
        return range(self._variables - number + 1, self._variables + 1)

    def negate(self, truth: int) -> int:
        return -truth

    def all(self, truths: Iterable[int]) -> int:
        distinct = set(truths)
        distinct.discard(TRUE)
        if len(distinct) < 2:
            return distinct.pop() if distinct else TRUE
        if FALSE in distinct:
            return FALSE
        key = tuple(sorted(distinct))
        gate = self._gates.get(key)
        if gate is None:
            negated = [-literal for literal in key]
            if not distinct.isdisjoint(negated):
                return FALSE
            gate = self._gates[key] = self._variables = self._variables + 1
            self._add([gate, *negated])
            for literal in key:
                self._add((-gate, literal))
        return gate

    def choice(self, number: int) -> Sequence[int]:
        steps = [TRUE, *self._literals(number - 1), FALSE]
        for low, high in pairwise(steps[1:-1]):
            self._add((low, -high))
        return [self.all((steps[k], -steps[k + 1])) for k in range(number)]

    def unknown(self, leaf: Term) -> Degree:
        return self._new_degree(self._shapes[leaf.sort])

    def _new_degree(self, shape: _Shape) -> Degree:
        degree = (TRUE, *self._literals(len(shape.grades) - 1))
        for i, j in shape.covers:
            self._add((degree[i], -degree[j]))
        for i, j, k in shape.joins:
            self._add((-degree[i], -degree[j], degree[k]))
        return degree

    def meet(self, degrees: list[Degree], sort: Sort) -> Degree:
        return tuple(map(self.all, zip(*degrees, strict=True)))

    def join(self, degrees: list[Degree], sort: Sort) -> Degree:
        if not self._shapes[sort].is_chain:
            return self.combine("joins", [*dict.fromkeys(degrees)], sort)
        return tuple(map(self.any, zip(*degrees, strict=True)))

    def ite(self, test: int, yes: Degree, no: Degree) -> Degree:
        return tuple(self._either(test, p, q) for p, q in zip(yes, no, strict=True))

    def _either(self, test: int, p: int, q: int) -> int:
        if p == q:
            return p
        if p == FALSE and q == TRUE:
            return -test
        if TRUE in (p, q):
            return -self.all((test, -p) if q == TRUE else (-test, -q))
        return -self.all((-self.all((test, p)), -self.all((-test, q))))

    def le(self, a: Degree, b: Degree, sort: Sort) -> int:
        shape = self._shapes[sort]
        if a in shape.index:
            return b[shape.index[a]]
        if b in shape.index:
            beyond = shape.beyond[shape.index[b]]
            return -a[beyond[0]] if len(beyond) == 1 else self.all([-a[e] for e in beyond])
        return self.all([-self.all((a[e], -b[e])) for e in shape.irreducibles])

    def eq(self, a: Degree, b: Degree, sort: Sort) -> int:
        return self.all((self.le(a, b, sort), self.le(b, a, sort)))

    def assume(self, statement: Term, environment: Environment = ()) -> None:
        """A comparison or an implication that is simply true needs no gate."""
        op, args = statement.op, statement.args
        if op is Op.IMPLIES:
            if (premise := self.value(args[0], environment)) != FALSE:
                self._add((-premise, self.value(args[1], environment)))
        elif op in (Op.LE, Op.EQ) and args[0].sort.is_lattice and not self.split(statement):
            a, b = self.value(args[0], environment), self.value(args[1], environment)
            for e in self._shapes[args[0].sort].irreducibles:
                self._add((-a[e], b[e]))
                if op is Op.EQ:
                    self._add((a[e], -b[e]))
        else:
            super().assume(statement, environment)

    def least(self, tests: Sequence[int]) -> Degree:
        """The infimum is above e when every element that is not above e fails its test."""
        not_above = self._shapes[Sort.DEGREE].not_above
        return tuple(self.all([-tests[c] for c in others]) for others in not_above)

    def lookup(self, table: Table, degrees: Sequence[Degree]) -> Degree:
        shapes = self._shapes
        fixed = tuple(
            [shapes[s].index.get(d) for s, d in zip(table.lattices, degrees, strict=True)]
        )
        if None not in fixed:
            return table.cells[fixed]  # type: ignore[index]
        key = table, tuple(degrees)
        if key not in self._gates:
            deadline.tick()
            self._gates[key] = self._look_up(table, degrees, fixed)
        return self._gates[key]

    def _look_up(self, table: Table, degrees: Sequence[Degree], fixed: tuple[Any, ...]) -> Degree:
        """Where the arguments reach a cell, the result reaches its value: from below and above."""
        if (table, fixed) not in self._templates:
            self._templates[table, fixed] = self._clauses(table, fixed)
        clauses, excuses = self._templates[table, fixed]
        result = self._new_degree(self._shapes[table.result])
        literals = [0, *chain(result, *degrees), *excuses]
        literals += map(neg, literals[:0:-1])
        add = self._add
        for clause in clauses:
            add(clause(literals))
        return result

    def _clauses(self, table: Table, fixed: tuple[Any, ...]) -> tuple[list[Any], list[int]]:
        """The clauses of any look-up, each as a function that picks it from a list of literals.

        From place 1 on, the list has the result, the arguments and the `excuses`, which are
        literals of the table's cells. At place -k it has the negation of what is at k.
        """
        trends, shapes, places = self._trends_of(table), self._shapes_of(table), count(1)
        result, *degrees = (
            tuple(islice(places, len(shape.grades)))
            for shape in (self._shapes[table.result], *shapes)
        )
        free = [place for place, index in enumerate(fixed) if index is None]
        clauses, excuses = [], defaultdict[int, int](places.__next__)
        for sign in (1, -1):
            guards, *misses = (_misses(shapes[k], degrees[k], sign * trends[k]) for k in free)
            for more in misses:
                guards = [first + second for first in guards for second in more]
            clauses += [
                itemgetter(*guards[number], excuses[excuse], sign * result[e])
                for number, excuse, e in self._template(table, fixed, sign)
            ]
        return clauses, [*excuses]

    def _shapes_of(self, table: Table) -> list[_Shape]:
        return [self._shapes[sort] for sort in table.lattices]

    def _template(self, table: Table, fixed: tuple[Any, ...], sign: int) -> list[Any]:
        """For each cell, the literals that neither a weaker cell nor another literal gives."""
        trends, shapes = self._trends[table], self._shapes_of(table)
        result = self._shapes[table.result]
        stronger = result.over if sign > 0 else result.under
        template: list[tuple[int, int, int]] = []
        spans = zip(shapes, fixed, strict=True)
        points = product(*(range(len(shape.grades)) if k is None else [k] for shape, k in spans))
        weakenings = [
            (place, shapes[place].under if sign * trend > 0 else shapes[place].over)
            for place, trend in enumerate(trends)
            if trend and fixed[place] is None
        ]
        for number, point in enumerate(points):
            cell = table.cells[point]
            weaker = [
                table.cells[_moved(point, place, k)]
                for place, neighbours in weakenings
                for k in neighbours[point[place]]
            ]
            template += [
                (number, -sign * literal, e)
                for e, (literal, *given) in enumerate(zip(cell, *weaker, strict=True))
                if e
                and literal != -sign
                and literal not in given
                and literal not in map(cell.__getitem__, stronger[e])
            ]
        return template

    def _trends_of(self, table: Table) -> tuple[int, ...]:
        """For each argument, 1 or -1 if what is required so far makes the table rise or fall."""
        if table not in self._trends:
            self._trends[table] = tuple(
                next((way for way in (1, -1) if self._is_monotone(table, place, way)), 0)
                for place in range(len(table.lattices))
            )
        return self._trends[table]

    def _is_monotone(self, table: Table, place: int, way: int) -> bool:
        steps: dict[tuple[int, int], None] = {}
        over = self._shapes[table.lattices[place]].over
        for point, cell in table.cells.items():
            for k in over[point[place]]:
                pair = cell, table.cells[_moved(point, place, k)]
                if pair[0] is pair[1]:
                    continue
                for p, q in zip(*pair[::way], strict=True):
                    if p == TRUE and q == FALSE:
                        return False
                    if p != q and p != FALSE and q != TRUE:
                        steps[p, -q] = None
        if any(self._decide(step, CONFLICTS) is not False for step in steps):
            return False
        for p, not_q in steps:
            self._add((-p, -not_q))
        return True

    def require(self, truth: int) -> None:
        self._add((truth,))

    def _decide(self, assumptions: Sequence[int], conflicts: float) -> bool | None:
        while conflicts > 0:
            deadline.tick()
            self._solver.conf_budget(int(min(conflicts, CONFLICTS)))
            # The 0 leaves Ctrl-C to Python; python-sat's own handler jumps out of the solver.
            if answer := pysolvers.cadical195_solve_lim(self._solver.cadical, assumptions, 0):
                return bool(answer > 0)
            conflicts -= CONFLICTS
        return None

    def solve(self, assumptions: Sequence[int] = (), conflicts: float = math.inf) -> bool | None:
        if answer := self._decide(assumptions, conflicts):
            self._model = pysolvers.cadical195_model(self._solver.cadical)
        return answer

    def _holds(self, literal: int) -> bool:
        is_set = abs(literal) <= len(self._model) and self._model[abs(literal) - 1] > 0
        return is_set == (literal > 0)

    def read(self, degree: Degree) -> int:
        return max(e for e, literal in enumerate(degree) if self._holds(literal))

    def chosen(self, choice: Sequence[int]) -> int:
        return [*map(self._holds, choice)].index(True)


def _misses(shape: _Shape, degree: Degree, trend: int) -> list[tuple[int, ...]]:
    """For each k, a clause that is false when the degree is above k, below k or just k."""
    span = range(len(degree))
    if trend > 0:
        return [(-literal,) for literal in degree]
    if trend < 0:
        return [tuple([degree[e] for e in shape.beyond[k]]) for k in span]
    return [(-degree[k], *[degree[e] for e in shape.over[k]]) for k in span]


def _moved(point: Point, place: int, index: int) -> Point:
    return (*point[:place], index, *point[place + 1 :])
