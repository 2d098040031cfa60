"""A counterexample for a reader: its values, and the failing comparison worked out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from exactfca.algebra.operators import Operator
from exactfca.checker.verdicts import Verdict
from exactfca.claims.claim import Claim
from exactfca.claims.given import GivenMap
from exactfca.claims.problem import Problem
from exactfca.logic.sorts import STANDING
from exactfca.logic.terms import Op
from exactfca.refuter.counterexample import Counterexample
from exactfca.refuter.failure import Comparison
from exactfca.refuter.scope import Sized
from exactfca.refuter.sizes import uses_main
from exactfca.report.hasse import hasse_diagram
from exactfca.report.pages import NO_BREAK, Field, Latex, Markdown, Text, counted
from exactfca.report.statements import Statements
from exactfca.report.values import Drawing, is_bare_table, lattice_json, value_json
from exactfca.runtime.digits import unlimited_digits

# A longer table was given by the user, who has no need to see it again.
MAX_GIVEN_ELEMENTS = 16
MAX_REPLAY = 5000


def size_of(sized: Sized) -> str:
    """As in "2×1", "2 objects" or "|X| = 2, |Y| = 1"; empty for a claim about degrees alone."""
    if tuple(sized.size) == STANDING:
        return f"{sized.objects}×{sized.attributes}"
    return ", ".join(
        counted(points, sort.noun) if sort in STANDING else f"|{sort}| = {points}"
        for sort, points in sized.size.items()
    )


def counterexample_text(found: Counterexample) -> str:
    return _page(found, Text())


def counterexample_markdown(found: Counterexample) -> str:
    return _page(found, Markdown())


def counterexample_latex(found: Counterexample) -> str:
    return _page(found, Latex())


@unlimited_digits()
def _page(found: Counterexample, style: Text) -> str:
    shown = Shown(found, found.problem, style)
    fields = list(shown.in_full())
    if definitions := shown.write.definitions():
        fields.append(("where", [*map(style.math, definitions)]))
    return style.page("Counterexample", "", fields)


class Shown:
    """One counterexample to a problem, in a style."""

    def __init__(self, found: Counterexample, problem: Problem, style: Text) -> None:
        self.found, self.problem, self.style = found, problem, style
        self.write = style.notation(problem, found.failure.names)
        self.draw = Drawing(style, self.write)

    def in_full(self, claim: Claim | None = None) -> Iterator[Field]:
        style, failure = self.style, self.found.failure
        yield "fails", [style.text(self.place())]
        yield from self._bases()
        for name, value in self.found.values.items():
            yield f"{self.draw.name(name)} =", list(self.value(name, value))
        for name, value in self.found.witnesses.items():
            yield f"for {self.draw.name(name)} =", list(self.draw.in_full(name, value))
        if notes := self.found.notes():
            yield "note", [*map(style.text, notes)]
        yield "false", [style.math(self.write(failure.statement))]
        if failure.jump:
            point = ", ".join(f"{name} = {value}" for name, value in failure.jump.items())
            yield "jump", [style.text(f"at {point}")]
        for compared in failure.comparisons:
            if compared.statement is not failure.statement:
                yield "since", [self.judged(compared)]
            yield from self._working(compared, is_alone=compared.statement is failure.statement)
        if claim and (replay := style.code(self.found.replay(claim))):
            is_long = len(replay) > MAX_REPLAY
            yield "replay", ["too long to show; the JSON report has it" if is_long else replay]

    def _bases(self) -> Iterator[Field]:
        """The diagram of the main lattice, and each lattice and universe that has a name."""
        style, found = self.style, self.found
        if diagram := hasse_diagram(found.lattice, style):
            yield "lattice", [diagram]
        for name, lattice in found.lattices.items():
            diagram = hasse_diagram(lattice, style)
            yield f"{self.draw.name(name)} =", [style.text(lattice), *filter(None, [diagram])]
        for sort, points in found.points.items():
            if sort not in STANDING:
                yield f"{self.draw.name(sort)} =", [self.draw.inline(points)]

    def _working(self, comparison: Comparison, is_alone: bool) -> Iterator[Field]:
        """The fields that work out each side of a comparison.

        Beside other comparisons, a side that is only looked up is not shown again.
        """
        is_arithmetic = comparison.statement.op is Op.RELATION
        for place, layers in enumerate(comparison.sides):
            label = ("with", "and")[place > 0] if is_arithmetic else ("left", "right")[place]
            first, *rest = map(self.write, layers)
            if len(rest) > 1:
                yield label, [*map(self.style.math, [first, *(f"= {layer}" for layer in rest)])]
            elif rest and (is_alone or is_arithmetic):
                yield label, [self.style.math(f"{first} = {rest[0]}")]
        if is_arithmetic and is_alone:
            yield "so", [self._totals(comparison)]

    def _totals(self, comparison: Comparison) -> str:
        if not comparison.totals:
            return "a side has no value"
        if any(side.sort.is_universe for side in comparison.statement.args):
            points = (self.style.math(self.write(side[-1])) for side in comparison.sides)
            return " against ".join(points)
        return " against ".join(map(self.draw.degree, comparison.totals))

    def in_brief(self) -> list[str]:
        """The values in a line, any tables after it, and the false statement."""
        found = self.found
        tables: list[str] = []
        parts = [self._equation(name, self.style.text(L)) for name, L in found.lattices.items()]
        for name, value in (found.values | found.witnesses).items():
            if self._is_long_and_given(name, value):
                continue
            if is_bare_table(value) or isinstance(value, GivenMap):
                tables += self.draw.in_full(name, value)
            else:
                parts.append(self._equation(name, self.draw.inline(value)))
        failure = found.failure
        reasons = [*map(self.judged, failure.comparisons)]
        false = self.style.math(self.write(failure.statement)) + " is false"
        line = "; ".join([self.style.text(self.place()), *parts])
        return [line, *tables, *(reasons or [false])]

    def _equation(self, name: str, value: str) -> str:
        return f"{self.draw.name(name)}{NO_BREAK}={NO_BREAK}{value}"

    def place(self) -> str:
        size = size_of(self.found)
        parts = [f"at {size}"] * bool(size) + [f"on {self.found.lattice}"] * uses_main(self.problem)
        return " ".join(parts) or "on these lattices"

    def judged(self, comparison: Comparison) -> str:
        statement = self.style.math(self.write(comparison.statement))
        return f"{statement} is {str(comparison.holds).lower()}: {self._totals(comparison)}"

    def value(self, name: str, value: Any) -> Iterator[str]:
        if self._is_long_and_given(name, value):
            yield f"as given, on {len(value.table)} elements"
        else:
            yield from self.draw.in_full(name, value)

    def _is_long_and_given(self, name: str, value: Any) -> bool:
        is_long = isinstance(value, Operator) and len(value.table or ()) > MAX_GIVEN_ELEMENTS
        parameter = self.problem.parameters.get(name)
        return is_long and parameter is not None and parameter.op is Op.GIVEN


def counterexample_json(found: Counterexample, verdict: Verdict, claim: Claim) -> dict[str, Any]:
    """The counterexample as JSON, with code that replays it against `claim`."""
    write = Statements(verdict.problem, found.failure.names)
    comparisons = [
        {
            "statement": write(compared.statement),
            "holds": compared.holds,
            "values": [write(side[-1]) for side in compared.sides]
            if any(side.sort.is_universe for side in compared.statement.args)
            else [*map(write.formula, compared.totals)],
            "working": [[*map(write, layers)] for layers in compared.sides],
        }
        for compared in found.failure.comparisons
    ]
    return {
        "objects": found.objects,
        "attributes": found.attributes,
        "universes": found.universes,
        "points": {str(sort): [*map(str, points)] for sort, points in found.points.items()},
        "lattice": lattice_json(found.lattice),
        "lattices": {name: lattice_json(lattice) for name, lattice in found.lattices.items()},
        "values": {name: value_json(value) for name, value in found.values.items()},
        "witnesses": {name: value_json(value) for name, value in found.witnesses.items()},
        "failure": {"statement": write(found.failure.statement), "comparisons": comparisons},
        "notes": found.notes(),
        "replay": found.replay(claim),
    }
