"""The search of one problem: ever wider until there is a counterexample, then ever smaller."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from functools import partial
from typing import Any

from exactfca.algebra.lattices import UNIT
from exactfca.claims.problem import Problem
from exactfca.errors import Undecided
from exactfca.logic import terms
from exactfca.refuter import finite
from exactfca.refuter.costs import cost
from exactfca.refuter.counterexample import Counterexample, confirm
from exactfca.refuter.interval import Allowance, Interval
from exactfca.refuter.models import Model
from exactfca.refuter.oracle import ORACLE
from exactfca.refuter.plan import BUDGETS, Budget, Counts, Plan, scope_budget
from exactfca.refuter.scope import Scope, finite_scope
from exactfca.refuter.shrinking import decode
from exactfca.refuter.simplicity import lattice_rank
from exactfca.refuter.sizes import (
    Lattices,
    Size,
    Stage,
    fits,
    fitted,
    largest,
    sizes_before,
    sizes_within,
)
from exactfca.refuter.witnesses import with_witnesses
from exactfca.runtime import deadline
from exactfca.runtime.checkpoints import Checkpoint
from exactfca.runtime.units import map_units

Progress = Callable[[int, int], None]


# By effort.
_ON_INTERVAL = (
    Allowance(0.2, 0.5, 200),
    Allowance(1.5, 12, 30_000, 40, 300, templates=4),
    Allowance(5, 30, 300_000, 200, 600, templates=12),
)
_FOLLOWING, _SMALLER = Allowance(1.5, 6, 3000), Allowance(1.5, 6)
_BESIDE_CHAINS = Allowance(1, 1.5, 1000, blind=3)
_BEST_KNOWN = Allowance(1.5, 6, 600, blind=0)
_LAST_LOOK, _ANY_MODEL = Allowance(0.2, 1.5, 200, blind=3), Allowance(0.5, 3, 3000)
_SIFTING = Allowance(0, 1, 600, blind=0)
_SHRINKING = Budget(500_000, 1_500_000, 12_000)
_PATTERNS = 3
_STEPS_PER_CONFLICT = 60


class Search:
    """The search for a counterexample to one problem, in attempts of growing effort.

    `size` and `grades` ask for the scope of effort 0, which then takes as long as it needs.
    By default it is 3 points in each universe on 5 grades, or as near to that as is cheap. It is
    wider if it `is_alone`, with no later effort to come. `patience` scales the last effort.
    If it `is_brief`, each effort takes only the first effort's look at [0,1].
    """

    EFFORTS = 3

    def __init__(
        self,
        problem: Problem,
        size: Counts | None = None,
        grades: int | None = None,
        is_alone: bool = False,
        patience: float = 1,
        is_brief: bool = False,
    ) -> None:
        self._is_brief = is_brief
        self._is_asked = size is not None or grades is not None
        self._stated, self.problem = problem, with_witnesses(problem)
        budget = scope_budget(self.problem, self._is_asked, is_alone)
        self.plan = Plan(self.problem, size, grades, budget)
        self._budgets = *BUDGETS[:-1], Budget(*(patience * most for most in BUDGETS[-1]))
        self._interval = Interval(self.problem) if isinstance(problem.domain, str) else None
        self._cleared: dict[Lattices, list[Size]] = {}
        self._unfinished: list[tuple[Stage, float]] = []
        self._followed: list[Stage] = []
        self._efforts_on_interval: set[int] = set()
        self._has_looked_further = False
        self._is_satisfiable = False
        self._has_no_finite_model = False

    def attempt(
        self,
        effort: int,
        hints: Sequence[Counts] = (),
        share: float = 1,
        progress: Progress | None = None,
        executor: Executor | None = None,
        checkpoint: Checkpoint | None = None,
    ) -> Counterexample | None:
        """The simplest counterexample that this effort reaches, confirmed by the evaluator.

        `hints` are sizes worth trying. Finite lattices get a `share` of the effort's steps, and a
        later attempt goes on from there. The last three serve the scope of effort 0:
        `progress(done, total)` counts its choices of lattices.
        """
        if self._interval and not (self._are_chains_in_domain or self._interval.is_searchable):
            raise Undecided("on [0,1] alone, no values are tried for maps or further lattices")
        self._has_looked_further, stages, found = True, self.plan.first, None
        if not effort:
            conflicts = self.plan.budget.conflicts
            found = self._exhaust(stages, conflicts, progress, executor, checkpoint)
        is_short = self.plan.scope != self.plan.scopes[0] or self._unfinished
        if effort or (is_short and not self._is_asked):
            stages = self.plan.stages(effort, hints)
            whole = self._budgets[effort]
            found = found or self._sweep(stages, whole._replace(total=share * whole.total))
        self._is_satisfiable |= found is not None and self._are_chains_in_domain
        if found and self.problem.domain == "unit":
            found = self._follow(found, stages, effort)
        if not found and not (effort and effort in self._efforts_on_interval):
            self._efforts_on_interval.add(effort)
            found = self._on_interval(0 if self._is_brief else effort, hints)
        if found is None:
            return None
        self._is_satisfiable = True
        choices = sorted(dict.fromkeys(stage.lattices for stage in stages), key=lattice_rank)
        budget = max(_SHRINKING, self._budgets[max(effort, self._is_asked)])
        return confirm(self.problem, self._shrink(found, choices, budget), ORACLE)

    @property
    def needs_formulas(self) -> bool:
        """Whether a counterexample must have formulas for unknown operators, which is slow."""
        return bool(self.problem.domain == "unit" and self._interval and self._interval.operators)

    def seems_true(self) -> bool:
        """Whether a quick search finds nothing against a claim on [0,1]. It proves nothing.

        It tries simple values and formulas at two small sizes. If no operator is unknown, it also
        tries the finite chains of effort 0.
        """
        if not (self._interval and self._interval.is_searchable and self.problem.domain == "unit"):
            return False
        sizes = dict.fromkeys(fitted(self.problem, {}, points) for points in (1, 2))
        with _limited(_SIFTING.total):
            if self._interval.find(sizes, _SIFTING):
                return False
        if self.needs_formulas:
            self._has_looked_further = True
            return True
        if self._exhaust(self.plan.first, self.plan.budget.conflicts):
            return False
        if self.problem.premises:
            self._is_satisfiable = self._interval.is_satisfiable(list(sizes)[:1], _SIFTING)
        return True

    def _exhaust(
        self,
        stages: list[Stage],
        conflicts: float,
        progress: Progress | None = None,
        executor: Executor | None = None,
        checkpoint: Checkpoint | None = None,
    ) -> Model | None:
        """The simplest model of the first stage that has one. It stops at a stage that is hard."""
        if checkpoint is None:
            stages = [stage for stage in stages if not self._is_cleared(*stage)]
        units = (finite.Unit(self.problem, s, conflicts, deadline.remaining()) for s in stages)
        report = progress or (lambda done, total: None)
        report(0, len(stages))
        answers: Any = map_units(finite.solve, units, executor, checkpoint)
        with closing(answers):
            for done, (stage, answer) in enumerate(zip(stages, answers, strict=True), 1):
                report(done, len(stages))
                if answer == finite.UNFINISHED:
                    self._unfinished.append((stage, conflicts))
                    break
                if answer is not None:
                    return decode(self.problem, stage.lattices, answer)
                self._cleared.setdefault(stage.lattices, []).append(stage.box)
        return None

    def _sweep(self, stages: list[Stage], budget: Budget) -> Model | None:
        """The first model in those of the stages that the budget pays for."""
        left = budget.total
        with _limited(math.inf):
            for stage in stages:
                steps = cost(self.problem, stage)
                if steps > min(budget.stage, left) or self._is_idle(stage, budget.conflicts):
                    continue
                if found := self._exhaust([stage], budget.conflicts):
                    return found
                is_hard = not self._is_cleared(*stage)
                left -= steps + is_hard * budget.conflicts * _STEPS_PER_CONFLICT
        return None

    def _is_idle(self, stage: Stage, conflicts: float) -> bool:
        """Whether it is cleared, or holds a pattern that was followed or a stage that was hard."""
        lattices, box = stage
        return (
            self._is_cleared(lattices, box)
            or any(lattices == other and fits(size, box) for other, size in self._followed)
            or any(conflicts <= had and fits(s.counts, stage.counts) for s, had in self._unfinished)
        )

    def _is_cleared(self, lattices: Lattices, size: Size) -> bool:
        return any(fits(size, box) for box in self._cleared.get(lattices, ()))

    def _follow(self, pattern: Any, stages: list[Stage], effort: int) -> Model | None:
        """A model on a chain need not be one on [0,1], but it shows a size and tables to try."""
        assert self._interval
        if self._interval.inherits_models:
            return replace(pattern, lattice=UNIT)
        allowed = _ON_INTERVAL[effort] if effort else _FOLLOWING
        with _limited(allowed.total):
            for _ in range(_PATTERNS):
                self._followed.append(Stage(pattern.lattices, pattern.size))
                self._interval.learn(pattern)
                if found := self._interval.find([pattern.size], allowed, effort > 0):
                    return found
                if not (pattern := self._sweep(stages, BUDGETS[1])):
                    break
        return None

    def _on_interval(self, effort: int, hints: Sequence[Counts]) -> Model | None:
        """At effort 0 this is a quick look, unless [0,1] is all that there is to search."""
        if self._interval is None or not self._interval.is_searchable:
            return None
        allowed = _ON_INTERVAL[effort] if effort or self.plan.first else _FOLLOWING
        if not effort and self.needs_formulas and not self.problem.point_sorts:
            with _limited(_BEST_KNOWN.total):
                return self._interval.find([self.plan.box], _BEST_KNOWN)
            return None
        if effort == 1 and self._interval.operators and not self.needs_formulas:
            # No table refutes it, so a longer proof is likelier than a rare formula.
            allowed = _BESIDE_CHAINS
        sizes, box = self.plan.interval_sizes(effort, hints), self.plan.box
        with _limited(allowed.total):
            if effort:
                return self._interval.find(sizes, allowed, thorough=True)
            if not self.plan.first:
                return self._interval.find(sizes_within(self.problem, box), allowed)
            sizes = [*(size for size in sizes if fits(size, box) and size != box), box]
            return self._interval.glance(sizes, allowed, self.plan.size is not None)
        return None

    def _below(self, size: Size) -> list[Size]:
        sizes = sizes_before(self.problem, size)
        return [s for s in sizes if self.plan.size is None or fits(s, self.plan.box)]

    def _shrink(self, best: Model, choices: list[Lattices], budget: Budget) -> Model:
        """A model of a smaller size, or of the same size on simpler lattices, if one is found."""
        if self.problem.domain == "unit":
            if self._are_chains_in_domain and best.size:
                best = replace(self._shrink_on_lattices(best, choices, budget), lattice=UNIT)
            return self._shrink_on_interval(best, _SMALLER)
        best = self._shrink_on_lattices(best, choices, budget)
        smaller = self._shrink_on_interval(best, _LAST_LOOK)
        return best if smaller is best else self._shrink_on_lattices(smaller, choices, budget)

    def _shrink_on_interval(self, best: Model, allowed: Allowance) -> Model:
        if self._interval:
            with _limited(allowed.total):
                return self._interval.find(self._below(best.size), allowed) or best
        return best

    def _shrink_on_lattices(self, best: Model, choices: list[Lattices], budget: Budget) -> Model:
        below = self._below(best.size)
        boxes = largest(below), largest([*below, best.size])
        place = [*choices, best.lattices].index(best.lattices)
        stages = [
            Stage(choice, box) for k, choice in enumerate(choices) for box in boxes[k < place]
        ]
        smaller = self._sweep(stages, budget)
        return self._shrink_on_lattices(smaller, choices, budget) if smaller else best

    @property
    def satisfiable(self) -> bool:
        """Whether the premises are seen to have a model, where the search has been."""
        if self._has_looked_further and not self._is_satisfiable:
            self._has_looked_further = self._has_no_finite_model = False
            with _limited(math.inf):
                self._is_satisfiable = self._has_model()
        return self._is_satisfiable

    def _has_model(self) -> bool:
        premises_alone = replace(self.problem, goal=terms.FALSE)
        stages = [Stage(lattices, box) for lattices, bs in self._cleared.items() for box in bs]
        if self._are_chains_in_domain:
            answers = []
            for stage in sorted(stages, key=partial(cost, self.problem)):
                answers.append(
                    finite.solve(finite.Unit(premises_alone, stage, BUDGETS[1].conflicts))
                )
                if isinstance(answers[-1], list):
                    return True
            self._has_no_finite_model = finite.UNFINISHED not in answers
        if self._interval:
            sizes = sizes_within(premises_alone, self.plan.box, *(stage.box for stage in stages))
            with _limited(_ANY_MODEL.total):
                sizes = [fitted(self.problem, size) for size in sizes]
                return self._interval.is_satisfiable(sizes, _ANY_MODEL)
        return False

    @property
    def is_known_unsatisfied(self) -> bool:
        """Whether it is certain that no case of the `scope` meets the premises."""
        return self._has_no_finite_model and not self._is_cleared_on_unit(fitted(self.problem, {}))

    @property
    def _are_chains_in_domain(self) -> bool:
        """On [0,1] alone, a case on a chain is only a pattern, unless it is a case there too."""
        is_inherited = bool(self._interval and self._interval.inherits_models)
        return self.problem.domain != "unit" or is_inherited

    @property
    def scope(self) -> Scope | None:
        """The preferred scope that has been fully exhausted, or else the exhausted part of one."""
        if self._cleared and self._are_chains_in_domain:
            whole = (box for box, grades in self.plan.scopes if self._is_exhausted(box, grades))
            box = next(whole, self.plan.box)
            searched = [choice for choice in self._cleared if self._is_cleared(choice, box)]
            if choices := self.plan.choices.complete(searched):
                return finite_scope(self._stated, box, choices, self._is_cleared_on_unit(box))
        box = self.plan.scopes[0][0]
        sizes = [*filter(self._is_cleared_on_unit, sizes_within(self.problem, box))]
        return Scope(sizes[-1], None, None, (str(UNIT),)) if sizes else None

    def _is_exhausted(self, box: Size, grades: int) -> bool:
        if self.plan.choices.count(grades) > len(self._cleared):
            return False
        choices = self.plan.lattices(grades)
        return bool(choices) and all(self._is_cleared(lattices, box) for lattices in choices)

    def _is_cleared_on_unit(self, box: Size) -> bool:
        if not (self._interval and self._interval.is_cleared(box)):
            return False
        return all(map(self._interval.is_cleared, sizes_within(self.problem, box)))


def _limited(seconds: float) -> AbstractContextManager[None]:
    """Under a timeout, a step leaves some time for those after it."""
    return deadline.attempt(min(seconds, 0.6 * deadline.remaining()))
