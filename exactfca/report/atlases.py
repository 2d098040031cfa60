"""An atlas as text, LaTeX, Markdown and JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from exactfca.algebra.implications import IMPLICATIONS, implication
from exactfca.errors import InputError
from exactfca.explore.atlases import Atlas
from exactfca.explore.attribute_exploration import Example
from exactfca.report.operators import definition
from exactfca.report.pages import Field, Text, counted

JSON_VERSION = 1


def atlas_json(atlas: Atlas) -> dict[str, Any]:
    return {
        "version": JSON_VERSION,
        "laws": list(atlas.laws),
        "assuming": list(atlas.assuming),
        "domain": atlas.domain,
        "rules": [{"if": [*rule.premises], "then": [*rule.conclusions]} for rule in atlas.rules],
        "examples": [
            example._asdict() | {"laws": [*example.laws], "breaks": [*example.breaks]}
            for example in atlas.examples
        ],
        "open": [
            {
                "if": [*question.premises],
                "then": [question.conclusion],
                "reason": question.reason,
            }
            for question in atlas.open
        ],
    }


def atlas_page(atlas: Atlas, style: Text) -> str:
    counts = [counted(len(atlas.rules), "rule"), counted(len(atlas.examples), "example")]
    counts.append(f"{len(atlas.open)} open" if atlas.open else "nothing open")
    return style.page(f"Atlas: {', '.join(counts)}", "", _fields(atlas, style))


def _fields(atlas: Atlas, style: Text) -> Iterator[Field]:
    def listed(names: Sequence[str]) -> str:
        return style.text(", ".join(names) or "no law")

    yield "on", [style.text(atlas.domain)]
    if atlas.assuming:
        yield "assuming", [listed(atlas.assuming)]
    rules = [[listed(rule.premises), listed(rule.conclusions)] for rule in atlas.rules]
    if type(style) is Text or not rules:
        yield "rules", [" ⇒ ".join(rule) for rule in rules] or ["none"]
    else:
        yield "rules", [style.table([["if", "then"], *rules])]
    numbered = {f"E{number}": example for number, example in enumerate(atlas.examples, 1)}
    if numbered:
        rows = ([name, *_marks(example, atlas, style)] for name, example in numbered.items())
        yield "examples", [style.table([["", *map(style.text, atlas.laws)], *rows])]
    for name, example in numbered.items():
        yield name, _described(example, style)
    for question in atlas.open:
        asked = (
            f"whether {style.text(question.conclusion)} follows from {listed(question.premises)}"
        )
        yield "open", [f"{asked}: {style.text(question.reason)}"]


def _marks(example: Example, atlas: Atlas, style: Text) -> Iterator[str]:
    for law in atlas.laws:
        is_open = law not in (*example.laws, *example.breaks)
        yield "?" if is_open else style.math("+" if law in example.laws else "-")


def _described(example: Example, style: Text) -> list[str]:
    text = example.implication
    if text in IMPLICATIONS:
        return [style.operator(text)]
    if type(style) is not Text:
        with suppress(InputError):
            return [definition(implication(text), style)]
    return [style.text(f"{text} on {example.lattice}" if text.startswith("[") else text)]
