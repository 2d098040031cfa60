"""A statement to prove, and how far the attempts at it have come."""

from collections.abc import Sequence
from functools import partial

from exactfca.kernel import Fact, heads
from exactfca.kernel.domains import Setting
from exactfca.logic import terms
from exactfca.logic.terms import Sort, Term
from exactfca.prover.attempts import Attempt, Effort
from exactfca.prover.deduction import is_compound
from exactfca.prover.efforts import LEMMA
from exactfca.prover.obligations import Obligation, by_parts
from exactfca.prover.theory import theory_of

MAX_HINT = 12
MAX_FAILURES = 2


class Target:
    """A statement to prove. `met` has the proved obligations, `open` the rest, `fact` the whole."""

    def __init__(self, statement: Term, setting: Setting, builders: Sequence[Term]) -> None:
        self.statement, self.setting, self.builders = statement, setting, builders
        self.fact: Fact | None = None
        self.met: dict[Obligation, Fact] = {}
        self.open: dict[Obligation, None] = {}
        self.hints: list[dict[Sort, int]] = []

    def attempt(self, premises: Sequence[Term], effort: Effort) -> None:
        if self.fact is None:
            assumed, failed = tuple(terms.conjuncts(*premises)), list[Obligation]()
            meet = partial(self._meet, assumed, effort, failed)
            self.fact = by_parts(self.statement, assumed, meet, is_lazy=False)

    def _meet(
        self,
        premises: tuple[Term, ...],
        effort: Effort,
        failed: list[Obligation],
        obligation: Obligation,
    ) -> Fact | None:
        if obligation in self.met:
            return self.met[obligation]
        is_whole_equation = is_compound(obligation.goal)
        if not is_whole_equation:
            self.open[obligation] = None
        if len(failed) >= MAX_FAILURES:
            return None
        assumed = tuple(dict.fromkeys([*premises, *obligation.supposed]))
        operators = tuple(heads.applied_in(self.statement, *assumed))
        theory = theory_of(assumed, operators, self.setting, effort.seconds, LEMMA.deduce)
        attempt = Attempt(obligation.goal, theory, effort, self.builders)
        if fact := attempt.run():
            self.met[obligation] = fact
            self.open.pop(obligation, None)
        elif not is_whole_equation:
            failed.append(obligation)
            hint = {sort: min(count, MAX_HINT) for sort, count in attempt.points.items()}
            self.hints += [hint] if hint not in self.hints else []
        return fact
