"""The profile of an implication: its laws, the theorems that survive, and its companions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from operator import call
from os import PathLike
from typing import Any

from sympy.logic.boolalg import Boolean

from exactfca.algebra.implications import as_implication
from exactfca.algebra.operators import Implication, Modifier, TNorm
from exactfca.checker.settings import require_timeout
from exactfca.checker.verdicts import REFUTED
from exactfca.claims import laws as named
from exactfca.claims.claim import Claim, as_claim
from exactfca.claims.loading import library
from exactfca.errors import InputError, OutOfTime, Undecided
from exactfca.explore.companions import Chains, closed_chains, equals, natural_negation
from exactfca.explore.failures import about
from exactfca.explore.findings import Finding, Theorem, Trials, residuation
from exactfca.runtime.collecting import rare_collections
from exactfca.runtime.digits import unlimited_digits
from exactfca.runtime.executors import workers
from exactfca.runtime.stopping import enforced
from exactfca.runtime.units import map_units

TIMEOUT = 10
DEFINING = ("I1", "I2", "I3", "I4", "I5")
LAWS = tuple(n for n, law in vars(named).items() if isinstance(law, Claim) and n[0].isupper())
_WITH_OWN_TNORM = ("LI", "MP", "MT")
_COMPANIONS = "companions", "companions"


@dataclass(frozen=True, repr=False)
class Profile:
    """The result of `profile`: a finding for each of the `laws` and `theorems` of an implication.

    `equals` maps named implications to the condition for being equal, or None if undecided.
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

    def __repr__(self) -> str:
        from exactfca.report.profiles import profile_text

        return profile_text(self)

    def _repr_markdown_(self) -> str:
        from exactfca.report.profiles import profile_markdown

        return profile_markdown(self)

    def to_latex(self) -> str:
        """The profile as a LaTeX fragment."""
        from exactfca.report.profiles import profile_latex

        return profile_latex(self)

    def to_json(self) -> dict[str, Any]:
        """The profile as data for `json.dump`."""
        from exactfca.report.profile_json import profile_json

        return profile_json(self)

    def plot(self, path: str | PathLike[str] | None = None) -> Any:
        """Write the surface and its witnesses as .svg, .png or .pdf; or return the figure."""
        return Comparison((self,)).plot(path)


@dataclass(frozen=True, repr=False)
class Comparison:
    """Several profiles side by side."""

    profiles: tuple[Profile, ...]

    def __repr__(self) -> str:
        from exactfca.report.comparisons import comparison_text

        return comparison_text(self)

    def _repr_markdown_(self) -> str:
        from exactfca.report.comparisons import comparison_markdown

        return comparison_markdown(self)

    def to_latex(self) -> str:
        """The table as a LaTeX fragment."""
        from exactfca.report.comparisons import comparison_latex

        return comparison_latex(self)

    def to_json(self) -> dict[str, Any]:
        """The profiles as data for `json.dump`."""
        from exactfca.report.profile_json import comparison_json

        return comparison_json(self)

    def plot(self, path: str | PathLike[str] | None = None) -> Any:
        """Write the surfaces as .svg, .png or .pdf; with no path, return the figure."""
        from exactfca.report.surfaces import draw_surfaces

        return draw_surfaces(self, path)


