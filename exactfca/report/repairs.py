"""The repairs of a refuted claim as text, LaTeX, Markdown and JSON."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from exactfca.checker.repairing import MAX_CONDITIONS, Repair, Repairs
from exactfca.logic.terms import Op
from exactfca.report.pages import Field, Text


def repairs_page(repairs: Repairs, style: Text) -> str:
    return style.page("Repairs", "", _fields(repairs, style))


def _fields(repairs: Repairs, style: Text) -> Iterator[Field]:
    for repair in repairs.found:
        yield "proved", _lines(repair, style)
    if not repairs.found:
        yield "proved", ["none was found"]
    for repair in repairs.open:
        yield "open", _lines(repair, style)
    ending = "; the search stopped early" if repairs.ran_out else ""
    tried = f"up to {MAX_CONDITIONS} of {', '.join(repairs.tried)}" if repairs.tried else "no law"
    yield "tried", [style.text(tried + ending)]


def _lines(repair: Repair, style: Text) -> list[str]:
    problem = repair.verdict.problem
    write, lines = style.notation(problem), []
    for name in repair.assuming:
        formula = style.math(write(problem.hypotheses[name]))
        is_law = problem.hypotheses[name].op is Op.NAMED or name.startswith(("crisp(", "nonempty("))
        lines.append(
            f"if {formula}" if is_law or " <= " in name else f"if {style.text(name)}: {formula}"
        )
    statement = style.math(write(problem.goal)) if repair.is_weaker else "the claim"
    return [statement if lines else f"{statement}, with no further hypothesis", *lines]


def repair_json(repair: Repair) -> dict[str, Any]:
    problem = repair.verdict.problem
    write = Text.notation(problem)
    return {
        "assuming": list(repair.assuming),
        "statement": write(problem.goal),
        "conditions": {name: write(problem.hypotheses[name]) for name in repair.assuming},
        "weaker": repair.is_weaker,
    }


def repairs_json(repairs: Repairs) -> dict[str, Any]:
    """The keys that `why` gains."""
    return {
        "repairs": [*map(repair_json, repairs.found)],
        "open_repairs": [*map(repair_json, repairs.open)],
        "repairs_complete": not (repairs.open or repairs.ran_out),
    }
