"""Concept lattices: all pairs with up(A) = B and down(B) = A, ordered by extent."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Iterator
from functools import cached_property, reduce
from math import ceil
from numbers import Integral
from typing import Any

import numpy as np

from exactfca.algebra.implications import lukasiewicz
from exactfca.algebra.operators import Operator
from exactfca.errors import InputError
from exactfca.fca.coded import CodedContext
from exactfca.fca.derivation import Concept
from exactfca.fca.graded import GradedContext
from exactfca.fca.kernels.bits import Array
from exactfca.fca.kernels.order import covers
from exactfca.fca.kernels.trees import Batch, tree_of
from exactfca.fca.kernels.walking import batches
from exactfca.numbers.degrees import exact

MAX_ORDERED = 50_000


class ConceptLattice:
    """The concepts of a context. Nothing is computed until it is asked for.

    Iterating and `count()` hold no concept in memory; `len`, indexing and `arrays` keep all.
    `grades` is a count, a list or a lattice; by default the coarsest even chain with the data.
    `crisp="objects"` or `"attributes"` gives one-sided concepts. A hedge is a Modifier or
    "globalization". `min_support` is a number, or a share below 1, of objects with degree 1.

    >>> from exactfca import Context, goedel
    >>> lattice = Context([[1, 0.5], [0, 1]]).concepts(goedel)
    >>> len(lattice), lattice.top.intent
    (4, {y1: 0, y2: 1/2})
    """

    def __init__(
        self,
        R: CodedContext,
        I: Operator = lukasiewicz,
        grades: Any = None,
        *,
        crisp: str | None = None,
        object_hedge: Any = None,
        attribute_hedge: Any = None,
        min_support: Any = 0,
        jobs: int = 1,
        scheduler: str | None = None,
    ) -> None:
        self.graded = GradedContext(R, I, grades, (object_hedge, attribute_hedge), crisp)
        self.context, self.grades = self.graded.R, self.graded.lattice
        self.min_support = _objects_needed(min_support, len(R.objects))
        self._connection, self._workers = self.graded.connection, (jobs, scheduler)
        self._tree = tree_of(self._connection, self.min_support)

    def _batches(self, keep: bool) -> Iterator[Batch]:
        return batches(self._tree, keep, *self._workers)

    def count(self, limit: int | None = None, progress: Callable[[int], Any] = int) -> int:
        """How many concepts there are, or `limit` if there are more; in constant memory."""
        _require_limit(limit)
        total = 0
        for batch in self._batches(keep=False):
            progress(total := total + batch.count)
            if limit is not None and total > limit:
                return limit
        return total

    def blocks(
        self, limit: int | None = None, progress: Callable[[int], Any] = int
    ) -> Iterator[tuple[Array, Array]]:
        """The extents and intents, some thousands at a time, as rows of indices into `grades`."""
        _require_limit(limit)
        total = 0
        for batch in self._batches(keep=True):
            if batch.count and total != limit:
                extents, intents = self._tree.grades(batch)
                room = None if limit is None else limit - total
                yield extents[:room], intents[:room]
            progress(total := total + batch.count)
            if limit is not None and total > limit:
                return

    @cached_property
    def _held(self) -> tuple[list[Batch], Array]:
        """All batches, packed to save room, and the index at which each starts."""
        held = [batch for batch in self._batches(keep=True) if batch.count]
        return held, np.cumsum([0, *(batch.count for batch in held)])

    @cached_property
    def arrays(self) -> tuple[Array, Array]:
        """All extents and all intents, as rows of indices into `grades`."""
        held, starts = self._held
        shapes = ((len(self), names) for names in self.context.shape)
        extents, intents = (np.empty(shape, self.graded.dtype, order="F") for shape in shapes)
        for batch, start, end in zip(held, starts, starts[1:], strict=False):
            extents[start:end], intents[start:end] = self._tree.grades(batch)
        return extents, intents

    def _concepts(self, extents: Array, intents: Array) -> Iterator[Concept]:
        step = max(1, 100_000 // (1 + sum(self.context.shape)))
        for start in range(0, len(extents), step):
            part = slice(start, start + step)
            sets = self.graded.sets(0, extents[part]), self.graded.sets(1, intents[part])
            yield from map(Concept, *sets)

    def __iter__(self) -> Iterator[Concept]:
        held = map(self._tree.grades, self._held[0]) if "_held" in vars(self) else self.blocks()
        for block in held:
            yield from self._concepts(*block)

    def __len__(self) -> int:
        return int(self._held[1][-1])

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[k] for k in range(len(self))[index]]
        held, starts = self._held
        if not -len(self) <= (place := operator.index(index)) < len(self):
            raise IndexError(f"there are {len(self)} concepts, so none has the index {index}")
        number = int(np.searchsorted(starts, place % len(self), "right")) - 1
        batch = self._tree.single(held[number], place % len(self) - starts[number])
        return next(self._concepts(*self._tree.grades(batch)))

    def __contains__(self, concept: Any) -> bool:
        try:
            return self._support(self._extent(concept)) >= self.min_support
        except InputError:
            return False

    def _support(self, extent: Array) -> int:
        return int((extent == self._connection.top).sum())

    def support(self, concept: Concept) -> int:
        """The number of objects with degree 1 in the extent."""
        return self._support(self._extent(concept))

    def _extent(self, concept: Any) -> Array:
        if isinstance(concept, tuple) and len(concept) == 2:
            extent, intent = (self.graded.row(side, concept[side])[None] for side in (0, 1))
            up, down = self._connection.up(extent), self._connection.down(intent)
            if (up == intent).all() and (down == extent).all():
                return extent
        raise InputError(f"{concept} is not a concept of this lattice")

    def le(self, a: Concept, b: Concept) -> bool:
        """Whether the extent of a lies inside that of b."""
        return bool(self._connection.order[self._extent(a), self._extent(b)].all())

    def meet(self, *concepts: Concept) -> Concept:
        """The greatest concept below all these, whatever its support."""
        return self._bound(concepts, self._connection.meets, self._connection.top)

    def join(self, *concepts: Concept) -> Concept:
        """The least concept above all these, whatever its support."""
        return self._bound(concepts, self._connection.joins, 0)

    def _bound(self, concepts: tuple[Concept, ...], table: Array, unit: int) -> Concept:
        connection = self._connection
        if not connection.is_monotone:
            raise InputError(
                "these concepts need not form a lattice, because the implication does not "
                "decrease in its first argument or a hedge is not monotone"
            )
        start = np.full((1, len(self.context.objects)), unit, self.graded.dtype)
        extent = reduce(lambda a, b: table[a, b], map(self._extent, concepts), start)
        while ((image := connection.down(intent := connection.up(extent))) != extent).any():
            extent = image
        return next(self._concepts(extent, intent))

    @property
    def top(self) -> Concept:
        """The concept with the greatest extent."""
        return self.meet()

    @property
    def bottom(self) -> Concept:
        """The concept with the least extent, whatever its support."""
        return self.join()

    @cached_property
    def covers(self) -> list[tuple[int, int]]:
        """The pairs of indices (i, j) with concept i below concept j and nothing between."""
        if self.count(MAX_ORDERED + 1) > MAX_ORDERED:
            raise InputError(
                f"covers are found for at most {MAX_ORDERED} concepts; keep fewer with "
                "--min-support, --crisp objects or fewer --grades"
            )
        extents, intents = self.arrays
        order = self._connection.order
        if self._connection.is_monotone and intents.shape[1] < extents.shape[1]:
            return covers(intents, order.T)
        return covers(extents, order)

    def lower_neighbours(self, concept: Concept) -> list[Concept]:
        """The concepts below this one with nothing between."""
        place = self.index(concept)
        return [self[i] for i, j in self.covers if j == place]

    def upper_neighbours(self, concept: Concept) -> list[Concept]:
        """The concepts above this one with nothing between."""
        place = self.index(concept)
        return [self[j] for i, j in self.covers if i == place]

    def index(self, concept: Concept) -> int:
        """The place of a concept in the list; InputError if it is not there."""
        places = np.flatnonzero((self.arrays[0] == self._extent(concept)).all(axis=1))
        if not len(places):
            raise InputError(f"{concept} has less than the support asked for")
        return int(places[0])

    def __repr__(self) -> str:
        objects, attributes = self.context.shape
        known = f"{len(self):,} " if "_held" in vars(self) else ""
        return f"<the {known}concepts of a {objects}×{attributes} context on {self.grades}>"

    def draw(
        self, path: str | os.PathLike[str], labels: str = "reduced", decimals: int | None = None
    ) -> None:
        """Write the line diagram; the suffix is .svg, .png, .pdf, .tex (TikZ) or .dot."""
        from exactfca.report.diagrams import draw

        draw(self, path, labels, decimals)

    def diagram(
        self, kind: str = "svg", labels: str = "reduced", decimals: int | None = None
    ) -> str | bytes:
        """The line diagram, as the content of a file of that kind.

        With "reduced" `labels`, each name stands once, and many objects show as their number.
        "names" shows them however many, "counts" the size of each extent, and "full" every
        extent and intent. `decimals` rounds the degrees in them to that many places.
        """
        from exactfca.report.diagrams import diagram

        return diagram(self, kind, labels, decimals)

    def _repr_html_(self) -> str:
        from exactfca.report.notebook_data import lattice_html

        return lattice_html(self)


def _require_limit(limit: int | None) -> None:
    if limit is not None and not (isinstance(limit, Integral) and limit >= 0):
        raise InputError(f"the limit is a number of concepts, not {limit!r}")


def _objects_needed(support: Any, objects: int) -> int:
    value = exact(support)
    is_share = not value.is_Integer or str(support).strip().endswith("%")
    if not value.is_Rational or value < 0 or (is_share and value > 1):
        raise InputError(f"a support is a number of objects or a share such as 30%, not {support}")
    return min(objects + 1, ceil(value * objects) if is_share else int(value))
