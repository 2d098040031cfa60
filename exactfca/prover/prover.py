"""From a problem to a proof of it, with growing effort."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, reduce

from exactfca import kernel
from exactfca.algebra.domains import Domain
from exactfca.claims.claim import Claim
from exactfca.claims.problem import Problem
from exactfca.errors import InternalError
from exactfca.evaluation.unrolling import unroll
from exactfca.kernel import Fact
from exactfca.kernel.domains import Setting
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.prover import efforts, store, witnesses
from exactfca.prover.attempts import Effort
from exactfca.prover.chains import few_chains
from exactfca.prover.derived import cut, from_parts
from exactfca.prover.proofs import Proof
from exactfca.prover.targets import Target

EFFORTS = len(efforts.EFFORTS)


class Prover:
    """The search for a proof of one problem. Each attempt keeps what the earlier ones proved."""

    def __init__(self, problem: Problem, setting: Setting | None = None) -> None:
        self.problem = problem
        setting = setting or Setting.of(problem.domain, problem.subterms)
        self._tasks = [_Task(problem, setting)]
        if problem.universes:
            self._tasks.append(_Task(_without_free_points(problem), setting, is_unrolled=True))

    def attempt(self, effort: int) -> Proof | None:
        return self.run(efforts.EFFORTS[effort])

    def run(self, effort: Effort) -> Proof | None:
        for task in self._tasks:
            if fact := task.attempt(effort):
                return self._proof({task: fact})
        tasks, others = self._by_lattices
        facts = {}
        for task in tasks:
            if not (fact := task.attempt(effort)):
                return None
            facts[task] = fact
        return self._proof(facts, *others) if facts else None

    @cached_property
    def _by_lattices(self) -> tuple[list[_Task], list[Fact]]:
        """[0,1] and each of a few chains apart, and the fact that there is no other chain."""
        last = self._tasks[-1]
        if not (last.setting.domain == "chain" and (found := few_chains(last.setting))):
            return [], []
        settings = [Setting("unit"), *map(Setting, found[0])]
        return [_Task(last.problem, setting, last.is_unrolled) for setting in settings], [found[1]]

    def _proof(self, facts: dict[_Task, Fact], *others: Fact) -> Proof:
        unused = set.intersection(*(task.unused(fact) for task, fact in facts.items()))
        used = tuple(name for name in self.problem.hypotheses if name not in unused)
        return Proof(self.problem, (*facts.values(), *others), used)

    @property
    def hints(self) -> list[dict[Sort, int]]:
        """Sizes at which a counterexample may lie: the points that failed proofs brought in."""
        return [hint for target in self._tasks[0].targets for hint in target.hints]

    @property
    def partial(self) -> list[Term]:
        """The parts of the goal that are proved from the hypotheses."""
        task = self._tasks[0]
        met = task.goal.met.items()
        return [
            part.statement for part, fact in met if fact.assumptions <= task.trusted(part.supposed)
        ]

    @property
    def open(self) -> list[Term]:
        """The parts of the user's steps, and of the goal, that are not proved."""
        return [part.statement for target in self._tasks[0].targets for part in target.open]

    @property
    def open_lemmas(self) -> list[Claim]:
        """The user's lemmas that are not proved."""
        return self._tasks[0].unproved_lemmas

    @property
    def obstacle(self) -> str | None:
        task, found = self._tasks[0], []
        found += [f"the lemma {lemma.name} is not proved" for lemma in task.unproved_lemmas]
        steps = enumerate(task.steps, 1)
        found += [f"step {number} is not proved" for number, step in steps if step.open]
        if task.goal.fact:
            found.append("the claim follows from its steps")
        elif task.goal.open and (count := len(task.goal.met)):
            found.append(f"{count} of its {count + len(task.goal.open)} parts are proved")
        return "; ".join(found) or None


def contradiction(problem: Problem, is_suspected: bool = True) -> Proof | None:
    """A proof that the hypotheses cannot hold together; without suspicion, only a short one."""
    absurd = replace(problem, goal=terms.FALSE, steps=(), lemmas=())
    prover = Prover(absurd, Setting.of(problem.domain, problem.subterms))
    return prover.run(efforts.FOR_CONTRADICTIONS if is_suspected else efforts.GLANCE)


def _without_free_points(problem: Problem) -> Problem:
    """Quantify in the goal over the points that range over a bound context."""
    free = [v for v in problem.variables if v.sort in problem.universes and v not in problem.known]
    moved = {n: h for n, h in problem.hypotheses.items() if {*terms.variables(h)} & {*free}}
    goal = terms.for_all(free, terms.implication(terms.conjunction(moved.values()), problem.goal))
    kept = {
        name: hypothesis for name, hypothesis in problem.hypotheses.items() if name not in moved
    }
    return replace(problem, hypotheses=kept, goal=goal, steps=(), lemmas=())


