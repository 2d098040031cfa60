"""The profile of an implication: its laws, the theorems that survive, and its companions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from sympy.logic.boolalg import Boolean

from exactfca.algebra.domain import Point, is_true
from exactfca.algebra.implications import as_implication
from exactfca.algebra.lattices import FiniteLattice
from exactfca.algebra.operators import Implication, Modifier, TNorm
from exactfca.checker.checking import judge
from exactfca.checker.problem import Problem
from exactfca.checker.settings import Settings
from exactfca.checker.verdicts import HOLDS_IN_SCOPE, PROVED, REFUTED, UNKNOWN, Verdict
from exactfca.claims import laws as named
from exactfca.claims.claim import Claim, as_claim
from exactfca.claims.loading import library
from exactfca.errors import InputError, InternalError, OutOfTime, Undecided
from exactfca.explore.companions import Chains, closed_chains, equals, natural_negation
from exactfca.explore.failures import about
from exactfca.explore.regions import holds_iff
from exactfca.late import late
from exactfca.stopping import enforced

TIMEOUT = 10
# The part of the timeout that goes to each of the library's many theorems beyond the paper's.
LIBRARY_SHARE = 0.2
DEFINING = ("I1", "I2", "I3", "I4", "I5")
_BASIC = (*DEFINING, "LB", "RB", "NP", "EP", "IP", "OP", "CB", "CP", "RC", "CONT", "RES", "GAL")
_WITH_OWN_TNORM = ("LI", "MP", "MT")
_WITH_TNORMS = [f"{law}_{T}" for law in _WITH_OWN_TNORM for T in ("min", "product", "lukasiewicz")]
_DISTRIBUTIVE = ("D1", "D2", "D3", "D4", "DT_product", "DT_lukasiewicz")
LAWS = (*_BASIC, *_WITH_OWN_TNORM, *_WITH_TNORMS, *_DISTRIBUTIVE)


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
        """A law is about all degrees, so one that a search did not refute is still unknown."""
        status, has_points = self.verdict.status, self.verdict.problem.point_sorts
        return UNKNOWN if status == HOLDS_IN_SCOPE and not has_points else status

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

    def member(self, family: Implication) -> Point:
        """The parameters at which it fails. One that shares a variable's name is marked."""
        values = self.witness or {}
        return {p: values.get(f"{p} (symbol)", values[p.name]) for p in family.parameters}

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
    implication; by default, those of the library. `timeout` is in seconds, for each claim; the
    library's theorems beyond the paper's get a fifth of it.

    >>> profile("reichenbach", theorems=False).laws["IP"]
    refuted at x = 1/2
    """
    I = as_implication(I, where)
    Settings(timeout=timeout)
    own = [about(law, I) for law in _claims(laws)]
    for law in own:
        if law.name in LAWS and law.function is not getattr(named, law.name).function:
            raise InputError(f"{law.name} is the name of a built-in law; give yours another")
    trials = _Trials(I, timeout, progress)
    for name in LAWS:
        law = about(getattr(named, name), I)
        if trials.laws["RES"] if name in _WITH_OWN_TNORM else trials.admits(law):
            trials.decide(law)
    for law in own:
        trials.decide(law)
    chosen = residuated_theorems() if theorems is True else _claims(theorems or ())
    main = library()["paper"] if theorems is True else chosen
    tried = {
        each.name: trials.theorem(each, each in main)
        for each in chosen
        if trials.admits(about(each, I))
    }
    progress("companions")
    tnorm = None
    if trials.laws["RES"]:
        with suppress(Undecided, OutOfTime):
            tnorm = enforced(lambda: I.adjoint, timeout)
    chains = closed_chains(I) if I.formula is not None and not I.parameters else None
    return Profile(I, trials.laws, natural_negation(I), tnorm, chains, dict(equals(I)), tried)


def compare(*implications: Any, **options: Any) -> Comparison:
    """The profiles of several implications in one table; the options are those of `profile`."""
    if not implications:
        raise InputError('name the implications, as in compare("goedel", "goguen")')
    return Comparison(tuple(profile(each, **options) for each in implications))


def _claims(given: Any) -> list[Claim]:
    return [*map(as_claim, given if isinstance(given, list | tuple) else [given])]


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


class _Trials:
    """Puts claims about one implication to the checker."""

    def __init__(self, I: Implication, timeout: float, progress: Callable[[str], None]) -> None:
        self.I, self.timeout, self.progress = I, timeout, progress
        self.lattice = I.lattice if isinstance(I.lattice, FiniteLattice) else "unit"
        self.laws: dict[str, Finding] = {}

    def admits(self, claim: Claim) -> bool:
        """A claim about numbers, such as one with 1 - x or x * y, needs a chain that they keep."""
        if not isinstance(self.lattice, FiniteLattice):
            return True
        claim.trace()  # A fault in the claim itself is the user's to see.
        try:
            return Problem.of(claim, self.lattice).admits(self.lattice)
        except InputError:
            return False

    def decide(self, law: Claim) -> None:
        self.progress(law.name)
        if law.name in _WITH_OWN_TNORM and (general := self._for_residua(_of_residua(law.name))):
            self.laws[law.name] = self._with_region(general)
            return
        # The parts of residuation have been searched already.
        is_implied = law.name == "RES" and all(map(self.laws.get, ("OP", "I2", "EP", "RC")))
        method = "prove" if is_implied and self.I.formula is not None else "all"
        self.laws[law.name] = self._with_region(_verdict(law, self.lattice, self.timeout, method))

    def theorem(self, theorem: Claim, is_main: bool) -> Finding:
        self.progress(theorem.name)
        if general := self._for_residua(theorem):
            return self._with_region(general)
        special = about(theorem.without(*_residuation(theorem)), self.I)
        seconds = self.timeout if is_main else self.timeout * LIBRARY_SHARE
        verdict = _verdict(special, self.lattice, seconds)
        return (
            self._with_region(verdict)
            if is_main or verdict
            else Finding(verdict, None, verdict.reason)
        )

    def _for_residua(self, claim: Claim) -> Verdict | None:
        """For a residuum, the proof for every residuated implication will do."""
        return _in_general(claim, self.lattice, self.timeout) if self.laws["RES"] else None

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


def _verdict(claim: Claim, lattice: Any, timeout: float, method: str = "all") -> Verdict:
    return judge(claim, Settings(lattice, method, timeout=timeout, cross_check=False))


@cache
def _of_residua(law: str) -> Claim:
    return getattr(named, law).assuming(residuated=named.residuated)


@cache
def _in_general(theorem: Claim, lattice: Any, timeout: float) -> Verdict:
    return _verdict(theorem, lattice, timeout, "prove")
