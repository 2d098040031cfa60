"""`atlas`: which of some laws follow from which, and examples for the rest."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from exactfca.algebra.implications import goedel
from exactfca.algebra.lattices import Chain
from exactfca.checker.batches import fingerprint
from exactfca.checker.settings import DEFAULT_TIMEOUT, require_timeout
from exactfca.claims.named_laws import claims_of
from exactfca.claims.problem import describe
from exactfca.errors import InputError
from exactfca.explore.attribute_exploration import Dependence, Example, Exploration, Question
from exactfca.explore.columns import Answer, Column, Expert, Names, common_domain
from exactfca.fca.concepts import ConceptLattice
from exactfca.fca.context import Context
from exactfca.runtime.checkpoints import open_checkpoint
from exactfca.runtime.executors import workers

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
        from exactfca.report.atlases import atlas_json

        return atlas_json(self)

    def to_latex(self) -> str:
        """The table of rules and the table of examples."""
        from exactfca.report.atlases import atlas_page
        from exactfca.report.pages import Latex

        return atlas_page(self, Latex())

    def __repr__(self) -> str:
        from exactfca.report.atlases import atlas_page
        from exactfca.report.pages import Text

        return atlas_page(self, Text())

    def _repr_markdown_(self) -> str:
        from exactfca.report.atlases import atlas_page
        from exactfca.report.pages import Markdown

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
    require_timeout(timeout)
    columns, standing = _columns(laws), _columns([assuming])
    names = [column.name for column in (*columns, *standing)]
    if not 1 <= len(columns) <= MAX_COLUMNS:
        raise InputError(f"an atlas has from 1 to {MAX_COLUMNS} laws, not {len(columns)}")
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two laws are named {twice[0]}")
    domain = common_domain([*columns, *standing], lattice)
    expert = Expert({column.name: column for column in columns}, (*standing,), domain, timeout)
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
