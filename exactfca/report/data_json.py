"""Derived concepts and answers as JSON. Degrees are exact strings."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from exactfca.report.grids import plain

if TYPE_CHECKING:
    from exactfca.fca.fixed_points import FixedPoints
    from exactfca.fca.linguistic import LinguisticVariable
    from exactfca.fca.queries import Answer

VERSION = 1


def document(**fields: Any) -> str:
    """One line for each field, which also lets `json` use its fast encoder."""
    lines = (f"  {quoted(k)}: {quoted(v)}" for k, v in {"version": VERSION, **fields}.items())
    return "{\n" + ",\n".join(lines) + "\n}"


def quoted(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _set(degrees: Any) -> dict[str, str]:
    return {str(name): plain(degree) for name, degree in degrees.items()}


def _fixed_point(point: Any) -> dict[str, Any]:
    halves = {"extent": point.extent, "intent": point.intent}
    if isinstance(point, tuple):
        return {"exact": True} | {key: _set(half) for key, half in halves.items()}
    bounds = {key: {"low": _set(low), "high": _set(high)} for key, (low, high) in halves.items()}
    return {"exact": False, "extent": None, "intent": None, "enclosure": bounds}


def fixed_point_fields(points: FixedPoints, both: bool) -> dict[str, Any]:
    """The fields of the lower fixed point stand at the top; `unique` is null if it is not known."""
    lower = _fixed_point(points.lower)
    if not both:
        return {**lower, "unique": True}
    upper = _fixed_point(points.upper)
    unique = lower == upper if lower["exact"] and upper["exact"] else None
    return {**lower, "unique": unique, "lower": lower, "upper": upper}


def answer_fields(answer: Answer, top: int | None) -> dict[str, Any]:
    half = "extent" if answer.degrees.universe.sort.value == "object" else "intent"
    parts = [
        {"label": str(part.label), "names": [*map(str, part.names)], half: _set(part.degrees)}
        for part in answer.parts
    ]
    ranking = [str(name) for name, _ in answer.ranking[:top]]
    return {half: _set(answer.degrees), "ranking": ranking, "parts": parts}


def variable_fields(variable: LinguisticVariable) -> dict[str, Any]:
    labels = {
        name: {"core": [*map(plain, t.core)], "values": [plain(t(g)) for g in variable.grades]}
        for name, t in variable.items()
    }
    return {"grades": [*variable.grades.names], "labels": labels}