@lru_cache(256)
def _theorem(lemma: Claim, domain: Domain, effort: Effort) -> Fact | None:
    """A user's lemma, proved in the domain of the claim that uses it."""
    problem = Problem.of(lemma, domain)
    if problem.known or any(v.sort is Sort.PARAMETER for v in problem.variables):
        return None
    prover, in_turn = Prover(problem), dict.fromkeys([efforts.FIRST, effort])
    proof = next(filter(None, map(prover.run, in_turn)), None)
    if proof is None or len(proof.facts) > 1:
        return None
    return store.users_theorem(lemma.name, [*map(terms.plain, problem.premises)], proof.facts[0])


class _Task:
    """A problem in a setting: for every size, or written out at the size that is bound.

    Each of the user's steps is proved from the hypotheses and the steps before it.
    """

    def __init__(self, problem: Problem, setting: Setting, is_unrolled: bool = False) -> None:
        self.problem, self.setting, self.is_unrolled = problem, setting, is_unrolled
        self.lemmas: dict[Claim, list[Fact]] = {}
        self.unproved_lemmas: list[Claim] = []

    @cached_property
    def premises(self) -> dict[Term, str | None]:
        """Each condition and hypothesis, with the name of a hypothesis."""
        named = [*((None, c) for c in self.problem.conditions), *self.problem.hypotheses.items()]
        return {self._stated(statement): name for name, statement in named}

    @cached_property
    def goal(self) -> Target:
        return self._target(self._stated(self.problem.goal))

    @cached_property
    def steps(self) -> list[Target]:
        return [self._target(terms.plain(step)) for step in self.problem.steps]

    @property
    def targets(self) -> list[Target]:
        return [*self.steps, self.goal]

    @cached_property
    def _unaided(self) -> Target:
        return self._target(self.goal.statement)

    def _target(self, statement: Term) -> Target:
        written = (*self.problem.written.values(), *self.problem.steps)
        return Target(statement, self.setting, witnesses.builders(*written))

    def _stated(self, statement: Term) -> Term:
        if self.is_unrolled:
            sizes = {sort: len(names) for sort, names in self.problem.universes.items()}
            statement = unroll(statement, sizes, self.problem.known)
        return terms.plain(statement)

    def attempt(self, effort: Effort) -> Fact | None:
        lemmas = list(self._lemmas(effort))
        given = [*self.premises, *(lemma.statement for lemma in lemmas)]
        for place, target in enumerate(self.targets):
            target.attempt([*given, *(step.statement for step in self.steps[:place])], effort)
        proved = list(lemmas)
        for step in self.steps:
            if fact := self._resting_on(proved, step.fact):
                proved.append(kernel.lemma("step", fact))
        fact = self._resting_on(proved, self.goal.fact)
        if self.goal.fact and not fact and len(proved) < len(lemmas) + len(self.steps):
            self._unaided.attempt([*self.premises, *(known.statement for known in proved)], effort)
            if not (fact := self._resting_on(proved, self._unaided.fact)):
                return None
        is_right = fact and fact.statement is self.goal.statement and fact.holds_in(self.setting)
        if self.goal.fact and not is_right:
            raise InternalError(
                f"a proof was found, but not of {self.goal.statement} in this domain"
            )
        return fact

    def _resting_on(self, proved: Sequence[Fact], fact: Fact | None) -> Fact | None:
        """The fact, if it can do with the premises alone once some proved facts are put in."""
        if fact is None:
            return None
        for known in reversed(proved):
            fact = cut(known, from_parts(known.statement, fact))
        fact = reduce(lambda rest, premise: from_parts(premise, rest), self.premises, fact)
        return fact if fact.assumptions <= self.premises.keys() else None

    def trusted(self, supposed: Sequence[Term]) -> set[Term]:
        """What a part of the goal may assume and still be known to hold."""
        return {*terms.conjuncts(*self.premises), *supposed}

    def unused(self, fact: Fact) -> set[str]:
        return self.problem.hypotheses.keys() - {self.premises[a] for a in fact.assumptions}

    def _lemmas(self, effort: Effort) -> Iterator[Fact]:
        """The user's lemmas, at each choice of this problem's operators that obeys their laws."""
        self.unproved_lemmas = []
        stated = [*self.premises, *(target.statement for target in self.targets)]
        for lemma in self.problem.lemmas:
            if lemma not in self.lemmas:
                if not (theorem := _theorem(lemma, self.setting.domain, effort)):
                    self.unproved_lemmas.append(lemma)
                    continue
                placed = map(self._with_laws_met, store.placings(theorem, stated))
                self.lemmas[lemma] = [
                    fact for fact in placed if fact and fact.holds_in(self.setting)
                ]
            yield from self.lemmas[lemma]

    def _with_laws_met(self, fact: Fact) -> Fact | None:
        while fact.statement.op is Op.IMPLIES:
            law = self._target(fact.statement.args[0])
            law.attempt(list(self.premises), efforts.LEMMA)
            if not (met := self._resting_on([], law.fact)):
                return None
            fact = kernel.modus_ponens(fact, met)
        return fact
