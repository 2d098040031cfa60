"""A table of names and degrees, written as text, LaTeX or HTML."""

from __future__ import annotations

import html
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import sympy
from rich.cells import cell_len

from exactfca.report import latex

WIDTH = 80


def printable(text: object) -> str:
    """Text without the control characters that a terminal or a picture would act on."""
    text = str(text)
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def aligned(rows: Sequence[Sequence[str]], room: int | None = None) -> str:
    """Rows as lines of text: the first column flush left, and the others flush right.

    Columns that find no `room` on the line go on below, with the first column repeated.
    """
    panels: list[list[list[str]]] = [[]]
    used = 0
    for place, column in enumerate(zip(*rows, strict=True)):
        lengths = {text: len(text) if text.isascii() else cell_len(text) for text in column}
        width = max(lengths.values())
        gaps = {text: " " * (width - length) for text, length in lengths.items()}
        if room and place > 1 and used + width > room:
            names = panels[0][0]
            panels.append([names])
            used = cell_len(names[0]) + 2
        panels[-1].append([gaps[t] + t if place else t + gaps[t] for t in column])
        used += width + 2
    return "\n\n".join(
        "\n".join("  ".join(row).rstrip() for row in zip(*panel, strict=True)) for panel in panels
    )


def degree_latex(degree: Any) -> str:
    """A degree for use outside math mode; a fraction stays on one line."""
    if isinstance(degree, sympy.Basic):
        return f"${degree if degree.is_Rational else latex.math(degree)}$"
    return latex.escape(printable(degree))


@dataclass(frozen=True)
class Grid:
    """The first cell of each row is its name."""

    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]

    def _spelt(self, spell: Callable[[Any], str]) -> list[list[str]]:
        # A long table repeats a few objects, and sympy is slow to print and to hash.
        rows = [self.header, *self.rows]
        cells = {id(cell): cell for row in rows for cell in row}
        texts = {key: spell(cell) for key, cell in cells.items()}
        return [[texts[id(cell)] for cell in row] for row in rows]

    def text(self, room: int | None = WIDTH) -> str:
        return aligned(self._spelt(plain), room)

    def latex(self) -> str:
        header, *rows = (" & ".join(row) + r" \\" for row in self._spelt(degree_latex))
        columns = "l|" + "c" * (len(self.header) - 1)
        lines = [rf"\begin{{tabular}}{{{columns}}}", header, r"\hline", *rows, r"\end{tabular}"]
        return "\n".join(lines)

    def html(self) -> str:
        header, *rows = self._spelt(lambda cell: html.escape(plain(cell)))
        head = "".join(f"<th>{text}</th>" for text in header)
        body = "".join(
            f"<tr><th>{name}</th>{''.join(map(_shaded, cells[1:], texts))}</tr>"
            for cells, (name, *texts) in zip(self.rows, rows, strict=True)
        )
        # Without these classes a notebook would typeset any name that holds a dollar sign.
        return (
            '<table class="tex2jax_ignore mathjax_ignore" '
            'style="display:inline-table;margin-right:2em;vertical-align:top">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        )


def plain(cell: Any) -> str:
    if isinstance(cell, sympy.Rational):
        return f"{cell.p}/{cell.q}" if cell.q > 1 else str(cell.p)
    return printable(cell)


def _shaded(cell: Any, text: str) -> str:
    if not isinstance(cell, sympy.Rational):
        return f"<td>{text}</td>"
    return f'<td style="background:rgba(66,133,200,{0.45 * cell.p / cell.q:.2f})">{text}</td>'
