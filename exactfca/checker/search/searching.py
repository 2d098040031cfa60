"""The search of one problem: ever wider until there is a counterexample, then ever smaller."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

from exactfca import deadline
from exactfca.algebra.lattices import UNIT, FiniteLattice
from exactfca.checker.counterexample import Counterexample, Model, confirm
from exactfca.checker.problem import Problem
from exactfca.checker.search import finite
from exactfca.checker.search.interpreter import Size
from exactfca.checker.search.interval import Interval
from exactfca.checker.search.oracle import ORACLE
from exactfca.checker.search.plan import Plan, Stage
from exactfca.checker.search.scope import (
    Scope,
    count_cases,
    fits,
    largest,
    ranges,
    rank,
    sizes_within,
)
from exactfca.work import Checkpoint, map_units

Progress = Callable[[int, int], None]

# By effort: the seconds for one question to z3, and for each of the two kinds of search.
QUESTION_SECONDS = (0.2, 1.5, 5)
INTERVAL_SECONDS = (0.4, 6, 20)
FINITE_SECONDS = (math.inf, 6, 20)
SHRINKING_SECONDS, LAST_LOOK_SECONDS = 8, 1.5


class Search:
    """`size` and `grades` state the scope of effort 0; by default it is 3×3 on 5 grades."""

    EFFORTS = 3

    def __init__(self, problem: Problem, size: Size | None = None, grades: int | None = None):
        self.problem, self.plan = problem, Plan(problem, size, grades)
        self.satisfiable = False
        self._is_asked = size is not None
        self._interval = Interval(problem) if isinstance(problem.domain, str) else None
        self._cleared: dict[FiniteLattice, list[Size]] = {}
        self._answers: dict[Stage, Model] = {}

    def attempt(
        self,
        effort: int,
        hints: Sequence[Any] = (),
        progress: Progress | None = None,
        executor: Executor | None = None,
        checkpoint: Checkpoint | None = None,
    ) -> Counterexample | None:
        """The smallest counterexample that this effort reaches, confirmed by the evaluator.

        `progress(done, total)` counts lattices. A checkpoint serves one effort of one problem.
        """
        stages = self.plan.stages(effort, hints)
        found = None
        with deadline.attempt(min(FINITE_SECONDS[effort], _share(0.6) if effort else math.inf)):
            found = self._on_lattices(stages, progress, executor, checkpoint)
        if found is None or self.problem.domain == "unit":
            found = self._on_interval(effort, hints, found)
        if found is None:
            self._look_for_a_model(stages)
            return None
        self.satisfiable = True
        lattices = sorted(dict.fromkeys(lattice for lattice, _ in stages), key=len)
        return confirm(self.problem, self._shrink(found, lattices), ORACLE)

    def _on_lattices(
        self,
        stages: list[Stage],
        progress: Progress | None = None,
        executor: Executor | None = None,
        checkpoint: Checkpoint | None = None,
    ) -> Model | None:
        """The smallest model of the first stage that has one."""
        stages = [each for each in stages if not self._is_cleared(*each)]
        if self.problem.domain == "unit":
            stages = [each for each in stages if each not in self._answers]
        units = (finite.Unit(self.problem, *stage, deadline.remaining()) for stage in stages)
        report = progress or (lambda done, total: None)
        report(0, len(stages))
        answers: Any = map_units(finite.solve, units, executor, checkpoint)
        with closing(answers):
            for done, (stage, answer) in enumerate(zip(stages, answers, strict=True), 1):
                report(done, len(stages))
                if answer is not None:
                    model = self._answers[stage] = finite.decode(self.problem, stage[0], answer)
                    return model
                self._cleared.setdefault(stage[0], []).append(stage[1])
        return None

    def _is_cleared(self, lattice: FiniteLattice, size: Size) -> bool:
        return any(fits(size, box) for box in self._cleared.get(lattice, ()))

    def _on_interval(self, effort: int, hints: Sequence[Any], pattern: Model | None) -> Any:
        """A model on a chain need not be one on [0,1], but it shows where to look."""
        interval = self._interval
        if interval is None:
            return None
        sizes = self.plan.interval_sizes(effort, hints)
        if pattern:
            interval.learn(pattern)
            sizes = sorted({*self._below(pattern.size), pattern.size}, key=rank)
        elif effort == 0 and self.plan.first:
            if interval.operators:
                return None
            sizes = [each for each in sizes if fits(each, self.plan.box)]
        elif effort == 0:
            sizes = sizes_within(self.problem, self.plan.box)
        # The quick look is longer where there is a pattern to follow, or nothing else to search.
        level = max(effort, bool(pattern) or not self.plan.first)
        with deadline.attempt(min(INTERVAL_SECONDS[level], _share(0.8))):
            return interval.find(sizes, QUESTION_SECONDS[level], thorough=effort > 0)
        return None

    def _below(self, size: Size) -> list[Size]:
        cells = size[0] * size[1]
        boxes = [(m, cells // m) for m in range(1, cells + 1)]
        sizes = [each for each in sizes_within(self.problem, *boxes) if rank(each) < rank(size)]
        return [each for each in sizes if not self._is_asked or fits(each, self.plan.box)]

    def _shrink(self, best: Model, lattices: list[FiniteLattice]) -> Model:
        """Fewer cells, then fewer objects, then fewer grades; [0,1] has the most."""
        with deadline.attempt(min(SHRINKING_SECONDS, _share(0.5))):
            if self.problem.domain != "unit":
                while smaller := self._on_lattices(self._smaller_stages(best, lattices)):
                    best = smaller
        if self._interval:
            with deadline.attempt(min(LAST_LOOK_SECONDS, _share(0.5))):
                best = self._interval.find(self._below(best.size), QUESTION_SECONDS[0]) or best
        return best

    def _smaller_stages(self, best: Model, lattices: list[FiniteLattice]) -> list[Stage]:
        below = self._below(best.size)
        place = [*lattices, best.lattice].index(best.lattice)
        return [
            (lattice, box)
            for k, lattice in enumerate(lattices)
            for box in largest([*below, best.size] if k < place else below)
        ]

    def _look_for_a_model(self, stages: list[Stage]) -> None:
        if self.satisfiable:
            return
        with deadline.attempt(min(2, _share(0.5))):
            if self.problem.domain != "unit":
                units = (finite.Unit(self.problem, *stage) for stage in stages)
                self.satisfiable = any(map(finite.is_satisfiable, units))
            if self._interval and not self.satisfiable:
                sizes = sizes_within(self.problem, self.plan.box)
                self.satisfiable = self._interval.is_satisfiable(sizes, QUESTION_SECONDS[0])

    @property
    def scope(self) -> Scope | None:
        """What has been fully exhausted of the stated scope."""
        box = self.plan.box
        lattices = [each for each in self._cleared if self._is_cleared(each, box)]
        lattices.sort(key=len)
        names = [str(each) for each in lattices]
        if self._interval and all(map(self._interval.is_cleared, sizes_within(self.problem, box))):
            names.append(str(UNIT))
        if not lattices:
            return Scope(*box, None, None, tuple(names)) if names else None
        counted = {what: n for what, n in ranges(self.problem, lattices[-1]).values() if n}
        cases = count_cases(self.problem, lattices, box)
        return Scope(*box, len(lattices[-1]), cases, tuple(names), counted)


def _share(part: float) -> float:
    return part * deadline.remaining()
