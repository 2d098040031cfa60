"""Discovered laws as text, LaTeX, Markdown, JSON and Python."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from exactfca.checker.verdicts import Verdict
from exactfca.claims.problem import describe
from exactfca.explore.discovery import Discovery
from exactfca.report.pages import Field, Text, counted
from exactfca.report.sources import claims_file
from exactfca.report.statements import Statements

JSON_VERSION = 1


def discovery_json(discovery: Discovery) -> dict[str, Any]:
    problem = discovery.problem
    write = Statements(problem)

    def entry(law: Verdict) -> dict[str, Any]:
        conditions = _conditions(discovery, law, write)
        statement = write.exactly(law.problem.written[law.problem.goal])
        named = {"name": law.claim.name, "assuming": list(conditions)}
        return named | {"conditions": conditions, "statement": statement}

    return {
        "version": JSON_VERSION,
        "name": discovery.vocabulary.name,
        "domain": describe(problem.domain),
        "hypotheses": {name: write(law) for name, law in problem.hypotheses.items()},
        "size": discovery.size,
        "laws": [*map(entry, discovery.laws)],
        "open": [*map(entry, discovery.open)],
        "complete": discovery.is_complete,
    }


def discovery_python(discovery: Discovery) -> str:
    heading = f"The laws that exactfca discovered for {discovery.vocabulary.name}."
    return claims_file(heading, [(law.claim, law.problem) for law in discovery.laws])


def discovery_page(discovery: Discovery, style: Text) -> str:
    title = f"{discovery.vocabulary.name}: {counted(len(discovery.laws), 'law')} proved"
    title += f", {len(discovery.open)} open" if discovery.open else ""
    lead = style.text(discovery.vocabulary.__doc__)
    return style.page(style.text(title), lead, _fields(discovery, style))


def _fields(discovery: Discovery, style: Text) -> Iterator[Field]:
    problem = discovery.problem
    write = style.notation(problem)
    yield "on", [style.text("; ".join([describe(problem.domain), *problem.notes]))]
    if problem.hypotheses:
        yield "assuming", [style.math(write(law)) for law in problem.hypotheses.values()]
    for number, law in enumerate(discovery.laws, 1):
        yield str(number), [_law(discovery, law, write, style)]
    for law in discovery.open:
        yield "open", [_law(discovery, law, write, style)]
    if definitions := write.definitions():
        yield "where", [*map(style.math, definitions)]
    ending = "" if discovery.is_complete else "; the time ran out"
    yield "searched", [f"terms of up to {counted(discovery.size, 'operation')}{ending}"]


def _law(discovery: Discovery, law: Verdict, write: Statements, style: Text) -> str:
    conditions = " and ".join(map(style.math, _conditions(discovery, law, write).values()))
    statement = style.math(write.exactly(law.problem.written[law.problem.goal]))
    return f"{statement}, if {conditions}" if conditions else statement


def _conditions(discovery: Discovery, law: Verdict, write: Statements) -> dict[str, str]:
    return {
        name: write.exactly(law.problem.written[condition])
        for name, condition in law.problem.hypotheses.items()
        if name not in discovery.problem.hypotheses
    }
