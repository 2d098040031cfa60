"""Contexts, derived concepts, answers and rules as grids and as text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from exactfca.algebra.intervals import Interval, ends, rounded_text, spanning
from exactfca.fca.members import ARROWS
from exactfca.report.grids import Grid, as_text

if TYPE_CHECKING:
    from exactfca.fca.coded import CodedContext
    from exactfca.fca.factors import Factors
    from exactfca.fca.fixed_points import FixedPoints
    from exactfca.fca.linguistic import LinguisticVariable
    from exactfca.fca.queries import Answer
    from exactfca.fca.rules import Rule, Rules
    from exactfca.fca.sets import FuzzySet

MAX_ROWS, MAX_COLUMNS = 40, 20
PLACES = 12
ENCLOSURE = "is not known exactly; each degree is certain to lie in the interval shown"


def context_grid(R: CodedContext) -> Grid:
    return Grid(["", *R.attributes], [[x, *row] for x, row in zip(R.objects, R.rows, strict=True)])


def excerpt(R: CodedContext) -> tuple[Grid, str]:
    """The corner of a table that a screen can show, and a note if the table is larger, or empty."""
    corner = R.select(R.objects[:MAX_ROWS], R.attributes[:MAX_COLUMNS])
    shown, whole = ("{}×{}".format(*table.shape) for table in (corner, R))
    if shown != whole:
        return context_grid(corner), f"the first {shown} of {whole}"
    return context_grid(R), "" if all(R.shape) else whole


def context_text(R: CodedContext) -> str:
    grid, note = excerpt(R)
    return grid.text() + (f"\n({note})" if note else "")


def set_grid(A: FuzzySet, most: int | None = None) -> Grid:
    return Grid([A.universe.sort.noun, *A.universe[:most]], [["degree", *A.degrees[:most]]])


def concept_grids(concepts: dict[str, Any], decimals: int | None = None) -> list[Grid]:
    """Extents and intents, one column for each concept or enclosure; the keys prefix the titles."""
    grids = []
    for kind, half in (("object", "extent"), ("attribute", "intent")):
        sets = [getattr(concept, half) for concept in concepts.values()]
        names = (sets[0].low if hasattr(sets[0], "low") else sets[0]).universe
        header = [kind, *(f"{title} {half}".strip() for title in concepts)]
        columns = (_column(known, decimals) for known in sets)
        grids.append(Grid(header, list(zip(names, *columns, strict=True))))
    return grids


def _column(known: Any, decimals: int | None) -> Any:
    if not hasattr(known, "low"):
        return known.degrees
    bounds = map(spanning, known.low.degrees, known.high.degrees)
    places = PLACES if decimals is None else decimals
    return [rounded_text(b, places) if isinstance(b, Interval) else b for b in bounds]


def fixed_point_grids(
    points: FixedPoints, decimals: int | None = None
) -> tuple[list[Grid], list[str]]:
    """Grids for one or both fixed points, and what a reader must know about them."""
    named = points._asdict()
    notes = [
        f"enclosure: the {name} fixed point {ENCLOSURE}"
        for name, point in named.items()
        if not isinstance(point, tuple)
    ]
    if points.lower != points.upper:
        return concept_grids(named, decimals), notes
    if notes:
        notes = [f"enclosure: each of the two fixed points {ENCLOSURE}"]
    return concept_grids({"": points.lower}, decimals), notes


def answer_grid(answer: Answer, top: int | None = None) -> Grid:
    """The ranking, with a column for what each label contributes."""
    universe = answer.degrees.universe
    titles = [f"{','.join(map(str, part.names))}={part.label}" for part in answer.parts]
    columns = [part.degrees.degrees for part in answer.parts]
    parts = dict(zip(universe, zip(*columns, strict=True), strict=True))
    ranking = answer.ranking[:top]
    if universe.lattice.ends is None:
        rows = [(name, degree, *parts[name]) for name, degree in ranking]
        return Grid([universe.sort.noun, "degree", *titles], rows)
    ranks = {
        name: " to ".join(map(str, dict.fromkeys(both))) for name, both in answer.ranks.items()
    }
    rows = [(name, *ends(degree), ranks[name], *parts[name]) for name, degree in ranking]
    return Grid([universe.sort.noun, "certain", "possible", "rank", *titles], rows)


def variable_grid(variable: LinguisticVariable) -> Grid:
    rows = [[g, variable.describe(g), *(t(g) for t in variable.values())] for g in variable.grades]
    return Grid(["degree", "core of", *variable], rows)


def left_out(total: int, shown: int = MAX_ROWS) -> str:
    return f"... and {total - shown} more" if total > shown else ""


def answer_text(answer: Answer) -> str:
    more = left_out(len(answer.degrees.degrees))
    return f"{answer_grid(answer, MAX_ROWS).text()}\n{more}".rstrip()


def member_text(name: Any, degree: Any, decimals: int | None = None) -> str:
    """A member of a set, spelt as `exactfca derive` reads it."""
    text = as_text(name)
    if any(sign in text for sign in (*',={}"', *ARROWS)) or text != text.strip():
        text = '"' + text.replace('"', '""') + '"'
    return text if degree == 1 else f"{text}={as_text(degree, decimals)}"


def members_text(members: Iterable[tuple[Any, Any]], decimals: int | None = None) -> str:
    return "{" + ", ".join(member_text(name, d, decimals) for name, d in members if d != 0) + "}"


def rule_sides(rule: Rule, decimals: int | None = None) -> list[str]:
    """The premise, and what the conclusion adds to it."""
    premise, conclusion = (dict(side.items()) for side in rule)
    added = ((y, degree) for y, degree in conclusion.items() if degree != premise.get(y))
    return [members_text(side, decimals) for side in (premise.items(), added)]


def rule_text(rule: Rule, decimals: int | None = None) -> str:
    return " ⇒ ".join(rule_sides(rule, decimals))


def rules_text(rules: Rules) -> str:
    lines = [*map(rule_text, rules[:MAX_ROWS]), left_out(len(rules))]
    return "\n".join(lines).rstrip() or "(no rules)"


def rules_grid(rules: Rules, columns: dict[str, Any], decimals: int | None) -> Grid:
    """Each rule, with its entry in each of the columns."""
    rows = [
        [rule_text(rule, decimals), *(("no", "yes")[e] if type(e) is bool else e for e in entries)]
        for rule, *entries in zip(rules, *columns.values(), strict=True)
    ]
    return Grid(["rule", *columns], rows)


def factors_grid(factors: Factors) -> Grid:
    """The intent of each factor, after the coverage that it brings the factors to."""
    rows = zip(factors.names, factors.coverage, factors.intents.rows, strict=True)
    header = ["factor", "coverage", *factors.context.attributes]
    return Grid(header, [(name, coverage, *intent) for name, coverage, intent in rows])


def factors_text(factors: Factors) -> str:
    grid = factors_grid(factors)
    return f"{Grid(grid.header, grid.rows[:MAX_ROWS]).text()}\n{left_out(len(factors))}".rstrip()
