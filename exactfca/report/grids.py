"""A table of names and degrees, written as text, LaTeX or HTML."""

from __future__ import annotations

import html
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sympy
from rich.cells import cell_len

from exactfca.algebra.intervals import ends, rounded_text
from exactfca.numbers.decimals import decimal
from exactfca.report import latex

WIDTH = 80
# A fraction with a greater denominator is hard to read, and gets a decimal of so many places.
SHORT_DENOMINATOR, PLACES = 100, 3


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


def is_numeric(cell: Any) -> bool:
    """Whether this is a number or an interval, and not a name or an expression with symbols."""
    low = ends(cell)[0]
    return isinstance(low, sympy.Expr) and bool(low.is_Rational or low.is_number)


def as_text(cell: Any, decimals: int | None = None) -> str:
    """A name or a degree as text: exactly, or rounded to so many places."""
    if decimals is not None and is_numeric(cell):
        return rounded_text(cell, decimals)
    if isinstance(cell, sympy.Rational):
        return f"{cell.p}/{cell.q}" if cell.q > 1 else str(cell.p)
    return printable(cell)


def as_latex(cell: Any, decimals: int | None = None) -> str:
    """The same for LaTeX, outside math mode. A fraction stays on one line."""
    if decimals is not None and is_numeric(cell):
        return f"${rounded_text(cell, decimals)}$"
    if isinstance(cell, sympy.Basic):
        return f"${cell if cell.is_Rational else latex.math(cell)}$"
    if is_numeric(cell):
        return "$[{}]$".format(", ".join(as_latex(end).strip("$") for end in ends(cell)))
    return latex.escape(printable(cell))


def _is_long(cell: Any) -> bool:
    return is_numeric(cell) and any(
        not end.is_Rational or end.q > SHORT_DENOMINATOR for end in ends(cell)
    )


def _aside(cell: Any, approximately: str) -> str:
    """The decimal that stands beside a fraction, with a sign that says if it is rounded."""
    if not is_numeric(cell) or all(end.is_Integer for end in ends(cell)):
        return ""
    is_exact = all(decimal(end, PLACES, -1) == decimal(end, PLACES, 1) for end in ends(cell))
    return f" {'=' if is_exact else approximately} {rounded_text(cell, PLACES)}"


@dataclass(frozen=True)
class Grid:
    """A header and rows of names and degrees. The first cell of each row is its name.

    In a column with a long fraction, each fraction has a decimal beside it. With `decimals`,
    each degree is rounded to that many places instead.
    """

    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]

    def _spelt(self, spell: Callable[[Any], str]) -> list[list[str]]:
        columns = (_each_once(spell, column) for column in self._columns)
        return [[*map(spell, self.header)], *map(list, zip(*columns, strict=True))]

    @cached_property
    def _columns(self) -> list[tuple[Any, ...]]:
        return list(zip(*self.rows, strict=True))

    def _asides(self, approximately: str) -> Iterator[tuple[int, list[str]]]:
        """The place of each column with a long fraction, and the decimals for its cells."""
        for place, column in enumerate(self._columns):
            if any(map(_is_long, {id(cell): cell for cell in column}.values())):
                yield place, _each_once(lambda cell: _aside(cell, approximately), column)

    def text(self, room: int | None = WIDTH, decimals: int | None = None) -> str:
        header, *rows = self._spelt(lambda cell: as_text(cell, decimals))
        for place, asides in self._asides("≈") if decimals is None else ():
            width = max(map(len, asides))
            for row, aside in zip(rows, asides, strict=True):
                row[place] += aside.ljust(width)
        return aligned([header, *rows], room)

    def latex(self, decimals: int | None = None) -> str:
        cells = self._spelt(lambda cell: as_latex(cell, decimals))
        for place, asides in self._asides(r"\approx") if decimals is None else ():
            for row, aside in zip(cells[1:], asides, strict=True):
                row[place] = row[place].removesuffix("$") + f"{aside}$" if aside else row[place]
        header, *rows = (" & ".join(row) + r" \\" for row in cells)
        columns = "l|" + "c" * (len(self.header) - 1)
        lines = [rf"\begin{{tabular}}{{{columns}}}", header, r"\hline", *rows, r"\end{tabular}"]
        return "\n".join(lines)

    def html(self) -> str:
        header, *rows = self._spelt(lambda cell: html.escape(as_text(cell)))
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


def _each_once(spell: Callable[[Any], str], column: Sequence[Any]) -> list[str]:
    """Spell a column, and each distinct object in it once: sympy is slow to print and to hash."""
    texts = {key: spell(cell) for key, cell in {id(cell): cell for cell in column}.items()}
    return [texts[id(cell)] for cell in column]


def _shaded(cell: Any, text: str) -> str:
    if not isinstance(cell, sympy.Rational):
        return f"<td>{text}</td>"
    return f'<td style="background:rgba(66,133,200,{0.45 * cell.p / cell.q:.2f})">{text}</td>'
