"""Proof by calculation and cases: simplify, deduce, and else split on a disjunction that is
assumed, or on the point at which an infimum over a chain is attained."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from exactfca import kernel
from exactfca.kernel import Fact
from exactfca.kernel.logic import denial
from exactfca.kernel.order import outside
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.prover import witnesses
from exactfca.prover.contexts import Context
from exactfca.prover.deduction import Deduction, introduce, is_compound
from exactfca.prover.derived import (
    chain,
    congruence,
    either_way,
    from_parts,
    inequality,
    right,
    termwise,
)
from exactfca.prover.matching import occurring
from exactfca.prover.simplifying import simplify

PARTS_OF_A_BODY = 24


def calculate(equation: Term, context: Context) -> Fact | None:
    """An equation whose sides have one simplest form."""
    first, second = (simplify(side, context) for side in equation.args)
    return chain(first, kernel.symmetric(second)) if right(first) is right(second) else None


class Cases:
    """A search by cases, in at most `tries` deductions of `steps` each.

    With `attains`, it also splits on the point at which an infimum or a supremum is attained.
    """

    def __init__(self, steps: int, tries: int, attains: bool = False) -> None:
        self.steps, self.tries, self.attains = steps, tries, attains

    def prove(self, goal: Term, context: Context, splits: int) -> Fact | None:
        if is_compound(goal):
            return introduce(goal, context, lambda part, inner: self.prove(part, inner, splits))
        if goal.op is Op.EXISTS:
            return self._by_witness(goal, context, splits)
        if goal.op is Op.LE:
            low, high = (simplify(side, context) for side in goal.args)
            simpler = terms.le(right(low), right(high))
            if simpler is not goal and (fact := self._unsimplified(simpler, context, splits)):
                return inequality(low, fact, kernel.symmetric(high))
            if simpler is not goal and (splits or context.supposed):
                return None
        return self._unsimplified(goal, context, splits)

    def _by_witness(self, goal: Term, context: Context, splits: int) -> Fact | None:
        self.tries -= 1
        values = witnesses.candidates(goal, context) if self.tries >= 0 else ()
        for value, fact in self._candidates(values, goal.at, context, splits):
            return kernel.exhibit(goal, value, fact)
        return self._unsimplified(goal, context, splits)

    def _candidates(
        self, values: Sequence[Term], goal_at: Callable[[Term], Term], context: Context, splits: int
    ) -> Iterator[tuple[Term, Fact]]:
        """The values at which the goal is proved, each within steps of its own, with the proofs."""
        for steps, most in (self.steps // 20, 60), (self.steps, 4):
            for value in values[:most]:
                inner = Cases(steps, PARTS_OF_A_BODY, self.attains)
                if fact := inner.prove(goal_at(value), context, splits):
                    yield value, fact

    def _by_term(self, goal: Term, context: Context, splits: int) -> Fact | None:
        """An inequality whose right side leads to a supremum of sets, by a term of that."""
        low, high = goal.args
        if high.op is Op.MEET:
            first = self._by_term(terms.le(low, high.args[0]), context, splits)
            second = first and self._by_term(terms.le(low, high.args[1]), context, splits)
            return first and second and kernel.below_meet(first, second)
        if high.op is Op.INF:
            inner, point = context.with_variable(high.data)
            fact = self._by_term(terms.le(low, high.at(point)), inner, splits)
            return fact and termwise(high, low, point, fact)
        if high.op is Op.ITE and high.args[2] is terms.top(high.sort):
            test = high.args[0]
            if not (
                fact := self._by_term(terms.le(low, high.args[1]), context.assuming(test), splits)
            ):
                return None
            yes, no = (
                kernel.symmetric(kernel.branch(high, kernel.assume(p)))
                for p in (test, denial(test))
            )
            return either_way(
                test, inequality(from_parts(test, fact), yes), inequality(kernel.greatest(low), no)
            )
        if not _ends_in_sets(high):
            return Deduction(self.steps).derive(goal, context)
        sets = [v for sort, group in context.values.items() if sort.is_relation for v in group]
        values = [*dict.fromkeys(witnesses.images(sets[::-1], high.data, context))]
        for value, fact in self._candidates(
            values, lambda v: terms.le(low, high.at(v)), context, 0
        ):
            return inequality(fact, kernel.bound(high, value))
        return None

    def _unsimplified(self, goal: Term, context: Context, splits: int) -> Fact | None:
        self.tries -= 1
        if self.tries < 0:
            return None
        if fact := Deduction(self.steps).derive(goal, context):
            return fact
        if goal.op is Op.LE and _ends_in_sets(goal.args[1]) and context.builders:
            return self._by_term(goal, context, splits)
        return next(filter(None, self._split(goal, context, splits)), None) if splits else None

    def _split(self, goal: Term, context: Context, splits: int) -> Iterator[Fact | None]:
        if goal.op is Op.LE and (goal.args[1].op is Op.INF or goal.args[0].op is Op.SUP):
            other, extremum = goal.args if goal.args[1].op is Op.INF else goal.args[::-1]
            inner, point = context.with_variable(extremum.data)
            fact = self.prove(outside(extremum, other, extremum.at(point)), inner, splits)
            yield fact and termwise(extremum, other, point, fact)
            return
        for disjunction in context.disjunctions(
            degree for sort, group in occurring(goal).items() if sort.is_lattice for degree in group
        ):
            yield self._each_case(disjunction, goal, context, splits - 1)
        for extremum in _inner_extrema(goal) if self.attains and goal.op is Op.LE else ():
            yield self._at_attained(extremum, goal, context, splits - 1)

    def _each_case(
        self, disjunction: Fact, goal: Term, context: Context, splits: int
    ) -> Fact | None:
        implications = []
        for case in disjunction.statement.args:
            if not (fact := self.prove(goal, context.assuming(case), splits)):
                return None
            implications.append(kernel.discharge(case, from_parts(case, fact)))
        return kernel.cases(disjunction, *implications)

    def _at_attained(
        self, extremum: Term, goal: Term, context: Context, splits: int
    ) -> Fact | None:
        attained, hole = kernel.attained(extremum), terms.fresh(Sort.DEGREE)

        def replaced(side: Term) -> Fact:
            if side is extremum:
                return attained
            around = terms.rewrite(
                side, lambda t: hole if t is extremum else t if t.op is Op.WITNESS else None
            )
            return congruence(
                terms.abstraction([hole], around), extremum, right(attained), attained
            )

        low, high = map(replaced, goal.args)
        fact = self.prove(terms.le(right(low), right(high)), context, splits)
        return fact and inequality(low, fact, kernel.symmetric(high))


@lru_cache(4096)
def _ends_in_sets(degree: Term) -> bool:
    """Whether meets, infima and their conditions lead from it to a supremum over sets."""
    if degree.op in (Op.MEET, Op.INF):
        return any(map(_ends_in_sets, degree.args))
    if degree.op is Op.ITE and degree.args[2] is terms.top(degree.sort):
        return _ends_in_sets(degree.args[1])
    return degree.op is Op.SUP and degree.data.is_relation


def _inner_extrema(goal: Term) -> list[Term]:
    """The finite infima and suprema in an inequality that stand under no binder."""
    parts = terms.subterms(goal, into_binders=False)
    extrema = (part for part in parts if part.op in (Op.INF, Op.SUP) and part.sort is Sort.DEGREE)
    finite = (
        e
        for e in extrema
        if e.data.is_finite and terms.witness(e) not in occurring(goal).get(e.data, ())
    )
    return sorted(finite, key=lambda extremum: extremum in goal.args)
