"""Line diagrams of concept lattices, as SVG, TikZ, DOT, PNG and PDF."""

from __future__ import annotations

import html
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from exactfca.errors import InputError, unknown_name
from exactfca.extras import extra
from exactfca.report import data_plots, latex
from exactfca.report.diagram_labels import Node, labelled_nodes
from exactfca.report.diagram_layout import FONT, RADIUS, Layout, Point, layout
from exactfca.runtime.files import write_whole

if TYPE_CHECKING:
    from exactfca.fca.concepts import ConceptLattice

MAX_LAID_OUT, MAX_DOT = 300, 20_000
KINDS = ("svg", "png", "pdf", "tex", "tikz", "dot", "gv")
INK = {True: "#1f5fa8", False: "#222222"}
LINE, LINE_WIDTH = "#444444", 0.7
# TeX cannot hold a length of more than 16383 points.
MAX_TEX_POINTS = 16_000


def draw(
    lattice: ConceptLattice, path: str | os.PathLike[str], labels: str, decimals: int | None
) -> None:
    """Write the line diagram; the suffix is .svg, .png, .pdf, .tex (TikZ) or .dot."""
    write_whole(path, diagram(lattice, data_plots.picture_kind(path, KINDS), labels, decimals))


def diagram(lattice: ConceptLattice, kind: str, labels: str, decimals: int | None) -> str | bytes:
    """The line diagram. Attributes stand above their node, and objects below."""
    if kind not in KINDS:
        raise unknown_name("kind of picture", kind, KINDS)
    is_dot = kind in ("dot", "gv")
    if lattice.count((limit := MAX_DOT if is_dot else MAX_LAID_OUT) + 1) > limit:
        raise InputError(
            f"there are more than {limit} concepts, too many to draw. Keep fewer with "
            "--min-support, --crisp objects, or fewer --grades with --round-data"
            + ("" if is_dot else f"; or write a .dot file for Graphviz, which takes {MAX_DOT}")
        )
    nodes = labelled_nodes(lattice, labels, decimals)
    if is_dot:
        return _dot(nodes, lattice.covers)
    drawing = layout(nodes, lattice.covers)
    if kind in ("png", "pdf"):
        return _painted(drawing, kind)
    return (_svg if kind == "svg" else _tikz)(drawing)


def _halves(drawing: Layout) -> Iterator[tuple[float, float, bool]]:
    """The half discs to fill: the middle of each node, and whether it is the upper half.

    The upper half of a node is filled if it has attributes, and the lower half if objects.
    """
    for node, (x, y) in zip(drawing.nodes, drawing.points, strict=True):
        for members, is_attribute in (node.attributes, True), (node.objects, False):
            if members:
                yield x, y, is_attribute


def _leaders(drawing: Layout) -> list[tuple[Point, Point]]:
    return [label.leader for label in drawing.labels if label.leader]


def _svg(drawing: Layout) -> str:
    width, height = f"{drawing.width:.0f}", f"{drawing.height:.0f}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="{FONT}" '
        f'text-anchor="middle" stroke-width="{LINE_WIDTH}">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for (x, y), (u, v) in drawing.edges:
        parts.append(f'<line x1="{x:g}" y1="{y:g}" x2="{u:g}" y2="{v:g}" stroke="{LINE}"/>')
    for (x, y), (u, v) in _leaders(drawing):
        parts.append(
            f'<path d="M{x:g} {y:g}L{u:.1f} {v:.1f}" stroke="{LINE}" stroke-dasharray="1 1.5"/>'
        )
    for node, (x, y) in zip(drawing.nodes, drawing.points, strict=True):
        title = html.escape("\n".join(map(", ".join, (node.attributes, node.objects))).strip())
        parts.append(
            f'<circle cx="{x:g}" cy="{y:g}" r="{RADIUS}" fill="white" '
            f'stroke="black"><title>{title}</title></circle>'
        )
    for x, y, is_attribute in _halves(drawing):
        parts.append(
            f'<path d="M{x - RADIUS:g} {y:g}a{RADIUS} {RADIUS} 0 0 {is_attribute:d} '
            f'{2 * RADIUS} 0z" fill="{INK[is_attribute]}" pointer-events="none"/>'
        )
    for label in drawing.labels:
        parts += [
            f'<text x="{x:.1f}" y="{y + FONT / 3:.1f}" fill="{INK[label.is_attribute]}">'
            f"{html.escape(text)}</text>"
            for x, y, text in label.rows()
        ]
    return "\n".join([*parts, "</svg>\n"])


