"""The answer of `find`, as a page or as JSON."""

from __future__ import annotations

from typing import Any

from exactfca.explore.separation import Found
from exactfca.report.operators import definition
from exactfca.report.pages import Field, Text
from exactfca.report.values import value_json
from exactfca.report.verdicts import verdict_json

JSON_VERSION = 1


def found_json(found: Found) -> dict[str, Any]:
    I = found.implication
    return {
        "version": JSON_VERSION,
        "status": found.status,
        "with": [law.name for law in found.having],
        "without": [law.name for law in found.without],
        "grades": found.grades,
        "implication": None if I is None else value_json(I),
        "reason": None if found else _reason(found),
        "verdict": verdict_json(found.verdict),
    }


def found_page(found: Found, style: Text) -> str:
    where = f"on {found.grades} grades" if found.grades else "on [0,1]"
    title = f"{found.status}: a fuzzy implication {where}"
    fields: list[Field] = [
        (word, [style.text(", ".join(law.name for law in group))])
        for word, group in (("with", found.having), ("without", found.without))
        if group
    ]
    if (I := found.implication) is not None:
        fields.append(("table" if found.grades else "formula", [definition(I, style)]))
        fields += [("name", [style.operator(I.name)])] if I.name else []
    else:
        fields.append(("reason", [style.text(_reason(found))]))
    return style.page(style.text(title), "", fields)


def _reason(found: Found) -> str:
    verdict = found.verdict
    if verdict.conflict:
        return f"it is proved that {verdict.reason}"
    if verdict.proof:
        used = ", ".join(verdict.proof.used)
        others = " or ".join(law.name for law in found.without) or "a contradiction"
        return f"{others} is proved" + f" from {used}" * bool(used)
    if found.is_exhausted:
        return "every table is ruled out by the search"
    return f"none was found, and it is not proved that there is none: {verdict.reason}"