@unlimited_digits()
def profile(
    I: Any,
    *,
    where: Any = True,
    laws: Sequence[Claim] = (),
    theorems: bool | Sequence[Claim] = True,
    timeout: float = TIMEOUT,
    jobs: int = 1,
    progress: Callable[[str], None] = lambda name: None,
) -> Profile:
    """Decide the laws of an implication, given as an operator, a name, a formula or a table.

    `laws` are further claims about it. `theorems` are tried with it in the place of a residuated
    implication; by default, those of the library. `timeout` is in seconds, for each claim; the
    library's theorems beyond the paper's get a fifth of it. `jobs` processes share the work.

    >>> profile("reichenbach", theorems=False).laws["IP"]
    refuted at x = 1/2
    """
    I = as_implication(I, where)
    require_timeout(timeout)
    own = [about(law, I) for law in _claims(laws)]
    for law in own:
        if any(claim.name == law.name and claim.function is not law.function for claim in own):
            raise InputError(f"two laws are named {law.name}")
        if law.name in LAWS and law.function is not getattr(named, law.name).function:
            raise InputError(f"{law.name} is the name of a built-in law; give yours another")
    trials = Trials(I, timeout)
    chosen = residuated_theorems() if theorems is True else _claims(theorems or ())
    chosen = [claim for claim in chosen if trials.admits(about(claim, I))]
    main = library()["paper"] if theorems is True else chosen
    with rare_collections(), workers(jobs) as pool:

        def run(units: dict[Any, Callable[[], Any]]) -> Iterator[tuple[Any, Any]]:
            results = map_units(call, units.values(), pool)
            for kind, name in units:
                progress(name)
                yield (kind, name), next(results)

        found = _laws(trials, own, run)
        is_residuum = bool(found["RES"])
        units: dict[Any, Any] = {_COMPANIONS: partial(_companions, trials, is_residuum)}
        for name in _WITH_OWN_TNORM if is_residuum else ():
            units["law", name] = partial(_law_of_residuum, trials, name)
        for claim in chosen:
            theorem = Theorem(claim, claim in main, is_residuum)
            units["theorem", claim.name] = partial(trials.theorem, theorem)
        results = dict(run(units))
    found |= _of_kind("law", results)
    found = {name: found[name] for name in (*LAWS, *found) if name in found}
    tnorm, chains, equal = results[_COMPANIONS]
    negation, tried = natural_negation(I), _of_kind("theorem", results)
    return Profile(I, found, negation, tnorm, chains, equal, tried)


def _of_kind(kind: str, results: dict[tuple[str, str], Any]) -> dict[str, Finding]:
    return {name: result for (its, name), result in results.items() if its == kind}


def _laws(trials: Trials, own: list[Claim], run: Callable[..., Any]) -> dict[str, Finding]:
    """All but those that only a residuum has."""

    def decide(laws: dict[str, Claim]) -> dict[str, Finding]:
        units = {("law", name): partial(trials.decide, law) for name, law in laws.items()}
        return _of_kind("law", dict(run(units)))

    claims = {name: about(getattr(named, name), trials.I) for name in LAWS}
    later = ("RES", *_WITH_OWN_TNORM)
    first = {name: law for name, law in claims.items() if name not in later and trials.admits(law)}
    found = decide(first | {law.name: law for law in own})
    joined = trials.from_parts(claims["RES"], found)
    return found | ({"RES": joined} if joined else decide({"RES": claims["RES"]}))


def _law_of_residuum(trials: Trials, name: str) -> Finding:
    general = trials.for_residua(_of_residua(name))
    return general or trials.decide(about(getattr(named, name), trials.I))


def _companions(trials: Trials, is_residuum: bool) -> tuple[Any, ...]:
    I, tnorm = trials.I, None
    if is_residuum:
        with suppress(Undecided, OutOfTime):
            tnorm = enforced(lambda: I.adjoint, trials.timeout)
    chains = closed_chains(I) if I.formula is not None and not I.parameters else None
    return tnorm, chains, dict(equals(I))


def compare(
    *implications: Any,
    where: Any = True,
    laws: Sequence[Claim] = (),
    theorems: bool | Sequence[Claim] = True,
    timeout: float = TIMEOUT,
    jobs: int = 1,
    progress: Callable[[str], None] = lambda name: None,
) -> Comparison:
    """The profiles of several implications in one table; the options are those of `profile`."""
    if len(implications) == 1 and isinstance(only := implications[0], list | tuple):
        is_table = any(isinstance(name, list | tuple) for name in only)
        implications = implications if is_table else tuple(only)
    if not implications:
        raise InputError('name the implications, as in compare("goedel", "goguen")')
    profiles = (
        profile(
            I,
            where=where,
            laws=laws,
            theorems=theorems,
            timeout=timeout,
            jobs=jobs,
            progress=progress,
        )
        for I in implications
    )
    return Comparison(tuple(profiles))


def _claims(given: Any) -> list[Claim]:
    return [*map(as_claim, given if isinstance(given, list | tuple) else [given])]


@cache
def residuated_theorems() -> list[Claim]:
    """The library's theorems of one context and a residuated implication, the paper's first."""
    topics = sorted(library().items(), key=lambda topic: topic[0] != "paper")
    claims = [claim for _, claims in topics for claim in claims if claim.expect != REFUTED]
    return [claim for claim in claims if _is_about_one_context(claim) and residuation(claim)]


def _is_about_one_context(theorem: Claim) -> bool:
    return all(base.name is None for kind in theorem.kinds.values() for base in kind.sort.bases())


@cache
def _of_residua(law: str) -> Claim:
    return getattr(named, law).assuming(residuated=named.residuated)
