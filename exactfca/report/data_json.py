"""Derived concepts and answers as JSON. Degrees are exact strings, or numbers on request."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from exactfca.algebra.intervals import rounded_text
from exactfca.logic.sorts import Sort
from exactfca.numbers.decimals import decimal
from exactfca.report.grids import as_text, is_numeric

if TYPE_CHECKING:
    from exactfca.fca.coded import CodedContext
    from exactfca.fca.factors import Factors
    from exactfca.fca.fixed_points import FixedPoints
    from exactfca.fca.linguistic import LinguisticVariable
    from exactfca.fca.queries import Answer
    from exactfca.fca.rules import Rules
    from exactfca.fca.sets import FuzzySet

VERSION = 1


class Numeral(str):
    """JSON text that is written as it stands, since a float would not keep every decimal."""


def document(**fields: Any) -> str:
    """One line for each field."""
    lines = (f"  {quoted(k)}: {quoted(v)}" for k, v in {"version": VERSION, **fields}.items())
    return "{\n" + ",\n".join(lines) + "\n}"


def quoted(value: Any) -> str:
    if isinstance(value, Numeral):
        return value
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_encode(k)}: {quoted(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(quoted, value)) + "]"
    return _encode(value)


_encode = json.JSONEncoder(ensure_ascii=False).encode


def degree_field(degree: Any, decimals: int | None) -> str:
    """An exact string; or with `decimals` a number, and for an interval a list of two."""
    if decimals is None or not is_numeric(degree):
        return as_text(degree)
    return Numeral(rounded_text(degree, decimals))


def set_field(degrees: FuzzySet, decimals: int | None) -> dict[str, str]:
    return {str(name): degree_field(degree, decimals) for name, degree in degrees.items()}


def _bound_field(bound: FuzzySet, decimals: int | None, towards: int) -> dict[str, str]:
    """A lower (-1) or an upper (1) bound, which stays one when it is rounded."""
    if decimals is None:
        return set_field(bound, None)
    return {str(name): Numeral(decimal(end, decimals, towards)) for name, end in bound.items()}


def _fixed_point(point: Any, decimals: int | None) -> dict[str, Any]:
    halves = {"extent": point.extent, "intent": point.intent}
    if isinstance(point, tuple):
        return {"exact": True} | {key: set_field(half, decimals) for key, half in halves.items()}
    bounds = {
        key: {"low": _bound_field(low, decimals, -1), "high": _bound_field(high, decimals, 1)}
        for key, (low, high) in halves.items()
    }
    return {"exact": False, "extent": None, "intent": None, "enclosure": bounds}


def fixed_point_fields(points: FixedPoints, both: bool, decimals: int | None) -> dict[str, Any]:
    """The fields of the lower fixed point stand at the top; `unique` is null if it is not known."""
    lower = _fixed_point(points.lower, decimals)
    if not both:
        return {**lower, "unique": True}
    upper = _fixed_point(points.upper, decimals)
    unique = points.lower == points.upper if lower["exact"] and upper["exact"] else None
    return {**lower, "unique": unique, "lower": lower, "upper": upper}


def answer_fields(answer: Answer, top: int | None, decimals: int | None) -> dict[str, Any]:
    half = "extent" if answer.degrees.universe.sort is Sort.OBJECT else "intent"
    parts = [
        {"label": str(label), "names": [*map(str, names)], half: set_field(degrees, decimals)}
        for label, names, degrees in answer.parts
    ]
    ranking = [str(name) for name, _ in answer.ranking[:top]]
    fields = {half: set_field(answer.degrees, decimals), "ranking": ranking, "parts": parts}
    if answer.degrees.lattice.ends is None:
        return fields
    return fields | {
        "certain": set_field(answer.certain, decimals),
        "possible": set_field(answer.possible, decimals),
        "ranks": {str(name): both for name, both in answer.ranks.items()},
    }


def variable_fields(variable: LinguisticVariable, decimals: int | None) -> dict[str, Any]:
    def listed(degrees: Any) -> list[str]:
        return [degree_field(degree, decimals) for degree in degrees]

    labels = {
        name: {"core": listed(t.core), "values": listed(map(t, variable.grades))}
        | ({"corners": listed(t.corners)} if hasattr(t, "corners") else {})
        for name, t in variable.items()
    }
    return {"grades": listed(variable.grades), "labels": labels}


def context_fields(R: CodedContext, decimals: int | None) -> dict[str, Any]:
    """The fields of a context in a JSON file."""
    objects, attributes = ([*map(str, names)] for names in R.universes)
    rows = R.rows_of([degree_field(value, decimals) for value in R.values])
    return {"objects": objects, "attributes": attributes, "rows": rows}


def rule_fields(rules: Rules, columns: dict[str, Any], decimals: int | None) -> dict[str, Any]:
    """Each rule, with its entry in each of the columns."""
    listed = [
        {side: set_field(members, decimals) for side, members in rule._asdict().items()}
        | {
            title: entry if isinstance(entry, bool) else degree_field(entry, decimals)
            for title, entry in zip(columns, entries, strict=True)
        }
        for rule, *entries in zip(rules, *columns.values(), strict=True)
    ]
    return {"rules": listed, "count": len(listed)}


def factor_fields(factors: Factors, decimals: int | None) -> dict[str, Any]:
    listed = [
        {half: set_field(members, decimals) for half, members in factor._asdict().items()}
        | {"coverage": degree_field(coverage, decimals)}
        for factor, coverage in zip(factors[:], factors.coverage, strict=True)
    ]
    return {"factors": listed, "count": len(listed)}
