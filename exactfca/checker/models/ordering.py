"""The order in which to fill the cells, chosen by sampling the search tree of each candidate."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from math import inf
from operator import and_
from random import Random

from exactfca.checker.models.constraints import Case, Constraints
from exactfca.checker.models.nodes import members
from exactfca.deadline import tick

SAMPLE = 24


def survivors(cases: Sequence[Case], domains: Sequence[int]) -> list[dict[int, int]]:
    """For each cell and each of its values, the cases that can still match, as bits."""
    asking: dict[tuple[int, int], bytearray] = defaultdict(lambda: bytearray(len(cases) // 8 + 1))
    for place, case in enumerate(cases):
        byte, bit = place >> 3, 1 << (place & 7)
        for condition in case.items():
            asking[condition][byte] |= bit
    table = [dict.fromkeys(members(domain), (1 << len(cases)) - 1) for domain in domains]
    for (cell, values), places in asking.items():
        others = ~int.from_bytes(places, "little")
        for value in members(domains[cell] & ~values):
            table[cell][value] &= others
    return table


def best_order(constraints: Constraints) -> tuple[list[int], float]:
    """The open cells in a good order, and an estimate of the size of that search tree."""
    table = survivors(constraints.nogoods, constraints.domains)
    best: tuple[list[int], float] = [], inf
    for order in dict.fromkeys(_candidates(constraints)):
        size = _tree_size([table[cell] for cell in order], len(constraints.nogoods), best[1])
        if size < best[1]:
            best = list(order), size
    return best


def _candidates(constraints: Constraints) -> Iterator[tuple[int, ...]]:
    """From each corner of the table: in growing squares, by rows and by columns."""
    size, owners, domains = constraints.size, constraints.owners, constraints.domains
    forwards, backwards = range(size), range(size - 1, -1, -1)
    by_rows = list(product(forwards, forwards))
    by_columns = [(j, i) for i, j in by_rows]
    by_squares = sorted(by_rows, key=lambda place: (max(place), min(place)))
    for places, rows, columns in product(
        (by_squares, by_rows, by_columns), (forwards, backwards), (forwards, backwards)
    ):
        cells = dict.fromkeys(owners[rows[i] * size + columns[j]] for i, j in places)
        rank = {
            cell: (place, 0) for place, cell in enumerate(cells) if domains[cell].bit_count() > 1
        }
        for helper, inputs in constraints.helpers.items():
            last = max(rank.get(owners[cell], (-1, 0)) for cell in inputs)
            rank[helper] = last[0], helper
        yield tuple(sorted(rank, key=rank.__getitem__))


def _tree_size(levels: list[dict[int, int]], nogoods: int, enough: float) -> float:
    """Follow a sample of the nodes down the tree; each level's growth estimates its width."""
    everything = (1 << nogoods) - 1
    settled = [everything]
    for level in reversed(levels[1:]):
        settled.append(reduce(and_, level.values(), settled[-1]))
    random = Random(0)
    sample, width, size = [everything], 1.0, 1.0
    for level in levels:
        tick()
        done = settled.pop()
        children = [alive & kept for alive in sample for kept in level.values()]
        fit = [alive for alive in children if not alive & done]
        if not fit and width <= SAMPLE:
            break
        # A sample that dies out shows only that survivors are rare, so carry on with its ghosts.
        width *= (len(fit) or 0.5) / len(sample)
        sample = fit or [alive & ~done for alive in children]
        if len(sample) > SAMPLE:
            sample = sorted(sample, key=lambda _: random.random())[:SAMPLE]
        size += width
        if size >= enough:
            break
    return size
