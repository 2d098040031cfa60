"""The text of one proof: nested scopes of `let` and `have` lines.

Each line goes to the outermost scope that has all it refers to, so it is written once.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from textwrap import dedent, indent
from typing import Any, NamedTuple

from exactfca.export.formulas import ATOM
from exactfca.export.frames import Frame, structure_of
from exactfca.export.names import Names
from exactfca.export.notation import Notation
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term

# A proof is written only if it turns out to be needed.
Proof = Callable[[], str]
# Longer texts get a name.
LONGEST_TERM, LONGEST_STATEMENT = 28, 120


class Arbitrary(NamedTuple):
    variable: Term


@dataclass
class _Scope:
    """The lines of a block. Bit k of a mask is set if something refers to the block at depth k."""

    lines: list[str] = field(default_factory=list)
    found: dict[Hashable, tuple[Any, int]] = field(default_factory=dict)
    mask: int = 0


class Scopes(Notation):
    """Writes the terms and the lines of one proof, and names those that are long or recur."""

    def __init__(self, frame: Frame, names: Names, texts: dict[Term, str]) -> None:
        super().__init__(frame, names)
        self.texts = {term: text for term, text in texts.items() if term.op is Op.VARIABLE}
        self._depths = dict.fromkeys(self.texts, 0)
        self._scopes = [_Scope()]
        self._offered: dict[Term, str] = {}
        self._mask = 0

    def offer(self, statement: Term, proof: str) -> None:
        """Make a hypothesis of the theorem, and each of its conjuncts, available."""
        self._offered.setdefault(statement, proof)
        if statement.op is Op.AND:
            for place, part in enumerate(statement.args):
                self.offer(part, proof + projection(place, len(statement.args)))

    def variable(self, term: Term) -> str:
        """The name of a variable. One that nothing binds may have any value."""
        self._mask |= 1 << self._depths.get(term, 0)
        return self.texts.get(term) or f"(witness fun _ : {self.frame.type_of(term.sort)} => True)"

    def phrase(self, term: Term) -> tuple[str, int]:
        variables = terms.free_variables(term)
        if not term.args or any(v in self.texts and v not in self._depths for v in variables):
            return super().phrase(term)

        def write() -> tuple[tuple[str, int], str | None]:
            text, binds = super(Scopes, self).phrase(term)
            if len(text) <= (LONGEST_STATEMENT if term.sort is Sort.TRUTH else LONGEST_TERM):
                return (text, binds), None
            name = self.names.numbered("t")
            return (name, ATOM), f"let {name} := {text}"

        return self._kept(("term", *self._key(term)), write)

    def _key(self, term: Term) -> tuple[Term, int]:
        """The term, with the mask of the scopes that bind its variables; these fix its meaning."""
        depths = {self._depths.get(variable, 0) for variable in terms.free_variables(term)}
        return term, sum(1 << depth for depth in depths - {0})

    def _lookup(self, key: Hashable) -> Any:
        for scope in self._scopes:
            if key in scope.found:
                value, mask = scope.found[key]
                self._mask |= mask
                return value
        return None

    def _kept(self, key: Hashable, write: Callable[[], tuple[Any, str | None]]) -> Any:
        """The value that `write` gives, with any line that it needs put in its place."""
        if (value := self._lookup(key)) is not None:
            return value
        outer, self._mask = self._mask, 0
        try:
            value, line = write()
            scope = self._scopes[(self._mask | 1).bit_length() - 1]
            scope.lines += filter(None, [line])
            scope.found[key], scope.mask = (value, self._mask), scope.mask | self._mask
            return value
        finally:
            self._mask |= outer

    def known(self, statement: Term) -> str | None:
        """The name of a proof of the statement, if there is one in scope."""
        if statement in self._offered and not self._key(statement)[1]:
            return self.have(statement, lambda: self._offered[statement])
        return self._lookup(("proof", *self._key(statement)))

    def have(self, statement: Term, proof: Callable[[], str]) -> str:
        """The name of a line that proves the statement."""

        def write() -> tuple[str, str]:
            self.frame.structure = max(self.frame.structure, structure_of(statement))
            text, stated, name = proof(), self(statement), self.names.numbered("h")
            return name, f"have {name} : {stated} := {text}"

        return self._kept(("proof", *self._key(statement)), write)

    def introducing(self, given: Sequence[Arbitrary | Term], body: Callable[[], str]) -> str:
        """A block that takes variables and assumptions in turn, and ends with `body`."""
        texts, depths, start = dict(self.texts), dict(self._depths), len(self._scopes)
        try:
            for introduced in given:
                self._enter(introduced)
            return self._block(self._scopes[start:], body())
        finally:
            for scope in self._scopes[start:]:
                self._mask |= scope.mask
            self._mask &= (1 << start) - 1
            self.texts, self._depths, self._scopes = texts, depths, self._scopes[:start]

    def _enter(self, introduced: Arbitrary | Term) -> None:
        depth, scope = len(self._scopes), _Scope()
        if isinstance(introduced, Arbitrary):
            name = self.names.numbered(self.letters_for(introduced.variable.sort)[0])
            self.texts[introduced.variable], self._depths[introduced.variable] = name, depth
        else:
            name = self.names.numbered("h")
            key = self._key(introduced)
            scope.found["proof", *key] = name, key[1] | 1 << depth
        scope.lines.append(f"intro {name}")
        self._scopes.append(scope)

    def finished(self, last: str, first: Iterable[str] = ()) -> str:
        """The whole proof, from its last step."""
        return self._block([_Scope([*first]), *self._scopes], last)

    @staticmethod
    def _block(scopes: Sequence[_Scope], last: str) -> str:
        lines = [line for scope in scopes for line in scope.lines]
        lines.append(dedent(last[3:]) if last.startswith("by\n") else f"exact {last}")
        return "by\n" + indent("\n".join(lines), "  ")


def projection(place: int, parts: int) -> str:
    """What takes one part out of a conjunction."""
    return ".2" * place + ".1" * (place < parts - 1)


def argument(proof: str) -> str:
    return f"({proof})" if " " in proof and not is_bracketed(proof) else proof


def is_bracketed(text: str) -> bool:
    depths = accumulate((c == "(") - (c == ")") for c in re.sub("«[^»]*»", "", text))
    return text.endswith(")") and text.startswith("(") and all([*depths][:-1])
