"""A page of labelled fields, set as plain text, LaTeX or Markdown."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from rich.cells import cell_len
from sympy import integer_log

from exactfca.algebra.implications import IMPLICATIONS
from exactfca.report import latex
from exactfca.report.grids import WIDTH, aligned
from exactfca.report.statements import LatexStatements, Statements

Field = tuple[str, Sequence[str]]
# A space at which a line of plain text does not break.
NO_BREAK = "\N{NO-BREAK SPACE}"
MAX_UNBROKEN_LATEX = 70
# A comma, other than that before a last short argument.
_LATE_COMMA = re.compile(r", (?![\w']+\))")
_SPELLINGS = {"lukasiewicz": "Łukasiewicz", "goedel": "Gödel"}
Rows = Sequence[Sequence[str]]


class Block(str):
    """Lines that are already laid out."""


@dataclass(frozen=True)
class Text:
    """The plain style. Pass words through `text` and formulas through `math` before layout."""

    width: int = WIDTH
    notation: ClassVar[type[Statements]] = Statements
    margin: ClassVar[int] = 12

    def text(self, words: object) -> str:
        return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(words))

    def math(self, formula: str) -> str:
        return self.text(formula)

    def operator(self, name: str) -> str:
        return self.text(name)

    def table(self, rows: Rows) -> Block:
        """A table whose first row and first column are headings."""
        return Block(aligned(rows, self.width - self.margin))

    def code(self, source: str) -> Block | None:
        return Block(source.rstrip())

    def page(self, title: str, lead: str, fields: Iterable[Field]) -> str:
        lines = [self._filled(title, "", 0, 4), *([self._filled(lead, "  ", 0, 0)] if lead else [])]
        for label, blocks in fields:
            laid = (
                b if isinstance(b, Block) else self._filled(b, "", self.margin, 2) for b in blocks
            )
            body = textwrap.indent("\n".join(laid), " " * self.margin)
            head = f"  {label} "
            gap = self.margin - cell_len(head)
            lines.append(
                head + " " * gap + body[self.margin :] if gap >= 0 else f"  {label}\n{body}"
            )
        return "\n".join(lines)

    def _filled(self, words: str, indent: str, margin: int, hang: int) -> str:
        width = max(self.width - margin, 30 + len(indent))
        return "\n".join(wrapped(words, width, indent, indent + " " * hang))


class Latex(Text):
    """A fragment for a paper; it needs `theorems.PREAMBLE`."""

    notation = LatexStatements

    def text(self, words: object) -> str:
        return latex.escape(super().text(words))

    def math(self, formula: str) -> str:
        """A formula in math mode. A long one may break after a comma."""
        is_long = len(formula) > MAX_UNBROKEN_LATEX
        return "$" + (_LATE_COMMA.sub(r",\\allowbreak ", formula) if is_long else formula) + "$"

    def operator(self, name: str) -> str:
        person = _SPELLINGS.get(name, name.title().replace("_", "-"))
        return self.text(f"the {person} implication" if name in IMPLICATIONS else name)

    def table(self, rows: Rows) -> Block:
        head, *body = (" & ".join(row) + r" \\" for row in rows)
        columns = "l|" + "c" * (len(rows[0]) - 1)
        begin = rf"{{\renewcommand{{\arraystretch}}{{1.3}}\begin{{tabular}}[t]{{{columns}}}"
        return Block("\n".join([begin, head + r" \hline", *body, r"\end{tabular}}"]))

    def code(self, source: str) -> None:
        return None

    def page(self, title: str, lead: str, fields: Iterable[Field]) -> str:
        items = (rf"\item[{{{label}}}] " + "\n\n".join(blocks) for label, blocks in fields)
        head = rf"\noindent\textbf{{{title}.}} {lead}".rstrip()
        lines = [head, r"\begin{description}\raggedright", *items, r"\end{description}"]
        return "\n".join(lines).replace(NO_BREAK, "~")


class Markdown(Text):
    """For notebooks, which typeset the mathematics."""

    notation = LatexStatements

    def text(self, words: object) -> str:
        plain = super().text(words)
        return re.sub(r"[&<>\\`*_\[\]|#~!$:]", _inert, plain)

    def math(self, formula: str) -> str:
        return "$" + _in_markdown(formula) + "$"

    def table(self, rows: Rows) -> Block:
        lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
        return Block("\n".join(f"| {' | '.join(row)} |" for row in lines))

    def code(self, source: str) -> Block:
        return Block(textwrap.indent(source.rstrip(), "    "))

    def page(self, title: str, lead: str, fields: Iterable[Field]) -> str:
        parts = [f"#### {title}", lead]
        for label, blocks in fields:
            breakable = label.replace(self.text("_"), self.text("_") + "<wbr>")
            # Inside HTML, Markdown is read only between blank lines.
            parts += ["<dl><dt>", breakable, "</dt><dd>", *_paragraphs(blocks), "</dd></dl>"]
        return "\n\n".join(filter(None, parts))


def _paragraphs(blocks: Iterable[str]) -> Iterator[str]:
    for is_laid_out, run in groupby(blocks, lambda block: isinstance(block, Block)):
        yield ("\n\n" if is_laid_out else "<br>").join(run)


def _in_markdown(formula: str) -> str:
    """A formula without < and |, which would open an element or end the cell of a table."""
    return formula.replace("<", r"\lt ").replace("|", r"\vert ").replace(r"\allowbreak", "")


def _inert(sign: re.Match[str]) -> str:
    # Alone in an element, a dollar sign cannot open a formula.
    entity = f"&#{ord(sign[0])};"
    return f"<span>{entity}</span>" if sign[0] in "$\\" else entity


def wrapped(words: str, width: int, first: str, later: str) -> list[str]:
    """The lines of a paragraph, with these indents. They break at spaces, but not at NO_BREAK."""
    lines = textwrap.wrap(
        words,
        width,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace(NO_BREAK, " ") for line in lines]


def magnitude(number: int) -> str:
    """A count in full, or a power of ten below it if it would not fit on a line."""
    return f"{number:,}" if number < 10**45 else f"10^{integer_log(number, 10)[0]} or more"


def counted(number: int, noun: str) -> str:
    return f"{magnitude(number)} {noun}{'' if number == 1 else 's'}"
