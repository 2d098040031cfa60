"""The profile of an implication: its laws, the theorems that survive, and its companions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from sympy.logic.boolalg import Boolean

from exactfca import deadline
from exactfca.algebra.domain import is_true
from exactfca.algebra.implications import implication
from exactfca.algebra.lattices import Chain, FiniteLattice
from exactfca.algebra.operators import Implication, Modifier, TNorm
from exactfca.checker.checking import check
from exactfca.checker.problem import Problem
from exactfca.checker.verdicts import PROVED, REFUTED, Verdict
from exactfca.claims import laws as named
from exactfca.claims.claim import Claim
from exactfca.claims.loading import library
from exactfca.errors import InputError, InternalError, Undecided
from exactfca.explore.companions import Chains, closed_chains, equals, natural_negation
from exactfca.explore.failures import about
from exactfca.explore.regions import holds_iff
from exactfca.late import late

TIMEOUT = 10
DEFINING = ("I1", "I2", "I3", "I4", "I5")
_BASIC = (*DEFINING, "LB", "RB", "NP", "EP", "IP", "OP", "CB", "CP", "RC", "CONT", "RES", "GAL")
_WITH_OWN_TNORM = ("LI", "MP", "MT")
_WITH_TNORMS = [f"{law}_{T}" for law in _WITH_OWN_TNORM for T in ("min", "product", "lukasiewicz")]
_DISTRIBUTIVE = ("D1", "D2", "D3", "D4", "DT_product", "DT_lukasiewicz")
LAWS = (*_BASIC, *_WITH_OWN_TNORM, *_WITH_TNORMS, *_DISTRIBUTIVE)


@dataclass(frozen=True)
class Finding:
    """The verdict on a law or a theorem. For a family, it is about all members at once.

    `holds_iff` is the set of members that obey a law, if it was found; otherwise `reason` says why
    not.
    """

    verdict: Verdict
    holds_iff: Boolean | None = None
    reason: str | None = None

    @property
    def status(self) -> str:
        return self.verdict.status

    @property
    def witness(self) -> dict[str, Any] | None:
        """The values at which the claim fails, apart from those that it was given."""
        if (found := self.verdict.counterexample) is None:
            return None
        values = {k: v for k, v in found.values.items() if k not in self.verdict.claim.bound}
        if not set(values) & set(self.verdict.claim.kinds):
            at = (each.data for each in found.failure.at)
            values = dict(zip("xyzuvw", at, strict=False)) | values
        return {str(k): v for k, v in (found.failure.jump or {}).items()} | values

    def __bool__(self) -> bool:
        return self.status == PROVED

    def __repr__(self) -> str:
        if self.holds_iff is not None and not self:
            return f"holds iff {self.holds_iff}"
        point = ", ".join(f"{name} = {value}" for name, value in (self.witness or {}).items())
        return f"{self.status} at {point}" if point else self.status


@dataclass(frozen=True, repr=False)
class Profile:
    """`equals` maps named implications to the condition for being equal, or None if undecided.

    `tnorm` is there for a residuum whose t-norm has a closed form, and `chains` for one formula.
    """

    implication: Implication
    laws: dict[str, Finding]
    negation: Modifier
    tnorm: TNorm | None
    chains: Chains | None
    equals: dict[str, Boolean | None]
    theorems: dict[str, Finding] = field(default_factory=dict)

    @property
    def broken(self) -> list[str]:
        """Those of I1 to I5 that fail."""
        return [name for name in DEFINING if self.laws[name].status == REFUTED]

    @property
    def is_implication(self) -> bool | None:
        """Whether I1 to I5 hold; None if that is undecided."""
        return False if self.broken else all(self.laws[name] for name in DEFINING) or None

    __repr__ = late("report.profiles", "profile_text")
    _repr_markdown_ = late("report.profiles", "profile_markdown")
    to_latex = late("report.profiles", "profile_latex")
    to_json = late("report.profile_json", "profile_json")

    def plot(self, path: Any = None) -> Any:
        """Write the surface and its witnesses as .svg, .png or .pdf; or return the figure."""
        return Comparison((self,)).plot(path)


@dataclass(frozen=True, repr=False)
class Comparison:
    """Several profiles side by side."""

    profiles: tuple[Profile, ...]

    __repr__ = late("report.comparisons", "comparison_text")
    _repr_markdown_ = late("report.comparisons", "comparison_markdown")
    to_latex = late("report.comparisons", "comparison_latex")
    to_json = late("report.profile_json", "comparison_json")
    plot = late("report.surfaces", "draw_surfaces")


def profile(
    I: Any,
    *,
    where: Any = True,
    laws: Sequence[Claim] = (),
    theorems: bool | Sequence[Claim] = True,
    timeout: float = TIMEOUT,
    progress: Callable[[str], None] = lambda name: None,
) -> Profile:
    """Decide the laws of an implication, given as an operator, a name, a formula or a table.

    `laws` are further claims about it. `theorems` are tried with it in the place of a residuated
    implication; by default, those of the library. `timeout` is in seconds, for each claim.

    >>> profile("reichenbach", theorems=False).laws["IP"]
    refuted at x = 1/2
    """
    if not isinstance(I, Implication):
        I = implication(I, where) if isinstance(I, str) else Implication(I, where=where)
    own = [about(law, I) for law in laws]
    for law in own:
        if law.name in LAWS and law.function is not getattr(named, law.name).function:
            raise InputError(f"{law.name} is the name of a built-in law; give yours another")
    judge = _Judge(I, timeout, progress)
    for name in LAWS:
        law = about(getattr(named, name), I)
        if judge.laws["RES"] if name in _WITH_OWN_TNORM else judge.admits(law):
            judge.decide(law)
    for law in own:
        judge.decide(law)
    if isinstance(theorems, bool):
        theorems = residuated_theorems() if theorems else ()
    tried = {each.name: judge.theorem(each) for each in theorems if judge.admits(about(each, I))}
    progress("companions")
    tnorm = None
    if judge.laws["RES"]:
        with suppress(Undecided), deadline.attempt(timeout):
            tnorm = I.adjoint
    chains = closed_chains(I) if I.formula is not None and not I.parameters else None
    return Profile(I, judge.laws, natural_negation(I), tnorm, chains, dict(equals(I)), tried)


def compare(*implications: Any, **options: Any) -> Comparison:
    """The profiles of several implications in one table; the options are those of `profile`."""
    return Comparison(tuple(profile(each, **options) for each in implications))


@cache
def residuated_theorems() -> list[Claim]:
    """The library's theorems that assume a residuated implication; the paper's come first."""
    topics = sorted(library().items(), key=lambda topic: topic[0] != "paper")
    claims = [each for _, claims in topics for each in claims if each.expect != REFUTED]
    return [each for each in claims if _residuation(each)]


def _residuation(theorem: Claim) -> list[str]:
    """The names of the hypotheses that say that its I is residuated."""
    trace = theorem.trace()
    return [
        name
        for name, statement in trace.hypotheses.items()
        if statement.op == "named"
        and statement.data in ("residuated", "RES")
        and statement.args[1] is trace.parameters.get("I")
    ]


class _Judge:
    """Puts claims about one implication to the checker."""

    def __init__(self, I: Implication, timeout: float, progress: Callable[[str], None]) -> None:
        self.I, self.timeout, self.progress = I, timeout, progress
        self.lattice = I.lattice if isinstance(I.lattice, FiniteLattice) else "unit"
        self.laws: dict[str, Finding] = {}

    def admits(self, claim: Claim) -> bool:
        """A claim about numbers, such as one with 1 - x or x * y, needs a chain that they keep."""
        if not isinstance(self.lattice, FiniteLattice):
            return True
        try:
            problem = Problem.of(claim, self.lattice)
        except InputError:
            if isinstance(self.lattice, Chain):
                raise
            return False
        return problem.admits(self.lattice)

    def decide(self, law: Claim) -> None:
        self.progress(law.name)
        verdict = check(law, lattice=self.lattice, timeout=self.timeout)
        self.laws[law.name] = Finding(verdict, *self._region(verdict))

    def _region(self, verdict: Verdict) -> tuple[Boolean | None, str | None]:
        if not self.I.parameters or not verdict.is_decided:
            return None, verdict.reason
        if not (found := verdict.counterexample):
            return self.I.where, None
        try:
            region = holds_iff(verdict.claim, self.I, 3 * self.timeout)
        except Undecided as error:
            return None, str(error)
        member = {each: found.values[each.name] for each in self.I.parameters}
        if is_true(region, member):
            raise InternalError(f"{verdict.claim} fails at {member}, which lies in {region}")
        return region, None

    def theorem(self, theorem: Claim) -> Finding:
        """For a residuum, the proof for every residuated implication will do."""
        self.progress(theorem.name)
        if self.laws["RES"] and (general := _in_general(theorem, self.lattice, self.timeout)):
            return Finding(general)
        special = about(theorem.without(*_residuation(theorem)), self.I)
        verdict = check(special, lattice=self.lattice, timeout=self.timeout)
        return Finding(verdict, reason=verdict.reason)


@cache
def _in_general(theorem: Claim, lattice: Any, timeout: float) -> Verdict:
    return check(theorem, lattice=lattice, method="prove", timeout=timeout)
