"""Counterexamples by enumeration: every case of a small scope, and a seeded sample of a larger."""

from contextlib import suppress
from math import prod
from typing import Any, NamedTuple

import numpy as np

from exactfca import UNIT, Modifier, TNorm
from exactfca.algebra.implications import IMPLICATIONS
from soundness import worlds
from soundness.reading import NO, YES, Degree, Function, Map, Point, Reading
from soundness.worlds import Beyond, world_of

SIZES = [(1, 1), (2, 2), (3, 2)]
CASES, CASES_ON_INTERVAL = 2000, 12
UNIVERSES = {"Context": "XY", "ObjectSet": "X", "AttributeSet": "Y"}
POINTS = {"Object": 0, "Attribute": 1}
FORMULAS = {
    "Implication": [IMPLICATIONS[name] for name in (*worlds.IMPLICATIONS, *[*worlds.TNORMS] * 3)],
    "TNorm": [IMPLICATIONS[name].adjoint for name in worlds.TNORMS] + [TNorm("max(x, y)")],
    "Modifier": [
        Modifier(text)
        for text in ("x", "x^2", "1 - x", "1 if x == 1 else 0", "min(1, 2*x)", "abs(2*x - 1)")
    ],
}


class Finding(NamedTuple):
    """Where the hypotheses were met, and where they were met and the conclusion failed."""

    models: list[Any]
    counterexamples: list[Any]


def lattices_of(problem):
    if not isinstance(problem.domain, str):
        return [problem.domain]
    finite = {"unit": [], "chain": worlds.CHAINS, "any": worlds.CHAINS + worlds.OTHERS}
    return [*filter(problem.admits, finite[problem.domain]), UNIT]


def explore(claim, lattices):
    random, finding = np.random.default_rng(0), Finding([], [])
    for lattice in lattices:
        for size in SIZES * (1 + (lattices == [UNIT])):
            reading = Reading(world_of(lattice), size, trusts_grid=lattice is UNIT)
            with suppress(Beyond):
                assumed, goal = reading.run(claim, _cases(claim, reading, size, random))
                if (assumed.values == YES).any():
                    finding.models.append((lattice, size))
                if ((assumed & ~goal).values == YES).any():
                    finding.counterexamples.append((lattice, size))
                    return finding
    return finding


def _cases(claim, reading, size, random):
    world = reading.world
    kinds = {n: kind.__name__ for n, kind in claim.kinds.items() if n not in claim.bound}
    ranges = {name: _ranges(kind, world, size) for name, kind in kinds.items()}
    counts = [count for each in ranges.values() for count in each]
    cases = CASES if world.is_finite else CASES_ON_INTERVAL
    if prod(counts) <= cases:
        columns = iter(np.unravel_index(np.arange(prod(counts)), counts or [1]))
    else:
        # The ends come more often, so that sets are often crisp and labels increasing.
        columns = (random.integers(-1, count + 1, cases).clip(0, count - 1) for count in counts)
    return {
        name: _value(kind, reading, size, np.array([next(columns) for _ in ranges[name]]), random)
        for name, kind in kinds.items()
    }


def _ranges(kind, world, size):
    if kind in POINTS:
        return [size[POINTS[kind]]]
    if kind in FORMULAS:
        return [len(world.tables(kind)) if world.is_finite else 1]
    cells = prod(size["XY".index(each)] for each in UNIVERSES.get(kind, ""))
    return [len(world.grades)] * (2 if kind == "Label" else cells)


def _value(kind, reading, size, columns, random):
    world = reading.world
    if kind in POINTS:
        return Point(columns[0])
    if kind in FORMULAS and world.is_finite:
        return Function.from_pool(reading, kind, columns[0])
    if kind in FORMULAS:
        return reading.translate(FORMULAS[kind][random.integers(len(FORMULAS[kind]))])
    if kind == "Label":
        a, b = world.grades[np.sort(columns, axis=0)]
        return Function(reading, world.label(a, b), a=a, b=b)
    if kind == "Degree":
        return Degree(reading, world.grades[columns[0]])
    return _map(reading, UNIVERSES[kind], size, world.grades[columns])


def _map(reading, universes, size, cells):
    cases = np.arange(cells.shape[-1])
    cells = cells.reshape(*(size["XY".index(each)] for each in universes), -1)

    def at(*points):
        return Degree(reading, cells[*(each.values for each in points), cases])

    return Map(reading, universes, at)


def bears_out(claim, counterexample):
    """False if the values that are shown are certainly no counterexample; Beyond if unreadable."""
    size = counterexample.objects, counterexample.attributes
    reading = Reading(world_of(counterexample.lattice), size)

    def read(kind, value):
        if kind in POINTS:
            return Point(np.array([int(value[1:]) - 1]))
        if kind in UNIVERSES:
            rows = value.rows if kind == "Context" else [value.degrees]
            cells = np.array([reading.degrees(each)[None] for row in rows for each in row])
            return _map(reading, UNIVERSES[kind], size, cells)
        return reading.degree(value) if kind == "Degree" else reading.translate(value)

    values = {n: read(kind.__name__, counterexample.values[n]) for n, kind in claim.kinds.items()}
    assumed, goal = reading.run(claim, values)
    return bool(((assumed & ~goal).values != NO).all())
