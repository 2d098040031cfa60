"""The stored models of a vocabulary: drawn with a fixed seed, and added from counterexamples."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from exactfca.algebra.lattices import FiniteLattice
from exactfca.checker.briefly import evaluator_at
from exactfca.claims.problem import Problem
from exactfca.evaluation.carriers import cell
from exactfca.evaluation.evaluator import Evaluator
from exactfca.explore.batches import Array, ModelBatch
from exactfca.explore.trees import Tree
from exactfca.logic import terms
from exactfca.logic.terms import Sort, Term
from exactfca.refuter.choices import LatticeChoices
from exactfca.refuter.counterexample import Counterexample
from exactfca.refuter.functions.families import OPERATORS, kind_of, named

DRAWN, KEPT, KEPT_OF_A_COUNTEREXAMPLE = 1500, 300, 40
MAX_GRADES, MAX_ELEMENTS, MAX_LATTICES = 6, 5, 6
Conditions = frozenset[Term]


class Models:
    """All meet the problem's premises. A counterexample on [0,1] is kept as an evaluator."""

    def __init__(self, problem: Problem, variables: Iterable[Term]) -> None:
        self.problem, self.variables = problem, list(variables)
        self.batches: list[ModelBatch] = []
        self._cases: list[tuple[Evaluator, set[Term]]] = []
        self._random = np.random.default_rng(0)
        self._array, self._bits = cache(self._array_of), cache(self._bits_of)
        self._truths, self._mask = cache(self._truths_of), cache(self._mask_of)
        bases = terms.base_sorts(*self.variables, *problem.subterms)
        self._universes = [sort for sort in bases if sort.is_universe]
        self._lattices = [Sort.DEGREE, *(sort for sort in bases if sort.is_lattice and sort.name)]
        mains = LatticeChoices(problem).mains(MAX_GRADES, MAX_ELEMENTS)
        for place, lattice in enumerate(mains[::-1][:MAX_LATTICES]):
            sizes = dict.fromkeys(self._universes, 3 - place % 2)
            self._keep(ModelBatch(dict.fromkeys(self._lattices, lattice), sizes, {}, DRAWN), KEPT)

    def is_below(self, low: Tree, high: Tree, conditions: Conditions) -> bool:
        """Whether one is at most the other, in each finite model that meets the conditions."""
        for batch in self.batches:
            excess = self._bits(batch, low) & ~self._bits(batch, high)
            if excess and excess & self._mask(batch, conditions, low.sort):
                return False
        return True

    def values(self, tree: Tree) -> int:
        """A key that equal trees share."""
        return self._bits(self.batches[0], tree) if self.batches else 0

    def allows(self, statement: Term, conditions: Conditions) -> bool:
        """Whether it is true in each model, on [0,1] too, that meets the conditions."""
        whole = terms.plain(terms.implication(terms.conjunction(conditions), statement))
        cases = (case for case, known in self._cases if terms.free_variables(whole) <= known)
        return all(b.table(whole).all() for b in self.batches) and all(c(whole) for c in cases)

    def add(self, found: Counterexample) -> None:
        """Keep a counterexample, and others that have some of its values."""
        problem = found.problem
        known = [v for v in self.variables if v in terms.variables(*problem.parameters.values())]
        evaluator = evaluator_at(found, known)
        lattices: Any = dict.fromkeys(self._lattices, found.lattice) | dict(
            evaluator.carriers.lattices
        )
        if not (isinstance(found.lattice, FiniteLattice) and self.problem.admits(found.lattice)):
            self._cases.append((evaluator, {*problem.variables}))
            return
        sizes = dict.fromkeys(self._universes, 1) | dict(evaluator.sizes)
        batch = ModelBatch(lattices, sizes, {}, DRAWN // 4)
        for variable in known:
            cells = _indices(evaluator, variable, lattices)[..., None]
            is_kept = self._random.random(batch.count) < (1 if variable.sort in OPERATORS else 0.7)
            is_kept[0] = True
            batch.values[variable] = np.where(is_kept, cells, self._drawn(variable, batch))
        self._keep(batch, KEPT_OF_A_COUNTEREXAMPLE)

    def _keep(self, batch: ModelBatch, most: int) -> None:
        """Draw the missing values, premise by premise; copies replace the models that fail one."""
        for premise in (*terms.conjuncts(*self.problem.premises), None):
            wanted = terms.variables(premise) if premise else self.variables
            batch = batch if premise else batch[np.arange(most)]
            batch.values |= {v: self._drawn(v, batch) for v in wanted if v not in batch.values}
            if premise and not (met := batch.table(terms.plain(premise))).all():
                if not met.any():
                    return
                batch = batch[np.resize(np.flatnonzero(met), batch.count)]
        self.batches.append(batch)

    def _drawn(self, variable: Term, batch: ModelBatch) -> Array:
        """Random values, many of which have one of the usual properties."""
        sort, count, random = variable.sort, batch.count, self._random
        shape, top = [*map(batch.extent, sort.arguments)], batch.extent(sort.codomain) - 1
        cells = random.integers(0, top + 1, (*shape, count))

        def sometimes(other: Any, share: float = 0.5) -> Array:
            return np.where(random.random(count) < share, other, cells)

        if sort.is_relation or sort.is_lattice:
            cells = sometimes(top * random.integers(0, 2, cells.shape), 0.3)
        if len(shape) == 2 and sort.is_relation and len({*sort.arguments}) == 1:
            cells = sometimes(np.minimum(cells, cells.swapaxes(0, 1)))
            cells = sometimes(np.maximum(cells, top * np.eye(shape[0], dtype=int)[..., None]))
        if sort is Sort.UNARY:
            cells = sometimes(np.sort(cells, axis=0), 0.7)
            cells = sometimes(np.minimum(cells, np.arange(top + 1)[:, None]))
            cells[top] = sometimes(top)[top]
        if sort in OPERATORS:
            lattice = batch.lattices[Sort.DEGREE]
            usual = [o for o in named(kind_of(self.problem, variable)) if o.is_closed_on(lattice)]
            if tables := [operator.indices(lattice) for operator in usual]:
                chosen = np.array(tables)[random.integers(0, len(tables), count)]
                cells = sometimes(np.moveaxis(chosen, 0, -1), 0.3 if sort is Sort.UNARY else 0.7)
        return cells

    def _array_of(self, batch: ModelBatch, tree: Tree) -> Array:
        parts = (self._array(batch, part) for part in tree.parts)
        given = dict(zip(tree.operation.places, parts, strict=True))
        return batch.table(terms.plain(tree.operation.term), given)

    def _bits_of(self, batch: ModelBatch, tree: Tree) -> int:
        return batch.bits(self._array(batch, tree), tree.sort.codomain)

    def _truths_of(self, batch: ModelBatch, conditions: Conditions) -> Array:
        return batch.table(terms.plain(terms.conjunction(conditions)))

    def _mask_of(self, batch: ModelBatch, conditions: Conditions, sort: Sort) -> int:
        return batch.mask(self._truths(batch, conditions), sort)


def _indices(evaluator: Evaluator, variable: Term, lattices: Mapping[Sort, FiniteLattice]) -> Array:
    sort = variable.sort
    ranges = [[*evaluator.carriers.values(argument)] for argument in sort.arguments]
    cells = [evaluator(cell(variable, place)) for place in product(*ranges)]
    indices = map(lattices[sort.codomain].index, cells) if sort.codomain.is_lattice else cells
    return np.array([*indices]).reshape([*map(len, ranges)])
