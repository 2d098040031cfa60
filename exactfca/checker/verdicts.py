"""What the checker says of a claim, with the evidence for it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from exactfca.claims.claim import Claim
from exactfca.claims.problem import Problem, describe
from exactfca.logic.terms import Term

if TYPE_CHECKING:
    from exactfca.prover import Proof
    from exactfca.refuter import Scope
    from exactfca.refuter.counterexample import Counterexample

PROVED, REFUTED, HOLDS_IN_SCOPE, VACUOUS, UNKNOWN = STATUSES = (
    "proved",
    "refuted",
    "holds-in-scope",
    "vacuous",
    "unknown",
)


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """The result of `check`, with its evidence. It is true only when the claim is proved.

    `status` is "proved", "refuted", "holds-in-scope", "vacuous" or "unknown".
    `search` is the scope that was exhausted. `conflict` names the hypotheses of a vacuous claim
    that cannot hold together. `reason` says why a claim is neither proved nor refuted. Then
    `proved_parts` and `open` are the parts of it and of its steps that are and are not proved, and
    `open_lemmas` the unproved claims that it is `using`. `method` is the one that was asked for.
    `in_range` holds the proofs that the claim's arithmetic stays in [0,1].
    """

    claim: Claim
    problem: Problem
    status: str
    proof: Proof | None = None
    search: Scope | None = None
    counterexample: Counterexample | None = None
    conflict: tuple[str, ...] = ()
    reason: str | None = None
    proved_parts: tuple[Term, ...] = ()
    open: tuple[Term, ...] = ()
    open_lemmas: tuple[Claim, ...] = ()
    method: str = "all"
    in_range: tuple[Proof, ...] = ()

    @property
    def domain(self) -> str:
        """The lattices that the verdict is about."""
        return describe(self.problem.domain)

    @property
    def partial(self) -> tuple[str, ...]:
        """The parts of an open claim that are proved, in words."""
        from exactfca.report.statements import Statements

        return tuple(map(Statements(self.problem), self.proved_parts)) if self.proved_parts else ()

    @property
    def is_decided(self) -> bool:
        """Whether the claim is proved or refuted."""
        return self.status in (PROVED, REFUTED)

    @property
    def as_expected(self) -> bool:
        """Whether it meets the claim's `expect`; by default a proof, or a clean search alone."""
        expect = self.claim.expect or (HOLDS_IN_SCOPE if self.method == "search" else PROVED)
        return self.status == expect or (expect, self.status) == (HOLDS_IN_SCOPE, PROVED)

    def __bool__(self) -> bool:
        return self.status == PROVED

    def __eq__(self, other: object) -> bool:
        """A verdict equals the name of its status: check(c) == "refuted"."""
        return self.status == other if isinstance(other, str) else self is other

    def __hash__(self) -> int:
        return hash(self.status)

    def to_json(self) -> dict[str, Any]:
        """What `exactfca check --format json` prints for one claim."""
        from exactfca.report.verdicts import verdict_json

        return verdict_json(self)

    def to_latex(self) -> str:
        """A `theorem` with its `proof`, or an `example`; an open verdict is a paragraph."""
        from exactfca.report.pages import Latex
        from exactfca.report.verdicts import verdict_page

        return verdict_page(self, Latex())

    def to_lean(self) -> str:
        """A Lean 4 file with its theorem. If that cannot be exported, a warning says why."""
        from exactfca.export.files import verdict_lean

        return verdict_lean(self)

    def __repr__(self) -> str:
        from exactfca.report.pages import Text
        from exactfca.report.verdicts import verdict_page

        return verdict_page(self, Text())

    def _repr_markdown_(self) -> str:
        from exactfca.report.pages import Markdown
        from exactfca.report.verdicts import verdict_page

        return verdict_page(self, Markdown())
