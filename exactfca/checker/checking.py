"""From a claim to its verdict: search and proof take turns, and each checks the other."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from time import monotonic
from typing import Any

from exactfca import prover as proof
from exactfca.algebra.traced import tracing
from exactfca.checker.ranges import OutOfRange, out_of_range, range_problems
from exactfca.checker.rehearsal import confirm, needs_rehearsal, rehearse
from exactfca.checker.settings import DEFAULT_TIMEOUT, Settings
from exactfca.checker.verdicts import HOLDS_IN_SCOPE, PROVED, REFUTED, UNKNOWN, VACUOUS, Verdict
from exactfca.claims.claim import Claim, as_claim
from exactfca.claims.locating import place_of
from exactfca.claims.problem import Problem
from exactfca.errors import InputError, InternalError, OutOfTime, Undecided
from exactfca.evaluation.evaluator import Evaluator
from exactfca.logic import terms
from exactfca.logic.terms import Op, Term
from exactfca.refuter import Search
from exactfca.refuter.counterexample import Counterexample
from exactfca.refuter.oracle import is_true
from exactfca.runtime import deadline
from exactfca.runtime.collecting import rare_collections
from exactfca.runtime.digits import unlimited_digits
from exactfca.runtime.memory import make_room_for
from exactfca.runtime.stopping import enforced, enforced_here, on_a_main_thread
from exactfca.runtime.workers import Stopped

CROSS_CHECK_SECONDS = 0.25
VACUITY_SECONDS = 5
MAX_GRADES_FOR_LAWS = 13
# However short the timeout, there is time to read the claim and to count what was searched.
LEAST_READING_SECONDS, LEAST_COUNTING_SECONDS = 5, 1
# The part of the remaining time that one turn may take while others are waiting.
TURN = 0.4
# The first try at a proof is short by its own budgets, and settles most claims.
FIRST_PROOF = 0.8
# The part of the wide search that comes before the second try, which many true claims need.
WIDE_BEFORE_PROOF = 0.15


def check(
    claim: Claim,
    /,
    *,
    lattice: Any = None,
    method: str = "all",
    size: Any = None,
    grades: int | None = None,
    timeout: float | None = None,
    **bound: Any,
) -> Verdict:
    """Prove or refute a claim. Further keywords bind its parameters, as in I=goedel.

    `lattice` is "chain", "unit", "any" or a finite lattice; by default the claim's own, which is
    "chain" unless it names another or speaks of continuity.
    `method` is "all", "prove" or "search". `size`, as in (5, 4) or {"X": 3, "Y": 2}, and `grades`
    set the scope that the search exhausts.
    `timeout` is 60 seconds by default; a scope that is asked for takes as long as it needs.
    """
    claim, settings = (
        as_claim(claim).bind(**bound),
        Settings(lattice, method, size, grades, timeout),
    )
    settings.require_universes([claim])
    return judge(claim, settings)


def holds(claim: Claim) -> bool:
    """Whether a claim about given values is true, on [0,1] or on the lattice of those values."""
    verdict = check(claim, lattice=claim.given_lattice)
    if verdict.status in (HOLDS_IN_SCOPE, UNKNOWN):
        raise Undecided(f"{claim} is neither proved nor refuted: {verdict.reason}")
    return verdict.status != REFUTED


@unlimited_digits()
def judge(claim: Claim, settings: Settings, **work: Any) -> Verdict:
    """The verdict on a claim.

    `work` goes to the search of the stated scope: progress, executor and checkpoint.
    """
    if tracing.get():
        raise InputError("check cannot run inside a claim; call the other claim: residuated(I)")
    with rare_collections():
        try:
            problem = _read(claim, settings)
            try:
                in_range = tuple(_proofs_of_ranges(claim, problem, settings.timeout))
            except Undecided as doubt:
                return Verdict(claim, problem, UNKNOWN, reason=str(doubt), method=settings.method)
            fields = _tried(problem, settings, work)
            if fields["status"] == REFUTED and needs_rehearsal(claim):
                confirm(claim, fields["counterexample"])
        except RecursionError:
            raise InputError(f"{claim.name} is nested too deeply") from None
    return Verdict(claim, method=settings.method, in_range=in_range, **fields)


def judge_weakened(claim: Claim, settings: Settings) -> Verdict:
    """As `judge`, but unknown if a dropped hypothesis lets arithmetic leave [0,1]."""
    try:
        return judge(claim, settings)
    except OutOfRange as error:
        return Verdict(claim, Problem.of(claim, settings.lattice), UNKNOWN, reason=error.cause)


def vet(claim: Claim, lattice: Any = None) -> None:
    """Rehearse a claim and prove that its arithmetic stays in [0,1], without judging it."""
    _proofs_of_ranges(claim, _rehearsed(claim, lattice), None)


def _proofs_of_ranges(claim: Claim, problem: Problem, timeout: float | None) -> list[proof.Proof]:
    """That all arithmetic used as a degree is one. OutOfRange if not, and Undecided if unknown."""
    proofs: list[proof.Proof] = []
    for arithmetic, staying in range_problems(problem):
        fields = _tried(staying, Settings(timeout=timeout, cross_check=False), {})
        if fields["status"] == REFUTED:
            raise out_of_range(claim, arithmetic, fields["counterexample"])
        if fields["status"] not in (PROVED, VACUOUS):
            raise Undecided(
                f"{arithmetic} is used as a degree, and is not proved to stay in [0, 1]"
            )
        proofs += filter(None, [fields.get("proof")])
    return proofs


def _rehearsed(claim: Claim, lattice: Any) -> Problem:
    problem = Problem.of(claim, lattice)
    if needs_rehearsal(claim):
        rehearse(claim, problem)
    return problem


def _read(claim: Claim, settings: Settings) -> Problem:
    seconds = max(settings.timeout or DEFAULT_TIMEOUT, LEAST_READING_SECONDS)
    try:
        return enforced_here(partial(_rehearsed, claim, settings.lattice), seconds)
    except OutOfTime:
        deadline.tick()
        raise InputError(
            f"{place_of(claim.function)}: {claim.name} has not returned "
            f"its statement after {seconds:g} s"
        ) from None


def _tried(problem: Problem, settings: Settings, work: dict[str, Any]) -> dict[str, Any]:
    """The fields of the verdict on a problem."""
    try:
        seconds = settings.seconds + LEAST_COUNTING_SECONDS
        return on_a_main_thread(lambda: _Trial(problem, settings, work).run(), seconds)
    except (OutOfTime, Stopped) as stop:
        deadline.tick()
        reason = str(stop) or f"the {settings.seconds:g} s ran out"
        return {"problem": problem, "status": UNKNOWN, "reason": reason}


class _Trial:
    """One problem before the engines. `run` gives the fields of its verdict."""

    def __init__(self, problem: Problem, settings: Settings, work: dict[str, Any]) -> None:
        self.problem, self.settings, self.work = problem, settings, work
        self.search = Search(
            problem,
            settings.box(problem),
            settings.grades,
            is_alone=settings.method == "search",
            patience=max(1, (settings.timeout or 0) / DEFAULT_TIMEOUT),
        )
        self.prover = proof.Prover(problem)
        self.proof: proof.Proof | None = None
        self.counterexample: Counterexample | None = None
        self.has_searched = False
        self.obstacles: list[str] = []
        # The hypotheses about given formulas whose test was cut short.
        self.unsettled: dict[str, None] = {}
        self.notes = list(problem.notes)

    def run(self) -> dict[str, Any]:
        make_room_for(op.formula for op in self.problem.operators if not op.is_arithmetic)
        seconds, start, vacuous = self.settings.seconds, monotonic(), None
        try:
            vacuous = enforced(self._decide, seconds)
        except OutOfTime:
            deadline.tick()
            self.obstacles.insert(0, f"the {seconds:g} s ran out")
        with deadline.within(max(start + seconds - monotonic(), LEAST_COUNTING_SECONDS)):
            fields = vacuous or self._outcome()
        return {"problem": replace(self.problem, notes=tuple(self.notes))} | fields

    def _decide(self) -> dict[str, Any] | None:
        """Run the engines. Return the fields of the verdict if the claim is vacuous, else None."""
        if vacuous := self._false_hypothesis():
            return vacuous
        self._take_turns()
        return self._contradiction()

    def _take_turns(self) -> None:
        if self.settings.method == "search":
            with self._turn(1):
                self._search(0)
            return
        if self.settings.method == "all":
            with self._turn(TURN):
                is_slow = self.search.needs_formulas and not self.settings.has_scope
                if not ((self.settings.proof_first or is_slow) and self.search.seems_true()):
                    self._search(0)
        if self.counterexample:
            if self.settings.cross_check:
                self._cross_check()
            return
        with deadline.attempt(self.settings.timeout or DEFAULT_TIMEOUT):
            turns = self._later_turns()
            for turn in turns:
                share = 1 if turn is turns[-1] else FIRST_PROOF if turn is turns[0] else TURN
                with self._turn(share):
                    turn()
                if self.proof or self.counterexample:
                    return

    def _later_turns(self) -> list[Callable[[], None]]:
        first, second, last = (partial(self._prove, effort) for effort in range(proof.EFFORTS))
        if self.settings.method == "prove":
            return [first, second, last]
        narrow, wide, widest = (partial(self._search, effort) for effort in range(Search.EFFORTS))
        early = [first] if self.has_searched else [first, narrow]
        return [*early, partial(wide, WIDE_BEFORE_PROOF), second, wide, widest, last]

    @contextmanager
    def _turn(self, share: float) -> Iterator[None]:
        try:
            with deadline.attempt(share * deadline.remaining()):
                yield
        except Undecided as obstacle:
            self.obstacles.append(str(obstacle))

    def _search(self, effort: int, share: float = 1) -> None:
        # A checkpoint numbers the units of one pass, so only the first pass may use it.
        work, self.work = self.work, {}
        self.counterexample = self.search.attempt(effort, self.prover.hints, share, **work)
        self.has_searched |= effort == 0

    def _prove(self, effort: int) -> None:
        self.proof = self.prover.attempt(effort)

    def _cross_check(self) -> None:
        with suppress(Undecided), deadline.attempt(CROSS_CHECK_SECONDS):
            if both := self.prover.attempt(0):
                raise InternalError(
                    f"the claim has both a proof ({both.summary}) and a confirmed "
                    f"counterexample ({self.counterexample and self.counterexample.values})"
                )

    def _false_hypothesis(self) -> dict[str, Any] | None:
        """The fields of a vacuous verdict, if a hypothesis about given formulas is false.

        Every formula is classical on {0, 1}, so that chain alone does not save a false law.
        """
        if not isinstance(self.problem.domain, str):
            return None
        for name, law in self._laws_of_formulas():
            if not terms.variables(law):
                with self._turn(TURN):
                    if not _fails_on_unit_interval(law):
                        continue
                    reason = f"{law} is false on [0,1]"
                    if not self._holds_on_a_chain(law):
                        fields = {"status": VACUOUS, "conflict": (name,), "reason": reason}
                        return fields | self._judged_on_unit_interval()
                    self.notes.append(f"{reason}, so only finite chains meet the hypotheses")
                    continue
                self.unsettled[name] = None
        return None

    def _holds_on_a_chain(self, law: Term) -> bool:
        """Whether a short chain of the domain, other than {0, 1}, meets a law of formulas."""
        if self.problem.domain == "unit" or any(t.op is Op.CONTINUOUS for t in terms.subterms(law)):
            return False
        chains = self.search.plan.choices.mains(MAX_GRADES_FOR_LAWS, MAX_GRADES_FOR_LAWS)
        return any(Evaluator(chain, {}, {})(law) for chain in chains if len(chain) > 2)

    def _judged_on_unit_interval(self) -> dict[str, Any]:
        if self.problem.domain == "unit":
            return {}
        return {"problem": self.problem.on_unit_interval("a law of a formula is judged on [0,1]")}

    def _laws_of_formulas(self) -> list[tuple[str, Term]]:
        hypotheses = self.problem.hypotheses.items()
        return [
            (name, law) for name, hypothesis in hypotheses for law in _about_formulas(hypothesis)
        ]

    def _contradiction(self) -> dict[str, Any] | None:
        if self.counterexample or self.search.satisfiable or not self.problem.premises:
            return None
        with suppress(Undecided), deadline.attempt(VACUITY_SECONDS):
            if found := proof.contradiction(self.problem, self.settings.method != "prove"):
                return {"proof": found, **_conflict(found.used)}
        with suppress(Undecided), deadline.attempt(VACUITY_SECONDS):
            return self._no_member()
        return None

    def _no_member(self) -> dict[str, Any] | None:
        """The fields of a vacuous verdict, if no member of a family meets the hypotheses.

        The laws of a family are judged on [0,1] too. Continuity is decided only for members.
        """
        laws = self._laws_of_formulas() if isinstance(self.problem.domain, str) else []
        parts = [(name, conjunct) for name, law in laws for conjunct in terms.conjuncts(law)]
        parts = [(name, p) for name, p in parts if terms.variables(p) and p.op is not Op.CONTINUOUS]
        for count in range(1, len(parts) + 1):
            names, asked = zip(*parts[:count], strict=True)
            if is_true(terms.negation(terms.conjunction([*self.problem.conditions, *asked]))):
                fields = _conflict(tuple(dict.fromkeys(names)), " for any member on [0,1]")
                return fields | self._judged_on_unit_interval()
        return None

    @property
    def _lacks_an_example(self) -> bool:
        is_sought = self.settings.method == "all" and self.search.needs_formulas
        return bool(is_sought and self.problem.premises and not self.search.satisfiable)

    def _outcome(self) -> dict[str, Any]:
        if self.counterexample:
            return {"status": REFUTED, "counterexample": self.counterexample}
        if self.proof:
            if self.has_searched and self.problem.premises and self.search.is_known_unsatisfied:
                self.notes.append("no case that was searched meets the hypotheses")
            if self._lacks_an_example:
                self.notes.append("the search found no formulas that meet the hypotheses")
            self.notes += (
                f"it was not settled whether the given formulas meet the hypothesis {name}"
                for name in self.unsettled
            )
            return {"status": PROVED, "proof": self.proof, "search": self.search.scope}
        is_satisfiable = self.has_searched and self.search.satisfiable
        scope = self.search.scope
        obstacles = [*self.obstacles, self.prover.obstacle]
        is_exhausted = self.has_searched and scope is not None
        if is_exhausted and self.problem.premises and not is_satisfiable:
            is_exhausted = False
            obstacles.append(
                "no case that was searched meets the hypotheses"
                if self.search.is_known_unsatisfied
                else "it is not known whether a case that was searched meets the hypotheses"
            )
        default = "no proof was tried" if self.settings.method == "search" else "no proof was found"
        return {
            "status": HOLDS_IN_SCOPE if is_exhausted else UNKNOWN,
            "search": scope,
            "reason": "; ".join(dict.fromkeys(filter(None, obstacles))) or default,
            "proved_parts": tuple(self.prover.partial),
            "open": tuple(dict.fromkeys(self.prover.open)),
            "open_lemmas": tuple(self.prover.open_lemmas),
        }


def _conflict(names: tuple[str, ...], where: str = "") -> dict[str, Any]:
    together = " together" if len(names) > 1 else ""
    subject = " and ".join(names) or "the conditions on the parameters"
    reason = f"{subject} cannot hold{together}{where}"
    return {"status": VACUOUS, "conflict": names, "reason": reason}


def _about_formulas(statement: Term) -> Iterator[Term]:
    """The largest conjuncts that speak of given operators and their parameters alone."""
    parts = list(terms.subterms(statement))
    sorts = {variable.sort for variable in terms.variables(statement)}
    sorts |= set(terms.base_sorts(statement)) - {terms.Sort.DEGREE, terms.Sort.TRUTH}
    if sorts <= {terms.Sort.PARAMETER}:
        if any(part.op is Op.GIVEN and not part.data.is_arithmetic for part in parts):
            yield statement
    elif statement.op in (Op.AND, Op.NAMED):
        for conjunct in statement.args if statement.op is Op.AND else statement.args[:1]:
            yield from _about_formulas(conjunct)


@lru_cache(maxsize=256)
def _fails_on_unit_interval(statement: Term) -> bool:
    trial = _Trial(Problem({}, {}, statement, "unit"), Settings(), {})
    trial._take_turns()
    return trial.counterexample is not None
