"""Short questions, for the loops that ask hundreds. Their budgets count steps."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from exactfca.algebra.lattices import Chain
from exactfca.checker.verdicts import PROVED, REFUTED, UNKNOWN, Verdict
from exactfca.claims.claim import Claim
from exactfca.claims.problem import Problem
from exactfca.errors import Undecided
from exactfca.evaluation.evaluator import Evaluator
from exactfca.logic import terms
from exactfca.logic.terms import Term
from exactfca.prover import Prover, efforts
from exactfca.refuter import Search
from exactfca.refuter.counterexample import Counterexample
from exactfca.refuter.models import Model
from exactfca.refuter.oracle import ORACLE
from exactfca.refuter.presentation import Presentation
from exactfca.refuter.sizes import Lattices, Size
from exactfca.runtime import deadline

SECONDS = 30


def decide(claim: Claim) -> Verdict:
    """`proved`, `refuted` or `unknown`, by the first efforts of both engines.

    The caller vouches that its arithmetic stays in [0,1] and that its hypotheses can hold.
    """
    problem = Problem.of(claim, claim.lattice)
    # Where there are chains to search, a longer look at [0,1] is slow and seldom finds more.
    has_chains = problem.domain != "unit" and problem.admits(Chain(4))
    prover, search = Prover(problem), Search(problem, is_brief=has_chains)
    with suppress(Undecided), deadline.attempt(SECONDS):
        for effort, breadth in ((efforts.LEMMA, 0), (efforts.FIRST, 1)):
            if proof := prover.run(effort):
                return Verdict(claim, problem, PROVED, proof, search.scope)
            if found := search.attempt(breadth, prover.hints):
                return Verdict(claim, problem, REFUTED, counterexample=found)
    return Verdict(claim, problem, UNKNOWN, reason="a short try found no proof or counterexample")


def evaluator_at(found: Counterexample, about: Iterable[Term]) -> Evaluator:
    """It reads these terms, which speak of the claim's parameters, in a counterexample."""
    problem = replace(found.problem, conditions=tuple(about))
    bases = terms.base_sorts(*problem.parameters.values(), *problem.subterms)
    named = (sort for sort in bases if sort.is_lattice and str(sort) in found.lattices)
    others: dict[Any, Any] = {sort: found.lattices[str(sort)] for sort in named if sort.name}
    size = Size((sort, len(points)) for sort, points in found.points.items())
    shown = Presentation(problem, Model(found.lattice, size, {}, Lattices(others)))
    return shown.evaluator(shown.read_back(found.values | found.witnesses), ORACLE)
