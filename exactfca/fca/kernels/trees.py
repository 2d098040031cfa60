"""The concepts of a connection as a search tree, walked in pieces.

A subtree is named by its path from the root. A walk yields batches, and can at any pause name
the subtrees that it has left; walking those in turn gives the same concepts in the same order.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from exactfca.fca.kernels import scaling
from exactfca.fca.kernels.bits import Array, pack, unpack, zeros
from exactfca.fca.kernels.close_by_one import close_by_one
from exactfca.fca.kernels.connection import Connection
from exactfca.fca.kernels.narrowing import narrow_and_branch

Path = tuple[int, ...]

BATCH_CELLS = 1 << 23
BATCH_CONCEPTS = 1 << 14


@dataclass(frozen=True)
class Batch:
    """Some concepts, packed as their tree packs them; no arrays if they were only counted."""

    count: int
    arrays: tuple[Array, ...] = ()


@dataclass
class Walk:
    """A place in a subtree: the kernel's arguments, and the children still to visit by level."""

    arguments: list[Array]
    cursor: Array
    path: Array
    floor: int
    pending: Callable[[int], list[int]]
    batch: Callable[[int], Batch]

    @property
    def done(self) -> bool:
        return bool(self.cursor[0] < 0)

    @property
    def is_below_start(self) -> bool:
        return bool(self.cursor[0] > self.floor)

    def rest(self) -> Iterator[Path]:
        level, path = int(self.cursor[0]), tuple(self.path.tolist())
        if self.done:
            return
        yield path[: max(level, self.floor)]
        for above in reversed(range(self.floor, level)):
            yield from ((*path[:above], child) for child in self.pending(above))


class Tree(ABC):
    kernel: Callable[..., int]
    node_cost: int

    def __init__(self, connection: Connection, least: int):
        self.connection, self.least = connection, least

    @abstractmethod
    def walk(self, start: Path, keep: bool) -> Walk: ...

    @abstractmethod
    def grades(self, batch: Batch) -> tuple[Array, Array]:
        """The extents and the intents of a batch, one row of grades for each concept."""

    @abstractmethod
    def single(self, batch: Batch, k: int) -> Batch:
        """One concept of a batch."""

    def outside(self) -> Batch:
        """The concepts that no walk meets."""
        return Batch(0)


def tree_of(connection: Connection, least: int) -> Tree:
    """The quickest tree for the concepts with `least` objects at the top grade."""
    scalable = connection.is_galois and scaling.fits(connection)
    return (ScaledTree if scalable else NarrowingTree)(connection, least)


def _path(start: Path, depth: int) -> Array:
    path = zeros(depth)
    path[: len(start)] = start
    return path


