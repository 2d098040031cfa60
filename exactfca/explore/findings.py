"""Claims about one implication, put to the checker one at a time."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from sympy.logic.boolalg import Boolean

from exactfca.algebra.lattices import FiniteLattice
from exactfca.algebra.operators import Implication
from exactfca.checker.checking import judge
from exactfca.checker.settings import Settings
from exactfca.checker.verdicts import HOLDS_IN_SCOPE, PROVED, UNKNOWN, Verdict
from exactfca.claims.claim import Claim
from exactfca.claims.problem import Problem
from exactfca.errors import InputError, InternalError, Undecided
from exactfca.explore.failures import about
from exactfca.explore.regions import holds_iff
from exactfca.logic.terms import Op
from exactfca.prover import Proof
from exactfca.reals.domain import Point, is_true
from exactfca.runtime.digits import unlimited_digits

# The part of the timeout that goes to each of the library's many theorems beyond the paper's.
LIBRARY_SHARE = 0.2


@dataclass(frozen=True)
class Finding:
    """The verdict on a law or a theorem. For a family, it is about all members at once.

    `holds_iff` is the set of members that obey it, if that was found; otherwise `reason` says why
    not.
    """

    verdict: Verdict
    holds_iff: Boolean | None = None
    reason: str | None = None

    @property
    def status(self) -> str:
        """The verdict's status, but a law of degrees that was only searched is unknown."""
        status, has_points = self.verdict.status, self.verdict.problem.point_sorts
        return UNKNOWN if status == HOLDS_IN_SCOPE and not has_points else status

    @property
    def witness(self) -> dict[str, Any] | None:
        """The values at which the claim fails, apart from those that it was given."""
        if (found := self.verdict.counterexample) is None:
            return None
        values = {k: v for k, v in found.values.items() if k not in self.verdict.claim.bound}
        if not set(values) & set(self.verdict.claim.kinds):
            at = (symbol.data for symbol in found.failure.at)
            values = dict(zip("xyzuvw", at, strict=False)) | values
        return {str(k): v for k, v in (found.failure.jump or {}).items()} | values

    def member(self, family: Implication) -> Point:
        """The parameters at which it fails. One that shares a variable's name is marked."""
        values = self.witness or {}
        return {p: values.get(f"{p} (symbol)", values[p.name]) for p in family.parameters}

    def __bool__(self) -> bool:
        return self.status == PROVED

    @unlimited_digits()
    def __repr__(self) -> str:
        if self.holds_iff is not None and not self:
            return f"holds iff {self.holds_iff}"
        point = ", ".join(f"{name} = {value}" for name, value in (self.witness or {}).items())
        return f"{self.status} at {point}" if point else self.status


class Theorem(NamedTuple):
    """A theorem to try with an implication.

    A main one gets the whole timeout and, for a family, the set of members that obey it.
    """

    claim: Claim
    is_main: bool
    has_residuum: bool


@dataclass(frozen=True)
class Trials:
    """Decides laws and theorems of the implication `I`, each within the `timeout`."""

    I: Implication
    timeout: float

    @property
    def lattice(self) -> Any:
        return self.I.lattice if isinstance(self.I.lattice, FiniteLattice) else "unit"

    def admits(self, claim: Claim) -> bool:
        """A claim about numbers, such as one with 1 - x or x * y, needs a chain that they keep."""
        if not isinstance(self.lattice, FiniteLattice):
            return True
        claim.trace()  # A fault in the claim itself is the user's to see.
        try:
            return Problem.of(claim, self.lattice).admits(self.lattice)
        except InputError:
            return False

    def decide(self, claim: Claim) -> Finding:
        return self._with_region(_verdict(claim, self.lattice, self.timeout))

    def from_parts(self, law: Claim, found: dict[str, Finding]) -> Finding | None:
        """The proofs of the laws of I that a law is the conjunction of, if all have one."""
        problem, facts = Problem.of(law, self.lattice), list[Any]()
        for part in problem.goal.args if problem.goal.op is Op.AND else [problem.goal]:
            is_of_I = part.op is Op.NAMED and part.args[1:] == (self.I.head,)
            if not (is_of_I and (known := found.get(part.data)) and known.verdict.proof):
                return None
            facts += known.verdict.proof.facts
        return self._with_region(Verdict(law, problem, PROVED, Proof(problem, tuple(facts), ())))

    def for_residua(self, claim: Claim) -> Finding | None:
        """The proof for every residuated implication, if there is one."""
        verdict = _in_general(claim, self.lattice, self.timeout)
        return self._with_region(verdict) if verdict else None

    def theorem(self, theorem: Theorem) -> Finding:
        claim = theorem.claim
        if theorem.has_residuum and (general := self.for_residua(claim)):
            return general
        special = about(claim.without(*residuation(claim)), self.I)
        seconds = self.timeout if theorem.is_main else self.timeout * LIBRARY_SHARE
        verdict = _verdict(special, self.lattice, seconds, proof_first=True)
        if theorem.is_main or verdict:
            return self._with_region(verdict)
        return Finding(verdict, None, verdict.reason)

    def _with_region(self, verdict: Verdict) -> Finding:
        if not self.I.parameters or not verdict.is_decided:
            return Finding(verdict, None, verdict.reason)
        if not verdict.counterexample:
            return Finding(verdict, self.I.where)
        try:
            region = holds_iff(verdict.claim, self.I, 3 * self.timeout)
        except Undecided as error:
            return Finding(verdict, None, str(error))
        finding = Finding(verdict, region)
        if is_true(region, member := finding.member(self.I)):
            raise InternalError(f"{verdict.claim} fails at {member}, which lies in {region}")
        return finding


@lru_cache(256)
def residuation(theorem: Claim) -> list[str]:
    """The names of the hypotheses that say that its I is residuated."""
    trace = theorem.trace()
    return [
        name
        for name, statement in trace.hypotheses.items()
        if statement.op is Op.NAMED
        and statement.data in ("residuated", "RES")
        and statement.args[1] is trace.parameters.get("I")
    ]


def _verdict(claim: Claim, lattice: Any, timeout: float, **options: Any) -> Verdict:
    return judge(claim, Settings(lattice, timeout=timeout, cross_check=False, **options))


@lru_cache(256)
def _in_general(theorem: Claim, lattice: Any, timeout: float) -> Verdict:
    """Chains include [0,1], and a proof for them all is found sooner than one for it alone."""
    is_wider = lattice == "unit" and Problem.of(theorem).domain != "unit"
    return _verdict(theorem, "chain" if is_wider else lattice, timeout, method="prove")
