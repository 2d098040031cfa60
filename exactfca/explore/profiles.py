"""The profile of an implication: its laws, the theorems that survive, and its companions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from sympy.logic.boolalg import Boolean

from exactfca.algebra.implications import as_implication
from exactfca.algebra.operators import Implication, Modifier, TNorm
from exactfca.checker.settings import Settings
from exactfca.checker.verdicts import REFUTED
from exactfca.claims import laws as named
from exactfca.claims.claim import Claim, as_claim
from exactfca.claims.loading import library
from exactfca.errors import InputError, OutOfTime, Undecided
from exactfca.explore.companions import Chains, closed_chains, equals, natural_negation
from exactfca.explore.failures import about
from exactfca.explore.findings import Finding, Theorem, Trials, residuation
from exactfca.late import late
from exactfca.stopping import enforced
from exactfca.work import map_units, workers

TIMEOUT = 10
DEFINING = ("I1", "I2", "I3", "I4", "I5")
_BASIC = (*DEFINING, "LB", "RB", "NP", "EP", "IP", "OP", "CB", "CP", "RC", "CONT", "RES", "GAL")
_WITH_OWN_TNORM = ("LI", "MP", "MT")
_WITH_TNORMS = [f"{law}_{T}" for law in _WITH_OWN_TNORM for T in ("min", "product", "lukasiewicz")]
_DISTRIBUTIVE = ("D1", "D2", "D3", "D4", "DT_product", "DT_lukasiewicz")
LAWS = (*_BASIC, *_WITH_OWN_TNORM, *_WITH_TNORMS, *_DISTRIBUTIVE)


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
    Settings(timeout=timeout)
    own = [about(law, I) for law in _claims(laws)]
    for law in own:
        if any(each.name == law.name and each.function is not law.function for each in own):
            raise InputError(f"two laws are named {law.name}")
        if law.name in LAWS and law.function is not getattr(named, law.name).function:
            raise InputError(f"{law.name} is the name of a built-in law; give yours another")
    trials = Trials(I, timeout)
    chosen = residuated_theorems() if theorems is True else _claims(theorems or ())
    chosen = [each for each in chosen if trials.admits(about(each, I))]
    main = library()["paper"] if theorems is True else chosen
    with workers(jobs) as pool:

        def run(work: Any, units: dict[str, Any]) -> Iterator[tuple[str, Finding]]:
            findings = map_units(work, units.values(), pool)
            for name in units:
                progress(name)
                yield name, next(findings)

        found = _laws(trials, own, run)
        units = {each.name: Theorem(each, each in main, bool(found["RES"])) for each in chosen}
        tried = dict(run(trials.theorem, units))
    progress("companions")
    tnorm = None
    if found["RES"]:
        with suppress(Undecided, OutOfTime):
            tnorm = enforced(lambda: I.adjoint, timeout)
    chains = closed_chains(I) if I.formula is not None and not I.parameters else None
    return Profile(I, found, natural_negation(I), tnorm, chains, dict(equals(I)), tried)


def _laws(trials: Trials, own: list[Claim], run: Callable[..., Any]) -> dict[str, Finding]:
    claims = {name: about(getattr(named, name), trials.I) for name in LAWS}
    later = ("RES", *_WITH_OWN_TNORM)
    first = {name: law for name, law in claims.items() if name not in later and trials.admits(law)}
    found = dict(run(trials.decide, first | {law.name: law for law in own}))
    joined = trials.from_parts(claims["RES"], found)
    found |= {"RES": joined} if joined else run(trials.decide, {"RES": claims["RES"]})
    for name in _WITH_OWN_TNORM if found["RES"] else ():
        found[name] = trials.for_residua(_of_residua(name)) or trials.decide(claims[name])
    return {name: found[name] for name in (*LAWS, *found) if name in found}


def compare(*implications: Any, **options: Any) -> Comparison:
    """The profiles of several implications in one table; the options are those of `profile`."""
    if len(implications) == 1 and isinstance(only := implications[0], list | tuple):
        is_table = any(isinstance(each, list | tuple) for each in only)
        implications = implications if is_table else tuple(only)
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
    return [each for each in claims if residuation(each)]


@cache
def _of_residua(law: str) -> Claim:
    return getattr(named, law).assuming(residuated=named.residuated)
