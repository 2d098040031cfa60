"""`atlas`, and what it finds as text, LaTeX, Markdown and JSON."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from exactfca.algebra.implications import IMPLICATIONS, goedel, implication
from exactfca.algebra.lattices import Chain
from exactfca.checker.batches import fingerprint
from exactfca.checker.settings import DEFAULT_TIMEOUT, Settings
from exactfca.claims.named_laws import claims_of
from exactfca.claims.problem import describe
from exactfca.errors import InputError
from exactfca.explore.atlases import Dependence, Example, Exploration, Question
from exactfca.explore.columns import Answer, Column, Expert, Names, common_domain
from exactfca.fca.concepts import ConceptLattice
from exactfca.fca.context import Context
from exactfca.report.formulas import spelt
from exactfca.report.operators import definition
from exactfca.report.pages import Field, Latex, Markdown, Text, counted
from exactfca.runtime.checkpoints import open_checkpoint
from exactfca.runtime.executors import workers

JSON_VERSION = 1
MAX_COLUMNS = 20


@dataclass(frozen=True, repr=False)
class Atlas:
    """The result of `atlas`: the rules among some laws, and the examples that tell them apart.

    Each dependence among the `laws` follows from the `rules`, or fails in one of the `examples`, or
    hangs on a question that is `open`.
    """

    laws: Names
    assuming: Names
    domain: str
    rules: list[Dependence]
    examples: list[Example]
    open: list[Question]

    @property
    def context(self) -> Context:
        """The examples by their numbers, against the laws that they are proved to obey."""
        if not self.examples:
            raise InputError("the atlas has no example, and so no table or diagram")
        rows = [[int(law in example.laws) for law in self.laws] for example in self.examples]
        return Context(rows, [f"E{k + 1}" for k in range(len(rows))], list(self.laws))

    @property
    def concepts(self) -> ConceptLattice:
        """The sets of laws that can hold together, with no other law beside them."""
        return self.context.concepts(goedel, Chain(2))

    def draw(self, path: str | os.PathLike[str]) -> None:
        """Write the line diagram; the suffix is .svg, .png, .pdf, .tex (TikZ) or .dot."""
        self.concepts.draw(path, "names")

    def to_json(self) -> dict[str, Any]:
        """What `exactfca atlas --format json` prints."""
        return {
            "version": JSON_VERSION,
            "laws": list(self.laws),
            "assuming": list(self.assuming),
            "domain": self.domain,
            "rules": [{"if": [*rule.premises], "then": [*rule.conclusions]} for rule in self.rules],
            "examples": [
                example._asdict() | {"laws": [*example.laws], "breaks": [*example.breaks]}
                for example in self.examples
            ],
            "open": [
                {
                    "if": [*question.premises],
                    "then": [question.conclusion],
                    "reason": question.reason,
                }
                for question in self.open
            ],
        }

    def to_latex(self) -> str:
        """The table of rules and the table of examples."""
        return atlas_page(self, Latex())

    def __repr__(self) -> str:
        return atlas_page(self, Text())

    def _repr_markdown_(self) -> str:
        return atlas_page(self, Markdown())


def atlas(
    *laws: Any,
    assuming: Any = (),
    lattice: Any = None,
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int = 1,
    scheduler: str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[int], Any] = int,
) -> Atlas:
    """Which of these laws follow from which. Each is a claim about an implication, or its name.

    A theorem counts as the law that it holds with the implication in the place of a residuated one.
    `assuming` lists laws that hold throughout. `timeout` is in seconds, for each question.

    >>> [rule[:2] for rule in atlas("NP", "OP", "IP", assuming="fuzzy_implication").rules]
    [(('OP',), ('IP',))]
    """
    Settings(timeout=timeout)
    columns, standing = _columns(laws), _columns([assuming])
    names = [column.name for column in (*columns, *standing)]
    if not 1 <= len(columns) <= MAX_COLUMNS:
        raise InputError(f"an atlas has from 1 to {MAX_COLUMNS} laws, not {len(columns)}")
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two laws are named {twice[0]}")
    domain = common_domain([*columns, *standing], lattice)
    expert = Expert(
        {column.name: column for column in columns}, (*standing,), domain, timeout, spelt
    )
    job = [
        "atlas",
        str(domain),
        *([fingerprint(c.claim) for c in cs] for cs in (columns, standing)),
    ]
    with (
        open_checkpoint(checkpoint, job, keep=_is_final, expires=_is_answer) as journal,
        workers(jobs, scheduler) as pool,
    ):
        found = Exploration(expert, pool, journal, progress).run()
    assumed = tuple(column.name for column in standing)
    return Atlas((*expert.columns,), assumed, describe(domain), *found)


def _columns(given: Iterable[Any]) -> list[Column]:
    flat = [law for part in given for law in (part if isinstance(part, list | tuple) else [part])]
    return [Column.of(claim) for law in flat for claim in claims_of(law)]


def _is_final(answer: Answer) -> bool:
    """Whether to keep an answer in the checkpoint. What ran out of time is asked again."""
    laws = (answer.get("example") or {}).get("laws", {})
    return answer["status"] != "open" and None not in laws.values()


def _is_answer(key: str, stored: Any) -> bool:
    return isinstance(stored, dict) and "status" in stored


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
