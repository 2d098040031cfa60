"""One specimen before the checker, the prover alone, and the oracle."""

import time
import traceback
from contextlib import suppress
from unittest.mock import patch

from sympy import Rational, Symbol

from exactfca import UNIT, Claim, InputError, check, holds_iff
from exactfca.checker import checking
from exactfca.errors import InternalError, Undecided
from exactfca.prover import Prover, efforts, tactics
from exactfca.runtime import deadline, stopping
from soundness import oracle
from soundness.worlds import Beyond, fraction

SCOPE = {"size": (2, 2), "grades": 4}
# Quantifiers are a last resort, which a false claim would not reach in so short a time.
BRIEF = efforts.brief(0.04, 300, (150, 100), *efforts.FIRST.tactics[-2:], tactics.quantifiers)
PROVER_SECONDS = 0.3
REPLAY_CROSS_CHECK_SECONDS = 0.02


def examine(specimen, timeout=1.5):
    """The verdict, and the faults: none unless two judges contradict each other or one crashes."""
    record = {"name": specimen.name, "lattice": specimen.lattice, "faults": [], "notes": []}
    started = time.process_time()
    # Budgets count CPU time here, so that a busy machine does not thin the campaign out.
    clock = patch.object(deadline, "monotonic", time.process_time)
    try:
        try:
            with clock, patch.object(stopping, "GRACE_SECONDS", 20):
                _judge(specimen, timeout, record)
        except InternalError as error:
            # z3 keeps to the wall clock, and so may give up on an easy step before the deadline.
            if "z3 does not confirm" not in str(error):
                raise
            _judge(specimen, timeout, record)
    except Exception:
        record["faults"].append(traceback.format_exc(limit=-4))
    return {"verdict": "crashed"} | record | {"seconds": round(time.process_time() - started, 3)}


def _judge(specimen, timeout, record):
    claim = specimen.claim()
    scope = {"size": SCOPE["size"]} if specimen.lattice == "unit" else SCOPE
    try:
        with patch.object(checking, "CROSS_CHECK_SECONDS", 0):
            verdict = check(claim, lattice=specimen.lattice, timeout=timeout, **scope)
    except InputError as error:
        record["verdict"] = "refused"
        record["notes" if specimen.may_be_refused else "faults"].append(f"refused: {error}")
        return
    record["verdict"] = verdict.status
    judge = _of_refuted if verdict.counterexample else _of_unrefuted
    record["faults"] += judge(specimen, verdict, record["notes"])
    if specimen.family and verdict.is_decided:
        record["faults"] += _of_region(specimen, verdict, timeout, record["notes"])


def proves(problem):
    """Whether the prover alone, with little time for each of its routes, finds a proof."""
    with suppress(Undecided), deadline.attempt(PROVER_SECONDS):
        return Prover(problem).run(BRIEF) is not None
    return False


def _of_refuted(specimen, verdict, notes):
    found, claim = verdict.counterexample, verdict.claim
    if verdict.problem.domain == "unit" and found.lattice is not UNIT:
        yield f"the counterexample lies on {found.lattice}, outside the domain"
    if proves(verdict.problem):
        yield "the prover alone proves a claim that has a counterexample"
    try:
        if not oracle.bears_out(specimen.meant(_member(specimen, verdict)), found):
            yield f"the oracle does not bear out {found.values} on {found.lattice}"
    except Beyond:
        notes.append("beyond the oracle")
    if specimen.helpers:
        return
    names = {claim.function.__name__: claim, "print": lambda verdict: None}
    with patch.object(checking, "CROSS_CHECK_SECONDS", REPLAY_CROSS_CHECK_SECONDS):
        exec(found.replay(claim), names)
    if names["verdict"] != "refuted":
        yield f"the counterexample replays as {names['verdict'].status}"


def _member(specimen, verdict):
    """The value of the family's parameter in a counterexample."""
    if not specimen.family:
        return 0
    if specimen.family[0] in verdict.claim.kinds:
        raise Beyond("the parameter has the name of a degree")
    return fraction(verdict.counterexample.values.get(specimen.family[0], specimen.family[1]))


def _of_unrefuted(specimen, verdict, notes):
    lattices, scope = oracle.lattices_of(verdict.problem), verdict.search
    has_maps = specimen.has_maps
    for member in specimen.family[1:] or [0]:
        finding = oracle.explore(specimen.meant(member), lattices, has_maps)
        if verdict == "vacuous" and finding.models:
            yield f"the oracle meets the hypotheses at {finding.models[0]}"
        if not finding.models and verdict != "vacuous":
            notes.append("the oracle met no model")
        for lattice, size in finding.counterexamples:
            is_searched = scope and str(lattice) in scope.lattices and not has_maps
            is_searched = is_searched and size[0] <= scope.objects and size[1] <= scope.attributes
            if verdict == "proved" or is_searched:
                yield f"the oracle has a counterexample of size {size} on {lattice}"
            notes.append(f"false at {size} on {lattice}")


def _of_region(specimen, verdict, timeout, notes):
    """`holds_iff` must agree with the oracle, and with the verdict on each member alone."""
    family, (name, *members) = verdict.claim.bound["I"], specimen.family
    others = {key: value for key, value in verdict.claim.bound.items() if value is not family}
    law = Claim(verdict.claim.function).bind(**others)
    try:
        region = holds_iff(law, family, timeout=timeout)
    except Undecided:
        notes.append("no region")
        return
    for member in members:
        is_inside = bool(region.subs(Symbol(name), Rational(member)))
        if is_inside and oracle.explore(specimen.meant(member), [UNIT]).counterexamples:
            yield f"the oracle has a counterexample at {name} = {member}, where {region}"
        alone = check(law, I=family.given(**{name: member}), lattice="unit", timeout=timeout)
        if alone.is_decided and bool(alone) != is_inside:
            yield f"the region is {region}, but the member {member} alone is {alone.status}"