def _tikz(drawing: Layout) -> str:
    scale = min(1, MAX_TEX_POINTS / max(drawing.width, drawing.height))
    radius, ink = f"{RADIUS * scale:.3g}pt", {True: "blue!60!black", False: "black"}

    def at(x: float, y: float) -> str:
        return f"({x * scale:.1f}, {-y * scale:.1f})"

    parts = [
        r"% Needs \usepackage{tikz}.",
        r"\begin{tikzpicture}[x=1pt, y=1pt,",
        rf"    member/.style={{inner sep=0pt, anchor=base, scale={scale:.3g}, "
        rf"font=\fontsize{{{FONT}}}{{{FONT}}}\selectfont}}]",
    ]
    parts += [rf"\draw {at(*lower)} -- {at(*upper)};" for lower, upper in drawing.edges]
    parts += [rf"\draw[densely dotted] {at(*a)} -- {at(*b)};" for a, b in _leaders(drawing)]
    parts += [rf"\filldraw[fill=white] {at(*point)} circle ({radius});" for point in drawing.points]
    parts += [
        rf"\fill[{ink[is_upper]}] {at(x + RADIUS, y)} arc (0:{180 if is_upper else -180}:{radius});"
        for x, y, is_upper in _halves(drawing)
    ]
    for label in drawing.labels:
        style = f"member, text={ink[label.is_attribute]}"
        parts += [
            rf"\node[{style}] at {at(x, y + FONT / 3)} {{{latex.escape(text)}}};"
            for x, y, text in label.rows()
        ]
    return "\n".join([*parts, "\\end{tikzpicture}\n"])


def _dot(nodes: list[Node], covers: list[tuple[int, int]]) -> str:
    parts = [
        "digraph concepts {",
        '  node [shape=box, style=rounded, fontname="sans-serif", fontsize=10]',
        "  node [width=.2, height=.2]",
        f'  edge [dir=none, color="{LINE}"]',
    ]
    for number, node in enumerate(nodes):
        lines = [
            f'<font color="{INK[is_attribute]}">{_dot_text(text)}</font>'
            for is_attribute, block in ((True, node.above), (False, node.below))
            for text in block
        ]
        label = f"<{'<br/>'.join(lines)}>" if lines else '""'
        parts.append(f"  {number} [label={label}]")
    parts += [f"  {upper} -> {lower}" for lower, upper in covers]
    return "\n".join([*parts, "}\n"])


def _dot_text(text: str) -> str:
    """Text for a label in DOT. Graphviz expands \\N and its like even in an HTML label."""
    return html.escape(text).replace("\\", "\\\\")


def _painted(drawing: Layout, kind: str) -> bytes:
    figure = data_plots.figure(drawing.width / 72, drawing.height / 72, layout=None)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, drawing.width), ylim=(drawing.height, 0))
    axes.set_axis_off()
    lines = extra("matplotlib.collections", "plot").LineCollection
    axes.add_collection(lines(drawing.edges, colors=LINE, linewidths=LINE_WIDTH))
    axes.add_collection(
        lines(_leaders(drawing), colors=LINE, linewidths=LINE_WIDTH, linestyles=":")
    )
    disc: dict[str, Any] = {"marker": "o", "ms": 2 * RADIUS, "mew": LINE_WIDTH, "mec": "black"}
    for x, y in drawing.points:
        axes.plot(x, y, mfc="white", **disc)
    for x, y, is_attribute in _halves(drawing):
        half = "top" if is_attribute else "bottom"
        axes.plot(x, y, fillstyle=half, mfc=INK[is_attribute], mfcalt="none", **disc)
    for label in drawing.labels:
        style = {"color": INK[label.is_attribute], "size": FONT, "ha": "center"}
        for x, y, text in label.rows():
            axes.text(x, y + FONT / 3, text, parse_math=False, **style)
    return data_plots.encoded(figure, kind)
