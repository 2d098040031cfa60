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
        """The premises, named p.0, p.1, ..., and the negation of the statement."""
        encode = self.encoding([self.statement, *premises], self.domain, self.unfolded)
        for number, premise in enumerate(premises):
            encode.script.require(f"(! {encode(premise)} :named p.{number})")
        encode.script.require(f"(not {encode(self.statement)})")
        return encode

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
                return self._ask(text, premises, share * seconds, tactic, mbqi=False)
        return None

    @staticmethod
    def _ask(
        text: str, premises: Sequence[Term], seconds: float, tactic: str | None, **options: Any
    ) -> list[Term] | None:
        options = {} if tactic else {"unsat_core": True, **options}
        solver = Solver(text, tactic=tactic, context=_context(), **options)
        if solver.satisfiable(seconds):
            return None
        if tactic:
            return list(premises)
        core = solver.core()
        return [each for number, each in enumerate(premises) if f"p.{number}" in core]


_NONLINEAR_TURNS = [(None, 0.04), ("qfnra-nlsat", 0.16), (None, 0.3), ("qfnra-nlsat", 0.5)]
