"""That a monotone map has no jump on one side: it has an adjoint, or a bounded slope.

If a bound fails at a, either law names a degree beside a up to which it goes on failing. A third
degree lies between the two.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from sympy import Abs, Max, Min

from exactfca import kernel
from exactfca.algebra.traced import Arithmetic
from exactfca.kernel import Fact, heads
from exactfca.kernel.continuity import has_no_jump
from exactfca.kernel.questions import Question
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term, apply, implication, le
from exactfca.prover import solving
from exactfca.prover.derived import arbitrary_degrees, for_all, use

Prove = Callable[[Term], Fact | None]
STEEPEST = 100
SECONDS = 3


class Jumps:
    """`prove` is asked for laws of f, about the operators of the `known` statements."""

    def __init__(self, f: Term, side: str, rises: bool, known: Sequence[Term]) -> None:
        self.f, self.side, self.known = f, side, known
        self.a, self.c, self.x = arbitrary_degrees(3)
        self.premise, self.bound = has_no_jump(f, side, rises).at(self.a).at(self.c).args

    def by_adjoint(self, prove: Prove) -> Fact | None:
        bound = terms.substitute(self.bound, {self.a: self.x})
        for threshold in self._thresholds():
            within = le(*self._beside(threshold, self.x)[::-1])
            both = terms.conjunction([implication(bound, within), implication(within, bound)])
            if law := prove(terms.for_all([self.c, self.x], both)):
                return self._derived(threshold, use(law, [self.c]), use(law, [self.c, self.a]))
        return None

    def by_slope(self, prove: Prove) -> Fact | None:
        """That there is no jump, from a bound on the slope, which only arithmetic can give."""
        if not any(part.op is Op.RELATION for part in terms.subterms(*self.known)):
            return None
        f, a, x, (u, v, w) = self.f, self.a, self.x, terms.symbols(3)
        most = Arithmetic.of(Min(1, u + STEEPEST * Abs(v - w)), 3, True).head
        near = (le(apply(f, p), apply(most, apply(f, q), p, q)) for p, q in ((a, x), (x, a)))
        law = prove(
            terms.for_all([a, x], implication(le(*self._beside(x, a)), terms.conjunction(near)))
        )
        step = Abs(v - w) / STEEPEST
        moved = Max(0, u - step) if self.side == "left" else Min(1, u + step)
        threshold = apply(Arithmetic.of(moved, 3, True).head, a, apply(f, a), self.c)
        return law and self._derived(threshold, use(law, [a]))

    def _beside(self, degree: Term, other: Term) -> tuple[Term, Term]:
        """The lower and the upper one, if the degree lies to this side of the other."""
        return (degree, other) if self.side == "left" else (other, degree)

    def _thresholds(self) -> Iterator[Term]:
        """The known operators, at the bound and at the degrees that f holds fixed."""
        parts = terms.subterms(apply(self.f, self.x), into_binders=False)
        fixed = [
            p for p in parts if p.sort is Sort.DEGREE and self.x not in terms.free_variables(p)
        ]
        for head in heads.applied_in(*self.known):
            for degrees in product([self.c, *fixed], repeat=len(head.sort.arguments)):
                if degrees.count(self.c) == 1:
                    yield apply(head, *degrees)

    def _derived(self, threshold: Term, law: Fact, *facts: Fact) -> Fact | None:
        """From a law about all degrees, taken between the threshold and a."""
        dense = use(kernel.dense(), self._beside(threshold, self.a))
        between, premise = dense.statement.args[1], kernel.assume(self.premise)
        room, beside = (kernel.conjunct(premise, place) for place in range(2))
        instances = (use(general, [terms.witness(between)]) for general in (beside, law))
        given = [dense, kernel.chosen(between), room, *instances, *facts]
        applied = heads.applied_in(*(fact.statement for fact in given))
        question = Question(self.bound, "unit", frozenset(filter(heads.is_linear, applied)))
        fact = solving.conclude(question, given, SECONDS)
        return fact and for_all([self.a, self.c], kernel.discharge(self.premise, fact))
