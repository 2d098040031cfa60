"""Search for an inequality by natural deduction in the logic of residuated lattices.

To bound a degree from below, suppose the premise of each implication as a factor, and reach the
conclusion using each factor at most once. Hypotheses may be used freely. Beyond the goal's own
structure, the only choice is which factor or hypothesis to take apart. Without a residuated pair
there is one factor, and the search is a descent by the order alone.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from exactfca import kernel
from exactfca.kernel import Fact
from exactfca.kernel.logic import denial
from exactfca.logic import terms
from exactfca.logic.terms import Op, Term
from exactfca.prover.clauses import Clause
from exactfca.prover.contexts import Context
from exactfca.prover.deepening import Deepening
from exactfca.prover.derived import chain, either_way, from_parts, left, right, termwise
from exactfca.prover.eliminations import Route, splits
from exactfca.prover.guesses import Guesser, is_lookup
from exactfca.prover.matching import Binding, filled
from exactfca.prover.products import Residuation
from exactfca.prover.simplifying import at_one_point
from exactfca.prover.solutions import maximisers
from exactfca.prover.starts import Sequent, direct_starts, other_starts


class Step(NamedTuple):
    """`build` gives the fact that a product lies below a goal; it is called only if the step is
    part of the proof. The product has the factors whose bits are set in `used`, or fewer."""

    used: int
    build: Callable[[], Fact]


Prove = Callable[[Term, Context, int], Fact | None]


class Sequents:
    """The search for inequalities. `prove` is asked for the conditions of hypotheses."""

    def __init__(self, deepening: Deepening, prove: Prove) -> None:
        self.deepening, self.prove = deepening, prove

    def inequality(self, low: Term, high: Term, context: Context, depth: int) -> Fact | None:
        here = Sequent(context, (), 0, depth)
        step = next(self.suppose((low,), high, here), None)
        return step and here.starting_at([low], step.build())

    # The left side

    def suppose(self, pending: tuple[Term, ...], goal: Term, here: Sequent) -> Iterator[Step]:
        """Steps to the goal from the free factors and some new ones, which `used` leaves out."""
        if not pending:
            yield from self.below(goal, here)
            return
        new, others, pair = pending[0], pending[1:], here.pair_for(goal)
        if new is goal:
            yield Step(0, partial(kernel.reflexive, goal))
        elif new is terms.top(new.sort):
            yield from self.suppose(others, goal, here)
        elif not splits(new, pair):
            bit = 1 << len(here.factors)
            inner = Sequent(here.context, (*here.factors, new), here.free | bit, here.depth)
            for used, build in self.suppose(others, goal, inner):
                yield Step(used & ~bit, build)
        elif pair and pair.is_product(new):
            yield from self.suppose((*new.args[1:], *others), goal, here)
        elif new.op is Op.CONSTANT:
            yield Step(0, partial(kernel.least, goal))
        elif new.op is Op.ITE:
            yield from self._suppose_case(new, others, goal, here)
        else:
            yield from self._suppose_union(new, others, goal, here)

    def _suppose_union(
        self, union: Term, others: tuple[Term, ...], goal: Term, here: Sequent
    ) -> Iterator[Step]:
        def build(used: int, point: Term | None, *steps: Step) -> Fact:
            rest = (*others, *here.having(used))
            parts = [union.at(point)] if point else union.args
            facts = [
                here.starting_at([part, *rest], step.build())
                for part, step in zip(parts, steps, strict=True)
            ]
            pair = here.context.pair
            spread = pair.distributed(union, pair.product(rest)) if pair and rest else None
            if not point:
                whole = kernel.join_below(*facts)
            else:
                whole = termwise(right(spread) if spread else union, goal, point, facts[0])
            return chain(spread, whole) if spread else whole

        if union.op is Op.SUP:
            context, point = here.context.with_variable(union.data)
            for step in self._at_any(point, (union.at(point), *others), goal, here.within(context)):
                yield Step(step.used, partial(build, step.used, point, step))
            return
        for a in self.suppose((union.args[0], *others), goal, here):
            is_idle = True
            for b in self.suppose((union.args[1], *others), goal, here):
                is_idle = False
                yield Step(a.used | b.used, partial(build, a.used | b.used, None, a, b))
            if is_idle:
                return

    def _suppose_case(
        self, conditional: Term, others: tuple[Term, ...], goal: Term, here: Sequent
    ) -> Iterator[Step]:
        def build(case: Fact, step: Step) -> Fact:
            rest = (*others, *here.having(step.used))
            onward = here.starting_at([right(case), *rest], step.build())
            return chain(here.multiplied(case, rest), onward)

        if decided := here.context.decide(conditional.args[0]):
            case = kernel.branch(conditional, decided)
            for step in self.suppose((right(case), *others), goal, here):
                yield Step(step.used, partial(build, case, step))
        else:
            yield from self._distinguish(conditional.args[0], (conditional, *others), goal, here)

    def _at_any(
        self, point: Term, pending: tuple[Term, ...], goal: Term, here: Sequent
    ) -> Iterator[Step]:
        """At an arbitrary point; or at one that the claim singles out, and then at any other."""
        yield from self.suppose(pending, goal, here)
        for single in here.context.singled_out.get(point.sort, ()) if here.depth > 1 else ():
            inner = here._replace(depth=here.depth - 1)
            yield from self._distinguish(terms.eq(point, single), pending, goal, inner)

    def _distinguish(
        self, test: Term, pending: tuple[Term, ...], goal: Term, here: Sequent
    ) -> Iterator[Step]:
        """Two cases. If two points coincide, one of them takes the place of the other."""
        self.deepening.spend()
        replaced = _replacement(test, here.context)

        def merged(term: Term) -> Term:
            return terms.substitute(term, replaced)

        def build(used: int, if_so: Step, if_not: Step) -> Fact:
            factors = (*pending, *here.having(used))
            second = here.starting_at(factors, if_not.build())
            first = here.starting_at([*map(merged, factors)], if_so.build())
            for new, old in replaced.items():
                equal = kernel.assume(test)
                equal = equal if left(equal) is old else kernel.symmetric(equal)
                predicate = terms.abstraction([new], second.statement)
                first = kernel.substitute(predicate, old, new, equal, first)
            return either_way(test, first, second)

        context = here.context if replaced else here.context.assuming(test)
        so = Sequent(context, tuple(map(merged, here.factors)), here.free, here.depth)
        otherwise = here.within(here.context.assuming(denial(test)))
        for a in self.suppose(tuple(map(merged, pending)), merged(goal), so):
            is_idle = True
            for b in self.suppose(pending, goal, otherwise):
                is_idle = False
                yield Step(a.used | b.used, partial(build, a.used | b.used, a, b))
            if is_idle:
                return

    # The right side

    def below(self, goal: Term, here: Sequent) -> Iterator[Step]:
        """Products of free factors that lie below the goal, none a multiple of an earlier one."""
        key = goal, here.having(here.free), here.context
        if (mark := self.deepening.enter(key, here.depth)) is None:
            return
        found: list[int] = []
        for step in self._attempts(goal, here):
            if all(used & ~step.used for used in found):
                found.append(step.used)
                yield step
                if not step.used:
                    return
        if not found:
            self.deepening.fail(key, here.depth, mark)

    def _attempts(self, goal: Term, here: Sequent) -> Iterator[Step]:
        if goal is terms.top(goal.sort):
            yield Step(0, partial(kernel.reflexive, goal))
            return
        if shorter := at_one_point(goal, here.context):
            for step in self.below(right(shorter), here):
                yield Step(step.used, partial(_linked, step, partial(kernel.symmetric, shorter)))
            return
        pair = here.pair_for(goal)
        starts = direct_starts(goal, here)
        for bit, clause, route, binding in starts:
            if not clause and not route.demands:
                yield Step(bit, partial(_walked, here, bit, route, binding))
        is_implication = pair is not None and pair.is_implication(goal)
        is_invertible = is_implication or goal.op in (Op.MEET, Op.INF)
        if not is_invertible:
            yield from self._build(goal, here)
            starts += other_starts(goal, here)
        for bit, clause, route, binding in starts:
            is_any_degree = is_invertible and terms.is_placeholder(route.end)
            if (clause or route.demands or binding is None) and not (clause and is_any_degree):
                if not self.deepening.allows(here.depth):
                    break
                yield from self._follow(bit, clause, route, binding, goal, here)
        if is_invertible:
            yield from self._open(goal, here)
        elif here.context.rules.concluding(Op.OR):
            disjunctions = here.context.disjunctions(here.having(here.free))
            for disjunction in disjunctions if self.deepening.allows(here.depth) else ():
                yield from self._each_case(disjunction, goal, here)

    def _each_case(self, disjunction: Fact, goal: Term, here: Sequent) -> Iterator[Step]:
        """Split on an assumed disjunction, such as that a factor is 0 or 1."""

        def build(used: int, steps: Sequence[Step]) -> Fact:
            facts = (here.starting_at(here.having(used), step.build()) for step in steps)
            proved = zip(cases, facts, strict=True)
            return kernel.cases(
                disjunction, *(kernel.discharge(p, from_parts(p, f)) for p, f in proved)
            )

        cases, steps, used = disjunction.statement.args, [], 0
        for case in cases:
            inner = Sequent(here.context.assuming(case), here.factors, here.free, here.depth - 1)
            if not (step := next(self.below(goal, inner), None)):
                return
            steps.append(step)
            used |= step.used
        yield Step(used, partial(build, used, steps))

    def _open(self, goal: Term, here: Sequent) -> Iterator[Step]:
        """The steps that lose nothing: to the parts of a meet or an infimum, and by adjunction."""

        def both(used: int, *steps: Step) -> Fact:
            return kernel.below_meet(
                *(here.starting_at(here.having(used), s.build()) for s in steps)
            )

        def every(point: Term, step: Step) -> Fact:
            fact = here.starting_at(here.having(step.used), step.build())
            return termwise(goal, left(fact), point, fact)

        def residual(step: Step) -> Fact:
            pair = here.context.pair
            assert pair
            factors = goal.args[1], pair.product(here.having(step.used))
            return pair.to_residual(here.starting_at(factors, step.build()))

        if goal.op is Op.MEET:
            for a in self.below(goal.args[0], here):
                for b in self.below(goal.args[1], here):
                    yield Step(a.used | b.used, partial(both, a.used | b.used, a, b))
        elif goal.op is Op.INF:
            context, point = here.context.with_variable(goal.data)
            for step in self._at_any(point, (), goal.at(point), here.within(context)):
                yield Step(step.used, partial(every, point, step))
        else:
            for step in self.suppose((goal.args[1],), goal.args[2], here):
                yield Step(step.used, partial(residual, step))

    def _build(self, goal: Term, here: Sequent) -> Iterator[Step]:
        """The steps that choose: a share of the factors, a part, a term or a case."""

        def through(part: Term, link: Callable[[], Fact], inner: Sequent = here) -> Iterator[Step]:
            for step in self.below(part, inner):
                yield Step(step.used, partial(_linked, step, link))

        pair = here.pair_for(goal)
        if pair and pair.is_product(goal):
            for a in self.below(goal.args[1], here):
                for b in self.below(goal.args[2], here.after(a.used)):
                    yield Step(a.used | b.used, partial(_multiplied, pair, a, b))
        elif goal.op is Op.JOIN:
            for place, part in enumerate(goal.args):
                yield from through(part, partial(kernel.part_bound, goal, place))
        elif goal.op is Op.SUP and self.deepening.allows(here.depth, not goal.data.is_universe):
            inner = here if goal.data.is_universe else here._replace(depth=here.depth - 1)
            guesser = Guesser(here.context, here.having(here.free), goal)
            solved = maximisers(goal, here.context) if goal.data.is_relation else ()
            for value in dict.fromkeys([*guesser.terms_of(goal), *solved]):
                yield from through(goal.at(value), partial(kernel.bound, goal, value), inner)
        elif goal.op is Op.ITE:
            test, empty = goal.args[0], terms.bottom(goal.sort)
            decided = here.context.decide(test)
            for wanted, other in (test, goal.args[2]), (denial(test), goal.args[1]):
                if other is empty and not decided and self.deepening.allows(here.depth):
                    decided = self.prove(wanted, here.context, here.depth - 1)
            if decided:
                case = kernel.branch(goal, decided)
                yield from through(right(case), partial(kernel.symmetric, case))
            elif empty not in goal.args or _replacement(test, here.context):
                yield from self._distinguish(test, (), goal, here)

    # Taking factors and hypotheses apart

    def _follow(
        self,
        bit: int,
        clause: Clause | None,
        route: Route,
        matched: Binding | None,
        goal: Term,
        here: Sequent,
    ) -> Iterator[Step]:
        """Meet the demands of a route; if it does not end at the goal, go on from its end."""

        def arrive(binding: Binding, steps: tuple[Step, ...]) -> Fact:
            facts = [step.build() for step in steps]
            if not clause:
                return _walked(here, bit, route, binding, facts)
            low, *conditions = facts[len(route.demands) :]
            had = chain(low, clause.justify(binding, conditions))
            return route.justify(had, binding, iter(facts), here.context.pair)

        def go_on(binding: Binding, steps: tuple[Step, ...], onward: Step) -> Fact:
            had, rest = arrive(binding, steps), here.having(onward.used)
            last = here.starting_at([right(had), *rest], onward.build())
            return chain(here.multiplied(had, rest), last)

        if clause and here.free.bit_count() < 2 and here.context.rules.joins_factors(clause):
            return
        demands = (*route.demands, clause.low, *clause.conditions) if clause else route.demands
        inner = Sequent(here.context, here.factors, here.free & ~bit, here.depth - 1)
        for binding, steps, rest in self._looked_up(demands, matched or {}, goal, inner):
            used = here.free & ~rest.free
            if matched is not None:
                yield Step(used, partial(arrive, binding, steps))
                continue
            rest = rest if here.pair_for(goal) else rest.after(rest.free)
            end = filled(route.end, binding)
            for more in Guesser(rest.context, rest.having(rest.free), goal).instances(end):
                for onward in self.suppose((filled(end, more),), goal, rest):
                    yield Step(used | onward.used, partial(go_on, binding | more, steps, onward))

    def _looked_up(
        self, demands: tuple[Term, ...], binding: Binding, goal: Term, here: Sequent
    ) -> Iterator[tuple[Binding, tuple[Step, ...], Sequent]]:
        """A demand that the facts can answer fixes its sets before the others guess at them."""
        lookup = next((d for demand in demands if is_lookup(d := filled(demand, binding))), None)
        for more in Guesser(here.context, (), goal).instances(lookup) if lookup else [{}]:
            if not lookup or self.prove(filled(lookup, more), here.context, here.depth):
                yield from self._meet(demands, binding | more, goal, here)

    def _meet(
        self, demands: tuple[Term, ...], binding: Binding, goal: Term, here: Sequent
    ) -> Iterator[tuple[Binding, tuple[Step, ...], Sequent]]:
        if not demands:
            yield binding, (), here
            return
        pattern = filled(demands[0], binding)
        guesser = Guesser(here.context, here.having(here.free), goal, here.depth)
        for more in guesser.instances(pattern):
            for step in self._ways_to(filled(pattern, more), guesser, here):
                rest = self._meet(demands[1:], binding | more, goal, here.after(step.used))
                for whole, steps, left_over in rest:
                    yield whole, (step, *steps), left_over

    def _ways_to(self, demand: Term, guesser: Guesser, here: Sequent) -> Iterator[Step]:
        if not demand.sort.is_lattice:
            if fact := self.prove(demand, here.context, here.depth):
                yield Step(0, lambda: fact)
        elif demand is not guesser.goal and not guesser.is_detour(demand):
            yield from self.below(demand, here)


def _walked(
    here: Sequent, bit: int, route: Route, binding: Binding | None, met: Sequence[Fact] = ()
) -> Fact:
    factor = kernel.reflexive(here.having(bit)[0])
    return route.justify(factor, binding or {}, iter(met), here.context.pair)


def _linked(step: Step, link: Callable[[], Fact]) -> Fact:
    return chain(step.build(), link())


def _multiplied(pair: Residuation, a: Step, b: Step) -> Fact:
    return pair.times(a.build(), b.build())


def _replacement(test: Term, context: Context) -> dict[Term, Term]:
    """For an equation of points, the variable that came later, with the other side."""
    if test.op is not Op.EQ or not test.args[0].sort.is_universe:
        return {}
    order = context.values.get(test.args[0].sort, ())
    for new, old in sorted([test.args, test.args[::-1]], key=lambda p: -(*order, p[0]).index(p[0])):
        if new.op is Op.VARIABLE and new not in terms.free_variables(old):
            return {new: old}
    return {}
