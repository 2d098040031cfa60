"""The page that a proof is written on: its lines, and what is in force at the last of them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count

from exactfca.logic import terms
from exactfca.logic.abridging import is_repetitive, written_size
from exactfca.logic.idioms import mentions
from exactfca.logic.letters import free_name, letters_for
from exactfca.logic.terms import Op, Role, Sort, Term
from exactfca.report.arguments.lines import Cited, Line, Part, Phrase, Reference
from exactfca.report.arguments.steps import Step
from exactfca.report.folding import Folder

MAX_LINES = 300
# The nodes of all terms on the page. One written in named parts counts as a quarter.
MAX_NODES = 16_000


class TooLong(Exception):
    """The proof has more lines than anyone would read."""


@dataclass(frozen=True)
class Scope:
    """What is in force at a line of the proof.

    `named` has a variable with a name for each arbitrary value and each witness. `assumed` is what
    the kernel assumes here, and `supposing` what the reader has been told to.
    """

    depth: int = 0
    named: dict[Term, Term] = field(default_factory=dict)
    assumed: frozenset[Term] = frozenset()
    supposing: tuple[Term, ...] = ()
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Shown:
    reference: Reference
    assumptions: frozenset[Term]
    witnesses: dict[Term, Term]


class Page:
    def __init__(self, folder: Folder, taken: Sequence[str], premises: Sequence[Term]) -> None:
        self.folder = folder
        self.scope = Scope(
            0, {}, frozenset([*premises, *terms.conjuncts(*premises)]), (), tuple(taken)
        )
        self.lines: list[Line] = []
        self.shown: dict[Term, _Shown] = {}
        self._keys, self._nodes = count(), 0

    @contextmanager
    def indented(self) -> Iterator[None]:
        """What is fixed or supposed inside holds only there."""
        outer, self.scope = self.scope, replace(self.scope, depth=self.scope.depth + 1)
        try:
            yield
        finally:
            self.scope = outer

    def name(self, value: Term) -> Term:
        """Give an arbitrary value or a witness a name that is free here.

        If it has one already, what was assumed or chosen under that name is not said of the new.
        """
        scope, variable = self.scope, terms.variable(self.free_name(value.sort), value.sort)
        named, assumed = scope.named, scope.assumed
        if value in named:
            named = {old: new for old, new in named.items() if not mentions(old, [value])}
            assumed = frozenset(p for p in assumed if not mentions(p, [value]))
        names = (*scope.names, variable.data)
        self.scope = replace(scope, named=named | {value: variable}, assumed=assumed, names=names)
        return variable

    def stand_for(self, values: Mapping[Term, Term]) -> None:
        self.scope = replace(self.scope, named={**self.scope.named, **values})

    def free_name(self, sort: Sort) -> str:
        return free_name(letters_for(sort), self.scope.names)

    def suppose(self, statement: Term) -> None:
        assumed = self.scope.assumed | {statement, *terms.conjuncts(statement)}
        supposing = (*self.scope.supposing, self.worded(statement))
        self.scope = replace(self.scope, assumed=assumed, supposing=supposing)

    def unnamed(self, *stated: Term) -> list[Term]:
        """The witnesses and arbitrary values in some terms that have no name yet."""
        found, pending, seen = [], list(reversed(stated)), set[Term]()
        while pending:
            term = pending.pop()
            if term in seen or term in self.scope.named:
                continue
            seen.add(term)
            is_arbitrary = terms.role_of(term) in (Role.ARBITRARY, Role.PLACEHOLDER)
            if is_arbitrary or (term.op is Op.WITNESS and not term.loose):
                found.append(term)
            else:
                pending += reversed(term.args)
        return found

    def worded(self, term: Term) -> Term:
        """The term in the names that are in force, and in the claim's definitions."""
        return self.folder.fold(terms.substitute(term, self.scope.named))

    def phrase(self, parts: Sequence[Part | Step]) -> Phrase:
        return tuple(map(self._part, parts))

    def _part(self, part: Part | Step) -> Part:
        if isinstance(part, Step):
            return self.shown[part.statement].reference
        if isinstance(part, Cited):
            return part._replace(statement=terms.substitute(part.statement, self.scope.named))
        return self.worded(part) if isinstance(part, Term) else part

    def add(
        self, words: Phrase, statement: Term | None, is_row: bool = False, is_first: bool = False
    ) -> None:
        """Add a line whose words and statement are already in the names that are in force."""
        shown = [part for part in (statement, *words) if isinstance(part, Term)]
        self._nodes += sum(
            MAX_NODES // 4 if is_repetitive(t) else written_size(t, {}) for t in shown
        )
        if len(self.lines) >= MAX_LINES or self._nodes > MAX_NODES:
            raise TooLong
        depth, supposing = self.scope.depth, self.scope.supposing
        self.lines.append(
            Line(depth, words, statement, supposing, self.scope.names, is_row, is_first)
        )

    def say(self, *parts: Part | Step, asserts: Term | None = None, is_first: bool = False) -> None:
        self.add(self.phrase(parts), asserts and self.worded(asserts), is_first=is_first)

    def record(self, step: Step, place: int) -> None:
        """Let later lines cite a step by the line at this place."""
        line = self.lines[place]
        if line.key is None:
            line = self.lines[place] = line._replace(key=next(self._keys))
        assert line.key is not None
        parts = list(terms.subterms(step.statement))
        witnesses = {
            t: self.scope.named[t] for t in parts if t.op is Op.WITNESS and t in self.scope.named
        }
        reference = Reference(line.key, terms.substitute(step.statement, self.scope.named))
        # What a term stands for only under a condition must not be cited where that is not known.
        is_cut_short = any(part.op is Op.ITE and part in self.scope.named for part in parts)
        assumptions = step.assumptions | (self.scope.assumed if is_cut_short else frozenset())
        for statement in (step.statement, *terms.conjuncts(step.statement)):
            self.shown[statement] = _Shown(reference, assumptions, witnesses)

    def is_shown(self, step: Step) -> bool:
        """Whether an earlier line shows the step, and rests on nothing that has since lapsed."""
        shown = self.shown.get(step.statement)
        if shown is None or not shown.assumptions <= self.scope.assumed | step.assumptions:
            return False
        return shown.witnesses.items() <= self.scope.named.items()
