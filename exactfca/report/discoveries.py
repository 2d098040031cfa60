"""`discover`, and the laws that it finds as text, LaTeX, Markdown, JSON and Python."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from exactfca.checker.checking import vet
from exactfca.checker.settings import Settings
from exactfca.checker.verdicts import Verdict
from exactfca.claims.problem import Problem, describe
from exactfca.errors import InputError, OutOfTime
from exactfca.explore.discovery import Loop
from exactfca.explore.pruning import MAX_SIZE
from exactfca.explore.vocabularies import load_vocabulary
from exactfca.explore.vocabulary import Vocabulary
from exactfca.report.pages import Field, Latex, Markdown, Text, counted
from exactfca.report.sources import claims_file
from exactfca.report.statements import Statements
from exactfca.runtime import deadline
from exactfca.runtime.collecting import rare_collections

JSON_VERSION = 1
SIZE, TIMEOUT = 3, 300


@dataclass(frozen=True, repr=False)
class Discovery:
    """The result of `discover`: the laws of a vocabulary.

    `laws` are verdicts, all proved, and the simplest first. `open` are those not settled.

    `problem` has the standing hypotheses. Unless it `is_complete`, the time ran out.
    """

    vocabulary: Vocabulary
    problem: Problem
    size: int
    laws: list[Verdict]
    open: list[Verdict]
    is_complete: bool

    def to_json(self) -> dict[str, Any]:
        """What `exactfca discover --format json` prints."""
        problem = self.problem
        write = Statements(problem)

        def entry(law: Verdict) -> dict[str, Any]:
            conditions = _conditions(self, law, write)
            statement = write.exactly(law.problem.written[law.problem.goal])
            named = {"name": law.claim.name, "assuming": list(conditions)}
            return named | {"conditions": conditions, "statement": statement}

        return {
            "version": JSON_VERSION,
            "name": self.vocabulary.name,
            "domain": describe(problem.domain),
            "hypotheses": {name: write(law) for name, law in problem.hypotheses.items()},
            "size": self.size,
            "laws": [*map(entry, self.laws)],
            "open": [*map(entry, self.open)],
            "complete": self.is_complete,
        }

    def to_latex(self) -> str:
        """The numbered laws; each of `laws` has its own theorem and proof."""
        return discovery_page(self, Latex())

    def to_python(self) -> str:
        """A claims file with the proved laws."""
        heading = f"The laws that exactfca discovered for {self.vocabulary.name}."
        return claims_file(heading, [(law.claim, law.problem) for law in self.laws])

    def __repr__(self) -> str:
        return discovery_page(self, Text())

    def _repr_markdown_(self) -> str:
        return discovery_page(self, Markdown())


def discover(
    target: Vocabulary | str,
    /,
    *,
    size: int = SIZE,
    lattice: Any = None,
    timeout: float | None = None,
    progress: Callable[[int], Any] = int,
    **bound: Any,
) -> Discovery:
    """The equations, inequalities and conditional laws with up to `size` operations a side.

    The target is a function marked @vocabulary, or a TARGET such as "paper". Further keywords bind
    its operators, as in I=kleene_dienes. `timeout`, 300 seconds by default, bounds the whole.
    """
    Settings(timeout=timeout)
    vocabulary = load_vocabulary(target) if isinstance(target, str) else target
    if not isinstance(vocabulary, Vocabulary):
        raise InputError(f"discover takes a function marked @vocabulary, not {target!r}")
    if type(size) is not int or not 1 <= size <= MAX_SIZE:
        raise InputError(f"size is a count of operations from 1 to {MAX_SIZE}, not {size!r}")
    words = vocabulary.read(**bound)
    vet(words.claim, lattice)
    with rare_collections():
        loop, is_complete = Loop(words, Problem.of(words.claim, lattice), progress), False
        with suppress(OutOfTime), deadline.within(timeout or TIMEOUT):
            loop.run(size)
            is_complete = True
    return Discovery(vocabulary, loop.problem, size, loop.laws, loop.open, is_complete)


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
