"""The minimal sets of laws that can stand in for a hypothesis such as `residuated`.

The implication of each counterexample breaks some laws, and a sufficient set must hold one of
those. So sets are tried from the weakest up, and only if they meet every such list so far.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from typing import Any

from exactfca import deadline
from exactfca.algebra import terms
from exactfca.algebra.operators import Implication
from exactfca.checker.checking import check
from exactfca.checker.counterexample import Counterexample
from exactfca.checker.evaluator import Evaluator
from exactfca.checker.search.oracle import ORACLE
from exactfca.checker.verdicts import PROVED, Verdict
from exactfca.claims import laws
from exactfca.claims.claim import Claim, claim
from exactfca.errors import OutOfTime, Undecided

SECONDS_FOR_A_SET = 4
SECONDS_FOR_A_LAW = 2
# After so many undecided sets, those that extend one are not tried.
PATIENCE = 3
Names = tuple[str, ...]


@claim
def T_commutative(I: Implication) -> Any:
    """T(x, y) = T(y, x)."""
    return laws.commutative(I.tnorm)


@claim
def T_associative(I: Implication) -> Any:
    """T(T(x, y), z) = T(x, T(y, z))."""
    return laws.associative(I.tnorm)


@claim
def T_unital(I: Implication) -> Any:
    """T(x, 1) = x."""
    return laws.unital(I.tnorm)


# Consequences of each hypothesis, weighed by how much they ask.
_OF_IMPLICATIONS = {laws.I3: 1, laws.I4: 1, laws.I5: 1, laws.LB: 2, laws.RB: 2}
_OF_IMPLICATIONS |= {laws.I1: 4, laws.I2: 4}
_OF_RESIDUA = {laws.NP: 2, laws.IP: 2, laws.CB: 3, laws.OP: 7, laws.GAL: 9, laws.EP: 9}
_AXIOMS = {laws.adjoint: 1, T_unital: 1, T_commutative: 2, T_associative: 3}
LAWS = {law.name: law for law in _OF_IMPLICATIONS | _OF_RESIDUA | _AXIOMS}
COMMON_LAWS = [law.name for law in _OF_IMPLICATIONS | _OF_RESIDUA]


@dataclass(frozen=True)
class LawSet:
    """Laws that are enough. `needs` has, for each, a counterexample that meets all the others.

    That is None where the others were neither proved enough nor refuted. `stronger_than` is
    another sufficient set that follows from this one, if there is any.
    """

    needs: dict[str, Counterexample | None]
    stronger_than: Names | None = None

    @property
    def laws(self) -> Names:
        return tuple(self.needs)


@dataclass(frozen=True)
class Replacements:
    """The sufficient sets among the laws `tried`, for the implication named `subject`."""

    subject: str
    tried: Names
    sets: list[LawSet] = field(default_factory=list)
    undecided: list[Names] = field(default_factory=list)
    ran_out: bool = False

    @property
    def weakest(self) -> list[LawSet]:
        return [each for each in self.sets if each.stronger_than is None]

    @property
    def is_complete(self) -> bool:
        return not (self.undecided or self.ran_out)


def replacements(verdict: Verdict, hypothesis: str) -> Replacements | None:
    """None unless the hypothesis is a bundle of laws about an unbound implication."""
    statement = verdict.problem.hypotheses[hypothesis]
    if statement.op != "named" or len(statement.args) != 2 or statement.args[1].op != "variable":
        return None
    rest = [each for name, each in verdict.problem.hypotheses.items() if name != hypothesis]
    uses_tnorm = terms.tnorm(statement.args[1]) in terms.subterms(verdict.problem.goal, *rest)
    residua = _AXIOMS if uses_tnorm else _OF_IMPLICATIONS | _OF_RESIDUA
    bundles = {"residuated": residua, "RES": residua, "fuzzy_implication": _OF_IMPLICATIONS}
    if statement.data not in bundles:
        return None
    weights = {law.name: weight for law, weight in bundles[statement.data].items()}
    bare = verdict.claim.without(hypothesis)
    return _Hunt(bare, statement.args[1].data, verdict.problem.domain, weights).run()


class _Hunt:
    def __init__(self, bare: Claim, subject: str, domain: Any, weights: dict[str, int]) -> None:
        self.bare, self.subject, self.domain, self.weights = bare, subject, domain, weights
        self.broken: list[tuple[frozenset[str], Counterexample]] = []
        self.found: list[LawSet] = []
        self.undecided: list[Names] = []

    def run(self) -> Replacements:
        ran_out = False
        try:
            for names in self._candidates():
                self._try(names)
            for place, each in enumerate(self.found):
                if each.stronger_than is None:
                    weaker = self._weaker(each.laws, self.found[place + 1 :])
                    self.found[place] = replace(each, stronger_than=weaker)
        except OutOfTime:
            ran_out = True
        return Replacements(self.subject, (*self.weights,), self.found, self.undecided, ran_out)

    def _candidates(self) -> Iterator[Names]:
        sizes = range(len(self.weights) + 1)
        subsets = [each for size in sizes for each in combinations(self.weights, size)]
        for names in sorted(subsets, key=lambda names: sum(map(self.weights.__getitem__, names))):
            if any(broken.isdisjoint(names) for broken, _ in self.broken):
                continue
            settled = [each.laws for each in self.found]
            settled += self.undecided if len(self.undecided) >= PATIENCE else []
            if not any(set(each) <= set(names) for each in settled):
                yield names

    def _try(self, names: Names) -> None:
        deadline.tick()
        assumed = {f"{name}({self.subject})": self._about(LAWS[name]) for name in names}
        claim = self.bare.assuming(**assumed)
        verdict = check(claim, lattice=self.domain, method="search", timeout=SECONDS_FOR_A_SET)
        weaker = None if verdict.counterexample else self._weaker(names, self.found)
        if not verdict.counterexample and weaker is None:
            verdict = check(claim, lattice=self.domain, timeout=SECONDS_FOR_A_SET)
        if found := verdict.counterexample:
            others = [name for name in self.weights if name not in names]
            self.broken.append((frozenset(broken_laws(found, self.subject, others)), found))
        elif verdict.status == PROVED or weaker is not None:
            self.found.append(LawSet({name: self._needing(name, names) for name in names}, weaker))
        else:
            self.undecided.append(names)

    def _about(self, law: Claim) -> Callable[..., Any]:
        subject = self.subject
        return lambda **parameters: law(parameters[subject])

    def _needing(self, law: str, names: Names) -> Counterexample | None:
        fitting = [found for broken, found in self.broken if broken & set(names) == {law}]
        return min(fitting, key=lambda found: found.objects * found.attributes, default=None)

    def _weaker(self, premises: Names, sets: list[LawSet]) -> Names | None:
        """The first of the weakest sets that is proved to follow from the premises."""
        models = [broken for broken, _ in self.broken if broken.isdisjoint(premises)]
        for each in sets:
            is_open = each.stronger_than is None and all(m.isdisjoint(each.laws) for m in models)
            if is_open and all(_follows(law, premises, self.domain) for law in each.laws):
                return each.laws
        return None


@cache
def _follows(law: str, premises: Names, domain: Any) -> bool:
    if law in premises:
        return True
    claim = LAWS[law].assuming(**{name: LAWS[name] for name in premises})
    return bool(check(claim, lattice=domain, timeout=SECONDS_FOR_A_LAW))


def broken_laws(found: Counterexample, subject: str, names: list[str]) -> list[str]:
    """Those of the laws that are not seen to hold of an implication of a counterexample."""
    I = found.values[subject]
    return [name for name in names if not _meets(I, found.lattice, name)]


@cache
def _meets(I: Implication, lattice: Any, name: str) -> bool:
    goal = LAWS[name].trace(I=I).goal
    with suppress(Undecided), deadline.attempt(SECONDS_FOR_A_LAW):
        return bool(Evaluator(lattice, {}, {}, ORACLE)(terms.for_all(terms.variables(goal), goal)))
    return False
