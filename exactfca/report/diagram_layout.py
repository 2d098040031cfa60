"""A line diagram in points, with y downwards. No edge passes through a node or a label.

The grid is enlarged until the nodes are clear of the edges and most labels fit beside their
nodes. A label that does not fit stands further off, at the end of a dotted leader.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from math import dist, log

import numpy as np

from exactfca.fca.kernels.bits import Array
from exactfca.report.diagram_grid import arranged, touches
from exactfca.report.diagram_labels import Node
from exactfca.runtime import deadline

FONT, LEADING, RADIUS, MARGIN = 9, 11, 4, 10
# Points to a unit of the grid at first, and the factors by which that grows in x and in y.
SPACING, GROWTH = 13, np.array([1.15, 1.09])
# The text block of a page. Growth within it costs little.
PAGE, FLATTEST = np.array([480, 660]), 0.7
# The least distance from an edge to the middle of a node, and to a label.
CLEAR, PADDING = RADIUS + 3, 1.5
# If each label had a short leader, that would be as bad as so many steps of growth past the page.
SHORT_LEADER, LEADERS_WORTH = 20, 10
Point = tuple[float, float]


@dataclass(frozen=True)
class Caption:
    """Lines of text in a box with this middle and size; `leader` joins the box to its node."""

    lines: list[str]
    is_attribute: bool
    middle: Point
    size: Point
    leader: tuple[Point, Point] | None

    def rows(self) -> Iterator[tuple[float, float, str]]:
        """Each line with its middle."""
        x, y = self.middle
        for number, line in enumerate(self.lines):
            yield x, y + LEADING * (number - (len(self.lines) - 1) / 2), line


@dataclass(frozen=True)
class Layout:
    nodes: list[Node]
    points: list[Point]
    edges: list[tuple[Point, Point]]
    labels: list[Caption]
    width: float
    height: float


def text_width(line: str) -> float:
    """About the width of the text in DejaVu Sans, the widest of the usual fonts, and no less."""
    return FONT * sum(map(_ems, line))


def _ems(letter: str) -> float:
    if letter in "iljtfrI.,:;'|/-()[] ":
        return 0.42
    if letter in "MWmw%@" or not letter.isascii():
        return 1
    return 0.64 if letter.islower() or letter.isdigit() else 0.84


def layout(nodes: list[Node], covers: list[tuple[int, int]]) -> Layout:
    grid, edges = arranged(len(nodes), covers), np.array(covers, int).reshape(-1, 2)
    texts = [
        (place, lines, is_attribute)
        for place, node in enumerate(nodes)
        for lines, is_attribute in ((node.above, True), (node.below, False))
        if lines
    ]
    best: tuple[float, Layout] | None = None
    for growth in count():
        scale = SPACING * GROWTH**growth
        width, height = np.maximum(1, grid.max(axis=0, initial=0))
        scale[1] = max(scale[1], scale[0] * min(3, FLATTEST * width / height))
        points = np.round(grid * scale)
        if best and best[0] <= _bulk(points.max(axis=0, initial=0), growth):
            break
        if _cleared(points, edges, scale[0]):
            drawing = _framed(nodes, points, edges, _Page(points, edges).labelled(texts))
            badness = _bulk((drawing.width, drawing.height), growth) + _clutter(drawing.labels)
            best = best if best and best[0] <= badness else (badness, drawing)
    assert best is not None
    return best[1]


def _bulk(size: Point | Array, growth: int) -> float:
    return growth / 10 + log(max(1, *(size / PAGE)), GROWTH[0])


def _clutter(labels: list[Caption]) -> float:
    lengths = [dist(*label.leader) / SHORT_LEADER for label in labels if label.leader]
    return float(LEADERS_WORTH * np.clip(lengths, 1, 3).sum() / max(1, len(labels)))


def _cleared(points: Array, edges: Array, room: float) -> bool:
    """Nudge nodes sideways until none is on an edge or on another; False if there is no room."""
    shifts = np.array([(side * step, 0) for step in range(int(room)) for side in (1, -1)])
    for node in range(len(points)):
        deadline.tick()
        is_own = (edges == node).any(axis=1)
        lower, upper = points[edges[~is_own].T]
        others, near = np.delete(points, node, axis=0), points[edges[is_own][edges[is_own] != node]]
        for trials in points[node] + shifts[:1], points[node] + shifts:
            is_bad = touches(trials[:, None], lower, upper, CLEAR).any(axis=1)
            is_bad |= (np.abs(trials[:, None] - others).max(axis=2) < 4 * RADIUS).any(axis=1)
            is_bad |= touches(others, trials[:, None, None], near[:, None], CLEAR).any(axis=(1, 2))
            if not is_bad.all():
                points[node] = trials[is_bad.argmin()]
                break
        else:
            return False
    return True


def _meets(middles: Array, halves: Array, starts: Array, ends: Array) -> Array:
    """Whether boxes meet segments: they do unless an axis or the segment's line parts them."""
    along, offset = (ends - starts) / 2, (ends + starts) / 2 - middles
    overlaps = (np.abs(offset) <= halves + np.abs(along)).all(axis=-1)
    across = np.abs(along[..., 0] * offset[..., 1] - along[..., 1] * offset[..., 0])
    return overlaps & (across <= (halves * np.abs(along[..., ::-1])).sum(axis=-1))  # type: ignore[no-any-return]


