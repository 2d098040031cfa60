"""The canonical basis of a graded Galois connection."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import combinations

import numpy as np

from exactfca.fca.kernels.bits import WIDTH, Array, pack, words_for, zeros
from exactfca.fca.kernels.connection import Connection
from exactfca.fca.kernels.pseudo_intents import pseudo_intents
from exactfca.fca.kernels.runner import Runner
from exactfca.fca.kernels.scaling import ScaledContext


def canonical_basis(connection: Connection, progress: Callable[[int], None]) -> tuple[Array, Array]:
    """The pseudo-intents and their closures, as rows of grades. No attribute hedge is allowed."""
    scaled = ScaledContext(connection)
    attributes, length = scaled.columns.shape
    width, depth = scaled.rows.shape[1], attributes + 2
    known = list(_lattice_rules(connection, scaled))
    premises, conclusions = zeros(2, len(known), width)
    needing = zeros(attributes, words_for(len(known)))
    for rule, (premise, conclusion) in enumerate(known):
        needing[premise, rule // WIDTH] |= 1 << rule % WIDTH
        np.bitwise_or.at(conclusions[rule], conclusion // WIDTH, 1 << conclusion % WIDTH)

    cursor = np.array([0, len(known)], np.int64)
    path, sets, extents = zeros(depth), zeros(depth, width), zeros(depth, length)
    witnesses = np.zeros((depth, attributes), np.int32)
    extents[0], witnesses[0] = pack(np.ones((1, scaled.objects), bool)), -1
    stack = [cursor, path, sets, extents, witnesses]
    run = Runner(pseudo_intents, scaled.columns.size)
    while cursor[0] >= 0:
        if cursor[1] == len(premises):
            more = len(premises) + WIDTH
            premises, conclusions = (
                np.pad(a, ((0, more), (0, 0))) for a in (premises, conclusions)
            )
            needing = np.hstack([needing, zeros(attributes, words_for(more))])
        woken = zeros(2, needing.shape[1])
        run(scaled.columns, scaled.rows, *stack, premises, conclusions, needing, woken)
        progress(int(cursor[1]) - len(known))
    found = slice(len(known), cursor[1])
    return scaled.intents(premises[found]), scaled.intents(conclusions[found])


def _lattice_rules(connection: Connection, scaled: ScaledContext) -> Iterator[tuple[Array, Array]]:
    """The rules that make a set of scaled attributes stand for one grade of each attribute."""
    order, grades = connection.order, range(1, connection.top + 1)
    premises: list[tuple[int, ...]] = [(a,) for a in grades if order[1:a, a].any()]
    if not connection.is_chain:
        premises += [(a, b) for a, b in combinations(grades, 2) if not order[a, b]]
    for places in scaled.attribute_places.reshape(connection.top, scaled.shape[1]).T:
        for premise in premises:
            join = connection.joins[premise[0], premise[-1]]
            yield places[np.subtract(premise, 1)], places[order[1:, join]]
