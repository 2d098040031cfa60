"""Where the nodes, labels and lines of a line diagram go. Lengths are in points, y downwards."""

from __future__ import annotations

from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np
from rich.cells import cell_len

from exactfca.report.data import member_text

if TYPE_CHECKING:
    from exactfca.fca.concepts import ConceptLattice

FONT, LEADING, RADIUS, MARGIN = 9, 11, 4, 10
GAP, SPREAD = 14, 1.3
LETTER = 0.6 * FONT
LINE_LENGTH, MAX_LINES = 20, 6
Point = tuple[float, float]


@dataclass
class Node:
    """A concept, with the attributes that first appear at it and the objects that last do."""

    attributes: list[str]
    objects: list[str]
    x: float = 0
    y: float = 0

    def labels(self) -> list[tuple[float, str, bool]]:
        """Each line of text with the height of its middle, and whether it names attributes."""
        gap = RADIUS + LEADING / 2 + 1
        above = enumerate(reversed(wrapped(self.attributes)))
        below = enumerate(wrapped(self.objects))
        return [(self.y - gap - k * LEADING, line, True) for k, line in above] + [
            (self.y + gap + k * LEADING, line, False) for k, line in below
        ]


@dataclass
class Layout:
    nodes: list[Node]
    lines: list[list[Point]] = field(default_factory=list)
    width: float = 2 * MARGIN
    height: float = 2 * MARGIN


def wrapped(members: list[str]) -> list[str]:
    lines: list[str] = []
    for place, member in enumerate(members):
        if lines and cell_len(lines[-1] + member) + 2 <= LINE_LENGTH:
            lines[-1] += f", {member}"
        elif len(lines) == MAX_LINES - 1 and place < len(members) - 1:
            return [*lines, f"and {len(members) - place} more"]
        else:
            lines.append(member)
    return lines


def text_width(line: str) -> float:
    return cell_len(line) * LETTER


def labelled_nodes(lattice: ConceptLattice) -> list[Node]:
    """An extent is the join of the objects at and below its node; an intent, dually, above."""
    connection, grades = lattice.graded.connection, lattice.grades.elements
    extents, intents = lattice.arrays
    below, above = np.zeros_like(extents), np.zeros_like(intents)
    for lower, upper in lattice.covers:
        below[upper] = connection.joins[below[upper], extents[lower]]
        if connection.is_monotone:
            above[lower] = connection.joins[above[lower], intents[upper]]

    def news(names: Any, row: Any, inherited: Any) -> list[str]:
        return [member_text(names[k], grades[row[k]]) for k in np.flatnonzero(row != inherited)]

    R = lattice.context
    return [
        Node(news(R.attributes, intents[k], above[k]), news(R.objects, extents[k], below[k]))
        for k in range(len(extents))
    ]


def layout(lattice: ConceptLattice) -> Layout:
    """Sugiyama's layered drawing, with each part of a disconnected order beside the last."""
    from grandalf.graphs import Edge, Graph, Vertex
    from grandalf.layouts import SugiyamaLayout

    drawing = Layout(labelled_nodes(lattice))
    vertices = [Vertex(node) for node in drawing.nodes]
    for vertex in vertices:
        labels = vertex.data.labels()
        width = max([2 * RADIUS, *(text_width(line) for _, line, _ in labels)])
        reach = max([RADIUS, *(abs(y) + LEADING / 2 for y, _, _ in labels)])
        vertex.view = SimpleNamespace(w=width, h=2 * reach)
    edges = [Edge(vertices[upper], vertices[lower]) for lower, upper in lattice.covers]
    for part in Graph(vertices, edges).C:
        layers = SugiyamaLayout(part)
        layers.xspace, layers.dw, layers.dh = GAP, 0, 0
        layers.init_all(roots=[v for v in part.sV if not v.e_in()], inverted_edges=[])
        widest = max(sum(v.view.w + layers.xspace for v in layer) for layer in layers.layers)
        layers.yspace = max(18, widest / 2 / len(layers.layers) - 20)
        layers.draw(4)
        _narrow([[v.view for v in layer] for layer in layers.layers], SPREAD * widest)
        views = [v.view for layer in layers.layers for v in layer]
        left = min(view.xy[0] - view.w / 2 for view in views) - drawing.width + MARGIN
        top = min(view.xy[1] - view.h / 2 for view in views) - MARGIN
        for view in views:
            view.xy = x, y = view.xy[0] - left, view.xy[1] - top
            drawing.width = max(drawing.width, x + view.w / 2 + MARGIN)
            drawing.height = max(drawing.height, y + view.h / 2 + MARGIN)
        for vertex in part.sV:
            vertex.data.x, vertex.data.y = vertex.view.xy
        for edge in part.sE:
            stops = layers.ctrls.get(edge, {}).values()
            drawing.lines.append(sorted({v.view.xy for v in (*edge.v, *stops)}, key=lambda p: p[1]))
    centres = np.array([complex(node.x, node.y) for node in drawing.nodes])
    drawing.lines = [_straightened(line, centres) for line in drawing.lines]
    return drawing


def _narrow(layers: list[list[Any]], width: float) -> None:
    """Aligning long lines can spread a drawing far; squeeze it, but keep neighbours apart."""
    span = np.ptp([view.xy[0] for layer in layers for view in layer])
    for layer in layers if span > width else ():
        room = np.array([view.w + GAP for view in layer])
        packed = room.cumsum() - room / 2
        slack = np.array([view.xy[0] for view in layer]) * width / span - packed
        rising = np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]
        for view, x in zip(layer, packed + rising / 2, strict=True):
            view.xy = float(x), view.xy[1]


def _straightened(line: list[Point], centres: Any) -> list[Point]:
    """A line keeps its bends only where a straight one would brush another node."""
    top, bottom = complex(*line[0]), complex(*line[-1])
    between = centres[(top.imag < centres.imag) & (centres.imag < bottom.imag)]
    distances = abs(((between - top) / (bottom - top)).imag * (bottom - top))
    return line if (distances < 2.5 * RADIUS).any() else [line[0], line[-1]]
