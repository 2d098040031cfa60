"""Whether a law follows from earlier ones: by their instances, monotony and the lattice order.

The search rewrites both sides towards each other, and to a larger tree only to distribute. The
models cut off each step that is false.
Where it fails, a law is listed that could have been left out.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from exactfca.explore.models import Conditions, Models
from exactfca.explore.trees import Binding, Operation, Tree, extremes, matches
from exactfca.logic import terms
from exactfca.logic.terms import Op, Term

UP, LEVEL, DOWN = 1, 0, -1
MAX_GOALS, MAX_DEPTH, MAX_SIZE = 400, 10, 6


class TreeLaw(NamedTuple):
    """That `low` is at most `high`, or equal to it, under some conditions."""

    low: Tree
    high: Tree
    is_equation: bool
    conditions: Conditions = frozenset()

    @property
    def statement(self) -> Term:
        return (terms.eq if self.is_equation else terms.le)(self.low.term, self.high.term)


class Pruner:
    """`entails` says whether some conditions give a statement.

    `directions` has, for a place of an operation, how the result moves with it and when.
    `supposed` has the conditions that compare two trees.
    """

    def __init__(
        self, models: Models, entails: Callable[[Conditions, Term], bool], is_chain: bool
    ) -> None:
        self.models, self.entails, self.is_chain = models, entails, is_chain
        self.directions: dict[tuple[Operation, int], list[tuple[int, Conditions]]] = {}
        self.supposed: dict[Term, TreeLaw] = {}
        self._laws: list[TreeLaw] = []
        self._steps: dict[tuple[Tree, int, Conditions], list[Tree]] = {}
        self._proved: dict[tuple[Tree, Tree], list[Conditions]] = {}

    def add(self, law: TreeLaw) -> None:
        self._laws.append(law)
        self._steps.clear()

    def follows(self, law: TreeLaw) -> bool:
        """An equation without meets and joins, such as idempotence, must follow from equations."""
        low, high, is_equation, conditions = law
        if is_equation and not (low.has_lattice or high.has_lattice or conditions):
            return not self._equals(low, conditions).isdisjoint(self._equals(high, conditions))
        return self._is_below(low, high, conditions, set()) and (
            not is_equation or self._is_below(high, low, conditions, set())
        )

    def _equals(self, tree: Tree, conditions: Conditions) -> set[Tree]:
        found = [tree]
        for equal in found:
            found += [t for t in self._moves(equal, LEVEL, conditions) if t not in found]
        return set(found)

    def _is_below(
        self,
        low: Tree,
        high: Tree,
        conditions: Conditions,
        seen: set[tuple[Tree, Tree]],
        depth: int = 0,
    ) -> bool:
        if low is high or low is extremes(low.sort)[0] or high is extremes(low.sort)[1]:
            return True
        if any(needed <= conditions for needed in self._proved.get((low, high), ())):
            return True
        if (low, high) in seen or len(seen) > MAX_GOALS or depth > MAX_DEPTH:
            return False
        if not self.models.is_below(low, high, conditions):
            return False
        seen.add((low, high))
        for goals in self._reductions(low, high, conditions):
            if all(self._is_below(*goal, conditions, seen, depth + 1) for goal in goals):
                self._proved.setdefault((low, high), []).append(conditions)
                return True
        return False

    def _reductions(
        self, low: Tree, high: Tree, conditions: Conditions
    ) -> Iterator[list[tuple[Tree, Tree]]]:
        """Lists of goals, each of which gives low <= high."""
        if low.operation.of_lattice is Op.JOIN:
            yield [(part, high) for part in low.parts]
        if high.operation.of_lattice is Op.MEET:
            yield [(low, part) for part in high.parts]
        yield from ([(higher, high)] for higher in self._moves(low, UP, conditions))
        yield from ([(low, lower)] for lower in self._moves(high, DOWN, conditions))
        if low.operation is high.operation:
            goals = []
            for place, (a, b) in enumerate(zip(low.parts, high.parts, strict=True)):
                direction = self._direction(low.operation, place, conditions)
                goals += [(a, b)] * (direction != DOWN) + [(b, a)] * (direction != UP)
            yield goals
        for law, start, end in self._oriented(UP):
            if any(
                self._applies(law, b, conditions) for b in matches((start, end), (low, high), {})
            ):
                yield []
        if self.is_chain:
            yield from ([(part, high) for part in ps] for ps in _distributed(low, Op.MEET))
            yield from ([(low, part) for part in ps] for ps in _distributed(high, Op.JOIN))

    def _moves(self, tree: Tree, direction: int, conditions: Conditions) -> list[Tree]:
        """The trees one step above it, below it or level with it."""
        key = tree, direction, conditions
        if key not in self._steps:
            found = (
                list(tree.parts) if _PROJECTS.get(tree.operation.of_lattice) == direction else []
            )
            for law, start, end in self._oriented(direction):
                distributes = law.is_equation and end.operation.of_lattice and start.has_lattice
                grows = bool(distributes and not start.operation.of_lattice)
                for binding in start.matches(tree, {}) if grows or start.size >= end.size else ():
                    other = end.filled(binding)
                    is_short = other.size <= (2 * MAX_SIZE if grows else tree.size)
                    if is_short and self._applies(law, binding, conditions):
                        found.append(other)
            for fact in (fact for c, fact in self.supposed.items() if c in conditions):
                found += [end for start, end in _sides(fact, direction) if start is tree]
            for place, part in enumerate(tree.parts):
                inner = direction * self._direction(tree.operation, place, conditions)
                found += [tree.with_part(place, p) for p in self._moves(part, inner, conditions)]
            self._steps[key] = list(dict.fromkeys(found))
        return self._steps[key]

    def _oriented(self, direction: int) -> Iterator[tuple[TreeLaw, Tree, Tree]]:
        return ((law, *sides) for law in self._laws for sides in _sides(law, direction))

    def _direction(self, operation: Operation, place: int, conditions: Conditions) -> int:
        known = self.directions.get((operation, place), ())
        usable = (direction for direction, needed in known if needed <= conditions)
        return UP if operation.of_lattice else next(usable, LEVEL)

    def _applies(self, law: TreeLaw, binding: Binding, conditions: Conditions) -> bool:
        if not law.conditions:
            return True
        values = {variable.term: tree.term for variable, tree in binding.items()}
        needed = (terms.substitute(condition, values) for condition in law.conditions)
        return all(c in conditions or self.entails(conditions, c) for c in needed)


_PROJECTS: dict[Op | None, int] = {Op.MEET: UP, Op.JOIN: DOWN}


def _sides(law: TreeLaw, direction: int) -> list[tuple[Tree, Tree]]:
    """The ways to read a law as a step in a direction."""
    ways = {UP: (law.low, law.high), DOWN: (law.high, law.low)}
    return [sides for way, sides in ways.items() if law.is_equation or way == direction]


def _distributed(tree: Tree, outer: Op) -> Iterator[list[Tree]]:
    """For a meet with a join in it, the meets that it is the join of; and dually."""
    for place, part in enumerate(tree.parts if tree.operation.of_lattice is outer else ()):
        if part.operation.of_lattice not in (None, outer):
            yield [tree.with_part(place, inner) for inner in part.parts]
