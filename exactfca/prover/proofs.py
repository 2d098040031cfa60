"""A finished proof, and what it rests on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from exactfca import kernel
from exactfca.claims.problem import Problem
from exactfca.kernel import Fact
from exactfca.prover import certificates


@dataclass(frozen=True, eq=False, repr=False)
class Proof:
    """A proof of a claim, which the kernel has checked step by step.

    `facts` has the goal once for each part of the domain, and `used` names the hypotheses it needs.
    """

    problem: Problem
    facts: tuple[Fact, ...]
    used: tuple[str, ...]

    @property
    def summary(self) -> str:
        """How far the proof reaches, in a line."""
        free = [sort for sort in self.problem.point_sorts if sort not in self.problem.universes]
        return "for every size" if free else "for all degrees"

    @property
    def oracles(self) -> tuple[str, ...]:
        """What it rests on besides the kernel's rules."""
        return tuple(sorted({oracle for fact in self.facts for oracle in fact.oracles}))

    @property
    def uses_finiteness(self) -> bool:
        """Whether it needs finite universes. If not, the theorem holds for infinite ones too."""
        return bool(self.problem.universes) or any(fact.uses_finiteness for fact in self.facts)

    def steps(self) -> Iterator[Fact]:
        """Each fact once, after those that it rests on."""
        return kernel.steps(self.facts)

    def replay(self) -> None:
        """Have the kernel derive every step again; InternalError if one does not follow."""
        for fact in self.facts:
            kernel.replay(fact)

    def certificates(self) -> dict[str, str]:
        """SMT-LIB scripts by file stem: each step and each side condition. All are unsat."""
        return certificates.certificates(self.problem, self.facts)

    def to_latex(self) -> str:
        """The proof written out, as a LaTeX `proof` environment."""
        from exactfca.report.arguments import proof_page
        from exactfca.report.pages import Latex

        return proof_page(self, Latex())

    def __repr__(self) -> str:
        from exactfca.report.arguments import proof_page
        from exactfca.report.pages import Text

        return proof_page(self, Text())

    def _repr_markdown_(self) -> str:
        from exactfca.report.arguments import proof_page
        from exactfca.report.pages import Markdown

        return proof_page(self, Markdown())
