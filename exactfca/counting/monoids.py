"""The t-norms of a lattice up to isomorphism, where no further law is asked of them."""

from __future__ import annotations

import math
from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations
from time import thread_time

from exactfca.counting import monoid_kernel as kernel
from exactfca.counting import shapes
from exactfca.counting.search import BRANCH_SECONDS, BRANCH_TABLES, Branch, branches, runner, zeros
from exactfca.counting.shapes import Shape
from exactfca.runtime.deadline import tick

_MOST_INTERPRETED = 8


def may_be_residuated(shape: Shape) -> bool:
    """If the join of a and b is 1, then x = xa ∨ xb, which lies below (x ∧ a) ∨ (x ∧ b)."""
    size, below = len(shape), shapes.down_sets(shape)
    above_meet = dict(zip(below, shape, strict=True))
    return all(
        above_meet[lower & below[a]] & above_meet[lower & below[b]] == upper
        for a, b in combinations(range(1, size - 1), 2)
        if shape[a] & shape[b] == shape[-1]
        for lower, upper in zip(below, shape, strict=True)
    )


def prepare(size: int) -> None:
    """Load the machine code of a large job now, so that forked workers inherit it."""
    runner(kernel.search, math.inf if size > _MOST_INTERPRETED else 0)


def explore(
    shape: Shape, branch: Branch | None, listing: bool
) -> tuple[int, list[bytes], list[Branch]]:
    """As `TableProblem.explore`."""
    size, area = len(shape), len(shape) ** 2
    cells, meets, joins, cones, symmetries = _layout(shape)
    if not cells:
        return 1, [bytes(meets.tolist())] * listing, []
    depth = len(cells) // 2
    # The first cell is the square of an atom, which is 0 unless the atom has a complement.
    is_split = any(joins[size + other] == size - 1 for other in range(size - 1))
    given, options = branch or ([], [0b10 if is_split else 0b11])
    values, untried = (array("q", [*start, *[0] * depth]) for start in (given, options))
    table = meets[:]
    for a, b, value in zip(cells[::2], cells[1::2], given, strict=False):
        table[a * size + b] = table[b * size + a] = value
    models = zeros(BRANCH_TABLES * area * listing)
    state = array("q", [len(given), 0, 0, depth, size, len(symmetries) // size // 2])
    total, tables, end = 0, [], thread_time() + BRANCH_SECONDS
    while True:
        tick()
        search, state[kernel.STEPS] = runner(kernel.search)
        state[kernel.ROOM] = (BRANCH_TABLES - total) * listing
        found = search(
            state, values, untried, cells, table, meets, joins, cones, symmetries, models
        )
        total += found
        flat = bytes(models[: found * area].tolist())
        tables += [flat[at : at + area] for at in range(0, len(flat), area)]
        level = state[kernel.LEVEL]
        if level < 0 or len(tables) == BRANCH_TABLES or thread_time() > end:
            return total, tables, branches(values.tolist(), untried[: level + 1].tolist())


@lru_cache(maxsize=4)
def _layout(shape: Shape) -> list[array[int]]:
    below, inner = shapes.down_sets(shape), range(1, len(shape) - 1)

    def bounds(cones: Sequence[int]) -> list[int]:
        apex = {cone: element for element, cone in enumerate(cones)}
        return [apex[first & second] for first in cones for second in cones]

    cells = [place for b in inner for a in range(1, b + 1) for place in (a, b)]
    images = shapes.automorphisms(shape)[1:]
    inverses = (sorted(range(len(shape)), key=image.__getitem__) for image in images)
    parts = cells, bounds(below), bounds(shape), [*shape, *below], chain(*images, *inverses)
    return [array("q", part) for part in parts]