def _room(cells: int) -> int:
    return max(1, min(BATCH_CONCEPTS, BATCH_CELLS // max(1, cells)))


class ScaledTree(Tree):
    kernel = staticmethod(close_by_one)

    def __init__(self, connection: Connection, least: int):
        super().__init__(connection, least)
        self.scaled = scaling.ScaledContext(connection)
        self.node_cost = self.scaled.columns.size
        self.hedged = [connection.is_hedged(side) for side in (0, 1)]
        self.every_attribute = pack(np.ones((1, self.scaled.attributes), bool))

    def walk(self, start: Path, keep: bool) -> Walk:
        scaled = self.scaled
        length, width = scaled.columns.shape[1], scaled.rows.shape[1]
        depth = min(scaled.objects, scaled.attributes) + 2
        cursor, path, sizes = zeros(1), _path(start, depth), zeros(depth)
        pending, intents, alive = zeros(3, depth, width)
        places, extents = zeros(2, depth, length)
        witnesses = np.zeros((depth, scaled.attributes), np.int32)
        places[0], sizes[0], witnesses[0] = np.arange(length), length, -1
        extents[0], alive[0] = pack(np.ones((1, scaled.objects), bool)), self.every_attribute
        if not scaled.objects or self.least > scaled.shape[0]:
            cursor[0] = -1
        room = _room(scaled.objects + scaled.attributes) if keep else 0
        ends, words = np.zeros(room, np.int32), zeros(room * length)
        found = (zeros(room, width), ends, np.zeros(len(words), np.int32), words)

        def batch(count: int) -> Batch:
            if not (keep and count):
                return Batch(count)
            lengths = (count, count, ends[count - 1], ends[count - 1])
            return Batch(count, tuple(a[:n].copy() for a, n in zip(found, lengths, strict=True)))

        def children(level: int) -> list[int]:
            return np.flatnonzero(unpack(pending[level : level + 1])).tolist()

        context = [scaled.columns, scaled.rows, scaled.at_top, _settings(start, self.least, keep)]
        stack = [cursor, path, pending, places, extents, sizes, intents, alive, witnesses]
        return Walk([*context, *stack, *found], cursor, path, len(start), children, batch)

    def outside(self) -> Batch:
        if self.least or (self.scaled.rows == self.every_attribute).all(axis=1).any():
            return Batch(0)
        return Batch(1, (self.every_attribute, zeros(1), zeros(0), zeros(0)))

    def single(self, batch: Batch, k: int) -> Batch:
        intents, ends, places, words = batch.arrays
        part = slice(ends[k - 1] if k else 0, ends[k])
        return Batch(
            1, (intents[k : k + 1], ends[k : k + 1] - part.start, places[part], words[part])
        )

    def grades(self, batch: Batch) -> tuple[Array, Array]:
        packed_intents, ends, places, words = batch.arrays
        packed_extents = zeros(batch.count, self.scaled.columns.shape[1])
        packed_extents[np.arange(batch.count).repeat(np.diff(ends, prepend=0)), places] = words
        extents, intents = self.scaled.extents(packed_extents), self.scaled.intents(packed_intents)
        return (
            self.connection.down(intents) if self.hedged[0] else extents,
            self.connection.up(extents) if self.hedged[1] else intents,
        )


class NarrowingTree(Tree):
    kernel = staticmethod(narrow_and_branch)

    def __init__(self, connection: Connection, least: int):
        super().__init__(connection, least)
        self.node_cost = connection.cells.size * connection.top
        # One integer type for every lattice, so that the kernel is compiled once.
        self.tables = [
            np.ascontiguousarray(table, np.int32)
            for table in (connection.cells, connection.tables, connection.meets, connection.joins)
        ]

    def walk(self, start: Path, keep: bool) -> Walk:
        objects, attributes = self.connection.cells.shape
        count, order = objects + attributes, self.connection.order
        branching = np.arange(objects) if objects < attributes else np.arange(objects, count)
        depth = len(branching) + 1
        cursor, path, unknowns = zeros(1), _path(start, depth), zeros(depth)
        lows, highs = np.zeros((2, depth, count), np.int32)
        highs[0] = self.connection.top
        solutions = np.zeros((_room(count) if keep else 0, count), np.int32)

        def batch(found: int) -> Batch:
            kept = solutions[:found].astype(self.connection.meets.dtype)
            return Batch(found, (kept,) if keep else ())

        def children(level: int) -> list[int]:
            low, high = lows[level, unknowns[level]], highs[level, unknowns[level]]
            between = np.flatnonzero(order[low] & order[:, high])
            return between[between > path[level]].tolist()  # type: ignore[no-any-return]

        ordered = self.connection.is_chain and self.connection.is_monotone
        context = [*self.tables, branching, _settings(start, self.least, keep, ordered)]
        stack = [cursor, path, unknowns, lows, highs, np.zeros((4, count), np.int32)]
        return Walk([*context, *stack, solutions], cursor, path, len(start), children, batch)

    def single(self, batch: Batch, k: int) -> Batch:
        return Batch(1, (batch.arrays[0][k : k + 1],))

    def grades(self, batch: Batch) -> tuple[Array, Array]:
        extents, intents = np.hsplit(batch.arrays[0], [len(self.connection.cells)])
        return extents, intents


def _settings(start: Path, least: int, *flags: bool) -> Array:
    return np.array([len(start), least, *flags], np.int64)
