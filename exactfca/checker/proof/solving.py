"""One step of a proof as a question to a solver: does this statement follow from those?"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar

from exactfca.algebra.smt import Solver
from exactfca.algebra.terms import Term
from exactfca.checker.problem import Domain
from exactfca.checker.proof.encoding import Encoding
from exactfca.errors import Undecided

_threads = threading.local()


def _context() -> Any:
    """A z3 context takes longer to make than most steps take to check."""
    import z3

    if not hasattr(_threads, "context"):
        _threads.context = z3.Context()
    return _threads.context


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
        return str(self.encode(premises).script) + _asserted(premises)

    def needs(self, premises: Sequence[Term]) -> frozenset[Term]:
        """What the encoding takes the lattice to be closed under."""
        return frozenset()

    def refute_negation(self, premises: Sequence[Term], seconds: float) -> list[Term] | None:
        """The premises that were used, or None if the statement was not shown to follow."""
        encoding = self.encode(premises)
        text = str(encoding.script)
        # On nonlinear questions neither procedure is always the quicker, so they take turns.
        turns = [(None, 1.0)] if encoding.is_linear else _NONLINEAR_TURNS
        for tactic, share in turns:
            with suppress(Undecided):
                return self._ask(text, premises, share * seconds, tactic)
        return None

    @staticmethod
    def _ask(
        text: str, premises: Sequence[Term], seconds: float, tactic: str | None
    ) -> list[Term] | None:
        if tactic:
            solver = Solver(text + _asserted(premises), tactic=tactic, context=_context())
            return None if solver.satisfiable(seconds) else list(premises)
        switches = [f"use.{number}" for number in range(len(premises))]
        for number, switch in enumerate(switches):
            text += f"(declare-fun {switch} () Bool)(assert (=> {switch} p.{number}))"
        solver = Solver(text, context=_context(), mbqi=False)
        if solver.satisfiable(seconds, switches):
            return None
        core = solver.core()
        return [each for each, switch in zip(premises, switches, strict=True) if switch in core]


def _asserted(premises: Sequence[Term]) -> str:
    return "".join(f"(assert p.{number})\n" for number in range(len(premises)))


_NONLINEAR_TURNS = [(None, 0.04), ("qfnra-nlsat", 0.16), (None, 0.3), ("qfnra-nlsat", 0.5)]