class _Page:
    """What is on the page so far: segments, and the boxes of nodes and labels."""

    def __init__(self, points: Array, edges: Array) -> None:
        self.points, self.segments = points, points[edges].reshape(-1, 2, 2)
        self.middles, self.halves = points, np.full(points.shape, RADIUS + 0.5)

    def labelled(self, texts: list[tuple[int, list[str], bool]]) -> list[Caption]:
        """First the labels that fit beside their nodes, so that no leader takes their room."""
        labels = [self._placed(*text, leader=0) for text in texts]
        return [
            label or self._placed_afar(*text) for label, text in zip(labels, texts, strict=True)
        ]

    def _placed_afar(self, node: int, lines: list[str], is_attribute: bool) -> Caption:
        trials = (self._placed(node, lines, is_attribute, 10 * 1.25**step) for step in count())
        return next(label for label in trials if label)

    def _placed(
        self, node: int, lines: list[str], is_attribute: bool, leader: float
    ) -> Caption | None:
        deadline.tick()
        point, size = self.points[node], (max(map(text_width, lines)), LEADING * len(lines))
        half = np.array(size) / 2 + PADDING
        outwards = 1 if point[0] >= self.points[:, 0].mean() else -1
        middles = point + _offsets(half, leader) * (outwards, -1 if is_attribute else 1)
        is_free = ~_meets(middles[:, None], half, *self.segments.swapaxes(0, 1)).any(axis=1)
        is_free &= (
            (np.abs(middles[:, None] - self.middles) >= half + self.halves).any(axis=2).all(axis=1)
        )
        for middle in middles[is_free]:
            gaps = np.hypot(*np.maximum(np.abs(self.points - middle) - half, 0).T)
            end = np.clip(point, middle - half, middle + half)
            if leader:
                is_plain = _meets(self.middles, self.halves, point, end).sum() == 1 or leader > 2000
            else:
                is_plain = (gaps < gaps[node] + 2 * RADIUS).sum() == 1
            if is_plain:
                self.middles = np.vstack([self.middles, middle])
                self.halves = np.vstack([self.halves, half])
                if leader:
                    self.segments = np.vstack([self.segments, [[point, end]]])
                line = (_pair(point), _pair(end)) if leader else None
                return Caption(lines, is_attribute, _pair(middle), size, line)
        return None


def _offsets(half: Array, leader: float) -> Array:
    """Middles for a box on the side y > 0 of a node at the origin, the most wanted first."""
    (wide, high), gap = half, RADIUS + 0.6
    if leader:
        slopes = [(x, y) for y in (2, 1, 3, 0, 4, -1, -2, -3) for x in (4 - abs(y), abs(y) - 4)]
        directions = np.array(slopes) / np.hypot(*np.transpose(slopes))[:, None]
        return directions * leader + np.sign(directions) * half  # type: ignore[no-any-return]
    places = [(0, gap + high)]
    for extra in 0, 3, 6:
        for rise in high, high - 3, high + 3, high - LEADING / 2, high - LEADING / 2 - PADDING:
            places += [(side * (wide + gap + extra), rise) for side in (1, -1)]
        places += [
            (side * wide * share, gap + high + extra) for share in (0, 0.5, 1) for side in (1, -1)
        ]
    return np.array(places)


def _pair(point: Array) -> Point:
    return float(point[0]), float(point[1])


def _framed(nodes: list[Node], points: Array, edges: Array, labels: list[Caption]) -> Layout:
    """The drawing moved onto a page that just holds it."""
    corners = [
        np.add(label.middle, np.multiply(label.size, side))
        for label in labels
        for side in (-0.5, 0.5)
    ]
    ink = np.vstack([points - RADIUS, points + RADIUS, *corners]) if nodes else np.zeros((1, 2))
    shift = np.ceil(MARGIN - ink.min(axis=0))

    def moved(point: Point | Array) -> Point:
        return _pair(shift + point)

    return Layout(
        nodes,
        [*map(moved, points)],
        [(moved(points[lower]), moved(points[upper])) for lower, upper in edges],
        [
            replace(
                label,
                middle=moved(label.middle),
                leader=label.leader and (moved(label.leader[0]), moved(label.leader[1])),
            )
            for label in labels
        ],
        *moved(np.ceil(ink.max(axis=0) + MARGIN)),
    )
