"""Proof for every size, beside z3 and cvc5 on the claim with its quantifiers left in.

A peer gets its SMT-LIB text ready made, with a given implication spelt out and the laws of labels
supplied. For an unknown implication each gets what it did best with: z3 the axioms of residuation,
and cvc5 their consequences. exactfca starts from the Python function, and proves every such law.
"""

import importlib.util
import multiprocessing
import time
from contextlib import suppress

import z3
from harness import CHECKOUT, Job, call

import exactfca
from exactfca.claims.loading import library
from exactfca.claims.problem import Problem
from exactfca.kernel import heads
from exactfca.kernel.domains import Setting
from exactfca.kernel.quantified import Quantified
from exactfca.logic import terms
from exactfca.logic.nodes import BINDERS, Op
from exactfca.prover.efforts import LEMMA
from exactfca.prover.theory import theory_of
from exactfca.solvers import second_solver

PEER_SECONDS = 3


def _reference():
    path = CHECKOUT / "tests" / "checker" / "test_reference_claims.py"
    spec = importlib.util.spec_from_file_location("reference_claims", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return {
        f"{row}, {column}": claim.bind(I=getattr(exactfca, column))
        for row, claim in module.ROWS.items()
        for column in module.COLUMNS
    }


def _is_first_order(claim):
    """Whether it is about one context, with no quantifier over sets, which the peers lack."""
    problem = Problem.of(claim)
    sorts = {variable.sort for variable in problem.variables}
    sorts |= {term.data for term in problem.subterms if term.op in BINDERS}
    return all(sort.name is None for kind in sorts for sort in kind.bases()) and not any(
        term.op in BINDERS and term.data.arguments for term in problem.subterms
    )


_LIBRARY = {c.name: c for topic in library().values() for c in topic if _is_first_order(c)}
SUITES = {
    "true cells of the reference claims": (_reference(), "unit"),
    "the library's theorems on chains": (_LIBRARY, "chain"),
    "the library's theorems on any lattice": (_LIBRARY, "any"),
}


def _timed(names, proves):
    """The seconds that each proof took, for the claims that were proved."""
    seconds = {}
    for name in names:
        start = time.perf_counter()
        if proves(name):
            seconds[name] = time.perf_counter() - start
    return seconds


def by_exactfca(suite, names):
    claims, lattice = SUITES[suite]
    return _timed(names, lambda name: exactfca.check(claims[name], lattice=lattice, method="prove"))


def _z3_alone(scripts):
    def proves(name):
        solver = z3.Solver()
        solver.set(timeout=1000 * PEER_SECONDS)
        solver.from_string(scripts[name])
        return solver.check() == z3.unsat

    return _timed(scripts, proves)


def by_z3(scripts):
    # With quantifiers z3 may run minutes past its own limit, so each claim gets a process.
    seconds = {}
    for name, script in scripts.items():
        with multiprocessing.Pool(1) as pool, suppress(multiprocessing.TimeoutError):
            seconds |= pool.apply_async(_z3_alone, [{name: script}]).get(PEER_SECONDS + 0.5)
    return seconds


def by_cvc5(scripts):
    def proves(name):
        script = f"(set-logic ALL)\n{scripts[name]}"
        return second_solver.answer(script, PEER_SECONDS, {"enum-inst": "true"}) == "unsat"

    return _timed(scripts, proves)


def quantified(claim, lattice, with_consequences):
    problem = Problem.of(claim, lattice)
    assumed = tuple(each for p in problem.premises for each in terms.conjuncts(terms.plain(p)))
    applied = tuple(heads.applied_in(problem.goal, *assumed))
    theory = theory_of(
        assumed, applied, Setting.of(problem.domain, problem.subterms), PEER_SECONDS, LEMMA.deduce
    )
    unfolded = heads.definable((h for h in applied if h.op is not Op.LABEL), problem.domain)
    premises = [each.statement for each in theory.usable(unfolded, problem.goal)]
    if not with_consequences:
        of_labels = (p for p in premises if any(h.op is Op.LABEL for h in heads.applied_in(p)))
        premises = [*assumed, *of_labels]
    return Quantified(terms.plain(problem.goal), problem.domain, unfolded).script(premises)


def remark(ours, theirs):
    shared = sum(ours[name] for name in theirs)
    return (
        f"proves {len(theirs)} of exactfca's {len(ours)}, "
        f"and takes {sum(theirs.values()):.2g} s on those against {shared:.2g} s"
    )


def jobs():
    for suite, (claims, lattice) in SUITES.items():
        true = [
            n for n, each in claims.items() if exactfca.check(each, lattice=lattice) != "refuted"
        ]
        axioms, consequences = (
            {name: quantified(claims[name], lattice, flag) for name in true}
            for flag in (False, True)
        )
        yield Job(
            f"prove {suite} ({len(true)})",
            call("exactfca", by_exactfca, suite, true),
            [call("z3", by_z3, axioms), call("cvc5", by_cvc5, consequences)],
            agree=lambda ours, theirs: ours.keys() >= theirs.keys(),
            remark=remark,
        )
