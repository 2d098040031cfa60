"""A table as a join of few concepts: R(x, y) = sup over factors of T(extent(x), intent(y))."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import Any

import numpy as np
from sympy import Rational

from exactfca.algebra.lattices import UNIT
from exactfca.algebra.operators import Operator
from exactfca.errors import InputError
from exactfca.fca.coded import CodedContext
from exactfca.fca.derivation import Concept
from exactfca.fca.graded import GradedContext, residuum_tables
from exactfca.fca.kernels.bits import Array, pack, unpack
from exactfca.fca.kernels.crisp_factor import crisp_factor
from exactfca.fca.kernels.graded_factor import graded_factor
from exactfca.fca.kernels.runner import Runner

Found = tuple[int, Array, Array]


class Factors(Sequence[Concept]):
    """Concepts that explain a table, chosen greedily; they are few, but may not be the fewest.

    `coverage[k]` is the share of the cells above 0 that some factor up to k gives exactly.

    >>> from exactfca import Context
    >>> factors = Context([[1, 1, 0], [1, 1, 1]]).factors()
    >>> factors[0].intent, factors.coverage
    ({y1: 1, y2: 1, y3: 0}, [4/5, 1])
    """

    def __init__(
        self, R: CodedContext, I: Operator, grades: Any, limit: int | None, coverage: Any
    ) -> None:
        if limit is not None and (not isinstance(limit, int) or limit < 1):
            raise InputError(f"the limit is a number of factors from 1 up, not {limit!r}")
        self.graded = graded = GradedContext(R, I, grades)
        self.context, self.grades = graded.R, graded.lattice
        tables = np.array([*residuum_tables(I, self.grades), graded.connection.meets], np.int32)
        columns = graded.connection.cells.T
        search = _crisp(columns) if len(self.grades) == 2 else _graded(columns, tables)
        cells, found = int(np.count_nonzero(columns)), list[Found]()
        missing = ceil(UNIT.degree(coverage) * cells)
        while missing > 0 and len(found) != limit:
            found.append(next(search))
            missing -= found[-1][0]
        self.coverage = [Rational(count, cells) for count in accumulate(f[0] for f in found)]
        self.arrays = tuple(
            np.array([factor[half] for factor in found], graded.dtype).reshape(len(found), size)
            for half, size in enumerate(R.shape, 1)
        )

    def __len__(self) -> int:
        return len(self.coverage)

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice):
            return Concept(*(self.graded.sets(h, self.arrays[h][index][None])[0] for h in (0, 1)))
        return list(map(Concept, *(self.graded.sets(h, self.arrays[h][index]) for h in (0, 1))))

    @property
    def names(self) -> list[str]:
        """F1, F2, ..., one for each factor."""
        return [f"F{number + 1}" for number in range(len(self))]

    @property
    def extents(self) -> CodedContext:
        """The context of the objects and the factors."""
        return self._context(self.arrays[0].T, self.context.objects, self.names)

    @property
    def intents(self) -> CodedContext:
        """The context of the factors and the attributes."""
        return self._context(self.arrays[1], self.names, self.context.attributes)

    def _context(
        self, cells: Array, objects: Sequence[Any], attributes: Sequence[Any]
    ) -> CodedContext:
        used, codes = np.unique(cells, return_inverse=True)
        values, flat = self.graded.elements[used], array("I", codes.ravel().tolist())
        return self.context.coded(values, flat, objects, attributes, self.grades)

    def __repr__(self) -> str:
        from exactfca.report.data import factors_text

        return factors_text(self)


def _grown(run: Runner, data: tuple[Array, ...], everything: Array, attributes: int) -> Found:
    """Start from all objects, and take the best trial for as long as it covers more."""
    extents, intents = np.tile(everything, (3, 1)), np.zeros((3, attributes), everything.dtype)
    covered = 0
    while (count := run(*data, extents, intents)) > covered:
        covered, extents[0], intents[0] = count, extents[2], intents[2]
    return covered, extents[0], intents[0]


def _crisp(columns: Array) -> Iterator[Found]:
    (attributes, objects), sets = columns.shape, pack(columns > 0)
    uncovered, everything = sets.copy(), pack(np.ones((1, objects), bool))
    run = Runner(crisp_factor, sets.size * attributes)
    while True:
        count, extent, intent = _grown(run, (sets, uncovered), everything, attributes)
        uncovered[intent > 0] &= ~extent
        yield count, unpack(extent[None])[0, :objects], intent


def _graded(columns: Array, tables: Array) -> Iterator[Found]:
    (attributes, objects), top = columns.shape, tables.shape[1] - 1
    columns, uncovered = (np.ascontiguousarray(cells, np.int32) for cells in (columns, columns > 0))
    run = Runner(graded_factor, columns.size * attributes * top)
    everything = np.full(objects, top, np.int32)
    while True:
        count, extent, intent = _grown(run, (tables, columns, uncovered), everything, attributes)
        uncovered[tables[1][intent][:, extent] == columns] = 0
        yield count, extent, intent
