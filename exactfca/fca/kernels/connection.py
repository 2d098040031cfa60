"""A context and its two derivations, as integer tables."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from exactfca.fca.kernels.bits import Array
from exactfca.fca.kernels.order import covers


@dataclass(frozen=True)
class GradeOrder:
    """The meets, joins and order of a finite lattice, as tables of grades.

    Grades are indices into a lattice: 0 is the bottom, and their order extends its own.
    """

    meets: Array
    joins: Array

    @property
    def top(self) -> int:
        return len(self.meets) - 1

    @cached_property
    def order(self) -> Array:
        return np.equal(self.meets, np.arange(len(self.meets))[:, None])  # type: ignore[no-any-return]

    @cached_property
    def is_chain(self) -> bool:
        return bool(self.order.diagonal(1).all())

    @cached_property
    def _covers(self) -> tuple[Array, ...]:
        if self.is_chain:
            return np.arange(self.top), np.arange(1, self.top + 1)
        return tuple(np.array(covers(np.arange(self.top + 1)[:, None], self.order)).T)

    @cached_property
    def just_below(self) -> list[list[int]]:
        lower, upper = self._covers
        return [lower[upper == grade].tolist() for grade in range(self.top + 1)]

    @cached_property
    def just_above(self) -> list[list[int]]:
        lower, upper = self._covers
        return [upper[lower == grade].tolist() for grade in range(self.top + 1)]


@dataclass(frozen=True)
class Connection(GradeOrder):
    """A context with the tables of its two derivations.

    up(A)(y) = inf over x of `terms[0][hedges[0][A(x)], cells[x, y]]`, and dually with 1.
    """

    cells: Array
    terms: Array
    hedges: Array

    @cached_property
    def tables(self) -> Array:
        return np.stack([self.terms[side][self.hedges[side]] for side in (0, 1)])

    def up(self, extents: Array) -> Array:
        """The derivation of each row of `extents`."""
        return self._derive(extents, self.tables[0], self.cells)

    def down(self, intents: Array) -> Array:
        return self._derive(intents, self.tables[1], self.cells.T)

    def _derive(self, sets: Array, table: Array, cells: Array) -> Array:
        derived = np.full((len(sets), cells.shape[1]), self.top, self.meets.dtype)
        for degrees, row in zip(sets.T, cells, strict=True):
            terms = table[degrees].take(row, axis=1)
            derived = np.minimum(derived, terms) if self.is_chain else self.meets[derived, terms]
        return derived

    def _antitone(self, tables: Array) -> bool:
        lower, upper = self._covers
        return bool(self.order[tables[:, upper], tables[:, lower]].all())

    @cached_property
    def is_monotone(self) -> bool:
        """Whether both derivations reverse the order, so that the concepts form a lattice."""
        return self._antitone(self.tables)

    @cached_property
    def is_galois(self) -> bool:
        """Whether the derivations form a Galois connection between the grades the hedges keep."""
        lower, upper = self._covers
        values = np.arange(self.top + 1)
        grades = values[:, None]
        return self._antitone(self.terms) and all(
            self.order[grades, back[forth, values]].all()
            and self.order[hedge, values].all()
            and self.order[hedge[lower], hedge[upper]].all()
            and (hedge[hedge] == hedge).all()
            and hedge[-1] == self.top
            for forth, back, hedge in zip(self.terms, self.terms[::-1], self.hedges, strict=True)
        )

    def is_hedged(self, side: int) -> bool:
        """Whether the hedge can alter an extent (side 0) or an intent (side 1)."""
        derived = np.unique(self.tables[1 - side]) if self.is_chain else np.arange(self.top + 1)
        return bool((self.hedges[side][derived] != derived).any())
