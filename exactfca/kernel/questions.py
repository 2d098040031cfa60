"""One step of a proof as a question to a solver: does this statement follow from those?"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from exactfca.algebra.domains import Domain
from exactfca.errors import Undecided
from exactfca.kernel.encoding import Encoding
from exactfca.logic.terms import Term
from exactfca.solvers.kept import ask

FEW_PREMISES = 4
_LINEAR = [(None, 1.0)]
_NONLINEAR = [(None, 0.04), ("qfnra-nlsat", 0.16), (None, 0.3), ("qfnra-nlsat", 0.5)]
_AT_ONCE = [("qfnra-nlsat", 0.3)]


@dataclass(frozen=True)
class Question:
    """Asked of z3, with quantified statements taken as atoms."""

    statement: Term
    domain: Domain
    unfolded: frozenset[Term] = frozenset()

    encoding: ClassVar[type[Encoding]] = Encoding
    checked_by: ClassVar[str] = "z3"

    def encode(self, premises: Sequence[Term]) -> Encoding:
        """The negation of the statement. Premises are defined as p.0, p.1, ..., not asserted."""
        encode = self.encoding([self.statement, *premises], self.domain, self.unfolded)
        for number, premise in enumerate(premises):
            encode.script.lines.append(f"(define-fun p.{number} () Bool {encode(premise)})")
        encode.script.require(f"(not {encode(self.statement)})")
        return encode

    def script(self, premises: Sequence[Term]) -> str:
        asserted = "".join(f"(assert {name})\n" for name in names(premises))
        return str(self.encode(premises).script) + asserted

    def needs(self, premises: Sequence[Term]) -> frozenset[Term]:
        """What the encoding takes the lattice to be closed under."""
        return frozenset()

    def uses_finiteness(self, premises: Sequence[Term]) -> bool:
        """Whether the encoding takes the universes to be finite."""
        return False

    def refute_negation(self, premises: Sequence[Term], seconds: float) -> list[Term] | None:
        """The premises that were used, or None if the statement was not shown to follow."""
        encoding = self.encode(premises)
        script = encoding.script
        if not script.is_linear and len(premises) <= FEW_PREMISES:
            with suppress(Undecided):
                answer = ask(encoding.without_bounds(), _AT_ONCE, seconds, names(premises))
                if answer.core is not None:
                    return list(premises)
        turns = _LINEAR if script.is_linear else _NONLINEAR
        try:
            used = ask(script, turns, seconds, names(premises)).core
        except Undecided:
            return None
        if used is None:
            return None
        return [
            premise for premise, name in zip(premises, names(premises), strict=True) if name in used
        ]


class LongQuestion(Question):
    """z3 follows the laws of the order as far as they lead, not only for twenty steps."""

    def encode(self, premises: Sequence[Term]) -> Encoding:
        encoding = super().encode(premises)
        encoding.script.depth = len(encoding.script.lines)
        return encoding


def names(premises: Sequence[Term]) -> tuple[str, ...]:
    return tuple(f"p.{number}" for number in range(len(premises)))
