"""The lines of a proof, set as plain text, LaTeX, Markdown or JSON."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from exactfca.logic.terms import Op, Sort, Term
from exactfca.prover import Proof
from exactfca.report.arguments.lines import TOP, Cited, Declared, Line, Part, Reference
from exactfca.report.arguments.writer import written_lines
from exactfca.report.pages import NO_BREAK, Block, Latex, Markdown, Text, wrapped
from exactfca.report.statements import Arrows, Statements
from exactfca.runtime.digits import unlimited_digits

# A longer left side stands on a line of its own.
MAX_LEFT = 12
MAX_UNBROKEN = 45
# About so many characters of the plain text fit on a line of an article.
LATEX_WIDTH = 72
MAX_LATEX_DEPTH = 4
_ARGUMENT = re.compile(r"(?<=,) (?=[\w']+[,)])")
_WITH_NOUNS = (Sort.OBJECT_SET, Sort.ATTRIBUTE_SET, Sort.CONTEXT, Sort.UNARY, Sort.BINARY)


class Row(NamedTuple):
    left: str
    right: str
    reason: str
    number: int | None


class Paragraph(NamedTuple):
    """Sentences, or else the rows of a calculation."""

    depth: int
    text: str = ""
    rows: tuple[Row, ...] = ()


class Setter:
    """Puts the lines of one proof into the words of a style."""

    def __init__(self, lines: Sequence[Line], write: Statements, style: Text) -> None:
        self.lines, self.write, self.style = lines, write, style
        cited = {part.key for line in lines for part in line.words if isinstance(part, Reference)}
        keys = [line.key for line in lines if line.key in cited]
        self.numbers: dict[int | None, int] = {key: number for number, key in enumerate(keys, 1)}

    def term(self, term: Term, line: Line, level: int = 0) -> str:
        with self.write.reserving(*line.names):
            text = self.write.exactly(term, level)
            if self.write.is_associative and self._is_only_regrouped(term):
                self.write.is_associative = False
                text, self.write.is_associative = self.write.exactly(term, level), True
        if type(self.style) is not Text:
            return text
        return (
            text.replace(" ", NO_BREAK)
            if len(text) <= MAX_UNBROKEN
            else _ARGUMENT.sub(NO_BREAK, text)
        )

    def _is_only_regrouped(self, term: Term) -> bool:
        return term.op in (Op.EQ, Op.LE) and len({*map(self.write.exactly, term.args)}) == 1

    def words(self, line: Line) -> str:
        return "".join(self._part(part, line) for part in line.words)

    def _part(self, part: Part, line: Line) -> str:
        if isinstance(part, Term):
            return self.style.math(self.term(part, line))
        if isinstance(part, Declared):
            names, sort = [*map(self.write.exactly, part.variables)], part.variables[0].sort
            return declaration(names, sort, self.write, self.style)
        if isinstance(part, Reference):
            return f"({self.numbers[part.key]})"
        return self.style.text(part.name if isinstance(part, Cited) else part)

    def row(self, line: Line) -> Row:
        assert line.statement
        left, right = (self.term(side, line, 4) for side in line.statement.args)
        right = self.write.signs[line.statement.op].lstrip() + right
        by = "by " if line.words and isinstance(line.words[0], Reference) else ""
        return Row(left * line.is_first, right, by + self.words(line), self.numbers.get(line.key))

    def paragraphs(self) -> list[Paragraph]:
        found: list[Paragraph] = []
        previous: Line | None = None
        for line in self.lines:
            if line.is_row:
                earlier, row = [] if line.is_first else list(found.pop().rows), self.row(line)
                if earlier and previous and _is_constant(previous):
                    last = earlier.pop()
                    row = row._replace(left=last.left, right=f"{last.right} {row.right}")
                found.append(Paragraph(line.depth, rows=(*earlier, row)))
            else:
                number = self.numbers.get(line.key)
                text = (f"({number}) " if number else "") + self.words(line)
                if previous and not number and _continues(previous, line):
                    found[-1] = found[-1]._replace(text=f"{found[-1].text} {text}")
                else:
                    found.append(Paragraph(line.depth, text))
            previous = line
        return found


def declaration(
    names: Sequence[str], sort: Sort, write: Statements, style: Text, noun: str | None = None
) -> str:
    """What follows "Let": "x be an object", or "x, z ∈ X" over a named universe or lattice."""
    if not noun and not (sort.role or sort in _WITH_NOUNS):
        return style.math(
            write.signs["in"]
            .format(", ".join(names), write.range(sort))
            .replace(" ∈ ", f"{NO_BREAK}∈{NO_BREAK}")
        )
    noun = noun or sort.noun
    words = f"{noun}s" if names[1:] else f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    return style.math(", ".join(names)) + style.text(f" be {words}")


def _is_constant(row: Line) -> bool:
    """Whether the row is the step "≤ 1", which shares its line with the next."""
    return row.words == (TOP,) and row.key is None


def _continues(previous: Line, line: Line) -> bool:
    is_heading = previous.is_first and line.depth == previous.depth + 1
    return not (previous.is_row or line.is_first) and (is_heading or line.depth == previous.depth)


def proof_page(proof: Proof, style: Text) -> str:
    """The proof under its heading, with the signs that it uses."""
    if isinstance(style, Latex):
        return "\n".join([r"\begin{proof}", proof_block(proof, style), r"\end{proof}"])
    if isinstance(style, Markdown):
        return f"#### Proof\n\n{proof_block(proof, style)}"
    write = Arrows(proof.problem)
    block = proof_block(proof, style, write)
    signs = ", ".join(write.signs_used())
    lead = _filled(f"Proof, with {signs}" if signs else "Proof", style.width, "", "    ")
    return "\n".join([*lead, textwrap.indent(block, "  ")])


@unlimited_digits()
def proof_block(proof: Proof, style: Text, plain: Arrows | None = None) -> Block:
    """The proof without its heading. Afterwards, `plain` knows the signs that were used."""
    lines, plain = written_lines(proof), plain or Arrows(proof.problem)
    typeset = style.notation(proof.problem)
    plain.is_associative = typeset.is_associative = _is_associative(proof, plain)
    in_text = Setter(lines, plain, Text()).paragraphs()
    if isinstance(style, Latex):
        return Block("\n".join(_latex(Setter(lines, typeset, style).paragraphs(), in_text)))
    if isinstance(style, Markdown):
        return Block("\n\n".join(map(_markdown, Setter(lines, typeset, style).paragraphs())))
    return Block("\n".join(line for p in in_text for line in _text(p, style.width - 2)))


def _is_associative(proof: Proof, write: Statements) -> bool:
    """Whether products are written without brackets.

    Brackets in a product go without saying where the proof itself moves them in silence.
    """
    lemmas = (step for step in proof.steps() if step.rule == "lemma")
    is_residuated = any(step.arguments[0] == "rearranging" for step in lemmas)
    return is_residuated and write.product is not None


def outline(proof: Proof) -> list[tuple[int, Term | None, str]]:
    setter = Setter(written_lines(proof), Arrows(proof.problem), Text())
    return [(k.depth, k.statement, setter.words(k).replace(NO_BREAK, " ")) for k in setter.lines]


@unlimited_digits()
def proof_json(proof: Proof) -> list[dict[str, Any]]:
    """The lines of a proof as JSON.

    A row of a calculation has a statement and its reason; a sentence has its text as reason.
    """
    setter = Setter(written_lines(proof), Arrows(proof.problem), Text())
    return [
        {
            "depth": line.depth,
            "kind": "calculation" if line.is_row else "sentence",
            "number": setter.numbers.get(line.key),
            "statement": line.statement
            and setter.term(line.statement, line).replace(NO_BREAK, " "),
            "reason": setter.words(line).replace(NO_BREAK, " "),
        }
        for line in setter.lines
    ]


def _filled(words: str, width: int, first: str, later: str) -> list[str]:
    """Wrapped lines, with room for 30 characters however deep the indent is."""
    return wrapped(words, max(width, len(later) + 30), first, later)


def _text(paragraph: Paragraph, width: int) -> Iterator[str]:
    indent, rows = "  " * paragraph.depth, paragraph.rows
    if not rows:
        yield from _filled(paragraph.text, width, indent, indent + "  ")
        return
    left, needed = rows[0].left, max(len(row.right) + len(row.reason) for row in rows)
    if len(left) > MAX_LEFT and len(indent + left) + needed + 6 > width:
        yield from _filled(left, width, indent + "  ", indent + "      ")
        left = " "
    start, later = f"{indent}  {left} ", " " * (len(indent + left) + 3)
    ends = ((len(later + row.right) + 3, len(row.reason)) for row in rows)
    column = max((end for end, reason in ends if end + reason <= width), default=len(later) + 6)
    for row in rows:
        *above, last = _filled(row.right, width, start, later + "    ")
        reason, start = row.reason + (f"   ({row.number})" if row.number else ""), later
        place = min(column, width - len(reason))
        yield from above
        if max(place, len(last) + 3) + len(reason) <= width or not reason:
            yield f"{last + '   ':{place}}{reason.replace(NO_BREAK, ' ')}".rstrip()
        else:
            margin = " " * max(len(later) + 6, place)
            yield last
            yield from _filled(reason, width, margin, margin)


def _latex(paragraphs: Sequence[Paragraph], in_text: Sequence[Paragraph]) -> Iterator[str]:
    depth, is_after_text = 0, False
    for paragraph, measure in zip(paragraphs, in_text, strict=True):
        wanted = min(paragraph.depth, MAX_LATEX_DEPTH) if not paragraph.rows else depth
        yield from [r"\end{list}"] * (depth - wanted)
        yield from [r"\begin{list}{}{\leftmargin=1em \topsep=0pt}\item"] * (wanted - depth)
        if paragraph.rows:
            lines = _aligned(paragraph.rows, measure.rows, LATEX_WIDTH - 2 * depth)
            is_last = paragraph is paragraphs[-1] and not paragraph.rows[-1].number
            ending = r" \qedhere" if is_last else ""
            yield from (r"\begin{align*}", " \\\\\n".join(lines) + ending, r"\end{align*}")
        else:
            yield (r"\par\noindent " if is_after_text else "") + paragraph.text
        depth, is_after_text = wanted, True
    yield from [r"\end{list}"] * depth


def _aligned(rows: Sequence[Row], measures: Sequence[Row], width: int) -> list[str]:
    """Side by side if all fits; else the left side above, and then each reason below its row."""
    left, right = len(measures[0].left), max(len(row.right) for row in measures)
    reason = max(len(row.reason) for row in measures)
    is_beside = max(left, right + 2) + reason <= width
    is_inline = left + right + (reason + 4 if is_beside else 0) <= width
    lines = [] if is_inline else [f"& {_boxed(rows[0].left, left, width)}"]
    for row, measure in zip(rows, measures, strict=True):
        start = f"{_boxed(row.left, left, width)} &" if is_inline else r"&\quad "
        line = start + _boxed(row.right, len(measure.right), width - 4)
        tag = rf" \tag{{{row.number}}}" if row.number else ""
        if not row.reason:
            lines.append(line + tag)
        elif is_beside:
            lines.append(rf"{line} && \text{{{row.reason}}}{tag}")
        else:
            room = width - 8 - (left if is_inline else 0)
            box = rf"\parbox[t]{{{room / width:.2f}\linewidth}}{{\raggedright\small {row.reason}}}"
            lines.append(rf"{line}{tag} \\* &\qquad\quad {box}")
    return lines


def _boxed(formula: str, length: int, width: int) -> str:
    """In a paragraph, LaTeX breaks a long formula by itself."""
    if length <= width:
        return rf"\textstyle {formula}" if r"\big" in formula else formula
    return rf"\parbox[t]{{0.85\linewidth}}{{\raggedright {Latex().math(formula)}}}"


def _markdown(paragraph: Paragraph) -> str:
    style, quote = Markdown(), "> " * paragraph.depth
    if not paragraph.rows:
        return quote + paragraph.text
    rows = [
        [
            row.left and style.math(row.left),
            style.math(row.right),
            row.reason,
            f"({row.number})" if row.number else "",
        ]
        for row in paragraph.rows
    ]
    lines = [[""] * 4, ["--:", ":--", ":--", "--:"], *rows]
    return "\n".join(f"{quote}| {' | '.join(cells)} |" for cells in lines)
